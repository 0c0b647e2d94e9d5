//! wasmtime's C library, and what gg needs of the engine that it lacks.

mod files;
mod request;
mod stream;

use wasmtime_c_api::wasmtime::component::Linker;
use wasmtime_c_api::wasmtime::{
    Config, Enabled, Error, InstanceAllocationStrategy, PoolingAllocationConfig, WasmBacktrace,
};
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

/// Has instances come from a pool of `memories` memories. One that is used again gets back the pages that were written,
/// which the kernel names since Linux 6.7. The C library can ask for neither that, nor for a large snapshot to be mapped.
/// Its configuration is a wrapper of this one.
#[unsafe(no_mangle)]
pub extern "C" fn gg_pool_instances(config: &mut Config, memories: u32) {
    config.memory_guaranteed_dense_image_size(1 << 30);
    if memories == 0 {
        return;
    }
    let mut pool = PoolingAllocationConfig::default();
    pool.total_memories(memories).total_gc_heaps(memories).total_component_instances(memories).total_stacks(0);
    pool.total_tables(4 * memories).max_tables_per_module(4).table_elements(1 << 17);
    pool.total_core_instances(u32::MAX).max_core_instance_size(1 << 28).max_component_instance_size(1 << 28);
    pool.max_unused_warm_slots(6);
    if PoolingAllocationConfig::is_pagemap_scan_available() {
        pool.pagemap_scan(Enabled::Auto).linear_memory_keep_resident(4 << 20).table_keep_resident(1 << 20);
    }
    config.allocation_strategy(InstanceAllocationStrategy::Pooling(pool));
}
