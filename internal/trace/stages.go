package trace

import "slices"

// Stage is a part of the write path. Package pipeline documents the stages.
type Stage string

// The stages.
const (
	Authorize Stage = "authorize"
	Decode    Stage = "decode"
	Prune     Stage = "prune"
	Default   Stage = "default"
	Mutate    Stage = "mutate"
	Prepare   Stage = "prepare"
	OpenAPI   Stage = "openapi"
	CEL       Stage = "cel"
	Validate  Stage = "validate"
	Save      Stage = "save"
)

// Row describes one stage.
type Row struct {
	Stage Stage
	// Hook is the file under internal/apiserver that enters the stage. It is empty for
	// a stage that upstream runs as a part of the one before, with no seam between.
	Hook string
	// Listed is set if the trace of a request that was refused earlier says that the
	// stage was not reached.
	Listed bool
	// CustomOnly is set if built-in kinds do not have the stage.
	CustomOnly bool
}

// Table is the write path, in order. No other place has that order.
var Table = []Row{
	{Stage: Authorize, Hook: "serve.go"},
	{Stage: Decode, Hook: "route.go"},
	{Stage: Prune},   // in the decoder; for a custom resource, crd/codec.go
	{Stage: Default}, // likewise
	{Stage: Mutate, Hook: "admission/chain/chain.go", Listed: true},
	{Stage: Prepare, Hook: "admission/chain/chain.go"},
	{Stage: OpenAPI, Hook: "crd/strategy.go", Listed: true}, // for a built-in kind, see api/observe.go
	{Stage: CEL, Hook: "crd/strategy.go", Listed: true, CustomOnly: true},
	{Stage: Validate, Hook: "admission/chain/chain.go", Listed: true},
	{Stage: Save, Hook: "admission/chain/chain.go", Listed: true},
}

// Before reports whether s runs before other.
func (s Stage) Before(other Stage) bool { return s.rank() < other.rank() }

func (s Stage) rank() int {
	return slices.IndexFunc(Table, func(row Row) bool { return row.Stage == s })
}
