package files

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestLinks(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"set/runs/exp/a.txt", "set/images/a.jpg", "set/.git/b.txt", "other/b.txt"} {
		path := filepath.Join(top, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, nil, 0o666) != nil {
			t.Fatal("cannot write ", path)
		}
	}
	for link, target := range map[string]string{
		"latest": "runs/exp", "pictures": "images", "more": "../other", "too": "../other", "runs/up": "..", "gone": "absent", "c.txt": "../other/b.txt",
	} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(top, "set", link)); err != nil {
			t.Skip("it needs links: ", err)
		}
	}
	defer func(was bool) { ReadsDirectly = was }(ReadsDirectly)
	for _, ReadsDirectly = range []bool{false, true} {
		tree, err := new(Run).Walk("set", Disk(filepath.Join(top, "set")), func(name string) bool { return Extension(name) == ".txt" })
		const want = "[{. [c.txt]} {runs/exp [a.txt]} {more [b.txt]}] [gone] [{latest runs/exp} {too more} {runs/up .}]"
		if got := fmt.Sprint(tree.Folders, tree.Dangling, tree.Repeats); err != nil || got != want {
			t.Errorf("got %s, %v", got, err)
		}
	}
}
