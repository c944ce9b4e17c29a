package read

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/place"
)

const twoClasses = "0 0.005 0.5 0.01 1\n1 0.015 0.5 0.01 1\n"

// The patches of its rows.
const first, second = "{0 0 100 1 1}", "{0 1 100 2 1}"

// withoutTally returns what a reading gave, but for the note of its filtered boxes.
func withoutTally(got string) string {
	return regexp.MustCompile(`; \d+ read: .*`).ReplaceAllString(got, "")
}

func TestNames(t *testing.T) {
	const neighbour = "0 0.995 0.5 0.01 1\n"
	for name, c := range map[string]struct {
		files      [][2]string
		want, note string
	}{
		"a list that agrees with its YAML": {[][2]string{{"classes.txt", "x \nb"}, {"data.yaml", "names: [x, b]"}}, first, ""},
		"a slip in its spelling":           {[][2]string{{"train/labels/classes.txt", "x\nbb"}, {"data.yaml", "names: [x, b]"}}, first, ""},
		"a list in another order":          {[][2]string{{"classes.txt", "x\rb\r"}, {"data.yaml", "names: [b, x]"}}, "", "set/classes.txt names the classes otherwise than set/data.yaml {names}"},
		"a list of other classes":          {[][2]string{{"data.yaml", "names: [b, x]"}, {"train/obj.names", "c\nd"}}, "", "obj.names names the classes otherwise"},
		"a list above the YAML":            {[][2]string{{"train/my.yaml", "names: [b, x]"}, {"classes.txt", "x\nb"}}, second, ""},
		"a YAML with no names":             {[][2]string{{"data.yaml", "nc: 2"}, {"obj.names", "x\nb"}}, first, ""},
		"the YAML of its own split":        {[][2]string{{"train/data.yaml", "names: [b, x]"}, {"valid/data.yaml", "names: [x, b]"}}, second, ""},
		"data.yaml before another":         {[][2]string{{"a.yaml", "names: [x, b]"}, {"data.yaml", "names: [b, x]"}}, second, ""},
		"a YAML of any name":               {[][2]string{{"coco8.yaml", "names: {0: b, 1: x}"}, {"hyp.yaml", "namespace: [0.1"}}, second, ""},
		"the nearer list":                  {[][2]string{{"train/a.names", "b\nx"}, {"classes.txt", "x\nb"}}, second, ""},
		"a list off the way":               {[][2]string{{"cfg/classes.txt", "x\nb"}}, "", "matches no box"},
		"the list of another label folder": {[][2]string{{"pets/classes.txt", "b\nx"}, {"pets/p.txt", neighbour}}, second, ""},
		"such lists that disagree":         {[][2]string{{"a/classes.txt", "b\nx"}, {"a/p.txt", neighbour}, {"b/classes.txt", "c\nx"}, {"b/q.txt", neighbour + neighbour}}, "", "set/train/labels: no file names its classes"},
		"a gap among the names":            {[][2]string{{"coco8.yaml", "names: {1: x}"}}, second, ""},
		"a class past their end":           {[][2]string{{"coco8.yaml", "names: [x]"}}, "", "a.txt:2:1: the class 1 is past the end of the names in set/coco8.yaml"},
		"a YAML that names a file":         {[][2]string{{"data.yaml", "names: obj.names"}, {"obj.names", "x\nb"}}, first, ""},
		"Darknet's labels":                 {[][2]string{{"train/labels/_darknet.labels", "b\nx"}}, second, ""},
		"labels.txt":                       {[][2]string{{"labels.txt", "x\nb"}}, first, ""},
		"labels.txt that lists images":     {[][2]string{{"labels.txt", "a.jpg x\nb.jpg x"}}, "", "matches no box"},
		"two lists that disagree":          {[][2]string{{"a.names", "x\nb"}, {"b.names", "b\nx"}}, "", "matches no box"},
		"a name that is not UTF-8":         {[][2]string{{"classes.txt", "\xb0\xed\nb"}}, "", `set/classes.txt:1: the name "\xb0\xed" is not UTF-8`},
		"an unused name that is not UTF-8": {[][2]string{{"classes.txt", "x\n\xb0\xed"}}, first, ""},
		"JSON in classes.txt":              {[][2]string{{"classes.txt", `["b", "x"]`}, {"a.names", "x\nb"}}, first, ""},
		"a name in brackets":               {[][2]string{{"classes.txt", "[none]\nx"}}, second, ""},
		"a repeated key":                   {[][2]string{{"data.yaml", "names: [x, b]\nNames: [c]\nnames: [b, x]"}}, second, ""},
		"a key in capitals":                {[][2]string{{"data.yaml", "NAMES: [b, x]"}}, second, ""},
		"a broken YAML":                    {[][2]string{{"data.yaml", "names: [x"}}, "", "set/data.yaml:1: this YAML cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			got := withoutTally(readSet(t, place.Options{Labels: []string{"x"}}, append(c.files, [2]string{"train/labels/a.txt", twoClasses})...))
			notes, hasPatch := strings.CutPrefix(got, "["+c.want+"]")
			if hasPatch != (c.want != "") || !strings.Contains(notes, c.note) || (c.note == "") != (notes == "") {
				t.Errorf("%q\ngave %s", c.files, got)
			}
		})
	}
}

func TestNamesAboveThePathGiven(t *testing.T) {
	for _, c := range []struct {
		file, text string
		counts     bool
	}{
		{"a/b/config.yaml", "train: t\nnames: [b, x]", true}, {"a/config.yaml", "train: t\nnames: [b, x]", true},
		{"config.yaml", "train: t\nnames: [b, x]", false}, {"a/b/config.yaml", "names: [b, x]", false},
		{"a/data.yaml", "names: [b, x]", true}, {"a/b/labels.txt", "b\nx", false},
	} {
		top := t.TempDir()
		write(t, filepath.Join(top, c.file), []byte(c.text))
		write(t, filepath.Join(top, "a/b/given/deep/in/here/a.txt"), []byte(twoClasses))
		got := readPath(filepath.Join(top, "a", "b", "given"), place.Options{Labels: []string{"x"}}, 1)
		if (withoutTally(got) == "["+second+"]") != c.counts {
			t.Errorf("%s with %q gave %s", c.file, c.text, got)
		}
	}
}
