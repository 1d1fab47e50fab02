package diagram

import (
	"bttui/engine"
	"bttui/views/diagram/tidy"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/theme"
)

// Look is what a plan is filled in with.
type Look struct {
	Theme *theme.Theme
	Scene scene.Scene
	// Selected may be 0.
	Selected engine.NodeID
	// Matches reports whether a search has found a node.
	Matches func(*engine.Spec) bool
}

// drawing is one frame of a plan.
type drawing struct {
	*Plan
	Look
	canvas *canvas
	// nodes goes with the plan's items. That of a stub has at most a mark.
	nodes   []scene.Node
	pointer engine.NodeID
}

// Draw returns the rows of a window.
func (p *Plan) Draw(look Look, window Window) []text.Row {
	d := drawing{Plan: p, Look: look, canvas: newCanvas(window), nodes: make([]scene.Node, len(p.items)), pointer: look.Scene.Pointer()}
	for i, it := range p.items {
		if !it.isStub {
			d.nodes[i] = look.Scene.Node(it.node)
		}
		if it.hides(p.landmark) {
			d.nodes[i].Mark = look.Scene.Node(p.landmark).Mark
		}
	}
	// Edges share the line below their parent, and the one that says most is drawn last.
	for layer := range layerCount {
		for i := 1; i < len(p.items); i++ {
			if d.layerOf(i) == layer {
				d.drawEdge(i)
			}
		}
	}
	for i, it := range p.items {
		switch {
		case it.isStub:
			d.drawStub(i)
		case p.scale.boxed:
			d.drawBoxed(i)
		default:
			d.drawBracketed(i)
		}
	}
	for i := range p.items {
		d.drawTraveller(i)
	}
	for i := range p.items {
		if !p.scale.boxed {
			d.drawLooseCaption(i)
		}
	}
	return d.canvas.rows()
}

func (d *drawing) drawStub(index int) {
	sign := d.Theme.Mark(&d.nodes[index])
	if len(sign) == 0 {
		sign = text.New(d.Theme.Dim, "⋯")
	}
	d.canvas.write(d.boxes[index].X, d.boxes[index].Y, sign.Add(d.Theme.Accent, foldNote(d.items[index].hidden)))
}

// layer is how much an edge has to say.
type layer int

const (
	idleLayer layer = iota
	finishedLayer
	runningLayer
	activeLayer
	travelledLayer
	layerCount
)

func (d *drawing) layerOf(index int) layer {
	node := &d.nodes[index]
	switch {
	case len(d.traveller(node)) > 0:
		return travelledLayer
	case node.State == scene.StillRunning:
		return runningLayer
	case node.State == scene.InTick, node.Running, node.State == scene.Fresh && node.Outcome == engine.Halted:
		return activeLayer
	case node.State == scene.Fresh:
		return finishedLayer
	}
	return idleLayer
}

// traveller returns what is passing along the edge to a node at this moment, if anything is.
func (d *drawing) traveller(node *scene.Node) text.Row {
	t := d.Theme
	isPointedAt := node.ID != 0 && (node.ID == d.pointer || node.HoldsRobot)
	pill := t.Bold + t.Present
	switch {
	case node.State == scene.BeingHalted, isPointedAt && node.State == scene.Fresh && node.Outcome == engine.Halted:
		return text.New(t.Flash, " ↓ halt ")
	case !isPointedAt:
		return nil
	case node.State == scene.Raised:
		return text.New(pill+t.Failure, " ! error ")
	case node.State == scene.Asking:
		return text.New(t.Pill, " ? asks ")
	case node.State == scene.InTick, node.HoldsRobot:
		return text.New(t.Pill, " ↓ tick ")
	case node.State == scene.Fresh:
		return text.New(pill+t.Outcomes[node.Outcome], " ↑ "+node.Outcome.String()+" ")
	}
	return text.New(t.Key, "▶")
}

// drawEdge draws the line from a node's parent to it.
func (d *drawing) drawEdge(index int) {
	box := d.boxes[index]
	parent := d.boxes[box.Parent]
	line := pen{canvas: d.canvas, style: d.lineStyle(&d.nodes[index]), weight: light}
	if d.layerOf(index) >= runningLayer {
		line.weight = heavy
	}
	turn := box.Y - 1
	line.down(parent.Centre(), parent.Bottom(), turn)
	line.arm(parent.Centre(), turn, upArm)
	line.across(parent.Centre(), box.Centre(), turn)
	line.arm(box.Centre(), turn, downArm)
}

