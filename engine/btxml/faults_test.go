package btxml_test

import (
	"strings"
	"testing"

	"bttui/engine/btxml"
	"bttui/engine/treetest"
)

// In each file, § marks where the warning is.
func TestAWellFormedFileOpensWithItsBrokenNodesMarked(t *testing.T) {
	wrap := treetest.Wrap
	recursive := root(four+` main_tree_to_execute="A"`, tree("A", `<SubTree ID="B"/>`)+tree("B", `<Fallback><Done/>§<SubTree ID="A"/></Fallback>`))
	badFlag := root(four+` main_tree_to_execute="A"`, tree("A", `<SubTree ID="B" _autoremap="§yes"/>`)+tree("B", "<Go/>"))
	for _, c := range []struct{ marked, shape, warning string }{
		{marked: wrap(`<Sleep msec="§soon"/>`), shape: "Sleep!", warning: `not "soon"; for a key, write {soon}`},
		{marked: wrap(`<Sleep msec="§-1"/>`), shape: "Sleep!", warning: "from 0 to 4294967295"},
		{marked: wrap(`<Repeat num_cycles="§"><A/></Repeat>`), shape: "Repeat! A~", warning: `not ""`},
		{marked: wrap(`<Timeout §msecs="5"><A/></Timeout>`), shape: "Timeout! A~", warning: `did you mean "msec"?`},
		{marked: wrap(`<Precondition if="1" else="§FAILUR"><A/></Precondition>`), shape: "Precondition! A~", warning: `did you mean "FAILURE"?`},
		{marked: wrap(`<A _while="a &amp;&amp; §)"/>`), shape: "A~!", warning: "expected a value"},
		{marked: wrap(`<Script code="a := §‘x’"/>`), shape: "Script!", warning: "straight quotes"},
		{marked: root(four, `§<include path="t.xml"/>`+tree("T", "<A/>")), shape: "A~", warning: "include cycle"},
		{marked: root(four, `§<include/>`+tree("T", "<A/>")), shape: "A~", warning: "needs a path"},
		{marked: recursive, shape: "B Fallback Done~ A~!", warning: "A → B → A"},
		{marked: badFlag, shape: "B! Go~", warning: "must be true or false"},
	} {
		built, err := build(btxml.Options{}, strings.Replace(c.marked, "§", "", 1))
		if err != nil || len(built.Warnings) == 0 {
			t.Errorf("%s gives no warning, and the error %v", c.marked, err)
			continue
		}
		first := built.Warnings[0]
		if shape(built) != c.shape || !strings.Contains(first.Message, c.warning) || first.Pos.Offset != strings.Index(c.marked, "§") {
			t.Errorf("%s gives %s, with: %v", c.marked, shape(built), first)
		}
	}
}

func TestTheTreeThatIsReadLastCounts(t *testing.T) {
	files := []string{
		"a.xml", root(four, tree("S", "<FromA/>")),
		"b.xml", root(four, tree("S", "<FromB/>")),
		"both.xml", root(four, `<include path="b.xml"/><include path="a.xml"/>`),
	}
	for includes, want := range map[string]string{"a b": "FromB", "a b a": "FromA", "both b": "FromB", "both b both": "FromA", "a both": "FromA"} {
		var xml strings.Builder
		for name := range strings.FieldsSeq(includes) {
			xml.WriteString(`<include path="` + name + `.xml"/>`)
		}
		built, err := build(btxml.Options{}, root(four, xml.String()+tree("T", `<SubTree ID="S"/>`)), files...)
		if err != nil || built.Spec(2).Type != want || len(built.Warnings) != 1 || built.Warnings[0].Pos.File != built.Spec(2).Pos.File {
			t.Errorf("%s: wanted %s and one warning in its file, got %v", includes, want, built.Warnings)
		}
	}
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	built, err := build(btxml.Options{}, treetest.Wrap("<Sequence><!-- \xff --><A name='\xb9\xa5'/><A name='\xb7\xc0'/></Sequence>"))
	if err != nil || built.Spec(2).Name != "\xb9\xa5" || built.Spec(3).Name != "\xb7\xc0" {
		t.Fatal("the bytes were not kept: ", err)
	}
	if len(built.Warnings) != 1 || built.Warnings[0].Rule != btxml.Encoding || built.Warnings[0].Pos != built.Spec(2).Pos.Add(len("<A name='")) {
		t.Error(built.Warnings)
	}
	if built, _ := build(btxml.Options{}, treetest.Wrap("<!-- caf\xe9 --><A/>")); len(built.Warnings) != 0 {
		t.Error("a comment gives: ", built.Warnings)
	}
}
