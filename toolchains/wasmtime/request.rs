//! What the engine asks of gg about files. go/internal/wasm/bridge.h has the same declarations.

use std::ffi::c_int;
use std::io;
use std::marker::PhantomData;

use wasmtime_c_api::wasmtime::{self, bail};

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Call {
    Mount,
    Open,
    Close,
    Number,
    ReadLink,
    List,
    Write,
    MakeDir,
    RemoveDir,
    Unlink,
    Rename,
    Symlink,
    Link,
    SetTimes,
}

#[repr(C)]
pub struct Text<'a> {
    data: *const u8,
    size: usize,
    source: PhantomData<&'a [u8]>,
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self { data: text.as_ptr(), size: text.len(), source: PhantomData }
    }
}

impl<'a> From<&'a mut [u8]> for Text<'a> {
    fn from(room: &'a mut [u8]) -> Self {
        Self { data: room.as_mut_ptr(), size: room.len(), source: PhantomData }
    }
}

#[repr(C)]
pub struct Request<'a> {
    pub call: Call,
    pub flags: c_int,
    pub file: c_int,
    pub to_file: c_int,
    pub path: Text<'a>,
    pub to_path: Text<'a>,
    pub answer: Text<'a>,
    pub size: u64,
    pub times: [libc::timespec; 2],
}

impl Request<'_> {
    pub fn new(call: Call, file: c_int) -> Self {
        let times = [libc::timespec { tv_sec: 0, tv_nsec: 0 }; 2];
        Self {
            call,
            flags: 0,
            file,
            to_file: -1,
            path: "".into(),
            to_path: "".into(),
            answer: "".into(),
            size: 0,
            times,
        }
    }
}

/// Returns a result, a negated errno, or `i64::MIN` to stop the guest.
pub type Serve = extern "C" fn(guest: usize, request: &Request) -> i64;

#[derive(Clone, Copy)]
pub struct Host {
    pub serve: Serve,
    pub guest: usize,
}

impl Host {
    pub fn ask(self, request: &Request) -> wasmtime::Result<io::Result<i64>> {
        Ok(match (self.serve)(self.guest, request) {
            i64::MIN => bail!("stopped by the host"),
            errno @ ..0 => Err(io::Error::from_raw_os_error(-errno as i32)),
            result => Ok(result),
        })
    }
}
