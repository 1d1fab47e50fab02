package proof

import (
	"iter"

	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/task"
)

// BothWays yields what comes of each scope of a rule on an excerpt and in the whole tree, if both searches can be finished.
func (p *Prover) BothWays(rule Rule) iter.Seq2[Attempt, Attempt] {
	// Where Nav2's nodes write messages, the model may let time pass without end. That spoils the proof of a promise in the
	// whole tree, but not in an excerpt that has no such node.
	if rule.Promise != nil && world.New(p.run, world.Options{}).HasTokens() {
		return func(func(Attempt, Attempt) bool) {}
	}
	uncut := *p
	uncut.cutter = nil
	return func(yield func(Attempt, Attempt) bool) {
		for coarse := range p.widenings(rule) {
			for g := range grains {
				s := p.scopeFor(rule, coarse.top, g)
				var onExcerpt, onWhole Attempt
				if p.try(task.Unlimited(), rule, s, explore.Glance, &onExcerpt) || uncut.try(task.Unlimited(), rule, s, explore.Glance, &onWhole) {
					break
				}
				if !yield(onExcerpt, onWhole) {
					return
				}
			}
		}
	}
}
