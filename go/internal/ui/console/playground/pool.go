package playground

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/console/settings"
)

const (
	// maxWarm is how many sandboxes stay open between programs, and maxIdle for how long.
	maxWarm = 3
	maxIdle = 10 * time.Minute
)

// pool opens a language's sandbox when a program first needs it, and closes it when it has fallen out of use.
type pool struct {
	settings *settings.Held
	maxIdle  time.Duration
	life     context.Context
	end      context.CancelFunc

	mu sync.Mutex
	// host runs no program. It holds the MCP servers, which the others share. They start once, before any program
	// could have changed their file.
	host *gg.Sandbox
	// open has the most recently used last.
	open []*lease
}

type lease struct {
	*gg.Sandbox
	// text is that of the settings which it was opened with.
	text  *string
	users int
	idle  *time.Timer
}

func newPool(held *settings.Held) *pool {
	p := &pool{settings: held, maxIdle: maxIdle}
	p.life, p.end = context.WithCancel(context.Background())
	return p
}

// run also returns the warnings of the launch.
func (p *pool) run(ctx context.Context, language, source string) (*gg.Result, []string, error) {
	l, err := p.borrow(ctx, language)
	if err != nil {
		return nil, nil, err
	}
	defer p.release(l)
	result, err := l.Run(ctx, source)
	return result, l.Warnings(), err
}

func (p *pool) borrow(ctx context.Context, language string) (*lease, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.life.Err() != nil {
		return nil, gg.ErrClosed
	}
	options, err := p.settings.Options()
	if err != nil {
		return nil, err
	}
	options.Language, options.FreshViews, options.Images, options.ListCalls = language, true, true, true
	options.Approve = approve
	for _, old := range slices.Clone(p.open) {
		if old.text != options.ConfigText {
			p.drop(old)
		}
	}
	if i := slices.IndexFunc(p.open, func(l *lease) bool { return l.Language() == language && l.text == options.ConfigText }); i >= 0 {
		p.open[i].users++
		return p.open[i], nil
	}
	if p.host == nil {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(p.life, cancel)()
		host, err := gg.NewSandboxContext(ctx, options)
		if err != nil {
			return nil, err
		}
		p.host = host
	}
	box, err := p.host.SiblingWith(options)
	if err != nil {
		return nil, err
	}
	l := &lease{Sandbox: box, text: options.ConfigText, users: 1}
	l.idle = time.AfterFunc(p.maxIdle, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.drop(l)
	})
	p.open = append(p.open, l)
	return l, nil
}

func (p *pool) release(l *lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.users--; p.life.Err() != nil {
		return
	}
	l.idle.Reset(p.maxIdle)
	p.remove(l)
	p.open = append(p.open, l)
	for _, old := range slices.Clone(p.open) {
		if len(p.open) > maxWarm {
			p.drop(old)
		}
	}
}

// drop closes a sandbox, unless a program is running in it or waiting for it.
func (p *pool) drop(l *lease) {
	if l.users == 0 {
		l.idle.Stop()
		p.remove(l)
		_ = l.Close() // at worst a temporary folder stays, and no request is there to tell
	}
}

func (p *pool) remove(l *lease) {
	p.open = slices.DeleteFunc(p.open, func(other *lease) bool { return other == l })
}

func (p *pool) close() (err error) {
	p.end()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.open {
		l.idle.Stop()
		err = errors.Join(err, l.Close())
	}
	if p.open = nil; p.host != nil {
		err = errors.Join(err, p.host.Close())
	}
	return err
}
