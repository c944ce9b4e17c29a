package page

import (
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
)

const lineColumns = 80

// Format is how a page is written.
type Format int

const (
	Text Format = iota
	ColouredText
	Markdown
)

// As writes the page.
func (p Page) As(f Format) string {
	var lines []string
	for _, b := range p {
		for _, line := range f.block(b) {
			lines = append(lines, strings.TrimRight(line, " "))
		}
		lines = append(lines, "")
	}
	return strings.Join(lines, "\n")
}

func (f Format) block(b Block) (lines []string) {
	switch {
	case b.Level > 0 && f == Markdown:
		return []string{strings.Repeat("#", b.Level) + " " + b.Text}
	case b.Level > 0:
		underline := string("=-"[b.Level-1])
		return []string{f.paint(Cell{b.Text, Marked}), strings.Repeat(underline, phrase.Width(b.Text))}
	case b.Quote != nil:
		return []string{"    " + strings.Join(b.Quote, "\n    ")}
	case len(b.Tables) == 1:
		return f.lines(b.Tables[0].Table)
	case len(b.Tables) == 2:
		return f.beside(b.Tables[0], b.Tables[1])
	case f == Markdown:
		return []string{b.Text}
	}
	return wrap(strings.ReplaceAll(b.Text, "`", ""))
}

func wrap(text string) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && phrase.Width(lines[last])+1+phrase.Width(word) <= lineColumns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (f Format) beside(left, right Captioned) []string {
	const between = 4
	plainLeft := Text.captioned(left) // which has no codes of colours to count
	lines, rightLines := f.captioned(left), f.captioned(right)
	indent := widthOf(plainLeft) + between
	if f == Markdown || indent+widthOf(Text.captioned(right)) > lineColumns {
		return slices.Concat(lines, []string{""}, rightLines)
	}
	for i := range lines {
		lines[i] += strings.Repeat(" ", indent-phrase.Width(plainLeft[i])) + rightLines[i]
	}
	return lines
}

func (f Format) captioned(c Captioned) []string {
	return append([]string{"  " + c.Caption}, f.lines(c.Table)...)
}

func widthOf(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, phrase.Width(line))
	}
	return width
}

func (f Format) lines(t Table) []string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, c := range row {
			widths[i] = max(widths[i], phrase.Width(c.Text), 2)
		}
	}
	lines := []string{f.line(t[0], widths), f.rule(widths)}
	for _, row := range t[1:] {
		lines = append(lines, f.line(row, widths))
	}
	return lines
}

func (f Format) line(row []Cell, widths []int) string {
	texts := make([]string, len(row))
	for i, c := range row {
		texts[i] = strings.Repeat(" ", widths[i]-phrase.Width(c.Text)) + f.paint(c)
	}
	if f == Markdown {
		return "| " + strings.Join(texts, " | ") + " |"
	}
	return "  " + texts[0] + " | " + strings.Join(texts[1:], "  ")
}

func (f Format) rule(widths []int) string {
	dashes := make([]string, len(widths))
	for i, n := range widths {
		dashes[i] = strings.Repeat("-", n)
	}
	if f == Markdown {
		return "|-" + strings.Join(dashes, ":|-") + ":|"
	}
	return "  " + dashes[0] + "-+-" + strings.Join(dashes[1:], "--")
}

func (f Format) paint(c Cell) string {
	if f != ColouredText || c.Tint == "" {
		return c.Text
	}
	terminalCodes := map[Tint]string{Bad: "31", Good: "32", Marked: "1", Faint: "2"}
	return "\x1b[" + terminalCodes[c.Tint] + "m" + c.Text + "\x1b[0m"
}
