package diff

import (
	"slices"
	"unsafe"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/world"
	"bttui/engine/value"
)

// pair is the two trees in one world. The two models differ in what work they give it in a step.
type pair struct {
	sides   [2]*side
	outside outside
	chooser *explore.Chooser
	// endings holds the ways to fail that either tree can tell apart, for each two nodes that have been paired.
	endings map[[2]engine.NodeID][]engine.Play
	// options is reused for each question.
	options []engine.Play
	// diary is set only while a way is written down.
	diary *diary
}

func newPair(worlds [2]*world.World, casts [2]*cast) *pair {
	p := &pair{endings: map[[2]engine.NodeID][]engine.Play{}}
	for index := range p.sides {
		p.sides[index] = makeSide(p, index, worlds[index], casts[index])
	}
	return p
}

func (p *pair) close() {
	for _, s := range p.sides {
		s.stop()
	}
}

type state struct {
	sides [2]world.State
	jobs  []job
}

func (s *state) Bytes() int {
	return s.sides[oldSide].Bytes() + s.sides[newSide].Bytes() + len(s.jobs)*int(unsafe.Sizeof(job{}))
}

func (p *pair) Store(earlier explore.State) explore.State {
	stored := &state{jobs: slices.Clone(p.outside.jobs)}
	before, known := earlier.(*state)
	for index, s := range p.sides {
		if known {
			s.Store(&stored.sides[index], &before.sides[index])
		} else {
			s.Store(&stored.sides[index], nil)
		}
	}
	return stored
}

func (p *pair) Load(stored explore.State) {
	loaded := stored.(*state)
	for index, s := range p.sides {
		s.Load(&loaded.sides[index])
	}
	o := &p.outside
	*o = outside{jobs: append(o.jobs[:0], loaded.jobs...), answers: o.answers[:0], settled: o.settled[:0]}
}

// fingerprint takes in a number for each side.
func (p *pair) fingerprint(further [2]uint64) uint64 {
	first, second := p.sides[oldSide], p.sides[newSide]
	sum := first.Fingerprint(explore.Mix(explore.Mix(p.outside.sum(), first.sum()), further[oldSide]))
	return second.FingerprintAfter(first.Player, explore.Mix(explore.Mix(sum, second.sum()), further[newSide]))
}

// ChooseAtRandom implements explore.Wanderer.
func (p *pair) ChooseAtRandom(seed uint64) {
	for _, s := range p.sides {
		s.ChooseAtRandom(seed)
	}
}

func (p *pair) beginStep(chooser *explore.Chooser) {
	p.chooser = chooser
	for _, s := range p.sides {
		s.BeginStep(chooser)
	}
}

// do has both sides do some work in step, all in one instant. Its outcome is Meets if they differ.
func (p *pair) do(work func(*side) error) explore.Outcome {
	first, second := p.sides[oldSide], p.sides[newSide]
	// Until it begins, the second side must not look as if it were done.
	second.result, second.err = engine.Running, nil
	first.begin(work)
	second.begin(work)
	agrees := p.keepInStep()
	first.abandon()
	second.abandon()
	results := [2]engine.Status{first.result, second.result}
	raised := [2]bool{first.NoteError(first.err), second.NoteError(second.err)}
	first.result, second.result, first.err, second.err = engine.Idle, engine.Idle, nil, nil
	switch {
	case p.chooser.GaveUp():
		return explore.Ends
	case !agrees || !p.outside.endInstant() || results[oldSide] != results[newSide] || raised[oldSide] != raised[newSide]:
		return explore.Meets
	case raised[oldSide]:
		return explore.Ends
	}
	return explore.GoesOn
}

// mostLoneLooks is how often a side may go round a loop by itself before its tick is taken never to end.
const mostLoneLooks = 200

// keepInStep answers the sides' requests until both are done. It reports false if they do not start the same actions.
func (p *pair) keepInStep() (agrees bool) {
	first, second := p.sides[oldSide], p.sides[newSide]
	for !p.chooser.GaveUp() {
		switch {
		case p.outside.loneLooks > mostLoneLooks+first.World.Tree.Len()+second.World.Tree.Len():
			return false
		case p.replyIfKnown(first) || p.replyIfKnown(second):
		case first.waits.sort >= toPoll:
			p.ask(first)
		case second.waits.sort >= toPoll:
			p.ask(second)
		case first.waits.sort == isDone || second.waits.sort == isDone:
			return first.waits.sort == second.waits.sort
		case first.waits.sort == toAgree:
			if first.waits.deed != second.waits.deed {
				return false
			}
			p.replyToBoth()
		case !first.waits.call.equals(second.waits.call):
			return false
		default:
			nodes := [2]engine.NodeID{first.waits.node, second.waits.node}
			p.outside.start(nodes, p.diary.start(nodes, first.Machine().Now()))
			first.reply(granted)
			second.reply(granted)
		}
	}
	return true
}

// replyToBoth is for two sides that agree.
func (p *pair) replyToBoth() {
	answer := granted
	if options := p.sides[oldSide].waits.options; options != nil {
		chosen, goOn := p.chooser.Ask(len(options))
		if !goOn {
			return
		}
		answer = &options[chosen]
	}
	for _, s := range p.sides {
		s.reply(answer)
	}
}

