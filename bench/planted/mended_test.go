//go:build slow

package planted

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/solution"
)

// The race "fixes" takes all of them.
func TestTheFixOfASlipInEachLanguageGivesBackTheRightSolution(t *testing.T) {
	for _, wrong := range []Wrong{ToMend[11], ToMend[12], ToMend[22], ToMend[34]} {
		t.Run(wrong.File, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), wrong.File)
			if err := os.WriteFile(path, []byte(wrong.Source()), 0o666); err != nil {
				t.Fatal(err)
			}
			s, err := solution.OfFile(t.Context(), path)
			if unbuilt, ok := errors.AsType[*run.BuildError](err); ok && unbuilt.Messages == nil {
				t.Skip(err)
			}
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			options := check.Options{Seed: 1, Quick: true, NamesOnly: true, TimeLimit: time.Hour, Progress: func(string, float64) {}}
			report, err := check.Judge(t.Context(), s, options)
			if err != nil {
				t.Fatal(err)
			}
			if lab, _ := s.Lab(t.Context()); lab == nil {
				t.Skip("no fix is looked for here")
			}
			err = check.FindFix(t.Context(), s, report, options)
			if err != nil || mend.Apply(wrong.Source(), report.Fix) != wrong.Right() {
				t.Errorf("%v, %v", report.Fix, err)
			}
		})
	}
}
