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
	kinds   []*engine.Kind
	byName  map[string]*engine.Kind
	aliases map[string]string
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
		byName: map[string]*engine.Kind{},
		aliases: map[string]string{
			"RetryNode":           "RetryUntilSuccessful",
			"RetryUntilSuccesful": "RetryUntilSuccessful",
			"RepeatNode":          "Repeat",
			"TimeoutNode":         "Timeout",
			"FallbackStar":        "Fallback",
		},
	}
	c.add(Controls, sequence(d), fallback(d), reactiveSequence(d), reactiveFallback(), parallel(d), ifThenElse(), whileDoElse(d))
	for cases := 2; cases <= 6; cases++ {
		c.add(Controls, switchOf(cases))
	}
	c.add(Decorators, inverter(), forceResult("ForceSuccess", success), forceResult("ForceFailure", failure))
	c.add(Decorators, retry(d), repeat(d), keepRunningUntilFailure())
	c.add(Time, timeout(d), delay(d), cooldown("Cooldown"), cooldown("CooldownDecorator"), hasTimeoutElapsed(), resettableTimeout())
	c.add(Leaves, always("AlwaysSuccess", success), always("AlwaysFailure", failure), setBlackboard())
	if d.Has(dialect.HasVersion3Nodes) {
		c.add(Controls, sequenceStar(d))
		c.add(Decorators, blackboardChecks()...)
	}
	if d.Has(dialect.HasVersion4Nodes) {
		c.add(Controls, sequenceWithMemory(d), asyncSequence(d), asyncFallback(d), parallelAll())
		c.add(Decorators, runOnce(), precondition(d), unlessUpdated(d, "SkipUnlessUpdated", skipped), unlessUpdated(d, "WaitValueUpdate", running))
		c.add(Decorators, loops()...)
		c.add(Time, sleep())
		c.add(Leaves, scriptAction(), scriptCondition(), unsetBlackboard(), wasEntryUpdated())
		c.aliases["SequenceStar"] = "SequenceWithMemory"
	}
	if d.Has(dialect.HasTryCatch) {
		c.add(Controls, tryCatch())
	}
	c.add(Nav2Controls, nav2.Controls(d.Release)...)
	c.add(Nav2Leaves, nav2.Leaves(d.Release)...)
	return c
}

func (c *Catalog) add(family string, kinds ...*engine.Kind) {
	for _, kind := range kinds {
		kind.Family = family
		c.kinds = append(c.kinds, kind)
		c.byName[kind.Name] = kind
	}
}

// With returns a catalog that also has the user's own kinds, each in place of any other of its name.
func (c *Catalog) With(kinds []*engine.Kind) *Catalog {
	if len(kinds) == 0 {
		return c
	}
	extended := &Catalog{kinds: slices.Clip(c.kinds), byName: maps.Clone(c.byName), aliases: c.aliases}
	for _, given := range kinds {
		kind := *given
		kind.Origin = engine.Custom
		extended.add("", &kind)
	}
	return extended
}

// Kind returns the kind of that name, or nil. For a name that the library does not register but that
// plainly means one of its kinds, it returns that kind, whose Name then differs.
func (c *Catalog) Kind(name string) *engine.Kind {
	if kind, ok := c.byName[name]; ok {
		return kind
	}
	return c.byName[c.aliases[name]]
}

// All yields the kinds in the order in which they were added.
func (c *Catalog) All() iter.Seq[*engine.Kind] { return slices.Values(c.kinds) }

// Names yields the kinds' names in no order.
func (c *Catalog) Names() iter.Seq[string] { return maps.Keys(c.byName) }
