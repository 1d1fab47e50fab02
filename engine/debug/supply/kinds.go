package supply

import (
	"errors"
	"fmt"
	"strings"

	"bttui/engine/debug"
	"bttui/engine/replay"
	"bttui/engine/scenario"
)

// AnswerForKind returns the input that settles every node of a type, or why it is refused. typed is what follows
// `mock TYPE`.
func AnswerForKind(session *debug.Session, kind, typed string) (replay.Input, error) {
	if strings.TrimSpace(typed) == "" {
		return replay.Input{}, errors.New("say how it behaves, as in: success after 1s, or: like Sequence")
	}
	line, err := scenario.Parse(fmt.Sprint("mock ", scenario.Quote(kind), " ", typed))
	if err != nil {
		return replay.Input{}, err
	}
	return replay.Resolve(session.Finder(), line, replay.FromUser)
}

// Mocks returns the last `mock` of the session's journal for each selector, whoever gave it.
func Mocks(session *debug.Session) map[string]replay.Input {
	mocks := map[string]replay.Input{}
	for _, in := range session.Run().History().Journal() {
		if isMock(in.Line) {
			mocks[in.Node.Text] = in
		}
	}
	return mocks
}

func isMock(line scenario.Line) bool {
	switch line.Command.(type) {
	case scenario.Mock, scenario.Like:
		return true
	}
	return false
}
