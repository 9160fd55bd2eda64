package suite

import (
	"slices"
	"sync"

	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/internal/manifest"
)

// Files returns what the suite reads: its own file, those of its sources, and its golden
// files. It covers the cases that a caller has dropped too.
func (s *Suite) Files() []string { return append(s.inputs(), s.goldens...) }

func (s *Suite) inputs() []string {
	names, _ := manifest.FindFiles(s.patterns...).Names() // the case that reads a missing file says so
	return append(names, s.File)
}

// runTogether keeps each suite's update of golden files away from the files of them all.
func runTogether(incomplete bool, suites ...*Suite) {
	suites = slices.Clone(suites)
	run := &expect.Run{Incomplete: incomplete, Inputs: sync.OnceValue(func() (inputs []string) {
		for _, s := range suites {
			inputs = append(inputs, s.inputs()...)
		}
		return inputs
	})}
	for _, s := range suites {
		s.run = run
	}
}
