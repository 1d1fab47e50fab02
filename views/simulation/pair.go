package simulation

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
	"bttui/engine/wording"
	"bttui/keymap"
	"bttui/views/pane"
	"bttui/views/scene"
	"bttui/views/text"
	"bttui/views/ui"
)

// pair is two simulations side by side. One leads: it is the screen's subject, and takes the keys. The other is given
// the same inputs after each command. They share a worker, so only one of them is ever at work.
type pair struct {
	ctx *ui.Context
	// sides are the left and the right.
	sides [2]*Simulation
	lead  int

	mirror *debug.Mirror
	// isInStep is cleared by whatever may have moved or changed either run.
	isInStep bool
	// wasPlaying is set if the last move was a slice of play.
	wasPlaying bool
	// onceInStep is what the user has asked for while the follower was behind. It may be nil.
	onceInStep func() ui.Reply
	parting    *parting
}

// join puts two simulations side by side, and makes one of them lead.
func join(sides [2]*Simulation, lead int) {
	p := &pair{ctx: sides[0].ctx, sides: sides, lead: lead}
	p.mirror = debug.NewMirror(p.leader().session, p.follower().session)
	p.parting = &parting{sessions: [2]*debug.Session{sides[0].session, sides[1].session}}
	p.parting.isInStep = func() bool { return p.isInStep && !p.leader().worker.busy() }
	for _, side := range sides {
		side.pair = p
	}
	p.leader().worker.whenFree = p.whenFree
}

// openBeside puts a rival at the left of this tree, unless it is there already. It then goes on with something else.
func (s *Simulation) openBeside(wanted rival, then func() ui.Reply) ui.Reply {
	path := wanted.path
	if wanted.isBeside || s.pair != nil && s.pair.follower().Path() == path {
		return then()
	}
	files, config := s.session.BeforeReload(), s.session.Files().Config
	options := Options{Limits: s.limits}
	prepare := func() *Prepared {
		if path == "" {
			prepared := prepareFiles(files, options)
			// What is kept for resuming under this path is the new tree's.
			prepared.store = nil
			return prepared
		}
		config.Path = path
		return prepareFiles(project.Load(config), options)
	}
	return ui.Background(ui.Loading, prepare, func(prepared *Prepared) (reply ui.Reply) {
		if prepared.Err != nil || s.worker.working() {
			prepared.Discard()
			return ui.Fail(cmp.Or(prepared.Err, errBusy))
		}
		if s.pair != nil {
			reply = s.pair.part()
		}
		other := newSimulation(s.ctx, prepared, s.worker)
		join([2]*Simulation{other, s}, 1)
		if path != "" {
			reply = reply.And(other.reloader.start())
		}
		return reply.And(then())
	})
}

// names returns the shortest that tell the two trees apart.
func (p *pair) names() [2]string {
	left, right := p.sides[0], p.sides[1]
	if ids := [2]string{left.session.Built().ID, right.session.Built().ID}; left.course.isLesson() && ids[0] != ids[1] {
		return ids
	}
	if dialects := p.dialects(); left.Path() == right.Path() && dialects[0] != "" {
		return dialects
	}
	return debug.NamesOfFiles(left.Path(), right.Path())
}

// dialects returns what sets the library and the release of each tree apart from the other's, which may be nothing.
func (p *pair) dialects() (words [2]string) {
	left, right := p.sides[0].session.Built(), p.sides[1].session.Built()
	for side, built := range [2]*btxml.Built{left, right} {
		var parts []string
		if left.Dialect.Release != right.Dialect.Release && (left.Nav2 || right.Nav2) {
			parts = append(parts, built.Dialect.Release.String())
		}
		if left.Dialect.Library != right.Dialect.Library {
			parts = append(parts, built.Dialect.LibraryName())
		}
		words[side] = strings.Join(parts, " with ")
	}
	return words
}

func (p *pair) leader() *Simulation   { return p.sides[p.lead] }
func (p *pair) follower() *Simulation { return p.sides[1-p.lead] }

// hasFixedLead reports whether the leader has more to it than its run, such as a lesson's pages.
func (p *pair) hasFixedLead() bool { return p.leader().course.isLesson() || p.leader().isEmbedded }

// noteMove is told whenever either run may have moved or changed. Like the other methods that keys lead to, it may be
// called on a nil pair.
func (p *pair) noteMove(byPlay bool) {
	if p != nil {
		p.isInStep = false
		p.wasPlaying = p.wasPlaying || byPlay
	}
}

