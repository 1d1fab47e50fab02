package debug

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"bttui/engine"
	"bttui/engine/atomicfile"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Scenario writes the run up to its moment as a scenario that reproduces it. With expects, each command
// that ticked or halted is followed by checks of what it led to.
func (s *Session) Scenario(expects bool) string {
	var out strings.Builder
	if s.built.Nav2 {
		fmt.Fprintln(&out, scenario.Line{Command: scenario.Ros{Release: s.built.Dialect.Release}})
	}
	for _, line := range s.loaded.lines {
		if _, defines := line.Command.(scenario.Define); defines {
			fmt.Fprintln(&out, line)
		}
	}
	past, _ := s.halves()
	s.dropScout() // it may stand in a future that has been replaced
	var played []input
	checked := Moment{}
	for i, in := range past {
		if _, chooses := in.Command.(scenario.Ros); !chooses && (!s.idle[i] || in.gone(s.built.Tree)) {
			played = append(played, in)
		}
		if !expects || !scenario.Has(in.Command, scenario.Moves) {
			continue
		}
		r := s.Run
		if i < s.cursor.index {
			r = s.after(i)
		} else if i < len(past)-1 {
			continue
		}
		if _, halts := in.Command.(scenario.Halt); r.open == nil && (halts || r.machine.Ticks() > checked.Tick) {
			played, checked = append(played, r.expectations()...), r.Moment()
		}
	}
	for _, in := range tidy(played) {
		for _, line := range s.linesFor(&in) {
			fmt.Fprintln(&out, line)
		}
	}
	for _, b := range s.breakpoints { // last, where they cannot interrupt the run
		for _, line := range s.linesFor(&b.input) {
			fmt.Fprintln(&out, line)
		}
		b.origin = fromUser // the file that set it may be the one that this replaces
	}
	return out.String()
}

// linesFor names an input's nodes as they can be found in the running tree.
func (s *Session) linesFor(in *input) []string {
	line, tree := in.Line, s.built.Tree
	if _, pauses := in.Command.(scenario.Until); pauses && in.gone(tree) {
		return []string{"until root return"}
	}
	if in.gone(tree) {
		return []string{"# its node is gone: " + source.Printable(s.spell(in))}
	}
	present := slices.DeleteFunc(slices.Clone(in.nodes), func(ref match.Ref) bool { return ref.Tree != tree })
	if _, byKind := s.finder.find(line.Node.Text); byKind || len(present) == 0 {
		if again, err := s.finder.resolve(line); err == nil && slices.Equal(again.nodes, present) {
			return []string{line.String()}
		}
	}
	var lines []string
	for _, ref := range present {
		line.Node.Text = s.Selector(ref.ID)
		lines = append(lines, line.String())
	}
	return lines
}

// after returns the scout, having played the journal up to the end of an input.
func (s *Session) after(index int) *Run {
	from := sort.Search(len(s.snapshots), func(i int) bool { return s.snapshots[i].cursor.index > index }) - 1
	r := s.spare
	if r == nil || r.machine.Ticks() < s.snapshots[from].state.Ticks() {
		r = s.scout(from)
	}
	r.playTo(&goal{limit: never, stopNow: func(r *Run) bool { return r.cursor.index > index }})
	return r
}

// expectations checks the root, and the first leaves that did something.
func (r *Run) expectations() []input {
	const most = 20
	var checks []input
	for spec := range r.built.All() {
		if outcome := r.machine.Outcome(spec.ID); len(checks) < most && (spec.ID == engine.Root || outcome != engine.Unticked && spec.IsLeaf()) {
			checks = append(checks, input{Line: scenario.On(spec.ID, scenario.Expect{Outcome: outcome}), nodes: []match.Ref{{Tree: r.built.Tree, ID: spec.ID}}})
		}
	}
	return checks
}

// KeepInSetUp writes `set` lines into the scenario file's set-up, in place of any there for the same
// keys, and creates the file if need be.
func (s *Session) KeepInSetUp(lines []scenario.Line) error {
	added, err := s.resolveAll(lines)
	if err != nil {
		return err
	}
	path, text := s.loaded.config.Scenario, ""
	if file, err := source.NewFiles(source.Disk).Read(path); err == nil {
		text = file.Text
	} else if !source.IsMissing(err) {
		return err
	}
	var head, rest strings.Builder // they go below the file's opening comment and a lesson's title
	moved := false
	for row := range strings.Lines(text) {
		line, _ := scenario.Parse(row) // what does not parse, such as the inside of a definition, stays
		moved = moved || line.Command != nil && scenario.Has(line.Command, scenario.Moves)
		in, err := s.finder.resolve(line)
		switch {
		case rest.Len() == 0 && (strings.HasPrefix(row, "#") || is[scenario.Lesson](line)):
			fmt.Fprintln(&head, strings.TrimSuffix(row, "\n"))
		case moved || err != nil || !s.setsSameKey(in, added):
			rest.WriteString(row)
		}
	}
	for i := range added {
		fmt.Fprintln(&head, s.linesFor(&added[i])[0])
	}
	return atomicfile.WriteText(path, head.String()+rest.String(), true)
}
