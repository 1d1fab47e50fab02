package robot

import (
	"errors"
	"fmt"
	"math"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/dialect"
	"bttui/engine/source"
)

// Tree is a robot's tree, to be looked at and not run. It never changes.
//
// Its nodes have two numbers: an engine.NodeID, which bttui gives, and a uid, which the library gave.
type Tree struct {
	*engine.Tree
	// Logged is nil unless the robot described the tree, as version 4 of the library does.
	Logged *btxml.Logged
	// Description is the XML as the robot gave it, or as version 4 would have.
	Description string
	Origin      TreeOrigin
	// XML is the tree as a file, for one that is in the log but not Logged.
	XML string
	// Releases are those that the robot may have had, the likeliest first. It is empty unless the log is Nav2's.
	Releases []dialect.Release

	nodes []btxml.LoggedNode // by NodeID, less one
	byUID []engine.NodeID
}

// TreeOrigin says where the tree of a log comes from.
type TreeOrigin struct {
	Place Place
	// File and Main are the path and the ID of a tree that is on the disk.
	File, Main string
}

// Place is where a tree was found.
type Place uint8

// The places. Those that are searched are in the order of the search.
const (
	InTheLog Place = iota
	NamedByUser
	BesideTheLog
	InTheProject
	InstalledWithNav2
	// Nowhere is for a tree that only has a leaf for each name in the log, below a root that stands for the goal.
	Nowhere
)

// MaxNodes is how many nodes the library's uids can tell apart.
const MaxNodes = math.MaxUint16

// ParseTree reads a robot's description of its tree.
func ParseTree(description string) (*Tree, error) {
	logged, err := btxml.ReadLogged(source.Decode("its tree", []byte(description)))
	if err != nil {
		return nil, err
	}
	built, err := BuildTree(logged.XML(false))
	if err != nil {
		return nil, err
	}
	if built.Len() != len(logged.Nodes) {
		return nil, errors.New("its tree describes one subtree in two ways")
	}
	byUID, err := indexByUID(logged.Nodes)
	if err != nil {
		return nil, err
	}
	return &Tree{Tree: built, Logged: logged, Description: description, nodes: logged.Nodes, byUID: byUID}, nil
}

// BuildTree builds the main tree of some XML that includes no file.
func BuildTree(xml string) (*engine.Tree, error) {
	const path = "tree.xml"
	file, err := btxml.Open(source.FilesOf(map[string]string{path: xml}), path, btxml.Options{})
	if err != nil {
		return nil, err
	}
	built, err := file.Build(btxml.Choices{})
	if err != nil {
		return nil, err
	}
	return built.Tree, nil
}

// NewTree returns the tree of a log that has no description of it. uids are by NodeID, less one; with none, they are the
// NodeIDs. With some, a node's path is its name alone, and two nodes may share a uid, of which Node gives the first.
func NewTree(tree *engine.Tree, uids []uint16, origin TreeOrigin) (*Tree, error) {
	if tree.Len() > MaxNodes {
		return nil, errors.New("its tree has more nodes than the limit of 65,535")
	}
	t := &Tree{Tree: tree, Origin: origin, byUID: make([]engine.NodeID, MaxNodes+1)}
	t.Description, t.nodes = describe(tree)
	for i := tree.Len() - 1; i >= 0; i-- {
		node := &t.nodes[i]
		if uids != nil {
			node.UID = uids[i]
			node.Path = tree.Specs[i].Label()
		}
		t.byUID[node.UID] = engine.NodeID(i + 1)
	}
	return t, nil
}

// indexByUID leaves out the nodes past the 65,535th, because the library's uids start again there.
func indexByUID(logged []btxml.LoggedNode) ([]engine.NodeID, error) {
	byUID := make([]engine.NodeID, MaxNodes+1)
	for i, node := range logged[:min(len(logged), MaxNodes)] {
		if byUID[node.UID] != 0 {
			return nil, fmt.Errorf("its tree has the uid %d twice", node.UID)
		}
		byUID[node.UID] = engine.NodeID(i + 1)
	}
	return byUID, nil
}

// Node returns the node that the library gives a uid, or 0.
func (t *Tree) Node(uid uint16) engine.NodeID { return t.byUID[uid] }

// UID returns the library's uid of a node.
func (t *Tree) UID(id engine.NodeID) uint16 { return t.nodes[id-1].UID }

// describedUID returns the uid that a node has in the Description.
func (t *Tree) describedUID(id engine.NodeID) uint16 {
	if t.Logged == nil {
		return uint16(id)
	}
	return t.UID(id)
}

// Path returns the library's path of a node.
func (t *Tree) Path(id engine.NodeID) string { return t.nodes[id-1].Path }

// RecoveryAbove returns the nearest node whose recovery holds a node, or 0.
func (t *Tree) RecoveryAbove(id engine.NodeID) engine.NodeID {
	for spec := t.Spec(id); spec.Parent != 0; spec = t.Spec(spec.Parent) {
		if t.Spec(spec.Parent).Kind.Traits.Flow.Recoveries.IsSet() && spec.ID != spec.Parent+1 {
			return spec.Parent
		}
	}
	return 0
}
