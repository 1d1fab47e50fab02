package simulation

import (
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/lint"
	"bttui/engine/source"
	"bttui/views/scene"
	"bttui/views/ui"
)

// findings is what is doubtful about the running tree: the session's warnings, and what the linter found.
type findings struct {
	session  *debug.Session
	warnings source.Problems
	// linted is what the linter found in the tree lintedOf. It is empty while the linter is at work.
	linted   source.Problems
	lintedOf *btxml.Built

	// all is the list that is shown, and byNode the first of it for each node that has any.
	all    source.Problems
	byNode map[engine.NodeID]*source.Problem
}

func (f *findings) count() int { return len(f.all) }

// refresh takes the session's warnings, and lints its tree in the background if that is new. It calls changed when
// the linter is done.
func (f *findings) refresh(changed func()) ui.Reply {
	built := f.session.Built()
	f.warnings = lint.Unsilenced(built.File, f.session.Warnings())
	if f.lintedOf == built {
		f.index()
		return ui.Reply{}
	}
	f.lintedOf = built
	f.linted = nil
	f.index()
	hostKeys := f.session.Files().HostKeys()
	return ui.Background(ui.Computing, func() source.Problems { return lint.Tree(built, hostKeys) }, func(found source.Problems) ui.Reply {
		if f.lintedOf == built {
			f.linted = found
			f.index()
			changed()
		}
		return ui.Reply{}
	})
}

// index gives each finding to the nodes in whose start tag it lies.
func (f *findings) index() {
	f.all = slices.Concat(f.linted, f.warnings)
	f.byNode = map[engine.NodeID]*source.Problem{}
	byTag := map[source.Pos]*source.Problem{}
	for i, finding := range slices.Backward(f.all) {
		if finding.Rule != "" && finding.Pos.Known() {
			byTag[tagOf(finding.Pos)] = &f.all[i]
		}
	}
	if len(byTag) == 0 {
		return
	}
	for spec := range f.lintedOf.All() {
		if finding := byTag[spec.Pos]; finding != nil {
			f.byNode[spec.ID] = finding
		}
	}
}

// tagOf returns the start of the tag that a position lies in.
func tagOf(pos source.Pos) source.Pos {
	upToPos := pos.File.Text[:min(pos.Offset+1, len(pos.File.Text))]
	pos.Offset = max(strings.LastIndexByte(upToPos, '<'), 0)
	return pos
}

func severityOf(finding *source.Problem) scene.Severity {
	if lint.LevelOf(finding.Rule) == lint.Error {
		return scene.Error
	}
	return scene.Warning
}

func withRule(words string, rule source.Rule) string {
	if rule == "" {
		return words
	}
	return words + " [" + string(rule) + "]"
}
