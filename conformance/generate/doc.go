// Package generate makes up requests on which two API servers should agree.
//
// A scenario is some setup and a sequence of valid and nearly valid requests. [Custom]
// writes objects of a generated CRD while its schema changes under them. [BuiltIn]
// writes objects of one built-in kind. [Admission] sends objects of several kinds
// through policies and webhooks with generated match rules. The same seed and the same
// answers give the same sequence.
//
// Where it can, it stays away from requests whose answer a real server leaves to map
// order, to the clock or to chance.
package generate

import (
	"encoding/json"

	"github.com/admitsim/admitsim/internal/replay"
)

// A Scenario makes requests for a server that has its setup. Call Next and Observe in turn.
//
// Each is made with a tag, a DNS label that goes into its names and API group to keep
// it apart from other scenarios on the same server.
type Scenario interface {
	// Start returns a case with the setup and the webhooks, and no steps.
	Start() replay.Case
	// Length is how many requests the scenario is worth.
	Length() int
	// Next returns the next request.
	Next() replay.Step
	// Observe takes the real server's answer to the last request, so that the next can build on what is stored.
	Observe(replay.Answer)
}

func encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // values hold only what JSON was decoded to
	}
	return data
}
