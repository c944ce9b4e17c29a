package scores

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// play reads batches, in which s is a box with a score and - one without, and tells what each lack and batch meant.
func play(in *Input, batches string, startedTogether bool) string {
	var told []string
	first := in.StartBatch()
	for i, boxes := range strings.Fields(batches) {
		b := in.StartBatch()
		if startedTogether {
			b = first
		}
		for _, box := range boxes {
			if box == 's' {
				b.SeeScore()
				continue
			}
			lack := b.SeeLack()
			told = append(told, [...]string{"harmless", "assumed", "invalid"}[lack])
			if lack == Assumed && b.FirstFault == nil {
				b.FirstFault = errors.New(fmt.Sprint("batch", i))
			}
		}
		lesson := in.Learn(&b)
		if lesson.IsFirstScore {
			told = append(told, fmt.Sprint("first:", lesson.EarlierFault))
		}
		if lesson.MustRefill {
			told = append(told, "refill")
		}
	}
	return fmt.Sprint(told, in.IsOpen(), in.HasOnlyUnscored())
}

func TestStates(t *testing.T) {
	for _, c := range []struct {
		name, batches             string
		ruledOut, startedTogether bool
		want                      string
	}{
		{name: "no boxes", want: "[] true false"},
		{name: "no scores", batches: "- -", want: "[assumed assumed] true true"},
		{name: "no room for any", batches: "- -", ruledOut: true, want: "[harmless harmless] false false"},
		{name: "a lack after a score", batches: "s -", want: "[first:<nil> invalid] false false"},
		{name: "a score after lacks", batches: "- - s s", want: "[assumed assumed first:batch0] false false"},
		{name: "both in one batch", batches: "-s", want: "[assumed first:<nil> refill] false false"},
		{name: "a batch filled ahead", batches: "s -", startedTogether: true, want: "[first:<nil> assumed refill] false false"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var in Input
			if c.ruledOut {
				in.RuleOut()
			}
			if got := play(&in, c.batches, c.startedTogether); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAScoreThatWasSeenIsNotRuledOut(t *testing.T) {
	var in Input
	play(&in, "s", false)
	in.RuleOut()
	if b := in.StartBatch(); b.SeeLack() != Invalid {
		t.Error("a lack after a score is not invalid")
	}
}
