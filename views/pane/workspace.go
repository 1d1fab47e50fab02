package pane

import (
	"slices"

	"bttui/engine"
	"bttui/engine/match"
	"bttui/keymap"
	"bttui/views/scene"
	"bttui/views/ui"
)

// Sources is the data that a subject gives its panes.
type Sources struct {
	Scene scene.Scene
	Lanes Lanes
	// Lists has one for each of Node, Blackboard, Times, Running and Log.
	Lists map[ID]Source
	// Warnings counts the findings about the tree.
	Warnings func() int
}

// Workspace is the panes of one subject: where they are, and which has the focus.
type Workspace struct {
	Outline *Outline

	ctx      *ui.Context
	scene    scene.Scene
	panes    [paneCount]Pane
	outlined *treePane
	diagram  *diagramPane
	timeline *timelinePane
	why      *whyPane
	search   *search

	focus  ID
	zoomed bool
	// scrubbing is set while the mouse is dragging in the timeline.
	scrubbing bool
	// beside, columns and height are as the last Arrange settled them.
	beside  *Beside
	columns [][]placement
	height  int
}

// NewWorkspace returns the panes for a tree, with the focus on it.
func NewWorkspace(ctx *ui.Context, tree *engine.Tree, sources Sources) *Workspace {
	w := &Workspace{Outline: NewOutline(tree), ctx: ctx, scene: sources.Scene}
	w.search = &search{ctx: ctx, focused: w.haystack}
	view := treeView{ctx: ctx, outline: w.Outline, scene: sources.Scene, search: w.search, warnings: sources.Warnings}
	labels := branches{treeView: view}
	w.outlined = &treePane{branches: labels}
	w.diagram = &diagramPane{treeView: view}
	w.timeline = &timelinePane{branches: labels, lanes: sources.Lanes}
	w.why = newWhyPane(ctx, w.Outline, w.search)
	w.SetView(ctx.View)
	w.panes[Timeline] = w.timeline
	w.panes[Why] = w.why
	for id, source := range sources.Lists {
		w.panes[id] = &List{ctx: ctx, id: id, source: source, search: w.search}
	}
	w.panes[Guide] = &List{ctx: ctx, id: Guide, source: guide(ctx, w.Outline.Tree)}
	return w
}

// SetView chooses how the tree is drawn, here and in any workspace that is made later.
func (w *Workspace) SetView(view ui.View) {
	w.ctx.View = view
	w.panes[Tree] = w.outlined
	if view == ui.Diagram {
		w.panes[Tree] = w.diagram
	}
}

func (w *Workspace) toggleView() {
	if w.ctx.View == ui.Diagram {
		w.SetView(ui.Outline)
	} else {
		w.SetView(ui.Diagram)
	}
	if w.focus == Timeline {
		w.focus = Tree
	}
}

// Focus returns the pane that has it.
func (w *Workspace) Focus() ID { return w.focus }

// Scope returns that of the focused pane's keys.
func (w *Workspace) Scope() keymap.Scope { return w.panes[w.focus].Scope() }

// haystack returns what a search goes through: the focused list, or else the tree.
func (w *Workspace) haystack() haystack {
	if list, isList := w.panes[w.focus].(haystack); isList {
		return list
	}
	return w.Outline
}

// toggleFold turns the fold of the focused list, or else of the selected node.
func (w *Workspace) toggleFold() {
	switch list, isList := w.panes[w.focus].(*List); {
	case !isList:
		w.Outline.ToggleFold()
	case list.content.ToggleFold != nil:
		list.content.ToggleFold()
		list.moved = false
	}
}

// SelectedRow returns the cursor of a list, if that has the focus.
func (w *Workspace) SelectedRow(id ID) (row int, focused bool) {
	return w.panes[id].(*List).scroll.Cursor, w.focus == id
}

// ZoomedStretch returns the time that the timeline shows, or two zeros if that is the whole run.
func (w *Workspace) ZoomedStretch() (from, to engine.Time) {
	if w.timeline.zoomStep == 0 {
		return 0, 0
	}
	window := w.timeline.window
	return window.From, window.Start(window.Columns)
}

// ShowNode selects a node, and gives the tree the focus.
func (w *Workspace) ShowNode(id engine.NodeID) {
	w.Outline.Select(id)
	w.focus = Tree
}

