package simulation

import (
	"errors"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore/diff"
	"bttui/engine/explore/reach"
	"bttui/engine/explore/verify"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/views/overlay"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/ui"
)

// searches shows the answers of `reach`, `verify` and `diff`, and plays the runs that those find.
type searches struct {
	ctx     *ui.Context
	session *debug.Session
	outline *pane.Outline
	// command and openBeside are the simulation's.
	command    func(like scenario.Command, op operation) ui.Reply
	openBeside func(wanted rival, then func() ui.Reply) ui.Reply

	// comparedWith is the other tree of the last `diff`.
	comparedWith rival
}

// searchPage is what a search came to, and the run that it found, if any.
type searchPage struct {
	title  string
	answer wording.SearchAnswer
	// style is that of the headline.
	style text.Style
	// lines may be nil. play is called if the user asks for them.
	lines []scenario.Line
	play  func() ui.Reply
	// manner follows the words "Play it".
	manner string
}

func (p searchPage) open(ctx *ui.Context) ui.Reply {
	const widest = 110
	var page *overlay.Page
	layOut := func(cells int) (items []overlay.Item) {
		t := ctx.Theme
		add := func(style text.Style, indent int, words string) {
			items = append(items, overlay.Items(text.New(style, words).Wrap(min(cells, widest), indent)...)...)
		}
		add(p.style, 0, wording.Sentence(p.answer.Headline))
		for _, detail := range p.answer.Details {
			add(text.Plain, 2, detail)
		}
		if p.lines != nil {
			offer := overlay.Item{
				Row: text.New(t.Key, "Play it"+p.manner).Add(t.Dim, "  "+ctx.Keys.KeyFor("undo")+" then takes it back, mocks and all"),
				Choose: func() ui.Reply {
					page.Close()
					return p.play()
				},
			}
			items = append(items, overlay.Item{}, offer, overlay.Item{})
		}
		for _, line := range p.lines {
			add(t.Data, 4, "  "+line.String())
		}
		if len(p.answer.Premises) > 0 {
			items = append(items, overlay.Item{}, overlay.Item{Row: text.New(t.Accent, "This rests on")})
		}
		for _, premise := range p.answer.Premises {
			add(text.Plain, 2, premise)
		}
		return items
	}
	if p.lines == nil {
		page = overlay.NewDocument(ctx, p.title, layOut)
	} else {
		page = overlay.NewChoice(ctx, p.title, layOut)
	}
	return ui.Open(page)
}

func (s *searches) openPlan(plan *reach.Plan) ui.Reply {
	tree := s.session.Built().Tree
	follow := func(meter *task.Meter) (debug.Result, error) { return s.session.FollowPlan(meter, plan) }
	return searchPage{
		title:  "Reach",
		answer: wording.SearchAnswer{Headline: wording.Plan(tree, plan, 0), Premises: wording.PlanNotes(tree, plan)},
		style:  s.ctx.Theme.Bold,
		lines:  plan.Lines,
		play:   func() ui.Reply { return s.playFound(follow) },
	}.open(s.ctx)
}

func (s *searches) openProof(report *verify.Report) ui.Reply {
	page := searchPage{title: "Verify", answer: wording.Verified(s.session.Built().Tree, report, 0), style: s.ctx.Theme.Bold}
	if report.Verdict == verify.Proved {
		page.style = s.styleOfProof(report.MocksFixTheRun)
	}
	if report.Counterexample != nil {
		page.style = s.ctx.Theme.Failure
		page.lines = report.Counterexample.Lines
		page.play = s.whileTreeStays(func(meter *task.Meter) (debug.Result, error) {
			return s.session.FollowCounterexample(meter, report.Counterexample)
		})
	}
	return page.open(s.ctx)
}

// styleOfProof is not that of a success if the proof covers only one run.
func (s *searches) styleOfProof(isOfOneRun bool) text.Style {
	if isOfOneRun {
		return s.ctx.Theme.Notice
	}
	return s.ctx.Theme.Outcomes[engine.Did(engine.Success)]
}

// rival is the tree that a `diff` compares with. The zero rival is the tree before the last reload.
type rival struct {
	path string
	// isBeside is set, in place of a path, for the tree that runs side by side.
	isBeside bool
}

// diff compares the tree with another file's, with the one beside it, or else with itself before the last reload.
// The pair is nil if there is no tree beside it.
func (s *searches) diff(command scenario.Diff, both *pair) ui.Reply {
	other := rival{path: command.Path, isBeside: command.Path == "" && both != nil}
	compare := func(meter *task.Meter) (debug.Result, error) { return s.session.Diff(meter, other.path) }
	if other.isBeside {
		sessions, names := both.parting.sessions, both.names()
		compare = func(meter *task.Meter) (debug.Result, error) { return s.session.DiffPair(meter, sessions, names) }
	}
	reply := s.command(command, compare)
	if reply.Err == nil {
		s.comparedWith = other
	}
	return reply
}

func (s *searches) openComparison(comparison *diff.Comparison) ui.Reply {
	page := searchPage{title: "Diff", answer: wording.Compared(comparison, 0), style: s.ctx.Theme.Bold, lines: comparison.Lines}
	if comparison.Verdict == diff.Same {
		page.style = s.styleOfProof(comparison.IsOfOneRun())
	}
	play := s.whileTreeStays(func(meter *task.Meter) (debug.Result, error) {
		return s.session.FollowFromOpening(meter, comparison.Lines)
	})
	page.manner = " side by side"
	page.play = func() ui.Reply { return s.openBeside(s.comparedWith, play) }
	return page.open(s.ctx)
}

// whileTreeStays returns what plays a run that a search has found, unless the tree has changed by then.
func (s *searches) whileTreeStays(play operation) func() ui.Reply {
	searched := s.session.Built()
	return func() ui.Reply {
		if s.session.Built() != searched {
			return ui.Fail(errors.New("the tree has changed since that search"))
		}
		return s.playFound(play)
	}
}

func (s *searches) playFound(op operation) ui.Reply {
	s.outline.Following = true
	return s.command(scenario.Tick{}, op)
}
