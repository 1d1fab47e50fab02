package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"bttui/engine/blackboard"
	"bttui/engine/debug/debugtest"
	"bttui/engine/inspect"
	"bttui/engine/task"
)

func TestTypedValues(t *testing.T) {
	r := debugtest.Open(t, `<Sleep msec="{wait}"/>`).Do("set n 1; set word hello")
	for _, c := range []struct{ key, typed, want string }{
		{"new1", "fast", "'fast'"}, {"new2", "n", "'n'"}, {"new3", "two words, it's \"so\"", "'two words, it's \"so\"'"},
		{"new4", "-2.5", "-2.5"}, {"new5", "=n + 1", "2"}, {"new6", "'7'", "'7'"}, {"word", "42", "'42'"}, {"new7", "", "''"},
		{"n", "1.5", "keeps its type: 1.5 is not a whole number"}, {"n", "12 apples", "'12 apples' is not"},
		{"wait", "-1", "wait is unsigned"}, {"wait", "soon", "'soon' is not a whole number"}, {"wait", "20", "20"},
	} {
		key := blackboard.Key{Name: c.key}
		before := r.Machine().Peek().Lookup(key).Value
		line, err := inspect.Assignment(r.Machine(), key, c.typed)
		if err == nil {
			_, err = r.Session.Do(task.Unlimited(), line)
		}
		after := r.Machine().Peek().Lookup(key).Value
		if err == nil && after.String() != c.want || err != nil && (after != before || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s = %s: got %s, %v; want %s", c.key, c.typed, after, err, c.want)
		}
	}
}

func TestMissingKeys(t *testing.T) {
	r := debugtest.Open(t, `<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M"><Sequence><Script code="own := 1"/>
		<Sense out="{seen}"/><Sleep msec="{wait}" _skipIf="own == seen"/><SubTree ID="S" name="s"/></Sequence></BehaviorTree>
		<BehaviorTree ID="S"><ScriptCondition code="mode == FAST"/></BehaviorTree></root>`)
	lines := func() (set []string) {
		for _, missing := range inspect.MissingKeys(r.Machine()) {
			set = append(set, fmt.Sprint("set ", missing.Path, " ", missing.Example))
		}
		return set
	}
	r.Has("the list", strings.Join(lines(), "; "), "set seen 0; set wait 0; set s/mode 0; set FAST 4")
	r.Do("mock Sense success with out=2")
	r.Do(strings.Join(lines(), "; ")).Do("tick; expect ScriptCondition failure")
	if len(lines()) > 0 {
		t.Errorf("still missing: %v", lines())
	}
}
