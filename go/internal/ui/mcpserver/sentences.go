package mcpserver

import (
	"errors"
	"fmt"
)

// All that the server says to a model.
const (
	instructions = "gg runs whole programs in a sandbox, where a typed SDK reaches the workspace and other tools. " +
		"Use run_program where a loop, a filter or several steps would otherwise take many calls or bring back much that you do not need. " +
		"Find a function and its signature with search_docs, and read more of it with read_docs."

	aboutProgram = "The bare source of one whole program, with no Markdown fence."
	aboutSearch  = "Find the modules, functions and types that a program can use, by name or by what they do. " +
		"Each hit has a key for read_docs. With no query and no module, it lists the modules."
	aboutQuery  = "A few words, or part of a name."
	aboutModule = "Keep only what is in this module."
	aboutOffset = "How many hits to skip."
	aboutLimit  = "How many hits to show. The default is 20."
	aboutRead   = "Read the signature, documentation and import line of a module, a function or a type. " +
		"With no key, it gives the guide to writing a program in the language."
	aboutKey = "A key from search_docs, or a name."
)

var (
	errEmptyProgram = errors.New("the program is empty")
	errCrowded      = fmt.Errorf("gg is serving %d other clients: call again when one has finished", maxClients)
	errCancelled    = errors.New("the call was cancelled; what the program had done stays done")
)

func aboutRun(defaultLanguage string, budget int, guide string, whole bool) string {
	more := "another language's"
	if !whole {
		more = "all of it, or another language's"
	}
	return fmt.Sprintf("Run one whole program in a sandbox. The result has any error and what the program showed, "+
		"cut to %d bytes. Do not guess a function: search_docs gives its signature. "+
		"This guide is for %s; read_docs with no key gives %s.\n\n%s", budget, defaultLanguage, more, guide)
}

func aboutLanguage(defaultLanguage string) string { return "The default is " + defaultLanguage + "." }

func errInternal(err error) error {
	return fmt.Errorf("gg failed, through no fault of this call: %w", err)
}
