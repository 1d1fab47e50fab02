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
	startRecording = request{letter: 'r', body: []byte("start")}
	stopRecording  = request{letter: 'r', body: []byte("stop")}
)

func getBoards(names string) request { return request{letter: 'B', body: append([]byte{}, names...)} }

// hook is the robot's form of one. Before 4.10 the robot's process ends if a field is missing or a status is
// misspelt, and a hook after a tick is filed as one before it. So every field is always sent, and the position
// is always 0.
type hook struct {
	Enabled  bool   `json:"enabled"`
	UID      uint16 `json:"uid"`
	Position int    `json:"position"`
	Mode     int    `json:"mode"`
	Once     bool   `json:"once"`
	Desired  string `json:"desired_status"`
}

// The modes of a hook.
const (
	pauseMode   = 0
	replaceMode = 1
)

// result returns the status that the hook makes its node return, which is SKIPPED to carry on.
func (h hook) result() engine.Status {
	switch h.Desired {
	case engine.Success.String():
		return engine.Success
	case engine.Failure.String():
		return engine.Failure
	}
	return engine.Skipped
}

// isListedAs reports whether a hook in the robot's list is this one. The result of a pause does not count,
// because a release changes it.
func (h hook) isListedAs(listed hook) bool {
	sameResult := listed.Mode == pauseMode || listed.Desired == h.Desired
	return listed.Position == 0 && listed.Mode == h.Mode && listed.Once == h.Once && sameResult
}

// desired spells a forced result. Any other status means "carry on", which the robot calls SKIPPED.
func desired(result engine.Status) string {
	if result.Done() {
		return result.String()
	}
	return engine.Skipped.String()
}

func insertHook(h hook) request {
	body, _ := json.Marshal(h) // Plain data cannot fail.
	return request{letter: 'I', body: body}
}

func removeHook(uid uint16) request {
	return request{letter: 'R', body: fmt.Appendf(nil, `{"uid":%d,"position":0}`, uid)}
}

func unlock(uid uint16, result engine.Status) request {
	const form = `{"uid":%d,"position":0,"desired_status":%q,"remove_when_done":false}`
	return request{letter: 'U', body: fmt.Appendf(nil, form, uid, desired(result))}
}

// refusal is the robot's answer that it will not do something. The connection is still good.
type refusal string

func (r refusal) Error() string { return "the robot answered: " + string(r) }

func isRefusal(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused
}

// client asks the robot's reply socket.
type client struct {
	socket   *socket
	patience time.Duration
	asked    uint32 // how many requests it has sent
	// programID comes with every reply, and is new each time that the robot's program starts.
	programID string
}

const (
	protocolVersion = 2
	programIDSize   = 16
	longestRefusal  = 200
)

var errRestarted = errors.New("the robot has restarted")

// ask sends requests in one piece, so that the robot does them with no round trip between, and returns the
// bodies of the replies. After a refusal it still reads the other replies.
func (c *client) ask(requests ...request) ([][]byte, error) {
	headers, err := c.send(requests)
	if err != nil {
		return nil, err
	}
	var bodies [][]byte
	var refused error
	for _, header := range headers {
		body, err := c.readReply(header)
		if err != nil && !isRefusal(err) {
			return nil, err
		}
		bodies = append(bodies, body)
		refused = cmp.Or(refused, err)
	}
	return bodies, refused
}

// send returns the header of each request, which its reply will repeat.
func (c *client) send(requests []request) (headers [][]byte, err error) {
	var out []byte
	for _, r := range requests {
		c.asked++
		header := binary.LittleEndian.AppendUint32([]byte{protocolVersion, r.letter}, c.asked)
		headers = append(headers, header)
		frames := [][]byte{{}, header} // ZeroMQ puts an empty frame before each request and reply.
		if r.body != nil {
			frames = append(frames, r.body)
		}
		out = appendMessage(out, frames...)
	}
	if err := c.socket.conn.SetDeadline(time.Now().Add(c.patience)); err != nil {
		return nil, err
	}
	_, err = c.socket.conn.Write(out)
	return headers, err
}

func (c *client) readReply(requestHeader []byte) ([]byte, error) {
	frames, err := c.socket.receive()
	if err != nil {
		return nil, err
	}
	var header, body []byte
	if len(frames) > 1 {
		header = frames[1]
	}
	if len(frames) > 2 {
		body = frames[2]
	}
	id, answers := bytes.CutPrefix(header, requestHeader)
	switch {
	case string(header) == "error":
		return nil, refusal(body[:min(len(body), longestRefusal)])
	case !answers || len(id) != programIDSize:
		return nil, errors.New("what answers there does not speak the Groot2 protocol")
	case c.programID != "" && c.programID != string(id):
		return nil, errRestarted
	}
	c.programID = string(id)
	return body, nil
}

func (c *client) hooks() ([]hook, error) {
	bodies, err := c.ask(getHooks)
	if err != nil || len(bodies[0]) == 0 {
		return nil, err
	}
	var hooks []hook
	err = json.Unmarshal(bodies[0], &hooks)
	return hooks, err
}
