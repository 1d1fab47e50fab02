package debug_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/explore"
	"bttui/engine/scenario"
	"bttui/engine/timeline"
	"bttui/engine/treetest"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is a session on files that a test can change.
type rig struct {
	*debug.Session
	t     failer
	files fstest.MapFS
}

func open(t failer, xml string, more ...string) *rig {
	t.Helper()
	r := &rig{t: t, files: treetest.Files(append(more, "tree.xml", treetest.Wrap(xml))...)}
	loaded := r.load()
	if loaded.Err != nil {
		t.Fatalf("%v", loaded.Err)
	}
	r.Session = debug.NewSession(loaded)
	if err := r.SetUp(); err != nil {
		t.Fatalf("%v", err)
	}
	r.Finish()
	return r
}

func (r *rig) load() *debug.Loaded {
	return debug.Load(debug.Config{FS: r.files, Path: "tree.xml", Scenario: "tree.bts", OptionalScenario: true, MaxTicks: 2000, Bounds: explore.Bounds{Ticks: 40, States: searchStates}}, nil)
}

func (r *rig) try(text string) error {
	line, err := scenario.Parse(text)
	if err == nil && line.Command != nil {
		err = r.Do(line)
	}
	r.Finish()
	return err
}

// do runs commands separated by semicolons or line breaks. Each must work, and each expectation hold.
func (r *rig) do(commands string) *rig {
	r.t.Helper()
	for text := range strings.FieldsFuncSeq(commands, func(c rune) bool { return c == ';' || c == '\n' }) {
		if err := r.try(text); err != nil {
			r.t.Fatalf("%s: %v", text, err)
		}
		for _, entry := range r.Recent() {
			if entry.What == debug.Unmet {
				r.t.Fatalf("%s: %s", text, entry.Text)
			}
		}
	}
	return r
}

func (r *rig) save(path, text string) error {
	if strings.HasSuffix(path, ".xml") {
		text = treetest.Wrap(text)
	}
	r.files[path] = &fstest.MapFile{Data: []byte(text)}
	err := r.Reload(r.load())
	r.Finish()
	return err
}

func (r *rig) edit(xml string) *rig {
	r.t.Helper()
	if err := r.save("tree.xml", xml); err != nil {
		r.t.Fatalf("%v", err)
	}
	return r
}

func (r *rig) at(tick uint32, clock string) *rig {
	r.t.Helper()
	if m := r.Machine(); m.Ticks() != tick || m.Now().String() != clock {
		r.t.Fatalf("at tick %d, %s; want tick %d, %s", m.Ticks(), m.Now(), tick, clock)
	}
	return r
}

func (r *rig) has(what, got, want string) *rig {
	r.t.Helper()
	if !strings.Contains(got, want) {
		r.t.Fatalf("%s is %q, which lacks %q", what, got, want)
	}
	return r
}

func (r *rig) says(want string) *rig {
	r.t.Helper()
	return r.has("the headline", r.Headline(false), want)
}

func (r *rig) refuses(command, want string) *rig {
	r.t.Helper()
	return r.has("the answer to "+command, fmt.Sprint(r.try(command)), want)
}

func (r *rig) notices() string {
	var texts []string
	for _, entry := range r.Recent() {
		if entry.What == debug.Notice {
			texts = append(texts, entry.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// picture is all that the screen could show of the run's moment, less the log.
func (r *rig) picture() string {
	var out strings.Builder
	m := r.Machine()
	at, paused := r.Paused()
	fmt.Fprintln(&out, m.Ticks(), m.Now(), r.Result(), r.Period(), r.Raised() != nil, paused, at.Kind, at.Node, at.Point)
	for spec := range r.Tree().All() {
		id := spec.ID
		fmt.Fprintln(&out, id, m.Status(id), m.Outcome(id), m.OutcomeIn(id, m.Ticks()-1), m.ForcedResult(id), m.Describe(id), r.LastOutcome(id))
	}
	for timer := range m.Timers() {
		fmt.Fprintln(&out, "timer", timer.Node, timer.Due)
	}
	for _, pair := range r.Pairs() {
		fmt.Fprintln(&out, pair.Key, pair.Value, pair.Value.Type())
	}
	return out.String()
}

// trace collects every event from now on.
func (r *rig) trace() *[]engine.Event {
	events := new([]engine.Event)
	r.Listen(func(entry debug.Entry) {
		if entry.What == debug.Happened || entry.What == debug.Result {
			entry.Notable = false
			*events = append(*events, entry.Event)
		}
	}, engine.Everything)
	return events
}

func (r *rig) timeline(window timeline.Window, nodes []engine.NodeID) *timeline.Timeline {
	drawn, more := r.Timeline(window, nodes)
	for going := true; going; {
		going = more()
	}
	return drawn
}
