package link_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/link"
	"bttui/engine/robot/robottest"
	"bttui/engine/wording"
)

// rig is a link to the stand-in, and what has been heard over it.
type rig struct {
	robot *robottest.Robot
	watch link.Watch
	t     *testing.T
	link  *link.Link
	said  string
}

func attach(t *testing.T, standIn *robottest.Robot, control bool) *rig {
	t.Parallel()
	l := link.Attach(link.Options{Host: "127.0.0.1", Port: standIn.Port, Control: control, Every: 2 * time.Millisecond, Patience: 400 * time.Millisecond})
	t.Cleanup(l.Stop)
	return &rig{robot: standIn, t: t, link: l}
}

func (r *rig) until(what string, done func() bool) *rig {
	r.t.Helper()
	giveUp := time.After(20 * time.Second)
	for !done() {
		select {
		case update := <-r.link.Updates:
			r.watch.Take(update)
			r.said = cmp.Or(wording.LinkAnswer(update.Answer), r.said)
		case <-giveUp:
			r.t.Fatalf("waited in vain for %s: %s %s", what, wording.LinkState(&r.watch), r.said)
		}
	}
	return r
}

func (r *rig) says(words string) *rig {
	r.t.Helper()
	return r.until(words, func() bool { return strings.Contains(wording.LinkState(&r.watch)+r.said, words) })
}

func (r *rig) hasGap(words string) {
	r.t.Helper()
	matches := func(gap robot.Gap) bool { return strings.Contains(wording.Gap(gap), words) }
	r.until(words, func() bool {
		capture := r.watch.Current()
		return capture != nil && slices.ContainsFunc(capture.Recording.Gaps, matches)
	})
}

func (r *rig) order(do link.Action, node engine.NodeID, result engine.Status) *rig {
	r.t.Helper()
	if err := r.link.Send(link.Command{Do: do, Tree: r.watch.Current().Recording.Tree, Node: node, Result: result}); err != nil {
		r.t.Fatal(err)
	}
	r.said = ""
	return r
}

func (r *rig) state() (state robottest.State) {
	r.robot.With(func(s *robottest.State) { state = *s })
	return state
}

