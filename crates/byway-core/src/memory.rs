//! Large arrays.

/// `len` copies of `value`.
pub(crate) fn filled<T: Copy>(value: T, len: usize) -> Vec<T> {
    vec![value; len]
}
