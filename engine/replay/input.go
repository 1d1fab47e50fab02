package replay

import (
	"slices"

	"bttui/engine"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
)

// Origin is where an input came from. Stored sessions hold its numbers.
type Origin uint8

// The origins.
const (
	FromUser      Origin = iota
	FromSetUp            // the start of the scenario file; it is replaced when that file changes
	FromScenario         // a later line of that file
	FromWorstCase        // one of the choices of a worst case, which a restart does not keep
)

// Input is a line whose nodes have been found. A journal is a list of them.
type Input struct {
	scenario.Line
	Nodes []match.Ref
	// Mentioned holds the first node of each of the line's mentions. One that matches nothing has the zero Ref.
	Mentioned []match.Ref
	Origin    Origin

	// Resumes is set on a play that went on with an earlier one. If the root has finished by then, as it may
	// after a reload, there is nothing to go on with.
	Resumes bool
	// Faulted is set if the input ended in an error when it was last played.
	Faulted bool
	// Missed is set on an `until` that never got to its point, and so stopped at the root's return.
	Missed bool
	// limited is set on a play that had no duration until it ran into the limit on ticks.
	limited bool
	// journalIndex is set on the agenda's copy of an input.
	journalIndex int
}

// InputOf returns the input for a command that names no node.
func InputOf(command scenario.Command) Input { return Input{Line: scenario.Line{Command: command}} }

// Resolve finds the nodes of a line. Its error is a source.Problem.
func Resolve(finder *selector.Finder, line scenario.Line, origin Origin) (Input, error) {
	ids, err := finder.Resolve(line)
	in := Input{Line: line, Origin: origin}
	for _, id := range ids {
		in.Nodes = append(in.Nodes, match.Ref{Tree: finder.Tree(), ID: id})
	}
	in.tieMentions(finder)
	return in, err
}

// NodeIn returns the one node that the input is about. It is 0 if the input names none, or if the tree lacks it.
func (in *Input) NodeIn(tree *engine.Tree) engine.NodeID {
	if len(in.Nodes) == 0 || in.Nodes[0].Tree != tree {
		return 0
	}
	return in.Nodes[0].ID
}

// NodesIn returns those of the input's nodes that a tree has.
func (in *Input) NodesIn(tree *engine.Tree) (ids []engine.NodeID) {
	for _, ref := range in.Nodes {
		if ref.Tree == tree {
			ids = append(ids, ref.ID)
		}
	}
	return ids
}

// IsOrphanIn reports whether the input names nodes, and the tree has none of them or lacks one that it mentions.
func (in *Input) IsOrphanIn(tree *engine.Tree) bool {
	if slices.ContainsFunc(in.Mentioned, func(ref match.Ref) bool { return ref.Tree != tree }) {
		return true
	}
	if slices.ContainsFunc(in.Nodes, func(ref match.Ref) bool { return ref.Tree == tree }) {
		return false
	}
	return len(in.Nodes) > 0 || in.Node.Text != "" && in.Node.Text != scenario.Wildcard
}

// ForPeople returns the input as a message should quote it: with its node by name, and without its `at`.
func (in *Input) ForPeople() scenario.Line {
	line := scenario.Line{Command: in.Action(), Node: in.Node, FromProject: in.FromProject}
	if len(in.Nodes) == 1 && line.Node.Text != "root" {
		line.Node.Text = in.Nodes[0].Tree.Called(in.Nodes[0].ID)
	}
	return line
}

// ForFile returns the lines of a scenario that do the input in the finder's tree. There are none for a line of the
// project file, since that comes before every scenario.
func (in *Input) ForFile(finder *selector.Finder) []string {
	if in.FromProject {
		return nil
	}
	tree := finder.Tree()
	if in.IsOrphanIn(tree) {
		if is[scenario.Until](in) {
			return []string{"until root return"}
		}
		if in.IsOptional() && len(in.Nodes) == 0 {
			return []string{in.String()}
		}
		return []string{"# its node is gone: " + source.Printable(in.ForPeople().String())}
	}
	line := in.Line
	present := in.NodesIn(tree)
	if len(present) == 0 || finder.IsStable(line.Node.Text) {
		if found, err := finder.Resolve(line); err == nil && slices.Equal(found, present) {
			return []string{line.String()}
		}
	}
	var lines []string
	for _, id := range present {
		line.Node.Text = finder.Name(id)
		lines = append(lines, line.String())
	}
	return lines
}

func is[C scenario.Command](in *Input) bool {
	_, matches := in.Command.(C)
	return matches
}

// become replaces the input's command by one that bttui has worked out, and that no file has a line for.
func (in *Input) become(command scenario.Command) { in.Line = scenario.Line{Command: command} }

// Tidy drops each pause at which the user did nothing, and joins the ticks that it had kept apart. An input that
// ended in an error stays as it is, since the error is what ended it.
func Tidy(journal []Input) (kept []Input) {
	afterPause := false
	for i := range journal {
		in := &journal[i]
		if i+1 < len(journal) && isIdlePause(in, &journal[i+1]) {
			afterPause = true
			continue
		}
		joined := afterPause && len(kept) > 0 && joinTicks(&kept[len(kept)-1], in)
		if !joined {
			kept = append(kept, *in)
		}
		afterPause = false
	}
	return kept
}

func isIdlePause(in, next *Input) bool {
	goesOn := is[scenario.Tick](next) || is[scenario.Until](next) && !next.Missed
	return is[scenario.Until](in) && !in.Faulted && goesOn
}

// joinTicks lengthens one `tick` by the next, and reports whether it could.
func joinTicks(first, second *Input) bool {
	sum, joins := sumOfTicks(first.Command, second.Command)
	if !joins || first.Faulted {
		return false
	}
	first.become(sum)
	first.Faulted = second.Faulted
	return true
}

func sumOfTicks(first, second scenario.Command) (scenario.Tick, bool) {
	a, firstTicks := first.(scenario.Tick)
	b, secondTicks := second.(scenario.Tick)
	sum := scenario.Tick{Count: a.Count + b.Count}
	return sum, firstTicks && secondTicks && sum.Count <= scenario.MaxCount
}
