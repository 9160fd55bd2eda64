package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"k8s.io/apiserver/pkg/audit/policy"
	kjson "sigs.k8s.io/json"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// An Option configures a [Pipeline]. The order of options matters only among
// functions, which run in the order in which they are given.
type Option settings.Option

func option(apply func(*settings.Settings) error) Option { return Option(settings.New(apply)) }

// Load puts objects in the cluster, in any order: CRDs, webhook configurations,
// policies, bindings, parameters, Namespaces, and with package builtin any kind.
//
// They are defaulted and validated as the server does it, and an unknown field is
// an error, but they pass through no admission. They keep their status and their
// timestamps. One that names an object of the server's own, such as the namespace
// default, replaces it.
//
// An export counts as stored, and is not validated again. It is an object that has a
// UID, and a creationTimestamp or a resourceVersion.
func Load(srcs ...Source) Option {
	srcs = slices.Clone(srcs)
	return option(func(s *settings.Settings) error {
		for _, src := range srcs {
			s.Pending = append(s.Pending, source.Source(src).Read)
		}
		return nil
	})
}

// WithScheme finds the apiVersion and kind of the typed objects given to [Objects].
func WithScheme(scheme *runtime.Scheme) Option {
	return option(func(s *settings.Settings) error {
		if scheme == nil {
			return errors.New("WithScheme: the scheme is nil")
		}
		s.Schemes = append([]*runtime.Scheme{scheme}, s.Schemes...)
		return nil
	})
}

// AssumeControllers says whether the cluster is one whose controllers have done
// their work. In such a cluster a namespace that was not loaded exists, unlabelled,
// and so do its default ServiceAccount, the usage of its quotas and the rules of
// aggregated ClusterRoles. The trace says what was assumed. If labels on that namespace
// could make a policy or a webhook refuse or change the object, there is no verdict.
//
// By default [Pipeline.Admit] assumes that and a [Cluster], like envtest, does not.
// This option decides it for both.
func AssumeControllers(assume bool) Option {
	return option(func(s *settings.Settings) error {
		s.Working = &assume
		return nil
	})
}

// Observe calls a function with each verdict of the pipeline, its variants and their
// clusters: on a request to Admit, on a client's write, and on the Pod of a workload. It is
// called before the request returns, and must be safe for concurrent use.
func Observe(observe func(*Result)) Option {
	return option(func(s *settings.Settings) error {
		if observe == nil {
			return errors.New("the function given to Observe is nil")
		}
		s.Observers = append(slices.Clip(s.Observers), func(report *explain.Report) { observe(&Result{explain.Hold(report)}) })
		return nil
	})
}

// WithAuditPolicy shapes the audit events by an audit.k8s.io/v1 Policy. Without one,
// each request has one event, at the level Metadata.
func WithAuditPolicy(src Source) Option {
	return option(func(s *settings.Settings) error {
		doc, err := source.Source(src).One(nil)
		if err != nil {
			return err
		}
		if apiserver.KindOf(doc) != auditv1.SchemeGroupVersion.WithKind("Policy") {
			return apiserver.Problem(doc, fmt.Errorf("it is not an %s Policy", auditv1.SchemeGroupVersion))
		}
		decode := func(data []byte) error {
			unknown, err := kjson.UnmarshalStrict(data, &auditv1.Policy{})
			return errors.Join(append(unknown, err)...)
		}
		if err := decode(doc.JSON()); err != nil {
			return apiserver.Locate(doc, &api.DecodeError{Path: api.Undecodable(doc.Object(), err.Error(), decode), Err: err})
		}
		loaded, err := policy.LoadPolicyFromBytes(doc.JSON())
		if err != nil {
			return apiserver.Locate(doc, err)
		}
		s.AuditPolicy = policy.NewPolicyRuleEvaluator(loaded)
		return nil
	})
}
