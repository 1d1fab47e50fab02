package views

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"bttui/engine/treetest"
)

const teamTree = `<Sequence><TimeLimit seconds="2"><Drive to="dock"/></TimeLimit><Drive to="home"/></Sequence>`

func TestOneAnswerSettlesAKind(t *testing.T) {
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap(teamTree)).shows("only guesses at TimeLimit", "U")
	s.keys("t U").shows("2×", "Drive", "guess: success after 1s").shows("action; ports: to")
	s.keys("enter ctrl+u").typed("succses").keys("enter").shows(`did you mean "success"?`).shows("mock Drive succses")
	s.keys("ctrl+u").typed("runn").keys("tab enter").shows("Drive", "running", "not kept").shows("holds for 2 nodes")
	s.keys("enter").shows("mock TimeLimit like Timeout msec=seconds*1000").keys("enter p").shows("built in")
	s.keys("esc").prompt("play").shows("FAILURE").shows("2.000 s")
	s.keys("U").shows("TimeLimit", "like Timeout", "not kept")
}

func TestTheLastKindShowsItsPorts(t *testing.T) {
	var leaves strings.Builder
	for i := range 30 {
		fmt.Fprintf(&leaves, `<Leaf%02d port%[1]d="1"/>`, i)
	}
	s := newScreen(t, 80, 24, "t.xml", treetest.Wrap("<Sequence>"+leaves.String()+"</Sequence>"))
	s.keys("U pgdown pgdown pgdown pgdown").shows("ports: port29")
}

func TestAnAnswerIsKeptWhereTheUserSays(t *testing.T) {
	for key, c := range map[string]struct{ path, label string }{"p": {"bttui.bts", "in the project"}, "s": {"t.bts", "in the scenario"}} {
		s := openFromDisk(t, teamTree).keys("U enter enter " + key).shows("Kept 1 answer in " + c.path)
		s.send(s.reload())
		s.shows("Drive", c.label).keys(key).shows("no new answer")
		if kept, _ := os.ReadFile(c.path); string(kept) != "mock Drive success after 1s\n" {
			t.Errorf("%s holds %q", c.path, kept)
		}
	}
}

func TestTheFormAsksOnceForALineOfASubtree(t *testing.T) {
	s := newScreen(t, 100, 24, "t.xml", `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><Sequence>`+
		strings.Repeat(`<SubTree ID="Nap"/>`, 84)+`</Sequence></BehaviorTree><BehaviorTree ID="Nap"><Sleep msec="{wait}"/></BehaviorTree></root>`)
	s.shows("Nothing here sets wait.").keys("i").shows("1 of 1").shows("Nap/wait", "in 84 calls")
	s.typed("100").keys("enter").shows("Set 1 key.").prompt("play").shows("8.400 s")
}
