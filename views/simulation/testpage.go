package simulation

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/suite/fill"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/overlay"
	"bttui/views/text"
	"bttui/views/ui"
)

// testPage lists a tree's tests, the failed ones first, and then the gaps in its coverage.
type testPage struct {
	*overlay.Page
	ctx    *ui.Context
	tester *tester
	report testReport
}

// mostListed bounds each list of the page, so that it is quick to lay out.
const mostListed = 500

func newTestPage(tester *tester, report testReport) *testPage {
	p := &testPage{ctx: tester.ctx, tester: tester, report: report}
	p.Page = overlay.NewChoice(p.ctx, "Tests: "+countTests(report.Tests), p.layOut)
	return p
}

func countTests(tests []*suite.Test) string {
	passed, failed := 0, 0
	for _, test := range tests {
		switch {
		case test.Passed():
			passed++
		case test.Failed():
			failed++
		}
	}
	counts := fmt.Sprintf("%d passed, %d failed", passed, failed)
	if idle := len(tests) - passed - failed; idle > 0 {
		counts += fmt.Sprintf(", %d checked nothing", idle)
	}
	return counts
}

func (p *testPage) layOut(cells int) []overlay.Item {
	var failed, others []overlay.Item
	for _, test := range p.report.Tests {
		if test.Failed() {
			failed = append(failed, p.failedItems(test, cells)...)
		} else {
			others = append(others, p.testItem(test))
		}
	}
	if len(p.report.Tests) == 0 {
		others = overlay.Items(text.New(p.ctx.Theme.Dim, "This tree has no test. :save FILE with expect makes one of a run.").Wrap(cells, 0)...)
	}
	var items []overlay.Item
	for _, section := range [][]overlay.Item{p.filledItems(cells), slices.Concat(failed, others), p.coverageItems(cells), p.warningItems(cells)} {
		if len(items) > 0 && len(section) > 0 {
			items = append(items, overlay.Item{})
		}
		items = append(items, section...)
	}
	return items
}

// choice returns the items of a row that may take several lines, and that closes the page when it is chosen.
func (p *testPage) choice(rows []text.Row, choose func() ui.Reply) []overlay.Item {
	items := overlay.Items(rows...)
	items[0].Choose = func() ui.Reply {
		p.Close()
		return choose()
	}
	return items
}

// testItem is for a test that has not failed.
func (p *testPage) testItem(test *suite.Test) overlay.Item {
	t := p.ctx.Theme
	name := filepath.Base(test.Scenario)
	row := text.New(t.Dim, "? ").Add(text.Plain, name).Add(t.Dim, "  checks nothing")
	if test.Passed() {
		row = text.New(t.Outcomes[engine.Success], "✓ ").Add(text.Plain, name).Add(t.Dim, "  "+prose.Count(test.Checks, "check"))
	}
	return p.choice([]text.Row{row}, func() ui.Reply { return p.tester.openTest(test, 0) })[0]
}

func (p *testPage) failedItems(test *suite.Test, cells int) (items []overlay.Item) {
	const mostFailures = 3
	for _, failure := range test.Failures[:min(len(test.Failures), mostFailures)] {
		row := text.New(p.ctx.Theme.Failure, "✗ ")
		if failure.Pos.File == nil || failure.Pos.File.Path != test.Scenario {
			row = row.Add(text.Plain, filepath.Base(test.Scenario)+": ")
		}
		rows := row.Add(text.Plain, wording.Problem(failure.Problem)).Wrap(cells, 2)
		items = append(items, p.choice(rows, func() ui.Reply { return p.tester.openTest(test, failure.Number) })...)
	}
	if more := len(test.Failures) - mostFailures; more > 0 {
		items = append(items, overlay.Item{Row: text.New(p.ctx.Theme.Dim, "  and "+prose.Count(more, "more failure"))})
	}
	return items
}

// filledItems says what came of filling the gaps, if that has just been done.
func (p *testPage) filledItems(cells int) []overlay.Item {
	filled := p.report.filled
	if filled == nil {
		return nil
	}
	words := filled.Summary() + "."
	if len(filled.Scenarios) > 0 {
		words += " The new files record what the tree does; check that it should."
	}
	return overlay.Items(text.New(p.ctx.Theme.Notice, words).Wrap(cells, 0)...)
}

func (p *testPage) coverageItems(cells int) []overlay.Item {
	t := p.ctx.Theme
	coverage := p.report.Coverage
	if coverage.Nodes.Of == 0 {
		return nil
	}
	figures := "Coverage: " + coverage.Nodes.Describe("nodes") + " and " + coverage.Outcomes.Describe("outcomes") + "."
	gaps := fill.GapsOf(coverage)
	items := overlay.Items(text.New(t.Bold, figures).Wrap(cells, 0)...)
	if len(gaps) > 0 {
		items = append(items, overlay.Item{Row: text.New(t.Dim, prose.Count(len(gaps), "gap")+". No test has seen:")})
	}
	for _, gap := range gaps[:min(len(gaps), mostListed)] {
		rows := text.New(t.Dim, "· ").Add(text.Plain, wording.Problem(source.Problem{Pos: gap.Pos, Message: p.describe(gap)})).Wrap(cells, 2)
		items = append(items, p.choice(rows, func() ui.Reply { return p.tester.reach(gap) })...)
	}
	return items
}

// describe names a gap, with the reason for which filling has left it open.
func (p *testPage) describe(gap fill.Gap) string {
	if filled := p.report.filled; filled != nil {
		for _, open := range filled.Open {
			if open.Status == gap.Status && suite.PlaceOf(open.Pos) == suite.PlaceOf(gap.Pos) {
				return open.Describe()
			}
		}
	}
	return gap.String()
}

// warningItems can be selected only so that the page scrolls to them.
func (p *testPage) warningItems(cells int) (items []overlay.Item) {
	warnings := p.report.Warnings
	for _, warning := range warnings[:min(len(warnings), mostListed)] {
		rows := overlay.Items(text.New(p.ctx.Theme.Notice, "! ").Add(text.Plain, wording.Problem(warning)).Wrap(cells, 2)...)
		rows[0].Choose = func() ui.Reply { return ui.Reply{} }
		items = append(items, rows...)
	}
	return items
}

// Scope implements ui.Overlay.
func (*testPage) Scope() keymap.Scope { return keymap.Tests }

// Offers implements ui.Overlay.
func (p *testPage) Offers(binding keymap.Binding) bool {
	if binding.Action == keymap.FillGaps {
		return len(p.report.Coverage.Gaps) > 0
	}
	return p.Page.Offers(binding)
}

// Press implements ui.Overlay.
func (p *testPage) Press(key ui.Key) ui.Reply {
	switch {
	case key.Binding.Action != keymap.FillGaps:
		return p.Page.Press(key)
	case len(p.report.Coverage.Gaps) == 0:
		return ui.Fail(errors.New("there is no gap to fill"))
	case !p.tester.config().OnDisk():
		return ui.Fail(errBuiltIn)
	}
	p.Close()
	return p.tester.fillGaps(p.report.Standing)
}
