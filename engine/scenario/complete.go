package scenario

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Vocabulary is the words that the placeholders of a syntax can stand for. Any of its fields may be nil.
type Vocabulary struct {
	Nodes    iter.Seq[string] // NODE
	Keys     iter.Seq[string] // KEY
	RootKeys iter.Seq[string] // the start of an EXPR
	SetKeys  iter.Seq[string] // further on in an EXPR: the keys that have a value, and the error codes
	Kinds    iter.Seq[string] // KIND
	// These are about the nodes that a mock's selector matches. Outputs are the ports that have a key to write to.
	Codes, Ports, Outputs func(selector string) iter.Seq[string]
}

// placeholder is a sort of word that only the tree can supply.
type placeholder uint8

const (
	nodeName placeholder = iota
	keyName
	expressionStart
	expressionRest
	kindName
	codeName
	portName
	bracedPort
	outputPort
)

// expectation is all that the parser has been ready to take at one place of a line.
type expectation struct {
	offset       int
	keywords     []string
	placeholders []placeholder
}

// cursor stands for the word that is being typed. No parser takes it, and nobody can type it.
const cursor = "\x00"

// mostCompletions bounds the cost of completing in a large tree.
const mostCompletions = 200

// Complete returns the words that could end a partly typed command, in order, and the offset at which the last
// word begins. It parses the words before that, and sees what the parser would take next.
func Complete(typed string, vocabulary Vocabulary) (start int, completions []string) {
	start = strings.LastIndexAny(typed, " ,|") + 1
	if inQuotes := strings.Count(typed, `"`)%2 == 1; inQuotes {
		start = strings.LastIndexByte(typed, '"')
	}
	partial := strings.TrimPrefix(typed[start:], `"`)
	c := &reader{rest: typed[:start] + cursor, atCursor: &expectation{offset: start}}
	c.skip(0)
	c.command()
	lists := []iter.Seq[string]{slices.Values(c.atCursor.keywords)}
	for _, wanted := range c.atCursor.placeholders {
		lists = append(lists, vocabulary.wordsFor(wanted, c.node.Text))
	}
	for _, candidates := range lists {
		completions = append(completions, beginningWith(partial, candidates)...)
	}
	slices.Sort(completions)
	completions = slices.Compact(completions)
	// The rare "mock?" would keep every beginning of "mock" from being completed, so it is offered only once it is typed.
	if slices.Contains(completions, "mock") {
		completions = slices.DeleteFunc(completions, func(word string) bool { return word == "mock?" })
	}
	for i, word := range completions {
		if strings.ContainsAny(word, " ,#") {
			completions[i] = strconv.Quote(word)
		}
	}
	return start, completions
}

// beginningWith takes no notice of case. candidates may be nil.
func beginningWith(partial string, candidates iter.Seq[string]) (found []string) {
	if candidates == nil {
		return nil
	}
	for word := range candidates {
		if word != "," && len(word) >= len(partial) && strings.EqualFold(word[:len(partial)], partial) {
			found = append(found, word)
		}
		if len(found) == mostCompletions {
			break
		}
	}
	return found
}

func (v Vocabulary) wordsFor(wanted placeholder, selector string) iter.Seq[string] {
	switch wanted {
	case nodeName:
		return v.Nodes
	case keyName:
		return v.Keys
	case expressionStart:
		return v.RootKeys
	case expressionRest:
		return v.SetKeys
	case kindName:
		return v.Kinds
	case codeName:
		return framed("", v.Codes, selector, "")
	case bracedPort:
		return framed("{", v.Ports, selector, "}")
	case outputPort:
		return framed("", v.Outputs, selector, "=")
	default:
		return framed("", v.Ports, selector, "")
	}
}

// framed yields the words that a list has for a selector, each between two texts.
func framed(before string, list func(selector string) iter.Seq[string], selector, after string) iter.Seq[string] {
	if list == nil {
		return nil
	}
	return func(yield func(string) bool) {
		for word := range list(selector) {
			if !yield(before + word + after) {
				return
			}
		}
	}
}

// expectations returns where to note what the parser is ready to take now. Notes for any other place than the cursor's
// last only until the reader moves on.
func (c *reader) expectations() *expectation {
	if c.err == nil && c.atCursor != nil && c.pos.Offset == c.atCursor.offset {
		return c.atCursor
	}
	if c.here.offset != c.pos.Offset {
		c.here = expectation{offset: c.pos.Offset, keywords: c.here.keywords[:0]}
	}
	return &c.here
}

func (c *reader) offerKeywords(keywords ...string) {
	expected := c.expectations()
	expected.keywords = append(expected.keywords, keywords...)
}

func (c *reader) offer(wanted placeholder) {
	if expected := c.expectations(); expected == c.atCursor {
		expected.placeholders = append(expected.placeholders, wanted)
	}
}

// offerExpression is for an expression that begins here and takes the rest of the line.
func (c *reader) offerExpression() {
	c.offer(expressionStart)
	if c.err == nil && c.atCursor != nil && c.pos.Offset < c.atCursor.offset {
		c.atCursor.placeholders = append(c.atCursor.placeholders, expressionRest)
	}
}
