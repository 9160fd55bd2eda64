// Package diff says whether a change to a set of CRDs is safe.
//
//	report, err := diff.Compare(ctx, pipeline.Files("deployed"), pipeline.Files("config/crd/bases"))
//	...
//	fmt.Println(report)
//	if report.Class() != diff.Safe { ... }
//
// Each [Finding] is one change, with what it does to a new create and to an object
// that is already stored; because of ratcheting the two often differ. Where a small
// example can be built, the finding has a [Proof]: requests that were run through a
// pipeline with the old CRD and one with the new. With [Objects], an export from a
// cluster is replayed as well.
//
// A change is [Safe] only by an argument that covers every object. Finding no
// counter-example is not one: that leaves the change [NotJudged].
//
// # Limits
//
// The question is what the API server does. What a controller or a typed client
// makes of a new enum value or a wider type is not known here. Conversion webhooks are
// never called: each version of such a CRD is judged by itself.
package diff
