package shell

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/workspace/files"
)

func offloadNote(stdout, stderr *savedFile) string {
	return "[Only the end of the output is shown. gg's file operations can read and search the saved files; commands cannot.\n" +
		"stdout: " + describe(stdout) + "\nstderr: " + describe(stderr) + "]\n"
}

func describe(f *savedFile) string {
	switch {
	case f.printed == 0:
		return "empty"
	case f.size == 0:
		return "not saved: " + whyUnsaved(f.err)
	}
	var longest []string
	for _, line := range f.lines.longest {
		longest = append(longest, fmt.Sprintf("line %d (%d)", line.number, line.length))
	}
	count := fmt.Sprintf("%d lines", f.lines.count)
	if f.lines.count == 1 {
		count = "1 line"
	}
	text := fmt.Sprintf("%s, %s; bytes per line p50 %d, p95 %d, p99 %d; longest: %s", f.path, count,
		f.lines.percentile(50), f.lines.percentile(95), f.lines.percentile(99), strings.Join(longest, ", "))
	if f.size < f.printed {
		text += fmt.Sprintf("; holds only the first %d of %d bytes: %s", f.size, f.printed, whyUnsaved(f.err))
	}
	return text
}

// whyUnsaved gives only the errno, since the rest of err holds host paths.
func whyUnsaved(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	return "the limit on saved output was reached"
}

const lossInOutput = "a command's output"

const networkDenied = "[gg keeps commands off the network, loopback included. The user can allow it with --allow-network.]\n"

const (
	outsideDenied = "[gg keeps commands off the network. The user can allow one host with --allow-host NAME, or all with --allow-network.]\n"
	proxyOnly     = "[Commands reach the network only through the proxy in $HTTPS_PROXY. The user can open all of it with --allow-network.]\n"
	leftRunning   = "[gg killed what the command left running. To keep a server, use the shell's start in place of &.]\n"
)

func hostsRefused(hosts []string) string {
	return fmt.Sprintf("[gg refused a connection to %s. The user can allow it with --allow-host %s.]\n", strings.Join(hosts, ", "), strings.Join(hosts, ","))
}

func ownLoopback(address string) string {
	return fmt.Sprintf("[Commands have a loopback of their own. If %s is a server of the user's, they can allow it with --allow-host %[1]s.]\n", address)
}

func noWorlds(refusal error) string {
	return fmt.Sprintf(`gg: this machine gives commands no namespaces (%v).
  They are still confined, but cannot listen on loopback, use /dev/shm, /tmp or /workspace, or fetch packages, and --allow-host and --ask network open nothing.
  To mend that, allow user namespaces: sysctl user.max_user_namespaces=15000, and on Ubuntu kernel.apparmor_restrict_unprivileged_userns=0.
  In Docker, pass --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.
`, refusal)
}

// pastBound says which bound a command was killed at, or is "".
func pastBound(exit launch.Exit, bounds launch.Bounds) string {
	switch {
	case exit.OutOfMemory:
		return fmt.Sprintf("the command used more than %s of memory and was killed (the user can raise that with --command-memory)", humanize.IBytes(uint64(bounds.Memory)))
	case exit.OutOfProcesses:
		return fmt.Sprintf("the command had more than %d processes and was killed (the user can raise that with --command-processes)", bounds.Processes)
	}
	return ""
}

func errPastBound(which string, sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "%s%s", which, outputSoFar(sofar))
}

func errNoJob(id uint32) error {
	return apierror.New(apierror.NotFound, "there is no background command %d; they end with their agent, and with gg", id)
}

func errTooManyJobs() error {
	return apierror.New(apierror.LimitExceeded, "%d background commands are running or have much unread output, which is the limit; stop one first", maxJobs)
}

func errNotPrinted(until string, waited time.Duration, sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "the command is still running, and has not printed %.80q after %s%s", until, waited.Round(time.Millisecond), outputSoFar(sofar))
}

func outputDropped(size int64) string {
	return fmt.Sprintf("[%d bytes before these were dropped, since gg keeps %d MiB that has not been read.]\n", size, maxUnread>>20)
}

func pathDenied(path string) string {
	return fmt.Sprintf("[gg keeps commands out of %s. The user can allow it with --allow-path %s, or only reading with --allow-path %s.]\n",
		path, Word(path), Word(path+launch.ReadOnlySuffix))
}

func nowAllowed(d denial, jobs bool) string {
	note := fmt.Sprintf("[gg kept this command from %s. The user has now let commands read", d.path)
	if d.write {
		note += " and write"
	}
	if note += " it, so try again."; jobs {
		note += " Start your background commands again too, as new commands cannot reach them."
	}
	return note + "]\n"
}

func writeDenied(path string) string {
	return fmt.Sprintf("[gg lets commands read %s and not write it. The user can allow that with --allow-path %s.]\n", path, Word(path))
}

func tempDenied(path string) string {
	return fmt.Sprintf("[gg keeps commands out of %s: use $TMPDIR. The user can allow it with --allow-path %s.]\n", path, Word(path))
}

func errBlankCommand() error { return apierror.New(apierror.InvalidArgument, "the command is blank") }

func errNULInCommand() error {
	return apierror.New(apierror.InvalidArgument, "the command holds a NUL byte")
}

func errBadTimeout(secs float64) error {
	return apierror.New(apierror.InvalidArgument, "the timeout must be a positive number of seconds, not %g", secs)
}

func errTimedOut(timeout time.Duration, sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "the command timed out after %s and was killed%s", timeout, outputSoFar(sofar))
}

func errPrintedTooMuch(sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "the command printed more than %d MiB and was killed%s", maxPrinted>>20, outputSoFar(sofar))
}

func errTooMuchOutput(size int64, end Result) error {
	status := "was ended by a signal"
	if end.ExitCode != nil {
		status = fmt.Sprintf("exited with %d", *end.ExitCode)
	}
	return apierror.New(apierror.LimitExceeded, "the command %s, but printed %d bytes, and a result holds at most %d; filter its output, or send it to a file. It ends:\n%s",
		status, size, files.MaxBytes, end.Output)
}

func errOutOfTime(sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "the command timed out when the run's time was spent%s", outputSoFar(sofar))
}

func outputSoFar(sofar Result) string {
	switch {
	case sofar.Output == "":
		return "; it printed nothing"
	case sofar.Truncated:
		return "; the end of its output so far:\n" + sofar.Output
	}
	return "; its output so far:\n" + sofar.Output
}

// errCannotStart gives only the errno if there is one, since the rest of such an error names gg's own files.
func errCannotStart(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return apierror.New(apierror.IO, "the command could not start: %s", errno)
	}
	return apierror.New(apierror.IO, "the command could not start: %v", err)
}
