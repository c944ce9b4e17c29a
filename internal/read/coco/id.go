package coco

import (
	"math"
	"strconv"
	"unique"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
)

// id is a number or a string, and the same for 7, 7.0 and "7".
type id struct {
	number int64
	text   text // zero for a number
}

// text is a handle, which keeps waiting annotations small.
type text = unique.Handle[string]

// readText returns the zero text for null.
func readText(value []byte) text {
	if string(value) == "null" {
		return text{}
	}
	var room [64]byte
	return unique.Make(string(jsonwalk.AppendText(room[:0], value)))
}

var noID = id{number: math.MinInt64}

func readID(value []byte) id {
	if n, ok := decimal.ParseWord(value[:cap(value)], len(value), 0); ok {
		return id{number: n}
	}
	if len(value) == 0 || string(value) == "null" {
		return noID
	}
	if n, err := decimal.Parse(value, 0, decimal.Exact); err == nil {
		return id{number: n}
	}
	text := string(jsonwalk.AppendText(nil, value))
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return id{number: n}
	}
	return id{text: unique.Make(text)}
}

func (i id) isNumber() bool { return i.text == unique.Handle[string]{} }

func (i id) appendTo(text []byte) []byte {
	if i == noID {
		return text
	}
	if i.isNumber() {
		return strconv.AppendInt(text, i.number, 10)
	}
	return append(text, i.text.Value()...)
}

// readOwnID reads an id that nothing refers to, so "7" stays a string.
func readOwnID(value []byte) *boxes.ID {
	if len(value) == 0 || string(value) == "null" {
		return nil
	}
	if value[0] != '"' {
		if self := readID(value); self.isNumber() {
			return &boxes.ID{Number: self.number}
		}
	}
	return &boxes.ID{Text: new(string(jsonwalk.AppendText(nil, value)))}
}
