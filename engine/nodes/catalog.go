// Package nodes holds the kinds of node that BehaviorTree.CPP has, a file for each family, and the catalog of
// all the kinds that bttui knows. Package nav2 below it holds Nav2's.
//
// Each kind is written against the engine's public API and follows the library's behaviour, oddities included.
// It declares its traits beside its tick, and asks for a quirk where versions of the library differ.
package nodes

import (
	"iter"
	"maps"
	"slices"
	"sync"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/nav2"
)

const (
	idle    = engine.Idle
	running = engine.Running
	success = engine.Success
	failure = engine.Failure
	skipped = engine.Skipped
)

// Catalog is the kinds that a tree can use under one dialect.
type Catalog struct {
	library kindList
	// nav2 makes its kinds on the first call, since they are many and a tree may need none of them.
	nav2    func() kindList
	custom  kindList
	aliases map[string]string
}

// kindList is some kinds in their order. Of several with one name, the last is the one that is found.
type kindList struct {
	inOrder []*engine.Kind
	byName  map[string]*engine.Kind
}

// The families of kinds, in the order of the manual.
const (
	Controls     = "Controls"
	Decorators   = "Decorators"
	Time         = "Time"
	Leaves       = "Leaves and the blackboard"
	Nav2Controls = "Nav2 controls and decorators"
	Nav2Leaves   = "Nav2 leaves"
)

// catalogs holds each one that has been wanted. Making the kinds takes longer than loading a small tree.
var catalogs = struct {
	sync.Mutex
	byDialect map[dialect.Dialect]*Catalog
}{byDialect: map[dialect.Dialect]*Catalog{}}

// CatalogOf returns the kinds of a dialect. It never changes.
func CatalogOf(d dialect.Dialect) *Catalog {
	catalogs.Lock()
	defer catalogs.Unlock()
	if catalogs.byDialect[d] == nil {
		catalogs.byDialect[d] = newCatalog(d)
	}
	return catalogs.byDialect[d]
}

func newCatalog(d dialect.Dialect) *Catalog {
	c := &Catalog{
		nav2: sync.OnceValue(func() kindList { return nav2Kinds(d.Release) }),
		aliases: map[string]string{
			"RetryNode":           "RetryUntilSuccessful",
			"RetryUntilSuccesful": "RetryUntilSuccessful",
			"RepeatNode":          "Repeat",
			"TimeoutNode":         "Timeout",
			"FallbackStar":        "Fallback",
		},
	}
	c.library.add(Controls, sequence(d), fallback(d), reactiveSequence(d), reactiveFallback(), parallel(d), ifThenElse(), whileDoElse(d))
	for cases := 2; cases <= 6; cases++ {
		c.library.add(Controls, switchOf(cases))
	}
	c.library.add(Decorators, inverter(), forceResult("ForceSuccess", success), forceResult("ForceFailure", failure))
	c.library.add(Decorators, retry(d), repeat(d), keepRunningUntilFailure())
	c.library.add(Time, timeout(d), delay(d), cooldown("Cooldown"), cooldown("CooldownDecorator"), hasTimeoutElapsed(), resettableTimeout())
	c.library.add(Leaves, always("AlwaysSuccess", success), always("AlwaysFailure", failure), setBlackboard())
	if d.Has(dialect.HasVersion3Nodes) {
		c.library.add(Controls, sequenceStar(d))
		c.library.add(Decorators, blackboardChecks()...)
	}
	if d.Has(dialect.HasVersion4Nodes) {
		c.library.add(Controls, sequenceWithMemory(d), asyncSequence(d), asyncFallback(d), parallelAll())
		c.library.add(Decorators, runOnce(), precondition(d), unlessUpdated(d, "SkipUnlessUpdated", skipped), unlessUpdated(d, "WaitValueUpdate", running))
		c.library.add(Decorators, loops()...)
		c.library.add(Time, sleep())
		c.library.add(Leaves, scriptAction(), scriptCondition(), unsetBlackboard(), wasEntryUpdated())
		c.aliases["SequenceStar"] = "SequenceWithMemory"
	}
	if d.Has(dialect.HasTryCatch) {
		c.library.add(Controls, tryCatch())
	}
	return c
}

func nav2Kinds(release dialect.Release) (list kindList) {
	list.add(Nav2Controls, nav2.Controls(release)...)
	list.add(Nav2Leaves, nav2.Leaves(release)...)
	return list
}

func (l *kindList) add(family string, kinds ...*engine.Kind) {
	if l.byName == nil {
		l.byName = map[string]*engine.Kind{}
	}
	for _, kind := range kinds {
		kind.Family = family
		l.inOrder = append(l.inOrder, kind)
		l.byName[kind.Name] = kind
	}
}

// With returns a catalog that also has the user's own kinds, each in place of any other of its name.
func (c *Catalog) With(kinds []*engine.Kind) *Catalog {
	if len(kinds) == 0 {
		return c
	}
	extended := *c
	extended.custom = kindList{inOrder: slices.Clip(c.custom.inOrder), byName: maps.Clone(c.custom.byName)}
	for _, given := range kinds {
		kind := *given
		kind.Origin = engine.Custom
		extended.custom.add("", &kind)
	}
	return &extended
}

// Kind returns the kind of that name, or nil. For a name that the library does not register but that
// plainly means one of its kinds, it returns that kind, whose Name then differs.
func (c *Catalog) Kind(name string) *engine.Kind {
	if kind := c.named(name); kind != nil {
		return kind
	}
	return c.named(c.aliases[name])
}

func (c *Catalog) named(name string) *engine.Kind {
	if kind := c.custom.byName[name]; kind != nil {
		return kind
	}
	if kind := c.library.byName[name]; kind != nil {
		return kind
	}
	if nav2.ManifestOf(name) == nil {
		return nil
	}
	return c.nav2().byName[name]
}

// All yields the library's kinds, then Nav2's, and then the user's.
func (c *Catalog) All() iter.Seq[*engine.Kind] {
	return slices.Values(slices.Concat(c.library.inOrder, c.nav2().inOrder, c.custom.inOrder))
}

// Names yields each name once.
func (c *Catalog) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for kind := range c.All() {
			if c.named(kind.Name) == kind && !yield(kind.Name) {
				return
			}
		}
	}
}
