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

	"github.com/rectsum/rectsum/internal/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/source"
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
	for text, want := range map[string]string{
		`{"board":[[1]],"skill":[]}`: "is problem", `{"images":[],"Board":[[1]],"skill":[]}`: "is problem",
		`{"note":"lost"}` + "\n" + `{"input":{"board":[[1]]}}`: "is problem", "{{1}}, {}": "is problem", "[][]int{{1}}": "is problem",
		"입력값 〉 [[" + strings.Repeat("1, ", 1<<17): "is problem", "val board = arrayOf(intArrayOf(1))": "is problem",
		"<p>[[1]], [[1,0,0,0,0,1]]</p>": "is problem", `{"meta":"` + long + `","board":[[1]]}`: "is problem",
		`{"info":{"a":NaN,"b":"` + long + `"},"annotations":[]}`: "is coco", `[{"bbox":[1,1,2,3]}]`: "is coco", " [ ]\n": "is coco",
		"\ufeff<?xml version='1.0'?><!-- c --><annotation>": "is voc", "<annotations><version>": "CVAT", "<svg></svg>": "not Pascal VOC",
		"x,y,w,h,mask\n0,0,1,1,[[1]]\n": "is table", "import data (2020)\n1,0,0,0,0,1\n": "is table", "<boxes>\nx,y,w,h\n0,0,1,1": "is table",
		"1 0 0 0 0 0.5\n": "is table", `{"type":"FeatureCollection","features":[{"a":"` + long: "GeoJSON",
		`[{"type":"Feature","stac_version":"1","bbox":[1,2,3,4]}]`: "GeoJSON", `{"x":0,"y":0}` + "\n" + `{"x":1}`: "CSV",
		`[{"image":"a.jpg","annotations":[{"label":"a"}]}]`: "CSV", `{"shapes":[{"points":[[1,2]]}],"imagePath":"a"}`: "LabelMe",
		"PAR1\x15\x04": "Parquet", "PK\x03\x04" + strings.Repeat("\x00", 26) + "[Content_Types].xml": "workbook", "\xD0\xCF\x11\xE0": "workbook",
		"def solution(board, skill):\n  for t, r1, c1, r2, c2, d in skill:\n    pass\n": "found no problem",
		"class A {\n" + strings.Repeat("// comment\n", 30_000):                          "{format problem}",
		"0 0.5 0.5 0.2 0.2 0.9\n": "{format yolo}", "1,-1,10.5,20,30,40,0.9,-1,-1,-1\n": "{format mot}", " \n": "empty",
		strings.Repeat(" ", source.MaxRow) + "x,y,w,h\n": "more white space than the limit",
	} {
		if got := formatOf(text); !strings.Contains(got, want) {
			t.Errorf("%.80q gave %s, want %s", text, got, want)
		}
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
	read := func(in *source.Input, to *place.Placer) error {
		boxes := func(string) (*place.Placer, error) { return to, nil }
		problems := func(string) (problem.Options, error) {
			return problem.Options{NewSink: func(*board.Store) (place.Sink, error) { return new(testkit.Patches), nil }}, nil
		}
		return Request{Config: in.Config}.Read([]string{path}, Receiver{Boxes: boxes, Problems: problems, ReleaseLater: func(func()) {}})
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

// readSet reads files as a folder and as an archive, in every way, which must all agree.
func readSet(t *testing.T, options place.Options, set ...[2]string) string {
	t.Helper()
	defer func(direct bool, n, size int) { files.ReadsDirectly, filesPerJob, files.HeadBytes = direct, n, size }(files.ReadsDirectly, filesPerJob, files.HeadBytes)
	root := t.TempDir()
	for _, file := range set {
		write(t, filepath.Join(root, "a", "b", "folder", file[0]), []byte(file[1]))
	}
	archive := write(t, filepath.Join(root, "archive.zip"), pack(set...))
	want := readPath(archive, options, 1)
	for way := range 12 {
		files.ReadsDirectly, filesPerJob, files.HeadBytes = way%2 == 0, []int{1, 3, 64}[way%3], []int{1 << 20, 300}[way/6]
		for _, path := range []string{filepath.Join(root, "a", "b", "folder"), archive} {
			if got := readPath(path, options, 1+way%4); got != want {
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
		files = append(files, [2]string{fmt.Sprintf("%d/%03d.txt", i/60, i), text})
		want = append(want, slices.Repeat([]geom.Patch{{Left: int32(i % 100), Bottom: 100, Right: int32(i%100 + 1), Value: 1}}, rows)...)
	}
	files = append(files, [2]string{"1/ids.txt", strings.Repeat("000001\n", 99)}, [2]string{"__MACOSX/a.txt", "0 0 0"})
	const note = "; passed over what is not read as YOLO: set/1/ids.txt"
	if got := readSet(t, place.Options{}, files...); got != fmt.Sprint(want)+note {
		t.Errorf("got %.200s … %s", got, got[max(0, len(got)-200):])
	}
	files[131][1], files[140][1] = files[131][1]+"0 0.5 x 1 1", "0 0 0"
	if got := readSet(t, place.Options{}, files...); !strings.HasPrefix(got, "set/2/131.txt:41:7: ") {
		t.Errorf("got %.200s", got)
	}
}

func TestCopies(t *testing.T) {
	const row = "0 0.005 0.5 0.01 1\n"
	large := strings.Repeat(row, 40)
	_, notes, _ := strings.Cut(readSet(t, place.Options{},
		[2]string{"1/1.txt", row}, [2]string{"1/2.txt", large}, [2]string{"1/3.txt", large}, [2]string{"1/4.txt", "\n"}, [2]string{"1/5.txt", row},
		[2]string{"2/1.txt", row + row}, [2]string{"2/2.txt", large}, [2]string{"2/3.txt", large + row}, [2]string{"2/4.txt", "\n"},
		[2]string{"3/5.txt", row},
	), "; ")
	if notes != "set/2/2.txt looks like a copy of set/1/2.txt, and both are added; 2 files in all look like copies" {
		t.Errorf("got %s", notes)
	}
}

func TestANoteOnEachPartIsSaidOnce(t *testing.T) {
	table := func(name, title string) [2]string { return [2]string{name, title + "\nand more\n\nx,y,w,h\n0,0,2,2\n"} }
	const want = `[{0 0 2 2 1} {0 0 2 2 1}]; set/1.csv:1: passed over "One", above the table; ` +
		`set/1.csv:2: passed over "and more", above the table (likewise set/2.csv)`
	if got := readSet(t, place.Options{}, table("1.csv", "One"), table("2.csv", "Two")); got != want {
		t.Errorf("got %s", got)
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
	for want, archive := range map[string][]byte{
		"[{0 0 100 1 1}]": pack([2]string{"a.txt", row}, [2]string{"./a.txt", row}),
		"[{0 0 100 1 1} {0 0 100 1 1} {0 0 100 1 1}]": pack([2]string{"\xb0\xed\\a.txt", row}, [2]string{"\xb0\xee/a.txt", row}, [2]string{"../../b.txt", row}),
		"[{0 0 100 1 1} {0 0 100 1 1}]":               pack([2]string{"a.txt", row}, [2]string{"a.txt/b.txt", row}),
		"two different files":                         pack([2]string{"a.txt", row}, [2]string{"a.txt", ""}),
		"set/train/_annotations.coco.json":            pack([2]string{"README.txt", "Hello"}, [2]string{"train/_annotations.coco.json", "{}"}),
		"CVAT":                                        pack([2]string{"annotations.xml", "<annotations/>"}),
		"cut short":                                   whole[:len(whole)-1],
		"set/a.txt":                                   damaged,
		"64 MiB":                                      claim(labels, zip.FileHeader{Name: "b.txt", UncompressedSize64: dataset.MaxImageBytes + 1}),
		"4 GiB":                                       claim(readme, zip.FileHeader{Name: "a.json", UncompressedSize64: dataset.MaxPartBytes + 1}),
		"16 GiB":                                      claim(readme, many...),
		"set/b.txt: it is packed with Deflate64":      claim(labels, zip.FileHeader{Name: "b.txt", Method: 9}),
		"set/a.json: it is packed with LZMA":          claim(readme, zip.FileHeader{Name: "a.json", Method: 14}),
		"set/a.csv: it is encrypted":                  claim(readme, zip.FileHeader{Name: "a.csv", Flags: 1}),
		"[{0 0 100 1 1}":                              claim(labels, append(many, zip.FileHeader{Name: "a.json", Method: 9})...),
		"4096":                                        pack([2]string{strings.Repeat("a/", 3000) + "a.txt", row}),
	} {
		got := readPath(write(t, filepath.Join(t.TempDir(), "a.zip"), archive), place.Options{}, 2)
		if !strings.Contains(got, want) || (want[0] == '[') != (got[0] == '[') {
			t.Errorf("got %.200s, want %s", got, want)
		}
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
