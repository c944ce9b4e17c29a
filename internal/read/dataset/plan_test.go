package dataset_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/read/table"
	"github.com/rectsum/rectsum/internal/read/voc"
	"github.com/rectsum/rectsum/internal/read/yolo"
	"github.com/rectsum/rectsum/internal/testkit"
)

var formats = dataset.Formats{yolo.Format, voc.Format, coco.Format, table.Format}

const (
	row       = "0 0.5 0.5 0.2 0.2\n"
	xml       = "<annotation><object><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>2</xmax><ymax>2</ymax></bndbox></object></annotation>"
	instances = `{"images":[{"id":1}],"annotations":[{"image_id":1,"bbox":[0,0,1,1]}]}`
	results   = `[{"image_id":1,"bbox":[0,0,1,1]}]`
	csv       = "x,y,w,h\n0,0,1,1\n"
)

type set map[string]string

func (s set) with(name, text string) set {
	s[name] = text
	return s
}

func numbered(pattern string, n int, text string) set {
	s := set{}
	for i := range n {
		s[fmt.Sprintf(pattern, i)] = text
	}
	return s
}

func (s set) files() fstest.MapFS {
	all := fstest.MapFS{}
	for name, text := range s {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

// plan returns a line for each part and each note, or the error.
func plan(top fs.FS, o dataset.Options) string {
	var lines, notes []string
	o.Config.Note = func(note error) { notes = append(notes, testkit.Describe(note)) }
	tree, err := new(files.Run).Walk("s", top, formats.Keeps(&o))
	if err != nil {
		return err.Error()
	}
	p, err := formats.Plan(tree, o)
	if err == nil {
		options := place.Options{Geometry: place.Geometry{Extent: &cover.WholeImage}, SkipInvalid: true, Note: o.Config.Note}
		to := place.New(options, geom.Rect{}, func(geom.Rect) (place.PatchSink, error) { return new(testkit.Patches), nil })
		err = p.Read(dataset.Reading{To: to})
	}
	if err != nil {
		return filepath.ToSlash(testkit.Describe(err))
	}
	for _, part := range p.Parts {
		lines = append(lines, part.Describe(p.Format.Name))
	}
	return filepath.ToSlash(strings.Join(append(lines, notes...), "\n"))
}

func options(from, fields string) dataset.Options {
	o := dataset.Options{From: from}
	if fields != "" {
		o.Fields, _ = roles.ParseFields(fields)
	}
	return o
}

// planCase is a data set, and the lines of its plan.
type planCase struct {
	name         string
	set          set
	from, fields string
	want         []string
}

func checkPlans(t *testing.T, cases []planCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, want := plan(c.set.files(), options(c.from, c.fields)), strings.Join(c.want, "\n")
			if got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

const (
	passed = "passed over what is not read as "
	asYOLO = ": read as yolo, boxes or polygons"
)

func TestPlans(t *testing.T) {
	lateImages := `{"annotations":[` + strings.Repeat(`{"bbox":[0,0,1,1]},`, 10_001) + `{}],"images":[]}`
	checkPlans(t, []planCase{{
		name: "a split of empty files is a part",
		set:  set{"Train/a.txt": row, "Train/b.txt": "", "valid/c.txt": row, "test/d.txt": "", "notes.txt": "", "README.txt": "Rows are\n" + row},
		want: []string{
			"s/Train: read as yolo, 2 files, split train, boxes or polygons",
			"s/test: read as yolo, split test, boxes or polygons",
			"s/valid: read as yolo, split val, boxes or polygons",
		},
	}, {
		name: "only unexpected files get a note",
		set: set{
			"a/a.txt": row, "train.txt": "a/a.jpg", "2007_train.txt": "a.jpg 1,1,5,5,0", "requirements-dev.txt": "numpy",
			"license_plate/LICENSE.txt": "MIT", "ImageSets/Main/train.txt": "a", "ImageSets/Action/jumping_val.txt": "a 1 -1",
		},
		want: []string{"s/a" + asYOLO, passed + "YOLO: s/2007_train.txt"},
	}, {
		name: "a format that is asked for",
		set:  set{"a.txt": row, "b.txt": "", "README.txt": "Hello", "a.xml": xml, "a.json": instances, "a.csv": csv}, from: "coco",
		want: []string{
			"s/a.json: read as coco",
		},
	}, {
		name: "one stray label file beside more than are examined",
		set:  numbered("v/%d.xml", 250, xml).with("old/a.txt", row),
		want: []string{"s/v: read as voc, 250 files", "s: read as Pascal VOC (250 boxes in 250 images); it also has YOLO (1 box in 1 image) {format yolo}"},
	}, {
		name: "side files do not turn VOC into YOLO",
		set:  set{"sizes.txt": "000001 500 353", "det.txt": "000004 0.7 89 112 516 466", "v/a.xml": xml, "pom.xml": "<project/>"},
		want: []string{"s/v: read as voc", passed + "Pascal VOC: s/pom.xml"},
	}, {
		name: "empty files prove nothing",
		set:  set{"notes.txt": "", "a.xml": "<annotation/>", "a.json": instances, "package.json": "{}"},
		want: []string{"s/a.json: read as coco"},
	}, {
		name: "COCO's own folder",
		set: set{
			"instances_a.json": instances, "person_keypoints_a.json": instances, "person_keypoints_b.json": instances, "r.json": results,
			"captions.json": `{"images":[],"annotations":[{"caption":"a"}]}`, "pod.json": `{"annotations":{}}`, "w.json": `{"annotations":` + results + "}",
		},
		want: []string{
			"s/instances_a.json: read as coco",
			"left out what only repeats other parts: s/person_keypoints_b.json",
			passed + "COCO: s/captions.json, s/person_keypoints_a.json, s/pod.json, s/r.json, s/w.json",
		},
	}, {
		name: "COCO whose images come late",
		set:  set{"2.json": lateImages},
		want: []string{"s/2.json: read as coco"},
	}, {
		name: "COCO that is cut short",
		set:  set{"2.json": instances, "1.json": instances[:30]},
		want: []string{"s/1.json:1:31: the JSON ends before its brackets are closed; is it cut short?"},
	}, {
		name: "a second format that is damaged",
		set:  set{"a.txt": row, "a.xml": xml, "b.xml": xml[:12]},
		want: []string{"s/b.xml:1:13: the XML ends before <annotation> is closed; is it cut short? {format yolo}"},
	}, {
		name: "all splits together beside each",
		set:  set{"trainval.json": instances, "train/a.json": instances, "val/a.json": instances},
		want: []string{
			"s/train/a.json: read as coco, split train",
			"s/val/a.json: read as coco, split val",
			"left out what only repeats other parts: s/trainval.json",
			"s/val/a.json is a copy of s/train/a.json, and counts too, as its split is another",
		},
	}, {
		name: "tables with different headers",
		set:  set{"1.csv": csv, "2.tsv": "x1\ty1\tx2\ty2\n0\t0\t1\t1\n", "3.csv": "h,w,y,x\n", "results.csv": "a,b,c,d,e\n1,2,3,4,5\n", "d.txt": csv},
		want: []string{
			"s/1.csv: read as table",
			"s/2.tsv: read as table",
			"s/3.csv: read as table",
			passed + "table: s/results.csv",
		},
	}, {
		name: "tables by the names of their columns",
		set:  set{"a.csv": "a,b,c,d\n1,2,3,4\n", "b.csv": "a,b,c\n1,2,3\n"}, fields: "x=a,y=b,w=c,h=d",
		want: []string{"s/a.csv: read as table", passed + "table: s/b.csv"},
	}, {
		name: "tables by their width",
		set:  set{"a.txt": "1 2 3 4", "b.txt": "", "c.txt": "1 2 3 4 5"}, from: "table", fields: "x,y,w,h",
		want: []string{"s/a.txt: read as table", passed + "table: s/c.txt"},
	}, {
		name: "only an empty file and results",
		set:  set{"notes.txt": "", "r.json": results},
		want: []string{
			"s has no boxes that are read; the likeliest file is s/r.json: it is a list of results, which is read only if it is named",
		},
	}})
}

func TestRuns(t *testing.T) {
	const left = "left out a model's output: "
	checkPlans(t, []planCase{{
		name: "are left out beside labels",
		set:  set{"labels/a.txt": row, "x/runs/segment/exp/labels/a.txt": row, "runs/pose/a.txt": row, "runs/mine/a.txt": row},
		want: []string{"s/labels" + asYOLO, left + "s/runs/mine, s/runs/pose, s/x/runs/segment/exp/labels"},
	}, {
		name: "have no say in the format",
		set:  set{"a.xml": xml, "runs/detect/exp/a.txt": row},
		want: []string{"s: read as voc", left + "s/runs/detect/exp"},
	}, {
		name: "are read if nothing else has a good box",
		set:  set{"notes.txt": "", "runs/detect/exp/a.txt": row},
		want: []string{"s/runs/detect/exp" + asYOLO, "read a model's output, as nothing outside runs holds a box: s/runs/detect/exp"},
	}, {
		name: "are only in a folder of that very name",
		set:  set{"a.txt": row, "test_runs/b.txt": "1" + row[1:], "runs2/c.txt": "2" + row[1:]},
		want: []string{"s" + asYOLO, "s/runs2" + asYOLO, "s/test_runs: read as yolo, split test, boxes or polygons"},
	}, {
		name: "or none of the format that is asked for",
		set:  set{"a.xml": xml, "runs/detect/exp/a.txt": row}, from: "yolo",
		want: []string{"s/runs/detect/exp" + asYOLO, "read a model's output, as nothing outside runs holds a box: s/runs/detect/exp"},
	}, {
		name: "get no note without labels",
		set:  set{"a.txt": row, "runs/detect/train/results.csv": "a,b,c,d\n1,2,3,4", "runs/detect/val/predictions.json": results},
		want: []string{"s" + asYOLO},
	}, {
		name: "are known by their whole names",
		set:  set{"test_runs/detect/a.txt": row, "test_runs/detect2/b.txt": "1" + row[1:]},
		want: []string{
			"s/test_runs/detect: read as yolo, split test, boxes or polygons",
			"s/test_runs/detect2: read as yolo, split test, boxes or polygons",
		},
	}})
}

func TestSplitsOfVOC(t *testing.T) {
	labels := func() set { return set{"train/x/a.xml": xml, "train/x/b c.xml": xml, "train/x/d.xml.gz": xml} }
	const lists = "train/ImageSets/Main/"
	checkPlans(t, []planCase{{
		name: "the lists decide",
		set:  labels().with(lists+"Validation.txt", "b c\r\n\r\n").with(lists+"test.txt", "\ufeffd  1").with(lists+"trainval.txt", "a"),
		want: []string{"s/train/x: read as voc, split val", "s/train/x: read as voc, split test", "s/train/x: read as voc"},
	}, {
		name: "without any the path does",
		set:  labels().with(lists+"cat_val.txt", "a 1").with(lists+"test.txt", ""),
		want: []string{"s/train/x: read as voc, 3 files, split train"},
	}, {
		name: "files in two lists",
		set:  labels().with(lists+"test.txt", "d\na\nb c").with(lists+"train.txt", "a\na\nb c\na.jpg"),
		want: []string{
			"s/train/x: read as voc, 2 files, split train",
			"s/train/x: read as voc, split test",
			"s: train and test share 2 label files, whose boxes count once",
		},
	}, {
		name: "neighbours share their lists",
		set:  set{"x1/a.xml": xml, "x2/b.xml": strings.Replace(xml, "2", "3", 1), "ImageSets/Main/val.txt": "a\nb"},
		want: []string{"s/x1: read as voc, split val", "s/x2: read as voc, split val"},
	}})
}

func TestNothingToRead(t *testing.T) {
	for name, c := range map[string]struct {
		set                set
		from, fields, want string
	}{
		"photos alone":           {set: set{"a.jpg": ""}, want: "s: it has no .txt files of YOLO labels, and no .xml files"},
		"another format":         {set: set{"a.txt": row}, from: "voc", want: "no .xml files of Pascal VOC labels, but it has YOLO files {format yolo}"},
		"MOT":                    {set: set{"a.txt": row}, from: "mot", want: "not read as mot"},
		"an archive inside":      {set: set{"a.zip": ""}, want: "read only if it is named, and it has s/a.zip"},
		"CVAT":                   {set: set{"a.txt": "Hello", "annotations.xml": "<annotations/>"}, want: "s/annotations.xml: this is CVAT's XML"},
		"LabelMe":                {set: set{"a.json": "{}", "b.json": `{"shapes":[]}`}, want: "s/b.json: this is LabelMe's"},
		"no header":              {set: set{"a.csv": "a,b,c,d\n1,2,3,4", "train/_annotations.csv": "a.jpg,1,1,3,4,mask"}, want: "_annotations.csv: it has no header {roles image,x1,y1,x2,y2,label or"},
		"VisDrone":               {set: set{"a.txt": "708,471,74,33,1,4,0,1"}, want: "VisDrone's {table x,y,w,h,score,label,_,_}"},
		"too few roles":          {set: set{"a.txt": "708,471,74,33,1,4,0,1"}, from: "table", fields: "x,y,w,h", want: "it has 8 columns, and there are roles for 4"},
		"like MOT":               {set: set{"gt.txt": "1,1,912,484,97,109,0,7,1"}, want: "{format mot}"},
		"a table in a text file": {set: set{"a.txt": csv + "5,5,9,9"}, want: "s/a.txt: it looks like a table {format table}"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := plan(c.set.files(), options(c.from, c.fields)); !strings.Contains(got, c.want) {
				t.Errorf("%q\ngave %s\nwant %s", c.set, got, c.want)
			}
		})
	}
}

func TestLayoutsOfFolders(t *testing.T) {
	const (
		pose, polygon = "boxes with 8 values of keypoints", "boxes or polygons"
		either        = "0 .5 .5 .4 .4 .4 .4 .6 .4 .6 .6 .4 .6\n" // too little to tell
		crossing      = "0 .5 .5 .4 .4 .4 .4 .6 .6 .6 .4 .4 .6\n" // as no polygon does
		outline       = "0 .3 .1 .6 .1 .9 .5 .6 .9 .3 .9 .1 .5\n"
		doubt         = "s/z: the rows fit polygons, but also boxes with keypoints"
		scoreFirst    = "0 .9 .5 .5 .4 .4\n"
	)
	many := func(rows string) string { return strings.Repeat(rows, 30) }
	small := set{}
	for i := range 30 {
		small[fmt.Sprintf("%d/a.txt", i)] = crossing
	}
	small["z/a.txt"] = either
	for name, c := range map[string]struct {
		set  set
		want string // of the folder z
	}{
		"in doubt and alone":              {set{"z/a.txt": either}, doubt},
		"like its neighbour":              {set{"a/a.txt": many(crossing), "z/a.txt": either}, pose},
		"like the neighbour of its width": {set{"a/a.txt": many(crossing), "b/a.txt": many(row), "z/a.txt": either}, pose},
		"a weak sign gives way":           {set{"a/a.txt": many(crossing), "z/a.txt": "0 .5 .5 .2 .2 .1 .9 .9 .1 .9 .9 .1 .1"}, pose},
		"small folders add up":            {small, pose},
		"a sure sign holds":               {set{"a/a.txt": many(crossing), "z/a.txt": outline}, polygon},
		"polygons beside polygons":        {set{"a/a.txt": many(outline), "z/a.txt": either}, polygon},
		"neighbours disagree":             {set{"a/a.txt": many(crossing), "b/a.txt": many(outline), "z/a.txt": either}, doubt},
		"a data set of its own":           {set{"a/a.txt": many(crossing), "z/a.txt": either, "z/z.yaml": "names: [x]"}, polygon},
		"poses that a YAML rules out":     {set{"z/a.txt": many(crossing), "data.yaml": "names: [x]"}, "s/z: the rows look like boxes with keypoints"},
		"another's YAML and a sure sign":  {set{"a/a.txt": either, "a/data.yaml": "kpt_shape: [4, 2]", "z/a.txt": many(outline)}, polygon},
		"another's YAML":                  {set{"a/a.txt": either, "a/data.yaml": "kpt_shape: [4, 2]", "z/a.txt": either}, pose},
		"a YAML off the path":             {set{"cfg/pose.yaml": "kpt_shape: [4, 2]", "z/a.txt": either}, pose},
		"the nearer YAML":                 {set{"data.yaml": "kpt_shape: [2, 3]", "z/data.yaml": "kpt_shape: [4, 2]", "z/a.txt": either}, pose},
		"a score first":                   {set{"a/a.txt": many(scoreFirst), "z/a.txt": scoreFirst}, "a score and then a box"},
		"a score last":                    {set{"a/a.txt": many("0 .2 .2 .1 .1 .9\n"), "z/a.txt": "0 .5 .5 .4 .4 .3"}, polygon},
	} {
		t.Run(name, func(t *testing.T) {
			got := plan(c.set.files(), dataset.Options{Parts: map[string]bool{filepath.Join("s", "z"): false}})
			if !strings.HasPrefix(strings.TrimPrefix(got, "s/z: read as yolo, "), c.want) {
				t.Errorf("%.50q\ngave %s", c.set, got)
			}
		})
	}
	corners := set{"a/a.txt": many(row), "z/z.txt": many("0 .1 .1 .9 .9\n")}
	if got := plan(corners.files(), dataset.Options{}); !strings.HasPrefix(got, "s/z: as class") {
		t.Errorf("corners beside boxes gave %s", got)
	}
}

// countingFS counts the times that each file and folder is opened.
type countingFS struct {
	files  fs.FS
	opened map[string]int
}

func (c countingFS) Open(name string) (fs.File, error) {
	c.opened[name]++
	return c.files.Open(name)
}

func TestThePlanOpensEachFileAFewTimes(t *testing.T) {
	s := set{}
	for i := range 100 {
		s[fmt.Sprintf("%d/%[1]d.txt", i)] = fmt.Sprint(i, row[1:])
		s[fmt.Sprintf("%d.yaml", i)] = "names: [x]"
	}
	top := countingFS{s.files(), map[string]int{}}
	if got := plan(top, dataset.Options{Config: source.Config{Threads: 1}}); strings.Count(got, "names from s/0.yaml") != 100 {
		t.Errorf("got %.300s", got)
	}
	for name, times := range top.opened {
		if times > 4 { // to prove the format, for a sample, for the survey and to read it
			t.Errorf("%s was opened %d times", name, times)
		}
	}
}
