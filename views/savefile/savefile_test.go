package savefile_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"bttui/keymap"
	"bttui/views/savefile"
	"bttui/views/ui"
)

func finish(reply ui.Reply) ui.Reply {
	for len(reply.Jobs) > 0 {
		reply = reply.Jobs[0].Run()()
	}
	return reply
}

func TestAFileIsReplacedOnlyAfterAYes(t *testing.T) {
	for answer, want := range map[keymap.Action]string{keymap.Accept: "new", keymap.Cancel: "old"} {
		path := filepath.Join(t.TempDir(), "run.bts")
		if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
			t.Fatal(err)
		}
		contents := func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return err
		}
		question := finish(savefile.Save(&ui.Context{}, savefile.File{Path: path, Contents: contents})).Open
		if question == nil {
			t.Fatal("nothing was asked")
		}
		finish(question.Press(ui.Key{Binding: keymap.Binding{Action: answer}, Bound: true}))
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("after %s the file holds %q", answer, got)
		}
	}
}
