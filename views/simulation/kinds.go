package simulation

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/supply"
	"bttui/engine/project/survey"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/text"
	"bttui/views/ui"
)

// kindList is the page of the kinds of node that bttui does not know. Choosing one opens a line below the page, on
// which one answer settles all its nodes from the start of the run.
type kindList struct {
	*overlay.Page
	ctx     *ui.Context
	session *debug.Session
	run     func(op operation, accepted func()) ui.Reply
	kinds   []survey.Kind

	// shown is the run whose answers the page has.
	shown *replay.Run
	// field is nil unless the answer for kinds[asked] is being typed.
	field *overlay.Field
	asked int
}

// rowsPerKind is how many rows of the page each kind has.
const rowsPerKind = 2

// offerToSettle points to the list if the tree has a control or a decorator that bttui guesses at. A stand-in is too
// usual to be worth a message.
func (s *Simulation) offerToSettle() {
	for _, id := range s.session.Run().History().Uncertain() {
		if spec := s.session.Built().Spec(id); spec.Kind.Origin == engine.Guess {
			s.ctx.Warn(fmt.Sprintf("bttui only guesses at %s. Press %s to settle the unknown kinds.", spec.Type, s.ctx.Keys.Key(keymap.UnknownKinds)))
			return
		}
	}
}

// listUnknownKinds counts them in the background, and then opens their page.
func (s *Simulation) listUnknownKinds() ui.Reply {
	// The tree as it is without any `like` still has the kinds that those have settled.
	built := s.session.Files().Built
	count := func() []survey.Kind { return survey.KindsOf(built) }
	return ui.Background(ui.Loading, count, func(kinds []survey.Kind) ui.Reply {
		if len(kinds) == 0 {
			s.ctx.Inform("bttui knows every kind of node in this tree.")
			return ui.Reply{}
		}
		s.player.Stop()
		s.ctx.ClearMessage()
		list := &kindList{ctx: s.ctx, session: s.session, run: s.run, kinds: kinds}
		list.Page = overlay.NewChoice(s.ctx, prose.Count(len(kinds), "unknown kind")+"; no guess holds until you accept it", list.layOut)
		return ui.Open(list)
	})
}

func (l *kindList) layOut(cells int) (items []overlay.Item) {
	t := l.ctx.Theme
	mocks := supply.Mocks(l.session)
	countCells := len(strconv.Itoa(l.kinds[0].Uses))
	nameCells := 0
	for i := range l.kinds {
		nameCells = max(nameCells, min(text.Width(l.kinds[i].Type), cells*2/5))
	}
	for i := range l.kinds {
		kind := &l.kinds[i]
		name := text.New(t.Dim, fmt.Sprintf("%*d× ", countCells, kind.Uses)).Join(text.New(t.Bold, kind.Type).Fit(nameCells)).Pad(2)
		details := text.Spaces(countCells+2).Add(t.Dim, kind.Category.String()+"; "+wording.KindPorts(kind))
		row := name.Join(l.drawAnswer(kind, mocks))
		items = append(items, overlay.Item{Row: row.Fit(cells), Choose: func() ui.Reply { return l.ask(i) }}, overlay.Item{Row: details.Fit(cells)})
	}
	return items
}

// drawAnswer gives a kind's answer and where that is kept, or else what is guessed.
func (l *kindList) drawAnswer(kind *survey.Kind, mocks map[string]replay.Input) text.Row {
	t := l.ctx.Theme
	mock, answered := mocks[kind.Type]
	if !answered {
		return text.New(t.Notice, "guess: ").Add(t.Dim, kind.Proposal.Answer)
	}
	row := text.New(t.Data, answerIn(mock))
	switch {
	case mock.FromProject:
		return row.Add(t.Dim, "  in the project")
	case mock.Origin != replay.FromUser:
		return row.Add(t.Dim, "  in the scenario")
	}
	return row.Add(t.Notice, "  not kept")
}

func mockPrefix(kind string) string { return "mock " + scenario.Quote(kind) + " " }

// answerIn returns what follows a mock's selector.
func answerIn(mock replay.Input) string {
	return strings.TrimPrefix(mock.String(), mockPrefix(mock.Node.Text))
}

