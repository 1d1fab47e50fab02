package fork

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/inspect"
	"bttui/engine/scenario"
	"bttui/engine/script"
	"bttui/engine/value"
)

// explanation is something that the log does not have, and that may have made a tick go as it did.
type explanation struct {
	// codes are those with which some leaves fail in the tick, by their NodeIDs in the robot's tree.
	codes   map[engine.NodeID]string
	changes []keyChange
}

// keyChange is a value that a key gets just before a tick.
type keyChange struct {
	time  engine.Time
	key   blackboard.Key
	path  string // the key as `set` takes it
	value *script.Program
}

// take is how one try at a tick went.
type take struct {
	explanation
	agreed  int
	isSound bool
}

func (t take) beats(other take) bool {
	return t.agreed > other.agreed || t.agreed == other.agreed && t.isSound && !other.isSound
}

// tick makes the host's tick, with the fewest guesses that make it go as logged. It reports whether it did go so.
func (r *rehearsal) tick() bool {
	r.machine.Save(&r.before.machine)
	r.before.surroundings = r.probe.Surroundings()
	r.before.told.copyFrom(r.told)
	best, err := r.try(explanation{})
	if !best.isSound || r.hasMissed(best.agreed) {
		best = r.improve(best)
		r.takeBack()
		best, err = r.try(best.explanation)
	}
	r.script.changes = append(r.script.changes, best.changes...)
	if err == nil {
		r.probe.PlanNextTick()
	}
	return r.keep(err)
}

// improve adds one guess after another, for as long as each brings the tick nearer to the log.
func (r *rehearsal) improve(best take) take {
	const mostGuesses = 6
	for range mostGuesses {
		base := best
		r.takeBack()
		for _, explanation := range r.extensions(base.explanation) {
			r.takeBack()
			tried, _ := r.try(explanation)
			// A tick that only lags behind the log is better than one that gets further and then strays.
			if !tried.beats(best) || base.isSound && !tried.isSound {
				continue
			}
			best = tried
			if best.isSound && !r.hasMissed(best.agreed) {
				return best
			}
		}
		if !best.beats(base) {
			break
		}
	}
	return best
}

func (r *rehearsal) takeBack() {
	r.machine.Revert(&r.before.machine)
	r.probe.Restore(&r.before.surroundings)
	r.told.copyFrom(&r.before.told)
	r.heard = r.heard[:0]
	r.asked = r.asked[:0]
}

func (r *rehearsal) try(e explanation) (take, error) {
	r.codes = e.codes
	for _, change := range e.changes {
		set := scenario.Set{Key: change.key.Name, Value: change.value}
		slot, stored, err := inspect.EvaluateSet(r.machine, set, r.machine.Tree().CallOf(change.key.Scope))
		if err != nil {
			return take{}, err
		}
		r.machine.Board().Store(slot, stored)
	}
	err := r.probe.TickTree()
	agreed, isSound := r.agreement()
	return take{explanation: e, agreed: agreed, isSound: isSound && err == nil}, err
}

// extensions returns an explanation with each further guess that is worth trying, the most natural first.
func (r *rehearsal) extensions(base explanation) (extended []explanation) {
	for _, leaf := range r.aboutToFail() {
		for _, code := range r.machine.Tree().Spec(r.target.fromLogged[leaf]).Kind.Codes {
			if !code.Refusal && code.Name != engine.UnknownCode && code.Number != 0 {
				codes := map[engine.NodeID]string{}
				maps.Copy(codes, base.codes)
				codes[leaf] = code.Name
				extended = append(extended, explanation{codes: codes, changes: base.changes})
			}
		}
	}
	// A scenario cannot set a key between two ticks of one instant.
	if r.probe.Host().Burst() > 0 {
		return extended
	}
	for _, change := range r.possibleChanges() {
		isSameKey := func(other keyChange) bool { return other.key == change.key }
		changes := append(slices.DeleteFunc(slices.Clone(base.changes), isSameKey), change)
		extended = append(extended, explanation{codes: base.codes, changes: changes})
	}
	return extended
}

// aboutToFail returns the leaves whose failures are due.
func (r *rehearsal) aboutToFail() (leaves []engine.NodeID) {
	for index := r.script.agreed; r.isDue(index) && len(leaves) < mostCandidates; index++ {
		if cue := r.want[index]; cue.outcome == engine.Did(engine.Failure) && r.target.fromLogged[cue.node] != 0 {
			leaves = append(leaves, cue.node)
		}
	}
	return leaves
}

// possibleChanges returns other values for the keys that the robot's program or the world supplies.
func (r *rehearsal) possibleChanges() (changes []keyChange) {
	const most = 400
	board, tree := r.machine.Peek(), r.machine.Tree()
	offer := func(key blackboard.Key, texts ...string) {
		for _, text := range texts {
			isSame := func(other keyChange) bool { return other.key == key && other.value.Text == text }
			if program, err := script.Parse(text); err == nil && len(changes) < most && !slices.ContainsFunc(changes, isSame) {
				changes = append(changes, keyChange{time: r.machine.Now(), key: key, path: board.Layout().Qualified(key), value: program})
			}
		}
	}
	for _, key := range r.keysToGuess() {
		offer(key.key, candidates(tree, key)...)
	}
	// A new goal is the last resort, since it would explain many a timer too.
	var goals []func()
	for spec := range tree.All() {
		for _, binding := range spec.Ports {
			if binding.Key != "" && len(tree.CodesIn(binding.Ref.Slot)) > 0 && spec.Kind.Category == engine.Condition {
				offer(board.Key(binding.Ref.Slot), codesFor(tree, binding.Ref.Slot)...)
			}
		}
		for _, world := range spec.Kind.Traits.Data.World {
			binding := spec.Port(world.Port)
			if binding == nil || binding.Key == "" {
				continue
			}
			offerWorld := func() { offer(board.Key(binding.Ref.Slot), r.worldValues(spec, world)...) }
			if board.Entry(binding.Ref.Slot).Value.Type().IsNumber() {
				offerWorld()
			} else {
				goals = append(goals, offerWorld)
			}
		}
	}
	for _, offerGoal := range goals {
		offerGoal()
	}
	return changes
}

// codesFor returns the numbers of the error codes that a key can get.
func codesFor(tree *engine.Tree, slot blackboard.Slot) (numbers []string) {
	for _, code := range tree.CodesIn(slot) {
		numbers = append(numbers, strconv.Itoa(code.Number))
	}
	return numbers
}

// worldValues returns those that a node could tell from the one that its key has. A distance is likelier to have grown.
func (r *rehearsal) worldValues(spec *engine.Spec, world engine.WorldKey) (texts []string) {
	present := r.machine.Peek().Entry(spec.Port(world.Port).Ref.Slot).Value
	tries := world.Tries(r.machine, spec)
	for _, v := range tries {
		if present.Type() == value.Double && v.Float() > 0 {
			texts = append(texts, formatNumber(math.Ceil((present.Float()+v.Float())*1000)/1000))
		}
	}
	for _, v := range tries {
		texts = append(texts, v.String())
	}
	if world.Feeds.IsSet() {
		for reader := range r.machine.Tree().All() {
			texts = append(texts, literalsOf(reader)...)
		}
	}
	return texts
}
