package fill

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/task"
)

// setUp is the lines with which a scenario begins.
type setUp struct {
	// given is taken from the user's own lines, and guesses are the lines that set keys to values of bttui's choice.
	given, guesses string
	// keepsMocks is set if the mocks that do more than give a stand-in its result stay as the user wrote them. The tree may
	// need what they write, but a search cannot choose their results.
	keepsMocks bool
}

func (s setUp) text() string { return s.given + s.guesses }

// mostSetUps bounds the searches for a tree that has many scenarios.
const mostSetUps = 8

// usableSetUps returns the different set-ups under which a test can pass, the likeliest first. If there is none, the error
// is what is wrong with the first.
func (f *filler) usableSetUps() (usable []setUp, err error) {
	// NAME.bts is what the debugger opens with, and so the best kept.
	paths := slices.Clone(f.Scenarios)
	if main := slices.Index(paths, project.ScenarioBeside(f.Config.Path)); main > 0 {
		paths[0], paths[main] = paths[main], paths[0]
	}
	if len(paths) == 0 {
		paths = []string{""}
	}
	tried := map[setUp]bool{}
	for _, path := range paths {
		setUps, problem := f.setUpsOf(path)
		err = cmp.Or(err, problem)
		for _, s := range setUps {
			if tried[s] {
				continue
			}
			tried[s] = true
			if fault := f.faultOf(s); fault == nil {
				usable = append(usable, s)
			} else {
				err = cmp.Or(err, fault)
			}
		}
		if len(usable) >= mostSetUps || len(usable) > 0 && f.timeLeft() <= 0 {
			break
		}
	}
	if len(usable) > 0 {
		// What the user has written is better than a guess.
		slices.SortStableFunc(usable, func(a, b setUp) int { return strings.Count(a.guesses, "\n") - strings.Count(b.guesses, "\n") })
		return usable, nil
	}
	return nil, err
}

// faultOf returns what would fail any test with a set-up, such as a missing subtree or a file that the library refuses.
func (f *filler) faultOf(s setUp) error {
	test := suite.RunLoaded(project.Load(f.withScenario(s.text()+"expect that true\n")), f.Gone)
	for _, failure := range test.Failures {
		// A check of the project's fails here only because nothing is ticked.
		inTree := failure.Pos.File != nil && source.IsTreeFile(failure.Pos.File.Path)
		if inTree || test.Verdict != suite.Unmet {
			return failure.Problem
		}
	}
	return nil
}

// open returns a session that has done a set-up.
func (f *filler) open(s setUp) (*debug.Session, error) { return setUpSession(f.withScenario(s.text())) }

func setUpSession(config project.Config) (*debug.Session, error) {
	files := project.Load(config)
	if files.Err != nil {
		return nil, source.ProblemsOf(files.Err, source.Pos{})[0]
	}
	session := debug.NewSession(files, debug.Limits{})
	if _, err := session.SetUp(task.Unlimited()); err != nil {
		session.Close()
		return nil, source.ProblemsOf(err, source.Pos{})[0]
	}
	return session, nil
}

