//! The memory management that the generated bindings and the canonical ABI call on.

use std::alloc::{self, Layout};
use std::ptr;

/// Memory that holds a lowered list, and is freed after the call.
pub struct Cleanup {
    pointer: *mut u8,
    layout: Layout,
}

impl Cleanup {
    /// Allocates memory, unless the list is empty.
    pub fn new(layout: Layout) -> (*mut u8, Option<Cleanup>) {
        if layout.size() == 0 {
            return (ptr::null_mut(), None);
        }
        // SAFETY: the size is not zero.
        let pointer = allocated(unsafe { alloc::alloc(layout) }, layout);
        (pointer, Some(Cleanup { pointer, layout }))
    }

    /// Leaves the memory to whoever receives the list.
    pub fn forget(self) {
        std::mem::forget(self);
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        // SAFETY: `new` allocated the pointer with this layout.
        unsafe { alloc::dealloc(self.pointer, self.layout) }
    }
}

fn allocated(pointer: *mut u8, layout: Layout) -> *mut u8 {
    if pointer.is_null() {
        alloc::handle_alloc_error(layout);
    }
    pointer
}

/// The bindings call this so that the linker keeps `cabi_realloc`.
pub fn maybe_link_cabi_realloc() {
    std::hint::black_box(cabi_realloc as *const ());
}

/// Gives the host memory for a result, which a `String` or a `Vec` then owns.
#[unsafe(no_mangle)]
unsafe extern "C" fn cabi_realloc(old: *mut u8, old_size: usize, align: usize, size: usize) -> *mut u8 {
    if size == 0 {
        return ptr::without_provenance_mut(align);
    }
    // SAFETY: the canonical ABI passes a valid alignment, and either no old size or a block that this function gave.
    unsafe {
        let layout = Layout::from_size_align_unchecked(size, align);
        let pointer = match old_size {
            0 => alloc::alloc(layout),
            _ => alloc::realloc(old, Layout::from_size_align_unchecked(old_size, align), size),
        };
        allocated(pointer, layout)
    }
}
