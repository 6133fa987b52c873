//! Values as text. Only floats use `std::fmt`, which is slower and doubles the size of a C paste.

use crate::fast::{append::append, digits};
use std::io::Write;

/// What [`Output`](crate::Output) and [`Error`](crate::Error) take: text, numbers, tuples, slices,
/// arrays and `Vec`s, or references to those.
///
/// A list's items have a space between them. So have two neighbouring numbers in a tuple, whose other
/// parts have nothing between them. What is printed through a reference to a tuple or a list is
/// cloned first, an item at a time.
pub trait Print {
    /// Appends the value to `buffer` as UTF-8.
    fn print(self, buffer: &mut Vec<u8>);

    /// Prints the value as a part of a tuple, and says whether the text now ends with a number.
    #[doc(hidden)]
    #[inline(always)]
    fn print_part(self, buffer: &mut Vec<u8>, _after_number: bool) -> bool
    where
        Self: Sized,
    {
        self.print(buffer);
        false
    }
}

impl Print for &str {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        append(buffer, self.as_bytes(), self.len());
    }
}

impl Print for &String {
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
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        self.encode_utf8(&mut [0; 4]).print(buffer);
    }
}

macro_rules! print_numbers {
    ($($type:ty: |$value:ident, $buffer:ident| $print:expr;)*) => {$(
        impl Print for $type {
            #[inline]
            fn print(self, $buffer: &mut Vec<u8>) {
                let $value = self;
                $print
            }

            #[inline(always)]
            fn print_part(self, buffer: &mut Vec<u8>, after_number: bool) -> bool {
                if after_number {
                    ' '.print(buffer);
                }
                self.print(buffer);
                true
            }
        }
    )*};
}

macro_rules! print_integers {
    ($($unsigned:ty, $signed:ty, $print:ident;)*) => {$(
        print_numbers! {
            $unsigned: |value, buffer| digits::$print(value as _, buffer);
            $signed: |value, buffer| {
                append(buffer, b"-", (value < 0) as usize);
                value.unsigned_abs().print(buffer)
            };
        }
    )*};
}
print_integers! {
    u8, i8, print; u16, i16, print; u32, i32, print; u64, i64, print; usize, isize, print;
    u128, i128, print_wide;
}

/// Prints a float with this many places, as `{:.places$}` does.
#[derive(Clone, Copy)]
pub struct Fixed(pub f64, pub usize);

print_numbers! {
    f32: |value, buffer| write!(buffer, "{value}").unwrap();
    f64: |value, buffer| write!(buffer, "{value}").unwrap();
    Fixed: |fixed, buffer| write!(buffer, "{:.*}", fixed.1, fixed.0).unwrap();
}

/// Implements `Print` for a type that is printed as its parts are.
macro_rules! print_by_parts {
    ([$($generics:tt)*] $type:ty: |$value:pat_param, $buffer:ident, $after:ident| $print:expr) => {
        impl<$($generics)*> Print for $type {
            #[inline]
            fn print(self, buffer: &mut Vec<u8>) {
                self.print_part(buffer, false);
            }

            #[inline(always)]
            #[allow(non_snake_case)]
            fn print_part(self, $buffer: &mut Vec<u8>, $after: bool) -> bool {
                let $value = self;
                $print
            }
        }
    };
}

fn print_list(
    items: impl Iterator<Item = impl Print>,
    buffer: &mut Vec<u8>,
    mut after: bool,
) -> bool {
    for (index, item) in items.enumerate() {
        append(buffer, b" ", (index > 0) as usize);
        after = item.print_part(buffer, after && index == 0);
    }
    after
}

macro_rules! print_lists {
    ($([$($generics:tt)*] $list:ty: $($items:ident).+;)*) => {$(
        print_by_parts!([$($generics)*] $list: |list, buffer, after| {
            print_list(list$(.$items())+, buffer, after)
        });
    )*};
}
print_lists! {
    [T: Print] Vec<T>: into_iter;
    [T: Print, const N: usize] [T; N]: into_iter;
    [T: Print + Clone] &[T]: iter.cloned;
    [T: Print + Clone] &&[T]: iter.cloned;
    [T: Print + Clone] &Vec<T>: iter.cloned;
    [T: Print + Clone] &&Vec<T>: iter.cloned;
    [T: Print + Clone, const N: usize] &[T; N]: iter.cloned;
}

// One impl for every `&T` would clash with a solution's own `impl Print for &Point`.
macro_rules! print_references {
    ($($type:ty),*) => {$(
        print_by_parts!([] &$type: |&value, buffer, after| value.print_part(buffer, after));
    )*};
}
print_references!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
print_references!(f32, f64, char, &str, &String);

macro_rules! print_tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        print_by_parts!([$first: Print, $($rest: Print),+] ($first, $($rest),+):
            |($first, $($rest),+), buffer, after| {
                let mut after = $first.print_part(buffer, after);
                $(after = $rest.print_part(buffer, after);)+
                after
            }
        );
        print_by_parts!([$first: Print + Clone, $($rest: Print + Clone),+] &($first, $($rest),+):
            |tuple, buffer, after| tuple.clone().print_part(buffer, after)
        );
        print_tuples!($($rest)+);
    };
}
print_tuples!(A B C D E F G H);
