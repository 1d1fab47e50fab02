package lint

import (
	"bttui/engine/source"
)

// Finding is one mistake, at the first place where it is made.
type Finding struct {
	source.Problem
	// Also holds the other places where it is made, in order.
	Also []source.Pos
}

// Count returns how often the mistake is made.
func (f *Finding) Count() int { return 1 + len(f.Also) }

// Gather makes one finding of the problems that say the same.
func Gather(problems source.Problems) []Finding {
	type mistake struct {
		rule    source.Rule
		message string
	}
	var findings []Finding
	indexes := map[mistake]int{}
	for _, problem := range problems {
		key := mistake{rule: problem.Rule, message: problem.Message}
		if index, repeated := indexes[key]; repeated {
			findings[index].Also = append(findings[index].Also, problem.Pos)
			continue
		}
		indexes[key] = len(findings)
		findings = append(findings, Finding{Problem: problem})
	}
	return findings
}
