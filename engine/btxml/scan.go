package btxml

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/beevik/etree"

	"bttui/engine/source"
)

// The library reads XML with tinyxml2, and users' files rely on what that lets through: a raw && or <
// in a script, -- in a comment, any version, a tag such as ns::Node. encoding/xml refuses these and
// keeps no positions, so this scan finds the tags itself and builds the etree from them.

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

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func startsName(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c == ':' || c >= utf8.RuneSelf
}

func continuesName(c byte) bool { return startsName(c) || '0' <= c && c <= '9' || c == '.' || c == '-' }

func (s *scanner) skipSpace() {
	text := s.file.Text
	for s.at < len(text) && isSpace(text[s.at]) {
		s.at++
	}
}

// name reads the name of a tag or an attribute. It returns "" if none stands there.
func (s *scanner) name() string {
	s.skipSpace()
	text, start := s.file.Text, s.at
	if start == len(text) || !startsName(text[start]) {
		return ""
	}
	for s.at < len(text) && continuesName(text[s.at]) {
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
	s.skipSpace()
	if !s.take("=") {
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
	a.valuePos = s.pos()
	a.raw = s.rest()[:length]
	s.at += length + 1
	return a, nil
}

// skippedMarkup is what stands in angle brackets and is no tag. "<!" must come after those that begin with it.
var skippedMarkup = [...]struct{ open, close, what string }{
	{open: "<!--", close: "-->", what: "comment"},
	{open: "<![CDATA[", close: "]]>", what: "CDATA section"},
	{open: "<?", close: "?>", what: "declaration"},
	{open: "<!", close: ">", what: "declaration"},
}

// skipMarkup passes over a comment or a declaration, and reports whether there was one.
func (s *scanner) skipMarkup() (bool, error) {
	for _, markup := range skippedMarkup {
		start := s.pos()
		if s.take(markup.open) {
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

// parser builds a document from the tags that its scanner finds.
type parser struct {
	scanner
	document *document
	open     element // This is the innermost element that has not ended.
	depth    int
	// These are room that has been made for further elements and attributes.
	spareElements   []placedElement
	spareAttributes []etree.Attr
}

// roomAtOnce is for how many elements, or attributes, a parser makes room at a time.
const roomAtOnce = 64

// parse reads a file's elements and attributes. Its error is a source.Problem.
func parse(file *source.File) (*document, error) {
	if excess, isTooLarge := firstExcessElement(file); isTooLarge {
		return nil, source.Problemf(excess, "the file has more elements than the limit of 2,000,000")
	}
	d := &document{File: file, top: etree.NewDocument()}
	p := parser{scanner: scanner{file: file}, document: d, open: element{Element: &d.top.Element, in: d}}
	for p.skipText() && !p.atSurplusEndTag() {
		if err := p.markup(); err != nil {
			return nil, err
		}
	}
	if p.depth > 0 {
		return nil, source.Problemf(p.open.pos(), "<%s> is never closed: the file ends first", p.open.Tag)
	}
	if len(d.top.Child) == 0 {
		return nil, source.Problemf(source.Pos{File: file}, "there is no XML in this file")
	}
	return d, nil
}

// firstExcessElement finds where a file passes the limit, and builds nothing. It leaves any fault before that to the parser.
func firstExcessElement(file *source.File) (source.Pos, bool) {
	if strings.Count(file.Text, "<") <= maxElements {
		return source.Pos{}, false
	}
	s := scanner{file: file}
	for elements := 0; s.skipText(); {
		start := s.pos()
		skipped, err := s.skipMarkup()
		if err != nil {
			break
		}
		if skipped || !s.take("<") || s.name() == "" {
			continue
		}
		elements++
		if elements > maxElements {
			return start, true
		}
		for err == nil && s.attributeFollows() {
			_, err = s.attribute()
		}
	}
	return source.Pos{}, false
}

// skipText goes to the next <, and reports whether there is one.
func (s *scanner) skipText() bool {
	length := strings.IndexByte(s.rest(), '<')
	if length < 0 {
		return false
	}
	s.at += length
	return true
}

// atSurplusEndTag reports whether an end tag follows a whole document. tinyxml2 stops there, and keeps what it has.
func (p *parser) atSurplusEndTag() bool {
	return p.depth == 0 && len(p.open.Child) > 0 && strings.HasPrefix(p.rest(), "</")
}

// markup reads the tag, the comment or the declaration that begins at the scanner's place.
func (p *parser) markup() error {
	start := p.pos()
	skipped, err := p.skipMarkup()
	if err != nil {
		return err
	}
	if skipped {
		p.document.directives.comment(start, p.at)
		return nil
	}
	p.take("<")
	isEndTag := p.take("/")
	tag := etree.Element{Tag: p.name()}
	if tag.Tag == "" {
		return source.Problemf(p.pos(), "expected the name of a tag, found %s", p.found())
	}
	const usualAttributes = 8
	if cap(p.spareAttributes) < usualAttributes {
		p.spareAttributes = make([]etree.Attr, 0, roomAtOnce)
	}
	tag.Attr = p.spareAttributes
	empty, err := p.finishTag(&tag, start)
	if err != nil {
		return err
	}
	p.spareAttributes = tag.Attr[len(tag.Attr):]
	tag.Attr = slices.Clip(tag.Attr)
	if isEndTag {
		return p.endElement(tag.Tag, start)
	}
	return p.startElement(&tag, start, empty)
}

func (p *parser) startElement(tag *etree.Element, start source.Pos, empty bool) error {
	const wrappers = 2 // <root> and <BehaviorTree> are not nodes.
	d := p.document
	if p.depth >= MaxDepth+wrappers {
		return source.Problemf(start, tooDeep)
	}
	if len(p.spareElements) == 0 {
		p.spareElements = make([]placedElement, roomAtOnce)
	}
	p.spareElements[0] = placedElement{Element: *tag, offset: start.Offset}
	child := &p.spareElements[0].Element
	p.spareElements = p.spareElements[1:]
	p.open.AddChild(child)
	d.directives.opened(start.Offset, p.at)
	if empty {
		d.directives.closed(start.Offset, p.at)
		return nil
	}
	p.open.Element = child
	p.depth++
	return nil
}

func (p *parser) endElement(tag string, start source.Pos) error {
	switch {
	case p.depth == 0:
		return source.Problemf(start, "</%s> closes nothing", tag)
	case tag != p.open.Tag:
		return source.Problemf(start, "</%s> does not match <%s>, which opens at line %d", tag, p.open.Tag, p.open.pos().Line())
	}
	p.document.directives.closed(p.open.pos().Offset, p.at)
	p.open.Element = p.open.Parent()
	p.depth--
	return nil
}

// finishTag reads a tag's attributes and its end, and reports whether that was />.
func (s *scanner) finishTag(tag *etree.Element, start source.Pos) (empty bool, err error) {
	const few = 16 // Up to this many attributes, a search for a repeated name is cheaper than a set.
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
	empty = s.take("/>")
	if empty || s.take(">") {
		return empty, nil
	}
	return false, source.Problemf(s.pos(), "expected > or /> to end the <%s> of line %d, found %s", tag.Tag, start.Line(), s.found())
}
