// Package page holds a report or a lesson as data: headings, paragraphs, quotations and tables.
// Text for a terminal, Markdown and the web page are all made from that.
package page

import "fmt"

// Tint is what a colour stands for. It only ever repeats what the text says.
type Tint string

const (
	Bad    Tint = "bad"
	Good   Tint = "good"
	Marked Tint = "marked"
	Faint  Tint = "faint"
)

// Cell is one entry of a table.
type Cell struct {
	Text string `json:"text"`
	Tint Tint   `json:"tint,omitempty"`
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

// Captioned is a table, perhaps with a few words above it.
type Captioned struct {
	Caption string `json:"caption,omitempty"`
	Table   Table  `json:"rows"`
}

// Block is a heading if it has a Level, and otherwise one of a paragraph, a quotation, or one or two tables.
type Block struct {
	Level  int         `json:"level,omitempty"`
	Text   string      `json:"text,omitempty"` // in a paragraph, code is between backquotes
	Quote  []string    `json:"quote,omitempty"`
	Tables []Captioned `json:"tables,omitempty"`
}

// Page grows a block at a time.
type Page []Block

func (p *Page) add(b Block) { *p = append(*p, b) }

// Heading adds a heading of level 1 or 2.
func (p *Page) Heading(level int, text string) { p.add(Block{Level: level, Text: text}) }

// Say adds a paragraph, in which code is between backquotes.
func (p *Page) Say(text string) { p.add(Block{Text: text}) }

// Sayf is Say with a format.
func (p *Page) Sayf(format string, args ...any) { p.Say(fmt.Sprintf(format, args...)) }

// Quote adds lines as they are.
func (p *Page) Quote(lines ...string) { p.add(Block{Quote: lines}) }

// Table adds a table with every column aligned to the right.
func (p *Page) Table(t Table) { p.add(Block{Tables: []Captioned{{Table: t}}}) }

// Beside adds two tables of one height side by side, or one under the other if they do not fit.
func (p *Page) Beside(left, right Captioned) { p.add(Block{Tables: []Captioned{left, right}}) }
