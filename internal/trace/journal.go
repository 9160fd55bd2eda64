// Package trace records what happens to one request while it is served. It
// keeps snapshots and closures, which cost little; turning them into a trace is
// put off until somebody asks, and cannot change the verdict.
package trace

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	auditinternal "k8s.io/apiserver/pkg/apis/audit"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// Reader reads the objects of the resource that a request was for.
type Reader interface {
	// View returns an object as JSON in the version of the request, or nil.
	View(runtime.Object) map[string]any
	// Unknown returns the fields of an encoded object that decoding drops.
	Unknown(data []byte) []string
	// Undecodable returns the value in obj for which decoding failed with a message.
	Undecodable(obj map[string]any, message string) fieldref.Path
	// Schema returns the kind's OpenAPI schema, or nil.
	Schema() *spec.Schema
	// Siblings returns the fields that may stand where the field at path does.
	Siblings(path string, obj map[string]any) []string
}

// Record is what is known of a request.
type Record struct {
	Info        *request.RequestInfo
	Kind        schema.GroupVersionKind
	Reader      Reader // nil if the request got to no resource
	Custom      bool   // the resource is a CRD's
	DryRun      bool
	ContentType string
	Body        []byte
	// Input is the encoded object that the decoder was given, a patch applied.
	Input []byte
	// Old is the stored object that an update or a delete found.
	Old runtime.Object
	// Decoded, Mutated and Prepared are the object after those stages. A mutation
	// that never ran leaves Mutated nil.
	Decoded, Mutated, Prepared runtime.Object
	// Secrets return those that the request read, whose values a message may quote: the
	// stored one that it is for, and the parameters of policies.
	Secrets []func() map[string]any
	// Schema is the schema that judged a custom resource, which is then Prepared.
	Schema Origin

	Code     int
	Header   http.Header
	Response []byte
	Audit    *auditinternal.Event

	// Caveats are the assumptions that could change the verdict, and that the user has accepted.
	Caveats []Assumption
	// Unjudged says why the response is no verdict.
	Unjudged error

	assumptions []Assumption
	reached     Stage
	refusal     Step
	steps       []func() []Step
	// attempt is where the steps start that a retry of the write runs again.
	attempt int
}

// Reached returns the last stage that was entered.
func (r *Record) Reached() Stage { return r.reached }

// Refusal returns the step in which a refused request ended: the one that was recorded,
// or else the stage that the request was in.
func (r *Record) Refusal() Step {
	return Step{Stage: cmp.Or(r.refusal.Stage, r.reached), Source: r.refusal.Source, Outcome: Denied}
}

// Steps works out the steps that were recorded.
func (r *Record) Steps() []Step {
	var steps []Step
	for _, explain := range r.steps {
		steps = append(steps, explain()...)
	}
	return steps
}

// Journal is a Record that is being written. A handler's goroutine outlives a
// request that timed out, hence the lock.
type Journal struct {
	// Direct is set for a request from Admit, which no client is waiting on.
	Direct bool
	// Done, if set, is given the finished record, before a client has the answer to a write.
	Done func(*Record)
	// Remedies words the error for an assumption that mattered.
	Remedies Remedies

	mu     sync.Mutex
	record Record
}

// Edit changes the record.
func (j *Journal) Edit(change func(*Record)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.record)
}

// Record returns the record as it is now.
func (j *Journal) Record() *Record {
	j.mu.Lock()
	defer j.mu.Unlock()
	record := j.record
	record.steps = slices.Clone(record.steps)
	return &record
}

// Finish returns the record of a request that has been served.
func (j *Journal) Finish() *Record {
	record := j.Record()
	if j.Done != nil {
		j.Done(record)
	}
	return record
}

// Add records a step.
func (j *Journal) Add(step Step) { j.Later(func() []Step { return []Step{step} }) }

// Later records steps that are worked out on demand, from what no longer changes.
func (j *Journal) Later(explain func() []Step) {
	j.Edit(func(r *Record) { r.steps = append(r.steps, explain) })
}

// Converted records a conversion, in whichever stage needed it. Those of a read
// are not kept, since a watch would pile them up.
func (j *Journal) Converted(explain func() Step) {
	j.Edit(func(r *Record) {
		if r.Info == nil || !IsWrite(r.Info) {
			return
		}
		stage := r.reached
		r.steps = append(r.steps, func() []Step {
			step := explain()
			step.Stage = stage
			return []Step{step}
		})
	})
}

// IsWrite reports whether a request goes down the write path. A connection does, even by GET.
func IsWrite(info *request.RequestInfo) bool {
	return info.IsResourceRequest && info.Verb != "get" && info.Verb != "list" && info.Verb != "watch" || IsConnect(info)
}

// IsConnect reports whether a request is for a connection to a pod, a service or a node.
func IsConnect(info *request.RequestInfo) bool {
	return info.APIGroup == "" && slices.Contains([]string{"attach", "exec", "portforward", "proxy"}, info.Subresource)
}

// Enter records that a stage has begun.
func (j *Journal) Enter(stage Stage) { j.Edit(func(r *Record) { r.reached = stage }) }

// Read records a Secret that the request has read. It is decoded on demand.
func (j *Journal) Read(secret func() map[string]any) {
	j.Edit(func(r *Record) { r.Secrets = append(r.Secrets, secret) })
}

// Refuse records who refused the request. The source may be empty.
func (j *Journal) Refuse(stage Stage, source string) {
	j.Edit(func(r *Record) { r.refusal = Step{Stage: stage, Source: source} })
}

// Attempt comes before admission. The server starts over when another write came
// first, and only the last attempt counts.
func (j *Journal) Attempt(decoded, old runtime.Object, dryRun bool) {
	j.Edit(func(r *Record) {
		if r.reached == Decode {
			r.attempt = len(r.steps)
		}
		r.steps, r.DryRun = r.steps[:r.attempt], dryRun
		r.Decoded, r.Old, r.Mutated, r.Prepared, r.refusal = decoded, old, nil, nil, Step{}
	})
}

// Abandon records that no verdict can be given, and returns err. It is for what a request cannot
// go on without; see [Journal.Assume] for the rest.
func (j *Journal) Abandon(err error) error {
	j.Edit(func(r *Record) {
		if r.Unjudged == nil {
			r.Unjudged = err
		}
	})
	return err
}

// Err returns the first error that Abandon was given.
func (j *Journal) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.record.Unjudged
}

type contextKey struct{}

// With returns a context that carries j.
func With(ctx context.Context, j *Journal) context.Context {
	return context.WithValue(ctx, contextKey{}, j)
}

// In reports whether ctx belongs to a request.
func In(ctx context.Context) bool { return ctx.Value(contextKey{}) != nil }

// From returns the request's journal. Outside a request it returns a new one,
// which nobody reads.
func From(ctx context.Context) *Journal {
	if j, ok := ctx.Value(contextKey{}).(*Journal); ok {
		return j
	}
	return &Journal{}
}
