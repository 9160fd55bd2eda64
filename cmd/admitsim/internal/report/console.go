package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	// progressAfter keeps a short run free of flicker.
	progressAfter = 500 * time.Millisecond
	progressEvery = 100 * time.Millisecond
	eraseLine     = "\r\x1b[K"
)

// ErrOutput is wrapped by the error of a write that failed.
var ErrOutput = errors.New("writing the output")

// console keeps stdout, stderr and the progress line from writing over each other.
type console struct {
	stdout, stderr *stream

	mu sync.Mutex
	// last is the only stream that may hold unwritten text.
	last *stream
	err  error

	progress *time.Timer
	done     int
	drawn    bool
}

// A stream is stdout or stderr. Each print ends a line.
type stream struct {
	console          *console
	buffer           *bufio.Writer
	terminal, colour bool
}

func newConsole(stdout, stderr io.Writer) *console {
	c := &console{}
	c.stdout, c.stderr = c.newStream(stdout), c.newStream(stderr)
	c.last = c.stdout
	return c
}

func (c *console) newStream(w io.Writer) *stream {
	file, ok := w.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return &stream{console: c, buffer: bufio.NewWriter(w), terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == ""}
}

func (s *stream) print(text string) {
	c := s.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if s.terminal {
		c.erase()
	}
	c.write(s, text)
}

func (c *console) write(s *stream, text string) {
	if c.last != s {
		c.keep(c.last.buffer.Flush())
		c.last = s
	}
	_, err := s.buffer.WriteString(text)
	if c.keep(err); s.terminal || s == c.stderr {
		c.keep(s.buffer.Flush())
	}
}

func (c *console) keep(err error) {
	if c.err == nil && err != nil {
		c.err = fmt.Errorf("%w: %w", ErrOutput, err)
	}
}

func (c *console) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keep(c.last.buffer.Flush())
	return c.err
}

// advance counts an entry, and reports whether the output still works.
func (c *console) advance() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done++
	return c.err
}

func (c *console) showProgress(total int, what string) {
	if !c.stderr.terminal {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.progress = time.AfterFunc(progressAfter, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.progress != nil {
			c.write(c.stderr, fmt.Sprintf("%s%d of %d %s", eraseLine, c.done, total, what))
			c.drawn = true
			c.progress.Reset(progressEvery)
		}
	})
}

func (c *console) stopProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.progress != nil {
		c.progress.Stop()
		c.progress = nil
	}
	c.erase()
}

func (c *console) erase() {
	if c.drawn {
		c.write(c.stderr, eraseLine)
		c.drawn = false
	}
}
