package echo_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"bttui/engine/dialect"
	"bttui/engine/robot"
	"bttui/engine/robot/bagtest"
	"bttui/engine/robot/echo"
	"bttui/engine/robot/goals"
	"bttui/engine/robot/robottest"
	"bttui/engine/robot/topic"
)

func someMessages(t testing.TB) []bagtest.Message {
	navigator := bagtest.NewNavigator(t, bagtest.Errand, dialect.Jazzy, 3)
	for len(navigator.Messages) < 8 {
		navigator.Drive(5 * time.Second)
	}
	return navigator.Messages[:8]
}

func refresh(t *testing.T, feed topic.Feed) topic.Contents {
	t.Helper()
	contents, err := feed.Refresh()
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func read(t *testing.T, text string) topic.Contents {
	t.Helper()
	return refresh(t, echo.NewFile(robottest.File(t, "echo.txt", []byte(text))))
}

func TestTheTextIsReadHoweverItWasSaved(t *testing.T) {
	messages := someMessages(t)
	for _, withUIDs := range []bool{false, true} {
		text := bagtest.Echo(messages, withUIDs)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for way, saved := range map[string]string{
			"as it is":        text,
			"with CRLF":       strings.ReplaceAll(text, "\n", "\r\n"),
			"with a mark":     "\uFEFF" + text,
			"in UTF-16":       wide,
			"with no end":     strings.TrimSuffix(text, "\n---\n"),
			"among remarks":   "WARNING: topic [/behavior_tree_log] does not appear to be published yet\n" + text + "^C",
			"from mid-list":   "  current_status: IDLE\n---\n" + text,
			"with blank rows": strings.ReplaceAll(text, "---\n", "\n---\n\n"),
		} {
			t.Run(way, func(t *testing.T) {
				if !echo.Recognises(saved) {
					t.Error("it is not recognised")
				}
				contents := read(t, saved)
				bagtest.Compare(t, contents.Streams[0], messages, withUIDs)
				if contents.Warnings != nil || contents.Streams[0].Gaps != nil {
					t.Errorf("%q, %v", contents.Warnings, contents.Streams[0].Gaps)
				}
			})
		}
	}
}

func TestWhatTheToolLeavesOutIsAGap(t *testing.T) {
	messages := someMessages(t)
	before, after := bagtest.Echo(messages[:3], true), bagtest.Echo(messages[3:], true)
	for cause, text := range map[robot.GapCause]string{
		robot.ListCutShort: strings.TrimSuffix(before, "---\n") + "- '...'\n---\n" + after,
		robot.MessagesLost: before + "A message was lost!!!\n\ttotal count change:1\n\ttotal count: 1---\n" + after,
		robot.DamagedLog:   before + "timestamp:\n  sec: [\n---\n" + after,
	} {
		stream := read(t, text).Streams[0]
		bagtest.Compare(t, stream, messages, true)
		if len(stream.Gaps) != 1 || stream.Gaps[0].Cause != cause || !stream.Changes[stream.Gaps[0].Before].OpensMessage {
			t.Errorf("got %v, want the cause %d", stream.Gaps, cause)
		}
	}
}

func TestAFileThatIsCutAnywhereIsReadOnAsItGrows(t *testing.T) {
	messages := someMessages(t)
	text := bagtest.Echo(messages, true)
	first := len(bagtest.Echo(messages[:1], true))
	path := robottest.File(t, "echo.txt", []byte(text[:first+70]))
	feed := echo.NewFile(path)
	contents := refresh(t, feed)
	if !strings.Contains(fmt.Sprint(contents.Warnings), "cut off in the message at line") {
		t.Error(contents.Warnings)
	}
	for end := first + 70; end < len(text)+7; end += 7 {
		if err := os.WriteFile(path, []byte(text[:min(end, len(text))]), 0o644); err != nil {
			t.Fatal(err)
		}
		refresh(t, feed)
	}
	bagtest.Compare(t, contents.Streams[0], messages, true)
}

func TestAPipeGivesWhatHasComeSoFar(t *testing.T) {
	messages := someMessages(t)
	reader, writer := io.Pipe()
	feed := echo.NewPipe(reader)
	if contents := refresh(t, feed); len(contents.Streams) > 0 || !contents.IsStream || contents.HasEnded {
		t.Errorf("before any text, it has %+v", contents)
	}
	_, _ = io.WriteString(writer, bagtest.Echo(messages, true))
	var contents topic.Contents
	for len(contents.Streams) == 0 {
		contents = refresh(t, feed)
	}
	bagtest.Compare(t, contents.Streams[0], messages, true)
	_ = writer.Close()
	for !contents.HasEnded {
		contents = refresh(t, feed)
	}
}

func FuzzEcho(f *testing.F) {
	messages := someMessages(f)
	tree := robottest.File(f, "tree.xml", []byte(bagtest.Errand))
	newSource := func(path string) robot.Source {
		return goals.New(echo.NewFile(path), goals.Options{Trees: []string{tree}})
	}
	robottest.Fuzz(f, newSource, []byte(bagtest.Echo(messages, true)), []byte(bagtest.Echo(messages[:4], false)))
}
