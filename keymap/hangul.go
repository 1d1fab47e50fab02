package keymap

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// twoSet holds the keys that type each letter on the standard Korean keyboard. A compound letter takes two.
var twoSet = map[rune]string{
	'ㅂ': "q", 'ㅈ': "w", 'ㄷ': "e", 'ㄱ': "r", 'ㅅ': "t", 'ㅛ': "y", 'ㅕ': "u", 'ㅑ': "i", 'ㅐ': "o", 'ㅔ': "p",
	'ㅁ': "a", 'ㄴ': "s", 'ㅇ': "d", 'ㄹ': "f", 'ㅎ': "g", 'ㅗ': "h", 'ㅓ': "j", 'ㅏ': "k", 'ㅣ': "l",
	'ㅋ': "z", 'ㅌ': "x", 'ㅊ': "c", 'ㅍ': "v", 'ㅠ': "b", 'ㅜ': "n", 'ㅡ': "m",
	'ㅃ': "Q", 'ㅉ': "W", 'ㄸ': "E", 'ㄲ': "R", 'ㅆ': "T", 'ㅒ': "O", 'ㅖ': "P",
	'ㅘ': "hk", 'ㅙ': "ho", 'ㅚ': "hl", 'ㅝ': "nj", 'ㅞ': "np", 'ㅟ': "nl", 'ㅢ': "ml",
	'ㄳ': "rt", 'ㄵ': "sw", 'ㄶ': "sg", 'ㄺ': "fr", 'ㄻ': "fa", 'ㄼ': "fq", 'ㄽ': "ft", 'ㄾ': "fx", 'ㄿ': "fv", 'ㅀ': "fg", 'ㅄ': "qt",
}

// The letters that begin, carry and end a syllable. Unicode numbers each sort in this order, from its first.
var syllableParts = []struct {
	first   rune
	letters []rune
}{
	{first: '\u1100', letters: []rune("ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ")},
	{first: '\u1161', letters: []rune("ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ")},
	{first: '\u11a8', letters: []rune("ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")},
}

// BehindHangul returns the keys, one in each byte, from which a Korean input method has made a text. It joins up to five
// into one syllable. The result is empty for a text that is not Korean.
func BehindHangul(text string) string {
	var keys strings.Builder
	for _, part := range norm.NFD.String(text) {
		typed, isKorean := twoSet[letterOf(part)]
		if !isKorean {
			return ""
		}
		keys.WriteString(typed)
	}
	return keys.String()
}

// letterOf returns a part of a syllable as the letter that stands alone. Any other character stays as it is.
func letterOf(part rune) rune {
	for _, sort := range syllableParts {
		if index := int(part - sort.first); 0 <= index && index < len(sort.letters) {
			return sort.letters[index]
		}
	}
	return part
}
