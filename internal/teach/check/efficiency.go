package check

import (
	"context"
	"slices"
	"time"

	"github.com/rectsum/rectsum/internal/teach/generate"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// A solution walks its rectangles if large skills take walkingRatio times as long as skills of one cell.
const walkingRatio = 3

// efficiency is the runs on the largest board.
type efficiency struct {
	oneCell Result // which never fails a solution
	trials  []Result
	walks   bool
	drag    drag // if even skills of one cell are slow
}

// timeLargest runs one problem at a time, so that the times mean something, and stops at a failure.
func (j *judge) timeLargest(ctx context.Context, d dealer) (*efficiency, error) {
	progress := func(done int) { j.options.Progress("checking efficiency", float64(done)/float64(1+len(trials))) }
	progress(0)
	oneCell, err := j.run(ctx, newDealer(j.options.Seed).largestPoints())
	if err != nil {
		return nil, err
	}
	e := &efficiency{oneCell: oneCell}
	for i := 0; i < len(trials) && !slices.ContainsFunc(e.trials, Result.failed); i++ {
		progress(1 + i)
		result, err := j.run(ctx, trials[i].deal(d))
		if err != nil {
			return nil, err
		}
		e.trials = append(e.trials, result)
	}
	if oneCell.Outcome.Time > j.options.TimeLimit/walkingRatio && !oneCell.wasStarved() {
		if e.drag, err = j.findDrag(ctx); err != nil {
			return nil, err
		}
	}
	e.walks, err = j.walksRectangles(ctx, e)
	return e, err
}

func (j *judge) walksRectangles(ctx context.Context, e *efficiency) (bool, error) {
	slowest := e.slowest()
	isSlower := func(r Result) bool {
		isUnexplained := r.timedOut() && e.drag != growing
		return isUnexplained || r.Outcome.Time > walkingRatio*e.oneCell.Outcome.Time
	}
	if e.oneCell.Outcome.Ending != run.Answered || !isSlower(slowest) {
		return false, nil
	}
	// A short run can take three times as long by chance, but hardly twice running.
	const shortRun = 2 * time.Second
	if slowest.timedOut() || slowest.Outcome.Time > shortRun {
		return true, nil
	}
	again, err := j.run(ctx, slowest.Problem)
	return isSlower(again), err
}

func (e *efficiency) slowest() Result {
	return slices.MaxFunc(e.trials, func(a, b Result) int { return int(a.Outcome.Time - b.Outcome.Time) })
}

// wasStarved reports whether a run timed out with less than half of a CPU.
func (r Result) wasStarved() bool {
	return r.timedOut() && r.Outcome.CPU > 0 && r.Outcome.CPU < r.Outcome.Time/2
}

// drag is where the time goes, if not to the size of the skills.
type drag int

const (
	unknownDrag drag = iota
	growing          // faster than the number of skills
	onBoard          // as many skills are quick on a tiny one
	inEachSkill
)

// findDrag runs ever more skills on a tiny board.
func (j *judge) findDrag(ctx context.Context) (drag, error) {
	const tinySide, step = 4, 4
	d := newDealer(j.options.Seed)
	var startUp, earlier time.Duration
	for _, count := range []int{1, skillCount / step / step / step, skillCount / step / step, skillCount / step, skillCount} {
		j.options.Progress("timing more and more skills", float64(count)/skillCount)
		result, err := j.run(ctx, d.close(tinySide, tinySide, d.skills(count, tinySide, tinySide, 1)))
		if count == 1 {
			startUp = result.Outcome.Time
		}
		took := result.Outcome.Time - startUp
		isPastNoise := took > j.options.TimeLimit/10 && took > 4*startUp && count > skillCount/step/step/step
		switch {
		case err != nil || result.verdict() == Crashed:
			return unknownDrag, err
		case isPastNoise && took > 2*step*earlier:
			return growing, nil
		case result.timedOut():
			return inEachSkill, nil
		}
		earlier = took
	}
	if earlier > j.options.TimeLimit/walkingRatio {
		return unknownDrag, nil
	}
	return onBoard, nil
}

// LeastTimeLimit is for the largest problems. It gives Java and C++ ample room, even on a phone.
const LeastTimeLimit = 10 * time.Second

// TimeLimitFor times a right solution on a tenth of the largest problem, and returns a limit that gives others
// as much room as a right one in Python has under ten seconds on a desktop.
func TimeLimitFor(ctx context.Context, right run.Func) (time.Duration, error) {
	const tenthSide, room = 316, 8
	d := newDealer(0)
	tenth := d.close(tenthSide, tenthSide, d.skills(skillCount/10, tenthSide, tenthSide, generate.MaxDegree))
	outcome, err := right(ctx, tenth.Lines(), time.Hour)
	return max(LeastTimeLimit, (room * 10 * outcome.Time).Round(time.Second)), err
}
