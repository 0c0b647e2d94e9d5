package temporal_test

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/study"
	"example.com/gg/internal/study/ledger"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/temporal"
	"example.com/gg/internal/study/trial"
)

const (
	key    = "dummy-key-of-the-worker"
	solve  = "import gg\ngg.files.write_file('answer', '42')\ngg.session.finish('done')\n"
	dawdle = "print('thinking')\n"
)

// paid is a reply that costs 1.
func paid(program string) modeltest.Step {
	return modeltest.Step{Programs: []string{program}, Usage: model.Usage{Input: 1000}}
}

// bench is a study of one task in Python, whose model is a loopback server.
type bench struct {
	queue
	model     *modeltest.Server
	dir, file string
	out       string
}

func newBench(q queue, more string, answer func(modeltest.Request) modeltest.Step) *bench {
	b := &bench{queue: q, model: modeltest.Serve(q.t, answer), dir: q.t.TempDir(), out: filepath.Join(q.t.TempDir(), "out")}
	b.write("a task/prompt.md", "Write the answer.")
	b.write("a task/check/run.sh", `[ "$(cat answer)" = 42 ]`)
	b.file = b.write("étude.yaml", fmt.Sprintf(
		"tasks: [a task]\nlanguages: [python]\ncontrol: false\nscripted: true\nmodels: [{name: openai/m, baseUrl: %s, prices: {input: 1000, output: 0}}]\n%s",
		b.model.URL("openai"), more))
	return b
}

func (b *bench) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	require.NoError(b.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(b.t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// keyed is the environment of a worker that may send its key to the bench's model.
func (b *bench) keyed() []string {
	return []string{"OPENAI_API_KEY=" + key, "OPENAI_BASE_URL=" + b.model.URL("openai")}
}

func (b *bench) run(flags ...string) *process { return b.study(b.file, b.out, flags...) }

func (b *bench) asked(times int) {
	b.t.Helper()
	until(b.t, "the model to be asked", func() bool { return len(b.model.Requests()) >= times })
}

// recorded waits until the coordinator has been sent a paid reply.
func (b *bench) recorded() {
	until(b.t, "the record", func() bool {
		paths, _ := filepath.Glob(results.RecordPath(b.out, "*"))
		return len(paths) == 1 && strings.Contains(readFile(b.t, paths[0]), `"type":"usage"`)
	})
}

func (b *bench) only() trial.Result {
	trials := openStudy(b.t, b.out).Trials
	require.Len(b.t, trials, 1)
	return trials[0]
}

// spent is what the study has cost, as it says when a low ceiling keeps it from one more trial.
func (b *bench) spent() string {
	b.write(filepath.Base(b.file), readFile(b.t, b.file)+"\nrepeats: 2")
	coordinator := b.run("--max-cost", "0.5")
	require.Equal(b.t, 3, coordinator.exitCode())
	_, amount, _ := strings.Cut(coordinator.stderr.String(), "the study has cost ")
	amount, _, _ = strings.Cut(amount, ",")
	return amount
}

func solves(modeltest.Request) modeltest.Step { return paid(solve) }

// stallsOnce answers the first request, holds the second for ever, and solves the task from then on.
func stallsOnce() func(modeltest.Request) modeltest.Step {
	return modeltest.Script(paid(dawdle), modeltest.Step{Programs: []string{dawdle}, Stall: true}, paid(solve))
}

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

// payloads returns a workflow's whole history with its pieces decompressed, and the size of its largest event.
func (q queue) payloads(id string) (text string, largest int) {
	var all strings.Builder
	for events := q.GetWorkflowHistory(q.t.Context(), id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		require.NoError(q.t, err)
		encoded, err := event.Marshal()
		require.NoError(q.t, err)
		all.Write(encoded)
		largest = max(largest, len(encoded))
		for _, payload := range event.GetWorkflowExecutionSignaledEventAttributes().GetInput().GetPayloads() {
			var piece struct{ Data []byte }
			require.NoError(q.t, json.Unmarshal(payload.GetData(), &piece))
			data, err := gzip.NewReader(bytes.NewReader(piece.Data))
			require.NoError(q.t, err)
			_, err = io.Copy(&all, data)
			require.NoError(q.t, err)
		}
	}
	return all.String(), largest
}

func TestWorkers(t *testing.T) {
	c := startCluster(t)
	for name, test := range map[string]func(*testing.T, queue){
		"large tasks and records travel in pieces, and keys do not": testLargeTrial,
		"a workspace or a task over the limit is named":             testLimits,
		"a record over the limit is abridged, and its trial counts": testLargeRecord,
		"a key goes only where the worker's operator chose":         testKeys,
		"a killed coordinator's trials are counted and cut off":     testReclaim,
		"a killed coordinator's trial that has changed is stopped":  testReclaimChanged,
		"a restarted coordinator picks up":                          testPickUp,
		"a new study or a retried fault runs afresh":                testAfresh,
		"a killed worker's trial moves, and its cost counts":        testKilledWorker,
		"a stopped worker hands its trial back":                     testStoppedWorker,
		"an interruption reaches the worker":                        testInterruption,
		"the cost ceiling reaches the worker":                       testCeiling,
		"a worker refuses by name":                                  testRefusals,
		"confinement is the worker's":                               testConfinement,
		"TLS and the API key come from the environment":             testTLS,
		"bad connections are explained":                             testConnections,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, c.queue(t))
		})
	}
}

