// Package robot is what a real robot did: the transitions that BehaviorTree.CPP's loggers write and its
// debug port sends, and what can be read from them. They hold no ticks and no causes.
package robot

import (
	"errors"
	"fmt"
	"math"

	"bttui/engine"
	"bttui/engine/btxml"
	"bttui/engine/source"
)

// Tree is a robot's tree, to be looked at. It never changes.
type Tree struct {
	*engine.Tree
	Logged *btxml.Logged
	// Description is the XML as the robot gave it.
	Description string
	byUID       []engine.NodeID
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
	// The robot has run it, so a port that bttui cannot read is no reason not to show it.
	built, err := project.Inspect(btxml.Choices{})
	if built == nil {
		return nil, err
	}
	if built.Len() != len(logged.Nodes) {
		return nil, errors.New("its tree describes one subtree in two ways")
	}
	t := &Tree{Tree: built.Tree, Logged: logged, Description: description, byUID: make([]engine.NodeID, math.MaxUint16+1)}
	for i, node := range logged.Nodes[:min(len(logged.Nodes), math.MaxUint16)] {
		if t.byUID[node.UID] != 0 {
			return nil, fmt.Errorf("its tree has the uid %d twice", node.UID)
		}
		t.byUID[node.UID] = engine.NodeID(i + 1)
	}
	return t, nil
}

// Node returns the node that the library gives a uid, or 0.
func (t *Tree) Node(uid uint16) engine.NodeID { return t.byUID[uid] }

// UID returns the library's uid of a node.
func (t *Tree) UID(id engine.NodeID) uint16 { return t.Logged.Nodes[id-1].UID }

// Path returns the library's path of a node.
func (t *Tree) Path(id engine.NodeID) string { return t.Logged.Nodes[id-1].Path }
