package fbl_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	flatbuffers "github.com/google/flatbuffers/go"

	"bttui/engine"
	"bttui/engine/project"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/fbl"
	"bttui/engine/robot/fork"
	"bttui/engine/robot/robottest"
	"bttui/engine/treetest"
)

type node struct {
	uid         uint16
	name, kind  string
	children    []uint16
	port, value string
}

// header writes the tree as the library's FileLogger does. Its first node is the root.
func header(nodes ...node) []byte {
	b := flatbuffers.NewBuilder(0)
	var tables []flatbuffers.UOffsetT
	for _, n := range nodes {
		name, kind, port, value := b.CreateString(n.name), b.CreateString(n.kind), b.CreateString(n.port), b.CreateString(n.value)
		var ports []flatbuffers.UOffsetT
		if n.port != "" {
			b.StartObject(2)
			b.PrependUOffsetTSlot(0, port, 0)
			b.PrependUOffsetTSlot(1, value, 0)
			ports = append(ports, b.EndObject())
		}
		portList := b.CreateVectorOfTables(ports)
		b.StartVector(2, len(n.children), 2)
		for i := range n.children {
			b.PrependUint16(n.children[len(n.children)-1-i])
		}
		children := b.EndVector(len(n.children))
		b.StartObject(6)
		b.PrependUint16Slot(0, n.uid, 0)
		b.PrependUOffsetTSlot(1, children, 0)
		b.PrependUOffsetTSlot(3, name, 0)
		b.PrependUOffsetTSlot(4, kind, 0)
		b.PrependUOffsetTSlot(5, portList, 0)
		tables = append(tables, b.EndObject())
	}
	list := b.CreateVectorOfTables(tables)
	b.StartObject(3)
	b.PrependUint16Slot(0, nodes[0].uid, 0)
	b.PrependUOffsetTSlot(1, list, 0)
	b.Finish(b.EndObject())
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(b.FinishedBytes()))), b.FinishedBytes()...)
}

func record(milliseconds uint32, uid uint16, from, to engine.Status) []byte {
	out := binary.LittleEndian.AppendUint32(nil, 1_700_000_000)
	out = binary.LittleEndian.AppendUint32(out, milliseconds*1000)
	return append(binary.LittleEndian.AppendUint16(out, uid), byte(from), byte(to))
}

// docking is a run in which a Timeout halts the leaf of a subtree. Its uids do not begin at 1.
var docking = slices.Concat(
	header(
		node{uid: 21, name: "Timeout", kind: "Timeout", children: []uint16{22}, port: "msec", value: "300"},
		node{uid: 22, name: "Dock", kind: "SubTree", children: []uint16{23}},
		node{uid: 23, name: "approach <slowly>", kind: "Drive"},
	),
	record(0, 21, engine.Idle, engine.Running), record(0, 22, engine.Idle, engine.Running), record(0, 23, engine.Idle, engine.Running),
	record(300, 23, engine.Running, engine.Idle), record(300, 22, engine.Running, engine.Idle), record(310, 21, engine.Running, engine.Failure),
)

func TestAFileIsReadForkedAndSaved(t *testing.T) {
	contents, err := fbl.New(robottest.File(t, "a.fbl", append(slices.Clone(docking), 1, 2, 3))).Refresh()
	if err != nil || !fbl.Recognises(string(docking)) || contents.CutBytes != 3 {
		t.Fatalf("%v; %d bytes are cut off", err, contents.CutBytes)
	}
	r := contents.Recording
	robottest.Compare(t, r, []string{
		"21\tTimeout\tRUNNING\t1700000000000000", "22\tDock\tRUNNING\t1700000000000000", "23\tapproach <slowly>\tRUNNING\t1700000000000000",
		"23\tapproach <slowly>\tIDLE\t1700000000300000", "22\tDock\tIDLE\t1700000000300000", "21\tTimeout\tFAILURE\t1700000000310000",
	})
	made, err := fork.Make(r, 0, r.Len(), project.Config{FS: treetest.Files()}, "a.fbl", t.TempDir())
	if err != nil || !strings.Contains(made.Scenario, "follows the log") || !strings.Contains(made.Scenario, "\nbtcpp 3\n") {
		t.Errorf("%v: %+v", err, made)
	}
	var saved bytes.Buffer
	if err := btlog.Write(&saved, r); err != nil {
		t.Fatal(err)
	}
	if copied := robottest.Recording(t, saved.Bytes()); copied.Len() != r.Len() || copied.At(3) != r.At(3) {
		t.Errorf("the copy has %+v", copied.At(3))
	}
}

func TestAFaultyTreeGetsItsCause(t *testing.T) {
	wild := slices.Clone(docking)
	copy(wild[12:], bytes.Repeat([]byte{0x7F}, 12))
	for want, data := range map[string][]byte{
		"ends before its tree": docking[:40],
		"no sound FlatBuffer":  wild,
		"has it twice":         header(node{uid: 1, name: "a", kind: "Sequence", children: []uint16{1}}),
	} {
		if _, err := fbl.New(robottest.File(t, "a.fbl", data)).Refresh(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzFbl(f *testing.F) { robottest.Fuzz(f, fbl.New, docking) }
