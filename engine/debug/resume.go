package debug

import (
	"fmt"
	"slices"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/match"
	"bttui/engine/scenario"
	"bttui/engine/source"
)

// Bookmark is a session in a form that can be stored, and resumed after the files have changed. It holds
// the files as they were, so that its nodes can be matched to today's like those of any earlier tree.
type Bookmark struct {
	Version     int               `json:"version"`
	Path        string            `json:"path"`
	Tree        string            `json:"tree"`
	Format      dialect.Format    `json:"format"`
	Files       map[string]string `json:"files"`
	SetUp       []string          `json:"setUp"`
	Followed    int               `json:"followed"`
	Past        []BookmarkInput   `json:"past"`
	Future      []BookmarkInput   `json:"future"`
	Breakpoints []BookmarkInput   `json:"breakpoints"`
	Tick        uint32            `json:"tick"`
}

// BookmarkInput is a line of the scenario language with the uids of its nodes.
type BookmarkInput struct {
	Line    string          `json:"line"`
	Nodes   []engine.NodeID `json:"nodes,omitempty"`
	Origin  uint8           `json:"origin,omitempty"`
	Faulted bool            `json:"faulted,omitempty"`
	Missed  bool            `json:"missed,omitempty"`
	Resumes bool            `json:"resumes,omitempty"`
}

const bookmarkVersion = 1

// Worthwhile reports whether the user has done anything that a bookmark would keep.
func (s *Session) Worthwhile() bool {
	return slices.ContainsFunc(s.journal, func(in input) bool { return in.origin != fromSetUp }) ||
		slices.ContainsFunc(s.breakpoints, func(b *breakpoint) bool { return b.origin != fromSetUp })
}

// Bookmark captures the session as it stands, even in the middle of a command.
func (s *Session) Bookmark() *Bookmark {
	b := s.here()
	mark := &Bookmark{
		Version: bookmarkVersion, Path: s.loaded.config.Path, Tree: s.built.ID, Format: s.built.Dialect.Format, Files: s.loaded.Files.Texts(),
		Followed: b.followed, Past: s.store(b.past), Future: s.store(b.future), Tick: s.machine.Ticks(),
	}
	if s.job != nil && s.job.adds { // the rest of the command was never run
		mark.Future = nil
	}
	for _, line := range b.setUp {
		mark.SetUp = append(mark.SetUp, line.Text)
	}
	for _, b := range s.breakpoints {
		if b.origin != fromSetUp {
			mark.Breakpoints = append(mark.Breakpoints, s.store([]input{b.input})...)
		}
	}
	return mark
}

func (s *Session) store(inputs []input) []BookmarkInput {
	var stored []BookmarkInput
	for _, in := range tidy(inputs) {
		item := BookmarkInput{Origin: uint8(in.origin), Resumes: in.resumes, Faulted: in.faulted, Missed: in.missed}
		for _, ref := range in.nodes {
			if ref.Tree == s.built.Tree {
				item.Nodes = append(item.Nodes, ref.ID)
			}
		}
		if len(in.nodes) > 0 { // a name finds a node that is gone when it comes back; a uid would find another
			if _, byKind := s.finder.find(in.Node.Text); len(item.Nodes) == 0 && !byKind || in.Node.Text == "" {
				in.Node.Text = in.nodes[0].Tree.Spec(in.nodes[0].ID).Label()
			}
		}
		item.Line = in.String()
		stored = append(stored, item)
	}
	return stored
}

// Resume starts to replay a bookmark on the running tree. Undo brings back the run that it replaces.
func (s *Session) Resume(mark *Bookmark) error {
	if s.job != nil {
		return ErrBusy
	}
	if mark.Version != bookmarkVersion {
		return fmt.Errorf("that session was saved by a newer bttui (format %d)", mark.Version)
	}
	options := s.loaded.config.XML
	options.Format, options.Models = mark.Format, slices.DeleteFunc(slices.Clone(options.Models), func(path string) bool { return mark.Files[path] == "" })
	project, err := btxml.Open(source.FilesOf(mark.Files), mark.Path, options)
	var then *btxml.Built
	if err == nil {
		then, err = project.Build(btxml.Choices{Tree: mark.Tree})
	}
	if err != nil {
		return fmt.Errorf("that session cannot be read: %w", err)
	}
	read := func(items []BookmarkInput) (inputs []input) {
		for _, item := range items {
			line, parseErr := scenario.Parse(item.Line)
			if parseErr != nil || line.Command == nil || !journalled(line.Command) {
				err = fmt.Errorf("that session cannot be read: it has the line %q", item.Line)
			}
			in := input{Line: line, origin: origin(item.Origin), resumes: item.Resumes, faulted: item.Faulted, missed: item.Missed}
			for _, id := range item.Nodes {
				if id >= engine.Root && int(id) <= then.Len() {
					in.nodes = append(in.nodes, match.Ref{Tree: then.Tree, ID: id})
				}
			}
			inputs = append(inputs, in)
		}
		return inputs
	}
	b, breakpoints := branch{past: read(mark.Past), future: read(mark.Future), followed: mark.Followed}, read(mark.Breakpoints)
	if err != nil {
		return err
	}
	for _, text := range mark.SetUp {
		b.setUp = append(b.setUp, scenario.Line{Text: text})
	}
	b.breakpoints = slices.DeleteFunc(breakpoints, func(in input) bool {
		return slices.ContainsFunc(s.breakpoints, func(b *breakpoint) bool { return b.String() == in.String() })
	})
	s.forked = false
	s.stray()
	before, worthwhile := s.here(), s.Worthwhile()
	err = s.replay(s.loaded, b, func() {
		if worthwhile {
			s.keepForUndo(before)
		}
	})
	if err == nil {
		s.job.target = mark.Tick
	}
	return err
}

// journalled reports whether a command is one that a journal or the list of breakpoints holds.
func journalled(command scenario.Command) bool {
	switch command.(type) {
	case scenario.Tick, scenario.Advance, scenario.AdvanceNext, scenario.Play, scenario.Until, scenario.Halt:
		return true
	}
	return !scenario.Has(command, scenario.Moves)
}
