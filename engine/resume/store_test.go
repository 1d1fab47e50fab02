package resume_test

import (
	"testing"

	"bttui/engine/resume"
)

func openStore(t *testing.T, path string) *resume.Store {
	t.Helper()
	store, err := resume.Open(path, "Main", nil)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func keep(t *testing.T, store *resume.Store, tick uint32, number int) {
	t.Helper()
	if err := store.Keep(&resume.Bookmark{Version: 1, Tick: tick}, number); err != nil {
		t.Fatal(err)
	}
}

func TestALateWriteDoesNotReplaceANewerBookmark(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	store := openStore(t, "t.xml")
	keep(t, store, 20, 2)
	keep(t, store, 10, 1)
	earlier := openStore(t, "t.xml").Earlier
	if len(earlier) != 1 {
		t.Fatalf("there are %d sessions", len(earlier))
	}
	if mark, err := earlier[0].Read(); err != nil || mark.Tick != 20 {
		t.Errorf("got %+v, %v", mark, err)
	}
}

func TestEachTreeKeepsItsLastFiveSessions(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for range 7 {
		keep(t, openStore(t, "t.xml"), 1, 1)
	}
	keep(t, openStore(t, "other.xml"), 1, 1)
	for path, want := range map[string]int{"t.xml": 5, "other.xml": 1, "new.xml": 0} {
		if got := len(openStore(t, path).Earlier); got != want {
			t.Errorf("%s has %d sessions, want %d", path, got, want)
		}
	}
}

func TestTheSessionsOfARenamedTreeStayWithItsFile(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for _, path := range []string{"t.xml", "other.xml"} {
		if err := openStore(t, path).Keep(&resume.Bookmark{Version: 1, Tree: "Main"}, 1); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		trees []string
		want  int
	}{{trees: []string{"Mission"}, want: 1}, {trees: []string{"Mission", "Main"}, want: 0}} {
		if store, err := resume.Open("t.xml", "Mission", c.trees); err != nil || len(store.Earlier) != c.want {
			t.Errorf("with the trees %v, got %+v, %v", c.trees, store, err)
		}
	}
}
