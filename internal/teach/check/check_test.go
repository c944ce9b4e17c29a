package check

import (
	"context"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func judged(t *testing.T, seed uint64, quick bool, slips string) *Report {
	t.Helper()
	options := Options{Seed: seed, Quick: quick, TimeLimit: 10 * time.Second, Progress: func(string, float64) {}}
	report, err := Judge(t.Context(), learnerWho(slips), options)
	if err != nil {
		t.Fatal(err)
	}
	deciding := slices.Clone(report.small)
	if report.large != nil {
		deciding = append(deciding, report.large.trials...)
	}
	if report.Failure != nil {
		deciding = append(deciding, *report.Failure)
	}
	for _, r := range deciding {
		if !isWithinRanges(parse(r.Problem.Lines())) {
			t.Errorf("a problem of %d × %d is outside the judge's ranges", r.Problem.rows(), r.Problem.cols())
		}
	}
	return report
}

const seeds = 10

var slipsOf = map[string][]string{
	"counts-zeros":                {"counts zeros"},
	"misses-ones":                 {"needs two"},
	"counts-destroyed":            {"counts the destroyed"},
	"type-ignored":                {"ignores heals", "ignores attacks"},
	"no-sums":                     {"no row sums, no column sums"},
	"index-wraps":                 {"wraps to the last column", "wraps to the last row", "wraps to the last column, wraps to the last row"},
	"unset-variable":              {"C++, never sets its count"},
	"counts-zeros fourth-mark":    {"counts zeros, no fourth mark"},
	"counts-zeros skills-ignored": {"counts zeros, shares one row"},
	"counts-zeros no-spare-row":   {"counts zeros, no spare row"},
	"misses-ones types-swapped":   {"needs two, swaps types"},
	"counts-destroyed clamps":     {"counts the destroyed, clamps"},
	"board-ignored one-direction": {"ignores the board, no row sums"},
	"no-return":                   {"prints", "returns None", "prints, counts zeros", "C++, runs off its end", "C++, runs off its end, hangs on one row"},
	"counts-negatives":            {"counts nonzeros"},
	"always-zero":                 {"returns 0"},
	"sums-board":                  {"marks the board"},
	"overflows":                   {"16 bits"},
	"board-ignored":               {"ignores the board"},
	"skills-ignored":              {"shares one row"},
	"types-swapped":               {"swaps types"},
	"types-alike":                 {"only attacks", "only heals"},
	"ends-excluded":               {"excludes r2", "excludes c2", "excludes r2, excludes c2"},
	"clamps":                      {"clamps"},
	"fourth-mark":                 {"no fourth mark", "negates the fourth mark"},
	"overwrites": {
		"assigns the first", "assigns the second", "assigns the third", "assigns the fourth",
		"assigns the first, assigns the second, assigns the third, assigns the fourth",
	},
	"one-direction": {"no row sums", "no column sums"},
	"no-diagonal":   {"no diagonal"},
	"no-spare-row":  {"no spare row", "no spare column", "no spare row, no spare column"},
	"sides-swapped": {"M rows", "M+10 rows", "N columns", "M rows, N columns"},
	"": {
		"skips the first skill", "skips the last skill", "stays destroyed",
		"stops short of the edge", "swaps corners", "no third mark", "sums too few columns", "sums from row 2",
		"adds durability", "three rows", "one column", "past 50 rows", "returns a list", "sums too many rows",
		"counts zeros, no third mark", "swaps types, no fourth mark", "swaps types, M rows", "C++, never sets its count, counts zeros",
		"C++, is lucky in other builds",
		"shares one row, refuses probes", "only heals, hangs on probes",
	},
}

func TestEverySlipIsCaughtAndNoneIsMisnamed(t *testing.T) {
	for mistake, slips := range slipsOf {
		for _, slip := range slips {
			t.Run(slip, func(t *testing.T) {
				t.Parallel()
				for seed := range uint64(seeds) {
					r := judged(t, seed, true, slip)
					if r.Verdict == Passed || strings.Join(r.Mistakes, " ") != mistake {
						t.Fatalf("seed %d: %s", seed, r.JSON())
					}
					if r.Failure.Problem.size() > 60 && mistake != overflows && r.Verdict != Slow {
						t.Errorf("seed %d is not shrunk: %s", seed, r.JSON())
					}
				}
			})
		}
	}
}

func TestARightSolutionPasses(t *testing.T) {
	for seed := range uint64(seeds) {
		if r := judged(t, seed, seed > 0, ""); r.Verdict != Passed || r.Failure != nil {
			t.Errorf("seed %d: %s", seed, r.JSON())
		}
	}
}

func TestWhatOnlyTheLargestShow(t *testing.T) {
	t.Parallel()
	if r := judged(t, 1, true, "past 500 rows"); r.Verdict != Passed {
		t.Errorf("quick: %s", r.JSON())
	}
	if r := judged(t, 1, false, "past 500 rows"); r.Verdict != Wrong || r.Mistakes != nil {
		t.Errorf("whole: %s", r.JSON())
	}
}

func TestAnArrayOfExactlyAThousand(t *testing.T) {
	t.Parallel()
	for _, slips := range []string{"1000 rows", "1000 columns"} {
		r := judged(t, 1, false, slips)
		text := r.Page(Wording{Language: Languages["en"], Explain: "rectsum explain p.json"}).As(page.Text)
		if !slices.Equal(r.Mistakes, []string{noSpareRow}) || len(r.Failure.Problem.Skills) != 1 || strings.Contains(text, "explain") {
			t.Errorf("%s: %s", slips, text)
		}
	}
}

func TestZerosShrinkToOneCell(t *testing.T) {
	const want = `{"board":[[1]],"skill":[[1,0,0,0,0,1]]}` + "\n"
	for seed := range uint64(seeds) {
		j := &judge{solution: learnerWho("counts zeros"), options: Options{Progress: func(string, float64) {}}}
		start, _ := j.run(t.Context(), newDealer(seed).mixed(30, 12))
		shrunk := start
		_, err := j.shrink(t.Context(), &shrunk)
		if got := string(shrunk.Problem.JSON()); err != nil || got != want {
			t.Errorf("seed %d: %v %s", seed, err, got)
		}
	}
}

func TestShrinkingKeepsTheKindOfFailure(t *testing.T) {
	// The simplest problems of all fail too, but in another way.
	for slips, want := range map[string]Verdict{
		"counts zeros, crashes on one cell":           Wrong,
		"no spare row, crashes on one cell":           Crashed,
		"counts zeros, no spare row, no spare column": Wrong,
	} {
		t.Run(slips, func(t *testing.T) {
			for seed := range uint64(seeds) {
				j := &judge{solution: learnerWho(slips), options: Options{Progress: func(string, float64) {}}}
				var start Result
				for d := newDealer(seed); start.Problem.Board == nil || start.verdict() != want; {
					start, _ = j.run(t.Context(), d.mixed(12, 9))
				}
				shrunk := start
				_, err := j.shrink(t.Context(), &shrunk)
				isShrunk := shrunk.Problem.size() < 12
				if err != nil || !isShrunk || shrunk.verdict() != want || shrunk.Outcome.Text == "AssertionError" {
					t.Errorf("%s, seed %d: %v, %+v", slips, seed, err, shrunk)
				}
			}
		})
	}
}

func TestAPictureIsWhatTheSolutionDoes(t *testing.T) {
	for slips, shift := range map[string]int64{
		"skips the first skill": 0, "stops short of the edge": 0, "no third mark": 0,
		"negates the second mark": 0, "sums too few columns": 0, "sums from row 2": 0, "sums from column 2": 0,
		"no diagonal, swaps types": 0, "counts zeros, no third mark": 1, "needs two, no third mark": -1,
	} {
		c := judged(t, 1, true, slips).Changes
		if c == nil {
			t.Errorf("%s: no picture", slips)
			continue
		}
		zeros := textbook.NewMatrix(len(c.Want), len(c.Want[0]))
		var numbers []int
		for _, number := range slices.Concat(c.Skill...) {
			numbers = append(numbers, int(number))
		}
		board, skills := parse(written(zeros, numbers...).Lines())
		want, got := learnerWho("").changes(board, skills), learnerWho(slips).changes(board, skills)
		for r, row := range zeros {
			for col := range row {
				if c.Want[r][col] != int64(want[r][col]) || c.Got[r][col] != int64(got[r][col])+shift {
					t.Fatalf("%s: %+v, but it does %v", slips, c, got)
				}
			}
		}
		if reflect.DeepEqual(c.Want, c.Got) {
			t.Errorf("%s: nothing differs in %+v", slips, c)
		}
	}
}

func TestWhatIsNoPictureGetsNone(t *testing.T) {
	for _, slips := range []string{
		"counts nonzeros", "three rows", "past 50 rows", "returns None", "counts zeros",
		"no third mark, refuses probes", "no third mark, hangs on probes", "counts the destroyed, no third mark",
	} {
		if r := judged(t, 1, true, slips); r.Verdict != Wrong || r.Changes != nil {
			t.Errorf("%s: %s", slips, r.JSON())
		}
	}
}

func TestAnAnswerThatDoesNotAddUpEndsAPictureEarly(t *testing.T) {
	j := &judge{solution: learnerWho("stops at one"), options: Options{Progress: func(string, float64) {}}}
	runs := &runBudget{slots: make(chan struct{}, 1)}
	_, err := newProber(j, picturedProblems(newDealer(1).mixed(3, 3))[0], runs).picture(t.Context())
	if err != errNoPicture || runs.used.Load() != 3 {
		t.Errorf("%v after %d runs", err, runs.used.Load())
	}
}

func textOf(r *Report) string {
	wording := Wording{Language: Languages["en"], TimeOption: "--limit"}
	return strings.Join(strings.Fields(r.Page(wording).As(page.Text)), " ")
}

func TestALeadNeedsEvidence(t *testing.T) {
	const room, start, noCount, deadEnd = "(N+1) × (M+1)", "starts at 1", "a count of buildings lies", "No known mistake"
	for _, c := range []struct{ slips, says, never string }{
		{"no spare row, sums too many rows", room, start},
		{"C++, no spare column, sums too many rows", room, start},
		{"sums too many rows", "at line 12", room},
		{"sums from column 0", start, room},
		{"adds durability", noCount, deadEnd},
		{"counts downwards", "gives -1, but a count", "never gives more"},
		{"C++, never sets its count, counts zeros", "'count' is used uninitialized", noCount},
		{"counts every cell", "as if no building ever fell", deadEnd},
		{"stops at one", "never gives more than 1,", deadEnd},
		{"counts rows", "than one row or column", deadEnd},
		{"stays destroyed", "the order of the skills", deadEnd},
		{"no third mark", "the cells from (r2+1, c1) on", "order"},
		{"breaks off at a ruin", "for the board [[0,1]] it gives 0, and not 1", "order"},
		{"past 50 rows", deadEnd, "no skill changes"},
		{"recurses for ever, runs alone", "0 of 1 small problems are right", deadEnd},
		{"recurses for ever", "room for calls", deadEnd},
		{"counts only the first row", "never counted", "than one row or column"},
		{"returns a list", "one whole number", deadEnd},
		{"shares one row", "[[0]*m]*n", "fill(Array"},
		{"JavaScript, shares one row", "fill(Array(m))", "[[0]"},
		{"C++, shares one row", "by reference", "[[0]"},
		{"returns 0", "always-zero", "NaN"},
		{"JavaScript, returns 0", "NaN", deadEnd},
		{"C++, runs off its end", "declare it void", "prints"},
		{"no third mark, hangs on probes", "Time ran out", deadEnd},
	} {
		t.Run(c.slips, func(t *testing.T) {
			if text := textOf(judged(t, 1, true, c.slips)); !strings.Contains(text, c.says) || strings.Contains(text, c.never) {
				t.Error(text)
			}
		})
	}
}

func TestAReportIsTheSameHoweverManyRunsOverlap(t *testing.T) {
	for _, slips := range []string{"sums from column 2", "stays destroyed", "16 bits", "past 50 rows", "no diagonal, swaps types"} {
		together, alone := textOf(judged(t, 1, true, slips)), textOf(judged(t, 1, true, slips+", runs alone"))
		if together != alone {
			t.Errorf("%s:\n%s\n%s", slips, together, alone)
		}
	}
}

// stalling answers the small problems, and then runs until it is stopped.
type stalling struct {
	learner
	runs *atomic.Int64
}

func (s stalling) Run(ctx context.Context, problem []byte, limit time.Duration) (run.Outcome, error) {
	if s.runs.Add(1) <= int64(len(newDealer(1).small())) {
		return s.learner.Run(ctx, problem, limit)
	}
	<-ctx.Done()
	return run.Outcome{}, ctx.Err()
}

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock jumps ahead when all are waiting
		options := Options{Seed: 1, Quick: true, TimeLimit: time.Second, Progress: func(string, float64) {}}
		start := time.Now()
		r, err := Judge(t.Context(), stalling{learnerWho("no third mark"), new(atomic.Int64)}, options)
		if err != nil || time.Since(start) != time.Minute {
			t.Fatalf("%v after %v", err, time.Since(start))
		}
		if !strings.Contains(textOf(r), "Time ran out") || !strings.Contains(string(r.JSON()), `"cut_short":true`) {
			t.Errorf("%s%s", r.JSON(), textOf(r))
		}
	})
}

