package btxml

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/beevik/etree"

	"bttui/engine/source"
)

// The library reads XML with tinyxml2, and users' files rely on what that lets through: a raw && or <
// in a script, -- in a comment, any version, a tag such as ns::Node. encoding/xml refuses these and
// keeps no positions, so this scan finds the tags itself and builds the etree from them.

// element is an XML element with the file it came from.
type element struct {
	*etree.Element
	in *document
}

// document is a parsed file.
type document struct {
	*source.File
	top     *etree.Document
	offsets map[*etree.Element]int
	directives
}

func (e element) children() iter.Seq[element] {
	return func(yield func(element) bool) {
		for _, token := range e.Child {
			if child, ok := token.(*etree.Element); ok && !yield(element{child, e.in}) {
				return
			}
		}
	}
}

// descendants yields the element and all below it, in document order.
func (e element) descendants(yield func(element) bool) { e.visit(yield) }

func (e element) visit(yield func(element) bool) bool {
	if !yield(e) {
		return false
	}
	for child := range e.children() {
		if !child.visit(yield) {
			return false
		}
	}
	return true
}

func (e element) get(name string) string { return e.SelectAttrValue(name, "") }

func (e element) pos() source.Pos {
	return source.Pos{File: e.in.File, Offset: e.in.offsets[e.Element]}
}

// attribute finds where an attribute is written. Only messages need that, so it scans the tag again.
func (e element) attribute(name string) attribute {
	s := scanner{file: e.in.File, at: e.pos().Offset + 1}
	s.name()
	const farthest = 100 // keeps a tag with thousands of faulty attributes cheap
	for i := 0; i < farthest && s.attributeFollows(); i++ {
		if found, err := s.attribute(); err != nil || found.name == name {
			return found
		}
	}
	return attribute{namePos: e.pos(), valuePos: e.pos()}
}

type attribute struct {
	name, raw         string
	namePos, valuePos source.Pos
}

// posOf returns the position of a byte of the decoded value.
func (a attribute) posOf(offset int) source.Pos {
	at := 0
	for offset > 0 && at < len(a.raw) {
		text, length := entity(a.raw[at:])
		offset, at = offset-len(text), at+length
	}
	return a.valuePos.Add(at)
}

// maxElements leaves room for the largest tree, and bounds the memory spent on a file before its trees are measured.
const maxElements = 2 * MaxNodes

type scanner struct {
	file *source.File
	at   int
}

func (s *scanner) pos() source.Pos { return source.Pos{File: s.file, Offset: s.at} }
func (s *scanner) rest() string    { return s.file.Text[s.at:] }

func (s *scanner) take(prefix string) bool {
	found := strings.HasPrefix(s.rest(), prefix)
	if found {
		s.at += len(prefix)
	}
	return found
}

func (s *scanner) skipSpace() {
	for text := s.file.Text; s.at < len(text) && (text[s.at] == ' ' || text[s.at]-'\t' <= '\r'-'\t'); {
		s.at++
	}
}

func startsName(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c == ':' || c >= utf8.RuneSelf }

func (s *scanner) name() string {
	s.skipSpace()
	text, start := s.file.Text, s.at
	for s.at < len(text) {
		if c := text[s.at]; !startsName(c) && (s.at == start || c-'0' > 9 && c != '.' && c != '-') {
			break
		}
		s.at++
	}
	return text[start:s.at]
}

// found describes what stands at the scanner's place.
func (s *scanner) found() string {
	if r, size := utf8.DecodeRuneInString(s.rest()); size > 0 {
		return strconv.QuoteRune(r)
	}
	return "the end of the file"
}

func (s *scanner) attributeFollows() bool {
	s.skipSpace()
	return s.rest() != "" && startsName(s.rest()[0])
}

func (s *scanner) attribute() (attribute, error) {
	a := attribute{namePos: s.pos(), name: s.name()}
	if s.skipSpace(); !s.take("=") {
		return a, source.Problemf(a.namePos, `expected ="..." after %s, found %s; is a quote missing before it?`, a.name, s.found())
	}
	s.skipSpace()
	quote := s.pos()
	if !s.take(`"`) && !s.take(`'`) {
		return a, source.Problemf(quote, "the value of %s must be in straight quotes, found %s", a.name, s.found())
	}
	length := strings.IndexByte(s.rest(), s.file.Text[quote.Offset])
	if length < 0 {
		return a, source.Problemf(quote, "the value of %s has no closing quote", a.name)
	}
	a.valuePos, a.raw = s.pos(), s.rest()[:length]
	s.at += length + 1
	return a, nil
}

var skipped = [...]struct{ open, close, what string }{
	{"<!--", "-->", "comment"}, {"<![CDATA[", "]]>", "CDATA section"}, {"<?", "?>", "declaration"}, {"<!", ">", "declaration"},
}

