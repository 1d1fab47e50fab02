package link

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Entry is a key of one of the robot's blackboards, with its value as text. That is empty if it has none, or
// one that the robot cannot convert.
type Entry struct{ Board, Key, Value string }

// rootBoard is the name under which 4.10 adds the topmost blackboard to a reply about any other.
const rootBoard = "ROOT"

// Bounds on what is kept of a reply.
const (
	mostEntries  = 20_000
	longestValue = 2_000
	deepestValue = 32
)

func decodeBoards(body []byte) (entries []Entry, hasRoot bool, err error) {
	d := msgpack.NewDecoder(bytes.NewReader(body))
	err = eachPair(d, func(board string) error {
		hasRoot = hasRoot || board == rootBoard
		return eachPair(d, func(key string) error {
			var value strings.Builder
			err := writeValue(&value, d, 0)
			if len(entries) < mostEntries {
				entries = append(entries, Entry{board, key, strings.TrimPrefix(value.String(), "null")})
			}
			return err
		})
	})
	return entries, hasRoot, err
}

// eachPair takes nil for an empty map, as the robot does.
func eachPair(d *msgpack.Decoder, visit func(key string) error) error {
	count, err := d.DecodeMapLen()
	for ; err == nil && count > 0; count-- {
		var key string
		if key, err = d.DecodeString(); err == nil {
			err = visit(key)
		}
	}
	return err
}

// writeValue does its own recursion, since the decoder's has no limit.
func writeValue(out *strings.Builder, d *msgpack.Decoder, depth int) error {
	write := func(text string) {
		if room := longestValue - out.Len(); room > 0 {
			out.WriteString(text[:min(len(text), room)])
		}
	}
	code, err := d.PeekCode()
	separator := ""
	item := func(label string) error {
		write(separator + label)
		separator = ", "
		return writeValue(out, d, depth+1)
	}
	switch {
	case err != nil:
		return err
	case depth > deepestValue:
		return errors.New("a value nests deeper than the limit of 32 levels")
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		write("{")
		defer write("}")
		return eachPair(d, func(key string) error { return item(key + ": ") })
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		write("[")
		defer write("]")
		count, err := d.DecodeArrayLen()
		for ; err == nil && count > 0; count-- {
			err = item("")
		}
		return err
	case msgpcode.IsExt(code) || msgpcode.IsBin(code):
		write("(binary)")
		return d.Skip()
	}
	scalar, err := d.DecodeInterface()
	switch scalar := scalar.(type) {
	case nil:
		write("null")
	case string:
		write("'" + scalar[:min(len(scalar), longestValue)] + "'")
	default:
		write(fmt.Sprint(scalar))
	}
	return err
}

// arrange puts entries in the order of the tree's blackboards. The robot repeats the main one as ROOT unless
// that has a parent of its own.
func arrange(entries []Entry, boards []string) []Entry {
	place := map[string]int{rootBoard: -1}
	for i, name := range boards {
		place[name] = i
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(place[a.Board]-place[b.Board], strings.Compare(a.Key, b.Key)) })
	count := func(board int) (n int) {
		for _, entry := range entries {
			if place[entry.Board] == board {
				n++
			}
		}
		return n
	}
	root, main := count(-1), count(0)
	if slices.EqualFunc(entries[:root], entries[root:root+main], func(a, b Entry) bool { return a.Key == b.Key }) {
		return entries[root:]
	}
	return entries
}
