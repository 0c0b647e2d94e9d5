package main

import (
	"strings"

	"example.com/gg/wit"
)

// witType is a wit.Type with its Go name, which no other type has.
type witType struct {
	kind, name string
	members    []member
}

type member struct {
	name string
	*witType
}

func typeOf(t *wit.Type) *witType {
	if t == nil {
		return nil
	}
	named := &witType{kind: t.Kind, name: exported(t.Kind), members: membersOf(t.Members)}
	if t.Name != "" {
		named.name = exported(t.Interface + "-" + t.Name)
	} else if t.Kind == "list" || t.Kind == "option" {
		named.name += named.members[0].witType.name
	}
	return named
}

func membersOf(list []wit.Member) (members []member) {
	for _, m := range list {
		members = append(members, member{m.Name, typeOf(m.Type)})
	}
	return members
}

// exported respells a WIT name as an exported Go one.
func exported(name string) string {
	var spelled strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' }) {
		if word == "id" || word == "api" || word == "ok" {
			word = strings.ToUpper(word)
		}
		spelled.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return spelled.String()
}
