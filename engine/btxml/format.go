package btxml

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
)

// Dialect returns what the file runs as, unless a release of ROS is chosen.
func (f *TreeFile) Dialect() dialect.Dialect { return dialect.Of(f.Format, 0) }

// InFormatFor returns the file as the user's library reads it, which may be f itself.
func (f *TreeFile) InFormatFor(choices Choices) (*TreeFile, error) {
	format := choices.Library.Format
	if format == 0 {
		format = f.impliedFormat(choices, map[string]bool{})
	}
	if format == 0 || format == f.Format && !f.FormatGuessed {
		return f, nil
	}
	if format == f.Format {
		settled := *f
		settled.FormatGuessed = false
		return &settled, nil
	}
	loader := *f.Loader
	loader.options.Format = format
	return loader.Open(f.Path)
}

// impliedFormat returns the format that the file's surroundings give it, or 0. A file that says it is of format 4 stays
// so, since a team may build an older Nav2 on the newer library. asked holds the files that wait for this answer.
func (f *TreeFile) impliedFormat(choices Choices, asked map[string]bool) dialect.Format {
	isOpen := f.FormatGuessed || f.declared == dialect.Format3 && f.options.Format == 0
	switch {
	case !isOpen:
		return 0
	case choices.Release != 0 && f.isNav2s(choices):
		return choices.Release.Nav2Format()
	case f.FormatGuessed:
		return f.formatOfIncluder(choices, asked)
	}
	return 0
}

// isNav2s reports whether any tree of the file has a node of Nav2's.
func (f *TreeFile) isNav2s(choices Choices) bool {
	b := newBuilder(f, dialect.Of(choices.Release.Nav2Format(), choices.Release), choices, 0)
	seen := map[string]bool{}
	return slices.ContainsFunc(f.TreeIDs(), func(id string) bool { return b.hasNav2Node(id, seen) })
}

// formatOfIncluder returns the format of a file of the project that includes this one, if that is no guess, or else 0.
func (f *TreeFile) formatOfIncluder(choices Choices, asked map[string]bool) dialect.Format {
	path := filepath.Clean(f.Path)
	asked[path] = true
	for _, other := range f.options.Index.mayInclude(path) {
		if asked[other] {
			continue
		}
		asked[other] = true
		includer, err := f.Open(other)
		if err != nil || includer.contents[path] == nil {
			continue
		}
		if format := cmp.Or(includer.impliedFormat(choices, asked), includer.declared); format != 0 {
			return format
		}
	}
	return 0
}

// chooseFormat takes the user's format, or else the file's. If neither names one, it is 3 unless the file uses
// something that only 4 has.
func (f *TreeFile) chooseFormat(root element) {
	f.Format = cmp.Or(f.options.Format, f.declared)
	if f.Format != 0 {
		return
	}
	f.FormatGuessed = true
	f.Format = dialect.Format3
	hasRootElement := root.Parent() != nil
	if !hasRootElement || f.usesFormat4() {
		f.Format = dialect.Format4
	}
}

func (f *TreeFile) usesFormat4() bool {
	older := nodes.CatalogOf(dialect.Of(dialect.Format3, 0))
	newer := nodes.CatalogOf(dialect.Of(dialect.Format4, 0))
	for _, tree := range f.trees {
		for e := range tree.descendants {
			if slices.ContainsFunc(e.Attr, isFormat4Attribute) {
				return true
			}
			name, _, _ := typeOf(e)
			oldKind, newKind := older.Kind(name), newer.Kind(name)
			switch {
			case newKind == nil:
			case oldKind == nil && f.models[name] == nil && fitsExactly(e, newKind):
				// A team on version 3 may have a Sleep or a Script of its own, but that has a model or other ports.
				return true
			case oldKind != nil && usesNewPort(e, oldKind, newKind):
				return true
			}
		}
	}
	return false
}

func isFormat4Attribute(attribute etree.Attr) bool {
	isScript := slices.Contains(engine.ScriptAttributeNames[:], attribute.Key)
	return isScript || attribute.Key == "_autoremap" || strings.HasPrefix(attribute.Value, "{@")
}

// fitsExactly reports whether an element is a leaf just if a kind is, and has that kind's required ports and no foreign one.
func fitsExactly(e element, kind *engine.Kind) bool {
	isForeign := func(attribute etree.Attr) bool { return isPort(attribute.Key) && !hasPort(kind, attribute.Key) }
	isMissing := func(port engine.Port) bool { return port.Required && e.SelectAttr(port.Name) == nil }
	return kind.Category.IsLeaf() == (len(e.Child) == 0) && !slices.ContainsFunc(e.Attr, isForeign) && !slices.ContainsFunc(kind.Ports, isMissing)
}

func usesNewPort(e element, oldKind, newKind *engine.Kind) bool {
	return slices.ContainsFunc(e.Attr, func(attribute etree.Attr) bool {
		return hasPort(newKind, attribute.Key) && !hasPort(oldKind, attribute.Key)
	})
}

// FormatOverridden reports whether the format is the user's choice or their release's, and not the file's own.
func (f *TreeFile) FormatOverridden() bool { return !f.FormatGuessed && f.Format != f.declared }
