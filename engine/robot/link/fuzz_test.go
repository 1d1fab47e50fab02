package link

import (
	"bufio"
	"bytes"
	"testing"

	"bttui/engine/robot"
	"bttui/engine/robot/robottest"
)

// FuzzReplies gives the decoders whatever a peer might send.
func FuzzReplies(f *testing.F) {
	var replies map[byte][]byte
	robottest.New(f).With(func(s *robottest.State) { replies = s.Replies })
	tree, err := robot.ParseTree(string(replies['T']))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(replies['B'], replies['S'], replies['t'])
	f.Add(appendMessage(nil, nil, []byte("error"), make([]byte, 300)), []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, body, statuses, records []byte) {
		_, _ = (&client{socket: &socket{in: bufio.NewReader(bytes.NewReader(body))}}).readReply([]byte{2})
		entries, _, _ := decodeBoards(body)
		var w Watch
		w.Take(Update{State: Live, Tree: tree})
		w.Take(Update{State: Live, Statuses: statuses, Records: records, Boards: arrange(entries, tree.Logged.Boards), HasBoards: true})
		if most := len(records)/robot.RecordSize + len(statuses); w.Current().Recording.Len() > most {
			t.Errorf("%d transitions came of %d", w.Current().Recording.Len(), most)
		}
	})
}
