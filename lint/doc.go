// Package lint finds the mistakes in CRDs that show late or never: a CEL rule that costs
// too much, can be dodged or fails on a missing field, a default that does not apply, a
// typo that is stored, a slip in a rule's logic, a function that an older cluster lacks.
//
//	report, err := lint.Run(lint.Options{MinKubernetes: "1.31"}, pipeline.Files("config/crd"))
//	...
//	fmt.Print(report)
//
// Costs come from the API server's own compiler and limits. A CRD that the server would
// refuse is no error here: each reason is a [Finding].
//
// # Limits
//
// The checks know the CRD alone, not the webhooks and policies that may close a gap in it.
// They follow what a rule says about presence, about equality with constants and about
// small counts, and take any other condition to be able to go either way.
package lint
