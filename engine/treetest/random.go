package treetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// Random returns a small tree of many kinds, whose leaves are the stand-ins A to D and a few
// built-in ones. Its scripts use the keys a and b, which RandomSetUp sets.
func Random(random *rand.Rand) string {
	return Wrap(randomNode(random, 2+random.IntN(3)))
}

func randomNode(random *rand.Rand, depth int) string {
	extra := ""
	if random.IntN(8) == 0 {
		extra = pick(random, ` _skipIf="a == 2"`, ` _while="b != 1"`, ` _onHalted="b = b + 1"`, ` _successIf="a > 2"`, ` _post="a = a > 2 ? 0 : a + 1"`)
	}
	var tag string
	children := 1
	kind := random.IntN(5)
	switch {
	case depth == 0 || kind == 0 && depth < 3:
		return "<" + pick(random, "A", "B", "C", "D", "A", "B", `Sleep msec="150"`, `HasTimeoutElapsed timeout_sec="0.4"`, `Script code="a = 1"`) + extra + "/>"
	case kind <= 2:
		tag = pick(random, "Inverter", `Timeout msec="250"`, `Timeout msec="100"`, `Delay delay_msec="120"`, `RetryUntilSuccessful num_attempts="3"`,
			`Repeat num_cycles="2"`, `Cooldown cooldown_sec="0.3"`, "KeepRunningUntilFailure", "RunOnce", `LoopInt queue="1;2" value="{item}"`)
	default:
		tag = pick(random, "Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "SequenceWithMemory", "Parallel",
			`Parallel success_count="1" failure_count="2"`, "ParallelAll", `TryCatch catch_on_halt="true"`)
		children = 2 + random.IntN(2)
	}
	out := "<" + tag + extra + ">"
	for range children {
		out += randomNode(random, depth-1)
	}
	name, _, _ := strings.Cut(tag, " ")
	return out + "</" + name + ">"
}

func randomMock(random *rand.Rand) string {
	plays := make([]string, 1+random.IntN(3))
	for i := range plays {
		plays[i] = pick(random, "success", "failure", "success", "running") + pick(random, "", " after 1 tick", " after 2 ticks", " after 130ms", " after 400ms")
	}
	return strings.Join(plays, ", ")
}

// RandomSetUp returns commands that make a Random tree ready to run.
func RandomSetUp(random *rand.Rand, xml string) []string {
	commands := []string{"set a 0", "set b 0"}
	for _, leaf := range []string{"A", "B", "C", "D"} {
		if strings.Contains(xml, "<"+leaf+"/") || strings.Contains(xml, "<"+leaf+" ") {
			commands = append(commands, "mock "+leaf+" "+randomMock(random))
		}
	}
	return commands
}

// RandomCommand returns a command that goes forward in a Random tree of that many nodes.
func RandomCommand(random *rand.Rand, nodes int) string {
	node := 1 + random.IntN(nodes)
	return pick(random, "tick", "tick", "tick 3", "advance 70ms", "advance 300ms", "advance next", "play 250ms", "play 1s", "play change",
		"step", "step", "step", "next", "halt", fmt.Sprint("halt ", node), fmt.Sprint("set a ", random.IntN(4)), fmt.Sprint("set b ", random.IntN(3)),
		fmt.Sprint("force ", node, pick(random, " success", " failure", " running")), "mock * "+randomMock(random), "loop on", "loop off", "period 30ms",
		fmt.Sprintf("at %dms set a 1", random.IntN(2000)), fmt.Sprintf("at %dms halt", random.IntN(2000)))
}
