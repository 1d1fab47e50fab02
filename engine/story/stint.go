// Package story retells a run as what each node did and for how long. A simulation and a robot's recording both yield
// stints, and a Digest joins their repeats until they fit on a page.
package story

import (
	"cmp"
	"slices"

	"bttui/engine"
)

// Stint is one run of a node, from its start to its result or its halt.
type Stint struct {
	Node     engine.NodeID
	From, To engine.Time
	// Outcome is RUNNING if it had not ended when the telling did, and Unticked if a recording has lost its end.
	Outcome engine.Outcome
	// Order counts the stints that began before it.
	Order int

	// Halt is what began a halt in a simulation, and Code the name of the error code that a failure wrote there.
	Halt engine.Cause
	Code string
	// Transition is the one that ended it in a recording.
	Transition int
}

// teller pairs starts with ends. It tells of each stint as that ends.
type teller struct {
	tell func(Stint)
	// open holds the stint that each node is in, by uid. Its Node is 0 if there is none.
	open  []Stint
	begun int
}

func newTeller(tree *engine.Tree, tell func(Stint)) *teller {
	return &teller{tell: tell, open: make([]Stint, tree.Len()+1)}
}

// begin returns the stint that a node is in, which starts now if there is none.
func (t *teller) begin(node engine.NodeID, now engine.Time) *Stint {
	stint := &t.open[node]
	if stint.Node == 0 {
		*stint = Stint{Node: node, From: now, Order: t.begun}
		t.begun++
	}
	return stint
}

func (t *teller) end(stint *Stint, now engine.Time, outcome engine.Outcome) {
	stint.To = now
	stint.Outcome = outcome
	t.tell(*stint)
	stint.Node = 0
}

// finish tells of the stints that are still open.
func (t *teller) finish(now engine.Time) {
	for i := range t.open {
		if t.open[i].Node != 0 {
			t.end(&t.open[i], now, engine.Did(engine.Running))
		}
	}
}

func sortByStart(stints []Stint) {
	slices.SortStableFunc(stints, func(a, b Stint) int { return cmp.Compare(a.Order, b.Order) })
}
