package export_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bttui/engine"
	"bttui/engine/debug/debugtest"
	"bttui/engine/source"
	"bttui/engine/task"
	"bttui/views/export"
)

// awkwardNames mean something to XML, Markdown or Mermaid.
var awkwardNames = []string{
	`</text><script>alert(1)</script>`, `a & b "c" 'd'`, "end", "]]>", "x|y", "*a* _b_ `c` ~~d~~", "[link](http://x.y)", "# 1. -",
	"%%{init: {}}%%", "a --> b;", "#35; &amp;", `$$x$$ \n`, "fa:fa-car", "문 열기", "tab\there", "\u202eevil", "- item", "1. item",
	"direction LR",
}

// awkwardRun has an action of each awkward name, below a root with the first.
func awkwardRun(t *testing.T) export.Simulated {
	var leaves strings.Builder
	for _, name := range awkwardNames {
		leaves.WriteString(`<Go name="` + html.EscapeString(name) + `"/>`)
	}
	return simulate(t, `<Sequence name="`+html.EscapeString(awkwardNames[0])+`!">`+leaves.String()+`</Sequence>`, "mock Go success after 1s; play")
}

func simulate(t *testing.T, tree, lines string) export.Simulated {
	return export.Simulated{Meter: task.Unlimited(), Session: debugtest.Open(t, tree).Do(lines).Session}
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func diagramOf(t *testing.T, run export.Source, folded export.Folds) string {
	return written(t, func(w io.Writer) error { return export.WriteDiagram(w, run.Figure(folded)) })
}

func chartOf(t *testing.T, run export.Source, stretch export.Stretch) string {
	t.Helper()
	chart, err := run.Chart(stretch, nil)
	if err != nil {
		t.Fatal(err)
	}
	return written(t, chart.WriteSVG)
}

// textsOf returns what each text of an SVG reads. It fails the test unless that is well formed and stands alone.
func textsOf(t *testing.T, svg string) (texts []string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(svg))
	inText := false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(strings.Fields("svg title g rect circle polygon path text tspan"), token.Name.Local) {
				t.Errorf("it has a <%s>", token.Name.Local)
			}
			if token.Name.Local == "text" {
				inText = true
				texts = append(texts, "")
			}
		case xml.EndElement:
			inText = inText && token.Name.Local != "text"
		case xml.CharData:
			if inText {
				texts[len(texts)-1] += string(token)
			}
		}
	}
}

func TestNamesStayTextInAnSVG(t *testing.T) {
	run := awkwardRun(t)
	for _, svg := range []string{diagramOf(t, run, nil), chartOf(t, run, export.Stretch{})} {
		texts := textsOf(t, svg)
		for _, name := range awkwardNames {
			if !slices.Contains(texts, source.Printable(name)) {
				t.Errorf("no text is %q among %q", name, texts)
			}
		}
	}
}

