package lint

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/value"
)

// reportUnshared looks for a key of the same name in another scope, with which an unset key was probably meant to be
// shared. It reports whether it found one.
func (c *checker) reportUnshared(key blackboard.Key, reader *engine.Spec) bool {
	return c.reportConstantAsKey(key, reader) || c.reportNotPassedIn(key, reader) || c.reportNotPassedOut(key, reader)
}

// reportNotPassedIn looks in the caller's scope, and in those above it.
func (c *checker) reportNotPassedIn(key blackboard.Key, reader *engine.Spec) bool {
	if c.CallOf(key.Scope) == 0 {
		return false
	}
	call := c.Spec(c.CallOf(key.Scope))
	scopes := c.scopesUpFrom(key.Scope)
	for i, outer := range scopes[1:] {
		ref, known := c.Board.Find(blackboard.Key{Scope: outer, Name: key.Name})
		isCallers := i == 0
		if !known || !c.supplied(ref.Slot) && (!isCallers || c.readers[ref.Slot] == nil) {
			continue
		}
		c.report(NotRemapped, call, "%s reads %s, which its caller has but does not pass on%s",
			c.placed(reader, call), key.Name, c.remappings(key.Name, scopes[:i+1], call))
		return true
	}
	return false
}

// reportNotPassedOut looks in the subtrees that the key's scope calls, and then in those that are called beside it.
func (c *checker) reportNotPassedOut(key blackboard.Key, reader *engine.Spec) bool {
	const mostLookedAt = 100
	written := c.writtenInSubtrees()[key.Name]
	readerScopes := c.scopesUpFrom(key.Scope)
	for up, common := range readerScopes[:min(len(readerScopes), 2)] {
		for _, slot := range written[:min(len(written), mostLookedAt)] {
			writerScopes := c.scopesUpFrom(c.Board.Key(slot).Scope)
			down := slices.Index(writerScopes, common)
			if down <= 0 {
				continue
			}
			call := c.Spec(c.CallOf(writerScopes[0]))
			c.report(NotRemapped, call, "%s reads %s, but the one that %s writes stays inside %s%s", c.placed(reader, call), key.Name,
				c.placed(c.writers[slot][0], call), call.Type, c.remappings(key.Name, slices.Concat(writerScopes[:down], readerScopes[:up]), call))
			return true
		}
	}
	return false
}

// writtenInSubtrees returns the entries of subtrees' own that are known to be written, by name. One that begins with
// an underscore is private on purpose.
func (c *checker) writtenInSubtrees() map[string][]blackboard.Slot {
	if c.innerKeys != nil {
		return c.innerKeys
	}
	c.innerKeys = map[string][]blackboard.Slot{}
	for slot := range blackboard.Slot(c.Board.Slots()) {
		key := c.Board.Key(slot)
		if c.writers[slot] != nil && c.CallOf(key.Scope) != 0 && !strings.HasPrefix(key.Name, "_") {
			c.innerKeys[key.Name] = append(c.innerKeys[key.Name], slot)
		}
	}
	return c.innerKeys
}

// scopesUpFrom returns a scope and those of its callers, up to the root's.
func (c *checker) scopesUpFrom(scope blackboard.ScopeID) []blackboard.ScopeID {
	scopes := []blackboard.ScopeID{scope}
	for scope != blackboard.Root {
		scope = c.Board.Layout().Scope(scope).Parent
		scopes = append(scopes, scope)
	}
	return scopes
}

// remappings returns the end of a message at one call, which says what to add so that some scopes share a key with
// their callers. It returns "" if no attribute can do that.
func (c *checker) remappings(name string, scopes []blackboard.ScopeID, here *engine.Spec) string {
	var additions []string
	for _, scope := range scopes {
		if next, moves := c.Board.Layout().Follow(blackboard.Key{Scope: scope, Name: name}); moves && next.Name == name {
			continue
		}
		call := c.Spec(c.CallOf(scope))
		attribute, possible := c.Board.Layout().Scope(scope).Remapping(name)
		if !possible || call.Binding(name) != nil {
			return ""
		}
		if call != here {
			attribute += " to the call at " + call.Pos.SeenFrom(here.Pos)
		}
		additions = append(additions, attribute)
	}
	return "; add " + strings.Join(additions, ", and ")
}

// reportConstantAsKey finds a call that takes no constants, and that was given one which became the name of a key.
func (c *checker) reportConstantAsKey(key blackboard.Key, reader *engine.Spec) bool {
	if !looksLikeConstant(key.Name) {
		return false
	}
	for _, scope := range c.scopesUpFrom(reader.Scope) {
		callID := c.CallOf(scope)
		if callID == 0 || !c.Board.Layout().Scope(scope).BareKeys {
			continue
		}
		call := c.Spec(callID)
		if i := slices.IndexFunc(call.Ports, func(binding engine.Binding) bool { return binding.Key == key.Name }); i >= 0 {
			c.report(NotRemapped, call, "in format 3 a SubTree takes only names of keys, so %s reads the key %q, which nothing writes; write %s",
				c.placed(reader, call), key.Name, asSubTreePlus(call))
			return true
		}
	}
	return false
}

func looksLikeConstant(text string) bool {
	_, isNumber := value.ParseWhole(text, value.Double)
	_, isBoolean := value.ParseWhole(text, value.Bool)
	return isNumber || isBoolean || strings.Contains(text, ";")
}

// asSubTreePlus rewrites a format 3 SubTree so that it passes constants as such, and keys as before.
func asSubTreePlus(call *engine.Spec) string {
	var tag strings.Builder
	attribute := func(name, text string) { fmt.Fprintf(&tag, ` %s="%s"`, name, html.EscapeString(text)) }
	tag.WriteString("<SubTreePlus")
	attribute("ID", call.Type)
	if call.Name != "" {
		attribute("name", call.Name)
	}
	for _, binding := range call.Ports {
		if looksLikeConstant(binding.Text) || strings.HasPrefix(binding.Text, "{") {
			attribute(binding.Port.Name, binding.Text)
		} else {
			attribute(binding.Port.Name, "{"+binding.Text+"}")
		}
	}
	return tag.String() + "/>"
}
