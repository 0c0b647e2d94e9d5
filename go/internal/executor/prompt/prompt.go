// Package prompt writes the system prompt, from one template for every arm. docs/reference/prompt.md describes it.
//
// A prompt depends only on its Facts and on what the machine offers commands, so that a provider's cache of it stays valid from turn to turn.
package prompt

import (
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/toolbox"
	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/sdk/skills"
)

// Templates holds every sentence of this package.
//
//go:embed *.tmpl
var Templates embed.FS

var templates = template.Must(template.New("").Option("missingkey=error").ParseFS(Templates, "*.tmpl"))

// Facts are all that a prompt depends on.
type Facts struct {
	Arm     *language.Registered
	Grants  operation.Grants
	Profile config.Profile
	// Confinement is what commands are held to.
	Confinement launch.Confinement
	// Images is whether the model can see them.
	Images bool
	// Skills are those on offer.
	Skills []skills.Skill
	// Tools are the modules of outside tools, one for each server.
	Tools []ToolModule
	// Roster is the profiles that the agent may start or become.
	Roster []config.Listing
	// State is its machine's, if it has one, and Exits are the states that it may go to.
	State string
	Exits []string
	// Conversation is whether a person reads the replies, and is asked about what the policy denies.
	Conversation bool
	// HasParent is whether another agent started it or filed its issue.
	HasParent bool
	// ReadOnlyMemories is whether its memories are another's, which it may not change.
	ReadOnlyMemories bool
}

// ToolModule is a server as the prompt lists it.
type ToolModule struct {
	Key, Path, Brief string
	// Count is how many tools it has. Exports may cost a compilation, and returns none if that fails.
	Count   int
	Exports func() []language.Export
}

// System returns an agent's system prompt.
func System(facts Facts) (string, error) { return render("system.tmpl", newPage(facts)) }

// Guide returns what an agent that is not gg's must know to write a program.
func Guide(facts Facts) (string, error) { return render("guide.tmpl", newPage(facts)) }

func newPage(facts Facts) page {
	p := page{Facts: facts, SubmitProgram: model.SubmitProgram.Name}
	if !facts.Profile.SDKOnly {
		p.SeesHost = facts.Confinement.Unconfined
		p.Readable, p.Writable = facts.Grants.Allows("files.read_file"), facts.Grants.Allows("files.write_file")
	}
	return p
}

// NothingShown is the notice for a program that ran and left nothing to read.
func NothingShown(arm *language.Registered, printedHidden bool) string {
	notice, err := render("nothing_shown.tmpl", map[string]any{"Print": arm.Print, "Hidden": printedHidden})
	if err != nil {
		panic(err) // the template reads these two values, whatever the arm
	}
	return notice
}

func render(name string, data any) (string, error) {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, data); err != nil {
		return "", fmt.Errorf("writing the prompt: %w", err)
	}
	return strings.TrimSpace(text.String()), nil
}

// page is what system.tmpl and guide.tmpl can ask for.
type page struct {
	Facts
	SubmitProgram string
	// Readable and Writable are what plain file I/O can do in the workspace, unless it SeesHost, where no grant binds it.
	Readable, Writable, SeesHost bool
}

// May reports whether an operation is granted. A misspelt id is an error, or its text would silently never appear.
func (p page) May(id string) (bool, error) {
	if _, known := operation.Find(id); !known {
		return false, fmt.Errorf("there is no operation %q", id)
	}
	return p.Grants.Allows(id), nil
}

// Has is May for a capability, for what it does besides granting operations.
func (p page) Has(capability operation.Capability) (bool, error) {
	if !slices.Contains(operation.Capabilities(), capability) {
		return false, fmt.Errorf("there is no capability %q", capability)
	}
	return p.Grants.Has(capability), nil
}

// commands are what the prompt says of them.
type commands struct {
	launch.Confinement
	Interpreter string
	// Private says that they have a world of their own, and Asks that a new host is a question.
	Private, Asks bool
}

func (p page) Commands() commands {
	c := commands{Confinement: p.Confinement, Interpreter: filepath.Base(shell.Interpreter()), Asks: slices.Contains(p.Grants.Asked, operation.Network)}
	c.Asks = c.Asks || p.Conversation && !c.AllowNetwork
	c.Private, c.AllowNetwork = !c.Unconfined && launch.Worlds() == nil, c.AllowNetwork && !c.Asks
	return c
}

// Asked are the granted capabilities whose calls need approval.
func (p page) Asked() []operation.Capability {
	return slices.DeleteFunc(slices.Clone(p.Grants.Asked), func(c operation.Capability) bool { return !p.Grants.Has(c) })
}

// BuiltIns names the skills that gg itself writes.
func (p page) BuiltIns() string {
	var names []string
	for _, skill := range p.Skills {
		if skill.WriteOnUse != nil {
			names = append(names, skill.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (p page) RepliesInText() bool { return p.Profile.Reply == config.ReplyText }

// ToolEndings name the tools that end an agent of this role.
func (p page) ToolEndings() (names []string) {
	for _, id := range p.Grants.Endings() {
		names = append(names, toolbox.Name(id))
	}
	return names
}

func (p page) Reviews() bool { return p.Grants.Role == operation.Review }

// OneLine keeps a text from the configuration inside its item of a list.
func (page) OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (p page) Segment() string { return strings.TrimSpace(p.Arm.Segment) }

// Modules are those with a granted operation.
func (p page) Modules() []catalogue.Module {
	return slices.DeleteFunc(slices.Clone(p.Arm.Catalogue().Modules), func(module catalogue.Module) bool {
		return !slices.ContainsFunc(operation.Table, func(row operation.Row) bool {
			return row.Module() == module.ID && p.Grants.Allows(row.ID)
		})
	})
}

// Endings are the calls that end an agent of this role.
func (p page) Endings() ([]*catalogue.Function, error) {
	var endings []*catalogue.Function
	for _, id := range p.Grants.Endings() {
		binding := p.Arm.Catalogue().Binding(id)
		if binding == nil {
			return nil, fmt.Errorf("the %s arm does not bind %s", p.Arm.Name, id)
		}
		endings = append(endings, binding)
	}
	return endings, nil
}
