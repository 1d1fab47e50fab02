package blackboard

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

func TestJoinNeverChangesATextThatItHasHandedOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var board Board
	texts := []string{strings.Repeat("x", shortText-3)}
	copies := []string{texts[0]}
	for range 3_000 {
		from := max(len(texts)-1-random.IntN(3)*random.IntN(2), 0)
		added := []string{"a", "b", "ab", ""}[random.IntN(4)]
		texts = append(texts, board.Join(texts[from], added))
		copies = append(copies, strings.Clone(copies[from]+added))
	}
	for i := range texts {
		if texts[i] != copies[i] {
			t.Fatalf("text %d has changed", i)
		}
	}
}

func TestATextThatGrowsIsSeldomCopied(t *testing.T) {
	var board Board
	text := strings.Repeat("x", shortText)
	arrays := map[*byte]bool{}
	for range 100_000 {
		text = board.Join(text, "0123456789")
		arrays[unsafe.StringData(text)] = true
	}
	if len(arrays) > 20 {
		t.Errorf("it was copied %d times", len(arrays))
	}
}
