//! Ending with a message, and not an abort, when memory runs out.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Set while the command runs. In a Python program, a failed allocation is left to its caller.
pub(crate) static ENDS_ON_FAILURE: AtomicBool = AtomicBool::new(false);

/// The system's allocator. Stable Rust has no other way to hear that it has failed.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline]
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && ENDS_ON_FAILURE.load(Relaxed) {
        let _ = std::io::stderr().write_all(b"error: out of memory\n");
        std::process::exit(1);
    }
    memory
}

// SAFETY: each method hands its arguments to `System` and returns what that does.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