func testLargeTrial(t *testing.T, q queue) {
	blob := noise(3 << 20)
	reasoning := base64.StdEncoding.EncodeToString([]byte(noise(4 << 20)))
	b := newBench(q, "", func(modeltest.Request) modeltest.Step {
		return modeltest.Step{Body: completion(t, reasoning+" "+key, solve)}
	})
	b.write("a task/workspace/é/a blob", blob)
	require.NoError(t, os.Symlink("é/a blob", filepath.Join(b.dir, "a task/workspace/link")))
	q.worker("one", b.keyed())
	require.Zero(t, b.run().exitCode())

	result := b.only()
	assert.Equal(t, trial.Pass, result.Verdict)
	text := readFile(t, results.RecordPath(b.out, result.ID))
	assert.True(t, strings.Contains(text, reasoning), "the record of %d bytes lacks the reply", len(text))
	assert.True(t, blob == readFile(t, results.TrialDir(b.out, result.ID), "workspace/link"))
	assert.Equal(t, "Bearer "+key, b.model.Requests()[0].Header.Get("Authorization"))
	history, largest := q.payloads(q.workflows("Completed", 1)[0])
	assert.True(t, strings.Contains(history, "Write the answer."))
	assert.False(t, strings.Contains(history, key))
	assert.Less(t, largest, 1<<20)
}

// completion is a streamed reply in one chunk, which is quicker to read than modeltest's many.
func completion(t *testing.T, text, program string) string {
	arguments, err := json.Marshal(map[string]string{"program": program})
	require.NoError(t, err)
	chunk, err := json.Marshal(map[string]any{"usage": map[string]int{"prompt_tokens": 1000}, "choices": []any{map[string]any{"finish_reason": "tool_calls", "delta": map[string]any{
		"content":    text,
		"tool_calls": []any{map[string]any{"id": "call", "type": "function", "function": map[string]any{"name": "submit_program", "arguments": string(arguments)}}},
	}}}})
	require.NoError(t, err)
	return "data: " + string(chunk) + "\n\ndata: [DONE]\n\n"
}

func testLimits(t *testing.T, q queue) {
	b := newBench(q, "agent: {sdkOnly: false}", func(modeltest.Request) modeltest.Step {
		return paid("import random\nopen('big', 'wb').write(random.Random(1).randbytes(25 << 20))\n" + solve)
	})
	q.worker("one", b.keyed())
	coordinator := b.run()
	require.Zero(t, coordinator.exitCode())
	assert.Regexp(t, "the final workspace of .* is not kept: more than 24 MiB", coordinator.stderr.String())
	assert.Equal(t, trial.Pass, b.only().Verdict)
	assert.Equal(t, []string{"record.jsonl", "result.json"}, entries(t, results.TrialDir(b.out, b.only().ID)))

	b.write("a task/workspace/big", noise(9<<20))
	coordinator = q.study(b.file, b.out+"2")
	assert.NotZero(t, coordinator.exitCode())
	assert.Contains(t, coordinator.stderr.String(), "Temporal carries at most 8")
}