// lineStyle returns the colour of a node's frame and edge. Only what this tick did is coloured.
func (d *drawing) lineStyle(node *scene.Node) text.Style {
	if node.State == scene.Unreached || node.State == scene.Earlier {
		return d.Theme.Faint
	}
	if node.ID == d.pointer && node.State == scene.Fresh {
		return d.Theme.Outcomes[node.Outcome]
	}
	return d.Theme.State(node).Style
}

// drawTraveller puts a tick, a status or a halt where the edge meets its node.
func (d *drawing) drawTraveller(index int) {
	pill := d.traveller(&d.nodes[index])
	if len(pill) == 0 {
		return
	}
	box := d.boxes[index]
	x, y := box.Centre()-pill.Width()/2, box.Y
	switch {
	case d.scale.boxed:
	case index == 0:
		x = box.X + box.Width + 1
	default:
		y--
	}
	x = max(min(x, d.canvas.X+d.canvas.Cells-pill.Width()), d.canvas.X)
	d.canvas.write(x, y, pill)
}

// nameStyle shows the selection in reverse, which needs no colour.
func (d *drawing) nameStyle(node *scene.Node) text.Style {
	switch t := d.Theme; {
	case node.ID == d.Selected:
		return t.SelectedLabel + t.Present
	case d.Matches(d.tree.Spec(node.ID)):
		return t.Flash
	case node.Fault != "":
		return t.Failure
	case node.Running || node.State == scene.InTick:
		return t.Bold
	}
	return text.Plain
}

// caption returns the most telling thing about a node that fits in some cells, besides its name and status.
func (d *drawing) caption(index, cells int, withProgress bool) text.Row {
	t := d.Theme
	node := &d.nodes[index]
	switch {
	case node.Takes.Cells > 0:
		return t.Takes(node.Takes).Cut(cells)
	case node.Forced != engine.Idle:
		return t.NodeBadge(node).Cut(cells)
	}
	// The edges show which child a control is at.
	if withProgress && !node.Progress.CountsChildren() {
		if progress := t.Progress(node.Progress, cells); len(progress) > 0 {
			return progress
		}
	}
	return nil
}

// drawBracketed draws a node in one row.
func (d *drawing) drawBracketed(index int) {
	t := d.Theme
	it, node, box := &d.items[index], &d.nodes[index], d.boxes[index]
	opening, closing := bracketsOf(it.symbol)
	edge := d.lineStyle(node)
	switch {
	case node.Badge.IsGuess():
		edge = t.Notice
	case edge == t.Faint:
		edge = t.Dim
	}
	row := text.New(edge, opening).Add(d.nameStyle(node), it.name[0]).Add(edge, closing).Add(t.Accent, foldNote(it.hidden))
	if node.State != scene.Unreached {
		state := t.State(node)
		row = row.Add(state.Style, state.Sign)
	}
	x := box.X
	if box.Height > 1 {
		x = box.Centre() - row.Width()/2
		d.canvas.writeCentred(box.Centre(), box.Y+1, d.caption(index, box.Width, true))
	}
	d.canvas.write(x, box.Y, row)
	if mark := t.Mark(node); len(mark) > 0 {
		// The room between neighbours has a cell for it.
		d.canvas.write(max(x-1, d.canvas.X), box.Y, mark)
	}
}

// drawLooseCaption writes beside or below a node in brackets, wherever there is more room.
func (d *drawing) drawLooseCaption(index int) {
	const longest = 15
	box := d.boxes[index]
	if d.items[index].isStub || box.Height > 1 {
		return
	}
	places := []tidy.Box{{X: box.X + box.Width, Y: box.Y}}
	switch {
	case d.items[index].symbol == scene.DecoratorSymbol:
		places = append(places, tidy.Box{X: box.Centre() + 1, Y: box.Bottom()})
	case d.tree.Spec(d.items[index].node).IsLeaf():
		places = []tidy.Box{{X: box.X, Y: box.Bottom()}}
	}
	var best tidy.Box
	for _, place := range places {
		if place.Width = d.canvas.blankFrom(place.X, place.Y, longest); place.Width > best.Width {
			best = place
		}
	}
	if d.tree.Spec(d.items[index].node).IsLeaf() {
		// It must not seem to belong to the next leaf.
		best.Width = min(best.Width, box.Width+1)
	}
	d.canvas.write(best.X+1, best.Y, d.caption(index, best.Width-2, true))
}
