// A harness tries many candidates in one process. Its job is numbers:
//
//	1 or 0                         whether to go on after a wrong answer
//	P, then P times                the right answer, the limit on steps, and the problem as a solution gets it
//	C, then C times                the index of a copy, and the number of its switch
//
// It prints a line for each candidate: "rectsum", the steps taken, and each answer. An x stands for
// a run that gave no number, and ends the line.

package mend

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// Lab runs copies of a solution. It may be a process, or a worker in a browser.
type Lab struct {
	// Build compiles the copies for later jobs. It is nil if each job brings its copies as text.
	Build func(ctx context.Context, copies []string) (isBuilt bool, faults []Fault, err error)
	// Run returns what the harness has printed for a job, also if the harness has died or stalled.
	// With no Build, the copies start with the solution as it is.
	Run func(ctx context.Context, job []byte, copies []string) (printed string, err error)
}

// Fault is where a compiler has found an error. The line counts from 1.
type Fault struct{ Copy, Line int }

// Problem is a problem with its answer.
type Problem struct {
	Lines              []byte
	Want               int64
	Rows, Cols, Skills int
}

// candidate is a source with one edit, or with none.
type candidate struct {
	base *source
	edit edit

	copy, number int // by which a Lab that builds knows it
	isDropped    bool
}

func (c *candidate) text() string { return c.edit.applyTo(c.base.text, 0) }

// trial is how a candidate has fared on some problems.
type trial struct {
	candidate *candidate
	answers   []int64
}

// These bound the work of a Lab.
const (
	mostBuilds      = 5   // of one set of candidates, as errors are dropped
	mostOwnCopies   = 150 // of one source, for edits that no switch can hold
	mostRestarts    = 10
	candidatesAJob  = 250
	leastStepsARun  = 5000
	stepsACellSkill = 12
)

// mostSteps is what the language can take in a few seconds. Python counts lines, and the others count turns of loops.
func mostSteps(language string) int64 {
	if language == run.Python {
		return 20_000_000
	}
	return 300_000_000
}

// experimenter is a Lab, and what is left of its budget.
type experimenter struct {
	lab           Lab
	original      *source
	hasTinyBoards bool

	fixedSteps int64 // that the solution may take whatever the problem, as for an array of 1001 × 1001
	steps      int64
	restarts   int
	// hasFailedToBuild spares later builds a round of errors. It knows an edit by the line that it makes.
	hasFailedToBuild map[string]bool
}

func (x *experimenter) isSpent() bool {
	return x.steps > mostSteps(x.original.language) || x.restarts > mostRestarts
}

func (c *candidate) changedLines() string {
	return fmt.Sprint(diff(c.base.text, c.text()))
}

const mostTinySide = 30

// fitted cuts an array for the judge's largest board down to a tiny board. Each thousand becomes 40, so 1001 is 41 and 2002 is 82.
// A run of a copy would else spend nearly all its time on the array. If the number is something else, the proof shows it.
func (x *experimenter) fitted(text string) string {
	const leastLarge, mostLarge, lessPerThousand = 999, 5100, 960
	if !x.hasTinyBoards {
		return text
	}
	tokens, _ := tokensOf(text, x.original.language)
	var smaller edit
	for _, t := range tokens {
		if t.kind != number {
			continue
		}
		if n, _ := strconv.Atoi(t.text); leastLarge <= n && n <= mostLarge {
			thousands := (n + 1) / 1000 // 999 is the last index of a thousand
			smaller.splices = append(smaller.splices, splice{t.start, t.end, strconv.Itoa(n - thousands*lessPerThousand)})
		}
	}
	return smaller.applyTo(text, 0)
}

// build drops the candidates that do not compile.
func (x *experimenter) build(ctx context.Context, all []*candidate) error {
	if x.lab.Build == nil {
		return nil
	}
	for _, c := range all {
		c.isDropped = len(x.hasFailedToBuild) > 0 && x.hasFailedToBuild[c.changedLines()]
	}
	for range mostBuilds {
		copies, members := arrange(all)
		var texts []string
		for _, own := range copies {
			texts = append(texts, withStepLimit(x.fitted(own.text), x.original.language))
		}
		isBuilt, faults, err := x.lab.Build(ctx, texts)
		if isBuilt || err != nil {
			return err
		}
		blamed := blame(faults, copies, members)
		if blamed == nil {
			break
		}
		for _, c := range blamed {
			c.isDropped, x.hasFailedToBuild[c.changedLines()] = true, true
		}
	}
	for _, c := range all {
		c.isDropped = true
	}
	return nil
}

