// Package supply gives a tree the keys that only the robot's C++ would set. The answers join the set-up, so that the
// run replays as if the robot's program had supplied them.
package supply

import (
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/atomicfile"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/match"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/source"
	"bttui/engine/task"
)

// Answer returns the input that gives a missing key what someone typed, or why that is refused. missingIn is the
// tree that lacked the key, which may be an earlier one than the session's.
func Answer(session *debug.Session, missingIn *engine.Tree, missing inspect.MissingKey, typed string) (replay.Input, error) {
	machine := session.Run().Machine()
	key := missing.Key
	if key.Scope != blackboard.Root {
		call := session.Carry(match.Ref{Tree: missingIn, ID: missingIn.CallOf(key.Scope)})
		if call == 0 {
			return replay.Input{}, fmt.Errorf("the subtree of %s is gone", missing.Path)
		}
		key = inspect.KeyIn(machine.Tree(), call, key.Name)
	}
	line, err := inspect.Assignment(machine, key, typed)
	if err == nil {
		err = inspect.CheckSet(machine, line.Command.(scenario.Set), machine.Tree().CallOf(key.Scope))
	}
	if err != nil {
		return replay.Input{}, err
	}
	return replay.Resolve(session.Finder(), line, replay.FromUser)
}

// Apply plays the run again with some answers given before its first tick, in place of any there for the same keys.
func Apply(meter *task.Meter, session *debug.Session, answers []replay.Input) (debug.Result, error) {
	branch := session.Branch()
	past := slices.Clone(answers)
	moved := false
	for _, in := range branch.Past {
		moved = moved || in.Is(scenario.Moves)
		if moved || !setsSameKey(session.Built().Tree, in, answers) {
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
// set-up for the same keys.
func writeInto(path string, finder *selector.Finder, answers []replay.Input) error {
	var text string
	file, err := source.NewFiles(source.Disk).Read(path)
	switch {
	case err == nil:
		text = file.Text
	case !source.IsMissing(err):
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
		case moved || err != nil || !setsSameKey(finder.Tree(), in, answers):
			rest.WriteString(row)
		}
	}
	for i := range answers {
		fmt.Fprintln(&head, answers[i].ForFile(finder)[0])
	}
	return atomicfile.WriteText(path, head.String()+rest.String(), true)
}

// setsSameKey reports whether an input is a `set` of a key that one of the answers sets too.
func setsSameKey(tree *engine.Tree, in replay.Input, answers []replay.Input) bool {
	set, sets := in.Command.(scenario.Set)
	return sets && slices.ContainsFunc(answers, func(answer replay.Input) bool {
		return answer.Command.(scenario.Set).Key == set.Key && answer.NodeIn(tree) == in.NodeIn(tree)
	})
}
