package provider

import (
	"context"
	"errors"
	"fmt"
	"regexp"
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
	concessions() []concession
}

// quirks are the ways in which a server has been found to depart from its API.
type quirks uint32

// The quirks.
const (
	unforced quirks = 1 << iota
	otherCapField
	noStreamOptions
	paddedReasoning
	unsignedCalls
	noReasoningBack
	joinedUsers
	budgetedThinking
	noThinking
	noEagerStreaming
	smallCap
)

// passing are the quirks that hold for one call only.
const passing = noThinking

func (q quirks) has(quirk quirks) bool { return q&quirk != 0 }

// concession is a quirk, and the wording of a refusal that reveals it.
type concession struct {
	quirk   quirks
	wording *regexp.Regexp
}

// caller is a model behind an API. It retries, and learns the server's quirks.
type caller struct {
	api               api
	name, keyVariable string
	patience          model.Patience
	firstDelay        time.Duration
	learned           atomic.Uint32
}

// Complete implements model.Model.
func (c *caller) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	known, delay := quirks(c.learned.Load()), c.firstDelay
	for number := 1; ; {
		reply, err := c.try(ctx, request, known)
		if ctx.Err() != nil {
			return model.Reply{}, ctx.Err()
		}
		if err == nil {
			c.learned.Or(uint32(known &^ passing))
			return reply, nil
		}
		failed, ok := errors.AsType[*failure](err)
		if !ok {
			failed = &failure{kind: transient, message: "the connection failed: " + err.Error()}
		}
		if quirk := c.concede(failed, known); quirk != 0 {
			known |= quirk
			continue
		}
		cause := failed.describe()
		switch {
		case failed.kind == model.Auth:
			cause += " (the key comes from " + c.keyVariable + ")"
		case failed.kind == transient && number > 1 && number > c.patience.Retries:
			cause = fmt.Sprintf("%d attempts failed, the last with: %s", number, cause)
		}
		if failed.kind != transient || number > c.patience.Retries {
			return model.Reply{}, &model.Error{Kind: failed.kind, Message: c.name + ": " + cause}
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
		number, delay = number+1, min(2*delay, maxDelay)
	}
}

// concede returns the new quirk that a refusal points to, if there is one.
func (c *caller) concede(failed *failure, known quirks) quirks {
	if failed.kind != model.Rejected || failed.status == 0 {
		return 0
	}
	for _, concession := range c.api.concessions() {
		if !known.has(concession.quirk) && concession.wording.MatchString(failed.message) {
			return concession.quirk
		}
	}
	return 0
}

// try makes one attempt, within the time that one is given.
func (c *caller) try(ctx context.Context, request model.Request, known quirks) (model.Reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	alarm := func(limit time.Duration, kind model.ErrorKind, format string) *time.Timer {
		return time.AfterFunc(limit, func() {
			if limit > 0 {
				cancel(&failure{kind: kind, message: fmt.Sprintf(format, limit)})
			}
		})
	}
	defer alarm(c.patience.Call, model.Timeout, "the reply took longer than %s (modelCallTimeoutSecs)").Stop()
	idle := alarm(c.patience.StreamIdle, transient, "the server sent nothing for %s (modelStreamIdleSecs)")
	defer idle.Stop()

	reply, err := c.api.send(ctx, &attempt{Request: request, quirks: known, heard: func() { idle.Reset(c.patience.StreamIdle) }})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return reply, err
}
