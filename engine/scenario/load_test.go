package scenario

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"bttui/engine/source"
)

func TestALongChainOfIncludesIsNoCycle(t *testing.T) {
	for length, want := range map[int]string{100: "<nil>", 1_500: "nest deeper than the limit"} {
		files := fstest.MapFS{fmt.Sprint(length, ".bts"): {Data: []byte("tick")}}
		for i := range length {
			files[fmt.Sprint(i, ".bts")] = &fstest.MapFile{Data: fmt.Appendf(nil, "include %d.bts", i+1)}
		}
		if _, err := Load(source.NewFiles(files), "0.bts"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("for %d files, got %v", length, err)
		}
	}
}
