package world

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/replay"
)

// Player is one machine of a world, with its host. It is the machine's oracle, and passes each choice on to its Decider.
type Player struct {
	*replay.Probe
	World *World
	// Decider is the player itself unless a model puts another in its place.
	Decider Decider
	// Recorder is set only while a way that has been found is played again.
	Recorder *Recorder
	// Error is the first that a model has noted.
	Error *engine.Error

	machine  *engine.Machine
	hash     *engine.Fingerprinter
	chooser  *explore.Chooser
	listener func(*engine.Event)
	place    place
	// randomRun is nil unless it makes its choices at random.
	randomRun *randomRun
	// allowed is reused for the results that an open mock allows.
	allowed []engine.Play

	// checkpoint is a copy of the state loaded. stored is the state that the machine is in, if it has just been stored.
	checkpoint     engine.Checkpoint
	loaded, stored *State
}

// Decider makes the choices of a player. Its methods may call engine.Abandon.
type Decider interface {
	// PickResult returns what a node does in this tick, given its options. The first is the most ordinary.
	PickResult(node engine.NodeID, options []engine.Play) *engine.Play
	// PickValue lets the world change a key, or not, through Player.Change.
	PickValue(key *Key)
}

// NewPlayer returns one at the world's start. The listener hears all the events of watched nodes, and the others' notable
// ones but for their returns.
func (w *World) NewPlayer(listener func(*engine.Event)) *Player {
	p := &Player{Probe: w.start.Clone(), World: w, listener: listener}
	p.Decider = p
	p.machine = p.Machine()
	p.hash = engine.NewFingerprinter(p.machine, w.abstraction)
	p.machine.Oracle = oracle{p}
	p.machine.OnConstruct = p.beforeConstructor
	if w.hearsAll {
		p.Observe(p.observe, engine.Everything)
	} else {
		p.Observe(p.observe, engine.NotableEvents)
		p.machine.HearOnlyWatchedReturns()
	}
	for id, heard := range w.heard {
		if heard {
			p.machine.Watch(engine.NodeID(id), true)
		}
	}
	w.players = append(w.players, p)
	return p
}

// State is that of a player between two steps.
type State struct {
	machine      engine.State
	surroundings replay.Surroundings
	bytes        int
}

// Bytes implements explore.State.
func (s *State) Bytes() int { return s.bytes }

var noState State

// Store fills a state, which must not change afterwards. earlier may be nil.
func (p *Player) Store(into, earlier *State) {
	earlier = cmp.Or(earlier, &noState)
	p.machine.ForgetCauses()
	into.machine = p.machine.Snapshot(&earlier.machine)
	into.surroundings = p.Surroundings()
	into.bytes = int(unsafe.Sizeof(*into)) + into.machine.BytesBeyond(&earlier.machine)
	p.stored = into
}

// Load goes to a state of any player of the same world.
func (p *Player) Load(state *State) {
	if state == p.loaded {
		p.machine.Revert(&p.checkpoint)
	} else {
		if state != p.stored {
			p.machine.Restore(&state.machine)
		}
		p.machine.Save(&p.checkpoint)
		p.loaded = state
	}
	p.stored = nil
	p.Restore(&state.surroundings)
	p.place.reset()
}

// BeginStep says who answers the questions of the step that follows.
func (p *Player) BeginStep(chooser *explore.Chooser) {
	p.chooser = chooser
	p.stored = nil
}

// Fingerprint hashes the machine, the place in its tick and the inputs still to come, with a number from the model.
func (p *Player) Fingerprint(further uint64) uint64 { return p.hash.Sum(p.context(further)) }

// FingerprintAfter is Fingerprint for the second of a pair of players, just after the first's.
func (p *Player) FingerprintAfter(first *Player, further uint64) uint64 {
	return p.hash.SumAfter(first.hash, p.context(further))
}

// TimeToInputs sums up when the scheduled inputs are due, for a model in which time counts.
func (p *Player) TimeToInputs() uint64 {
	if p.Scheduled() == 0 {
		return 0
	}
	return uint64(p.NextScheduled() - p.machine.Now())
}

// HostSum sums up all that decides when the host ticks next.
func (p *Player) HostSum() uint64 {
	host := p.Host()
	sum := uint64(host.Burst()) << 8
	for i, flag := range [...]bool{host.Active(), host.IsDue(), p.machine.WantsTick()} {
		if flag {
			sum |= 1 << i
		}
	}
	return explore.Mix(explore.Mix(sum, uint64(host.SleepLeft(p.machine.Now()))), p.TimeToInputs())
}

