package motion

import (
	"errors"
	"fmt"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// Seek goes to a moment of the recorded run, in either direction.
func (m Mover) Seek(target replay.Moment) Arrival {
	m.Run.Approach(target)
	return m.playSilently(replay.To(target))
}

// playSilently keeps the listener out of it, since that hears only of a run that goes forward by command.
func (m Mover) playSilently(goal *replay.Goal) Arrival {
	m.reportProgress(task.Seeking, m.Run, 0)
	// Restoring a snapshot of a large tree can take a whole slice of work.
	m.Meter.Spend(uint64(m.Run.Tree().Len()))
	listener := m.Run.Listen(replay.Listener{})
	m.Run.Play(m.Meter, goal)
	m.Run.Listen(listener)
	if episode := m.Run.Episode(); episode.Current {
		return Arrival{Logged: episode.From}
	}
	return m.stay()
}

// stay is the arrival of a motion that has nothing to tell.
func (m Mover) stay() Arrival { return Arrival{Logged: m.Run.Log().Position()} }

// GoTo goes to the end of a tick, to the last moment at a time, or to the end of the run.
func (m Mover) GoTo(target scenario.Goto) (Arrival, error) {
	end := m.Run.History().End()
	switch {
	case target.End:
		return m.Seek(end), nil
	case target.Timed && target.Time > end.Time:
		return Arrival{}, fmt.Errorf("the run has only got to %s", end.Time)
	case target.Timed:
		return m.seekTime(target.Time), nil
	case uint32(target.Tick) > end.Tick:
		return Arrival{}, fmt.Errorf("the run has only %s", prose.Count(int(end.Tick), "tick"))
	}
	return m.Seek(replay.EndOfTick(uint32(target.Tick))), nil
}

func (m Mover) seekTime(time engine.Time) Arrival {
	snapshots := m.Run.History().Snapshots()
	from := snapshots.At(snapshots.BeforeTime(time))
	machine := m.Run.Machine()
	if time == 0 || time < machine.Now() || from.Ticks() > machine.Ticks() {
		m.Run.Restore(from)
	}
	return m.playSilently(replay.ToTime(time))
}

// Back goes to just before the latest tick began, that many times over.
func (m Mover) Back(ticks int) (Arrival, error) {
	latest := int(m.Run.Machine().Ticks())
	if latest == 0 {
		return m.backToStart()
	}
	return m.Seek(replay.BeforeTick(uint32(max(latest-ticks+1, 1)))), nil
}

// backToStart is any motion backwards before the first tick, when only the clock can have moved.
func (m Mover) backToStart() (Arrival, error) {
	if m.Run.Machine().Now() == 0 {
		return Arrival{}, errors.New("this is the start of the run")
	}
	return m.Seek(replay.Start), nil
}

// StepBack is Step in reverse.
func (m Mover) StepBack(stride scenario.Stride) (Arrival, error) {
	now := m.Run.Moment()
	lastTick := m.Run.LastTick()
	switch {
	case now.Tick == 0:
		return m.backToStart()
	case now.InTick():
		return m.Seek(m.earlierPoint(stride)), nil
	case stride == scenario.Finish:
		return Arrival{}, errors.New("no tick is under way")
	case now.Time > lastTick.Time || now.Inputs > lastTick.Inputs:
		return m.Seek(replay.EndOfTick(now.Tick)), nil
	}
	return m.Seek(replay.AfterPoint(now.Tick, lastTick.LastPoint)), nil
}

// earlierPoint returns where a stride backwards leads from inside a tick.
func (m Mover) earlierPoint(stride scenario.Stride) replay.Moment {
	at, _ := m.Run.Paused()
	switch {
	case stride == scenario.Finish:
		return m.entryAbove(at)
	case stride == scenario.Next && at.Kind == engine.Returned:
		return replay.AfterPoint(at.Tick, m.Run.Machine().EntryPoint(at.Node))
	case at.Point > 1:
		return replay.AfterPoint(at.Tick, at.Point-1)
	}
	return replay.BeforeTick(at.Tick)
}

// entryAbove returns the entry of the nearest node above a point that is in its tick. That need not be the
// parent, because a halt reaches below nodes that are not.
func (m Mover) entryAbove(at engine.Event) replay.Moment {
	tree := m.Run.Tree()
	for above := tree.Spec(at.Node).Parent; above != 0; above = tree.Spec(above).Parent {
		if m.Run.IsEntered(above) {
			return replay.AfterPoint(at.Tick, m.Run.Machine().EntryPoint(above))
		}
	}
	return replay.BeforeTick(at.Tick)
}
