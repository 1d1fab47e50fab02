package report

import (
	"fmt"
	"io"
	"slices"

	"bttui/engine/btxml"
	"bttui/engine/debug"
	"bttui/engine/debug/save"
	"bttui/engine/dialect"
	"bttui/engine/explore/diff"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/engine/suite"
	"bttui/engine/wording"
)

// Diff says that two trees are the same in every run, or prints a scenario on which they differ. Both were loaded with the
// same scenario. Progress goes to diagnostics.
func Diff(out, diagnostics io.Writer, oldFiles, newFiles *project.Loaded, patience Patience) (suite.Verdict, error) {
	before := debug.NewSession(oldFiles, debug.Limits{Search: patience.Bounds})
	after := debug.NewSession(newFiles, debug.Limits{Search: patience.Bounds})
	defer before.Close()
	defer after.Close()
	if err := save.CheckShared(before, after); err != nil {
		return suite.Unusable, err
	}
	var warnings source.Problems
	for _, session := range []*debug.Session{before, after} {
		if err := setUp(session); err != nil {
			return suite.Unusable, err
		}
		warnings = slices.Concat(warnings, session.Built().Warnings, suite.UnsetKeys(session))
	}
	Warn(diagnostics, append(withoutRepeats(warnings), beyondSetUp(newFiles)...))
	watch := patience.begin(diagnostics)
	defer watch.stop()
	comparison := debug.Compare(watch.meter, before, after)
	answer := wording.Compared(comparison, watch.timeLimitHit())
	switch comparison.Verdict {
	case diff.Same:
		return suite.Done, writeAnswer(out, answer)
	case diff.Undecided:
		return suite.Undecided, writeAnswer(out, answer)
	}
	comments := append(answer.Sentences(), flagsToReplay(before.Built(), after.Built())...)
	return suite.Unmet, writeScenario(out, comments, "", slices.Concat(save.SharedSetUp(before, after), comparison.Lines))
}

// withoutRepeats goes by the problems' texts, since each tree has its own copy of a file that they share.
func withoutRepeats(problems source.Problems) source.Problems {
	listed := map[string]bool{}
	return slices.DeleteFunc(problems, func(problem source.Problem) bool {
		isRepeat := listed[problem.Error()]
		listed[problem.Error()] = true
		return isRepeat
	})
}

// flagsToReplay returns some sentences if the two trees have different dialects, which one scenario cannot give them.
func flagsToReplay(before, after *btxml.Built) []string {
	oldFlags, newFlags := dialectFlags(before, "--"), dialectFlags(after, "--")
	if oldFlags == newFlags {
		return nil
	}
	return []string{
		fmt.Sprintf("Run the old tree with %s, and the new one with %s.", oldFlags, newFlags),
		fmt.Sprintf("Side by side, that is: %s %s", oldFlags, dialectFlags(after, "--new-")),
	}
}

func dialectFlags(built *btxml.Built, prefix string) string {
	library := dialect.Library{Format: built.Dialect.Format, Version: built.Dialect.Library}.String()
	if built.Dialect.Format == dialect.Format3 {
		library = "3"
	}
	flags := prefix + "btcpp " + library
	if built.Nav2 {
		flags += " " + prefix + "ros " + built.Dialect.Release.String()
	}
	return flags
}
