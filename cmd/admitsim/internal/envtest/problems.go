package envtest

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// maxProblems bounds what a controller that retries for ever can print.
const maxProblems = 1000

// Problems tells the user what went wrong, though envtest discards a server's output.
// The zero value keeps no log.
type Problems struct {
	Log string

	mu   sync.Mutex
	told map[string]bool
}

// LogFile returns the log at a path.
func LogFile(path string) safefile.File {
	return safefile.File{Path: path, Foreign: safefile.Marked("a log of admitsim envtest", `\A\S+ admitsim `), Remedy: "give --log another path"}
}

// Report shows a problem and adds it to the log, unless it has done so before.
func (p *Problems) Report(problem error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	message := problem.Error()
	if p.told[message] || len(p.told) == maxProblems {
		return
	}
	if p.told == nil {
		p.told = map[string]bool{}
	}
	p.told[message] = true

	suite, _ := os.Getwd() // go test runs a package in its folder
	line := textsafe.Line(fmt.Sprintf("admitsim as %s in %s: %s", Program(os.Args[0]), suite, message)) + "\n"
	show(line)
	if err := p.record(line); err != nil {
		show("admitsim: " + textsafe.Line(err.Error()) + "\n")
	}
}

func (p *Problems) record(line string) error {
	if p.Log == "" {
		return nil
	}
	file, err := LogFile(p.Log).Append()
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteString(time.Now().Format(time.RFC3339) + " " + line)
	return err
}

// show writes to standard error, or if that is discarded, to where the user is looking.
func show(line string) {
	if !isDiscarded(os.Stderr) {
		_, _ = os.Stderr.WriteString(line) // there is nowhere else to say so
		return
	}
	// It is not kept open, since go test waits for all who can write to a suite's output.
	if screen, err := openScreen(); err == nil {
		defer screen.Close()
		_, _ = screen.WriteString(line)
	}
}
