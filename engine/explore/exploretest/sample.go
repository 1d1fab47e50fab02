// Package exploretest has what the tests of the searches share: seeded random trees, and ordinary runs of them that owe
// nothing to a search.
package exploretest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bttui/engine/debug/debugtest"
	"bttui/engine/treetest"
)

// Node is one of a random tree. Tag has its type and its attributes.
type Node struct {
	Tag      string
	Children []*Node
}

// Sample is a random tree with its set-up.
type Sample struct {
	Random *rand.Rand
	Seed   uint64
	Root   *Node
	SetUp  []string
	// Actions and Conditions are the leaves that a search is free to choose for, and Ranged those whose mocks say
	// "success|failure after 100ms..300ms". Each occurs once.
	Actions, Conditions, Ranged []string
	// Varies is set if the world may give the key b the values 0 and 1.
	Varies bool

	flavour flavour
}

type flavour uint8

const (
	plain flavour = iota
	scripted
	format3
	nav2
	flavours
)

// ForSamples checks a property on the same trees each time. $BTTUI_SEEDS asks for more of them, and $BTTUI_SEED for one.
func ForSamples(t *testing.T, count, depth int, check func(*Sample)) {
	var first int
	if more, err := strconv.Atoi(os.Getenv("BTTUI_SEEDS")); err == nil {
		count = more
	}
	if only, err := strconv.Atoi(os.Getenv("BTTUI_SEED")); err == nil {
		first = only
		count = 1
	}
	for seed := uint64(first); seed < uint64(first+count) && !t.Failed(); seed++ {
		check(newSample(seed, 1+int(seed/uint64(flavours))%depth))
	}
}

func newSample(seed uint64, depth int) *Sample {
	s := &Sample{Random: rand.New(rand.NewPCG(seed, 2)), Seed: seed, flavour: flavour(seed % uint64(flavours))}
	switch s.flavour {
	case nav2:
		s.SetUp = append(s.SetUp, s.Pick("ros jazzy", "ros kilted", "ros rolling"))
	case scripted:
		s.SetUp = append(s.SetUp, s.Pick("btcpp 4.6.2", "btcpp 4.8", "btcpp 4.10.0"))
		s.Varies = s.Random.IntN(2) == 0
	default:
	}
	s.SetUp = append(s.SetUp, s.Pick("period 100ms", "period 100ms", "period 70ms", "period 100ms once"), "set a 0", "set b 0")
	if s.Varies {
		s.SetUp = append(s.SetUp, "vary b 0, 1")
	}
	if s.flavour == scripted && s.Random.IntN(4) == 0 {
		s.SetUp = append(s.SetUp, s.Pick("at 200ms set a 1", "at 130ms set a 1", "at 250ms halt"))
	}
	s.Root = s.branch(depth)
	return s
}

// Pick returns one of some texts.
func (s *Sample) Pick(choices ...string) string { return choices[s.Random.IntN(len(choices))] }

func (s *Sample) node(depth int) *Node {
	if depth == 0 || s.Random.IntN(5) == 0 {
		return &Node{Tag: s.leaf() + s.attribute()}
	}
	return s.branch(depth)
}

func (s *Sample) branch(depth int) *Node {
	tag, children := s.decorator(), 1
	if s.Random.IntN(5) < 3 {
		tag, children = s.control(), 2
	}
	if children == 2 && !strings.HasPrefix(tag, "RecoveryNode") {
		children += s.Random.IntN(2)
	}
	if hasNoLimit := !strings.HasSuffix(tag, "Else"); children == 3 && hasNoLimit && depth < 3 {
		children += s.Random.IntN(2)
	}
	branch := &Node{Tag: tag + s.attribute()}
	for range children {
		branch.Children = append(branch.Children, s.node(depth-1))
	}
	return branch
}

func (s *Sample) attribute() string {
	if s.flavour != scripted || s.Random.IntN(6) > 0 {
		return ""
	}
	return s.Pick(` _skipIf="a == 1"`, ` _skipIf="b == 1"`, ` _while="b == 0"`, ` _while="a == 0"`, ` _successIf="a == 1"`, ` _failureIf="b == 1"`,
		` _post="a = 1 - a"`, ` _onHalted="a = 1"`, ` _onFailure="a = b"`)
}

