package simulation

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/debug/lesson"
	"bttui/engine/debug/lesson/exercise"
	"bttui/engine/scenario"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/text"
)

const boxBorderRows = 2

// fittedPage is as much of a page as the box has room for.
type fittedPage struct {
	body, invitation []text.Row
	// hasMore is set if some of the body is still to come.
	hasMore bool
}

// box draws the page. It is at least a few rows high, so that the panes hold still.
func (c *course) box() []text.Row {
	const leastBodyRows = 4
	page, isLesson := c.lesson.Page()
	if !isLesson || c.boxRows() <= 0 {
		return nil
	}
	fitted := c.fit(page)
	padding := make([]text.Row, max(min(leastBodyRows, c.boxRows()-len(fitted.invitation))-len(fitted.body), 0))
	rows := slices.Concat(fitted.body, padding, fitted.invitation)
	place := text.New(c.ctx.Theme.Dim, fmt.Sprintf("%d of %d", page.Number, page.Count))
	return c.ctx.Theme.Box(page.Title, place, rows, c.ctx.Width, min(len(rows), c.boxRows())+boxBorderRows)
}

// boxRows is the most that the box can hold: with its borders, three fifths of the screen.
func (c *course) boxRows() int { return c.ctx.Height*3/5 - boxBorderRows }

// fit takes the part of a page that the learner has read up to. The last part is filled up from above.
func (c *course) fit(page lesson.Page) fittedPage {
	body := c.body(page)
	invitation := c.wrap(c.invitation(page), 0)
	room := max(c.boxRows()-len(invitation), 1)
	if page.Experimenting {
		// The box stays out of the way, and its last rows have what is asked.
		room = min(room, max(c.ctx.Height/2-1-boxBorderRows-len(invitation), 0))
	}
	if page.Experimenting || len(body)-c.rowsRead <= room {
		return fittedPage{body: body[max(len(body)-room, 0):], invitation: invitation}
	}
	more := c.wrap(c.withKey(scenario.PhraseMore, keymap.FollowScenario), 0)
	room = max(c.boxRows()-len(more), 1)
	// At least one row is left over for the part that has the invitation.
	end := min(c.rowsRead+room, len(body)-1)
	return fittedPage{body: body[c.rowsRead:end], invitation: more, hasMore: true}
}

func (c *course) wrap(row text.Row, indent int) (rows []text.Row) {
	const widest = 110
	for _, part := range row.Wrap(min(c.ctx.Width-4, widest), indent) {
		rows = append(rows, text.Spaces(1).Join(part))
	}
	return rows
}

// body is all of a page but its invitation.
func (c *course) body(page lesson.Page) (rows []text.Row) {
	t := c.ctx.Theme
	if page.BeforeExercise && c.isEdited() {
		rows = c.wrap(c.phrase(t.Notice, scenario.PhraseEdited, nil), 0)
	}
	if page.Feedback != nil {
		rows = append(rows, c.wrap(c.feedback(page.Feedback), 0)...)
	}
	// While the learner looks into a failing run, the goals matter more than the task.
	if page.Exercise == nil || !page.Experimenting {
		for _, paragraph := range page.Narration {
			rows = append(rows, c.wrap(c.authors(text.Plain, paragraph), 0)...)
		}
	}
	if page.Exercise != nil {
		rows = append(rows, c.exercise(page)...)
	}
	if page.Question != nil && !page.Experimenting && !c.checker.awaitsSolution(page) {
		rows = append(rows, c.question(page.Question)...)
	}
	return rows
}

// authors draws a text of the lesson's author, with the learner's own keys in place of those that it names.
func (c *course) authors(style text.Style, words string) text.Row {
	return text.New(style, c.ctx.Narration(words))
}

// phrase fills in the blanks of one of the lesson's own phrases, which are given by their words in braces.
func (c *course) phrase(style text.Style, name scenario.PhraseName, blanks map[string]text.Row) (row text.Row) {
	words := c.lesson.Phrase(name)
	done := 0
	for _, blank := range scenario.Blank().FindAllStringIndex(words, -1) {
		row = row.Add(style, words[done:blank[0]]).Join(blanks[words[blank[0]:blank[1]]])
		done = blank[1]
	}
	return row.Add(style, words[done:])
}

// withKey is phrase for one that names the key of an action.
func (c *course) withKey(name scenario.PhraseName, action keymap.Action) text.Row {
	return c.phrase(c.ctx.Theme.Dim, name, map[string]text.Row{"{key}": c.ctx.KeyRow(action)})
}

func (c *course) feedback(feedback *lesson.Feedback) text.Row {
	t := c.ctx.Theme
	style := t.Accent
	var parts []text.Row
	switch feedback.Verdict {
	case lesson.Right:
		style = t.Outcomes[engine.Success]
		parts = append(parts, c.phrase(style, scenario.PhraseRight, nil))
	case lesson.Wrong:
		style = t.Notice
		parts = append(parts, c.phrase(style, scenario.PhraseWrong, nil))
	case lesson.Unanswered:
	}
	switch {
	case feedback.Because != "":
		parts = append(parts, c.authors(style, feedback.Because))
	case feedback.Did != nil:
		parts = append(parts, text.New(style, wording.Deed(feedback.Did)))
	}
	if feedback.Solution != "" {
		solution := c.phrase(style, scenario.PhraseAnswer, map[string]text.Row{"{answer}": c.authors(style, feedback.Solution)})
		// A reason for the solution comes after it, and one against the learner's answer before.
		if feedback.Verdict == lesson.Unanswered {
			parts = slices.Insert(parts, 0, solution)
		} else {
			parts = append(parts, solution)
		}
	}
	return joinSentences(parts...)
}

