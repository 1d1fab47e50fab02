// Package fork turns what a robot did into a tree and a scenario for the simulator.
//
// A log has no ticks and no values, so there is no one right scenario. The package writes several, plays
// each, and keeps the first that follows the log furthest. It guesses the values of keys in the same way.
package fork

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/match"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/script"
	"bttui/engine/suite"
	"bttui/engine/wording"
)

// Fork is an incident, ready for the simulator.
type Fork struct {
	XML      string // empty if the user's own tree stands in
	Scenario string
	// Report says how far the simulation follows the log, and what it rests on.
	Report []string
}

// MaxTransitions is how many a fork may cover.
const MaxTransitions = 100_000

// target is the tree that the scenario is for.
type target struct {
	*debug.Session
	config debug.Config
	xml    string
	ids    []engine.NodeID // by the uid in the robot's tree
	back   []engine.NodeID
	wanted []debug.Wanted
}

func newTarget(r *robot.Recording, config debug.Config, xml string) (*target, error) {
	t := &target{config: config, xml: xml}
	loaded := t.load("")
	if loaded.Err != nil {
		return nil, loaded.Err
	}
	t.Session = debug.NewSession(loaded)
	t.wanted = t.Wanted()
	t.ids, t.back = make([]engine.NodeID, r.Tree.Len()+1), make([]engine.NodeID, t.Tree().Len()+1)
	for id := range t.ids {
		t.ids[id] = engine.NodeID(id)
	}
	if xml == "" {
		t.ids = match.Trees(r.Tree.Tree, t.Tree())
	}
	for logged, id := range t.ids {
		t.back[id] = engine.NodeID(logged)
	}
	t.back[0] = 0
	return t, nil
}

func (t *target) load(scenario string) *debug.Loaded {
	config, given := t.config, map[string]string{"fork.bts": scenario}
	if config.Scenario = "fork.bts"; t.xml != "" {
		config.Path, given["fork.xml"] = "fork.xml", t.xml
	}
	config.Given = given
	return debug.Load(config, nil)
}

// Span returns the transitions to fork for the one at an index: the root's run that holds it or, with all,
// the whole recording. Either is cut down to its last MaxTransitions, from a start of the root if there is one.
func Span(r *robot.Recording, index int, all bool) (from, to int) {
	starts := robot.Filter{engine.Root: engine.OutcomesOf(engine.Running)}
	if to = r.Len(); !all {
		from = max(r.Find(starts, min(index, to-1), -1), 0)
		if next := r.Find(starts, from+1, +1); next >= 0 {
			to = next
		}
	}
	if to-from > MaxTransitions {
		if next := r.Find(starts, to-MaxTransitions, +1); next >= 0 && next < to {
			return next, to
		}
		to = from + MaxTransitions // a simulation can begin only where the root does
	}
	return from, to
}

// Make forks some transitions. If config has a path, that tree stands in for the robot's. origin names the log.
func Make(r *robot.Recording, from, to int, config debug.Config, origin string) (*Fork, error) {
	if from >= to {
		return nil, errors.New("there are no transitions to fork")
	}
	in := readIncident(r, from, to)
	versions := []string{""}
	if config.Path == "" {
		config.Tree, versions = "", slices.Compact([]string{r.Tree.Logged.XML(false), r.Tree.Logged.XML(true)})
	}
	var targets []*target
	for _, xml := range versions {
		on, err := newTarget(r, config, xml)
		if err != nil {
			return nil, err
		}
		targets = append(targets, on)
	}
	slices.SortStableFunc(targets, func(a, b *target) int { return len(a.wanted) - len(b.wanted) }) // the fewer guesses, the likelier
	s := &search{}
	for _, on := range targets {
		for _, style := range styles {
			// Spelled-out ticks would match any times, but leave nothing to play once the tree is changed.
			if s.budget = mostWork; !s.best.faithful || !s.best.punctual() && !style.ticked && on == s.best.on {
				d := &draft{in, style, on, map[string]string{}}
				if s.best.faithful {
					maps.Copy(d.values, s.best.values)
				}
				s.improve(d)
			}
		}
	}
	best := s.best
	f := &Fork{XML: best.on.xml, Report: []string{best.verdict()}}
	if best.faithful && !best.punctual() {
		f.Report = append(f.Report, fmt.Sprintf("Its times differ from the log's by up to %s, so a limit within that of a node's time may decide otherwise.", engine.Span(best.drift)))
	}
	if in.unfinished() {
		f.Report = append(f.Report, fmt.Sprintf("The log ends at %s with the tree still running. What comes after that is not the robot's.", in.lasts))
	}
	if to-from < r.Len() {
		f.Report = append(f.Report, fmt.Sprintf("It covers the log from %s to %s; its own clock starts at 0.", in.began, in.began+in.lasts))
	}
	if slices.ContainsFunc(r.Gaps, func(gap robot.Gap) bool { return from <= gap.Before && gap.Before < to }) {
		f.Report = append(f.Report, "The recording has gaps in this stretch.")
	}
	if len(best.values) > 0 {
		f.Report = append(f.Report, "A log holds no blackboard, so bttui had to guess "+prose.List(slices.Sorted(maps.Keys(best.values)), 5)+".")
	}
	if best.on.xml != versions[0] {
		f.Report = append(f.Report, "A log leaves _autoremap out, so it is a guess that every SubTree has it.")
	}
	f.Scenario = best.text(append([]string{"Forked from " + origin + "."}, f.Report...)...)
	return f, nil
}

// search keeps the best draft.
type search struct {
	best   trial
	budget int
}

// mostWork bounds the search for one draft's values to a fraction of a second.
const mostWork = 10_000_000

