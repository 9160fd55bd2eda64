package pipeline

import (
	"maps"

	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/trace"
)

// A MissingError says what a pipeline lacks to judge a request. Find one with errors.As.
type MissingError struct {
	Need Need
	// Name is the webhook, namespace, resource or flag that is needed, if the need has one.
	Name string

	message string
}

func (e *MissingError) Error() string { return ErrUnsupported.Error() + ": " + e.message }

// Unwrap returns [ErrUnsupported].
func (*MissingError) Unwrap() error { return ErrUnsupported }

// A Need is something that a pipeline can be given. Later releases may add more.
type Need string

// The needs.
const (
	// NeedWebhook is a handler or an address for a webhook that applies to the request, or for
	// a loaded policy of Kyverno or Gatekeeper.
	NeedWebhook = Need(trace.NeedWebhook)
	// NeedNamespace is the request's Namespace, whose labels a policy or a webhook depends on.
	NeedNamespace = Need(trace.NeedNamespace)
	// NeedSnapshot is something that a [Snapshot] did not read.
	NeedSnapshot = Need(trace.NeedSnapshot)
	// NeedServiceRange is the cluster's range of Service addresses.
	NeedServiceRange = Need(trace.NeedServiceRange)
	// NeedOwners is the managedFields of an export that package check takes as an old object.
	NeedOwners = Need(trace.NeedOwners)
	// NeedRBAC is builtin.RBAC.
	NeedRBAC = Need(trace.NeedRBAC)
	// NeedBuiltinKinds is builtin.Kinds.
	NeedBuiltinKinds = Need(trace.NeedBuiltinKinds)
)

// WithRemedy words the way out that ends the message of a [MissingError], in place of the
// Go option. A command names its own flag this way, also in the answers that clients get.
func WithRemedy(need Need, remedy string) Option {
	return option(func(s *settings.Settings) error {
		worded := map[trace.Need]string{}
		maps.Copy(worded, s.Remedies.ByNeed)
		worded[trace.Need(need)], s.Remedies.ByNeed = remedy, worded
		return nil
	})
}

var inGo = trace.Remedies{
	ByNeed: map[trace.Need]string{
		trace.NeedWebhook:      "serve it with pipeline.WithWebhook, or pass over it with pipeline.SkipWebhooks",
		trace.NeedNamespace:    "load that Namespace, with the labels that it has in your cluster",
		trace.NeedSnapshot:     "load what is missing or take a snapshot that has it, or go on without it with pipeline.SkipUnread",
		trace.NeedServiceRange: "give it with builtin.ServiceClusterIPRange, or load the ServiceCIDR",
		trace.NeedOwners:       "export it with kubectl get --show-managed-fields, or give the last manifests",
		trace.NeedRBAC:         "import github.com/admitsim/admitsim/builtin and add builtin.RBAC()",
		trace.NeedBuiltinKinds: "import github.com/admitsim/admitsim/builtin and add builtin.Kinds()",
	},
	NewError: func(need trace.Need, name, message string) error { return &MissingError{Need(need), name, message} },
}
