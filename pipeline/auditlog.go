package pipeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
)

// AuditLog writes the cluster's audit events to w as JSON lines, one Write for each
// and never two at once. A request's events are written before it returns, unless w
// keeps it waiting for a second. Requests then go on, and up to 16 MiB of events wait
// for w. [Cluster.Close] reports those that were not written.
func AuditLog(w io.Writer) ClusterOption {
	return ClusterOption{func(o *clusterOptions) { o.auditLog = w }}
}

// An AuditLogError is among the errors of [Cluster.Close] if the [AuditLog] lacks an event.
type AuditLogError struct{ cause error }

func (e *AuditLogError) Error() string { return "writing the audit log: " + e.cause.Error() }

// Unwrap returns the cause, such as the writer's own error.
func (e *AuditLogError) Unwrap() error { return e.cause }

const (
	auditPatience = time.Second
	auditBacklog  = 16 << 20
)

// auditLog calls its writer on a goroutine that lasts while there are lines, and with no
// lock held, so that a writer which blocks or calls the cluster stops nobody.
type auditLog struct {
	to io.Writer

	mu sync.Mutex
	// queue starts with the line that is being written.
	queue []auditLine
	bytes int
	// stalled is set from when somebody gave up waiting until the queue is empty.
	stalled, closed bool
	lost            int
	failure         error
}

type auditLine struct {
	data    []byte
	written chan struct{}
}

func (l *auditLog) add(event runtime.Object) {
	data, err := json.Marshal(event)
	line := auditLine{append(data, '\n'), make(chan struct{})}
	if l.enqueue(line, err) {
		l.await(line)
	}
}

// enqueue reports whether the line is worth waiting for.
func (l *auditLog) enqueue(line auditLine, unencoded error) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.closed:
		return false
	case unencoded != nil:
		l.failure = cmp.Or(l.failure, unencoded)
		return false
	case l.stalled && l.bytes+len(line.data) > auditBacklog:
		l.lost++
		return false
	}
	if l.queue, l.bytes = append(l.queue, line), l.bytes+len(line.data); len(l.queue) == 1 {
		go l.drain()
	}
	return !l.stalled
}

func (l *auditLog) await(line auditLine) {
	select {
	case <-line.written:
	case <-time.After(auditPatience):
		l.mu.Lock()
		defer l.mu.Unlock()
		l.stalled = len(l.queue) > 0
	}
}

func (l *auditLog) drain() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.queue) > 0 {
		line := l.queue[0]
		l.mu.Unlock()
		failure := l.write(line.data)
		if l.mu.Lock(); len(l.queue) == 0 { // close gave up on it
			return
		}
		close(line.written)
		l.failure, l.bytes = cmp.Or(l.failure, failure), l.bytes-len(line.data)
		l.queue[0], l.queue = auditLine{}, l.queue[1:]
	}
	l.stalled = false
}

func (l *auditLog) write(data []byte) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the writer panicked: %v", value)
		}
	}()
	_, err = l.to.Write(data)
	return err
}

// close waits for the queue as a request would. No Write begins after it.
func (l *auditLog) close() error {
	l.mu.Lock()
	l.closed = true
	if len(l.queue) > 0 {
		last := l.queue[len(l.queue)-1]
		l.mu.Unlock()
		l.await(last)
		l.mu.Lock()
	}
	defer l.mu.Unlock()
	l.lost, l.queue = l.lost+len(l.queue), nil
	switch {
	case l.failure != nil:
		return &AuditLogError{l.failure}
	case l.lost > 0:
		return &AuditLogError{fmt.Errorf("the writer was blocked, so the log lacks %d of the events", l.lost)}
	}
	return nil
}
