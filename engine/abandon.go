package engine

import (
	"errors"

	"bttui/engine/dialect"
)

// This file has the ways in which a search gives up a tick that it has seen before.

// Abandon unwinds the tick or the timer under way, which then ends in ErrAbandoned. It is for an Oracle or an observer
// of a machine that will be restored.
func Abandon() { panic(ErrAbandoned) }

// Attempt calls a function that may call Abandon outside any tick.
func Attempt(work func()) (err error) {
	defer catch(&err)
	work()
	return nil
}

// ErrAbandoned is about no node.
var ErrAbandoned = &Error{Node: &Spec{}, Err: errors.New("the search has abandoned this tick")}

// abandoning is how a tick is given up without a panic, which costs more than the tick itself.
type abandoning struct {
	// mayWindDown is set during an AbandonableTick, and windsDown once that has been given up.
	mayWindDown, windsDown bool
	// These are put back when it ends.
	mutedObserver func(*Event)
	metBefore     dialect.QuirkSet
}

// AbandonableTick is Tick for a search. Its error may be ErrAbandoned.
func (m *Machine) AbandonableTick() (Status, error) {
	m.mayWindDown = true
	result, err := m.Tick()
	if m.windsDown {
		m.observer = m.mutedObserver
		m.everMet = m.metBefore
		result, err = Idle, ErrAbandoned
	}
	m.abandoning = abandoning{}
	return result, err
}

// WindDown is a quicker Abandon for an Oracle, which must then answer RUNNING. Every further node of the tick returns that
// too, and nobody hears of it.
func (m *Machine) WindDown() {
	if !m.mayWindDown {
		Abandon()
	}
	m.abandoning = abandoning{windsDown: true, mutedObserver: m.observer, metBefore: m.everMet}
	m.observer = nil
	m.unwatchedSteps = 0
}
