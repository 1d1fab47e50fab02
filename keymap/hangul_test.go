package keymap_test

import (
	"testing"

	"bttui/keymap"
)

func TestKoreanTextGivesTheKeysThatTypedIt(t *testing.T) {
	for text, want := range map[string]string{
		"ㄴ": "s", "ㅆ": "T", "ㅘ": "hk", "ㄵ": "sw",
		"한글": "gksrmf", "안녕하세요": "dkssudgktpdy", "뷁": "qnpfr", "있": "dlT",
		"\u1102\u1161": "sk",
		"s":            "", "é": "", "漢": "", "enter": "", "ㄴx": "",
	} {
		if got := keymap.BehindHangul(text); got != want {
			t.Errorf("%s gives %q, not %q", text, got, want)
		}
	}
}

func TestEverySyllableHasKeysOfItsOwn(t *testing.T) {
	seen := map[string]rune{}
	for syllable := '가'; syllable <= '힣'; syllable++ {
		keys := keymap.BehindHangul(string(syllable))
		if other, taken := seen[keys]; taken || len(keys) < 2 || len(keys) > 5 {
			t.Fatalf("%c gives %q, and so does %c", syllable, keys, other)
		}
		seen[keys] = syllable
	}
}
