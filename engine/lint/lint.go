// Package lint finds what is wrong with a tree without running it: what the library would refuse, which
// loading has already seen, and what would run but not as its author meant.
package lint

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/nodes"
	"bttui/engine/source"
)

// Level is how sure and how grave a finding is.
type Level uint8

// The levels.
const (
	Warning Level = iota
	Error         // the library would refuse the file, or throw
)

func (l Level) String() string { return [...]string{"warning", "error"}[l] }

// LevelOf returns the level of a rule's findings.
func LevelOf(rule source.Rule) Level {
	if i := slices.IndexFunc(Rules, func(r Rule) bool { return r.Name == rule }); i >= 0 {
		return Rules[i].Level
	}
	return Warning
}

// checker looks at one tree.
type checker struct {
	*btxml.Built
	possible, evident *nodes.Outlook
	*keyUses
	findings source.Problems
	seen     map[source.Problem]bool // a subtree is there once for each call
}

// mostFindings bounds the work for a generated tree that repeats one fault.
const mostFindings = 1_000

func (c *checker) report(rule source.Rule, spec *engine.Spec, format string, args ...any) {
	if finding := rule.Problemf(spec.Pos, format, args...); !c.seen[finding] && len(c.findings) < mostFindings {
		c.seen[finding], c.findings = true, append(c.findings, finding)
	}
}

// Tree returns what is wrong with a tree besides what its loading reported, less what comments silence.
func Tree(built *btxml.Built) source.Problems {
	c := &checker{Built: built, possible: nodes.Possible(built.Tree), evident: nodes.Evident(built.Tree), seen: map[source.Problem]bool{}}
	c.keyUses = usesOf(built.Tree)
	c.checkLimits()
	c.checkKeys()
	for spec := range built.All() {
		if spec.Fault == "" && len(c.findings) < mostFindings {
			for _, check := range nodeChecks {
				check(c, spec)
			}
		}
	}
	return Unsilenced(built.Project, c.findings)
}

var nodeChecks = []func(*checker, *engine.Spec){
	(*checker).checkThresholds, (*checker).checkReactive, (*checker).checkReset, (*checker).checkGuards, (*checker).checkLoop,
	(*checker).checkTimeout, (*checker).checkReached, (*checker).checkOutputs, (*checker).checkSetBlackboard,
}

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

// Unsilenced returns the problems that no comment silences.
func Unsilenced(project *btxml.Project, problems source.Problems) source.Problems {
	silences := map[source.Rule][]btxml.Directive{}
	for _, directive := range project.Directives() {
		rules, _ := ignored(directive)
		for _, rule := range rules {
			silences[source.Rule(rule)] = append(silences[source.Rule(rule)], directive)
		}
	}
	return slices.DeleteFunc(slices.Clone(problems), func(problem source.Problem) bool {
		return slices.ContainsFunc(silences[problem.Rule], func(d btxml.Directive) bool { return d.Covers(problem.Pos) })
	})
}

// faultyDirectives reports the comments that were meant to silence something and do not.
func faultyDirectives(project *btxml.Project) (problems source.Problems) {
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
				problems = append(problems, btxml.Ignored.Problemf(directive.Pos, "there is no rule %q%s", rule, source.Suggest(rule, slices.Values(names))))
			}
		}
	}
	return problems
}

// File returns all that is wrong with a file's trees, in order. With no tree among the choices, it looks
// at each, and at a subtree as its callers in the file call it.
func File(shelf *btxml.Shelf, path string, choices btxml.Choices) source.Problems {
	project, err := shelf.Open(path)
	if err != nil {
		return sorted(underRules(err))
	}
	ids := []string{choices.Tree}
	if choices.Tree == "" {
		uncalled, called := project.Candidates()
		ids = slices.Concat(uncalled, called)
	}
	problems, visited := faultyDirectives(project), map[string]bool{}
	for _, choices.Tree = range ids {
		if visited[choices.Tree] {
			continue
		}
		built, err := project.Inspect(choices)
		if problems = append(problems, underRules(err)...); built == nil {
			continue
		}
		problems = slices.Concat(problems, built.Warnings, Tree(built))
		for spec := range built.All() {
			if spec.Kind.Category == engine.SubTree {
				visited[spec.Type] = true
			}
		}
	}
	return sorted(slices.DeleteFunc(Unsilenced(project, problems), func(problem source.Problem) bool { return problem.Rule == "" }))
}

func underRules(err error) source.Problems {
	problems := slices.Clone(source.ProblemsOf(err, source.Pos{}))
	for i := range problems {
		problems[i].Rule = cmp.Or(problems[i].Rule, btxml.Structure)
	}
	return problems
}

func sorted(problems source.Problems) source.Problems {
	slices.SortFunc(problems, func(a, b source.Problem) int {
		return cmp.Or(strings.Compare(pathOf(a), pathOf(b)), cmp.Compare(a.Pos.Offset, b.Pos.Offset), strings.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(problems, func(a, b source.Problem) bool { return a.Pos == b.Pos && a.Message == b.Message })
}

func pathOf(problem source.Problem) string {
	if problem.Pos.File == nil {
		return ""
	}
	return problem.Pos.File.Path
}

func plural(n int64, noun string) string { return source.Count(int(n), noun) }
