package replay

import (
	"iter"

	"bttui/engine"
	"bttui/engine/scenario"
)

// ticker ticks a machine in a coroutine, so that a tick can pause at any point. The zero ticker is ready.
type ticker struct {
	// open is set while a tick is under way in the coroutine, and at is then its latest point.
	open bool
	at   engine.Event
	// anchor is where the journal wants the tick to pause next, or nil.
	anchor *anchor
	// everyPoint is set if the run hears of every point of the tick.
	everyPoint bool
	// slicesTicks is set if a listener that wants every event is reason enough to pause a long tick now and then.
	slicesTicks bool

	resume  func() (paused, alive bool)
	stop    func()
	suspend func(paused bool) bool
	result  engine.Status
	err     error
}

// abandoned is the panic that unwinds the coroutine of a tick that will never be finished.
type abandoned struct{}

// begin opens a tick. The coroutine is made when a tick first needs it, and serves the later ones too.
func (t *ticker) begin(machine *engine.Machine) {
	t.open = true
	if t.resume != nil {
		return
	}
	t.resume, t.stop = iter.Pull(func(suspend func(bool) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (abandoned{}) {
				panic(cause)
			}
		}()
		t.suspend = suspend
		for {
			t.result, t.err = machine.Tick()
			if !suspend(false) {
				return
			}
		}
	})
}

// pause is called inside a tick, and returns when the run goes on with it.
func (t *ticker) pause() {
	if !t.suspend(true) {
		panic(abandoned{})
	}
}

// abandon ends the coroutine, and with it the open tick if there is one.
func (t *ticker) abandon() {
	if t.resume != nil {
		t.stop()
	}
	*t = ticker{slicesTicks: t.slicesTicks}
}

// anchor is a point of a tick, named so that it can be found again in an edited tree.
type anchor struct {
	node  engine.NodeID
	until scenario.Until
}

func (a *anchor) matches(event *engine.Event) bool {
	samePlace := event.Node == a.node && event.Kind == a.until.Point && event.Statement == a.until.Statement
	return samePlace && max(event.Visit, 1) >= a.until.Visit
}

// reached falls back on the root's return, which is the last point of any tick.
func (a *anchor) reached(event *engine.Event) bool {
	return a.matches(event) || event.Kind == engine.Returned && event.Node == engine.Root
}

// isPoint reports whether a tick can pause at a kind of event.
func isPoint(kind engine.EventKind) bool {
	switch kind {
	case engine.Entered, engine.Returned, engine.WasHalted, engine.Asked, engine.Reached:
		return true
	default:
		return false
	}
}
