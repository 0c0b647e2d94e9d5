package studies_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
	"example.com/gg/internal/ui/console/runs"
	"example.com/gg/internal/ui/console/studies"
)

// hostile is text that would run, or break out of its element, if it were ever taken for markup.
const hostile = `</pre></svg>"'><script>window.hacked=1</script><img src=x onerror=window.hacked=1>&a=#?`

// folder is a study's output, written as the coordinator would leave it.
type folder struct {
	t   *testing.T
	dir string
}

func plan(name string, repeats int, tasks, languages, models []string) results.Manifest {
	manifest := results.Manifest{Version: results.Version, Name: name, GG: "1.0.0", Started: time.Now(), Scripted: true, Repeats: repeats}
	for _, task := range tasks {
		manifest.Tasks = append(manifest.Tasks, results.Task{Name: task})
	}
	for _, id := range languages {
		manifest.Languages = append(manifest.Languages, results.Language{ID: id, Toolchain: map[string]string{"compiler": "1.2"}})
	}
	for _, label := range models {
		manifest.Models = append(manifest.Models, results.Model{Label: label, Scripted: true})
	}
	return manifest
}

func begin(t *testing.T, dir string, manifest results.Manifest) folder {
	f := folder{t, dir}
	f.writeJSON(filepath.Join(dir, results.ManifestFile), manifest)
	return f
}

func (f folder) write(path string, data []byte) {
	require.NoError(f.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(f.t, os.WriteFile(path+".new", data, 0o600))
	require.NoError(f.t, os.Rename(path+".new", path))
}

func (f folder) writeJSON(path string, value any) {
	data, err := json.Marshal(value)
	require.NoError(f.t, err)
	f.write(path, data)
}

// start gives a trial its folder and the first line of a record.
func (f folder) start(id string) {
	line, err := record.Encode("root", time.Now(), record.SessionStarted{Version: record.Version, Run: "run", Task: "Mend the ring buffer"})
	require.NoError(f.t, err)
	f.write(results.RecordPath(f.dir, id), line)
}

func (f folder) finish(result trial.Result) {
	result.Version, result.Scripted = trial.Version, true
	f.writeJSON(filepath.Join(results.TrialDir(f.dir, result.ID), results.ResultFile), result)
}

// hold makes the study a running one, until the function it returns is called.
func (f folder) hold() (release func()) {
	file, err := os.Create(filepath.Join(f.dir, results.LockFile))
	require.NoError(f.t, err)
	require.NoError(f.t, unix.FcntlFlock(file.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
	return func() { require.NoError(f.t, file.Close()) }
}

func result(task, language, label string, repeat int, verdict trial.Verdict) trial.Result {
	return trial.Result{
		ID: fmt.Sprintf("%s.%s.%s.%d", task, language, label, repeat), Task: task, Language: language, Model: label,
		Repeat: repeat, Verdict: verdict, Status: "completed", Turns: 2, Check: &trial.Check{ExitCode: new(0)},
	}
}

// large is a finished study. For its first model, alpha passes every trial, the control passes 12 of its 24, and
// delta's only results on the last task are faults.
func large(t *testing.T, dir string) {
	tasks := []string{"build-order", "ring-buffer", "release-notes", "log-summary", "merge-config", "rename-field", "word-count", "csv-join"}
	languages, models := []string{"alpha", "beta", "gamma", "delta", trial.Control}, []string{"first", "second"}
	f, random := begin(t, dir, plan("languages", 3, tasks, languages, models)), rand.New(rand.NewPCG(1, 2))
	for _, label := range models {
		for i, task := range tasks {
			for j, language := range languages {
				for repeat := 1; repeat <= 3; repeat++ {
					r := result(task, language, label, repeat, trial.Pass)
					r.Turns, r.CompileMs, r.DurationMs = 2+j+random.IntN(4), float64((4-j)*(50+random.IntN(90))), 9000
					r.Usage = model.Usage{Input: int64(900 * r.Turns), CacheRead: int64(2100 * r.Turns), Output: int64(310 * r.Turns)}
					r.Cost = new(0.0061 * float64(r.Turns))
					switch {
					case language == "delta" && task == "csv-join":
						r.Verdict, r.Check, r.Fault = trial.Faulted, nil, &trial.Fault{Kind: trial.ProviderFault, Message: "503 after 5 attempts"}
					case language == trial.Control && repeat+i%2 > 2, j%4 != 0 && random.IntN(4) < j:
						r.Verdict, r.Check = trial.Fail, &trial.Check{ExitCode: new(1), Output: "expected 3 lines\ngot 2\n", DurationMs: 31}
						r.Errors = map[string]int{[]string{"program_throw", "transpile_compile", "sandbox_timeout"}[i%3]: 1 + i%2}
					}
					f.finish(r)
				}
			}
		}
	}
	f.start("build-order.tools.first.3")
}

func console(t *testing.T, parent string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/studies/", studies.New(parent))
	mux.Handle("/runs/", runs.New(t.TempDir()))
	return mux
}
