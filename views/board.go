package views

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/value"
	"bttui/keymap"
	"bttui/views/text"
)

// boardPane caches the blackboard's rows, which change only when a key comes or goes.
type boardPane struct {
	tree     *engine.Tree
	presence []presence // by slot
	rows     []boardRow
}

type presence uint8

// The presences, in the order in which their rows are listed.
const (
	heading presence = iota
	hasValue
	declared
	absent
)

func presenceOf(entry blackboard.Entry) presence {
	switch {
	case !entry.Value.Empty():
		return hasValue
	case entry.Exists:
		return declared
	}
	return absent
}

// boardRow is a key or, if that has no name, the heading of its scope.
type boardRow struct {
	blackboard.Key
	presence presence
}

func (p *boardPane) refresh(tree *engine.Tree, board *blackboard.Board) {
	same := p.tree == tree && len(p.presence) == board.Slots()
	if !same {
		p.tree, p.presence = tree, make([]presence, board.Slots())
	}
	for slot := range p.presence {
		if now := presenceOf(*board.Entry(blackboard.Slot(slot))); now != p.presence[slot] {
			p.presence[slot], same = now, false
		}
	}
	if same {
		return
	}
	p.rows = p.rows[:0]
	for key, entry := range board.All() {
		p.rows = append(p.rows, boardRow{key, presenceOf(*entry)})
	}
	layout := board.Layout()
	for scope := blackboard.Root + 1; int(scope) < layout.Scopes(); scope++ {
		if !layout.Scope(scope).Private {
			p.rows = append(p.rows, boardRow{blackboard.Key{Scope: scope}, heading})
		}
		for name := range maps.Keys(layout.Scope(scope).Remap) {
			key := blackboard.Key{Scope: scope, Name: name}
			p.rows = append(p.rows, boardRow{key, presenceOf(board.Lookup(key))})
		}
	}
	slices.SortFunc(p.rows, compareRows)
}

func compareRows(a, b boardRow) int {
	return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.presence, b.presence), strings.Compare(a.Name, b.Name))
}

func (m *model) boardContent(place placement) content {
	board, p := m.session.Machine().Peek(), &m.board
	p.refresh(m.session.Tree(), board)
	home, _ := slices.BinarySearchFunc(p.rows, boardRow{Key: blackboard.Key{Scope: m.session.Tree().Spec(m.outline.cursor).Scope}}, compareRows)
	top := home
	if m.focus == boardPaneID {
		top = m.scrolls[boardPaneID].top
	}
	// The columns fit the rows near the view, so they do not cost a look at every key.
	var names, values, types int
	for _, row := range p.rows[max(0, min(top, len(p.rows))-place.rows()):min(top+2*place.rows(), len(p.rows))] {
		if key, entry := row.Key, board.Lookup(row.Key); key.Name != "" {
			names, values, types = max(names, m.keyCell(key).Width()), max(values, m.valueCell(entry).Width()), max(types, len(typeOf(entry)))
		}
	}
	// The key and the value matter most. Focus or zoom makes room for the rest.
	const valueRoom = 12
	cells := place.cells()
	names = min(names, max(cells-min(values, valueRoom)-1, cells/3))
	values = min(values, max(cells/3, valueRoom), cells-names-1)
	gap := min(max(cells/24, 1), 2)
	return content{
		title: "Blackboard", note: m.counted(len(p.rows), place.rows()), empty: "Empty; " + m.bindings.Key(keymap.AddValue) + " adds a value",
		count: len(p.rows), home: home,
		row: func(i int) text.Line {
			key := p.rows[i].Key
			if key.Name == "" {
				return m.scopeHeading(key.Scope)
			}
			entry := board.Lookup(key)
			return m.keyCell(key).Fit(names).Pad(gap).Join(m.valueCell(entry).Fit(values)).Pad(gap).
				Join(text.New(m.theme.dim, typeOf(entry)).Fit(types)).Pad(gap).Join(m.writer(entry, cells))
		},
	}
}

func (m *model) scopeHeading(id blackboard.ScopeID) text.Line {
	layout := m.session.Machine().Peek().Layout()
	line := text.New(m.theme.accent, layout.Path(id)+"/")
	if layout.Scope(id).AutoRemap {
		line = line.Add(m.theme.dim, " shares its other keys with its caller")
	}
	return line
}

