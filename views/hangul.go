package views

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"bttui/keymap"
)

// behindInputMethod returns the presses that a Korean input method has turned into one. It returns none for any other
// press, for one that is being typed as text, and for one that the user's key file binds.
func (m *model) behindInputMethod(press tea.KeyPressMsg) (presses []tea.Msg) {
	scopes := m.scopes()
	takesText := len(scopes) > 0 && (scopes[0] == keymap.Typing || scopes[0] == keymap.Form)
	keys := keymap.BehindHangul(cmp.Or(press.Text, string(press.Code)))
	if keys == "" || takesText && press.Text != "" {
		return nil
	}
	if _, bound := m.ctx.Keys.Lookup(press.String(), scopes...); bound {
		return nil
	}
	for _, key := range keys {
		if press.Text == "" {
			// With ctrl or alt held, a key types nothing.
			presses = append(presses, tea.KeyPressMsg{Code: key, Mod: press.Mod})
		} else {
			presses = append(presses, tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	}
	return presses
}
