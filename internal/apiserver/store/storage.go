package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/etcd3"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/client-go/tools/cache"
)

// etcdPrefix shows in the server's messages, as part of a key.
const etcdPrefix = "/registry"

var versioner storage.APIObjectVersioner

// Storage is upstream's storage.Interface for one table. It finds the DB in each
// call's context, so one registry serves every cluster.
type Storage struct {
	storage.Interface // has the methods that only a watch cache or a health check calls
	Table             Table
	Codec             runtime.Codec
	New               func() runtime.Object
}

// Options returns what a registry needs to keep a resource in a table.
func Options(resource schema.GroupResource, table Table, codec runtime.Codec, version runtime.GroupVersioner) generic.RESTOptions {
	config := storagebackend.Config{Codec: codec, EncodeVersioner: version}
	return generic.RESTOptions{
		StorageConfig:           config.ForResource(resource),
		ResourcePrefix:          string(table),
		EnableGarbageCollection: true,
		DeleteCollectionWorkers: 1,
		Decorator: func(_ *storagebackend.ConfigForResource, _ string, _ func(runtime.Object) (string, error),
			newObject, _ func() runtime.Object, _ storage.AttrFunc, _ storage.IndexerFuncs, _ *cache.Indexers,
		) (storage.Interface, factory.DestroyFunc, error) {
			return &Storage{Table: table, Codec: codec, New: newObject}, func() {}, nil
		},
	}
}

// Versioner implements storage.Interface.
func (*Storage) Versioner() storage.Versioner { return versioner }

// GetCurrentResourceVersion implements storage.Interface.
func (*Storage) GetCurrentResourceVersion(ctx context.Context) (uint64, error) {
	return uint64(From(ctx).Revision()), nil
}

// Stats implements storage.Interface.
func (s *Storage) Stats(ctx context.Context) (storage.Stats, error) {
	var stats storage.Stats
	var size int64
	for _, entry := range From(ctx).List(s.Table.Prefix("")) {
		stats.ObjectCount++
		size += int64(len(entry.Data()))
	}
	if stats.ObjectCount > 0 {
		stats.EstimatedAverageObjectSizeBytes = size / stats.ObjectCount
	}
	return stats, nil
}

func (s *Storage) span(key string, recursive bool) (span, error) {
	key, err := storage.PrepareKey(s.Table.Prefix(""), key, recursive)
	return span{prefix: key, exact: !recursive}, err
}

// Decode reads an entry into an object, and gives it the entry's revision.
func (s *Storage) Decode(entry *Entry, into runtime.Object) error {
	decoder := etcd3.WithCorruptObjErrorHandlingDecoder(etcd3.NewDefaultDecoder(s.Codec, versioner))
	return decoder.Decode(entry.Data(), into, entry.Revision)
}

// Encode returns the bytes to keep for obj, whose resourceVersion it clears.
func (s *Storage) Encode(obj runtime.Object) ([]byte, error) {
	if err := versioner.PrepareObjectForStorage(obj); err != nil {
		return nil, fmt.Errorf("PrepareObjectForStorage failed: %w", err)
	}
	return runtime.Encode(s.Codec, obj)
}

// emptyLike returns an object of obj's type and kind.
func emptyLike(obj runtime.Object) (runtime.Object, error) {
	if u, ok := obj.(runtime.Unstructured); ok {
		return u.NewEmptyInstance(), nil
	}
	value := reflect.ValueOf(obj)
	if value.Kind() != reflect.Pointer || value.IsNil() {
		return nil, errors.New("unable to convert output object to pointer")
	}
	return reflect.New(value.Type().Elem()).Interface().(runtime.Object), nil
}
