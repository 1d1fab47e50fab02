package wording

import (
	"fmt"
	"slices"
	"time"

	"bttui/engine"
	"bttui/engine/explore"
	"bttui/engine/explore/diff"
	"bttui/engine/explore/world"
	"bttui/engine/prose"
	"bttui/engine/scenario"
)

const bothDoTheSame = "both start and halt the same actions with the same ports, and give the same result, at the same times."

// Compared says what came of a `diff`. timeLimit is as for Plan.
func Compared(c *diff.Comparison, timeLimit time.Duration) SearchAnswer {
	if c.Verdict == diff.Differ {
		return differing(c)
	}
	answer := SearchAnswer{Details: withoutRepeats(slices.Concat(flaws(c.Old.Flaws), flaws(c.New.Flaws)))}
	switch {
	case c.Verdict == diff.Same && c.Method == diff.Identical:
		answer.Headline = "Same: the two trees differ in nothing but names and layout."
		return answer
	case c.Verdict == diff.Same && c.Method == diff.Locally:
		answer.Headline = "Same: in every run, " + bothDoTheSame
		answer.Details = append(answer.Details, "The nodes whose code may differ do the same whatever the rest of the tree does, so this assumes nothing of the leaves.")
		return answer
	case c.IsOfOneRun():
		answer.Headline = "Same, " + oneRun
		answer.Details = append(answer.Details, howToWiden)
	case c.Verdict == diff.Same && len(c.Old.Mocked)+len(c.New.Mocked) > 0:
		answer.Headline = "Same: in every run that the mocks allow, " + bothDoTheSame
	case c.Verdict == diff.Same:
		answer.Headline = "Same: in every run, " + bothDoTheSame
	default:
		answer.Headline = "Undecided: " + leftUncompared(c, timeLimit)
	}
	answer.Premises = assumptions([]*engine.Tree{c.Old.Tree, c.New.Tree}, []*world.Premises{&c.Old.Premises, &c.New.Premises})
	return answer
}

func leftUncompared(c *diff.Comparison, timeLimit time.Duration) string {
	for i, subject := range []*diff.Subject{&c.Old, &c.New} {
		switch {
		case subject.Rewired != nil:
			return rewired(subject, namesIn(c).first[i])
		case subject.RestsOn != 0:
			return "no run differs, but " + whyNoProof(subject.Tree, subject.RestsOn)
		case subject.Raised != nil:
			return fmt.Sprintf("no run differs, but some end in an error in both trees, and nothing after it was compared: %s: %s", subject.Raised.Node.Pos, subject.Raised)
		}
	}
	switch c.End {
	case explore.Exhausted:
		return "no run differs, but something must be mended before that counts as a proof."
	case explore.Found:
		return "the search found a difference that no one scenario could repeat in both trees."
	default:
		return fmt.Sprintf("the search %s after %s. No run differs in its first %s.",
			gaveUp(c.End, timeLimit), prose.Count(c.States, "state"), prose.Count(c.Instants, "tick"))
	}
}

func rewired(subject *diff.Subject, name string) string {
	wire := subject.Rewired
	writer, reader := subject.Tree.Spec(wire.From), subject.Tree.Called(wire.To)
	if wire.ToPort != "" {
		reader = fmt.Sprintf("the port “%s” of %s", wire.ToPort, reader)
	}
	return fmt.Sprintf("no run differs, but a value may. Only in %s does %s read the “%s” of %s as it is written at %s. "+
		"bttui does not work such values out; to follow this one, add: mock %s success with %[3]s=VALUE",
		name, reader, wire.FromPort, subject.Tree.Called(wire.From), writer.Pos, scenario.Quote(writer.Label()))
}

