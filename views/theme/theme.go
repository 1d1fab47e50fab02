// Package theme is how the screen looks: its colours, and the borders, bars and cursors that are drawn with them.
package theme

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
	switch name {
	case "auto":
		return UnknownShade, nil
	case "dark":
		return Dark, nil
	case "light":
		return Light, nil
	}
	return UnknownShade, fmt.Errorf("--theme must be auto, dark or light, not %q", name)
}

// Theme holds a style for each role that text can have. Styles can be added to each other.
type Theme struct {
	Bold, Dim, Faint text.Style
	// Accent marks the focus and the screen's own replies, Key the name of a key, and Title a focused heading.
	Accent, Key, Title text.Style
	// Notice is for what might mislead: a warning or a guess. Orange is kept for what is running.
	Notice, Failure text.Style
	// Data is for live values, and Badge for the word that says how a node behaves.
	Data, Badge text.Style
	// Selection is the background of the selected row, and SelectedLabel the style of its node's label.
	Selection, SelectedLabel text.Style
	// Flash is for a search's matches and a travelling halt, and Present for the timeline's present column.
	Flash, Present text.Style
	// Pill and Alarm are for short words on a background.
	Pill, Alarm text.Style
	Outcomes    [engine.Halted + 1]text.Style
}

// New keeps to the 256 colours, which look the same through tmux and SSH.
func New(shade Shade) *Theme {
	plain := lipgloss.NewStyle()
	ink := func(either, dark, light string) lipgloss.Style {
		byShade := [...]string{UnknownShade: either, Dark: dark, Light: light}
		return plain.Foreground(lipgloss.Color(byShade[shade]))
	}
	var (
		dim    = ink("244", "246", "242")
		faint  = ink("243", "240", "249")
		blue   = ink("33", "111", "26")
		green  = ink("35", "114", "28")
		red    = ink("167", "210", "160")
		amber  = ink("172", "215", "166")
		yellow = ink("142", "228", "94")
		violet = ink("135", "183", "92")
		teal   = ink("31", "80", "30")
		white  = lipgloss.Color("231")
	)
	t := &Theme{
		Bold:          text.Compile(plain.Bold(true)),
		Dim:           text.Compile(dim),
		Faint:         text.Compile(faint),
		Accent:        text.Compile(blue),
		Key:           text.Compile(blue.Bold(true)),
		Title:         text.Compile(blue.Bold(true)),
		Notice:        text.Compile(yellow),
		Failure:       text.Compile(red),
		Data:          text.Compile(teal),
		Badge:         text.Compile(dim.Italic(true)),
		SelectedLabel: text.Compile(blue.Bold(true)),
		Flash:         text.Compile(violet.Reverse(true).Bold(true)),
		Present:       text.Compile(plain.Reverse(true)),
		Pill:          text.Compile(plain.Foreground(white).Bold(true).Background(lipgloss.Color("26"))),
		Alarm:         text.Compile(plain.Foreground(lipgloss.Color("160")).Background(white).Reverse(true).Bold(true)),
		Outcomes: [...]text.Style{
			engine.Unticked: text.Compile(faint),
			engine.Running:  text.Compile(amber),
			engine.Success:  text.Compile(green),
			engine.Failure:  text.Compile(red),
			engine.Skipped:  text.Compile(dim),
			engine.Halted:   text.Compile(violet),
		},
	}
	switch shade {
	case Dark:
		t.Selection = text.Compile(plain.Background(lipgloss.Color("236")))
	case Light:
		t.Selection = text.Compile(plain.Background(lipgloss.Color("255")))
	default: // No background reads on both.
	}
	return t
}

// Alarmed returns the theme with its whole frame in red, for when keys can move a robot.
func (t Theme) Alarmed() *Theme {
	t.Accent = t.Failure
	t.Title = t.Bold + t.Failure
	t.Key = t.Bold + t.Failure
	return &t
}
