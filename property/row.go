package property

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// A row is the request and the expectation of a pipelinetest.Case, as Go source. The case fails for
// as long as the bug is there.
type row struct {
	request func() string
	want    string
}

func (r row) source(property, field string) string {
	return fmt.Sprintf("{\n    Name:    %q,\n    Request: %s,\n    Want:    %s,\n},", strings.TrimSpace(property+" "+field), r.request(), r.want)
}

func quote(text string) string {
	if strconv.CanBackquote(text) && textsafe.Line(text) == text {
		return "`" + text + "`"
	}
	return strconv.QuoteToASCII(text)
}

func yamlSource(obj object) string { return "pipeline.YAML(" + quote(example.JSON(plain(obj))) + ")" }

// typedSource reads obj into a Go type when the case runs, so that mending the type mends the case.
func typedSource(t reflect.Type, obj object) string {
	return fmt.Sprintf("pipeline.Edited(&%v{}, func(o *%[1]v) { _ = json.Unmarshal([]byte(%s), o) })", t, quote(example.JSON(plain(obj))))
}

func updateSource(old object, source, subresource string) string {
	if subresource != "" {
		source += fmt.Sprintf(", pipeline.Subresource(%q)", subresource)
	}
	return fmt.Sprintf("pipeline.Update(%s, %s)", yamlSource(old), source)
}

// source returns the request of x.
func (x *exchange) source() string {
	if x.old == nil {
		return "pipeline.Create(" + yamlSource(x.sent) + ")"
	}
	return updateSource(x.old, yamlSource(x.sent), x.subresource)
}

const (
	wantAllowed = "pipelinetest.Allowed()"
	// wantInvalid is for a rule that is still to be written, and whose place and words are not known.
	wantInvalid = "pipelinetest.Denied(pipelinetest.Code(422), pipelinetest.AllowOthers())"
)

func wantDeniedAt(field string) string {
	return fmt.Sprintf("pipelinetest.Denied(pipelinetest.At(%q), pipelinetest.AllowOthers())", cmp.Or(field, "."))
}

// wantAsIn wants the value at path to be saved as obj has it.
func wantAsIn(obj object, path fieldref.Path) string {
	var literal string
	switch value := valueAt(obj, path).(type) {
	case example.Absent:
		return fmt.Sprintf("pipelinetest.Allowed(pipelinetest.Absent(%q))", path)
	case nil:
		literal = "nil"
	default:
		literal = strings.NewReplacer("interface {}(nil)", "nil", "interface {}", "any").Replace(fmt.Sprintf("%#v", value))
	}
	return fmt.Sprintf("pipelinetest.Allowed(pipelinetest.Field(%q, %s))", path, literal)
}
