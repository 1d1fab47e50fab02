package scenario

import (
	"slices"
	"strings"

	"bttui/engine/source"
)

type (
	// NewPage begins a page of a lesson where nothing else would.
	NewPage struct{}
	// View chooses how a lesson draws the tree, on this page and the later ones.
	View struct{ Diagram bool }
	// Question asks a learner to pick one of the choices that follow it.
	Question struct{ Text string }
	// Choice is a possible answer to the Question above it.
	Choice struct {
		Text  string
		Right bool
	}
	// Because is the reply to the Choice above it, or to any guess at the Predict above it.
	Because struct{ Text string }
	// Exercise asks a learner to edit the tree until the goals that follow it hold.
	Exercise struct{ Task string }
	// Goal is a test of the learner's tree. Its lines are played after the lesson's set-up, in a run of their own.
	Goal struct {
		Text  string
		Lines *[]Line // the indented ones below it; a pointer, so that commands can be compared
	}
	// Hint is help with the Exercise above it, which the learner has to ask for.
	Hint struct{ Text string }
)

// MaxChoices is how many answers a question can offer: one for each digit.
const MaxChoices = 9

func (NewPage) spell(string) string    { return "page" }
func (c Question) spell(string) string { return words("question", c.Text) }
func (c Because) spell(string) string  { return words("because", c.Text) }
func (c Exercise) spell(string) string { return words("exercise", c.Task) }
func (c Goal) spell(string) string     { return words("goal", c.Text) }
func (c Hint) spell(string) string     { return words("hint", c.Text) }

func (c Choice) spell(string) string {
	if c.Right {
		return words("right", c.Text)
	}
	return words("wrong", c.Text)
}

func (c View) spell(string) string {
	if c.Diagram {
		return "view diagram"
	}
	return "view outline"
}

func parseView(c *reader) Command     { return View{Diagram: c.choice("diagram", "outline") == 0} }
func parseQuestion(c *reader) Command { return Question{Text: c.sentence("the question")} }
func parseRight(c *reader) Command    { return Choice{Text: c.sentence("the answer"), Right: true} }
func parseWrong(c *reader) Command    { return Choice{Text: c.sentence("the answer")} }
func parseBecause(c *reader) Command  { return Because{Text: c.sentence("the reason")} }
func parseExercise(c *reader) Command { return Exercise{Task: c.sentence("the task")} }
func parseGoal(c *reader) Command     { return Goal{Text: c.sentence("the goal")} }
func parseHint(c *reader) Command     { return Hint{Text: c.sentence("the hint")} }

// sentence is prose that must be there.
func (c *reader) sentence(what string) string {
	pos := c.pos
	text := c.prose()
	if text == "" {
		c.missing(pos, what)
	}
	return text
}

// parseGoalLines reads the indented lines of the goal at heading. They begin at pos.
func parseGoalLines(heading source.Pos, body string, pos source.Pos) (*[]Line, source.Problems) {
	var lines []Line
	var problems source.Problems
	for text := range strings.Lines(body) {
		line, err := parseAt(strings.TrimSuffix(text, "\n"), pos)
		pos = pos.Add(len(text))
		switch {
		case line.Command == nil:
			problems = append(problems, source.ProblemsOf(err, pos)...)
		case line.Is(PromptOnly | FileOnly):
			problems = append(problems, source.Problemf(line.Pos, "this command cannot be part of a goal; is it indented by mistake?"))
		default:
			lines = append(lines, line)
		}
	}
	if len(problems) == 0 && !slices.ContainsFunc(lines, Line.IsCheck) {
		problems = append(problems, source.Problemf(heading, "this goal checks nothing; indent lines below it such as: expect root success"))
	}
	return &lines, problems
}

// checkLesson reports each part of a question or an exercise that is out of place, and each that lacks its parts.
func checkLesson(lines []Line) (problems source.Problems) {
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		var parts int
		var fault string
		switch line.Command.(type) {
		case Question:
			parts, fault = checkQuestion(lines[i+1:])
		case Exercise:
			parts, fault = checkExercise(lines[i+1:])
		case Predict:
			parts = leading(lines[i+1:], IsA[Because])
		case Choice:
			fault = "an answer belongs right below a question, or another of its answers"
		case Because:
			fault = "because belongs right below an answer, or below a predict"
		case Goal, Hint:
			fault = "this belongs below an exercise, its say lines, or another of its goals and hints"
		}
		if fault != "" && len(problems) < maxProblems {
			problems = append(problems, source.Problemf(line.Pos, "%s", fault))
		}
		i += parts
	}
	return problems
}

// checkQuestion counts the lines that belong to a question, among those after it.
func checkQuestion(after []Line) (parts int, fault string) {
	parts = leading(after, func(line Line) bool { return IsA[Choice](line) || IsA[Because](line) })
	choices := CommandsIn[Choice](after[:parts])
	switch {
	case len(choices) < 2 || len(choices) > MaxChoices:
		fault = "a question needs from 2 to 9 answers right below it, each a line that begins with right or wrong"
	case !slices.ContainsFunc(choices, func(choice Choice) bool { return choice.Right }):
		fault = "none of this question's answers is right"
	case IsA[Because](after[0]):
		fault = "a because belongs below one of this question's answers"
	}
	return parts, fault
}

func checkExercise(after []Line) (parts int, fault string) {
	parts = ExerciseLength(after)
	if !slices.ContainsFunc(after[:parts], IsA[Goal]) {
		fault = "an exercise needs at least one goal below it"
	}
	return parts, fault
}

// ExerciseLength counts the lines that belong to an exercise, among those after it: narration, and then goals and hints.
func ExerciseLength(after []Line) int {
	narration := leading(after, IsA[Say])
	return narration + leading(after[narration:], func(line Line) bool { return IsA[Goal](line) || IsA[Hint](line) })
}

// leading counts the lines of some sort at the start.
func leading(lines []Line, isOfSort func(Line) bool) (count int) {
	for count < len(lines) && isOfSort(lines[count]) {
		count++
	}
	return count
}

// IsA reports whether a line's command is of a type.
func IsA[C Command](line Line) bool {
	_, matches := line.Command.(C)
	return matches
}

// CommandsIn returns the commands of a type among some lines.
func CommandsIn[C Command](lines []Line) (commands []C) {
	for _, line := range lines {
		if command, matches := line.Command.(C); matches {
			commands = append(commands, command)
		}
	}
	return commands
}
