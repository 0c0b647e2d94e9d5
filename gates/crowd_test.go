package gates_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/registry"
)

// crowd is a tree of agents numbered from 0, in which n starts 4n to 4n+3 and waits for them. Its task is its number.
type crowd struct {
	size, maxParallel int
	spawn, gather     map[string]string
}

func newCrowd(t *testing.T, size, maxParallel int) crowd {
	c := crowd{size, maxParallel, map[string]string{}, map[string]string{}}
	for _, arm := range registry.All() {
		c.spawn[arm.ID], c.gather[arm.ID] = gates.Program(t, arm, "run/spawn"), gates.Program(t, arm, "run/gather")
	}
	return c
}

func (c crowd) arm(n int) *language.Registered { return registry.All()[n%len(registry.All())] }

func (c crowd) children(n int) (children []int) {
	for child := max(4*n, 1); child < min(4*n+4, c.size); child++ {
		children = append(children, child)
	}
	return children
}

func (c crowd) summary(n int) string {
	summary := fmt.Sprintf("%d(", n)
	for _, child := range c.children(n) {
		summary += c.summary(child)
	}
	return summary + ")"
}

// model keeps the first leaves waiting until they fill every slot, so that a run which left one unused would not end.
func (c crowd) model(ctx context.Context) func(modeltest.Request) modeltest.Step {
	var leaves atomic.Int32
	full := make(chan struct{})
	return func(request modeltest.Request) (step modeltest.Step) {
		n, _ := strconv.Atoi(strings.TrimPrefix(request.Messages[0].Text, "Task\n----\n")) // the summary shows a wrong one
		for _, child := range c.children(n) {
			fill := strings.NewReplacer("AGENT", c.arm(child).ID, "PROMPT", strconv.Itoa(child))
			step.Programs = append(step.Programs, fill.Replace(c.spawn[c.arm(n).ID]))
		}
		if len(step.Programs) == 0 {
			if int(leaves.Add(1)) == c.maxParallel {
				close(full)
			}
			select {
			case <-full:
			case <-ctx.Done():
			}
		}
		step.Programs = append(step.Programs, strings.ReplaceAll(c.gather[c.arm(n).ID], "NAME", strconv.Itoa(n)))
		return step
	}
}

func (c crowd) configure(t *testing.T, baseURL string) string {
	type object = map[string]any
	profiles, roster := object{}, []string{}
	for _, arm := range registry.All() {
		profiles[arm.ID], roster = object{"language": arm.ID}, append(roster, arm.ID)
	}
	data, err := json.Marshal(object{
		"language": c.arm(0).ID, "model": object{"name": "openai/scripted", "baseUrl": baseURL}, "maxTurns": 1,
		"maxParallel": c.maxParallel, "roster": roster, "profiles": profiles,
	})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "gg.json")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

// gathers runs the crowd, of which no more than most may be at work at once.
func (c crowd) gathers(t *testing.T, most int) error {
	t.Setenv("OPENAI_API_KEY", "dummy")
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute) // a deadlock ends as a cancelled run
	defer cancel()
	var problems gates.Problems
	var working, peak int
	languages := map[string]bool{}
	result, err := gg.Run(ctx, gg.RunOptions{
		Options: gg.Options{Config: c.configure(t, modeltest.Serve(t, c.model(ctx)).URL("openai")), Workspace: t.TempDir()},
		Task:    "0", Runs: t.TempDir(),
		OnEvent: func(data []byte) {
			line, err := record.Decode(data)
			assert.NoError(t, err)
			const wait = "delegation.wait_for_subagents"
			switch event := line.Event.(type) {
			case record.AgentSurface:
				working++
				languages[event.Language] = true
			case record.AgentEnded:
				working--
			case record.APICall:
				if event.ID == wait {
					working--
				}
			case record.APIResult:
				if event.ID == wait {
					working++
				}
			case record.CodeExecution:
				if !event.OK {
					problems.Addf("a program of %s failed: %s", line.Agent, event.Error)
					cancel()
				}
			}
			peak = max(peak, working)
		},
	})
	require.NoError(t, err)
	if result.Status != gg.Completed {
		problems.Addf("the run ended as %s: %s", result.Status, result.Error)
	} else if result.Summary != c.summary(0) {
		problems.Addf("the root gathered %s, not %s", result.Summary, c.summary(0))
	}
	if peak > most {
		problems.Addf("%d agents were at work at once", peak)
	}
	if len(languages) < min(c.size, len(registry.All())) {
		problems.Addf("only these arms took part: %v", languages)
	}
	return problems.Err()
}

func TestACrowdOnMixedArmsFinishes(t *testing.T) {
	assert.NoError(t, newCrowd(t, 64, 4).gathers(t, 4))
}

func TestPlantedFaultsInACrowd(t *testing.T) {
	c := newCrowd(t, 4, 3)
	c.gather[c.arm(1).ID] = strings.ReplaceAll(c.gather[c.arm(1).ID], "NAME", "lost")
	err := c.gathers(t, 2)
	assert.ErrorContains(t, err, "3 agents were at work at once")
	assert.ErrorContains(t, err, "the root gathered")
}
