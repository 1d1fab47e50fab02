package lint

import (
	"slices"
	"strings"

	"bttui/engine/btxml"
	"bttui/engine/source"
	"bttui/engine/spelling"
)

// ignored returns the rules that a directive names; ok is false if it is not `ignore RULE...`. What follows
// a colon or two dashes is the author's reason.
func ignored(directive btxml.Directive) (rules []string, ok bool) {
	text, _, _ := strings.Cut(directive.Text, ":")
	text, _, _ = strings.Cut(text, " --")
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(words) < 2 || words[0] != "ignore" {
		return nil, false
	}
	return words[1:], true
}

// silences are a project's directives, by the rules that they name.
type silences map[source.Rule][]btxml.Directive

func silencesOf(project *btxml.TreeFile) silences {
	s := silences{}
	for _, directive := range project.Directives() {
		rules, _ := ignored(directive)
		for _, rule := range rules {
			s[source.Rule(rule)] = append(s[source.Rule(rule)], directive)
		}
	}
	return s
}

func (s silences) cover(problem source.Problem) bool {
	return slices.ContainsFunc(s[problem.Rule], func(d btxml.Directive) bool { return d.Covers(problem.Pos) })
}

// Unsilenced returns the problems that no comment silences.
func Unsilenced(project *btxml.TreeFile, problems source.Problems) source.Problems {
	return slices.DeleteFunc(slices.Clone(problems), silencesOf(project).cover)
}

// faultyDirectives reports the comments that were meant to silence something and do not.
func faultyDirectives(project *btxml.TreeFile) (problems source.Problems) {
	var names []string
	for _, rule := range Rules {
		names = append(names, string(rule.Name))
	}
	for _, directive := range project.Directives() {
		rules, ok := ignored(directive)
		if !ok {
			problems = append(problems, btxml.Ignored.Problemf(directive.Pos, "this comment does nothing; write: bttui: ignore RULE"))
		}
		for _, rule := range rules {
			if !slices.Contains(names, rule) {
				problems = append(problems, btxml.Ignored.Problemf(directive.Pos, "there is no rule %q%s", rule, spelling.Suggest(rule, slices.Values(names))))
			}
		}
	}
	return problems
}
