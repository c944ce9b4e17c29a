package files

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// The larger folder takes several reads of its entries.
func TestListingDirectlyIsReadDir(t *testing.T) {
	for _, files := range []int{0, 3, 2500} {
		dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
		err := os.Mkdir(filepath.Join(dir, "5 inner"), 0o777)
		for i := 0; i < files && err == nil; i++ {
			err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d%s.txt", random.Uint32(), "사진"[:i%7])), nil, 0o666)
		}
		found, readErr := os.ReadDir(dir)
		got, ok := listDirectly(Disk(dir), ".")
		agrees := func(a entry, b os.DirEntry) bool {
			return a.name == b.Name() && !(a.isFile && b.IsDir()) && !(a.isFolder && !b.IsDir())
		}
		if err != nil || readErr != nil || !ok || !slices.EqualFunc(got, found, agrees) {
			t.Errorf("%d files: %v, %v, %d listed", files, err, readErr, len(got))
		}
	}
}

func TestALinkIsNotFollowedByARawCall(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(os.WriteFile(dir+"/a.txt", []byte("text"), 0o666), os.Symlink("a.txt", dir+"/b.txt")); err != nil {
		t.Fatal(err)
	}
	var d directFiles
	defer d.close()
	for _, name := range []string{"a.txt", "b.txt"} {
		if text, ok := d.read(Disk(dir), File{".", name}, make([]byte, 0, 9)); !ok || string(text) != "text" {
			t.Errorf("%s gave %q, %v", name, text, ok)
		}
	}
	if d.isQuick || !d.enter("/proc", "self") || d.isQuick {
		t.Errorf("%+v makes raw calls", d)
	}
}
