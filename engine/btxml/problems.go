package btxml

import (
	"cmp"
	"fmt"
	"iter"

	"bttui/engine"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// problemLog gathers what is wrong with one tree as that is built, and bounds what a tree full of faults can cost.
type problemLog struct {
	errors, warnings source.Problems
	quota            source.Quota
	suggestions      int
}

// suggest is spelling.Suggest for the first thousand names, since each costs a search.
func (p *problemLog) suggest(word string, candidates iter.Seq[string]) string {
	const most = 1_000
	p.suggestions++
	if p.suggestions > most {
		return ""
	}
	return spelling.Suggest(word, candidates)
}

// fail keeps the tree from opening. It is for a `like` that cannot be followed. A fault in the file itself only marks its node.
func (p *problemLog) fail(rule source.Rule, pos source.Pos, format string, args ...any) {
	p.errors = p.quota.Append(p.errors, rule.Problemf(pos, format, args...))
}

func (p *problemLog) warn(rule source.Rule, pos source.Pos, format string, args ...any) {
	p.warnings = p.quota.Append(p.warnings, rule.Problemf(pos, format, args...))
}

// fault marks a node that opens but cannot tick.
func (p *problemLog) fault(rule source.Rule, spec *engine.Spec, format string, args ...any) {
	if spec.Fault == "" {
		spec.Fault = fmt.Sprintf(format, args...)
		p.warn(rule, spec.Pos, "%s cannot run: %s", spec.Label(), spec.Fault)
	}
}

// faultAt is fault for one of a node's attributes. It reports each, and the node keeps the first.
func (p *problemLog) faultAt(rule source.Rule, spec *engine.Spec, pos source.Pos, format string, args ...any) {
	problem := rule.Problemf(pos, format, args...)
	spec.Fault = cmp.Or(spec.Fault, problem.Message)
	p.warnings = p.quota.Append(p.warnings, problem)
}