func testLargeRecord(t *testing.T, q queue) {
	const replies, size = 5, 5_500_000
	all := noise(replies * size)
	release := make(chan struct{})
	var requests atomic.Int32
	b := newBench(q, "", func(modeltest.Request) modeltest.Step {
		if n := int(requests.Add(1)); n <= replies {
			return modeltest.Step{Body: completion(t, base64.StdEncoding.EncodeToString([]byte(all[(n-1)*size:n*size])), dawdle)}
		}
		select {
		case <-release:
		case <-t.Context().Done():
		}
		return paid(solve)
	})
	q.worker("one", b.keyed())
	coordinator := b.run()
	b.asked(replies + 1)
	until(t, "the cost of the running trial", func() bool {
		time.Sleep(200 * time.Millisecond)
		_, spent, err := ledger.Open(b.out, nil)
		return err == nil && spent.Total == replies
	})
	close(release)
	require.Zero(t, coordinator.exitCode())

	result := b.only()
	assert.Equal(t, []any{trial.Pass, true, replies + 1.0}, []any{result.Verdict, result.RecordAbridged, *result.Cost})
	assert.Regexp(t, "the record of .* is abridged: more than 24 MiB", coordinator.stderr.String())
	assert.Equal(t, "42", readFile(t, results.TrialDir(b.out, result.ID), "workspace/answer"))
	counts := map[string]int{}
	_, err := record.Scan(strings.NewReader(readFile(t, results.RecordPath(b.out, result.ID))), "the record", func(line record.Line) { counts[line.Type]++ })
	require.NoError(t, err)
	assert.Equal(t, []int{replies + 1, 1}, []int{counts["usage"], counts["session_summary"]})
	assert.Contains(t, []int{3, 4}, counts["reply"])
}

func testKeys(t *testing.T, q queue) {
	other := modeltest.Serve(t, solves)
	b := newBench(q, "", solves)
	plain := readFile(t, b.file)
	// attempt gives the one trial to a new worker, on a queue of its own.
	attempt := func(name, more string, env []string, flags ...string) trial.Result {
		b.name, b.out = q.name+name, filepath.Join(t.TempDir(), "out")
		b.write(filepath.Base(b.file), plain+more)
		worker := b.worker("one", env, flags...)
		defer worker.kill()
		b.run().exitCode()
		return b.only()
	}
	onlyKey, address := []string{"OPENAI_API_KEY=" + key}, strings.TrimSuffix(b.model.URL("openai"), "/v1")

	greedy := fmt.Sprintf("agent: {compaction: {strategy: handoff-summarization, model: {name: openai/c, baseUrl: %s, apiKeyEnv: PATH}}}", other.URL("openai"))
	result := attempt("refused", greedy, b.keyed(), "--allow-base-url", "PATH="+address, "--allow-base-url", "openai="+other.URL("openai"))
	require.Equal(t, trial.Faulted, result.Verdict)
	assert.Equal(t, trial.ProviderFault, result.Fault.Kind)
	assert.Regexp(t, "will not send a key to the server of openai/c: .* --allow-base-url '?PATH="+other.URL("anthropic"), result.Fault.Message)
	assert.Empty(t, append(b.model.Requests(), other.Requests()...))

	assert.Equal(t, trial.Pass, attempt("allowed", "", onlyKey, "--allow-base-url", "openai="+address+"/").Verdict)
	assert.Equal(t, trial.Pass, attempt("keyless", "", onlyKey, "--allow-base-url", "anthropic="+address).Verdict)
	require.Len(t, b.model.Requests(), 2)
	assert.Equal(t, "Bearer "+key, b.model.Requests()[0].Header.Get("Authorization"))
	assert.Empty(t, b.model.Requests()[1].Header.Get("Authorization"))

	wrong := start(t, "GG", nil, "worker", "--temporal", q.address, "--allow-base-url", address)
	assert.Equal(t, 2, wrong.exitCode())
	assert.Contains(t, wrong.stderr.String(), "--allow-base-url: write openai=URL")
}

