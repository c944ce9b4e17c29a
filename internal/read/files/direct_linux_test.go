package files

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// The larger folder takes several reads of its entries, and two threads to sort them.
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
