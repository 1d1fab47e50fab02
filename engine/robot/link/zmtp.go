package link

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"time"
)

// socket is one end of ZeroMQ's wire protocol, ZMTP 3 with no security, which is all that the robot speaks.
// The Go libraries for it ignore deadlines and allocate whatever size a peer names, and guarding against
// that takes a parser of these same frames.
type socket struct {
	conn net.Conn
	in   *bufio.Reader
}

// Bounds on what a peer may send.
const (
	maxMessageSize = 64 << 20
	maxReadySize   = 1 << 10
	maxFrames      = 8 // in one message
)

// The flags of a frame.
const (
	moreFlag    = 1 // another frame of the message follows
	longFlag    = 2 // its length takes eight bytes, and not one
	commandFlag = 4 // it belongs to the protocol, and to no message
)

// The layout of the greeting that each end sends first.
const (
	greetingSize   = 64
	signatureStart = 0xff
	signatureEnd   = 0x7f
	signatureEndAt = 9
	versionAt      = 10
	version        = 3
	mechanismAt    = 12
	mechanism      = "NULL\x00"
)

var errNotZeroMQ = errors.New("what answers there is not a ZeroMQ socket")

func dial(ctx context.Context, address, socketType string, patience time.Duration) (*socket, error) {
	dialer := net.Dialer{Timeout: patience}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	s := &socket{conn: conn, in: bufio.NewReader(conn)}
	if err := s.shakeHands(socketType, patience); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return s, nil
}

// close has no error, since nothing is left to be sent by then.
func (s *socket) close() { _ = s.conn.Close() }

func (s *socket) shakeHands(socketType string, patience time.Duration) error {
	if err := s.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if err := s.exchangeGreetings(); err != nil {
		return err
	}
	if err := s.exchangeReady(socketType); err != nil {
		return err
	}
	return s.conn.SetDeadline(time.Time{})
}

func (s *socket) exchangeGreetings() error {
	ours := make([]byte, greetingSize)
	ours[0] = signatureStart
	ours[signatureEndAt] = signatureEnd
	ours[versionAt] = version
	copy(ours[mechanismAt:], mechanism)
	if _, err := s.conn.Write(ours); err != nil {
		return err
	}
	// Another sort of server may send less than a whole greeting, so the first byte is checked by itself.
	if first, err := s.in.Peek(1); err == nil && first[0] != signatureStart {
		return errNotZeroMQ
	}
	theirs := make([]byte, greetingSize)
	if _, err := io.ReadFull(s.in, theirs); err != nil {
		return err
	}
	if theirs[versionAt] < version || string(theirs[mechanismAt:mechanismAt+len(mechanism)]) != mechanism {
		return errNotZeroMQ
	}
	return nil
}

// exchangeReady sends the command READY with one property. Each name and value there follows its length.
func (s *socket) exchangeReady(socketType string) error {
	ready := []byte("\x05READY\x0bSocket-Type")
	ready = binary.BigEndian.AppendUint32(ready, uint32(len(socketType)))
	ready = append(ready, socketType...)
	if _, err := s.conn.Write(appendFrame(nil, commandFlag, ready)); err != nil {
		return err
	}
	flags, _, err := s.readFrame(maxReadySize)
	if err == nil && flags&commandFlag == 0 {
		return errNotZeroMQ
	}
	return err
}

// subscribeToAll asks a publisher for every message, by subscribing to the empty prefix.
func (s *socket) subscribeToAll() error {
	const subscribe = 1
	_, err := s.conn.Write(appendMessage(nil, []byte{subscribe}))
	return err
}

func appendFrame(out []byte, flags byte, body []byte) []byte {
	if len(body) > math.MaxUint8 {
		out = append(out, flags|longFlag)
		out = binary.BigEndian.AppendUint64(out, uint64(len(body)))
	} else {
		out = append(out, flags, byte(len(body)))
	}
	return append(out, body...)
}

func appendMessage(out []byte, frames ...[]byte) []byte {
	last := len(frames) - 1
	for _, frame := range frames[:last] {
		out = appendFrame(out, moreFlag, frame)
	}
	return appendFrame(out, 0, frames[last])
}

// readFrame takes memory only as the bytes arrive, whatever length the frame claims.
func (s *socket) readFrame(limit int) (flags byte, body []byte, err error) {
	flags, err = s.in.ReadByte()
	if err != nil {
		return 0, nil, err
	}
	length, err := s.readLength(flags)
	if err != nil {
		return 0, nil, err
	}
	if length > uint64(limit) {
		return 0, nil, fmt.Errorf("it sent a frame of %d bytes, which is past the limit of 64 MiB", length)
	}
	body, err = io.ReadAll(io.LimitReader(s.in, int64(length)))
	if err == nil && len(body) < int(length) {
		err = io.ErrUnexpectedEOF
	}
	return flags, body, err
}

func (s *socket) readLength(flags byte) (uint64, error) {
	if flags&longFlag == 0 {
		length, err := s.in.ReadByte()
		return uint64(length), err
	}
	var length uint64
	err := binary.Read(s.in, binary.BigEndian, &length)
	return length, err
}

// receive returns the frames of the next message, of which there is at least one.
func (s *socket) receive() ([][]byte, error) {
	var frames [][]byte
	room := maxMessageSize
	for len(frames) < maxFrames {
		flags, body, err := s.readFrame(room)
		if err != nil {
			return nil, err
		}
		room = max(room-len(body)-1, 0)
		if flags&commandFlag != 0 {
			continue
		}
		frames = append(frames, body)
		if flags&moreFlag == 0 {
			return frames, nil
		}
	}
	return nil, errors.New("it sent a message of too many frames")
}
