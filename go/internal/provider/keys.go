package provider

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

// credentials are all that a request says of who sends it.
type credentials struct {
	// variable is where the key comes from. Both are blank if none is sent.
	variable, key string
	header        http.Header
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// credentials gives the provider's key and headers only to a server that may have them, and any other server only
// what the settings name.
func (v vendor) credentials(settings model.Settings, trusted bool) (credentials, error) {
	c := credentials{header: http.Header{}}
	if trusted {
		for _, name := range slices.Backward(v.keyVariables) {
			if variable(name) != "" {
				c.variable = name
			}
		}
		for header, name := range v.headerVariables {
			if variable(name) != "" {
				c.header.Set(header, variable(name))
			}
		}
		for line := range strings.Lines(variable(v.customHeaders)) {
			if header, value, found := strings.Cut(line, ":"); found {
				c.header.Set(strings.TrimSpace(header), strings.TrimSpace(value))
			}
		}
	}
	for _, header := range slices.Sorted(maps.Keys(settings.HeaderEnv)) {
		if err := checkVariable(settings.HeaderEnv[header], "the header "+header); err != nil {
			return c, err
		}
		c.header.Set(header, variable(settings.HeaderEnv[header]))
	}
	for header := range c.header {
		if !httpguts.ValidHeaderFieldName(header) {
			return c, fmt.Errorf("%.40q is not the name of a header", header)
		}
	}
	if settings.APIKeyEnv != "" {
		c.variable = settings.APIKeyEnv
	}
	if c.variable == "" {
		return c, nil
	}
	c.key = variable(c.variable)
	return c, checkVariable(c.variable, "the key")
}

// UnsetError is a variable that this machine lacks. The settings may be right for another.
type UnsetError struct{ message string }

func (e *UnsetError) Error() string { return e.message }

// checkVariable never quotes a name that is none, since that may be the key itself.
func checkVariable(name, what string) error {
	switch value := variable(name); {
	case !variableName.MatchString(name):
		return fmt.Errorf("%s must be given as the name of an environment variable, such as MY_KEY, and not as its value", what)
	case value == "":
		return &UnsetError{fmt.Sprintf("%s is not set, and is to hold %s", name, what)}
	case strings.ContainsFunc(value, unicode.IsControl):
		return fmt.Errorf("%s holds a line break or another control character: set it to %s alone", name, what)
	}
	return nil
}

// advice is what to add to a server's refusal of the credentials.
func (c credentials) advice() string {
	if c.variable == "" {
		return " (no key was sent: name the variable that holds this server's with --api-key-env NAME, or model.apiKeyEnv)"
	}
	return " (the key comes from " + c.variable + "; --api-key-env names another variable)"
}

// Secrets returns the providers' keys, those that they used to have, and the values of any more variables.
func Secrets(variables ...string) []string {
	secrets := strings.Fields(os.Getenv(record.FormerKeys))
	for _, v := range vendors {
		variables = slices.Concat(variables, v.keyVariables)
	}
	for _, name := range variables {
		if key := variable(name); key != "" {
			secrets = append(secrets, key)
		}
	}
	// Longest first, so that one which starts with another is struck out whole.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}

// variable reads the environment, without the line end that a value read from a file brings along.
func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }
