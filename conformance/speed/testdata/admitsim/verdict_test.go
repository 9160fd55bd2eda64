// Package verdict is a user's smallest test on admitsim.
package verdict

import (
	"os"
	"testing"

	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestVerdict(t *testing.T) {
	p := pipelinetest.New(t, pipeline.Load(pipeline.Files(os.Getenv("CRD"))))
	pipelinetest.Run(t, p, []pipelinetest.Case{
		{Name: "EDITED", Request: pipeline.Create(pipeline.Files(os.Getenv("OBJECT"))), Want: pipelinetest.Allowed()},
	})
}
