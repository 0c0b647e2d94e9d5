package language_test

import (
	"context"
	"fmt"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
)

// obedient is a server that runs each line it reads.
var obedient = sh(`while read -r line; do eval "$line"; done`)

func ask(s *language.Server, script string) (string, error) {
	if _, err := fmt.Fprintln(s.Stdin, script); err != nil {
		return "", err
	}
	return s.Stdout.ReadString('\n')
}

type process struct {
	pid int
	dir string
}

func identify(t *testing.T, s *language.Server) (p process) {
	answer, err := ask(s, `echo $$ $PWD`)
	assert.NoError(t, err)
	_, err = fmt.Sscan(answer, &p.pid, &p.dir)
	assert.NoError(t, err)
	assert.Equal(t, s.Dir, p.dir)
	return p
}

func next(t *testing.T, ctx *language.Context, pool *language.Pool) (p process) {
	require.NoError(t, ctx.Borrow(pool, func(s *language.Server) error {
		p = identify(t, s)
		return nil
	}))
	return p
}

func (p process) assertGone(t *testing.T) {
	t.Helper()
	assert.ErrorIs(t, syscall.Kill(p.pid, 0), syscall.ESRCH, "it is alive or unreaped")
	assert.NoDirExists(t, p.dir)
}

func TestAServerLivesUntilItsLastUserCloses(t *testing.T) {
	pool := language.NewPool(2, obedient)
	a, b := workspace(t), workspace(t)
	first := next(t, language.NewContext(t.Context(), a), pool)

	rejection := &language.Error{Band: language.Compile}
	assert.Same(t, rejection, language.NewContext(t.Context(), b).Borrow(pool, func(*language.Server) error { return rejection }))
	require.NoError(t, a.Close())
	assert.Equal(t, first, next(t, language.NewContext(t.Context(), b), pool))
	require.NoError(t, b.Close())
	first.assertGone(t)
}

func TestABorrowerHasSoleUse(t *testing.T) {
	pool := language.NewPool(2, obedient)
	lent, release := make(chan process), make(chan struct{})
	var agents sync.WaitGroup
	for range 3 {
		ctx := preparation(t)
		agents.Go(func() {
			assert.NoError(t, ctx.Borrow(pool, func(s *language.Server) error {
				lent <- identify(t, s)
				<-release
				return nil
			}))
		})
	}
	a, b := <-lent, <-lent
	assert.NotEqual(t, a.pid, b.pid)
	assert.NotEqual(t, a.dir, b.dir)

	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	assert.ErrorIs(t, language.NewContext(impatient, workspace(t)).Borrow(pool, nil), context.DeadlineExceeded)

	close(release)
	assert.Contains(t, []process{a, b}, <-lent)
	agents.Wait()
}

func TestABrokenServerIsReapedAndReplaced(t *testing.T) {
	limited := obedient
	limited.Timeout = time.Second
	for words, script := range map[string]string{
		`(?s)ran past its limit of 1s.*stuck`: `echo stuck >&2; while :; do :; done`,
		`(?s)exit status 7.*giving up`:        `echo giving up >&2; exit 7`,
		`signal 11`:                           `kill -SEGV $$`,
		`no usable answer: "nonsense`:         `echo nonsense`,
	} {
		pool, ctx := language.NewPool(1, limited), preparation(t)
		first := next(t, ctx, pool)
		assertToolchain(t, ctx.Borrow(pool, func(s *language.Server) error {
			answer, err := ask(s, script)
			return fmt.Errorf("%q: %v", answer, err)
		}), words)
		first.assertGone(t)
		assert.NotEqual(t, first, next(t, ctx, pool))
	}
}

func TestAServerThatDiedIdleIsReplaced(t *testing.T) {
	pool, ctx := language.NewPool(1, obedient), preparation(t)
	var first process
	require.NoError(t, ctx.Borrow(pool, func(s *language.Server) error {
		first = identify(t, s)
		_, err := ask(s, "exit")
		assert.Error(t, err)
		return nil
	}))
	assert.NotEqual(t, first, next(t, ctx, pool))
	first.assertGone(t)
}

func TestCancellingALoanKillsItsServer(t *testing.T) {
	cancellable, cancel := context.WithCancel(t.Context())
	defer cancel()
	var lent process
	err := language.NewContext(cancellable, workspace(t)).Borrow(language.NewPool(1, obedient), func(s *language.Server) error {
		lent = identify(t, s)
		cancel()
		_, err := ask(s, ":")
		return err
	})
	assert.ErrorIs(t, err, context.Canceled)
	lent.assertGone(t)
}

func TestAMissingServerIsAToolchainError(t *testing.T) {
	err := preparation(t).Borrow(language.NewPool(1, language.Compiler{Path: "/missing/cc"}), func(s *language.Server) error {
		_, err := ask(s, "")
		return err
	})
	assertToolchain(t, err, "could not start")
}
