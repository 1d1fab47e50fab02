package nodes

import (
	"math"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

func switchOf(count int) *engine.Kind {
	k := &engine.Kind{Name: "Switch" + strconv.Itoa(count), Category: engine.Control, MinChildren: count + 1, MaxChildren: count + 1,
		Help: "Ticks the child whose case equals the variable, or else the last child. If the choice changes, it halts the child that was running."}
	variable := k.Port(engine.Port{Name: "variable", Type: value.String, Role: engine.SelectsCase, Help: "the value to look up"})
	cases := make([]engine.PortID, count)
	for i := range cases {
		number := strconv.Itoa(i + 1)
		cases[i] = k.Port(engine.Port{Name: "case_" + number, Type: value.String, Role: engine.Case, Help: "the value that selects child " + number})
	}
	k.Traits.Outcomes = (*engine.Shape).AnyChild
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		return switchCourse(c, append([]engine.PortID{variable}, cases...))
	}
	s := &switchTicker{variable: variable, cases: cases}
	s.switched = k.Reason("its variable now selects {node}")
	s.matched = k.Reason("its variable matches case_{b}, so it ticked {node}, which returned {a:status}")
	s.unmatched = k.Reason("no case matches its variable, so it ticked its default, {node}, which returned {a:status}")
	s.unset = k.Reason("its variable is not set, so it ticked its default, {node}, which returned {a:status}")

	return engine.Define(k, engine.Behavior[switchMemory]{
		Tick: s.tick,
		Halt: parts.Forget[switchMemory],
		Describe: func(_ *engine.Node, m *switchMemory) engine.Insight {
			switch int(m.running) {
			case 0:
				return engine.Insight{}
			case count + 1:
				return engine.Insight{Summary: "default case"}
			}
			return engine.Insight{Summary: "case " + strconv.Itoa(int(m.running))}
		},
	})
}

// switchMemory counts the children from 1, and is 0 if none is running.
type switchMemory struct{ running int32 }

// switchTicker is what the tick of a Switch needs of its kind.
type switchTicker struct {
	variable                            engine.PortID
	cases                               []engine.PortID
	switched, matched, unmatched, unset engine.Reason
}

// choose returns the child to tick, and why. The one after those of the cases is the default.
func (s *switchTicker) choose(n *engine.Node) (int, engine.Reason) {
	actual, ok := n.Input(s.variable)
	if !ok {
		return len(s.cases), s.unset
	}
	text := actual.Text()
	mayBeNumber := !isPlainWord(text) && !n.Has(dialect.SwitchComparesOnlyText)
	for i, port := range s.cases {
		wanted, ok := n.Input(port)
		if ok && (text == wanted.Text() || mayBeNumber && sameAsNumbers(n, text, wanted.Text())) {
			return i, s.matched
		}
	}
	return len(s.cases), s.unmatched
}

func (s *switchTicker) tick(n *engine.Node, m *switchMemory) engine.Status {
	chosen, reason := s.choose(n)
	child := n.Child(chosen)
	if m.running != 0 && int(m.running-1) != chosen {
		n.Because(s.switched, child, 0, 0)
		n.ResetChild(int(m.running - 1))
	}
	result := child.Tick()
	n.Because(reason, child, int64(result), int64(chosen+1))
	// The log has no line for a control that is left running, so nothing else there would say why.
	if result == running && chosen == len(s.cases) && int(m.running-1) != chosen {
		n.Remark()
	}
	m.running = 0
	if result == running {
		m.running = int32(chosen + 1)
	} else if result.Done() {
		n.ResetChildren()
	}
	return result
}

// switchCourse is any one child. If one of the ports can change, so can that choice, on any tick.
func switchCourse(c engine.Course, ports []engine.PortID) engine.Stage {
	canChange := slices.ContainsFunc(ports, func(port engine.PortID) bool {
		_, steady := c.Steady(port)
		return !steady
	})
	rest := c.Child(c.Children() - 1)
	for i := c.Children() - 2; i >= 0; i-- {
		if canChange {
			rest = c.Watch(engine.Watch{Guard: parts.Undecided(c), Next: engine.Next{Success: c.Child(i), Failure: rest}})
		} else {
			rest = c.Either(c.Child(i), rest)
		}
	}
	return rest
}

// sameAsNumbers compares a variable with a case as numbers and enums, as most dialects do if the texts differ.
func sameAsNumbers(n *engine.Node, a, b string) bool {
	if isPlainWord(b) {
		return false
	}
	if sameNumber(n, a, b, value.ParseWhole) {
		return true
	}
	mayDiffer := hasMoreThanFront(a) || hasMoreThanFront(b)
	return mayDiffer && sameFront(n, a, b) && n.Meets(dialect.SwitchComparesFront)
}

// isPlainWord reports whether a text begins with a small letter that no number begins with, as inf and nan do. It is no enum either.
func isPlainWord(text string) bool {
	return text != "" && 'a' <= text[0] && text[0] <= 'z' && text[0] != 'i' && text[0] != 'n'
}

// hasMoreThanFront reports whether a text begins as a number does, and is no plain integer.
func hasMoreThanFront(text string) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	if text == "" || !isDigit(text[0]) && text[0] != '-' && text[0] != '.' {
		return false
	}
	for i := 1; i < len(text); i++ {
		if !isDigit(text[i]) {
			return true
		}
	}
	return false
}

// sameNumber reports whether two texts are enums or numbers that are as good as equal.
func sameNumber(n *engine.Node, a, b string, parse func(string, value.Type) (value.Value, bool)) bool {
	number := func(text string) (value.Value, bool) {
		if enum, ok := n.Board().Enum(text); ok {
			return enum, true
		}
		return parse(text, value.Double)
	}
	x, ok := number(a)
	if !ok {
		return false
	}
	y, ok := number(b)
	return ok && math.Abs(x.Float()-y.Float()) <= value.Epsilon
}

// sameFront is the comparison of dialect.SwitchComparesFront.
func sameFront(n *engine.Node, a, b string) bool {
	front := func(text string, t value.Type) (value.Value, bool) {
		parsed, _, ok := value.ParsePrefix(text, t)
		return parsed, ok
	}
	frontInteger := func(text string, _ value.Type) (value.Value, bool) { return front(text, value.Int) }
	return sameNumber(n, a, b, frontInteger) || sameNumber(n, a, b, front)
}
