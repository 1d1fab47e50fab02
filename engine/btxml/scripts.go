package btxml

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/script"
	"bttui/engine/spelling"
)

// bindScriptAttributes gives a node the scripts in its _skipIf, _post and the like.
func (b *builder) bindScriptAttributes(spec *engine.Spec, e element) {
	for _, attribute := range e.Attr {
		if attribute.Key[0] != '_' {
			continue
		}
		index := slices.Index(engine.ScriptAttributeNames[:], attribute.Key)
		switch {
		case index < 0:
			b.checkReservedName(e, attribute.Key)
		case !b.dialect.Has(dialect.HasScriptAttributes):
			b.log.warn(WrongFormat, e.attribute(attribute.Key).namePos, "%s has no %s, so it is ignored", b.dialect.LibraryName(), attribute.Key)
		case strings.TrimSpace(attribute.Value) == "":
			b.log.warn(ScriptSyntax, e.attribute(attribute.Key).namePos, "%s is empty: bttui ignores it, but the library would refuse the file", attribute.Key)
		default:
			if spec.ScriptAttributes == nil {
				spec.ScriptAttributes = new(engine.ScriptAttributes)
			}
			spec.ScriptAttributes[index] = b.script(spec, e, attribute.Key, attribute.Value)
		}
	}
}

// checkReservedName looks for a slip in an attribute that begins with an underscore and holds no script. Editors
// keep their own notes in such attributes, so any other is let pass.
func (b *builder) checkReservedName(e element, name string) {
	known := engine.ScriptAttributeNames[:]
	isUsable := b.dialect.Has(dialect.HasScriptAttributes)
	if e.Tag == "SubTree" && isUsable {
		known = append(slices.Clone(known), "_autoremap")
	}
	nearest := spelling.Nearest(name, slices.Values(known))
	if nearest == "" {
		return
	}
	hint := ""
	if isUsable && e.SelectAttr(nearest) == nil {
		hint = fmt.Sprintf("; did you mean %q?", nearest)
	}
	b.log.warn(NearMiss, e.attribute(name).namePos, "%s means nothing to the library%s", name, hint)
}

// script parses the text of an attribute and binds it to the scope of a node. It returns nil if that does not parse.
func (b *builder) script(spec *engine.Spec, e element, attribute, text string) *script.Bound {
	program := b.programs[text]
	if program == nil {
		var err error
		program, err = script.ParseWith(text, b.quirks)
		if syntax, ok := errors.AsType[*script.SyntaxError](err); ok {
			b.log.faultAt(ScriptSyntax, spec, e.attribute(attribute).posOf(syntax.Offset), "in the script of %s: %s", attribute, syntax.Message)
			return nil
		}
		b.programs[text] = program
	}
	use := scriptUse{program: program, scope: spec.Scope}
	if b.bound[use] == nil {
		bound := program.Bind(b.board.Layout(), spec.Scope)
		if b.calculatesWithConstant(program, spec.Scope) {
			bound.Quirks = append(bound.Quirks, dialect.SubTreeConstantsAreText)
		}
		b.bound[use] = bound
	}
	return b.bound[use]
}

// calculatesWithConstant reports whether a script does arithmetic on a number that a SubTree node passes in.
func (b *builder) calculatesWithConstant(program *script.Program, scope blackboard.ScopeID) bool {
	if scope == blackboard.Root {
		return false
	}
	return slices.ContainsFunc(program.Names, func(name script.Name) bool {
		if !name.Calculated {
			return false
		}
		entry := b.board.Lookup(blackboard.Key{Scope: scope, Name: name.Text})
		return entry.Written.Author == blackboard.Loader && entry.Value.Type().IsNumber()
	})
}

// scriptUse is a script in a scope. Nodes with the same one share it.
type scriptUse struct {
	program *script.Program
	scope   blackboard.ScopeID
}
