package btxml

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/engine/prose"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// Choices are what the user decides about a tree, as against what its file says.
type Choices struct {
	Tree string // It is empty for the file's Main.
	dialect.Choice
	Kinds []*engine.Kind // These are the user's own, which outrank all others of their names.
	Likes map[engine.NodeID]Like
	// FindLikes, if set, stands for Likes. It is given the tree as that is without any.
	FindLikes func(plain *engine.Tree) map[engine.NodeID]Like
}

// Like makes a node behave as a known kind.
type Like struct {
	Kind  string
	Ports []engine.PortValue // Their values are scripts whose names are the node's own ports.
	Pos   source.Pos
}

// Built is a tree and what was learnt in building it.
type Built struct {
	*engine.Tree
	File     *TreeFile
	Nav2     bool // The tree uses Nav2's nodes.
	Warnings source.Problems

	catalog  *nodes.Catalog
	unknown  map[unknownType]*engine.Kind
	refusals func() source.Problems
}

// IsUnknown reports whether a node is of a type that bttui has never heard of, and so only stands in for or guesses at.
func (b *Built) IsUnknown(spec *engine.Spec) bool { return isUnknown(b.unknown, spec) }

// builder expands one tree of a file.
type builder struct {
	*TreeFile
	dialect  dialect.Dialect
	quirks   dialect.QuirkSet
	guessed  dialect.Guesses
	catalog  *nodes.Catalog
	likes    map[engine.NodeID]Like
	usesNav2 bool
	// cycles holds the calls that would recurse, each with the round of trees that it closes.
	cycles map[element]string
	// expanding holds the IDs of the trees that the node being built lies in.
	expanding map[string]bool

	// These hold what many nodes share, so that each is made only once.
	subtree    *engine.Kind
	unknown    map[unknownType]*engine.Kind
	programs   map[string]*script.Program
	bound      map[scriptUse]*script.Bound
	extraPorts map[string]*engine.Port

	// typedAt holds the port that gave each entry its type.
	typedAt map[blackboard.Slot]source.Pos

	specs []engine.Spec
	board *blackboard.Board

	log problemLog
}

// Build expands one tree. A fault in one node is a warning, and marks that node. The error is source.Problems or
// a *NoMainError.
func (f *TreeFile) Build(choices Choices) (*Built, error) {
	plain, err := f.build(choices)
	if err != nil || choices.FindLikes == nil {
		return plain, err
	}
	choices.Likes = choices.FindLikes(plain.Tree)
	if len(choices.Likes) == 0 {
		return plain, nil
	}
	return f.build(choices)
}

func (f *TreeFile) build(choices Choices) (*Built, error) {
	f, err := f.InFormatFor(choices)
	if err != nil {
		return nil, err
	}
	id := cmp.Or(choices.Tree, f.Main)
	if id == "" {
		uncalled, called := f.Candidates()
		return nil, &NoMainError{Path: f.Path, Candidates: append(uncalled, called...), Uncalled: len(uncalled)}
	}
	main, ok := f.trees[id]
	if !ok {
		hint := cmp.Or(spelling.Suggest(id, maps.Keys(f.trees)), "; it has "+prose.List(f.order, 8))
		return nil, source.Problems{source.Problemf(source.Pos{File: &source.File{Path: f.Path}, Offset: source.WholeFile}, "there is no tree %q%s", id, hint)}
	}
	m := &measurer{TreeFile: f, known: map[string]extent{}, cycles: map[element]string{}}
	size, err := m.tree(id, 1)
	if err != nil {
		return nil, source.ProblemsOf(err, source.Pos{})
	}
	d, guessed, err := choices.Resolve(f.Format)
	if err != nil {
		return nil, source.ProblemsOf(err, source.Pos{})
	}
	b := newBuilder(f, d, choices, size.nodes)
	b.guessed = guessed
	b.cycles = m.cycles
	b.expanding = map[string]bool{id: true}
	b.usesNav2 = b.hasNav2Node(id, map[string]bool{})
	b.node(rootOf(main), 0, blackboard.Root)
	if len(b.log.errors) > 0 {
		return nil, b.log.errors
	}

	tree := &engine.Tree{ID: id, Dialect: d, Guessed: guessed, Specs: b.specs, Board: b.board.Clone()}
	built := &Built{Tree: tree, File: f, Nav2: b.usesNav2, Warnings: b.log.warnings, catalog: b.catalog, unknown: b.unknown}
	built.refusals = sync.OnceValue(built.findRefusals)
	return built, nil
}

