package exploretest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/explore"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Open starts a session on the sample, with some lines after its set-up. Its searches give up early.
func (s *Sample) Open(t debugtest.Failer, lines ...string) *debugtest.Rig {
	limits := debug.Limits{MaxTicks: 3_000, Search: explore.Bounds{States: 20_000}}
	return debugtest.OpenWith(t, limits, s.XML(), "tree.bts", strings.Join(slices.Concat(s.SetUp, lines), "\n"))
}

// Horizon is for how long a random world is played.
const Horizon = 2 * time.Second

// RandomWorld returns plain lines that settle all that the set-up leaves open, and then play. They go by the time and not by
// the ticks, so they mean the same to an edited tree.
func (s *Sample) RandomWorld() (lines []string) {
	plays := func(play func() string) string { return play() + ", " + play() + ", " + play() }
	result := func() string { return s.Pick("success", "failure") }
	moment := func() string { return fmt.Sprintf("at %dms ", 1+s.Random.IntN(700)) }
	for _, name := range s.Actions {
		lines = append(lines, "mock "+name+" "+plays(func() string {
			return s.Pick(result(), result(), "running", result()+" after 100ms", result()+" after 200ms", fmt.Sprintf("%s after %dms", result(), s.Random.IntN(500)))
		}))
	}
	for _, name := range s.Ranged {
		lines = append(lines, "mock "+name+" "+plays(func() string { return result() + " after " + s.Pick("100ms", "130ms", "200ms", "290ms", "300ms") }))
	}
	for _, name := range s.Conditions {
		lines = append(lines, "mock "+name+" "+result(), moment()+"mock "+name+" "+result(), moment()+"mock "+name+" "+result())
	}
	if s.Varies {
		lines = append(lines, s.Pick("set b 0", "set b 1"), moment()+"set b 1", moment()+"set b 0")
	}
	return append(lines, "play "+Horizon.String())
}

// Parsed returns some lines, which must be right.
func Parsed(t debugtest.Failer, texts []string) (lines []scenario.Line) {
	for _, text := range texts {
		line, err := scenario.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		lines = append(lines, line)
	}
	return lines
}

// Spelled returns the texts of some lines, as a file would have them.
func Spelled(lines []scenario.Line) (texts []string) {
	for _, line := range lines {
		texts = append(texts, line.String())
	}
	return texts
}

// Play plays some lines after an opening in an ordinary run, and returns that, closed. If pick is not nil, it makes the
// choice wherever a mock leaves one: it is given the number of options.
func Play(t debugtest.Failer, opening *replay.Run, lines []string, pick func(options int) int, hear func(*replay.LogEntry)) *replay.Run {
	run, err := opening.WithLines(Parsed(t, lines))
	if err != nil {
		t.Fatalf("%v: %v", lines, err)
	}
	defer run.Close()
	if pick != nil {
		run.Play(task.Unlimited(), replay.To(replay.Start))
		run.Machine().Oracle = oracle{machine: run.Machine(), pick: pick}
	}
	run.Listen(replay.Listener{Detail: engine.Everything, Hear: hear})
	run.Play(task.Unlimited(), replay.To(replay.Never))
	return run
}

type oracle struct {
	machine *engine.Machine
	pick    func(options int) int
}

func (o oracle) Answer(node engine.NodeID) *engine.Play {
	allowed := o.machine.PossibleAnswers(node)
	if !o.machine.Tree().Spec(node).Kind.MayRun() {
		allowed &= engine.Finishes
	}
	return &engine.Play{Status: o.Choose(node, nil, allowed)}
}

func (o oracle) Choose(_ engine.NodeID, _ *engine.Play, allowed engine.Outcomes) engine.Status {
	options := slices.DeleteFunc([]engine.Status{engine.Success, engine.Failure, engine.Running}, func(status engine.Status) bool {
		return !allowed.Has(engine.Did(status))
	})
	return options[o.pick(len(options))]
}

// EveryChoice calls play once for each way to make its choices. It reports false if there are too many, or if play does.
func EveryChoice(most int, play func(pick func(options int) int) bool) (sawAll bool) {
	type choice struct{ taken, of int }
	var path []choice
	for range most {
		asked := 0
		goesOn := play(func(options int) int {
			if asked == len(path) {
				path = append(path, choice{of: options})
			}
			asked++
			return path[asked-1].taken
		})
		if !goesOn {
			return false
		}
		for len(path) > 0 && path[len(path)-1].taken == path[len(path)-1].of-1 {
			path = path[:len(path)-1]
		}
		if len(path) == 0 {
			return true
		}
		path[len(path)-1].taken++
	}
	return false
}
