// Package simulation is the subject of the screen for a tree that bttui runs. It turns keys into commands for a
// debug.Session, works on each a slice at a time, and shows what came of it.
//
// Simulation ties the parts together. Each part keeps its own state: the worker, the reloader, the keeper of
// bookmarks, the findings, the lesson, the searches, and the sources of the panes.
package simulation

import (
	"errors"
	"fmt"
	"os"

	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/prose"
	"bttui/engine/replay"
	"bttui/engine/task"
	"bttui/keymap"
	"bttui/views/pane"
	"bttui/views/playback"
	"bttui/views/text"
	"bttui/views/ui"
)

// Simulation is a ui.Subject.
type Simulation struct {
	ctx       *ui.Context
	session   *debug.Session
	workspace *pane.Workspace
	// limits are also for a session that takes this one's place.
	limits debug.Limits

	worker   *worker
	player   *playback.Player
	reloader *reloader
	keeper   *keeper
	saver    *saver

	course   *course
	findings *findings
	times    *times
	notices  *notices
	halts    *haltTravel
	lanes    *laneFiller
	board    *board
	supplier *supplier
	menus    *menus
	pages    *pages
	searches *searches

	// pair is nil unless another tree runs side by side with this one.
	pair *pair
	// isEmbedded is as in its options.
	isEmbedded bool

	// prepared is nil once the simulation has started.
	prepared *Prepared
	// shown is the run that the screen was last brought up to date with.
	shown *replay.Run
	// stepping is set if the last move was a step, so that the node pane gets more room.
	stepping bool
	// followsScenario is set once the user has used the scenario's further lines.
	followsScenario bool
}

// New returns the subject for a tree that was prepared without an error.
func New(ctx *ui.Context, prepared *Prepared) *Simulation {
	s := newSimulation(ctx, prepared, &worker{ctx: ctx})
	s.worker.whenFree = s.reloadIfPending
	if prepared.second != nil {
		join([2]*Simulation{s, newSimulation(ctx, prepared.second, s.worker)}, 0)
	}
	return s
}

func newSimulation(ctx *ui.Context, prepared *Prepared, worker *worker) *Simulation {
	session := prepared.session
	s := &Simulation{
		ctx:        ctx,
		session:    session,
		limits:     prepared.options.Limits,
		prepared:   prepared,
		isEmbedded: prepared.options.IsEmbedded,
		worker:     worker,
		findings:   &findings{session: session},
		times:      &times{ctx: ctx, session: session},
		notices:    &notices{ctx: ctx},
		halts:      &haltTravel{},
	}
	s.saver = &saver{ctx: ctx, session: session, worker: s.worker}
	s.player = playback.New(ctx, s.pace)
	s.reloader = newReloader(session, s.takeLoaded)
	s.keeper = newKeeper(ctx, session, s.worker, prepared.store)
	s.course = newCourse(ctx, session, s.worker, s.reloader, prepared.options.Sitting)
	s.lanes = &laneFiller{ctx: ctx, session: session, worker: s.worker, do: s.do}
	s.board = &board{ctx: ctx, session: session, do: s.do}
	s.supplier = &supplier{ctx: ctx, session: session, run: s.run}

	sheet := &nodeSheet{ctx: ctx, session: session, findings: s.findings, course: s.course, times: s.times}
	log := &runLog{ctx: ctx, session: session, course: s.course}
	lists := runLists{ctx: ctx, session: session}
	s.workspace = pane.NewWorkspace(ctx, session.Built().Tree, pane.Sources{
		Scene:    runScene{session: session, findings: s.findings, halts: s.halts, times: s.times, markOf: s.markOf},
		Lanes:    s.lanes,
		Warnings: s.findings.count,
		Lists: map[pane.ID]pane.Source{
			pane.Node:       sheet.content,
			pane.Blackboard: s.board.content,
			pane.Times:      lists.deadlines,
			pane.Running:    lists.running,
			pane.Log:        log.content,
		},
	})
	sheet.outline = s.workspace.Outline
	log.outline = s.workspace.Outline
	s.board.workspace = s.workspace
	s.menus = &menus{ctx: ctx, session: session, outline: s.workspace.Outline, choose: s.Press}
	s.pages = &pages{ctx: ctx, session: session, workspace: s.workspace, do: s.do}
	s.searches = &searches{ctx: ctx, session: session, outline: s.workspace.Outline, command: s.command, openBeside: s.openBeside}
	return s
}

// Nature implements ui.Subject.
func (*Simulation) Nature() ui.Nature { return ui.Simulated }

