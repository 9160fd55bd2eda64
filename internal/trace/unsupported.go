package trace

import (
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
	NeedNamespace    Need = "Namespace"
	NeedSnapshot     Need = "Snapshot"
	NeedServiceRange Need = "ServiceRange"
	NeedOwners       Need = "Owners"
	NeedRBAC         Need = "RBAC"
	NeedBuiltinKinds Need = "BuiltinKinds"
)

// Remedies knows how a program's users give what is needed: by an option in Go, or by a flag.
type Remedies struct {
	ByNeed map[Need]string
	// NewError makes a *pipeline.MissingError, which the engine cannot import.
	NewError func(need Need, name, message string) error
}

// Missing returns an error that states a problem, and then the way out.
func (r Remedies) Missing(need Need, name, problem string) error {
	if r.NewError == nil { // a scratch cluster, which no user has configured
		return Unsupported("%s", problem)
	}
	return r.NewError(need, name, problem+"; "+r.ByNeed[need])
}
