package wording

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/verify"
	"bttui/engine/explore/world"
	"bttui/engine/prose"
	"bttui/engine/scenario"
)

// mostFindings bounds the rules that are listed one by one.
const mostFindings = 20

// Verified says what came of a `verify`. timeLimit is as for Plan.
func Verified(tree *engine.Tree, report *verify.Report, timeLimit time.Duration) SearchAnswer {
	if report.Verdict == verify.Refuted {
		return refuted(tree, report)
	}
	answer := SearchAnswer{
		Headline: verifiedHeadline(report),
		Details:  slices.Concat(flaws(report.Flaws), findings(tree, report, timeLimit)),
		Premises: assumptions([]*engine.Tree{tree}, []*world.Premises{&report.Premises}),
	}
	if report.Verdict == verify.Proved && report.MocksFixTheRun {
		answer.Details = slices.Insert(answer.Details, 0, howToWiden)
	}
	if len(report.EndlessLoops) > 0 && slices.ContainsFunc(report.Findings, isProvedInvariant) {
		answer.Premises = append(answer.Premises, ticksEnd(tree, report.EndlessLoops))
	}
	if report.MayRaise {
		answer.Premises = append(answer.Premises, "An error of the tree was neither found nor ruled out. What is proved holds up to such an error.")
	}
	return answer
}

func isProvedInvariant(finding verify.Finding) bool {
	_, isInvariant := finding.Line.Command.(scenario.Invariant)
	return isInvariant && finding.Verdict == verify.Proved
}

func ticksEnd(tree *engine.Tree, loops []engine.NodeID) string {
	return "Assumed to let each tick end: " + distinct(calledAll(tree, loops)) + ". With no limit and a child that finishes at once, " +
		"format 3 can loop within one tick for ever, and no rule is checked then. A limit rules that out, and so does a mock that makes " +
		"the child take time."
}

func verifiedHeadline(report *verify.Report) string {
	rules := len(report.Findings)
	open := 0
	for _, finding := range report.Findings {
		if finding.Verdict != verify.Proved {
			open++
		}
	}
	switch {
	case report.Verdict == verify.Proved && report.MocksFixTheRun:
		return fmt.Sprintf("Proved: %s, %s", allHold(rules), oneRun)
	case report.Verdict == verify.Proved && len(report.Mocked) > 0:
		return fmt.Sprintf("Proved: %s in every run that the mocks allow.", allHold(rules))
	case report.Verdict == verify.Proved:
		return fmt.Sprintf("Proved: %s in every run.", allHold(rules))
	case open == 0:
		return "Undecided: no run breaks a rule, but something must be mended before that counts as a proof."
	case rules == 1:
		return "Undecided: the rule was neither proved nor broken."
	}
	return fmt.Sprintf("Undecided: %d of %d rules were neither proved nor broken.", open, rules)
}

func allHold(rules int) string {
	switch rules {
	case 1:
		return "the rule holds"
	case 2:
		return "both rules hold"
	}
	return fmt.Sprintf("all %d rules hold", rules)
}

// findings has a sentence for each rule. Those that need the reader's attention come first.
func findings(tree *engine.Tree, report *verify.Report, timeLimit time.Duration) []string {
	var open, untested, proved []string
	for i := range report.Findings {
		switch finding := &report.Findings[i]; {
		case finding.Verdict != verify.Proved:
			open = append(open, fmt.Sprintf("%s: %s", finding.Line, leftOpen(tree, finding, timeLimit)))
		case !finding.WasTested:
			untested = append(untested, NeverTested(finding.Line))
		case finding.Timed != nil:
			proved = append(proved, fmt.Sprintf("%s: %s.", finding.Line, provedByTime(tree, finding.Timed)))
		case finding.Proof.Proved:
			proved = append(proved, fmt.Sprintf("%s: %s.", finding.Line, provedBy(tree, finding.Proof)))
		default:
			proved = append(proved, fmt.Sprintf("%s: proved in all %s.", finding.Line, prose.Count(finding.States, "state")))
		}
	}
	all := slices.Concat(open, untested, proved)
	if len(all) > mostFindings+1 {
		all = append(all[:mostFindings], fmt.Sprintf("And %d more, of which %d are proved.", len(all)-mostFindings, len(all)-max(mostFindings, len(open))))
	}
	return all
}

func provedByTime(tree *engine.Tree, bound *verify.TimeBound) string {
	if bound.Node == engine.Root {
		return fmt.Sprintf("proved, since no run takes more than %s", engine.Span(bound.Latest))
	}
	return fmt.Sprintf("proved, since nothing cuts %s short and it never takes more than %s", tree.Spec(bound.Node).Label(), engine.Span(bound.Latest))
}

// NeverTested is about a rule that is proved only because nothing puts it to the test.
func NeverTested(rule scenario.Line) string {
	return fmt.Sprintf("%s: this holds only because no run ever puts it to the test.", rule)
}

func leftOpen(tree *engine.Tree, finding *verify.Finding, timeLimit time.Duration) string {
	switch {
	case finding.RestsOn != 0:
		return "no run breaks it, but " + whyNoProof(tree, finding.RestsOn)
	case finding.End == explore.Found:
		return "the search found a breach that no scenario could repeat."
	case finding.States == 0:
		return "the search " + strings.TrimSuffix(gaveUp(explore.Cancelled, timeLimit), ",") + " before it got this far."
	}
	return fmt.Sprintf("the search %s after %s. No run breaks it in its first %s.",
		gaveUp(finding.End, timeLimit), prose.Count(finding.States, "state"), prose.Count(finding.Ticks, "tick"))
}

func refuted(tree *engine.Tree, report *verify.Report) SearchAnswer {
	example := report.Counterexample
	failure := Entry(tree, &example.Failure)
	answer := SearchAnswer{Headline: "A run breaks this rule. " + failure + ".", Details: flaws(report.Flaws), Premises: doubts(tree, &report.Premises)}
	if example.Raises {
		answer.Headline = fmt.Sprintf("A run ends in an error at %s, so no rule holds to its end: %s.", example.Failure.Time, failure)
	}
	if example.Loops {
		answer.Details = append(answer.Details, "It can go on like that for ever.")
	}
	if len(report.Guesses) > 0 {
		answer.Premises = append(answer.Premises, "It rests on guesses about "+typesOf(tree, report.Guesses, mostNamed)+".")
	}
	return answer
}
