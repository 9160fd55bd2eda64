package store

import (
	"math"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

const (
	etcdRequestLimit = 3 << 19 // etcd's --max-request-bytes
	clientSendLimit  = 2 << 20 // what its client agrees to send
)

// checkSize gives etcd's answers to an object that is too large. The handlers know
// these errors by type, and try again without the managedFields. The limits are on
// the transaction around the object, so that is what is measured.
func checkSize(key string, expected int64, data []byte) error {
	if len(data)+4*len(key) < etcdRequestLimit-1024 {
		return nil
	}
	return checkTransaction(key, expected, data)
}

func checkTransaction(key string, expected int64, data []byte) error {
	txn := &etcdserverpb.TxnRequest{
		Compare: []*etcdserverpb.Compare{{
			Key: []byte(key), Target: etcdserverpb.Compare_MOD,
			TargetUnion: &etcdserverpb.Compare_ModRevision{ModRevision: expected},
		}},
		Success: []*etcdserverpb.RequestOp{{Request: &etcdserverpb.RequestOp_RequestPut{
			RequestPut: &etcdserverpb.PutRequest{Key: []byte(key), Value: data},
		}}},
	}
	if expected != 0 {
		txn.Failure = []*etcdserverpb.RequestOp{{Request: &etcdserverpb.RequestOp_RequestRange{
			RequestRange: &etcdserverpb.RangeRequest{Key: []byte(key)},
		}}}
	}
	if size := proto.Size(txn); size > clientSendLimit {
		return status.Errorf(codes.ResourceExhausted, "trying to send message larger than max (%d vs. %d)", size, clientSendLimit)
	}
	proposal := &etcdserverpb.InternalRaftRequest{Header: &etcdserverpb.RequestHeader{ID: math.MaxInt64}, Txn: txn}
	if proto.Size(proposal) > etcdRequestLimit {
		return rpctypes.ErrRequestTooLarge
	}
	return nil
}
