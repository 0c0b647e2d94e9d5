// Package views is the host side of the views module. It holds one agent's open views across turns.
package views

import (
	"cmp"
	"maps"
	"slices"

	"example.com/gg/internal/files"
)

const (
	maxBodyBytes  = 64 << 10
	maxLabelBytes = 200
	maxImageBytes = 8 << 20

	maxTurnViews      = 10_000
	maxTurnBodyBytes  = 8 << 20
	maxTurnImageBytes = 32 << 20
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
}

// Views is not safe for concurrent use.
type Views struct {
	files   *files.Files
	options Options
	lastID  int
	// open holds the id of every view that can still be closed.
	open map[subject]map[page]int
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
	return &Views{files: workspace, options: options, open: map[subject]map[page]int{}, turn: turn{opened: map[int]View{}}}
}

// Put opens a view of any kind under its key and gives it an id. It fails only on the turn's limits, changing nothing.
// Those count what the turn would send, so a view that is overwritten or closed gives its share back.
func (v *Views) Put(view View) error {
	key, lines := subject{view.Kind, view.Label}, page{view.FirstLine, view.LastLine}
	id, reopened := v.open[key][lines]
	replaced, inPlace := v.turn.opened[id]
	bodyBytes := v.turn.bodyBytes - len(replaced.Body) + len(view.Body)
	imageBytes := v.turn.imageBytes - replaced.imageBytes() + view.imageBytes()
	switch {
	case bodyBytes > maxTurnBodyBytes:
		return errTurnBodies(bodyBytes)
	case imageBytes > maxTurnImageBytes:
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
	if v.open[key] == nil {
		v.open[key] = map[page]int{}
	}
	view.ID = id
	v.open[key][lines], v.turn.opened[id] = id, view
	v.turn.bodyBytes, v.turn.imageBytes = bodyBytes, imageBytes
	return nil
}

// Remove closes the views of one kind and label, all pages of them, and returns how many there were.
func (v *Views) Remove(kind Kind, label string) int {
	key := subject{kind, label}
	pages := v.open[key]
	delete(v.open, key)
	for _, id := range pages {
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

// EndTurn returns what changed since the last call, and starts a turn with fresh limits.
func (v *Views) EndTurn() Changes {
	ended := v.turn
	v.turn = turn{opened: map[int]View{}}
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
