package runs_test

import (
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/console/runs"
)

func started(task string) record.SessionStarted {
	return record.SessionStarted{Version: record.Version, Task: task, Language: "python"}
}

// longRecord is a finished run of many turns, each with a view of 4 kB.
func longRecord(t testing.TB, turns int) string {
	events := []record.Event{started("Count"), record.AgentSurface{Language: "python"}}
	for n := 1; n <= turns; n++ {
		view := record.ContextMessage{ID: fmt.Sprint(n), Message: model.Message{Role: model.User, Text: "View\n----\n" + strings.Repeat("row\n", 1000)}}
		events = append(events,
			record.Prompt{Turn: n}, record.Reply{Turn: n, Programs: []string{fmt.Sprintf("print(%d)", n)}}, record.CodeExecution{Turn: n, OK: true},
			view, record.Results{Turn: n, Messages: []string{view.ID}}, record.TurnOutcome{Outcome: "progressed", Turns: n})
	}
	return lines(t, append(events, record.SessionSummary{Status: record.Completed, Totals: record.Totals{Turns: turns}})...)
}

// poll is the address at which a page asks for what has changed.
func poll(t *testing.T, page string) string {
	match := regexp.MustCompile(`data-poll="(\?[^"]+)"`).FindStringSubmatch(page)
	require.NotNil(t, match, page)
	return html.UnescapeString(match[1])
}

func TestARecordThatIsNotWholeGetsAClearPage(t *testing.T) {
	good := lines(t, started("A task"), record.Reply{Turn: 1, Text: "The first reply"})
	for name, c := range map[string]struct {
		text   string
		status int
		says   []string
	}{
		"empty":   {"", 422, []string{"record.jsonl is empty"}},
		"later":   {`{"type":"session_started","version":3}` + "\n" + lines(t, record.SessionSummary{}), 422, []string{"version 3", "up to version 2"}},
		"other":   {lines(t, record.Warning{}), 422, []string{"is not a run record"}},
		"damaged": {good + "\x00\x00\n" + good, 200, []string{"is damaged", "record.jsonl:3", "The first reply"}},
		"half":    {good + `{"type":"rep`, 200, []string{"interrupted", "The first reply"}},
		"windows": {"\uFEFF" + strings.ReplaceAll(good, "\n", "\r\n"), 200, []string{"A task", "The first reply"}},
		"odd": {good + `{"type":"of_a_later_gg"}` + "\n" + lines(t,
			record.AgentSurface{Parent: "root"}, record.APIResult{}, record.CodeExecution{Turn: 1, Index: 1 << 30}, record.CallResult{Index: -1},
			record.Results{Turn: -1, Messages: []string{"unknown"}}, record.Reply{Text: strings.Repeat("long ", 1<<20) + "the end"},
		), 200, []string{"The first reply", "the end"}},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			write(t, recordOf(folder, name), c.text)
			handler := runs.New(folder)
			response := get(handler, "/runs/"+name)
			assert.Equal(t, c.status, response.Code)
			assert.Less(t, response.Body.Len(), 100_000)
			for _, text := range c.says {
				assert.Contains(t, response.Body.String(), text)
			}
			if list := get(handler, "/runs/"); assert.Equal(t, 200, list.Code) && c.status != 200 {
				assert.Contains(t, list.Body.String(), c.says[0])
			}
		})
	}
}

func TestNoAddressLeavesTheFolder(t *testing.T) {
	parent := t.TempDir()
	folder, secret := filepath.Join(parent, "runs"), lines(t, started("The secret"))
	for _, id := range []string{".", "outside", "runs/.staging", "runs/a/b"} {
		write(t, recordOf(parent, id), secret)
	}
	require.NoError(t, os.Symlink("../outside", filepath.Join(folder, "link")))
	require.NoError(t, os.Symlink(recordOf(parent, "outside"), recordOf(folder, "a")))
	require.NoError(t, os.Mkdir(filepath.Join(folder, "pipe"), 0o700))
	require.NoError(t, syscall.Mkfifo(recordOf(folder, "pipe"), 0o600))
	handler := runs.New(folder)
	for _, id := range []string{"%2e%2e", "..%2foutside", "a%2fb", "a/b", ".staging", "link", "a", "pipe", "%00", strings.Repeat("x", 5000)} {
		for _, query := range []string{"", "?download"} {
			response := get(handler, "/runs/"+id+query)
			assert.Contains(t, []int{404, 422}, response.Code, id)
			assert.NotContains(t, response.Body.String(), "The secret", id)
		}
	}
	assert.NotContains(t, get(handler, "/runs/").Body.String(), "The secret")
}

func TestLookingNeverTakesTheLock(t *testing.T) {
	folder := t.TempDir()
	writer, err := record.Create(folder, "root", started("A task"), record.Options{})
	require.NoError(t, err)
	handler, address := runs.New(folder), "/runs/"+writer.ID()
	assert.Contains(t, get(handler, address).Body.String(), `data-state="live"`)
	assert.Contains(t, get(handler, "/runs/").Body.String(), ">live<")
	_, err = record.Reopen(folder, writer.ID(), record.Options{})
	require.ErrorContains(t, err, "still going", "looking has not released the lock either")
	require.NoError(t, writer.Close())
	assert.Contains(t, get(handler, address).Body.String(), `data-state="interrupted"`)

	var looks sync.WaitGroup
	for range 4 {
		looks.Go(func() {
			for range 50 {
				get(handler, address)
			}
		})
	}
	done := make(chan struct{})
	go func() { looks.Wait(); close(done) }()
	file, err := os.Open(recordOf(folder, writer.ID()))
	require.NoError(t, err)
	defer file.Close()
	for {
		require.NoError(t, syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB))
		require.NoError(t, syscall.Flock(int(file.Fd()), syscall.LOCK_UN))
		select {
		case <-done:
			return
		default:
		}
	}
}

