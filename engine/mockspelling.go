package engine

import (
	"strconv"
	"strings"
	"time"

	"bttui/engine/prose"
)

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
	if p.When != nil {
		return "when " + p.When.Text
	}
	words := []string{p.spellResults()}
	if wait := p.spellWaits(); wait != "" {
		words = append(words, "after", wait)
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
	if p.Again > 0 {
		words = append(words, prose.Count(p.Again+1, "time"))
	}
	return strings.Join(words, " ")
}

func (p Play) spellResults() string {
	words := []string{p.Status.Word()}
	if p.Choice == nil {
		return words[0]
	}
	if p.Choice.Any {
		return "any"
	}
	for _, other := range p.Choice.Others {
		words = append(words, other.Word())
	}
	return strings.Join(words, "|")
}

// spellWaits returns "" for a play that ends at once.
func (p Play) spellWaits() string {
	shortest, longest := p.Shortest(), p.Longest()
	switch {
	case longest == Wait{}:
		return ""
	case longest == Wait{Ticks: 1} && shortest == longest:
		return "1 tick"
	}
	inTicks := longest.Ticks > 0
	text := shortest.spell(inTicks)
	if longest != shortest {
		text += ".." + longest.spell(inTicks)
	}
	if inTicks {
		return text + " ticks"
	}
	return text
}

// TimeUnits are the units that can follow a Factor.
var TimeUnits = map[time.Duration]string{
	time.Nanosecond: "ns", time.Microsecond: "us", time.Millisecond: "ms", time.Second: "s", time.Minute: "m", time.Hour: "h",
}

// spell leaves out the word for ticks, which a range has only once.
func (w Wait) spell(inTicks bool) string {
	switch {
	case w.Factor != nil:
		return "{" + w.Factor.Text + "}" + TimeUnits[w.Time]
	case inTicks:
		return strconv.Itoa(w.Ticks)
	}
	return w.Time.String()
}

func (v PortValue) String() string {
	if strings.ContainsAny(v.Value.Text, " \t\n,#\"") {
		return v.Port + "=" + strconv.Quote(v.Value.Text)
	}
	return v.Port + "=" + v.Value.Text
}