// improve tries a draft, and other values for each of its keys in turn.
func (s *search) improve(d *draft) {
	wanted := slices.DeleteFunc(slices.Clone(d.on.wanted), func(key debug.Wanted) bool {
		return !slices.ContainsFunc(key.Readers, func(id engine.NodeID) bool {
			reader := d.on.Tree().Spec(id)
			return reader.ScriptAttributes != nil || !isMocked(reader) || d.runs[d.on.back[id]] == nil
		})
	})
	for _, key := range wanted {
		d.values[key.Path] = cmp.Or(d.values[key.Path], key.Example)
	}
	current := s.try(d)
	for improved := true; improved; {
		improved = false
		for _, key := range wanted {
			for _, value := range candidates(d.on.Tree(), key) {
				if current.faithful || s.budget <= 0 {
					return
				}
				other := *current.draft
				other.values = maps.Clone(other.values)
				other.values[key.Path] = value
				if tried := s.try(&other); tried.beats(current) {
					current, improved = tried, true
				}
			}
		}
	}
}

var literal = regexp.MustCompile(`'[^']*'|\b\d+(\.\d+)?\b`)

// candidates returns values on each side of those that a key's readers mention.
func candidates(tree *engine.Tree, key debug.Wanted) []string {
	const most = 24
	values := []string{"1", "0"}
	for _, id := range key.Readers[:min(len(key.Readers), most)] {
		var texts []string
		for code := range tree.Spec(id).AllScripts {
			texts = append(texts, literal.FindAllString(code.Text, most)...)
		}
		for _, binding := range tree.Spec(id).Ports {
			if strings.HasPrefix(binding.Port.Name, "case_") && binding.Key == "" {
				texts = append(texts, script.Quote(binding.Text))
			}
		}
		for _, text := range texts {
			if values = append(values, text); text[0] != '\'' && text[0] != '"' {
				number, _ := strconv.ParseFloat(text, 64) // the pattern has seen to that
				values = append(values, strconv.FormatFloat(number+1, 'f', -1, 64), strconv.FormatFloat(number-1, 'f', -1, 64))
			}
		}
	}
	if key.Example == "0" && !key.Arbitrary { // it may be a count, or a time in milliseconds
		values = append(values, "2", "3", "1000000")
	}
	return values[:min(len(values), most)]
}

// trial is a draft that has been played.
type trial struct {
	*draft
	agreed   int     // endings
	instead  *ending // what the simulation did then; nil if nothing
	failure  string
	faithful bool
	drift    time.Duration // the most by which an ending's time differs
}

// punctual reports whether the times agree as well as a real sleep, which always overshoots, lets them.
func (t trial) punctual() bool { return t.drift <= max(t.period/2, time.Millisecond) }

func (t trial) beats(other trial) bool {
	if t.faithful && other.faithful {
		return t.drift < other.drift
	}
	return other.draft == nil || t.agreed > other.agreed || t.agreed == other.agreed && (t.faithful && !other.faithful || t.failure == "" && other.failure != "")
}

func (s *search) try(d *draft) trial {
	t, simulated := trial{draft: d}, newStory(d.tree)
	loaded := d.on.load(d.text())
	if loaded.Err != nil {
		t.failure = loaded.Err.Error()
	} else {
		session := debug.NewSession(loaded)
		defer session.Close()
		result := suite.Play(session, suite.Audience{Detail: engine.Everything, Gone: func() bool { return t.instead != nil }, Entry: func(entry *debug.Entry) {
			if node := d.on.back[entry.Node]; entry.What == debug.Happened && entry.Kind == engine.StatusChanged && node != 0 && t.instead == nil {
				simulated.hear(robot.Transition{Time: entry.Time, Node: node, From: entry.From, To: entry.Status})
				t.compare(simulated.endings)
			}
		}})
		if s.budget -= 20*int(session.Machine().Steps()) + 200*session.Tree().Len(); len(result.Failures) > 0 && t.instead == nil {
			t.failure = result.Failures[0].Message
		}
	}
	if t.faithful = t.agreed == len(d.endings) && t.failure == "" && (t.instead == nil || d.unfinished()); t.beats(s.best) {
		s.best = t
	}
	return t
}

func (t *trial) compare(simulated []ending) {
	if len(simulated) == t.agreed {
		return
	}
	if got := simulated[t.agreed]; t.agreed < len(t.endings) && got.node == t.endings[t.agreed].node && got.outcome == t.endings[t.agreed].outcome {
		t.drift = max(t.drift, got.time.Sub(t.endings[t.agreed].time).Abs())
		t.agreed++
	} else {
		t.instead = &got
	}
}

func (t trial) verdict() string {
	if t.faithful {
		return fmt.Sprintf("The simulation follows the log: all %s, in order.", prose.Count(t.agreed, "outcome"))
	}
	logged, simulated := "the log ends", "ends"
	if t.agreed < len(t.endings) {
		e := t.endings[t.agreed]
		logged = fmt.Sprintf("in the log, %s %s at %s", t.tree.Called(e.node), wording.Does(e.outcome), e.time)
		if t.on.ids[e.node] == 0 {
			logged += ", and your tree has no such node"
		}
	}
	switch {
	case t.failure != "":
		simulated = "stops with an error: " + t.failure
	case t.instead != nil:
		simulated = fmt.Sprintf("has it that %s %s at %s", t.tree.Called(t.instead.node), wording.Does(t.instead.outcome), t.instead.time)
	}
	return fmt.Sprintf("The simulation departs from the log after %d of %s: %s, but the simulation %s.", t.agreed, prose.Count(len(t.endings), "outcome"), logged, simulated)
}
