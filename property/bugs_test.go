package property_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/propertytest"
	"github.com/admitsim/admitsim/property"
)

const group = "example.com"

var widget = propertytest.Kind(group)

func TestEachBugIsFoundOnceAndItsTwinPasses(t *testing.T) {
	seen := map[string]bool{}
	for _, bug := range propertytest.Bugs() {
		if testing.Short() && seen[bug.Property] {
			continue
		}
		seen[bug.Property] = true
		t.Run(bug.Property+" "+bug.Name, func(t *testing.T) {
			t.Parallel()
			search := func(a propertytest.API) property.Report {
				p, err := a.Pipeline(group)
				require.NoError(t, err)
				option, err := bug.Option(a, group)
				require.NoError(t, err)
				report, err := property.Search(t.Context(), p, widget, option, property.Tries(10))
				require.NoError(t, err)
				return report
			}
			broken := search(bug.Broken)
			if assert.Len(t, broken.Findings, 1, "%s", broken.Findings) {
				assert.Equal(t, bug.Property, broken.Findings[0].Property)
				assert.Equal(t, bug.Field, broken.Findings[0].Field)
			}
			mended := search(bug.Mended)
			assert.Empty(t, mended.Findings, "%s", mended.Findings)
			assert.Empty(t, mended.Unreached)
		})
	}
}
