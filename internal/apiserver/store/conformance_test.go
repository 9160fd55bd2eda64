package store

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/apis/example"
	examplev1 "k8s.io/apiserver/pkg/apis/example/v1"
	"k8s.io/apiserver/pkg/storage"
	suite "k8s.io/apiserver/pkg/storage/testing"
	"k8s.io/apiserver/pkg/storage/value/encrypt/identity"
)

// fixture is a Storage of upstream's example Pods. Some of upstream's tests make
// their own contexts, so it puts the DB in each.
type fixture struct {
	*Storage
	db *DB
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, metav1.SchemeGroupVersion)
	require.NoError(t, example.AddToScheme(scheme))
	require.NoError(t, examplev1.AddToScheme(scheme))
	f := fixture{db: New(), Storage: &Storage{
		Table: "/pods", Codec: serializer.NewCodecFactory(scheme).LegacyCodec(examplev1.SchemeGroupVersion),
		New: func() runtime.Object { return &example.Pod{} },
	}}
	t.Cleanup(f.db.Close)
	return f
}

func (f fixture) Create(ctx context.Context, key string, obj, out runtime.Object, ttl uint64) error {
	return f.Storage.Create(WithDB(ctx, f.db), key, obj, out, ttl)
}

func (f fixture) Watch(ctx context.Context, key string, opts storage.ListOptions) (watch.Interface, error) {
	return f.Storage.Watch(WithDB(ctx, f.db), key, opts)
}

func (f fixture) GetList(ctx context.Context, key string, opts storage.ListOptions, list runtime.Object) error {
	return f.Storage.GetList(WithDB(ctx, f.db), key, opts, list)
}

func (f fixture) Stats(ctx context.Context) (storage.Stats, error) {
	return f.Storage.Stats(WithDB(ctx, f.db))
}

func (f fixture) storedBare(_ context.Context, t *testing.T, key string) {
	obj, err := runtime.Decode(f.Codec, f.db.Get(key).Data())
	require.NoError(t, err)
	require.Empty(t, obj.(*example.Pod).ResourceVersion)
}

func (f fixture) writeElsewhere(context.Context, *testing.T) int64 {
	revision, _ := f.db.Swap("/other", "/other/key", Any, Bytes(nil))
	return revision
}

func (f fixture) compact(ctx context.Context, t *testing.T, resourceVersion string) {
	revision, err := strconv.ParseInt(resourceVersion, 10, 64)
	require.NoError(t, err)
	f.writeElsewhere(ctx, t) // as etcd's compactor does
	f.db.mu.Lock()
	defer f.db.mu.Unlock()
	h := f.db.history(f.Table)
	h.events, h.compacted = h.since(revision), revision
}

// lasting drops an update's TTL. Upstream's test of Get gives its object one second,
// and then waits its turn among the parallel tests.
type lasting struct{ fixture }

func (l lasting) GuaranteedUpdate(ctx context.Context, key string, out runtime.Object, ignoreNotFound bool,
	preconditions *storage.Preconditions, update storage.UpdateFunc, cached runtime.Object,
) error {
	return l.fixture.GuaranteedUpdate(ctx, key, out, ignoreNotFound, preconditions,
		func(current runtime.Object, meta storage.ResponseMeta) (runtime.Object, *uint64, error) {
			updated, _, err := update(current, meta)
			return updated, nil, err
		}, cached)
}

// pagedFromZero pages a list at the resourceVersion 0, as etcd does and a watch cache does not.
type pagedFromZero struct{ fixture }

func (p pagedFromZero) GetList(ctx context.Context, key string, opts storage.ListOptions, list runtime.Object) error {
	if opts.ResourceVersion == "0" {
		opts.ResourceVersion = ""
	}
	return p.fixture.GetList(ctx, key, opts, list)
}