// replyIfKnown answers a side with what the world has already told the other, and reports whether it could.
func (p *pair) replyIfKnown(s *side) bool {
	var known engine.Play
	switch s.waits.sort {
	case toPoll:
		if index := p.outside.jobOf(s.index, s.waits.node); index >= 0 && p.outside.jobs[index].offered == s.offer() {
			known = p.outside.jobs[index].answer
		}
	case toAsk:
		known, _ = p.outside.takeAnswer(s.index, s.question())
	default:
	}
	// A free leaf may not be able to give it, and then gets an answer of its own.
	index := slices.IndexFunc(s.waits.options, func(option engine.Play) bool { return option.Status == known.Status })
	if known.Status == engine.Idle || index < 0 {
		return false
	}
	answer := s.waits.options[index]
	if s.Machine().Mock(s.waits.node).Asks() {
		answer.Code = known.Code
	}
	p.answer(s, answer)
	return true
}

// ask lets the search choose the answer to a side's request, and keeps that for the other.
func (p *pair) ask(s *side) {
	index := -1
	if s.waits.sort == toPoll {
		index = p.outside.jobOf(s.index, s.waits.node)
	}
	options := p.optionsFor(s, index)
	chosen, goOn := p.chooser.Ask(len(options))
	if !goOn {
		return
	}
	answer := options[s.Reorder(s.waits.node, options, chosen)]
	switch {
	case index >= 0:
		p.outside.jobs[index].answer = answer
		p.outside.jobs[index].offered = s.offer()
	case p.sides[other(s.index)].waits.sort != isDone:
		p.outside.answers = append(p.outside.answers, heldAnswer{forSide: other(s.index), condition: s.question(), answer: answer})
	default:
		p.outside.loneLooks++
	}
	p.answer(s, answer)
}

func (p *pair) answer(s *side, answer engine.Play) {
	if s.waits.sort == toAsk {
		p.diary.look(s.index, s.waits.node, answer, s.Machine().Now())
	} else if index := p.outside.jobOf(s.index, s.waits.node); index >= 0 && p.diary != nil {
		p.diary.learn(&p.outside.jobs[index], s.index, answer, s.Machine().Now())
	}
	s.given = answer
	s.reply(&s.given)
}

// optionsFor returns what the world could answer a side. job is the index of the one that it polls, or -1.
func (p *pair) optionsFor(s *side, job int) []engine.Play {
	p.options = p.options[:0]
	isFree := s.Machine().Mock(s.waits.node).Asks()
	for _, option := range s.waits.options {
		switch {
		case !isFree:
			p.options = append(p.options, option)
		case option.Status == engine.Running && job < 0: // The other file says that it is a condition.
		case !slices.ContainsFunc(p.options, func(listed engine.Play) bool { return listed.Status == option.Status }):
			p.options = append(p.options, engine.Play{Status: option.Status})
		}
	}
	mayFail := slices.ContainsFunc(p.options, func(option engine.Play) bool { return option.Status == engine.Failure })
	if isFree && job >= 0 && mayFail {
		p.options = append(p.options, p.endingsOf(p.outside.jobs[job].nodes)...)
	}
	return p.options
}

// endingsOf returns a failure for each error code that both actions have, and that either tree could tell from the others.
func (p *pair) endingsOf(nodes [2]engine.NodeID) []engine.Play {
	if endings, known := p.endings[nodes]; known {
		return endings
	}
	var endings []engine.Play
	listed := []string{engine.UnknownCode}
	for _, code := range p.sides[oldSide].World.Tree.Spec(nodes[oldSide]).Kind.Codes {
		_, bothHaveIt := p.sides[newSide].World.Tree.Spec(nodes[newSide]).Kind.CodeNumber(code.Name)
		if bothHaveIt && !slices.ContainsFunc(listed, func(name string) bool { return p.areAlike(nodes, name, code.Name) }) {
			listed = append(listed, code.Name)
			endings = append(endings, engine.Play{Status: engine.Failure, Code: code.Name})
		}
	}
	p.endings[nodes] = endings
	return endings
}

func (p *pair) areAlike(nodes [2]engine.NodeID, a, b string) bool {
	for index, s := range p.sides {
		spec := s.World.Tree.Spec(nodes[index])
		named := func(name string) engine.Code {
			if at := slices.IndexFunc(spec.Kind.Codes, func(code engine.Code) bool { return code.Name == name }); at >= 0 {
				return spec.Kind.Codes[at]
			}
			return engine.Code{}
		}
		if !s.World.Alike(spec, named(a), named(b)) {
			return false
		}
	}
	return true
}

// pickValue lets the world change a key for both sides, if neither has touched it in this instant.
func (p *pair) pickValue(first *side, key *world.Key) {
	if slices.Contains(p.outside.settled, key.Name) {
		return
	}
	p.outside.settled = append(p.outside.settled, key.Name)
	second := p.sides[other(first.index)]
	alternatives := key.Alternatives(first.Machine())
	var twin *world.Key
	if at := slices.IndexFunc(second.World.Keys(), func(k *world.Key) bool { return k.Name == key.Name }); at >= 0 {
		twin = second.World.Keys()[at]
		for _, alternative := range twin.Alternatives(second.Machine()) {
			if !slices.ContainsFunc(alternatives, func(v value.Value) bool { return plainest(v) == plainest(alternative) }) {
				alternatives = append(alternatives, alternative)
			}
		}
	}
	chosen, goOn := p.chooser.Ask(1 + len(alternatives))
	if !goOn {
		engine.Abandon()
	}
	if chosen = first.ReorderChange(len(alternatives), chosen); chosen == 0 {
		return
	}
	first.Change(key, alternatives[chosen-1])
	if twin != nil {
		second.Change(twin, alternatives[chosen-1])
	}
	p.diary.change(first, key, alternatives[chosen-1])
}