func (s *Sample) leaf() string {
	name := fmt.Sprint(len(s.Actions) + len(s.Conditions) + len(s.Ranged))
	switch sort := s.Random.IntN(12); {
	case sort == 0 && s.flavour != format3:
		return s.Pick("AlwaysSuccess", "AlwaysFailure", `Sleep msec="150"`, `Sleep msec="200"`, `HasTimeoutElapsed timeout_sec="0.2"`)
	case sort <= 2 && s.flavour == scripted:
		return s.Pick(`Script code="a = 1 - a"`, `ScriptCondition code="a == 0"`, `ScriptCondition code="b == 0"`, `Script code="a = b"`)
	case sort <= 4:
		s.Conditions = append(s.Conditions, "C"+name)
		return "C" + name
	case sort <= 6:
		s.Ranged = append(s.Ranged, "R"+name)
		s.SetUp = append(s.SetUp, "mock R"+name+" success|failure after 100ms..300ms")
		return "R" + name
	}
	s.Actions = append(s.Actions, "A"+name)
	return "A" + name
}

func (s *Sample) decorator() string {
	switch {
	case s.flavour == nav2 && s.Random.IntN(3) == 0:
		return s.Pick(`RateController hz="4"`, "SingleTrigger")
	case s.flavour == plain && s.Random.IntN(30) == 0: // In format 3 its tick might never end, which takes long to find.
		return `RetryUntilSuccessful num_attempts="-1"`
	case s.flavour == scripted && s.Random.IntN(3) == 0:
		return s.Pick(`Cooldown cooldown_sec="0.3"`, "RunOnce", `RunOnce then_skip="false"`, `LoopInt queue="1;2" value="{item}"`,
			`Precondition if="b == 0" else="FAILURE"`, `Precondition if="a == 1" else="RUNNING"`, `SkipUnlessUpdated entry="a"`)
	}
	return s.Pick("Inverter", "ForceSuccess", "ForceFailure", `Timeout msec="200"`, `Timeout msec="250"`, `Timeout msec="430"`,
		`Delay delay_msec="100"`, `Delay delay_msec="120"`, `RetryUntilSuccessful num_attempts="2"`, `Repeat num_cycles="2"`, "KeepRunningUntilFailure")
}

// control returns one that can have two children.
func (s *Sample) control() string {
	common := []string{"Sequence", "Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse"}
	switch {
	case s.flavour == nav2 && s.Random.IntN(2) == 0:
		return s.Pick("PipelineSequence", "RoundRobin", `RecoveryNode number_of_retries="2"`)
	case s.flavour == format3:
		return s.Pick(append(common, "SequenceStar", `Parallel success_threshold="-1"`, `Parallel success_threshold="1"`)...)
	case s.flavour == plain:
		common = append(common, `TryCatch catch_on_halt="true"`)
	}
	return s.Pick(append(common, "WhileDoElse", "SequenceWithMemory", "AsyncSequence", "Parallel", `Parallel success_count="1" failure_count="2"`,
		`Parallel success_count="1"`, `Parallel success_count="1" failure_count="-1"`, "ParallelAll")...)
}

// All returns a node and those below it, in the order of their uids.
func (n *Node) All() []*Node {
	all := []*Node{n}
	for _, child := range n.Children {
		all = append(all, child.All()...)
	}
	return all
}

func (n *Node) String() string {
	if len(n.Children) == 0 {
		return "<" + n.Tag + "/>"
	}
	text := "<" + n.Tag + ">"
	for _, child := range n.Children {
		text += child.String()
	}
	name, _, _ := strings.Cut(n.Tag, " ")
	return text + "</" + name + ">"
}

func (n *Node) clone() *Node {
	clone := &Node{Tag: n.Tag}
	for _, child := range n.Children {
		clone.Children = append(clone.Children, child.clone())
	}
	return clone
}

// XML returns the tree's file.
func (s *Sample) XML() string {
	file := treetest.Wrap(s.Root.String())
	if s.flavour == format3 {
		file = debugtest.Format3(s.Root.String())
	}
	var models string
	for _, name := range s.Conditions {
		models += `<Condition ID="` + name + `"/>`
	}
	return strings.Replace(file, "</root>", "<TreeNodesModel>"+models+"</TreeNodesModel></root>", 1)
}

