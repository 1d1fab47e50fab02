package debug

import (
	"fmt"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Wanted is a key or an enum that the tree reads, that has no value, and that nothing bttui runs
// would write. On the robot, C++ supplies it.
type Wanted struct {
	Key  blackboard.Key
	Path string // as `set` takes it

	Readers []engine.NodeID
	Example string // a value of the right type
	// Arbitrary is set if the tree only ever tests it for equality, so that any number which differs from
	// the others' will do.
	Arbitrary bool
	// Unmapped is the SubTree node whose caller has a key of this name but does not pass it on, or 0.
	Unmapped engine.NodeID
}

// Wanted lists what the user has to supply, in order of first use.
func (s *Session) Wanted() []Wanted {
	board, written := s.machine.Peek(), s.written()
	var list []Wanted
	index := map[blackboard.Key]int{}
	read := func(spec *engine.Spec, slot blackboard.Slot, inScript, measured bool) {
		key, entry := board.Key(slot), board.Entry(slot)
		if written[slot] || entry.Private || !entry.Value.Empty() {
			return
		}
		enum := inScript && !entry.Exists && blackboard.LooksLikeEnum(key.Name)
		if enum {
			if key.Scope = blackboard.Root; s.isEnum(key.Name) {
				return
			}
		}
		if _, listed := index[key]; !listed {
			wanted := Wanted{Key: key, Path: board.Layout().Qualified(key), Example: example(entry.Declared)}
			wanted.Arbitrary = blackboard.LooksLikeEnum(key.Name) && !entry.Declared.IsReal() && wanted.Example == "0"
			if outer, ok := board.Find(blackboard.Key{Scope: board.Layout().Scope(key.Scope).Parent, Name: key.Name}); ok && (written[outer.Slot] || !board.Entry(outer.Slot).Value.Empty()) {
				wanted.Unmapped = s.built.CallOf(key.Scope)
			}
			index[key], list = len(list), append(list, wanted)
		}
		list[index[key]].Arbitrary = list[index[key]].Arbitrary && !measured
		if readers := &list[index[key]].Readers; len(*readers) == 0 || (*readers)[len(*readers)-1] != spec.ID {
			*readers = append(*readers, spec.ID)
		}
	}
	for spec := range s.built.All() {
		for _, code := range s.scriptsOf(spec) {
			for i, name := range code.Names {
				if name.Read {
					read(spec, code.Slots[i], true, name.Measured)
				}
			}
		}
		if kind := spec.Kind; kind.Origin > engine.Custom || s.machine.Mock(spec.ID) != nil {
			continue
		}
		for _, binding := range spec.Ports[:len(spec.Kind.Ports)] {
			port := binding.Port
			if binding.Key != "" && spec.Kind.NeedsValueIn(port) {
				read(spec, binding.Ref.Slot, false, port.Type.IsNumber())
			}
		}
	}
	for i := range list {
		if list[i].Arbitrary {
			list[i].Example = strconv.Itoa(i + 1)
		}
	}
	return list
}

// Supply returns the line that gives a wanted key what someone typed, or why it is refused. tree is the
// one that wanted it.
func (s *Session) Supply(tree *engine.Tree, wanted Wanted, typed string) (scenario.Line, error) {
	key := wanted.Key
	if key.Scope != blackboard.Root {
		call := s.Carry(match.Ref{Tree: tree, ID: tree.CallOf(key.Scope)})
		if call == 0 {
			return scenario.Line{}, fmt.Errorf("the subtree of %s is gone", wanted.Path)
		}
		key = s.keyOf(call, key.Name)
	}
	line, err := s.Assignment(key, typed)
	if err != nil {
		return line, err
	}
	return line, s.vetSet(line.Command.(scenario.Set), s.built.CallOf(key.Scope))
}

// AddToSetUp starts to replay the run with lines done before its first tick. inFile says that the
// scenario file now has them too.
func (s *Session) AddToSetUp(lines []scenario.Line, inFile bool) error {
	if s.job != nil {
		return ErrBusy
	}
	added, err := s.resolveAll(lines)
	if err != nil {
		return err
	}
	b, moved := s.here(), false
	b.past = slices.DeleteFunc(b.past, func(in input) bool {
		moved = moved || scenario.Has(in.Command, scenario.Moves)
		return !moved && s.setsSameKey(in, added)
	})
	for i := range added {
		if inFile {
			added[i].origin = fromSetUp
		}
	}
	b.past = append(added, b.past...)
	return s.replay(s.loaded, b, nil)
}

func (s *Session) resolveAll(lines []scenario.Line) ([]input, error) {
	inputs := make([]input, len(lines))
	for i, line := range lines {
		var err error
		if inputs[i], err = s.finder.resolve(line); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// setsSameKey reports whether an input is a `set` of a key that one of some others sets too.
func (s *Session) setsSameKey(in input, sets []input) bool {
	set, ok := in.Command.(scenario.Set)
	return ok && slices.ContainsFunc(sets, func(other input) bool {
		return other.Command.(scenario.Set).Key == set.Key && other.node(s.built.Tree) == in.node(s.built.Tree)
	})
}

func example(declared value.Type) string {
	switch declared {
	case value.Bool:
		return "false"
	case value.String:
		return "''"
	case value.Status:
		return "'SUCCESS'"
	case value.Float, value.Double:
		return "0.0"
	default:
		return "0"
	}
}

// scriptsOf returns the scripts that a node runs. A mock takes the place of those in its ports.
func (r *Run) scriptsOf(spec *engine.Spec) []*script.Bound {
	if r.machine.Mock(spec.ID) != nil {
		spec = &engine.Spec{ScriptAttributes: spec.ScriptAttributes}
	}
	return slices.Collect(spec.AllScripts)
}

// written returns the slots that a node or a mock may give a first value to.
func (r *Run) written() map[blackboard.Slot]bool {
	board, written := r.machine.Peek(), map[blackboard.Slot]bool{}
	byName := func(spec *engine.Spec, name string) {
		if ref, ok := board.Find(blackboard.Key{Scope: spec.Scope, Name: name}); ok {
			written[ref.Slot] = true
		}
	}
	byScript := func(spec *engine.Spec, program *script.Program) {
		for _, name := range program.Names {
			if name.Created && !name.Read {
				byName(spec, name.Text)
			}
		}
	}
	for spec := range r.built.All() {
		for _, code := range r.scriptsOf(spec) {
			byScript(spec, code.Program)
		}
		if key := spec.KeyWritten(); key != "" {
			byName(spec, key)
		}
		for _, binding := range spec.Ports {
			if binding.Key != "" && binding.Port.Direction == engine.Out && (spec.Kind.Origin < engine.StandIn || spec.Kind.Finish != nil) {
				written[binding.Ref.Slot] = true
			}
		}
		if mock := r.machine.Mock(spec.ID); mock != nil {
			for _, play := range mock.Plays {
				if play.Do != nil {
					byScript(spec, play.Do)
				}
				for _, output := range play.With {
					if binding := spec.Binding(output.Port); binding != nil && binding.Key != "" {
						written[binding.Ref.Slot] = true
					}
				}
			}
		}
	}
	return written
}
