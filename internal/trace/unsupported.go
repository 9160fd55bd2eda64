package trace

import (
	"cmp"
	"errors"
	"fmt"
)

// ErrUnsupported is wrapped by every error about what is not simulated.
var ErrUnsupported = errors.New("not simulated")

// Unsupported returns an error that wraps ErrUnsupported.
func Unsupported(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnsupported, fmt.Sprintf(format, args...))
}

// Need is something that a pipeline can be given. Package pipeline documents the needs.
type Need string

// The needs.
const (
	NeedWebhook      Need = "Webhook"
	NeedRBAC         Need = "RBAC"
	NeedBuiltinKinds Need = "BuiltinKinds"
)

// MissingError says what a pipeline lacks to judge a request.
type MissingError struct {
	Need Need
	// Name is the webhook that nobody serves. It is empty for the other needs.
	Name string

	message string
}

func (e *MissingError) Error() string { return ErrUnsupported.Error() + ": " + e.message }

// Unwrap returns ErrUnsupported.
func (*MissingError) Unwrap() error { return ErrUnsupported }

// Remedies words the ways out for a program whose users write no Go.
type Remedies map[Need]string

var inGo = Remedies{
	NeedWebhook:      "serve it with pipeline.WithWebhook, or pass over it with pipeline.SkipWebhooks",
	NeedRBAC:         "import github.com/admitsim/admitsim/builtin and add builtin.RBAC()",
	NeedBuiltinKinds: "import github.com/admitsim/admitsim/builtin and add builtin.Kinds()",
}

// Missing returns a *MissingError that states a problem, and then the way out.
func (r Remedies) Missing(need Need, name, problem string) error {
	return &MissingError{Need: need, Name: name, message: problem + "; " + cmp.Or(r[need], inGo[need])}
}
