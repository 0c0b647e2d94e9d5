package session_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/session"
)

func TestTheLastEndingIsTakenOnce(t *testing.T) {
	var s session.Session
	assert.Nil(t, s.Take())
	require.NoError(t, s.Finish(t.Context(), "first"))
	require.NoError(t, s.Approve(t.Context()))
	assert.Equal(t, &session.Ending{Kind: session.Approve}, s.Take())
	assert.Nil(t, s.Take())
}

func TestBlankItemsAreDropped(t *testing.T) {
	var s session.Session
	require.NoError(t, s.RequestChanges(t.Context(), []string{"", " a ", "\n", "b"}))
	assert.Equal(t, &session.Ending{Kind: session.RequestChanges, Items: []string{" a ", "b"}}, s.Take())
}

func TestAFailedCallLeavesTheEnding(t *testing.T) {
	var s session.Session
	require.NoError(t, s.Finish(t.Context(), "done"))
	apierrortest.Fails(t, s.Finish(t.Context(), " "), apierror.InvalidArgument, "summary")
	apierrortest.Fails(t, s.RequestChanges(t.Context(), nil), apierror.InvalidArgument, "item")
	apierrortest.Fails(t, s.RequestChanges(t.Context(), []string{"\t"}), apierror.InvalidArgument, "item")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, context.Canceled, s.Approve(ctx))
	assert.Equal(t, &session.Ending{Kind: session.Finish, Summary: "done"}, s.Take())
}

func TestAnAgentOutOfTimeCanStillEnd(t *testing.T) {
	var s session.Session
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	require.NoError(t, s.Finish(ctx, "late"))
	assert.NotNil(t, s.Take())
}
