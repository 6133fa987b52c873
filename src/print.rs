//! Values as text, without `std::fmt`, which is slower and doubles the size of a C paste.

/// What [`Output`](crate::Output) and [`Error`](crate::Error) take: text, integers, and tuples
/// of those, printed one after another.
pub trait Print {
    /// Appends the value to `buffer` as UTF-8.
    fn print(self, buffer: &mut Vec<u8>);
}

/// Appends the first `length` of `bytes`. Copying a fixed number and keeping fewer leaves no branch
/// to mispredict, as a copy of unknown length would.
#[inline(always)]
pub(crate) fn append(buffer: &mut Vec<u8>, bytes: &[u8], length: usize) {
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

impl Print for &str {
    #[inline(always)]
    fn print(self, buffer: &mut Vec<u8>) {
        append(buffer, self.as_bytes(), self.len());
    }
}

impl Print for &String {
    #[inline(always)]
    fn print(self, buffer: &mut Vec<u8>) {
        self.as_str().print(buffer);
    }
}

impl Print for String {
    fn print(self, buffer: &mut Vec<u8>) {
        self.as_str().print(buffer);
    }
}

impl Print for char {
    #[inline(always)]
    fn print(self, buffer: &mut Vec<u8>) {
        #[inline(never)]
        fn print_wide(character: char, buffer: &mut Vec<u8>) {
            character.encode_utf8(&mut [0; 4]).print(buffer);
        }
        if self.is_ascii() {
            append(buffer, &[self as u8], 1);
        } else {
            print_wide(self, buffer);
        }
    }
}

/// Prints a number right-aligned in `WIDTH` columns, or in more if it needs them.
pub struct Padded<const WIDTH: usize>(pub usize);

impl<const WIDTH: usize> Print for Padded<WIDTH> {
    #[inline(always)]
    fn print(self, buffer: &mut Vec<u8>) {
        if WIDTH < 2 || self.0 >= 100 {
            let digits = self.0.checked_ilog10().unwrap_or(0) as usize + 1;
            (digits..WIDTH).for_each(|_| ' '.print(buffer));
            return self.0.print(buffer);
        }
        // Most padded numbers are short, and these need no loop.
        let (tens, units) = (self.0 as u8 / 10, self.0 as u8 % 10);
        let mut columns = [b' '; WIDTH];
        columns[WIDTH - 2] = if tens > 0 { b'0' + tens } else { b' ' };
        columns[WIDTH - 1] = b'0' + units;
        append(buffer, &columns, WIDTH);
    }
}

macro_rules! print_integers {
    ($($unsigned:ty, $signed:ty;)*) => {$(
        impl Print for $unsigned {
            fn print(mut self, buffer: &mut Vec<u8>) {
                let mut digits = [0; 39];
                let mut start = digits.len();
                while start == digits.len() || self > 0 {
                    start -= 1;
                    digits[start] = b'0' + (self % 10) as u8;
                    self /= 10;
                }
                buffer.extend_from_slice(&digits[start..]);
            }
        }

        impl Print for $signed {
            fn print(self, buffer: &mut Vec<u8>) {
                (if self < 0 { "-" } else { "" }, self.unsigned_abs()).print(buffer);
            }
        }
    )*};
}
print_integers!(u8, i8; u16, i16; u32, i32; u64, i64; u128, i128; usize, isize;);

macro_rules! print_tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Print, $($rest: Print),+> Print for ($first, $($rest),+) {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn print(self, buffer: &mut Vec<u8>) {
                let ($first, $($rest),+) = self;
                $first.print(buffer);
                $($rest.print(buffer);)+
            }
        }
        print_tuples!($($rest)+);
    };
}
print_tuples!(A B C D E F G H);
