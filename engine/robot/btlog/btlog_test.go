package btlog_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bttui/engine"
	"bttui/engine/robot"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/robottest"
)

func refresh(t *testing.T, data []byte) (robot.Contents, error) {
	return btlog.New(robottest.File(t, "a.btlog", data)).Refresh()
}

func TestEachFileDecodesToWhatItsProgramSaw(t *testing.T) {
	for _, name := range []string{"delivery", "patrol", "powerloss"} {
		t.Run(name, func(t *testing.T) {
			contents, err := refresh(t, robottest.Read(t, name+".btlog"))
			isCut := name == "powerloss"
			if err != nil || (contents.CutBytes > 0) != isCut {
				t.Fatalf("%v; %d bytes are cut off", err, contents.CutBytes)
			}
			seen := robottest.Seen(t, name+".tsv")
			if isCut {
				seen = seen[:len(seen)-1]
			}
			robottest.Compare(t, contents.Recording, seen)
		})
	}
}

func TestAFaultyFileGetsItsCause(t *testing.T) {
	good := robottest.Read(t, "delivery.btlog")
	with := func(at int, replacement ...byte) []byte {
		changed := slices.Clone(good)
		copy(changed[at:], replacement)
		return changed
	}
	for want, data := range map[string][]byte{
		"version 2":            with(18, 2),
		"a length of -1":       with(19, 255, 255, 255, 255),
		"ends before its tree": good[:500],
		"corrupt: its tree:":   with(24, '<'),
	} {
		if _, err := refresh(t, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABadRecordLeavesAGapAndTheRestIsRead(t *testing.T) {
	for want, at := range map[string]int{"at byte 10872, transition 57 has the status 200": 10, "transition 57 is about uid 200": 12} {
		data := robottest.Read(t, "delivery.btlog")
		data[len(data)-at] = 200
		contents, err := refresh(t, data)
		if err != nil {
			t.Fatal(err)
		}
		r := contents.Recording
		if r.Len() != 57 || contents.CutBytes != 0 || len(r.Gaps) != 1 || r.Gaps[0].Before != 56 || !strings.Contains(r.Gaps[0].Err.Error(), want) {
			t.Errorf("it has %d transitions and the gaps %v; want %s", r.Len(), r.Gaps, want)
		}
	}
}

func TestAFileThatIsOutOfStepIsGivenUp(t *testing.T) {
	data := robottest.Long(t, 5000)
	for at := len(data) - 1; at > len(data)-4000*robot.RecordSize; at -= 2 * robot.RecordSize {
		data[at] = 200
	}
	contents, err := refresh(t, data)
	if err != nil || contents.Recording.Len() != 2001 || !strings.Contains(fmt.Sprint(contents.Warnings), "damaged in over 1,000 places") {
		t.Errorf("%v; it has %d transitions and says %q", err, contents.Recording.Len(), contents.Warnings)
	}
}

func TestASubstitutedSubTreeIsALeaf(t *testing.T) {
	r := robottest.Recording(t, robottest.Read(t, "substituted.btlog"))
	if dock := r.Tree.Node(2); !r.Tree.Spec(dock).IsLeaf() || r.Tree.Path(dock) != "dock" || r.Totals()[dock].Counts[engine.Success] != 1 {
		t.Errorf("node 2 is %+v", r.Tree.Spec(dock))
	}
}

func TestZerosAtTheEndAreACut(t *testing.T) {
	contents, err := refresh(t, append(robottest.Read(t, "delivery.btlog"), make([]byte, 4000)...))
	if err != nil || contents.Recording.Len() != 58 || contents.CutBytes != 4000 {
		t.Errorf("%v; %d bytes are cut off", err, contents.CutBytes)
	}
}

func TestSavingGivesTheSameFileEvenIfTheClockSteppedBack(t *testing.T) {
	const index = 76
	data := robottest.Read(t, "patrol.btlog")
	minusFive := []byte{251, 255, 255, 255, 255, 255}
	copy(data[len(data)-10*robot.RecordSize:], minusFive)
	r := robottest.Recording(t, data)
	if r.Stamp(index) != r.Start-5 || r.At(index).Time != r.At(index-1).Time {
		t.Errorf("it is stamped %d, and shown at %s", r.Stamp(index)-r.Start, r.At(index).Time)
	}
	var saved bytes.Buffer
	if err := btlog.Write(&saved, r); err != nil || !bytes.Equal(saved.Bytes(), data) {
		t.Errorf("the saved file differs; %v", err)
	}
}

func FuzzBtlog(f *testing.F) {
	tree, err := robot.ParseTree(`<root>
		<BehaviorTree ID="M"><Timeout msec="1" _uid="1"><SubTree ID="S" _fullpath="s" _uid="2"/></Timeout></BehaviorTree>
		<BehaviorTree ID="S" _fullpath="s"><A _uid="3"/></BehaviorTree></root>`)
	if err != nil {
		f.Fatal(err)
	}
	r := robot.NewRecording(tree, 5)
	var small bytes.Buffer
	if err := errors.Join(r.Add(1, 3, engine.Running), r.Add(2, 3, engine.Idle), btlog.Write(&small, r)); err != nil {
		f.Fatal(err)
	}
	robottest.Fuzz(f, btlog.New, robottest.Read(f, "powerloss.btlog"), small.Bytes())
}
