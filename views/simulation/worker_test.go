package simulation

import (
	"testing"
	"testing/synctest"
	"time"

	"bttui/engine/debug"
	"bttui/engine/task"
	"bttui/views/ui"
)

func TestLongWorkPausesForInputAndOtherwiseOnlyToShowProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := &worker{ctx: &ui.Context{}}
		defer w.drop()
		endless := func(meter *task.Meter) (debug.Result, error) {
			for meter.Spend(1 << 20) {
				time.Sleep(workSlice / 4)
			}
			return debug.Result{}, nil
		}
		var reply ui.Reply
		expectTurn := func(name string, want time.Duration, turn ui.Continuation) {
			t.Helper()
			began := time.Now()
			reply = turn()
			if took := time.Since(began); took != want {
				t.Errorf("%s took %v, want %v", name, took, want)
			}
		}
		expectTurn("the first turn", shortTurn, func() ui.Reply { return w.start(ui.ForCommand, endless, nil) })
		expectTurn("a turn with no input", task.ProgressInterval, reply.Jobs[0].Run())
		time.AfterFunc(5*workSlice/2, func() { w.ctx.InputWaits.Store(true) })
		expectTurn("a turn during which a key comes", 3*workSlice, reply.Jobs[0].Run())
		expectTurn("the pause for its answer", answerPause, func() ui.Reply {
			reply.Jobs[0].Run()
			return ui.Reply{}
		})
	})
}
