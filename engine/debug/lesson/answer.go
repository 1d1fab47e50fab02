package lesson

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/debug/why"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Question is one that the lesson's author has written, with the answers to choose from.
type Question struct {
	Text    string
	Choices []Choice
}

// Choice is one answer to a Question.
type Choice struct {
	scenario.Choice
	// Because is the author's reply to it, or empty.
	Because string
}

// Answer is what a learner says to a page's question: a Guess or a Pick. It is nil if they only want to be shown.
type Answer interface{ isAnswer() }

// Guess is the outcome that the learner predicts.
type Guess engine.Outcome

// Pick is the index of the choice that the learner takes.
type Pick int

func (Guess) isAnswer() {}
func (Pick) isAnswer()  {}

// Verdict is what an Answer was worth.
type Verdict uint8

// The verdicts.
const (
	Unanswered Verdict = iota
	Right
	Wrong
)

// Feedback is the reply to an Answer.
type Feedback struct {
	Verdict Verdict
	// Because is the author's own reply, or empty.
	Because string
	// Solution is the right answer to a Question, unless the learner has picked that.
	Solution string
	// Did is nil unless the answer was a Guess.
	Did *Deed
}

// Deed is what the node of a prediction did.
type Deed struct {
	// Tree is the one that was running then.
	Tree    *engine.Tree
	Node    engine.NodeID
	Outcome engine.Outcome
	// LeftRunning is set for a node that was not ticked and is still running, of which both guesses are right.
	LeftRunning bool
	// Why explains the outcome after a wrong guess.
	Why []why.Link
}

// questionIn returns the question among the lines of a page, or nil.
func questionIn(lines []scenario.Line) (question *Question) {
	for _, line := range lines {
		switch command := line.Command.(type) {
		case scenario.Question:
			question = &Question{Text: command.Text}
		case scenario.Choice:
			if question != nil {
				question.Choices = append(question.Choices, Choice{Choice: command})
			}
		case scenario.Because:
			if question != nil {
				latest := &question.Choices[len(question.Choices)-1]
				latest.Because = joinSentences(latest.Because, command.Text)
			}
		}
	}
	return question
}

func joinSentences(first, second string) string { return strings.TrimSpace(first + " " + second) }

// judge replies to a Pick. For any other answer it gives the solution.
func (q *Question) judge(answer Answer) *Feedback {
	solution := q.Choices[slices.IndexFunc(q.Choices, func(choice Choice) bool { return choice.Right })]
	pick, picked := answer.(Pick)
	switch {
	case !picked:
		return &Feedback{Because: solution.Because, Solution: solution.Text}
	case q.Choices[pick].Right:
		return &Feedback{Verdict: Right, Because: q.Choices[pick].Because}
	}
	return &Feedback{Verdict: Wrong, Because: q.Choices[pick].Because, Solution: solution.Text}
}

// judgeGuess compares a guess with what happened, and explains a wrong one from the real causes.
func (l *Lesson) judgeGuess(meter *task.Meter, asked Page, guess engine.Outcome, ticked bool) *Feedback {
	run := l.session.Run()
	did := &Deed{Tree: run.Tree(), Node: asked.Predict, Outcome: run.Machine().Outcome(asked.Predict)}
	leftAlone := did.Outcome == engine.Unticked || !ticked && !run.Moment().InTick()
	guessFitsThat := guess == engine.Unticked || guess == engine.Did(engine.Running)
	did.LeftRunning = leftAlone && guessFitsThat && run.Machine().Status(did.Node) == engine.Running
	if did.LeftRunning || guess == did.Outcome {
		return &Feedback{Verdict: Right, Because: asked.because, Did: did}
	}
	result, _ := l.session.Do(meter, scenario.On(did.Node, scenario.Why{}))
	if result.Answer == nil {
		return nil
	}
	const shown = 2
	links := result.Answer.Message.(why.Explanation).Links
	did.Why = links[:min(len(links), shown)]
	return &Feedback{Verdict: Wrong, Because: asked.because, Did: did}
}
