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

// decodeBoards reads the reply to getBoards, and reports whether it has a board called rootBoard.
func decodeBoards(body []byte) (entries []Entry, hasRoot bool, err error) {
	d := msgpack.NewDecoder(bytes.NewReader(body))
	err = eachPair(d, func(board string) error {
		hasRoot = hasRoot || board == rootBoard
		return eachPair(d, func(key string) error {
			value := valueWriter{decoder: d}
			err := value.writeValue(0)
			if len(entries) < mostEntries {
				entries = append(entries, Entry{Board: board, Key: key, Value: strings.TrimPrefix(value.text.String(), "null")})
			}
			return err
		})
	})
	return entries, hasRoot, err
}

// eachPair reads each key of a map, and has visit read its value. It takes nil for an empty map, as the robot
// does.
func eachPair(d *msgpack.Decoder, visit func(key string) error) error {
	count, err := d.DecodeMapLen()
	if err != nil {
		return err
	}
	for range count {
		key, err := d.DecodeString()
		if err != nil {
			return err
		}
		if err := visit(key); err != nil {
			return err
		}
	}
	return nil
}

// valueWriter turns one value into text. It does its own recursion, since the decoder's has no limit.
type valueWriter struct {
	decoder *msgpack.Decoder
	text    strings.Builder
}

// write drops what would make the text longer than longestValue.
func (w *valueWriter) write(text string) {
	room := longestValue - w.text.Len()
	w.text.WriteString(text[:min(len(text), room)])
}

func (w *valueWriter) writeValue(depth int) error {
	code, err := w.decoder.PeekCode()
	switch {
	case err != nil:
		return err
	case depth > deepestValue:
		return errors.New("a value nests deeper than the limit of 32 levels")
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return w.writeMap(depth)
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		return w.writeArray(depth)
	case msgpcode.IsExt(code) || msgpcode.IsBin(code):
		w.write("(binary)")
		return w.decoder.Skip()
	}
	return w.writeScalar()
}

func (w *valueWriter) writeMap(depth int) error {
	w.write("{")
	defer w.write("}")
	separator := ""
	return eachPair(w.decoder, func(key string) error {
		w.write(separator + key + ": ")
		separator = ", "
		return w.writeValue(depth + 1)
	})
}

func (w *valueWriter) writeArray(depth int) error {
	w.write("[")
	defer w.write("]")
	count, err := w.decoder.DecodeArrayLen()
	if err != nil {
		return err
	}
	for i := range count {
		if i > 0 {
			w.write(", ")
		}
		if err := w.writeValue(depth + 1); err != nil {
			return err
		}
	}
	return nil
}

func (w *valueWriter) writeScalar() error {
	scalar, err := w.decoder.DecodeInterface()
	switch scalar := scalar.(type) {
	case nil:
		w.write("null")
	case string:
		w.write("'")
		w.write(scalar)
		w.write("'")
	default:
		w.write(fmt.Sprint(scalar))
	}
	return err
}

// arrange puts entries in the order of the tree's blackboards, of which the main one is the first. The robot
// repeats that as rootBoard unless it has a parent of its own, and the repetition is left out.
func arrange(entries []Entry, boards []string) []Entry {
	const rootPlace, mainPlace = -1, 0
	place := map[string]int{rootBoard: rootPlace}
	for i, name := range boards {
		place[name] = i
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(place[a.Board]-place[b.Board], strings.Compare(a.Key, b.Key))
	})
	counts := map[int]int{}
	for _, entry := range entries {
		counts[place[entry.Board]]++
	}
	root := entries[:counts[rootPlace]]
	rest := entries[len(root):]
	if slices.EqualFunc(root, rest[:counts[mainPlace]], func(a, b Entry) bool { return a.Key == b.Key }) {
		return rest
	}
	return entries
}
