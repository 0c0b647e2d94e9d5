package files

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// target is a file that is about to be written.
type target struct {
	files          *Files
	name, resolved string
	// file and info are nil if there is no file yet. Otherwise it is open, and locked.
	file *os.File
	info fs.FileInfo
}

// rewrite gives write the sole use of the file at a path, if its permissions let it be written.
func (f *Files) rewrite(ctx context.Context, path string, write func(*target) error) error {
	return f.within(f.writableAnnexOf, path, func(host *Files, path string) error {
		name, resolved, err := host.locate(path)
		if err != nil {
			return err
		}
		if strings.HasSuffix(name, "/") {
			return errNotRegular(name, true)
		}
		if err := f.CheckProtected(host.hostPath(resolved), false); err != nil {
			return err
		}
		t := &target{files: host, name: name, resolved: resolved}
		return t.hold(ctx, f, write)
	})
}

// hold runs write with the file open, as a change that agent makes.
func (t *target) hold(ctx context.Context, agent *Files, write func(*target) error) error {
	return agent.change(func() error {
		defer t.close()
		if err := t.open(ctx); err != nil {
			return err
		}
		return write(t)
	}, t.files.hostPath(t.resolved))
}

func (t *target) close() {
	if t.file != nil {
		_ = t.file.Close()
	}
	t.file, t.info = nil, nil
}

// open tries again whenever another process has replaced the file while this one waited for its lock.
func (t *target) open(ctx context.Context) error {
	for ; ctx.Err() == nil; t.close() {
		named, err := t.files.root.Lstat(t.resolved)
		if err == nil && !named.Mode().IsRegular() {
			return errNotRegular(t.name, named.IsDir())
		}
		if err == nil {
			t.file, err = t.files.root.OpenFile(t.resolved, os.O_RDWR|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return errWrite(t.name, err)
		}
		if err := lock(ctx, t.file, t.name); err != nil {
			return err
		}
		if t.info, err = t.file.Stat(); err != nil {
			return errWrite(t.name, err)
		}
		if named, err = t.files.root.Lstat(t.resolved); err == nil && os.SameFile(named, t.info) && t.info.Mode().IsRegular() {
			return nil
		}
	}
	return ctx.Err()
}

// start returns up to n of the first bytes that the file holds.
func (t *target) start(n int) []byte {
	if t.file == nil {
		return nil
	}
	start := make([]byte, n)
	n, _ = t.file.ReadAt(start, 0)
	return start[:n]
}

func (t *target) read(ctx context.Context) (string, error) {
	data, err := readAll(ctx, io.NewSectionReader(t.file, 0, t.info.Size()), t.info.Size())
	if err != nil {
		return "", failure(t.name, err)
	}
	return data, nil
}

func (t *target) putText(ctx context.Context, data string) error {
	return t.put(ctx, io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))), 0o666)
}

// errUnlike says that a new file cannot be made to pass for the old one.
var errUnlike = errors.New("the file must be written in place")

// put gives the file its contents. A file that is new gets mode, less the umask, and its missing parents.
func (t *target) put(ctx context.Context, contents *io.SectionReader, mode fs.FileMode) error {
	var err error
	if t.file == nil {
		err = t.files.root.MkdirAll(filepath.Dir(t.resolved), 0o777)
	}
	if err == nil {
		err = t.swap(ctx, contents, mode)
	}
	if errors.Is(err, errUnlike) {
		err = t.overwrite(contents)
	}
	if err != nil {
		return errWrite(t.name, err)
	}
	return nil
}

// swap renames a new file into place, so that neither a reader nor a crash finds half of it.
func (t *target) swap(ctx context.Context, contents *io.SectionReader, mode fs.FileMode) (err error) {
	root, replacing := t.files.root, t.file != nil
	if replacing {
		if t.info.Sys().(*syscall.Stat_t).Nlink > 1 {
			return errUnlike
		}
		mode = 0o600 // Private until it takes the old file's mode.
	}
	temp := filepath.Join(filepath.Dir(t.resolved), ".gg-"+rand.Text()+".tmp")
	file, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if replacing && errors.Is(err, fs.ErrPermission) {
		return errUnlike
	} else if err != nil {
		return err
	}
	_, err = io.Copy(file, cancellable{ctx, contents})
	if err == nil && replacing && t.passOn(file) != nil {
		err = errUnlike
	}
	if err = errors.Join(err, file.Close()); err == nil {
		// A file that is mounted on its own is busy.
		if err = root.Rename(temp, t.resolved); replacing && errors.Is(err, syscall.EBUSY) {
			err = errUnlike
		}
	}
	if err != nil {
		_ = root.Remove(temp)
	}
	return err
}

// passOn gives a new file the old one's owner, group, extended attributes and mode. An ACL is such an attribute.
func (t *target) passOn(file *os.File) error {
	old := t.info.Sys().(*syscall.Stat_t)
	if err := file.Chown(int(old.Uid), int(old.Gid)); err != nil {
		return err
	}
	want, err := attributes(t.file)
	if err != nil {
		return err
	}
	inherited, err := attributes(file)
	if err == nil && !maps.Equal(want, inherited) {
		for name := range inherited {
			if _, wanted := want[name]; !wanted {
				err = errors.Join(err, unix.Fremovexattr(int(file.Fd()), name))
			}
		}
		for name, value := range want {
			err = errors.Join(err, unix.Fsetxattr(int(file.Fd()), name, []byte(value), 0))
		}
	}
	return errors.Join(err, file.Chmod(t.info.Mode()))
}

func attributes(file *os.File) (map[string]string, error) {
	fd := int(file.Fd())
	names, err := sized(func(into []byte) (int, error) { return unix.Flistxattr(fd, into) })
	if errors.Is(err, unix.ENOTSUP) {
		return nil, nil
	}
	values := map[string]string{}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		if values[name], err = sized(func(into []byte) (int, error) { return unix.Fgetxattr(fd, name, into) }); err != nil {
			break
		}
	}
	return values, err
}

// sized makes a system call that says how large a buffer it needs when it is given none.
func sized(call func([]byte) (int, error)) (string, error) {
	n, err := call(nil)
	if err != nil || n == 0 {
		return "", err
	}
	buffer := make([]byte, n)
	if n, err = call(buffer); err != nil {
		return "", err
	}
	return string(buffer[:n]), nil
}

// overwrite writes into the old file. What lies past its end goes first, so that a full disk finds it still whole.
func (t *target) overwrite(contents *io.SectionReader) error {
	shared := min(t.info.Size(), contents.Size())
	write := func(from, to int64) error {
		_, err := io.Copy(io.NewOffsetWriter(t.file, from), io.NewSectionReader(contents, from, to-from))
		return err
	}
	if err := write(shared, contents.Size()); err != nil {
		return errors.Join(err, t.file.Truncate(t.info.Size()))
	}
	if err := write(0, shared); err != nil {
		return err
	}
	return t.file.Truncate(contents.Size())
}
