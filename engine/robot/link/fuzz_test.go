package link_test

import (
	"testing"

	"bttui/engine/robot"
	"bttui/engine/robot/link"
	"bttui/engine/robot/robottest"
)

// FuzzReplies gives the decoders whatever a peer might send.
func FuzzReplies(f *testing.F) {
	replies := robottest.RecordedReplies(f)
	tree, err := robot.ParseTree(string(replies['T']))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(replies['B'], replies['S'], replies['t'])
	f.Add(link.AppendMessage(nil, nil, []byte("error"), make([]byte, 300)), []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, body, statuses, records []byte) {
		if reply := link.ReadReply(body); len(reply) > len(body) {
			t.Errorf("a reply of %d bytes came of %d", len(reply), len(body))
		}
		var w link.Watch
		w.Take(link.Update{State: link.Live, Tree: tree})
		boards := link.ReadBoards(body, tree.Logged.Boards)
		w.Take(link.Update{State: link.Live, Statuses: statuses, Records: records, Boards: boards, HasBoards: true})
		most := len(records)/robot.RecordSize + len(statuses)
		if got := w.Current().Recording.Len(); got > most {
			t.Errorf("%d transitions came of %d", got, most)
		}
	})
}
