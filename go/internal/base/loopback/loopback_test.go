package loopback_test

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/loopback"
)

func TestOnlyALoopbackAddressIsAccepted(t *testing.T) {
	for given, want := range map[string]string{"8377": "127.0.0.1:8377", ":0": "127.0.0.1:0", "localhost:1": "127.0.0.1:1", "[::1]:2": "[::1]:2"} {
		got, err := loopback.Address(given)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for given, want := range map[string]string{"0.0.0.0:1": "only on loopback", "[::]:1": "only on loopback", "site.invalid:1": "only on loopback", "": "no port", "65536": "no port"} {
		_, err := loopback.Address(given)
		assert.ErrorContains(t, err, want)
	}
}

func TestStoppingCancelsARequestInHand(t *testing.T) {
	listener, err := loopback.Listen("0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	done, cancelled := make(chan error), make(chan struct{})
	go func() {
		done <- loopback.Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			assert.NoError(t, http.NewResponseController(w).Flush())
			<-r.Context().Done()
			close(cancelled)
		}))
	}()
	response, err := http.Get("http://" + listener.Addr().String())
	require.NoError(t, err)
	defer response.Body.Close()
	stop()
	<-cancelled
	require.NoError(t, <-done)
	_, _ = io.Copy(io.Discard, response.Body) // it ends, one way or the other
}
