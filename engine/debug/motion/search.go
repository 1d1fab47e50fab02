package motion

import (
	"fmt"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/spelling"
	"bttui/engine/task"
)

// ContinueBack goes back to the last hit of a breakpoint, or to the start.
func (m Mover) ContinueBack() (Arrival, error) {
	if m.Run.Machine().Ticks() == 0 {
		return m.backToStart()
	}
	if len(m.Breakpoints.All()) == 0 {
		return m.Seek(replay.Start), nil
	}
	last, found := m.searchBack(query{
		mayHold: func(from, to *replay.Snapshot) bool { return m.Breakpoints.MayTripBetween(m.Run.History(), from, to) },
		watch: func(side *replay.Run, goal *replay.Goal, note func(hit)) {
			m.Breakpoints.Arm(side)
			goal.AtTrap = func(at replay.Moment, number int) bool {
				note(hit{at: at, breakpoint: number})
				return false
			}
		},
	})
	switch {
	case m.Meter.Cancelled():
		return m.stay(), nil
	case !found:
		return m.Seek(replay.Start), nil
	}
	arrival := m.Seek(last.at)
	arrival.Ending = replay.Ending{Stop: replay.AtTrap, Trap: last.breakpoint}
	return arrival, nil
}

// BackToWrite goes to the first point after the last write of a key or, from there, to the one before.
func (m Mover) BackToWrite(key blackboard.Key) (Arrival, error) {
	machine := m.Run.Machine()
	if machine.Peek().Lookup(key).Version == 0 {
		return Arrival{}, fmt.Errorf("nothing has written %s%s", key.Name, spelling.Suggest(key.Name, inspect.SetKeys(machine)))
	}
	last, found := m.searchBack(query{
		mayHold: func(from, to *replay.Snapshot) bool { return !m.Run.History().Unwritten(key, from, to) },
		watch:   func(side *replay.Run, goal *replay.Goal, note func(hit)) { watchWrites(key, side, goal, note) },
	})
	if found && !m.Meter.Cancelled() {
		return m.Seek(last.at), nil
	}
	arrival := m.stay()
	arrival.NoEarlierWrite = !m.Meter.Cancelled()
	return arrival, nil
}

// watchWrites goes by the entry's version, so that it also sees a write which left the value as it was.
func watchWrites(key blackboard.Key, side *replay.Run, goal *replay.Goal, note func(hit)) {
	seen := side.Machine().Peek().Lookup(key).Version
	wasWritten := func() bool {
		before := seen
		seen = side.Machine().Peek().Lookup(key).Version
		return seen != before
	}
	goal.AtPoint = func(point *engine.Event) bool {
		if wasWritten() {
			note(hit{at: replay.AtEvent(point)})
		}
		return false
	}
	goal.AfterUnit = func() bool {
		if wasWritten() && !side.Moment().InTick() {
			note(hit{at: side.Moment()})
		}
		return false
	}
}

// query describes a moment to look for in the past.
type query struct {
	// mayHold reports whether the stretch between two snapshots is worth playing.
	mayHold func(from, to *replay.Snapshot) bool
	// watch prepares a run and its goal, at the start of a stretch, to note each hit.
	watch func(side *replay.Run, goal *replay.Goal, note func(hit))
}

// hit is a moment that a query has found, with the number of its breakpoint if it has one.
type hit struct {
	at         replay.Moment
	breakpoint int
}

// searchBack returns the last hit before the present. It plays the stretches between snapshots, latest first.
func (m Mover) searchBack(q query) (last hit, found bool) {
	now := m.Run.Moment()
	history := m.Run.History()
	snapshots := history.Snapshots()
	note := func(h hit) {
		atPresentPoint := h.at.InTick() && h.at.Tick == now.Tick && h.at.Point == now.Point
		if h.at.Before(now) && !atPresentPoint {
			last = h
			found = true
		}
	}
	m.reportProgress(task.LookingBack, m.Run, 0)
	m.Side.Prepare(m.Meter, history)
	latest := snapshots.BeforeTick(now.Tick)
	for index := latest; index >= 0 && !found && !m.Meter.Cancelled(); index-- {
		goal := replay.To(now)
		if index < latest {
			if !q.mayHold(snapshots.At(index), snapshots.At(index+1)) {
				continue
			}
			goal = replay.To(replay.BeforeTick(snapshots.At(index+1).Ticks() + 1))
		}
		side := m.Side.At(history, index)
		m.reportProgress(task.LookingBack, side, 0)
		q.watch(side, goal, note)
		side.Play(m.Meter, goal)
	}
	return last, found
}
