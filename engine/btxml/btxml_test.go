package btxml_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/source"
	"bttui/engine/treetest"
)

func build(options btxml.Options, xml string, more ...string) (*btxml.Built, error) {
	file, err := btxml.Open(source.NewFiles(treetest.Files(append(more, "t.xml", xml)...)), "t.xml", options)
	if err != nil {
		return nil, err
	}
	return file.Build(btxml.Choices{})
}

var originMarks = map[engine.Origin]string{engine.Guess: "?", engine.StandIn: "~"}

// shape lists the nodes, each with ? for a guess, ~ for a stand-in and ! for a fault.
func shape(built *btxml.Built) string {
	var words []string
	for spec := range built.All() {
		word := spec.Label() + originMarks[spec.Kind.Origin]
		if spec.Fault != "" {
			word += "!"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func root(attributes, inside string) string { return "<root " + attributes + ">" + inside + "</root>" }
func tree(id, inside string) string {
	return `<BehaviorTree ID="` + id + `">` + inside + "</BehaviorTree>"
}

const four = `BTCPP_format="4"`

func TestFilesAsPeopleHaveThem(t *testing.T) {
	wrap := treetest.Wrap
	for name, c := range map[string]struct {
		xml, shape, warning string
		more                []string
		options             btxml.Options
	}{
		"what tinyxml2 tolerates": {xml: `<?xml version="1.1"?><!DOCTYPE x><!-- a -- b -->` + wrap(
			`<Sequence>text<![CDATA[<no>]]><ScriptCondition code="1 < 2 && 3 > 2"/>< ns::A a='1'b = "&nbsp;"/></Sequence>`) + "</root>",
			shape: "Sequence ScriptCondition ns::A~"},
		"entities":        {xml: wrap(`<A name="&lt;&#x41;&#66;&amp;amp;&bad"/>`), shape: "<AB&amp;&bad~"},
		"explicit tags":   {xml: wrap(`<Control ID="Sequence" _collapsed="true"><Action ID="Do It"/></Control>`), shape: "Sequence Do It~"},
		"class name":      {xml: wrap(`<TimeoutNode msec="5"><A/></TimeoutNode>`), shape: "TimeoutNode A~", warning: "does not register TimeoutNode"},
		"old spelling":    {xml: root("", tree("T", `<Parallel threshold="1"><A/></Parallel>`)), shape: "Parallel A~", warning: "success_threshold, not threshold"},
		"unknown inner":   {xml: wrap(`<Sequnce><Wrapper><A/></Wrapper><B/></Sequnce>`), shape: "Sequnce? Wrapper? A~ B~", warning: `did you mean "Sequence"?`},
		"child count":     {xml: wrap(`<Inverter><A/><B/></Inverter>`), shape: "Inverter! A~ B~", warning: "needs exactly 1 child, but has 2"},
		"two roots":       {xml: root(four, tree("T", `<A/><B/>`)), shape: "T! A~ B~", warning: "needs exactly 1 child"},
		"missing port":    {xml: wrap(`<Delay><A/></Delay>`), shape: "Delay! A~", warning: "needs the port delay_msec"},
		"number and more": {xml: wrap(`<Sleep msec="1.5"/>`), shape: "Sleep", warning: `reads msec="1.5" as 1`},
		"their Cooldown":  {xml: wrap(`<Sequence><Cooldown/><Action ID="HasTimeoutElapsed" limit="3"/></Sequence>`), shape: "Sequence Cooldown~ HasTimeoutElapsed~"},
		"their model wins": {shape: "Cooldown? A~", warning: "unknown decorator", xml: root(four, tree("T", `<Cooldown><A/></Cooldown>`)+
			`<TreeNodesModel><Decorator ID="Cooldown"><input_port name="ms"/></Decorator></TreeNodesModel>`)},
		"a model of Nav2 changes nothing": {shape: "RateController A~", xml: root(four, tree("T", `<RateController hz="1"><A/></RateController>`)+
			`<TreeNodesModel><Decorator ID="RateController"><input_port name="hz"/></Decorator></TreeNodesModel>`)},
		"palette": {xml: wrap(`<Any><A/></Any>`), shape: "Any? A~", warning: "unknown control", options: btxml.Options{Models: []string{"m.xml"}},
			more: []string{"m.xml", root("", `<TreeNodesModel><Control ID="Any"/></TreeNodesModel>`)}},
		"include": {xml: root(four, `<include path="lib/a.xml"/><include path="lib/b.xml"/>`+tree("T", `<SubTree ID="B"/>`)), shape: "B Deep~",
			more: []string{"lib/a.xml", root(four, `<include path="b.xml"/>`), "lib/b.xml", root(four, tree("B", "<Deep/>"))}},
		"ros_pkg": {xml: root(four, `<include ros_pkg="p" path="b.xml"/>`+tree("T", `<SubTree ID="B"/>`)), shape: "B Deep~",
			more: []string{"ws/share/p/b.xml", root(four, tree("B", "<Deep/>"))}, options: btxml.Options{Prefixes: []string{"opt", "ws"}}},
		"Groot2 project": {xml: root(four, `<Project name="p"><include path="b.xml"/></Project>`), shape: "Deep~", more: []string{"b.xml", root(four, tree("B", "<Deep/>"))}},
		"stale include":  {xml: root(four, `<include path="gone.xml"/>`+tree("T", `<SubTree ID="B"/>`)), shape: "B~", warning: "cannot include gone.xml"},
		"sibling": {xml: wrap(`<SubTree ID="My Tree"/>`), shape: "My Tree C Deep~", warning: "it was found in c.xml",
			more: []string{"b.xml", root(four, tree("My Tree", `<SubTree ID="C"/>`)), "c.xml", root(four, tree("C", "<Deep/>")), "junk.xml", "<"}},
		"two siblings": {xml: wrap(`<SubTree ID="GoHome"/>`), shape: "GoHome Right~", warning: "is a guess, as it is also in a.xml",
			more: []string{"a.xml", root(four, tree("GoHome", "<Wrong/>")), "go_home.xml", root(four, tree("GoHome", "<Right/>"))}},
		"a tree as a tag": {xml: root(`main_tree_to_execute="T"`, tree("T", "<B/>")+tree("B", "<B/>")), shape: "B B~"},
	} {
		t.Run(name, func(t *testing.T) {
			built, err := build(c.options, c.xml, c.more...)
			if err != nil {
				t.Fatal(err)
			}
			warnings := built.Warnings.Error()
			if shape(built) != c.shape || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
				t.Errorf("got %q with warnings:\n%s", shape(built), warnings)
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	xml := treetest.Wrap("\r\n<집기 name=\"물체\"/>\r\n")
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + xml)
	eucKR, _ := korean.EUCKR.NewEncoder().String(`<?xml version="1.0" encoding='EUC-KR'?>` + xml)
	for name, text := range map[string]string{"BOM": "\ufeff" + xml, "UTF-16": utf16, "EUC-KR": eucKR, "false claim": `<?xml version="1.0" encoding="UTF-16"?>` + xml} {
		built, err := build(btxml.Options{}, text)
		if err != nil || built.Spec(1).Type != "집기" || built.Spec(1).Name != "물체" || built.Spec(1).Pos.String() != "t.xml:2:1" {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFormat(t *testing.T) {
	for xml, want := range map[string]dialect.Format{
		tree("T", "<A/>"):                                                  4,
		root("", tree("T", "<A/>")):                                        3,
		root("", tree("T", `<A _skipIf="x"/>`)):                            4,
		root("", tree("T", `<Script code="a := 1"/>`)):                     4,
		root("", tree("T", `<Sleep seconds="1"/>`)):                        3,
		root("", tree("T", `<Parallel success_count="1"><A/></Parallel>`)): 4,
		root(`BTCPP_format="3"`, tree("T", `<Script code="a := 1"/>`)):     3,
	} {
		if built, err := build(btxml.Options{}, xml); err != nil || built.Dialect.Format != want {
			t.Errorf("%s: want format %d, got %v", xml, want, err)
		}
	}
}

func TestBracesThatAreNoKey(t *testing.T) {
	spec := treetest.Build(t, `<A json="{'x': 1}" list="{a};{b}" key=" {k} " same="{=}"/>`).Spec(1)
	for port, key := range map[string]string{"json": "", "list": "", "key": "k", "same": "same"} {
		if got := spec.Binding(port).Key; got != key {
			t.Errorf("%s has the key %q", port, got)
		}
	}
}

// In each file, § marks where the error is.
func TestErrorsHavePositionAndCause(t *testing.T) {
	wrap := treetest.Wrap
	var doubling strings.Builder
	for i := range 40 {
		doubling.WriteString(tree(fmt.Sprint("T", i), fmt.Sprintf(`<Sequence><SubTree ID="T%d"/><SubTree ID="T%[1]d"/></Sequence>`, i+1)))
	}
	for marked, want := range map[string]string{
		"§":                                  "no XML",
		"§<launch/>":                         "no <BehaviorTree>",
		wrap("<Sequence>\n<A/>§</Fallback>"): "</Fallback> does not match <Sequence>, which opens at line 1",
		"<root>§<BehaviorTree><A/>":          "<BehaviorTree> is never closed",
		wrap(`<A x="1" §x="2"/>`):            "attribute x twice",
		wrap(`<A x=§1/>`):                    "straight quotes",
		wrap(`<A x=§“1”/>`):                  "straight quotes",
		wrap(`<A §<B/>`):                     "expected > or />",
		"<root>§<!-- open":                   "no closing -->",
		wrap(strings.Repeat("<Inverter>", 1000) + "§<A/>" + strings.Repeat("</Inverter>", 1000)): "limit of 1,000 levels",
		root(four+` main_tree_to_execute="T0"`, doubling.String()):                               "limit of 1,000,000",
	} {
		_, err := build(btxml.Options{}, strings.Replace(marked, "§", "", 1))
		problems := source.ProblemsOf(err, source.Pos{})
		if at := strings.Index(marked, "§"); err == nil || !strings.Contains(problems[0].Message, want) || at >= 0 && problems[0].Pos.Offset != at {
			t.Errorf("%.90s: got %v, want %q", marked, err, want)
		}
	}
}

func TestSeveralTreesNeedAChoice(t *testing.T) {
	_, err := build(btxml.Options{}, root(four, tree("Part", "<A/>")+tree("One", `<SubTree ID="Part"/>`)+tree("Two", "<A/>")))
	if noMain, ok := errors.AsType[*btxml.NoMainError](err); !ok || strings.Join(noMain.Candidates, " ") != "One Two Part" || noMain.Uncalled != 2 {
		t.Fatalf("got %v", err)
	}
}

// Whatever loads must also tick, and whatever does not must say where.
func FuzzXML(f *testing.F) {
	f.Add(treetest.Wrap(`<Sequence _while="a < 1"><Timeout msec="{t}"><A x='&#x41;'/></Timeout><!-- c --><Switch2 variable="{v}"><A/><B/><C/></Switch2></Sequence>`))
	f.Add(root(`main_tree_to_execute="A"`, tree("A", `<SubTreePlus ID="B" __autoremap="1" x="{y}" z="3"/>`)+tree("B", `<SetBlackboard output_key="x" value="{z}"/>`)))
	f.Add(root(four, tree("A", `<RecoveryNode><FollowPath error_code_id="{e}"/><LoopInt queue="1;2" value="{@v}"><Wait/></LoopInt></RecoveryNode>`)+
		`<TreeNodesModel><SubTree ID="A"><input_port name="p" default="1"/></SubTree></TreeNodesModel>`))
	f.Fuzz(func(t *testing.T, xml string) {
		built, err := build(btxml.Options{}, xml)
		if err != nil {
			_, choice := errors.AsType[*btxml.NoMainError](err)
			if problem := source.ProblemsOf(err, source.Pos{})[0]; !choice && problem.Pos.File == nil {
				t.Fatalf("%v has no position", err)
			}
			return
		}
		m := engine.NewMachine(built.Tree)
		tick := func() error {
			_, err := m.Tick()
			return err
		}
		advance := func() error { return m.Advance(engine.Time(10 * time.Second)) }
		for _, step := range []func() error{tick, advance, m.Halt} {
			if err := step(); err != nil && !errors.As(err, new(*engine.Error)) {
				t.Fatal(err)
			}
			for spec := range built.All() {
				m.Describe(spec.ID)
				built.Explain(m.Cause(spec.ID))
			}
		}
	})
}
