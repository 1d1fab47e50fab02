package nav2

import (
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes/internal/parts"
	"bttui/engine/value"
)

// These are bttui's guesses at how long a server takes, where no port says.
const (
	planning    = 100 * time.Millisecond
	driving     = 5 * time.Second
	manoeuvring = 2 * time.Second
	// refusing is how long a server takes to find that it cannot use a request.
	refusing = 10 * time.Millisecond
)

func succeedsAfter(span time.Duration) engine.Play { return engine.Play{Status: success, After: span} }

// newStandIn makes a leaf that needs a robot, and that goes as a play says until it is mocked.
func newStandIn(r dialect.Release, name string, category engine.Category, usual engine.Play) *draft {
	k := newDraft(parts.StandIn(name, category, "Needs a robot. Until you mock it, bttui assumes: "+usual.String()+"."), r)
	mock := &engine.Mock{Plays: []engine.Play{usual}}
	k.Usual = func(*engine.Spec) *engine.Mock { return mock }
	return k
}

// ending is how a goal that a server took up came to an end.
type ending uint8

const (
	succeeded ending = iota
	aborted
	cancelled
)

// newAction makes the client of an action server.
func newAction(r dialect.Release, name string, usual engine.Play) *actionDraft {
	a := &actionDraft{draft: newStandIn(r, name, engine.Action, usual)}
	a.Codes = codesOf(name, r)
	a.declaration("error_code_id").Role = engine.ReportsError
	a.declaration("error_msg").Role = engine.ReportsError
	a.errorCode = a.port("error_code_id")
	a.errorMessage = a.port("error_msg")
	a.refusalWritesNoCode = a.quirk(dialect.RefusedGoalWritesNoCode)
	a.Finish = a.finish
	a.Client.Halt = a.halt
	return a
}

// actionDraft is the draft of an action's client, with the work that all of them share.
type actionDraft struct {
	*draft
	errorCode, errorMessage engine.PortID
	refusalWritesNoCode     dialect.Quirk
	// results writes the outputs other than the error. It may be nil.
	results func(*engine.Node, ending)
	// clearsWhenIdle is set if a halt writes the results of a cancelled goal even when there is no goal.
	clearsWhenIdle bool
	// assumptions says, for each code with which the usual mock can fail, why it does.
	assumptions map[string]engine.Reason
}

func (a *actionDraft) finish(n *engine.Node, answer engine.Status, number int) {
	if answer == success {
		a.end(n, succeeded, engine.Code{Number: number})
		return
	}
	code := a.failureCode(number)
	if reason, explained := a.assumptions[code.Name]; explained && n.IsAssumed() {
		n.Because(reason, nil, 0, 0)
	}
	switch {
	case !code.Refusal:
		a.end(n, aborted, code)
	case n.Binding(a.errorCode).Key == "" && n.Binding(a.errorMessage).Key == "": // No release has anywhere to write.
	case !n.Meets(a.refusalWritesNoCode):
		a.report(n, code)
	}
}

// failureCode returns the code of a number, or the unknown code for 0.
func (a *actionDraft) failureCode(number int) engine.Code {
	for _, code := range a.Codes {
		if code.Number == number || number == 0 && code.Name == engine.UnknownCode {
			return code
		}
	}
	return engine.Code{Number: number}
}

// halt cancels the goal, which clears the error as a success does.
func (a *actionDraft) halt(n *engine.Node) {
	switch {
	case n.Status() == running:
		a.end(n, cancelled, engine.Code{})
	case a.clearsWhenIdle:
		a.results(n, cancelled)
	}
}

func (a *actionDraft) end(n *engine.Node, how ending, code engine.Code) {
	if a.results != nil {
		a.results(n, how)
	}
	a.report(n, code)
}

func (a *actionDraft) report(n *engine.Node, code engine.Code) {
	n.Output(a.errorCode, value.Integer(value.Uint16, int64(code.Number)))
	n.Output(a.errorMessage, value.Text(code.Name))
}

// assumesFailure declares why the usual mock would fail with a code.
func (a *actionDraft) assumesFailure(code, because string) {
	if a.assumptions == nil {
		a.assumptions = map[string]engine.Reason{}
	}
	a.assumptions[code] = a.Reason(because + ", so bttui assumes that its server reports " + code)
}

// products returns what writes some messages on success, and empties them on any other ending.
func (a *actionDraft) products(names ...string) func(*engine.Node, ending) {
	var ports []engine.PortID
	for _, name := range names {
		ports = append(ports, a.port(name))
	}
	return func(n *engine.Node, how ending) {
		for _, port := range ports {
			if how == succeeded {
				writePlaceholder(n, port)
			} else {
				n.Output(port, emptyMessage)
			}
		}
	}
}

func truth(on bool) value.Value {
	converted, _ := value.Truth(on).To(value.Bool)
	return converted
}

func actions(r dialect.Release) []*engine.Kind {
	return []*engine.Kind{
		followPath(r), computePathToPose(r), computePathThroughPoses(r), computeRoute(r), computeAndTrackRoute(r), smoothPath(r),
		navigation(r, "NavigateToPose", "goal"), navigation(r, "NavigateThroughPoses", "goals"),
		docking(r, "DockRobot", driving), docking(r, "UndockRobot", manoeuvring), followObject(r),
	}
}

