package docs_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/language/catalogue"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/sdk/views"
)

// agent has the TypeScript SDK without the withheld operations.
func agent(t *testing.T, types docs.ViewTypes, withheld ...string) (*docs.Docs, *views.Views) {
	arm, err := registry.Lookup("typescript")
	require.NoError(t, err)
	open := views.New(nil, views.Options{})
	allows := func(id string) bool { return !slices.Contains(withheld, id) }
	return docs.New(func() *docs.Index { return docs.NewIndex(arm.Catalogue(), allows) }, open, types), open
}

func keys(t *testing.T, index *docs.Index, q docs.Query) (found []string) {
	if q.Limit == 0 {
		q.Limit = docs.LongPage
	}
	page, err := index.Search(q)
	require.NoError(t, err)
	for _, hit := range page.Hits {
		found = append(found, hit.Key)
	}
	return found
}

func opened(open *views.Views) (labels []string) {
	for _, view := range open.EndTurn().Opened {
		labels = append(labels, view.Label)
	}
	return labels
}

func failure(t *testing.T, err error, code apierror.Code) string {
	var failed *apierror.Error
	require.ErrorAs(t, err, &failed)
	assert.Equal(t, code, failed.Code)
	return failed.Message
}

func library(functions ...catalogue.Function) *catalogue.Catalogue {
	for i := range functions {
		functions[i].Module, functions[i].FQN = "lib:csv", "csv."+functions[i].Name
	}
	return &catalogue.Catalogue{Modules: []catalogue.Module{{ID: "lib:csv", Path: "csv", Import: "import csv"}}, Functions: functions}
}

func TestRanking(t *testing.T) {
	index := docs.NewIndex(library(
		catalogue.Function{Name: "none"},
		catalogue.Function{Name: "detail", Signatures: []catalogue.Signature{{Parameters: []catalogue.Parameter{{Description: "A row."}}}}},
		catalogue.Function{Name: "brief", Prose: catalogue.Prose{Brief: "Rows."}},
		catalogue.Function{Name: "signature", Signatures: []catalogue.Signature{{Text: "signature(row)"}}},
		catalogue.Function{Name: "firstRow"},
		catalogue.Function{Name: "row"},
		catalogue.Function{Name: "both", Prose: catalogue.Prose{Detail: "Each cell of a row."}},
	), nil)
	assert.Equal(t, []string{"csv.row", "csv.firstRow", "csv.brief", "csv.signature", "csv.detail", "csv.both"},
		keys(t, index, docs.Query{Text: "the ROWS, row"}))
	assert.Equal(t, []string{"csv.row", "csv.both"}, keys(t, index, docs.Query{Text: "row cell"})[:2], "a rare word counts for more")
	assert.Equal(t, "csv.firstRow", keys(t, index, docs.Query{Text: "first_row"})[0])
	assert.Equal(t, []string{"csv.signature"}, keys(t, index, docs.Query{Text: "gnat"}))
}

func TestFiltersAndPages(t *testing.T) {
	d, open := agent(t, docs.ViewTypes{})
	index := d.Index()
	shell := []string{
		"gg.shell", "gg.shell.run", "gg.shell.start", "gg.shell.read", "gg.shell.stop",
		"gg.shell.ShellResult", "gg.shell.RunOptions", "gg.shell.Progress", "gg.shell.WaitOptions",
	}
	assert.Equal(t, shell, keys(t, index, docs.Query{Modules: []string{"shell"}}))
	assert.Equal(t, shell[1:3], keys(t, index, docs.Query{Modules: []string{"gg.shell", "nothing"}, Offset: 1, Limit: 2}))
	assert.Empty(t, keys(t, index, docs.Query{Modules: []string{"shell"}, Offset: 1<<32 - 1}))
	assert.Equal(t, []string{"gg.files.readFile", "gg.files.FileRead", "gg.views.openFile"}, keys(t, index, docs.Query{Type: "FileRead"}))
	assert.Equal(t, []string{"gg.views.openFile"}, keys(t, index, docs.Query{Type: "FileRead", Kind: docs.KindFunction, Modules: []string{"views"}}))
	assert.NotContains(t, keys(t, index, docs.Query{Kind: docs.KindType}), "gg.files.TextRead")

	page, err := d.Search(t.Context(), new("e"), nil, nil, nil, nil, nil)
	require.NoError(t, err)
	assert.Len(t, page.Hits, docs.DefaultLimit)
	first := open.EndTurn().Opened[0]
	_, err = d.Search(t.Context(), nil, []string{"shell"}, nil, nil, nil, new(uint32(6)))
	require.NoError(t, err)
	changes := open.EndTurn()
	assert.Equal(t, []int{first.ID}, changes.Superseded)
	assert.Regexp(t, `(?s)modules shell\nShowing 1-6 of 9\. .*offset 6\.\n\nModules:\n- gg.shell: .*Functions:\n- gg.shell.run: .*Types:\n`, changes.Opened[0].Body)
}

