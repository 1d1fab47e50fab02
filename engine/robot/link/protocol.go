package link

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"bttui/engine"
)

// request is one of the Groot2 protocol's, by its letter.
type request struct {
	letter byte
	body   []byte // nil if it takes none
}

// The requests that only observe. No others are sent without control.
var (
	getTree        = request{letter: 'T'}
	getStatuses    = request{letter: 'S'}
	getHooks       = request{letter: 'D'}
	getTransitions = request{letter: 't'}
	startRecording = request{'r', []byte("start")}
	stopRecording  = request{'r', []byte("stop")}
)

func getBoards(names string) request { return request{'B', append([]byte{}, names...)} }

// hook is the robot's form of one. Before 4.10 the robot's process ends if a field is missing or a status is
// misspelt, and a hook after a tick is filed as one before it. So every field is always sent, and the position
// is always 0.
type hook struct {
	Enabled  bool   `json:"enabled"`
	UID      uint16 `json:"uid"`
	Position int    `json:"position"`
	Mode     int    `json:"mode"` // 0 pauses, 1 replaces the result
	Once     bool   `json:"once"`
	Desired  string `json:"desired_status"`
}

// desired spells a forced result. Any other status means "carry on", which the robot calls SKIPPED.
func desired(result engine.Status) string {
	if result.Done() {
		return result.String()
	}
	return engine.Skipped.String()
}

func insertHook(h hook) request {
	body, _ := json.Marshal(h) // it is plain data
	return request{'I', body}
}

func removeHook(uid uint16) request {
	return request{'R', fmt.Appendf(nil, `{"uid":%d,"position":0}`, uid)}
}

func unlock(uid uint16, result engine.Status) request {
	return request{'U', fmt.Appendf(nil, `{"uid":%d,"position":0,"desired_status":%q,"remove_when_done":false}`, uid, desired(result))}
}

// refusal is the robot's answer that it will not do something. The connection is still good.
type refusal string

func (r refusal) Error() string { return "the robot answered: " + string(r) }

// client asks the robot's reply socket.
type client struct {
	*socket
	patience time.Duration
	asked    uint32
	treeID   string // which is new each time that the robot's program starts
}

var errRestarted = errors.New("the robot has restarted")

// ask sends requests in one piece, so that the robot does them with no round trip between, and returns the
// bodies of the replies.
func (c *client) ask(requests ...request) (bodies [][]byte, err error) {
	var out []byte
	headers := make([][]byte, len(requests))
	for i, r := range requests {
		c.asked++
		headers[i] = binary.LittleEndian.AppendUint32([]byte{2, r.letter}, c.asked)
		frames := [][]byte{{}, headers[i], r.body}
		if r.body == nil {
			frames = frames[:2]
		}
		out = appendMessage(out, frames...)
	}
	if err := c.SetDeadline(time.Now().Add(c.patience)); err != nil {
		return nil, err
	}
	if _, err := c.Write(out); err != nil {
		return nil, err
	}
	var refused error
	for _, header := range headers {
		body, err := c.reply(header)
		if _, isRefusal := errors.AsType[refusal](err); err != nil && !isRefusal {
			return nil, err
		}
		bodies, refused = append(bodies, body), cmp.Or(refused, err)
	}
	return bodies, refused
}

func (c *client) reply(header []byte) ([]byte, error) {
	const idSize = 16
	frames, err := c.receive()
	if err != nil {
		return nil, err
	}
	frames = append(frames[1:], nil, nil) // after the empty frame that ZeroMQ puts first
	id, answers := bytes.CutPrefix(frames[0], header)
	switch {
	case string(frames[0]) == "error":
		return nil, refusal(frames[1][:min(len(frames[1]), 200)])
	case !answers || len(id) != idSize:
		return nil, errors.New("what answers there does not speak the Groot2 protocol")
	case c.treeID != "" && c.treeID != string(id):
		return nil, errRestarted
	}
	c.treeID = string(id)
	return frames[1], nil
}

func (c *client) hooks() (hooks []hook, err error) {
	bodies, err := c.ask(getHooks)
	if err == nil && len(bodies[0]) > 0 {
		err = json.Unmarshal(bodies[0], &hooks)
	}
	return hooks, err
}
