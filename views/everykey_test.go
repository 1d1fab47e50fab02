package views

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/treetest"
	"bttui/keymap"
	"bttui/views/simulation"
	"bttui/views/ui"
)

// waysIn has the keys that lead from the tree to each scope. One that is missing needs a lesson or a live robot.
var waysIn = map[keymap.Scope]string{
	keymap.Global: "", keymap.Simulation: "", keymap.Recording: "", keymap.Tree: "",
	keymap.Diagram: "y", keymap.Blackboard: "3", keymap.List: "6", keymap.Timeline: "v", keymap.Why: "w",
	keymap.MockMenu: "G m", keymap.BreakMenu: "G b", keymap.MarkMenu: "G b", keymap.ReachMenu: "G >", keymap.ForceMenu: "G !",
	keymap.Typing: ": w h y space a", keymap.Form: "i", keymap.Kinds: "U", keymap.Tests: "%", keymap.Page: "W",
}

// otherErrands are what no one binding does.
var otherErrands = []string{"/ z z", "3 / z z", "6 / z z", "O enter enter"}

// errandsOf returns a row of keys for each binding that a subject has, except those that leave the program or
// close a tree.
func errandsOf(nature ui.Nature) (errands []string) {
	for binding := range keymap.Default().All() {
		way, hasWay := waysIn[binding.Scope]
		isForOther := nature == ui.Simulated && binding.Scope.OnRobot() || nature != ui.Simulated && binding.Scope.Simulated()
		leaves := slices.Contains([]keymap.Action{keymap.Quit, keymap.Suspend, keymap.OpenEditor, keymap.CloseSide}, binding.Action)
		if !hasWay || isForOther || leaves {
			continue
		}
		keys := binding.Keys[:1]
		if binding.Action == keymap.FocusPane {
			keys = binding.Keys
		}
		for _, key := range keys {
			errands = append(errands, strings.TrimSpace(way+" "+key))
		}
	}
	return append(errands, otherErrands...)
}

// keyTimes is the longest that the user has had to wait during an errand.
type keyTimes struct {
	errand string
	// answer is from a key to a frame with its result, its progress or the front's label.
	answer time.Duration
	// turn is the longest that the model took over one message, with its frame. Long work takes 30 ms a turn by design.
	turn time.Duration
}

// stopwatch times what a live screen does.
type stopwatch struct {
	*liveScreen
	times     keyTimes
	turnBegan time.Time
}

func (w *stopwatch) deliver(msg tea.Msg) {
	_, endsTurn := msg.(turnDone)
	if endsTurn {
		w.times.turn = max(w.times.turn, time.Since(w.turnBegan))
	}
	if endsTurn || len(w.pending) == 0 {
		w.turnBegan = time.Now()
	}
	w.liveScreen.deliver(msg)
	w.View()
}

// send times a message, and then lets the work that it starts go on for a while.
func (w *stopwatch) send(msg tea.Msg, patience time.Duration) {
	began := time.Now()
	w.deliver(msg)
	for w.label == "" && slices.ContainsFunc(w.pending, arrival.isInput) {
		w.deliver(<-w.msgs)
	}
	w.times.answer = max(w.times.answer, time.Since(began))
	for w.finishTurns(); w.model.isWorking() && time.Since(began) < patience; w.finishTurns() {
		w.deliver(<-w.msgs)
	}
}

// finishTurns returns when no turn is under way, so that the model may be looked at.
func (w *stopwatch) finishTurns() {
	for len(w.pending) > 0 {
		w.deliver(<-w.msgs)
	}
}

// keys presses some, and cancels the work of any that takes long.
func (w *stopwatch) keys(names string) {
	const patience = time.Second
	for name := range strings.FieldsSeq(names) {
		w.send(keyMsg(name), patience)
		if w.model.isWorking() {
			w.send(keyMsg("esc"), time.Minute)
		}
	}
}

