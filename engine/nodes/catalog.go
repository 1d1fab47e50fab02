// Package nodes holds every kind of node that bttui knows, a file a family. Each is written against
// the engine's public API, and follows the library's behaviour, oddities included.
package nodes

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"sync"

	"bttui/engine"
	"bttui/engine/dialect"
)

const (
	idle    = engine.Idle
	running = engine.Running
	success = engine.Success
	failure = engine.Failure
	skipped = engine.Skipped
)

// Catalog is the kinds that a tree can use under one library and one release of ROS.
type Catalog struct {
	kinds   []*engine.Kind
	byName  map[string]*engine.Kind
	aliases map[string]string
}

// Families of kinds, in the order of the manual.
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
	c := &Catalog{byName: map[string]*engine.Kind{}, aliases: map[string]string{
		"RetryNode": "RetryUntilSuccessful", "RepeatNode": "Repeat", "TimeoutNode": "Timeout",
		"RetryUntilSuccesful": "RetryUntilSuccessful", "FallbackStar": "Fallback",
	}}
	c.add(Controls, sequence(), fallback(), reactiveSequence(), reactiveFallback(), parallel(d), ifThenElse(), whileDoElse(d))
	for cases := 2; cases <= 6; cases++ {
		c.add(Controls, switchOf(cases))
	}
	c.add(Decorators, inverter(), forceResult("ForceSuccess", success), forceResult("ForceFailure", failure),
		retry(), repeat(), keepRunningUntilFailure())
	c.add(Time, timeout(d), delay(), cooldown("Cooldown"), cooldown("CooldownDecorator"), hasTimeoutElapsed(), resettableTimeout())
	c.add(Leaves, always("AlwaysSuccess", success), always("AlwaysFailure", failure), setBlackboard())
	if d.Has(dialect.HasVersion3Nodes) {
		c.add(Controls, sequenceStar())
		c.add(Decorators, blackboardChecks()...)
	}
	if d.Has(dialect.HasVersion4Nodes) {
		c.add(Controls, sequenceWithMemory(), asyncSequence(), asyncFallback(), parallelAll(), tryCatch())
		c.add(Decorators, runOnce(), precondition(), unlessUpdated("SkipUnlessUpdated", skipped), unlessUpdated("WaitValueUpdate", running))
		c.add(Decorators, loops()...)
		c.add(Time, sleep())
		c.add(Leaves, scriptAction(), scriptCondition(), unsetBlackboard(), wasEntryUpdated())
		c.aliases["SequenceStar"] = "SequenceWithMemory"
	}
	c.add(Nav2Controls, pipelineSequence(), recoveryNode(), roundRobin(), nonblockingSequence(), persistentSequence(),
		pauseResumeController(), rateController(), singleTrigger(), distanceController(), speedController(),
		goalUpdatedController(), goalUpdater(), pathLongerOnApproach())
	c.add(Nav2Leaves, timeExpired(), pathExpiringTimer())
	c.add(Nav2Leaves, errorCodeConditions()...)
	c.add(Nav2Leaves, nav2StandIns()...)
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
	extended := *c
	extended.kinds, extended.byName = slices.Clip(c.kinds), maps.Clone(c.byName)
	for _, given := range kinds {
		kind := *given
		kind.Origin = engine.Custom
		extended.add("", &kind)
	}
	return &extended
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

// IsNav2 reports whether a kind comes from Nav2.
func IsNav2(kind *engine.Kind) bool { return kind.Family == Nav2Controls || kind.Family == Nav2Leaves }

func field(name string, number int32) engine.Field {
	return engine.Field{Name: name, Value: strconv.Itoa(int(number))}
}

func flag(name string, on bool) engine.Field {
	return engine.Field{Name: name, Value: strconv.FormatBool(on)}
}

// outOf gives "attempt 2 of 3", or "attempt 2" if there is no limit.
func outOf(noun string, count, limit int64) (string, engine.Counter) {
	switch {
	case limit < 0:
		return fmt.Sprintf("%s %d", noun, count), engine.Counter{}
	case limit == 0: // A Counter cannot show this.
		return fmt.Sprintf("%s %d of 0", noun, count), engine.Counter{}
	}
	return "", engine.Counter{Before: noun, At: int(count), Of: int(limit)}
}

// forget is the Halt of a kind whose memory all goes back to zero.
func forget[M any](_ *engine.Node, memory *M) {
	var zero M
	*memory = zero
}

// tickChild ticks a decorator's child, and gives what it returned as the decorator's reason.
func tickChild(n *engine.Node, returned engine.Reason) engine.Status {
	child := n.Child(0)
	result := child.Tick()
	n.Because(returned, child, int64(result), 0)
	return result
}

// passThrough is tickChild for a decorator that resets a child that has finished.
func passThrough(n *engine.Node, returned engine.Reason) engine.Status {
	result := tickChild(n, returned)
	if result.Done() {
		n.ResetChild(0)
	}
	return result
}

// haltsChild ends every decorator's algorithm: the engine does it for them.
const haltsChild = "\n  halt the child if RUNNING"

// passesOn is the algorithm of a decorator from its child's tick on, if it changes nothing.
const passesOn = "\nstatus = child.tick()\nreturn status\nhalt:" + haltsChild

// Reasons that many kinds give.
const (
	allSkipped = "every child was skipped"
)
