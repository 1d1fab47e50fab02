package btxml

import (
	"strings"

	"bttui/engine/source"
)

// Directive is a comment that begins with "bttui:". It is about the element whose start tag ends on the
// same line before it, or else about the next one, and all that is inside that.
type Directive struct {
	Pos      source.Pos
	Text     string
	From, To int // The element lies between these offsets.
}

// Covers reports whether a position lies in the directive's element.
func (d *Directive) Covers(pos source.Pos) bool {
	return pos.File == d.Pos.File && d.From <= pos.Offset && pos.Offset < d.To
}

// directiveReader ties comments to elements as a file is scanned.
type directiveReader struct {
	found   []Directive
	waiting int // This many of the last that were found have no element yet.
	// open holds indexes into found, by the offset of their element, until that element ends.
	open    map[int][]int
	lastTag startTag
}

// startTag is where a start tag lies, and whether it is also the end of its element.
type startTag struct {
	from, to int
	empty    bool
}

// comment hears of a comment or a declaration.
func (r *directiveReader) comment(start source.Pos, end int) {
	comment, isComment := strings.CutPrefix(start.File.Text[start.Offset:end], "<!--")
	text, isDirective := strings.CutPrefix(strings.TrimSpace(strings.TrimSuffix(comment, "-->")), "bttui:")
	if !isComment || !isDirective {
		return
	}
	r.found = append(r.found, Directive{Pos: start, Text: strings.TrimSpace(text)})
	followsTag := r.lastTag.to != 0 && strings.Trim(start.File.Text[r.lastTag.to:start.Offset], " \t") == ""
	if !followsTag {
		r.waiting++
		return
	}
	r.tieToLastTag(len(r.found) - 1)
	if r.lastTag.empty {
		r.closed(r.lastTag.from, r.lastTag.to)
	}
}

func (r *directiveReader) tieToLastTag(index int) {
	from := r.lastTag.from
	r.found[index].From = from
	r.open = with(r.open, from, append(r.open[from], index))
}

// opened hears of a start tag.
func (r *directiveReader) opened(from, to int) {
	r.lastTag = startTag{from: from, to: to}
	for index := len(r.found) - r.waiting; index < len(r.found); index++ {
		r.tieToLastTag(index)
	}
	r.waiting = 0
}

// closed hears of the end of an element.
func (r *directiveReader) closed(from, to int) {
	r.lastTag.empty = to == r.lastTag.to
	for _, index := range r.open[from] {
		r.found[index].To = to
	}
	delete(r.open, from)
}

// Directives returns those of every file that the trees come from.
func (f *TreeFile) Directives() []Directive {
	var all []Directive
	seen := map[*source.File]bool{}
	add := func(d *document) {
		if !seen[d.File] {
			seen[d.File] = true
			all = append(all, d.directives.found...)
		}
	}
	add(f.own)
	for _, id := range f.TreeIDs() {
		add(f.trees[id].in)
	}
	return all
}
