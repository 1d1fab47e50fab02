package export

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"bttui/views/diagram/tidy"
	"bttui/views/scene"
)

// WriteDiagram draws some figures, one above another, as an SVG.
func WriteDiagram(out io.Writer, figures ...*Figure) error {
	const gap, narrowestLegend = 18, 420
	var c canvas
	var titles []string
	width, top := 0, margin
	for _, f := range figures {
		titles = append(titles, f.Title)
		headingWidth, headingHeight := c.heading(top, f.Title, f.Captions)
		top += headingHeight + gap
		treeWidth, treeHeight := c.tree(f, top, headingWidth)
		top += treeHeight + gap + gap/2
		width = max(width, headingWidth, treeWidth)
	}
	legendWidth, legendHeight := c.legend(top, max(width, narrowestLegend), c.diagramKeys(figures))
	return c.writeTo(out, strings.Join(titles, ", "), max(width, legendWidth)+2*margin, top+legendHeight+margin)
}

// tree draws a figure below a height, in the middle of some room if it is narrower. It returns its size.
func (c *canvas) tree(f *Figure, top, room int) (width, height int) {
	labels := make([]label, len(f.nodes))
	boxes := make([]tidy.Box, len(f.nodes))
	for i := range f.nodes {
		labels[i] = labelOf(&f.nodes[i])
		boxes[i].Parent = f.nodes[i].parent
		boxes[i].Width, boxes[i].Height = labels[i].sizeIn(f.nodes[i].Symbol.Shape())
	}
	width, height = tidy.Arrange(boxes, tidy.Spacing{Across: 14, Down: edgeHeight, Levelled: true})
	for i := range boxes {
		boxes[i].X += margin + max(room-width, 0)/2
		boxes[i].Y += top
	}
	// The edges are one path, so that they are no darker where they run together.
	var plainEdges strings.Builder
	for i := 1; i < len(boxes); i++ {
		plainEdges.WriteString(edge(boxes[f.nodes[i].parent], boxes[i]))
	}
	c.add(`<path d="%s" fill="none" stroke="%s" stroke-width="1.25"/>`, plainEdges.String(), lineInk)
	for i := 1; i < len(boxes); i++ {
		node := &f.nodes[i]
		if shown, _ := lookOf(&node.Node); shown != nil && (node.Running || shown == &inTickLook) {
			c.add(`<path d="%s" fill="none" stroke="%s" stroke-width="3" stroke-linejoin="round"/>`, edge(boxes[node.parent], boxes[i]), shown.ink)
		}
	}
	for i, box := range boxes {
		c.node(&f.nodes[i], labels[i], rectangle{x: box.X, y: box.Y, width: box.Width, height: box.Height})
	}
	return width, height
}

const edgeHeight = 30

// edge returns a path that goes down, across and down again, so that it passes behind no other node.
func edge(parent, child tidy.Box) string {
	return fmt.Sprintf("M%d %dV%dH%dV%d", parent.Centre(), parent.Bottom(), child.Y-edgeHeight/2, child.Centre(), child.Y)
}

