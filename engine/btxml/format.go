package btxml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/dialect"
	"bttui/engine/nodes"
)

// Dialect returns what the file runs as, unless a release of ROS is chosen.
func (f *TreeFile) Dialect() dialect.Dialect { return dialect.Of(f.Format, 0) }

// inFormatFor returns the file as the user's library reads it, which may be f itself.
func (f *TreeFile) inFormatFor(choices Choices) (*TreeFile, error) {
	format := choices.Library.Format
	if format == 0 && f.options.Format == 0 && choices.Release != 0 {
		format = f.formatInNav2(choices)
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

// formatInNav2 returns the format that the chosen release's Nav2 reads the file in, or 0 if it is no tree of Nav2's.
// A file that says it is of format 4 stays so, since a team may build an older Nav2 on the newer library.
func (f *TreeFile) formatInNav2(choices Choices) dialect.Format {
	format := choices.Release.Nav2Format()
	b := newBuilder(f, dialect.Of(format, choices.Release), choices, 0)
	if f.declared == dialect.Format4 || !b.hasNav2Node(cmp.Or(choices.Tree, f.Main), map[string]bool{}) {
		return 0
	}
	return format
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
