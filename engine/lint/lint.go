// Package lint finds what is wrong with a tree without running it: what the library would refuse, which
// loading has already seen, and what would run but not as its author meant.
package lint

import (
	"cmp"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/btxml"
	"bttui/engine/outlook"
	"bttui/engine/project"
	"bttui/engine/source"
)

// Level is how sure and how grave a finding is.
type Level uint8

// The levels.
const (
	Warning Level = iota
	Error         // The library would refuse the file, or throw.
)

var levelNames = [...]string{Warning: "warning", Error: "error"}

func (l Level) String() string { return levelNames[l] }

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
	possible, evident *outlook.Outlook
	*keyUses
	silences
	findings source.Problems
	quota    source.Quota

	// These are nil until they are first wanted.
	knownActivity *activity
	innerKeys     map[string][]blackboard.Slot
}

// placed names a node with its place, in a finding about another.
func (c *checker) placed(spec, subject *engine.Spec) string {
	return spec.Label() + " (" + spec.Pos.SeenFrom(subject.Pos) + ")"
}

func (c *checker) report(rule source.Rule, spec *engine.Spec, format string, args ...any) {
	if c.quota.IsFull(rule) {
		return
	}
	if finding := rule.Problemf(spec.Pos, format, args...); !c.cover(finding) {
		c.findings = c.quota.Append(c.findings, finding)
	}
}

// Tree returns what is wrong with a tree besides what its loading reported, less what comments silence. The
// robot's program is taken to fill hostKeys.
func Tree(built *btxml.Built, hostKeys []string) source.Problems {
	silenced := silencesOf(built.File)
	return slices.Concat(slices.DeleteFunc(built.Refusals(), silenced.cover), checkTree(built, hostKeys, silenced))
}

func checkTree(built *btxml.Built, hostKeys []string, silenced silences) source.Problems {
	c := &checker{
		Built:    built,
		possible: outlook.Possible(built.Tree),
		evident:  outlook.Evident(built.Tree),
		keyUses:  usesOf(built.Tree),
		silences: silenced,
	}
	c.addHostKeys(built.Board, hostKeys)
	c.checkLimits()
	c.checkKeys()
	for spec := range built.All() {
		if spec.Fault != "" {
			continue
		}
		for _, check := range nodeChecks {
			check(c, spec)
		}
	}
	return c.findings
}

// nodeChecks each look at one node that can run. They know no kind by name, and go by its engine.Traits.
var nodeChecks = []func(*checker, *engine.Spec){
	(*checker).checkLists,
	(*checker).checkRefusedChildren,
	(*checker).checkThresholds,
	(*checker).checkReactive,
	(*checker).checkReset,
	(*checker).checkGuards,
	(*checker).checkLoop,
	(*checker).checkTimeout,
	(*checker).checkReached,
	(*checker).checkBraces,
	(*checker).checkScripts,
	(*checker).checkSetBlackboard,
	(*checker).checkKnownBugs,
	(*checker).checkNavigatorKeys,
	(*checker).checkReadOnce,
	(*checker).checkMessageTypes,
}

// mostUnbuilt bounds the work on a chain of calls, in which one fault stops every tree above it.
const mostUnbuilt = 100

// File returns all that is wrong with a file's trees, in order. With no tree among the choices, it looks
// at each, and at a subtree as its callers in the file call it.
func File(loader *btxml.Loader, path string, settings project.Settings) source.Problems {
	choices := settings.Choices
	file, err := loader.Open(path)
	if err == nil {
		file, err = file.InFormatFor(choices)
	}
	if err != nil {
		return sorted(underRules(err))
	}
	ids := []string{choices.Tree}
	if choices.Tree == "" {
		uncalled, called := file.Candidates()
		ids = slices.Concat(uncalled, called)
	}
	problems := append(faultyDirectives(file), file.Warnings...)
	silenced := silencesOf(file)
	visited := map[string]bool{}
	verified := false
	unbuilt := 0
	for _, id := range ids {
		if visited[id] {
			continue
		}
		if unbuilt == mostUnbuilt {
			problems[len(problems)-1].Message += "; with 100 trees that cannot be built, the rest of the file is not checked"
			break
		}
		choices.Tree = id
		built, err := file.Build(choices)
		problems = append(problems, underRules(err)...)
		if built == nil {
			unbuilt++
			continue
		}
		if !verified {
			problems = append(problems, built.Refusals()...)
			verified = true
		}
		problems = append(problems, built.Warnings[len(built.File.Warnings):]...)
		problems = append(problems, checkTree(built, settings.HostKeys, silenced)...)
		for spec := range built.All() {
			if spec.Kind.Category == engine.SubTree {
				visited[spec.Type] = true
			}
		}
	}
	return sorted(slices.DeleteFunc(problems, func(problem source.Problem) bool { return problem.Rule == "" || silenced.cover(problem) }))
}

// underRules returns the problems of an error, with the rule Structure for those that name none.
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
