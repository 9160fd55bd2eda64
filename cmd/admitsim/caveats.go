package main

import "github.com/admitsim/admitsim/pipeline"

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