// ask opens the line for a kind, with its present answer or else the proposal.
func (l *kindList) ask(index int) ui.Reply {
	kind := &l.kinds[index]
	prefix := mockPrefix(kind.Type)
	typed := kind.Proposal.Answer
	if mock, answered := supply.Mocks(l.session)[kind.Type]; answered {
		typed = answerIn(mock)
	} else {
		l.ctx.Inform("This is a " + wording.Proposal(kind.Proposal) + ". The first use is at " + kind.First.String() + ".")
	}
	complete := func(typed string) (int, []string) {
		start, words := scenario.Complete(prefix+typed, l.session.Vocabulary())
		return start - len(prefix), words
	}
	l.asked = index
	l.field = overlay.NewField(l.ctx, overlay.FieldSpec{Label: prefix, Complete: complete}, typed)
	return ui.Reply{}
}

// answer applies what has been typed. The line stays open until that has worked.
func (l *kindList) answer() ui.Reply {
	kind := l.kinds[l.asked].Type
	answer, err := supply.AnswerForKind(l.session, kind, l.field.Text())
	if err != nil {
		return ui.Fail(err)
	}
	field := l.field
	apply := func(meter *task.Meter) (debug.Result, error) {
		result, err := supply.Apply(meter, l.session, []replay.Input{answer})
		if err == nil && !meter.Cancelled() && l.field == field {
			l.field = nil
			l.Select((l.asked + 1) * rowsPerKind)
			l.ctx.Inform(fmt.Sprintf("That holds for %s, from the start of the run.", prose.Count(len(answer.Nodes), "node")))
		}
		return result, err
	}
	return l.run(apply, func() {})
}

// keep writes the user's answers into the project file or the scenario.
func (l *kindList) keep(action keymap.Action) ui.Reply {
	mocks := supply.Mocks(l.session)
	var answers []replay.Input
	for _, kind := range l.kinds {
		if mock, answered := mocks[kind.Type]; answered && mock.Origin == replay.FromUser {
			answers = append(answers, mock)
		}
	}
	files := l.session.Files()
	switch {
	case !files.Config.OnDisk():
		return ui.Fail(errBuiltIn)
	case len(answers) == 0:
		return ui.Fail(errors.New("there is no new answer to keep"))
	}
	keep := supply.Keep
	path := filepath.Base(files.Config.Scenario)
	if action == keymap.KeepInProject {
		keep = supply.KeepInProject
		path = supply.ProjectPath(files)
	}
	op := func(meter *task.Meter) (debug.Result, error) { return keep(meter, l.session, slices.Clone(answers)) }
	return l.run(op, func() { l.ctx.Inform("Kept " + prose.Count(len(answers), "answer") + " in " + path + ".") })
}

// Scope implements ui.Overlay.
func (l *kindList) Scope() keymap.Scope {
	if l.field != nil {
		return l.field.Scope()
	}
	return keymap.Kinds
}

// Press implements ui.Overlay.
func (l *kindList) Press(key ui.Key) ui.Reply {
	switch action := key.Binding.Action; {
	case l.field == nil && (action == keymap.Keep || action == keymap.KeepInProject):
		return l.keep(action)
	case l.field == nil:
		return l.Page.Press(key)
	case action == keymap.Accept:
		return l.answer()
	case action == keymap.Cancel:
		l.field = nil
		l.ctx.ClearMessage()
		return ui.Reply{}
	}
	return l.field.Press(key)
}

// Paste implements ui.Overlay.
func (l *kindList) Paste(paste tea.PasteMsg) {
	if l.field != nil {
		l.field.Paste(paste)
	}
}

// Arrange lays the page out again if an answer or a reload has replaced the run.
func (l *kindList) Arrange(height int) {
	if run := l.session.Run(); run != l.shown {
		l.shown = run
		l.Invalidate()
	}
	l.Page.Arrange(height)
}

// Draw implements ui.Overlay.
func (l *kindList) Draw() ui.Drawing {
	var drawing ui.Drawing
	if l.field != nil {
		drawing = l.field.Draw()
	}
	drawing.Body = l.Page.Draw().Body
	return drawing
}
