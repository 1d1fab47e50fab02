package pane

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/views/overlay"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// search finds a text, in any case, in the pane that has the focus.
type search struct {
	ctx *ui.Context
	// focused returns what that pane has to search in.
	focused func() haystack
	// query is that of the last search, or empty.
	query string
}

// haystack is what a search goes through.
type haystack interface {
	// find selects the next match in a direction, going round the end. With direction 0 it begins at the selection itself,
	// and goes the way that suits it.
	find(query string, direction int) error
	// bookmark returns a function that brings the selection back to where it is now.
	bookmark() func()
}

// matches reports whether the search has found a node.
func (s *search) matches(spec *engine.Spec) bool {
	_, inTree := s.focused().(*Outline)
	return s.query != "" && inTree && mentions(spec, s.query)
}

// mentions looks in a node's name, type, ports and scripts.
func mentions(spec *engine.Spec, query string) bool {
	if text.IndexFold(spec.Name, query) >= 0 || text.IndexFold(spec.Type, query) >= 0 || isCalled(spec, query) {
		return true
	}
	for i := range spec.Ports {
		if binding := &spec.Ports[i]; binding.Given && text.IndexFold(binding.Text, query) >= 0 {
			return true
		}
	}
	return spec.ScriptAttributes != nil && text.IndexFold(scene.Attributes(spec), query) >= 0
}

// isCalled reports whether a query is a node's label, or a part of it, with its uid, as the screen names one of
// two namesakes. The uid may have yet to be typed.
func isCalled(spec *engine.Spec, query string) bool {
	label, uid, hasSign := strings.Cut(query, "#")
	if !hasSign || uid != "" && uid != strconv.Itoa(int(spec.ID)) {
		return false
	}
	if label == "" {
		return uid != ""
	}
	return text.IndexFold(spec.Label(), label) >= 0
}

// next selects the first match after or before the selection. With no query, it asks for one.
func (s *search) next(direction int) ui.Reply {
	if s.query == "" {
		return s.open()
	}
	s.find(direction)
	return ui.Reply{}
}

func (s *search) find(direction int) {
	s.ctx.ClearMessage()
	if s.query == "" {
		return
	}
	if err := s.focused().find(s.query, direction); err != nil {
		s.ctx.Complain(err)
	}
}

// open asks for a query, and selects a match as it is typed.
func (s *search) open() ui.Reply {
	goBack := s.focused().bookmark()
	restart := func(query string) {
		goBack()
		s.query = query
		s.find(0)
	}
	s.query = ""
	return ui.Open(overlay.NewField(s.ctx, overlay.FieldSpec{
		Label:     "/",
		Accept:    func(string) ui.Reply { return ui.Reply{} },
		Cancelled: func() { restart("") },
		Changed:   restart,
		Step:      s.find,
	}, ""))
}

// roundFrom yields every index of a list, beginning after one or, if the direction is 0, at it.
func roundFrom(start, count, direction, usual int) iter.Seq[int] {
	if direction == 0 {
		direction = usual
		start -= usual
	}
	return func(yield func(int) bool) {
		for step := 1; step <= count; step++ {
			if !yield(((start+step*direction)%count + count) % count) {
				return
			}
		}
	}
}

func (o *Outline) find(query string, direction int) error {
	for index := range roundFrom(int(o.selected-engine.Root), o.tree.Len(), direction, +1) {
		if spec := &o.tree.Specs[index]; mentions(spec, query) {
			o.Select(spec.ID)
			return nil
		}
	}
	return fmt.Errorf("no node matches %q", query)
}

func (o *Outline) bookmark() func() {
	before := *o
	return func() {
		// A reload may have renumbered the nodes.
		if o.tree == before.tree {
			o.Select(before.selected)
			o.Following = before.Following
		}
	}
}

// mostRowsDrawn bounds a search through a list whose rows have to be drawn to be read.
const mostRowsDrawn = 1500

// find goes backwards at first in the log, which is read from its end.
func (l *List) find(query string, direction int) error {
	content := l.fetch(Viewport{Rows: l.view.Rows, Cells: l.view.Cells, Focused: true})
	usual := +1
	if l.id == Log {
		usual = -1
	}
	words := content.Words
	if words == nil {
		words = func(index int) string { return content.Row(index).String() }
	}
	looked := 0
	for index := range roundFrom(l.scroll.Cursor, content.Count, direction, usual) {
		looked++
		found := text.IndexFold(words(index), query) >= 0
		if !found && (content.Words != nil || looked < mostRowsDrawn) {
			continue
		}
		l.scroll.Cursor = index
		l.moved = true
		if !found {
			return fmt.Errorf("none of %d rows matches %q; searching again goes on from here", looked, query)
		}
		return nil
	}
	return fmt.Errorf("nothing in this pane matches %q", query)
}

func (l *List) bookmark() func() {
	scroll, moved := l.scroll, l.moved
	return func() {
		l.scroll = scroll
		l.moved = moved
	}
}
