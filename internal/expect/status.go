package expect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var statusPath = fieldref.Path{}.Child("status")

// compareStatus fails an update whose edit to the status the server dropped without judging it,
// unless a matcher looks at what became of the status.
func (e Expectation) compareStatus(s *subject) []difference {
	if slices.ContainsFunc(e.others, func(m Matcher) bool { return m.seesStatus }) {
		return nil
	}
	dropped := s.droppedStatus()
	if len(dropped) == 0 {
		return nil
	}
	return []difference{{want: []string{"an edit to the status sent to the subresource status, or an assertion on the status"}, got: dropped}}
}

func (s *subject) droppedStatus() (lines []string) {
	record := s.report.Record
	if record.Info.Subresource != "" || record.Old == nil || record.Decoded == nil || !s.statesStatus() {
		return nil
	}
	old, _ := statusPath.Get(record.Reader.View(record.Old))
	sent, _ := statusPath.Get(record.Reader.View(record.Decoded))
	judged, _ := statusPath.Get(s.report.Judged())
	for _, change := range fieldref.Diff(old, sent) {
		kept, _ := change.Path.Get(judged)
		if reflect.DeepEqual(kept, change.Old) && (!isBlank(change.Old, false) || !isBlank(change.New, false)) {
			lines = append(lines, "the edit to "+slices.Concat(statusPath, change.Path).String()+" was dropped, and not validated")
		}
	}
	return lines
}

// statesStatus is false for a manifest that leaves the status to the server, as most do. A Go
// object does that with the zero value.
func (s *subject) statesStatus() bool {
	doc := s.report.Document
	if doc == nil {
		return false
	}
	if record := s.report.Record; record.Info.Verb == "patch" && !strings.HasPrefix(record.ContentType, "application/apply-patch") {
		return true // it starts from the stored status
	}
	status, _ := statusPath.Get(doc.Object())
	return !isBlank(status, doc.Position().Line == 0)
}

// isBlank reports whether decoded JSON holds no value, or with orZero, none but false, 0 and "".
func isBlank(value any, orZero bool) bool {
	switch value := value.(type) {
	case nil:
		return true
	case map[string]any:
		for _, child := range value {
			if !isBlank(child, orZero) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return orZero && reflect.ValueOf(value).IsZero()
}

func isInStatus(path string) bool {
	parsed, _ := fieldref.Parse(path)
	return parsed.HasPrefix(statusPath)
}