// orphan leaves a worker with two trials and no coordinator. Each then costs 1: one finishes, and the other stalls.
func orphan(t *testing.T, q queue) (*bench, *process) {
	release := make(chan struct{})
	var requests atomic.Int32
	b := newBench(q, "repeats: 3\n", func(modeltest.Request) modeltest.Step {
		n := requests.Add(1)
		select {
		case <-release:
		case <-t.Context().Done():
		}
		switch n {
		case 2:
			return paid(dawdle)
		case 3:
			return modeltest.Step{Programs: []string{dawdle}, Stall: true}
		}
		return paid(solve)
	})
	worker, first := q.worker("one", b.keyed(), "--parallel", "2"), b.run("--workers", "2")
	b.asked(2)
	first.kill()
	close(release)
	b.asked(3)
	q.workflows("Completed", 1)
	running := q.workflows("Running", 1)[0]
	until(t, "the stalled trial's record", func() bool {
		history, _ := q.payloads(running)
		return strings.Contains(history, `"type":"usage"`)
	})
	return b, worker
}

func testReclaim(t *testing.T, q queue) {
	b, worker := orphan(t, q)
	second := b.run("--workers", "1", "--max-cost", "1.5")
	require.Equal(t, 3, second.exitCode())
	assert.Contains(t, second.stderr.String(), "the study has cost 2.0000")
	assert.Regexp(t, `running +1.0000\nThe whole study +2.0000`, second.stdout.String())
	assert.Equal(t, trial.Pass, b.only().Verdict)
	worker.says(": cancelled")
	assert.Len(t, b.model.Requests(), 3)
}

func testReclaimChanged(t *testing.T, q queue) {
	b, worker := orphan(t, q)
	b.write("a task/prompt.md", "Write another answer.")
	second := b.run()
	require.Zero(t, second.exitCode())
	worker.says(": cancelled")
	assert.Len(t, openStudy(t, b.out).Trials, 3)
	assert.Regexp(t, `running +2.0000\nThe whole study +5.0000`, second.stdout.String())
}

func testPickUp(t *testing.T, q queue) {
	answer, release := waitsOnce(t)
	b := newBench(q, "", answer)
	first := b.run()
	first.says("no worker polls the task queue " + q.name)
	worker := q.worker("one", b.keyed())
	b.recorded()
	first.kill()
	release()
	q.workflows("Completed", 1)

	second := b.run()
	require.Zero(t, second.exitCode())
	assert.Equal(t, trial.Pass, b.only().Verdict)
	assert.Len(t, b.model.Requests(), 2)
	assert.Equal(t, 1, strings.Count(worker.stderr.String(), ": started"))
	assert.Equal(t, "2.0000", b.spent(), "the reply that both coordinators saw is paid for once")
}

func testAfresh(t *testing.T, q queue) {
	b := newBench(q, "", modeltest.Script(modeltest.Step{Status: 400}, paid(solve), paid("import gg\ngg.session.finish('no')\n")))
	q.worker("one", b.keyed())
	b.run().exitCode()
	assert.Equal(t, trial.Faulted, b.only().Verdict)
	b.run("--retry-faults").exitCode()
	assert.Equal(t, trial.Pass, b.only().Verdict)
	require.NoError(t, os.RemoveAll(b.out))
	b.run().exitCode()
	assert.Equal(t, trial.Fail, b.only().Verdict)
}

func testKilledWorker(t *testing.T, q queue) {
	b := newBench(q, "", stallsOnce())
	first, coordinator := q.worker("first", b.keyed()), b.run()
	b.asked(2)
	b.recorded()
	q.worker("second", b.keyed())
	first.kill()
	require.Zero(t, coordinator.exitCode())
	assert.Contains(t, coordinator.stderr.String(), "the worker first went silent")
	assert.Equal(t, 1, b.only().Turns)
	assert.Equal(t, "2.0000", b.spent())
}

