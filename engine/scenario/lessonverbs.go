package scenario

func lessonVerbs() []Verb {
	return []Verb{
		{
			Name: "lesson", Group: teach, parse: parseLesson,
			makes: []declaration{declare[Lesson](FileOnly)},
			Forms: []Form{{Syntax: "TITLE", Help: "In a file: make the scenario a lesson."}},
		},
		{
			Name: "say", Group: teach, parse: parseSay,
			makes: []declaration{declare[Say](inspecting | Journalled)},
			Forms: []Form{{Syntax: "TEXT", Help: "Show a paragraph of narration."}},
		},
		{
			Name: "page", Group: teach, parse: only(NewPage{}),
			makes: []declaration{declare[NewPage](Moves | FileOnly)},
			Forms: []Form{{Help: "In a lesson: begin a new page, where no command does."}},
		},
		{
			Name: "predict", Group: teach, parse: onNode(Predict{}),
			makes: []declaration{declare[Predict](Moves | FileOnly)},
			Forms: []Form{{Syntax: "NODE", Help: "In a lesson: ask what the node will have done after the commands that follow."}},
		},
		{
			Name: "question", Group: teach, parse: parseQuestion,
			makes: []declaration{declare[Question](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TEXT", Help: "In a lesson: ask for a choice among the answers that follow."}},
		},
		{
			Name: "right", Group: teach, parse: parseRight,
			makes: []declaration{declare[Choice](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TEXT", Help: "Below a question: a right answer."}},
		},
		{
			Name: "wrong", Group: teach, parse: parseWrong,
			makes: []declaration{declare[Choice](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TEXT", Help: "Below a question: a wrong answer."}},
		},
		{
			Name: "because", Group: teach, parse: parseBecause,
			makes: []declaration{declare[Because](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TEXT", Help: "Below an answer: the reply to it. Below a predict: the reply to a guess, in place of bttui's own."}},
		},
		{
			Name: "exercise", Group: teach, parse: parseExercise,
			makes: []declaration{declare[Exercise](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TASK", Help: "In a lesson: have the learner edit the tree until the goals that follow hold."}},
		},
		{
			Name: "goal", Group: teach, parse: parseGoal,
			makes: []declaration{declare[Goal](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TEXT", Help: "Below an exercise: a test of the learner's tree, in the indented lines below."}},
		},
		{
			Name: "hint", Group: teach, parse: parseHint,
			makes: []declaration{declare[Hint](Moves | FileOnly)},
			Forms: []Form{{Syntax: "TEXT", Help: "Below an exercise: help that the learner can ask for."}},
		},
		{
			Name: "phrase", Group: teach, parse: parsePhrase,
			makes: []declaration{declare[Phrase](FileOnly)},
			Forms: []Form{{Syntax: "NAME TEXT", Help: "In a lesson or a project file: translate some of bttui's own words round a lesson."}},
		},
		{
			Name: "show", Group: teach, parse: onNode(Show{}),
			makes: []declaration{declare[Show](FileOnly)},
			Forms: []Form{{Syntax: "NODE", Help: "In a lesson: select the node, and so show its inside, on this page and the later ones."}},
		},
		{
			Name: "view", Group: teach, parse: parseView,
			makes: []declaration{declare[View](FileOnly)},
			Forms: []Form{{Syntax: "diagram|outline", Help: "In a lesson: draw the tree so, on this page and the later ones."}},
		},
		{
			Name: "define", Group: teach, parse: parseDefine,
			makes: []declaration{declare[Define](FileOnly)},
			Forms: []Form{{Syntax: "action|condition|control|decorator NAME", Help: "In a file: define a kind of node, in the indented lines below."}},
		},
	}
}