func (s *Sample) String() string {
	return fmt.Sprintf("seed %d\n%s\n%s", s.Seed, s.XML(), strings.Join(s.SetUp, "\n"))
}

// Edited returns the sample with one edit, which may or may not change what the tree does.
func (s *Sample) Edited() *Sample {
	edited := *s
	edited.Root = s.Root.clone()
	all := edited.Root.All()
	node := all[s.Random.IntN(len(all))]
	wrap := func(tag string) { *node = Node{Tag: tag, Children: []*Node{node.clone()}} }
	switch edit := s.Random.IntN(6); {
	case edit == 0 && len(node.Children) == 1:
		node.Tag = s.decorator()
	case edit <= 1 && len(node.Children) == 2:
		node.Tag = s.control()
	case edit <= 2 && len(node.Children) > 1:
		slices.Reverse(node.Children)
	case edit == 3:
		wrap("Inverter")
		wrap("Inverter")
	case edit == 4:
		wrap(s.decorator())
	default:
		wrap(s.Pick("Sequence", "Fallback", "ReactiveSequence"))
	}
	return &edited
}

// RandomRule returns a line that `verify` can take.
func (s *Sample) RandomRule() string {
	node := func() int { return 1 + s.Random.IntN(len(s.Root.All())) }
	event := func() string {
		return fmt.Sprint(node(), " ", s.Pick("started", "success", "failure", "finished", "finished", "halted"))
	}
	deadline := s.Pick("", "", " within 300ms", " within 700ms")
	return s.Pick(
		fmt.Sprintf("whenever %[1]d started then %[1]d finished%[2]s", node(), deadline),
		"whenever "+event()+" then root finished"+deadline,
		fmt.Sprintf("never %d %s", node(), s.Pick("success", "failure", "running", "halted", "halted", "skipped")),
		fmt.Sprintf("never %d %s while %d", node(), s.Pick("success", "failure", "running", "running", "halted"), node()),
		fmt.Sprintf("always %d %s while %d", node(), s.Pick("running", "unticked", "success"), node()),
		s.Pick("always that a == 0", "never that a == 1 && b == 0", fmt.Sprintf("always while %d that b == a", node())),
		"eventually root finished within "+s.Pick("0s", "200ms", "300ms", "430ms", "500ms", "1s"),
		"eventually "+s.Pick("root finished", event())+deadline,
		"whenever "+event()+" then "+event()+deadline,
		"whenever "+event()+" then "+event()+deadline,
	)
}

// Widen gives each control that can have any number of children a row of further leaves. Some Parallels then name their number.
func (s *Sample) Widen() {
	for _, node := range s.Root.All() {
		if len(node.Children) < 2 || strings.HasSuffix(node.Tag, "Else") || strings.Contains(node.Tag, "Else ") || strings.HasPrefix(node.Tag, "RecoveryNode") {
			continue
		}
		at := s.Random.IntN(len(node.Children) + 1)
		for range 2 + s.Random.IntN(3) {
			node.Children = slices.Insert(node.Children, at, &Node{Tag: s.leaf()})
		}
		node.Tag = strings.Replace(node.Tag, `"-1"`, s.Pick(`"-1"`, fmt.Sprintf(`"%d"`, len(node.Children))), 1)
		if node.Tag == "Parallel" {
			node.Tag += fmt.Sprintf(` success_count="%s" failure_count="%s"`, s.Pick("-1", fmt.Sprint(len(node.Children))), s.Pick("1", "4", "-4"))
		}
	}
}

// InAnotherVersion returns the sample with the same tree, for a version of the library or a release that is picked at random.
func (s *Sample) InAnotherVersion() *Sample {
	other := *s
	if s.flavour == nav2 && s.Random.IntN(2) == 0 {
		other.SetUp = slices.Clone(s.SetUp)
		other.SetUp[0] = s.Pick("ros jazzy", "ros kilted", "ros rolling")
	} else if s.flavour != format3 {
		other.SetUp = slices.DeleteFunc(slices.Clone(s.SetUp), func(line string) bool { return strings.HasPrefix(line, "btcpp") })
		other.SetUp = slices.Insert(other.SetUp, 0, s.Pick("btcpp 4.6.2", "btcpp 4.7.0", "btcpp 4.8.3", "btcpp 4.9.0", "btcpp 4.10.0"))
	}
	return &other
}
