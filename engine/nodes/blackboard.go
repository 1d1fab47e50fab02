package nodes

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

func setBlackboard() *engine.Kind {
	k := &engine.Kind{Name: "SetBlackboard", Category: engine.Action, Help: "Writes a text, or a copy of another entry, to a key."}
	from := k.Port(engine.Port{Name: "value", Required: true, Help: "the text, or a {key} to copy"})
	to := k.Port(engine.Port{Name: "output_key", Required: true, Role: engine.NamesOutput, Help: "the name of the key to write, without braces"})
	k.Traits.Data = engine.DataTraits{Stores: from, SelfContained: true}
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		if shape.Spec.Port(from).Key == "" {
			return engine.Succeeds
		}
		return engine.Finishes
	}
	nothing := k.Reason("the entry to copy has no value")
	const guess = "wrote its key on the guess that your own code gives that a type; without one, the library would erase it"
	guessNote := k.Note("{self} "+guess, engine.ThisTick)
	guessRemark := k.Reason("it " + guess)
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		name := n.Need(to).Text()
		target := n.Key(name)
		board := n.Board()
		v, _ := n.Input(from)
		entry := board.Entry(target.Slot)
		if source := n.Binding(from); source.Key != "" {
			original := board.Entry(source.Ref.Slot)
			if !original.Exists {
				n.Need(from) // This raises the error.
			}
			if !entry.Exists {
				*entry = blackboard.Entry{Exists: true, Declared: original.Declared, Holder: original.Holder}
			}
			if n.Has(dialect.SetBlackboardCopiesUnchecked) {
				storeUnnoticed(board, target.Slot, v)
				return success
			}
		}
		if v.Empty() {
			n.Because(nothing, nil, 0, 0)
			return failure
		}
		restsOnGuess := entry.Holder == blackboard.Presumed && entry.Declared == value.Any && v.Type() == value.String
		if restsOnGuess && n.Has(dialect.SetBlackboardErasesScriptKeys) {
			n.Note(guessNote, nil, 0, 0)
			if wroteLast := entry.Written.Author == board.Writer.Author; !wroteLast {
				n.Because(guessRemark, nil, 0, 0)
				n.Remark()
				n.Because(0, nil, 0, 0)
			}
		}
		if n.LosesWriteTo(name) {
			return success
		}
		if err := store(n, target, v); err != nil {
			n.Raise("cannot write %s: %w", board.Key(target.Slot).Name, err)
		}
		return success
	})
}

// storeUnnoticed changes a value in a way that WasEntryUpdated and its kin do not see.
func storeUnnoticed(board *blackboard.Board, slot blackboard.Slot, v value.Value) {
	version := board.Entry(slot).Version
	board.Store(slot, v)
	board.Entry(slot).Version = version
}

var errBoxed = errors.New("an earlier SetBlackboard or a port has made it a BT::Any, which the library cannot convert text to")

// store is SetBlackboard's write.
func store(n *engine.Node, target blackboard.Ref, v value.Value) error {
	board := n.Board()
	entry := board.Entry(target.Slot)
	isUntyped := entry.Exists && entry.Declared == value.Any && entry.Holder <= blackboard.Boxed
	isText := v.Type() == value.String
	switch {
	case isUntyped && isText && n.Meets(dialect.SetBlackboardErasesScriptKeys):
		if entry.Holder == blackboard.Boxed {
			return errBoxed
		}
		v = value.Value{}
	case n.Has(dialect.SetBlackboardWritesAsPort) && entry.Holder <= blackboard.Boxed:
		return board.Set(target, v)
	case !entry.Exists && n.Has(dialect.SetBlackboardDeclaresType):
		entry.Declared = v.Type()
	default:
		converted, err := convertForEntry(v, *entry)
		if err != nil {
			return fmt.Errorf("it is declared %s: %w", entry.Declared, err)
		}
		v = converted
	}
	if isUntyped && !target.Remapped && n.Has(dialect.SetBlackboardErasesScriptKeys) {
		entry.Holder = blackboard.Boxed
	}
	board.Store(target.Slot, v)
	return nil
}

