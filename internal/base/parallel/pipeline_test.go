package parallel

import (
	"runtime"
	"testing"
)

// The race detector sees a helper that takes or works after Close.
func TestCloseWaitsForHelpers(t *testing.T) {
	for threads := 1; threads <= maxThreads; threads++ {
		taken, isClosed := 0, false
		p := NewPipeline(threads, Stages[int]{
			Take: func(job *int) bool {
				runtime.Gosched()
				*job = taken
				taken++
				return false
			},
			Work: func(*int) {
				if isClosed {
					t.Error("a job was done after Close")
				}
			},
		})
		for want := range 100 {
			if job, _ := p.Next(); *job != want {
				t.Fatalf("job %d came in place of %d", *job, want)
			}
		}
		p.Close()
		isClosed = true
		atClose := taken
		for range 100 {
			runtime.Gosched()
		}
		if taken != atClose {
			t.Errorf("%d jobs were taken after Close", taken-atClose)
		}
	}
}

func TestCloseLeavesAHelperThatIsBlocked(t *testing.T) {
	blocked, pipe := make(chan struct{}), make(chan struct{})
	isFirst := true
	p := NewPipeline(2, Stages[int]{
		Take: func(*int) (last bool) {
			if isFirst {
				isFirst = false
				return false
			}
			close(blocked)
			<-pipe
			return true
		},
		Work:     func(job *int) { *job = 7 },
		MayBlock: true,
	})
	if job, _ := p.Next(); *job != 7 {
		t.Errorf("the first job is %d", *job)
	}
	<-blocked
	p.Close()
	close(pipe)
}
