// Package export makes what can be shared outside a terminal: a tree as SVG or Mermaid, a timeline as SVG, and the
// summary of a run as Markdown.
//
// A Source gathers a Figure, a Chart or a Summary from a simulation or a recording. Those share nothing that changes
// with it, so another goroutine can write them.
package export

import (
	"iter"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/views/scene"
	"bttui/views/text"
)

// Folds reports whether a node's children are left out. It may be nil, for none.
type Folds func(engine.NodeID) bool

// shown yields the nodes of a tree that no fold hides, depth first.
func (folded Folds) shown(tree *engine.Tree) iter.Seq[*engine.Spec] {
	return func(yield func(*engine.Spec) bool) {
		for id := engine.Root; int(id) <= tree.Len(); id++ {
			spec := tree.Spec(id)
			if !yield(spec) {
				return
			}
			if folded != nil && folded(id) {
				id = spec.Last
			}
		}
	}
}

// Figure is a tree to draw, at a moment or before any run.
type Figure struct {
	Title    string
	Captions []string
	nodes    []figureNode
}

type figureNode struct {
	scene.Node
	spec *engine.Spec
	// parent is an index into the figure's nodes.
	parent int
	// hidden counts the nodes that are folded away below it.
	hidden int
}

// FigureOf describes each node that is not folded away.
func FigureOf(tree *engine.Tree, folded Folds, describe func(engine.NodeID) scene.Node) *Figure {
	f := &Figure{}
	indexes := map[engine.NodeID]int{}
	for spec := range folded.shown(tree) {
		node := figureNode{Node: describe(spec.ID), spec: spec, parent: indexes[spec.Parent]}
		// These belong to the run, which may move on.
		node.Recent = nil
		node.Counts = nil
		if folded != nil && folded(spec.ID) {
			node.hidden = int(spec.Last - spec.ID)
		}
		indexes[spec.ID] = len(f.nodes)
		f.nodes = append(f.nodes, node)
	}
	return f
}

// kind returns the node's type if its name or its sign does not tell that.
func (n *figureNode) kind() string {
	if n.Label == n.Type || n.Symbol.IsControl() && strings.EqualFold(n.Type, n.Symbol.String()) {
		return ""
	}
	return n.Type
}

// settings returns the first few constants and scripts that the file gives the node. A leaf's keys and long
// constants, such as the names of topics, say little in a picture.
func (n *figureNode) settings() (lines []string) {
	const most, longest = 2, 24
	for _, binding := range n.spec.Ports {
		line := setting(binding.Port.Name, binding.Text)
		isBrief := binding.Key == "" && text.Width(line) <= longest
		decides := binding.Script != nil || !n.spec.IsLeaf() && n.Category != engine.SubTree
		if binding.Given && binding.Text != "" && (isBrief || decides) {
			lines = append(lines, line)
		}
	}
	if n.spec.ScriptAttributes != nil {
		// A guard changes what the picture means, so it goes first.
		var guards []string
		for attribute, code := range n.spec.ScriptAttributes {
			if code != nil {
				guards = append(guards, setting(engine.ScriptAttributeNames[attribute], code.Text))
			}
		}
		lines = append(guards, lines...)
	}
	if len(lines) > most {
		lines = append(lines[:most-1], lines[most-1]+" …")
	}
	return lines
}

func setting(name, value string) string {
	value = strings.Join(strings.Fields(value), " ")
	if name == "code" {
		return value
	}
	return name + "=" + value
}

// progress says how far the node has got, or is empty.
func (n *figureNode) progress() string {
	const precision = time.Millisecond
	switch p := n.Progress; {
	case p.Timed:
		return "for " + engine.Span(p.RunningFor.Round(precision))
	case p.CountsChildren():
		return ""
	case p.Counter.Of != 0:
		return p.Counter.Join(" of ")
	case p.Summary == "" && p.Span > 0:
		return engine.Span((p.Span - p.Passed).Round(precision)) + " left"
	}
	return n.Progress.Summary
}

// remark says what is folded away below the node, and whether it runs otherwise than it would on the robot.
func (n *figureNode) remark() string {
	var parts []string
	if n.Badge == scene.Broken || n.Badge == scene.Guess || n.Badge == scene.Forced {
		parts = append(parts, n.Badge.String())
	}
	if n.hidden > 0 {
		parts = append(parts, "+ "+prose.Count(n.hidden, "node"))
	}
	return strings.Join(parts, ", ")
}
