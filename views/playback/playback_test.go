package playback_test

import (
	"testing"
	"testing/synctest"
	"time"

	"bttui/views/playback"
	"bttui/views/ui"
)

func TestPlayKeepsToRealTimeButSkipsAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var played time.Duration
		player := playback.New(&ui.Context{}, func(slice time.Duration) ui.Reply {
			played += slice
			return ui.Reply{}
		})
		reply := player.Start()
		for range 10 {
			reply = reply.Jobs[0].Run()()
		}
		if played != 10*playback.FrameTime {
			t.Errorf("ten frames played %v", played)
		}
		time.Sleep(time.Hour)
		reply = reply.Jobs[0].Run()()
		if played != 13*playback.FrameTime {
			t.Errorf("after a stall it has played %v", played)
		}
		player.Stop()
		if more := reply.Jobs[0].Run()().Jobs; len(more) > 0 {
			t.Error("it goes on after it was stopped")
		}
	})
}