// whenFree takes in a saved file of either side, and then lets the follower catch up.
func (p *pair) whenFree() ui.Reply {
	worker := p.leader().worker
	reply := p.leader().reloadIfPending().And(p.follower().reloadIfPending())
	if worker.busy() {
		return reply
	}
	if p.isInStep {
		return reply.And(p.doWhatWaited())
	}
	wait := ui.ForNothing
	if p.onceInStep != nil {
		wait = ui.ForCommand
	}
	var copied bool
	catchUp := func(meter *task.Meter) (result debug.Result, err error) {
		result, copied, err = p.mirror.Sync(meter)
		if err == nil && p.hasFixedLead() && !p.leader().session.Run().InPast() {
			// The lead cannot pass on, so the other tree is shown as it ends.
			result = p.mirror.RunAhead(meter)
		}
		return result, err
	}
	// Most keys do not wait for this: a command takes the worker, and the follower catches up after that.
	return reply.And(worker.start(wait, catchUp, func(end outcome) ui.Reply {
		p.isInStep = !end.cancelled
		wasPlaying := p.wasPlaying
		p.wasPlaying = false
		if end.err != nil || end.cancelled {
			p.onceInStep = nil
			return ui.Fail(end.err)
		}
		reply := p.follower().settleAsFollower(end.Result).And(p.parting.refresh())
		if copied && p.outlastsLeader() {
			return reply.And(p.playOn(wasPlaying))
		}
		return reply
	}))
}

// whenInStep does something once the follower has caught up, which may be at once. Later commands wait for that.
func (p *pair) whenInStep(then func() ui.Reply) ui.Reply {
	worker := p.leader().worker
	switch {
	case worker.working():
		return ui.Fail(errBusy)
	case !worker.busy():
		return then()
	}
	p.leader().player.Stop()
	p.onceInStep = then
	worker.wait = ui.ForCommand
	return ui.Reply{}
}

func (p *pair) doWhatWaited() ui.Reply {
	then := p.onceInStep
	if then == nil {
		return ui.Reply{}
	}
	p.onceInStep = nil
	return then()
}

// outlastsLeader reports whether a play has brought the leader to its result, and left the follower running.
func (p *pair) outlastsLeader() bool {
	leader := p.leader().session.Run()
	journal := leader.History().Journal()
	if len(journal) == 0 || !isOver(leader) || !hasResult(leader) || p.hasFixedLead() {
		return false
	}
	_, played := journal[len(journal)-1].Command.(scenario.Play)
	return played && p.follower().session.Run().Host().Result == engine.Running
}

func hasResult(run *replay.Run) bool {
	result := run.Host().Result
	return result != engine.Idle && result != engine.Running
}

// playOn passes the lead to the tree that has not finished.
func (p *pair) playOn(wasPlaying bool) ui.Reply {
	reply := p.swap()
	p.ctx.Inform(p.names()[1-p.lead] + " has finished, so the keys now go to " + p.names()[p.lead] + ".")
	if wasPlaying {
		return reply.And(p.leader().player.Start())
	}
	return reply
}

// swapForUser is swap, unless that cannot be done now.
func (p *pair) swapForUser() ui.Reply {
	switch {
	case p == nil:
		return ui.Fail(errAlone)
	case p.hasFixedLead():
		return ui.Fail(errors.New("here the keys stay with " + p.names()[p.lead]))
	}
	p.ctx.ClearMessage()
	other := 1 - p.lead
	return p.whenInStep(func() ui.Reply {
		if p.lead == other {
			return ui.Reply{}
		}
		return p.swap()
	})
}

var errAlone = errors.New("there is no second tree; bttui A.xml B.xml runs two side by side")

// swap makes the follower lead.
func (p *pair) swap() ui.Reply {
	p.leader().player.Stop()
	p.leader().notices.clear()
	p.follower().followsScenario = p.leader().followsScenario
	p.mirror = p.mirror.Reversed()
	p.lead = 1 - p.lead
	return ui.Reply{HandOver: p.leader()}
}

// part closes the follower, and leaves the leader by itself.
func (p *pair) part() ui.Reply {
	switch {
	case p == nil:
		return ui.Fail(errAlone)
	case p.leader().worker.working():
		return ui.Fail(errBusy)
	}
	leader, follower := p.leader(), p.follower()
	leader.worker.drop()
	leader.worker.whenFree = leader.reloadIfPending
	leader.pair = nil
	follower.pair = nil
	keep := follower.keeper.finalWrite()
	follower.release()
	return ui.Background(ui.Writing, keep, ui.Fail)
}

