package text

import "unicode/utf8"

// The signs that bttui draws with, and what stands for each on a plain console. Each takes one cell.
var plainSigns = func() map[rune]rune {
	const (
		signs = "·×“”…‹›↑→↓↳⋯─━│┃└├┤╍╭╮╯╰╵╷▌■▰▱▲▶▸▼▾◆◉○●✓✗□◇▣⇉↻⋔╱╲▁▔═║≠∅╌⎛⎝⎞⎠"
		plain = `.x""~<>^>v>~-=|!\++:++++'.>H#-!>>vv@Bo*+x#^%=@Y/\_-=|#0.(())`
	)
	table := map[rune]rune{}
	for i, sign := range []rune(signs) {
		table[sign] = rune(plain[i])
	}
	return table
}()

// ToASCII replaces one of bttui's signs, and leaves any other character as it is.
func ToASCII(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
	case plainSigns[r] != 0:
		return plainSigns[r]
	case '─' <= r && r <= '╿': // These are the other corners and junctions of lines.
		return '+'
	}
	return r
}
