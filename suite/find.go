package suite

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
)

// Read reads the suites at paths, which are files, globs, and folders with the folders
// in them. Beside an error, which [pipeline.Problems] splits, it returns the suites that
// could be read.
//
// A file that is named outright must be a suite. In a folder, fixtures are passed over,
// but a file that is named *.suite.yaml or has the marks of a suite must be one, so a
// misspelt header is reported. A path that leads to no suite is an error.
func Read(paths ...string) ([]*Suite, error) {
	if len(paths) == 0 {
		return nil, errors.New("no path to a suite is given")
	}
	var (
		suites []*Suite
		errs   []error
		seen   = map[string]bool{}
	)
	for _, path := range paths {
		names, err := manifest.FindTree(path).Names()
		found := err != nil
		errs = append(errs, err)
		for _, name := range names {
			data, text, err := manifest.ReadText(name)
			if err == nil && name != filepath.ToSlash(path) && !meantAsSuite(name, text) {
				continue
			}
			found = true
			identity, _ := filepath.Abs(name)
			if err != nil || seen[identity] {
				errs = append(errs, err)
				continue
			}
			seen[identity] = true
			if s, err := Parse(name, data); err != nil {
				errs = append(errs, err)
			} else {
				suites = append(suites, s)
			}
		}
		if !found {
			errs = append(errs, &manifest.Error{
				Position: manifest.Position{File: path},
				Err:      fmt.Errorf("found no suite; one starts with apiVersion: %s and kind: %s", apiVersion, kind),
			})
		}
	}
	err := errors.Join(errs...)
	runTogether(err != nil, suites...)
	return suites, err
}

// The marks are looked for in the text, since a broken suite must be told from a fixture
// that is broken on purpose.
var (
	suiteName  = regexp.MustCompile(`(^|[._-])suite\.(yaml|yml|json)$`)
	ourVersion = regexp.MustCompile(`(?im)(^[ \t{]*|")apiVersion["']?\s*:\s*["']?admitsim/`)
	suiteKind  = regexp.MustCompile(`(?im)(^|")kind["']?\s*:\s*["']?suite\b`)
	casesKey   = regexp.MustCompile(`(?m)(^cases|"cases")\s*:`)
	wantKey    = regexp.MustCompile(`\bwant["']?\s*:`)
)

func meantAsSuite(name, text string) bool {
	if suiteName.MatchString(strings.ToLower(filepath.Base(name))) || ourVersion.MatchString(text) {
		return true
	}
	return casesKey.MatchString(text) && slices.ContainsFunc([]*regexp.Regexp{suiteKind, wantKey}, func(mark *regexp.Regexp) bool { return mark.MatchString(text) })
}
