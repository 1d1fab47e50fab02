package world

import (
	"hash/maphash"
	"slices"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/outlook"
)

// place is where a player is inside a step. It sums up what the nodes that are in their ticks hold in variables, which
// no state of the machine shows.
type place struct {
	// asker is the node that waits for a decision, and topic says for which. Both are 0 if nothing waits.
	asker engine.NodeID
	topic uint64
	// frames holds a hash for each heard node that is in its tick: the ports that it has read, and what its children did.
	frames []uint64
	// returns is a hash of every return so far.
	returns        uint64
	inTick         bool
	isConstructing bool
	// settled holds the keys for which the world has made its choice in this tick, or else since the last.
	settled []*Key
}

// The topics of a node's questions. That of a key's is forKey plus its slot. A model's own topics have no asker.
const (
	forResult = iota + 1
	forStart
	forKey
)

func (p *place) reset() { *p = place{frames: p.frames[:0], settled: p.settled[:0]} }

func (p *place) wait(asker engine.NodeID, topic uint64) {
	p.asker = asker
	p.topic = topic
}

// mixIntoFrame adds a number to the hash of the innermost node that is in its tick.
func (p *place) mixIntoFrame(number uint64) {
	if len(p.frames) == 0 {
		p.frames = append(p.frames, 0) // A timer's halt has no node in its tick.
	}
	last := len(p.frames) - 1
	p.frames[last] = explore.Mix(p.frames[last], number)
}

// MarkTick says that a tick begins or has ended. Either way, the world may change its keys again.
func (p *Player) MarkTick(begins bool) {
	p.place.reset()
	p.place.inTick = begins
	if p.Recorder != nil {
		p.Recorder.lastTick = p.machine.Now()
	}
}

// IsInTick reports whether a tick is under way.
func (p *Player) IsInTick() bool { return p.place.inTick }

func (p *Player) context(further uint64) uint64 {
	at := &p.place
	sum := explore.Mix(further, at.topic<<32|uint64(at.asker))
	sum = explore.Mix(sum, uint64(p.Scheduled()))
	if at.asker != 0 {
		sum = explore.Mix(sum, p.machine.EntryStatuses(at.asker))
	}
	if at.inTick {
		sum++
	}
	if at.isConstructing {
		sum = explore.Mix(sum, 1)
	}
	for _, key := range at.settled {
		sum = explore.Mix(sum, uint64(key.slot))
	}
	for _, frame := range at.frames {
		sum = explore.Mix(sum, frame)
	}
	return sum
}

// chooseWhomToHear picks the nodes without whose events a place cannot be told from another. Hearing all is slow, so that
// is only for a tree in which a user's code, or a halt that ticks, can hold on to any result.
func (w *World) chooseWhomToHear() {
	w.heard = make([]bool, w.Tree.Len()+1)
	possible := outlook.Possible(w.Tree)
	for spec := range w.Tree.All() {
		holdsAnything := spec.Kind.Origin == engine.Custom && !spec.IsLeaf() || spec.Kind.Traits.Flow.TicksWhenHalted
		w.hearsAll = w.hearsAll || holdsAnything
		if possible.Can(spec.ID, engine.Skipped) || w.start.Machine().ForcedResult(spec.ID) == engine.Skipped || w.start.Scheduled() > 0 {
			w.heard[spec.ID] = true
			w.heard[spec.Parent] = true
		}
		if len(w.touched[spec.ID]) > 0 || readsPortsOnEntry(spec) {
			w.heard[spec.ID] = true
		}
	}
	for _, id := range w.options.Watched {
		w.heard[id] = true
	}
	w.heard[0] = false
}

// readsPortsOnEntry reports whether a branch may have read a key before its children changed that.
func readsPortsOnEntry(spec *engine.Spec) bool {
	return !spec.IsLeaf() && spec.Kind.Category != engine.SubTree && slices.ContainsFunc(spec.Ports, steersTick)
}

func steersTick(binding engine.Binding) bool {
	return binding.Key != "" && (binding.Port.Type.IsNumber() || binding.Port.Role == engine.SelectsCase)
}

func (p *Player) observe(event *engine.Event) {
	at := &p.place
	switch event.Kind {
	case engine.Entered:
		p.letWorldAct(event.Node)
		at.frames = append(at.frames, p.frameOnEntry(event.Node))
	case engine.Returned:
		p.noteReturn(event)
	case engine.WasHalted:
		p.letWorldAct(event.Node)
		// A halt can tick a leaf, and by then the halter holds its own result where the state does not show it.
		if kind := p.World.Tree.Spec(event.Node).Kind; kind.Traits.Flow.TicksWhenHalted || kind.Origin == engine.Custom && p.World.hearsAll {
			at.mixIntoFrame(at.returns)
		}
	default:
	}
	p.listener(event)
}

func (p *Player) noteReturn(event *engine.Event) {
	at, tree := &p.place, p.World.Tree
	at.frames = at.frames[:len(at.frames)-1]
	what := uint64(event.Node)<<8 | uint64(event.Status)
	at.returns = explore.Mix(at.returns, what)
	parent := tree.Spec(event.Node).Parent
	holdsOn := parent != 0 && tree.Spec(parent).Kind.Origin == engine.Custom
	if len(at.frames) > 0 && (holdsOn || event.Status == engine.Skipped) {
		at.mixIntoFrame(what)
	}
}

var valueSeed = maphash.MakeSeed()

func (p *Player) frameOnEntry(id engine.NodeID) (frame uint64) {
	spec := p.World.Tree.Spec(id)
	switch {
	case spec.IsLeaf() || spec.Kind.Category == engine.SubTree:
		return 0
	case spec.Kind.Origin == engine.Custom:
		return p.hash.Sum(0)
	}
	for _, binding := range spec.Ports {
		if steersTick(binding) {
			frame = explore.Mix(frame, maphash.Comparable(valueSeed, p.machine.Peek().Entry(binding.Ref.Slot).Value))
		}
	}
	return frame
}
