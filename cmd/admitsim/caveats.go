package main

import (
	"log"
	"sync"

	"github.com/admitsim/admitsim/pipeline"
)

// caveat is a pipeline.Caveat in the JSON format.
type caveat struct {
	Cause   pipeline.Cause `json:"cause"`
	Name    string         `json:"name"`
	Message string         `json:"message"`
}

func caveatData(caveats []pipeline.Caveat) []caveat {
	var data []caveat
	for _, c := range caveats {
		data = append(data, caveat{c.Cause, c.Name, c.Message})
	}
	return data
}

// uncalled returns the webhooks of a snapshot that would have run.
func uncalled(caveats []pipeline.Caveat) []string {
	var names []string
	for _, c := range caveats {
		if c.Cause == pipeline.CauseUncalled {
			names = append(names, c.Name)
		}
	}
	return names
}

// logCaveats is for a server, whose clients see only its answers. It logs each caveat once.
func logCaveats(to *log.Logger) pipeline.Option {
	var logged sync.Map
	return pipeline.OnCaveat(func(c pipeline.Caveat) {
		if _, again := logged.LoadOrStore(c, true); !again {
			to.Print("note: ", c.Message)
		}
	})
}