// IsEmpty implements ui.Subject.
func (*Simulation) IsEmpty() bool { return false }

// Path returns that of the tree's file.
func (s *Simulation) Path() string { return s.session.Files().Config.Path }

// Start watches the files, and goes to where the options ask.
func (s *Simulation) Start() ui.Reply {
	prepared := s.prepared
	options := prepared.options
	s.prepared = nil
	s.ctx.ClearMessage()
	switch {
	case options.Notice != "":
		s.ctx.Warn(options.Notice)
	case len(prepared.missing) > 0:
		s.offerToSupply(prepared.missing)
	default:
		s.offerToSettle()
	}
	s.followsScenario = options.Failure > 0
	opening := func(meter *task.Meter) (debug.Result, error) {
		switch {
		case options.Failure > 0:
			return s.session.FollowToFailure(meter, options.Failure), nil
		case options.FollowAll:
			return s.session.FollowAll(meter), nil
		case s.course.isEdited():
			return s.course.lesson.TurnToExercise(meter)
		}
		return prepared.setUp, nil
	}
	reply := s.reloader.start()
	if s.pair != nil {
		reply = reply.And(s.pair.follower().reloader.start())
	}
	return reply.And(s.run(opening, func() {}))
}

func (s *Simulation) offerToSupply(missing []inspect.MissingKey) {
	var names []string
	named := map[string]bool{}
	for _, key := range missing {
		if name := key.Key.Name; !named[name] {
			named[name] = true
			names = append(names, name)
		}
	}
	pronoun := "them"
	if len(names) == 1 {
		pronoun = "it"
	}
	s.ctx.Warn(fmt.Sprintf("Nothing here sets %s. Press %s to supply %s.", prose.List(names, 3), s.ctx.Keys.Key(keymap.Supply), pronoun))
}

// Close finishes a save that is under way, and keeps the session for resuming. A failure of the latter is reported, but
// is no error of the program.
func (s *Simulation) Close() error {
	sides := []*Simulation{s}
	if s.pair != nil {
		sides = s.pair.sides[:]
	}
	var saveErr error
	for _, side := range sides {
		saveErr = errors.Join(saveErr, side.saver.finishNow())
		if err := side.keeper.finalWrite()(); err != nil {
			fmt.Fprintln(os.Stderr, "bttui: this session could not be kept for resuming:", err)
		}
	}
	s.worker.drop()
	for _, side := range sides {
		side.release()
	}
	return saveErr
}

// release stops all that goes on in the background.
func (s *Simulation) release() {
	s.reloader.close()
	s.course.checker.stop()
	s.lanes.close()
	s.session.Close()
}

// BeforeSuspend keeps the session, since a suspended program may be killed.
func (s *Simulation) BeforeSuspend() (work func() error, err error) {
	return s.keeper.finalWrite(), nil
}

// Wait implements ui.Subject.
func (s *Simulation) Wait() ui.Wait { return s.worker.wait }

// Point implements ui.Subject.
func (s *Simulation) Point(pointer ui.Pointer) ui.Reply {
	if s.pair != nil {
		return s.pair.point(pointer)
	}
	return s.workspace.Point(pointer)
}

// Arrange implements ui.Subject.
func (s *Simulation) Arrange(height int) ui.Reply {
	s.markDifference()
	layout := pane.Layout{Side: usualSide, ShowsAlgorithm: s.stepping, Lesson: s.course.isLesson(), Beside: s.pair.beside()}
	layout.Guide = s.isAtStart() && !layout.Lesson && s.pair == nil
	if s.stepping && s.workspace.Focus() == pane.Tree {
		layout.Side = steppingSide
	}
	if layout.Lesson {
		layout.LessonHasValues = s.session.Run().Machine().Peek().HasValues()
	}
	return s.workspace.Arrange(layout, height)
}

// isAtStart reports whether the user has yet to do anything to the run.
func (s *Simulation) isAtStart() bool {
	return s.session.Run().History().End().Tick == 0 && !s.session.HasUsersWork()
}

// The panes beside the tree.
var (
	usualSide = []pane.Share{
		{Pane: pane.Node, Weight: 14},
		{Pane: pane.Blackboard, Weight: 6},
		{Pane: pane.Times, Weight: 5},
		{Pane: pane.Running, Weight: 1},
	}
	steppingSide = []pane.Share{
		{Pane: pane.Node, Weight: 24},
		{Pane: pane.Blackboard, Weight: 5},
		{Pane: pane.Times, Weight: 2},
	}
)

// Draw implements ui.Subject.
func (s *Simulation) Draw() []text.Row { return s.workspace.Draw() }
