package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

// formatVersion is the version of rustdoc's JSON that these types read. The format changes with the toolchain.
const formatVersion = 57

type crate struct {
	FormatVersion int `json:"format_version"`
	Root          int
	Index         map[int]*item
}

// item is a public declaration. At most one field of Inner is set.
type item struct {
	ID    int
	Name  string
	Docs  string
	Attrs []json.RawMessage
	Inner struct {
		Module   *struct{ Items []int }
		Use      *struct{}
		Function *struct {
			Sig struct {
				Inputs []input
				Output *rustType
			}
		}
		Struct *struct {
			// Kind is "unit", or an object with the key plain or tuple.
			Kind     json.RawMessage
			Generics generics
			Impls    []int
		}
		Enum *struct {
			Variants []int
			Generics generics
			Impls    []int
		}
		// A variant's Kind is "plain", or an object with the key tuple or struct.
		Variant *struct{ Kind json.RawMessage }
		Field   *rustType `json:"struct_field"`
		Impl    *struct {
			Trait *path
			Items []int
		}
	}
}

type generics struct{ Params []struct{ Name string } }

type input struct {
	Name string
	Type rustType
}

func (i *input) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&i.Name, &i.Type})
}

// rustType has one field set, or none for a form that the SDK has no use for.
type rustType struct {
	Primitive string
	Tuple     *[]rustType
	Slice     *rustType
	Path      *path `json:"resolved_path"`
	Reference *struct {
		Lifetime  string
		IsMutable bool `json:"is_mutable"`
		Type      rustType
	} `json:"borrowed_ref"`
}

type path struct {
	Path string
	ID   int
	Args struct {
		AngleBracketed struct {
			Args []struct {
				Lifetime string
				Type     *rustType
			}
		} `json:"angle_bracketed"`
	}
}

// document runs rustdoc for the host, on which the bindings compile too.
func document(rustdoc, root, bindings string) (*crate, error) {
	bindings, err := filepath.Abs(bindings)
	if err != nil {
		return nil, err
	}
	command := exec.Command(rustdoc, "--edition=2024", "--crate-name=gg", "-Dwarnings",
		"-Zunstable-options", "--output-format=json", "-o", "-", root)
	command.Env = []string{"RUSTC_BOOTSTRAP=1", "GG_BINDINGS=" + bindings}
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("rustdoc: %w\n%s", err, &stderr)
	}
	var c crate
	err = json.Unmarshal(output, &c)
	if c.FormatVersion != formatVersion {
		return nil, fmt.Errorf("rustdoc wrote format %d, and the reflector reads %d", c.FormatVersion, formatVersion)
	}
	return &c, err
}

func (c *crate) items(ids []int) []*item {
	var items []*item
	for _, id := range ids {
		if found := c.Index[id]; found != nil {
			items = append(items, found)
		}
	}
	return items
}

var aliasAttribute = regexp.MustCompile(`#\[doc\(alias = \\"([^"]*)\\"\)\]`)

// operation is the id in the item's #[doc(alias = "…")], if it has one.
func (i *item) operation() string {
	for _, attribute := range i.Attrs {
		if alias := aliasAttribute.FindSubmatch(attribute); alias != nil {
			return string(alias[1])
		}
	}
	return ""
}

func (i *item) tracksCaller() bool {
	return slices.ContainsFunc(i.Attrs, func(a json.RawMessage) bool { return bytes.Contains(a, []byte("TrackCaller")) })
}
