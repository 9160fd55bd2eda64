package check

import "github.com/admitsim/admitsim/pipeline"

func (r *Result) addCaveats(caveats []pipeline.Caveat) {
	r.Caveats = caveats
	for _, caveat := range caveats {
		r.Findings = append(r.Findings, Finding{Level: Note, Message: caveat.Message, Position: r.Position})
	}
}
