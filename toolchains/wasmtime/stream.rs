//! The bytes of an open file, read and written on the guest's own thread.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Weak};

use bytes::Bytes;
use wasmtime_c_api::wasmtime;
use wasmtime_wasi::p2::{InputStream, OutputStream, Pollable, StreamError, StreamResult};

use crate::request::{Call, Host, Request};

/// The most that one call reads or writes.
const MAX_CHUNK: usize = 1 << 20;

/// A stream ends with its descriptor, so that the host's count of open files is exact.
pub struct Stream {
    pub host: Host,
    pub file: Weak<File>,
    /// Without one, it appends.
    pub position: Option<u64>,
}

impl Stream {
    fn file(&self) -> io::Result<Arc<File>> {
        self.file.upgrade().ok_or_else(|| io::Error::from_raw_os_error(libc::EBADF))
    }

    /// Writes all of `bytes`, once the host has counted them.
    pub fn put(&mut self, bytes: &[u8]) -> wasmtime::Result<io::Result<()>> {
        let fd = self.file().map_or(-1, |file| file.as_raw_fd());
        let counted = self.host.ask(&Request { size: bytes.len() as u64, ..Request::new(Call::Write, fd) })?;
        Ok(counted.and(self.file()).and_then(|file| match &mut self.position {
            Some(position) => file.write_all_at(bytes, *position).map(|()| *position += bytes.len() as u64),
            None => append(&file, bytes),
        }))
    }
}

fn append(file: &File, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        let part = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
        // SAFETY: the kernel only reads `part`, which is `bytes`.
        let written = unsafe {
            libc::syscall(libc::SYS_pwritev2, file.as_raw_fd(), &part, 1_usize, 0_usize, 0_usize, libc::RWF_APPEND)
        };
        bytes = &bytes[usize::try_from(written).map_err(|_| io::Error::last_os_error())?..];
    }
    Ok(())
}

fn failed(error: io::Error) -> StreamError {
    StreamError::LastOperationFailed(error.into())
}

#[wasmtime_wasi::async_trait]
impl Pollable for Stream {
    async fn ready(&mut self) {}
}

impl InputStream for Stream {
    fn read(&mut self, size: usize) -> StreamResult<Bytes> {
        let (mut bytes, position) = (vec![0; size.min(MAX_CHUNK)], self.position.unwrap_or(0));
        let length = self.file().and_then(|file| file.read_at(&mut bytes, position)).map_err(failed)?;
        if length == 0 && size > 0 {
            return Err(StreamError::Closed);
        }
        self.position = Some(position + length as u64);
        bytes.truncate(length);
        Ok(bytes.into())
    }
}

impl OutputStream for Stream {
    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        self.put(&bytes).map_err(StreamError::Trap)?.map_err(failed)
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }

    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(MAX_CHUNK)
    }
}
