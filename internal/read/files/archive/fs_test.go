package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rectsum/rectsum/internal/base/source"
)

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

func open(t rapid.TB, packed []byte) *contents {
	file := bytes.NewReader(packed)
	files, err := Open(&source.Input{File: io.NewSectionReader(file, 0, file.Size())}, func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return files.(*contents)
}

func describeTree(t *testing.T, files fs.FS) (lines []string) {
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			lines = append(lines, path+"/")
			return err
		}
		text, err := fs.ReadFile(files, path)
		lines = append(lines, fmt.Sprintf("%s %s", path, text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestArchiveFSEqualsTheLibrarys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Their last characters sort on both sides of the slash.
	folders, names := []string{"", "a/", "a.b/", "a0/", "a /", "b/"}, []string{"a.txt", "a-", "a1", "c"}
	for range 200 {
		var files [][2]string
		for range random.IntN(30) {
			path := folders[random.IntN(len(folders))] + folders[random.IntN(len(folders))] + names[random.IntN(len(names))]
			if file := [2]string{path, path}; !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
		packed := pack(files...)
		library, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		if err != nil {
			t.Fatal(err)
		}
		want := describeTree(t, library)
		if got := describeTree(t, open(t, packed)); !slices.Equal(got, want) {
			t.Fatalf("got %q\nwant %q", got, want)
		}
	}
}

func TestOnlyADeflatedMemberSaysSo(t *testing.T) {
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		_, _ = w.CreateHeader(&zip.FileHeader{Name: "a", Method: method})
		_ = w.Close()
		file, _ := open(t, packed.Bytes()).Open("a")
		in, err := source.OfFile("a", file, source.Config{})
		if err != nil || in.IsDeflated != (method == zip.Deflate) {
			t.Errorf("method %d gave %+v and %v", method, in, err)
		}
	}
}