// convertForEntry gives a value the type of the entry that SetBlackboard writes it to.
func convertForEntry(v value.Value, entry blackboard.Entry) (value.Value, error) {
	switch {
	case v.Type() == value.String && entry.Declared == value.Any:
		// The entry's type is not known, so its value has to stand for that.
		if number, ok := value.ParseWhole(v.Text(), entry.Value.Type()); ok {
			return number, nil
		}
		return v, nil
	case v.Type() == value.String || entry.Declared == value.Any || entry.Declared == v.Type():
		return v.To(entry.Declared)
	}
	return value.Value{}, &value.MismatchError{Value: v}
}

func unsetBlackboard() *engine.Kind {
	k := &engine.Kind{Name: "UnsetBlackboard", Category: engine.Action,
		Help: "Removes an entry from the blackboard of its own tree. A remapped or global key is left alone."}
	key := k.Port(engine.Port{Name: "key", Type: value.String, Required: true, Role: engine.NamesRemoved, Help: "the name of the key, without braces"})
	k.Traits = engine.Traits{Outcomes: engine.Always(engine.Succeeds), Data: engine.DataTraits{SelfContained: true}}
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		name := n.Need(key).Text()
		ref := n.Key(name)
		board := n.Board()
		if board.Key(ref.Slot) == (blackboard.Key{Scope: n.Spec().Scope, Name: name}) {
			board.Unset(ref.Slot)
		}
		return success
	})
}

func blackboardChecks() []*engine.Kind {
	return []*engine.Kind{
		blackboardCheck("Int", value.Int), blackboardCheck("Double", value.Double),
		blackboardCheck("String", value.String), blackboardCheck("Bool", value.Bool),
	}
}

func blackboardCheck(suffix string, as value.Type) *engine.Kind {
	k := &engine.Kind{Name: "BlackboardCheck" + suffix, Category: engine.Decorator,
		Help: "Ticks its child while two values, read as " + strings.ToLower(suffix) + ", are equal. Otherwise it halts the child."}
	first := k.Port(engine.Port{Name: "value_A", Help: "one value"})
	second := k.Port(engine.Port{Name: "value_B", Help: "the other"})
	onMismatch := k.Port(engine.Port{Name: "return_on_mismatch", Type: value.Status, Help: "what to return when they differ; FAILURE if not given"})
	k.Traits.Outcomes = func(shape *engine.Shape) engine.Outcomes {
		if shape.Spec.Port(onMismatch).Given {
			return shape.Child() | engine.Finishes | shape.StatusIn(onMismatch)
		}
		return shape.Child() | engine.Finishes
	}
	k.Traits.Timing.Course = func(c engine.Course) engine.Stage {
		given, steady := c.Steady(onMismatch)
		refusal := failure
		if !given.Empty() {
			refusal = engine.Status(given.Int())
		}
		if !steady || !refusal.Done() {
			return c.Attentive()
		}
		return c.Watch(engine.Watch{Guard: parts.Undecided(c), Next: engine.Next{Success: c.Child(0), Failure: c.Return(refusal)}})
	}
	differ := k.Reason("its two values differ")
	unset := k.Reason("one of its two values is not set")
	unreadable := k.Reason("one of its two values cannot be read as " + strings.ToLower(suffix))
	line := k.Describe("if value_A != value_B:" + parts.HaltsChild + "\n  return return_on_mismatch" + parts.PassesOn)
	refuse, pass := line("mismatch"), line("return status")
	stopChild := line("!=") + 1
	// mismatch returns why the two values do not match, or 0 if they do.
	mismatch := func(n *engine.Node) engine.Reason {
		rawA, _ := n.Input(first)
		rawB, _ := n.Input(second)
		a, errA := rawA.To(as)
		b, errB := rawB.To(as)
		switch {
		case rawA.Empty() || rawB.Empty():
			return unset
		case errA != nil || errB != nil:
			return unreadable
		case a == b || as == value.Double && math.Abs(a.Float()-b.Float()) <= value.Epsilon:
			return 0
		}
		return differ
	}
	return engine.Stateless(k, func(n *engine.Node) engine.Status {
		n.Start()
		reason := mismatch(n)
		if reason == 0 {
			return n.Return(pass, parts.TickChild(n, 0))
		}
		n.Reach(stopChild)
		n.Because(reason, nil, 0, 0)
		n.ResetChild(0)
		if result, ok := n.Input(onMismatch); ok {
			return n.Return(refuse, engine.Status(result.Int()))
		}
		return n.Return(refuse, failure)
	})
}