func testStoppedWorker(t *testing.T, q queue) {
	b := newBench(q, "", stallsOnce())
	first, coordinator := q.worker("first", b.keyed()), b.run()
	b.asked(2)
	first.signal(syscall.SIGINT)
	assert.Zero(t, first.exitCode())
	assert.Empty(t, entries(t, first.temp))
	q.worker("second", b.keyed())
	require.Zero(t, coordinator.exitCode())
	assert.Contains(t, coordinator.stderr.String(), "the worker first handed back")
	assert.Equal(t, trial.Pass, b.only().Verdict)
}

func testInterruption(t *testing.T, q queue) {
	b := newBench(q, "", stallsOnce())
	worker, coordinator := q.worker("one", b.keyed()), b.run()
	b.asked(2)
	coordinator.signal(syscall.SIGINT)
	assert.Equal(t, 1, coordinator.exitCode())
	worker.says(": cancelled")
	assert.Empty(t, openStudy(t, b.out).Trials)
	assert.Equal(t, []string{"claimed"}, entries(t, filepath.Join(worker.temp, entries(t, worker.temp)[0])))

	require.Zero(t, b.run().exitCode())
	assert.Equal(t, trial.Pass, b.only().Verdict)
}

func testCeiling(t *testing.T, q queue) {
	b := newBench(q, "maxCost: 1\nrepeats: 3", stallsOnce())
	worker, coordinator := q.worker("one", b.keyed(), "--parallel", "1"), b.run()
	assert.Equal(t, 3, coordinator.exitCode())
	worker.says(": cancelled")
	q.workflows("Terminated", 3)
	assert.Empty(t, openStudy(t, b.out).Trials)
	assert.LessOrEqual(t, len(b.model.Requests()), 2)
}

func testRefusals(t *testing.T, q queue) {
	b := newBench(q, "", solves)
	q.worker("odd", append(b.keyed(), "OPENAI_API_KEY=two\nlines"))
	plan, err := study.Load(t.Context(), b.file, 0)
	require.NoError(t, err)
	runner, err := temporal.NewRunner(t.Context(), temporal.Server{Address: q.address, TaskQueue: q.name}, func(string) {})
	require.NoError(t, err)
	defer runner.Close()
	planned := plan.Trials[0].Spec
	for want, spoil := range map[string]func(*trial.Spec){
		"this gg's prompt for python is not the study's":    func(s *trial.Spec) { s.Prompt = "sha256:00" },
		"this gg's catalogue for python is not the study's": func(s *trial.Spec) { s.Catalogue = "sha256:00" },
		"OPENAI_API_KEY holds a line break":                 func(*trial.Spec) {},
		"this gg has no language cobol":                     func(s *trial.Spec) { s.Language = "cobol" },
		"the trial has version 2":                           func(s *trial.Spec) { s.Version = 2 },
		"a trial cannot be unconfined":                      func(s *trial.Spec) { s.Settings.Unconfined = true },
		"mcpConfig names a file":                            func(s *trial.Spec) { s.Settings.MCPConfig = filepath.Join(b.dir, "mcp.json") },
		"skills.dir names a file":                           func(s *trial.Spec) { s.Settings.Skills.Dir = b.dir },
		"a replay/ model under agent names a file":          func(s *trial.Spec) { s.Settings.Compaction.Model.Name = "replay/" + b.file },
	} {
		spec := planned
		spec.Settings = new(*planned.Settings)
		spoil(&spec)
		plan.Trials[0].Spec = spec
		outcome, err := plan.Run(t.Context(), study.Options{Dir: filepath.Join(t.TempDir(), "out"), Runner: runner})
		require.ErrorContains(t, err, "the worker odd refuses it, and no other takes it: "+want)
		assert.Zero(t, outcome.Finished())
	}
	assert.Empty(t, b.model.Requests())
}

