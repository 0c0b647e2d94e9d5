package views_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/workspace/files"
)

const png = "\x89PNG\r\n\x1a\n"

func newViews(t *testing.T, options views.Options, contents map[string]string) *views.Views {
	t.Helper()
	dir := t.TempDir()
	for name, text := range contents {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	workspace, err := files.Open(dir, files.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, workspace.Close()) })
	return views.New(workspace, options)
}

func u32(n uint32) *uint32 { return &n }

func openFile(t *testing.T, v *views.Views, path string, offset, limit, maxLineChars *uint32) files.FileRead {
	t.Helper()
	read, err := v.OpenFile(t.Context(), path, offset, limit, maxLineChars)
	require.NoError(t, err)
	return read
}

func closed(t *testing.T, v *views.Views, selector string) int {
	t.Helper()
	n, err := v.Close(t.Context(), selector)
	require.NoError(t, err)
	return int(n)
}

// shown ends the turn, and returns each view that it opened as "heading|body".
func shown(v *views.Views) (items []string) {
	for _, view := range v.EndTurn().Opened {
		items = append(items, view.Heading+"|"+view.Body)
	}
	return items
}

func TestHeadingsAndBodies(t *testing.T) {
	v := newViews(t, views.Options{}, map[string]string{"a": "1\n2\n3\n", "empty": ""})
	assert.Equal(t, "2\n", openFile(t, v, "/workspace/./a", u32(2), u32(1), nil).Text.Contents)
	openFile(t, v, "empty", nil, nil, nil)
	require.NoError(t, v.OpenText(t.Context(), "totals", "12"))
	require.NoError(t, v.OpenText(t.Context(), "two\nlines", ""))
	assert.Equal(t, []string{"File: a:2-2 of 3 lines|2\n", "File: empty|", "View: totals|12", `View: two\nlines|`}, shown(v))
	assert.Equal(t, views.Changes{}, v.EndTurn())
}

func TestReopeningInOneTurnOverwritesInPlace(t *testing.T) {
	v := newViews(t, views.Options{}, map[string]string{"a": "1\n2\n"})
	require.NoError(t, v.OpenText(t.Context(), "a", "old"))
	openFile(t, v, "a", nil, nil, nil)
	openFile(t, v, "a", nil, u32(1), nil)
	openFile(t, v, "./a", u32(1), u32(9), nil)
	require.NoError(t, v.OpenText(t.Context(), "a", "new"))
	assert.Equal(t, []string{"View: a|new", "File: a:1-2 of 2 lines|1\n2\n", "File: a:1-1 of 2 lines|1\n"}, shown(v))
}

func TestReopeningLaterLeavesTheOldCopyAsHistory(t *testing.T) {
	v := newViews(t, views.Options{}, nil)
	require.NoError(t, v.OpenText(t.Context(), "a", "old"))
	old := v.EndTurn().Opened[0]
	require.NoError(t, v.OpenText(t.Context(), "a", "new"))
	second := v.EndTurn()
	require.Len(t, second.Opened, 1)
	assert.Greater(t, second.Opened[0].ID, old.ID)
	assert.Empty(t, second.Closed)
	assert.Equal(t, []int{old.ID}, second.Superseded)
	assert.Equal(t, 1, closed(t, v, "a"))
	assert.Equal(t, views.Changes{Closed: []int{second.Opened[0].ID}}, v.EndTurn())
	assert.Zero(t, closed(t, v, "a"))
}

