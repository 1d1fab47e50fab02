package export

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/prose"
	"bttui/engine/story"
	"bttui/engine/wording"
)

// Summary is a run on one page. Its texts are plain, and become Markdown as they are written.
type Summary struct {
	name, caption string
	tree          *engine.Tree
	end           engine.Time
	// raised is set if the run stands at an error of the tree.
	raised bool
	digest *story.Digest
	// isLeaf also holds for a branch that a mock has replaced. It is by uid.
	isLeaf []bool
	// haltReason goes on from the words "was halted", and may be empty.
	haltReason func(story.Stint) string
	// why explains the root's last outcome, and caveats are what the page rests on.
	why, caveats []string

	// Failures say what has failed the scenario, if the run was that of one.
	Failures []string
}

func newSummary(tree *engine.Tree, isLeaf func(engine.NodeID) bool) *Summary {
	s := &Summary{tree: tree, isLeaf: make([]bool, tree.Len()+1)}
	for spec := range tree.All() {
		s.isLeaf[spec.ID] = isLeaf(spec.ID)
	}
	s.digest = story.NewDigest(tree, func(id engine.NodeID) bool { return s.isLeaf[id] && tree.Spec(id).Kind.Category != engine.Condition })
	return s
}

// Bounds that keep it to a page.
const (
	mostPassages = 40
	mostTotals   = 24
	mostListed   = 8
)

// WriteMarkdown writes it, with tables as GitHub and GitLab take them.
func (s *Summary) WriteMarkdown(out io.Writer) error {
	page := markdown{bufio.NewWriter(out)}
	page.line("# " + forMarkdown(s.name+": "+s.ending()))
	page.paragraph(s.caption)
	if runs := s.counts(engine.Root); sum(runs) > 1 {
		page.paragraph(fmt.Sprintf("The tree ran %d times: %s.", sum(runs), countsInWords(runs)))
	}
	if last, ran := s.lastOfRoot(); s.raised || ran && last.Outcome != engine.Did(engine.Running) {
		page.list("Why it ended so", s.why)
	} else {
		page.list("Where it stands", s.why)
	}
	page.list("What fails the scenario", firstFew(s.Failures))
	s.writeActions(page)
	s.writeTotals(page)
	page.list("What this rests on", firstFew(s.caveats))
	return page.Flush()
}

func firstFew(items []string) []string {
	if len(items) <= mostListed {
		return items
	}
	return append(slices.Clone(items[:mostListed]), "And more.")
}

// lastOfRoot reports false if the root never ran.
func (s *Summary) lastOfRoot() (last story.Stint, ran bool) {
	for outcome := range engine.Halted + 1 {
		if total := s.digest.Total(engine.Root, outcome); total.Count > 0 && (!ran || total.Last.Order > last.Order) {
			last, ran = total.Last, true
		}
	}
	return last, ran
}

func (s *Summary) ending() string {
	last, ran := s.lastOfRoot()
	switch {
	case s.raised:
		return "an error at " + span(time.Duration(s.end))
	case !ran:
		return "no result by " + span(time.Duration(s.end))
	case last.Outcome == engine.Did(engine.Running):
		return "still RUNNING at " + span(time.Duration(s.end))
	case last.Outcome == engine.Halted || last.Outcome == engine.Unticked:
		return outcomeLooks[last.Outcome].word + " at " + span(time.Duration(last.To))
	}
	return engine.Status(last.Outcome).String() + " at " + span(time.Duration(last.To))
}

func span(d time.Duration) string {
	if d >= 10*time.Millisecond {
		d = d.Round(time.Millisecond)
	}
	return engine.Span(d)
}

