package suite

import (
	"bttui/engine/explore/verify"
	"bttui/engine/source"
	"bttui/engine/wording"
)

// VerdictOf returns the exit status for the answer to a `verify`.
func VerdictOf(report *verify.Report) Verdict {
	switch report.Verdict {
	case verify.Proved:
		return Done
	case verify.Refuted:
		return Unmet
	default:
		return Undecided
	}
}

// judgeProof takes in the answer to the `verify` at a position.
func (p *player) judgeProof(pos source.Pos, report *verify.Report) {
	p.answered[pos] = true
	for _, finding := range report.Findings {
		p.verified[finding.Line.Pos] = true
	}
	if report.Verdict == verify.Proved {
		p.result.Checks += len(report.Findings)
		return
	}
	answer := wording.Verified(p.session.Built().Tree, report, 0)
	failure := Failure{Problem: source.Problem{Pos: pos, Message: answer.Headline}, Why: answer.Details}
	if report.Counterexample != nil {
		p.numbered++
		failure.Number = p.numbered
		failure.Why = append(failure.Why, "After the set-up, these lines show it:")
		for _, line := range report.Counterexample.Lines {
			failure.Why = append(failure.Why, "  "+line.String())
		}
	}
	p.result.Verdict = max(p.result.Verdict, VerdictOf(report))
	p.result.Failures = append(p.result.Failures, failure)
}
