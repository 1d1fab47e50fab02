// Package supply gives a tree what only the robot's C++ has: the keys that it sets, and the behaviour of its own kinds
// of node. The answers join the set-up, so that the run replays as if the robot's program had supplied them.
package supply

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/atomicfile"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/match"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Answer returns the inputs that give a question's keys what someone typed, or why that is refused. askedIn is the
// tree that lacked the keys, which may be an earlier one than the session's.
func Answer(session *debug.Session, askedIn *engine.Tree, question Question, typed string) ([]replay.Input, error) {
	machine := session.Run().Machine()
	calls := question.calls(askedIn)
	for i, call := range calls {
		if call == 0 {
			continue
		}
		calls[i] = session.Carry(match.Ref{Tree: askedIn, ID: call})
		if calls[i] == 0 {
			return nil, fmt.Errorf("the subtree of %s is gone", question.Keys[i].Path)
		}
	}
	line, err := inspect.Assignment(machine, inspect.KeyIn(machine.Tree(), calls[0], question.Key.Name), typed)
	if err != nil {
		return nil, err
	}
	for _, call := range calls {
		if err := inspect.CheckSet(machine, line.Command.(scenario.Set), call); err != nil {
			return nil, err
		}
	}
	var answers []replay.Input
	for _, name := range selectorsFor(session.Finder(), calls) {
		line.Node = scenario.Word{Text: name}
		answer, err := replay.Resolve(session.Finder(), line, replay.FromUser)
		if err != nil {
			return nil, err
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

// Apply plays the run again with some answers given before its first tick, in place of any there for the same keys or
// kinds. They come after the project's lines, and before the scenario's.
func Apply(meter *task.Meter, session *debug.Session, answers []replay.Input) (debug.Result, error) {
	branch := session.Branch()
	usual := replay.ProjectLength(branch.Past)
	past := slices.Concat(branch.Past[:usual], answers)
	moved := false
	for _, in := range branch.Past[usual:] {
		moved = moved || in.Is(scenario.Moves)
		// A mock that the user gave later in the run would take the answer back.
		isEarly := !moved || isMock(in.Line) && in.Origin == replay.FromUser
		if !isEarly || !isReplaced(session.Built().Tree, in, answers) {
			past = append(past, in)
		}
	}
	branch.Past = past
	return session.Switch(meter, branch, false)
}

// Keep is Apply after writing the answers into the scenario's file, which it creates if need be.
func Keep(meter *task.Meter, session *debug.Session, answers []replay.Input) (debug.Result, error) {
	path := session.Files().Config.Scenario
	tree := session.Built().Tree
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Saving} })
	err := task.Complete(meter, func() error { return writeInto(path, selector.NewFinder(tree), answers) })
	if err != nil {
		return debug.Result{}, err
	}
	inFile := slices.Clone(answers)
	for i := range inFile {
		inFile[i].Origin = replay.FromSetUp
	}
	return Apply(meter, session, inFile)
}

// writeInto puts the answers below the file's opening comment and a lesson's title, in place of any lines of the
// set-up for the same keys or kinds.
func writeInto(path string, finder *selector.Finder, answers []replay.Input) error {
	text, err := textOf(path)
	if err != nil {
		return err
	}
	var head, rest strings.Builder
	moved := false
	for row := range strings.Lines(text) {
		// What does not parse, such as the inside of a definition, stays.
		line, _ := scenario.Parse(row)
		_, isTitle := line.Command.(scenario.Lesson)
		moved = moved || line.Is(scenario.Moves)
		in, err := replay.Resolve(finder, line, replay.FromSetUp)
		switch {
		case rest.Len() == 0 && (strings.HasPrefix(row, "#") || isTitle):
			fmt.Fprintln(&head, strings.TrimSuffix(row, "\n"))
		case moved || err != nil || !isReplaced(finder.Tree(), in, answers):
			rest.WriteString(row)
		}
	}
	for i := range answers {
		for _, row := range answers[i].ForFile(finder) {
			fmt.Fprintln(&head, row)
		}
	}
	return atomicfile.WriteText(path, head.String()+rest.String(), true)
}

// textOf returns that of a file, or "" if there is none yet.
func textOf(path string) (string, error) {
	file, err := source.NewFiles(source.Disk).Read(path)
	switch {
	case source.IsMissing(err):
		return "", nil
	case err != nil:
		return "", err
	}
	return file.Text, nil
}

// isReplaced reports whether one of the answers leaves nothing for an input to do.
func isReplaced(tree *engine.Tree, in replay.Input, answers []replay.Input) bool {
	return slices.ContainsFunc(answers, func(answer replay.Input) bool {
		if isMock(in.Line) {
			return isMock(answer.Line) && answer.Node.Text == in.Node.Text
		}
		old, wasSet := in.Command.(scenario.Set)
		set, sets := answer.Command.(scenario.Set)
		return wasSet && sets && set.Key == old.Key && covers(answer.NodesIn(tree), in.NodesIn(tree))
	})
}

// covers reports whether a `set` for some subtrees reaches all of some others. With none, a `set` is for the root.
func covers(subtrees, others []engine.NodeID) bool {
	if len(others) == 0 {
		return len(subtrees) == 0
	}
	return !slices.ContainsFunc(others, func(other engine.NodeID) bool { return !slices.Contains(subtrees, other) })
}
