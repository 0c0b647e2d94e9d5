package provider

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"example.com/gg/internal/model"
)

const (
	// maxDelay is where the delay between attempts stops doubling, and maxRetryAfter the most that a server can ask for.
	maxDelay      = time.Minute
	maxRetryAfter = 10 * time.Minute
)

// api is one wire format.
type api interface {
	// send makes one attempt.
	send(context.Context, *attempt) (model.Reply, error)
	// concessions lists the changes to a request that a refusal can lead to.
	concessions(quirks) []concession
}

// caller is a model behind an API. It retries, and learns the server's quirks.
type caller struct {
	endpoint
	api        api
	patience   model.Patience
	firstDelay time.Duration
	learned    atomic.Uint32
	limit      atomic.Int64
	// reported holds the features whose loss has been told, and refused the ids of thoughts that the server turned down.
	reported, refused sync.Map
}

// Complete implements model.Model.
func (c *caller) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	known, delay, silence := quirks(c.learned.Load()), c.firstDelay, c.patience.StreamIdle
	var losses []loss
	for number := 1; ; {
		a := &attempt{Request: request, quirks: known, limit: c.limit.Load(), refused: &c.refused}
		reply, err := c.try(ctx, a, silence)
		if err == nil && ctx.Err() == nil {
			c.learn(a, losses)
			reply.Usage, reply.Voided = nonNegative(a.usage), a.voided
			return reply, nil
		}
		if a.bill(ctx.Err() == nil && err != nil); ctx.Err() != nil {
			return model.Reply{}, ctx.Err()
		}
		failed, ok := errors.AsType[*failure](err)
		if !ok {
			failed = &failure{kind: transient, message: "the connection failed: " + err.Error()}
		}
		cause := failed.describe(c.Variables()...)
		if concession, found := concede(failed, known, c.api.concessions(known)); found {
			known, losses = known|concession.quirk, append(losses, loss{concession.feature, cause})
			if concession.quirk == smallCap {
				limit, _ := strconv.ParseInt(concession.wording.FindStringSubmatch(failed.message)[1], 10, 64) // it is digits
				c.limit.Store(limit)
			}
			continue
		}
		switch {
		case failed.kind == model.Auth:
			cause += c.advice()
		case failed.kind == transient && number > 1 && number > c.patience.Retries:
			cause = fmt.Sprintf("%d attempts failed, the last with: %s", number, cause)
		}
		if failed.kind != transient || number > c.patience.Retries {
			return model.Reply{}, &model.Error{Kind: failed.kind, Message: c.Name + ": " + cause}
		}
		wait := max(delay, failed.retryAfter)
		if request.Retrying != nil {
			request.Retrying(number, wait, cause)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return model.Reply{}, ctx.Err()
		}
		if failed.silent {
			silence = max(silence, 2*silence) // the model may only be slow, and would be as slow again
		}
		number, delay = number+1, min(2*delay, maxDelay)
	}
}

// learn keeps to what an attempt succeeded with, and tells of each feature that it did without.
func (c *caller) learn(a *attempt, losses []loss) {
	c.learned.Or(uint32(a.quirks &^ passing))
	for _, id := range a.withheld {
		c.refused.Store(id, true)
	}
	for _, l := range append(losses, a.forgone...) {
		if l.feature == "" || a.GaveUp == nil {
			continue
		}
		if _, told := c.reported.LoadOrStore(l.feature, true); !told {
			a.GaveUp(l.feature, l.cause)
		}
	}
}

// try makes one attempt, within the time that one is given.
func (c *caller) try(ctx context.Context, a *attempt, silence time.Duration) (model.Reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	alarm := func(limit time.Duration, kind model.ErrorKind, format string) *time.Timer {
		return time.AfterFunc(limit, func() {
			if limit > 0 {
				cancel(&failure{kind: kind, message: fmt.Sprintf(format, limit), silent: kind == transient})
			}
		})
	}
	defer alarm(c.patience.Call, model.Timeout, "the reply took longer than %s (modelCallTimeoutSecs)").Stop()
	idle := alarm(silence, transient, "the server sent nothing for %s (modelStreamIdleSecs)")
	defer idle.Stop()

	a.heard = func() { idle.Reset(silence) }
	reply, err := c.api.send(ctx, a)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return reply, err
}
