package engine

// Client is the work that a leaf does for itself, around the request that it makes of the outside world. A mock
// stands only for that world, so this work goes on under any mock. Each field may be nil. See also Kind.Finish.
type Client struct {
	// Begin runs as the leaf starts. It returns Idle to go on to the mock, or else the leaf's result.
	Begin func(*Node) Status
	// Decides holds the results that Begin can return.
	Decides Outcomes
	// Assume returns how the usual mock's next run goes, given what the ports hold now.
	Assume func(*Node) Play
	// Possible returns the results that any server could give now. A search tries no others. It changes nothing.
	Possible func(*Node) Outcomes
	// Result returns what the leaf makes of its server's answer.
	Result func(n *Node, answer Status, code int) Status
	// Halt runs when the leaf is halted, while it still has its status.
	Halt func(*Node)
}

// IsAssumed reports whether the node runs on the usual mock of its kind.
func (n *Node) IsAssumed() bool { return n.mock != 0 && mockStateOf(n).mock.Rank == Usual }

func (n *Node) isOpaque() bool { return n.mock != 0 && mockStateOf(n).mock.Opaque }

// PossibleAnswers returns what the outside world could answer a leaf now.
func (m *Machine) PossibleAnswers(id NodeID) Outcomes {
	n := m.node(id)
	if possible := n.spec.Kind.Client.Possible; possible != nil && !n.isOpaque() {
		return possible(n) | Runs
	}
	return Finishes | Runs
}

// reassume brings a usual mock up to date with the leaf's ports.
func (s *mockState) reassume(n *Node) {
	assume := n.spec.Kind.Client.Assume
	if assume == nil || s.mock.Rank != Usual {
		return
	}
	play, earlier := assume(n), &s.mock.Plays[0]
	if play.Status != earlier.Status || play.After != earlier.After || play.Code != earlier.Code {
		s.mock = &Mock{Plays: []Play{play}, Rank: Usual}
	}
}