// setUpsOf returns a scenario's set-up without its mocks and, if it has any that matter, with those. path may be "".
func (f *filler) setUpsOf(path string) (setUps []setUp, err error) {
	config := f.Config
	config.Scenario = path
	session, err := setUpSession(config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	own := &ownLines{session: session, path: path, files: source.NewFiles(config.FS)}
	if path != "" {
		// The session's lines also have the project's, which hold for a new scenario anyway.
		if own.lines, err = scenario.Load(own.files, path); err != nil {
			return nil, source.ProblemsOf(err, source.Pos{})[0]
		}
	}
	setUps = []setUp{{given: own.write(false)}}
	if hasMocksThatMatter(session) {
		setUps = append(setUps, setUp{given: own.write(true), keepsMocks: true})
	}
	for i := range setUps {
		setUps[i] = f.completed(setUps[i])
	}
	return setUps, nil
}

// completed takes off those of the project's mocks that hide a part of the tree, unless the set-up keeps mocks. It then
// guesses a value for each key that the tree reads and nothing sets.
func (f *filler) completed(s setUp) setUp {
	session, err := f.open(s)
	if err != nil {
		return s // Its trial as a test reports this.
	}
	defer session.Close()
	for spec := range session.Built().All() {
		if !s.keepsMocks && isMocked(session, spec) && !isStandIn(spec) {
			off := scenario.Line{Command: scenario.Mock{}, Node: scenario.Word{Text: session.Finder().Name(spec.ID)}}
			s.given += off.String() + "\n"
			unmock(session, spec)
		}
	}
	freeLeaves(session, s.keepsMocks)
	for _, missing := range inspect.MissingKeys(session.Run().Machine()) {
		// A key that is not remapped is a mistake in the tree, and a test must not paper over it.
		if missing.Unmapped == 0 {
			s = s.guessing(session, missing.Key, firstGuess(session.Built().Tree, missing))
		}
	}
	return s
}

// ownLines is one of the tree's scenarios, with a session that has done its set-up.
type ownLines struct {
	session *debug.Session
	files   *source.Files
	path    string
	lines   []scenario.Line
}

// notSetUp are the traits of the lines that may stand in a set-up and make no difference to a run.
const notSetUp = scenario.Check | scenario.Inspects | scenario.Breakpoint | scenario.ReadOnly | scenario.FileOnly

// write returns the lines that a new scenario needs: the version, the palettes and folders, the definitions, the likes
// and the keys.
func (o *ownLines) write(keepsMocks bool) string {
	var kept []string
	inSetUp := true
	for _, line := range o.lines {
		inSetUp = inSetUp && !line.Is(scenario.Moves)
		switch line.Command.(type) {
		case scenario.Define:
			if text := o.definition(line); !slices.Contains(kept, text) {
				kept = append(kept, text)
			}
		case scenario.Mock:
			if inSetUp && o.needsMock(line, keepsMocks) {
				kept = append(kept, line.String())
			}
		case scenario.At, scenario.Force, scenario.Loop:
		default:
			if line.Is(scenario.Loads) {
				kept = append(kept, line.MovedTo(filepath.Dir(o.path)).String())
			} else if line.Is(scenario.Rebuilds) || inSetUp && !line.Is(notSetUp) {
				kept = append(kept, line.String())
			}
		}
	}
	var text strings.Builder
	for _, line := range slices.Concat(kept, o.versionLines()) {
		fmt.Fprintln(&text, line)
	}
	return text.String()
}

// versionLines spell what the command line or the environment has chosen, since the next run may have neither. They come
// last, to outrank the scenario's own. A version that is only a guess stays unsaid, and so goes on being shown as one.
func (o *ownLines) versionLines() (lines []string) {
	config, built := o.session.Files().Config, o.session.Built()
	says := func(line string) bool {
		return slices.ContainsFunc(o.session.Files().Scenario, func(own scenario.Line) bool { return own.String() == line })
	}
	if config.Library.Format != 0 {
		lines = append(lines, scenario.Line{Command: scenario.Btcpp{Library: o.session.Files().Choice.Library}}.String())
	}
	if config.PinRelease || config.Release != 0 && built.Nav2 {
		lines = append(lines, scenario.Line{Command: scenario.Ros{Release: built.Dialect.Release}}.String())
	}
	return slices.DeleteFunc(lines, says)
}

// definition returns the line that includes a definition's file if that holds nothing else, so that the new scenario
// follows later edits of it. Otherwise it returns the definition itself.
func (o *ownLines) definition(line scenario.Line) string {
	home := line.Pos.File.Path
	all, _ := scenario.Load(o.files, home) // It has been read already, without an error.
	isOther := func(other scenario.Line) bool {
		_, defines := other.Command.(scenario.Define)
		return !defines
	}
	relative, err := filepath.Rel(filepath.Dir(o.path), home)
	if err != nil || slices.ContainsFunc(all, isOther) {
		return line.String()
	}
	return scenario.Line{Command: scenario.Include{Path: filepath.ToSlash(relative)}}.String()
}

// needsMock reports whether a mock stands for a missing subtree or, with keepsMocks, does what a search cannot.
func (o *ownLines) needsMock(line scenario.Line, keepsMocks bool) bool {
	built := o.session.Built()
	nodes, _ := o.session.Finder().Resolve(line) // The session has done the line.
	isWildcard := line.Node.Text == scenario.Wildcard
	for _, warning := range built.Warnings {
		isMissing := func(id engine.NodeID) bool { return built.Spec(id).Pos == warning.Pos }
		if warning.Rule == btxml.MissingSubtree && (isWildcard || slices.ContainsFunc(nodes, isMissing)) {
			return true
		}
	}
	mock := line.Command.(scenario.Mock).Mock
	matters := func(id engine.NodeID) bool { return mockMatters(built.Spec(id), mock) }
	return keepsMocks && slices.ContainsFunc(nodes, matters)
}

// mockMatters reports whether a mock writes something, or stands for code that bttui would otherwise run.
func mockMatters(spec *engine.Spec, mock *engine.Mock) bool {
	if mock == nil || mock.Rank == engine.Usual {
		return false
	}
	writes := func(play engine.Play) bool { return play.Do != nil || play.With != nil }
	return !isStandIn(spec) || slices.ContainsFunc(mock.Plays, writes)
}

func hasMocksThatMatter(session *debug.Session) bool {
	for spec := range session.Built().All() {
		if mockMatters(spec, session.Run().Machine().Mock(spec.ID)) {
			return true
		}
	}
	return false
}

// freeLeaves leaves it to the search what the stand-ins return, although the project or the set-up has mocked them. A way
// mocks each leaf that it ticks, so the scenario needs no line for this.
func freeLeaves(session *debug.Session, keepsMocks bool) {
	for spec := range session.Built().All() {
		staysMocked := keepsMocks && mockMatters(spec, session.Run().Machine().Mock(spec.ID))
		if isStandIn(spec) && isMocked(session, spec) && !staysMocked {
			unmock(session, spec)
		}
	}
}

func isStandIn(spec *engine.Spec) bool { return spec.IsLeaf() && spec.Kind.Origin >= engine.StandIn }

func isMocked(session *debug.Session, spec *engine.Spec) bool {
	mock := session.Run().Machine().Mock(spec.ID)
	return mock != nil && mock.Rank != engine.Usual
}

func unmock(session *debug.Session, spec *engine.Spec) {
	_, _ = session.Do(task.Unlimited(), scenario.On(spec.ID, scenario.Mock{})) // Any node can have its mock taken off.
}
