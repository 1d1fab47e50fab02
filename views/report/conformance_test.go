package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"bttui/engine/debug"
	"bttui/engine/suite"
	"bttui/engine/treetest"
	"bttui/views/report"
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

func initial(status string) string {
	if status == "SKIPPED" {
		return "K"
	}
	return status[:1]
}

func wanted(text string) (steps []step, only []string) {
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); words[0] {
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

func observed(t *testing.T, trace []byte, only []string) (steps []step) {
	for line := range bytes.Lines(trace) {
		var e event
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if e.Event == "command" {
			steps = append(steps, step{command: e.Text})
			continue
		}
		last, shown := &steps[len(steps)-1], only == nil || slices.Contains(only, strconv.Itoa(e.UID))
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

func TestTracesMatchTheLibrary(t *testing.T) { replay(t, "*", "") }

func TestDefinedNodesGiveTheTracesOfBuiltInOnes(t *testing.T) {
	definitions, err := os.ReadFile("testdata/built-in.bts")
	if err != nil {
		t.Fatal(err)
	}
	replay(t, "custom", string(definitions))
}

func replay(t *testing.T, pattern, definitions string) {
	archives, _ := filepath.Glob("testdata/recorded/" + pattern + ".txtar")
	if len(archives) == 0 {
		t.Fatal("no recorded cases")
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for files := range slices.Chunk(archive.Files, 3) {
			t.Run(path.Dir(files[0].Name), func(t *testing.T) {
				compare(t, string(files[0].Data), definitions+string(files[1].Data), string(files[2].Data))
			})
		}
	}
}

func compare(t *testing.T, xml, scenario, trace string) {
	loaded := debug.Load(debug.Config{FS: treetest.Files("t.xml", xml, "t.bts", scenario), Path: "t.xml", Scenario: "t.bts"}, nil)
	if loaded.Err != nil {
		t.Fatal(loaded.Err)
	}
	var out bytes.Buffer
	verdict, err := report.Run(&out, io.Discard, loaded, report.Options{JSON: true})
	if err != nil {
		t.Fatal(err)
	}
	want, only := wanted(trace)
	got := observed(t, out.Bytes(), only)
	for i, w := range want[:min(len(want), len(got))] {
		g := got[i]
		if w.command != g.command || !sameResult(w.result, g.result) ||
			w.result != "error" && (!slices.Equal(w.returns, g.returns) || !slices.Equal(w.changes, g.changes)) {
			t.Fatalf("command %d:\nwant %v\n got %v", i+1, w, g)
		}
	}
	if raises := want[len(want)-1].result == "error"; len(got) != len(want) || raises != (verdict == suite.Raised) || !raises && verdict != suite.Done {
		t.Fatalf("%d commands and verdict %d; want %d commands", len(got), verdict, len(want))
	}
}