// TestUpstreamSuite runs upstream's tests of a storage.Interface, but for those that
// need etcd's transformers, its request recorder or its timed progress notices.
func TestUpstreamSuite(t *testing.T) {
	type test = func(context.Context, *testing.T, fixture)
	plain := func(run func(context.Context, *testing.T, storage.Interface)) test {
		return func(ctx context.Context, t *testing.T, f fixture) { run(ctx, t, f) }
	}
	paged := func(run func(context.Context, *testing.T, storage.Interface, suite.CallsValidation)) test {
		return func(ctx context.Context, t *testing.T, f fixture) { run(ctx, t, f, nil) }
	}
	compacted := func(run func(context.Context, *testing.T, storage.Interface, suite.Compaction)) test {
		return func(ctx context.Context, t *testing.T, f fixture) { run(ctx, t, f, f.compact) }
	}
	for name, run := range map[string]test{
		"Create": func(ctx context.Context, t *testing.T, f fixture) { suite.RunTestCreate(ctx, t, f, f.storedBare) },
		"Get":    func(ctx context.Context, t *testing.T, f fixture) { suite.RunTestGet(ctx, t, lasting{f}) },
		"ConsistentList": func(ctx context.Context, t *testing.T, f fixture) {
			suite.RunTestConsistentList(ctx, t, f, f.writeElsewhere, false, true, false)
		},
		"GetListNonRecursive": func(ctx context.Context, t *testing.T, f fixture) {
			suite.RunTestGetListNonRecursive(ctx, t, f.writeElsewhere, f)
		},
		"ListInconsistentContinuation": func(ctx context.Context, t *testing.T, f fixture) {
			suite.RunTestListInconsistentContinuation(ctx, t, pagedFromZero{f}, f.compact)
		},
		"Stats": func(ctx context.Context, t *testing.T, f fixture) {
			suite.RunTestStats(ctx, t, f, f.Codec, identity.NewEncryptCheckTransformer(), true)
		},
		"DeleteReadableAsCorrupt": func(ctx context.Context, t *testing.T, f fixture) {
			suite.RunTestDeleteWithSuggestionAndMissingExpectedTransformOrDecodeError(ctx, t, f)
		},
		"WatchDispatchBookmarkEvents": func(ctx context.Context, t *testing.T, f fixture) {
			suite.RunTestWatchDispatchBookmarkEvents(ctx, t, f, true)
		},
		"CreateWithTTL":                              plain(suite.RunTestCreateWithTTL),
		"CreateWithKeyExist":                         plain(suite.RunTestCreateWithKeyExist),
		"UnconditionalDelete":                        plain(suite.RunTestUnconditionalDelete),
		"ConditionalDelete":                          plain(suite.RunTestConditionalDelete),
		"DeleteWithSuggestion":                       plain(suite.RunTestDeleteWithSuggestion),
		"DeleteWithSuggestionAndConflict":            plain(suite.RunTestDeleteWithSuggestionAndConflict),
		"DeleteWithConflict":                         plain(suite.RunTestDeleteWithConflict),
		"DeleteWithSuggestionOfDeletedObject":        plain(suite.RunTestDeleteWithSuggestionOfDeletedObject),
		"ValidateDeletionWithSuggestion":             plain(suite.RunTestValidateDeletionWithSuggestion),
		"ValidateDeletionWithOnlySuggestionValid":    plain(suite.RunTestValidateDeletionWithOnlySuggestionValid),
		"PreconditionalDeleteWithSuggestion":         plain(suite.RunTestPreconditionalDeleteWithSuggestion),
		"PreconditionalDeleteWithOnlySuggestionPass": plain(suite.RunTestPreconditionalDeleteWithOnlySuggestionPass),
		"GetListRecursivePrefix":                     plain(suite.RunTestGetListRecursivePrefix),
		"ListContinuation":                           paged(suite.RunTestListContinuation),
		"ListPaginationRareObject":                   paged(suite.RunTestListPaginationRareObject),
		"ListContinuationWithFilter":                 paged(suite.RunTestListContinuationWithFilter),
		"ListPaging":                                 plain(suite.RunTestListPaging),
		"NamespaceScopedList":                        plain(suite.RunTestNamespaceScopedList),
		"GuaranteedUpdateWithTTL":                    plain(suite.RunTestGuaranteedUpdateWithTTL),
		"GuaranteedUpdateWithConflict":               plain(suite.RunTestGuaranteedUpdateWithConflict),
		"GuaranteedUpdateWithSuggestionAndConflict":  plain(suite.RunTestGuaranteedUpdateWithSuggestionAndConflict),
		"KeySchema":                                  plain(suite.RunTestKeySchema),
		"Watch":                                      plain(suite.RunTestWatch),
		"WatchFromZero":                              compacted(suite.RunTestWatchFromZero),
		"DeleteTriggerWatch":                         plain(suite.RunTestDeleteTriggerWatch),
		"WatchFromNonZero":                           plain(suite.RunTestWatchFromNonZero),
		"DelayedWatchDelivery":                       plain(suite.RunTestDelayedWatchDelivery),
		"WatchContextCancel":                         plain(suite.RunTestWatchContextCancel),
		"WatcherTimeout":                             plain(suite.RunTestWatcherTimeout),
		"WatchDeleteEventObjectHaveLatestRV":         plain(suite.RunTestWatchDeleteEventObjectHaveLatestRV),
		"WatchInitializationSignal":                  plain(suite.RunTestWatchInitializationSignal),
		"ClusterScopedWatch":                         plain(suite.RunTestClusterScopedWatch),
		"NamespaceScopedWatch":                       plain(suite.RunTestNamespaceScopedWatch),
		"WatchBookmarksWithCorrectResourceVersion":   plain(suite.RunTestOptionalWatchBookmarksWithCorrectResourceVersion),
		"SendInitialEventsBackwardCompatibility":     plain(suite.RunSendInitialEventsBackwardCompatibility),
		"WatchSemantics":                             plain(suite.RunWatchSemantics),
		"WatchSemanticInitialEventsExtended":         plain(suite.RunWatchSemanticInitialEventsExtended),
		"WatchListMatchSingle":                       plain(suite.RunWatchListMatchSingle),
	} {
		t.Run(name, func(t *testing.T) {
			if setsFeatureGate := strings.HasPrefix(name, "WatchSemantic") || name == "WatchListMatchSingle"; !setsFeatureGate {
				t.Parallel()
			}
			f := newFixture(t)
			run(WithDB(t.Context(), f.db), t, f)
		})
	}
}
