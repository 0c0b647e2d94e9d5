package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/base/installed"
)

const httpClients = 50

// clients times a host on the Python client, under an interpreter that has the wheel, and many clients of gg mcp --http.
func clients(python string) error {
	dir, err := os.MkdirTemp("", "gg-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return errors.Join(pythonHost(python, dir), manyClients(dir))
}

func pythonHost(python, dir string) error {
	host, err := installed.Path("tools/bench/host.py")
	if err != nil {
		return err
	}
	s, count := newSeries(), 15**rounds
	for i := range 1 + count {
		command := exec.Command(python, host)
		command.Dir, command.Stderr = dir, os.Stderr
		printed, err := command.Output()
		if err != nil {
			return err
		}
		var first, call float64
		if _, err := fmt.Sscan(string(printed), &first, &call); err != nil {
			return err
		}
		if i > 0 {
			s.add("import to first result, ms", first)
			s.add("one call, ms", call)
		}
	}
	return s.print(fmt.Sprintf("%d Python hosts", count))
}

// bearer sends its token with each request.
type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func manyClients(dir string) error {
	binary, err := installed.Path("go/cmd/gg/gg_/gg")
	if err != nil {
		return err
	}
	const token = "a-token-for-the-benchmark"
	server := exec.Command(binary, "mcp", "--http=0", "--language=python", "--workspace", dir)
	server.Env = append(os.Environ(), "GG_MCP_TOKEN="+token)
	said, err := server.StderrPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return err
	}
	defer server.Wait()
	defer server.Process.Signal(syscall.SIGTERM)
	line, err := bufio.NewReader(said).ReadString('\n')
	if err != nil {
		return err
	}
	transport := &mcp.StreamableClientTransport{
		Endpoint: strings.TrimSpace(line[strings.LastIndex(line, " "):]), HTTPClient: &http.Client{Transport: bearer(token)},
	}
	s := newSeries()
	for range 7 * *rounds {
		for name, version := range map[string]string{"with sessions": "2025-11-25", "without": "2026-07-28"} {
			var all sync.WaitGroup
			failures, start := make([]error, httpClients), time.Now()
			for i := range failures {
				all.Go(func() { failures[i] = sleepOnce(transport, version) })
			}
			all.Wait()
			if s.addTime(name, time.Since(start)); errors.Join(failures...) != nil {
				return errors.Join(failures...)
			}
		}
	}
	return s.print(fmt.Sprintf("%d HTTP clients that each connect and sleep for 0.2 s, %d times", httpClients, 7**rounds))
}

func sleepOnce(transport mcp.Transport, version string) error {
	ctx := context.Background()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		return err
	}
	defer session.Close()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "run_program", Arguments: map[string]string{"program": "import time\ntime.sleep(0.2)"}})
	if err == nil && result.IsError {
		err = fmt.Errorf("the program failed: %v", result.Content[0])
	}
	return err
}
