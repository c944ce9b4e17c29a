package explain

import (
	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/wide"
	"github.com/rectsum/rectsum/internal/teach/generate"
	"github.com/rectsum/rectsum/internal/teach/page"
)

// compareCosts sets this problem beside the judge's largest, since on a small one brute force wins.
func (w *writer) compareCosts() {
	var brute wide.Int
	for _, p := range w.skills {
		brute = brute.Add(wide.Of(int64(p.Rect().Cells())))
	}
	const side, skills = generate.MaxSide, generate.MaxSkills
	const bruteAtMost = side * side * skills
	row := func(method string, cost func(rows, cols, skills int) int64) []page.Cell {
		here := cost(w.rows, w.cols, len(w.skills))
		return page.Row(method, decimal.Grouped(here), decimal.Grouped(cost(side, side, skills)))
	}
	w.nextStage("cost", w.words.cost)
	w.page.Say(w.words.costText)
	w.page.Table(page.Table{
		page.Header(w.words.costColumns[:]...),
		page.Row("brute", decimal.GroupDigits(brute.Big().String()), decimal.Grouped(bruteAtMost)),
		row("two-pass", twoPassCost),
		row("one-pass", onePassCost),
	})
	times := bruteAtMost / twoPassCost(side, side, skills)
	w.page.Sayf(w.words.costMoral, decimal.Grouped(side), decimal.Grouped(skills), decimal.Grouped(times/1000*1000))
}

func twoPassCost(n, m, skills int) int64 { return int64(4*skills + (n+1)*m + n*(m+1) + n*m) }
func onePassCost(n, m, skills int) int64 { return int64(4*skills + (n+1)*(m+1) + n*m) }
