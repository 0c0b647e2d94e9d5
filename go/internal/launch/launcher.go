package launch

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"

	"example.com/gg/internal/base/installed"
)

var launcherPath = sync.OnceValues(func() (string, error) {
	return installed.Path("go/internal/launch/launcher/launcher_/launcher")
})

func (c Command) needsLauncher() bool {
	return c.Policy != nil || c.Memory > 0 || c.FileSize > 0 || c.CPU > 0 || c.Supervise
}

// launcherFlags spells c's policy and ceilings for the launcher.
func (c Command) launcherFlags() ([]string, error) {
	flags := []string{
		fmt.Sprint("-memory=", c.Memory), fmt.Sprint("-file-size=", c.FileSize), fmt.Sprint("-cpu=", int64(math.Ceil(c.CPU.Seconds()))),
	}
	if c.Policy == nil {
		return flags, nil
	}
	abi, err := kernelABI()
	if err != nil {
		return nil, fmt.Errorf("%w; --unconfined runs without it", err)
	}
	flags = append(flags, fmt.Sprint("-landlock=", abi), fmt.Sprint("-network=", c.Policy.Network), fmt.Sprint("-world=", c.Policy.inWorld),
		fmt.Sprint("-shield-process=", os.Getpid()), fmt.Sprint("-shield-group=", syscall.Getpgrp()))
	for _, path := range c.Policy.list {
		flags = append(flags, "-list="+path)
	}
	for _, path := range c.Policy.Read {
		flags = append(flags, "-read="+path)
	}
	for _, path := range c.Policy.Write {
		flags = append(flags, "-write="+path)
	}
	return flags, nil
}

// throughLauncher changes cmd so that the launcher starts it.
func throughLauncher(cmd *exec.Cmd, c Command) (*line, error) {
	path, err := launcherPath()
	if err != nil {
		return nil, err
	}
	flags, err := c.launcherFlags()
	if err != nil {
		return nil, err
	}
	l, err := newLine(syscall.SOCK_STREAM)
	if err != nil {
		return nil, err
	}
	cmd.Args = slices.Concat([]string{path}, flags, []string{"--", cmd.Path}, cmd.Args)
	cmd.Path, cmd.ExtraFiles = path, []*os.File{l.theirs}
	if !c.Supervise {
		cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
		return l, nil
	}
	if err := l.order(Command{Path: path, Args: cmd.Args[1:], Env: c.Env, Bounds: c.Bounds}); err != nil {
		l.close()
		return nil, err
	}
	cmd.Args, cmd.Cancel, cmd.WaitDelay = []string{path, "supervise"}, l.hangUp, c.Bounds.Grace+sweepTime
	return l, nil
}
