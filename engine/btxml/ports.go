package btxml

import (
	"slices"
	"strings"

	"github.com/beevik/etree"

	"bttui/engine"
	"bttui/engine/blackboard"
	"bttui/engine/dialect"
	"bttui/engine/nodes/nav2"
	"bttui/engine/script"
	"bttui/engine/source"
	"bttui/engine/spelling"
	"bttui/engine/value"
)

// keyIn returns the key that a port's text refers to, if it does.
func keyIn(port, text string) (string, bool) {
	if text == "{=}" || text == "=" {
		return port, true
	}
	text = strings.Trim(text, " ")
	if len(text) < 3 || text[0] != '{' || text[len(text)-1] != '}' {
		return "", false
	}
	return text[1 : len(text)-1], true
}

// plausibleKey tells a key from the JSON and YAML that teams put in braces and parse themselves.
func plausibleKey(key string) bool { return !strings.ContainsAny(key, "{}[]:;,'\"\n") }

// runsOwnCode reports whether the kind's ports matter to the run. A stand-in only shows them.
func runsOwnCode(kind *engine.Kind) bool { return kind.Origin < engine.StandIn }

func (b *builder) bindPorts(spec *engine.Spec, e element, given []etree.Attr) {
	kind := spec.Kind
	if len(kind.Ports) > 0 {
		spec.Ports = make([]engine.Binding, len(kind.Ports))
	}
	for i := range kind.Ports {
		spec.Ports[i] = engine.Binding{Port: &kind.Ports[i], Text: kind.Ports[i].Default}
	}
	for _, attribute := range given {
		if !isPort(attribute.Key) {
			continue
		}
		if !runsOwnCode(kind) {
			b.checkAgainstModel(spec, e, attribute)
		}
		binding := b.bindingFor(spec, e, attribute.Key)
		if kind.Origin == engine.Library {
			b.checkKeySpelling(spec, e, binding.Port, attribute)
		}
		// Editors write "" for a port that was left alone.
		if attribute.Value != "" || kind.Origin == engine.Library || binding.Port.Direction == engine.Unknown {
			binding.Text = attribute.Value
			binding.Given = true
		}
	}
	for i := range spec.Ports {
		b.bind(spec, e, &spec.Ports[i])
	}
	// The key gets a slot, though no entry, so that the analyses know of it even if nothing else names it.
	if name := spec.KeyWritten(); name != "" {
		b.board.Layout().Resolve(blackboard.Key{Scope: spec.Scope, Name: name})
	}
}

// bindingFor returns the binding that an attribute gives a value to, adding one if the kind lacks it.
func (b *builder) bindingFor(spec *engine.Spec, e element, name string) *engine.Binding {
	kind := spec.Kind
	if index := portIndex(kind.Ports, name); index >= 0 && !kind.Ports[index].World {
		return &spec.Ports[index]
	}
	if _, imitates := b.likes[spec.ID]; runsOwnCode(kind) && !imitates {
		if binding := b.bindingByAlias(spec, e, name); binding != nil {
			return binding
		}
		if nearest := nearestPort(kind.Ports, name); nearest != "" && e.SelectAttr(nearest) == nil {
			b.log.faultAt(UnknownPort, spec, e.attribute(name).namePos, "%s has no port %s; did you mean %q?", spec.Type, name, nearest)
			return spec.Binding(nearest) // It gets the value, so that it is not reported as missing too.
		}
		if kind.Origin == engine.Library && readsAsPort(b.dialect, name) {
			b.log.warn(UnknownPort, e.attribute(name).namePos, "%s has no port %s: bttui ignores it, but the library would refuse the file", spec.Type, name)
		}
	}
	spec.Ports = append(spec.Ports, engine.Binding{Port: b.extraPort(name)})
	return &spec.Ports[len(spec.Ports)-1]
}

// bindingByAlias returns the binding of the port that another version of the library calls by a name, or nil.
func (b *builder) bindingByAlias(spec *engine.Spec, e element, name string) *engine.Binding {
	for _, alias := range spec.Kind.Traits.Loading.PortAliases {
		binding := spec.Port(alias.Port)
		if alias.Name != name || binding == nil {
			continue
		}
		b.log.warn(WrongFormat, e.attribute(name).namePos, "%s calls this port %s, not %s", b.dialect.LibraryName(), binding.Port.Name, name)
		if implied := spec.Port(alias.Implies); implied != nil && !implied.Given {
			implied.Text = alias.ImpliedDefault
		}
		return binding
	}
	return nil
}

// extraPort returns the port for an attribute that neither the node's kind nor a model declares.
func (b *builder) extraPort(name string) *engine.Port {
	if b.extraPorts[name] == nil {
		b.extraPorts[name] = &engine.Port{Name: name, Direction: engine.Unknown, Role: guessedRole(name)}
	}
	return b.extraPorts[name]
}

