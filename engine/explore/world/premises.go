package world

import (
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/inspect"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// Premises is what the answer of a search rests on.
type Premises struct {
	// Free are the nodes that may do anything, and Mocked those that do as they are told.
	Free, Mocked []engine.NodeID
	// Keys are those that the world may change between ticks.
	Keys []string
	// MocksFixTheRun is set if some nodes are mocked, and nothing at all is left to choose.
	MocksFixTheRun bool
	// Guesses are the controls and decorators that bttui only guesses at.
	Guesses []engine.NodeID
	// UnwrittenOutput is nil unless a free leaf has a port whose key the tree reads, and which no search writes.
	UnwrittenOutput *Output
	// Doubts are the quirks that were met, and in which the robot may differ from what bttui has guessed.
	Doubts []replay.QuirkMet
	Period time.Duration
}

// Output is a port of a stand-in.
type Output struct {
	Leaf      engine.NodeID
	Port, Key string
}

// PremisesOf returns those of any search from a run, without the doubts. The search itself may read some keys.
func PremisesOf(run *replay.Run, read ...blackboard.Key) Premises {
	m := run.Machine()
	var alsoRead []blackboard.Slot
	for _, key := range read {
		if ref, isKnown := m.Peek().Find(key); isKnown {
			alsoRead = append(alsoRead, ref.Slot)
		}
	}
	premises := Premises{Period: run.Host().Period, UnwrittenOutput: unwrittenOutput(m, alsoRead)}
	for spec := range m.Live() {
		switch {
		case IsFree(m, spec):
			premises.Free = append(premises.Free, spec.ID)
		case m.Mock(spec.ID) != nil:
			premises.Mocked = append(premises.Mocked, spec.ID)
		case spec.Kind.Origin == engine.Guess:
			premises.Guesses = append(premises.Guesses, spec.ID)
		}
	}
	for _, key := range changingKeys(m, run.Varied(), alsoRead, nil) {
		premises.Keys = append(premises.Keys, key.Name)
	}
	isOpen := func(id engine.NodeID) bool { return m.Mock(id).IsOpen() }
	hasChoices := len(premises.Free)+len(premises.Keys) > 0 || slices.ContainsFunc(premises.Mocked, isOpen) || mayOpenLater(run)
	premises.MocksFixTheRun = len(premises.Mocked) > 0 && !hasChoices
	return premises
}

// mayOpenLater reports whether a run has scheduled a line that could leave something to choose.
func mayOpenLater(run *replay.Run) bool {
	return slices.ContainsFunc(run.History().Journal(), func(in replay.Input) bool {
		at, _ := in.Command.(scenario.At)
		switch at.Then.(type) {
		case scenario.Mock, scenario.Vary:
			return true
		}
		return false
	})
}

// NoteDoubts adds those that the players of a world have met.
func (p *Premises) NoteDoubts(w *World) {
	tree := w.Tree
	for quirk := range dialect.Quirks() {
		isMet := slices.ContainsFunc(w.players, func(player *Player) bool { return player.machine.HasEverMet(quirk) })
		if !isMet || slices.ContainsFunc(p.Doubts, func(doubt replay.QuirkMet) bool { return doubt.Quirk == quirk }) {
			continue
		}
		if rivals := tree.Dialect.Rivals(quirk, tree.Guessed); rivals.Any() {
			p.Doubts = append(p.Doubts, replay.QuirkMet{Quirk: quirk, Rivals: rivals})
		}
	}
}

// FirstError returns the first that any player has noted, or nil.
func (w *World) FirstError() *engine.Error {
	for _, player := range w.players {
		if player.Error != nil {
			return player.Error
		}
	}
	return nil
}

// HiddenClockReader returns a node whose use of the clock no fingerprint shows, or 0. If there is one, a search that has
// seen every state has not seen every run.
func (w *World) HiddenClockReader() engine.NodeID {
	for _, player := range w.players {
		if id := player.machine.HiddenClockReader(); id != 0 {
			return id
		}
	}
	return 0
}

func unwrittenOutput(m *engine.Machine, alsoRead []blackboard.Slot) *Output {
	readers := readersOf(m)
	isRunHere := func(reader *engine.Spec) bool {
		return reader.Kind.Origin < engine.StandIn || reader.ScriptAttributes != nil
	}
	for spec := range m.Live() {
		if !inspect.IsStandIn(m, spec.ID) || spec.Kind.Finish != nil {
			continue
		}
		for _, binding := range spec.Ports {
			isRead := slices.Contains(alsoRead, binding.Ref.Slot) || slices.ContainsFunc(readers[binding.Ref.Slot], isRunHere)
			if binding.Key != "" && binding.Port.Direction != engine.In && isRead {
				return &Output{Leaf: spec.ID, Port: binding.Port.Name, Key: binding.Key}
			}
		}
	}
	return nil
}
