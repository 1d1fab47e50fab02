package robot

import (
	"errors"
	"fmt"
	"math"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/source"
)

// Tree is a robot's tree, to be looked at and not run. It never changes.
//
// Its nodes have two numbers: an engine.NodeID, which bttui gives, and a uid, which the library gave.
type Tree struct {
	*engine.Tree
	Logged *btxml.Logged
	// Description is the XML as the robot gave it.
	Description string

	byUID []engine.NodeID
}

// ParseTree reads a robot's description of its tree.
func ParseTree(description string) (*Tree, error) {
	const path = "tree.xml"
	logged, err := btxml.ReadLogged(source.Decode("its tree", []byte(description)))
	if err != nil {
		return nil, err
	}
	project, err := btxml.Open(source.FilesOf(map[string]string{path: logged.XML(false)}), path, btxml.Options{})
	if err != nil {
		return nil, err
	}
	built, err := project.Build(btxml.Choices{})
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
	return &Tree{Tree: built.Tree, Logged: logged, Description: description, byUID: byUID}, nil
}

// indexByUID leaves out the nodes past the 65,535th, because the library's uids start again there.
func indexByUID(logged []btxml.LoggedNode) ([]engine.NodeID, error) {
	byUID := make([]engine.NodeID, math.MaxUint16+1)
	for i, node := range logged[:min(len(logged), math.MaxUint16)] {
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
func (t *Tree) UID(id engine.NodeID) uint16 { return t.Logged.Nodes[id-1].UID }

// Path returns the library's path of a node.
func (t *Tree) Path(id engine.NodeID) string { return t.Logged.Nodes[id-1].Path }
