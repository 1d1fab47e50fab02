package debug

import (
	"cmp"
	"slices"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug/effect"
	"bttui/engine/match"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/selector"
	"bttui/engine/task"
)

// replay plays a branch from its start on a new run, which then takes the place of the session's. Until then, and if
// the operation is cancelled, the session stays as it is.
func (s *Session) replay(meter *task.Meter, files *project.Loaded, branch Branch) (Result, error) {
	old := s.current
	lastTick := cmp.Or(branch.LastTick, old.run.History().End().Tick)
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Replaying, LastTick: lastTick} })

	past, future := withSetUpOf(files, branch, old.finder)
	breakpoints, numbers := carriedBreakpoints(old, files, branch)
	limits := s.limits
	nextLine := len(files.SetUp()) + branch.Followed
	// A set-up that is followed line by line may have many lines that change the tree, and one build does for them all.
	var foreseen []replay.Input
	if branch.Followed < 0 {
		foreseen = setUpInputs(files, scenario.Rebuilds)
	}
	made, finished := task.Await(meter, func() remade {
		return remake(files, old, limits, nextLine, slices.Concat(past, future), slices.Concat(breakpoints, foreseen))
	})
	if !finished || made.err != nil {
		return Result{}, made.err
	}
	next := version{files: files, built: made.built, finder: selector.NewFinder(made.built.Tree), run: made.run}
	next.foreseesSetUp = foreseen != nil
	next.succeedBreakpoints(old, made.others[:len(breakpoints)], numbers)

	var comparison *effect.Comparison
	if made.edit != nil && s.side.Prepare(meter, old.run.History()) {
		comparison = effect.Compare(meter, made.edit, s.side.At(old.run.History(), 0), next.run)
	}
	meter.Report(func() task.Progress {
		return task.Progress{Stage: task.Replaying, Tick: next.run.Machine().Ticks(), LastTick: lastTick}
	})
	next.effect = playThrough(meter, next.run, len(past), comparison)
	if meter.Cancelled() {
		next.run.Close()
		return Result{}, nil
	}
	return s.adopt(next, nextLine), nil
}

// succeedBreakpoints gives a version those of another, as carriedBreakpoints lists them.
func (v *version) succeedBreakpoints(old version, inputs []replay.Input, numbers []int) {
	v.breakpoints = old.breakpoints.Successor(v.built.Tree)
	for i, in := range inputs {
		v.breakpoints.Add(in, numbers[i])
	}
	v.breakpoints.Arm(v.run)
}

// adopt puts a version in the place of the session's.
func (s *Session) adopt(next version, nextLine int) Result {
	s.Close()
	s.current = next
	return s.goOnFrom(nextLine)
}

// goOnFrom makes the session ready for commands, once its run has become another.
func (s *Session) goOnFrom(nextLine int) Result {
	run := s.Run()
	s.undos.dropShortCuts()
	s.nextLine = nextLine
	s.interrupted = slices.DeleteFunc(s.interrupted, func(in replay.Input) bool { return len(in.Nodes) > 0 })
	run.Listen(s.listener)
	return Result{Entries: run.Log().Since(run.Episode().From)}
}

// needsRebuild reports whether an input asks for another tree than the one that is running.
func (s *Session) needsRebuild(in *replay.Input) bool {
	isInSetUp := in.Origin == replay.FromScenario && s.nextLine <= len(s.Files().SetUp())
	isForeseen := isInSetUp && s.current.foreseesSetUp
	return in.Is(scenario.Rebuilds) && !isForeseen
}

// playThrough plays a new run to the end of its journal, and then back to just after its first few inputs. It
// returns the result of a comparison, which may be nil.
func playThrough(meter *task.Meter, run *replay.Run, inputs int, comparison *effect.Comparison) (found *effect.Effect) {
	standing := run.Moment()
	arrived := inputs == 0
	run.Play(meter, &replay.Goal{Limit: replay.Never, AfterUnit: func() bool {
		if !arrived && run.InputsDone() == inputs {
			standing = run.Moment()
			arrived = true
		}
		if comparison != nil {
			comparison.CatchUp()
		}
		return false
	}})
	if meter.Cancelled() {
		return nil
	}
	if comparison != nil {
		found = comparison.Finish()
	}
	run.Approach(standing)
	run.Play(meter, replay.To(standing))
	return found
}

// setUpInputs returns the lines of a scenario's set-up that have a trait. Their nodes have yet to be found.
func setUpInputs(files *project.Loaded, trait scenario.Traits) (inputs []replay.Input) {
	for _, line := range files.SetUp() {
		if line.Is(trait) {
			inputs = append(inputs, replay.Input{Line: line, Origin: replay.FromSetUp})
		}
	}
	return inputs
}

func sameText(a, b []scenario.Line) bool {
	return slices.EqualFunc(a, b, func(x, y scenario.Line) bool { return x.Text == y.Text && x.FromProject == y.FromProject })
}

func isFromSetUp(in replay.Input) bool { return in.Origin == replay.FromSetUp }

