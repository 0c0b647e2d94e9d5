package sandbox_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

// pooled is an arm that rejects every program, after saying which server it borrowed.
type pooled struct {
	language.Arm
	pool     *language.Pool
	borrowed chan string
}

func (pooled) Descriptor() language.Descriptor { return language.Descriptor{ID: "pooled"} }

func (p pooled) WarmUp(ctx *language.Context) error {
	return ctx.Borrow(p.pool, func(server *language.Server) error {
		p.borrowed <- server.Dir
		return nil
	})
}

func (p pooled) Prepare(ctx *language.Context, _ language.Program) (language.Prepared, error) {
	if err := p.WarmUp(ctx); err != nil {
		return language.Prepared{}, err
	}
	return language.Prepared{}, &language.Error{Band: language.Compile, Message: "rejected"}
}

func TestAWarmedCompilerServesTheFirstProgramAndEndsWithTheSandbox(t *testing.T) {
	arm := pooled{pool: language.NewPool(1, language.Compiler{Path: "/bin/sh", Args: []string{"-c", "read -r _"}}), borrowed: make(chan string, 1)}
	box, err := sandbox.New(sandbox.Options{Language: language.Register(arm, language.Parts{}), Workspace: t.TempDir()})
	require.NoError(t, err)
	warmed := <-arm.borrowed
	_, err = box.Run(t.Context(), "")
	require.NoError(t, err)
	assert.Equal(t, warmed, <-arm.borrowed)
	require.NoError(t, box.Close())
	assert.NoDirExists(t, warmed)
}
