package main_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stdioHost is the other end of `gg exec --stdio`.
type stdioHost struct {
	t       *testing.T
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Scanner
}

func inRunfiles(t *testing.T, path string) string {
	path, err := filepath.Abs(filepath.Join("../../..", path))
	require.NoError(t, err)
	return path
}

func startHost(t *testing.T, flags ...string) *stdioHost {
	args := append([]string{"exec", "--stdio", "--language", "javascript", "--workspace", t.TempDir()}, flags...)
	command := exec.CommandContext(t.Context(), inRunfiles(t, os.Getenv("GG")), args...)
	in, err := command.StdinPipe()
	require.NoError(t, err)
	out, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	return &stdioHost{t, command, in, bufio.NewScanner(out)}
}

func (h *stdioHost) send(line string) {
	_, err := io.WriteString(h.in, line+"\r\n")
	require.NoError(h.t, err)
}

// expect reads one message, which must hold each piece.
func (h *stdioHost) expect(pieces ...string) {
	h.t.Helper()
	require.True(h.t, h.out.Scan(), "gg's output ended")
	require.True(h.t, json.Valid(h.out.Bytes()), h.out.Text())
	for _, piece := range pieces {
		require.Contains(h.t, h.out.Text(), piece)
	}
}

func (h *stdioHost) exitCode() int {
	assert.False(h.t, h.out.Scan(), h.out.Text())
	_ = h.command.Wait()
	return h.command.ProcessState.ExitCode()
}

func TestStdioCallsTheHost(t *testing.T) {
	h := startHost(t, "--ask", "write-file")
	h.send("\uFEFF" + `{"type":"open","libraries":[{"name":"host","tools":[{"name":"ping","outputSchema":null}]}]}`)
	h.expect(`"type":"ready"`, `"schema":1`)
	const ping = `"program":"import {ping} from 'lib:host'; console.log(ping().text)"}`

	h.send(`{"type":"run","id":"a",` + ping)
	h.expect(`{"type":"call","call":1,"library":"host","tool":"ping","arguments":{},"run":"a"}`)
	h.send(`{"type":"run","id":"a","program":"1"}`)
	h.expect(`"code":"usage"`, "has not ended")
	h.send(`{"type":"return","call":1,"value":"pöng"}`)
	h.expect(`"type":"result","id":"a"`, `"logs":["pöng"]`)

	h.send(`{"type":"run","id":2,` + ping)
	h.expect(`"call":2`)
	h.send(`{"type":"cancel","id":2}`)
	h.expect(`{"type":"abandon","call":2,"run":2}`)
	h.expect(`"type":"error","id":2,"code":"canceled"`)
	h.send(`{"type":"return","call":2,"value":"late"}`)

	const write = `{"type":"run","program":"import {writeFile} from 'gg:files'; writeFile('a.txt', 'text')"}`
	h.send(write)
	h.expect(`"type":"ask","call":3,"capability":"write-file"`, `"path":"a.txt"`)
	h.send(`{"type":"return","call":3,"value":"yes"}`)
	h.expect(`"ok":false`, "did not approve")
	h.send(write)
	h.expect(`"call":4`)
	h.send(`{"type":"return","call":4,"value":true}`)
	h.expect(`"ok":true`)

	h.send(`{"type":"run",` + ping)
	h.send(`{"type":"run","program":"console.log('last')"}`)
	h.expect(`"call":5`)
	require.NoError(t, h.in.Close())
	h.expect(`"ok":false`, "cannot answer")
	h.expect(`"logs":["last"]`)
	assert.Zero(t, h.exitCode())
}

