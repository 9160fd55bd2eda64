package builtin_test

import (
	"os"
	"path"
	"regexp"
	"slices"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/pipeline"
)

// wordingFile says which part of a real server uses which words.
const wordingFile = "testdata/wording.yaml"

var (
	byWebhook = regexp.MustCompile(`(?:admission|failed calling) webhook "([^"]+)"`)
	byPolicy  = regexp.MustCompile(`(?:(ValidatingAdmissionPolicy)|^policy) '([^']+)' (?:with binding '([^']+)' )?denied request`)
	// serverOwnFields are checked by the server's Go code: an object's metadata, and the paths of its scale.
	serverOwnFields = regexp.MustCompile(`^(kind|apiVersion)$|^\.|(^|\.)metadata($|\.)`)
)

type wordingTables struct {
	Refusers []refuser        `json:"refusers"`
	Keywords []keywordWording `json:"keywords"`
}

type refuser struct {
	Says         *regexp.Regexp `json:"says"`
	Subresources []string       `json:"subresources"`
	Stage        pipeline.Stage `json:"stage"`
	Source       string         `json:"source"`
}

func (r refuser) fits(s sentStep) bool {
	return !slices.Contains(s.disabledPlugins, r.Source) && (r.Subresources == nil || slices.Contains(r.Subresources, path.Base(s.step.Subresource)))
}

type keywordWording struct {
	Says     *regexp.Regexp `json:"says"`
	Keyword  string         `json:"keyword"`
	OnHolder bool           `json:"onHolder"`
}

var wording = sync.OnceValue(func() (tables wordingTables) {
	text, err := os.ReadFile(wordingFile)
	if err == nil {
		err = yaml.UnmarshalStrict(text, &tables)
	}
	if err != nil {
		panic(err)
	}
	return tables
})
