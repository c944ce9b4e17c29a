package report

import (
	"bytes"
	"strconv"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
)

// Entries words the boxes of a listing, a line each.
type Entries struct {
	AsJSON bool

	file, image, label, split escaped
}

// escaped is the latest text of one field, which the next box mostly has too.
type escaped struct {
	text string
	as   []byte
}

func (e *escaped) of(text string, asJSON bool) []byte {
	switch {
	case text == e.text && e.as != nil:
		return e.as
	case asJSON:
		e.as = phrase.JSON(text)
	default:
		e.as = append(e.as[:0], phrase.Printable(text)...)
	}
	e.text = text
	return e.as
}

// Append writes a line. An oddness of 0 is none.
func (w *Entries) Append(text []byte, e *place.Entry, oddness float64) []byte {
	if w.AsJSON {
		return w.appendJSON(text, e, oddness)
	}
	text = append(text, w.file.of(e.File(), false)...)
	text = strconv.AppendInt(append(text, ':'), int64(e.Line), 10)
	text = append(append(text, '\t'), w.image.of(e.Image(), false)...)
	text = append(append(text, '\t'), w.label.of(e.Label(), false)...)
	text = append(append(text, '\t'), e.State.String()...)
	text = append(text, '\t')
	if e.HasBox() {
		text = e.AppendEdges(text)
	}
	if oddness > 0 {
		const places = 6
		text = strconv.AppendFloat(append(text, '\t'), oddness, 'f', places, 64)
		text = bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
	}
	if e.Outcome() != "" {
		text = append(append(append(text, '\t'), e.Outcome()...), '\t')
		text = appendScore(text, e.Prediction(), "")
	}
	return append(text, '\n')
}

// appendScore writes that of a box, which may be nil, or else what stands for none.
func appendScore(text []byte, e *place.Entry, none string) []byte {
	if e == nil {
		return append(text, none...)
	}
	if score, ok := e.Score(); ok {
		return boxes.Append(text, score)
	}
	return append(text, none...)
}

func appendMatch(text []byte, e *place.Entry) []byte {
	prediction, iou := e.Match()
	if prediction == nil {
		return append(text, "null"...)
	}
	text = append(append(text, `{"label":`...), phrase.JSON(prediction.Label())...)
	text = appendScore(append(text, `,"score":`...), prediction, "null")
	text = strconv.AppendFloat(append(text, `,"iou":`...), iou, 'f', -1, 64)
	return append(prediction.AppendEdges(append(text, `,"box":[`...)), "]}"...)
}

// appendJSON writes the keys that are promised to scripts.
func (w *Entries) appendJSON(text []byte, e *place.Entry, oddness float64) []byte {
	text = append(append(text, `{"file":`...), w.file.of(e.File(), true)...)
	text = strconv.AppendInt(append(text, `,"line":`...), int64(e.Line), 10)
	text = append(text, `,"id":`...)
	switch id := e.ID(); {
	case id == nil:
		text = append(text, "null"...)
	case id.Text != nil:
		text = append(text, phrase.JSON(*id.Text)...)
	default:
		text = strconv.AppendInt(text, id.Number, 10)
	}
	text = append(append(text, `,"image":`...), w.image.of(e.Image(), true)...)
	text = append(append(text, `,"label":`...), w.label.of(e.Label(), true)...)
	text = append(append(text, `,"state":"`...), e.State.String()...)
	if e.HasBox() {
		text = append(e.AppendEdges(append(text, `","box":[`...)), ']')
	} else {
		text = append(text, `","box":null`...)
	}
	text = append(append(text, `,"split":`...), w.split.of(e.Split(), true)...)
	text = appendScore(append(text, `,"score":`...), e, "null")
	if fault := e.Fault(); fault != nil {
		text = append(append(text, `,"error":`...), phrase.JSON(fault.Error())...)
	}
	if oddness > 0 {
		text = strconv.AppendFloat(append(text, `,"oddness":`...), oddness, 'f', -1, 64)
	}
	if e.Outcome() != "" {
		text = append(append(text, `,"outcome":"`...), e.Outcome()...)
		text = appendMatch(append(text, `","match":`...), e)
	}
	return append(text, "}\n"...)
}
