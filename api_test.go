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
	for packages, banned := range map[string][]string{
		".":                     {"github.com/spf13", "github.com/go-json", module + "/internal/read", module + "/internal/teach"},
		"./internal/engine/...": {module + "/internal/read", module + "/internal/teach"},
		"./internal/read/...":   {module + "/internal/engine\n", module + "/internal/load"},
	} {
		deps, err := exec.Command("go", "list", "-deps", packages).Output()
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
