package supply

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"bttui/engine/atomicfile"
	"bttui/engine/debug"
	"bttui/engine/project"
	"bttui/engine/replay"
	"bttui/engine/scenario"
	"bttui/engine/task"
)

// ProjectPath returns that of the project file or, if there is none yet, that of a new one beside the tree.
func ProjectPath(files *project.Loaded) string {
	return cmp.Or(files.Project, filepath.Join(filepath.Dir(files.Config.Path), project.FileName))
}

// KeepInProject writes some answers for kinds into the project file, which it creates if need be. The session takes
// them for the project's when it reloads.
func KeepInProject(meter *task.Meter, session *debug.Session, answers []replay.Input) (debug.Result, error) {
	path := ProjectPath(session.Files())
	meter.Report(func() task.Progress { return task.Progress{Stage: task.Saving} })
	return debug.Result{}, task.Complete(meter, func() error {
		text, err := textOf(path)
		if err != nil {
			return err
		}
		var rows []string
		for row := range strings.Lines(text) {
			rows = append(rows, strings.TrimSuffix(row, "\n"))
		}
		for _, answer := range answers {
			rows = withMock(rows, answer.Line)
		}
		return atomicfile.WriteText(path, strings.Join(rows, "\n")+"\n", true)
	})
}

// withMock puts a mock in place of the last line with the same selector, else of the guess that init wrote for it, else
// at the end.
func withMock(rows []string, mock scenario.Line) []string {
	isFor := func(row string) bool {
		line, _ := scenario.Parse(row) // What does not parse, such as the inside of a definition, is no mock.
		return isMock(line) && line.Node.Text == mock.Node.Text
	}
	isGuessFor := func(row string) bool {
		line, isComment := strings.CutPrefix(row, "#")
		return isComment && strings.Contains(line, "# guess") && isFor(line)
	}
	for _, isReplaced := range []func(string) bool{isFor, isGuessFor} {
		for i, row := range slices.Backward(rows) {
			if isReplaced(row) {
				rows[i] = mock.String()
				return rows
			}
		}
	}
	return append(rows, mock.String())
}
