package pipeline

import "github.com/admitsim/admitsim/internal/trace"

// A Stage is a part of the write path.
type Stage string

// The stages, in the order in which the API server runs them. A request stops after
// the first stage that refuses it, except that OpenAPI and CEL report together.
const (
	// StageAuthorize decides whether the user may send the request. Every user may,
	// unless builtin.RBAC is on.
	StageAuthorize = Stage(trace.Authorize)

	// StageDecode finds the resource and the stored object, reads the body, and applies
	// a patch. For server-side apply that is where fields conflict.
	StageDecode = Stage(trace.Decode)

	// StagePrune drops the fields that the schema does not have (package pruning).
	// The server warns of them, or under Strict refuses them, as server-side apply
	// always does.
	StagePrune = Stage(trace.Prune)

	// StageDefault fills in defaults (package defaulting). Then the field manager
	// records who set what.
	StageDefault = Stage(trace.Default)

	// StageMutate runs the in-tree plugins, the mutating policies, the mutating
	// webhooks and each [WithMutator]. They see the object pruned and defaulted. After
	// each but a plugin it is defaulted again, and not pruned. If one of them changed
	// it, the plugins and those that ask to be reinvoked run a second time.
	StageMutate = Stage(trace.Mutate)

	// StagePrepare sets the UID, the generation and a generated name, and keeps a
	// write to the spec from the status and the other way round.
	StagePrepare = Stage(trace.Prepare)

	// StageOpenAPI checks metadata, and the schema with its embedded resources and list
	// keys (package schema). On an update, a violation by a value that has not changed
	// is forgiven. For a built-in kind or a CRD it is the server's Go validation.
	StageOpenAPI = Stage(trace.OpenAPI)

	// StageCEL runs the schema's rules with self and oldSelf (package cel). It is skipped
	// after an error of type, format, enum, required, maxLength, maxItems or maxProperties.
	// A rule without oldSelf that fails on an unchanged value becomes a warning.
	StageCEL = Stage(trace.CEL)

	// StageValidate runs the in-tree plugins, the validating policies, the validating
	// webhooks, each [WithValidator], and last the quotas.
	StageValidate = Stage(trace.Validate)

	// StageSave converts the object to the storage version and stores it. On the way
	// back it is pruned and defaulted again. A name that is taken is refused here.
	StageSave = Stage(trace.Save)
)

// Stages returns the stages, in the order in which the API server runs them.
func Stages() []Stage {
	stages := make([]Stage, len(trace.Table))
	for i, row := range trace.Table {
		stages[i] = Stage(row.Stage)
	}
	return stages
}