func TestClose(t *testing.T) {
	v := newViews(t, views.Options{}, map[string]string{"a": "1\n2\n"})
	openFile(t, v, "a", u32(1), u32(1), nil)
	require.NoError(t, v.Put(views.View{Kind: views.KindSearch, Label: "a"}))
	require.NoError(t, v.Put(views.View{Kind: views.KindDocs, Label: "a"}))
	v.EndTurn()
	openFile(t, v, "a", u32(2), nil, nil)
	require.NoError(t, v.OpenText(t.Context(), "a", ""))
	require.NoError(t, v.OpenText(t.Context(), "../no path", ""))
	assert.Equal(t, 2, closed(t, v, "/workspace/a"))
	assert.Equal(t, 2, closed(t, v, "a"))
	assert.Equal(t, 1, closed(t, v, "../no path"))
	assert.Equal(t, views.Changes{Closed: []int{1, 2}}, v.EndTurn())

	assert.Equal(t, []string{"a"}, v.Labels(views.KindDocs))
	assert.Equal(t, 1, v.Remove(views.KindDocs, "a"))
	assert.Empty(t, v.Labels(views.KindDocs))
	_, err := v.Close(t.Context(), "")
	apierrortest.Fails(t, err, apierror.InvalidArgument, "selector")
}

func TestTextLimits(t *testing.T) {
	v := newViews(t, views.Options{}, nil)
	label, body := strings.Repeat("é", 100), strings.Repeat("x", 65536)
	apierrortest.Fails(t, v.OpenText(t.Context(), "", "x"), apierror.InvalidArgument, "label")
	apierrortest.Fails(t, v.OpenText(t.Context(), label+"x", ""), apierror.LimitExceeded, "201", "200")
	assert.Empty(t, shown(v))
	assert.NoError(t, v.OpenText(t.Context(), label, body))
	assert.Equal(t, body, v.EndTurn().Opened[0].Body)
}

func TestALongViewKeepsItsEnds(t *testing.T) {
	var lines strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&lines, "%09d\n", i+1)
	}
	v := newViews(t, views.Options{}, map[string]string{"a": lines.String()})
	read := openFile(t, v, "a", u32(11), nil, nil).Text
	assert.True(t, read.ByteTruncated)
	assert.Equal(t, 999_900, len(read.Contents))
	require.NoError(t, v.OpenText(t.Context(), "line", strings.Repeat("€", 100_000)))
	opened := v.EndTurn().Opened
	assert.Regexp(t, `(?s)^000000011\n.*\n000003261\n\[934880 bytes left out, in lines 3262-96749; give an offset[^\n]*\]\n000096750\n.*000100000\n$`, opened[0].Body)
	assert.Regexp(t, `^€+\n\[234978 bytes left out, in line 1\]\n€+$`, opened[1].Body)
	assert.LessOrEqual(t, max(len(opened[0].Body), len(opened[1].Body)), views.MaxBodyBytes)
}

func TestALineCapShortensOnlyTheView(t *testing.T) {
	v := newViews(t, views.Options{LineCap: 2}, map[string]string{"a": "1\n2\n3\n4"})
	assert.Equal(t, "2\n3\n4", openFile(t, v, "a", u32(2), nil, nil).Text.Contents)
	openFile(t, v, "a", nil, u32(3), nil)
	assert.Equal(t, []string{"File: a:2-3 of 4 lines|2\n3\n", "File: a:1-3 of 4 lines|1\n2\n3\n"}, shown(v))
}

func TestAViewShowsAnyEncodingAsBestItCan(t *testing.T) {
	v := newViews(t, views.Options{}, map[string]string{"latin": "caf\xe9\n", "wide": "\xff\xfe\xe9\x00"})
	openFile(t, v, "latin", nil, nil, nil)
	openFile(t, v, "wide", nil, nil, nil)
	items := shown(v)
	assert.Contains(t, items[0], "|caf\uFFFD\n[not all of this file decodes")
	assert.Equal(t, "File: wide:1-1 of 1 lines|é", items[1])
}

