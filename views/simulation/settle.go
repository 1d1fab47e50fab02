package simulation

import (
	"bttui/engine/debug"
	"bttui/engine/debug/why"
	"bttui/engine/explore/diff"
	"bttui/engine/explore/reach"
	"bttui/engine/explore/timing"
	"bttui/engine/explore/verify"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/views/pane"
	"bttui/views/ui"
)

// settle brings the screen up to date with an operation that has ended.
func (s *Simulation) settle(result debug.Result) ui.Reply {
	s.pair.noteMove(false)
	if result.NewFuture {
		s.ctx.Inform("This starts a new future. " + s.ctx.Keys.KeyFor("undo") + " brings back the old one.")
		// The links of an explanation lead into the old one.
		s.workspace.CloseWhy()
	}
	reply := s.adoptRun()
	if answer := result.Answer; answer != nil {
		switch message := answer.Message.(type) {
		case why.Explanation:
			s.showWhy(answer, message)
			return reply
		case *reach.Plan:
			reply = reply.And(s.searches.openPlan(message))
		case *verify.Report:
			reply = reply.And(s.searches.openProof(message))
		case *diff.Comparison:
			reply = reply.And(s.searches.openComparison(message))
		case timing.Answer:
			reply = reply.And(s.times.take(message, s.workspace.ShowNode))
		}
	}
	if s.course.isLesson() {
		s.times.followLesson()
		reply = reply.And(s.course.follow(s.workspace.SetView))
	}
	reply = reply.And(s.times.refresh())
	s.notices.collect(s.session.Built().Tree, result, s.course.isLesson())
	s.stopPlayAfter(result)
	s.moveSelection(result)
	return reply.And(s.halts.begin(s.session.Run(), result.Entries)).And(s.keeper.noteChange())
}

// adoptRun takes in a run that a replay has put in place of the last, if one has.
func (s *Simulation) adoptRun() ui.Reply {
	run := s.session.Run()
	if run == s.shown {
		return ui.Reply{}
	}
	s.shown = run
	s.menus.closeIfOrphaned()
	s.workspace.Carry(run.Tree(), s.session.Carry)
	s.notices.clear()
	s.pages.invalidate()
	s.reloader.retryCancelled()
	s.reloader.followTyped()
	return s.findings.refresh(s.pages.invalidate)
}

// moveSelection goes where the run is if it is following, or if the run has stopped for the user's attention.
func (s *Simulation) moveSelection(result debug.Result) {
	outline := s.workspace.Outline
	run := s.session.Run()
	stop := result.Ending.Stop
	needsAttention := stop == replay.AtError || stop == replay.AtTrap || run.Question() != 0
	if active := activeNode(run); active != 0 && (outline.Following || needsAttention) {
		outline.Approach(active)
	}
	if page, _ := s.course.lesson.Page(); page.Show != 0 && !page.Experimenting && outline.Following {
		outline.Approach(page.Show)
	}
	if answer := result.Answer; answer != nil && (answer.IsFailure() || answer.Class() == replay.ClassTiming) && answer.Node != 0 {
		outline.Select(answer.Node)
	}
}

func (s *Simulation) showWhy(answer *replay.LogEntry, explanation why.Explanation) {
	tree := s.session.Built().Tree
	var reasons []pane.Reason
	for _, link := range explanation.Links {
		reasons = append(reasons, pane.Reason{
			Text:  wording.Link(tree, link),
			Node:  link.Node,
			Visit: func() ui.Reply { return s.seek(link.At) },
		})
	}
	s.workspace.ShowWhy("Why: "+tree.Called(answer.Node), reasons)
	s.workspace.Outline.Select(answer.Node)
}

func (s *Simulation) seek(target replay.Moment) ui.Reply {
	return s.command(scenario.Goto{}, func(meter *task.Meter) (debug.Result, error) { return s.session.Seek(meter, target), nil })
}
