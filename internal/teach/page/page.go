// Package page sets headings, paragraphs and tables, for a terminal or as Markdown.
package page

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

const lineColumns = 80

// Format is how a page is written.
type Format int

const (
	Text Format = iota
	ColouredText
	Markdown
)

// Tint is a terminal's code for a colour. It only ever repeats what the text says.
type Tint string

const (
	Red   Tint = "31"
	Green Tint = "32"
	Bold  Tint = "1"
	Faint Tint = "2"
)

// Cell is one entry of a table.
type Cell struct {
	Text string
	Tint Tint
}

// Table is rows of cells, the first being the header.
type Table [][]Cell

// Header returns the first row of a table.
func Header(names ...string) []Cell { return tinted(Faint, names) }

// Row returns a row without colour.
func Row(texts ...string) []Cell { return tinted("", texts) }

func tinted(tint Tint, texts []string) (row []Cell) {
	for _, text := range texts {
		row = append(row, Cell{text, tint})
	}
	return row
}

// Page is a text that grows a block at a time.
type Page struct {
	Format Format
	blocks []string
}

func (p *Page) String() string { return strings.Join(p.blocks, "\n\n") + "\n" }

func (p *Page) add(lines ...string) {
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	p.blocks = append(p.blocks, strings.Join(lines, "\n"))
}

// Heading adds a heading of level 1 or 2.
func (p *Page) Heading(level int, text string) {
	if p.Format == Markdown {
		p.add(strings.Repeat("#", level) + " " + text)
		return
	}
	underline := string("=-"[level-1])
	p.add(p.paint(Cell{text, Bold}), strings.Repeat(underline, columns(text)))
}

// Sayf is Say with a format.
func (p *Page) Sayf(format string, args ...any) { p.Say(fmt.Sprintf(format, args...)) }

// Say adds a paragraph, in which code is between backquotes.
func (p *Page) Say(text string) {
	if p.Format == Markdown {
		p.add(text)
		return
	}
	var lines []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "`", "")) {
		last := len(lines) - 1
		if last >= 0 && columns(lines[last])+1+columns(word) <= lineColumns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	p.add(lines...)
}

// Quote adds lines as they are, indented.
func (p *Page) Quote(lines ...string) { p.add("    " + strings.Join(lines, "\n    ")) }

// Table adds a table with every column aligned to the right.
func (p *Page) Table(t Table) { p.add(p.lines(t)...) }

// Captioned is a table with a few words above it.
type Captioned struct {
	Caption string
	Table   Table
}

// Beside adds two tables of one height side by side, or one under the other if they do not fit.
func (p *Page) Beside(left, right Captioned) {
	const between = 4
	linesOf := func(p *Page, c Captioned) []string { return append([]string{"  " + c.Caption}, p.lines(c.Table)...) }
	widthOf := func(lines []string) (width int) {
		for _, line := range lines {
			width = max(width, columns(line))
		}
		return width
	}
	plain := new(Page) // whose lines have no codes of colours to count
	plainLeft, lines, rightLines := linesOf(plain, left), linesOf(p, left), linesOf(p, right)
	indent := widthOf(plainLeft) + between
	if p.Format == Markdown || indent+widthOf(linesOf(plain, right)) > lineColumns {
		p.add(lines...)
		p.add(rightLines...)
		return
	}
	for i := range lines {
		lines[i] += strings.Repeat(" ", indent-columns(plainLeft[i])) + rightLines[i]
	}
	p.add(lines...)
}

func (p *Page) lines(t Table) []string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, c := range row {
			widths[i] = max(widths[i], columns(c.Text), 2)
		}
	}
	lines := []string{p.line(t[0], widths), p.rule(widths)}
	for _, row := range t[1:] {
		lines = append(lines, p.line(row, widths))
	}
	return lines
}

func (p *Page) line(row []Cell, widths []int) string {
	texts := make([]string, len(row))
	for i, c := range row {
		texts[i] = strings.Repeat(" ", widths[i]-columns(c.Text)) + p.paint(c)
	}
	if p.Format == Markdown {
		return "| " + strings.Join(texts, " | ") + " |"
	}
	return "  " + texts[0] + " | " + strings.Join(texts[1:], "  ")
}

func (p *Page) rule(widths []int) string {
	dashes := make([]string, len(widths))
	for i, n := range widths {
		dashes[i] = strings.Repeat("-", n)
	}
	if p.Format == Markdown {
		return "|-" + strings.Join(dashes, ":|-") + ":|"
	}
	return "  " + dashes[0] + "-+-" + strings.Join(dashes[1:], "--")
}

func (p *Page) paint(c Cell) string {
	if p.Format != ColouredText || c.Tint == "" {
		return c.Text
	}
	return "\x1b[" + string(c.Tint) + "m" + c.Text + "\x1b[0m"
}

// columns returns how wide text is on a terminal, where Hangul takes two.
func columns(text string) (n int) {
	for _, r := range text {
		n++
		if width.LookupRune(r).Kind() == width.EastAsianWide {
			n++
		}
	}
	return n
}
