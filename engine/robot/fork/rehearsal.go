package fork

import (
	"errors"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// rehearsal plays a tree with the log for a prompter. Each mocked leaf ends when the log says that it did, so no error in
// the times builds up. Each tick that goes against the log is taken back, and tried with other values.
type rehearsal struct {
	direction
	probe   *replay.Probe
	machine *engine.Machine
	// want is the log's cues, with the direction's nudges.
	want   []ending
	told   *story
	logger logger
	// lastAsked is when each leaf was last ticked, by its NodeID in the robot's tree.
	lastAsked []engine.Time

	// The rest of these are about the tick under way.
	before tickStart
	heard  []ending
	asked  []engine.NodeID
	codes  map[engine.NodeID]string

	script *transcript
}

// direction is what is settled before a rehearsal.
type direction struct {
	draft
	// nudges move some of the cues, by their indexes. A real timer may fire a tick sooner or later than a simulated one.
	nudges map[int]time.Duration
}

// tickStart is all that it takes to try a tick again.
type tickStart struct {
	machine      engine.Checkpoint
	surroundings replay.Surroundings
	told         story
}

// transcript is what a rehearsal did, which a scenario can do again.
type transcript struct {
	endingsOf map[engine.NodeID][]ending
	changes   []keyChange
	moves     []scenario.Command
	// agreed counts the log's cues that it met, and stray is what it did in place of the next, if anything.
	agreed int
	stray  ending
	work   int
}

// rehearse returns nil if the tree cannot even be set up.
func rehearse(d direction) *transcript {
	probe, work := d.target.simulator.prepare(d.setUp(), d.warmUpTicks() > 0)
	if probe == nil {
		return nil
	}
	r := &rehearsal{
		direction: d,
		probe:     probe,
		machine:   probe.Machine(),
		want:      slices.Clone(d.incident.story.cues),
		told:      d.incident.story.blank(),
		lastAsked: make([]engine.Time, len(d.target.fromLogged)),
		script:    &transcript{endingsOf: map[engine.NodeID][]ending{}, work: work},
	}
	for index, by := range d.nudges {
		r.want[index].time += engine.Time(by)
	}
	for _, leaf := range d.mockedLeaves() {
		r.machine.SetMock(d.target.fromLogged[leaf], &engine.Mock{Rank: engine.Specific})
	}
	r.machine.Oracle = r
	probe.Observe(r.observe, engine.Everything)
	r.playRuns()
	for _, e := range r.told.cutOff(r.machine.Now()) {
		r.script.endingsOf[e.node] = append(r.script.endingsOf[e.node], e)
	}
	r.script.work += int(r.machine.Steps())
	return r.script
}

// playRuns plays each run of the root, and lets the time between two of them pass.
func (r *rehearsal) playRuns() {
	aboutToTick := r.probe.Surroundings()
	for _, run := range r.incident.runs() {
		if pause := round(run.started.Sub(r.machine.Now())); pause > 0 && r.machine.Ticks() > r.warmUpTicks() {
			r.script.moves = append(r.script.moves, scenario.Advance{By: pause})
			for until := r.machine.Now().Add(pause); r.machine.Now() < until; {
				_, _ = r.probe.Advance(until) // An error here shows when the scenario is played.
			}
		}
		r.probe.Restore(&aboutToTick)
		if !r.playRun(run) {
			return
		}
	}
}

// playRun reports whether the root's run went as logged.
func (r *rehearsal) playRun(run ending) bool {
	start, ticksBefore := r.machine.Now(), r.machine.Ticks()
	followed := r.playUntilEnd(run)
	played := r.machine.Now().Sub(start)
	isOver := !r.probe.Host().Active()
	switch {
	case isOver && r.machine.Ticks()-ticksBefore >= replay.DefaultMaxTicks/2:
		// A play with no duration would stop at its limit, in this tree or in a changed one.
		r.script.moves = append(r.script.moves, scenario.PlayFor((2 * played).Round(time.Minute)))
	case isOver || !followed && engine.Status(run.outcome).Done():
		r.script.moves = append(r.script.moves, scenario.Play{})
	default:
		r.script.moves = append(r.script.moves, scenario.PlayFor(max(played, round(run.time.Sub(start)))))
	}
	if followed && !isOver && run.outcome == engine.Halted {
		r.script.moves = append(r.script.moves, scenario.Halt{})
		return r.keep(r.machine.Halt())
	}
	return followed
}

func (r *rehearsal) playUntilEnd(run ending) bool {
	for host := r.probe.Host(); host.Active(); {
		now := r.machine.Now()
		until := engine.MaxTime
		if r.isOnlyLeftToStop(run) {
			until = max(now, engine.Time(round(time.Duration(run.time))))
		}
		switch {
		case r.machine.Steps() > mostRehearsedSteps:
			return false
		case host.IsDue():
			if !r.tick() {
				return false
			}
		case now >= until:
			return true
		case until == engine.MaxTime && r.isOverdue():
			return false
		case !r.keep(r.probe.Sleep(until)):
			return false
		}
	}
	return true
}

// mostRehearsedSteps bounds the nodes that one rehearsal ticks, to a few seconds' worth.
const mostRehearsedSteps = 30_000_000

// isOnlyLeftToStop reports whether all that the log still has of a run that has no result is its halt.
func (r *rehearsal) isOnlyLeftToStop(run ending) bool {
	if engine.Status(run.outcome).Done() {
		return false
	}
	for _, cue := range r.want[r.script.agreed:] {
		if cue.outcome != engine.Halted || run.outcome != engine.Halted || run.time.Sub(cue.time) > max(haltingTime, r.hostPeriod()) {
			return false
		}
		if cue.node == engine.Root {
			break
		}
	}
	return true
}

// haltingTime is how long it may take to halt a tree, since an action waits for its server to cancel.
const haltingTime = 2 * time.Second

func (r *rehearsal) hostPeriod() time.Duration { return r.probe.Host().Period }

// isDue reports whether there is a cue at an index, and this tick is the nearest to its time or a later one.
func (r *rehearsal) isDue(index int) bool {
	return index < len(r.want) && r.want[index].time.Sub(r.machine.Now()) <= r.hostPeriod()/2
}

// longestInterval bounds the time that is expected between two ticks of a leaf that a throttle holds back.
const longestInterval = 2 * time.Second

// isNearestAsking reports whether the leaf of a cue, if it is ticked now, will not be ticked nearer to the cue's time.
func (r *rehearsal) isNearestAsking(cue ending) bool {
	interval := min(r.machine.Now().Sub(r.lastAsked[cue.node]), longestInterval)
	return cue.time.Sub(r.machine.Now()) <= interval/2
}

// hasMissed reports whether the tick that was just tried should have met the cue at an index.
func (r *rehearsal) hasMissed(index int) bool {
	if index == len(r.want) {
		return false
	}
	cue := r.want[index]
	return r.isDue(index) || !cue.ran && slices.Contains(r.asked, cue.node) && r.isNearestAsking(cue)
}

// isOverdue reports whether it is no use waiting longer for the next cue.
func (r *rehearsal) isOverdue() bool {
	const patientTicks, patientShare = 3, 50
	if r.script.agreed == len(r.want) {
		return true
	}
	due := r.want[r.script.agreed].time
	return r.machine.Now().Sub(due) > longestInterval/2+patientTicks*r.hostPeriod()+time.Duration(due)/patientShare
}

func (r *rehearsal) observe(event *engine.Event) {
	transition, isOne := r.logger.transitionIn(event)
	transition.Node = r.target.toLogged[event.Node]
	if event.Kind == engine.Entered {
		r.asked = append(r.asked, transition.Node)
	}
	if !isOne || transition.Node == 0 {
		return
	}
	if e, ended := r.told.hear(transition); ended {
		if e.outcome == engine.Did(engine.Failure) {
			e.code = r.codes[e.node]
		}
		r.heard = append(r.heard, e)
	}
}

// Answer implements engine.Oracle.
func (r *rehearsal) Answer(id engine.NodeID) *engine.Play {
	leaf := r.target.toLogged[id]
	return &engine.Play{Status: r.statusOf(leaf), Code: r.codes[leaf]}
}

// Choose implements engine.Oracle, for a mock of the project's that leaves something open.
func (*rehearsal) Choose(_ engine.NodeID, play *engine.Play, allowed engine.Outcomes) engine.Status {
	if allowed.Has(engine.Did(play.Status)) {
		return play.Status
	}
	return engine.Running
}

// statusOf returns what a leaf answers now.
func (r *rehearsal) statusOf(leaf engine.NodeID) engine.Status {
	next, latest := len(r.told.cues), r.told.latest[leaf]
	standing := engine.Running
	if result := latest.instantResult(); engine.Status(result).Done() {
		standing = engine.Status(result)
	}
	if next >= len(r.want) || r.want[next].node != leaf {
		return standing
	}
	cue := r.want[next]
	switch {
	case !engine.Status(cue.outcome).Done():
		return engine.Running
	case cue.ran && !r.isDue(next):
		return engine.Running
	case !cue.ran && r.told.polled[leaf] && standing != engine.Running && !r.isNearestAsking(cue):
		return standing
	}
	return engine.Status(cue.outcome)
}

// agreement returns how many of the cues so far are the log's, and whether all are. What comes after the end of a log
// that stops short cannot be wrong.
func (r *rehearsal) agreement() (agreed int, isSound bool) {
	cues := r.told.cues
	agreed = min(r.script.agreed, len(cues))
	for agreed < min(len(cues), len(r.want)) && cues[agreed].isLike(r.want[agreed]) {
		agreed++
	}
	return agreed, agreed == len(cues) || agreed == len(r.want) && r.incident.isUnfinished()
}

// keep takes what has just happened into the transcript, and reports whether it is as logged.
func (r *rehearsal) keep(err error) bool {
	for _, e := range r.heard {
		r.script.endingsOf[e.node] = append(r.script.endingsOf[e.node], e)
	}
	for _, leaf := range r.asked {
		r.lastAsked[leaf] = r.machine.Now()
	}
	r.heard = r.heard[:0]
	r.asked = r.asked[:0]
	agreed, isSound := r.agreement()
	r.script.agreed = agreed
	if !isSound {
		r.script.stray = r.told.cues[agreed]
	}
	if raised, isOfNode := errors.AsType[*engine.Error](err); isOfNode {
		r.script.stray = ending{node: r.target.toLogged[raised.Node.ID]}
	}
	return isSound && err == nil
}