func TestObserving(t *testing.T) {
	standIn := robottest.New(t)
	standIn.With(func(s *robottest.State) { s.Old = true })
	r := attach(t, standIn.Start(), false)
	r.until("the recorded round", func() bool { return r.watch.Current() != nil && r.watch.Current().Recording.Len() > 20 })
	run := r.watch.Current().Recording
	boards, _ := r.watch.Current().BoardsAt(run.End())
	for _, want := range []string{"Courier", "{Courier battery 87.5}", "{Courier flags [true, false]}", "{Courier handle }", "{Courier nan NaN}", "{Courier goal 'shelf'}"} {
		if got := fmt.Sprint(run.Tree.ID, boards.Entries); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	if failed := run.Find(robot.Filter{5: engine.OutcomesOf(engine.Failure)}, 0, +1); failed < 0 || run.Stamp(failed) != 1798786363616352+0x1a0 {
		t.Errorf("the recorded failure is transition %d", failed)
	}
	if err := r.link.Send(link.Command{Do: link.Pause, Tree: run.Tree, Node: 5}); err == nil {
		t.Error("an observer could pause the robot")
	}
	if err := r.link.Close(); err != nil || strings.Trim(r.state().Letters, "TSDBrt") != "" {
		t.Errorf("%v; it sent %s", err, r.state().Letters)
	}
}

func TestItOutlivesEachFault(t *testing.T) {
	r := attach(t, robottest.New(t), false).says("nothing listens there")
	r.robot.Start()
	r.says("Connected")
	r.robot.With(func(s *robottest.State) { s.Frozen = true })
	r.says("no answer in 400 ms")
	r.robot.With(func(s *robottest.State) { s.Frozen = false })
	r.hasGap("The link was down")
	r.robot.Stop()
	r.says("is down")
	r.robot.Start()
	r.hasGap("restarted")
	r.robot.With(func(s *robottest.State) {
		s.Replies['t'] = bytes.Repeat([]byte{1, 0, 0, 0, 0, 0, 2, 0, 2}, 1000)
	})
	r.hasGap("buffer of 1,000 transitions overflowed")
	r.robot.With(func(s *robottest.State) { s.Replies['t'] = []byte{1, 0, 0, 0, 0, 0, 99, 0, 2} })
	r.hasGap("uid 99")
	r.robot.With(func(s *robottest.State) { s.Replies['S'] = []byte{15, 0, 3} })
	r.until("a status with no record", func() bool { return r.watch.Current().Recording.Totals()[15].Status == engine.Failure }).hasGap("put in from the robot's statuses")
	r.robot.With(func(s *robottest.State) { s.Replies['B'] = bytes.Repeat([]byte{0x81, 0xa1, 'k'}, 1000) })
	r.says("nests deeper")
	r.robot.With(func(s *robottest.State) { s.Raw = []byte{2, 0, 0, 1, 0, 0, 0, 0, 0} })
	r.says("past the limit of 64 MiB")
	r.robot.With(func(s *robottest.State) { s.Raw = []byte("\x01\x00\x00\x05hello") })
	r.says("does not speak the Groot2 protocol")
	r.robot.Stop()
	r.robot.With(func(s *robottest.State) {
		s.Raw = nil
		s.Replies['T'] = []byte(`<root><BehaviorTree ID="Other" _fullpath=""><A name="A" _uid="1"/></BehaviorTree></root>`)
	})
	r.robot.Start()
	r.until("the new tree", func() bool { return r.watch.Current().Recording.Tree.ID == "Other" })
	if len(r.watch.Captures) != 2 {
		t.Errorf("there are %d runs", len(r.watch.Captures))
	}
}

func TestControlTouchesOnlyItsOwnHooks(t *testing.T) {
	standIn := robottest.New(t).Start()
	foreign := robottest.Hook{Enabled: true, UID: 3, Desired: "SKIPPED"}
	standIn.With(func(s *robottest.State) { s.Hooks = append(s.Hooks, foreign) })
	r := attach(t, standIn, true).says("Another client has 1 hook")
	r.order(link.Pause, 3, 0).says("another client has a hook").order(link.Remove, 3, 0).says("no hook of yours")
	r.order(link.Pause, 5, 0).says("will pause").order(link.Release, 5, 0).says("not paused")
	r.robot.Announce(5)
	r.until("the pause", func() bool { return r.watch.Hooks.PausedAt != nil }).order(link.Release, 5, engine.Failure)
	r.until("the release", func() bool { return r.watch.Hooks.PausedAt == nil }).order(link.Force, 6, engine.Success).says("will return SUCCESS")
	if got := fmt.Sprint(r.state().Unlocked, len(r.state().Hooks)); got != "[5 FAILURE] 3" {
		t.Error(got)
	}
	if err := r.link.Close(); err != nil || !slices.Equal(r.state().Hooks, []robottest.Hook{foreign}) {
		t.Errorf("%v; the robot has %v", err, r.state().Hooks)
	}
}

func TestHooksAndABrokenLink(t *testing.T) {
	r := attach(t, robottest.New(t).Start(), true).says("Connected")
	freeze := func(frozen bool) { r.robot.With(func(s *robottest.State) { s.Frozen = frozen }) }
	r.order(link.Pause, 5, 0).says("will pause")
	freeze(true)
	r.says("is down").order(link.Pause, 6, 0).says("Nothing was sent")
	freeze(false)
	r.says("Connected")
	if len(r.state().Hooks) != 0 {
		t.Error("a hook that may have paused the robot unheard is still there")
	}
	r.order(link.Pause, 5, 0).says("will pause")
	r.robot.Stop()
	r.says("is down")
	r.robot.With(func(s *robottest.State) { s.Hooks = []robottest.Hook{{Enabled: true, UID: 5}} })
	r.robot.Start()
	r.says("Another client has 1 hook").order(link.Pause, 6, 0).says("will pause")
	freeze(true)
	if err := r.link.Close(); err == nil || !strings.Contains(err.Error(), "1 hook of bttui's may still be on the robot") {
		t.Error(err)
	}
}

func TestItDoesNotKeepADeadClientsHooksAwake(t *testing.T) {
	standIn := robottest.New(t).Start()
	standIn.With(func(s *robottest.State) { s.Hooks = []robottest.Hook{{UID: 5}} })
	r := attach(t, standIn, false).says("Holding off")
	if letters := r.state().Letters; letters != "D" {
		t.Errorf("it sent %s", letters)
	}
	if err := r.link.Send(link.Command{Do: link.WatchAnyway}); err != nil {
		t.Fatal(err)
	}
	r.says("Another client has 1 hook")
}

func TestAReplacedHookIsNoLongerItsOwn(t *testing.T) {
	r := attach(t, robottest.New(t).Start(), true).says("Connected")
	r.order(link.Force, 5, engine.Success).says("will return SUCCESS")
	r.robot.With(func(s *robottest.State) { s.Hooks[0].Desired = "FAILURE" })
	if err := r.link.Close(); err != nil || len(r.state().Hooks) != 1 {
		t.Errorf("%v; the robot has %v", err, r.state().Hooks)
	}
}

func TestAClosedPortDoesNotProveTheHooksGone(t *testing.T) {
	r := attach(t, robottest.New(t).Start(), true).says("Connected")
	r.order(link.Pause, 5, 0).says("will pause")
	r.robot.Stop()
	if err := r.link.Close(); !strings.Contains(fmt.Sprint(err), "may still be on the robot") {
		t.Error(err)
	}
}

func TestItRestartsARecordingThatAnotherClientStopped(t *testing.T) {
	r := attach(t, robottest.New(t).Start(), false).says("Connected")
	r.robot.With(func(s *robottest.State) {
		s.Replies['t'] = []byte{}
		s.Replies['B'] = []byte("\x81\xa4ROOT\x80") // Only 4.10 sends a board called ROOT.
		s.Letters = ""
	})
	r.until("some quiet polls", func() bool { return strings.Count(r.state().Letters, "t") > 12 })
	r.robot.With(func(s *robottest.State) { s.Letters = "" })
	r.until("more", func() bool { return strings.Count(r.state().Letters, "t") > 3 })
	if strings.Contains(r.state().Letters, "r") {
		t.Fatalf("it restarted for no reason: %s", r.state().Letters)
	}
	r.robot.With(func(s *robottest.State) { s.Replies['S'] = []byte{15, 0, 3} })
	r.until("a restart", func() bool { return strings.Contains(r.state().Letters, "r") })
}

func TestParseAddress(t *testing.T) {
	for typed, want := range map[string]string{"robot": "robot:1667", "tcp://robot:5": "robot:5", "[::1]": "[::1]:1667", "::1": "[::1]:1667"} {
		if options, err := link.ParseAddress(typed); err != nil || options.Address() != want {
			t.Errorf("%s gives %s, %v", typed, options.Address(), err)
		}
	}
	for _, typed := range []string{"", ":1667", "robot:0", "robot:65535", "robot:x", "a/b"} {
		if _, err := link.ParseAddress(typed); err == nil {
			t.Errorf("%q was taken for an address", typed)
		}
	}
}

func TestAWatchKeepsOnlyTheLastCaptures(t *testing.T) {
	var w link.Watch
	for start := range int64(6) {
		w.Take(link.Update{State: link.Live, Tree: robot.Placeholder().Tree, Base: start})
	}
	if len(w.Captures) != 4 || w.Captures[0].Recording.Start != 2 || w.Current().Recording.Start != 5 {
		t.Errorf("it has %d, from the one that starts at %d", len(w.Captures), w.Captures[0].Recording.Start)
	}
}

// The errors come from the system, whose numbers for them differ on Windows.
func TestTheSystemsErrorsArePutPlainly(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()
	server, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(server.(*net.TCPConn).SetLinger(0), server.Close(), listener.Close()); err != nil {
		t.Fatal(err)
	}
	_, reset := client.Read(make([]byte, 1))
	_, refused := net.Dial("tcp", listener.Addr().String())
	if got := link.Describe(reset, 0) + "; " + link.Describe(refused, 0); got != "the robot closed the connection; nothing listens there" {
		t.Error(got)
	}
}
