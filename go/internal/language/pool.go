package language

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// Pool keeps compilers that are slow to start alive between preparations. An arm makes one for all of its agents.
// A compiler starts on first need, and stops when every workspace that borrowed from the pool has closed.
type Pool struct {
	compiler Compiler
	// loans holds a token for each server that is lent.
	loans chan struct{}

	mu    sync.Mutex
	idle  []*Server
	users int
}

// NewPool returns a pool of at most size processes. The compiler's Timeout bounds each loan, not the process's life.
// A pooled compiler has the ceilings on memory and files, and none on processor time.
func NewPool(size int, compiler Compiler) *Pool {
	return &Pool{compiler: compiler, loans: make(chan struct{}, max(size, 1))}
}

// Borrow waits for one of the pool's servers and gives use sole use of it. The server is lent again only if use returns
// nil or blames the author: after anything else it may be halfway through an answer, so it is killed and reaped.
func (c *Context) Borrow(p *Pool, use func(*Server) error) error {
	defer c.timeStage(p.compiler.Stage, time.Now())
	select {
	case p.loans <- struct{}{}:
		defer func() { <-p.loans }()
	case <-c.Done():
		return c.Err()
	}
	c.workspace.join(p)
	server, err := p.take(c.workspace.Unconfined)
	if err != nil {
		return err
	}

	loan, cancel := context.WithTimeout(c, p.compiler.timeout())
	defer cancel()
	spare := context.AfterFunc(loan, server.kill)
	err = use(server)
	inTime := spare()
	rejection, rejected := errors.AsType[*Error](err)
	if inTime && (err == nil || rejected && rejection.Band.Authored()) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, server)
		return err
	}

	died := inTime && !rejected && server.endsWithin(lastWords)
	closeErr := server.close()
	switch {
	case c.Err() != nil:
		err = c.Err()
	case !inTime:
		err = p.compiler.broken(fmt.Sprintf("ran past its limit of %s", p.compiler.timeout()), server.output())
	case died:
		if err = p.compiler.mishap(server.exit, server.err, server.output()); err == nil {
			err = p.compiler.Unexplained(server.output())
		}
	case !rejected:
		err = p.compiler.broken("gave no usable answer: "+err.Error(), server.output())
	}
	return errors.Join(err, closeErr)
}

// take returns an idle server that is still alive and is confined as the borrower is, or else a new one.
func (p *Pool) take(unconfined bool) (*Server, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		server := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if !server.ended() && server.workspace.Unconfined == unconfined {
			return server, nil
		}
		if err := server.close(); err != nil {
			return nil, err
		}
	}
	return startServer(p.compiler, unconfined)
}

func (p *Pool) enter() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.users++
}

func (p *Pool) leave() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.users--; p.users == 0 {
		for _, server := range p.idle {
			err = errors.Join(err, server.close())
		}
		p.idle = nil
	}
	return err
}
