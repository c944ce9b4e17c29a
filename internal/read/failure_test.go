package read

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/files"
)

// A fault stops the reader while its helpers are still ahead of it. The race detector sees any that go on.
func TestFailuresOnSeveralThreads(t *testing.T) {
	const before, after = 3000, 12_000
	around := func(good, bad string) string { return strings.Repeat(good, before) + bad + strings.Repeat(good, after) }
	const (
		row        = "0 0.5 0.5 0.1 0.1\n"
		object     = "<object><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>2</xmax><ymax>2</ymax></bndbox></object>\n"
		image      = "<annotation><size><width>9</width><height>9</height></size>"
		annotation = `{"image_id":1,"bbox":[0,0,5,5]},` + "\n"
		images     = `{"images":[{"id":1,"width":9,"height":9}],"annotations":[`
	)
	defer func(head, size int) { files.HeadBytes, chunk.Bytes = head, size }(files.HeadBytes, chunk.Bytes)
	files.HeadBytes, chunk.Bytes = 32<<10, 4<<10
	for _, c := range []struct{ name, text, other string }{
		{"a.txt", around(row, "0 0.5 x 0.1 0.1\n"), row},
		{"a.xml", image + strings.Repeat("\n", before) + "<object/></annotation>", image + object + "</annotation>"},
		{"a.json", images + around(annotation, "{},") + "{}]}", `{"images":[],"annotations":[{"bbox":[0,0,1,1]}]}`},
		{"a.csv", "x,y,w,h\n" + around("0,0,5,5\n", "0,0,x,5\n")[8:], "x,y,w,h\n0,0,5,5\n"},
		{"a.py", "board = [[1]]; skill = [" + around("[1,0,0,0,0,1],\n", "[3,0,0,0,0,1],") + "]", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			set := [][2]string{{c.name, c.text}}
			for i := range 200 {
				set = append(set, [2]string{fmt.Sprint("b", i, filepath.Ext(c.name)), c.other})
			}
			folder := t.TempDir()
			for _, file := range set {
				write(t, filepath.Join(folder, file[0]), []byte(file[1]))
			}
			paths := []string{folder, write(t, filepath.Join(t.TempDir(), "a.zip"), pack(set...))}
			if c.other == "" {
				paths = []string{filepath.Join(folder, c.name)}
			}
			for _, path := range paths {
				for threads := 1; threads <= 8; threads++ {
					if got := readPath(path, place.Options{}, threads); !strings.Contains(got, fmt.Sprintf(":%d:", before+1)) {
						t.Errorf("%s in %s on %d threads gave %.200s", c.name, path, threads, got)
					}
				}
			}
		})
	}
}
