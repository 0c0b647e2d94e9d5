//! `wasi:filesystem`, with gg in the way. Every call that names a path or changes a file is a [`Request`] to the host,
//! which hands back descriptors. The bytes of an open file are moved here, as the C API would box each one.

use std::ffi::c_int;
use std::fs;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::Arc;

use wasmtime_c_api::wasmtime::component::{Linker, Resource, ResourceType};
use wasmtime_c_api::wasmtime::{self, format_err};
use wasmtime_c_api::{WasmtimeStoreContextMut as Store, WasmtimeStoreData, wasmtime_context_get_data};
use wasmtime_wasi::filesystem::{Descriptor, Dir, File, WasiFilesystemView};
use wasmtime_wasi::p2::bindings::filesystem::types::ErrorCode;
use wasmtime_wasi::p2::bindings::sync::filesystem::types::{
    self, DescriptorFlags, HostDescriptor, MetadataHashValue, NewTimestamp, OpenFlags, PathFlags,
};
use wasmtime_wasi::p2::{DynInputStream, DynOutputStream, FsError, FsResult};
use wasmtime_wasi::{FsPerms, OpenMode};

use crate::request::{Call, Host, Request, Serve};
use crate::stream::Stream;

type Handle = Resource<Descriptor>;

/// One call of a guest's.
struct Caller<'a> {
    store: Store<'a>,
    host: Host,
}

impl<'a> Caller<'a> {
    fn new(store: Store<'a>, serve: Serve) -> Self {
        let guest = wasmtime_context_get_data((&store).into()) as usize;
        Self { store, host: Host { serve, guest } }
    }

    fn file(&mut self, handle: &Handle) -> FsResult<&Arc<fs::File>> {
        Ok(match self.store.data_mut().filesystem().table.get(handle)? {
            Descriptor::File(open) => &open.file,
            Descriptor::Dir(open) => &open.dir,
        })
    }

    fn at<'r>(&mut self, call: Call, handle: &Handle, path: &'r str) -> FsResult<Request<'r>> {
        Ok(Request { path: path.into(), ..Request::new(call, self.file(handle)?.as_raw_fd()) })
    }

    fn ask(&self, request: Request) -> FsResult<i64> {
        self.host.ask(&request).map_err(FsError::trap)?.map_err(code)
    }

    fn name(&mut self, call: Call, handle: &Handle, path: &str) -> FsResult<()> {
        let request = self.at(call, handle, path)?;
        self.ask(request).map(drop)
    }

    fn names(&mut self, call: Call, from: (&Handle, &str), to: (&Handle, &str), flags: c_int) -> FsResult<()> {
        let other = self.at(call, to.0, to.1)?;
        let request = self.at(call, from.0, from.1)?;
        self.ask(Request { to_file: other.file, to_path: other.path, flags, ..request }).map(drop)
    }

    /// Asks for a text, such as a link's target.
    fn text(&self, request: Request) -> FsResult<(i64, String)> {
        let mut room = vec![0; 1 << 15];
        let result = self.ask(Request { answer: room.as_mut_slice().into(), ..request })?;
        let length = room.iter().position(|&byte| byte == 0).unwrap_or(room.len());
        Ok((result, String::from_utf8_lossy(&room[..length]).into_owned()))
    }

    /// Takes over a descriptor that the host has opened.
    fn adopt(&mut self, fd: i64, mode: OpenMode) -> FsResult<Handle> {
        // SAFETY: the host neither closes it nor uses it after `Call::Close`.
        let file = unsafe { fs::File::from_raw_fd(fd as c_int) };
        let descriptor = if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            Descriptor::Dir(Dir::new(file, FsPerms::ReadWrite, mode, true))
        } else {
            Descriptor::File(File::new(file, FsPerms::ReadWrite, mode, true))
        };
        Ok(self.store.data_mut().filesystem().table.push(descriptor)?)
    }

    fn open(&mut self, handle: &Handle, path: &str, flags: c_int, mode: OpenMode) -> FsResult<Handle> {
        let request = self.at(Call::Open, handle, path)?;
        let fd = self.ask(Request { flags, ..request })?;
        self.adopt(fd, mode)
    }

    fn close(&mut self, handle: Handle) -> FsResult<()> {
        self.name(Call::Close, &handle, "")?;
        self.store.data_mut().filesystem().table.delete(handle)?;
        Ok(())
    }

    /// Runs `look` on a descriptor that only refers to the file at a path.
    fn look<T>(
        &mut self,
        handle: &Handle,
        path: &str,
        flags: c_int,
        look: fn(&mut Self, Handle) -> FsResult<T>,
    ) -> FsResult<T> {
        let found = self.open(handle, path, libc::O_PATH | flags, OpenMode::empty())?;
        let result = look(self, Resource::new_borrow(found.rep()));
        self.close(found)?;
        result
    }

    fn number(&mut self, handle: Handle) -> FsResult<MetadataHashValue> {
        let request = self.at(Call::Number, &handle, "")?;
        Ok(MetadataHashValue { lower: self.ask(request)? as u64, upper: 0 })
    }

    fn set_times(
        &mut self,
        handle: &Handle,
        path: Option<&str>,
        flags: c_int,
        times: [NewTimestamp; 2],
    ) -> FsResult<()> {
        if path == Some("") {
            return Err(ErrorCode::NoEntry.into());
        }
        let request = self.at(Call::SetTimes, handle, path.unwrap_or(""))?;
        self.ask(Request { flags, times: times.map(timespec), ..request }).map(drop)
    }

    fn stream(&mut self, handle: &Handle, position: Option<u64>) -> FsResult<Stream> {
        Ok(Stream { host: self.host, file: Arc::downgrade(self.file(handle)?), position })
    }

    fn output(&mut self, handle: &Handle, position: Option<u64>) -> FsResult<Resource<DynOutputStream>> {
        let stream: DynOutputStream = Box::new(self.stream(handle, position)?);
        Ok(self.store.data_mut().filesystem().table.push(stream)?)
    }
}

