package engine

import (
	"strconv"
	"strings"
	"time"

	"bttui/engine/prose"
	"bttui/engine/script"
)

// Mock is the behaviour that the user gave a leaf in place of its own. It never changes.
type Mock struct {
	// Plays are taken one for each run of the leaf; the last repeats. A mock with none asks.
	Plays []Play
	Rank  Rank
}

// Rank orders mocks by how deliberately they were given.
type Rank uint8

// The ranks.
const (
	Usual    Rank = iota // It is bttui's default for a leaf that it has heard of.
	Wildcard             // It was given to every leaf with no other mock.
	Specific
)

// Play is how one run of a mocked leaf goes.
type Play struct {
	Status Status
	After  time.Duration // The leaf returns RUNNING for this long first.
	Ticks  int           // Or it returns RUNNING for this many ticks.
	Code   string        // This is the name or number of the error code to fail with.
	With   []PortValue
	Do     *script.Program
}

// PortValue is a value for a port.
type PortValue struct {
	Port  string
	Value *script.Program
}

// Asks reports whether the mock stops and asks the user.
func (m *Mock) Asks() bool { return len(m.Plays) == 0 }

// String returns the mock as a scenario spells it.
func (m *Mock) String() string {
	if m.Asks() {
		return "ask"
	}
	plays := make([]string, len(m.Plays))
	for i, play := range m.Plays {
		plays[i] = play.String()
	}
	return strings.Join(plays, ", ")
}

func (p Play) String() string {
	words := []string{p.Status.Word()}
	if p.After > 0 {
		words = append(words, "after", p.After.String())
	} else if p.Ticks > 0 {
		words = append(words, "after", prose.Count(p.Ticks, "tick"))
	}
	if p.Code != "" || len(p.With) > 0 {
		words = append(words, strings.TrimSpace("with "+p.Code))
	}
	for _, output := range p.With {
		words = append(words, output.String())
	}
	if p.Do != nil {
		words = append(words, "do", strconv.Quote(p.Do.Text))
	}
	return strings.Join(words, " ")
}

func (v PortValue) String() string {
	if strings.ContainsAny(v.Value.Text, " \t\n,#\"") {
		return v.Port + "=" + strconv.Quote(v.Value.Text)
	}
	return v.Port + "=" + v.Value.Text
}

// Shortest drops from plays what makes no difference: a mock repeats its last, and `running` has no end.
func Shortest(plays []Play) []Play {
	for i := range plays {
		if plays[i].Status == Running {
			plays[i].Ticks = 0
		}
	}
	same := func(a, b Play) bool {
		return a.Status == b.Status && a.After == b.After && a.Ticks == b.Ticks && a.Code == b.Code
	}
	for len(plays) > 1 && same(plays[len(plays)-1], plays[len(plays)-2]) {
		plays = plays[:len(plays)-1]
	}
	return plays
}
