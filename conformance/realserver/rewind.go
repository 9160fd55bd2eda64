package realserver

import (
	"context"
	"maps"
	"slices"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// Mark notes what the server holds, and returns a function that puts it back. That
// writes to etcd directly, so no finalizer or webhook can stand in the way. Wait for
// Settle afterwards, as after any change of configuration.
func (s *Server) Mark(ctx context.Context) (rewind func(context.Context) error, err error) {
	var marked map[string]string
	err = s.withEtcd(ctx, func(_ clientv3.KV, now map[string]string) error {
		marked = now
		return nil
	})
	return func(ctx context.Context) error {
		return s.withEtcd(ctx, func(etcd clientv3.KV, now map[string]string) error { return restore(ctx, etcd, now, marked) })
	}, err
}

func (s *Server) withEtcd(ctx context.Context, use func(etcd clientv3.KV, contents map[string]string) error) error {
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{s.plane.Etcd.URL.String()}, Context: ctx})
	if err != nil {
		return err
	}
	defer client.Close()
	listed, err := client.Get(ctx, "/registry/", clientv3.WithPrefix())
	if err != nil {
		return err
	}
	contents := map[string]string{}
	for _, kv := range listed.Kvs {
		if !strings.HasPrefix(string(kv.Key), "/registry/leases/kube-system/apiserver-") { // which the server keeps renewing
			contents[string(kv.Key)] = string(kv.Value)
		}
	}
	return use(client, contents)
}

func restore(ctx context.Context, etcd clientv3.KV, now, marked map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if _, keep := marked[key]; !keep {
			if _, err := etcd.Delete(ctx, key); err != nil {
				return err
			}
		}
	}
	for key, value := range marked {
		if now[key] != value {
			if _, err := etcd.Put(ctx, key, value); err != nil {
				return err
			}
		}
	}
	return nil
}
