// Package debugtest drives a debugging session for the tests of the packages that take part in one.
package debugtest

import (
	"fmt"
	"strings"
	"testing/fstest"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/save"
	"bttui/engine/explore"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/treetest"
	"bttui/engine/wording"
)

// Limited is the tree that most tests use. Its nodes are Sequence, A, Timeout and Grasp, with uids from 1.
const Limited = `<Sequence><A/><Timeout msec="1000"><Grasp/></Timeout></Sequence>`

// Failer is the part of testing.TB that a rig needs.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Rig is a session on tree.xml and tree.bts, which are in memory. Its checks return it, so that they can be chained.
type Rig struct {
	Session *debug.Session
	// Last is what the latest command came to.
	Last debug.Result

	t     Failer
	files fstest.MapFS
}

// Open starts a session on a tree, or on just its root node, and does the set-up. more holds the paths and texts of
// other files, in turn. The limits keep a play or a search that cannot end short.
func Open(t Failer, xml string, more ...string) *Rig {
	t.Helper()
	return OpenWith(t, debug.Limits{MaxTicks: 2000, Search: explore.Bounds{Ticks: 40, States: 1500}}, xml, more...)
}

// OpenWith is Open with other limits.
func OpenWith(t Failer, limits debug.Limits, xml string, more ...string) *Rig {
	t.Helper()
	r := &Rig{t: t, files: treetest.Files(append(more, "tree.xml", treetest.Wrap(xml))...)}
	loaded := r.load()
	if loaded.Err != nil {
		t.Fatalf("%v", loaded.Err)
	}
	r.Session = debug.NewSession(loaded, limits)
	return r.Must(r.Session.SetUp(task.Unlimited()))
}

func (r *Rig) load() *project.Loaded {
	return project.Load(project.Config{FS: r.files, Path: "tree.xml", Scenario: "tree.bts", OptionalScenario: true})
}

// Run returns the session's.
func (r *Rig) Run() *replay.Run { return r.Session.Run() }

// Machine returns the run's.
func (r *Rig) Machine() *engine.Machine { return r.Run().Machine() }

// Tree returns the one that is running.
func (r *Rig) Tree() *engine.Tree { return r.Run().Tree() }

// Must takes what a call on the session returned, which must be no error.
func (r *Rig) Must(result debug.Result, err error) *Rig {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
	r.Last = result
	return r
}

// Try does one command.
func (r *Rig) Try(command string) error {
	line, err := scenario.Parse(command)
	if err == nil && line.Command != nil {
		r.Last, err = r.Session.Do(task.Unlimited(), line)
	}
	return err
}

// Do does commands separated by semicolons or line breaks. Each must work, and each expectation must hold.
func (r *Rig) Do(commands string) *Rig {
	r.t.Helper()
	for command := range strings.FieldsFuncSeq(commands, func(c rune) bool { return c == ';' || c == '\n' }) {
		if err := r.Try(command); err != nil {
			r.t.Fatalf("%s: %v", command, err)
		}
		if unmet := r.told(replay.ClassUnmet); unmet != "" {
			r.t.Fatalf("%s: %s", command, unmet)
		}
	}
	return r
}

// Save changes a file and reloads.
func (r *Rig) Save(path, text string) (err error) {
	if strings.HasSuffix(path, ".xml") {
		text = treetest.Wrap(text)
	}
	r.files[path] = &fstest.MapFile{Data: []byte(text)}
	r.Last, err = r.Session.Reload(task.Unlimited(), r.load())
	return err
}

// Edit changes the tree, and the reload must work.
func (r *Rig) Edit(xml string) *Rig {
	r.t.Helper()
	if err := r.Save("tree.xml", xml); err != nil {
		r.t.Fatalf("%v", err)
	}
	return r
}

// At checks the count of ticks and the clock.
func (r *Rig) At(tick uint32, clock string) *Rig {
	r.t.Helper()
	m := r.Machine()
	if m.Ticks() != tick || m.Now().String() != clock {
		r.t.Fatalf("at tick %d, %s; want tick %d, %s", m.Ticks(), m.Now(), tick, clock)
	}
	return r
}

// Has checks that a text contains another. what names it in a failure.
func (r *Rig) Has(what, got, want string) *Rig {
	r.t.Helper()
	if !strings.Contains(got, want) {
		r.t.Fatalf("%s is %q, which lacks %q", what, got, want)
	}
	return r
}

// Says checks a part of the headline.
func (r *Rig) Says(want string) *Rig {
	r.t.Helper()
	return r.Has("the headline", wording.Headline(r.Run(), false), want)
}

// Refuses checks a part of the error that a command gives.
func (r *Rig) Refuses(command, want string) *Rig {
	r.t.Helper()
	return r.Has("the answer to "+command, fmt.Sprint(r.Try(command)), want)
}

// Answer returns the words of the latest command's answer, which it must have.
func (r *Rig) Answer() string {
	r.t.Helper()
	if r.Last.Answer == nil {
		r.t.Fatalf("the command has no answer")
	}
	return wording.Entry(r.Tree(), r.Last.Answer)
}

// Notices returns those of the latest command, one in a line.
func (r *Rig) Notices() string { return r.told(replay.ClassNotice) }

func (r *Rig) told(class replay.Class) string {
	var texts []string
	for _, entry := range append(r.Last.Entries, r.Last.Answer) {
		if entry != nil && entry.Class() == class {
			texts = append(texts, wording.Entry(r.Tree(), entry))
		}
	}
	return strings.Join(texts, "\n")
}

// Scenario returns the run as `save` would write it.
func (r *Rig) Scenario(content save.Content) string {
	return save.Scenario(task.Unlimited(), r.Session, content)
}

// Picture returns all that the screen could show of the run's moment, less the log.
func (r *Rig) Picture() string {
	var out strings.Builder
	run := r.Run()
	m := r.Machine()
	at, paused := run.Paused()
	fmt.Fprintln(&out, m.Ticks(), m.Now(), run.Host().Result, run.Host().Period, run.Raised() != nil, paused, at.Kind, at.Node, at.Point)
	for spec := range r.Tree().All() {
		id := spec.ID
		fmt.Fprintln(&out, id, m.Status(id), m.Outcome(id), m.OutcomeIn(id, m.Ticks()-1), m.ForcedResult(id), m.Describe(id), wording.LastOutcome(run, id))
	}
	for timer := range m.Timers() {
		fmt.Fprintln(&out, "timer", timer.Node, timer.Due)
	}
	for _, pair := range inspect.RootValues(m) {
		fmt.Fprintln(&out, pair.Key, pair.Value, pair.Value.Type())
	}
	return out.String()
}

// Trace collects every event, and every result of the tree, from now on.
func (r *Rig) Trace() *[]engine.Event {
	events := new([]engine.Event)
	hear := func(entry *replay.LogEntry) {
		_, isResult := entry.Message.(replay.TreeReturned)
		if entry.Message == nil || isResult {
			event := entry.Event
			event.Notable = false
			*events = append(*events, event)
		}
	}
	r.Session.Listen(replay.Listener{Hear: hear, Detail: engine.Everything})
	return events
}

// Format3 returns a file in the format of BehaviorTree.CPP 3 that has a node as its root.
func Format3(node string) string {
	return `<root><BehaviorTree ID="M">` + node + `</BehaviorTree></root>`
}
