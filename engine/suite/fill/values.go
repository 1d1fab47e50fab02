package fill

import (
	"slices"
	"strconv"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/explore/reach"
	"bttui/engine/inspect"
	"bttui/engine/pattern"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/value"
)

// A search leaves the keys as the set-up has them, so a branch that waits for a low battery seems out of reach. This file
// makes variants of a set-up, in which the keys of one script have values that it compares them with.

// keyChoice is a key with the values worth trying in it, as a script spells them.
type keyChoice struct {
	key    blackboard.Key
	values []string
}

// variants returns those for the nodes that a search from a set-up has got to, and that have an open gap near them.
func (f *filler) variants(s setUp, session *debug.Session, seen []reach.Goal) (variants []setUp) {
	tree := session.Built().Tree
	// openBefore counts, by uid, the earlier nodes that have an open gap.
	openBefore := make([]int, tree.Len()+2)
	for spec := range tree.All() {
		openBefore[spec.ID+1] = openBefore[spec.ID]
		if f.ledger.wantedOf(spec) != 0 {
			openBefore[spec.ID+1]++
		}
	}
	done := map[engine.NodeID]bool{}
	for _, goal := range seen {
		spec := tree.Spec(goal.Node)
		parent := tree.Spec(max(spec.Parent, engine.Root))
		if done[spec.ID] || openBefore[parent.Last+1] == openBefore[parent.ID] {
			continue
		}
		if f.timeLeft() <= 0 {
			f.hitBound = true
			break
		}
		done[spec.ID] = true
		for _, choices := range choicesAt(session.Run().Machine().Peek(), spec) {
			variants = append(variants, combinations(s, session, choices)...)
		}
	}
	return variants
}

// choicesAt returns, for each script of a node and for the port that selects its case, the keys that the set-up has given it.
func choicesAt(board *blackboard.Board, spec *engine.Spec) (groups [][]keyChoice) {
	add := func(group []keyChoice, slot blackboard.Slot, literals []string) []keyChoice {
		held := board.Entry(slot)
		if held.Private || held.Value.Empty() || held.Written.Author != blackboard.User {
			return group
		}
		return append(group, keyChoice{key: board.Key(slot), values: valuesToTry(held.Value, literals)})
	}
	for code := range spec.AllScripts {
		var group []keyChoice
		for i, name := range code.Names {
			if name.Read {
				group = add(group, code.Slots[i], comparedWith(name.Text, code.Text))
			}
		}
		groups = append(groups, group)
	}
	for _, binding := range spec.Ports {
		if binding.Key != "" && binding.Port.Role == engine.SelectsCase {
			groups = append(groups, add(nil, binding.Ref.Slot, casesOf(spec)))
		}
	}
	return groups
}

// combinations returns a set-up with each mix of the values of some keys, up to a bound.
func combinations(s setUp, session *debug.Session, choices []keyChoice) []setUp {
	const most = 64
	mixes := []setUp{s}
	for _, choice := range choices {
		earlier := mixes
		for _, typed := range choice.values {
			for _, mix := range earlier[:min(len(earlier), max(most-len(mixes), 1))] {
				mixes = append(mixes, mix.guessing(session, choice.key, typed))
			}
		}
	}
	return mixes[1:]
}

const literalPattern = `('[^']*'|"[^"]*"|-?\d+(?:\.\d+)?)`

var (
	nameThenLiteral = pattern.Lazy(`(@?\w+)\s*[=!<>]=?\s*` + literalPattern)
	literalThenName = pattern.Lazy(literalPattern + `\s*[=!<>]=?\s*(@?\w+)`)
)

// comparedWith returns the texts and the numbers that stand across a comparison from a name in a script.
func comparedWith(name, code string) (literals []string) {
	for _, match := range nameThenLiteral().FindAllStringSubmatch(code, -1) {
		if match[1] == name {
			literals = append(literals, match[2])
		}
	}
	for _, match := range literalThenName().FindAllStringSubmatch(code, -1) {
		if match[2] == name {
			literals = append(literals, match[1])
		}
	}
	return literals
}

func casesOf(spec *engine.Spec) (literals []string) {
	for _, binding := range spec.Ports {
		if binding.Port.Role != engine.Case || binding.Key != "" {
			continue
		}
		if _, err := strconv.ParseFloat(binding.Text, 64); err == nil {
			literals = append(literals, binding.Text)
		} else {
			literals = append(literals, script.Quote(binding.Text))
		}
	}
	return literals
}

func isText(literal string) bool { return strings.IndexAny(literal, `'"`) == 0 }

// otherText is a value for a key that is to equal none of the texts that the tree names.
const otherText = "'other'"

// valuesToTry returns values for a key that hit each of some literals, and miss it on either side.
func valuesToTry(held value.Value, literals []string) (values []string) {
	for _, literal := range literals {
		number, err := strconv.ParseFloat(literal, 64)
		if err != nil {
			values = append(values, literal, otherText)
			continue
		}
		for _, near := range []float64{number, number - 1, number + 1} {
			values = append(values, strconv.FormatFloat(near, 'g', 15, 64))
		}
	}
	if values == nil && held.Type() != value.String {
		return []string{"true", "false"}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// firstGuess returns a value for a key that nothing sets, of the type that its readers compare it with.
func firstGuess(tree *engine.Tree, missing inspect.MissingKey) string {
	for _, reader := range missing.Readers {
		for code := range tree.Spec(reader).AllScripts {
			for i, name := range code.Names {
				if tree.Board.Key(code.Slots[i]) == missing.Key && slices.ContainsFunc(comparedWith(name.Text, code.Text), isText) {
					return otherText
				}
			}
		}
	}
	return missing.Example
}

// guessing returns the set-up with a value for a key, in place of any earlier guess. A value that cannot be read changes nothing.
func (s setUp) guessing(session *debug.Session, key blackboard.Key, typed string) setUp {
	line, err := inspect.Assignment(session.Run().Machine(), key, typed)
	if err != nil {
		return s
	}
	if call := session.Built().CallOf(key.Scope); call != 0 {
		line.Node.Text = session.Finder().Name(call)
	}
	setsKey := strings.TrimSuffix(line.String(), line.Command.(scenario.Set).Value.Text)
	guesses := slices.Collect(strings.Lines(s.guesses))
	guesses = slices.DeleteFunc(guesses, func(earlier string) bool { return strings.HasPrefix(earlier, setsKey) })
	guesses = append(guesses, line.String()+"  # a guess\n")
	slices.Sort(guesses)
	s.guesses = strings.Join(guesses, "")
	return s
}
