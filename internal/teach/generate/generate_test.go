package generate

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
)

type written struct {
	Board, Skill [][]int
	Result       int
}

func write(t *testing.T, p Problem) (w written, text []byte) {
	var out bytes.Buffer
	if err := p.Write(t.Context(), &out, true); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &w); err != nil {
		t.Fatal(err)
	}
	return w, out.Bytes()
}

// solve is the triple loop, with one of the classic mistakes if asked.
func (w written) solve(mistake string) (standing int) {
	for r, row := range w.Board {
		for c, cell := range row {
			for _, s := range w.Skill {
				inside := s[1] <= r && r <= s[3] && s[2] <= c && c <= s[4]
				if inside && (mistake != "ends not inclusive" || r < s[3] && c < s[4]) {
					cell += (2*s[0] - 3) * s[5]
				}
				if mistake == "clamping at zero" {
					cell = max(cell, 0)
				}
				if mistake == "no spare row" && (s[3]+1 == len(w.Board) || s[4]+1 == len(row)) {
					return -1 // a mark falls outside an N × M array
				}
			}
			if cell >= 1 || cell == 0 && mistake == "counting zeros" {
				standing++
			}
		}
	}
	return standing
}

func TestProblemsAreValidAndAnswered(t *testing.T) {
	for _, shape := range Shapes {
		for seed := range 60 {
			p := Problem{Rows: 1 + seed%5, Cols: 1 + seed%7, Skills: seed % 11, Seed: uint64(seed), Shape: shape}
			w, text := write(t, p)
			cells := slices.Concat(w.Board...)
			badSkill := slices.ContainsFunc(w.Skill, func(s []int) bool {
				return s[0] < 1 || s[0] > 2 || slices.Min(s) < 0 || s[1] > s[3] || s[3] >= p.Rows || s[2] > s[4] || s[4] >= p.Cols || s[5] < 1 || s[5] > 500
			})
			if len(cells) != p.Rows*p.Cols || slices.Min(cells) < 1 || slices.Max(cells) > 1000 || len(w.Skill) != p.Skills || badSkill || w.Result != w.solve("") {
				t.Errorf("%+v gave %s", p, text)
			}
		}
	}
}

func TestEdgeProblemsExposeTheClassicMistakes(t *testing.T) {
	for seed := range uint64(50) {
		w, text := write(t, Problem{Rows: 4, Cols: 5, Skills: 7, Seed: seed, Shape: "edge"})
		for _, mistake := range []string{"ends not inclusive", "clamping at zero", "counting zeros", "no spare row"} {
			if w.solve(mistake) == w.Result {
				t.Errorf("%s goes unnoticed on %s", mistake, text)
			}
		}
	}
}

// These bytes are promised to users, so a change here is a break.
func TestBytesNeverChange(t *testing.T) {
	for shape, want := range map[string]string{"random": "06184e73cf7cb201", "full": "c7dd0bd724f29a1b", "point": "7ac9c4f0651f8e0a", "edge": "0fc3113891dda973"} {
		_, text := write(t, Problem{Rows: 30, Cols: 20, Skills: 500, Seed: 1, Shape: shape})
		if got := fmt.Sprintf("%.8x", sha256.Sum256(text)); got != want {
			t.Errorf("%s: %s", shape, got)
		}
	}
}
