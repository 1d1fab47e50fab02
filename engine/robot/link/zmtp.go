package link

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"time"
)

// socket is one end of ZeroMQ's wire protocol, ZMTP 3 with no security, which is all that the robot speaks.
// The Go libraries for it ignore deadlines and allocate whatever size a peer names, and guarding against
// that takes a parser of these same frames.
type socket struct {
	net.Conn
	in *bufio.Reader
}

// What a peer may send: a message, and the frames in one.
const (
	maxMessage = 64 << 20
	maxFrames  = 8
)

// The flags of a frame.
const (
	more    = 1
	long    = 2
	command = 4
)

var errNotZeroMQ = errors.New("what answers there is not a ZeroMQ socket")

func dial(ctx context.Context, address, socketType string, patience time.Duration) (*socket, error) {
	conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	s := &socket{conn, bufio.NewReader(conn)}
	if err := s.greet(socketType, patience); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return s, nil
}

func (s *socket) greet(socketType string, patience time.Duration) error {
	greeting := make([]byte, 64)
	greeting[0], greeting[9], greeting[10] = 0xff, 0x7f, 3
	copy(greeting[12:], "NULL")
	if err := s.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := s.Write(greeting); err != nil {
		return err
	}
	if first, err := s.in.Peek(1); err == nil && first[0] != 0xff {
		return errNotZeroMQ
	}
	if _, err := io.ReadFull(s.in, greeting); err != nil {
		return err
	}
	if greeting[10] < 3 || string(greeting[12:17]) != "NULL\x00" {
		return errNotZeroMQ
	}
	ready := append(binary.BigEndian.AppendUint32([]byte("\x05READY\x0bSocket-Type"), uint32(len(socketType))), socketType...)
	if _, err := s.Write(appendFrame(nil, command, ready)); err != nil {
		return err
	}
	flags, _, err := s.frame(1 << 10)
	if err == nil && flags&command == 0 {
		return errNotZeroMQ
	}
	return errors.Join(err, s.SetDeadline(time.Time{}))
}

func appendFrame(out []byte, flags byte, body []byte) []byte {
	if len(body) > 255 {
		return append(binary.BigEndian.AppendUint64(append(out, flags|long), uint64(len(body))), body...)
	}
	return append(append(out, flags, byte(len(body))), body...)
}

func appendMessage(out []byte, frames ...[]byte) []byte {
	for _, frame := range frames[:len(frames)-1] {
		out = appendFrame(out, more, frame)
	}
	return appendFrame(out, 0, frames[len(frames)-1])
}

// frame takes memory only as the bytes arrive.
func (s *socket) frame(limit int) (flags byte, body []byte, err error) {
	if flags, err = s.in.ReadByte(); err != nil {
		return 0, nil, err
	}
	var size [8]byte
	if _, err = io.ReadFull(s.in, size[7-7*int(flags&long/long):]); err != nil {
		return 0, nil, err
	}
	length := binary.BigEndian.Uint64(size[:])
	if length > uint64(limit) {
		return 0, nil, fmt.Errorf("it sent a frame of %d bytes, which is past the limit of 64 MiB", length)
	}
	if body, err = io.ReadAll(io.LimitReader(s.in, int64(length))); err == nil && len(body) < int(length) {
		err = io.ErrUnexpectedEOF
	}
	return flags, body, err
}

func (s *socket) receive() (frames [][]byte, err error) {
	for room := maxMessage; len(frames) < maxFrames; {
		flags, body, err := s.frame(room)
		if err != nil {
			return nil, err
		}
		if room -= len(body) + 1; flags&command == 0 {
			if frames = append(frames, body); flags&more == 0 {
				return frames, nil
			}
		}
		room = max(room, 0)
	}
	return nil, errors.New("it sent a message of too many frames")
}
