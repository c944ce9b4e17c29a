package rectsum_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"os/exec"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/testkit"
)

const module = "github.com/rectsum/rectsum"

func TestAPIIsPromised(t *testing.T) {
	pkg, err := importer.ForCompiler(token.NewFileSet(), "source", nil).Import(module)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	list := func(owner string, object types.Object) {
		if object.Exported() {
			lines = append(lines, owner+types.ObjectString(object, types.RelativeTo(pkg)))
		}
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if _, isType := object.(*types.TypeName); !isType || !object.Exported() {
			list("", object)
			continue
		}
		named := object.Type().(*types.Named)
		lines = append(lines, "type "+name)
		for field := range named.Underlying().(*types.Struct).Fields() {
			list(name+" has ", field)
		}
		for method := range named.Methods() {
			list("", method)
		}
	}
	testkit.Promised(t, "testdata/api.txt", lines)
}

func TestImportsRunOneWay(t *testing.T) {
	const internal = module + "/internal/"
	const grid, boxes = internal + "grid", internal + "boxes"
	const read, load, write, teach = internal + "read", internal + "load", internal + "write", internal + "teach"
	readers := "./internal/read/problem ./internal/read/table ./internal/read/coco ./internal/read/yolo ./internal/read/voc ./internal/read/npy"
	// A name that ends in a line feed is that package alone, and not those below it.
	for packages, banned := range map[string][]string{
		".":                      {"github.com/spf13", "github.com/klauspost", "go.yaml.in", read, boxes, teach},
		"./internal/...":         {"github.com/spf13", module + "/cmd"},
		"./internal/base/...":    {grid, boxes, read, load, write, teach},
		"./internal/grid/...":    {boxes, read, load, write, teach},
		"./internal/boxes/...":   {read, load, write, teach},
		"./internal/boxes/join":  {boxes + "/place", grid + "/engine"},
		"./internal/boxes/match": {boxes + "\n"},
		"./internal/boxes/place": {boxes + "/join", grid + "/engine"},
		"./internal/read/...":    {boxes + "/place", boxes + "/join", grid + "/engine", load, write, teach},
		readers:                  {read + "\n", "github.com/klauspost/compress/zip"},

		"./internal/read/files/... ./internal/read/dataset":                        {read + "/yolo", read + "/voc", read + "/coco", read + "/table"},
		"./internal/teach/check ./internal/teach/explain ./internal/teach/harness": {"os/exec"},
	} {
		deps, err := exec.Command("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range banned {
			if strings.Contains(string(deps), "\n"+path) {
				t.Errorf("%s depends on %s", packages, path)
			}
		}
	}
}
