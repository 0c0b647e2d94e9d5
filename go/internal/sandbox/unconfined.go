package sandbox

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// credential matches a variable whose name suggests a secret, or whose value holds a URL with a user in it.
var credential = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^[^=]*(KEY|TOKEN|SECRET|PASS|CREDENTIAL|COOKIE|AUTH_|_AUTH|AUTHORIZATION|HEADERS|_PWD|_PAT=)|://[^/@\s]+@`)
})

// seesHost reports whether plain file I/O reaches all of the host's files.
func (s *Sandbox) seesHost() bool { return s.options.Confinement.Unconfined && !s.options.SDKOnly }

// environment has no variable of gg's unless the guest is unconfined. A guest starts in PWD, if it has one. That is then the
// workspace's path on the host, because WASI lets neither ".." nor a symlink lead out of the mount at files.GuestRoot.
func (s *Sandbox) environment() []string {
	if !s.options.Confinement.Unconfined {
		// Commands lack files.GuestRoot then, so a program makes its absolute paths from theirs.
		if s.hasCommandsDir() && !s.aliased {
			return []string{"PWD=" + s.commandsDir}
		}
		return nil
	}
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "PWD=") || credential().MatchString(variable)
	})
	if s.seesHost() {
		env = append(env, "PWD="+s.files.Dir())
	}
	return env
}
