package trees_test

import (
	"strings"
	"testing"

	"bttui/engine/debug/lesson/exercise"
	"bttui/engine/project"
	"bttui/engine/scenario"
	"bttui/trees"
)

// attempt is a learner's edit of an exercise's tree: pairs of a text and what takes its place.
type attempt []string

// around puts a leaf inside some tags, of which the first is the outermost.
func around(leaf string, tags ...string) attempt { return across(leaf, leaf, tags...) }

// across puts some tags round the leaves from first to last.
func across(first, last string, tags ...string) attempt {
	var opening, closing string
	for _, tag := range tags {
		opening += "<" + tag + ">"
		closing = "</" + strings.Fields(tag)[0] + ">" + closing
	}
	return attempt{"<" + first + "/>", opening + "<" + first + "/>", "<" + last + "/>", "<" + last + "/>" + closing}
}

func (a attempt) and(other attempt) attempt { return append(a, other...) }

const (
	timeout  = `Timeout msec="2000"`
	delay    = `Delay delay_msec="500"`
	retry    = `RetryUntilSuccessful num_attempts="3"`
	cooldown = `Cooldown cooldown_sec="3"`
)

var attempts = map[string]struct{ solutions, cheats map[string]attempt }{
	"give-up": {
		solutions: map[string]attempt{"a Timeout": around("Grasp", timeout)},
		cheats: map[string]attempt{
			"no grasp":                 {"<Grasp/>", "<AlwaysFailure/>"},
			"a namesake that fails":    {"<Grasp/>", `<AlwaysFailure name="Grasp"/>`},
			"too short":                around("Grasp", `Timeout msec="1500"`),
			"too long":                 around("Grasp", `Timeout msec="2100"`),
			"a misspelt port":          around("Grasp", `Timeout mesc="2000"`),
			"a misspelt decorator":     around("Grasp", `Timout msec="2000"`),
			"the failure hidden":       around("Grasp", "ForceSuccess", timeout),
			"it always fails":          around("Grasp", "ForceFailure", timeout),
			"the approach is timed":    across("Approach", "Grasp", `Timeout msec="3000"`, "Sequence"),
			"the lift is timed":        across("Grasp", "Lift", timeout, "Sequence"),
			"a long limit on the lift": around("Grasp", timeout).and(around("Lift", `Timeout msec="600000"`)),
		},
	},
	"settle": {
		solutions: map[string]attempt{
			"a Delay":          around("LetGo", delay),
			"a Delay for both": across("LetGo", "Retreat", delay, "Sequence"),
			"a Sleep":          {"<LetGo/>", `<Sleep msec="500"/><LetGo/>`},
		},
		cheats: map[string]attempt{
			"the lowering waits":    around("Lower", delay),
			"the retreat waits":     around("Retreat", delay),
			"too short":             around("LetGo", `Delay delay_msec="400"`),
			"a Timeout":             around("LetGo", `Timeout msec="500"`),
			"it lets go regardless": around("LetGo", delay).and(around("Lower", "ForceSuccess")),
			"timed from the start":  across("Lower", "LetGo", "Parallel").and(around("LetGo", `Delay delay_msec="1500"`)),
			"the lowering is cut":   around("LetGo", delay).and(around("Lower", `Timeout msec="20000"`)),
		},
	},
	"try-again": {
		solutions: map[string]attempt{"a Retry": across("Align", "PlugIn", retry, "Sequence")},
		cheats: map[string]attempt{
			"it does not align":  around("PlugIn", retry),
			"it retries it all":  across("Align", "Charge", retry, "Sequence"),
			"two attempts":       across("Align", "PlugIn", `RetryUntilSuccessful num_attempts="2"`, "Sequence"),
			"four attempts":      across("Align", "PlugIn", `RetryUntilSuccessful num_attempts="4"`, "Sequence"),
			"no limit":           across("Align", "PlugIn", `RetryUntilSuccessful num_attempts="-1"`, "Sequence"),
			"the failure hidden": across("Align", "PlugIn", "ForceSuccess", retry, "Sequence"),
			"always three times": across("Align", "PlugIn", `Repeat num_cycles="3"`, "ForceSuccess", "Sequence"),
		},
	},
	"guard": {
		solutions: map[string]attempt{"a ReactiveSequence": across("IsPathClear", "Drive", "ReactiveSequence")},
		cheats: map[string]attempt{
			"all is reactive":       {"Sequence>", "ReactiveSequence>"},
			"a plain Sequence":      across("IsPathClear", "Drive", "Sequence"),
			"a Timeout":             around("Drive", timeout),
			"it never drives":       around("IsPathClear", "ForceFailure"),
			"the guard is ignored":  across("IsPathClear", "Drive", "ReactiveSequence").and(around("IsPathClear", "ForceSuccess")),
			"the guard comes first": {"<IsPathClear/>", "", "<Undock/>", "<ReactiveSequence><IsPathClear/><Sequence><Undock/>", "<Drive/>", "<Drive/></Sequence></ReactiveSequence>"},
			"a limit as well":       across("IsPathClear", "Drive", `Timeout msec="60000"`, "ReactiveSequence"),
		},
	},
	"quiet": {
		solutions: map[string]attempt{
			"ForceSuccess": around("Honk", "ForceSuccess", cooldown),
			"a Fallback":   {"<Honk/>", "<Fallback><" + cooldown + "><Honk/></Cooldown><AlwaysSuccess/></Fallback>"},
		},
		cheats: map[string]attempt{
			"a bare Cooldown":        around("Honk", cooldown),
			"nested the other way":   around("Honk", cooldown, "ForceSuccess"),
			"a Delay":                around("Honk", `Delay delay_msec="2000"`),
			"only once":              around("Honk", "RunOnce"),
			"too short":              around("Honk", "ForceSuccess", `Cooldown cooldown_sec="2.5"`),
			"a failed drive ignored": around("Honk", "ForceSuccess", cooldown).and(around("DriveOn", "ForceSuccess")),
			"every third stretch": {
				"<Honk/>", `<ForceSuccess><Honk _skipIf="n != 0"/></ForceSuccess><Script code="n := n == 2 ? 0 : n + 1"/>`,
				"<Repeat ", `<Sequence><Script code="n := 0"/><Repeat `, "</Repeat>", "</Repeat></Sequence>",
			},
		},
	},
}

