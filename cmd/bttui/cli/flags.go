package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/project"
	"bttui/engine/source"
	"bttui/keymap"
	"bttui/views"
	"bttui/views/theme"
	"bttui/views/ui"
)

// treeFlags are the flags that every command which reads a tree takes.
type treeFlags struct {
	tree, library, ros string
	kinds              []*engine.Kind
	models             []string
}

func (f *treeFlags) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&f.tree, "tree", "", "the `ID` of the main tree")
	flags.StringVar(&f.library, "btcpp", "", "the `version` of BehaviorTree.CPP to follow: 3, 4, 4.8 or a release such as 4.8.3")
	flags.StringVar(&f.ros, "ros", "", "the ROS `release` whose Nav2 to follow (default $ROS_DISTRO)")
	flags.StringArrayVar(&f.models, "models", nil, "a palette `file` with a TreeNodesModel; may be repeated")
}

func (f *treeFlags) config(args []string) (project.Config, error) {
	config := project.Config{FS: source.Disk, Tree: f.tree, Kinds: f.kinds, PinRelease: f.ros != ""}
	config.Folders = &project.FolderCache{}
	config.XML.Models = f.models
	config.XML.Prefixes = filepath.SplitList(os.Getenv("AMENT_PREFIX_PATH"))
	if len(args) > 0 {
		config.Path = args[0]
		expectToLoad(config.Path)
	}
	// ROS 1 sets the variable too, to names that mean nothing here.
	config.Release, _ = dialect.ParseRelease(os.Getenv("ROS_DISTRO"))
	config.Installed = dialect.Installed{Version: project.InstalledLibrary(source.Disk, config.XML.Prefixes), Release: config.Release}
	var libraryErr, releaseErr error
	if f.library != "" {
		config.Library, libraryErr = dialect.ParseLibrary(f.library)
		config.XML.Format = config.Library.Format
	}
	if f.ros != "" {
		config.Release, releaseErr = dialect.ParseRelease(f.ros)
	}
	if libraryErr != nil {
		return config, fmt.Errorf("--btcpp: %w", libraryErr)
	}
	return config, releaseErr
}

// secondTreeFlags give the second of two trees a version of its own.
type secondTreeFlags struct {
	library, ros string
}

func (f *secondTreeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.library, "new-btcpp", "", "the `version` of BehaviorTree.CPP for the second tree")
	cmd.Flags().StringVar(&f.ros, "new-ros", "", "the ROS `release` for the second tree")
}

func (f *secondTreeFlags) areGiven() bool { return f.library != "" || f.ros != "" }

func (f *secondTreeFlags) override() (override project.Override, err error) {
	if f.library != "" {
		if override.Library, err = dialect.ParseLibrary(f.library); err != nil {
			return override, fmt.Errorf("--new-btcpp: %w", err)
		}
	}
	if f.ros != "" {
		if override.Release, err = dialect.ParseRelease(f.ros); err != nil {
			return override, fmt.Errorf("--new-ros: %w", err)
		}
	}
	return override, nil
}

// screenFlags are the flags of the commands that open the screen.
type screenFlags struct {
	theme, view string
	showKeys    bool
}

func (f *screenFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.theme, "theme", "auto", "the terminal's background: auto, dark or light")
	cmd.Flags().StringVar(&f.view, "view", "outline", "how the tree is drawn at first: outline or diagram")
	cmd.Flags().BoolVar(&f.showKeys, "show-keys", false, "echo the keys that are pressed, for an audience")
}

func (f *screenFlags) options(cmd *cobra.Command) (views.Options, error) {
	shade, err := theme.ParseShade(f.theme)
	options := views.Options{Shade: shade, ShowKeys: f.showKeys, ASCII: wantsASCII(cmd)}
	if err == nil {
		options.View, err = ui.ParseView(f.view)
	}
	if err == nil && views.HasTerminal() {
		options.Keys, err = keymap.Load()
	}
	return options, err
}
