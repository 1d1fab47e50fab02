package goals

import (
	"fmt"
	"slices"

	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/robot/topic"
)

// history is the goals in one stream, which may grow.
type history struct {
	splitter
	candidates *candidates
	// lanes is nil until a goal needs it.
	lanes *layout

	goals []*goal
	runs  []robot.RunSummary
	// lastRecording is that of the last goal.
	lastRecording *robot.Recording
	// gapsRead and labelsRead count those of the stream as of the last update.
	gapsRead, labelsRead int
	tally                resetTally
	// rivalsAreFinal is set if no later change with a known label can bear on the rivals.
	rivalsAreFinal bool
	rivals         []string
}

func newHistory(options Options, stream *topic.Stream, release dialect.Release) (*history, error) {
	candidates, err := newCandidates(options, stream, release)
	return &history{splitter: splitter{stream: stream}, candidates: candidates}, err
}

// update reads the last goal again with what has come since, and any after it.
func (h *history) update() error {
	kept := max(len(h.goals)-1, 0)
	if len(h.goals) > 0 && h.goals[kept].to() == len(h.stream.Changes) && h.gapsRead == len(h.stream.Gaps) {
		return nil
	}
	h.gapsRead = len(h.stream.Gaps)
	if hasResets := h.tally.logsResets(h.stream); hasResets != h.logsResets {
		h.logsResets = hasResets
		kept = 0
	}
	h.goals = h.goals[:kept]
	h.lastRecording = nil
	treesBefore := len(h.layouts)
	h.runs = slices.Clone(h.runs[:kept])
	h.layouts = h.candidates.ranked()
	for h.last() == nil || h.last().to() < len(h.stream.Changes) {
		if limit := min(maxGoals, maxGoalsTimesNames/len(h.stream.Labels)); len(h.goals) >= limit {
			return fmt.Errorf("it has more goals than the limit of %d", limit)
		}
		g, err := h.nextGoal()
		if err != nil {
			return err
		}
		h.goals = append(h.goals, g)
		h.lastRecording = g.record()
		h.runs = append(h.runs, g.summary(len(h.goals), h.lastRecording))
	}
	knowsMore := len(h.layouts) != treesBefore || len(h.stream.Labels) != h.labelsRead
	if kept == 0 || knowsMore || !h.rivalsAreFinal {
		h.rivals, h.rivalsAreFinal = h.findRivals()
	}
	h.labelsRead = len(h.stream.Labels)
	return nil
}

// recordingOf returns one that the caller may keep and change.
func (h *history) recordingOf(g *goal) *robot.Recording {
	if g == h.last() && h.lastRecording != nil {
		return h.lastRecording.Snapshot()
	}
	return g.record()
}

// Each goal takes time for each node, however few of them it uses.
const maxGoals, maxGoalsTimesNames = 100_000, 50_000_000

func (h *history) last() *goal {
	if len(h.goals) == 0 {
		return nil
	}
	return h.goals[len(h.goals)-1]
}

// nextGoal puts a goal that no tree fits into lanes, and keeps the misfit of the likeliest tree with it.
func (h *history) nextGoal() (*goal, error) {
	g := h.next(h.last())
	for (g == nil || g.misfit != nil) && h.candidates.searchOn() {
		h.layouts = h.candidates.ranked()
		g = h.next(h.last())
	}
	if g != nil && g.misfit == nil {
		return g, nil
	}
	if h.lanes == nil || len(h.lanes.nodesOf) < len(h.stream.Labels) {
		var err error
		if h.lanes, err = newLanes(h.stream, h.logsResets); err != nil {
			return nil, err
		}
	}
	inLanes := h.read(h.lanes, h.last())
	if g != nil {
		inLanes.misfit = fmt.Errorf("%s does not fit goal %d: %w", g.Origin.File, len(h.goals)+1, g.misfit)
	}
	return inLanes, nil
}

// misfit returns that of the first goal which no tree fits, or nil.
func (h *history) misfit() error {
	for _, g := range h.goals {
		if g.misfit != nil {
			return g.misfit
		}
	}
	return nil
}

// findRivals returns the files of other trees that fit as well as the one which was found for the first goal.
func (h *history) findRivals() (files []string, isFinal bool) {
	taken := h.goals[0]
	if taken.isFlat() || taken.Origin.Place == robot.NamedByUser {
		return nil, true
	}
	isFinal = true
	for _, l := range h.layouts {
		if l.Description == taken.Description || l.strangers() > taken.strangers() {
			continue
		}
		g := h.read(l, nil)
		if g.misfit == nil && g.cost <= taken.cost {
			files = append(files, l.Origin.File)
		}
		// The message after a goal is the one that ends it, and the stream's last may still grow.
		isFinal = isFinal && messageEnd(h.stream.Changes, g.to()) < len(h.stream.Changes)
	}
	return files, isFinal
}
