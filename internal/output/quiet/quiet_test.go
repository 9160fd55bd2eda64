package quiet

import (
	"errors"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/klog/v2"
)

func TestOnlyWhatIsShownOrFatalGetsThrough(t *testing.T) {
	const variable = "QUIET_TEST_CHILD"
	if os.Getenv(variable) != "" {
		Silence()
		klog.Error("held back")
		klog.Background().Error(errors.New("held back"), "held back")
		Show(true)
		klog.Warning("shown")
		Show(false)
		klog.Warning("held back")
		klog.Exit("last words")
	}
	cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
	cmd.Env = append(os.Environ(), variable+"=1")
	output, err := cmd.CombinedOutput()

	assert.Error(t, err)
	assert.NotContains(t, string(output), "held back")
	assert.Contains(t, string(output), "shown")
	assert.Contains(t, string(output), "last words")
}
