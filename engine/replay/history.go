package replay

import (
	"cmp"
	"slices"

	"bttui/engine"
	"bttui/engine/monitor"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Options say how a journal is played.
type Options struct {
	// Nav2 is set if the tree runs in Nav2's loop.
	Nav2 bool
	// MaxTicks bounds a play with no duration. 0 is DefaultMaxTicks.
	MaxTicks uint32
	// Checks are lines that may be put to the run later. It keeps from its start what those need to look back on.
	Checks []scenario.Line
}

// DefaultMaxTicks bounds a play with no duration.
const DefaultMaxTicks = 100_000

// History is a journal on one tree, with what playing it has yielded. Several runs can share it, one at a time.
type History struct {
	tree      *engine.Tree
	finder    *selector.Finder
	options   Options
	questions *monitor.Questions
	// uncertain lists the stand-ins and the guesses.
	uncertain []engine.NodeID

	journal []Input
	// ineffective holds the indexes of the inputs that did nothing when they were played.
	ineffective map[int]bool
	// end is the latest moment that has been played, and endWork the work up to it.
	end     Moment
	endWork uint64
	// truncations counts how often a future has been dropped.
	truncations int

	snapshots Snapshots
	keeping   keeping
	opening   openingMark
	survivors survivors
}

// Tree returns the tree that the journal is played on.
func (h *History) Tree() *engine.Tree { return h.tree }

// Uncertain returns the nodes whose code bttui does not have: the stand-ins and the guesses.
func (h *History) Uncertain() []engine.NodeID { return h.uncertain }

// Journal returns the inputs. The caller must not change them.
func (h *History) Journal() []Input { return h.journal }

// HadEffect reports whether an input of the journal did anything when it was played.
func (h *History) HadEffect(index int) bool { return !h.ineffective[index] }

// End returns where the journal ends, as far as it has been played.
func (h *History) End() Moment { return h.end }

// Snapshots returns the places from which a run can start.
func (h *History) Snapshots() *Snapshots { return &h.snapshots }

// Revision identifies the content of a history. It changes whenever that grows, is cut or is replaced.
type Revision struct {
	history     *History
	end         Moment
	truncations int
}

// Revision returns the present one.
func (h *History) Revision() Revision {
	return Revision{history: h, end: h.end, truncations: h.truncations}
}

// Continues reports whether the history has only grown since an earlier revision.
func (r Revision) Continues(earlier Revision) bool {
	return r.history == earlier.history && r.truncations == earlier.truncations
}

// NewRun starts a new history of a journal, and returns a run that stands before its first input.
func NewRun(tree *engine.Tree, journal []Input, options Options) *Run {
	h := newHistory(tree, journal, options)
	r := newRun(h, engine.NewMachine(tree))
	h.snapshots.take(r)
	return r
}

func newHistory(tree *engine.Tree, journal []Input, options Options) *History {
	options.MaxTicks = cmp.Or(options.MaxTicks, DefaultMaxTicks)
	h := &History{tree: tree, options: options, journal: journal, ineffective: map[int]bool{}}
	h.finder = selector.NewFinder(tree)
	h.questions = questionsOf(h.finder, journal, options.Checks)
	h.snapshots = newSnapshots(tree)
	for spec := range tree.All() {
		if spec.Kind.Origin >= engine.StandIn {
			h.uncertain = append(h.uncertain, spec.ID)
		}
	}
	return h
}

// withoutHistory returns a run of another machine with the same options. It has no journal and no snapshot, and so cannot go back.
func (r *Run) withoutHistory(machine *engine.Machine) *Run {
	options := r.history.options
	options.Checks = nil
	return newRun(newHistory(machine.Tree(), nil, options), machine)
}

// WithLines returns a new run at the start of a journal that is this run's without its checks, and then some lines.
func (r *Run) WithLines(lines []scenario.Line) (*Run, error) {
	h := r.history
	journal := slices.DeleteFunc(slices.Clone(h.journal), func(in Input) bool { return in.IsCheck() })
	for _, line := range lines {
		in, err := Resolve(h.finder, line, FromUser)
		if err != nil {
			return nil, err
		}
		journal = append(journal, in)
	}
	options := h.options
	options.Checks = nil
	return NewRun(h.tree, journal, options), nil
}

// Finder returns the one for the history's tree.
func (h *History) Finder() *selector.Finder { return h.finder }
