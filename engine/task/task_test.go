package task_test

import (
	"testing"
	"time"

	"bttui/engine/task"
)

const muchWork = 1_000_000

// countTo returns an operation that spends much work on each number, and returns the last that it reached.
func countTo(last uint32) func(*task.Meter) (uint32, error) {
	return func(meter *task.Meter) (uint32, error) {
		reached := uint32(1)
		meter.Report(func() task.Progress { return task.Progress{Tick: reached, LastTick: last} })
		for reached < last && meter.Spend(muchWork) {
			reached++
		}
		return reached, nil
	}
}

func TestATaskPausesWhenItsSliceIsUp(t *testing.T) {
	counting := task.New(countTo(3))
	for want := uint32(1); want < 3; want++ {
		if counting.Work(0) || counting.Progress().Tick != want {
			t.Fatalf("the task is at %+v, want a pause at %d", counting.Progress(), want)
		}
	}
	done := counting.Work(time.Hour)
	if reached, _ := counting.Result(); !done || reached != 3 {
		t.Errorf("done: %t, at %d", done, reached)
	}
}

func TestACancelledJobReturnsWhatItHas(t *testing.T) {
	counting := task.New(countTo(100))
	counting.Work(0)
	counting.Work(0)
	counting.Cancel()
	if reached, _ := counting.Result(); reached != 2 {
		t.Errorf("it reached %d, want 2", reached)
	}
}

func TestAMeterStopsADirectCall(t *testing.T) {
	meter := task.Every(muchWork, func(progress task.Progress) bool { return progress.Tick < 5 })
	if reached, _ := countTo(100)(meter); reached != 5 || !meter.Cancelled() {
		t.Errorf("it reached %d", reached)
	}
}

func awaiting(release <-chan struct{}) *task.Task[bool] {
	return task.New(func(meter *task.Meter) (bool, error) {
		_, finished := task.Await(meter, func() struct{} { return <-release })
		return finished, nil
	})
}

func TestBackgroundWorkDoesNotHoldUpTheOwner(t *testing.T) {
	release := make(chan struct{})
	waiting := awaiting(release)
	if waiting.Work(time.Millisecond) {
		t.Fatal("the task ended before its background work")
	}
	close(release)
	<-waiting.Ready()
	done := waiting.Work(0)
	if finished, _ := waiting.Result(); !done || !finished {
		t.Errorf("done: %t, finished: %t", done, finished)
	}
}

func TestCancellingDoesNotWaitForBackgroundWork(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	waiting := awaiting(release)
	waiting.Work(0)
	waiting.Cancel()
	if finished, _ := waiting.Result(); finished {
		t.Error("the operation was told that its work had finished")
	}
}

func TestMeteredWorkBeginsWithTheOperationsProgress(t *testing.T) {
	want := task.Progress{Stage: task.Inspecting}
	waiting := task.New(func(meter *task.Meter) (task.Progress, error) {
		meter.Report(func() task.Progress { return want })
		seen, _ := task.AwaitMetered(meter, func(own *task.Meter) task.Progress {
			own.Spend(muchWork)
			return own.Progress()
		})
		return seen, nil
	})
	for !waiting.Work(0) {
		<-waiting.Ready()
	}
	if seen, _ := waiting.Result(); seen != want || waiting.Progress() != want {
		t.Errorf("the work had %+v and the task has %+v, want %+v", seen, waiting.Progress(), want)
	}
}
