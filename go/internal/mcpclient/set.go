// Package mcpclient starts or reaches the servers of an `mcpServers` file, and presents each as a tools.Server.
package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/gg/internal/tools"
)

// Set is the servers of one file. A nil Set has none to close.
type Set struct {
	// Servers are in the order of their names.
	Servers  []*tools.Server
	Warnings []string

	running []*server
}

// Open connects to all the servers at once. ctx bounds only the start, and the caller must Close the set.
// The error names each server that failed, and then none is left running.
func Open(ctx context.Context, path string) (*Set, error) {
	entries, warnings, err := readFile(path)
	if err != nil {
		return nil, err
	}
	chain, err := extendChain(path)
	if err != nil {
		return nil, err
	}
	set := &Set{Servers: make([]*tools.Server, len(entries))}
	noted, problems := make([][]string, len(entries)), make([]error, len(entries))
	var starting sync.WaitGroup
	for i, e := range entries {
		e.chain = chain
		s := &server{entry: e}
		s.life, s.end = context.WithCancel(context.Background())
		set.running = append(set.running, s)
		starting.Go(func() { set.Servers[i], noted[i], problems[i] = s.start(ctx) })
	}
	starting.Wait()
	if err := errors.Join(problems...); err != nil {
		set.Close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, err
	}
	set.Warnings = append(warnings, slices.Concat(noted...)...)
	return set, nil
}

// chainVariable tells a server which files have led to its start, one to a line.
const chainVariable = "GG_MCP_FILES"

// extendChain refuses a file that has led to this very gg, which would go on starting itself without end.
func extendChain(path string) (string, error) {
	file, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	chain := os.Getenv(chainVariable)
	for earlier := range strings.SplitSeq(chain, "\n") {
		if info, err := os.Stat(earlier); err == nil && os.SameFile(file, info) {
			return "", fmt.Errorf("%s names a server that starts gg with that same file: give that gg a file of its own", path)
		}
	}
	path, err = filepath.Abs(path)
	return strings.TrimPrefix(chain+"\n"+path, "\n"), err
}

// Close ends every connection, and every process that gg started for one.
func (s *Set) Close() {
	if s == nil {
		return
	}
	var closing sync.WaitGroup
	for _, server := range s.running {
		closing.Go(server.close)
	}
	closing.Wait()
}
