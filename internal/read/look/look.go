// Package look tells from the start of an input what it is.
package look

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/read/voc"
	"github.com/rectsum/rectsum/internal/read/yolo"
	"github.com/rectsum/rectsum/internal/read/yolo/config"
)

const (
	// glanceBytes is enough for most looks.
	glanceBytes = 4 << 10
	// codeBytes is how much source code may stand before a problem's first matrix.
	codeBytes = 256 << 10
)

// Head is the start of an input. Each look reads as little of it as it can.
type Head struct {
	input    *source.Input
	hasRoles bool  // the user has given some, so it is meant as a table
	err      error // from reading; the looks then see no text

	outline *jsonwalk.Outline
	look    *table.Look
}

// At returns the head of an input, for which the user may have given roles.
func At(in *source.Input, hasRoles bool) *Head { return &Head{input: in, hasRoles: hasRoles} }

// Err returns the error from reading, if a look has met one.
func (h *Head) Err() error { return h.err }

// first returns up to n bytes, and whether they are the whole input.
func (h *Head) first(n int) (text []byte, whole bool) {
	text, err := h.input.Peek(n)
	if err != nil {
		h.err = err
	}
	return text, len(text) < n
}

// Start returns the first bytes that are not white space.
func (h *Head) Start() []byte {
	for size := glanceBytes; ; size = min(16*size, source.MaxRow) {
		text, whole := h.first(size)
		start := bytes.TrimSpace(text)
		if len(start) == 0 && len(text) == source.MaxRow {
			h.err = h.input.Errorf("it starts with more white space than the limit of 64 MiB")
		}
		if len(start) > 1 || whole || size == source.MaxRow {
			return start
		}
	}
}

func StartsWith(magic string) func(*Head) bool {
	return func(h *Head) bool {
		text, _ := h.first(len(magic))
		return string(text) == magic
	}
}

func (h *Head) IsZip() bool   { return StartsWith("PK\x03\x04")(h) || StartsWith("PK\x05\x06")(h) }
func (h *Head) IsBlank() bool { return len(h.Start()) == 0 }

// IsWorkbook knows the old Excel format, and the newer ones by the first name in their archive.
func (h *Head) IsWorkbook() bool {
	const nameOffset = 30
	text, _ := h.first(128)
	if !h.IsZip() || len(text) < nameOffset {
		return StartsWith("\xD0\xCF\x11\xE0")(h)
	}
	names := []string{"[Content_Types].xml", "_rels/", "docProps/", "xl/", "mimetypeapplication/vnd.oasis"}
	first := string(text[nameOffset:])
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(first, name) })
}

func (h *Head) IsTar() bool {
	const magicOffset = 257
	text, whole := h.first(512)
	return !whole && bytes.HasPrefix(text[magicOffset:], []byte("ustar")) && bytes.IndexByte(text, 0) >= 0
}

func (h *Head) IsNotText() bool {
	text, _ := h.first(16)
	return bytes.IndexByte(text, 0) >= 0
}

// json returns the keys that the input starts with. It reads on only while they decide nothing.
func (h *Head) json() *jsonwalk.Outline {
	for size := glanceBytes; h.outline == nil; size = min(16*size, source.MaxRow) {
		text, whole := h.first(size)
		o := jsonwalk.OutlineOf(text)
		// A problem's keys overrule the others, if they come within the first 64 KiB.
		hasOtherKeys := o.Has(dataSetKeys...) || o.Has(resultKeys...) || o.Has(geoKeys...)
		isDecided := size >= 64<<10 && (o.Records > 0 || hasOtherKeys)
		if o.Err != jsonwalk.ErrCut || whole || size == source.MaxRow || isDecided || mentionsProblem(text) {
			h.outline = &o
		}
	}
	return h.outline
}

var (
	dataSetKeys = []string{"annotations", "images", "categories"}
	resultKeys  = []string{"bbox", "image_id"}
	geoKeys     = []string{"stac_version", "features", "geometries"}
)

// mentionsProblem reports whether some JSON has a key like board or skill, at any depth, with a matrix.
func mentionsProblem(text []byte) bool {
	for rest := text; len(rest) > 0; {
		_, rest, _ = bytes.Cut(rest, []byte(`"`))
		start := rest[:min(len(rest), len("board"))]
		if !bytes.EqualFold(start, []byte("board")) && !bytes.EqualFold(start, []byte("skill")) {
			continue
		}
		_, after, _ := bytes.Cut(rest, []byte(`"`))
		if bytes.HasPrefix(bytes.TrimLeft(after, ": \t\r\n"), []byte("[")) {
			return true
		}
	}
	return false
}

