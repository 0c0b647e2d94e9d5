//! wasmtime's C library, and what gg needs of the engine that it lacks.

use wasmtime_c_api::wasmtime::{Error, WasmBacktrace};
pub use wasmtime_c_api::*;

/// Returns a store's call stack, in an error from which `wasmtime_error_wasm_trace` reads it. The C library has a stack
/// only after a trap, and no guest of a store runs on after one.
#[unsafe(no_mangle)]
pub extern "C" fn gg_backtrace(store: WasmtimeStoreContext<'_>) -> Box<wasmtime_error_t> {
    Box::new(Error::msg("the call stack").context(WasmBacktrace::force_capture(store)).into())
}
