package deploy

import (
	"strings"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/pipeline"
)

// Answered is the outcome of a request that the server judged.
func Answered(it *object.Item, op object.Operation, answer *pipeline.Result, details Details) object.Outcome {
	out := it.Admit(op)
	out.Answer, out.Code, out.Refused = answer, answer.Code(), !answer.Allowed()
	out.AddViolations(answer.Violations()...)
	for _, warning := range answer.WarningDetails() {
		out.Warn(it.Locate(warning.Field), warning.Text)
	}
	addCaveats(&out, answer.Caveats())
	if details.Trace {
		out.Trace, out.TraceText = answer.Trace(), answer.TraceText()
	}
	if details.Saved && op != object.Delete {
		out.Saved = answer.MaskedObject()
	}
	return out
}

// addCaveats gives each caveat a note, but for those about what a snapshot lacks. A user with few
// rights has many of them on every object, so they share one.
func addCaveats(out *object.Outcome, caveats []pipeline.Caveat) {
	out.Caveats = caveats
	var unread []pipeline.Caveat
	for _, caveat := range caveats {
		if caveat.Cause == pipeline.CauseUnread {
			unread = append(unread, caveat)
		} else {
			out.Note(caveat.Message)
		}
	}
	switch len(unread) {
	case 0:
	case 1:
		out.Note(unread[0].Message)
	default:
		names := make([]string, len(unread))
		for i, caveat := range unread {
			if names[i], _, _ = strings.Cut(caveat.Name, "."); caveat.Name == snapshotfile.Gates {
				names[i] = "the feature gates"
			}
		}
		out.Note("the verdict could depend on what the snapshot could not read: " + strings.Join(names, ", "))
	}
}
