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
	readers := "./internal/read/problem ./internal/read/table ./internal/read/coco ./internal/read/yolo ./internal/read/voc ./internal/read/npy"
	// A name that ends in a line feed is that package alone, and not those below it.
	for packages, banned := range map[string][]string{
		".":                          {"github.com/spf13", "github.com/klauspost", "go.yaml.in", internal + "read", internal + "place", internal + "teach"},
		"./internal/grid/engine/...": {internal + "read", internal + "place", internal + "write", internal + "teach"},
		"./internal/boxes/photo ./internal/boxes":           {internal + "read", internal + "place"},
		"./internal/boxes/join":                             {internal + "read", internal + "engine"},
		"./internal/teach/check ./internal/teach/explain":   {"os/exec"},
		"./internal/boxes/match":                            {internal + "boxes", internal + "place"},
		"./internal/boxes/place":                            {internal + "read", internal + "engine"},
		"./internal/read/...":                               {internal + "engine", internal + "load", internal + "write", internal + "teach"},
		"./internal/read/files/... ./internal/read/dataset": {internal + "read/yolo", internal + "read/voc", internal + "read/coco", internal + "read/table"},
		readers:          {internal + "read\n", "github.com/klauspost/compress/zip"},
		"./internal/...": {"github.com/spf13", module + "/cmd"},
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
