package explain

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

// Format is how a lesson is written.
type Format int

const (
	Text Format = iota
	ColouredText
	Markdown
)

// tint is a terminal's code for a colour. It only ever repeats what the text says.
type tint string

const (
	red   tint = "31"
	green tint = "32"
	bold  tint = "1"
	faint tint = "2"
)

type cell struct {
	text string
	tint tint
}

// table is rows of cells, the first being the header.
type table [][]cell

// document builds a lesson from headings, paragraphs and tables.
type document struct {
	strings.Builder
	format Format
}

func (d *document) block(text string) {
	if d.Len() > 0 {
		d.WriteString("\n")
	}
	d.WriteString(text + "\n")
}

func (d *document) heading(level int, text string) {
	if d.format == Markdown {
		d.block(strings.Repeat("#", level) + " " + text)
	} else {
		d.block(d.paint(cell{text, bold}) + "\n" + strings.Repeat(string("=-"[level-1]), columns(text)))
	}
}

func (d *document) sayf(format string, args ...any) { d.say(fmt.Sprintf(format, args...)) }

// say adds a paragraph.
func (d *document) say(text string) {
	if d.format == Markdown {
		d.block(text)
		return
	}
	const lineColumns = 80
	var lines []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "`", "")) {
		if last := len(lines) - 1; last >= 0 && columns(lines[last])+1+columns(word) <= lineColumns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	d.block(strings.Join(lines, "\n"))
}

// table adds a table with every column aligned to the right.
func (d *document) table(t table) {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, c := range row {
			widths[i] = max(widths[i], columns(c.text), 2)
		}
	}
	var lines []string
	for _, row := range t {
		texts := make([]string, len(row))
		for i, c := range row {
			texts[i] = strings.Repeat(" ", widths[i]-columns(c.text)) + d.paint(c)
		}
		lines = append(lines, d.line(texts))
		if len(lines) == 1 {
			lines = append(lines, d.rule(widths))
		}
	}
	d.block(strings.Join(lines, "\n"))
}

func (d *document) line(texts []string) string {
	if d.format == Markdown {
		return "| " + strings.Join(texts, " | ") + " |"
	}
	return strings.TrimRight("  "+texts[0]+" | "+strings.Join(texts[1:], "  "), " ")
}

func (d *document) rule(widths []int) string {
	dashes := make([]string, len(widths))
	for i, n := range widths {
		dashes[i] = strings.Repeat("-", n)
	}
	if d.format == Markdown {
		return "|-" + strings.Join(dashes, ":|-") + ":|"
	}
	return "  " + dashes[0] + "-+-" + strings.Join(dashes[1:], "--")
}

func (d *document) paint(c cell) string {
	if d.format != ColouredText || c.tint == "" {
		return c.text
	}
	return "\x1b[" + string(c.tint) + "m" + c.text + "\x1b[0m"
}

// columns returns how wide text is on a terminal, where Hangul takes two.
func columns(text string) (n int) {
	for _, r := range text {
		if n++; width.LookupRune(r).Kind() == width.EastAsianWide {
			n++
		}
	}
	return n
}
