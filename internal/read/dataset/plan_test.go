package dataset_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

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

func (s set) files() fstest.MapFS {
	all := fstest.MapFS{}
	for name, text := range s {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

// plan returns a line for each part and each note, or the error.
func plan(top fs.FS, o dataset.Options) string {
	tree, err := files.Walk("s", top, formats.Keeps(&o))
	if err != nil {
		return err.Error()
	}
	p, err := formats.Plan(tree, o)
	if err != nil {
		return filepath.ToSlash(testkit.Describe(err))
	}
	var lines []string
	for _, part := range p.Parts {
		lines = append(lines, part.Describe(p.Format.Name))
	}
	p.NotePassed()
	for _, note := range p.Notes.All() {
		lines = append(lines, testkit.Describe(note))
	}
	return filepath.ToSlash(strings.Join(lines, "\n"))
}

func options(from, fields string) dataset.Options {
	o := dataset.Options{From: from}
	if fields != "" {
		o.Fields, _ = roles.ParseFields(fields)
	}
	return o
}

func TestPlans(t *testing.T) {
	const passed = "\npassed over what holds no labels or leads nowhere: "
	lateImages := `{"annotations":[` + strings.Repeat(`{"bbox":[0,0,1,1]},`, 10_001) + `{}],"images":[]}`
	for _, c := range []struct {
		set                set
		from, fields, want string
	}{
		{set: set{"Train/a.txt": row, "Train/b.txt": "", "valid/c.txt": row, "test/d.txt": "", "notes.txt": "", "README.txt": "Rows are\n" + row},
			want: "s/Train: read as yolo, 2 files, split train, boxes or polygons\ns/test: read as yolo, split test, boxes or polygons\n" +
				"s/valid: read as yolo, split val, boxes or polygons"},
		{set: set{"a/a.txt": row, "train.txt": "a/a.jpg", "todo.txt": "Label more", "requirements-dev.txt": "numpy", "license_plate/LICENSE.txt": "MIT"},
			want: "s/a: read as yolo, boxes or polygons" + passed + "s/todo.txt"},
		{set: set{"a.txt": row, "a.xml": xml, "a.json": instances, "a.csv": csv}, from: "coco",
			want: "s/a.json: read as coco\ns: read as COCO; it also has YOLO files {format yolo}\n" +
				"s: read as COCO; it also has Pascal VOC files {format voc}\ns: read as COCO; it also has table files {format table}"},
		{set: set{"sizes.txt": "000001 500 353", "det.txt": "000004 0.7 89 112 516 466", "v/a.xml": xml, "pom.xml": "<project/>"},
			want: "s/v: read as voc" + passed + "s/pom.xml"},
		{set: set{"notes.txt": "", "a.xml": "<annotation/>", "a.json": instances, "package.json": "{}"}, want: "s/a.json: read as coco"},
		{set: set{"instances_a.json": instances, "person_keypoints_a.json": instances, "person_keypoints_b.json": instances, "r.json": results,
			"captions.json": `{"images":[],"annotations":[{"caption":"a"}]}`, "pod.json": `{"annotations":{}}`, "w.json": `{"annotations":` + results + "}"},
			want: "s/instances_a.json: read as coco\ns/person_keypoints_b.json: read as coco" +
				passed + "s/captions.json, s/person_keypoints_a.json, s/pod.json, s/r.json, s/w.json"},
		{set: set{"late.json": lateImages, "cut.json": instances[:30]}, want: "s/cut.json: read as coco\ns/late.json: read as coco"},
		{set: set{"trainval.json": instances, "train/a.json": instances, "val/a.json": instances},
			want: "s/trainval.json: read as coco\ns/train/a.json: read as coco, split train\ns/val/a.json: read as coco, split val\n" +
				"what has no split may be a copy of the files that have one, and is added too: s/trainval.json\n" +
				"s/val/a.json looks like a copy of s/train/a.json, and both are added"},
		{set: set{"a.csv": csv, "b.tsv": "x1\ty1\tx2\ty2\n0\t0\t1\t1\n", "c.csv": "h,w,y,x\n", "results.csv": "a,b,c,d\n1,2,3,4\n", "d.txt": csv},
			want: "s/a.csv: read as table\ns/b.tsv: read as table\ns/c.csv: read as table\n" +
				"s/b.tsv: its header differs from that of s/a.csv, and both are added (likewise s/c.csv)" + passed + "s/results.csv"},
		{set: set{"a.csv": "a,b,c,d\n1,2,3,4\n", "b.csv": "a,b,c\n1,2,3\n"}, fields: "x=a,y=b,w=c,h=d", want: "s/a.csv: read as table" + passed + "s/b.csv"},
		{set: set{"a.txt": "1 2 3 4", "b.txt": "", "c.txt": "1 2 3 4 5"}, from: "table", fields: "x,y,w,h", want: "s/a.txt: read as table" + passed + "s/c.txt"},
		{set: set{"notes.txt": "", "r.json": results},
			want: "s: read as yolo, boxes or polygons\ns has no boxes that are read; the likeliest file is s/r.json: it is a list of results, which is read only if it is named"},
	} {
		if got := plan(c.set.files(), options(c.from, c.fields)); got != c.want {
			t.Errorf("%.60q\ngave %s\nwant %s", c.set, got, c.want)
		}
	}
}

func TestNothingToRead(t *testing.T) {
	for _, c := range []struct {
		set                set
		from, fields, want string
	}{
		{set: set{"a.jpg": ""}, want: "s: it has no .txt files of YOLO labels, and no .xml files"},
		{set: set{"a.txt": row}, from: "voc", want: "no .xml files of Pascal VOC labels, but it has YOLO files {format yolo}"},
		{set: set{"a.txt": row}, from: "mot", want: "not read as mot"},
		{set: set{"a.zip": ""}, want: "read only if it is named, and it has s/a.zip"},
		{set: set{"a.txt": "Hello", "annotations.xml": "<annotations/>"}, want: "s/annotations.xml: this is CVAT's XML"},
		{set: set{"a.json": "{}", "b.json": `{"shapes":[]}`}, want: "s/b.json: this is LabelMe's"},
		{set: set{"a.csv": "a,b,c,d\n1,2,3,4", "train/_annotations.csv": "a.jpg,1,1,3,4,mask"}, want: "_annotations.csv: it has no header {roles}"},
		{set: set{"a.txt": "708,471,74,33,1,4,0,1"}, want: "VisDrone's {table x,y,w,h,score,label,_,_}"},
		{set: set{"a.txt": "708,471,74,33,1,4,0,1"}, from: "table", fields: "x,y,w,h", want: "it has 8 columns, and there are roles for 4"},
		{set: set{"gt.txt": "1,1,912,484,97,109,0,7,1"}, want: "{format mot}"},
		{set: set{"a.txt": csv + "5,5,9,9"}, want: "s/a.txt: it looks like a table {format table}"},
	} {
		if got := plan(c.set.files(), options(c.from, c.fields)); !strings.Contains(got, c.want) {
			t.Errorf("%q\ngave %s\nwant %s", c.set, got, c.want)
		}
	}
}

func TestSplitOf(t *testing.T) {
	for path, want := range map[string]string{
		"test.zip/s/Training/labels": "train", "instances_val2017.json": "val", "test-dev": "test", "trainval.json": "",
		"contest/latest": "", "검증val": "", "a/validation_2/b": "val",
	} {
		if got := dataset.SplitOf(path); got != want {
			t.Errorf("%s gave %q", path, got)
		}
	}
}

func TestLayoutsOfFolders(t *testing.T) {
	const (
		pose, polygon = "boxes with 8 values of keypoints", "boxes or polygons"
		either        = "0 .5 .5 .4 .4 .4 .4 .6 .4 .6 .6 .4 .6\n" // too little to tell
		crossing      = "0 .5 .5 .4 .4 .4 .4 .6 .6 .6 .4 .4 .6\n" // as no polygon does
		outline       = "0 .3 .1 .6 .1 .9 .5 .6 .9 .3 .9 .1 .5\n"
		scoreFirst    = "0 .9 .5 .5 .4 .4\n"
	)
	many := func(rows string) string { return strings.Repeat(rows, 30) }
	small := set{}
	for i := range 30 {
		small[fmt.Sprintf("%d/a.txt", i)] = crossing
	}
	small["z/a.txt"] = either
	for _, c := range []struct {
		set        set
		want, note string // of the folder z
	}{
		{set{"z/a.txt": either}, polygon, "also fit boxes with keypoints"},
		{set{"a/a.txt": many(crossing), "z/a.txt": either}, pose, "(likewise s/z)"},
		{set{"a/a.txt": many(crossing), "b/a.txt": many(row), "z/a.txt": either, "data.yaml": "names: [x]"}, pose, "(likewise s/z)"},
		{set{"a/a.txt": many(crossing), "z/a.txt": "0 .5 .5 .2 .2 .1 .9 .9 .1 .9 .9 .1 .1"}, pose, "(likewise s/z)"},
		{small, pose, "and 28 more"},
		{set{"a/a.txt": many(crossing), "z/a.txt": outline}, polygon, "4 keypoints"},
		{set{"a/a.txt": many(outline), "z/a.txt": either}, polygon, ""},
		{set{"a/a.txt": many(crossing), "b/a.txt": many(outline), "z/a.txt": either}, polygon, "s/z: the rows are read as polygons"},
		{set{"a/a.txt": many(crossing), "z/a.txt": either, "z/z.yaml": "names: [x]"}, polygon, "s/z: the rows are read as polygons"},
		{set{"a/a.txt": either, "a/data.yaml": "kpt_shape: [4, 2]", "z/a.txt": many(outline)}, polygon, ""},
		{set{"a/a.txt": either, "a/data.yaml": "kpt_shape: [4, 2]", "z/a.txt": either}, pose, ""},
		{set{"cfg/pose.yaml": "kpt_shape: [4, 2]", "z/a.txt": either}, pose, ""},
		{set{"data.yaml": "kpt_shape: [2, 3]", "z/data.yaml": "kpt_shape: [4, 2]", "z/a.txt": either}, pose, ""},
		{set{"a/a.txt": many(scoreFirst), "z/a.txt": scoreFirst}, "a score and then a box", "(likewise s/z)"},
		{set{"a/a.txt": many("0 .2 .2 .1 .1 .9\n"), "z/a.txt": "0 .5 .5 .4 .4 .3"}, polygon, ""},
	} {
		got := plan(c.set.files(), dataset.Options{})
		_, z, _ := strings.Cut(got, "s/z: read as yolo, ")
		layout, notes, _ := strings.Cut(z, "\n")
		if !strings.HasPrefix(layout, c.want) || !strings.Contains(notes, c.note) || (c.note == "") != (notes == "") {
			t.Errorf("%.50q\ngave %s", c.set, got)
		}
	}
	corners := set{"a/a.txt": many(row), "z/a.txt": many("0 .1 .1 .9 .9\n")}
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
		s[fmt.Sprintf("%d/a.txt", i)] = row
		s[fmt.Sprintf("%d.yaml", i)] = "names: [x]"
	}
	top := countingFS{s.files(), map[string]int{}}
	if got := plan(top, dataset.Options{Threads: 1}); strings.Count(got, "names from s/0.yaml") != 100 {
		t.Errorf("got %.300s", got)
	}
	for name, times := range top.opened {
		if times > 2 {
			t.Errorf("%s was opened %d times", name, times)
		}
	}
}
