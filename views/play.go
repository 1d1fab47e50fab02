package views

import (
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/debug"
)

// playState is play in real time: on each frame the session plays as much as has gone by.
type playState struct {
	playing  bool
	pacing   bool // the session's command is one of play's slices
	speed    int  // index into speeds
	round    int  // of play; a frame from an earlier one is stale
	playedTo time.Time
}

var speeds = [...]float64{0.1, 0.25, 0.5, 1, 2, 5, 10, 100}

const (
	normalSpeed = 3
	frameTime   = 33 * time.Millisecond
	// dwell is how long play lingers when a timer halts a node. The tick that reports the halt comes
	// at the same instant, and would hide it.
	dwell = 700 * time.Millisecond
)

type frameMsg struct {
	round int
	at    time.Time
}

func (m *model) speedLabel() string { return strconv.FormatFloat(speeds[m.speed], 'f', -1, 64) + "×" }

func (m *model) changeSpeed(by int) {
	m.speed = max(0, min(m.speed+by, len(speeds)-1))
	m.inform("Play runs at " + m.speedLabel() + " real time.")
}

func (m *model) togglePlay() tea.Cmd {
	switch {
	case m.playing:
		if m.playing = false; m.pacing {
			m.session.Cancel()
			return m.settle()
		}
		return nil
	case m.session != nil && m.session.Busy():
		m.complain(debug.ErrBusy)
		return nil
	}
	m.message, m.notices = message{}, nil
	m.playing, m.stepping, m.playedTo = true, false, time.Now()
	m.round++
	return m.frame(frameMsg{m.round, m.playedTo})
}

func (m *model) frame(msg frameMsg) tea.Cmd {
	if !m.playing || msg.round != m.round {
		return nil
	}
	next := tea.Tick(frameTime, func(at time.Time) tea.Msg { return frameMsg{msg.round, at} })
	if msg.at.Before(m.playedTo) {
		return next
	}
	// After a stall, such as a visit to the editor, play goes on from where it was.
	passed := min(msg.at.Sub(m.playedTo), 3*frameTime)
	m.playedTo = msg.at
	played := time.Duration(float64(passed) * speeds[m.speed])
	if m.robot != nil {
		m.robot.play(played)
		return next
	}
	if m.session.Busy() || m.session.Question() != 0 {
		return next
	}
	if err := m.session.Pace(played.Round(time.Millisecond)); err != nil {
		m.playing = false
		m.complain(err)
		return nil
	}
	m.pacing = true
	return tea.Batch(m.work(), next)
}

// afterPlay ends play when there is nothing more to play, and lingers on a timer's halt.
func (m *model) afterPlay() {
	s, paced := m.session, m.pacing
	m.pacing = false
	switch {
	case !m.playing || s.Question() != 0:
	case s.Stopped() == debug.AtError || s.Stopped() == debug.AtBreakpoint:
		m.playing = false
	case !paced && s.Result() == engine.Running:
	case !s.Hosting() && !s.InPast():
		m.playing = false
	case s.TimerHalted():
		m.playedTo = time.Now().Add(time.Duration(float64(dwell) / max(1, speeds[m.speed])))
	}
}

// haltTravel lights the nodes of a halt one after another, in the order in which it reached them.
type haltTravel struct {
	path  []engine.NodeID
	round int
}

type travelMsg struct{ round int }

const travelStep, longestTravel = 130 * time.Millisecond, 12

func (t *haltTravel) begin(s *debug.Session) tea.Cmd {
	if _, paused := s.Paused(); paused {
		return nil
	}
	var path []engine.NodeID
	for _, entry := range s.Recent() {
		if entry.What == debug.Happened && entry.Kind == engine.WasHalted && entry.Time == s.Machine().Now() && entry.Tick == s.Machine().Ticks() {
			path = append(path, entry.Node)
		}
	}
	if len(path) == 0 {
		return nil
	}
	t.path = path[:min(len(path), longestTravel)]
	t.round++
	return t.wait()
}

func (t *haltTravel) wait() tea.Cmd {
	round := t.round
	return tea.Tick(travelStep, func(time.Time) tea.Msg { return travelMsg{round} })
}

func (t *haltTravel) next(msg travelMsg) tea.Cmd {
	if msg.round != t.round || len(t.path) == 0 {
		return nil
	}
	t.path = t.path[1:]
	return t.wait()
}

func (t *haltTravel) at(id engine.NodeID) bool { return len(t.path) > 0 && t.path[0] == id }
