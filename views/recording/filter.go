package recording

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/views/ui"
)

// filter narrows the list of transitions, and the steps through them, to some subtrees.
type filter struct {
	// selectors name the subtrees, so that the filter outlasts a change of run. There are none while it is off.
	selectors []string
	// nodes are those of the recording that is shown.
	nodes robot.Subtrees
	// passed has the indexes of the transitions that pass, among the first scanned. A job finds them.
	passed   []int32
	scanned  int
	scanning bool
}

func (f *filter) isOn() bool { return len(f.selectors) > 0 }

func (f *filter) String() string { return strings.Join(f.selectors, ", ") }

// newFilter returns one for a tree. Its error is about a selector that matches nothing there.
func newFilter(tree *robot.Tree, selectors []string) (*filter, error) {
	if len(selectors) == 0 {
		return &filter{}, nil
	}
	tops, err := tree.Select(selectors)
	return &filter{selectors: selectors, nodes: robot.SubtreesOf(tree.Tree, tops...)}, err
}

// outcomes returns what a step looks for: anything that one of the nodes does.
func (f *filter) outcomes() robot.Filter {
	outcomes := robot.Filter{}
	for id, passes := range f.nodes {
		if passes {
			outcomes[engine.NodeID(id)] = ^engine.Outcomes(0)
		}
	}
	return outcomes
}

// countBefore counts the transitions that pass, up to an index.
func (f *filter) countBefore(index int) int {
	count, _ := slices.BinarySearch(f.passed, int32(index))
	return count
}

// catchUp asks for a job if the recording has transitions that have not been scanned.
func (f *filter) catchUp(recording *robot.Recording) ui.Reply {
	if !f.isOn() || f.scanning || f.scanned == recording.Len() {
		return ui.Reply{}
	}
	f.scanning = true
	snapshot, from, nodes := recording.Snapshot(), f.scanned, f.nodes
	scan := func() (passed []int32) {
		for i := from; i < snapshot.Len(); i++ {
			if nodes.Has(snapshot.At(i).Node) {
				passed = append(passed, int32(i))
			}
		}
		return passed
	}
	return ui.Background(ui.Computing, scan, func(passed []int32) ui.Reply {
		if f.passed == nil {
			f.passed = passed
		} else {
			f.passed = append(f.passed, passed...)
		}
		f.scanned = snapshot.Len()
		f.scanning = false
		return ui.Reply{}
	})
}
