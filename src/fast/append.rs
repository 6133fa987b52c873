//! Copying a few bytes to the end of a buffer.

/// Appends the first `length` of `bytes`. Copying a fixed number and keeping fewer leaves no branch
/// to mispredict, as a copy of unknown length would.
#[inline]
pub fn append(buffer: &mut Vec<u8>, bytes: &[u8], length: usize) {
    #[cold]
    #[inline(never)]
    fn grow(buffer: &mut Vec<u8>, room: usize) {
        buffer.reserve(room);
    }
    let start = buffer.len();
    if buffer.capacity() - start < bytes.len() {
        grow(buffer, bytes.len());
    }
    // SAFETY: there is room for all the bytes, and no more than those are added.
    unsafe {
        buffer.as_mut_ptr().add(start).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        buffer.set_len(start + length.min(bytes.len()));
    }
}
