// Package verdict is a test that links admitsim and uses none of it.
package verdict

import (
	"testing"

	_ "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

func TestVerdict(t *testing.T) { t.Log("EDITED") }
