package simulation

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
	"bttui/keymap"
	"bttui/views/theme"
	"bttui/views/ui"
)

var neededPorts = map[string]string{
	"msec": "150", "delay_msec": "150", "num_attempts": "2", "num_cycles": "2", "cooldown_sec": "0.2", "timeout_sec": "0.3", "if": "a == 1",
	"entry": "a", "queue": "1;0", "value_A": "{a}", "value_B": "1", "hz": "4",
}

// studiable returns a tree for each kind that must show its algorithm. The node is uid 2.
func studiable() map[string]string {
	trees := map[string]string{}
	for _, format := range []dialect.Format{dialect.Format3, dialect.Format4} {
		for kind := range nodes.CatalogOf(dialect.Of(format, dialect.Rolling)).All() {
			node := "<" + kind.Name
			for _, port := range kind.Ports {
				if given, needed := neededPorts[port.Name]; needed {
					node += fmt.Sprintf(" %s=%q", port.Name, given)
				}
			}
			if kind.Category == engine.Decorator {
				node += "><A/></" + kind.Name + ">"
			} else {
				node += "/>"
			}
			if kind.Category != engine.Decorator && kind.Name != "HasTimeoutElapsed" && kind.Name != "ResettableTimeout" {
				continue
			}
			trees[fmt.Sprint(kind.Name, format)] = fmt.Sprintf(`<root BTCPP_format="%d"><BehaviorTree ID="M"><PipelineSequence>%s<B/></PipelineSequence></BehaviorTree></root>`, format, node)
		}
	}
	return trees
}

var returnsWord = regexp.MustCompile(`return (\w+)$`)

// At each step, the line that the screen lights must say what the engine's event says.
func TestTheLitLineIsWhatTheEngineDid(t *testing.T) {
	for name, xml := range studiable() {
		t.Run(name, func(t *testing.T) {
			r := debugtest.Open(t, xml, "tree.bts", "set a 1\nmock * success after 1 tick, failure, success, running after 1 tick, failure after 2 ticks, success")
			spec := r.Tree().Spec(2)
			random := rand.New(rand.NewPCG(5, 5))
			child := engine.Idle
			returns := 0
			for range 120 {
				at, paused := r.Do("step").Run().Paused()
				if !paused {
					r.Do([]string{"advance 100ms", "advance 100ms", "advance 400ms", "set a 0", "set a 1", "halt"}[random.IntN(6)])
					continue
				}
				if !spec.Contains(at.Node) {
					continue
				}
				number := litStatement(r.Run(), spec)
				line := spec.Kind.Algorithm.Statements[number-1]
				r.Has("the node pane", nodePane(r, at.Node), "▶ "+line)
				switch {
				case at.Node != spec.ID && at.Kind == engine.Returned:
					child = at.Status
					fallthrough
				case at.Node != spec.ID && at.Kind == engine.Entered:
					wantLine(t, at, line, strings.Contains(line, engine.TicksChild))
				case at.Node != spec.ID:
					wantLine(t, at, line, strings.Contains(line, "halt the child"))
				case at.Kind == engine.Entered:
					child = engine.Idle
					wantLine(t, at, line, number == 1)
				case at.Kind == engine.WasHalted:
					wantLine(t, at, line, line == engine.HaltHeading)
				default:
					returns++
					said := append(returnsWord.FindStringSubmatch(line), "", "")[1]
					fromPortOrMemory := slices.Contains([]string{"else", "if_empty", "return_on_mismatch", "result"}, said) && child == engine.Idle
					afterChild := spec.IsLeaf() || child == engine.Idle == (number < spec.Kind.Algorithm.TickChild)
					wantLine(t, at, line, afterChild && (said == at.Status.String() || said == "status" && at.Status == child || fromPortOrMemory))
				}
			}
			if returns < 5 {
				t.Errorf("it returned only %d times", returns)
			}
		})
	}
}

func wantLine(t *testing.T, at engine.Event, line string, fits bool) {
	t.Helper()
	if !fits {
		t.Fatalf("at %+v, the lit line is %q", at, line)
	}
}

// nodePane returns the text of the node pane while a node is selected.
func nodePane(r *debugtest.Rig, selected engine.NodeID) string {
	ctx := &ui.Context{Theme: theme.New(theme.Dark), Keys: keymap.Default(), Width: 140, Height: 30}
	s := New(ctx, &Prepared{session: r.Session})
	s.stepping = true
	s.workspace.Outline.Select(selected)
	s.Arrange(ctx.Height - 5)
	var out strings.Builder
	for _, row := range s.Draw() {
		row.Render(&out)
	}
	return ansi.Strip(out.String())
}
