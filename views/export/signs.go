package export

import (
	"bttui/engine"
	"bttui/views/scene"
)

// look is how a state is shown. Its sign says all that its colours do, for print.
type look struct {
	word       string
	ink, tint  string
	path       string // the sign, round the origin and within 4 of it
	pathIsArea bool
}

var outcomeLooks = [...]look{
	engine.Unticked: {word: "end lost", ink: dimInk, tint: shade, path: "M-2.2-1.6a2.2 2.2 0 1 1 2.2 2.2v.4M0 3.4v.1"},
	engine.Running:  {word: "running", ink: "#b35900", tint: "#ffefcc", path: "M-2.5-3.5L4 0L-2.5 3.5Z", pathIsArea: true},
	engine.Success:  {word: "success", ink: "#1a7f37", tint: "#dcf5e2", path: "M-3.5 .2L-1 2.8L3.5-2.6"},
	engine.Failure:  {word: "failure", ink: "#cf222e", tint: "#ffe3e1", path: "M-2.8-2.8L2.8 2.8M2.8-2.8L-2.8 2.8"},
	engine.Skipped:  {word: "skipped", ink: dimInk, tint: shade, path: "M-3.2 0H3.2"},
	engine.Halted:   {word: "halted", ink: "#7a3ec8", tint: "#efe4ff", path: "M-3-3H3V3H-3Z", pathIsArea: true},
}

var (
	inTickLook = look{word: "in its tick", ink: "#0860ca", tint: "#dcecff", path: "M-3.5-2.5H3.5L0 4Z", pathIsArea: true}
	errorLook  = look{word: "error", ink: "#82071e", tint: "#ffcecb", path: "M0-3.5V.6M0 3.4v.1"}
)

// lookOf returns that of a node's state, or nil if there is nothing to show. It reports whether the state is only
// left over from an earlier tick.
func lookOf(node *scene.Node) (shown *look, isEarlier bool) {
	switch node.State {
	case scene.Fresh:
		return &outcomeLooks[node.Outcome], false
	case scene.Earlier:
		return &outcomeLooks[node.Outcome], true
	case scene.StillRunning:
		return &outcomeLooks[engine.Running], false
	case scene.BeingHalted:
		return &outcomeLooks[engine.Halted], false
	case scene.InTick, scene.Asking:
		return &inTickLook, false
	case scene.Raised:
		return &errorLook, false
	default:
		return nil, false
	}
}

// badge draws a state's sign in a disc, which is hollow for an earlier one.
func (c *canvas) badge(x, y int, scale float64, shown *look, isEarlier bool) {
	disc, rim, sign := shown.ink, paper, paper
	if isEarlier {
		disc, rim, sign = paper, shown.ink, shown.ink
	}
	paint := `fill="none" stroke="` + sign + `" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"`
	if shown.pathIsArea {
		paint = `fill="` + sign + `"`
	}
	c.add(`<g transform="translate(%d %d) scale(%g)"><circle r="8" fill="%s" stroke="%s"/><path d="%s" %s/></g>`, x, y, scale, disc, rim, shown.path, paint)
}

// symbolPaths are the signs of the controls, round the origin and within 11 across and 8 down of it.
var symbolPaths = map[scene.Symbol]string{
	scene.SequenceSymbol: "M-10 0H10M4.5-5.5L10 0L4.5 5.5",
	scene.FallbackSymbol: "M-4.5-3.5a4.5 4.3 0 1 1 6.7 3.7Q0 1.4 0 3.4M0 7.4v.1",
	scene.ParallelSymbol: "M-10-4H10M6.5-7.3L10-4L6.5-.7M-10 4H10M6.5 .7L10 4L6.5 7.3",
	scene.RecoverySymbol: "M6.6 2.4A7 7 0 1 1 5.4-4.5M5.9-8.5V-3.9H1.3",
	scene.ControlSymbol:  "M0-8V8M-7 8V4Q-7-1 0-1T7 4V8",
}

// symbol draws the sign of a control.
func (c *canvas) symbol(x, y int, scale float64, symbol scene.Symbol) {
	c.add(`<path transform="translate(%d %d) scale(%g)" d="%s" fill="none" stroke="%s" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>`,
		x, y, scale, symbolPaths[symbol], ink)
}

// rectangle is a place in a picture.
type rectangle struct{ x, y, width, height int }

// shape draws an outline that fills a place. paint holds its attributes.
func (c *canvas) shape(shape scene.Shape, at rectangle, paint string) {
	const roundest, innerGap = 20, 3
	switch shape {
	case scene.Diamond:
		centre, middle := at.x+at.width/2, at.y+at.height/2
		c.add(`<polygon points="%d,%d %d,%d %d,%d %d,%d" stroke-linejoin="round" %s/>`,
			centre, at.y, at.x+at.width, middle, centre, at.y+at.height, at.x, middle, paint)
	case scene.Rounded:
		c.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="%d" %s/>`, at.x, at.y, at.width, at.height, min(at.height/2, roundest), paint)
	case scene.Doubled:
		c.shape(scene.Square, at, paint)
		c.shape(scene.Square, rectangle{x: at.x + innerGap, y: at.y + innerGap, width: at.width - 2*innerGap, height: at.height - 2*innerGap}, paint)
	case scene.Square:
		c.add(`<rect x="%d" y="%d" width="%d" height="%d" %s/>`, at.x, at.y, at.width, at.height, paint)
	}
}

// icon draws a symbol at the size of a letter.
func (c *canvas) icon(x, y int, symbol scene.Symbol) {
	if symbol.IsControl() {
		c.symbol(x, y, 0.65, symbol)
		return
	}
	c.shape(symbol.Shape(), rectangle{x: x - 7, y: y - 5, width: 14, height: 10}, `fill="`+paper+`" stroke="`+ink+`"`)
}

// key is an entry of a legend: a sign that is drawn round a point, and its meaning.
type key struct {
	word string
	draw func(x, y int)
}

// legend sets some keys below a height, in rows of at most a width. It returns the room that they take.
func (c *canvas) legend(top, widest int, keys []key) (width, height int) {
	const signWidth, gap, rowHeight = 22, 12, 22
	x := 0
	for _, k := range keys {
		needed := signWidth + captionFont.width(k.word)
		if x > 0 && x+needed > widest {
			x = 0
			height += rowHeight
		}
		k.draw(margin+x+8, top+height+8)
		c.write(margin+x+signWidth, top+height, captionFont, atStart, k.word)
		width = max(width, x+needed)
		x += needed + gap
	}
	return width, height + captionFont.leading()
}

// allLooks is in the order of a legend.
func allLooks() (looks []*look) {
	for i := range outcomeLooks {
		looks = append(looks, &outcomeLooks[i])
	}
	return append(looks, &inTickLook, &errorLook)
}
