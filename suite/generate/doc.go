// Package generate writes the suite that tests a CRD's rules. The command admitsim generate
// is built on it.
//
//	result, err := generate.Suite(ctx, generate.Options{File: "tests/apps.suite.yaml"}, pipeline.Files("config/crd/bases"))
//	...
//	err = os.WriteFile("tests/apps.suite.yaml", result.YAML, 0o666)
//
// The suite has a small valid object for each served version, and for each rule a case that
// breaks that rule and no other. A bound also gets a case with the last value that it allows, and
// a CEL rule one for each condition that decides it. A few allowed cases pin the defaults, which
// fields are optional, and which lists take duplicates.
// Every case is run before it is kept, and the same input gives the same bytes.
//
// The cases pin what the CRD does today. Whether that is what it should do is for their
// reader to judge.
//
// # Limits
//
// The search counts its steps, and gives a hard rule up: each rule with no case is a [Gap].
// Policies and webhooks take no part.
package generate
