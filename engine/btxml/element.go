package btxml

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/beevik/etree"

	"bttui/engine/source"
)

// element is an XML element with the file it came from.
type element struct {
	*etree.Element
	in *document
}

// document is a parsed file.
type document struct {
	*source.File
	top             *etree.Document
	directives      directiveReader
	isFromMoveItPro bool
}

func (e element) children() iter.Seq[element] {
	return func(yield func(element) bool) {
		for _, token := range e.Child {
			if child, ok := token.(*etree.Element); ok && !yield(element{Element: child, in: e.in}) {
				return
			}
		}
	}
}

// descendants yields the element and all below it, in document order.
func (e element) descendants(yield func(element) bool) { e.visit(yield) }

func (e element) visit(yield func(element) bool) bool {
	if !yield(e) {
		return false
	}
	for child := range e.children() {
		if !child.visit(yield) {
			return false
		}
	}
	return true
}

func (e element) get(name string) string { return e.SelectAttrValue(name, "") }

// hasAny reports whether the element has one of some attributes.
func (e element) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return e.SelectAttr(name) != nil })
}

// placedElement is an element with the offset of its start tag. Every element of a document is one, except its top.
type placedElement struct {
	etree.Element
	offset int
}

// pos needs no table of offsets, whose lookups took a fifth of the time to load a large file.
func (e element) pos() source.Pos {
	if e.Element == &e.in.top.Element {
		return source.Pos{File: e.in.File}
	}
	return source.Pos{File: e.in.File, Offset: (*placedElement)(unsafe.Pointer(e.Element)).offset}
}

// attribute finds where an attribute is written. Only messages need that, so it scans the tag again.
func (e element) attribute(name string) attribute {
	s := scanner{file: e.in.File, at: e.pos().Offset + 1}
	s.name()
	const farthest = 100 // This keeps a tag with thousands of faulty attributes cheap.
	for i := 0; i < farthest && s.attributeFollows(); i++ {
		if found, err := s.attribute(); err != nil || found.name == name {
			return found
		}
	}
	return attribute{namePos: e.pos(), valuePos: e.pos()}
}

type attribute struct {
	name, raw         string
	namePos, valuePos source.Pos
}

// posOf returns the position of a byte of the decoded value.
func (a attribute) posOf(offset int) source.Pos {
	at := 0
	for offset > 0 && at < len(a.raw) {
		text, length := entity(a.raw[at:])
		offset -= len(text)
		at += length
	}
	return a.valuePos.Add(at)
}