func TestNamesStayTextInMermaid(t *testing.T) {
	run := awkwardRun(t)
	chart := written(t, func(w io.Writer) error { return export.WriteMermaid(w, run.Figure(nil)) })
	entity := regexp.MustCompile(`#[0-9]+;`)
	var names []string
	for _, label := range regexp.MustCompile(`(?m)^  n[0-9]+\["(.*?)(<br>.*)?"\]$`).FindAllStringSubmatch(chart, -1) {
		if bare := entity.ReplaceAllString(label[1], ""); strings.ContainsAny(bare, "\"`#;%&<>*$\\:[]{}|~") || strings.Contains(label[1], "direction") {
			t.Errorf("%s has a sign that is not spelt out", label[1])
		}
		names = append(names, entity.ReplaceAllStringFunc(strings.ReplaceAll(label[1], "#8288;", ""), func(code string) string {
			number, _ := strconv.Atoi(strings.Trim(code, "#;"))
			return string(rune(number))
		}))
	}
	for _, name := range awkwardNames {
		if !slices.Contains(names, source.Printable(name)) {
			t.Errorf("no label is %q in\n%s", name, chart)
		}
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	page := written(t, awkwardRun(t).Summary().WriteMarkdown)
	escape := regexp.MustCompile(`\\([[:punct:]])`)
	var names []string
	for _, row := range regexp.MustCompile(`(?m)^\| [0-9.]+ s \| [0-9.]+ s \| (.*) \| succeeded \|$`).FindAllStringSubmatch(page, -1) {
		if bare := escape.ReplaceAllString(row[1], ""); strings.ContainsAny(bare, "`<>*[]|~$\\") {
			t.Errorf("%s has a sign that is not escaped", row[1])
		}
		names = append(names, html.UnescapeString(escape.ReplaceAllString(row[1], "$1")))
	}
	for _, name := range awkwardNames {
		if !slices.Contains(names, source.Printable(name)) {
			t.Errorf("no row is about %q in\n%s", name, page)
		}
	}
}

const guarded = `<Fallback><Sequence><ScriptCondition name="Ready" code="true"/><Timeout msec="1000"><Grasp/></Timeout></Sequence><Call/></Fallback>`

func TestADiagramShowsItsMoment(t *testing.T) {
	run := simulate(t, guarded, "mock Grasp running; play 400ms")
	svg := diagramOf(t, run, nil)
	for _, want := range []string{
		`<title>Grasp: running</title>\n<rect [^>]*height="[0-9]+" fill=`,
		`<title>Timeout msec=1000: running</title>\n<polygon `,
		`<title>Ready \(ScriptCondition\) code=true: success</title>\n<rect [^>]* rx=`,
		`<title>Call</title>`,
		`>600 ms left<`,
		`at 0\.400 s, after tick 5<`,
	} {
		if !regexp.MustCompile(want).MatchString(svg) {
			t.Errorf("nothing matches %s in\n%s", want, svg)
		}
	}
	texts := textsOf(t, diagramOf(t, run, func(id engine.NodeID) bool { return id == 2 }))
	if slices.Contains(texts, "Grasp") || !slices.Contains(texts, "+ 3 nodes") || !slices.Contains(texts, "Call") {
		t.Errorf("with the Sequence folded, it has %q", texts)
	}
}

func TestATimelinePutsEachStintAtItsTime(t *testing.T) {
	run := simulate(t, guarded, "mock Grasp running; mock Call success after 3s; play")
	seconds := func(n float64) engine.Time { return engine.Time(n * float64(time.Second)) }
	for stretch, want := range map[export.Stretch]string{
		{}:                                     "Grasp 0-200 Call 200-800",
		{From: seconds(0.5), To: seconds(2.5)}: "Grasp 0-200 Call 200-800",
		{From: seconds(2), To: seconds(99)}:    "Call 0-800",
		{To: seconds(0.5)}:                     "Grasp 0-800",
	} {
		svg := chartOf(t, run, stretch)
		// The root runs all the time, so its bar begins where the lanes do.
		origin := -1
		var got []string
		for _, bar := range regexp.MustCompile(`>(\w+)</text>\n<rect x="([0-9]+)" y="[0-9]+" width="([0-9]+)" height="10"`).FindAllStringSubmatch(svg, -1) {
			x, _ := strconv.Atoi(bar[2])
			width, _ := strconv.Atoi(bar[3])
			if origin < 0 {
				origin = x
			}
			if bar[1] == "Grasp" || bar[1] == "Call" {
				got = append(got, fmt.Sprintf("%s %d-%d", bar[1], x-origin, x-origin+width))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v has the bars %q, not %s", stretch, got, want)
		}
	}
	if _, err := run.Chart(export.Stretch{From: seconds(5)}, nil); fmt.Sprint(err) != "the run has only got to 4.000 s" {
		t.Error(err)
	}
}

func TestASummarySaysWhatHappenedAndWhy(t *testing.T) {
	const patrol = `<Repeat num_cycles="50"><Sequence><Go/><Look/></Sequence></Repeat>`
	const navigate = `<RetryUntilSuccessful num_attempts="12"><PipelineSequence><RateController hz="1"><ComputePathToPose path="{p}"/></RateController>` +
		`<FollowPath path="{p}" error_code_id="{code}"/></PipelineSequence></RetryUntilSuccessful>`
	for name, c := range map[string]struct {
		tree, lines string
		phrases     []string
	}{
		"a timeout": {guarded, "mock Grasp running; mock Call failure; play", []string{
			": FAILURE at 1 s\n", "## Why it ended so", "| 0.000 s | 1.000 s | Grasp | was halted by Timeout: its 1 s ran out", "| Call | failed |", "As mocked: Grasp and Call.",
		}},
		"unfinished":   {guarded, "mock Grasp running; play 500ms", []string{": still RUNNING at 500 ms\n", "## Where it stands", "| Grasp | is still running |"}},
		"in the past":  {guarded, "mock Grasp running; play; goto 500ms", []string{": still RUNNING at 500 ms\n", "| Grasp | 0 | 0 | 0 | 500 ms |"}},
		"halted":       {guarded, "mock Grasp running; play 200ms; halt", []string{": halted at 200 ms\n", "| Grasp | was halted from outside the tree |"}},
		"a stand-in":   {guarded, "play", []string{"Not mocked, so their results are assumed: Grasp."}},
		"not begun":    {guarded, "mock Grasp running", []string{": no result by 0 s\n", "No action was ticked."}},
		"an error":     {`<Script code="x := y"/>`, "tick", []string{": an error at 0 s\n", "raised an error"}},
		"several runs": {`<Go/>`, "mock Go failure, success; tick 3", []string{"The tree ran 3 times: 2 success, 1 failure.", "| Go | succeeded 2 times |"}},
		"rounds": {patrol, "mock Go success after 1s; mock Look success after 1s; play", []string{
			"| 0.000 s | 100.000 s | 50 rounds of | Go succeeded; Look succeeded |",
		}},
		"error codes": {navigate, "mock ComputePathToPose success; mock FollowPath failure after 2500ms with TF_ERROR; play 40s", []string{
			"| 11 rounds of | FollowPath failed with TF_ERROR;", "| FollowPath | failed with TF_ERROR |",
		}},
	} {
		page := written(t, simulate(t, c.tree, c.lines).Summary().WriteMarkdown)
		for _, phrase := range c.phrases {
			if !strings.Contains(page, phrase) {
				t.Errorf("%s lacks %q:\n%s", name, phrase, page)
			}
		}
	}
}
