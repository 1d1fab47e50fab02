package pane

import "bttui/views/ui"

// Point does what the mouse does in the pane under it.
func (w *Workspace) Point(pointer ui.Pointer) ui.Reply {
	if pointer.Gesture == ui.Drag {
		if w.scrubbing && w.focus == Timeline {
			return w.timeline.scrub(w.timeline.laneColumn(pointer.X - sideCells))
		}
		return ui.Reply{}
	}
	w.scrubbing = false
	place, found := w.find(func(p placement) bool { return p.contains(pointer.X, pointer.Y) })
	if !found || place.pane == Guide {
		return ui.Reply{}
	}
	column := pointer.X - place.x - sideCells
	if lane := w.timeline.laneColumn(column); place.pane == Timeline && lane >= 0 {
		return w.pointAtLanes(pointer.Gesture, lane)
	}
	pane := w.panes[place.pane]
	if place.pane == Guest {
		if action, scrolls := pointer.Scrolls(); scrolls {
			pane.Move(action, w.viewportOf(Guest))
		}
		return ui.Reply{}
	}
	before := w.viewportOf(place.pane)
	w.focus = place.pane
	if action, scrolls := pointer.Scrolls(); scrolls {
		pane.Move(action, w.viewportOf(place.pane))
		return ui.Reply{}
	}
	if again := pane.Click(column, pointer.Y-place.y-1, before); !again {
		return ui.Reply{}
	}
	if list, isList := pane.(*List); isList && list.content.Edit != nil {
		return list.content.Edit()
	}
	return w.follow()
}

func (w *Workspace) pointAtLanes(gesture ui.Gesture, column int) ui.Reply {
	switch gesture {
	case ui.WheelUp:
		w.timeline.zoomIn()
	case ui.WheelDown:
		w.timeline.zoomOut()
	default:
		w.scrubbing = true
		return w.timeline.scrub(column)
	}
	return ui.Reply{}
}