// Ask puts a question of the model's own to the search. The topic tells it from the model's others.
func (p *Player) Ask(topic uint64, options int) (option int, goOn bool) {
	p.place.topic = topic
	option, goOn = p.chooser.Ask(options)
	p.place.topic = 0
	return option, goOn
}

// ask is for a question inside a tick or a halt.
func (p *Player) ask(options int) int {
	option, goOn := p.chooser.Ask(options)
	if !goOn {
		engine.Abandon()
	}
	return option
}

// PickResult implements Decider.
func (p *Player) PickResult(node engine.NodeID, options []engine.Play) *engine.Play {
	chosen, goOn := p.chooser.Ask(len(options))
	if !goOn {
		return p.WindDown()
	}
	return &options[p.Reorder(node, options, chosen)]
}

var stillRunning = &engine.Play{Status: engine.Running}

// WindDown gives up the tick, and returns what PickResult must.
func (p *Player) WindDown() *engine.Play {
	p.machine.WindDown()
	return stillRunning
}

// PickValue implements Decider.
func (p *Player) PickValue(key *Key) {
	alternatives := key.Alternatives(p.machine)
	chosen := p.ask(1 + len(alternatives))
	if chosen = p.ReorderChange(len(alternatives), chosen); chosen > 0 {
		p.Change(key, alternatives[chosen-1])
	}
}

// NoteError takes in how a tick or a move of the clock ended, and reports whether that was an error of the tree.
func (p *Player) NoteError(err error) bool {
	raised, _ := errors.AsType[*engine.Error](err)
	if raised == nil || raised == engine.ErrAbandoned {
		return false
	}
	p.Error = cmp.Or(p.Error, raised)
	return true
}

// AfterInputs is called when scheduled inputs have been done, since they may have changed the mocks.
func (p *Player) AfterInputs() {
	for spec := range p.machine.Live() {
		if IsFree(p.machine, spec) {
			free(p.machine, spec.ID)
		}
	}
	if p.Recorder != nil {
		p.Recorder.noteMocks()
	}
}

// SleepUntil is one stretch of the host's sleep, cut short at a time. Its error may be engine.ErrAbandoned.
func (p *Player) SleepUntil(latest engine.Time) error {
	scheduled := p.Scheduled()
	if scheduled > 0 && p.NextScheduled() <= latest {
		if err := p.SettleKeys(p.World.keys); err != nil {
			return err
		}
	}
	err := p.Sleep(latest)
	if p.Scheduled() != scheduled {
		p.AfterInputs()
	}
	return err
}

// PerformEarly does the next scheduled input now. Its error may be engine.ErrAbandoned.
func (p *Player) PerformEarly() error {
	if err := p.SettleKeys(p.World.keys); err != nil {
		return err
	}
	err := p.PerformNext()
	p.AfterInputs()
	return err
}

// oracle is how the machine puts its questions to a player.
type oracle struct{ *Player }

func (o oracle) Answer(node engine.NodeID) *engine.Play {
	options := o.World.Results(node)
	if possible := o.machine.PossibleAnswers(node); possible&engine.Finishes != engine.Finishes {
		options = slices.DeleteFunc(slices.Clone(options), func(option engine.Play) bool { return !possible.Has(engine.Did(option.Status)) })
	}
	return o.decide(node, options)
}

func (o oracle) Choose(node engine.NodeID, play *engine.Play, allowed engine.Outcomes) engine.Status {
	o.allowed = o.allowed[:0]
	for _, status := range [...]engine.Status{engine.Success, engine.Failure, engine.Running} {
		if allowed.Has(engine.Did(status)) {
			o.allowed = append(o.allowed, play.EndingIn(status))
		}
	}
	return o.decide(node, o.allowed).Status
}

// OnStart sets a function that is told at least of each watched node that its own work is about to begin.
func (p *Player) OnStart(tell func(engine.NodeID)) {
	p.machine.OnStart = func(node engine.NodeID) {
		p.place.wait(node, forStart)
		tell(node)
		p.place.wait(0, 0)
	}
}

func (p *Player) decide(node engine.NodeID, options []engine.Play) *engine.Play {
	p.place.wait(node, forResult)
	play := p.Decider.PickResult(node, options)
	p.place.wait(0, 0)
	if p.Recorder != nil {
		p.Recorder.answered(node, *play)
	}
	return play
}