/// wasmtime's own table lacks these.
fn code(error: io::Error) -> FsError {
    match error.raw_os_error() {
        Some(libc::EAGAIN) => ErrorCode::WouldBlock.into(),
        Some(libc::EDQUOT) => ErrorCode::Quota.into(),
        Some(libc::ENODEV) => ErrorCode::NoDevice.into(),
        Some(libc::ENXIO) => ErrorCode::NoSuchDevice.into(),
        Some(libc::EROFS) => ErrorCode::ReadOnly.into(),
        Some(libc::ETXTBSY) => ErrorCode::TextFileBusy.into(),
        Some(libc::EXDEV) => ErrorCode::CrossDevice.into(),
        _ => error.into(),
    }
}

fn following(flags: PathFlags) -> c_int {
    if flags.contains(PathFlags::SYMLINK_FOLLOW) { 0 } else { libc::O_NOFOLLOW }
}

fn opening(how: OpenFlags, access: DescriptorFlags) -> (c_int, OpenMode) {
    let (flags, mode) = match (access.contains(DescriptorFlags::READ), access.contains(DescriptorFlags::WRITE)) {
        (true, true) => (libc::O_RDWR, OpenMode::READ | OpenMode::WRITE),
        (false, true) => (libc::O_WRONLY, OpenMode::WRITE),
        (_, false) => (libc::O_RDONLY, OpenMode::READ),
    };
    let options = [
        (how.contains(OpenFlags::CREATE), libc::O_CREAT),
        (how.contains(OpenFlags::DIRECTORY), libc::O_DIRECTORY),
        (how.contains(OpenFlags::EXCLUSIVE), libc::O_EXCL),
        (how.contains(OpenFlags::TRUNCATE), libc::O_TRUNC),
        (access.contains(DescriptorFlags::FILE_INTEGRITY_SYNC), libc::O_SYNC),
        (access.contains(DescriptorFlags::DATA_INTEGRITY_SYNC), libc::O_DSYNC),
    ];
    (options.iter().filter(|option| option.0).fold(flags, |flags, option| flags | option.1), mode)
}

fn timespec(time: NewTimestamp) -> libc::timespec {
    let (tv_sec, tv_nsec) = match time {
        NewTimestamp::NoChange => (0, libc::UTIME_OMIT),
        NewTimestamp::Now => (0, libc::UTIME_NOW),
        NewTimestamp::Timestamp(time) => (time.seconds as i64, time.nanoseconds.into()),
    };
    libc::timespec { tv_sec, tv_nsec }
}

/// Parts what the guest is told from what stops it.
fn lower<T>(result: FsResult<T>) -> wasmtime::Result<(Result<T, types::ErrorCode>,)> {
    Ok((match result {
        Ok(value) => Ok(value),
        Err(error) => Err(error.downcast()?.into()),
    },))
}