// unmetGoal returns the first goal of an exercise that an attempt does not meet, or nil.
func unmetGoal(t *testing.T, name string, edits attempt) *exercise.Mark {
	t.Helper()
	lesson, err := trees.Course().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	given, _ := trees.FS.ReadFile(lesson.Path)
	xml := string(given)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(xml, edits[i]) {
			t.Fatalf("the tree has no %s", edits[i])
		}
		xml = strings.ReplaceAll(xml, edits[i], edits[i+1])
	}
	config := trees.Course().Given(lesson, project.Config{Given: map[string]string{lesson.Path: xml}})
	files := project.Load(config)
	if files.Err != nil {
		t.Fatal(files.Err)
	}
	for _, goal := range scenario.CommandsIn[scenario.Goal](files.Scenario) {
		if mark := exercise.Judge(files, goal, nil); mark.Verdict != exercise.Holds {
			return &mark
		}
	}
	return nil
}

func TestOnlyASolutionMeetsTheGoalsOfAnExercise(t *testing.T) {
	for _, lesson := range trees.Lessons() {
		if !lesson.HasExercise {
			continue
		}
		known := attempts[lesson.Name]
		if len(known.solutions) == 0 || len(known.cheats) == 0 {
			t.Errorf("%s needs a solution and a cheat in this test", lesson.Name)
			continue
		}
		known.cheats["as given"] = nil
		for name, solution := range known.solutions {
			t.Run(lesson.Name+"/"+name, func(t *testing.T) {
				if unmet := unmetGoal(t, lesson.Name, solution); unmet != nil {
					t.Errorf("%s: %s", unmet.Goal.Text, unmet.Failure.Message)
				}
			})
		}
		for name, cheat := range known.cheats {
			t.Run(lesson.Name+"/"+name, func(t *testing.T) {
				if unmet := unmetGoal(t, lesson.Name, cheat); unmet == nil || unmet.Verdict != exercise.Fails {
					t.Errorf("it does not fail: %+v", unmet)
				}
			})
		}
	}
}
