package scenario

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// examples has a line for each type of command that each verb can make.
var examples = strings.Split(`tick; advance 1s; advance next; play; step; next; finish; continue; until A enter; period 1s; loop on;
	back; forward; goto 1; reverse-step; reverse-next; reverse-finish; reverse-continue; break A; watch k; delete;
	mock A ask; mock A like Timeout; mock? A ask; mock? A like Timeout; force A off; halt; set k 1; vary k 1, 2; unset k; at 1s halt; ros jazzy; btcpp 4;
	why A; print; expect A success; expect that k; expect A started 1 time; expect order A started; expect A error;
	eventually A started; whenever A started then B started; always A running; never A failure; reach A; diff; verify; timing; worst-case;
	lesson T; say hello; page; predict A; question Q; right A; wrong B; because C; exercise E; goal G; hint H; phrase right Yes.;
	show A; view diagram; define decorator D; models f; models complete; trees f;
	export summary f; restart; undo; redo; resume; include f; save f; save! f; help; quit`, ";")

func TestEachVerbDeclaresTheCommandsThatItMakes(t *testing.T) {
	made := map[string][]reflect.Type{}
	for _, example := range examples {
		line, err := Parse(example)
		if err != nil {
			t.Fatal(err)
		}
		verb := strings.Fields(example)[0]
		made[verb] = append(made[verb], reflect.TypeOf(line.Command))
	}
	for _, verb := range Verbs() {
		var declared []reflect.Type
		for _, declaration := range verb.makes {
			declared = append(declared, declaration.command)
			if traitsByType[declaration.command] != declaration.traits {
				t.Errorf("%s gives %s other traits than another verb does", verb.Name, declaration.command)
			}
		}
		if !slices.Equal(declared, made[verb.Name]) {
			t.Errorf("%s declares %v, and makes %v", verb.Name, declared, made[verb.Name])
		}
	}
}

func TestTraits(t *testing.T) {
	for _, c := range []struct {
		trait         Traits
		with, without string
	}{
		{Moves, "expect A success", "always A running"},
		{Journalled, "until A enter", "step"},
		{Schedulable, "mock A ask", "mock A like Timeout"},
		{PromptOnly, "save f", "print"},
		{RunsTree, "continue", "reverse-continue"},
	} {
		with, _ := Parse(c.with)
		without, _ := Parse(c.without)
		if !with.Is(c.trait) || without.Is(c.trait) {
			t.Errorf("trait %b should hold for %q, and not for %q", c.trait, c.with, c.without)
		}
	}
}
