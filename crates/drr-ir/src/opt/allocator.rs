//! The system's allocator, on huge pages.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// The `#[global_allocator]` for a tool: the system's, which with glibc asks Linux for huge pages.
///
/// Rules that build many ops otherwise spend much of their time in page faults. mimalloc avoids
/// those too, but takes a third more memory.
pub struct Allocator;

// SAFETY: Each call goes to `System` unchanged.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promises are those that `System` needs, here and below.
        allocated(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        allocated(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        allocated(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn allocated(block: *mut u8, size: usize) -> *mut u8 {
    // A heap that grows has blocks of this size, and they are too few to slow it down.
    if size >= 16 << 10 {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        advise_heap();
    }
    block
}

/// Asks for huge pages for what the heap has gained since the last call.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn advise_heap() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    static HEAP_END: AtomicUsize = AtomicUsize::new(0);
    // SAFETY: These calls read the heap's end and give hints. None changes memory that is in use.
    unsafe {
        let end = libc::sbrk(0).addr();
        match HEAP_END.swap(end, Ordering::Relaxed) {
            0 => {
                // A huge page must be wholly inside the heap before its first byte is touched.
                libc::mallopt(libc::M_TOP_PAD, 16 << 20);
                libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
            }
            start if start < end => {
                let address = std::ptr::without_provenance_mut(start);
                libc::madvise(address, end - start, libc::MADV_HUGEPAGE);
            }
            _ => {}
        }
    }
}
