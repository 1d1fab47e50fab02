package clitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// step is one command of a trace with what came of it.
type step struct {
	command, result  string
	returns, changes []string
}

type event struct {
	Event, Text, Status, From, To string
	UID                           int
	Values                        json.RawMessage
}

// initial returns the letter that a trace has for a status.
func initial(status string) string {
	if status == "SKIPPED" {
		return "K"
	}
	return status[:1]
}

// recordedSteps reads a recorded trace. only lists the uids that are compared, or is nil for all.
func recordedSteps(text string) (steps []step, only []string) {
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch words[0] {
		case "only":
			only = words[1:]
		case "returns":
			steps[len(steps)-1].returns = words[1:]
		case "changes":
			steps[len(steps)-1].changes = words[1:]
		default:
			command, result, _ := strings.Cut(strings.TrimSpace(line), " => ")
			steps = append(steps, step{command: command, result: result})
		}
	}
	return steps, only
}

// playedSteps reads the output of `run --format jsonl`.
func playedSteps(t *testing.T, trace string, only []string) (steps []step) {
	for line := range strings.Lines(trace) {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if e.Event == "command" {
			steps = append(steps, step{command: e.Text})
			continue
		}
		last := &steps[len(steps)-1]
		shown := only == nil || slices.Contains(only, strconv.Itoa(e.UID))
		switch {
		case e.Event == "return" && shown:
			last.returns = append(last.returns, fmt.Sprint(e.UID, initial(e.Status)))
		case e.Event == "status" && shown && (only == nil || e.From == "RUNNING" && e.To == "IDLE"):
			last.changes = append(last.changes, fmt.Sprint(e.UID, ":", initial(e.From), initial(e.To)))
		case e.Event == "result":
			last.result = e.Status
		case e.Event == "blackboard":
			last.result = string(e.Values)
		case e.Event == "error":
			last.result = "error"
		}
	}
	return slices.DeleteFunc(steps, func(s step) bool {
		return strings.HasPrefix(s.command, "mock ") || strings.HasPrefix(s.command, "define ")
	})
}

// sameResult lets the numbers of two blackboards differ by rounding.
func sameResult(want, got string) bool {
	var a, b map[string]json.RawMessage
	if json.Unmarshal([]byte(want), &a) != nil || json.Unmarshal([]byte(got), &b) != nil {
		return want == got
	}
	return maps.EqualFunc(a, b, func(x, y json.RawMessage) bool {
		f, errX := strconv.ParseFloat(string(x), 64)
		g, errY := strconv.ParseFloat(string(y), 64)
		return bytes.Equal(x, y) || errX == nil && errY == nil && math.Abs(f-g) <= 1e-9*math.Abs(f)
	})
}

// ReplayTraces plays the cases of the archives that match a pattern, and compares each with what the real library
// did. engine/nodes/testdata/README.md describes the archives. definitions go in front of each scenario.
func ReplayTraces(t *testing.T, pattern, definitions string) {
	archives, err := filepath.Glob(pattern)
	if err != nil || len(archives) == 0 {
		t.Fatalf("no recorded cases match %s: %v", pattern, err)
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for files := range slices.Chunk(archive.Files, 3) {
			tree := files[0]
			scenario := files[1]
			trace := files[2]
			t.Run(path.Dir(tree.Name), func(t *testing.T) {
				compare(t, Input{XML: string(tree.Data), Scenario: definitions + string(scenario.Data)}, string(trace.Data))
			})
		}
	}
}

func compare(t *testing.T, input Input, trace string) {
	result := input.Run(t, "run", "--format", "jsonl")
	want, only := recordedSteps(trace)
	got := playedSteps(t, result.Stdout, only)
	for i := range min(len(want), len(got)) {
		if !want[i].matches(got[i]) {
			t.Fatalf("command %d:\nwant %v\n got %v", i+1, want[i], got[i])
		}
	}
	wantStatus := Done
	if want[len(want)-1].result == "error" {
		wantStatus = Raised
	}
	if len(got) != len(want) || result.Status != wantStatus {
		t.Fatalf("%d commands and exit status %d; want %d and %d\n%s", len(got), result.Status, len(want), wantStatus, result.Stderr)
	}
}

// matches reports whether a played step is the recorded one. Of a step that raises an error, only that counts.
func (s step) matches(played step) bool {
	if s.command != played.command || !sameResult(s.result, played.result) {
		return false
	}
	return s.result == "error" || slices.Equal(s.returns, played.returns) && slices.Equal(s.changes, played.changes)
}
