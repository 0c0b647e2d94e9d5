package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strconv"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

// MaxTrials is the most that one study may have.
const MaxTrials = 100_000

// Plan is a valid study.
type Plan struct {
	Manifest results.Manifest
	// Trials are in the order in which they start.
	Trials []Trial

	agent    *config.Config
	tasks    []*task.Task
	subjects []subject
}

// Trial is all that a Runner is given.
type Trial struct {
	trial.Spec
	task *task.Task
}

// Load reads a study's file, its tasks and its recordings. Its error lists every problem by file and line.
// maxCost, unless it is 0, takes the place of the file's ceiling.
func Load(ctx context.Context, path string, maxCost float64) (*Plan, error) {
	r, err := read(path)
	if err != nil {
		return nil, err
	}
	r.MaxCost = cmp.Or(maxCost, r.MaxCost)
	p := &Plan{agent: &r.Agent, tasks: r.tasks()}
	languages := r.languages()
	p.subjects = r.subjects(p.tasks, languages)
	if n := len(p.tasks) * len(languages) * len(p.subjects) * r.Repeats; n > MaxTrials && !r.Refused("repeats") {
		r.Refuse("repeats", "tasks × languages × models × repeats is %d × %d × %d × %d = %d trials, and the most is %d",
			len(p.tasks), len(languages), len(p.subjects), r.Repeats, n, MaxTrials)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	if _, err := os.Stat(os.TempDir()); err != nil {
		return nil, fmt.Errorf("trials work in TMPDIR, so set it to a folder: %w", err)
	}
	if p.Manifest, err = p.describe(ctx, r.file, languages); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		r.Refuse("agent", "%v", err)
		return nil, r.Err()
	}
	p.Trials = p.order()
	return p, nil
}

// order has every language try a task before any tries the next, and every task tried before any is repeated. Wherever
// the study stops, the languages have then had the same tasks, but for one. They take turns to go first.
func (p *Plan) order() (trials []Trial) {
	languages := p.Manifest.Languages
	for repeat := 1; repeat <= p.Manifest.Repeats; repeat++ {
		for i, t := range p.tasks {
			first := (repeat-1)*len(p.tasks) + i
			for _, s := range p.subjects {
				for offset := range languages {
					trials = append(trials, newTrial(t, languages[(first+offset)%len(languages)], s, repeat))
				}
			}
		}
	}
	return trials
}

func newTrial(t *task.Task, language results.Language, s subject, repeat int) Trial {
	id := strings.Join([]string{slug(t.Name, unsafeInTask), language.ID, slug(s.label, unsafeInModel), strconv.Itoa(repeat)}, ".")
	return Trial{task: t, Spec: trial.Spec{
		Version: trial.Version, ID: id, Task: t.Name, TaskDigest: t.Digest(), Language: language.ID, Model: s.label, Repeat: repeat,
		Scripted: s.scripted, Settings: s.settings, Recording: s.recordings[recordingKey(t.Name, language.ID)],
		Digests: trial.Digests{Prompt: language.Prompts[s.label], Catalogue: language.Catalogue},
	}}
}

// Only a model may have dots, so that an id splits in one way.
func unsafeInTask(r rune) bool { return r == '.' || unsafeInModel(r) }

func unsafeInModel(r rune) bool {
	return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_-./", r))
}

// slug spells a name for a file or a URL. It depends on that name alone, and no two names share one.
func slug(name string, unsafe func(rune) bool) string {
	const longest = 80
	safe := strings.Join(strings.FieldsFunc(name, unsafe), "-")
	if safe != name || len(safe) > longest {
		sum := sha256.Sum256([]byte(name))
		safe = fmt.Sprintf("%s~%x", safe[:min(len(safe), longest)], sum[:6])
	}
	return strings.ReplaceAll(safe, "/", "~")
}
