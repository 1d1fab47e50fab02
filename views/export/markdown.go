package export

import (
	"bufio"
	"strings"

	"bttui/engine/pattern"
	"bttui/engine/source"
)

// markdown writes a page from plain texts. It leaves errors to Flush.
type markdown struct{ *bufio.Writer }

// line takes Markdown.
func (m markdown) line(marked string) { _, _ = m.WriteString(marked + "\n") }

func (m markdown) heading(title string) { m.line("\n## " + forMarkdown(title)) }

func (m markdown) paragraph(words string) { m.line("\n" + asBlock(words)) }

func (m markdown) bullets(items []string) {
	m.line("")
	for _, item := range items {
		m.line("- " + asBlock(item))
	}
}

// list writes nothing if it has no items.
func (m markdown) list(title string, items []string) {
	if len(items) > 0 {
		m.heading(title)
		m.bullets(items)
	}
}

// table begins one. rule is the row that aligns its columns.
func (m markdown) table(rule string, headings ...string) {
	m.line("")
	m.row(headings...)
	m.line("|" + rule + "|")
}

func (m markdown) row(cells ...string) {
	for i := range cells {
		cells[i] = forMarkdown(cells[i])
	}
	m.line("| " + strings.Join(cells, " | ") + " |")
}

var entities = map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;"}

// unlinked keeps an address from becoming a link.
var unlinked = strings.NewReplacer("://", `\://`, "www.", `www\.`)

// forMarkdown keeps a text from being read as markup, inside a line or a table's cell.
func forMarkdown(words string) string {
	runes := []rune(source.Printable(words))
	var out strings.Builder
	for i, r := range runes {
		isUID := r == '#' && 0 < i && i+1 < len(runes) && isWordRune(runes[i-1]) && isWordRune(runes[i+1])
		switch {
		case entities[r] != "":
			out.WriteString(entities[r])
		case strings.ContainsRune("\\`*_[]|~$#", r) && !isInsideWord(runes, i) && !isUID:
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return unlinked.Replace(out.String())
}

// blockStart matches what would begin a list or a rule.
var blockStart = pattern.Lazy(`^([0-9]*)([-+=.)])`)

// asBlock is forMarkdown for a text at the start of a line.
func asBlock(words string) string {
	return blockStart().ReplaceAllString(strings.TrimSpace(forMarkdown(words)), `$1\$2`)
}
