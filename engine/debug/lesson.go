package debug

import (
	"errors"
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/scenario"
)

// A lesson is a scenario that is followed a page at a time. A page is some commands, the narration
// after them, and perhaps a question about the next page.

// lessonState is the learner's place.
type lessonState struct {
	pages   []branch // the run at each page so far, but the first
	strayed bool     // the learner has done something else since
	first   *branch
	verdict Verdict
}

// Verdict is the answer to a prediction. It is empty if the page follows none.
type Verdict struct {
	Right bool
	Text  string
}

// Page is where a lesson stands.
type Page struct {
	Title         string
	Number, Count int
	Narration     []string
	Verdict       Verdict
	Next          []string      // what the next page does
	Predict       engine.NodeID // whose outcome after them the learner should guess, or 0
	Show          engine.NodeID // the node to select, or 0
	Strayed, Last bool
}

func lessonTitle(setUp []scenario.Line) string {
	for _, line := range setUp {
		if lesson, ok := line.Command.(scenario.Lesson); ok {
			return lesson.Title
		}
	}
	return ""
}

func is[C scenario.Command](line scenario.Line) bool {
	_, ok := line.Command.(C)
	return ok
}

// pageEnd returns the index of the line after the page that begins at from.
func pageEnd(lines []scenario.Line, from int) int {
	narrated := false
	for i := from; i < len(lines); i++ {
		says := is[scenario.Say](lines[i])
		if narrated && !says || i > from && is[scenario.Predict](lines[i]) {
			return i
		}
		narrated = narrated || says
	}
	return len(lines)
}

var pausesAt = map[engine.EventKind]string{
	engine.Entered: "is entered", engine.Returned: "returns", engine.WasHalted: "is halted", engine.Asked: "asks", engine.Reached: "is at its next part",
}

// Page returns the present page. It reports false if the scenario is no lesson.
func (s *Session) Page() (Page, bool) {
	lines, at := s.loaded.lines, min(s.upcoming, len(s.loaded.lines))
	page := Page{Title: s.loaded.title, Number: 1, Count: 1, Verdict: s.verdict, Strayed: s.strayed, Last: at == len(lines)}
	if page.Title == "" {
		return page, false
	}
	began := 0
	for from := len(s.loaded.setUp()); from < len(lines); from = pageEnd(lines, from) {
		if page.Count++; from < at {
			page.Number, began = page.Count, from
		}
	}
	for _, line := range slices.Backward(lines[:at]) {
		if is[scenario.Show](line) {
			page.Show, _ = s.Find(line.Node)
			break
		}
	}
	for _, line := range lines[began:at] {
		if say, ok := line.Command.(scenario.Say); ok {
			page.Narration = append(page.Narration, say.Text)
		}
	}
	for _, line := range lines[at:pageEnd(lines, at)] {
		switch command := line.Command.(type) {
		case scenario.Predict:
			page.Predict, _ = s.Find(line.Node) // an edit may have taken the node away, and the question with it
		case scenario.Say, scenario.Show, scenario.Expect, scenario.ExpectThat:
		case scenario.Until:
			page.Next = append(page.Next, "steps until "+line.Node.Text+" "+pausesAt[command.Point])
		default:
			page.Next = append(page.Next, line.String())
		}
	}
	return page, true
}

// stray is told before the learner changes or moves the run.
func (s *Session) stray() {
	if !s.strayed && len(s.pages) == 0 && s.loaded.title != "" {
		first := s.here()
		s.first = &first
	}
	s.strayed = s.loaded.title != ""
}

// TurnPage starts the next page, given the learner's guess if the page asks for one. If the learner has
// strayed, it returns to the present page instead, and keeps the experiment for undo.
func (s *Session) TurnPage(guess *engine.Outcome) error {
	page, _ := s.Page()
	switch {
	case s.job != nil:
		return ErrBusy
	case page.Strayed:
		return s.showPage(len(s.pages))
	case page.Last:
		return errors.New("this is the end of the lesson")
	}
	s.stray()
	s.verdict, s.strayed = Verdict{}, false
	end, logged, ticks := pageEnd(s.loaded.lines, s.upcoming), s.log.total, s.machine.Ticks()
	var trouble *Entry
	var next func()
	next = func() {
		if s.answer != nil && (s.answer.What == Unmet || s.answer.What == Refused) {
			trouble = s.answer
		}
		if s.upcoming < end && s.Question() == 0 {
			if err := s.Follow(); err != nil {
				s.tell(Entry{What: Refused, Text: err.Error()})
			}
			s.afterwards(next)
			return
		}
		s.pages = append(s.pages, s.here())
		s.judge(page.Predict, guess, s.machine.Ticks() != ticks)
		s.afterwards(func() { s.logged, s.answer = min(logged, s.log.total), trouble })
	}
	s.answer = nil
	next()
	return nil
}

// afterwards calls a function once the session has no job, unless that is cancelled.
func (s *Session) afterwards(then func()) {
	if s.job == nil {
		then()
		return
	}
	end := s.job.end
	s.job.end = func(cancelled bool) {
		if end(cancelled); cancelled {
			s.strayed = true
		} else {
			s.afterwards(then)
		}
	}
}

var guessed = [...]string{"is not ticked", "returns RUNNING", "succeeds", "fails", "is skipped", "is halted"}

// judge compares a guess with what happened, and explains a wrong one from the real causes.
func (s *Session) judge(node engine.NodeID, guess *engine.Outcome, ticked bool) {
	if node == 0 || guess == nil {
		return
	}
	got := s.machine.Outcome(node)
	// Of a node that is left alone while it runs, both are true.
	if idles := s.machine.Status(node) == engine.Running && (got == engine.Unticked || !ticked && s.open == nil); idles && *guess <= engine.Did(engine.Running) {
		s.verdict = Verdict{true, fmt.Sprintf("Right: %s is not ticked, and is still RUNNING.", s.label(node))}
		return
	}
	if got == *guess {
		s.verdict = Verdict{true, fmt.Sprintf("Right: %s %s.", s.label(node), guessed[got])}
		return
	}
	s.why(node)
	s.afterwards(func() {
		const shown = 2
		s.verdict = Verdict{false, "Not quite. " + JoinLinks(s.links[:min(len(s.links), shown)])}
	})
}

// TurnBack starts to return to the page before.
func (s *Session) TurnBack() error {
	switch {
	case s.job != nil:
		return ErrBusy
	case len(s.pages) == 0 && !s.strayed:
		return errors.New("there is no earlier page")
	}
	return s.showPage(max(len(s.pages)-1, 0))
}

// showPage replays the run as it was after that many pages had been turned.
func (s *Session) showPage(turned int) error {
	wanted, experiment, strayed := *s.first, s.here(), s.strayed
	if turned > 0 {
		wanted = s.pages[turned-1]
	}
	return s.replay(s.loaded, wanted, func() {
		if strayed {
			s.keepForUndo(experiment)
		}
		s.pages, s.strayed, s.verdict = slices.Clip(s.pages[:turned]), false, Verdict{}
	})
}
