package solution

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rectsum/rectsum/internal/teach/mend"
)

// pacerWith has jobs of 250 tries.
func pacerWith(aTry time.Duration) *pacer {
	return &pacer{runJob: func(ctx context.Context, _ []byte, _ []string) (printed string, _ error) {
		for range 250 {
			select {
			case <-ctx.Done():
				return printed, ctx.Err()
			case <-time.After(aTry):
				printed += "rectsum 1 x\n"
			}
		}
		return printed, nil
	}}
}

func TestOnlySlowTriesRunOutOfTime(t *testing.T) {
	for _, c := range []struct {
		aTry, wantTime time.Duration
		wantErr        error
	}{
		{2 * time.Millisecond, 30 * time.Second, nil},
		{30 * time.Millisecond, 10500 * time.Millisecond, mend.ErrOutOfTime},
		{300 * time.Millisecond, 10 * time.Second, mend.ErrOutOfTime},
	} {
		synctest.Test(t, func(t *testing.T) { // whose clock jumps ahead when all are waiting
			p, started := pacerWith(c.aTry), time.Now()
			printed, err := p.run(t.Context(), nil, nil)
			if printed == "" || err != nil {
				t.Errorf("%v a try: the first job gave %q, %v", c.aTry, printed, err)
			}
			for jobs := 1; jobs < 60 && err == nil; jobs++ {
				_, err = p.run(t.Context(), nil, nil)
			}
			if took := time.Since(started); !errors.Is(err, c.wantErr) || took != c.wantTime {
				t.Errorf("%v a try: %v after %v", c.aTry, err, took)
			}
		})
	}
}
