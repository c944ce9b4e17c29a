package read

import (
	"cmp"
	"errors"
	"slices"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/look"
	"github.com/rectsum/rectsum/internal/read/npy"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/read/voc"
	"github.com/rectsum/rectsum/internal/read/yolo"
)

// dataSetFormats is the formats that a folder or an archive can hold, in order of preference.
var dataSetFormats = dataset.Formats{yolo.Format, voc.Format, coco.Format, table.Format, table.MOTFormat}

// format is a kind of single input. It has a reader, a plan or a refusal, unless it is a problem.
type format struct {
	name  string                // by which Options.From can choose it
	looks func(*look.Head) bool // nil if its content does not tell

	read    func(in *source.Input, s *settings, to boxes.Sink) error
	plan    func(in *source.Input, o dataset.Options) (*dataset.Plan, error) // for one that is read as a data set
	refusal error                                                            // for one that we know and do not read

	isBinary   bool // so it is looked for even when another format is named
	usesFields bool
}

// settings is what a reader of single inputs may need.
type settings struct {
	fields      roles.Fields
	classOffset *int64
}

const problemFormat = "problem"

// formats is in the order of trying: the first whose look fits an input is its format.
var formats = []format{
	{isBinary: true, looks: look.StartsWith(npy.Magic),
		refusal: remedy.UseAsBoard.For(errors.New("this is an NPY array, which can only be a board"))},
	{isBinary: true, looks: (*look.Head).IsWorkbook,
		refusal: errors.New("this is a workbook, such as .xlsx; save its sheet as CSV")},
	{isBinary: true, looks: look.StartsWith("PAR1\x15"),
		refusal: errors.New("this is Parquet, which is not read; write the table as CSV")},
	{isBinary: true, looks: (*look.Head).IsTar,
		refusal: errors.New("this is a tar archive, which is not read; unpack it and name the folder")},
	{isBinary: true, looks: (*look.Head).IsZip, refusal: errArchive},
	{isBinary: true, looks: (*look.Head).IsNotText,
		refusal: errors.New("this is not text in UTF-8, or in UTF-16 with a byte-order mark")},
	{isBinary: true, looks: (*look.Head).IsBlank, refusal: ErrEmpty},

	{name: "yolo", looks: (*look.Head).IsDataYAML, plan: yolo.PlanInput, usesFields: true},
	{looks: (*look.Head).IsGeoJSON, refusal: errors.New("this is GeoJSON or STAC, which is not read; " +
		"write each feature's bounds as CSV, under the header minx,miny,maxx,maxy")},
	{looks: (*look.Head).IsUltralyticsNDJSON, refusal: errors.New("this is Ultralytics' NDJSON, which is not read; " +
		"export the data set as YOLO or COCO")},
	{name: "coco", looks: (*look.Head).IsCOCO, read: readCOCO},
	{looks: (*look.Head).IsLabelMe, refusal: coco.ErrLabelMe},
	{looks: (*look.Head).IsRecords, refusal: errors.New("this JSON is neither COCO nor a problem " +
		"with a board and a skill; if its records are boxes, write them as CSV")},
	{name: "voc", looks: look.HasRoot("annotation"), read: readVOC},
	{looks: look.HasRoot("annotations"), refusal: voc.ErrCVAT},
	{name: problemFormat, looks: (*look.Head).IsProblem},
	{looks: (*look.Head).IsOtherXML, refusal: errors.New("this XML is not Pascal VOC, which starts with <annotation>")},
	{looks: (*look.Head).IsLongCode, refusal: remedy.NameFormat.Like(problemFormat,
		errors.New("this is source code, with no problem in its first 256 KiB"))},
	{looks: (*look.Head).IsCode, refusal: problem.ErrNone},

	{looks: (*look.Head).MayBeYOLO,
		refusal: remedy.NameFormat.Like("yolo", errors.New("this table has no header, and its rows look like YOLO's"))},
	{name: "mot", read: readMOT, usesFields: true},
	{looks: (*look.Head).MayBeMOT,
		refusal: remedy.NameFormat.Like("mot", errors.New("this table has no header, and its rows look like MOT's"))},
	{name: "table", looks: func(*look.Head) bool { return true }, read: readTable, usesFields: true},
}

var (
	// ErrEmpty is for an input with nothing in it but white space.
	ErrEmpty   = errors.New("the input is empty")
	errArchive = errors.New("this is a ZIP archive, which can only be a data set; " +
		"it must be a file, and not a pipe or gzip")
)

func readCOCO(in *source.Input, s *settings, to boxes.Sink) error {
	return coco.Read(in, coco.Options{ClassOffset: *cmp.Or(s.classOffset, new(int64))}, to)
}

func readVOC(in *source.Input, _ *settings, to boxes.Sink) error { return voc.Read(in, to) }
func readMOT(in *source.Input, s *settings, to boxes.Sink) error {
	return table.ReadMOT(in, s.fields, to)
}

func readTable(in *source.Input, s *settings, to boxes.Sink) error {
	if s.fields.IsSet() && look.At(in, true).IsMatrix() {
		return table.ReadMatrix(in, s.fields, to)
	}
	return table.Read(in, s.fields, to)
}

// Formats lists the values of Options.From.
func Formats() (names []string) {
	for _, f := range formats {
		if f.name != "" {
			names = append(names, f.name)
		}
	}
	slices.Sort(names)
	return names
}

func formatCalled(name string) *format {
	return &formats[slices.IndexFunc(formats, func(f format) bool { return f.name == name })]
}

// detect returns the format of an input: the one named, or for "" the one that it looks like.
func detect(in *source.Input, named string, hasRoles bool) (*format, error) {
	head := look.At(in, hasRoles)
	for i := range formats {
		f := &formats[i]
		isIt := named != "" && f.name == named
		if f.looks != nil && (named == "" || f.isBinary) {
			isIt = f.looks(head)
		}
		switch {
		case head.Err() != nil:
			return nil, head.Err()
		case isIt && f.refusal != nil:
			return nil, in.Errorf("%w", f.refusal)
		case isIt:
			return f, nil
		}
	}
	return nil, in.Errorf("no format is called %q", named)
}
