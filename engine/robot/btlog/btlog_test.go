package btlog_test

import (
	"bytes"
	"errors"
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
		"byte 10872: transition 57 has the status 9": with(len(good)-10, 9),
		"transition 58 is about uid 200":             with(len(good)-3, 200),
	} {
		if _, err := refresh(t, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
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
	newSource := func(path string) robot.Source { return btlog.New(path) }
	robottest.Fuzz(f, newSource, robottest.Read(f, "powerloss.btlog"), small.Bytes())
}
