package story_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/robot"
	"bttui/engine/robot/logfile"
	"bttui/engine/robot/robottest"
	"bttui/engine/story"
)

// digestOf takes a letter for each stint of a node from A to H: a capital if it succeeds, and a small one if it fails.
func digestOf(t *testing.T, letters string) *story.Digest {
	tree := debugtest.Open(t, "<Sequence><A/><B/><C/><D/><E/><F/><G/><H/></Sequence>").Session.Built().Tree
	digest := story.NewDigest(tree, func(engine.NodeID) bool { return true })
	for i, letter := range letters {
		stint := story.Stint{Node: engine.NodeID(letter-'A') + 2, Outcome: engine.Did(engine.Success), Order: i}
		if letter >= 'a' {
			stint.Node = engine.NodeID(letter-'a') + 2
			stint.Outcome = engine.Did(engine.Failure)
		}
		stint.From = engine.Time(time.Duration(i) * time.Second)
		stint.To = stint.From.Add(time.Second)
		digest.Add(stint)
	}
	return digest
}

func spell(line story.Line) string {
	if line.Count == 0 {
		return "…"
	}
	letter := string(rune('A' + line.First.Node - 2))
	if line.First.Outcome == engine.Did(engine.Failure) {
		letter = strings.ToLower(letter)
	}
	return fmt.Sprint(letter, line.Count)
}

func TestRepeatsAreJoined(t *testing.T) {
	for letters, want := range map[string]string{
		"AAAaB":                          "A3 a1 B1",
		"ABAB":                           "A1 B1 A1 B1",
		"CABBABBABBAc":                   "C1 (A3 B6) A1 c1",
		"AAAbAAAAcAAdAAAeAAfAAAAAgA":     "b1 c1 d1 e1 f1 g1 | A20",
		strings.Repeat("a", 2000) + "B":  "B1 | a2000",
		"abcdefghhgfedcbaacegbdfhaebfcg": "a1 b1 c1 d1 e1 … d1 f1 h1 a1 e1 b1 f1 c1 g1",
	} {
		passages, routine := digestOf(t, letters).Page(15)
		var words []string
		for _, passage := range passages {
			var lines []string
			for _, line := range passage.Lines {
				lines = append(lines, spell(line))
			}
			if passage.Rounds > 1 {
				lines = []string{"(" + strings.Join(lines, " ") + ")"}
			}
			words = append(words, lines...)
		}
		for _, line := range routine {
			words = append(words, "|", spell(line))
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%.30s gives %s, not %s", letters, got, want)
		}
	}
}

func TestAPageThatLeavesNothingOutCountsEveryStintOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var letters string
		for range 1 + random.IntN(6) {
			var round []byte
			for range 1 + random.IntN(4) {
				round = append(round, "ABCab"[random.IntN(5)])
			}
			letters += strings.Repeat(string(round), 1+random.IntN(8))
		}
		passages, lines := digestOf(t, letters).Page(len(letters) + 1)
		for _, passage := range passages {
			lines = append(lines, passage.Lines...)
		}
		var count int
		var busy time.Duration
		for _, line := range lines {
			count += line.Count
			busy += line.Busy
		}
		if count != len(letters) || busy != time.Duration(count)*time.Second {
			t.Fatalf("%s has %d stints in %s", letters, count, busy)
		}
	}
}

// A recording keeps totals of its own, by other means.
func TestTheStintsOfARecordingAddUpToItsTotals(t *testing.T) {
	for _, name := range []string{"patrol.btlog", "delivery.btlog", "powerloss.btlog"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, robottest.Read(t, name), 0o644); err != nil {
			t.Fatal(err)
		}
		log, err := logfile.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		recording := log.Recording
		digest := story.NewDigest(recording.Tree.Tree, func(engine.NodeID) bool { return true })
		story.OfRecording(recording, 0, recording.End(), recording.Len(), digest.Add)
		for id, total := range recording.Totals() {
			compareTotals(t, digest, engine.NodeID(id), total, recording.End())
		}
	}
}

func compareTotals(t *testing.T, digest *story.Digest, id engine.NodeID, want robot.NodeState, end engine.Time) {
	busy := digest.Total(id, engine.Did(engine.Running)).Busy
	for _, outcome := range []engine.Outcome{engine.Did(engine.Success), engine.Did(engine.Failure), engine.Halted} {
		line := digest.Total(id, outcome)
		busy += line.Busy
		if line.Count != int(want.Counts[outcome]) {
			t.Errorf("node %d has %d of %s, not %d", id, line.Count, outcome, want.Counts[outcome])
		}
	}
	if busy != want.Running(end) {
		t.Errorf("node %d ran for %s, not %s", id, busy, want.Running(end))
	}
}
