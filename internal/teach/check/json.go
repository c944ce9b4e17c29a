package check

import (
	"errors"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/teach/mend"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// JSON returns one line, with the keys that are promised to scripts.
func (r *Report) JSON() []byte { return r.JSONOf("") }

// JSONOf is JSON for one of several files.
func (r *Report) JSONOf(file string) []byte {
	type smallProblem struct {
		Board textbook.Matrix `json:"board"`
		Skill textbook.Matrix `json:"skill"`
		Want  int64           `json:"want"`
		Got   *int64          `json:"got"`
	}
	keys := struct {
		File     string        `json:"file,omitempty"`
		Verdict  Verdict       `json:"verdict"`
		Mistake  *string       `json:"mistake"`
		Mistakes []string      `json:"mistakes"`
		Fix      []mend.Change `json:"fix,omitempty"`
		*smallProblem
		Error    string    `json:"error,omitempty"`
		Changes  *Changes  `json:"changes,omitempty"`
		Seconds  []float64 `json:"seconds,omitempty"`
		Walks    *bool     `json:"walks_rectangles,omitempty"`
		CutShort bool      `json:"cut_short,omitempty"`
	}{File: file, Verdict: r.Verdict, Mistakes: append([]string{}, r.Mistakes...), Fix: r.Fix, Error: r.unbuilt}
	keys.CutShort = r.IsCutShort || errors.Is(r.whyUnsearched, mend.ErrOutOfTime)
	if r.Changes != nil && !r.Changes.anyUncounted() { // no number stands for that
		keys.Changes = r.Changes
	}
	if len(r.Mistakes) == 1 {
		keys.Mistake = &r.Mistakes[0]
	}
	if f := r.Failure; f != nil {
		keys.Error = strings.TrimPrefix(strings.Join(append([]string{f.Outcome.Text}, r.findings...), "\n"), "\n")
		if f.Problem.isSmall() {
			keys.smallProblem = &smallProblem{Board: f.Problem.Board, Skill: f.Problem.SkillRows(), Want: f.Want}
		}
		if f.Problem.isSmall() && f.Outcome.Ending == run.Answered {
			keys.Got = &f.Outcome.Answer
		}
	}
	if r.large != nil {
		keys.Walks = &r.large.walks
		for _, result := range r.large.trials {
			keys.Seconds = append(keys.Seconds, float64(result.Outcome.Time.Milliseconds())/1000)
		}
	}
	return append(phrase.JSON(keys), '\n')
}
