package tiles

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/write/figure"
)

func captioned(box *Box, index int) figure.Tile {
	e := &box.Entry
	label := labelOf(e, fmt.Sprint("box no. ", index+1))
	after := figure.Name{}
	switch outcome := e.Outcome(); {
	case outcome == boxes.Confused.String():
		other := labelOf(e.Prediction(), "another")
		after = figure.Name{Text: ", taken for " + other.Text, Fallback: ", taken for " + other.Fallback}
	case outcome != "":
		after = figure.Name{Text: ", " + outcome, Fallback: ", " + outcome}
	}
	figures := figuresOf(box)
	return figure.Tile{
		Label: figure.Name{Text: label.Text + after.Text + figures, Fallback: label.Fallback + after.Fallback + figures},
		Image: figure.Name{Text: e.Image(), Fallback: fmt.Sprint("no. ", index+1, " in the list")},
		Line:  lineOf(e),
	}
}

// labelOf returns a box's label, and what stands in where that cannot be drawn.
func labelOf(e *place.Entry, fallback string) figure.Name {
	if e.LabelID() != "" {
		fallback = "class " + e.LabelID()
	}
	return figure.Name{Text: cmp.Or(e.Label(), "(no label)"), Fallback: fallback}
}

// figuresOf returns the score of a box or of its prediction, and its oddness, as far as it has them.
func figuresOf(box *Box) string {
	var figures []string
	if score, ok := cmp.Or(box.Entry.Prediction(), &box.Entry).Score(); ok {
		figures = append(figures, fmt.Sprintf("%.2f", float64(score)/boxes.Unit))
	}
	if box.Oddness > 0 {
		figures = append(figures, fmt.Sprintf("oddness %.1f", box.Oddness))
	}
	if figures == nil {
		return ""
	}
	return " (" + strings.Join(figures, ", ") + ")"
}

// lineOf gives an annotation's id in place of the first line, which is all of most COCO files.
func lineOf(e *place.Entry) figure.Name {
	state := ""
	if e.State != place.Added {
		state = ", " + e.State.String()
	}
	file := filepath.Base(e.File())
	if e.Split() != "" && !strings.Contains(strings.ToLower(file), e.Split()) {
		file = e.Split() + ", " + file // splits often repeat names
	}
	if id := e.ID(); id != nil && e.Line == 1 {
		text := *cmp.Or(id.Text, new(fmt.Sprint(id.Number)))
		return figure.Name{Text: fmt.Sprintf("%s, id %s%s", file, text, state), Fallback: fmt.Sprint("id ", text, state)}
	}
	return figure.Name{Text: fmt.Sprintf("%s:%d%s", file, e.Line, state), Fallback: fmt.Sprint("line ", e.Line, state)}
}
