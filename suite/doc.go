// Package suite reads and runs tests that are written in YAML. The command admitsim test
// and pipelinetest.RunSuites are both built on it.
//
//	apiVersion: admitsim/v1
//	kind: Suite
//	load: ../config/crd/bases
//	cases:
//	  - name: too many replicas
//	    object:
//	      base: ../config/samples/app.yaml
//	      patch: {spec: {replicas: 99}}
//	    want:
//	      denied: {at: spec.replicas}
//
// Paths are relative to the suite's file. An unknown key is an error, and so is finding
// no case. docs/reference/suites.md describes the format, and docs/suite.schema.json is its JSON
// Schema.
//
// The package does not import builtin. For built-in kinds, pass builtin.Kinds() in
// [Options].
package suite
