//! Values as text, without `std::fmt`, which is slower and doubles the size of a C paste.

use crate::fast::append::append;

/// What [`Output`](crate::Output) and [`Error`](crate::Error) take: text, integers, and tuples
/// of those, printed one after another.
pub trait Print {
    /// Appends the value to `buffer` as UTF-8.
    fn print(self, buffer: &mut Vec<u8>);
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
