package exercism_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/config"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

var tried = flag.String("tracks", "c,python", "the tracks to try, set up as docs/reference/tasks.md says")

func TestATracksCommandPassesOnlyAWholeSolution(t *testing.T) {
	all := exercises(t)
	maps.Copy(all, unpack(t, "testdata/tracks.txtar"))
	for track := range strings.SplitSeq(*tried, ",") {
		t.Run(track, func(t *testing.T) {
			var confinement config.Confinement
			switch track {
			case "python":
				usePytest(t)
			case "java", "kotlin":
				confinement = config.Confinement{AllowNetwork: true, AllowPaths: []string{os.Getenv("HOME") + "/.gradle/caches:ro"}}
			}
			dir := cmp.Or(map[string]string{"python": pythonExercise, "c": "loose/à moitié"}[track], track)
			var meta struct{ Files struct{ Solution []string } }
			require.NoError(t, json.Unmarshal([]byte(all[dir+"/.meta/config.json"]), &meta), "there is no exercise for this track")
			all[dir+"/.docs/instructions.md"] = "Halve a number, and round up."
			made := imported(t, filepath.Join(all.Write(t, t.TempDir()), dir), "")
			verify := func() error {
				loaded, err := task.Load(made)
				require.NoError(t, err)
				return trial.Verify(t.Context(), loaded, confinement)
			}
			require.NoError(t, verify())
			for _, wrong := range []string{"half", "exit"} {
				files{meta.Files.Solution[0]: all[dir+"/.meta/"+wrong]}.Write(t, filepath.Join(made, task.SolutionDir))
				err := verify()
				require.ErrorContains(t, err, "the check fails with the solution", wrong)
				assert.Equal(t, wrong == "exit" && track != "bash", strings.Contains(err.Error(), "did not get to their end"), "%s: %v", wrong, err)
			}
		})
	}
}
