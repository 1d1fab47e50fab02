package engine

import (
	"errors"
	"unsafe"

	"bttui/engine/blackboard"
	"bttui/engine/script"
	"bttui/engine/value"
)

// Direction is which way a port's data flows.
type Direction uint8

// The directions. Unknown is for a port that no model describes.
const (
	In Direction = iota
	Out
	InOut
	Unknown
)

// Port describes one port of a kind.
type Port struct {
	Name      string
	Help      string
	Default   string
	Type      value.Type
	Direction Direction
	Required  bool // The node cannot tick without it.
	Script    bool // The text is a script.
	NamesKey  bool // The text is the name of a key, with or without braces.
	// World is set on a port that no file gives: it reads the root key of its own name, which stands
	// for something outside the tree.
	World bool
	// Supplied is what the robot's program is assumed to have put in the key before the first tick.
	Supplied value.Value

	// The rest are traits: they change nothing in a tick, and are read by the analyses. See Traits.

	// ReadOnce means that the node reads the port only as it is constructed.
	ReadOnce bool
	// FallsBackOnName means that if the file gives the port and that has no value, the node reads the key of the port's name.
	FallsBackOnName bool
	// Role says what the value means to the node.
	Role PortRole
	// Items is the type of each item, if the text is a list with semicolons between its items.
	Items value.Type
}

// PortRole is a meaning of a port that some analysis knows of.
type PortRole uint8

// The roles.
const (
	NoRole         PortRole = iota
	CountsChildren          // The value is a number of children, and may not be more than there are.
	NamesOutput             // The value is the name of a key that the node writes.
	NamesRemoved            // The value is the name of a key whose entry the node removes.
	SelectsCase             // The value is compared with those of the Case ports, to choose a child.
	Case                    // The value is one that the SelectsCase port is compared with.
	ReportsError            // The port receives the error code that a mock fails with, or its name.
	Consulted               // The leaf's own work reads the value even under a mock.
	Tallies                 // The port's key counts up without end, and the node never acts on the count.
)

// NamesChangedKey reports whether the port's value is the name of a key that the node writes or removes.
func (p *Port) NamesChangedKey() bool { return p.Role == NamesOutput || p.Role == NamesRemoved }

// PortID is one port of one kind, as Kind.Port returns it. The zero PortID is no port.
type PortID struct {
	owner kindID
	index int32
}

// IsSet reports whether the PortID names a port.
func (p PortID) IsSet() bool { return p.owner != 0 }

// Port declares a port. Only nodes of this kind can use what it returns.
func (k *Kind) Port(port Port) PortID {
	k.Ports = append(k.Ports, port)
	return PortID{owner: k.identity(), index: int32(len(k.Ports) - 1)}
}

// Binding is what the file gave one port of one node.
type Binding struct {
	Port    *Port
	Text    string        // It is as the file has it, or else the port's default.
	Literal value.Value   // This is Text as the port's type. It is empty for a key.
	Script  *script.Bound // This is set for a script port whose text is not a key.
	Key     string        // This is empty unless the port refers to the blackboard.
	Ref     blackboard.Ref
	Given   bool // The file gives Text, which is not just the default.
}

// Constant returns the whole number that the file gives the port. It reports false for a key or any other value.
func (b *Binding) Constant() (int64, bool) {
	if !b.Literal.Type().IsInteger() {
		return 0, false
	}
	return b.Literal.Int(), true
}

// Read returns what a port holds now, or why it cannot be read.
func (m *Machine) Read(binding *Binding) (value.Value, error) {
	if binding.Key == "" {
		if binding.Literal.Empty() {
			return value.Value{}, errors.New("the file gives it no value")
		}
		return binding.Literal, nil
	}
	held := m.board.Entry(binding.Ref.Slot).Value
	if held.Empty() {
		return held, &script.UnsetError{Name: binding.Key}
	}
	return held.To(binding.Port.Type)
}

// input returns the node's row of the input table for a port.
func (n *Node) input(port PortID) *input {
	if port.owner != n.kind {
		panic(foreignPort{node: n})
	}
	// The row has a place for each port of the kind, so the index needs no check.
	return (*input)(unsafe.Add(unsafe.Pointer(n.inputs), uintptr(port.index)*unsafe.Sizeof(input{})))
}

// Binding returns what the file gave one of the node's ports.
func (n *Node) Binding(port PortID) *Binding {
	if port.owner != n.kind {
		panic(foreignPort{node: n})
	}
	return &n.spec.Ports[port.index]
}

// Input reads a port as its type. It reports false if there is no value or it does not convert.
func (n *Node) Input(port PortID) (value.Value, bool) {
	in := n.input(port)
	if !in.keyed {
		return in.literal, !in.literal.Empty()
	}
	held := n.machine.board.Entry(in.slot).Value
	if held.Empty() || held.Type() == in.want {
		return held, !held.Empty()
	}
	converted, err := held.To(in.want)
	return converted, err == nil
}

// HasUnseenWriter reports whether a port's key is also given to a node whose code is not known. On a robot
// the key may then have a value, although it has none here.
func (n *Node) HasUnseenWriter(port PortID) bool {
	binding, tree := n.Binding(port), n.machine.tree
	tree.findingUnseen.Do(tree.findUnseenWrites)
	return binding.Key != "" && tree.unseenWrites[binding.Ref.Slot]
}

// Need is Input for a port without which the node cannot go on.
func (n *Node) Need(port PortID) value.Value {
	v, ok := n.Input(port)
	if !ok {
		binding := n.Binding(port)
		_, err := n.machine.Read(binding)
		n.Raise("cannot read port %s: %w", binding.Port.Name, err)
	}
	return v
}

// NeedInt is Need for a port of an integer type.
func (n *Node) NeedInt(port PortID) int64 {
	if in := n.input(port); in.isInteger {
		return in.literal.Int()
	}
	return n.Need(port).Int()
}

// Output writes a port. As in the library, it does nothing if the file gave the port no key.
func (n *Node) Output(port PortID, v value.Value) { n.write(n.Binding(port), v) }

func (n *Node) write(binding *Binding, v value.Value) {
	if binding == nil || binding.Key == "" {
		return
	}
	if n.LosesWriteTo(binding.Key) {
		return
	}
	if err := n.Board().Set(binding.Ref, v); err != nil {
		n.Raise("cannot write port %s: %w", binding.Port.Name, err)
	}
}

// Script returns the script in a port, parsing it if it comes from the blackboard.
func (n *Node) Script(port PortID) *script.Bound {
	if bound := n.input(port).script; bound != nil {
		return bound
	}
	return n.scriptFromKey(port)
}

func (n *Node) scriptFromKey(port PortID) *script.Bound {
	text := n.Need(port).Text()
	program, err := script.Parse(text)
	if err != nil {
		n.raiseIn(text, err)
	}
	return program.Bind(n.machine.board, n.spec.Scope)
}
