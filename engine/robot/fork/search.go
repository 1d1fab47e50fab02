package fork

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/pattern"
	"bttui/engine/script"
)

// search plays drafts, and keeps the best.
type search struct {
	best   *trial
	budget int // the work that is left for the present style
}

// mostWork bounds the search for one draft's values to a fraction of a second.
const mostWork = 10_000_000

// findBest tries each style on each target, for as long as one might do better.
//
// Keys that keep one value make the plainer scenario, so rehearsals come second. For a goal of Nav2's they come first,
// since only they infer its error codes and keep its long runs on time.
func findBest(in *incident, targets []*target) *trial {
	var s search
	if in.isNav2s {
		for _, period := range slices.Compact([]time.Duration{in.period, dialect.Nav2Period}) {
			for _, target := range targets {
				if s.best == nil || !s.best.faithful || s.best.draft.target == target && s.best.drift > dialect.Nav2Period {
					s.rehearse(draft{incident: in, style: style{byTime: true}, target: target, period: period})
				}
			}
		}
		if s.best != nil && s.best.faithful {
			return s.best
		}
	}
	for _, target := range targets {
		for _, style := range styles {
			if !s.isWorthTrying(target, style) {
				continue
			}
			d := draft{incident: in, style: style, target: target, values: map[string]string{}, period: in.period}
			if s.best != nil && s.best.faithful {
				maps.Copy(d.values, s.best.draft.values)
			}
			s.budget = mostWork
			s.guessValues(d)
		}
	}
	for _, style := range styles {
		isGoodEnough := s.best.faithful && s.best.isPunctual()
		if plain := s.best.draft; !isGoodEnough && !in.isNav2s && style.byTime && !style.spellsTicks {
			s.rehearse(draft{incident: in, style: style, target: plain.target, period: in.period, values: plain.values})
		}
	}
	return s.best
}

// rehearse tries what the rehearsals of a draft come to.
func (s *search) rehearse(d draft) {
	if d.values == nil {
		d.values = map[string]string{}
		for _, key := range d.keysToGuess() {
			d.values[key.path] = key.example
		}
	}
	if directed, works := direct(d); works {
		s.try(directed.withFirstChangesAsValues())
	}
}

// withFirstChangesAsValues returns a draft that sets no key twice before its first tick.
func (d draft) withFirstChangesAsValues() draft {
	transcript := *d.transcript
	for len(transcript.changes) > 0 && transcript.changes[0].time == 0 && d.warmUpTicks() == 0 {
		d = d.with(transcript.changes[0].path, transcript.changes[0].value.Text)
		transcript.changes = transcript.changes[1:]
	}
	d.transcript = &transcript
	return d
}

// isWorthTrying is true until a draft is faithful. After that, only its times can be bettered.
func (s *search) isWorthTrying(target *target, style style) bool {
	if s.best == nil || !s.best.faithful {
		return true
	}
	// Spelled-out ticks would match any times, but leave nothing to play once the tree is changed.
	return !s.best.isPunctual() && !style.spellsTicks && target == s.best.draft.target
}

func (s *search) try(d draft) *trial {
	t, work := play(d)
	s.budget -= work
	if s.best == nil || t.beats(s.best) {
		s.best = t
	}
	return t
}

// guessValues tries a draft, and then other values for each of its keys in turn, until none is better.
func (s *search) guessValues(d draft) {
	keys := d.keysToGuess()
	for _, key := range keys {
		d.values[key.path] = cmp.Or(d.values[key.path], key.example)
	}
	current := s.try(d)
	for improved := true; improved; {
		improved = false
		for _, key := range keys {
			for _, value := range candidates(d.target.simulator.tree, key) {
				if current.faithful || s.budget <= 0 {
					return
				}
				tried := s.try(current.draft.with(key.path, value))
				if tried.beats(current) {
					current = tried
					improved = true
				}
			}
		}
	}
}

// keysToGuess leaves out a key that only mocked leaves read.
func (d draft) keysToGuess() []missingKey {
	reallyReads := func(id engine.NodeID) bool {
		reader := d.target.simulator.tree.Spec(id)
		getsMock := isMocked(reader) && !d.runsItself[d.target.toLogged[id]] && d.incident.endingsOf[d.target.toLogged[id]] != nil
		return !getsMock || reader.ScriptAttributes != nil
	}
	var keys []missingKey
	for _, key := range d.target.simulator.missing {
		if slices.ContainsFunc(key.readers, reallyReads) {
			keys = append(keys, key)
		}
	}
	return keys
}

// mostCandidates bounds the values that are tried for one key.
const mostCandidates = 24

// candidates returns the values that a key's readers mention, and those on each side of them.
func candidates(tree *engine.Tree, key missingKey) []string {
	values := []string{"1", "0"}
	for _, id := range key.readers[:min(len(key.readers), mostCandidates)] {
		for _, text := range literalsOf(tree.Spec(id)) {
			values = append(values, text)
			if isQuoted := text[0] == '\'' || text[0] == '"'; !isQuoted {
				number, _ := strconv.ParseFloat(text, 64) // The pattern matches only numbers.
				values = append(values, formatNumber(number+1), formatNumber(number-1))
			}
		}
	}
	if key.example == "0" && !key.isLabel { // It may be a count, or a time in milliseconds.
		values = append(values, "2", "3", "1000000")
	}
	return values[:min(len(values), mostCandidates)]
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

var literal = pattern.Lazy(`'[^']*'|\b\d+(\.\d+)?\b`)

// literalsOf returns the numbers and the quoted texts in a node's scripts and cases.
func literalsOf(spec *engine.Spec) []string {
	var texts []string
	for code := range spec.AllScripts {
		texts = append(texts, literal().FindAllString(code.Text, mostCandidates)...)
	}
	for _, binding := range spec.Ports {
		if binding.Port.Role == engine.Case && binding.Key == "" {
			texts = append(texts, script.Quote(binding.Text))
		}
	}
	return texts
}
