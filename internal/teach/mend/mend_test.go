package mend

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/teach/run"
)

const wrong = "def solution(b, s):\r\n\tn = 5 - 2\r\n\treturn n * 7\r\n"

// searchOf has a lab in which a copy's answer to every problem is what answerOf makes of its text. The right answer is 100.
// For an answer of "die" the harness prints no more.
func searchOf(text string, answerOf func(text string) string) *Search {
	problem := Problem{Lines: []byte("1 1 0\n1\n"), Want: 100, Rows: 10, Cols: 10}
	runJob := func(_ context.Context, job []byte, copies []string) (printed string, _ error) {
		var isThorough, problems int
		fmt.Sscan(string(job), &isThorough, &problems)
		for _, text := range copies[1:] {
			if answerOf(text) == "die" {
				break
			}
			printed += "rectsum 1" + strings.Repeat(" "+answerOf(text), problems) + "\n"
		}
		return printed, nil
	}
	return &Search{
		Source: text, Language: run.Python, Lab: Lab{Run: runJob}, Problems: []Problem{problem, problem},
		Prove:    func(context.Context, string) (bool, error) { return true, nil },
		Progress: func(float64) {},
	}
}

// byPieces gives the answer of the first piece that a text has, or else 0.
func byPieces(piecesAndAnswers ...string) func(string) string {
	return func(text string) string {
		for i := 0; i < len(piecesAndAnswers); i += 2 {
			if strings.Contains(text, piecesAndAnswers[i]) {
				return piecesAndAnswers[i+1]
			}
		}
		return "0"
	}
}

func TestASearch(t *testing.T) {
	plus, eight := Change{2, "\tn = 5 - 2", "\tn = 5 + 2"}, Change{3, "\treturn n * 7", "\treturn n * 8"}
	for _, c := range []struct {
		name    string
		answers []string
		want    []Change
	}{
		{"one edit", []string{"n * 8", "100"}, []Change{eight}},
		{"the cheaper of two", []string{"n * 8", "100", "5 + 2", "100"}, []Change{plus}},
		{"two edits, of which one comes nearer", []string{"5 + 2\r\n\treturn n * 8", "100", "5 + 2", "90"}, []Change{plus, eight}},
		{"two edits, of which neither comes nearer", []string{"5 + 2\r\n\treturn n * 8", "100"}, nil},
		{"after an edit that kills the harness", []string{"5 + 2", "die", "n * 8", "100"}, []Change{eight}},
		{"a harness that always dies", []string{"solution", "die"}, nil},
	} {
		if got, err := searchOf(wrong, byPieces(c.answers...)).Run(t.Context()); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: %v, %v", c.name, got, err)
		}
	}
}

func TestOnlyAProvedFixIsGiven(t *testing.T) {
	s := searchOf(wrong, byPieces("n * 8", "100", "5 + 2", "100"))
	s.Prove = func(_ context.Context, text string) (bool, error) { return strings.Contains(text, "n * 8"), nil }
	if got, err := s.Run(t.Context()); err != nil || len(got) != 1 || got[0].Line != 3 {
		t.Errorf("%v, %v", got, err)
	}
	proofs := 0
	s = searchOf(wrong, byPieces("solution", "100"))
	s.Prove = func(context.Context, string) (bool, error) {
		proofs++
		return false, nil
	}
	if got, err := s.Run(t.Context()); err != nil || got != nil || proofs != mostProofs {
		t.Errorf("%v, %v, after %d proofs", got, err, proofs)
	}
}

func TestALongSolutionIsNotSearched(t *testing.T) {
	long := strings.Repeat("\tn += 1\n", mostTokens/3)
	if _, err := searchOf(wrong+long, byPieces()).Run(t.Context()); !errors.Is(err, ErrTooLong) {
		t.Errorf("long: %v", err)
	}
	if got, err := searchOf(wrong+"def unused():\n"+long, byPieces("n * 8", "100")).Run(t.Context()); err != nil || got == nil {
		t.Errorf("with a long function that it does not use: %v, %v", got, err)
	}
}

func TestAnEditThatDoesNotCompileIsDroppedAlone(t *testing.T) {
	original := parse(inSolution(run.Cpp, "int n = 5 - 2;\nreturn n * 7;"), run.Cpp)
	all := candidatesOf(original, farFetched, mostFirstEdits)
	build := func(_ context.Context, copies []string) (isBuilt bool, faults []Fault, _ error) {
		for i, text := range copies {
			if before, _, isBad := strings.Cut(text, "5 + 2"); isBad {
				faults = append(faults, Fault{i, 1 + strings.Count(before, "\n")})
			}
		}
		return faults == nil, faults, nil
	}
	x := experimenter{lab: Lab{Build: build}, original: original, hasFailedToBuild: map[string]bool{}}
	if err := x.build(t.Context(), all); err != nil {
		t.Fatal(err)
	}
	for _, c := range all {
		if c.isDropped != strings.Contains(c.text(), "5 + 2") {
			t.Errorf("is dropped: %v: %s", c.isDropped, c.text())
		}
	}
}

func TestHunks(t *testing.T) {
	got := Hunks([]Change{{2, "\t\tf()", "\t}"}, {3, "\t}", "\tf()"}, {9, "    a = 1", "    a += 1"}})
	want := [][]string{{"-      f()", "-  }", "+  }", "+  f()"}, {"-  a = 1", "+  a += 1"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%q", got)
	}
}

func TestALabGetsSmallArraysOnlyForTinyBoards(t *testing.T) {
	const text = "def solution(b, s):\n  return [0] * 1001 + 500\n"
	for side, want := range map[int]string{mostTinySide: "[0] * 41 - 500", mostTinySide + 1: "[0] * 1001 - 500"} {
		s := searchOf(text, byPieces(want, "100"))
		s.Problems[0].Cols = side
		if got, err := s.Run(t.Context()); err != nil || len(got) != 1 || got[0].Now != "  return [0] * 1001 - 500" {
			t.Errorf("a side of %d: %v, %v", side, got, err)
		}
	}
}

func TestWhichNumbersAreFitted(t *testing.T) {
	x := experimenter{original: &source{language: run.Python}, hasTinyBoards: true}
	const text, want = "998, 999, 1001, 1500, 1999, 2002, 5100, 5101", "998, 39, 41, 540, 79, 82, 300, 5101"
	if got := x.fitted(text); got != want {
		t.Error(got)
	}
}
