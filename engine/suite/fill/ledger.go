package fill

import (
	"bttui/engine"
	"bttui/engine/source"
	"bttui/engine/suite"
)

// ledger is the gaps of a tree, with what has become of each.
type ledger struct {
	gaps    []*entry
	byPlace map[suite.Place][]*entry
	// open counts those that are not closed.
	open int
}

type entry struct {
	Gap
	closed bool
	// wasFound is set once a search has met it, and failure is why the test of that way did not pass, or nil.
	wasFound bool
	failure  *source.Problem
}

// GapsOf returns the gaps of a coverage, with one for each result that a node lacks.
func GapsOf(coverage suite.Coverage) (gaps []Gap) {
	for _, gap := range coverage.Gaps {
		statuses := gap.Missing
		if statuses == nil {
			statuses = []engine.Status{engine.Idle}
		}
		for _, status := range statuses {
			gaps = append(gaps, Gap{Pos: gap.Pos, Label: gap.Label, Status: status})
		}
	}
	return gaps
}

func newLedger(gaps []Gap) *ledger {
	l := &ledger{byPlace: map[suite.Place][]*entry{}}
	for _, gap := range gaps {
		added := &entry{Gap: gap}
		place := suite.PlaceOf(gap.Pos)
		l.gaps = append(l.gaps, added)
		l.byPlace[place] = append(l.byPlace[place], added)
	}
	l.open = len(l.gaps)
	return l
}

// closers returns the returns of which any closes the gap.
func (g Gap) closers() engine.Outcomes {
	if g.Status == engine.Idle {
		return engine.Finishes | engine.Runs
	}
	return engine.OutcomesOf(g.Status)
}

// closedBy returns the gaps that some returns of a node close, also those that are closed already.
func (l *ledger) closedBy(spec *engine.Spec, returned engine.Outcomes) (closed []*entry) {
	if returned == 0 {
		return nil
	}
	for _, gap := range l.byPlace[suite.PlaceOf(spec.Pos)] {
		if gap.closers().HasAny(returned) {
			closed = append(closed, gap)
		}
	}
	return closed
}

// wantedOf returns the returns of a node that would close a gap which is open.
func (l *ledger) wantedOf(spec *engine.Spec) (wanted engine.Outcomes) {
	for _, gap := range l.byPlace[suite.PlaceOf(spec.Pos)] {
		if !gap.closed {
			wanted |= gap.closers()
		}
	}
	return wanted
}

func (l *ledger) close(gaps []*entry) {
	for _, gap := range gaps {
		if !gap.closed {
			gap.closed = true
			l.open--
		}
	}
}

// openGaps is told whether the searches saw all that the tree can do.
func (l *ledger) openGaps(exhaustive bool) (open []OpenGap) {
	for _, gap := range l.gaps {
		switch {
		case gap.closed:
		case gap.failure != nil:
			open = append(open, OpenGap{Gap: gap.Gap, Obstacle: Untestable, Failure: *gap.failure})
		case exhaustive && !gap.wasFound:
			open = append(open, OpenGap{Gap: gap.Gap, Obstacle: Unreachable})
		default:
			open = append(open, OpenGap{Gap: gap.Gap, Obstacle: Undecided})
		}
	}
	return open
}
