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
			Forms: []Form{{Syntax: "TEXT", Help: "Show a line of narration."}},
		},
		{
			Name: "predict", Group: teach, parse: onNode(Predict{}),
			makes: []declaration{declare[Predict](Moves | FileOnly)},
			Forms: []Form{{Syntax: "NODE", Help: "In a lesson: ask what the node will have done after the commands that follow."}},
		},
		{
			Name: "show", Group: teach, parse: onNode(Show{}),
			makes: []declaration{declare[Show](FileOnly)},
			Forms: []Form{{Syntax: "NODE", Help: "In a lesson: select the node, and so show its inside, on this page and the later ones."}},
		},
		{
			Name: "define", Group: teach, parse: parseDefine,
			makes: []declaration{declare[Define](FileOnly)},
			Forms: []Form{{Syntax: "action|condition|control|decorator NAME", Help: "In a file: define a kind of node, in the indented lines below."}},
		},
	}
}
