package simulation

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/debug/supply"
	"bttui/engine/match"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/ui"
)

// supplier asks, in a form, for all the keys and enums that only the robot's C++ would set. The form also lists those
// that it has been opened for before, so that an answer can be corrected.
type supplier struct {
	ctx     *ui.Context
	session *debug.Session
	run     func(op operation, accepted func()) ui.Reply

	// form is nil until it is first opened. It has a question for each of missing, whose nodes are those of tree.
	form    *overlay.Form
	missing []supply.Question
	tree    *engine.Tree
}

var errBuiltIn = errors.New("this example is built in, and has no file to keep them in")

const mostQuestions = 1_000

// open shows the form for the keys that are missing now. If there is nothing to ask, it says so.
func (s *supplier) open(missing []supply.Question) ui.Reply {
	if s.form == nil || !s.numbersNodesAlike() {
		intro := "On the robot, C++ sets these. " + valueHint + " Numbers that are filled in are guesses, for names that are only compared for equality."
		s.form = overlay.NewForm(s.ctx, "Keys that the tree reads and nothing sets", intro, s.submit)
		s.missing = nil
	}
	s.tree = s.session.Built().Tree
	listed := map[blackboard.Key]bool{}
	for _, key := range s.missing {
		listed[key.Key] = true
	}
	for _, key := range missing {
		if listed[key.Key] || len(s.missing) == mostQuestions {
			continue
		}
		var typed string
		if key.Arbitrary {
			typed = key.Example
		}
		s.missing = append(s.missing, key)
		s.form.Add(key.Title(s.tree), func() string { return s.usesOf(key) }, typed)
	}
	if len(s.missing) == 0 {
		s.ctx.Inform("Each key that the tree reads has a value, or a node that sets it. " + s.ctx.Keys.Key(keymap.AddValue) + " sets any key.")
		return ui.Reply{}
	}
	s.ctx.ClearMessage()
	return s.form.Open()
}

// numbersNodesAlike reports whether each node of the form's tree has the same uid in the session's.
func (s *supplier) numbersNodesAlike() bool {
	for spec := range s.tree.All() {
		if s.session.Carry(match.Ref{Tree: s.tree, ID: spec.ID}) != spec.ID {
			return false
		}
	}
	return true
}

func (s *supplier) usesOf(key supply.Question) string {
	const named = 3
	readers := make([]string, len(key.Readers))
	for i, id := range key.Readers[:min(len(readers), named)] {
		spec := s.tree.Spec(id)
		readers[i] = fmt.Sprintf("%s (line %d)", spec.Label(), spec.Pos.Line())
	}
	uses := "read by " + prose.List(readers, named)
	if key.Unmapped != 0 {
		uses = "not remapped by " + s.tree.Called(key.Unmapped) + "; " + uses
	}
	if len(key.Keys) > 1 {
		uses = "in " + prose.Count(len(key.Keys), "call") + "; " + uses
	}
	return uses
}

// submit sets each key that has an answer, or none if one is refused.
func (s *supplier) submit(action keymap.Action) ui.Reply {
	answers, answered, err := s.answers()
	if err != nil {
		return ui.Fail(err)
	}
	config := s.session.Files().Config
	apply := supply.Apply
	done := "Set " + prose.Count(answered, "key")
	if action == keymap.Keep && len(answers) > 0 {
		if !config.OnDisk() {
			return ui.Fail(errBuiltIn)
		}
		apply = supply.Keep
		done += ", and kept them in " + filepath.Base(config.Scenario)
	}
	op := func(meter *task.Meter) (debug.Result, error) { return apply(meter, s.session, answers) }
	return s.run(op, func() { s.ctx.Inform(done + ".") })
}

// answers also counts the questions that have one. It moves the form's cursor to the first that is refused.
func (s *supplier) answers() (answers []replay.Input, answered int, err error) {
	for i, key := range s.missing {
		typed := s.form.Answer(i)
		if strings.TrimSpace(typed) == "" {
			continue
		}
		inputs, err := supply.Answer(s.session, s.tree, key, typed)
		if err != nil {
			s.form.Select(i)
			return nil, 0, err
		}
		answers = append(answers, inputs...)
		answered++
	}
	return answers, answered, nil
}