// keyCell names a key and each remapping on the way to its entry.
func (m *model) keyCell(key blackboard.Key) text.Line {
	layout := m.session.Machine().Peek().Layout()
	var line text.Line
	if key.Scope != blackboard.Root {
		line = line.Pad(1)
	}
	if m.session.WatchpointOn(key) != 0 {
		line = line.Add(m.theme.failure, "◉")
	}
	line = line.Add(text.Plain, key.Name)
	for next, moved := layout.Follow(key); moved; next, moved = layout.Follow(next) {
		if !strings.HasPrefix(next.Name, "@") {
			line = line.Add(m.theme.dim, " → "+qualified(layout, next))
		}
	}
	return line
}

func (m *model) valueCell(entry blackboard.Entry) text.Line {
	switch {
	case entry.Value.Empty():
		return text.New(m.theme.dim, "not set")
	case entry.Written.Tick == m.session.Machine().Ticks() && entry.Written.Author >= blackboard.User:
		return text.New(m.theme.bold+m.theme.data, entry.Value.String())
	}
	return text.New(m.theme.data, entry.Value.String())
}

func typeOf(entry blackboard.Entry) string {
	if held := cmp.Or(entry.Declared, entry.Value.Type()); held != value.Any {
		return held.String()
	}
	return ""
}

func (m *model) writer(entry blackboard.Entry, cells int) text.Line {
	var who string
	switch author := entry.Written.Author; {
	case entry.Value.Empty():
		return nil
	case author == blackboard.Loader:
		return text.New(m.theme.dim, "the file")
	case author == blackboard.Host:
		return text.New(m.theme.notice, "assumed")
	case author == blackboard.User:
		who = "you"
	default:
		who = m.session.Tree().Spec(engine.NodeID(author)).Label()
	}
	if cells >= 44 {
		who += fmt.Sprintf(", tick %d", entry.Written.Tick)
	}
	return text.New(m.theme.dim, who)
}

// selectedKey returns the key under the blackboard's cursor, which has no name on a heading.
func (m *model) selectedKey() blackboard.Key {
	m.board.refresh(m.session.Tree(), m.session.Machine().Peek())
	if row := m.scrolls[boardPaneID].cursor; m.focus == boardPaneID && row < len(m.board.rows) {
		return m.board.rows[row].Key
	}
	return blackboard.Key{Scope: m.session.Tree().Spec(m.outline.cursor).Scope}
}

const valueHint = "A number, true or false, or text as it is. Begin with = to calculate."

// addValue asks for a key in the selected scope, and then for its value.
func (m *model) addValue() {
	scope, tree := m.selectedKey().Scope, m.session.Tree()
	where := "the root blackboard"
	if scope != blackboard.Root {
		where = m.session.Machine().Peek().Layout().Path(scope) + "; @KEY is the root's"
	}
	m.openField(&field{
		label: "key: ",
		hint:  m.says("The key to set in " + where + "."),
		complete: func(typed string) (int, []string) {
			start, words := m.session.Complete("unset " + typed)
			return start - len("unset "), words
		},
		accept: func(typed string) (tea.Cmd, error) {
			name, rest := strings.TrimSpace(typed), ""
			if at := strings.IndexAny(name, " =:"); at >= 0 { // the value may follow at once
				name, rest = name[:at], strings.TrimLeft(name[at:], " =:")
			}
			if name = strings.Trim(name, "{}"); name == "" || name == "@" || tree != m.session.Tree() && scope != blackboard.Root {
				return nil, errors.New("type the name of a key")
			}
			m.askValue(blackboard.Key{Scope: scope, Name: name}, rest)
			if rest != "" {
				return m.submitField(), nil
			}
			return nil, nil
		},
	}, "")
}

func (m *model) editValue() {
	key := m.selectedKey()
	if key.Name == "" {
		m.addValue()
		return
	}
	held := m.session.Machine().Peek().Lookup(key).Value
	if held.Type() == value.String && strings.TrimSpace(held.Text()) == held.Text() && !strings.ContainsAny(held.Text()+" ", `='"`) {
		m.askValue(key, held.Text())
	} else {
		m.askValue(key, held.String())
	}
}

func (m *model) askValue(key blackboard.Key, typed string) {
	tree, hint := m.session.Tree(), valueHint
	if held := typeOf(m.session.Machine().Peek().Lookup(key)); held != "" {
		hint = key.Name + " is " + held + ". Begin with = to calculate. To change its type, delete it first."
	}
	m.openField(&field{
		label: key.Name + " = ",
		hint:  m.says(hint),
		accept: func(typed string) (tea.Cmd, error) {
			if tree != m.session.Tree() && key.Scope != blackboard.Root {
				return nil, errors.New("the tree has been reloaded; choose the key again")
			}
			line, err := m.session.Assignment(key, typed)
			if err != nil {
				return nil, err
			}
			return m.try(line)
		},
	}, typed)
}
