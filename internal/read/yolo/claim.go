package yolo

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
	"github.com/rectsum/rectsum/internal/read/yolo/names"
)

const extension = ".txt"

// Format is YOLO's claim to the files of a data set.
var Format = &dataset.Format{
	Name: "yolo", Title: "YOLO", Wanted: ".txt files of YOLO labels", MaxBytes: dataset.MaxImageBytes,
	FilePerImage: true,

	Claims:   func(name string, _ *dataset.Options) bool { return isLabelName(name) },
	Consults: names.IsName,
	Examine:  examine,
	Divide:   divide,
}

func isLabelName(name string) bool { return files.Extension(name) == extension }

var errNoRows = errors.New("it has no rows like class cx cy w h")

func examine(r *files.Reader, f files.File, o *dataset.Options) dataset.Finding {
	head, _, err := r.Head(f)
	if err != nil {
		return dataset.Finding{Evidence: dataset.Blank} // reading it will give the error
	}
	given, _ := layout.Given(o.Fields) // an error counts only if the data set is YOLO
	evidence := classify(f.Name, head, &given)
	if evidence < dataset.Blank {
		return dataset.Finding{Evidence: evidence, Why: errNoRows}
	}
	var row row
	for row.start(head); row.next(); {
		if row.isGoodBoxEitherWay(&given) {
			return dataset.Finding{Evidence: dataset.Proof}
		}
	}
	return dataset.Finding{Evidence: evidence}
}

// classify tells label files, good or bad, from READMEs and from lists of images or of names.
func classify(name string, head []byte, given *layout.Layout) dataset.Evidence {
	r := spareRows.Get().(*row)
	defer spareRows.Put(r)
	r.start(head)
	hasRows := r.next()
	naming, kind := dataset.NamingOf(name), names.KindOf(name)
	switch {
	case naming == dataset.Customary || kind == names.ClassesList:
		return labelsIf(hasRows && r.isGoodBoxEitherWay(given)) // a README may show a row as an example
	case !hasRows && kind == names.LabelsList:
		return dataset.SideFile
	case !hasRows:
		return dataset.Blank
	case naming == dataset.StartsCustomary:
		return labelsIf(r.areMostlyLabels())
	case r.isLabel():
		return dataset.Labels
	case kind == names.LabelsList:
		return labelsIf(r.areMostlyLabels())
	}
	evidence := dataset.Foreign
	listsStems := len(r.fields) == 1 && splits.Of(name) != ""
	if listsStems || namesAnImage(r.field(len(r.fields)-1)) {
		evidence = dataset.SideFile
	}
	for r.next() {
		if r.isLabel() {
			return dataset.Labels
		}
	}
	return evidence
}

// labelsIf is for a file that by its name has a place in a data set, whatever it holds.
func labelsIf(areLabels bool) dataset.Evidence {
	if areLabels {
		return dataset.Labels
	}
	return dataset.SideFile
}

// areMostlyLabels reports whether at least half of the rows from this one on are meant as labels.
func (r *row) areMostlyLabels() bool {
	labels, rows := 0, 0
	for isRow := true; isRow; isRow = r.next() {
		rows++
		if r.isLabel() {
			labels++
		}
	}
	return 2*labels >= rows
}

func namesAnImage(path []byte) bool { return photo.IsName(string(bytes.TrimSpace(path))) }

// isLabel reports whether the row is meant as a label, good or bad.
func (r *row) isLabel() bool {
	numbers := 0
	for field := 1; field < len(r.fields); field++ {
		if _, err := r.number(field); err != decimal.ErrSyntax {
			numbers++
		}
		if numbers >= 4 && 2*numbers > len(r.fields) {
			return true
		}
	}
	isCutShort := numbers >= 2 && numbers == len(r.fields)-1
	isMostlyNumbers := len(r.fields) >= 5 && 2*(numbers+1) > len(r.fields) && decimal.IsNumber(r.field(0))
	return isCutShort || isMostlyNumbers || r.isMiswritten()
}

// notNumbers is what programs print where they have no number.
var notNumbers = []string{"nan", "inf", "infinity", "none", "null", "nil", "na", "n/a", "undefined"}

// isMiswritten knows the label that a program wrote wrongly: a class, and four or more values
// that are not numbers, or are in brackets, or have commas between them.
func (r *row) isMiswritten() bool {
	line := r.text[r.fields[0].Start:r.fields[len(r.fields)-1].End]
	isSeparator := func(c rune) bool { return strings.ContainsRune(" \t,;[]()", c) }
	words := 0
	for word := range bytes.FieldsFuncSeq(bytes.ReplaceAll(line, []byte("tensor"), nil), isSeparator) {
		v, err := boxes.Parse(word, decimal.Spelling{})
		isValue := err == nil && boxes.MayBeFraction(v)
		isMissing := err != nil && slices.Contains(notNumbers, strings.ToLower(strings.TrimLeft(string(word), "+-")))
		if words > 0 && !isValue && !isMissing {
			return false
		}
		words++
	}
	return words >= 5
}

func (r *row) isGoodBoxEitherWay(given *layout.Layout) bool {
	return r.isGoodBox(given) || r.isGoodBox(&layout.Layout{})
}

// isGoodBox reports whether the row gives a box with a size, in a layout or with keypoints after it.
func (r *row) isGoodBox(l *layout.Layout) bool {
	at, err := l.FieldsOf(len(r.fields))
	if err != nil {
		return false
	}
	var box [4]int64
	for i, field := range at.Box {
		box[i], err = r.number(field)
		if err != nil || !boxes.MayBeFraction(box[i]) {
			return false
		}
	}
	if at.Class >= 0 {
		class, err := r.number(at.Class)
		if err == nil && (class < 0 || !layout.IsWhole(class)) {
			return false
		}
	}
	if min(box[2], box[3]) > 0 {
		return true
	}
	for field := 1; field <= 2*at.Points; field++ {
		if _, err := r.fraction(field); err != nil {
			return false
		}
	}
	return at.Points > 0
}
