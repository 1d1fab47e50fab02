package robottest

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"testing"
)

// Hook is one on the stand-in.
type Hook struct {
	Enabled  bool   `json:"enabled"`
	UID      int    `json:"uid"`
	Position int    `json:"position"`
	Mode     int    `json:"mode"`
	Once     bool   `json:"once"`
	Desired  string `json:"desired_status"`
}

// State is what a test can look at and change.
type State struct {
	// Replies are the bodies to answer with, by letter. They start as the first recorded of each. That for
	// transitions is given once.
	Replies map[byte][]byte
	Raw     []byte // if set, is sent in place of any reply
	Frozen  bool   // It answers nothing.
	// Old makes it a version before 4.10, on which some requests fail the test.
	Old      bool
	Hooks    []Hook
	Letters  string   // of every request so far
	Unlocked []string // the uid and the result of each release

	starts    byte // The ID of its program is made of this.
	recording bool
}

// Robot is the stand-in.
type Robot struct {
	Port int
	t    testing.TB

	mu          sync.Mutex
	state       State
	closers     []io.Closer
	subscribers []net.Conn
}

// New returns a robot that has two free ports, and does not listen on them yet.
func New(t testing.TB) *Robot {
	r := &Robot{Port: freePorts(t), t: t, state: State{Replies: RecordedReplies(t)}}
	t.Cleanup(r.Stop)
	return r
}

// RecordedReplies returns the real robot's first reply with a body to each request, by its letter.
func RecordedReplies(t testing.TB) map[byte][]byte {
	replies := map[byte][]byte{}
	for line := range bytes.Lines(Read(t, "wire.jsonl")) {
		var message struct {
			Dir    string
			Frames []string
		}
		must(t, json.Unmarshal(line, &message))
		if message.Dir != "reply" || len(message.Frames) != 2 {
			continue
		}
		header, err := hex.DecodeString(message.Frames[0])
		must(t, err)
		body, err := hex.DecodeString(message.Frames[1])
		must(t, err)
		if letter := header[1]; len(replies[letter]) == 0 {
			replies[letter] = body
		}
	}
	return replies
}

// freePorts returns the first of two free ports in a row.
func freePorts(t testing.TB) int {
	for {
		first, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer func() { _ = first.Close() }() // Until then, it cannot be offered again.
		port := first.Addr().(*net.TCPAddr).Port
		if second, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port+1)); err == nil {
			must(t, second.Close())
			return port
		}
	}
}

// With runs a function on the robot's state.
func (r *Robot) With(use func(*State)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	use(&r.state)
}

// Start makes it listen, as a program that has just begun.
func (r *Robot) Start() *Robot {
	r.With(func(s *State) {
		s.starts++
		for offset, serve := range []func(net.Conn, *bufio.Reader){r.answer, r.subscribe} {
			listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", r.Port+offset))
			must(r.t, err)
			r.closers = append(r.closers, listener)
			go r.accept(listener, serve)
		}
	})
	return r
}

// Stop ends its program.
func (r *Robot) Stop() {
	r.With(func(s *State) {
		for _, closer := range r.closers {
			_ = closer.Close()
		}
		r.closers = nil
		r.subscribers = nil
		s.Hooks = nil
		s.recording = false
	})
}

// Announce says that a hook has fired.
func (r *Robot) Announce(uid int) {
	r.With(func(*State) {
		for _, conn := range r.subscribers {
			write(conn, []byte("\x02N1234"), fmt.Append(nil, uid))
		}
	})
}

func (r *Robot) accept(listener net.Listener, serve func(net.Conn, *bufio.Reader)) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		r.With(func(s *State) {
			r.closers = append(r.closers, conn)
			if !s.Frozen {
				go greetAndServe(conn, serve)
			}
		})
	}
}

// greetAndServe sends ZeroMQ's greeting and READY, and passes over the client's.
func greetAndServe(conn net.Conn, serve func(net.Conn, *bufio.Reader)) {
	greeting := make([]byte, 64)
	copy(greeting, "\xff\x00\x00\x00\x00\x00\x00\x00\x01\x7f\x03\x01NULL")
	ready := []byte("\x04\x19\x05READY\x0bSocket-Type\x00\x00\x00\x03REP")
	_, _ = conn.Write(slices.Concat(greeting, ready))
	in := bufio.NewReader(conn)
	if _, err := in.Discard(len(greeting)); err == nil && read(in) != nil {
		serve(conn, in)
	}
}