// arrange gives each candidate a copy and a switch. It also returns the candidates of each copy.
func arrange(all []*candidate) (copies []switched, members [][]*candidate) {
	add := func(own switched, inIt ...*candidate) {
		for i, c := range inIt {
			c.copy, c.number = len(copies), i+1
		}
		copies, members = append(copies, own), append(members, inIt)
	}
	for len(all) > 0 {
		base := all[0].base
		slots, ownCopies := base.slots(), 0
		var sharing []*candidate
		for ; len(all) > 0 && all[0].base == base; all = all[1:] {
			switch c := all[0]; {
			case c.isDropped:
			case c.edit.splices != nil && base.slotFor(c.edit, slots) >= 0:
				sharing = append(sharing, c)
			case ownCopies == mostOwnCopies:
				c.isDropped = true
			default:
				ownCopies++
				add(switched{text: c.text()}, c)
			}
		}
		for some := range slices.Chunk(sharing, editsPerCopy) {
			var edits []edit
			for _, c := range some {
				edits = append(edits, c.edit)
			}
			add(base.withSwitches(edits, slots), some...)
		}
	}
	return copies, members
}

// blame returns the candidates on the lines at fault. A copy whose faults lie on no such line is blamed whole.
func blame(faults []Fault, copies []switched, members [][]*candidate) (blamed []*candidate) {
	if faults == nil { // as when linking fails, which only an edit outside any statement can cause
		for i, own := range copies {
			if own.onLine == nil {
				blamed = append(blamed, members[i]...)
			}
		}
		return blamed
	}
	isExplained := map[int]bool{}
	for _, fault := range faults {
		for _, i := range copies[fault.Copy].onLine[fault.Line] {
			blamed, isExplained[fault.Copy] = append(blamed, members[fault.Copy][i]), true
		}
	}
	for _, fault := range faults {
		if !isExplained[fault.Copy] {
			blamed, isExplained[fault.Copy] = append(blamed, members[fault.Copy]...), true
		}
	}
	return blamed
}

// try runs some candidates that are built, a job at a time, and hands each trial to see until see returns true.
func (x *experimenter) try(ctx context.Context, all []*candidate, problems []Problem, isThorough bool, see func(trial) (bool, error)) error {
	all = slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return c.isDropped })
	// A job cannot be stopped halfway, so none may take a large part of the steps.
	const leastJobs = 10
	perJob := int(min(candidatesAJob, 1+mostSteps(x.original.language)/leastJobs/(1+x.fixedSteps)))
	for len(all) > 0 && !x.isSpent() {
		some := all[:min(len(all), perJob)]
		job, copies := x.jobOf(some, problems, isThorough)
		printed, err := x.lab.Run(ctx, job, copies)
		if err != nil {
			return err
		}
		trials := x.readTrials(printed, some)
		if len(trials) < len(some) { // the next candidate has killed the harness
			trials = append(trials, trial{candidate: some[len(trials)]})
			x.restarts++
		}
		for _, t := range trials {
			if isDone, err := see(t); isDone || err != nil {
				return err
			}
		}
		all = all[len(trials):]
	}
	return nil
}

func (x *experimenter) jobOf(some []*candidate, problems []Problem, isThorough bool) (job []byte, copies []string) {
	job = fmt.Appendln(job, count(isThorough), len(problems))
	for _, p := range problems {
		const passesOverTheBoard = 4
		limit := x.fixedSteps + leastStepsARun + stepsACellSkill*int64(p.Rows*p.Cols)*int64(p.Skills+passesOverTheBoard)
		job = append(fmt.Appendln(job, p.Want, limit), p.Lines...)
	}
	job = fmt.Appendln(job, len(some))
	if x.lab.Build == nil {
		copies = []string{x.original.text}
	}
	for _, c := range some {
		if x.lab.Build == nil {
			c.copy, copies = len(copies), append(copies, x.fitted(c.text()))
		}
		if x.lab.Build == nil && c.base.language == run.JavaScript { // the other harnesses count steps themselves
			copies[c.copy] = withStepLimit(copies[c.copy], run.JavaScript)
		}
		job = fmt.Appendln(job, c.copy, c.number)
	}
	return job, copies
}

func (x *experimenter) readTrials(printed string, some []*candidate) (trials []trial) {
	for line := range strings.Lines(printed) {
		_, numbers, isOurs := strings.Cut(line, "rectsum ")
		if !isOurs || !strings.HasSuffix(line, "\n") || len(trials) == len(some) {
			continue
		}
		t := trial{candidate: some[len(trials)]}
		for i, field := range strings.Fields(numbers) {
			switch n, err := strconv.ParseInt(field, 10, 64); {
			case i == 0:
				x.steps += n
			case err == nil:
				t.answers = append(t.answers, n)
			}
		}
		trials = append(trials, t)
	}
	return trials
}