func newBuilder(f *TreeFile, d dialect.Dialect, choices Choices, size int) *builder {
	return &builder{
		TreeFile:   f,
		dialect:    d,
		quirks:     d.Quirks(),
		catalog:    nodes.CatalogOf(d).With(choices.Kinds),
		likes:      choices.Likes,
		subtree:    nodes.Subtree(),
		unknown:    map[unknownType]*engine.Kind{},
		programs:   map[string]*script.Program{},
		bound:      map[scriptUse]*script.Bound{},
		extraPorts: map[string]*engine.Port{},
		typedAt:    map[blackboard.Slot]source.Pos{},
		specs:      make([]engine.Spec, 0, size),
		board:      blackboard.New(blackboard.NewLayout(d.Quirks())),
		log:        problemLog{warnings: slices.Clone(f.Warnings)},
	}
}

// node appends an element's node and all below it. specs never outgrows the room that was measured,
// so pointers into it stay good.
func (b *builder) node(e element, parent engine.NodeID, scope blackboard.ScopeID) {
	b.specs = append(b.specs, engine.Spec{ID: engine.NodeID(len(b.specs) + 1), Parent: parent, Scope: scope, Pos: e.pos(), Name: e.get("name")})
	spec := &b.specs[len(b.specs)-1]
	if parent != 0 {
		spec.Depth = b.specs[parent-1].Depth + 1
	}
	b.bindScriptAttributes(spec, e)
	if id, calls := b.callee(e); calls {
		b.call(spec, e, id)
	} else {
		b.identify(spec, e)
		for child := range e.children() {
			b.node(child, spec.ID, scope)
		}
	}
	spec.Last = engine.NodeID(len(b.specs))
}

// identify gives a node that calls no tree its kind, its ports and its variables.
func (b *builder) identify(spec *engine.Spec, e element) {
	spec.Type, _, _ = typeOf(e)
	given := e.Attr
	like, imitates := b.likes[spec.ID]
	switch {
	case e.Tag == "BehaviorTree":
		spec.Kind = b.subtree
		spec.Name = e.get("ID")
	case spec.Type == "":
		category, _ := categoryOfTag(e.Tag)
		spec.Kind = nodes.Unknown(e.Tag, category)
		spec.Type = e.Tag
		b.log.fault(Structure, spec, "<%s> needs an ID", e.Tag)
	case imitates:
		given = b.imitate(spec, e, like)
	default:
		spec.Kind = b.kindOf(e)
		b.requireModel(spec)
	}
	if !allowsChildren(spec.Kind, len(e.Child)) {
		b.log.fault(Children, spec, "it needs %s, but has %d", describeArity(spec.Kind), len(e.Child))
	}
	b.bindPorts(spec, e, given)
	b.bindLocals(spec)
}

func allowsChildren(kind *engine.Kind, count int) bool {
	least, most := kind.Arity()
	return count >= least && (most < 0 || count <= most)
}

func describeArity(kind *engine.Kind) string {
	least, most := kind.Arity()
	switch {
	case most == 0:
		return "no children"
	case most < 0:
		return "at least " + prose.Count(least, "child")
	case least == most:
		return "exactly " + prose.Count(least, "child")
	}
	return fmt.Sprintf("%d to %d children", least, most)
}
