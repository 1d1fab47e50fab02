package replay

import (
	"bttui/engine"
	"bttui/engine/inspect"
)

// Excerpt returns a run with no journal that takes over the machine of an excerpt, and has the same host as this one. The world
// may vary some keys, whose slots are the excerpt's.
func (r *Run) Excerpt(of *engine.Excerpt, varied []inspect.Variation) *Run {
	excerpt := r.withoutHistory(of.Machine)
	excerpt.state.host = r.state.host
	excerpt.state.varied = varied
	return excerpt
}
