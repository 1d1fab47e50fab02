package wording

import (
	"fmt"
	"strings"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/robot"
)

// Transition tells one of a recording's transitions, with no full stop: "grasp failed". It says only what was
// recorded, so it does not call a change from RUNNING to IDLE a halt.
func Transition(r *robot.Recording, index int) string {
	t := r.At(index)
	var text string
	switch {
	case t.Node == engine.Root && r.Tree.Origin.Place == robot.Nowhere:
		text = loggedOutcome(r, index)
	case t.Reading == robot.Finishing:
		text = r.Tree.Called(t.Node) + " reset itself, as it does to finish"
	case t.Reading == robot.EndLost:
		text = r.Tree.Called(t.Node) + " must have ended in a gap"
	case t.Reading == robot.Presumed && t.To == engine.Running:
		text = r.Tree.Called(t.Node) + " must have been running already"
	case t.Reading == robot.Presumed:
		text = r.Tree.Called(t.Node) + " must have been halted, which the robot did not log"
	case t.From == t.To:
		text = r.Tree.Called(t.Node) + " is still " + t.To.String()
	case t.Outcome() == engine.Halted:
		text = r.Tree.Called(t.Node) + " went from RUNNING to IDLE"
	default:
		text = loggedOutcome(r, index)
	}
	if extra := r.Extra(index); extra != "" {
		text += " (" + extra + ")"
	}
	if others := r.Doubt(index); len(others) > 0 {
		text += " (ambiguous: it may be " + strings.Join(calledAll(r.Tree.Tree, others), " or ") + ")"
	}
	return text
}

// loggedOutcome names a transition's node and what it did. A log has changes of status and not ticks, so there
// RUNNING is a start and IDLE is a reset.
func loggedOutcome(r *robot.Recording, index int) string {
	t := r.At(index)
	name := r.Tree.Called(t.Node)
	switch t.Outcome() {
	case engine.Unticked:
		return name + " was reset"
	case engine.Did(engine.Running):
		return name + " started"
	}
	return name + " " + Did(t.Outcome())
}

// LikelyCause is a sentence of LikelyCauses, with the transition at which it can be seen.
type LikelyCause struct {
	Text  string
	Index int
}

// LikelyCauses goes back from a transition through its causes, and tells of the recoveries on the way.
func LikelyCauses(r *robot.Recording, index int) (causes []LikelyCause) {
	for _, in := range r.Infer(index) {
		causes = append(causes, LikelyCause{Text: Inference(r, in), Index: in.Index})
		if tried, ran := r.RecoveringBefore(in.Index); ran {
			causes = append(causes, LikelyCause{Text: Recovering(r, tried), Index: tried.Last})
		}
	}
	return causes
}

// Inference gives a likely cause as a sentence, which says that it is only likely.
func Inference(r *robot.Recording, in robot.Inference) string {
	node := r.At(in.Index).Node
	name := r.Tree.Called(node)
	switch in.Cause {
	case robot.ChildFinished:
		return fmt.Sprintf("%s, probably because %s.", loggedOutcome(r, in.Index), loggedOutcome(r, in.Evidence))
	case robot.ChildTimedOut:
		child := r.Tree.Called(r.At(in.Evidence).Node)
		return fmt.Sprintf("%s failed, probably to report the halt of %s, %s earlier.", name, child, engine.Span(in.Elapsed))
	case robot.RanAsRecovery:
		return fmt.Sprintf("%s ran in the recovery of %s, probably because %s.", name, r.Tree.Called(in.By), loggedOutcome(r, in.Evidence))
	case robot.SkippedByGuards:
		return name + " was probably not halted but skipped: its children left no trace, and have guards."
	case robot.HaltedByWhile:
		return fmt.Sprintf("%s was probably halted because the _while of %s turned false.", name, r.Tree.Called(in.Top))
	}

	halted := name + " was probably halted"
	if in.Top != node {
		halted += ", along with " + r.Tree.Called(in.Top) + ","
	}
	if in.Cause == robot.HaltedByProgram {
		return halted + " by the robot's program, since the root stopped."
	}
	halted += " by " + r.Tree.Called(in.By)
	switch in.Cause {
	case robot.HaltedByTimeout:
		return fmt.Sprintf("%s: that had run for %s, and allows %s.", halted, engine.Span(in.Elapsed), engine.Span(in.Limit))
	case robot.HaltedAfterSibling:
		return fmt.Sprintf("%s, because %s just before.", halted, loggedOutcome(r, in.Evidence))
	}
	return halted + "."
}

// Gap says in a sentence why a recording has a gap.
func Gap(gap robot.Gap) string {
	switch gap.Cause {
	case robot.RobotRestarted:
		return "The robot restarted."
	case robot.LinkWasDown:
		return "The link was down."
	case robot.BufferOverflowed:
		return "The robot's buffer of 1,000 transitions overflowed, and it dropped the older ones."
	case robot.FaultyRecord:
		return fmt.Sprintf("The robot sent a faulty record: %v.", gap.Err)
	case robot.MessagesLost:
		return "Messages were lost."
	case robot.ListCutShort:
		return "ros2 topic echo left out the rest of a message."
	case robot.DamagedLog:
		return fmt.Sprintf("The log is damaged: %v.", gap.Err)
	}
	return "Transitions were missed; the next ones are put in from the robot's statuses."
}

// RunSummary describes one of a log's runs, as a line in a list of them.
func RunSummary(run robot.RunSummary) string {
	transitions := prose.Count(run.Transitions, "transition")
	return fmt.Sprintf("%d  %s  %s  %s in %s", run.Number, run.Date, run.Tree, transitions, engine.Span(run.Duration))
}

// CutOffLog says that so many bytes at a log's end are no whole transition. It is empty for none.
func CutOffLog(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	subject := fmt.Sprint(bytes, " bytes are")
	if bytes == 1 {
		subject = "byte is"
	}
	return "The file is cut off: its last " + subject + " no whole transition. All before that is good."
}
