// A spreadsheet's row of sums reads as well as any rectangle, and "total" is also a label on
// receipts. So a last row is passed over only if it has that word and is the sum of the others.

package table

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/base/source"
)

var totalWords = []string{"total", "totals", "grand total", "sum", "합계"}

// sums is those of the coordinates of some rows. They may wrap, as they are only compared.
type sums struct {
	numbers [4]int64
	rows    int
}

func (s *sums) add(numbers *[4]int64) {
	s.numbers[0] += numbers[0]
	s.numbers[1] += numbers[1]
	s.numbers[2] += numbers[2]
	s.numbers[3] += numbers[3]
	s.rows++
}

func (s *sums) join(other sums) {
	s.add(&other.numbers)
	s.rows += other.rows - 1
}

// lengthOfRows returns that of text without the blank rows and the comments at its end.
func lengthOfRows(text []byte) int {
	for {
		text = bytes.TrimRight(text, " \t\r\n,;")
		lastLine := source.AfterLastLine(text)
		if !bytes.HasPrefix(text[lastLine:], []byte("# ")) {
			return len(text)
		}
		text = text[:lastLine]
	}
}

func (r *record) isNamedTotal() bool {
	for i := range r.fields {
		text := bytes.TrimSuffix(r.trimmed(i), []byte(":"))
		if slices.ContainsFunc(totalWords, func(word string) bool { return bytes.EqualFold(text, []byte(word)) }) {
			return true
		}
	}
	return false
}

func (r *record) clone() record {
	clone := *r
	clone.text, clone.fields = bytes.Clone(r.text[:r.size]), slices.Clone(r.fields)
	return clone
}

// readTotal adds the last row, unless it holds the sums of those above.
func (t *table) readTotal(in *source.Input, last *line, above sums) error {
	if numbers, ok := t.rectangleOf(&last.record); ok && numbers == above.numbers && above.rows >= 2 {
		in.Notef(last.at.Line, "passed over the last row, which holds the sums of the others")
		return nil
	}
	var b batch
	fill := func() {
		t.reset(&b)
		if field, err := t.addRow(&b, &last.record, last.at.Line); err != nil {
			b.boxes.Fail(source.At(last.positionOf(field, last.at), err))
		}
	}
	fill()
	return source.Locate(b.boxes.Commit(in.Name, source.Start, fill), in.Name, source.Start)
}
