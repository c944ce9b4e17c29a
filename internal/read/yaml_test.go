package read

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/testkit"
)

// label is the file of one box, which covers a column of the grid.
func label(column int) string { return fmt.Sprintf("0 0.%02d5 0.5 0.01 1", column) }

func columns(all ...int) string {
	var patches testkit.Patches
	for _, column := range all {
		patches = append(patches, geom.Rect{Left: column, Bottom: 100, Right: column + 1}.With(1))
	}
	return fmt.Sprint(patches)
}

func TestAYAMLAsTheInput(t *testing.T) {
	top := t.TempDir()
	for name, text := range map[string]string{
		"p/data/labels/train/a.txt": label(0), "p/data/labels/val/b.txt": label(1), "p/data/labels/val/unlisted.txt": label(2),
		"p/beside/a.txt": label(0), "p/labels/all.txt": label(3), "p/docs/README.txt": "Hello",
		"p/datasets/near/labels/a.txt": label(4), "datasets/far/labels/a.txt": label(5), "work/labels/empty.txt": label(6),
		"labels/val/empty.txt": label(7), "p/data/images/backgrounds/a.jpg": "",

		"p/data/val.txt":          "./images/val/b.jpg\r\nimages/val/empty.jpg\r\n",
		"p/data/lists/val.txt":    "images/val/b.png",
		"p/data/colab.txt":        "/content/x/images/val/b.jpg\n/content/x/images/train/a.jpg",
		"p/data/empty.txt":        "images/train/a.jpg\nimages/val/empty.jpg\nimages/backgrounds/a.jpg",
		"p/data/half.txt":         "images/train/a.jpg\nelse/where/b.jpg",
		"p/data/images/split.txt": "./val/b.tif",
	} {
		write(t, filepath.Join(top, name), []byte(text))
	}
	t.Chdir(top)
	for _, c := range []struct{ name, yaml, want string }{
		{"a folder and a list", "path: data\ntrain: images/train\nval: val.txt\ntest:", columns(0, 1)},
		{"a path from Windows", "path: C:\\Users\\me\\data\ntrain: [images\\train, lists/val.txt]", columns(0, 1)},
		{"an absolute path", "path: " + filepath.Join(top, "p", "data") + "\nvalidation: images/train", columns(0)},
		{"an absolute entry", "train: " + filepath.Join(top, "p", "data", "images", "train"), columns(0)},
		{"one ../ too many", "path: /nowhere/else\ntrain: ../data/images/train\nval: data/val.txt", columns(0, 1)},
		{"keys in any case, the last of each", "Train: absent\nTRAIN: beside\nnc: 1\nnc: 2", columns(0)},
		{"each entry by itself", "train: data/images/train\nval: datasets/near/images", columns(0, 4)},
		{"only under a path that is found", "path: data\ntrain: images/train\nval: datasets/near/images", `set:3:6: no labels are found for val at "datasets/near/images" {splits train}`},
		{"one entry of several is missing", "train: [beside, absent/images]", `set:1:17: no labels are found for train at "absent/images"; correct that entry, or remove it`},
		{"a vast path", "train: " + strings.Repeat("a/", 40_000) + "beside", columns(0)},
		{"from the working folder", "train: p/data/images/train", columns(0)},
		{"and outside the YAML's", "train: work/images", columns(6)},
		{"datasets beside the YAML", "train: near/images", columns(4)},
		{"datasets in the working folder", "train: far/images", columns(5)},
		{"datasets above the YAML", "train: ../../../datasets/near/images", columns(4)},
		{"Colab", "train: /content/data/images/train", columns(0)},
		{"never down to a bare images", "train: beside\ntest: absent/images", columns(0)},
		{"but a bare images loses its path", "path: /content/x\ntrain: images", columns(3)},
		{"lines from Colab", "train: data/colab.txt", columns(0, 1)},
		{"an empty image takes no other's labels", "train: data/empty.txt", columns(0)},
		{"lines that lead nowhere", "train: data/half.txt", `p/data/half.txt:2: neither images nor labels are found for "else/where"; correct its lines, or remove them`},
		{"a list inside images", "train: data/images/split.txt", columns(1)},
		{"a repeated split", "train: beside\nval: ./beside/", columns(0) + "; set: train and val share 1 label file, whose boxes count once"},
		{"no labels", "train: absent", `set:1:8: no labels are found for "absent", or for any other entry`},
		{"only a README", "train: docs", `set:1:8: no labels are found for "docs", or for any other entry`},
		{"no path", "train: {epochs: 3}", "set:1:8: train should be a path, or a list of paths"},
		{"no splits", "names: [a]", "set: this YAML has no train, val or test to say where the labels are"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := readPath(write(t, filepath.Join("p", "my.yaml"), []byte(c.yaml)), place.Options{}, 2)
			if got = filepath.ToSlash(got); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestASplitThatIsALinkToAnotherIsReadOnce(t *testing.T) {
	top := t.TempDir()
	write(t, filepath.Join(top, "labels", "train", "a.txt"), []byte(label(0)))
	if err := os.Symlink("train", filepath.Join(top, "labels", "val")); err != nil {
		t.Skip("it needs links: ", err)
	}
	yaml := write(t, filepath.Join(top, "data.yaml"), []byte("train: images/train\nval: images/val"))
	want := columns(0) + "; set: train and val share 1 label file, whose boxes count once"
	if got := readPath(yaml, place.Options{}, 2); got != want {
		t.Errorf("got %s", got)
	}
}
