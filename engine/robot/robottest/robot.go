// Package robottest has recordings of a real robot, and a stand-in that answers on loopback as that one did.
package robottest

import (
	"bufio"
	"bytes"
	"embed"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

//go:embed recorded
var recorded embed.FS

// Read returns a recorded file.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := recorded.ReadFile("recorded/" + name)
	must(t, err)
	return data
}

// File returns the path of a new file with these contents.
func File(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o644))
	return path
}

// Path returns that of a copy of a recorded file.
func Path(t testing.TB, name string) string { return File(t, name, Read(t, name)) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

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
	Frozen  bool
	// Old makes it a version before 4.10, on which some requests fail the test.
	Old      bool
	Hooks    []Hook
	Letters  string // of every request so far
	Unlocked []string

	id        byte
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
	r := &Robot{t: t, state: State{Replies: map[byte][]byte{}}}
	for line := range bytes.Lines(Read(t, "wire.jsonl")) {
		var message struct {
			Dir    string
			Frames []string
		}
		if must(t, json.Unmarshal(line, &message)); message.Dir == "reply" && len(message.Frames) == 2 {
			header, _ := hex.DecodeString(message.Frames[0])
			if body, _ := hex.DecodeString(message.Frames[1]); len(r.state.Replies[header[1]]) == 0 {
				r.state.Replies[header[1]] = body
			}
		}
	}
	for r.Port == 0 {
		first, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		port := first.Addr().(*net.TCPAddr).Port
		if second, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port+1)); err == nil {
			r.Port, r.closers = port, append(r.closers, second)
		}
		r.closers = append(r.closers, first)
	}
	r.Stop()
	t.Cleanup(r.Stop)
	return r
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
		s.id++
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
		r.closers, r.subscribers, s.Hooks, s.recording = nil, nil, nil, false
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
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		frozen := false
		if r.With(func(s *State) { r.closers, frozen = append(r.closers, conn), s.Frozen }); frozen {
			continue
		}
		go func() {
			greeting, in := append([]byte("\xff\x00\x00\x00\x00\x00\x00\x00\x01\x7f\x03\x01NULL"), make([]byte, 48)...), bufio.NewReader(conn)
			_, _ = conn.Write(append(greeting, "\x04\x19\x05READY\x0bSocket-Type\x00\x00\x00\x03REP"...))
			if _, err := in.Discard(len(greeting)); err == nil && read(in) != nil {
				serve(conn, in)
			}
		}()
	}
}

// read knows only short frames, which are all that a client sends here.
func read(in *bufio.Reader) (frames [][]byte) {
	for head := []byte{1, 0}; head[0]&1 != 0; {
		if _, err := io.ReadFull(in, head); err != nil {
			return nil
		}
		frames = append(frames, make([]byte, head[1]))
		if _, err := io.ReadFull(in, frames[len(frames)-1]); err != nil {
			return nil
		}
	}
	return frames
}

func write(conn net.Conn, frames ...[]byte) {
	var out []byte
	for i, frame := range frames {
		out = append(binary.BigEndian.AppendUint64(append(out, 2|byte(min(len(frames)-1-i, 1))), uint64(len(frame))), frame...)
	}
	_, _ = conn.Write(out) // the client may have gone
}

func (r *Robot) subscribe(conn net.Conn, in *bufio.Reader) {
	if read(in) != nil {
		r.With(func(*State) { r.subscribers = append(r.subscribers, conn) })
	}
}

func (r *Robot) answer(conn net.Conn, in *bufio.Reader) {
	for request := read(in); len(request) > 1; request = read(in) {
		r.With(func(s *State) {
			switch letter := request[1][1]; {
			case s.Frozen:
			case s.Raw != nil:
				_, _ = conn.Write(s.Raw)
			default:
				s.Letters += string(letter)
				write(conn, nil, append(request[1], bytes.Repeat([]byte{s.id}, 16)...), r.do(letter, append(request, nil)[2]))
			}
		})
	}
}

func (r *Robot) do(letter byte, body []byte) []byte {
	s, reply := &r.state, r.state.Replies[letter]
	var hook Hook
	if needed := map[byte]int{'I': 6, 'U': 4, 'R': 2}[letter]; needed > 0 {
		var fields map[string]json.RawMessage
		if json.Unmarshal(body, &fields) != nil || json.Unmarshal(body, &hook) != nil || len(fields) != needed || hook.Position != 0 ||
			!slices.Contains([]string{"SUCCESS", "FAILURE", "SKIPPED"}, hook.Desired) && letter != 'R' {
			r.t.Errorf("an older robot would not survive %c %s", letter, body)
		}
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
		if s.Replies['t'] = nil; s.Old && s.recording {
			r.t.Error("an older robot could overrun its memory: its transitions were taken while it recorded")
		}
	}
	return reply
}

// Long returns a .btlog of so many transitions: the patrol's, over and over.
func Long(t testing.TB, transitions int) []byte {
	const records, size, lap = 86, 9, 300_000
	patrol := Read(t, "patrol.btlog")
	head := len(patrol) - records*size
	log := append(make([]byte, 0, head+transitions*size), patrol[:head]...)
	for i := range transitions {
		record := patrol[head+i%records*size:]
		log = append(binary.LittleEndian.AppendUint64(log, binary.LittleEndian.Uint64(record)+uint64(i/records*lap)), record[8])
	}
	return log
}
