package study

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"example.com/gg/internal/base/version"
	"example.com/gg/internal/config"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/toolchain"
	"example.com/gg/internal/study/trial"
)

// describe makes the manifest. It writes every system prompt, so its error is one that would stop each trial from starting.
func (p *Plan) describe(ctx context.Context, f file, languages []string) (m results.Manifest, err error) {
	m = results.Manifest{
		Version: results.Version, Name: f.Name, GG: version.Number, Started: time.Now().UTC(),
		Repeats: f.Repeats, MaxCost: f.MaxCost,
	}
	for _, t := range p.tasks {
		m.Tasks = append(m.Tasks, results.Task{Name: t.Name, Digest: t.Digest()})
	}
	for _, s := range p.subjects {
		recordings := map[string]string{}
		for key, text := range s.recordings {
			recordings[key] = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text)))
		}
		m.Scripted = m.Scripted || s.scripted
		m.Models = append(m.Models, results.Model{Label: s.label, Scripted: s.scripted, Settings: s.settings.Model, Recordings: recordings})
	}
	for _, id := range languages {
		language, err := p.describeLanguage(ctx, id)
		if err != nil {
			return m, err
		}
		m.Languages = append(m.Languages, language)
	}
	m.Agent, err = sharedSettings(p.agent)
	return m, err
}

func (p *Plan) describeLanguage(ctx context.Context, id string) (results.Language, error) {
	language := results.Language{ID: id, Name: "Tool calls", Prompts: map[string]string{}}
	if id != trial.Control {
		arm, err := registry.Lookup(id)
		if err != nil {
			return language, err
		}
		language.Name = arm.Name
		if language.Toolchain, err = toolchain.Versions(id); err != nil {
			return language, err
		}
	}
	for _, s := range p.subjects {
		digests, err := trial.Spec{Version: trial.Version, Language: id, Settings: s.settings}.Digest(ctx)
		if err != nil {
			return language, err
		}
		language.Prompts[s.label], language.Catalogue = digests.Prompt, digests.Catalogue
	}
	return language, nil
}

// sharedSettings is the JSON form of the agent's settings, without those that each trial has for itself.
func sharedSettings(agent *config.Config) (json.RawMessage, error) {
	data, err := json.Marshal(agent)
	if err != nil {
		return nil, err
	}
	var settings map[string]json.RawMessage
	if err := json.Unmarshal(data, &settings); err != nil {
		return nil, err
	}
	for key := range studyOwned {
		delete(settings, key)
	}
	return json.Marshal(settings)
}
