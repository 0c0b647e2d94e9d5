package study

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/known"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/text/textfile"
)

const (
	maxRecordingBytes = 16 << 20
	// maxMissing is how many absent recordings a refusal names.
	maxMissing = 5
)

// subject is a model under study.
type subject struct {
	label    string
	scripted bool
	// settings are the agent's, with this model in them.
	settings *config.Config
	// replayDir is blank unless the model is a replay. Then recordings holds each one's text, by recordingKey.
	replayDir  string
	recordings map[string]string
}

func recordingKey(task, language string) string { return task + "/" + language }

// inStudyTerms rewords advice that is meant for the flags of gg run.
var inStudyTerms = strings.NewReplacer(
	"pass --base-url", "set baseUrl", "pass --model", "write", "with --api-key-env", "in apiKeyEnv", "replay/FILE", "replay/DIR",
	"; pass --unconfined to run programs with all of your own access", "",
)

func (r *reader) subjects(tasks []*task.Task, languages []string) (all []subject) {
	r.need("models", len(r.Models), "openai/NAME")
	labelled := map[string]string{}
	for i, m := range r.Models {
		key, settings := config.Item("models", i), r.Agent
		m.Name = strings.TrimSpace(m.Name)
		settings.Model = m.Settings
		s := subject{label: cmp.Or(strings.TrimSpace(m.Label), m.Name), scripted: r.Scripted, settings: &settings}
		if s.label != "" && !isLabel(s.label) {
			r.Refuse(key, "needs a label of up to %d bytes on one line", maxName)
		} else if first := labelled[s.label]; first != "" && s.label != "" {
			r.Refuse(key, "%s is also called %s: give one a label", first, s.label)
		}
		labelled[s.label] = key
		r.Relate(&settings, "agent", key)
		if dir, isReplay := strings.CutPrefix(m.Name, replay.Prefix); isReplay {
			s.scripted, s.replayDir = true, r.resolve(dir)
			s.recordings = r.recordings(key, s.replayDir, tasks, languages)
		} else {
			r.checkCallable(key, m.Settings)
		}
		all = append(all, s)
	}
	if r.Agent.Compaction.HandsOff() && r.Agent.Compaction.Model.Name != "" {
		r.checkCallable("agent.compaction.model", r.Agent.Compaction.Model)
	}
	return all
}

// checkCallable judges all but the key, which only the machine that runs a trial needs.
func (r *reader) checkCallable(key string, settings model.Settings) {
	if r.MaxCost > 0 && known.Facts(settings).Prices == nil {
		r.Refuse(key, "needs prices, or its cost cannot count towards the ceiling")
	}
	_, err := provider.Open(settings, r.Agent.Patience()) // it makes no request
	if _, unset := errors.AsType[*provider.UnsetError](err); err != nil && !unset && !r.Refused(key+".baseUrl") && !r.Refused(key+".name") {
		r.Refuse(key, "%s", inStudyTerms.Replace(err.Error()))
	}
}

func (r *reader) recordings(key, dir string, tasks []*task.Task, languages []string) map[string]string {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		r.Refuse(key, "%s is not a folder; a replay takes its replies from DIR/TASK/LANGUAGE.jsonl", dir)
		return nil
	}
	texts := map[string]string{}
	var missing []string
	for _, t := range tasks {
		for _, language := range languages {
			name := recordingKey(t.Name, language)
			path := filepath.Join(dir, name+".jsonl")
			_, err := replay.Open(path, provider.Secrets()...)
			if err == nil {
				texts[name], err = textfile.Read(path, maxRecordingBytes)
			}
			if errors.Is(err, fs.ErrNotExist) {
				missing = append(missing, name+".jsonl")
			} else if err != nil {
				r.Refuse(key, "%v", err)
			}
		}
	}
	if len(missing) > maxMissing {
		r.Refuse(key, "%s lacks %s and %d more", dir, strings.Join(missing[:maxMissing], ", "), len(missing)-maxMissing)
	} else if len(missing) > 0 {
		r.Refuse(key, "%s lacks %s", dir, strings.Join(missing, ", "))
	}
	return texts
}
