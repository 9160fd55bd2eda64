package pipelinetest

import (
	"sync/atomic"

	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/internal/output/quiet"
)

// klog's logger can be changed without a race only before the tests start.
func init() { quiet.Silence() }

// ShowLogs lets klog write to standard error again, or with false silences it again.
// It holds for the whole process, and is safe to call while tests run. To send the logs
// elsewhere, call klog.SetLogger in TestMain, which takes this package's place.
func ShowLogs(show bool) { quiet.Show(show) }

var updateGolden atomic.Bool

// UpdateGolden makes [Golden] write the files that are missing or differ, and pass. It
// holds for the whole process. The package registers no flag, so that a test can pass
// its own -update here. ADMITSIM_UPDATE_GOLDEN=1 in the environment does the same.
func UpdateGolden(update bool) { updateGolden.Store(update) }

func updatesGolden() (bool, error) {
	asked, err := expect.UpdateAsked()
	return asked || updateGolden.Load(), err
}
