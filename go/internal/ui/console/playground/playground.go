// Package playground is the console's page for writing a program and running it.
package playground

import (
	"cmp"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/text/textfile"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/console/settings"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/terminal"
)

//go:embed *.html *.css playground.js
var files embed.FS

var area = page.NewArea("playground", files, template.FuncMap{
	"duration": display.Duration, "imageURL": imageURL, "ending": display.Ending,
	"question": display.Question, "visible": terminal.Visible, "compileMs": func(r *gg.Result) float64 { return r.CompileMs + r.CompileWaitMs },
})

// maxBody holds the largest program with each of its bytes escaped.
const maxBody = 3*gg.MaxSource + 1<<10

// Handler serves /playground/.
type Handler struct {
	*http.ServeMux
	settings  *settings.Held
	pool      *pool
	questions questions
}

// New returns a handler whose programs run as those of `gg exec` with the same options. The caller must Close it.
func New(held *settings.Held) *Handler {
	h := &Handler{ServeMux: http.NewServeMux(), settings: held, pool: newPool(held)}
	area.Mount(h.ServeMux)
	h.HandleFunc("GET /playground/{$}", h.serve)
	h.HandleFunc("POST /playground/{$}", h.serve)
	h.HandleFunc("GET /playground/question", h.questions.show)
	h.HandleFunc("POST /playground/question", h.questions.answer)
	return h
}

// Close stops any program that is running, and closes the sandboxes.
func (h *Handler) Close() error { return h.pool.close() }

// view is what the page shows.
type view struct {
	Arm             *language.Registered
	Workspace       string
	Account         settings.Account
	Source, Starter string
	// Outcome is nil until a program has been sent.
	Outcome *outcome
}

// outcome is a program's result, or else why it did not run.
type outcome struct {
	Refusal  string
	Result   *gg.Result
	Calls    page.Calls
	Warnings []string
	// Line is the failing line of the program that was sent, or 0, and Quoted is its text.
	Line   int
	Quoted string
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request) {
	// The problems of the settings are left for a run to report.
	options, _ := h.settings.Options()
	preferred, _ := h.settings.Language()
	arm, err := registry.Lookup(cmp.Or(r.URL.Query().Get("language"), preferred))
	if err != nil {
		area.Error(w, http.StatusNotFound, "No such language", err.Error())
		return
	}
	if r.Method == http.MethodGet && r.URL.Query().Has("language") {
		h.settings.Pick(arm.ID)
	}
	v := view{Arm: arm}
	if v.Workspace, err = config.Workspace(options.Workspace); err == nil {
		v.Starter, err = arm.OpeningProgram(language.Opening{Tree: &language.TreeView{Label: "workspace", Depth: 2}})
	}
	if err != nil {
		area.Error(w, http.StatusInternalServerError, "The playground cannot open", err.Error())
		return
	}
	if v.Source = v.Starter; r.Method == http.MethodPost {
		v.Source, v.Outcome = h.run(w, r, arm)
	}
	if v.Account = h.settings.Account(); r.URL.Query().Has("fragment") {
		area.Fragment(w, http.StatusOK, "fragment", v)
		return
	}
	area.Render(w, http.StatusOK, "playground", page.Page{Title: "Playground", Data: v, Scripts: []string{"playground.js"}, Wide: true})
}

// run ends with the request, so a browser that gives up stops the program.
func (h *Handler) run(w http.ResponseWriter, r *http.Request, arm *language.Registered) (source string, o *outcome) {
	source, err := readSource(w, r)
	if err != nil {
		return source, &outcome{Refusal: err.Error()}
	}
	ctx, done := h.questions.open(r)
	result, warnings, err := h.pool.run(ctx, arm.ID, source)
	if done() {
		warnings = append(warnings, "A call was refused, as it needs approval and without its script this page cannot ask.")
	}
	if err != nil {
		return source, &outcome{Refusal: err.Error()}
	}
	o = &outcome{Result: result, Calls: calls(result), Warnings: warnings}
	lines := strings.Split(source, "\n")
	if at := result.Location; at != nil && at.File == arm.ProgramFile && result.Rerun == "" && at.Line >= 1 && at.Line <= len(lines) {
		o.Line, o.Quoted = at.Line, lines[at.Line-1]
	}
	return source, o
}

func calls(result *gg.Result) page.Calls {
	calls := page.Calls{Unlisted: max(result.APICalls-len(result.Calls), 0)}
	for _, c := range result.Calls {
		calls.Listed = append(calls.Listed, page.Call{
			Operation: c.Operation, Args: c.Args, Ended: true, Code: c.Code, Message: c.Message,
			Command: c.Command, ExitCode: c.ExitCode, Took: display.Duration(c.DurationMs),
		})
	}
	return calls
}

// readSource returns what was typed even if it cannot run.
func readSource(w http.ResponseWriter, r *http.Request) (string, error) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	if err := r.ParseForm(); err != nil {
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return "", fmt.Errorf("the program is too large: the limit is %d MiB", gg.MaxSource>>20)
		}
		return "", fmt.Errorf("the form cannot be read: %w", err)
	}
	// A form sends each line break as CRLF, whatever was typed.
	typed := strings.ReplaceAll(r.PostForm.Get("source"), "\r\n", "\n")
	source, err := textfile.ReadFrom(strings.NewReader(typed), "the program", gg.MaxSource)
	if err != nil {
		return typed, err
	}
	if strings.TrimSpace(source) == "" {
		return typed, errors.New("the editor is empty: there is no program to run")
	}
	return source, nil
}

// imageURL can trust the media type, which gg chose from the picture's first bytes.
func imageURL(image *gg.Image) template.URL {
	return template.URL("data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data))
}
