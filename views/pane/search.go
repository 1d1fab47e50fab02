package pane

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"bttui/engine"
	"bttui/views/overlay"
	"bttui/views/scene"
	"bttui/views/ui"
)

// search finds nodes by their name, type, ports or scripts, in any case.
type search struct {
	ctx     *ui.Context
	outline *Outline
	// found is told when a match has been selected.
	found func()
	// query is that of the last search, or empty.
	query string
}

func (s *search) matches(spec *engine.Spec) bool {
	if s.query == "" {
		return false
	}
	if containsFold(spec.Name, s.query) || containsFold(spec.Type, s.query) {
		return true
	}
	for i := range spec.Ports {
		if binding := &spec.Ports[i]; binding.Given && containsFold(binding.Text, s.query) {
			return true
		}
	}
	return spec.ScriptAttributes != nil && containsFold(scene.Attributes(spec), s.query)
}

// containsFold does not allocate, since a search looks at every node on every key.
func containsFold(text, part string) bool {
	// Setting this bit makes an ASCII letter lower case, which rules most places out cheaply.
	const lowerCase = 'a' - 'A'
	first := part[0]
	for i := 0; i+len(part) <= len(text); i++ {
		mayMatch := text[i]|lowerCase == first|lowerCase || first >= utf8.RuneSelf
		if mayMatch && strings.EqualFold(text[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

// next selects the first match after or before the selection. With no query, it asks for one.
func (s *search) next(direction int) ui.Reply {
	if s.query == "" {
		return s.open()
	}
	s.selectMatch(s.outline.selected, direction)
	return ui.Reply{}
}

// selectMatch selects the first match after or before a node, going round the end.
func (s *search) selectMatch(from engine.NodeID, direction int) {
	tree := s.outline.tree
	id := from
	for range tree.Len() {
		id += engine.NodeID(direction)
		switch {
		case id < engine.Root:
			id = engine.NodeID(tree.Len())
		case int(id) > tree.Len():
			id = engine.Root
		}
		if s.matches(tree.Spec(id)) {
			s.outline.Select(id)
			s.ctx.ClearMessage()
			s.found()
			return
		}
	}
	s.ctx.Complain(fmt.Errorf("no node matches %q", s.query))
}

// open asks for a query, and selects a match as it is typed.
func (s *search) open() ui.Reply {
	before := *s.outline
	restart := func(query string) {
		// A reload may have renumbered the nodes.
		if s.outline.tree == before.tree {
			s.outline.Select(before.selected)
			s.outline.Following = before.Following
		}
		s.query = query
		s.ctx.ClearMessage()
	}
	s.query = ""
	return ui.Open(overlay.NewField(s.ctx, overlay.FieldSpec{
		Label:     "/",
		Accept:    func(string) ui.Reply { return ui.Reply{} },
		Cancelled: func() { restart("") },
		Changed: func(typed string) {
			restart(typed)
			if typed != "" {
				s.selectMatch(s.outline.selected-1, +1)
			}
		},
		Step: func(direction int) {
			if s.query != "" {
				s.selectMatch(s.outline.selected, direction)
			}
		},
	}, ""))
}
