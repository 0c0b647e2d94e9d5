package temporal

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"
)

var errCutOff = errors.New("the Temporal server has not heard from this worker for too long")

// keepAlive sends an activity's heartbeats until ctx ends, or returns why the activity is no longer this worker's.
// It goes through the client, since activity.RecordHeartbeat cancels the activity as soon as one heartbeat is lost.
func (c *connection) keepAlive(ctx context.Context, info activity.Info) error {
	for heard := time.Now(); pause(ctx); {
		// Once the server has given the trial to another worker, going on would only pay for it twice.
		left := info.HeartbeatTimeout - time.Since(heard)
		if left <= 0 {
			return errCutOff
		}
		request, cancel := context.WithTimeout(ctx, min(left, requestTimeout))
		err := c.RecordActivityHeartbeat(request, info.TaskToken)
		cancel()
		if err == nil {
			heard = time.Now()
		} else if isWithdrawn(err) {
			return err
		}
	}
	return nil
}

// isWithdrawn reports whether a heartbeat's error is the server's word that the activity must stop.
func isWithdrawn(err error) bool {
	_, noNamespace := errors.AsType[*serviceerror.NamespaceNotFound](err)
	_, movedAway := errors.AsType[*serviceerror.NamespaceNotActive](err)
	return isGone(err) || noNamespace || movedAway || sdk.IsCanceledError(err) ||
		errors.Is(err, activity.ErrActivityPaused) || errors.Is(err, activity.ErrActivityReset)
}

// persist repeats a request for as long as the server is away or busy, and ctx lasts.
func persist(ctx context.Context, request func() error) error {
	err := request()
	for isPassing(err) && pause(ctx) {
		err = request()
	}
	return err
}
