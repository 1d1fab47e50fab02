package robottest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/timeline"
	"bttui/engine/wording"
)

// Fuzz has a format read files that grow from some seeds. It may refuse any of them, but a recording that it
// returns must be in order, and fit to be told, explained and drawn.
func Fuzz(f *testing.F, newSource func(path string) robot.Source, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	path := filepath.Join(f.TempDir(), "log")
	f.Fuzz(func(t *testing.T, data []byte) {
		must(t, os.WriteFile(path, data, 0o644))
		source := newSource(path)
		contents, err := source.Refresh()
		if err != nil {
			return
		}
		if contents.Recording != nil {
			Exercise(t, contents.Recording)
		}
		for _, run := range contents.Runs[:min(len(contents.Runs), 5)] {
			if recording, err := source.Choose(run.Number); err == nil {
				Exercise(t, recording)
			}
		}
	})
}

// Exercise checks that a recording is in order, and tells, explains and draws it.
func Exercise(t *testing.T, r *robot.Recording) {
	for i := range min(r.Len(), 200) {
		if i > 0 && r.At(i).Time < r.At(i-1).Time {
			t.Errorf("transition %d goes back in time", i)
		}
		if wording.Transition(r, i) == "" {
			t.Errorf("transition %d has no words", i)
		}
		for _, inference := range r.Infer(i) {
			if wording.Inference(r, inference) == "" {
				t.Errorf("%+v has no words", inference)
			}
		}
	}
	r.Timeline(timeline.Window{Step: time.Duration(r.End())/9 + 1, Columns: 10}, []engine.NodeID{engine.Root})
}
