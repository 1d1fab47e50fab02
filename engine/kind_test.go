package engine_test

import (
	"errors"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/treetest"
	"bttui/engine/value"
)

// errorOfTick ticks a node of a kind, named "mine", once.
func errorOfTick(t *testing.T, kind *engine.Kind) error {
	t.Helper()
	kind.Name = "Mine"
	_, err := engine.NewMachine(treetest.Build(t, `<Mine name="mine"/>`, kind).Tree).Tick()
	return err
}

func wantErrorOfMine(t *testing.T, err error, part string) {
	t.Helper()
	raised, ok := errors.AsType[*engine.Error](err)
	if !ok || raised.Node.Name != "mine" || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one of the node that says %q", err, part)
	}
}

func TestUsingWhatAnotherKindDeclaredIsAnError(t *testing.T) {
	other := &engine.Kind{Name: "Other"}
	port := other.Port(engine.Port{Name: "theirs"})
	reason := other.Reason("it is theirs")
	note := other.Note("It is theirs", engine.ThisTick)
	statement := other.Describe("do theirs")("theirs")
	var noPort engine.PortID
	for _, c := range []struct {
		name, want string
		use        func(*engine.Node)
	}{
		{name: "Input", want: "a port", use: func(n *engine.Node) { n.Input(port) }},
		{name: "Need", want: "a port", use: func(n *engine.Node) { n.Need(port) }},
		{name: "Output", want: "a port", use: func(n *engine.Node) { n.Output(port, value.Real(1)) }},
		{name: "Script", want: "a port", use: func(n *engine.Node) { n.Script(port) }},
		{name: "the zero PortID", want: "a port", use: func(n *engine.Node) { n.Input(noPort) }},
		{name: "Because", want: "a reason", use: func(n *engine.Node) { n.Because(reason, nil, 0, 0) }},
		{name: "Note", want: "a reason", use: func(n *engine.Node) { n.Note(note, nil, 0, 0) }},
		{name: "Pause", want: "a statement", use: func(n *engine.Node) { n.Pause(statement) }},
		{name: "Local", want: "a variable", use: func(n *engine.Node) { n.Local(0) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			// It has a port and reasons at the same indexes, so that the mistake could go unnoticed.
			mine := &engine.Kind{}
			mine.Port(engine.Port{Name: "own", Default: "1"})
			mine.Reason("it is mine")
			mine.Note("It is mine", engine.ThisTick)
			engine.Stateless(mine, func(n *engine.Node) engine.Status {
				c.use(n)
				return engine.Success
			})
			wantErrorOfMine(t, errorOfTick(t, mine), c.want)
		})
	}
}

func TestAKindWithNoTickIsAnError(t *testing.T) {
	wantErrorOfMine(t, errorOfTick(t, &engine.Kind{}), "no tick")
}

func TestDescribeShowsTheErrorOfAKind(t *testing.T) {
	port := (&engine.Kind{}).Port(engine.Port{Name: "theirs"})
	mine := engine.Define(&engine.Kind{Name: "Mine"}, engine.Behavior[bool]{
		Tick:     func(*engine.Node, *bool) engine.Status { return engine.Success },
		Describe: func(n *engine.Node, _ *bool) engine.Insight { return engine.Insight{Summary: n.Need(port).Text()} },
	})
	insight := engine.NewMachine(treetest.Build(t, `<Mine/>`, mine).Tree).Describe(engine.Root)
	if len(insight.Fields) != 1 || !strings.Contains(insight.Fields[0].Value, "a port") {
		t.Errorf("got %+v", insight)
	}
}

func TestACauseIsTheSameInEachLoad(t *testing.T) {
	cause := func() engine.Cause {
		m := engine.NewMachine(treetest.Build(t, `<Unknown/>`).Tree)
		if _, err := m.Tick(); err != nil {
			t.Fatal(err)
		}
		return m.Cause(engine.Root)
	}
	if first, second := cause(), cause(); first != second || first.Reason == 0 {
		t.Errorf("got %+v and then %+v", first, second)
	}
}

func TestPassesOnOnlyAnUnchangedResult(t *testing.T) {
	tree := treetest.Build(t, `<Sequence><Inverter><A/></Inverter><A/></Sequence>`).Tree
	const sequence, inverter, leaf = 1, 2, 3
	m := engine.NewMachine(tree)
	if result, err := m.Tick(); result != engine.Failure {
		t.Fatal(result, err)
	}
	if !tree.PassesOn(m.Cause(sequence), engine.Failure) {
		t.Error("the Sequence did not pass the failure on")
	}
	if tree.PassesOn(m.Cause(inverter), engine.Failure) || tree.PassesOn(m.Cause(leaf), engine.Success) {
		t.Error("the Inverter or the leaf passed a result on")
	}
	if got := tree.Explain(m.Cause(inverter)); got != "A#3 returned SUCCESS" || tree.HasNamesake(inverter) {
		t.Errorf("the Inverter's cause is %q, or it has a namesake", got)
	}
}
