package debug

import (
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Mirror keeps one session in step with another that runs a different tree: the follower is given the leader's inputs,
// and stands at the leader's time. Each keeps the set-up of its own files.
type Mirror struct {
	leader, follower *Session
	// revision is that of the leader's history when its inputs were last copied in full.
	revision replay.Revision
	// leaderRun and followerRun are the runs that the lists below are of.
	leaderRun, followerRun *replay.Run
	// translations go with the leader's journal.
	translations []translation
	// copies are the inputs that the follower has played, and start is its moment before the first.
	copies []mirrored
	start  replay.Moment
}

// translation is an input of the leader's, and what that means to any tree. A `goto` among those moves the clock on to
// its time.
type translation struct {
	spelling string
	inputs   []replay.Input
}

// mirrored is an input that the follower has played, and the moment at which that ended.
type mirrored struct {
	input replay.Input
	end   replay.Moment
}

// NewMirror returns one that will begin by replacing the follower's run.
func NewMirror(leader, follower *Session) *Mirror { return &Mirror{leader: leader, follower: follower} }

// Reversed returns the mirror in which the follower leads. The other keeps its run until the new leader changes its own.
func (m *Mirror) Reversed() *Mirror {
	return &Mirror{leader: m.follower, follower: m.leader, revision: m.follower.Run().History().Revision()}
}

// Sync brings the follower up to date, and reports whether it was given new inputs. If it is cancelled, the next call
// makes up for that.
func (m *Mirror) Sync(meter *task.Meter) (result Result, copied bool, err error) {
	revision := m.leader.Run().History().Revision()
	wasReloaded := m.followerRun != nil && m.followerRun != m.follower.Run()
	if revision != m.revision || wasReloaded {
		m.revision = replay.Revision{}
		if err := m.copyInputs(meter); err != nil || meter.Cancelled() {
			return Result{}, false, err
		}
		m.revision = revision
		copied = true
	}
	m.follower.nextLine = len(m.follower.Files().SetUp()) + m.leader.nextLine - len(m.leader.Files().SetUp())
	return m.align(meter), copied, nil
}

// RunAhead takes the follower to the end of its run, which is later than the leader's if it takes longer.
func (m *Mirror) RunAhead(meter *task.Meter) Result {
	return m.follower.arrive(m.follower.mover(meter).Seek(m.follower.Run().History().End()))
}

// copyInputs plays only what the follower has yet to, so that a long run does not slow down.
func (m *Mirror) copyInputs(meter *task.Meter) error {
	isFresh := m.leaderRun != m.leader.Run() || m.followerRun != m.follower.Run()
	if isFresh {
		m.translations = nil
	}
	wanted := m.translate(meter)
	if meter.Cancelled() {
		return nil
	}
	rebuilds := func(in replay.Input) bool { return in.Is(scenario.Rebuilds) }
	if isFresh {
		// Only a new run has these.
		first := slices.DeleteFunc(slices.Clone(wanted), func(in replay.Input) bool { return !rebuilds(in) })
		if err := m.restartFollower(meter, first); err != nil || meter.Cancelled() {
			return err
		}
	}
	wanted = slices.DeleteFunc(wanted, rebuilds)
	kept := 0
	for kept < min(len(m.copies), len(wanted)) && spell(&m.copies[kept].input) == spell(&wanted[kept]) {
		kept++
	}
	if kept < len(wanted) && kept == len(m.copies)-1 {
		if more, lengthens := remainder(m.copies[kept].input, wanted[kept]); lengthens {
			m.cutAfter(meter, kept+1)
			if !m.play(meter, more) {
				return nil
			}
			m.copies[kept] = mirrored{input: wanted[kept], end: m.follower.Run().Moment()}
			kept++
		}
	}
	m.cutAfter(meter, kept)
	for _, in := range wanted[kept:] {
		if !m.play(meter, in) {
			break
		}
		m.copies = append(m.copies, mirrored{input: in, end: m.follower.Run().Moment()})
	}
	return nil
}

// restartFollower gives the follower a new run of its own set-up and some inputs.
func (m *Mirror) restartFollower(meter *task.Meter, inputs []replay.Input) error {
	files := m.follower.Files()
	branch := Branch{
		SetUp: files.SetUp(),
		Past:  slices.Concat(setUpInputs(files, scenario.Journalled), inputs),
		Typed: m.leader.Files().Config.Typed,
	}
	if _, err := m.follower.Switch(meter, branch, false); err != nil || meter.Cancelled() {
		return err
	}
	m.leaderRun = m.leader.Run()
	m.followerRun = m.follower.Run()
	m.copies = nil
	m.start = m.followerRun.Moment()
	return nil
}

// cutAfter makes the end of some of the copies the end of the follower's run.
func (m *Mirror) cutAfter(meter *task.Meter, count int) {
	m.copies = m.copies[:count]
	end := m.start
	if count > 0 {
		end = m.copies[count-1].end
	}
	mover := m.follower.mover(meter)
	mover.Seek(end)
	if mover.Run.InPast() && !meter.Cancelled() {
		mover.DropFuture()
	}
}

// play gives the follower an input, and reports false if that was cancelled.
func (m *Mirror) play(meter *task.Meter, in replay.Input) bool {
	run := m.follower.Run()
	host := run.Host()
	isOver := !host.Active() && (host.Result != engine.Running || run.Raised() != nil)
	clock, setsClock := in.Command.(scenario.Goto)
	if meter.Cancelled() || in.Resumes && isOver || setsClock && clock.Time <= run.Machine().Now() {
		return !meter.Cancelled()
	}
	if setsClock {
		in = replay.InputOf(scenario.Advance{By: clock.Time.Sub(run.Machine().Now())})
	}
	// A line that names no node of this tree stays in the journal, and does nothing.
	if resolved, err := replay.Resolve(m.follower.Finder(), in.Line, in.Origin); err == nil {
		in = resolved
	}
	run.Append(in)
	run.Play(meter, replay.To(replay.Never))
	return !meter.Cancelled()
}

func spell(in *replay.Input) string { return in.String() + " " + strconv.FormatBool(in.Resumes) }

// remainder returns what a longer `tick` or `play` does after a shorter one.
func remainder(shorter, longer replay.Input) (more replay.Input, lengthens bool) {
	switch before := shorter.Command.(type) {
	case scenario.Tick:
		after, _ := longer.Command.(scenario.Tick)
		return replay.InputOf(scenario.Tick{Count: after.Count - before.Count}), after.Count > before.Count
	case scenario.Play:
		after, _ := longer.Command.(scenario.Play)
		isTimed := before.End == scenario.AtTime && before.Ticks == scenario.AllTicks && after.End == scenario.AtTime
		after.For -= before.For
		more = replay.InputOf(after)
		more.Resumes = true
		return more, isTimed && after.For > 0 && shorter.Resumes == longer.Resumes
	}
	return more, false
}

// translate returns the leader's inputs after its set-up, as the follower is to play them.
func (m *Mirror) translate(meter *task.Meter) (inputs []replay.Input) {
	journal := m.leader.Run().History().Journal()
	afterPlay := false
	for i := range journal {
		spelling := spell(&journal[i]) + " " + strconv.Itoa(int(journal[i].NodeIn(m.leader.Built().Tree)))
		if i == len(m.translations) || m.translations[i].spelling != spelling {
			translated := m.translateInput(meter, i, afterPlay)
			if meter.Cancelled() {
				return nil
			}
			m.translations = append(m.translations[:i], translation{spelling: spelling, inputs: translated})
		}
		inputs = append(inputs, m.translations[i].inputs...)
		if journal[i].Is(scenario.Moves) {
			_, afterPlay = journal[i].Command.(scenario.Play)
		}
	}
	inputs = replay.Tidy(inputs)
	// While the leader is stepped through a tick, the follower shows the whole of it.
	if last := len(inputs) - 1; last >= 0 && m.leader.Run().History().End().InTick() {
		if _, pauses := inputs[last].Command.(scenario.Until); pauses {
			inputs = inputs[:last]
		}
		inputs = append(inputs, oneTick)
	}
	return inputs
}

// translateInput gives an input that goes to the next change or deadline the time that it took, since the follower has
// other changes and deadlines. A follower that finishes early in a play has its clock put right before the next move.
func (m *Mirror) translateInput(meter *task.Meter, index int, afterPlay bool) []replay.Input {
	in := portable(m.leader.Run().History().Journal()[index], m.leader.Finder())
	if isFromSetUp(in) {
		return nil
	}
	clockTo := func(time engine.Time) replay.Input { return replay.InputOf(scenario.Goto{Timed: true, Time: time}) }
	switch command := in.Command.(type) {
	case scenario.Advance, scenario.AdvanceNext:
		if afterPlay {
			return []replay.Input{clockTo(m.leaderAfter(meter, index+1).time)}
		}
		if command == (scenario.AdvanceNext{}) {
			began, ended := m.leaderAfter(meter, index), m.leaderAfter(meter, index+1)
			in.Line = scenario.Line{Command: scenario.Advance{By: ended.time.Sub(began.time)}}
		}
	case scenario.Play:
		if command.End == scenario.AtChange {
			began, ended := m.leaderAfter(meter, index), m.leaderAfter(meter, index+1)
			timed := scenario.PlayFor(ended.time.Sub(began.time))
			if ended.host.IsDue() {
				timed.Ticks = ended.host.Burst()
			}
			in.Line = scenario.Line{Command: timed}
		}
	}
	if afterPlay && in.Is(scenario.Moves) && !in.Resumes {
		return []replay.Input{clockTo(m.leaderAfter(meter, index).time), in}
	}
	return []replay.Input{in}
}

// standing is where a run has got to.
type standing struct {
	time engine.Time
	host replay.Host
}

// leaderAfter returns where the leader stood after so many inputs. It means nothing if the work is cancelled.
func (m *Mirror) leaderAfter(meter *task.Meter, inputs int) standing {
	history := m.leader.Run().History()
	if !m.leader.side.Prepare(meter, history) {
		return standing{}
	}
	side := m.leader.side.At(history, history.Snapshots().BeforeEndOfInput(inputs-1))
	if side.InputsDone() < inputs {
		side.Play(meter, &replay.Goal{Limit: replay.Never, AfterUnit: func() bool { return side.InputsDone() >= inputs }})
	}
	return standing{time: side.Machine().Now(), host: side.Host()}
}

// align takes the follower to the leader's time. Where that has several ticks, it goes by their count too.
func (m *Mirror) align(meter *task.Meter) Result {
	leader, mover := m.leader.Run(), m.follower.mover(meter)
	now := leader.Moment()
	lastAtTime := func() Result {
		arrival, _ := mover.GoTo(scenario.Goto{Timed: true, Time: min(now.Time, mover.Run.History().End().Time)})
		return m.follower.arrive(arrival)
	}
	result := lastAtTime()
	hasMoreAtThisTime := leader.InPast() && (now.Tick == 0 || leader.TicksNext())
	if !hasMoreAtThisTime || mover.Run.Machine().Ticks() <= now.Tick {
		return result
	}
	result = m.follower.arrive(mover.Seek(replay.BeforeTick(now.Tick + 1)))
	if mover.Run.Machine().Now() < now.Time {
		return lastAtTime()
	}
	return result
}
