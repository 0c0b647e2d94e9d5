//! What every program is linked with: the world's exports, and the reports of how a program fails.
#![feature(linkage, rustc_attrs)]
#![allow(internal_features)]

mod allocator;
mod report;
mod stops;
mod threads;

use std::ffi::{c_char, c_int};

use gg::guest::bindings::{self, CodeModule, Guest};

unsafe extern "C" {
    /// rustc's entry point, which starts the runtime and calls `main`.
    safe fn __main_void() -> c_int;
    /// Unless something calls this, the linker has every export do so.
    safe fn __wasm_call_ctors();
    fn chdir(path: *const c_char) -> c_int;
    fn getenv(name: *const c_char) -> *const c_char;
}

/// toolchains/wasi_system hands back a result of the host's, which a program's own allocator may have made.
#[unsafe(no_mangle)]
unsafe extern "C" fn gg_free_bytes(bytes: *mut u8, length: usize) {
    // SAFETY: cabi_realloc allocated exactly this.
    drop(unsafe { Vec::from_raw_parts(bytes, 0, length) });
}

struct Shell;

impl Guest for Shell {
    fn run(_program: String, _modules: Vec<CodeModule>) {
        // SAFETY: there is one thread, and each string ends in a NUL.
        unsafe {
            let directory = getenv(c"PWD".as_ptr());
            chdir(if directory.is_null() { c"/workspace".as_ptr() } else { directory });
        }
        stops::reserve_memory();
        __wasm_call_ctors();
        let status = __main_void();
        if status != 0 {
            bindings::gg::sandbox::feedback::exit(status);
        }
    }
}

bindings::export!(Shell with_types_in bindings);
