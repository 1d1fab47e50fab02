package nav2

import (
	"math"
	"time"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/value"
)

// The leaves in this file call the behavior server, and their ports say how long that takes.

func behaviors(r dialect.Release) []*engine.Kind {
	return []*engine.Kind{spin(r), backUp(r), driveOnHeading(r), wait(r), assistedTeleop(r)}
}

// numbers reads a node's settings, either from its file or as it runs.
type numbers func(setting) float64

// assumes makes the usual mock follow from the ports. summary says how, for the manual.
func (d *draft) assumes(summary string, play func(numbers) engine.Play) {
	d.Help = "Needs a robot. Until you mock it, bttui assumes: " + summary + "."
	d.Usual = func(spec *engine.Spec) *engine.Mock {
		inFile := func(s setting) float64 { return s.inFile(spec).Float() }
		return &engine.Mock{Plays: []engine.Play{play(inFile)}}
	}
	d.Client.Assume = func(n *engine.Node) engine.Play {
		return play(func(s setting) float64 { return s.number(n) })
	}
}

// spanOf rounds away what is left over from dividing two decimals.
func spanOf(seconds float64) time.Duration { return engine.Seconds(seconds).Round(time.Microsecond) }

// timeLimit declares that the server gives up after time_allowance, unless that is 0. It returns the usual play of
// a motion that needs some seconds.
func (a *actionDraft) timeLimit() func(read numbers, seconds float64) engine.Play {
	allowance := a.setting("time_allowance")
	a.assumesFailure(timedOut, "its ports ask for a motion that takes longer than its time_allowance")
	return func(read numbers, seconds float64) engine.Play {
		limit := read(allowance)
		switch {
		case limit > 0 && spanOf(seconds) > spanOf(limit):
			return engine.Play{Status: failure, After: spanOf(limit), Code: timedOut}
		case math.IsInf(seconds, 0):
			return engine.Play{Status: running}
		}
		return succeedsAfter(spanOf(seconds))
	}
}

// recoveryCount declares the key in which Nav2 counts recoveries, and returns a Client.Begin that adds one to it.
func (d *draft) recoveryCount() func(*engine.Node) engine.Status {
	count := d.Port(engine.Port{
		Name:      "number_recoveries",
		Type:      value.Int,
		Direction: engine.Out,
		Role:      engine.Tallies,
		World:     true,
		Supplied:  value.Integer(value.Int, 0),
	})
	return func(n *engine.Node) engine.Status {
		earlier, _ := n.Input(count)
		n.Board().Store(n.Binding(count).Ref.Slot, value.Integer(value.Int, earlier.Int()+1))
		return idle
	}
}

// countsIfRecovery makes the node count as a recovery when its is_recovery port says so. It returns that setting.
func (a *actionDraft) countsIfRecovery() setting {
	a.consulted("is_recovery")
	isRecovery := a.setting("is_recovery")
	count := a.recoveryCount()
	a.Client.Begin = func(n *engine.Node) engine.Status {
		if isRecovery.isOn(n) {
			return count(n)
		}
		return idle
	}
	return isRecovery
}

const withinAllowance = ", or TIMEOUT if its time_allowance is shorter"

func spin(r dialect.Release) *engine.Kind {
	const radiansASecond = 1.0 // This is the default max_rotational_vel of Nav2's server.
	a := newAction(r, "Spin", engine.Play{})
	angle, within := a.setting("spin_dist"), a.timeLimit()
	a.countsIfRecovery()
	a.assumes("success after turning spin_dist at 1 rad/s"+withinAllowance, func(read numbers) engine.Play {
		return within(read, math.Abs(read(angle))/radiansASecond)
	})
	return a.Kind
}

// secondsToDrive is infinite for a robot that has some way to go and no speed.
func secondsToDrive(distance, speed float64) float64 {
	if distance == 0 {
		return 0
	}
	return math.Abs(distance / speed)
}

func backUp(r dialect.Release) *engine.Kind {
	a := newAction(r, "BackUp", engine.Play{})
	distance := a.setting("backup_dist")
	speed := a.setting("backup_speed")
	within := a.timeLimit()
	a.Client.Begin = a.recoveryCount()
	a.assumes("success after backup_dist / backup_speed"+withinAllowance, func(read numbers) engine.Play {
		return within(read, secondsToDrive(read(distance), read(speed)))
	})
	return a.Kind
}

func driveOnHeading(r dialect.Release) *engine.Kind {
	a := newAction(r, "DriveOnHeading", engine.Play{})
	distance := a.setting("dist_to_travel")
	speed := a.setting("speed")
	within := a.timeLimit()
	a.assumesFailure(invalidInput, "its dist_to_travel and its speed differ in sign")
	a.assumes("success after dist_to_travel / speed"+withinAllowance, func(read numbers) engine.Play {
		if (read(distance) > 0) != (read(speed) > 0) {
			return engine.Play{Status: failure, After: refusing, Code: invalidInput}
		}
		return within(read, secondsToDrive(read(distance), read(speed)))
	})
	return a.Kind
}

func wait(r dialect.Release) *engine.Kind {
	a := newAction(r, "Wait", engine.Play{})
	duration := a.setting("wait_duration")
	a.Client.Begin = a.recoveryCount()
	a.assumes("success after its wait_duration", func(read numbers) engine.Play {
		return succeedsAfter(spanOf(math.Abs(read(duration))))
	})
	return a.Kind
}

func assistedTeleop(r dialect.Release) *engine.Kind {
	a := newAction(r, "AssistedTeleop", engine.Play{})
	allowance, isRecovery := a.setting("time_allowance"), a.countsIfRecovery()
	a.assumes("success after its time_allowance, or after 5s if that is 0", func(read numbers) engine.Play {
		if read(allowance) > 0 {
			return succeedsAfter(spanOf(read(allowance)))
		}
		return succeedsAfter(driving)
	})
	a.Help += " Unless is_recovery is true, it succeeds even when its server fails."
	forgiven := a.Reason("its server failed, but is_recovery is false, and then Nav2 counts that as a success")
	a.Client.Result = func(n *engine.Node, answer engine.Status, code int) engine.Status {
		if answer != failure || isRecovery.isOn(n) || a.failureCode(code).Refusal {
			return answer
		}
		n.Because(forgiven, nil, 0, 0)
		return success
	}
	return a.Kind
}
