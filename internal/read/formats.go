package read

import (
	"errors"
	"slices"
	"sync"

	"github.com/rectsum/rectsum/internal/read/npy"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/remedy"
)

// format is a kind of input. One that we know and do not read has a refusal.
type format struct {
	name    string           // by which Request.From can choose it
	looks   func(*head) bool // nil if its content does not tell
	read    func(*job, *source.Input) error
	refusal error
	set     *setFormat // if a folder can hold it

	isBinary   bool // so it is looked for even when the format is given
	usesFields bool
	usesImages bool
}

// formats is in the order of trying: the first whose look fits an input is its format.
var formats = []format{
	{isBinary: true, looks: startsWith(npy.Magic),
		refusal: remedy.UseAsBoard.For(errors.New("this is an NPY array, which can only be a board"))},
	{isBinary: true, looks: (*head).isWorkbook,
		refusal: errors.New("this is a workbook, such as .xlsx; save its sheet as CSV")},
	{isBinary: true, looks: startsWith("PAR1\x15"),
		refusal: errors.New("this is Parquet, which is not read; write the table as CSV")},
	{isBinary: true, looks: (*head).isTar,
		refusal: errors.New("this is a tar archive, which is not read; unpack it and name the folder")},
	{isBinary: true, looks: (*head).isZip, refusal: errArchive},
	{isBinary: true, looks: (*head).isNotText,
		refusal: errors.New("this is not text in UTF-8, or in UTF-16 with a byte-order mark")},
	{isBinary: true, looks: (*head).isBlank, refusal: ErrEmpty},

	{looks: (*head).isGeoJSON, refusal: errors.New("this is GeoJSON or STAC, which is not read; " +
		"write each feature's bounds as CSV, under the header minx,miny,maxx,maxy")},
	{name: "coco", looks: (*head).isCOCO, read: (*job).readCOCO, usesImages: true},
	{looks: (*head).isLabelMe,
		refusal: errors.New("this is LabelMe's JSON, which is not read; convert it to COCO, YOLO or Pascal VOC")},
	{looks: (*head).isRecords, refusal: errors.New("this JSON is neither COCO nor a problem " +
		"with a board and a skill; if its records are boxes, write them as CSV")},
	{name: "voc", looks: hasRoot("annotation"), read: (*job).readVOC, set: vocSet},
	{looks: hasRoot("annotations"),
		refusal: errors.New("this is CVAT's XML, which is not read; export from CVAT as COCO, YOLO or Pascal VOC")},
	{name: "problem", looks: (*head).isProblem, read: (*job).readProblems},
	{looks: (*head).isOtherXML, refusal: errors.New("this XML is not Pascal VOC, which starts with <annotation>")},
	{looks: (*head).isLongCode, refusal: remedy.NameFormat.Like("problem",
		errors.New("this is source code, with no problem in its first 256 KiB"))},
	{looks: (*head).isCode, refusal: problem.ErrNone},

	{name: "yolo", read: (*job).readYOLO, set: yoloSet, usesFields: true},
	{looks: (*head).mayBeYOLO,
		refusal: remedy.NameFormat.Like("yolo", errors.New("this table has no header, and its rows look like YOLO's"))},
	{name: "mot", read: readsTable(table.ReadMOT), usesFields: true},
	{looks: (*head).mayBeMOT,
		refusal: remedy.NameFormat.Like("mot", errors.New("this table has no header, and its rows look like MOT's"))},
	{name: "table", looks: func(*head) bool { return true }, read: readsTable(readAnyTable), usesFields: true},
}

var (
	// ErrEmpty is for an input with nothing in it but white space.
	ErrEmpty   = errors.New("the input is empty")
	errArchive = errors.New("this is a ZIP archive, which can only be a data set; " +
		"it must be a file, and not a pipe or gzip")
)

// Formats lists the values of Request.From.
func Formats() (names []string) {
	for _, f := range formats {
		if f.name != "" {
			names = append(names, f.name)
		}
	}
	slices.Sort(names)
	return names
}

// setFormats returns the formats that a folder can hold, by rank.
var setFormats = sync.OnceValue(func() (found []*format) {
	for i := range formats {
		if formats[i].set != nil {
			found = append(found, &formats[i])
		}
	}
	slices.SortFunc(found, func(a, b *format) int { return a.set.rank - b.set.rank })
	return found
})

// detect returns the format of an input: the one named, or for "" the one that it looks like.
func detect(h *head, named string) (*format, error) {
	for i := range formats {
		f := &formats[i]
		isIt := named != "" && f.name == named
		if f.looks != nil && (named == "" || f.isBinary) {
			isIt = f.looks(h)
		}
		switch {
		case h.err != nil:
			return nil, h.err
		case isIt && f.refusal != nil:
			return nil, h.input.Errorf("%w", f.refusal)
		case isIt:
			return f, nil
		}
	}
	return nil, h.input.Errorf("no format is called %q", named)
}
