package temporal_test

import (
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/study/trial"
)

// link is a loopback proxy between a worker and the server.
type link struct {
	// flow is held while no bytes pass.
	flow sync.RWMutex

	mu   sync.Mutex
	down bool
	open []net.Conn
}

// linked returns the same queue, as it is reached through a new link.
func (q queue) linked() (queue, *link) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(q.t, err)
	l, server := &link{}, q.address
	q.t.Cleanup(func() {
		_ = listener.Close()
		l.cut()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			l.join(near, server)
		}
	}()
	q.cluster = &cluster{Client: q.Client, address: listener.Addr().String()}
	return q, l
}

func (l *link) join(near net.Conn, server string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.down {
		if far, err := net.Dial("tcp", server); err == nil {
			l.open = append(l.open, near, far)
			go l.carry(near, far)
			go l.carry(far, near)
			return
		}
	}
	_ = near.Close()
}

func (l *link) carry(to io.WriteCloser, from io.Reader) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if err == nil {
			l.flow.RLock()
			_, err = to.Write(buffer[:n])
			l.flow.RUnlock()
		}
		if err != nil {
			return
		}
	}
}

// freeze holds back every byte, as a congested network does.
func (l *link) freeze() (mend func()) {
	l.flow.Lock()
	return l.flow.Unlock
}

// cut drops every connection and takes no more, as a server that restarts does.
func (l *link) cut() (mend func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, connection := range l.open {
		_ = connection.Close()
	}
	l.down, l.open = true, nil
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.down = false
	}
}

// waitsOnce answers the first request, and solves the task once it is released.
func waitsOnce(t *testing.T) (answer func(modeltest.Request) modeltest.Step, release func()) {
	released := make(chan struct{})
	var requests atomic.Int32
	return func(modeltest.Request) modeltest.Step {
		if requests.Add(1) == 1 {
			return paid(dawdle)
		}
		select {
		case <-released:
		case <-t.Context().Done():
		}
		return paid(solve)
	}, func() { close(released) }
}

func TestOutages(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	for name, test := range map[string]func(*testing.T, queue){
		"a trial waits for its model through a frozen link": func(t *testing.T, q queue) { testOutage(t, q, (*link).freeze, false) },
		"a trial ends while its link is cut":                func(t *testing.T, q queue) { testOutage(t, q, (*link).cut, true) },
		"a worker that stays cut off stops its trial":       testCutOff,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, c.queue(t))
		})
	}
}

func testOutage(t *testing.T, q queue, fail func(*link) func(), endsMeanwhile bool) {
	const outage = 13 * time.Second // longer than any one request is given
	answer, release := waitsOnce(t)
	b := newBench(q, "", answer)
	remote, l := q.linked()
	worker, coordinator := remote.worker("one", b.keyed()), b.run()
	b.asked(2)
	b.recorded()

	mend := fail(l)
	if endsMeanwhile {
		release()
	}
	time.Sleep(outage)
	mend()
	if !endsMeanwhile {
		release()
	}
	require.Zero(t, coordinator.exitCode())
	assert.Equal(t, trial.Pass, b.only().Verdict)
	assert.Len(t, b.model.Requests(), 2)
	assert.Equal(t, 1, strings.Count(worker.stderr.String(), ": started"))
	assert.Equal(t, "2.0000", b.spent())
}

func testCutOff(t *testing.T, q queue) {
	b := newBench(q, "", stallsOnce())
	remote, l := q.linked()
	first, coordinator := remote.worker("first", b.keyed()), b.run()
	b.asked(2)
	b.recorded()
	l.cut()
	q.worker("second", b.keyed())
	first.says("given up: the Temporal server has not heard from this worker")
	require.Zero(t, coordinator.exitCode())
	assert.Contains(t, coordinator.stderr.String(), "the worker first went silent")
	assert.Equal(t, trial.Pass, b.only().Verdict)
}
