package pipeline

import (
	"sync"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/manifest/source"
)

// ErrAggregated is wrapped, beside [ErrUnsupported], by the error for an object whose kind an
// aggregated API server serves in the cluster of a [Snapshot].
var ErrAggregated = apiserver.ErrAggregated

// Snapshot makes a pipeline judge as the cluster that admitsim snapshot described. src is that one
// file, from [Files], [FS] or [Bytes]. It is read once, when the option is first used.
//
// Its objects count as stored, and each is decoded when a request first needs it. What is loaded
// replaces its namesake among them. A namespace that it lacks does not exist. A request that one of
// its webhooks could refuse or change has no verdict unless [WithWebhook], [WithWebhookURL],
// [WithWebhookService] or [SkipWebhooks] names that webhook. Neither has one that could depend on
// what the snapshot did not read; see [SkipUnread].
//
// Snapshot calls [SetKubernetes] with the cluster's release, feature gates and served groups, but
// for what an earlier call has chosen. So it has to be in the first pipeline of the process, or
// agree with that. Without package builtin, most of the built-in objects are left out.
func Snapshot(src Source) Option {
	read := sync.OnceValues(func() (*apiserver.Snapshot, error) {
		name, data, err := source.Source(src).Text()
		if err != nil {
			return nil, err
		}
		file, err := snapshotfile.Parse(name, data)
		if err != nil {
			return nil, err
		}
		return apiserver.Adopt(file)
	})
	return Option(settings.First(func(s *settings.Settings) (err error) {
		if s.Snapshot, err = read(); err == nil {
			s.AssumesNamespace = s.Snapshot.MayHaveNamespace
		}
		return err
	}))
}

// SkipUnread judges as if what a [Snapshot] did not read did not exist. A verdict that could depend
// on it then has a [Caveat], where it would have been a [MissingError].
func SkipUnread() Option {
	return option(func(s *settings.Settings) error {
		s.SkipUnread = true
		return nil
	})
}