func joinSentences(sentences ...text.Row) (row text.Row) {
	for _, sentence := range sentences {
		if len(row) > 0 && len(sentence) > 0 {
			row = row.Add(text.Plain, " ")
		}
		row = row.Join(sentence)
	}
	return row
}

func (c *course) question(question *lesson.Question) []text.Row {
	t := c.ctx.Theme
	rows := c.wrap(c.authors(t.Bold, question.Text), 0)
	keys := c.keysOf(keymap.Pick)
	for i, choice := range question.Choices {
		key := " "
		if i < len(keys) {
			key = keys[i]
		}
		rows = append(rows, c.wrap(text.New(t.Key, " "+key+"  ").Join(c.authors(text.Plain, choice.Text)), len(key)+3)...)
	}
	return rows
}

func (c *course) keysOf(action keymap.Action) []string {
	for binding := range c.ctx.Keys.All() {
		if binding.Action == action {
			return binding.Keys
		}
	}
	return nil
}

// exercise draws the goals with their marks, why the first that fails does, a hint, and where the file is.
func (c *course) exercise(page lesson.Page) (rows []text.Row) {
	const indent = 3
	t := c.ctx.Theme
	set := page.Exercise
	marks := c.checker.marksOf(page)
	for i, goal := range set.Goals {
		var mark exercise.Mark
		if marks != nil {
			mark = marks[i]
		}
		rows = append(rows, c.wrap(text.Spaces(1).Join(c.sign(mark.Verdict)).Add(text.Plain, " "+goal.Text), indent)...)
		if mark.Verdict != exercise.Unchecked && &marks[i] == exercise.FirstUnmet(marks) {
			why := text.Spaces(indent).Add(t.Failure, wording.Sentence(mark.Failure.Message))
			rows = append(rows, c.wrap(why, indent)...)
		}
	}
	if shown := min(c.checker.hints, len(set.Hints)); shown > 0 && c.checker.awaitsSolution(page) {
		hint := text.New(t.Dim, fmt.Sprintf("%d/%d ", shown, len(set.Hints))).Join(c.authors(t.Accent, set.Hints[shown-1].Text))
		rows = append(rows, c.wrap(hint, 0)...)
	}
	for _, path := range c.checker.setAside {
		rows = append(rows, c.wrap(c.phrase(t.Dim, scenario.PhraseSetAside, map[string]text.Row{"{file}": c.path(path)}), 0)...)
	}
	blanks := map[string]text.Row{"{key}": c.ctx.KeyRow(keymap.OpenEditor), "{file}": c.path(c.session.Files().Config.Path)}
	return append(rows, c.wrap(c.phrase(t.Dim, scenario.PhraseEdit, blanks), 0)...)
}

func (c *course) sign(verdict exercise.Verdict) text.Row {
	t := c.ctx.Theme
	outcome := engine.Unticked
	switch verdict {
	case exercise.Holds:
		outcome = engine.Did(engine.Success)
	case exercise.Fails:
		outcome = engine.Did(engine.Failure)
	case exercise.Undecided:
		return text.New(t.Notice, "?")
	case exercise.Unchecked:
	}
	return text.New(t.Outcomes[outcome], scene.Sign(outcome))
}

// path draws one as a shell would take it, with ~ for the home folder.
func (c *course) path(path string) text.Row {
	home, _ := os.UserHomeDir() // With no home, no path begins with one.
	if below, inHome := strings.CutPrefix(path, home+string(filepath.Separator)); inHome && home != "" {
		path = filepath.Join("~", below)
	}
	return text.New(c.ctx.Theme.Data, path)
}

// invitation says what the learner can do next.
func (c *course) invitation(page lesson.Page) text.Row {
	t := c.ctx.Theme
	enter := keymap.FollowScenario
	var steps []string
	for _, line := range page.Next {
		steps = append(steps, wording.ForLearner(line))
	}
	next := text.New(t.Data, strings.Join(steps, " › "))
	var solved, upcoming text.Row
	if page.Exercise != nil && !c.checker.awaitsSolution(page) {
		solved = c.phrase(t.Bold+t.Outcomes[engine.Success], scenario.PhraseSolved, nil)
	}
	if len(steps) > 0 {
		upcoming = c.phrase(t.Dim, scenario.PhraseNext, map[string]text.Row{"{steps}": next})
	}
	switch {
	case page.Experimenting:
		return joinSentences(solved, c.withKey(scenario.PhraseExperimenting, enter))
	case c.checker.awaitsSolution(page) && len(page.Exercise.Hints) > 0:
		return joinSentences(c.withKey(scenario.PhraseUnsolved, enter), c.withKey(scenario.PhraseHint, keymap.GiveHint))
	case c.checker.awaitsSolution(page):
		return c.withKey(scenario.PhraseUnsolved, enter)
	case page.Asks() && c.declined:
		return c.withKey(scenario.PhrasePutOff, enter)
	case page.Predict != 0:
		node := text.New(t.Key, c.session.Built().Called(page.Predict))
		return joinSentences(solved, upcoming, c.phrase(t.Bold, scenario.PhrasePredict, map[string]text.Row{"{node}": node}))
	case page.Question != nil:
		return joinSentences(solved, upcoming)
	case page.Last:
		return joinSentences(solved, c.withKey(scenario.PhraseEnd, enter))
	case len(steps) == 0:
		return joinSentences(solved, c.withKey(scenario.PhraseGoOn, enter).Add(t.Dim, "."))
	}
	return joinSentences(solved, c.withKey(scenario.PhraseGoOn, enter).Add(t.Dim, ": ").Join(next))
}