func TestEfficiency(t *testing.T) {
	const advice = "difference array"
	for slips, want := range map[string]struct {
		verdict Verdict
		walks   bool
		says    string
	}{
		"refuses probes":         {Passed, false, "strongest"},
		"crashes on many points": {Passed, false, "strongest"},
		"walks rows":             {Passed, true, "walks the cells"},
		"walks cells":            {Slow, true, "walks the cells"},
		"slow":                   {Slow, false, "even if every skill is one cell"},
		"slow, walks cells":      {Slow, false, "too slow on a tiny board"},
		"sweeps the board":       {Slow, false, "the size of the board"},
		"pops":                   {Slow, false, "grows faster than the number of skills"},
		"pops quickly":           {Passed, false, "grows faster than the number of skills"},
		"slow, starved":          {Slow, false, "the machine was busy"},
	} {
		t.Run(slips, func(t *testing.T) {
			t.Parallel()
			r := judged(t, 1, false, slips)
			text := textOf(r)
			isInJSON := strings.Contains(string(r.JSON()), fmt.Sprintf(`"walks_rectangles":%v`, want.walks))
			if r.Verdict != want.verdict || !isInJSON || !strings.Contains(text, want.says) {
				t.Errorf("%s%s", r.JSON(), text)
			}
			if strings.Contains(text, advice) != want.walks || strings.Contains(text, "busy") != strings.Contains(slips, "starved") {
				t.Error(text)
			}
		})
	}
	if text := judged(t, 1, true, "walks cells").JSON(); strings.Contains(string(text), "walks_rectangles") {
		t.Errorf("nothing was timed: %s", text)
	}
}

