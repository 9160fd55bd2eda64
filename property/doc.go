// Package property searches for an object of a custom resource's kind that breaks a promise.
// A table holds the cases that its author foresaw. This finds the others, such as a duration
// that the schema admits and the controller cannot decode.
//
//	func TestAppProperties(t *testing.T) {
//		p := pipelinetest.New(t, pipeline.Load(pipeline.Files("../config/crd/bases")))
//		property.Check(t, p, appv1.GroupVersion.WithKind("App"),
//			property.Decodes(&appv1.App{}), property.SurvivesUpdate(&appv1.App{}), property.Immutable("spec.name"))
//	}
//
// # The search
//
// It gives each field its zero value, each member of its enum, each alternative of its pattern,
// its bounds, the values next to the constants of rules and policies, and those that strain its
// Go type. It repairs the rest of the object until that is admitted. Then it sets fields to equal
// values, and combines them at random. Every object goes through the whole pipeline, with its
// webhooks and policies, as admin. A status that is a subresource is written by an update.
//
// The search is bounded by steps and not by time, and the same input gives the same result. Its
// requests are not shown to [pipeline.Observe], and do not count towards rule coverage.
//
// # Limits
//
// Each finding is an object that was really sent, but finding nothing is no proof. The search
// cannot read the constants in a webhook's code. It learns them from the webhook's messages, finds
// the bounds of numbers and sizes by bisection, and starts from [Samples] if it is given some.
// It does not write through the scale subresource.
package property
