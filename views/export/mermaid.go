package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bttui/engine/source"
	"bttui/views/scene"
)

// MermaidCaveat says if some figures are more than Mermaid draws, unless whoever hosts it has raised its limits. It is
// empty otherwise.
func MermaidCaveat(figures ...*Figure) string {
	const mostEdges, mostCharacters = 500, 50_000
	edges := 0
	for _, f := range figures {
		edges += len(f.nodes) - 1
	}
	if edges > mostEdges {
		return fmt.Sprintf("Mermaid usually refuses more than %d edges, and this has %d", mostEdges, edges)
	}
	var chart strings.Builder
	_ = WriteMermaid(&chart, figures...) // A Builder does not fail.
	if length := utf8.RuneCountInString(chart.String()); length > mostCharacters {
		return fmt.Sprintf("Mermaid usually refuses more than %d characters, and this has %d", mostCharacters, length)
	}
	return ""
}

// mermaidBrackets are what Mermaid takes for each shape.
var mermaidBrackets = map[scene.Shape]struct{ opening, closing string }{
	scene.Square:  {"[", "]"},
	scene.Rounded: {"([", "])"},
	scene.Diamond: {"{", "}"},
	scene.Doubled: {"[[", "]]"},
}

// WriteMermaid writes some figures as one flowchart. Nodes go by number, so no name can be taken for a keyword.
func WriteMermaid(out io.Writer, figures ...*Figure) error {
	w := bufio.NewWriter(out)
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintf(w, format+"\n", args...) // Flush reports any error.
	}
	line("flowchart TD")
	members := map[*look][]string{}
	for number, f := range figures {
		prefix := "n"
		if len(figures) > 1 {
			prefix = fmt.Sprintf("t%dn", number+1)
			line(`  subgraph t%d ["%s"]`, number+1, forMermaid(f.Title))
			line("  direction TB")
		}
		for i := range f.nodes {
			node := &f.nodes[i]
			id := fmt.Sprint(prefix, node.ID)
			brackets := mermaidBrackets[node.Symbol.Shape()]
			line(`  %s%s"%s"%s`, id, brackets.opening, mermaidLabel(node), brackets.closing)
			if shown, isEarlier := lookOf(&node.Node); shown != nil && !isEarlier {
				members[shown] = append(members[shown], id)
			}
		}
		for _, node := range f.nodes[1:] {
			line("  %s%d --> %[1]s%[3]d", prefix, node.spec.Parent, node.ID)
		}
		if len(figures) > 1 {
			line("  end")
		}
	}
	for _, shown := range allLooks() {
		if ids := members[shown]; len(ids) > 0 {
			class := "is_" + strings.ReplaceAll(shown.word, " ", "_")
			line("  classDef %s fill:%s,stroke:%s,color:%s", class, shown.tint, shown.ink, ink)
			line("  class %s %s", strings.Join(ids, ","), class)
		}
	}
	return w.Flush()
}

func mermaidLabel(node *figureNode) string {
	name := node.Label
	if node.Symbol.IsControl() {
		name = node.Symbol.Sign() + " " + name
	}
	lines := slices.Concat([]string{name, node.kind()}, node.settings(), []string{node.progress(), node.remark()})
	if shown, isEarlier := lookOf(&node.Node); shown != nil && !isEarlier {
		lines = append(lines, "("+shown.word+")")
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	for i := range lines {
		lines[i] = forMermaid(lines[i])
	}
	// An empty label is no text to Mermaid's grammar.
	return cmp.Or(strings.Join(lines, "<br>"), " ")
}

// forMermaid spells by its number each sign that means something inside a quoted label: to Mermaid's own grammar, to
// HTML, to Markdown or to its formulas and icons.
func forMermaid(words string) string {
	runes := []rune(source.Printable(words))
	var out strings.Builder
	for i, r := range runes {
		if r > unicode.MaxASCII || isWordRune(r) || isInsideWord(runes, i) || i > 0 && strings.ContainsRune(" =,/?()'", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return mermaidTraps.Replace(out.String())
}

// mermaidTraps breaks up what Mermaid finds even when it is quoted and spelt out: the statement "direction LR", a formula
// between dollars, a \n, and the name of an icon. The character 8288 shows as nothing.
var mermaidTraps = strings.NewReplacer(
	"direction", "directio#110;",
	"#36;", "#36;#8288;",
	"#92;", "#92;#8288;",
	"#58;fa-", "#58;#8288;fa-",
)

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isInsideWord reports whether a sign joins two parts of a name or a number, where Markdown takes it as it is.
func isInsideWord(runes []rune, i int) bool {
	return strings.ContainsRune("_-.", runes[i]) && 0 < i && i+1 < len(runes) && isWordRune(runes[i-1]) && isWordRune(runes[i+1])
}