func TestReportsAreGolden(t *testing.T) {
	t.Parallel()
	texts := map[string]string{}
	for _, slip := range []string{
		"", "walks cells", "hangs on one row", "returns None", "three rows", "counts zeros", "excludes r2", "clamps",
		"swaps types", "no fourth mark", "assigns the first", "no spare row", "M rows",
		"sums from column 2", "leaves the last row uncounted", "sums too many rows", "prints",
		"sums from column 0", "no spare row, sums too many rows", "adds durability", "returns a list", "C++, never sets its count",
		"C++, runs off its end", "JavaScript, returns 0", "Java, 16 bits", "counts nonzeros", "marks the board", "no third mark, hangs on probes",
		"counts zeros, no fourth mark", "ignores attacks", "no row sums, no column sums", "wraps to the last row", "counts zeros, no third mark",
	} {
		report := judged(t, 1, slip != "" && slip != "walks cells", slip)
		texts["json"] += string(report.JSON())
		for code, language := range Languages {
			wording := Wording{Name: "s.py", Language: language, SaveOption: "-o FILE", TimeOption: "--limit"}
			if slip == "three rows" {
				wording.Explain = "rectsum explain p.json"
			}
			texts[code] += report.Page(wording).As(page.Text) + "\n\n"
		}
	}
	for name, text := range texts {
		path := "testdata/reports." + name + ".txt"
		if *update {
			_ = os.WriteFile(path, []byte(text), 0o666) // a failure shows below
		}
		if want, err := os.ReadFile(path); err != nil || string(want) != text {
			t.Errorf("%s differs (%v); now:\n%s", path, err, text)
		}
	}
}

