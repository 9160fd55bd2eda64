package apiserver

import (
	"context"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	auditinternal "k8s.io/apiserver/pkg/apis/audit"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"k8s.io/apiserver/pkg/audit"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/endpoints/filters"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/admitsim/admitsim/internal/trace"
)

// withAudit makes upstream's filter anew each time, because neither its sink nor
// its policy is given a context.
func withAudit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		a := auditor{req.Context()}
		filters.WithAudit(next, a, a, isLongRunning).ServeHTTP(w, req)
	})
}

func isLongRunning(_ *http.Request, info *request.RequestInfo) bool {
	return info.Verb == "watch" || trace.IsConnect(info)
}

// auditor is the audit policy and the audit sink of one request.
type auditor struct{ ctx context.Context }

func (a auditor) EvaluatePolicyRule(attributes authorizer.Attributes) audit.RequestAuditConfig {
	if policy := From(a.ctx).config.AuditPolicy; policy != nil {
		return policy.EvaluatePolicyRule(attributes)
	}
	return audit.RequestAuditConfig{Level: auditinternal.LevelMetadata, OmitStages: []auditinternal.Stage{auditinternal.StageRequestReceived}}
}

func (a auditor) ProcessEvents(events ...*auditinternal.Event) bool {
	for _, event := range events {
		event := event.DeepCopy() // upstream goes on writing to it
		trace.From(a.ctx).Edit(func(r *trace.Record) { r.Audit = event })
		if log := From(a.ctx).AuditLog; log != nil {
			external, err := AuditEvent(event)
			if err != nil {
				return false
			}
			log(external)
		}
	}
	return true
}

// AuditEvent returns an event as audit.k8s.io/v1.
func AuditEvent(event *auditinternal.Event) (runtime.Object, error) {
	return audit.Scheme.ConvertToVersion(event, auditv1.SchemeGroupVersion)
}
