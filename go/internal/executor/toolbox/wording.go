package toolbox

import (
	_ "embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed wording.yaml
var wordingYAML string

// wording is one operation's entry in wording.yaml.
type wording struct {
	Does      string
	Arguments map[string]string
	Optional  []string
	Values    map[string][]string
}

// wordings are by operation.
var wordings = sync.OnceValues(func() (all map[string]wording, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(wordingYAML))
	decoder.KnownFields(true)
	err = decoder.Decode(&all)
	return all, err
})
