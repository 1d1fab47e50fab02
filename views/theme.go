package views

import (
	"fmt"

	"charm.land/lipgloss/v2"

	"bttui/engine"
	"bttui/views/text"
)

// Shade is how light the terminal's background is.
type Shade uint8

// The shades. Until a terminal says which it has, the colours are ones that read on both.
const (
	UnknownShade Shade = iota
	Dark
	Light
)

// ParseShade reads "auto", "dark" or "light".
func ParseShade(name string) (Shade, error) {
	if shade, ok := map[string]Shade{"auto": UnknownShade, "dark": Dark, "light": Light}[name]; ok {
		return shade, nil
	}
	return UnknownShade, fmt.Errorf("--theme must be auto, dark or light, not %q", name)
}

type theme struct {
	shade                                               Shade
	bold, dim, faint, accent, key, title                text.Style
	notice, failure, data, badge                        text.Style
	cursorRow, cursorLabel, flash, pill, alarm, present text.Style
	outcomes                                            [engine.Halted + 1]text.Style
}

// newTheme keeps to the 256 colours, which look the same through tmux and SSH.
func newTheme(shade Shade) *theme {
	ink := func(either, dark, light string) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(lipgloss.Color([...]string{either, dark, light}[shade]))
	}
	var (
		dim    = ink("244", "246", "242")
		faint  = ink("243", "240", "249")
		blue   = ink("33", "111", "26")
		green  = ink("35", "114", "28")
		red    = ink("167", "210", "160")
		amber  = ink("172", "215", "130")
		violet = ink("135", "183", "92")
		teal   = ink("31", "80", "30")
		white  = lipgloss.NewStyle().Foreground(lipgloss.Color("231")).Bold(true)
	)
	t := &theme{
		shade: shade,
		bold:  text.Compile(lipgloss.NewStyle().Bold(true)), dim: text.Compile(dim), faint: text.Compile(faint),
		accent: text.Compile(blue), key: text.Compile(blue.Bold(true)), title: text.Compile(blue.Bold(true)),
		notice: text.Compile(amber), failure: text.Compile(red), data: text.Compile(teal), badge: text.Compile(dim.Italic(true)),
		cursorLabel: text.Compile(blue.Bold(true)), flash: text.Compile(violet.Reverse(true).Bold(true)),
		present: text.Compile(lipgloss.NewStyle().Reverse(true)),
		pill:    text.Compile(white.Background(lipgloss.Color("26"))),
		alarm:   text.Compile(lipgloss.NewStyle().Foreground(lipgloss.Color("160")).Background(lipgloss.Color("231")).Reverse(true).Bold(true)),
	}
	for outcome, style := range [...]lipgloss.Style{faint, amber, green, red, dim, violet} {
		t.outcomes[outcome] = text.Compile(style)
	}
	if shade != UnknownShade {
		t.cursorRow = text.Compile(lipgloss.NewStyle().Background(lipgloss.Color([...]string{Dark: "236", Light: "255"}[shade])))
	}
	return t
}

// outcome gives a glyph and a word in the outcome's colour.
func (t *theme) outcome(outcome engine.Outcome) text.Line {
	return text.New(t.outcomes[outcome], text.Sign(outcome)+" "+outcome.String())
}