// The flags of a frame.
const (
	moreFlag = 1
	longFlag = 2
)

// read returns the frames of a message, or nil. It knows only short frames, which are all that a client sends
// here.
func read(in *bufio.Reader) [][]byte {
	var frames [][]byte
	for {
		var head struct{ Flags, Length byte }
		if err := binary.Read(in, binary.BigEndian, &head); err != nil {
			return nil
		}
		frame := make([]byte, head.Length)
		if _, err := io.ReadFull(in, frame); err != nil {
			return nil
		}
		frames = append(frames, frame)
		if head.Flags&moreFlag == 0 {
			return frames
		}
	}
}

func write(conn net.Conn, frames ...[]byte) {
	var out []byte
	for i, frame := range frames {
		flags := byte(longFlag)
		if i < len(frames)-1 {
			flags |= moreFlag
		}
		out = append(out, flags)
		out = binary.BigEndian.AppendUint64(out, uint64(len(frame)))
		out = append(out, frame...)
	}
	_, _ = conn.Write(out) // The client may have gone.
}

func (r *Robot) subscribe(conn net.Conn, in *bufio.Reader) {
	if read(in) != nil {
		r.With(func(*State) { r.subscribers = append(r.subscribers, conn) })
	}
}

// answer serves requests. Each is an empty frame, a header and perhaps a body.
func (r *Robot) answer(conn net.Conn, in *bufio.Reader) {
	for {
		request := read(in)
		if len(request) < 2 {
			return
		}
		header := request[1]
		body := slices.Concat(request[2:]...)
		r.With(func(s *State) {
			switch {
			case s.Frozen:
			case s.Raw != nil:
				_, _ = conn.Write(s.Raw)
			default:
				programID := bytes.Repeat([]byte{s.starts}, 16)
				write(conn, nil, append(header, programID...), r.do(header[1], body))
			}
		})
	}
}

// hookFields is how many fields each request about a hook must have.
var hookFields = map[byte]int{'I': 6, 'U': 4, 'R': 2}

// parseHook fails the test on a request that would end the program of a robot before 4.10.
func (r *Robot) parseHook(letter byte, body []byte) Hook {
	var hook Hook
	var fields map[string]json.RawMessage
	err := errors.Join(json.Unmarshal(body, &fields), json.Unmarshal(body, &hook))
	hasStatus := letter == 'R' || slices.Contains([]string{"SUCCESS", "FAILURE", "SKIPPED"}, hook.Desired)
	if err != nil || len(fields) != hookFields[letter] || hook.Position != 0 || !hasStatus {
		r.t.Errorf("an older robot would not survive %c %s", letter, body)
	}
	return hook
}

// do carries out a request, and returns the body of its reply. The caller holds the lock.
func (r *Robot) do(letter byte, body []byte) []byte {
	s := &r.state
	s.Letters += string(letter)
	reply := s.Replies[letter]
	var hook Hook
	if hookFields[letter] > 0 {
		hook = r.parseHook(letter, body)
	}
	others := slices.DeleteFunc(slices.Clone(s.Hooks), func(h Hook) bool { return h.UID == hook.UID })
	switch letter {
	case 'I':
		s.Hooks = slices.Concat(others, []Hook{hook})
	case 'R':
		s.Hooks = others
	case 'A':
		s.Hooks = nil
	case 'U':
		s.Unlocked = append(s.Unlocked, fmt.Sprint(hook.UID, " ", hook.Desired))
	case 'D':
		reply, _ = json.Marshal(append([]Hook{}, s.Hooks...))
	case 'r':
		s.recording = string(body) == "start"
	case 't':
		s.Replies['t'] = nil
		if s.Old && s.recording {
			r.t.Error("an older robot could overrun its memory: its transitions were taken while it recorded")
		}
	}
	return reply
}