func TestTurnLimits(t *testing.T) {
	v := newViews(t, views.Options{}, nil)
	body := strings.Repeat("x", 65536)
	for i := range 128 {
		require.NoError(t, v.OpenText(t.Context(), strconv.Itoa(i), body))
	}
	apierrortest.Fails(t, v.OpenText(t.Context(), "more", "x"), apierror.LimitExceeded, "8388609", "8388608")
	require.NoError(t, v.OpenText(t.Context(), "0", body))
	closed(t, v, "1")
	require.NoError(t, v.OpenText(t.Context(), "more", body))
	assert.Len(t, v.EndTurn().Opened, 128)

	for i := range 10_000 {
		require.NoError(t, v.OpenText(t.Context(), strconv.Itoa(i), "x"))
	}
	apierrortest.Fails(t, v.OpenText(t.Context(), "more", ""), apierror.LimitExceeded, "10000")
}

func TestFileErrors(t *testing.T) {
	v := newViews(t, views.Options{}, map[string]string{"full": strings.Repeat("x", 65536)})
	_, err := v.OpenFile(t.Context(), "missing", nil, nil, nil)
	apierrortest.Fails(t, err, apierror.NotFound)
	_, err = v.OpenFile(t.Context(), "../a", nil, nil, nil)
	apierrortest.Fails(t, err, apierror.Refused)
	for _, n := range []uint32{0, 65537} {
		_, err = v.OpenFile(t.Context(), "full", nil, nil, &n)
		apierrortest.Fails(t, err, apierror.InvalidArgument, "65536")
	}
	assert.Empty(t, shown(v))
	openFile(t, v, "full", nil, nil, u32(65536))
}

func TestMaxLineCharsTrimsOnlyTheView(t *testing.T) {
	text := strings.Repeat("é", 70_000) + "\r\nabc\r\nabcd"
	v := newViews(t, views.Options{}, map[string]string{"a": text})
	assert.Equal(t, text, openFile(t, v, "a", nil, nil, u32(3)).Text.Contents)
	assert.Equal(t, []string{"File: a:1-3 of 3 lines|ééé [69997 more characters]\r\nabc\r\nabc [1 more character]"}, shown(v))
}

func TestImages(t *testing.T) {
	full := png + strings.Repeat("x", 8<<20-len(png))
	v := newViews(t, views.Options{Images: true}, map[string]string{"a": png, "big": full + "x", "full": full})
	assert.Equal(t, &files.ImageRead{MediaType: "image/png", Label: "a", Bytes: 8, Shown: true}, openFile(t, v, "a", nil, nil, nil).Image)
	big := openFile(t, v, "big", nil, nil, nil).Image
	assert.False(t, big.Shown)
	assert.Contains(t, *big.NotShownReason, "8388608")
	changes := v.EndTurn()
	assert.Equal(t, "File: a", changes.Opened[0].Heading)
	assert.Equal(t, &views.Image{MediaType: "image/png", Data: []byte(png)}, changes.Opened[0].Image)
	assert.Nil(t, changes.Opened[1].Image)

	encoded, err := json.Marshal(changes)
	require.NoError(t, err)
	var decoded views.Changes
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	assert.Equal(t, changes, decoded)

	assert.True(t, openFile(t, v, "full", nil, nil, nil).Image.Shown)
	require.NoError(t, v.Put(views.View{Label: "rest", Image: &views.Image{Data: make([]byte, 24<<20)}}))
	_, err = v.OpenFile(t.Context(), "a", nil, nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "images")

	textOnly := newViews(t, views.Options{}, map[string]string{"a": png})
	assert.False(t, openFile(t, textOnly, "a", nil, nil, nil).Image.Shown)
	assert.Equal(t, []string{"File: a|[image/png, 8 bytes, not shown: this model cannot see images]"}, shown(textOnly))
}

func TestTextWorksPastADeadlineButNotOnceCancelled(t *testing.T) {
	v := newViews(t, views.Options{}, nil)
	late, stop := context.WithTimeout(t.Context(), 0)
	defer stop()
	require.NoError(t, v.OpenText(late, "a", ""))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, context.Canceled, v.OpenText(cancelled, "b", ""))
	_, err := v.Close(cancelled, "a")
	assert.Equal(t, context.Canceled, err)
	assert.Equal(t, []string{"View: a|"}, shown(v))
}
