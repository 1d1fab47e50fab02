package link

import (
	"bufio"
	"bytes"
)

// Stop ends the link without waiting. Unlike Close, it may be called again.
func (l *Link) Stop() { l.stop() }

var AppendMessage = appendMessage

// ReadReply returns the body of the reply in some bytes from the wire, or nil.
func ReadReply(wire []byte) []byte {
	c := client{socket: &socket{in: bufio.NewReader(bytes.NewReader(wire))}}
	body, _ := c.readReply([]byte{protocolVersion})
	return body
}

// ReadBoards returns the entries that can be read from a reply, in order.
func ReadBoards(reply []byte, names []string) []Entry {
	entries, _, _ := decodeBoards(reply)
	return arrange(entries, names)
}

var Describe = describe
