package read

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/testkit"
)

func formatOf(text string) string {
	f, err := detect(testkit.Input(text), "", false)
	if err != nil {
		return testkit.Describe(err)
	}
	return "is " + f.name
}

func TestDetection(t *testing.T) {
	long := strings.Repeat("x", 300<<10)
	for _, c := range []struct{ name, text, want string }{
		{"JSON", `{"board":[[1]],"skill":[]}`, "is problem"},
		{"a board after COCO's key", `{"images":[],"Board":[[1]],"skill":[]}`, "is problem"},
		{"JSON Lines", `{"note":"lost"}` + "\n" + `{"input":{"board":[[1]]}}`, "is problem"},
		{"C++", "{{1}}, {}", "is problem"},
		{"Go", "[][]int{{1}}", "is problem"},
		{"the judge's output", "입력값 〉 [[" + strings.Repeat("1, ", 1<<17), "is problem"},
		{"Kotlin", "val board = arrayOf(intArrayOf(1))", "is problem"},
		{"HTML", "<p>[[1]], [[1,0,0,0,0,1]]</p>", "is problem"},
		{"a late board", `{"meta":"` + long + `","board":[[1]]}`, "is problem"},
		{"late annotations", `{"info":{"a":NaN,"b":"` + long + `"},"annotations":[]}`, "is coco"},
		{"results", `[{"bbox":[1,1,2,3]}]`, "is coco"},
		{"no results", " [ ]\n", "is coco"},
		{"VOC after a prologue", "\ufeff<?xml version='1.0'?><!-- c --><annotation>", "is voc"},
		{"CVAT", "<annotations><version>", "CVAT"},
		{"other XML", "<svg></svg>", "not Pascal VOC"},
		{"a matrix in a cell", "x,y,w,h,mask\n0,0,1,1,[[1]]\n", "is table"},
		{"a title like code", "import data (2020)\n1,0,0,0,0,1\n", "is table"},
		{"a title like a tag", "<boxes>\nx,y,w,h\n0,0,1,1", "is table"},
		{"a skill with a fraction", "1 0 0 0 0 0.5\n", "is table"},
		{"GeoJSON", `{"type":"FeatureCollection","features":[{"a":"` + long, "GeoJSON"},
		{"STAC", `[{"type":"Feature","stac_version":"1","bbox":[1,2,3,4]}]`, "GeoJSON"},
		{"records", `{"x":0,"y":0}` + "\n" + `{"x":1}`, "CSV"},
		{"Create ML", `[{"image":"a.jpg","annotations":[{"label":"a"}]}]`, "CSV"},
		{"Ultralytics", `{"type":"dataset","task":"detect","class_names":{"0":"a"}}` + "\n" + `{"type":"image","annotations":{}}`, "NDJSON"},
		{"LabelMe", `{"shapes":[{"points":[[1,2]]}],"imagePath":"a"}`, "LabelMe"},
		{"Parquet", "PAR1\x15\x04", "Parquet"},
		{"XLSX", "PK\x03\x04" + strings.Repeat("\x00", 26) + "[Content_Types].xml", "workbook"},
		{"XLS", "\xD0\xCF\x11\xE0", "workbook"},
		{"a solution", "def solution(board, skill):\n  for t, r1, c1, r2, c2, d in skill:\n    pass\n", "found no problem"},
		{"long code", "class A {\n" + strings.Repeat("// comment\n", 30_000), "{format problem}"},
		{"YOLO", "0 0.5 0.5 0.2 0.2 0.9\n", "{format yolo}"},
		{"MOT", "1,-1,10.5,20,30,40,0.9,-1,-1,-1\n", "{format mot}"},
		{"blank", " \n", "empty"},
		{"endless blanks", strings.Repeat(" ", source.MaxRow) + "x,y,w,h\n", "more white space than the limit"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := formatOf(c.text); !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestDetectionReadsLittleOfALongProblem(t *testing.T) {
	for _, start := range []string{"입력값 〉 ", "board = ", `{"input": {"board": `} {
		text := strings.NewReader(start + "[" + strings.Repeat("[1, 2, 3], ", 1<<18))
		in, _ := source.New("in", text, source.Config{})
		f, err := detect(in, "", false)
		if taken := int(text.Size()) - text.Len(); err != nil || f.name != "problem" || taken > 32<<10 {
			t.Errorf("%q: %v after %d bytes", start, err, taken)
		}
	}
}

func FuzzDetect(f *testing.F) {
	f.Add(`[{"type":"Feature"}]`)
	f.Add("<a>\nx,y,w,h\n1,2,3,4")
	f.Fuzz(func(t *testing.T, text string) {
		if got := formatOf(text); !strings.HasPrefix(got, "is ") && !strings.HasPrefix(got, "in: ") {
			t.Errorf("neither a format nor an error that names the input: %s", got)
		}
	})
}

func readPath(path string, options place.Options, threads int) string {
	read := func(in *source.Input, to boxes.Sink) error {
		reader, err := Request{Config: in.Config}.NewReader(false, func(func()) {})
		if err != nil {
			return err
		}
		input, err := reader.Open([]string{path})
		if err != nil {
			return err
		}
		defer input.Close()
		if input.IsProblem() {
			return input.ReadProblems(problem.Options{NewSink: func(*board.Store) (problem.Sink, error) { return new(testkit.Patches), nil }})
		}
		return input.ReadBoxes(to, false)
	}
	reading := testkit.Reading{Options: options, Grid: geom.Rect{Bottom: 100, Right: 100}, Read: read}
	got := strings.ReplaceAll(reading.Once("", threads), path, "set")
	return regexp.MustCompile(`set\S*`).ReplaceAllStringFunc(got, filepath.ToSlash) // other backslashes are escapes
}

func pack(files ...[2]string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, file := range files {
		member, _ := w.Create(file[0])
		_, _ = member.Write([]byte(file[1]))
	}
	_ = w.Close()
	return packed.Bytes()
}

func write(t testing.TB, path string, data []byte) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

// offeredNames differs between a folder and an archive, whose files cannot be given.
var offeredNames = regexp.MustCompile(`\{names .*?\}`)

// readSet reads files as a folder and as an archive, in every way, which must all agree.
func readSet(t *testing.T, options place.Options, set ...[2]string) string {
	t.Helper()
	defer func(direct bool, n, size int) {
		files.ReadsDirectly, dataset.FilesPerJob, files.HeadBytes = direct, n, size
	}(files.ReadsDirectly, dataset.FilesPerJob, files.HeadBytes)
	root := t.TempDir()
	for _, file := range set {
		write(t, filepath.Join(root, "a", "b", "folder", file[0]), []byte(file[1]))
	}
	archive := write(t, filepath.Join(root, "archive.zip"), pack(set...))
	want := readPath(archive, options, 1)
	for way := range 12 {
		files.ReadsDirectly, dataset.FilesPerJob, files.HeadBytes = way%2 == 0, []int{1, 3, 64}[way%3], []int{1 << 20, 300}[way/6]
		for _, path := range []string{filepath.Join(root, "a", "b", "folder"), archive} {
			if got := offeredNames.ReplaceAllString(readPath(path, options, 1+way%4), "{names}"); got != want {
				t.Fatalf("way %d of %s gave %.300s\notherwise %.300s", way, path, got, want)
			}
		}
	}
	return want
}

func TestFilesComeInOrder(t *testing.T) {
	var files [][2]string
	var want testkit.Patches
	for i := range 150 {
		rows := []int{0, 1, 3, 40}[i%4]
		if i == 77 {
			rows = 1500 // past the buffer for small files
		}
		text := []string{"", "\ufeff"}[i%7/6] + strings.Repeat(fmt.Sprintf("0 0.%02d5 0.5 0.01 1\n", i%100), rows)
		files = append(files, [2]string{fmt.Sprintf("%s/%03d.txt", []string{"test", "train", "val"}[i/60], i), text})
		want = append(want, slices.Repeat([]geom.Patch{{Left: int32(i % 100), Bottom: 100, Right: int32(i%100 + 1), Value: 1}}, rows)...)
	}
	files = append(files, [2]string{"train/ids.txt", strings.Repeat("000001\n", 99)}, [2]string{"__MACOSX/a.txt", "0 0 0"})
	const note = "; passed over what is not read as YOLO: set/train/ids.txt"
	if got := readSet(t, place.Options{}, files...); got != fmt.Sprint(want)+note {
		t.Errorf("got %.200s … %s", got, got[max(0, len(got)-200):])
	}
	files[131][1], files[140][1] = files[131][1]+"0 0.5 x 1 1", "0 0 0"
	if got := readSet(t, place.Options{}, files...); !strings.HasPrefix(got, "set/val/131.txt:41:7: ") {
		t.Errorf("got %.200s", got)
	}
}

func TestCopiesAcrossSplits(t *testing.T) {
	const row = "0 0.005 0.5 0.01 1\n"
	large := strings.Repeat(row, 40)
	_, notes, _ := strings.Cut(readSet(t, place.Options{},
		[2]string{"test/1.txt", row}, [2]string{"test/2.txt", large}, [2]string{"test/3.txt", large}, [2]string{"test/4.txt", "\n"}, [2]string{"test/5.txt", row},
		[2]string{"train/1.txt", row + row}, [2]string{"train/2.txt", large}, [2]string{"train/3.txt", large + row}, [2]string{"train/4.txt", "\n"},
		[2]string{"val/5.txt", row},
	), "; ")
	if notes != "set/train/2.txt is a copy of set/test/2.txt, and counts too, as its split is another; there are 2 such copies" {
		t.Errorf("got %s", notes)
	}
}

// claim returns an archive of a good file, and of others that are only their headers.
func claim(good [2]string, headers ...zip.FileHeader) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	member, _ := w.Create(good[0])
	_, _ = member.Write([]byte(good[1]))
	for _, header := range headers {
		_, _ = w.CreateRaw(&header)
	}
	_ = w.Close()
	return packed.Bytes()
}

func TestArchives(t *testing.T) {
	const row = "0 0.005 0.5 0.01 1\n"
	whole := pack([2]string{"a.txt", strings.Repeat(row, 50)})
	damaged := bytes.Clone(whole)
	damaged[45] ^= 0x10
	labels, readme := [2]string{"a.txt", row}, [2]string{"README.txt", "Hello"}
	var many []zip.FileHeader
	for i := range 5 {
		many = append(many, zip.FileHeader{Name: fmt.Sprint(i, ".csv"), UncompressedSize64: dataset.MaxPartBytes})
	}
	for _, c := range []struct {
		name, want string
		archive    []byte
	}{
		{"a member written twice", "[{0 0 100 1 1}]", pack([2]string{"a.txt", row}, [2]string{"./a.txt", row})},
		{"odd names", "[{0 0 100 1 1} {0 0 100 1 1} {0 0 100 1 1}]", pack([2]string{"\xb0\xed\\a.txt", row}, [2]string{"\xb0\xee/c.txt", "1" + row[1:]}, [2]string{"../../b.txt", "2" + row[1:]})},
		{"a file and a folder of one name", "[{0 0 100 1 1} {0 0 100 1 1}]", pack([2]string{"a.txt", row}, [2]string{"a.txt/b.txt", "1" + row[1:]})},
		{"two files of one name", "two different files", pack([2]string{"a.txt", row}, [2]string{"a.txt", ""})},
		{"an empty COCO file", "set/train/_annotations.coco.json", pack([2]string{"README.txt", "Hello"}, [2]string{"train/_annotations.coco.json", "{}"})},
		{"CVAT", "CVAT", pack([2]string{"annotations.xml", "<annotations/>"})},
		{"cut short", "cut short", whole[:len(whole)-1]},
		{"damaged", "set/a.txt", damaged},
		{"too large a label file", "64 MiB", claim(labels, zip.FileHeader{Name: "b.txt", UncompressedSize64: dataset.MaxImageBytes + 1})},
		{"too large a part", "4 GiB", claim(readme, zip.FileHeader{Name: "a.json", UncompressedSize64: dataset.MaxPartBytes + 1})},
		{"too much in all", "16 GiB", claim(readme, many...)},
		{"Deflate64", "set/b.txt: it is packed with Deflate64", claim(labels, zip.FileHeader{Name: "b.txt", Method: 9})},
		{"LZMA", "set/a.json: it is packed with LZMA", claim(readme, zip.FileHeader{Name: "a.json", Method: 14})},
		{"encrypted", "set/a.csv: it is encrypted", claim(readme, zip.FileHeader{Name: "a.csv", Flags: 1})},
		{"a second format that cannot be counted", "16 GiB for an archive; unpack the archive and name the folder {format yolo}", claim(labels, many...)},
		{"unread members are not checked", "[{0 0 100 1 1}", claim(labels, zip.FileHeader{Name: "a.json", Method: 9})},
		{"too deep a path", "100 folders", pack([2]string{strings.Repeat("a/", 101) + "a.txt", row})},
		{"too long a path", "4096", pack([2]string{strings.Repeat("a/", 3000) + "a.txt", row})},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := readPath(write(t, filepath.Join(t.TempDir(), "a.zip"), c.archive), place.Options{}, 2)
			if !strings.Contains(got, c.want) || (c.want[0] == '[') != (got[0] == '[') {
				t.Errorf("got %.200s, want %s", got, c.want)
			}
		})
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(pack([2]string{"a/b.txt", "0 0.5 0.5 1 1"}, [2]string{"data.yaml", "names: [x]"}, [2]string{"c.xml", "<annotation/>"}))
	f.Add(pack([2]string{"a.json", `{"images":[],"annotations":[{"bbox":[0,0,1,1]}]}`}, [2]string{"b.csv", "x,y,w,h\n0,0,1,1"}))
	path := filepath.Join(f.TempDir(), "a.zip")
	f.Fuzz(func(t *testing.T, archive []byte) {
		if !bytes.HasPrefix(archive, []byte("PK\x03\x04")) {
			return
		}
		got := readPath(write(t, path, archive), place.Options{Labels: []string{"x"}}, 1+len(archive)%4)
		if got[0] != '[' && !strings.HasPrefix(got, "set") && !strings.HasPrefix(got, "the label") {
			t.Errorf("neither patches nor an error that names the archive: %s", got)
		}
	})
}

func TestATableWithoutScoresBesideOneWithThem(t *testing.T) {
	bare, scored := [2]string{"1.csv", "x,y,w,h\n0,0,1,1"}, [2]string{"2.csv", "x,y,w,h,score\n0,0,2,2,1"}
	got := readSet(t, place.Options{MinScore: new(int64(0)), SkipInvalid: true}, bare, scored)
	if !strings.HasPrefix(got, "[{0 0 2 2 1}]") || !strings.HasSuffix(got, "2 read: 1 added, 1 invalid") {
		t.Errorf("got %s", got)
	}
}
