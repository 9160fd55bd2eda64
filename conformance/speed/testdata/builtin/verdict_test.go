// Package verdict is a user's smallest test on admitsim with the built-in kinds.
package verdict

import (
	"os"
	"testing"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestVerdict(t *testing.T) {
	p := pipelinetest.New(t, builtin.Kinds(), builtin.RBAC())
	pipelinetest.Run(t, p, []pipelinetest.Case{
		{Name: "EDITED", Request: pipeline.Create(pipeline.Files(os.Getenv("OBJECT"))), Want: pipelinetest.Allowed()},
	})
}
