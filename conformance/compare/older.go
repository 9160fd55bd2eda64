package compare

import (
	"encoding/json"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/internal/upstream"
)

var sourceLine = regexp.MustCompile(`\.go:\d+`)

// isNewerWording reports whether two answers differ only as docs/differences.md says that an
// older release's may: in why a built-in kind is refused, or in a line of the server's source.
// The status code, the warnings, the webhooks' reviews and the stored object must be the same.
func isNewerWording(step replay.Step, want, got replay.Answer) bool {
	var kind metav1.TypeMeta
	if upstream.Current() == upstream.Newest || want.Admitted() || json.Unmarshal(step.Object, &kind) != nil {
		return false
	}
	isCustom := strings.Contains(kind.APIVersion, "example.com/")
	if isCustom && (want.Message() == got.Message() || sourceLine.ReplaceAllString(want.Message(), "") != sourceLine.ReplaceAllString(got.Message(), "")) {
		return false
	}
	want.Body, got.Body = nil, nil
	return replay.Equal(want, got)
}
