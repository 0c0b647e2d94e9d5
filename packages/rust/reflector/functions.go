package main

import (
	"slices"
	"strings"

	"example.com/gg/internal/language/catalogue"
)

// function describes a function that binds an operation.
func (r *reflection) function(d declaration) catalogue.Function {
	doc := parseComment(d.Docs)
	f := catalogue.Function{
		Operation: d.operation(), Module: d.module, Kind: catalogue.KindFunction, Name: d.Name, FQN: d.fqn(),
		Prose: doc.Prose, Returns: []string{}, Types: []string{}, Throws: []string{},
	}
	if !d.tracksCaller() {
		r.problem(d, "needs #[track_caller], or its failure would not name the program's line")
	}

	parameters := []catalogue.Parameter{}
	var spelled []string
	for _, in := range d.Inner.Function.Sig.Inputs {
		if in.Name == "self" {
			spelled = append(spelled, receiver(in))
			continue
		}
		p := catalogue.Parameter{Name: in.Name, Type: r.spell(d, in.Type, &f.Types), Passed: catalogue.ByPosition}
		p.Fields = r.options(in.Type, &f.Types)
		parameters = append(parameters, p)
		spelled = append(spelled, p.Name+": "+p.Type)
	}
	for _, a := range doc.arguments {
		if i := slices.IndexFunc(parameters, func(p catalogue.Parameter) bool { return p.Name == a.name }); i >= 0 {
			parameters[i].Description = a.description
		} else {
			r.problem(d, "documents the argument "+a.name+", which it does not take")
		}
	}

	text := "fn " + f.FQN + "(" + strings.Join(spelled, ", ") + ")"
	if output := d.Inner.Function.Sig.Output; output != nil && output.Path != nil && output.Path.Path == "Result" {
		results := output.Path.Args.AngleBracketed.Args
		text += " -> Result" + angled([]string{r.spell(d, *results[0].Type, &f.Returns), r.spell(d, *results[1].Type, &f.Throws)})
	} else {
		r.problem(d, "does not return a Result, though any operation can fail")
	}
	f.Signatures = []catalogue.Signature{{Text: text, Parameters: parameters}}
	return f
}

// method describes a method that repeats an operation of its module.
func (r *reflection) method(d declaration) catalogue.Function {
	f := r.function(d)
	f.Kind, f.Receiver = catalogue.KindMethod, d.scope
	if main := r.Binding(f.Operation); main != nil {
		f.AliasOf = main.FQN
	} else if f.Operation != "" {
		r.problem(d, "repeats "+f.Operation+", which no function binds")
	}
	return f
}

// options lists the fields of an argument that is one of the SDK's structs. With Default, each can be left out.
func (r *reflection) options(t rustType, mentioned *[]string) []catalogue.Parameter {
	if t.Path == nil {
		return nil
	}
	record, ok := r.types[t.Path.ID]
	if !ok || record.Inner.Struct == nil {
		return nil
	}
	optional := slices.Contains(r.traits(record), "Default")
	var parameters []catalogue.Parameter
	for _, field := range r.fields(record) {
		parameters = append(parameters, catalogue.Parameter{
			Name: field.Name, Type: r.spell(record, *field.Inner.Field, mentioned), Optional: optional,
			Passed: catalogue.ByName, Description: description(field.Docs),
		})
	}
	return parameters
}

func receiver(self input) string {
	switch {
	case self.Type.Reference == nil:
		return "self"
	case self.Type.Reference.IsMutable:
		return "&mut self"
	}
	return "&self"
}
