package simulation

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/debug"
	"bttui/engine/inspect"
	"bttui/engine/pattern"
	"bttui/engine/source"
	"bttui/engine/wording"
	"bttui/views/pane"
	"bttui/views/text"
	"bttui/views/theme"
	"bttui/views/ui"
)

// nodeSheet is the source of the pane that says all there is to say about the selected node.
type nodeSheet struct {
	ctx      *ui.Context
	session  *debug.Session
	outline  *pane.Outline
	findings *findings
	course   *course
	times    *times
}

func (n *nodeSheet) content(request pane.Request) pane.Content {
	t := n.ctx.Theme
	run := n.session.Run()
	spec := run.Tree().Spec(n.outline.Selected())
	sheet := pane.NewSheet(t, request.Cells)
	var studied *engine.Spec
	if run.Moment().InTick() || n.course.isLesson() {
		studied = nodeToStudy(run.Machine(), spec)
	}
	if spec.Fault != "" {
		sheet.Paragraph(t.Failure, "It cannot run: "+spec.Fault+".")
	} else if finding := n.findings.byNode[spec.ID]; finding != nil && studied == nil {
		sheet.Paragraph(t.Severity(severityOf(finding)), withRule("▲ "+wording.Sentence(finding.Message), finding.Rule))
		sheet.Gap()
	}
	n.times.addTo(sheet, spec.ID)
	if studied == nil {
		n.describe(sheet, spec, true)
		if spec.Kind.Algorithm != nil {
			sheet.Heading("How it works")
			addAlgorithm(sheet, t, run, spec)
		}
		addSource(sheet, t, spec)
		return sheet.Content(spec.Label(), placeNote(t, spec, request.Cells))
	}

	const leastRowsForHead = 6
	litEnd := addAlgorithm(sheet, t, run, studied)
	if request.Rows >= sheet.Len()+leastRowsForHead && len(studied.Ports) > 0 {
		sheet.Heading("Its values")
	}
	addVariables(sheet, t, run, studied)
	var head []text.Row
	if sheet.Len() > request.Rows && request.Rows >= leastRowsForHead {
		// The variables stay in view while the algorithm scrolls.
		head = sheet.TakePairs()
	}
	if studied == spec {
		sheet.EndPairs()
	} else {
		sheet.Heading(spec.Label())
	}
	n.describe(sheet, spec, studied != spec)
	addSource(sheet, t, spec)
	content := sheet.Content("Inside "+studied.Label(), placeNote(t, studied, request.Cells))
	content.Head = head
	content.Home = max(litEnd+len(head)-request.Rows, 0)
	return content
}

// describe adds what the file says of a node, and what it last did. Its ports and memory may have been shown already.
func (n *nodeSheet) describe(sheet *pane.Sheet, spec *engine.Spec, withVariables bool) {
	t := n.ctx.Theme
	run := n.session.Run()
	machine := run.Machine()
	if spec.Label() != spec.Type {
		sheet.Pair("type", text.New(text.Plain, spec.Type))
	}
	if spec.Kind.Name != spec.Type && spec.Kind.Category != engine.SubTree {
		sheet.Pair("runs as", text.New(text.Plain, spec.Kind.Name))
	}
	if withVariables {
		addPorts(sheet, t, machine, spec)
	}
	if spec.ScriptAttributes != nil {
		for attribute, code := range spec.ScriptAttributes {
			if code != nil {
				sheet.Pair(engine.ScriptAttributeNames[attribute], text.New(text.Plain, code.Text))
			}
		}
	}
	if mock := machine.Mock(spec.ID); mock != nil && mock.Rank != engine.Usual {
		sheet.Pair("mock", text.New(text.Plain, mock.String()))
	}
	last := wording.LastOutcome(run, spec.ID)
	// Most nodes clear their memory as they end, so it would seem to contradict what they have just done.
	hasEnded := last != "" && machine.Status(spec.ID) != engine.Running && machine.Mock(spec.ID) == nil
	if withVariables && !hasEnded {
		addMemory(sheet, t, machine, spec)
	}
	if last != "" {
		// A timer's halt is filed under the tick that has yet to come.
		tick := min(machine.LastActive(spec.ID), machine.Ticks())
		sheet.Heading(fmt.Sprint("In tick ", tick))
		sheet.Add(text.New(text.Plain, last+"."), 0)
	}
	if withVariables && hasEnded && len(machine.Describe(spec.ID).Fields) > 0 {
		sheet.Heading("For its next run")
		addMemory(sheet, t, machine, spec)
	}
	// A stand-in's help says what bttui assumes, which a mock has made untrue.
	if spec.Kind.Help != "" && (spec.Kind.Origin != engine.StandIn || inspect.IsStandIn(machine, spec.ID)) {
		sheet.Heading("What it does")
		sheet.Add(text.New(t.Dim, spec.Kind.Help), 0)
	}
}