// settleAsFollower is the part of settle that says nothing to the user.
func (s *Simulation) settleAsFollower(result debug.Result) ui.Reply {
	reply := s.adoptRun()
	s.workspace.Outline.Following = true
	s.moveSelection(debug.Result{})
	s.halts.stop()
	return reply.And(s.halts.begin(s.session.Run(), result.Entries)).And(s.keeper.noteChange())
}

// beside tells the leader's workspace of the other tree.
func (p *pair) beside() *pane.Beside {
	if p == nil {
		return nil
	}
	return &pane.Beside{
		Guest:        p.follower().workspace,
		GuestIsFirst: p.lead == 1,
		Own:          p.caption(p.lead),
		Guests:       p.caption(1 - p.lead),
	}
}

// caption gives a side's name and result, and its time and dialect where those are not the other's.
func (p *pair) caption(side int) pane.Caption {
	t := p.ctx.Theme
	run := p.sides[side].session.Run()
	var note text.Row
	switch result := run.Host().Result; {
	case run.Raised() != nil:
		note = text.New(t.Bold+t.Failure, "! error")
	case result != engine.Idle:
		note = text.New(t.Bold+t.Outcomes[result], scene.Sign(engine.Did(result))+" "+result.String())
	}
	if hasResult(run) {
		note = note.Add(t.Dim, " at "+run.LastTick().Time.String())
	}
	name := p.names()[side]
	if dialect := p.dialects()[side]; dialect != "" && dialect != name {
		name += " · " + dialect
	}
	return pane.Caption{Name: name, Note: note}
}

// point passes the lead to a tree that is clicked on.
func (p *pair) point(pointer ui.Pointer) ui.Reply {
	if pointer.Gesture == ui.Click && p.leader().workspace.IsOnGuest(pointer) {
		return p.swapForUser()
	}
	return p.leader().workspace.Point(pointer)
}

// differingNode returns the node at which the run first differs from the other tree's, once it has come that far, or 0.
func (s *Simulation) differingNode() engine.NodeID {
	p := s.pair
	if p == nil || p.parting.found == nil || p.parting.found.Time > p.leader().session.Run().Machine().Now() {
		return 0
	}
	side := slices.Index(p.sides[:], s)
	if p.parting.trees[side] != s.workspace.Outline.Tree() {
		// The finding is about the tree before a reload.
		return 0
	}
	return p.parting.nodeIn(side)
}

// markDifference has each diagram keep its differing node in view.
func (s *Simulation) markDifference() {
	s.workspace.Outline.Landmark = s.differingNode()
	if s.pair != nil {
		other := s.pair.follower()
		other.workspace.Outline.Landmark = other.differingNode()
	}
}

// goToDifference takes both runs to the moment at which they first differ.
func (p *pair) goToDifference() ui.Reply {
	found := p.parting.found
	if found == nil {
		return ui.Fail(errors.New("the two runs have not differed so far"))
	}
	var reply ui.Reply
	if found.Time > p.leader().session.Run().History().End().Time {
		// Only the other run gets that far.
		if reply = p.swapForUser(); reply.Err != nil {
			return reply
		}
	}
	reply = reply.And(p.leader().do(scenario.Line{Command: scenario.Goto{Timed: true, Time: found.Time}}))
	if node := p.parting.nodeIn(p.lead); node != 0 {
		p.leader().workspace.Outline.Pin(node)
	}
	return reply
}

// verdict says where the two runs first differ, if they do.
func (p *pair) verdict() text.Row {
	t := p.ctx.Theme
	found := p.parting.found
	switch {
	case found != nil:
		words := wording.FirstDifference(found, p.names())
		return text.New(t.Bold+t.Notice, "≠").Add(t.Bold, " They first differ "+words+". ").Join(p.ctx.KeyRow(keymap.ShowEffect)).Add(t.Dim, " goes there.")
	case p.leader().session.Run().History().End().Tick == 0:
		return text.New(t.Dim, "Both trees get the same inputs. ").Join(p.ctx.KeyRow(keymap.SwapSides)).Add(t.Dim, " passes the keys to the other.")
	}
	return text.New(t.Dim, "= Their actions and results are the same up to "+p.parting.comparedUntil.String()+".")
}
