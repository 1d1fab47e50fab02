// Package lesson follows a scenario a page at a time. A page is some commands, the narration after them, and perhaps
// a question about the next page. The learner can experiment at any time, and come back.
package lesson

import (
	"slices"

	"bttui/engine"
	"bttui/engine/debug/why"
	"bttui/engine/scenario"
)

// Page is where a lesson stands.
type Page struct {
	Title         string
	Number, Count int
	Narration     []string
	// Feedback is the reply to the guess that led to this page, or nil.
	Feedback *Feedback
	// Next is the lines with which the next page changes or moves the run.
	Next []scenario.Line
	// Predict is the node whose outcome after those lines the learner should guess, or 0.
	Predict engine.NodeID
	// Show is the node to select, or 0.
	Show engine.NodeID
	// Experimenting is set if the learner has changed or moved the run since the page was turned.
	Experimenting bool
	Last          bool
}

// Feedback compares a guess with what a node did.
type Feedback struct {
	// Tree is the one that was running then.
	Tree    *engine.Tree
	Node    engine.NodeID
	Right   bool
	Outcome engine.Outcome
	// LeftRunning is set for a node that was not ticked and is still running, of which both guesses are right.
	LeftRunning bool
	// Why explains the outcome after a wrong guess.
	Why []why.Link
}

// Page returns the present page. It reports false if the scenario is no lesson.
func (l *Lesson) Page() (Page, bool) {
	if l.Title() == "" {
		return Page{}, false
	}
	lines := l.session.Files().Scenario
	done := l.session.LinesDone()
	page := Page{Title: l.Title(), Number: 1, Count: 1, Feedback: l.feedback, Experimenting: l.experimenting, Last: done == len(lines)}
	began := 0
	for from := len(l.session.Files().SetUp()); from < len(lines); from = pageEnd(lines, from) {
		page.Count++
		if from < done {
			page.Number = page.Count
			began = from
		}
	}
	// An edit may have taken a node away, and with it the selection or the question.
	for _, line := range slices.Backward(lines[:done]) {
		if is[scenario.Show](line) {
			page.Show, _ = l.session.Finder().One(line.Node)
			break
		}
	}
	for _, line := range lines[began:done] {
		if say, says := line.Command.(scenario.Say); says {
			page.Narration = append(page.Narration, say.Text)
		}
	}
	for _, line := range lines[done:pageEnd(lines, done)] {
		isExpectation := line.Is(scenario.Check) && line.Is(scenario.Inspects)
		switch {
		case is[scenario.Predict](line):
			page.Predict, _ = l.session.Finder().One(line.Node)
		case !isExpectation && !is[scenario.Say](line) && !is[scenario.Show](line):
			page.Next = append(page.Next, line)
		}
	}
	return page, true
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

func is[C scenario.Command](line scenario.Line) bool {
	_, matches := line.Command.(C)
	return matches
}
