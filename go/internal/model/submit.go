package model

import (
	"encoding/json"
	"fmt"
)

// SubmitProgram is the one function that an agent's model is offered.
var SubmitProgram = Tool{
	Name:        "submit_program",
	Description: "Submit one whole program to be run.",
	Parameters: json.RawMessage(`{"type":"object","properties":{"program":{"type":"string",` +
		`"description":"The complete source file, exactly as it is to be compiled."}},"required":["program"],"additionalProperties":false}`),
}

type submission struct {
	Program *string `json:"program"`
}

// Submit is the call that submits a program.
func Submit(id, program string) Call {
	arguments, _ := json.Marshal(submission{&program}) // a string always encodes
	return Call{ID: id, Name: SubmitProgram.Name, Arguments: string(arguments)}
}

// Program returns the program that a call submits, untouched. The error is for the model to read.
func (c Call) Program() (string, error) {
	if c.Name != SubmitProgram.Name {
		return "", fmt.Errorf("there is no function %q; the only one is %s", c.Name, SubmitProgram.Name)
	}
	var arguments submission
	if !json.Valid([]byte(c.Arguments)) {
		return "", fmt.Errorf("the arguments are not JSON: %w", json.Unmarshal([]byte(c.Arguments), &arguments))
	}
	if json.Unmarshal([]byte(c.Arguments), &arguments) != nil || arguments.Program == nil {
		return "", fmt.Errorf(`%s takes an object whose "program" is a string`, c.Name)
	}
	return *arguments.Program, nil
}
