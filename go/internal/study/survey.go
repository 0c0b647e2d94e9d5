package study

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
)

// maxChanges is how many changes a refusal names.
const maxChanges = 20

// Survey is how far a plan has got in a folder.
type Survey struct {
	// Finished holds, by id, the results that stand.
	Finished map[string]trial.Result
	// Pending are the trials still to run, in the plan's order.
	Pending []Trial

	// manifest is the plan's, with the folder's history.
	manifest results.Manifest
	// outdated are the ids of faults whose task, model or settings have since changed.
	outdated []string
	// reclaimed is set by reclaim.
	reclaimed map[string]Standing
}

// Survey reads a folder, which need not exist, and changes nothing. It refuses one that holds a verdict which the plan
// could not have given. What has met only faults may change, since that is how a wrong URL or a broken check is mended.
func (p *Plan) Survey(dir string, retryFaults bool) (*Survey, error) {
	s := &Survey{Finished: map[string]trial.Result{}, manifest: p.Manifest}
	past, err := results.Open(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = checkUnused(dir)
	} else if err == nil {
		err = s.adopt(past)
	}
	if err != nil {
		return nil, err
	}
	for _, t := range p.Trials {
		if result, finished := s.Finished[t.ID]; !finished || retryFaults && result.Verdict == trial.Faulted {
			s.Pending = append(s.Pending, t)
		}
	}
	return s, nil
}

// checkUnused keeps a study from writing among other files. It allows what a study leaves if it is killed as it starts.
func checkUnused(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != results.LockFile && name != results.ManifestFile+unfinishedSuffix && name != results.ManifestFile {
			return fmt.Errorf("%s holds no study, and is not empty: pass --out a new or empty folder", dir)
		}
	}
	return nil
}

func (s *Survey) adopt(past *results.Study) error {
	was := past.Manifest
	changed, err := compare(was, &s.manifest)
	if err != nil {
		return fmt.Errorf("the manifest in %s is damaged: %w", past.Dir, err)
	}
	var differences []string
	outdated, onlyUpgrades := map[string]bool{}, true
	for _, c := range changed {
		for _, result := range past.Trials {
			if c.holds(result) && result.Verdict == trial.Faulted {
				outdated[result.ID] = true
			} else if c.holds(result) && !slices.Contains(differences, c.text) {
				differences, onlyUpgrades = append(differences, c.text), onlyUpgrades && c.upgrade
			}
		}
	}
	gg := s.manifest.GG
	newGG := gg != was.GG && !slices.Contains(was.ResumedBy, gg)
	s.manifest.Upgrades = was.Upgrades
	if len(differences) > 0 {
		if !newGG || !onlyUpgrades {
			return errIncomparable(past.Dir, differences)
		}
		s.manifest.Upgrades = append(was.Upgrades, results.Upgrade{After: len(past.Trials) - len(outdated), Changes: differences})
	}
	for _, result := range past.Trials {
		if outdated[result.ID] {
			s.outdated = append(s.outdated, result.ID)
		} else {
			s.Finished[result.ID] = result
		}
	}
	s.manifest.GG, s.manifest.ResumedBy, s.manifest.Started = was.GG, was.ResumedBy, was.Started
	if newGG {
		s.manifest.ResumedBy = append(was.ResumedBy, gg)
	}
	return nil
}

func errIncomparable(dir string, differences []string) error {
	if more := len(differences) - maxChanges; more > 0 {
		differences = append(differences[:maxChanges], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("%s holds results that this study would not compare with:\n  %s\nUndo that, or pass --out a new folder",
		dir, strings.Join(differences, "\n  "))
}