func TestStdioHoldsSeveralSandboxes(t *testing.T) {
	h := startHost(t, "--deny", "shell,memories")
	h.send(`{"type":"open","sandbox":"a","libraries":[{"name":"host","tools":[{"name":"wait","description":"Holds the line."}]}]}`)
	h.expect(`"type":"ready","sandbox":"a"`, `"language":"javascript"`)
	h.send(`{"type":"open","sandbox":"b","flags":["--allow=shel"]}`)
	h.expect(`"sandbox":"b","code":"usage"`, "shel")
	h.send(`{"type":"open","sandbox":"b","flags":["stray"]}`)
	h.expect(`"code":"usage"`, "not a flag")
	h.send(`{"type":"open","sandbox":"b","flags":["--language=python","--deny=tasks"],"forModel":true}`)
	h.expect(`"type":"ready","sandbox":"b"`, `"language":"python"`)

	h.send(`{"type":"run","sandbox":"a","id":1,"program":"import fs from 'node:fs'; import {wait} from 'lib:host'; fs.writeFileSync('/tmp/a', ''); wait()"}`)
	h.expect(`"type":"call","sandbox":"a"`, `"run":1`)
	h.send(`{"type":"run","sandbox":"b","id":1,"program":"import os\nprint(os.listdir('/tmp'))"}`)
	h.expect(`"id":1,"sandbox":"b"`, `"text":"Printed\n----\n[]"`)
	h.send(`{"type":"search","sandbox":"a","id":2,"query":"holds the line"}`)
	h.expect(`"type":"docs","id":2`, `"name":"wait"`)
	h.send(`{"type":"guide","sandbox":"a"}`)
	h.expect(`"type":"docs"`, "JavaScript")
	for _, withheld := range []string{"gg.memories", "gg.tasks"} {
		h.send(`{"type":"read","sandbox":"b","key":"` + withheld + `"}`)
		h.expect(`"code":"usage"`)
	}
	h.send(`{"type":"read","sandbox":"b","key":"gg.files"}`)
	h.expect(`"type":"docs"`, "read_file")

	h.send(`{"type":"close","sandbox":"a","id":3}`)
	h.expect(`"type":"abandon"`)
	h.expect(`"id":1,"sandbox":"a","code":"canceled"`)
	h.expect(`{"type":"closed","id":3,"sandbox":"a"}`)
	h.send(`{"type":"run","sandbox":"a","program":"1"}`)
	h.expect(`"code":"usage"`, "no sandbox named")
	require.NoError(t, h.in.Close())
	assert.Zero(t, h.exitCode())
}

func TestStdioRoundsNoInteger(t *testing.T) {
	h := startHost(t, "--language", "python")
	h.send(`{"type":"open","libraries":[{"name":"host","tools":[{"name":"next","outputSchema":{"type":"integer"},` +
		`"inputSchema":{"type":"object","properties":{"id":{"type":"integer","minimum":9007199254740993}},"required":["id"]}}]}]}`)
	h.expect(`"type":"ready"`)
	h.send(`{"type":"run","id":9007199254740993,"program":"from lib import host\nprint(host.next(2**53 + 1))\nhost.next(2**53)"}`)
	h.expect(`"arguments":{"id":9007199254740993}`)
	h.send(`{"type":"return","call":1,"value":18446744073709551615}`)
	h.expect(`"type":"result","id":9007199254740993`, `"logs":["18446744073709551615"]`, "do not fit its schema")
	require.NoError(t, h.in.Close())
	assert.Zero(t, h.exitCode())
}

func TestStdioSurvivesBadLines(t *testing.T) {
	h := startHost(t)
	for line, want := range map[string]string{
		`print(1)`:                          "not a message",
		`[]`:                                "a JSON object",
		`{"type":"run"} {}`:                 "one message",
		`{"type":"rum"}`:                    "run",
		`{"type":"run"}`:                    "needs a",
		`{"type":"run","program":1}`:        "cannot be a JSON number",
		`{"type":"run","source":""}`:        "unknown field",
		`{"type":"open","schema":2}`:        "speaks schema 1",
		`{"type":"return","call":9}`:        "no call numbered 9",
		"{\"program\":\"\xff\"}":            "not UTF-8",
		strings.Repeat("x", 17<<20) + "end": "under 16 MiB",
	} {
		h.send(line)
		h.expect(`"code":"usage"`, want)
	}
	h.send(`{"type":"run","program":"console.log(1 + 1)"}`)
	h.expect(`"logs":["2"]`)
	h.send(`{"type":"open"}`)
	h.expect("open already")
	require.NoError(t, h.command.Process.Signal(os.Interrupt))
	assert.Equal(t, 1, h.exitCode())
}

func TestStdioEndsIfTheSandboxCannotOpen(t *testing.T) {
	h := startHost(t, "--allow", "shel")
	h.send(`{"type":"open"}`)
	h.expect(`"code":"usage"`, "shel")
	assert.Equal(t, 2, h.exitCode())
}

func TestEmbeddingExamples(t *testing.T) {
	client := exec.Command(inRunfiles(t, os.Getenv("PYTHON")), "-B", inRunfiles(t, "examples/stdio/client.py"), inRunfiles(t, os.Getenv("GG")))
	out, err := client.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.True(t, bytes.HasPrefix(out, []byte("200\n")), "%s", out)
	assert.Contains(t, string(out), "KeyError: 'washer'")

	out, err = exec.Command(inRunfiles(t, os.Getenv("INVENTORY"))).CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, "order 92 nut\norder 97 washer\n", string(out))
}
