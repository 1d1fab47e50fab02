package diagram

import (
	"strconv"
	"strings"
	"unicode"

	"bttui/engine"
	"bttui/views/diagram/tidy"
	"bttui/views/scene"
	"bttui/views/text"
)

// scale is one size in which a tree can be drawn.
type scale struct {
	// boxed draws a frame around each node. Without it, a node is one row between brackets.
	boxed bool
	// nameCells is the width at which a name goes on in another row or, with no frame, is cut.
	nameCells int
	// margin is the room between a name and its frame.
	margin int
	// detailed adds a row with a node's ports or type.
	detailed bool
	spacing  tidy.Spacing
}

var (
	narrowBoxes = scale{boxed: true, nameCells: 12, spacing: tidy.Spacing{Across: 1, Down: 1}}
	brackets    = scale{nameCells: 30, spacing: tidy.Spacing{Across: 2, Down: 1}}

	// scales are tried in this order.
	scales = []scale{
		{boxed: true, nameCells: 24, margin: 1, detailed: true, spacing: tidy.Spacing{Across: 3, Down: 1, Levelled: true}},
		{boxed: true, nameCells: 24, margin: 1, spacing: tidy.Spacing{Across: 2, Down: 1, Levelled: true}},
		{boxed: true, nameCells: 18, margin: 1, spacing: tidy.Spacing{Across: 1, Down: 1}},
		{boxed: true, nameCells: 12, margin: 1, spacing: tidy.Spacing{Across: 1, Down: 1}},
		narrowBoxes,
		{boxed: true, nameCells: 10, spacing: tidy.Spacing{Across: 1, Down: 1}},
		{nameCells: 30, spacing: tidy.Spacing{Across: 3, Down: 1}},
		brackets,
		{nameCells: 30, spacing: tidy.Spacing{Across: 1, Down: 1}},
	}
)

// levelRows is how many rows a level of the tree usually takes.
func (s *scale) levelRows() int {
	if s.boxed {
		return 5
	}
	return 2
}

// face is what is written in a node, and the room that it takes. It does not depend on the run, so nothing moves
// while the tree is ticked.
type face struct {
	symbol scene.Symbol
	// name has a control's sign before it.
	name []string
	// detail is the row below the name. A decorator always has one, which gives way to its progress.
	detail        string
	width, height int
}

const (
	frameCells = 2
	// progressCells is the room that a decorator keeps for its countdown, its attempt or its type.
	progressCells = 11
	// leastInside leaves room in a frame for the status and for a mark on each side of it.
	leastInside  = 5
	mostNameRows = 4
)

// faceOf measures a node, of which some descendants may be hidden.
func (s *scale) faceOf(tree *engine.Tree, spec *engine.Spec, hidden int) face {
	f := face{symbol: scene.SymbolOf(spec.Kind)}
	longest := s.nameCells
	if s.boxed {
		longest *= mostNameRows
	}
	label := cut(tree.Called(spec.ID), longest)
	if wrapped := scene.Wrapped(tree, spec); hidden > 0 && wrapped != nil {
		label += " › " + cut(wrapped.Label(), longest)
	}
	if f.symbol.IsControl() {
		label = f.symbol.Sign() + " " + label
	}
	if !s.boxed {
		f.name = []string{label}
		opening, closing := bracketsOf(f.symbol)
		const statusCells = 1
		f.width = text.Width(opening+f.name[0]+closing+foldNote(hidden)) + statusCells
		f.height = 1
		return f
	}
	f.name = wrapName(label, s.nameCells)
	inside := 0
	for _, row := range f.name {
		inside = max(inside, text.Width(row))
	}
	f.height = len(f.name) + frameCells
	isDiamond := f.symbol.Shape() == scene.Diamond
	if isDiamond && detailOf(spec, progressCells) != "" {
		inside = max(inside, progressCells)
	}
	if s.detailed {
		f.detail = detailOf(spec, s.nameCells)
		inside = max(inside, text.Width(f.detail))
	} else if isDiamond {
		f.detail = detailOf(spec, inside+2*s.margin)
	}
	if isDiamond && f.detail == "" {
		f.detail = f.symbol.Sign()
	}
	if f.detail != "" {
		f.height++
	}
	f.width = max(inside+2*s.margin, leastInside, len(foldNote(hidden))+1) + frameCells
	return f
}

// withCaption makes room for a caption: in the bottom of a frame, or else in a row below the name.
func (f face) withCaption(s *scale, cells int) face {
	const widestCorners = 4
	switch {
	case cells == 0:
	case s.boxed:
		f.width = max(f.width, cells+widestCorners)
	default:
		f.width = max(f.width, cells)
		f.height++
	}
	return f
}

// foldNote says how many nodes a fold hides.
func foldNote(hidden int) string {
	if hidden == 0 {
		return ""
	}
	return " +" + strconv.Itoa(hidden)
}

func bracketsOf(symbol scene.Symbol) (opening, closing string) {
	switch {
	case symbol.IsControl():
		return "", ""
	case symbol.Shape() == scene.Rounded:
		return "(", ")"
	case symbol.Shape() == scene.Diamond:
		return "<", ">"
	case symbol.Shape() == scene.Doubled:
		return "[[", "]]"
	}
	return "[", "]"
}

// detailOf returns what best tells a node from others of its name: its ports, or else its type.
func detailOf(spec *engine.Spec, cells int) string {
	var values []string
	for _, binding := range spec.Ports {
		if binding.Given {
			values = append(values, strings.Join(strings.Fields(binding.Text), " "))
		}
	}
	attributes := scene.Attributes(spec)
	isNamed := spec.Label() != spec.Type
	switch {
	case isNamed && (attributes == "" || spec.Kind.Category == engine.Control):
		return cut(spec.Type, cells)
	case text.Width(attributes) <= cells || len(values) == 0 || spec.Kind.Category == engine.Control:
		return cut(attributes, cells)
	}
	return cut(strings.Join(values, ", "), cells)
}

func cut(words string, cells int) string { return text.New(text.Plain, words).Cut(cells).String() }

// wrapName breaks a name between its words, which may be written in CamelCase.
func wrapName(name string, cells int) (rows []string) {
	current := ""
	for _, word := range wordsOf(name) {
		if current != "" && text.Width(strings.TrimSpace(current+word)) > cells {
			rows = append(rows, strings.TrimSpace(current))
			current = ""
		}
		current += word
		// A word may stand out a little, since that reads better than a break inside it.
		const slack = 2
		if word := text.New(text.Plain, strings.TrimSpace(current)); word.Width() > cells+slack {
			pieces := word.Wrap(cells, 0)
			for _, piece := range pieces[:len(pieces)-1] {
				rows = append(rows, piece.String())
			}
			current = pieces[len(pieces)-1].String() + current[len(strings.TrimRight(current, " ")):]
		}
	}
	rows = append(rows, strings.TrimSpace(current))
	if len(rows) > mostNameRows {
		rows = append(rows[:mostNameRows-1], cut(strings.Join(rows[mostNameRows-1:], "")+"…", cells))
	}
	return rows
}

// wordsOf splits a name after each separator, before a uid, and before each capital that begins a word.
func wordsOf(name string) (words []string) {
	letters := []rune(name)
	start := 0
	for i := 1; i < len(letters); i++ {
		endsCapitals := i+1 < len(letters) && unicode.IsLower(letters[i+1])
		beginsWord := unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || endsCapitals)
		if beginsWord || letters[i] == '#' || strings.ContainsRune(" _-/.", letters[i-1]) {
			words = append(words, string(letters[start:i]))
			start = i
		}
	}
	return append(words, string(letters[start:]))
}