func (h *Head) hasProblemKeys() bool { return h.json().Has("board", "skill", "skills") }

func (h *Head) IsGeoJSON() bool {
	o := h.json()
	isFeature := strings.HasPrefix(o.Keys["type"], `"Feature`)
	isGeometry := o.Has("type") && o.Has("coordinates", "geometries")
	return (isFeature || isGeometry || o.Has("stac_version")) && !o.Has("image_id", "annotations") && !h.hasProblemKeys()
}

func (h *Head) IsCOCO() bool {
	o := h.json()
	if o.IsList {
		isEmptyList := o.Records == 0 && o.Err == nil && len(bytes.Trim(h.Start()[1:], " \t\r\n")) == 1
		isResults := o.Has(resultKeys...) && !h.hasProblemKeys()
		return isEmptyList || isResults
	}
	return o.Has(dataSetKeys...) && !h.hasProblemKeys()
}

// IsUltralyticsNDJSON knows the record that such a file starts with.
func (h *Head) IsUltralyticsNDJSON() bool {
	return h.json().Keys["type"] == `"dataset"` && h.json().Has("class_names", "task") && !h.hasProblemKeys()
}

func (h *Head) IsLabelMe() bool {
	return h.json().Has("shapes") && h.json().Has("imagepath", "version", "flags") && !h.hasProblemKeys()
}

func (h *Head) IsRecords() bool {
	o := h.json()
	isBroken := o.Err != nil && o.Err != jsonwalk.ErrCut
	if o.Records == 0 || isBroken || h.hasProblemKeys() {
		return false
	}
	text, _ := h.first(codeBytes)
	return !mentionsProblem(text)
}

func (h *Head) xmlRoot() string {
	if !bytes.HasPrefix(h.Start(), []byte("<")) {
		return ""
	}
	text, _ := h.first(codeBytes)
	return voc.Root(text)
}

func HasRoot(name string) func(*Head) bool { return func(h *Head) bool { return h.xmlRoot() == name } }

func (h *Head) IsOtherXML() bool { return h.xmlRoot() != "" && !h.table().MostlyRows }

func (h *Head) table() *table.Look {
	if h.look == nil {
		h.look = new(table.LookAt(h.first(table.LookBytes)))
	}
	return h.look
}

func (h *Head) IsMatrix() bool {
	rest, found := bytes.CutPrefix(h.Start(), []byte("["))
	return found && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("["))
}

func (h *Head) IsProblem() bool {
	switch {
	case h.Start()[0] == '{':
		return true
	case h.hasRoles:
		return false
	case h.IsMatrix():
		return true
	case h.table().KnownHeader:
		return false
	}
	// The first matrix is nearly always close to the start, and reading further costs time.
	for _, size := range []int{glanceBytes, codeBytes} {
		if text, _ := h.first(size); bytes.ContainsAny(text, "[{(") && problem.Resembles(text) {
			return true
		}
	}
	return false
}

// codeWords start the lines of programs.
var codeWords = []string{
	"def", "import", "from", "class", "public", "package", "using", "#include",
	"function", "func", "fun", "fn", "const", "let", "var", "int", "return",
}

func (h *Head) IsCode() bool {
	if h.hasRoles || h.table().MostlyRows {
		return false
	}
	text, _ := h.first(codeBytes)
	for len(text) > 0 {
		var line []byte
		line, text = source.CutLine(text)
		word, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		if slices.Contains(codeWords, string(word)) && bytes.ContainsAny(rest, "(){};=<") {
			return true
		}
	}
	return false
}

func (h *Head) IsLongCode() bool {
	if !h.IsCode() {
		return false
	}
	_, whole := h.first(codeBytes)
	return !whole
}

func (h *Head) MayBeYOLO() bool {
	text, _ := h.first(glanceBytes)
	return !h.hasRoles && !h.table().KnownHeader && yolo.Resembles(text)
}

func (h *Head) MayBeMOT() bool { return !h.hasRoles && h.table().MOT }

func (h *Head) IsDataYAML() bool {
	if !config.IsName(h.input.Name) {
		return false
	}
	text, _ := h.first(codeBytes)
	text = bytes.ToLower(text)
	mentions := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	isProblem := mentions("board") && mentions("skill") && !mentions("names")
	return !isProblem && slices.ContainsFunc([]string{"train", "val", "test", "names"}, mentions)
}