func (c *canvas) node(node *figureNode, words label, at rectangle) {
	fill, stroke, thickness := paper, ink, 1.25
	if node.Symbol.IsControl() {
		fill = shade
	}
	shown, isEarlier := lookOf(&node.Node)
	if shown != nil && !isEarlier {
		fill, stroke, thickness = shown.tint, shown.ink, 2
	}
	paint := fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="%g"`, fill, stroke, thickness)
	if node.Badge == scene.Guess || node.Badge == scene.Broken {
		paint += ` stroke-dasharray="5 3"`
	}
	c.add("<g><title>%s</title>", escaped(tooltip(node)))
	if node.hidden > 0 {
		const offset = 4
		c.shape(node.Symbol.Shape(), rectangle{x: at.x + offset, y: at.y + offset, width: at.width, height: at.height}, paint)
	}
	c.shape(node.Symbol.Shape(), at, paint)

	centre := at.x + at.width/2
	top := at.y + (at.height-words.height())/2
	if words.hasSign {
		c.symbol(centre, top+signHeight/2-1, 1, node.Symbol)
		top += signHeight
	}
	for _, part := range words.parts {
		c.write(centre, top-1, part.font, atMiddle, part.lines...)
		top += len(part.lines) * part.font.leading()
	}
	switch {
	case shown == nil:
	case node.Symbol.Shape() == scene.Diamond:
		c.badge(centre+at.width/4+4, at.y+at.height/4-4, 1, shown, isEarlier)
	default:
		c.badge(at.x+at.width-3, at.y+1, 1, shown, isEarlier)
	}
	c.add("</g>")
}

// tooltip has in full what the box may have cut.
func tooltip(node *figureNode) string {
	words := node.Label
	if node.Type != node.Label {
		words += " (" + node.Type + ")"
	}
	if node.Attributes != "" {
		words += " " + node.Attributes
	}
	if shown, _ := lookOf(&node.Node); shown != nil {
		words += ": " + shown.word
	}
	return words
}

// label is what stands inside a node's outline.
type label struct {
	hasSign bool
	parts   []labelPart
}

type labelPart struct {
	font  font
	lines []string
}

const signHeight = 22

func labelOf(node *figureNode) label {
	const nameWidth, detailWidth, mostNameLines = 104, 140, 4
	nameFont := font{size: 13, fill: ink}
	detailFont := font{size: 10, fill: dimInk}
	l := label{hasSign: node.Symbol.IsControl()}
	add := func(f font, words string, width, mostLines int) {
		if words != "" {
			l.parts = append(l.parts, labelPart{font: f, lines: f.wrap(words, width, mostLines, beginsPart)})
		}
	}
	width := nameWidth
	if !node.spec.IsLeaf() {
		// A branch has the room of its children to itself.
		width += nameWidth / 2
	}
	add(nameFont, node.Label, width, mostNameLines)
	add(detailFont, node.kind(), detailWidth, 2)
	for _, line := range node.settings() {
		add(detailFont, line, detailWidth, 2)
	}
	add(font{size: 11, fill: "#0a6c74", bold: true}, node.progress(), detailWidth, 2)
	add(font{size: 10, fill: ink, bold: true}, node.remark(), detailWidth, 1)
	return l
}

func (l label) height() (height int) {
	if l.hasSign {
		height = signHeight
	}
	for _, part := range l.parts {
		height += len(part.lines) * part.font.leading()
	}
	return height
}

// sizeIn returns that of an outline which holds the label. The width is even, so that the edges meet its middle.
func (l label) sizeIn(shape scene.Shape) (width, height int) {
	const narrowest, lowest = 44, 34
	across, down := 8, 7
	if shape != scene.Square {
		across = 12
	}
	height = max(l.height()+2*down, lowest)
	if shape == scene.Diamond {
		across = 6
		height = l.height()*2 + 2*down + 6
	}
	top := -l.height() / 2
	for _, part := range l.parts {
		for _, line := range part.lines {
			needed := float64(part.font.width(strings.TrimRight(line, " ")) + 2*across)
			if shape == scene.Diamond {
				// It narrows towards its tips, so a line needs more the further it is from the middle.
				farthest := max(-top, top+part.font.leading()) - 2
				needed /= 1 - 2*float64(farthest)/float64(height)
			}
			width = max(width, int(math.Ceil(needed)))
			top += part.font.leading()
		}
	}
	width = max(width, narrowest)
	return width + width%2, height
}

// diagramKeys explains the symbols and the states that some figures have.
func (c *canvas) diagramKeys(figures []*Figure) (keys []key) {
	hasSymbol := map[scene.Symbol]bool{}
	hasLook := map[*look]bool{}
	var earlier *look
	for _, f := range figures {
		for i := range f.nodes {
			shown, isEarlier := lookOf(&f.nodes[i].Node)
			hasSymbol[f.nodes[i].Symbol] = true
			hasLook[shown] = true
			if isEarlier {
				earlier = shown
			}
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(hasSymbol)) {
		keys = append(keys, key{word: symbol.String(), draw: func(x, y int) { c.icon(x, y, symbol) }})
	}
	for _, shown := range allLooks() {
		if hasLook[shown] {
			keys = append(keys, key{word: shown.word, draw: func(x, y int) { c.badge(x, y, 1, shown, false) }})
		}
	}
	if earlier != nil {
		keys = append(keys, key{word: "hollow: earlier", draw: func(x, y int) { c.badge(x, y, 0.9, earlier, true) }})
	}
	return keys
}
