package explain

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// The wording itself is pinned by the command's script tests.
func TestColourAddsNothingAndEveryPhraseFits(t *testing.T) {
	codes, trailing := regexp.MustCompile("\x1b\\[\\d+m"), regexp.MustCompile(" +\n")
	for _, skills := range []int{0, 3, page.MaxSkills + 1} {
		problem, _ := engine.New(engine.OnBoard(board.Matrix{{1, 2}}), engine.Options{KeepLog: true})
		for i := range skills {
			_, _ = problem.Add([]geom.Patch{{Bottom: 1, Right: 1, Value: int64(i - 1)}})
		}
		for code, language := range Languages {
			for method := range textbook.Methods {
				stages, err := Lesson{Problem: problem, Language: language, CellOption: "cell"}.Stages(t.Context(), method)
				plain, coloured := stages.As(page.Text), stages.As(page.ColouredText)
				if err != nil || coloured == plain || trailing.ReplaceAllString(codes.ReplaceAllString(coloured, ""), "\n") != plain || strings.Contains(plain, "%!") {
					t.Errorf("%s, %s, %d skills: %v\n%s\n%s", code, method, skills, err, plain, coloured)
				}
			}
		}
	}
}

func TestNoPhraseIsMissing(t *testing.T) {
	for code, language := range Languages {
		for field, phrase := range reflect.ValueOf(*language).Fields() {
			if phrase.IsZero() {
				t.Errorf("%s has no %s", code, field.Name)
			}
		}
	}
}
