// Package debug is a debugging session: it takes the commands of the scenario language, and does each of them with
// the help of the packages below it. It knows no terminal.
//
// Every method that can take long is given a task.Meter, and returns a Result when it is done or cancelled. A Session
// does one such thing at a time, and is not safe for concurrent use.
package debug

import (
	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug/breakpoint"
	"bttui/engine/debug/effect"
	"bttui/engine/debug/why"
	"bttui/engine/explore"
	"bttui/engine/match"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
)

// Limits bound the commands that have no end of their own. 0 is the default of each.
type Limits struct {
	// MaxTicks bounds a play with no duration.
	MaxTicks uint32
	Search   explore.Bounds
}

// Session is the user's run of one tree, through reloads, restarts and new futures.
type Session struct {
	limits Limits
	// current is replaced whole when a journal is played from its start.
	current  version
	listener replay.Listener
	// onUserChange may be nil. See OnUserChange.
	onUserChange func()

	side      replay.SideRun
	explainer why.Explainer
	undos     undoStack
	// beforeReload holds the files that the last reload replaced, or nil.
	beforeReload *project.Loaded
	// nextLine is the index of the scenario's next line.
	nextLine int
	// interrupted is what a leaf's question cut short.
	interrupted []replay.Input
}

// version is a run with everything that belongs to its tree.
type version struct {
	files       *project.Loaded
	built       *btxml.Built
	finder      *selector.Finder
	run         *replay.Run
	breakpoints *breakpoint.Set
	// foreseesSetUp is set if the tree was built as the whole set-up asks, although only a part of that had been done.
	foreseesSetUp bool
	// effect is that of the reload which made the run, or nil.
	effect *effect.Effect
}

// Result is what a command came to.
type Result struct {
	// Entries are what the run logged, and are good until the next command.
	Entries []*replay.LogEntry
	// Answer is a reply that is no part of the run, such as a value, an explanation or a plan. It may be nil.
	Answer *replay.LogEntry
	// Ending is how the run stopped, if the command played it.
	Ending replay.Ending
	// NewFuture is set if the command was given in the past, and replaced the rest of the run.
	NewFuture bool
}

// NewSession starts at the beginning of a loaded tree, with nothing of its scenario done.
func NewSession(files *project.Loaded, limits Limits) *Session {
	built := files.Built
	return &Session{limits: limits, current: version{
		files:       files,
		built:       built,
		finder:      selector.NewFinder(built.Tree),
		run:         limits.newRun(files, built, nil),
		breakpoints: breakpoint.NewSet(built.Tree),
	}}
}

func (l Limits) newRun(files *project.Loaded, built *btxml.Built, journal []replay.Input) *replay.Run {
	return l.newRunFor(files.QuestionsOfRun(0), built, journal)
}

// newRunFor returns a run that will be able to answer the checks among some lines.
func (l Limits) newRunFor(lines []scenario.Line, built *btxml.Built, journal []replay.Input) *replay.Run {
	return replay.NewRun(built.Tree, journal, replay.Options{Nav2: built.Nav2, MaxTicks: l.MaxTicks, Checks: lines})
}

// Close releases any paused tick.
func (s *Session) Close() {
	s.current.run.Close()
	s.side.Close()
}

// Run returns the user's run, to be looked at only. A restart, a reload or an undo replaces it.
func (s *Session) Run() *replay.Run { return s.current.run }

// Files returns the files that are running.
func (s *Session) Files() *project.Loaded { return s.current.files }

// Built returns the tree that is running, with what its loading found.
func (s *Session) Built() *btxml.Built { return s.current.built }

// Finder returns the one for the tree that is running.
func (s *Session) Finder() *selector.Finder { return s.current.finder }

// Breakpoints returns the user's breakpoints, to be looked at only.
func (s *Session) Breakpoints() *breakpoint.Set { return s.current.breakpoints }

// Effect returns that of the reload which made the present run, or nil if no reload did.
func (s *Session) Effect() *effect.Effect { return s.current.effect }

// Listen sets who hears of each answer, and of each entry as the run goes forward by command.
func (s *Session) Listen(listener replay.Listener) {
	s.listener = listener
	s.current.run.Listen(listener)
}

// OnUserChange sets a function that is called just before the user changes the run or moves in it.
func (s *Session) OnUserChange(notify func()) { s.onUserChange = notify }

func (s *Session) noteUserChange() {
	if s.onUserChange != nil {
		s.onUserChange()
	}
}

// Carry returns the node of the running tree that a node of an earlier one has become, or 0.
func (s *Session) Carry(ref match.Ref) engine.NodeID {
	if ref.Tree == s.current.built.Tree {
		return ref.ID
	}
	return s.current.files.Carry(ref)
}

// Upcoming returns the scenario's next line, if it has any left.
func (s *Session) Upcoming() (scenario.Line, bool) {
	lines := s.current.files.Scenario
	if s.nextLine >= len(lines) {
		return scenario.Line{}, false
	}
	return lines[s.nextLine], true
}

// LinesDone counts the lines of the scenario that have been done, with those of its set-up.
func (s *Session) LinesDone() int { return min(s.nextLine, len(s.current.files.Scenario)) }

// answer stamps a reply that is no part of the run, and so stays out of its log, and tells the listener.
func (s *Session) answer(entry replay.LogEntry) *replay.LogEntry {
	machine := s.current.run.Machine()
	entry.Time = machine.Now()
	entry.Tick = machine.Ticks()
	entry.Notable = true
	if s.listener.Hear != nil {
		s.listener.Hear(&entry)
	}
	return &entry
}

// reply returns the result of a command that only answers. node may be 0.
func (s *Session) reply(node engine.NodeID, message replay.Message) Result {
	return Result{Answer: s.answer(replay.LogEntry{Event: engine.Event{Node: node}, Message: message})}
}
