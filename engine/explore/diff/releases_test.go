package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/debug"
	"bttui/engine/debug/debugtest"
	"bttui/engine/dialect"
	"bttui/engine/explore/diff"
	"bttui/engine/nodes/nav2"
	"bttui/engine/task"
)

// forcesSearch ends a set-up with an input that is still to come. That rules out a local proof, so the states are visited.
const forcesSearch = "\nat 20ms set unused 1"

func comparedUnder(t *testing.T, xml, before, after string) *diff.Comparison {
	first := debugtest.OpenWith(t, debug.Limits{}, xml, "tree.bts", before).Session
	second := debugtest.OpenWith(t, debug.Limits{}, xml, "tree.bts", after).Session
	defer first.Close()
	defer second.Close()
	return debug.Compare(task.Unlimited(), first, second)
}

func TestOneFileUnderTwoReleases(t *testing.T) {
	const navigates = `<RecoveryNode number_of_retries="600"><PipelineSequence>
		<ControllerSelector selected_controller="{c}" default_controller="FollowPath"/>
		<RateController hz="1"><ComputePathToPose goal="{goal}" path="{path}" error_code_id="{planned}"/></RateController>
		<FollowPath path="{path}" controller_id="{c}" error_code_id="{followed}"/></PipelineSequence>
		<Sequence><WouldAControllerRecoveryHelp error_code="{followed}"/><RoundRobin><Spin spin_dist="1"/><BackUp/></RoundRobin></Sequence>
		</RecoveryNode>`
	for _, c := range []struct {
		name, xml, before, after string
		want                     diff.Verdict
	}{
		{name: "nodes that have not changed", xml: navigates, before: "jazzy", after: "kilted", want: diff.Same},
		{name: "a RoundRobin that no longer wraps", xml: navigates, before: "kilted", after: "lyrical", want: diff.Differ},
		{
			name: "a wake-up during a tick, which the library heeds", before: "jazzy", after: "kilted", want: diff.Same,
			xml: `<RetryUntilSuccessful num_attempts="3"><BackUp/></RetryUntilSuccessful>`,
		},
		{
			name: "a wake-up between ticks, which only Kilted heeds", before: "jazzy", after: "kilted", want: diff.Differ,
			xml: `<Fallback><Timeout msec="15"><BackUp/></Timeout><Spin spin_dist="1"/></Fallback>`,
		},
		{
			name: "a code that only one release has", before: "jazzy", after: "kilted", want: diff.Differ,
			xml: `<Fallback><Wait wait_duration="1" error_code_id="{e}"/><Report code="{e}"/><BackUp/></Fallback>`,
		},
		{
			name: "a refused goal", before: "kilted", after: "lyrical", want: diff.Differ,
			xml: `<Fallback><BackUp error_code_id="{e}"/><Report code="{e}"/></Fallback>`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := comparedUnder(t, c.xml, "ros "+c.before, "ros "+c.after)
			if got.Verdict != c.want || got.Verdict == diff.Same && got.Method != diff.Locally {
				t.Errorf("got the verdict %d by method %d", got.Verdict, got.Method)
			}
		})
	}
}

// exercised returns a tree that runs, halts and resets a node of a kind, and then shows an action all that it has written.
func exercised(kind *engine.Kind, releases [2]dialect.Release) string {
	var ports, shown strings.Builder
	for _, port := range kind.Ports {
		having := nav2.ManifestOf(kind.Name).ReleasesWith(port.Name)
		if !having.Has(releases[0]) || !having.Has(releases[1]) || port.Direction == engine.In && port.Default != "" {
			continue
		}
		fmt.Fprintf(&ports, ` %s="{%s}"`, port.Name, port.Name)
		if port.Direction != engine.In {
			fmt.Fprintf(&shown, ` %s="{%s}"`, port.Name, port.Name)
		}
	}
	children, _ := kind.Arity()
	node := fmt.Sprintf("<%s%s>%s</%s>", kind.Name, &ports, strings.Repeat("<Work/>", children), kind.Name)
	return fmt.Sprintf(`<RecoveryNode number_of_retries="1"><ReactiveSequence><Guard/>%s<Work/></ReactiveSequence>
		<Sequence><Report%s/><BackUp/></Sequence></RecoveryNode>`, node, &shown)
}

func TestNoSearchPartsTheNodesThatTwoReleasesAreSaidToShare(t *testing.T) {
	checked := 0
	for _, releases := range [][2]dialect.Release{{dialect.Jazzy, dialect.Kilted}, {dialect.Kilted, dialect.Lyrical}, {dialect.Lyrical, dialect.Rolling}} {
		before, after := "ros "+releases[0].String(), "ros "+releases[1].String()
		for _, kind := range slices.Concat(nav2.Controls(releases[0]), nav2.Leaves(releases[0])) {
			xml := exercised(kind, releases)
			if quick := comparedUnder(t, xml, before, after); quick.Method != diff.Locally {
				continue
			}
			searched := comparedUnder(t, xml, before+forcesSearch, after+forcesSearch)
			if searched.Verdict == diff.Differ {
				t.Errorf("%s differs from %s to %s on %v", kind.Name, before, after, searched.Lines)
			}
			if searched.Verdict == diff.Same && searched.Method != diff.Locally {
				checked++
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d were shown to be the same both ways", checked)
	}
}
