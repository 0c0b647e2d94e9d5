// Package mcpclient starts or reaches the servers of an `mcpServers` file, and presents each as a tools.Server.
package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/gg/internal/outside/mcpclient/oauth"
	"example.com/gg/internal/outside/tools"
)

// Set is the servers of one file.
type Set struct {
	// Servers are in the order of their names.
	Servers  []*tools.Server
	Warnings []string
	// Unstarted names each server that did not start, as Warnings do, for a caller that cannot do without one.
	Unstarted error

	running []*server
}

// Open connects to all the servers at once. ctx bounds only the start, and the caller must Close the set.
// A server that does not start is a warning, and its tools.Server raises the reason.
func Open(ctx context.Context, path, workspace string) (*Set, error) {
	entries, warnings, err := readFile(path, workspace)
	if err != nil {
		return nil, err
	}
	chain, err := extendChain(path)
	if err != nil {
		return nil, err
	}
	return start(ctx, entries, warnings, chain, workspace)
}

// OpenGiven is Open for entries that a client has sent, by name. They are taken as they are written.
func OpenGiven(ctx context.Context, servers map[string]json.RawMessage, workspace string) (*Set, error) {
	if len(servers) > maxServers {
		return nil, fmt.Errorf("%d MCP servers were given; the most is %d", len(servers), maxServers)
	}
	entries, warnings, err := readEntries(servers, "the given MCP servers", origin{folder: workspace, literal: true})
	if err != nil {
		return nil, err
	}
	return start(ctx, entries, warnings, os.Getenv(chainVariable), workspace)
}

func start(ctx context.Context, entries []*entry, warnings []string, chain, workspace string) (*Set, error) {
	set := &Set{Servers: make([]*tools.Server, len(entries))}
	noted, problems := make([][]string, len(entries)), make([]*startError, len(entries))
	var starting sync.WaitGroup
	for i, e := range entries {
		e.chain = chain
		s := newServer(e)
		set.running = append(set.running, s)
		starting.Go(func() { set.Servers[i], noted[i], problems[i] = s.start(ctx) })
	}
	starting.Wait()
	if ctx.Err() != nil {
		set.Close()
		return nil, ctx.Err()
	}
	set.Warnings = append(warnings, slices.Concat(noted...)...)
	for _, problem := range problems {
		if problem != nil {
			set.Warnings, set.Unstarted = append(set.Warnings, problem.Error()), errors.Join(set.Unstarted, problem)
		}
	}
	if oauth.Within(cmp.Or(workspace, ".")) {
		set.Warnings = append(set.Warnings, fmt.Sprintf("the workspace holds %s, so programs can read the tokens of your logins", oauth.Folder()))
	}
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
	var closing sync.WaitGroup
	for _, server := range s.running {
		closing.Go(server.close)
	}
	closing.Wait()
}
