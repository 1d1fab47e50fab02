package statesets

import (
	"bttui/engine/explore"
	"bttui/engine/replay"
)

// A host answers replay.MaxBurst wake-ups at one instant, and after the next it sleeps all the same. To count them in each
// moment would make a thousand times as many. So the search first lets the host answer them all, and then asks which
// moments lie just that many ticks after the start of an instant. Those after one tick, two ticks and so on are layers,
// which soon die out or repeat.

// spin is the layers that follow some entries. Each holds the arrivals at its moments from the layer before.
type spin struct {
	// entry is nil if there are several.
	entry *moment
	// layers begins with that after one tick. From repeatsFrom on they repeat for ever.
	layers      [][]*arrival
	repeatsFrom int
}

// layer returns the one after some ticks, which must be at least 1.
func (s *spin) layer(ticks int) []*arrival {
	index := ticks - 1
	if index >= len(s.layers) {
		index = s.repeatsFrom + (index-s.repeatsFrom)%(len(s.layers)-s.repeatsFrom)
	}
	return s.layers[index]
}

// endSpins lets the host sleep wherever an instant that begins at a new entry can have had too many wake-ups.
func (h *host) endSpins() {
	entries := h.entries
	h.entries = nil
	found := h.spinFrom(entries)
	if found == nil {
		return
	}
	h.endSpin(found)
	for _, entry := range entries { // An aged run has the times of the very entry from which it has come.
		if entry.states.timed.aged == 0 || !h.goesOn() {
			continue
		}
		if own := h.spinFrom([]*moment{entry}); own != nil {
			own.entry = entry
			h.endSpin(own)
		}
	}
}

func (h *host) endSpin(found *spin) {
	for _, last := range found.layer(replay.MaxBurst + 1) {
		asleep, by := last.to.place, *last
		asleep.sleepLeft = h.loop.Period
		by.spin = found
		by.to = h.reach(asleep, &by, 0)
		if found.entry != nil {
			h.arrivals = append(h.arrivals, &by)
		}
	}
}

// spinFrom returns nil if every burst ends in time.
func (h *host) spinFrom(moments []*moment) *spin {
	found := &spin{}
	// after holds, by the hash of a layer's moments, the index of the layer that follows it.
	after := map[uint64]int{}
	for len(found.layers) <= replay.MaxBurst {
		var hash uint64
		for _, each := range moments {
			hash += explore.Mix(explore.Mix(0, uint64(each.number)), 1)
		}
		if index, isKnown := after[hash]; isKnown {
			found.repeatsFrom = index
			return found
		}
		after[hash] = len(found.layers)
		layer := h.layerAfter(moments)
		if len(layer) == 0 || !h.charge(len(layer)) {
			return nil
		}
		found.layers = append(found.layers, layer)
		moments = make([]*moment, len(layer))
		for i, each := range layer {
			moments[i] = each.to
		}
	}
	return found
}

func (h *host) layerAfter(moments []*moment) (layer []*arrival) {
	h.layers++
	for _, from := range moments {
		for _, next := range from.again {
			if next.to.layer != h.layers {
				next.to.layer = h.layers
				layer = append(layer, next)
			}
		}
	}
	return layer
}
