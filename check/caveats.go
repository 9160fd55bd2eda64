package check

import (
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/pipeline"
)

// addCaveats gives each caveat a note, but for those about what a snapshot lacks. A user with few
// rights has many of them on every object, so they share one.
func (r *Result) addCaveats(caveats []pipeline.Caveat) {
	r.Caveats = caveats
	var unread []pipeline.Caveat
	for _, caveat := range caveats {
		if caveat.Cause == pipeline.CauseUnread {
			unread = append(unread, caveat)
		} else {
			r.note(caveat.Message)
		}
	}
	switch len(unread) {
	case 0:
	case 1:
		r.note(unread[0].Message)
	default:
		names := make([]string, len(unread))
		for i, caveat := range unread {
			if names[i], _, _ = strings.Cut(caveat.Name, "."); caveat.Name == snapshotfile.Gates {
				names[i] = "the feature gates"
			}
		}
		r.note("the verdict could depend on what the snapshot could not read: " + strings.Join(names, ", "))
	}
}