// withSetUpOf returns a branch's journal with the files' set-up in place of its own. If their text is the same, the
// inputs stay, and with them the nodes that they have been tied to.
func withSetUpOf(files *project.Loaded, branch Branch, finder *selector.Finder) (past, future []replay.Input) {
	if sameText(branch.SetUp, files.SetUp()) {
		return replay.Tidy(branch.Past), replay.Tidy(branch.Future)
	}
	past = setUpInputs(files, scenario.Journalled)
	// If the run has been saved over its own scenario, the user's opening inputs are now the file's too.
	inFile := map[string]int{}
	for _, in := range past {
		inFile[in.String()]++
	}
	moved := false
	for _, in := range branch.Past {
		moved = moved || in.Is(scenario.Moves)
		doubled := !moved && takeAll(inFile, in.ForFile(finder))
		if !doubled && !isFromSetUp(in) {
			past = append(past, in)
		}
	}
	future = slices.DeleteFunc(slices.Clone(branch.Future), isFromSetUp)
	return replay.Tidy(past), replay.Tidy(future)
}

// takeAll removes some lines from a count of lines, if it has every one of them.
func takeAll(counts map[string]int, lines []string) bool {
	if slices.ContainsFunc(lines, func(line string) bool { return counts[line] == 0 }) {
		return false
	}
	for _, line := range lines {
		counts[line]--
	}
	return true
}

// carriedBreakpoints returns those that a new run starts with, and their numbers. That of a new one is 0.
func carriedBreakpoints(old version, files *project.Loaded, branch Branch) (inputs []replay.Input, numbers []int) {
	setUpChanged := !sameText(old.files.SetUp(), files.SetUp())
	inputs, numbers = breakpointsOf(old, func(in replay.Input) bool { return !setUpChanged || !isFromSetUp(in) })
	if setUpChanged {
		inputs = append(inputs, setUpInputs(files, scenario.Breakpoint)...)
	}
	inputs = append(inputs, branch.Breakpoints...)
	return inputs, append(numbers, make([]int, len(inputs)-len(numbers))...)
}

func breakpointsOf(v version, isWanted func(replay.Input) bool) (inputs []replay.Input, numbers []int) {
	for _, b := range v.breakpoints.All() {
		if isWanted(b.Input) {
			inputs = append(inputs, b.Input)
			numbers = append(numbers, b.Number)
		}
	}
	return inputs, numbers
}

// remade is a new run that has not been played yet.
type remade struct {
	built *btxml.Built
	run   *replay.Run
	// others are the inputs that were given besides the journal, tied to the new tree.
	others []replay.Input
	// edit is nil unless the files are new.
	edit *effect.Edit
	err  error
}

// remake is the part of a replay that cannot be cut into slices. It reads only what never changes.
func remake(files *project.Loaded, old version, limits Limits, nextLine int, journal, others []replay.Input) remade {
	inputs := slices.Concat(journal, others)
	finder := selector.NewFinder(files.Built.Tree)
	for i := range inputs {
		carryOver(&inputs[i], files.Matcher, finder)
	}
	built, err := buildFor(files, inputs)
	if err != nil {
		return remade{err: err}
	}
	run := limits.newRunFor(files.QuestionsOfRun(nextLine), built, slices.Clip(inputs[:len(journal)]))
	made := remade{built: built, run: run, others: inputs[len(journal):]}
	if files != old.files {
		made.edit = effect.CompareTrees(old.built.Tree, built.Tree, files.Carry)
	}
	return made
}

// carryOver ties an input to the nodes of the finder's tree. A node that is gone stays as it is, in case it comes back.
func carryOver(in *replay.Input, matcher *match.Matcher, finder *selector.Finder) {
	in.CarryMentions(matcher, finder)
	carried := make([]match.Ref, len(in.Nodes))
	for i, ref := range in.Nodes {
		carried[i] = matcher.Carry(ref)
	}
	in.Nodes = carried
	// "Every node of this type" also means those that are new.
	takesNewNodes := scenario.Has(in.Action(), scenario.ManyNodes) && finder.IsGeneral(in.Node.Text)
	if len(carried) > 0 && !takesNewNodes {
		return
	}
	now, err := replay.Resolve(finder, in.Line, in.Origin)
	if err != nil {
		return
	}
	found := map[match.Ref]bool{}
	for _, ref := range now.Nodes {
		found[ref] = true
	}
	in.Nodes = slices.Concat(now.Nodes, slices.DeleteFunc(carried, func(ref match.Ref) bool { return found[ref] }))
}

// buildFor builds the tree again if some inputs change it, and ties them all to the new build.
func buildFor(files *project.Loaded, inputs []replay.Input) (*btxml.Built, error) {
	plain := files.Built
	choices := files.Choices()
	choices.Likes = map[engine.NodeID]btxml.Like{}
	for _, in := range inputs {
		files.Config.Choose(&choices.Choice, in.Command, in.Origin == replay.FromUser)
		if like, imitates := in.Command.(scenario.Like); imitates {
			for _, id := range in.NodesIn(plain.Tree) {
				choices.Likes[id] = btxml.Like{Kind: like.Kind, Ports: like.Ports, Pos: in.Pos}
			}
		}
	}
	if len(choices.Likes) == 0 && choices.Choice == files.Choice {
		return plain, nil
	}
	built, err := files.Rebuild(choices)
	if err != nil {
		return nil, err
	}
	for _, in := range inputs {
		for _, refs := range [][]match.Ref{in.Nodes, in.Mentioned} {
			for i := range refs {
				if refs[i].Tree == plain.Tree {
					refs[i].Tree = built.Tree
				}
			}
		}
	}
	return built, nil
}
