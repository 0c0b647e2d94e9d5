package shell

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/sdk/shell/proxy"
	"example.com/gg/internal/workspace/files"
	"example.com/gg/internal/workspace/protect"
)

// confined is what holds one agent's commands, from its first until it ends.
type confined struct {
	options Options
	policy  *policy
	slot    *slot
	guard   *protect.Guard
	// world is nil on a machine that refuses namespaces, and proxy if commands need none.
	world *launch.World
	proxy *proxy.Proxy
	// forwarded are the addresses of the host's loopback that the world has too.
	forwarded map[string]bool
	dir       string
	env       []string
	// denials are those that explain last named.
	denials []denial
}

var sayOnce sync.Once

func confine(ctx context.Context, options Options, protected *protect.Paths) (_ *confined, err error) {
	c := &confined{options: options, policy: newPolicy(options), forwarded: map[string]bool{}, dir: realPath(options.Dir)}
	if c.dir == "" {
		return nil, &os.PathError{Op: "chdir", Path: options.Dir, Err: syscall.ENOENT}
	}
	c.guard = protected.Guard(c.policy.Write)
	var root string
	if !options.Confinement.OwnCaches {
		if root = cacheRoot(); withinAny(root, c.policy.theirs) {
			root = ""
		}
	}
	if c.slot, err = takeSlot(root, cmp.Or(realPath(options.Origin), c.dir)); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	c.policy.addTools([]string{Interpreter()})
	named, err := c.writeSettings(ctx)
	if err != nil {
		return nil, err
	}
	var cached map[string]string
	inside, temp := func(path string) string { return path }, options.TempDir
	if refusal := launch.Worlds(); refusal != nil {
		sayOnce.Do(func() { fmt.Fprint(os.Stderr, noWorlds(refusal)) })
		if err := c.guard.Unmounted(); err != nil {
			return nil, err
		}
		var stores []launch.Store
		stores, cached = c.stores(noMounts)
		for _, store := range stores {
			c.policy.Write = append(c.policy.Write, store.Dir)
		}
	} else {
		if cached, err = c.startWorld(overlays); err != nil {
			if cached, err = c.startWorld(noOverlays); err != nil {
				return nil, err
			}
		}
		inside, temp = c.world.Inside, c.world.TempDir()
	}
	maps.Copy(named, cached)

	c.dir = inside(c.dir)
	c.env = append(environment(os.Environ()), "TMPDIR="+temp, "PWD="+c.dir)
	for _, variable := range slices.Sorted(maps.Keys(named)) {
		c.setenv(variable, inside(named[variable]))
	}
	if local, own := named["PYTHONUSERBASE"]; own && os.Getenv("PATH") != "" {
		c.setenv("PATH", os.Getenv("PATH")+":"+inside(local)+"/bin")
	}
	return c, c.connect()
}

func (c *confined) setenv(name, value string) {
	c.env = append(slices.DeleteFunc(c.env, func(variable string) bool { return strings.HasPrefix(variable, name+"=") }), name+"="+value)
}

// writeSettings copies what is safe of the user's settings, and returns the files by the variables that are to name them.
func (c *confined) writeSettings(ctx context.Context) (map[string]string, error) {
	home := os.Getenv("HOME")
	texts := map[string]string{}
	if c.options.mayFetch() {
		texts = registrySettings(home)
	}
	text, gitFiles := c.policy.globalSettings(ctx, c.dir)
	c.policy.addTools(gitFiles)
	if len(c.policy.trusted([]string{home + "/.gitconfig"})) == 0 || !c.policy.reads(realPath(home+"/.gitconfig")) {
		texts["GIT_CONFIG_GLOBAL"] = text + protect.GitSettings
	}
	dir, named := filepath.Join(c.slot.dir, settingsDir), map[string]string{}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	c.policy.Read = append(c.policy.Read, dir)
	for variable, text := range texts {
		named[variable] = filepath.Join(dir, variable)
		if err := os.WriteFile(named[variable], []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	return named, nil
}

func (c *confined) startWorld(how seeding) (named map[string]string, err error) {
	p := c.policy
	temps := p.trusted([]string{c.options.TempDir})
	if len(temps) == 0 {
		return nil, &os.PathError{Op: "mount", Path: c.options.TempDir, Err: syscall.ENOENT}
	}
	temp := temps[0]
	layout := launch.Layout{Policy: p.Policy, Seen: p.seen, Temp: temp, Folders: p.trusted([]string{os.Getenv("HOME")}), Bounds: c.options.bounds()}
	layout.Write = slices.DeleteFunc(slices.Clone(p.Write), func(path string) bool { return path == temp })
	layout.Sealed, layout.Pinned = c.guard.Mounts()
	layout.Stores, named = c.stores(how)
	layout.Links = maps.Clone(p.links)
	if _, aliased := c.options.Place(); aliased {
		layout.Links[files.GuestRoot] = c.dir
	}
	c.world, err = launch.NewWorld(layout)
	return named, err
}

// connect gives commands the way to the network that they are allowed.
func (c *confined) connect() error {
	if !c.options.mayFetch() {
		return nil
	}
	c.env = append(c.env, passed(registryVariables)...)
	options := proxy.Options{Ask: c.options.AskHost}
	listen, login, direct := c.world.Listen, "", "localhost,127.0.0.1,::1,0.0.0.0"
	switch {
	case c.policy.Network && !proxyHasKey():
		c.env = append(c.env, passed(proxyVariables)...)
		return nil
	case c.policy.Network:
		options.Password = rand.Text()
		listen, login = func(address string) (net.Listener, error) { return net.Listen("tcp", address) }, "gg:"+options.Password+"@"
	case c.world == nil:
		return nil
	}
	for _, entry := range c.options.Confinement.AllowHosts {
		host, err := launch.ParseHost(entry)
		if err != nil {
			return err
		}
		options.Hosts = append(options.Hosts, host)
	}
	c.proxy = proxy.New(options)
	c.forward()
	listener, err := listen("127.0.0.1:0")
	if err != nil {
		return err
	}
	c.proxy.Serve(listener)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		c.env = append(c.env, fmt.Sprintf("%s=http://%s%s", name, login, listener.Addr()))
	}
	c.env = append(c.env, "NO_PROXY="+direct, "no_proxy="+direct, "NODE_USE_ENV_PROXY=1")
	return nil
}

// forward brings the host's allowed servers into the world. A port that the agent is using itself stays its own.
func (c *confined) forward() {
	if c.proxy == nil || c.policy.Network {
		return
	}
	for _, address := range c.proxy.Loopbacks() {
		if c.forwarded[address] {
			continue
		}
		if listener, err := c.world.Listen(address); err == nil {
			c.forwarded[address] = true
			c.proxy.Forward(listener)
		}
	}
}

// prepare returns the function that runs one command, and must be called once.
func (c *confined) prepare() runner {
	c.forward()
	c.guard.Begin()
	if c.world != nil {
		return func(ctx context.Context, command launch.Command) (launch.Exit, error) {
			defer c.guard.End()
			return c.world.Run(ctx, command)
		}
	}
	policy, release := c.policy.pinned()
	return func(ctx context.Context, command launch.Command) (launch.Exit, error) {
		defer c.guard.End()
		defer release()
		command.Policy = policy
		return launch.Run(ctx, command)
	}
}

func (c *confined) close() {
	if c.proxy != nil {
		c.proxy.Close()
	}
	if c.world != nil {
		c.world.Close()
	}
	c.guard.Close()
	c.slot.release()
}
