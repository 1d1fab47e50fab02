// Package world is a tree with everything that a search may choose around it: what its free leaves return, what its open
// mocks do, and what the outside puts in its keys. A World is the analysis of that, and a Player is one machine in it.
// The models of reach, verify and diff are made of players.
package world

import (
	"slices"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/nodes/nav2"
	"bttui/engine/replay"
	"bttui/engine/value"
)

// Options say how a world is to be searched.
type Options struct {
	// Reads are keys that the search itself looks at, so that their values always count.
	Reads []blackboard.Key
	// Texts are those that it compares them with.
	Texts []value.Value
	// Watched are the nodes whose every start and return the search needs to hear of.
	Watched []engine.NodeID
	// Blurred are nodes that are taken to do anything that their shape allows, with no look inside.
	Blurred []Blur
	// AlsoVaried are keys that may change as if the set-up had a `vary` for each.
	AlsoVaried []inspect.Variation
	// Guide, if not nil, holds by uid the result that each leaf should usually give. See Steer.
	Guide []engine.Status
	// ChangesBetweenTicks lets the world change a key for a halt that comes between two ticks.
	ChangesBetweenTicks bool
}

// Blur is a node with all that it could return.
type Blur struct {
	Node     engine.NodeID
	Outcomes engine.Outcomes
}

// World is a run between two ticks, made ready for a search. Once it is made, only NewPlayer and Players change it.
type World struct {
	Tree    *engine.Tree
	options Options
	// start is what each player is a copy of.
	start       *replay.Probe
	abstraction engine.Abstraction
	outputs     outputs
	// results holds, by uid, what each free node can return, the most ordinary first.
	results [][]engine.Play

	keys []*Key
	// touched holds, by uid, the keys that each node reads or writes, and judged those that the search reads.
	touched [][]*Key
	judged  []*Key

	// heard says, by uid, which nodes report each start and return. If hearsAll is set, they all do.
	heard    []bool
	hearsAll bool
	players  []*Player
}

// These are the mocks of free nodes: they ask. A scheduled `mock *` replaces the second, and not the first.
var (
	freedByName    = &engine.Mock{Rank: engine.Specific}
	freedByDefault = &engine.Mock{Rank: engine.Wildcard}
)

// free makes a node ask, and leaves it as open to a wildcard as it was.
func free(m *engine.Machine, id engine.NodeID) {
	mock, asking := m.Mock(id), freedByDefault
	if mock != nil && mock.Rank == engine.Specific {
		asking = freedByName
	}
	if mock != asking {
		m.SetMock(id, asking)
	}
}

// blurMock is that of each blurred node.
var blurMock = &engine.Mock{Rank: engine.Specific, Opaque: true}

// New copies a run that is not paused inside a tick.
func New(run *replay.Run, options Options) *World {
	start := replay.NewProbe(run)
	m := start.Machine()
	w := &World{Tree: run.Tree(), options: options, start: start, results: make([][]engine.Play, run.Tree().Len()+1)}
	makeRoomForKeys(m)
	for _, blur := range options.Blurred {
		m.SetMock(blur.Node, blurMock)
		w.results[blur.Node] = playsOf(blur.Outcomes)
	}
	var read []blackboard.Slot
	for _, key := range options.Reads {
		read = append(read, m.Board().Resolve(key).Slot)
	}
	w.findKeys(read)
	w.findAbstraction(read)
	w.chooseWhomToHear()
	for spec := range m.Live() {
		if m.Mock(spec.ID) != blurMock && IsFree(m, spec) {
			w.results[spec.ID] = w.outputs.optionsOf(spec)
			free(m, spec.ID)
		}
	}
	return w
}

// makeRoomForKeys gives a slot to each key that a mock or a port names, so that states do not differ in which have one.
func makeRoomForKeys(m *engine.Machine) {
	for spec := range m.Live() {
		for _, name := range namesIn(m, spec) {
			m.Board().Resolve(blackboard.Key{Scope: spec.Scope, Name: name})
		}
	}
}

// namesIn returns the keys that a node's mock and its ports name, and that loading may not have seen.
func namesIn(m *engine.Machine, spec *engine.Spec) (names []string) {
	for i := range spec.Ports {
		binding := &spec.Ports[i]
		if namesKey := binding.Port.NamesKey || binding.Port.NamesChangedKey(); namesKey && binding.Key == "" && binding.Text != "" {
			names = append(names, binding.Text)
		}
	}
	if mock := m.Mock(spec.ID); mock != nil {
		for expression := range mock.Expressions {
			for _, name := range expression.Names {
				names = append(names, name.Text)
			}
		}
	}
	return names
}

func (w *World) findAbstraction(read []blackboard.Slot) {
	m := w.start.Machine()
	if w.start.Scheduled() == 0 { // A scheduled input might read any key.
		w.outputs = outputsOf(m)
	}
	for _, slot := range read {
		if _, isOutput := w.outputs[slot]; isOutput {
			w.outputs[slot] = append(slices.Clip(w.outputs[slot]), anyReader)
		}
	}
	w.abstraction = engine.Abstraction{Token: nav2.IsPlaceholder, Unread: w.outputs.unread(), Coarse: w.outputs.codeClasses()}
	for slot := range unreadTallies(m) {
		if !slices.Contains(read, slot) {
			w.abstraction.Unread[slot] = true
		}
	}
}

// anyReader stands for the search among the readers of a key. It can tell any two values apart.
var anyReader = &engine.Spec{Kind: &engine.Kind{}}

func playsOf(outcomes engine.Outcomes) (plays []engine.Play) {
	for _, status := range []engine.Status{engine.Success, engine.Failure, engine.Running} {
		if outcomes.Has(engine.Did(status)) {
			plays = append(plays, engine.Play{Status: status})
		}
	}
	return plays
}

// Results returns what a free node can do, the most ordinary first. The caller must not change the list.
func (w *World) Results(id engine.NodeID) []engine.Play {
	if known := w.results[id]; known != nil {
		return known
	}
	return w.outputs.optionsOf(w.Tree.Spec(id)) // A scheduled input has freed it.
}

// Alike reports whether nothing in the tree could tell two error codes of a leaf apart.
func (w *World) Alike(leaf *engine.Spec, a, b engine.Code) bool {
	sameRefusal := a.Refusal == b.Refusal || !w.outputs.refusalShows(leaf)
	return sameRefusal && (a.Number == b.Number || !w.outputs.tellApart(errorSlots(leaf), a.Number, b.Number))
}

// Release lets the world forget a player, and with it the errors and the quirks that it meets.
func (w *World) Release(p *Player) {
	w.players = slices.DeleteFunc(w.players, func(other *Player) bool { return other == p })
}

// Keys returns those that the world can change.
func (w *World) Keys() []*Key { return w.keys }

// HasTokens reports whether nodes may write texts that stand for messages, and that bear the time of writing.
func (w *World) HasTokens() bool {
	return slices.ContainsFunc(w.Tree.Specs, func(spec engine.Spec) bool { return spec.Kind.Traits.Loading.FromNav2 })
}