func TestNoPhraseIsMissing(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/algorithm.md")
	for _, m := range catalogue() {
		if m.advice.english == "" || m.advice.korean == "" || m.title.korean == "" || !strings.Contains(string(manual), "| `"+m.name+"` |") {
			t.Errorf("%s lacks advice, or a row in the manual (%v)", m.name, err)
		}
	}
	for code, language := range Languages {
		for _, phrases := range []any{*language, language.picture} {
			for field, phrase := range reflect.ValueOf(phrases).Fields() {
				if phrase.IsZero() {
					t.Errorf("%s has no %s", code, field.Name)
				}
			}
		}
	}
}

// hanger times out on every problem, and the sooner the later the problem was dealt.
type hanger struct {
	learner
	delayOf map[string]time.Duration
}

func (h hanger) Run(ctx context.Context, problem []byte, _ time.Duration) (run.Outcome, error) {
	select {
	case <-time.After(h.delayOf[string(problem)]):
		return run.Outcome{Ending: run.TimedOut}, nil
	case <-ctx.Done():
		return run.Outcome{}, ctx.Err()
	}
}

func TestTheFirstProblemThatHangsIsShownWhicheverEndsFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		problems := newDealer(1).small()
		h := hanger{learnerWho(""), map[string]time.Duration{}}
		for i, p := range problems {
			h.delayOf[string(p.Lines())] = time.Duration(len(problems)-i) * time.Millisecond
		}
		report, err := Judge(t.Context(), h, Options{Seed: 1, TimeLimit: time.Second, Progress: func(string, float64) {}})
		if err != nil || len(report.small) != 1 || !reflect.DeepEqual(report.Failure.Problem, problems[0]) {
			t.Errorf("got %s after %d runs (%v)", report.JSON(), len(report.small), err)
		}
	})
}
