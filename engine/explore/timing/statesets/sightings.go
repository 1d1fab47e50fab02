package statesets

import (
	"slices"

	"bttui/engine"
)

// This file follows the runs of the node that a walk is about, and keeps an example of each thing that they show.

func (w *walk) sighting() *Sighting { return &w.seen[w.from.own.node] }

// begin is for the start of a tick or a halt.
func (w *walk) begin() {
	seen := w.sighting()
	switch {
	case w.by.act == engine.ActTick && !w.run.isOpen:
		w.run = run{isOpen: true}
		w.keepFirst(&seen.Started, way{})
	case w.by == cause{act: engine.ActHalt, status: engine.Running} && w.run.isOpen:
		w.run = run{}
		w.keepFirst(&seen.Halted, way{})
	}
}

// noteLoop is for a tick that may have come back to where it was, and so may hold up all the nodes above.
func (w *walk) noteLoop(sofar way) {
	example := w.example(sofar)
	for node := w.from.own.node; node != 0 && w.seen[node].LoopsInTick == nil; node = w.tree.Spec(node).Parent {
		w.seen[node].LoopsInTick = example
	}
}

// runAfter returns the run that is left when a tick has returned a status, or a halt has ended.
func (w *walk) runAfter(returned engine.Status, sofar way) run {
	seen := w.sighting()
	switch {
	case returned == engine.Running:
		return w.run
	case returned == engine.Skipped:
		w.keepFirst(&seen.Skipped, sofar)
	case returned.Done():
		if w.run.age < w.watches[w.from.own.node].limit {
			w.noteTime(sofar)
		}
	}
	return run{}
}

// noteTime is for a run that has its result at an age which is known.
func (w *walk) noteTime(sofar way) {
	seen, age := w.sighting(), w.run.age
	if seen.Fastest == nil || age < seen.Shortest {
		seen.Fastest, seen.Shortest = w.example(sofar), age
	}
	if seen.Slowest == nil || age > seen.Longest {
		seen.Slowest, seen.Longest = w.example(sofar), age
	}
}

func (w *walk) keepFirst(kept **Example, sofar way) {
	if *kept == nil {
		*kept = w.example(sofar)
	}
}

// example returns a run that gets to where the walk stands.
func (w *walk) example(sofar way) *Example {
	frames := slices.Clone(w.frames)
	frames[len(frames)-1].trail = sofar.trail
	w.charge(len(frames))
	return &Example{step: w.step, frames: frames}
}
