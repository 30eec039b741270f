//! Hints about memory, which is what a sweep over a large graph waits for.

/// The bytes that one fetch brings in.
pub(crate) const CACHE_LINE: usize = 64;

/// Starts fetching `array[index]` into the cache, which halves the time of a sweep over a large
/// road map. The index may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(array: &[T], index: usize) {
    let _address = array.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has this instruction, and it faults on no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

/// `len` copies of `value`, [in huge pages](in_huge_pages).
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let mut array = in_huge_pages(Vec::with_capacity(len));
    array.resize(len, value);
    array
}

/// All `items`, [in huge pages](in_huge_pages).
pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut array = in_huge_pages(Vec::with_capacity(items.len()));
    array.extend(items);
    array
}

/// Makes `array` what [`filled`] returns, in the memory that it has if that is enough.
pub(crate) fn refill<T: Clone>(array: &mut Vec<T>, value: T, len: usize) {
    array.clear();
    make_room(array, len);
    array.resize(len, value);
}

/// As [`Vec::resize`] with the default value, [in huge pages](in_huge_pages) if it has to move.
pub(crate) fn resize<T: Clone + Default>(array: &mut Vec<T>, len: usize) {
    make_room(array, len);
    array.resize(len, T::default());
}

fn make_room<T>(array: &mut Vec<T>, len: usize) {
    if array.capacity() < len {
        let mut larger = in_huge_pages(Vec::with_capacity(len.max(2 * array.capacity())));
        larger.append(array);
        *array = larger;
    }
}

/// As [`Vec::push`], for an array that may grow large. Fresh pages cost more than all else in such
/// a push, so it moves seldom, and [into huge pages](in_huge_pages).
#[inline(always)]
pub(crate) fn push<T>(array: &mut Vec<T>, item: T) {
    #[cold]
    fn grow<T>(array: &mut Vec<T>) {
        let factor = if size_of_val(&array[..]) < 1 << 24 { 8 } else { 2 };
        let mut larger = in_huge_pages(Vec::with_capacity(factor * array.len().max(8)));
        larger.append(array);
        *array = larger;
    }
    if array.len() == array.capacity() {
        grow(array);
    }
    array.push(item);
}

/// Asks for huge pages under a large array that has not been written yet. That takes a fifth off
/// a sweep over ten million vertices.
pub fn in_huge_pages<T>(array: Vec<T>) -> Vec<T> {
    #[cfg(target_os = "linux")]
    if let bytes @ 2_100_000.. = array.capacity() * size_of::<T>() {
        use rustix::mm::{Advice, madvise};
        const LARGEST_SMALL_PAGE: usize = 1 << 16;
        let start = array.as_ptr().cast::<u8>().cast_mut();
        let skipped = start.align_offset(LARGEST_SMALL_PAGE);
        #[allow(unsafe_code)]
        // SAFETY: the range starts on a page of `array`, and this advice changes no contents.
        let _ =
            unsafe { madvise(start.add(skipped).cast(), bytes - skipped, Advice::LinuxHugepage) };
    }
    array
}