// skipMarkup passes over a comment or a declaration, and reports whether there was one.
func (s *scanner) skipMarkup() (bool, error) {
	for _, markup := range skipped {
		if start := s.pos(); s.take(markup.open) {
			length := strings.Index(s.rest(), markup.close)
			if length < 0 {
				return false, source.Problemf(start, "this %s has no closing %s", markup.what, markup.close)
			}
			s.at += length + len(markup.close)
			return true, nil
		}
	}
	return false, nil
}

// parse reads a file's elements and attributes. Its error is a source.Problem.
func parse(file *source.File) (*document, error) {
	d := &document{File: file, top: etree.NewDocument(), offsets: map[*etree.Element]int{}}
	s := scanner{file: file}
	open, depth := element{&d.top.Element, d}, 0
	for gap := strings.IndexByte(s.rest(), '<'); gap >= 0; gap = strings.IndexByte(s.rest(), '<') {
		s.at += gap
		start := s.pos()
		if was, err := s.skipMarkup(); err != nil {
			return nil, err
		} else if was {
			d.readDirective(start, s.at)
			continue
		}
		closing := s.take("</")
		if closing && depth == 0 && len(open.Child) > 0 {
			break // tinyxml2 stops at a stray end tag, content with what it has
		}
		if !closing {
			s.at++
		}
		tag := etree.Element{Tag: s.name()}
		if tag.Tag == "" {
			return nil, source.Problemf(s.pos(), "expected the name of a tag, found %s", s.found())
		}
		empty, err := s.finishTag(&tag, start)
		switch {
		case err != nil:
			return nil, err
		case closing && depth == 0:
			return nil, source.Problemf(start, "</%s> closes nothing", tag.Tag)
		case closing && tag.Tag != open.Tag:
			return nil, source.Problemf(start, "</%s> does not match <%s>, which opens at line %d", tag.Tag, open.Tag, open.pos().Line())
		case closing:
			d.closed(open.pos().Offset, s.at)
			open.Element, depth = open.Parent(), depth-1
			continue
		case depth >= MaxDepth+2: // <root> and <BehaviorTree> are not nodes
			return nil, source.Problemf(start, tooDeep)
		case len(d.offsets) == maxElements:
			return nil, source.Problemf(start, "the file has more elements than the limit of 2,000,000")
		}
		child := open.CreateElement("")
		child.Tag, child.Attr, d.offsets[child] = tag.Tag, tag.Attr, start.Offset
		if d.opened(start.Offset, s.at); empty {
			d.closed(start.Offset, s.at)
		} else {
			open.Element, depth = child, depth+1
		}
	}
	if depth > 0 {
		return nil, source.Problemf(open.pos(), "<%s> is never closed: the file ends first", open.Tag)
	}
	if len(d.top.Child) == 0 {
		return nil, source.Problemf(source.Pos{File: file}, "there is no XML in this file")
	}
	return d, nil
}

// finishTag reads a tag's attributes and its end, and reports whether that was />.
func (s *scanner) finishTag(tag *etree.Element, start source.Pos) (empty bool, err error) {
	const few = 16 // attributes, up to which a search is cheaper than a set
	var seen map[string]bool
	for s.attributeFollows() {
		a, err := s.attribute()
		if err != nil {
			return false, err
		}
		if len(tag.Attr) == few {
			seen = map[string]bool{}
		}
		first := etree.Element{Attr: tag.Attr[:min(few, len(tag.Attr))]}
		if seen[a.name] || first.SelectAttr(a.name) != nil {
			return false, source.Problemf(a.namePos, "<%s> has the attribute %s twice", tag.Tag, a.name)
		}
		if seen != nil {
			seen[a.name] = true
		}
		tag.Attr = append(tag.Attr, etree.Attr{Key: a.name, Value: unescape(a.raw)})
	}
	if empty = s.take("/>"); empty || s.take(">") {
		return empty, nil
	}
	return false, source.Problemf(s.pos(), "expected > or /> to end the <%s> of line %d, found %s", tag.Tag, start.Line(), s.found())
}

var namedEntities = map[string]string{"amp": "&", "lt": "<", "gt": ">", "quot": `"`, "apos": "'"}

// entity decodes the entity that raw begins with, or else takes one byte as it is.
func entity(raw string) (text string, length int) {
	const longest = len("&#x0010FFFF;")
	name, _, closed := strings.Cut(raw[1:min(len(raw), longest)], ";")
	if raw[0] != '&' || !closed {
		return raw[:1], 1
	}
	if text, ok := namedEntities[name]; ok {
		return text, len(name) + 2
	}
	if digits, numeric := strings.CutPrefix(name, "#"); numeric {
		base := 10
		if hex, ok := strings.CutPrefix(digits, "x"); ok {
			digits, base = hex, 16
		}
		if code, err := strconv.ParseUint(digits, base, 21); err == nil {
			return string(rune(code)), len(name) + 2
		}
	}
	return raw[:1], 1
}

func unescape(raw string) string {
	if !strings.Contains(raw, "&") {
		return raw
	}
	var out strings.Builder
	for raw != "" {
		text, length := entity(raw)
		out.WriteString(text)
		raw = raw[length:]
	}
	return out.String()
}
