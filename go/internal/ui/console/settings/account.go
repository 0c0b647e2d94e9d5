package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/config"
)

// Account says what the playground runs under, and why.
type Account struct {
	// Sources are in rising order of strength.
	Sources []string
	// Caveats are the files that a person might take to be in force, and that are not.
	Caveats    []string
	Flags      []Flag
	Unconfined bool
}

// Flag is one that the console was started with. Key is the setting that it beats, or "grant." and a capability.
type Flag struct{ Key, Text string }

// Account looks at the files as they are now.
func (h *Held) Account() (a Account) {
	h.mu.Lock()
	o, saved := h.options, h.saved
	h.mu.Unlock()
	settings, _ := h.files() // a program's refusal says what is wrong with them
	a.Sources, a.Unconfined = []string{"gg's defaults"}, o.Unconfined || settings.Unconfined
	changed := func(path string, held *string) {
		if text, err := onDisk(path); err != nil || text != *held {
			a.Caveats = append(a.Caveats, path+" has changed outside the console, and that change is not in force. Read it, and start the console again.")
		}
	}
	if o.DefaultsText != nil {
		if changed(o.Defaults, o.DefaultsText); *o.DefaultsText != "" {
			a.Sources = append(a.Sources, "your own in "+o.Defaults)
		}
	}
	unnamed := filepath.Join(o.Workspace, "gg.yaml")
	switch _, err := os.Lstat(unnamed); {
	case o.ConfigText != nil:
		source := o.Config + " as it was when the console started"
		if saved {
			source = o.Config + " as you last saved it here"
		}
		if o.Profile != "" {
			source = "the profile " + o.Profile + " of " + source
		}
		a.Sources = append(a.Sources, source)
		changed(o.Config, o.ConfigText)
	case o.Config != "":
		a.Caveats = append(a.Caveats, o.Config+" did not exist when the console started, so no program runs until you save it here.")
	case err == nil:
		a.Caveats = append(a.Caveats, unnamed+" is not in force, as the console was started without --config. Read it, and start the console with that flag.")
	}

	var texts []string
	note := func(set bool, key, format string, args ...any) {
		if set {
			a.Flags = append(a.Flags, Flag{key, fmt.Sprintf(format, args...)})
			texts = append(texts, a.Flags[len(a.Flags)-1].Text)
		}
	}
	note(o.Language != "", "language", "--language %s", o.Language)
	note(o.Timeout != 0, "timeoutSecs", "--timeout %s", o.Timeout)
	note(o.CallTime != 0, "callTimeSecs", "--call-time %s", o.CallTime)
	note(o.Memory != 0, "maxMemoryBytes", "--memory %s", config.Bytes(o.Memory).Text())
	note(o.SDKOnly, "sdkOnly", "--sdk-only")
	for i, names := range [][]string{o.Allow, o.Ask, o.Deny} {
		for _, name := range names {
			note(true, "grant."+strings.ToLower(strings.TrimSpace(name)), "--%s %s", []string{"allow", "ask", "deny"}[i], name)
		}
	}
	note(o.Skills != "", "skills.dir", "--skills %s", o.Skills)
	note(o.MCPConfig != "", "mcpConfig", "--mcp-config %s", o.MCPConfig)
	note(len(o.AllowPaths) > 0, "allowPaths", "--allow-path %s", strings.Join(o.AllowPaths, " --allow-path "))
	note(len(o.AllowHosts) > 0, "allowHosts", "--allow-host %s", strings.Join(o.AllowHosts, ","))
	note(o.AllowNetwork, "allowNetwork", "--allow-network")
	note(o.CommandMemory != 0, "commandMemoryBytes", "--command-memory %s", config.Bytes(o.CommandMemory).Text())
	note(o.CommandProcesses != 0, "commandProcesses", "--command-processes %d", o.CommandProcesses)
	note(o.Unconfined, "unconfined", "--unconfined")
	if len(texts) > 0 {
		a.Sources = append(a.Sources, "the console's flags "+strings.Join(texts, " "))
	}
	return a
}

// Beating returns the flags that beat a setting, as they were typed.
func (a Account) Beating(key string) string {
	var texts []string
	for _, flag := range a.Flags {
		if flag.Key == key {
			texts = append(texts, flag.Text)
		}
	}
	return strings.Join(texts, " ")
}
