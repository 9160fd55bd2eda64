package expect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// UpdateVariable is the environment variable that asks for writing golden files.
const UpdateVariable = "ADMITSIM_UPDATE_GOLDEN"

// ignored stands for a value that is not compared.
const ignored = "(ignored)"

var serverSetMetadata = []string{
	"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "managedFields", "selfLink",
}

// tokenVolume is the random name of the volume that the ServiceAccount plugin gives a Pod.
var tokenVolume = regexp.MustCompile(`^kube-api-access-[a-z0-9]{5}$`)

// Golden wants the saved object to equal the one in a file, but for the values at ignore.
func Golden(file string, ignore ...string) Matcher {
	ignore = slices.Clone(ignore)
	m := Matcher{name: "Golden", argument: file, places: inAllowed, want: "the object in " + file, mistake: needed("file name", file)}
	m.seesStatus = !slices.ContainsFunc(ignore, func(path string) bool { return strings.TrimPrefix(path, ".") == "status" })
	for _, path := range ignore {
		if m.mistake = errors.Join(m.mistake, checkPath(path)); path == "." {
			m.mistake = errors.New("with the whole object ignored, nothing is compared")
		}
	}
	m.result = func(s *subject) ([]string, error) {
		saved := s.Object()
		if saved == nil {
			return []string{noObject}, nil
		}
		got := s.comparable(saved.Object, ignore)
		differs := func() ([]string, error) {
			want, err := readGolden(file)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return []string{"there is no such file"}, nil
			case err != nil:
				return nil, err
			}
			if s.UpdateGolden && s.showsSecret(want) {
				return []string{"it has a Secret's value in plain text"}, nil
			}
			return s.differences(nil, fieldref.Diff(s.comparable(want, ignore), got)), nil
		}
		if s.UpdateGolden {
			return nil, s.updateGolden(file, got, differs)
		}
		lines, err := differs()
		if len(lines) == 0 {
			return nil, err
		}
		return append(explain.Capped(lines, maxLines-2), "(to write the file, run "+UpdateVariable+"=1 go test, or admitsim test --update)"), nil
	}
	return m
}

// comparable edits out of obj what differs from run to run, and what must not be written down.
func (s *subject) comparable(obj map[string]any, ignore []string) map[string]any {
	u := unstructured.Unstructured{Object: obj}
	var generated []string // the server copies these, as into the labels of a Job
	if uid := u.GetUID(); uid != "" {
		generated = append(generated, string(uid))
	}
	if doc := s.report.Document; s.report.Record.Info.Verb == "create" && doc != nil && doc.Name == "" && u.GetName() != "" && u.GetGenerateName() != "" {
		generated = append(generated, u.GetName())
	}
	for _, field := range serverSetMetadata {
		unstructured.RemoveNestedField(obj, "metadata", field)
	}
	var hidden []fieldref.Path
	for _, text := range ignore {
		path, _, _ := lookUp(obj, text)
		hidden = append(hidden, path)
	}
	masked := s.report.Secret().Value(nil, obj).(map[string]any)
	replace(masked, nil, func(path fieldref.Path, _ any) (string, bool) {
		value, _ := path.Get(obj)
		text, _ := value.(string)
		return ignored, slices.ContainsFunc(hidden, path.HasPrefix) || slices.Contains(generated, text) || tokenVolume.MatchString(text) || isConditionTime(path)
	})
	return masked
}

func (s *subject) showsSecret(written map[string]any) bool {
	return slices.ContainsFunc(fieldref.Diff(written, s.report.Secret().Value(nil, written)), func(c fieldref.Change) bool { return c.Old != ignored })
}

func isConditionTime(path fieldref.Path) bool {
	return len(path) == 4 && path[0].Key == "status" && path[1].Key == "conditions" && path[3].Key == "lastTransitionTime"
}

// replace puts a text in the place of each value below root for which pick has one.
func replace(root any, path fieldref.Path, pick func(fieldref.Path, any) (string, bool)) {
	visit := func(at fieldref.Path, value any) any {
		if text, ok := pick(at, value); ok {
			return text
		}
		replace(value, at, pick)
		return value
	}
	switch root := root.(type) {
	case map[string]any:
		for key, value := range root {
			root[key] = visit(path.Child(key), value)
		}
	case []any:
		for i, value := range root {
			root[i] = visit(path.At(i), value)
		}
	}
}

// UpdateAsked reads UpdateVariable.
func UpdateAsked() (bool, error) {
	value := os.Getenv(UpdateVariable)
	asked, err := strconv.ParseBool(value)
	if err != nil && value != "" {
		return false, fmt.Errorf("%s is %q, and must be 1 or 0", UpdateVariable, value)
	}
	return asked, nil
}
