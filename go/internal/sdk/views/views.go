// Package views is the host side of the views module. It holds one agent's open views across turns.
package views

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"example.com/gg/internal/workspace/files"
)

const (
	maxLabelBytes = 200
	MaxImageBytes = 8 << 20

	maxTurnViews      = 10_000
	MaxTurnImageBytes = 32 << 20
)

// The length past which a view's text is shortened, and the limit on a turn's, which also hold for the results of plain tools.
const (
	MaxBodyBytes     = 64 << 10
	MaxTurnBodyBytes = 8 << 20
)

// Kind is what a view shows.
type Kind string

// The kinds of view.
const (
	KindFile   Kind = "file"
	KindText   Kind = "text"
	KindDocs   Kind = "docs"
	KindSearch Kind = "search"
)

// View is one item for the model to read. Its key is Kind, Label and the line range.
type View struct {
	// ID is unique within the agent, and rises in the order of opening.
	ID   int  `json:"id"`
	Kind Kind `json:"kind"`
	// Label is a file's path in the workspace, or the label that the view was given.
	Label string `json:"label"`
	// FirstLine and LastLine are the lines that a view of a text file shows.
	FirstLine uint32 `json:"firstLine,omitempty"`
	LastLine  uint32 `json:"lastLine,omitempty"`
	Heading   string `json:"heading"`
	Body      string `json:"body"`
	Image     *Image `json:"image,omitempty"`
}

// Key is all that must be known of a view once it has been sent. Run records store it.
type Key struct {
	ID        int    `json:"id"`
	Kind      Kind   `json:"kind"`
	Label     string `json:"label"`
	FirstLine uint32 `json:"firstLine,omitempty"`
	LastLine  uint32 `json:"lastLine,omitempty"`
	// Digest stands for the body of a documentation view.
	Digest string `json:"digest,omitempty"`
}

// Key returns the view's key.
func (v View) Key() Key {
	key := Key{ID: v.ID, Kind: v.Kind, Label: v.Label, FirstLine: v.FirstLine, LastLine: v.LastLine}
	if v.Kind == KindDocs {
		key.Digest = fmt.Sprintf("%.8x", sha256.Sum256([]byte(v.Body)))
	}
	return key
}

// Image is a picture for the model.
type Image struct {
	MediaType string `json:"mediaType"`
	Data      []byte `json:"data"`
}

// Changes is what one turn did to the views. Each list is in order of id.
type Changes struct {
	Opened []View `json:"opened,omitempty"`
	// Closed are views from earlier turns that leave the window.
	Closed []int `json:"closed,omitempty"`
	// Superseded are views from earlier turns whose key was reopened. They stay as history, without their image.
	Superseded []int `json:"superseded,omitempty"`
}

// Options describes the agent's model.
type Options struct {
	// Images says that the model can see images.
	Images bool
	// LineCap is how many lines a view of a file shows without a limit. Zero means all of them.
	LineCap int
}

// Views is not safe for concurrent use.
type Views struct {
	files   *files.Files
	options Options
	lastID  int
	// open holds every view that can still be closed.
	open map[subject]map[page]Key
	turn turn
}

type subject struct {
	kind  Kind
	label string
}

type page struct{ first, last uint32 }

// turn is what has happened since the last EndTurn.
type turn struct {
	opened                map[int]View
	closed, superseded    []int
	bodyBytes, imageBytes int
}

// New returns Views with nothing open.
func New(workspace *files.Files, options Options) *Views {
	return &Views{files: workspace, options: options, open: map[subject]map[page]Key{}, turn: turn{opened: map[int]View{}}}
}

