package table

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// A Look is what the start of some text shows of a table.
type Look struct {
	// KnownHeader is set for a header that gives a rectangle its roles, above a row. Such
	// a table is no problem, whatever brackets its fields hold.
	KnownHeader bool
	// MostlyRows is set if most of the lines have numbers enough.
	MostlyRows bool
	// MOT is set for rows with no header that are like the MOT Challenge's.
	MOT bool
}

// LookBytes is as much as LookAt needs.
const LookBytes = headBytes

// LookAt examines the first lines of text, which is a whole input if final is set.
func LookAt(text []byte, final bool) (look Look) {
	if !final && source.AfterLastLine(text) == 0 {
		return look
	}
	h := bestHead(text, final, separators, roles.Fields{})
	l := findLayout(h, roles.Fields{})
	if l.first == nil {
		return Look{MostlyRows: roles.Fields{}.Knows(l.header) && len(l.passed) == 0}
	}
	rows := 0
	for i := range h.lines {
		if h.lines[i].isData() {
			rows++
		}
	}
	isKnown := roles.Fields{}.Knows(l.header) && l.first.isData()
	hasBrackets := bytes.ContainsAny(text[:l.first.offset+int(l.first.fields[0].End)], "[{")
	return Look{
		KnownHeader: isKnown && len(l.first.fields) == l.width && !hasBrackets,
		MostlyRows:  isKnown || 2*rows >= len(h.lines),
		MOT:         l.isLikeMOT(),
	}
}

// isLikeMOT looks for a frame, an id, a box and one to four more numbers.
func (l *layout) isLikeMOT() bool {
	if l.header != nil || l.recognise() != nil {
		return false
	}
	fields := l.first.names()[:l.first.filled()]
	isText := func(field string) bool { return !decimal.IsNumber([]byte(field)) }
	if len(fields) < 7 || len(fields) > 10 || slices.ContainsFunc(fields, isText) {
		return false
	}
	_, frameErr := decimal.Parse(l.first.trimmed(0), 0, decimal.Exact)
	_, idErr := decimal.Parse(l.first.trimmed(1), 0, decimal.Exact)
	return frameErr == nil && idErr == nil
}