// ShowWhy opens an explanation.
func (w *Workspace) ShowWhy(title string, reasons []Reason) {
	w.why.title = title
	w.why.reasons = reasons
	w.why.rewind()
	w.focus = Why
}

// CloseWhy closes the explanation, if one is open.
func (w *Workspace) CloseWhy() {
	if w.focus == Why {
		w.focus = Tree
	}
}

// Carry moves to another run, perhaps of another version of the tree, given the new uid of each old node, or 0.
func (w *Workspace) Carry(to *engine.Tree, newID func(match.Ref) engine.NodeID) {
	w.CloseWhy()
	w.Outline.carry(to, newID)
	w.timeline.drawn = nil
}

// Replace moves to a run that has nothing to do with the last. The outline stays only if the tree is the same.
func (w *Workspace) Replace(tree *engine.Tree) {
	w.CloseWhy()
	if tree != w.Outline.tree {
		*w.Outline = *NewOutline(tree)
	}
	*w.timeline = timelinePane{branches: w.timeline.branches, lanes: w.timeline.lanes}
}

// Press does the actions that change only what is shown, and those of the timeline and of an explanation.
func (w *Workspace) Press(key ui.Key) ui.Reply {
	const leap = 10
	outline := w.Outline
	switch action := key.Binding.Action; action {
	case keymap.Fold:
		outline.fold()
	case keymap.Unfold:
		outline.unfold()
	case keymap.ToggleFold:
		w.toggleFold()
	case keymap.ToggleView:
		w.toggleView()
	case keymap.FoldAll:
		outline.foldAll()
	case keymap.UnfoldAll:
		outline.unfoldAll()
	case keymap.ToggleFollow:
		outline.Following = !outline.Following
		if active := w.scene.Active(); outline.Following && active != 0 {
			outline.Approach(active)
		}

	case keymap.Search:
		return w.search.open()
	case keymap.NextMatch:
		return w.search.next(+1)
	case keymap.PreviousMatch:
		return w.search.next(-1)

	case keymap.Earlier:
		return w.timeline.scrubBy(-1)
	case keymap.Later:
		return w.timeline.scrubBy(+1)
	case keymap.MuchEarlier:
		return w.timeline.scrubBy(-leap)
	case keymap.MuchLater:
		return w.timeline.scrubBy(+leap)
	case keymap.ZoomIn:
		w.timeline.zoomIn()
	case keymap.ZoomOut:
		w.timeline.zoomOut()
	case keymap.ZoomToFit:
		w.timeline.zoomStep = 0

	case keymap.NextPane, keymap.PreviousPane, keymap.FocusPane, keymap.ToggleTimeline:
		w.focus = focusAfter(w.focus, key)
	case keymap.Zoom:
		w.zoomed = !w.zoomed
	case keymap.Cancel:
		w.Back()
	case keymap.Jump:
		return w.follow()
	default:
		w.panes[w.focus].Move(action, w.viewportOf(w.focus))
	}
	return ui.Reply{}
}

// focusAfter returns the pane that a key leads to. Going round leaves the timeline and the explanation out.
func focusAfter(focus ID, key ui.Key) ID {
	switch action := key.Binding.Action; {
	case action == keymap.FocusPane:
		return min(ID(slices.Index(key.Binding.Keys, key.Press.String())), Timeline)
	case action == keymap.ToggleTimeline && focus != Timeline:
		return Timeline
	case action == keymap.NextPane && focus < Log:
		return focus + 1
	case action == keymap.PreviousPane && focus == Tree:
		return Log
	case action == keymap.PreviousPane:
		return min(focus-1, Log)
	}
	return Tree
}

// Back undoes a zoom, or else the focus of another pane than the tree. If there is neither, it clears the message and
// the search, and reports true.
func (w *Workspace) Back() (cleared bool) {
	switch {
	case w.zoomed:
		w.zoomed = false
	case w.focus != Tree:
		w.focus = Tree
	default:
		w.ctx.ClearMessage()
		w.search.query = ""
		return true
	}
	return false
}

// follow goes where the focused pane's selected row leads.
func (w *Workspace) follow() ui.Reply {
	view := w.viewportOf(w.focus)
	switch focused := w.panes[w.focus].(type) {
	case *whyPane:
		return focused.visit(view)
	case *List:
		if node := focused.selectedNode(view); node != 0 {
			w.ShowNode(node)
			w.zoomed = false
		}
	}
	return ui.Reply{}
}
