// Package progress owns standard error: it writes notes and errors and, on a
// terminal, a line that shows how long work is getting on.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/rectsum/rectsum/internal/base/phrase"
)

const (
	quietFor = time.Second
	interval = time.Second / 8
)

// Meter is safe for concurrent use.
type Meter struct {
	mutex   sync.Mutex
	out     io.Writer
	started time.Time
	timer   *time.Timer // nil if nothing is to be drawn
	drawn   int         // the length of the line on the screen

	stage       string
	done, total int64
	notes       notes
}

// New returns a Meter that draws only if out is a terminal.
func New(out io.Writer, isTerminal bool) *Meter {
	m := &Meter{out: out, started: time.Now()}
	if isTerminal {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.timer = time.AfterFunc(quietFor, m.draw)
	}
	return m
}

// Stage writes the notes, and names the work from now on. Nothing is drawn while the name is empty.
func (m *Meter) Stage(name string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if name != m.stage {
		m.writeNotes()
		m.erase()
	}
	m.stage, m.done, m.total = name, 0, 0
}

// Bytes tells how much has been read, of a total that is 0 if it is not known.
func (m *Meter) Bytes(done, total int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done, m.total = done, total
}

// Fraction tells how much of the stage is done.
func (m *Meter) Fraction(done float64) { m.Bytes(int64(1000*done), 1000) }

// Say writes a line of its own, with any text from an input made harmless.
func (m *Meter) Say(format string, args ...any) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.say(fmt.Sprintf(format, args...))
}

func (m *Meter) say(line string) {
	m.erase()
	fmt.Fprintf(m.out, "rectsum: %s\n", phrase.Printable(line))
}

// Quote writes another program's lines, made harmless too.
func (m *Meter) Quote(lines []string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.erase()
	for _, line := range lines {
		fmt.Fprintln(m.out, phrase.Printable(line))
	}
}

// Stop writes the notes, and erases the line for good.
func (m *Meter) Stop() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.writeNotes()
	m.erase()
	if m.timer != nil {
		m.timer.Stop()
		m.timer = nil
	}
}

func (m *Meter) draw() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.timer == nil {
		return
	}
	m.timer.Reset(interval)
	if m.stage == "" {
		return
	}
	line := "rectsum: " + m.stage
	if m.total > 0 {
		line += fmt.Sprintf(" %d%%", min(100, 100*m.done/m.total))
	} else if m.done > 0 {
		line += fmt.Sprintf(" %d MB", m.done/1e6)
	}
	line += fmt.Sprintf(" (%d s)", time.Since(m.started)/time.Second)
	m.drawn = max(m.drawn, len(line))
	fmt.Fprintf(m.out, "\r%-*s", m.drawn, line)
}

// erase uses spaces, which every terminal understands.
func (m *Meter) erase() {
	if m.drawn > 0 {
		fmt.Fprintf(m.out, "\r%s\r", strings.Repeat(" ", m.drawn))
		m.drawn = 0
	}
}