// bind resolves a binding's text to a key or a literal.
func (b *builder) bind(spec *engine.Spec, e element, binding *engine.Binding) {
	port, text := binding.Port, binding.Text
	strict := runsOwnCode(spec.Kind) && port.Direction != engine.Unknown
	key, isKey := keyIn(port.Name, text)
	switch {
	case port.World:
		b.bindKey(spec, e, binding, blackboard.Key{Scope: blackboard.Root, Name: port.Name})
	case isKey && (strict || plausibleKey(key)):
		b.bindKey(spec, e, binding, blackboard.Key{Scope: spec.Scope, Name: key})
	case text == "" && (!binding.Given || port.NamesKey):
		if port.Required {
			b.log.fault(MissingPort, spec, "it needs the port %s", port.Name)
		}
	case port.NamesKey:
		binding.Key = text
		binding.Ref = b.board.Layout().Resolve(blackboard.Key{Scope: spec.Scope, Name: text})
	case port.Direction == engine.Out && b.dialect.Has(dialect.OutputsNeedNoBraces) && plausibleKey(text):
		b.bindKey(spec, e, binding, blackboard.Key{Scope: spec.Scope, Name: text})
	case !strict || port.Direction == engine.Out:
		binding.Literal = value.Text(text)
	case port.Script:
		binding.Literal = value.Text(text)
		binding.Script = b.script(spec, e, port.Name, text)
	default:
		b.bindLiteral(spec, e, binding)
	}
}

const wrongPortValue = "%s of %s must be %s or a {key}, not %q%s"

// bindLiteral converts a binding's text to the type of its port.
func (b *builder) bindLiteral(spec *engine.Spec, e element, binding *engine.Binding) {
	port, text := binding.Port, binding.Text
	literal, ignored, ok := b.parseLiteral(text, port.Type)
	if !ok {
		problem := PortValue.Problemf(b.valuePos(spec, e, port.Name), wrongPortValue, port.Name, spec.Type, port.Type.Describe(), text, suggestValue(port, text))
		if _, imitates := b.likes[spec.ID]; imitates {
			b.log.fail(PortValue, problem.Pos, "%s", problem.Message)
		} else {
			b.log.faultAt(PortValue, spec, problem.Pos, "%s", problem.Message)
		}
		return
	}
	binding.Literal = literal
	if strings.Trim(ignored, ".0 ") != "" {
		b.log.warn(Ignored, b.valuePos(spec, e, port.Name), "the library reads %s=%q as %s and ignores the rest", port.Name, text, literal)
	}
}

// suggestValue returns the end of a message about a text that does not convert to the type of its port.
func suggestValue(port *engine.Port, text string) string {
	key, isKey := keyIn(port.Name, text)
	switch {
	case isKey:
		return "; for a key, write {" + key + "}"
	case text == "" && port.Default != "":
		return "; for its default of " + port.Default + ", remove it"
	case text == "" && port.Direction == engine.Out:
		return "; if it is not needed, remove it"
	case port.Direction == engine.Out && script.IsName(text):
		return "; for a key, write {" + text + "}"
	}
	return suggestLiteral(text, port.Type)
}

func suggestLiteral(text string, t value.Type) string {
	switch t {
	case value.Status:
		return spelling.Suggest(text, slices.Values(value.StatusNames[:]))
	case value.Bool:
		return spelling.Suggest(text, slices.Values([]string{"true", "false"}))
	default:
		if script.IsName(text) {
			return "; for a key, write {" + text + "}"
		}
		return ""
	}
}

func (b *builder) valuePos(spec *engine.Spec, e element, port string) source.Pos {
	if like, ok := b.likes[spec.ID]; ok && like.Pos.Known() {
		return like.Pos
	}
	return e.attribute(port).valuePos
}

// bindKey makes the key's entry exist with the port's type, as the library does when it builds a tree.
func (b *builder) bindKey(spec *engine.Spec, e element, binding *engine.Binding, key blackboard.Key) {
	port := binding.Port
	binding.Key = key.Name
	if !binding.Given && !port.World && port.Supplied.Empty() {
		binding.Ref = b.board.Layout().Resolve(key)
		return
	}
	existed := b.board.Lookup(key).Exists
	ref, entry := b.board.Declare(key, port.Type)
	binding.Ref = ref
	if !existed {
		entry.Holder = b.holderFor(spec.Kind, port)
	}
	was := entry.Declared
	typesClash := was != port.Type && was != value.Any && was != value.String && port.Type != value.Any
	if !existed {
		b.typedAt[ref.Slot] = spec.Pos
	}
	if typesClash && spec.Kind.Origin == engine.Library {
		b.log.warn(KeyType, e.attribute(port.Name).valuePos, "%s is used as %s here but as %s at %s: the library would refuse the file",
			key.Name, port.Type, was, b.typedAt[ref.Slot].SeenFrom(spec.Pos))
	}
	if existed && spec.Kind.Origin == engine.Library && b.clashesWithQueue(spec.Kind, port, entry) {
		b.log.warn(KeyType, e.attribute(port.Name).valuePos, "%s is a Loop's queue and also a single value, here and at %s: the library would refuse the file",
			key.Name, b.typedAt[ref.Slot].SeenFrom(spec.Pos))
	}
	home := b.board.Layout().Home(key)
	supplied := port.World || home.Scope == blackboard.Root && nav2.IsNavigatorKey(home.Name)
	if supplied && !port.Supplied.Empty() && entry.Value.Empty() {
		entry.Value = port.Supplied
		entry.Written.Author = blackboard.Host
	}
}