func (s *Summary) writeActions(page markdown) {
	passages, routine := s.digest.Page(mostPassages)
	page.heading("What the actions did")
	if len(passages) == 0 && len(routine) == 0 {
		page.paragraph("No action was ticked.")
	}
	if len(passages) > 0 {
		page.table("--:|--:|---|---", "From", "To", "Action", "What it did")
	}
	for _, passage := range passages {
		first, last := passage.Lines[0], passage.Lines[len(passage.Lines)-1]
		switch {
		case first.Count == 0:
			page.row("…", "…", "…", "more than fits on a page")
		case passage.Rounds == 1:
			page.row(first.First.From.String(), first.Last.To.String(), s.tree.Called(first.First.Node), s.deed(first, 1))
		default:
			var deeds []string
			for _, line := range passage.Lines {
				deeds = append(deeds, s.tree.Called(line.First.Node)+" "+s.deed(line, passage.Rounds))
			}
			page.row(first.First.From.String(), last.Last.To.String(), fmt.Sprintf("%d rounds of", passage.Rounds), strings.Join(deeds, "; "))
		}
	}
	if len(routine) == 0 {
		return
	}
	// Actions that have done the same share a sentence.
	var deeds []string
	doers := map[string][]string{}
	for _, line := range routine {
		deed := fmt.Sprintf("%s %d times, from %s to %s.", did(line.First.Outcome), line.Count, line.First.From, line.Last.To)
		if doers[deed] == nil {
			deeds = append(deeds, deed)
		}
		doers[deed] = append(doers[deed], s.tree.Called(line.First.Node))
	}
	var sentences []string
	for _, deed := range deeds {
		subject := prose.List(doers[deed], mostListed)
		if len(doers[deed]) > 1 {
			subject = "Each of " + subject
		}
		sentences = append(sentences, subject+" "+deed)
	}
	page.paragraph("All the while:")
	page.bullets(firstFew(sentences))
}

// deed says how the stints of a line ended, in each of so many rounds.
func (s *Summary) deed(line story.Line, rounds int) string {
	words := did(line.First.Outcome)
	if times := line.Count / rounds; times > 1 {
		words += fmt.Sprintf(" %d times", times)
	}
	if line.First.Code != "" {
		words += " with " + line.First.Code
	}
	if line.First.Outcome == engine.Halted {
		words += s.haltsOf(line)
	}
	return words
}

// haltsOf gives the cause of a line's halts. If they have several, it is that of the last.
func (s *Summary) haltsOf(line story.Line) string {
	reason := s.haltReason(line.Last)
	if reason != "" && reason != s.haltReason(line.First) {
		return ", the last time" + reason
	}
	return reason
}

func did(outcome engine.Outcome) string {
	switch outcome {
	case engine.Unticked:
		return "ended in a gap of the recording"
	case engine.Did(engine.Running):
		return "is still running"
	default:
		return wording.Did(outcome)
	}
}

// outcomeCounts is by outcome.
type outcomeCounts [engine.Halted + 1]int

func (s *Summary) counts(node engine.NodeID) (counts outcomeCounts) {
	for outcome := range engine.Halted + 1 {
		counts[outcome] = s.digest.Total(node, outcome).Count
	}
	return counts
}

func sum(counts outcomeCounts) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

func countsInWords(counts outcomeCounts) string {
	var parts []string
	for _, outcome := range append(slices.Clone(endings), engine.Did(engine.Running)) {
		if counts[outcome] > 0 {
			parts = append(parts, fmt.Sprint(counts[outcome], " ", outcomeLooks[outcome].word))
		}
	}
	return strings.Join(parts, ", ")
}

// writeTotals lists the leaves that ran. If they are too many, those that failed or were halted go before the others.
func (s *Summary) writeTotals(page markdown) {
	var troubled, others []engine.NodeID
	for spec := range s.tree.All() {
		switch counts := s.counts(spec.ID); {
		case !s.isLeaf[spec.ID] || sum(counts) == 0:
		case counts[engine.Failure]+counts[engine.Halted] > 0:
			troubled = append(troubled, spec.ID)
		default:
			others = append(others, spec.ID)
		}
	}
	all := slices.Concat(troubled, others)
	if len(all) == 0 {
		return
	}
	listed := all[:min(len(all), mostTotals)]
	slices.Sort(listed)
	page.heading("Totals")
	page.table("---|--:|--:|--:|--:", "Leaf", "Succeeded", "Failed", "Halted", "Time running")
	for _, id := range listed {
		var busy time.Duration
		for outcome := range engine.Halted + 1 {
			busy += s.digest.Total(id, outcome).Busy
		}
		counts := s.counts(id)
		page.row(s.tree.Called(id), fmt.Sprint(counts[engine.Success]), fmt.Sprint(counts[engine.Failure]), fmt.Sprint(counts[engine.Halted]), span(busy))
	}
	if more := len(all) - len(listed); more > 0 {
		page.paragraph(fmt.Sprintf("And %d more that ran.", more))
	}
}