func TestARecordElsewhereIsFollowedAtItsOwnAddress(t *testing.T) {
	path := recordOf(t.TempDir(), "trial")
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		runs.Serve(w, r, runs.Record{Path: path, Title: "A trial", BackURL: "/studies/one", BackLabel: "One", Section: "studies", Growing: true})
	})
	const address = "/studies/one/record"
	assert.Equal(t, 404, get(handler, address).Code)

	first, second := lines(t, started("A task"), record.Reply{Turn: 1, Text: "Earlier"}), lines(t, record.Reply{Turn: 2, Text: "Later"})
	write(t, path, first+second[:20])
	page := get(handler, address).Body.String()
	assert.Contains(t, page, `data-state="live"`)
	assert.Contains(t, page, `href="/studies/one"`)
	assert.NotContains(t, get(handler, address+poll(t, page)).Body.String(), "Earlier")

	write(t, path, first+second)
	changes := get(handler, address+poll(t, page)).Body.String()
	assert.Contains(t, changes, "Later")
	assert.NotContains(t, changes, "Earlier")
	assert.Equal(t, first+second, get(handler, address+"?download").Body.String())
	assert.Equal(t, 404, get(handler, address+"?agent=nobody").Code)

	write(t, path, lines(t, started("Another attempt"), record.Reply{Turn: 1, Text: strings.Repeat("Anew ", 100)}))
	assert.Equal(t, http.StatusResetContent, get(handler, address+poll(t, changes)).Code)
	assert.Contains(t, get(handler, address).Body.String(), "Anew")
}

func TestTimesOfCallsAndOfAQuietRun(t *testing.T) {
	folder, began := t.TempDir(), time.Now().Add(-3*time.Hour)
	var text []byte
	for i, event := range []record.Event{started("A task"), record.Reply{Turn: 1}, record.APICall{ID: "files.tree"}, record.APIResult{ID: "files.tree"}} {
		line, err := record.Encode("root", began.Add(time.Duration(i)*250*time.Millisecond), event)
		require.NoError(t, err)
		text = append(text, line...)
	}
	write(t, recordOf(folder, "one"), string(text))
	growing := false
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		runs.Serve(w, r, runs.Record{Path: recordOf(folder, "one"), Growing: growing})
	})
	page := get(handler, "/").Body.String()
	assert.Regexp(t, `class="took[^>]*>250 ms<`, page)
	assert.Contains(t, page, "<dt>Time</dt><dd>750 ms<")
	assert.Equal(t, http.StatusNoContent, get(handler, "/"+poll(t, page)).Code)

	growing = true
	page = get(handler, "/").Body.String()
	assert.Contains(t, get(handler, "/"+poll(t, page)).Body.String(), "<dt>Time</dt><dd>3h")
}

func TestAFolderWithoutARecordSaysSo(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "stray"), 0o700))
	assert.Contains(t, get(runs.New(folder), "/runs/").Body.String(), "the folder has no record.jsonl")
}

func TestOnlyPlainPicturesAreServed(t *testing.T) {
	folder := t.TempDir()
	picture := model.Message{Role: model.User, Image: &model.Image{MediaType: "image/svg+xml", Data: []byte(hostile)}}
	write(t, recordOf(folder, "a"), lines(t, started("A task"), record.ContextMessage{ID: "p", Message: picture}))
	assert.Equal(t, 404, get(runs.New(folder), "/runs/a?image=p").Code)
}

func manyRuns(t testing.TB, count int) http.Handler {
	folder, text := t.TempDir(), longRecord(t, 1)
	for n := range count {
		write(t, recordOf(folder, fmt.Sprintf("run-%04d", n)), text)
	}
	return runs.New(folder)
}

func TestTheListIsPagedWithTheLatestFirst(t *testing.T) {
	handler := manyRuns(t, 120)
	for query, want := range map[string][]string{
		"": {"0119", "0070"}, "?page=x": {"0119", "0070"}, "?page=2": {"0069", "0020"}, "?page=99": {"0019", "0000"},
	} {
		ids := regexp.MustCompile(`href="/runs/run-(\d+)"`).FindAllStringSubmatch(get(handler, "/runs/"+query).Body.String(), -1)
		assert.Equal(t, want, []string{ids[0][1], ids[len(ids)-1][1]}, query)
	}
}

func BenchmarkListOf5000Runs(b *testing.B) {
	handler := manyRuns(b, 5000)
	for b.Loop() {
		get(handler, "/runs/")
	}
}

// BenchmarkLastTurn is how long the last page of a record takes that has not been looked at before.
func BenchmarkLastTurn(b *testing.B) {
	for _, turns := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			text := longRecord(b, turns)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				b.StopTimer()
				folder := b.TempDir()
				write(b, recordOf(folder, "long"), text)
				b.StartTimer()
				get(runs.New(folder), fmt.Sprint("/runs/long?page=", turns/25))
			}
		})
	}
}
