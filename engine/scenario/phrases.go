package scenario

import (
	"maps"
	"slices"
	"strings"

	"bttui/engine/pattern"
	"bttui/engine/spelling"
)

// Phrase replaces some of the words that bttui puts round a lesson, so that a course can be in any language.
type Phrase struct {
	Name PhraseName
	Text string
}

// PhraseName names one of the things that a lesson says by itself.
type PhraseName string

// The phrases.
const (
	PhraseGoOn          PhraseName = "go-on"
	PhraseMore          PhraseName = "more"
	PhraseEnd           PhraseName = "end"
	PhraseExperimenting PhraseName = "experimenting"
	PhrasePutOff        PhraseName = "put-off"
	PhraseEdited        PhraseName = "edited"
	PhraseNext          PhraseName = "next"
	PhrasePredict       PhraseName = "predict"
	PhraseRight         PhraseName = "right"
	PhraseWrong         PhraseName = "wrong"
	PhraseAnswer        PhraseName = "answer"
	PhraseEdit          PhraseName = "edit"
	PhraseSetAside      PhraseName = "set-aside"
	PhraseUnsolved      PhraseName = "unsolved"
	PhraseSolved        PhraseName = "solved"
	PhraseHint          PhraseName = "hint"
	PhraseChoose        PhraseName = "choose"
	PhraseShowMe        PhraseName = "show-me"
	PhraseExperiment    PhraseName = "experiment"
)

// EnglishPhrases has each phrase as it comes. A word in braces is filled in. A guess goes by the name of its outcome.
var EnglishPhrases = map[PhraseName]string{
	PhraseGoOn:          "{key} goes on",
	PhraseMore:          "{key} shows the rest.",
	PhraseEnd:           "The end. {key} lists the lessons; any other key experiments.",
	PhraseExperimenting: "You are experimenting. {key} returns to the lesson.",
	PhrasePutOff:        "Experiment as you like. {key} asks the question again.",
	PhraseEdited:        "This page was written for the tree as it was before you edited it.",
	PhraseNext:          "Next: {steps}.",
	PhrasePredict:       "Predict: what will {node} do?",
	PhraseRight:         "Right.",
	PhraseWrong:         "Not quite.",
	PhraseAnswer:        "The answer is: {answer}",
	PhraseEdit:          "{key} edits {file}",
	PhraseSetAside:      "Your edit is kept as {file}",
	PhraseUnsolved:      "Each save is checked. {key} shows the run that fails.",
	PhraseSolved:        "Solved!",
	PhraseHint:          "{key} gives a hint.",
	PhraseChoose:        "answer",
	PhraseShowMe:        "show me",
	PhraseExperiment:    "experiment",
	"success":           "succeeds",
	"failure":           "fails",
	"running":           "is running",
	"halted":            "is halted",
	"unticked":          "not ticked",
	"skipped":           "skipped",
}

// Blank matches a word of a phrase that is filled in.
var Blank = pattern.Lazy(`\{[a-z]+\}`)

func (c Phrase) spell(string) string { return words("phrase", string(c.Name), c.Text) }

func parsePhrase(c *reader) Command {
	var names []string
	for name := range maps.Keys(EnglishPhrases) {
		names = append(names, string(name))
	}
	slices.Sort(names)
	c.offerKeywords(names...)
	name := c.word("the phrase's name")
	english, known := EnglishPhrases[PhraseName(name.Text)]
	if !known {
		c.fail(name.Pos, "there is no phrase %q%s", name.Text, spelling.Suggest(name.Text, slices.Values(names)))
	}
	pos := c.pos
	text := c.sentence("the text")
	for _, blank := range Blank().FindAllString(text, -1) {
		if !strings.Contains(english, blank) {
			c.fail(pos.Add(strings.Index(text, blank)), "this phrase has no %s; in English it is: %s", blank, english)
		}
	}
	return Phrase{Name: PhraseName(name.Text), Text: text}
}
