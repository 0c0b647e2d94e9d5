// Package catalogue is an arm's signatures and prose, reflected from its SDK at build time.
package catalogue

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Schema is the version of the format.
const Schema = 1

// Catalogue is everything that a model can read about one arm's SDK.
type Catalogue struct {
	Schema   int    `json:"schema"`
	Language string `json:"language"`
	// GeneratedFrom names the documentation tool and the sources that it read.
	GeneratedFrom string         `json:"generatedFrom"`
	Modules       []Module       `json:"modules"`
	Libraries     []LibraryGroup `json:"libraries,omitempty"`
	Functions     []Function     `json:"functions"`
	Types         []Type         `json:"types"`
}

// Prose is a doc comment: its first line, and the rest.
type Prose struct {
	Brief  string `json:"brief"`
	Detail string `json:"detail,omitempty"`
}

// Module is one of gg's modules in this language.
type Module struct {
	ID string `json:"id"`
	// Path is the module's name as a program writes it, such as gg::files.
	Path string `json:"path"`
	Prose
	// Import is the line that brings the module into scope.
	Import string `json:"import"`
}

// LibraryGroup is the importable libraries under one heading, named as a program writes them.
type LibraryGroup struct {
	Heading string   `json:"heading"`
	Names   []string `json:"names"`
}

// The kinds of function.
const (
	KindFunction = "function"
	KindMethod   = "method"
)

// Function binds one operation. Overloads are several signatures of one entry.
type Function struct {
	Operation string `json:"operation"`
	Module    string `json:"module"`
	Kind      string `json:"kind"`
	// Receiver is the FQN of a method's type.
	Receiver string `json:"receiver,omitempty"`
	Name     string `json:"name"`
	FQN      string `json:"fqn"`
	Prose
	Signatures []Signature `json:"signatures"`
	// Returns, Types and Throws are FQNs of types: those in the result, in the parameters, and raised.
	Returns []string `json:"returns"`
	Types   []string `json:"types"`
	Throws  []string `json:"throws"`
	// AliasOf is the FQN of the operation's main binding, when this entry only repeats it.
	AliasOf string `json:"aliasOf,omitempty"`
}

// Signature is one way to call a function.
type Signature struct {
	Text       string      `json:"text"`
	Parameters []Parameter `json:"parameters"`
}

// The ways to pass a parameter.
const (
	ByPosition = "position"
	ByName     = "name"
)

// Parameter is an argument, or one field of an options argument.
type Parameter struct {
	Name        string      `json:"name"`
	Type        string      `json:"type"`
	Optional    bool        `json:"optional"`
	Passed      string      `json:"passed"`
	Default     string      `json:"default,omitempty"`
	Description string      `json:"description"`
	Fields      []Parameter `json:"fields,omitempty"`
}

// Type is a record, enum, union or error that the SDK declares.
type Type struct {
	FQN         string `json:"fqn"`
	Module      string `json:"module"`
	Name        string `json:"name"`
	Declaration string `json:"declaration"`
	Prose
	Members []Member `json:"members,omitempty"`
	// Methods are the FQNs of the functions whose receiver this is.
	Methods []string `json:"methods,omitempty"`
	// Types are the FQNs of the types that the declaration names, such as a union's cases.
	Types []string `json:"types,omitempty"`
}

// Member is a field, an enumerator, or an accessor that binds no operation.
type Member struct {
	Name        string `json:"name"`
	Type        string `json:"type,omitempty"`
	Description string `json:"description"`
}

// Parse reads the catalogue of the arm with the given id.
func Parse(id string, data []byte) (*Catalogue, error) {
	var c Catalogue
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return nil, fmt.Errorf("the catalogue of %s is malformed: %w", id, err)
	}
	if c.Schema != Schema {
		return nil, fmt.Errorf("the catalogue of %s has schema %d, not %d", id, c.Schema, Schema)
	}
	if c.Language != id {
		return nil, fmt.Errorf("the catalogue of %s describes %q", id, c.Language)
	}
	return &c, nil
}

// LibraryNames lists the library set without its headings.
func (c *Catalogue) LibraryNames() []string {
	var names []string
	for _, group := range c.Libraries {
		names = append(names, group.Names...)
	}
	return names
}

// Binding returns an operation's main binding, or nil.
func (c *Catalogue) Binding(operation string) *Function {
	for i, f := range c.Functions {
		if f.Operation == operation && f.AliasOf == "" {
			return &c.Functions[i]
		}
	}
	return nil
}
