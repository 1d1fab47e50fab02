package fork

import (
	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/robot"
	"bttui/engine/selector"
	"bttui/engine/suite"
	"bttui/engine/task"
)

// simulator plays scenarios on one tree. It is all that this package uses of the debugger.
type simulator struct {
	config project.Config
	// xml is the text that the config's path stands for, or empty if that is the user's own file.
	xml  string
	tree *engine.Tree
	// missing are the keys that the tree reads and that nothing in it writes.
	missing []missingKey
	finder  *selector.Finder
}

// missingKey is a key that the robot's program supplied, and whose value a fork has to guess.
type missingKey struct {
	key     blackboard.Key
	path    string
	readers []engine.NodeID
	example string // a value of the right type
	// isLabel is set if the tree only ever tests it for equality.
	isLabel bool
}

func newSimulator(config project.Config, xml string) (*simulator, error) {
	s := &simulator{config: config, xml: xml}
	session, err := s.load("")
	if err != nil {
		return nil, err
	}
	defer session.Close()
	// The project's mocks will be replaced, so the keys that they write count as missing. Those that it sets do not.
	unwritten := inspect.MissingKeys(session.Run().Machine())
	if _, err := session.SetUp(task.Unlimited()); err != nil {
		return nil, err
	}
	s.tree = session.Built().Tree
	s.finder = session.Finder()
	for _, key := range unwritten {
		if !session.Run().Machine().Peek().Lookup(key.Key).Value.Empty() {
			continue
		}
		s.missing = append(s.missing, missingKey{key: key.Key, path: key.Path, readers: key.Readers, example: key.Example, isLabel: key.Arbitrary})
	}
	return s, nil
}

func (s *simulator) load(scenario string) (*debug.Session, error) {
	config := s.config
	// The robot may well have broken an invariant, and the fork has to follow it all the same.
	config.WithoutChecks = true
	config.Scenario = "fork.bts"
	config.Given = map[string]string{config.Scenario: scenario}
	if s.xml != "" {
		config.Given[config.Path] = s.xml
	}
	loaded := project.Load(config)
	if loaded.Err != nil {
		return nil, loaded.Err
	}
	return debug.NewSession(loaded, debug.Limits{}), nil
}

// selector returns the words by which a scenario mocks just one leaf.
func (s *simulator) selector(leaf engine.NodeID) string { return s.finder.NameForMock(leaf) }

const workPerStep, workPerNodeLoaded = 20, 200

// prepare plays a scenario that leaves the clock at 0, and returns a copy of its run to go on with, or nil.
func (s *simulator) prepare(scenario string, hasMoves bool) (probe *replay.Probe, work int) {
	session, err := s.load(scenario)
	if err != nil {
		return nil, 0
	}
	defer session.Close()
	if hasMoves {
		suite.Play(session, suite.Observer{})
	} else if _, err := session.SetUp(task.Unlimited()); err != nil {
		return nil, 0
	}
	return replay.NewProbe(session.Run()), workPerNodeLoaded * s.tree.Len()
}

// play runs a scenario, and gives each change of status after some ticks to hear, until that returns false. It returns a
// measure of the work that it did, and the message of the first thing that went wrong, if any.
func (s *simulator) play(scenario string, unheardTicks uint32, hear func(robot.Transition) bool) (work int, failure string) {
	session, err := s.load(scenario)
	if err != nil {
		return 0, err.Error()
	}
	defer session.Close()
	stopped := false
	var logger logger
	result := suite.Play(session, suite.Observer{
		Detail: engine.Everything,
		Gone:   func() bool { return stopped },
		Entry: func(entry *replay.LogEntry) {
			if stopped || entry.Message != nil || entry.Tick <= unheardTicks {
				return
			}
			if transition, isOne := logger.transitionIn(&entry.Event); isOne {
				stopped = !hear(transition)
			}
		},
	})
	if len(result.Failures) > 0 && !stopped {
		failure = result.Failures[0].Message
	}
	return workPerStep*int(session.Run().Machine().Steps()) + workPerNodeLoaded*s.tree.Len(), failure
}

// logger makes of a machine's events what a robot's log would have.
type logger struct{ rootWasHalted bool }

func (l *logger) transitionIn(event *engine.Event) (t robot.Transition, isOne bool) {
	isRoot := event.Node == engine.Root
	if event.Kind != engine.StatusChanged {
		l.rootWasHalted = l.rootWasHalted || isRoot && event.Kind == engine.WasHalted
		return t, false
	}
	t = robot.Transition{Time: event.Time, Node: event.Node, From: event.From, To: event.Status}
	if isRoot && t.Outcome() == engine.Halted && !l.rootWasHalted {
		t.Reading = robot.Finishing
	}
	l.rootWasHalted = l.rootWasHalted && !isRoot
	return t, true
}