func TestARejectedSearchOpensNothing(t *testing.T) {
	d, open := agent(t, docs.ViewTypes{})
	for message, search := range map[string]func() (docs.Page, error){
		"needs a query": func() (docs.Page, error) { return d.Search(t.Context(), new(" "), nil, nil, nil, nil, nil) },
		"at least 1":    func() (docs.Page, error) { return d.Search(t.Context(), new("a"), nil, nil, nil, nil, new(uint32(0))) },
		`not "class"`: func() (docs.Page, error) {
			return d.Search(t.Context(), nil, nil, nil, new(docs.Kind("class")), nil, nil)
		},
		"4000 bytes": func() (docs.Page, error) {
			return d.Search(t.Context(), new(strings.Repeat("a ", 2000)), nil, nil, nil, nil, nil)
		},
	} {
		_, err := search()
		assert.Contains(t, failure(t, err, apierror.InvalidArgument), message)
	}
	assert.Empty(t, opened(open))
}

func TestEveryHitOpensOnEveryArm(t *testing.T) {
	for _, arm := range registry.All() {
		index := docs.NewIndex(arm.Catalogue(), func(string) bool { return true })
		for _, kind := range []docs.Kind{docs.KindModule, docs.KindFunction, docs.KindType} {
			found := keys(t, index, docs.Query{Kind: kind})
			require.NotEmpty(t, found)
			for _, key := range found {
				shown, err := index.Show(key, docs.ViewTypes{})
				require.NoError(t, err)
				require.Len(t, shown, 1)
				assert.Equal(t, "Documentation: "+key, shown[0].Heading)
				assert.True(t, slices.ContainsFunc(arm.Catalogue().Modules, func(m catalogue.Module) bool {
					return strings.Contains(shown[0].Body, m.Path+",") && strings.Contains(shown[0].Body, m.Import)
				}), shown[0].Body)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string][]string{
		"gg.files.editFile": {"gg.files.editFile"}, "files.editFile()": {"gg.files.editFile"}, " editFile ": {"gg.files.editFile"},
		"files.edit_file": {"gg.files.editFile"}, "shell.shell": {"gg.shell.run"}, "shell": {"gg.shell"},
		"TextRead": {"gg.files.TextRead"}, "search": {"gg.files.search", "gg.docs.search"},
	} {
		d, open := agent(t, docs.ViewTypes{})
		require.NoError(t, d.OpenDocsView(t.Context(), name))
		assert.Equal(t, want, opened(open), name)
	}
}

func TestSuggestions(t *testing.T) {
	d, _ := agent(t, docs.ViewTypes{})
	for name, want := range map[string]string{
		"views.read_file": "; did you mean gg.files.readFile?", "listDirectory": "; did you mean gg.files.listDir?",
		"finnish": "; did you mean gg.session.finish?", "zebra": `"zebra"`,
		"open": "; did you mean gg.views.openFile or gg.views.openText or gg.views.openDocsView?",
	} {
		message := failure(t, d.OpenDocsView(t.Context(), name), apierror.NotFound)
		assert.True(t, strings.HasSuffix(message, want), message)
	}
	failure(t, d.OpenDocsView(t.Context(), " "), apierror.InvalidArgument)
}

func TestWhatIsWithheldIsInvisible(t *testing.T) {
	d, open := agent(t, docs.ViewTypes{}, "shell.shell", "shell.start", "shell.read", "shell.stop", "files.write_file")
	for _, name := range []string{"gg.shell", "gg.shell.run", "ShellResult", "files.write_file", "writeFiles"} {
		_, suggested, _ := strings.Cut(failure(t, d.OpenDocsView(t.Context(), name), apierror.NotFound), "did you mean")
		assert.NotRegexp(t, "shell|writeFile", suggested)
	}
	assert.Empty(t, keys(t, d.Index(), docs.Query{Modules: []string{"shell"}}))
	require.NoError(t, d.OpenDocsView(t.Context(), "files"))
	body := open.EndTurn().Opened[0].Body
	assert.Contains(t, body, "gg.files.editFile")
	assert.NotContains(t, body, "writeFile")
}

func TestTypesOpenWithAFunction(t *testing.T) {
	for types, want := range map[docs.ViewTypes]string{
		{Return: true}: "gg.shell.ShellResult", {Parameters: true}: "gg.shell.RunOptions", {Errors: true}: "gg.core.ApiError",
	} {
		d, open := agent(t, types)
		require.NoError(t, d.OpenDocsView(t.Context(), "run"))
		assert.Equal(t, []string{"gg.shell.run", want}, opened(open))
		require.NoError(t, d.OpenDocsView(t.Context(), "run"))
		assert.Equal(t, views.Changes{}, open.EndTurn())

		closed, err := d.Close(t.Context(), want)
		require.NoError(t, err)
		assert.EqualValues(t, 1, closed)
		require.NoError(t, d.OpenDocsView(t.Context(), "run"))
		assert.Equal(t, []string{want}, opened(open))

		require.NoError(t, open.OpenText(t.Context(), "kept", ""))
		closed, err = d.CloseAll(t.Context())
		require.NoError(t, err)
		assert.EqualValues(t, 2, closed)
		assert.Equal(t, []string{"kept"}, opened(open))
	}
}

func TestAModuleComesAndGoes(t *testing.T) {
	d, open := agent(t, docs.DefaultViewTypes)
	other, _ := agent(t, docs.DefaultViewTypes)
	d.Index().Add(library(catalogue.Function{Name: "parse", Returns: []string{"gg.files.DirEntry"}}))
	require.NoError(t, d.OpenDocsView(t.Context(), "parse"))
	assert.Equal(t, []string{"csv.parse", "gg.files.DirEntry"}, opened(open))
	failure(t, other.OpenDocsView(t.Context(), "parse"), apierror.NotFound)

	d.Index().Add(library(catalogue.Function{Name: "parse", Prose: catalogue.Prose{Brief: "Changed."}}))
	require.NoError(t, d.OpenDocsView(t.Context(), "parse"))
	changes := open.EndTurn()
	assert.Equal(t, []int{1}, changes.Closed)
	assert.Contains(t, changes.Opened[0].Body, "Changed.")

	d.Index().Remove("lib:csv")
	failure(t, d.OpenDocsView(t.Context(), "parse"), apierror.NotFound)
	closed, err := d.Close(t.Context(), "csv.parse")
	require.NoError(t, err)
	assert.EqualValues(t, 1, closed)
}

func TestALimitIsNeverLowered(t *testing.T) {
	d, open := agent(t, docs.ViewTypes{})
	module := &language.BuiltModule{Module: language.Module{Key: "many"}}
	for n := range 2000 {
		module.Exports = append(module.Exports, language.Export{Name: "f" + strconv.Itoa(n), Kind: language.ExportFunction, Comment: "Zebras, of which there are a great many."})
	}
	d.AddModule(module, registry.All()[0].Modules)
	page, err := d.Search(t.Context(), new("zebras"), nil, nil, nil, nil, new(uint32(5000)))
	require.NoError(t, err)
	assert.Len(t, page.Hits, 2000)
	assert.Contains(t, open.EndTurn().Opened[0].Body, "bytes left out")
}
