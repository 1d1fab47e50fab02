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
	From, To int // the element's offsets
}

// Covers reports whether a position lies in the directive's element.
func (d *Directive) Covers(pos source.Pos) bool {
	return pos.File == d.Pos.File && d.From <= pos.Offset && pos.Offset < d.To
}

// directives ties comments to elements as a file is scanned.
type directives struct {
	list    []Directive
	waiting int           // how many of the last have no element yet
	unended map[int][]int // indexes, by the offset of an element that is still open
	// Of the latest start tag: its offsets, and whether it is also its element's end.
	from, to int
	empty    bool
}

func (d *directives) readDirective(start source.Pos, end int) {
	comment, isComment := strings.CutPrefix(start.File.Text[start.Offset:end], "<!--")
	text, ours := strings.CutPrefix(strings.TrimSpace(strings.TrimSuffix(comment, "-->")), "bttui:")
	if !isComment || !ours {
		return
	}
	d.list = append(d.list, Directive{Pos: start, Text: strings.TrimSpace(text)})
	if d.to == 0 || strings.Trim(start.File.Text[d.to:start.Offset], " \t") != "" {
		d.waiting++
	} else if d.tie(len(d.list) - 1); d.empty {
		d.closed(d.from, d.to)
	}
}

func (d *directives) tie(index int) {
	d.list[index].From = d.from
	d.unended = with(d.unended, d.from, append(d.unended[d.from], index))
}

func (d *directives) opened(from, to int) {
	for d.from, d.to, d.empty = from, to, false; d.waiting > 0; d.waiting-- {
		d.tie(len(d.list) - d.waiting)
	}
}

func (d *directives) closed(from, to int) {
	d.empty = to == d.to
	for _, index := range d.unended[from] {
		d.list[index].To = to
	}
	delete(d.unended, from)
}

// Directives returns those of every file that the project's trees come from.
func (p *TreeFile) Directives() (all []Directive) {
	seen := map[*source.File]bool{}
	add := func(d *document) {
		if !seen[d.File] {
			seen[d.File], all = true, append(all, d.list...)
		}
	}
	add(p.own)
	for _, id := range p.treeIDs() {
		add(p.trees[id].in)
	}
	return all
}