func addSource(sheet *pane.Sheet, t *theme.Theme, spec *engine.Spec) {
	sheet.Heading(fmt.Sprint("XML, line ", spec.Pos.Line()))
	sheet.Add(text.New(t.Dim, startTag(spec.Pos)), 2)
}

func placeNote(t *theme.Theme, spec *engine.Spec, cells int) text.Row {
	place := fmt.Sprintf("%s:%d", filepath.Base(spec.Pos.File.Path), spec.Pos.Line())
	if cells >= pane.RoomyCells {
		place = fmt.Sprintf("uid %d · %s", spec.ID, place)
	}
	return text.New(t.Dim, place)
}

// startTag returns a node's tag as the file spells it, on one line.
func startTag(pos source.Pos) string {
	const longest = 1000
	rest := pos.File.Text[pos.Offset:]
	rest = rest[:min(len(rest), longest)]
	return strings.Join(strings.Fields(cmp.Or(tagPattern().FindString(rest), rest+"…")), " ")
}

// tagPattern matches a tag, whose attributes may hold angle brackets.
var tagPattern = pattern.Lazy(`^(?:"[^"]*"|'[^']*'|[^'">])*>`)

func addMemory(sheet *pane.Sheet, t *theme.Theme, machine *engine.Machine, spec *engine.Spec) {
	for _, field := range machine.Describe(spec.ID).Fields {
		sheet.Pair(field.Name, text.New(t.Data, field.Value))
	}
}

func addPorts(sheet *pane.Sheet, t *theme.Theme, machine *engine.Machine, spec *engine.Spec) {
	const most = 200
	for i := range min(len(spec.Ports), most) {
		switch binding := &spec.Ports[i]; {
		case binding.Key != "":
			sheet.Pair(binding.Port.Name, drawKeyedPort(t, machine, spec, binding))
		case binding.Text != "" && !binding.Given:
			sheet.Pair(binding.Port.Name, text.New(text.Plain, binding.Text).Add(t.Dim, " (default)"))
		case binding.Text != "" || binding.Port.Required:
			sheet.Pair(binding.Port.Name, text.New(text.Plain, cmp.Or(binding.Text, "missing")))
		}
	}
}

// drawKeyedPort shows a port's key, where that leads, and what it holds.
func drawKeyedPort(t *theme.Theme, machine *engine.Machine, spec *engine.Spec, binding *engine.Binding) text.Row {
	board := machine.Peek()
	row := text.New(text.Plain, "{"+binding.Key+"}")
	local := blackboard.Key{Scope: spec.Scope, Name: binding.Key}
	if home := board.Key(binding.Ref.Slot); home != local && !binding.Port.World {
		row = row.Add(t.Dim, " → "+qualified(board.Layout(), home))
	}
	held := board.Entry(binding.Ref.Slot).Value
	if held.Empty() {
		return row.Add(t.Dim, " not set")
	}
	row = row.Add(t.Dim, " = ").Add(t.Data, wording.Value(held, inspect.CodeName(machine, local)))
	if _, err := machine.Read(binding); err != nil && spec.Kind.Origin < engine.StandIn {
		return row.Add(t.Failure, " is not "+binding.Port.Type.Describe())
	}
	return row
}

// qualified names a key so that the root's can be told from a subtree's of the same name.
func qualified(layout *blackboard.Layout, key blackboard.Key) string {
	if key.Scope == blackboard.Root {
		return "@" + key.Name
	}
	return layout.Qualified(key)
}
