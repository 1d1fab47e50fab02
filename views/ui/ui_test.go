package ui_test

import (
	"errors"
	"testing"

	"bttui/keymap"
	"bttui/views/ui"
)

func TestAHandlerHearsOfAnErrorThatComesJobsLater(t *testing.T) {
	fault := errors.New("the disk is full")
	write := func(int) ui.Reply { return ui.Background(ui.Writing, func() error { return fault }, ui.Fail) }
	var heard error
	reply := ui.Background(ui.Computing, func() int { return 1 }, write).OnError(func(err error) ui.Reply {
		heard = err
		return ui.Reply{}
	})
	for len(reply.Jobs) > 0 {
		reply = reply.Jobs[0].Run()()
	}
	if !errors.Is(heard, fault) || reply.Err != nil {
		t.Errorf("the handler heard %v, and the root %v", heard, reply.Err)
	}
}

func TestAHandlerHearsNothingOfAWatch(t *testing.T) {
	fault := errors.New("a later save is broken")
	reply := ui.Background(ui.Watching, func() error { return fault }, ui.Fail).OnError(func(error) ui.Reply { return ui.Reply{} })
	if got := reply.Jobs[0].Run()().Err; !errors.Is(got, fault) {
		t.Errorf("the root heard %v", got)
	}
}

func TestScrollingKeepsAMarginRoundTheCursor(t *testing.T) {
	const count, visible = 30, 10
	var scroll ui.Scroll
	for _, c := range []struct {
		action keymap.Action
		want   ui.Scroll
	}{
		{keymap.Up, ui.Scroll{Top: 0, Cursor: 0}},
		{keymap.PageDown, ui.Scroll{Top: 2, Cursor: 9}},
		{keymap.Bottom, ui.Scroll{Top: 20, Cursor: 29}},
		{keymap.PageUp, ui.Scroll{Top: 18, Cursor: 20}},
		{keymap.Top, ui.Scroll{Top: 0, Cursor: 0}},
	} {
		scroll.Move(c.action, count, visible)
		scroll.ShowCursor(count, visible)
		if scroll != c.want {
			t.Fatalf("after %s: %+v, want %+v", c.action, scroll, c.want)
		}
	}
}
