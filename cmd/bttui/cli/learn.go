package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bttui/engine/atomicfile"
	"bttui/engine/debug/lesson/course"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/trees"
	"bttui/views"
	"bttui/views/report"
)

// learnCommand holds the flags of bttui learn.
type learnCommand struct {
	tree       *treeFlags
	screen     screenFlags
	copyFolder string
	solution   string
	afresh     bool
}

func newLearn(tree *treeFlags) *cobra.Command {
	c := &learnCommand{tree: tree}
	cmd := &cobra.Command{
		Use:   "learn [FOLDER] [LESSON]",
		Short: "Take the lessons and exercises on ticks, decorators, timeouts and halts",
		Long: "Runs a lesson, given by its number or name, in the debugger. With none it lists them, and marks those that are done.\n" +
			"FOLDER is a course of your own, in place of the one that is built in.\n\n" +
			"Exit status of --check: 0 every goal holds; 1 one does not; 2 bad usage or input; 4 a proof gave up.",
		Example: "  bttui learn\n  bttui learn 4\n  bttui learn delay --copy mine\n  bttui learn ./week1\n  bttui learn 16 --check handed-in.xml",
		Args:    cobra.MaximumNArgs(2),
		RunE:    c.run,
	}
	c.screen.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.copyFolder, "copy", "", "copy the lesson's files into this `folder`, to edit them")
	flags.StringVar(&c.solution, "check", "", "judge this tree `file` by the goals of the lesson's exercise")
	flags.BoolVar(&c.afresh, "afresh", false, "set your edits of the exercise aside, and start from its own tree")
	cmd.MarkFlagsMutuallyExclusive("copy", "check", "afresh")
	return cmd
}

func (c *learnCommand) run(cmd *cobra.Command, args []string) error {
	config, configErr := c.tree.config(nil)
	options, optionsErr := c.screen.options(cmd)
	lessons, lesson, findErr := findLesson(args)
	if err := errors.Join(configErr, optionsErr, findErr); err != nil {
		return err
	}
	for _, flag := range []string{"copy", "check", "afresh"} {
		if lesson == nil && cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s needs a lesson", flag)
		}
	}
	switch {
	case c.copyFolder != "":
		return c.copy(cmd, lessons, *lesson, config)
	case (c.solution != "" || c.afresh) && !lesson.HasExercise:
		return fmt.Errorf("lesson %s has no exercise", lesson.Number)
	case c.solution != "":
		return c.check(cmd, lessons, *lesson, config)
	case c.afresh:
		return startAfresh(cmd, lessons, *lesson, config)
	case lesson == nil && !views.HasTerminal():
		return report.Lessons(cmd.OutOrStdout(), lessons)
	}
	options.Course = lessons
	options.Lesson = lesson
	return views.Run(config, options)
}

// findLesson returns the course that the arguments name, and its lesson or nil. A lone word is a built-in lesson if it
// can be, so a folder of the same name is written as ./NAME.
func findLesson(args []string) (*course.Course, *course.Lesson, error) {
	lessons := trees.Course()
	if len(args) == 0 {
		return lessons, nil, nil
	}
	lesson, notBuiltIn := lessons.Find(args[0])
	if notBuiltIn == nil && len(args) == 1 {
		return lessons, &lesson, nil
	}
	if info, err := os.Stat(args[0]); err != nil || !info.IsDir() {
		if len(args) == 1 && filepath.Base(args[0]) == args[0] && err != nil {
			return nil, nil, notBuiltIn
		}
		return nil, nil, fmt.Errorf("%s is not a folder; a course is a folder of lessons, and one lesson opens with: bttui FILE.xml", args[0])
	}
	lessons, err := course.Read(source.Disk, args[0])
	if err != nil || len(args) == 1 {
		return lessons, nil, err
	}
	lesson, err = lessons.Find(args[1])
	return lessons, &lesson, err
}

// copy writes nothing if any of the files is there already with other contents.
func (c *learnCommand) copy(cmd *cobra.Command, lessons *course.Course, lesson course.Lesson, config project.Config) error {
	files, err := lessons.Files(lesson, config)
	if err != nil {
		return err
	}
	folder := filepath.Join(c.copyFolder, "lessons")
	for path, text := range files {
		if there, err := os.ReadFile(filepath.Join(folder, path)); err == nil && string(there) != text {
			return fmt.Errorf("%s exists, and differs from the lesson's", filepath.Join(folder, path))
		}
	}
	for path, text := range files {
		target := filepath.Join(folder, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), atomicfile.WriteText(target, text, true)); err != nil {
			return err
		}
	}
	copied := operand(filepath.Join(folder, filepath.Base(lesson.Path)))
	cmd.Println(source.Printable("Copied. Open it with: " + c.tree.commandLine(cmd, copied)))
	return nil
}

// check judges a learner's tree by the author's own scenario, which the learner cannot have changed.
func (c *learnCommand) check(cmd *cobra.Command, lessons *course.Course, lesson course.Lesson, config project.Config) error {
	solution, err := source.NewFiles(source.Disk).Read(c.solution)
	if err != nil {
		return err
	}
	config = lessons.Given(lesson, config)
	config.Given = map[string]string{config.Path: solution.Text}
	files := project.Load(config)
	if files.Err != nil {
		problems := source.ProblemsOf(files.Err, source.Pos{})
		for i, problem := range problems {
			if problem.Pos.File != nil && problem.Pos.File.Path == config.Path {
				problems[i].Pos.File = solution
			}
		}
		return problems
	}
	return exit(report.Goals(cmd.OutOrStdout(), files))
}

func startAfresh(cmd *cobra.Command, lessons *course.Course, lesson course.Lesson, config project.Config) error {
	sitting, err := lessons.Open(lesson, config)
	if err != nil {
		return err
	}
	setAside, err := sitting.StartAfresh()
	for _, path := range setAside {
		cmd.Println(source.Printable("Your edit is kept as " + path))
	}
	if err == nil {
		cmd.Println(source.Printable(sitting.Config.Path + " is the exercise's own tree."))
	}
	return err
}

// completeLesson offers the built-in lessons or, after a folder, that course's. A word with a slash is a folder.
func completeLesson(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 && strings.ContainsAny(typed, "./") {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	lessons, chosen, err := findLesson(args)
	if err != nil || chosen != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []string
	for _, lesson := range lessons.Lessons {
		names = append(names, cobra.CompletionWithDesc(lesson.Name, source.Printable(lesson.Title)))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