// Put opens a view of any kind under its key and gives it an id. It fails only on the turn's limits, changing nothing.
// Those count what the turn would send, so a view that is overwritten or closed gives its share back.
func (v *Views) Put(view View) error {
	old, reopened := v.open[subject{view.Kind, view.Label}][page{view.FirstLine, view.LastLine}]
	id := old.ID
	replaced, inPlace := v.turn.opened[id]
	bodyBytes := v.turn.bodyBytes - len(replaced.Body) + len(view.Body)
	imageBytes := v.turn.imageBytes - replaced.imageBytes() + view.imageBytes()
	switch {
	case bodyBytes > MaxTurnBodyBytes:
		return errTurnBodies(bodyBytes)
	case imageBytes > MaxTurnImageBytes:
		return errTurnImages(imageBytes)
	case !inPlace && len(v.turn.opened) == maxTurnViews:
		return errTurnViews()
	}
	if !inPlace {
		if reopened {
			v.turn.superseded = append(v.turn.superseded, id)
		}
		v.lastID++
		id = v.lastID
	}
	view.ID = id
	v.hold(view.Key())
	v.turn.opened[id] = view
	v.turn.bodyBytes, v.turn.imageBytes = bodyBytes, imageBytes
	return nil
}

func (v *Views) hold(key Key) {
	about := subject{key.Kind, key.Label}
	if v.open[about] == nil {
		v.open[about] = map[page]Key{}
	}
	v.open[about][page{key.FirstLine, key.LastLine}] = key
}

// Holds reports whether a documentation view is open with the same text.
func (v *Views) Holds(view View) bool {
	open, ok := v.open[subject{view.Kind, view.Label}][page{}]
	return ok && open.Digest == view.Key().Digest
}

// Restore forgets every view, and takes these as the ones that are open and have been sent.
func (v *Views) Restore(open []Key) {
	v.EndTurn()
	clear(v.open)
	for _, key := range open {
		v.hold(key)
		v.lastID = max(v.lastID, key.ID)
	}
}

// IsOpen reports whether this very view is open.
func (v *Views) IsOpen(key Key) bool {
	return v.open[subject{key.Kind, key.Label}][page{key.FirstLine, key.LastLine}].ID == key.ID
}

// Forget closes a view that has already left the window.
func (v *Views) Forget(key Key) {
	if about := (subject{key.Kind, key.Label}); v.IsOpen(key) {
		if delete(v.open[about], page{key.FirstLine, key.LastLine}); len(v.open[about]) == 0 {
			delete(v.open, about)
		}
	}
}

// SetImages says whether the model can see images.
func (v *Views) SetImages(can bool) { v.options.Images = can }

// Remove closes the views of one kind and label, all pages of them, and returns how many there were.
func (v *Views) Remove(kind Kind, label string) int {
	key := subject{kind, label}
	pages := v.open[key]
	delete(v.open, key)
	for _, open := range pages {
		id := open.ID
		if view, unsent := v.turn.opened[id]; unsent {
			delete(v.turn.opened, id)
			v.turn.bodyBytes -= len(view.Body)
			v.turn.imageBytes -= view.imageBytes()
		} else {
			v.turn.closed = append(v.turn.closed, id)
		}
	}
	return len(pages)
}

// Labels returns the labels of the open views of one kind, sorted.
func (v *Views) Labels(kind Kind) []string {
	var labels []string
	for key := range v.open {
		if key.kind == kind {
			labels = append(labels, key.label)
		}
	}
	slices.Sort(labels)
	return labels
}

// EndTurn is Flush, and starts a turn with fresh limits.
func (v *Views) EndTurn() Changes {
	changes := v.Flush()
	v.turn.bodyBytes, v.turn.imageBytes = 0, 0
	return changes
}

// Flush returns what has changed since the last call. Those views still count against the turn's limits on bytes.
func (v *Views) Flush() Changes {
	ended := v.turn
	v.turn = turn{opened: map[int]View{}, bodyBytes: ended.bodyBytes, imageBytes: ended.imageBytes}
	slices.Sort(ended.closed)
	slices.Sort(ended.superseded)
	return Changes{
		Opened:     slices.SortedFunc(maps.Values(ended.opened), func(a, b View) int { return cmp.Compare(a.ID, b.ID) }),
		Closed:     ended.closed,
		Superseded: ended.superseded,
	}
}

func (v View) imageBytes() int {
	if v.Image == nil {
		return 0
	}
	return len(v.Image.Data)
}
