// Package playback plays a simulation or a recording in real time. On each frame it asks for as much as has gone by.
package playback

import (
	"time"

	"bttui/views/ui"
)

// FrameTime is the real time from one frame to the next.
const FrameTime = 33 * time.Millisecond

// Player is play in real time, at the context's speed.
type Player struct {
	ctx *ui.Context
	// advance plays that much simulated or recorded time.
	advance func(time.Duration) ui.Reply

	playing bool
	// round counts the starts, so that a frame from an earlier one can be told apart.
	round int
	// playedTo is the real time up to which it has played.
	playedTo time.Time
}

// New returns a player that is paused.
func New(ctx *ui.Context, advance func(time.Duration) ui.Reply) *Player {
	return &Player{ctx: ctx, advance: advance}
}

// Playing reports whether it has been started, and not stopped.
func (p *Player) Playing() bool { return p.playing }

// Start plays from now on.
func (p *Player) Start() ui.Reply {
	p.playing = true
	p.round++
	p.playedTo = time.Now()
	return p.frame(p.round, p.playedTo)
}

// Stop pauses it.
func (p *Player) Stop() { p.playing = false }

// Linger holds the picture for a while, and for less at a higher speed.
func (p *Player) Linger(pause time.Duration) {
	p.playedTo = time.Now().Add(time.Duration(float64(pause) / max(1, p.ctx.Speed.Factor())))
}

func (p *Player) frame(round int, now time.Time) ui.Reply {
	if !p.playing || round != p.round {
		return ui.Reply{}
	}
	next := ui.After(FrameTime, func(then time.Time) ui.Reply { return p.frame(round, then) })
	if now.Before(p.playedTo) {
		return next
	}
	// After a stall, such as a visit to the editor, play goes on from where it was.
	passed := min(now.Sub(p.playedTo), 3*FrameTime)
	p.playedTo = now
	return p.advance(time.Duration(float64(passed) * p.ctx.Speed.Factor())).And(next)
}