func differing(c *diff.Comparison) SearchAnswer {
	names := namesIn(c)
	answer := SearchAnswer{
		Headline: "They differ " + firstDifference(c.Difference, names) + ".",
		Details:  withoutRepeats(slices.Concat(flaws(c.Old.Flaws), flaws(c.New.Flaws))),
	}
	before, after := ending(c.Old.Ending), ending(c.New.Ending)
	eitherEnds := c.Old.Ending.Sort != diff.Nothing || c.New.Ending.Sort != diff.Nothing
	if eitherEnds && before != after {
		answer.Details = append(answer.Details, fmt.Sprintf("Played on, %s %s, and %s %s.", names.first[0], before, names.later[1], after))
	}
	if c.MayBeLonger {
		answer.Premises = append(answer.Premises, "The trees have too many states to rule out an earlier difference.")
	}
	for _, subject := range []*diff.Subject{&c.Old, &c.New} {
		answer.Premises = append(answer.Premises, doubts(subject.Tree, &subject.Premises)...)
		if len(subject.Guesses) > 0 {
			answer.Premises = append(answer.Premises, "It rests on guesses about "+typesOf(subject.Tree, subject.Guesses, mostNamed)+".")
		}
	}
	answer.Premises = withoutRepeats(answer.Premises)
	return answer
}

// treeNames are what to call the old and the new tree at the start of a sentence, and later in it.
type treeNames struct{ first, later [2]string }

func namesIn(c *diff.Comparison) treeNames {
	if c.Old.Name == "" {
		return treeNames{first: [2]string{"the old tree", "the new tree"}, later: [2]string{"the old one", "the new one"}}
	}
	given := [2]string{c.Old.Name, c.New.Name}
	return treeNames{first: given, later: given}
}

// FirstDifference says when two runs first differ and how, as in "at 1.500 s: a.xml halts Grasp, and b.xml does not".
func FirstDifference(d *diff.Difference, names [2]string) string {
	return firstDifference(d, treeNames{first: names, later: names})
}

func firstDifference(d *diff.Difference, names treeNames) string {
	first, later := names.first, names.later
	var how string
	switch before, after := d.Old, d.New; {
	case after.Sort == diff.Nothing:
		how = fmt.Sprintf("%s %s, and %s does not", first[0], deed(before), later[1])
	case before.Sort == diff.Nothing:
		how = fmt.Sprintf("%s %s, and %s does not", first[1], deed(after), later[0])
	case before.Sort == after.Sort && before.Call.Name == after.Call.Name && before.Call.Name != "":
		how = fmt.Sprintf("%s %s with %s, and %s with %s", first[0], deed(before), onlyIn(before.Call, after.Call), later[1], onlyIn(after.Call, before.Call))
	default:
		how = fmt.Sprintf("%s %s, and %s %s", first[0], deed(before), later[1], deed(after))
	}
	return fmt.Sprintf("at %s: %s", d.Time, how)
}

func deed(d diff.Deed) string {
	switch d.Sort {
	case diff.Starts:
		return "starts " + d.Call.Name
	case diff.Halts:
		return "halts " + d.Call.Name
	case diff.Returns:
		return "returns " + d.Result.String()
	default:
		return fmt.Sprintf("raises an error (%s)", d.Err)
	}
}

func ending(d diff.Deed) string {
	if d.Sort == diff.Nothing {
		return "is still running at " + d.Time.String()
	}
	return fmt.Sprintf("%s at %s", deed(d), d.Time)
}

// onlyIn lists the arguments of one call that another lacks.
func onlyIn(call, other diff.Call) string {
	var own []string
	for _, argument := range call.Arguments {
		switch {
		case slices.Contains(other.Arguments, argument):
		case argument.Key != "":
			own = append(own, fmt.Sprintf("%s={%s}%s", argument.Port, argument.Key, scopeOf(argument, other)))
		default:
			own = append(own, fmt.Sprintf("%s=%s", argument.Port, argument.Value))
		}
	}
	if len(own) == 0 {
		return "no such port"
	}
	return prose.List(own, mostNamed)
}

// scopeOf tells a key from another of the same name and port.
func scopeOf(argument diff.Argument, other diff.Call) string {
	isTwin := func(twin diff.Argument) bool { return twin.Port == argument.Port && twin.Key == argument.Key }
	switch {
	case !slices.ContainsFunc(other.Arguments, isTwin):
		return ""
	case argument.Depth == 0:
		return " of the main tree"
	}
	return fmt.Sprintf(" of a subtree %s down", prose.Count(argument.Depth, "level"))
}