// errand times some keys, with the Esc that cancels or closes what they have begun.
func (w *stopwatch) errand(keys string) keyTimes {
	w.times = keyTimes{errand: keys}
	w.keys(keys + " esc esc")
	times := w.times
	if w.model.ctx.View == ui.Diagram {
		w.keys("y")
	}
	if slices.Contains([]string{"d", "M", "|"}, keys) {
		w.keys(keys)
	}
	return times
}

// reload times a save of the tree's file.
func (w *stopwatch) reload(b *testing.B, xml string) keyTimes {
	writeFile(b, w.model.subject.(*simulation.Simulation).Path(), xml)
	w.times = keyTimes{errand: "reload"}
	for w.send(ui.Continuation(w.model.subject.(*simulation.Simulation).Reload), time.Minute); !strings.Contains(w.text(), "Reloaded"); {
		w.deliver(<-w.msgs)
	}
	w.keys("esc")
	return w.times
}

func writeFile(b *testing.B, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkEveryKey presses every key of the keymap, with real goroutines and timers. With -v it lists the slowest.
func BenchmarkEveryKey(b *testing.B) {
	for _, nodes := range []int{1_000, 50_000} {
		for _, shape := range []string{"controls", "scripts"} {
			b.Run(fmt.Sprint(shape, "-", nodes), func(b *testing.B) { timeEveryKeyOnTree(b, treetest.Bench(shape, nodes), Options{}) })
		}
		b.Run(fmt.Sprint("pair-", nodes), func(b *testing.B) { timeEveryKeyOnTree(b, treetest.Bench("ports", nodes), Options{Second: "u.xml"}) })
	}
}

func timeEveryKeyOnTree(b *testing.B, xml string, options Options) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	addSpareProcessor()
	b.Chdir(b.TempDir())
	edit := func() string {
		xml = strings.Replace(xml, "<Sequence>\n", "<Sequence><AlwaysSuccess/>\n", 1)
		return xml
	}
	writeFile(b, "t.xml", xml)
	writeFile(b, "u.xml", edit())
	m, err := debuggerModel(project.Config{FS: source.Disk, Path: "t.xml"}, options)
	if err != nil {
		b.Fatal(err)
	}
	w := &stopwatch{liveScreen: goLive(b, m, 140, 40)}
	w.finishTurns()
	var all []keyTimes
	for b.Loop() {
		w.keys("t t t")
		all = append(all, w.reload(b, edit()))
		for _, errand := range errandsOf(ui.Simulated) {
			w.keys("t")
			all = append(all, w.errand(errand))
		}
	}
	reportKeyTimes(b, all)
}

// medianRounds returns each errand's median round by some measure, so that one hitch of the machine does not count.
func medianRounds(rounds []keyTimes, of func(keyTimes) time.Duration) (medians []keyTimes) {
	byErrand := map[string][]keyTimes{}
	for _, times := range rounds {
		byErrand[times.errand] = append(byErrand[times.errand], times)
	}
	for _, same := range byErrand {
		slices.SortFunc(same, func(x, y keyTimes) int { return cmp.Compare(of(x), of(y)) })
		medians = append(medians, same[len(same)/2])
	}
	return medians
}

func reportKeyTimes(b *testing.B, rounds []keyTimes) {
	report := func(name string, of func(keyTimes) time.Duration) {
		all := medianRounds(rounds, of)
		slices.SortFunc(all, func(x, y keyTimes) int { return cmp.Compare(of(y), of(x)) })
		b.ReportMetric(of(all[0]).Seconds()*1000, name+"-ms-worst")
		b.ReportMetric(of(all[len(all)/20]).Seconds()*1000, name+"-ms-p95")
		b.ReportMetric(of(all[len(all)/2]).Seconds()*1000, name+"-ms-median")
		if testing.Verbose() {
			var slowest []string
			for _, times := range all[:30] {
				slowest = append(slowest, fmt.Sprintf("[%s] %.1f", times.errand, of(times).Seconds()*1000))
			}
			b.Logf("%s, of %d errands: %s", name, len(all), strings.Join(slowest, "  "))
		}
	}
	report("answer", func(times keyTimes) time.Duration { return times.answer })
	report("turn", func(times keyTimes) time.Duration { return times.turn })
}
