package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyLongWorkOnATerminalIsShown(t *testing.T) {
	const note = "rectsum: a\\x1b[2Jb\n"
	const drawn = "\rrectsum: adding 50% (1 s)\r" + "                         " + "\r"
	for _, c := range []struct {
		terminal bool
		work     time.Duration
		want     string
	}{{true, 900 * time.Millisecond, note}, {false, time.Minute, note}, {true, 1100 * time.Millisecond, drawn + note}} {
		synctest.Test(t, func(t *testing.T) { // on a fake clock
			var out strings.Builder
			m := New(&out, c.terminal)
			m.Stage("adding")
			m.Fraction(0.5)
			time.Sleep(c.work)
			m.Say("%s", "a\x1b[2Jb")
			m.Stop()
			if time.Sleep(time.Minute); out.String() != c.want {
				t.Errorf("%+v: got %q", c, out.String())
			}
		})
	}
}
