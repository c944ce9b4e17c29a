package roles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// mostReadings is how many a hint can list and still help.
const mostReadings = 8

// content is what a column holds.
type content int

const (
	text content = iota
	photoNames
	fractions // within 0..1, and not all whole
	otherNumbers
	packedBoxes
	runTogether // a name and a number, so the columns are not what they seem
)

// Suggest returns each way of giving every column a role under which some rows are boxes. The
// first roles are known, or None. It returns nil if there is no such way, or there are too many.
func Suggest(rows [][]string, known ...Role) (readings [][]Role) {
	isUneven := func(row []string) bool { return len(row) != len(rows[0]) }
	if len(rows) == 0 || slices.ContainsFunc(rows, isUneven) {
		return nil
	}
	contents := make([]content, len(rows[0]))
	for column := range contents {
		contents[column] = contentOf(rows, column)
	}
	if slices.Contains(contents, runTogether) {
		return nil
	}
	start := make([]Role, len(contents))
	copy(start, known)
	for column := range contents {
		for _, r := range rectangles {
			if r.fitsAt(column, rows, contents, start) {
				readings = append(readings, r.placedAt(column, contents, start))
			}
		}
	}
	if len(readings) > mostReadings {
		return nil
	}
	return readings
}

// Spell returns roles by position as they are typed.
func Spell(roles []Role) string { return Fields{Roles: roles}.String() }

func contentOf(rows [][]string, column int) content {
	areFractions, areWhole := true, true
	for _, row := range rows {
		field := row[column]
		v, err := parse(field)
		switch {
		case err == nil:
			areFractions = areFractions && 0 <= v && v <= boxes.Unit
			areWhole = areWhole && v%boxes.Unit == 0
		case field != "":
			return contentOfText(field)
		}
	}
	switch {
	case rows[0][column] == "":
		return text
	case areFractions && !areWhole:
		return fractions
	}
	return otherNumbers
}

func parse(field string) (int64, error) {
	return boxes.Parse([]byte(field), decimal.Spelling{CommasAreDecimal: true})
}

func contentOfText(field string) content {
	first, _, hasMore := strings.Cut(field, " ")
	switch {
	case IsBracketedBox([]byte(field)):
		return packedBoxes
	case photo.IsName(field):
		return photoNames
	case hasMore && photo.IsName(first):
		return runTogether
	}
	return text
}

func (r Rectangle) width() int {
	if r.IsPacked() {
		return 1
	}
	return len(r.Roles)
}

// fitsAt reports whether the columns from first on are free, of one kind, and give a box in every row.
func (r Rectangle) fitsAt(first int, rows [][]string, contents []content, known []Role) bool {
	end := first + r.width()
	if end > len(contents) || slices.Max(known[first:end]) != None {
		return false
	}
	kind := slices.Min(contents[first:end])
	isOfItsKind := kind == fractions || kind == otherNumbers
	if r.IsPacked() {
		isOfItsKind = kind == packedBoxes
	} else if r.Shape == boxes.Cells {
		isOfItsKind = slices.Min(contents) == otherNumbers && slices.Max(known) == None // as a contest's file is
	}
	isNoBox := func(row []string) bool { return !r.isBox(row[first:end]) }
	return isOfItsKind && slices.Max(contents[first:end]) == kind && !slices.ContainsFunc(rows, isNoBox)
}

// isBox is also true of blanks, which stand for an image with nothing in it.
func (r Rectangle) isBox(fields []string) bool {
	if strings.Trim(strings.Join(fields, ""), "[]() ") == "" {
		return true
	}
	if !r.IsPacked() {
		fields = []string{strings.ReplaceAll(strings.Join(fields, " "), ",", ".")}
	}
	n, err := Unpack([]byte(fields[0]))
	isOrdered := n[0] <= n[2] && n[1] <= n[3]
	switch {
	case err != nil:
		return false
	case r.Shape == boxes.Cells:
		return isOrdered && !slices.ContainsFunc(n[:], func(v int64) bool { return v < 0 || v%boxes.Unit != 0 })
	case r.Shape == boxes.Corners:
		return isOrdered
	}
	return min(n[2], n[3]) >= 0
}

// spareRoles is what the first column of each content is taken for, beside the rectangle.
var spareRoles = map[content]Role{text: Label, photoNames: Image, fractions: Score}

func (r Rectangle) placedAt(first int, contents []content, known []Role) []Role {
	roles := slices.Clone(known)
	copy(roles[first:], r.Roles[:r.width()])
	for column, c := range contents {
		if roles[column] == None && !slices.Contains(roles, spareRoles[c]) {
			roles[column] = spareRoles[c]
		}
	}
	return roles
}

// OfferTable adds the remedy for rows that are not read as a table, with the readings that Suggest gave.
func OfferTable(err error, readings [][]Role) *remedy.Error {
	if readings == nil {
		return &remedy.Error{Kind: remedy.ReadPixels, Err: err}
	}
	offer := &remedy.Error{Kind: remedy.ReadAsTable, Err: fmt.Errorf("%w, and the rows look like a table of boxes", err)}
	for _, roles := range readings {
		offer.Examples = append(offer.Examples, Spell(roles))
	}
	return offer
}