func testConfinement(t *testing.T, q queue) {
	theirs, ours := t.TempDir(), t.TempDir()
	for dir, text := range map[string]string{theirs: "not ", ours: "42"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "note"), []byte(text), 0o644))
	}
	command := fmt.Sprintf("cat '%s/note' '%s/note' > answer", theirs, ours)
	b := newBench(q, fmt.Sprintf("agent: {allowPaths: [%q]}", theirs+":ro"), func(modeltest.Request) modeltest.Step {
		return paid(fmt.Sprintf("import gg\ngg.shell.run(%q)\ngg.session.finish('done')\n", command))
	})
	q.worker("closed", b.keyed())
	alone := b.run()
	assert.NotZero(t, alone.exitCode())
	assert.Contains(t, alone.stderr.String(), "the study has allowPaths, and this worker was not started with --allow-path")

	// The answer is 42 only if the worker's folder can be read, and the study's cannot.
	q.worker("open", b.keyed(), "--allow-path", ours+":ro")
	require.Zero(t, b.run().exitCode())
	assert.Equal(t, trial.Pass, b.only().Verdict)
}

// testTLS puts a proxy that wants a client's certificate and a key in front of the server, which itself has no TLS.
func testTLS(t *testing.T, q queue) {
	plain := &http.Transport{Protocols: new(http.Protocols)}
	plain.Protocols.SetUnencryptedHTTP2(true)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: q.address})
	proxy.Transport, proxy.ErrorLog = plain, log.New(io.Discard, "", 0)
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer dummy", r.Header.Get("Authorization"))
		proxy.ServeHTTP(w, r)
	}))
	front.EnableHTTP2, front.TLS = true, &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	front.StartTLS()
	t.Cleanup(front.Close)

	b := newBench(q, "", solves)
	private, err := x509.MarshalPKCS8PrivateKey(front.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	cert := b.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})))
	start(t, "GG", []string{
		"TEMPORAL_ADDRESS=" + front.Listener.Addr().String(), "TEMPORAL_API_KEY=dummy",
		"TEMPORAL_TLS_SERVER_CA_CERT_PATH=" + cert, "TEMPORAL_TLS_CLIENT_CERT_PATH=" + cert,
		"TEMPORAL_TLS_CLIENT_KEY_PATH=" + b.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))),
	}, "worker", "--task-queue", q.name).says("polls")
	require.Zero(t, b.run().exitCode())
	assert.Equal(t, trial.Pass, b.only().Verdict)
}

func testConnections(t *testing.T, q queue) {
	b, closed := newBench(q, "", solves), "127.0.0.1:"+freePort(t)
	for _, c := range []struct {
		env, flags []string
		want       string
	}{
		{nil, []string{"--temporal", closed}, "cannot reach a Temporal server at " + closed},
		{nil, []string{"--temporal", "http://" + closed}, "write Temporal's address as HOST:PORT"},
		{nil, []string{"--temporal", q.address, "--namespace", "absent"}, `has no namespace "absent"`},
		{[]string{"TEMPORAL_NAMESPACE=unknown"}, []string{"--temporal", q.address}, `has no namespace "unknown"`},
		{[]string{"TEMPORAL_TLS=perhaps"}, []string{"--temporal", q.address}, "TEMPORAL_TLS must be true or false"},
		{[]string{"TEMPORAL_TLS_SERVER_CA_CERT_PATH=" + b.file}, []string{"--temporal", q.address}, "holds no PEM certificate"},
		{[]string{"TEMPORAL_API_KEY=dummy"}, []string{"--temporal", q.address}, "does not look like a TLS handshake"},
	} {
		for _, command := range [][]string{{"worker"}, {"study", b.file, "--out", b.out}} {
			p := start(t, "GG", c.env, append(command, c.flags...)...)
			assert.Equal(t, 2, p.exitCode())
			assert.Contains(t, p.stderr.String(), c.want)
			assert.Empty(t, entries(t, p.temp))
		}
	}
	assert.NoDirExists(t, b.out)
}

func TestAStudyOutlastsARestartOfTheServer(t *testing.T) {
	t.Parallel()
	c := startCluster(t, "--db-filename", filepath.Join(t.TempDir(), "temporal.db"))
	answer, release := waitsOnce(t)
	b := newBench(c.queue(t), "", answer)
	b.worker("one", b.keyed())
	coordinator := b.run()
	b.asked(2)
	c.process.kill()
	coordinator.says("does not answer; still trying")
	c.boot(t)
	release()
	require.Zero(t, coordinator.exitCode())
	assert.Equal(t, trial.Pass, b.only().Verdict)
}