func followPath(r dialect.Release) *engine.Kind {
	a := newAction(r, "FollowPath", succeedsAfter(driving))
	a.Help += " It fails with INVALID_PATH on a path that has been emptied."
	a.assumesFailure(invalidPath, "its path is empty")
	path := a.consulted("path")
	isEmptied := func(n *engine.Node) bool {
		held, _ := n.Input(path)
		return held == emptyMessage
	}
	feedback := a.products("tracking_feedback")
	beganEmpty := a.keep()
	a.Client.Begin = func(n *engine.Node) engine.Status {
		*n.Kept(beganEmpty) = truth(isEmptied(n))
		feedback(n, succeeded)
		return idle
	}
	a.Client.Assume = func(n *engine.Node) engine.Play {
		if isEmptied(n) {
			return engine.Play{Status: failure, After: refusing, Code: invalidPath}
		}
		return succeedsAfter(driving)
	}
	a.Client.Possible = func(n *engine.Node) engine.Outcomes {
		if *n.Kept(beganEmpty) == truth(true) && isEmptied(n) { // A drive that is under way keeps its old path.
			return engine.Fails
		}
		return engine.Finishes
	}
	a.results = func(n *engine.Node, _ ending) {
		*n.Kept(beganEmpty) = value.Value{}
		feedback(n, cancelled)
	}
	return a.Kind
}

const emptiesPath = " It empties its path when it fails or is halted."

func computePathToPose(r dialect.Release) *engine.Kind {
	a := newAction(r, "ComputePathToPose", succeedsAfter(planning))
	a.Help += emptiesPath
	a.navigatorsGoal("goal")
	a.results = a.products("path")
	a.clearsWhenIdle = true
	return a.Kind
}

func computePathThroughPoses(r dialect.Release) *engine.Kind {
	a := newAction(r, "ComputePathThroughPoses", succeedsAfter(planning))
	a.Help += emptiesPath
	a.navigatorsGoal("goals")
	path, lastReached := a.products("path"), a.port("last_reached_index")
	a.results = func(n *engine.Node, how ending) {
		const allGoals = -1
		path(n, how)
		n.Output(lastReached, value.Integer(value.Int, allGoals))
	}
	a.clearsWhenIdle = a.variesBy(fromKilted.Has(r))
	return a.Kind
}

func computeRoute(r dialect.Release) *engine.Kind {
	a := newAction(r, "ComputeRoute", succeedsAfter(planning))
	a.Help += emptiesPath
	a.navigatorsGoal("goal")
	a.results = a.products("path", "route", "planning_time")
	a.clearsWhenIdle = true
	return a.Kind
}

// computeAndTrackRoute has its path and its route as feedback, so they are there only while it runs.
func computeAndTrackRoute(r dialect.Release) *engine.Kind {
	a := newAction(r, "ComputeAndTrackRoute", succeedsAfter(driving))
	a.Help += " It has a path and a route only while it runs."
	a.navigatorsGoal("goal")
	messages, duration := a.products("path", "route"), a.products("execution_duration")
	places := []engine.PortID{a.port("last_node_id"), a.port("next_node_id"), a.port("current_edge_id")}
	rerouted := a.port("rerouted")
	feedback := func(n *engine.Node, how ending) {
		messages(n, how)
		for _, place := range places {
			n.Output(place, value.Integer(value.Uint16, 0))
		}
		n.Output(rerouted, truth(false))
	}
	a.Client.Begin = func(n *engine.Node) engine.Status {
		feedback(n, succeeded)
		return idle
	}
	a.results = func(n *engine.Node, how ending) {
		feedback(n, cancelled)
		duration(n, how)
	}
	return a.Kind
}

func smoothPath(r dialect.Release) *engine.Kind {
	a := newAction(r, "SmoothPath", succeedsAfter(planning))
	path := a.port("smoothed_path")
	duration := a.port("smoothing_duration")
	completed := a.port("was_completed")
	a.results = func(n *engine.Node, how ending) {
		if how != succeeded {
			return
		}
		writePlaceholder(n, path)
		n.Output(duration, value.Real(planning.Seconds()))
		n.Output(completed, truth(true))
	}
	return a.Kind
}

func navigation(r dialect.Release, name, goal string) *engine.Kind {
	a := newAction(r, name, succeedsAfter(driving))
	a.navigatorsGoal(goal)
	return a.Kind
}

func docking(r dialect.Release, name string, takes time.Duration) *engine.Kind {
	a := newAction(r, name, succeedsAfter(takes))
	docked, retries := a.port("success"), a.ports["num_retries"]
	a.results = func(n *engine.Node, how ending) {
		if how == cancelled {
			return
		}
		n.Output(docked, truth(how == succeeded))
		if retries.IsSet() {
			n.Output(retries, value.Integer(value.Uint16, 0))
		}
	}
	return a.Kind
}

func followObject(r dialect.Release) *engine.Kind {
	a := newAction(r, "FollowObject", succeedsAfter(driving))
	limit, elapsed := a.setting("max_duration"), a.port("total_elapsed_time")
	a.assumes("success after its max_duration, or after 5s if that is 0", func(read numbers) engine.Play {
		if read(limit) > 0 {
			return succeedsAfter(spanOf(read(limit)))
		}
		return succeedsAfter(driving)
	})
	a.results = func(n *engine.Node, _ ending) { writePlaceholder(n, elapsed) }
	return a.Kind
}
