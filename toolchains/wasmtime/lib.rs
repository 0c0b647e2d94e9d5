//! wasmtime's C library, and what gg needs of the engine that it lacks.

mod files;
mod request;
mod stream;

use wasmtime_c_api::wasmtime::component::Linker;
use wasmtime_c_api::wasmtime::{Error, WasmBacktrace};
pub use wasmtime_c_api::*;

/// Returns a store's call stack, in an error from which `wasmtime_error_wasm_trace` reads it. The C library has a stack
/// only after a trap, and no guest of a store runs on after one.
#[unsafe(no_mangle)]
pub extern "C" fn gg_backtrace(store: WasmtimeStoreContext<'_>) -> Box<wasmtime_error_t> {
    Box::new(Error::msg("the call stack").context(WasmBacktrace::force_capture(store)).into())
}

/// Has `serve` decide what guests do with files, in one version of WASI, such as `@0.2.12`.
/// The C library's linker is a transparent wrapper of this one.
#[unsafe(no_mangle)]
pub extern "C" fn gg_link_files(
    linker: &mut Linker<WasmtimeStoreData>,
    version: &wasm_name_t,
    serve: request::Serve,
) -> Option<Box<wasmtime_error_t>> {
    files::link(linker, &String::from_utf8_lossy(version.as_slice()), serve).err().map(|error| Box::new(error.into()))
}
