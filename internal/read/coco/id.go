package coco

import (
	"math"
	"strconv"
	"sync"
	"unique"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rectsum/rectsum/internal/decimal"
)

// id is a number or a string, and the same for 7, 7.0 and "7". The zero id is none.
type id struct {
	number int64
	text   unique.Handle[string] // empty for a number; a handle keeps waiting annotations small
}

var numeric = sync.OnceValue(func() unique.Handle[string] { return unique.Make("") })

func readID(v jsontext.Value) id {
	if v.Kind() == 'n' {
		return id{}
	}
	if n, err := decimal.Parse(v, 0, decimal.Exact); err == nil {
		return id{n, numeric()}
	}
	s := string(text(nil, v))
	if n, err := strconv.ParseInt(s, 10, 64); err == nil && strconv.FormatInt(n, 10) == s {
		return id{n, numeric()}
	}
	return id{math.MinInt64, unique.Make(s)}
}

func (i id) appendTo(text []byte) []byte {
	if i.text == numeric() {
		return strconv.AppendInt(text, i.number, 10)
	}
	return append(text, i.text.Value()...)
}