/// Replaces wasmtime's own functions in a linker that has them, and allows shadowing.
pub fn link(linker: &mut Linker<WasmtimeStoreData>, version: &str, serve: Serve) -> wasmtime::Result<()> {
    linker.instance(&format!("wasi:filesystem/preopens{version}"))?.func_wrap(
        "get-directories",
        move |store, ()| {
            let (mut caller, mut mounts) = (Caller::new(store, serve), Vec::new());
            while let (Ok((fd, name)),) =
                lower(caller.text(Request { size: mounts.len() as u64, ..Request::new(Call::Mount, -1) }))?
            {
                mounts.push((
                    caller.adopt(fd, OpenMode::READ | OpenMode::WRITE).map_err(|error| format_err!("{error}"))?,
                    name,
                ));
            }
            Ok((mounts,))
        },
    )?;

    let mut types = linker.instance(&format!("wasi:filesystem/types{version}"))?;
    types.resource("descriptor", ResourceType::host::<Descriptor>(), move |store, rep| {
        lower(Caller::new(store, serve).close(Resource::new_own(rep))).map(drop)
    })?;
    macro_rules! method {
        ($name:literal, |$caller:ident, $handle:ident $(, $argument:ident: $type:ty)*| $body:expr) => {
            types.func_wrap(concat!("[method]descriptor.", $name), move |store, ($handle, $($argument,)*): (Handle, $($type,)*)| {
                let body = |$caller: &mut Caller| -> FsResult<_> { $body };
                lower(body(&mut Caller::new(store, serve)))
            })?;
        };
    }
    method!("open-at", |c, dir, lookup: PathFlags, path: String, how: OpenFlags, access: DescriptorFlags| {
        let (flags, mode) = opening(how, access);
        c.open(&dir, &path, flags | following(lookup), mode)
    });
    method!("stat-at", |c, dir, lookup: PathFlags, path: String| {
        c.look(&dir, &path, following(lookup), |c, found| c.store.data_mut().filesystem().stat(found))
    });
    method!("metadata-hash", |c, file| c.number(file));
    method!("metadata-hash-at", |c, dir, lookup: PathFlags, path: String| c.look(
        &dir,
        &path,
        following(lookup),
        |c, f| c.number(f)
    ));
    method!("readlink-at", |c, dir, path: String| {
        c.look(&dir, &path, libc::O_NOFOLLOW, |c, found| {
            let request = c.at(Call::ReadLink, &found, "")?;
            Ok(c.text(request)?.1)
        })
    });
    method!("read-directory", |c, dir| {
        c.name(Call::List, &dir, "")?;
        c.store.data_mut().filesystem().read_directory(dir)
    });
    method!("create-directory-at", |c, dir, path: String| c.name(Call::MakeDir, &dir, &path));
    method!("remove-directory-at", |c, dir, path: String| c.name(Call::RemoveDir, &dir, &path));
    method!("unlink-file-at", |c, dir, path: String| c.name(Call::Unlink, &dir, &path));
    method!("rename-at", |c, dir, path: String, to: Handle, name: String| c.names(
        Call::Rename,
        (&dir, &path),
        (&to, &name),
        0
    ));
    method!("symlink-at", |c, dir, target: String, path: String| c.names(
        Call::Symlink,
        (&dir, &target),
        (&dir, &path),
        0
    ));
    method!("link-at", |c, dir, lookup: PathFlags, path: String, to: Handle, name: String| {
        c.names(Call::Link, (&dir, &path), (&to, &name), following(lookup))
    });
    method!("set-times", |c, file, read: NewTimestamp, written: NewTimestamp| c.set_times(
        &file,
        None,
        0,
        [read, written]
    ));
    method!("set-times-at", |c, dir, lookup: PathFlags, path: String, read: NewTimestamp, written: NewTimestamp| {
        c.set_times(&dir, Some(&path), following(lookup), [read, written])
    });
    method!("write", |c, file, bytes: Vec<u8>, offset: u64| {
        c.stream(&file, Some(offset))?.put(&bytes).map_err(FsError::trap)?.map_err(code)?;
        Ok(bytes.len() as u64)
    });
    method!("write-via-stream", |c, file, offset: u64| c.output(&file, Some(offset)));
    method!("append-via-stream", |c, file| c.output(&file, None));
    method!("read-via-stream", |c, file, offset: u64| {
        let stream: DynInputStream = Box::new(c.stream(&file, Some(offset))?);
        Ok(c.store.data_mut().filesystem().table.push(stream)?)
    });
    Ok(())
}
