package simulation

import (
	"strings"
	"testing"

	"bttui/engine/source"
)

func TestEditorGetsThePathAsAnArgument(t *testing.T) {
	pos := source.Pos{File: &source.File{Path: "/a/$(x); -b.xml", Text: "\n <A/>"}, Offset: 2}
	for editor, want := range map[string]string{"vim -u NONE": "+2|/a/$(x); -b.xml", "code --wait": "--goto|/a/$(x); -b.xml:2:2"} {
		cmd, err := editorCommand(editor, pos)
		if err != nil || strings.Join(cmd.Args, "|") != "sh|-c|"+editor+` "$@"|sh|`+want {
			t.Errorf("%q, %v", cmd.Args, err)
		}
	}
}
