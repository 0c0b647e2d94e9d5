// Package argument words the refusals of an argument that several modules make.
package argument

import (
	"strings"

	"example.com/gg/internal/operation/apierror"
)

// Blank refuses an argument that has nothing in it.
func Blank(name string) error { return apierror.New(apierror.InvalidArgument, "the %s is blank", name) }

// OffRoster refuses a profile that the caller may not name.
func OffRoster(agent string, roster []string) error {
	return apierror.New(apierror.InvalidArgument, "there is no agent %.100q on your roster, which is: %s", agent, strings.Join(roster, ", "))
}
