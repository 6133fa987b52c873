//! Values as text. Only floats use `std::fmt`, which is slower and doubles the size of a C paste.

use crate::fast::{append::append, digits};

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

impl Print for char {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        self.encode_utf8(&mut [0; 4]).print(buffer);
    }
}

/// Implements `Print` from the body of its `print_part`.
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
print_by_parts!([] String: |text, buffer, after| text.as_str().print_part(buffer, after));
print_by_parts!([] &String: |text, buffer, after| text.as_str().print_part(buffer, after));

macro_rules! print_numbers {
    ($($($type:ty),+: |$value:ident, $buffer:ident| $print:expr;)*) => {$($(
        print_by_parts!([] $type: |$value, $buffer, after| {
            if after {
                ' '.print($buffer);
            }
            $print;
            true
        });
    )+)*};
}

/// Prints a float with this many places, as `{:.places$}` does.
#[derive(Clone, Copy)]
pub struct Fixed(pub f64, pub usize);

print_numbers! {
    u8, u16, u32, u64, usize: |value, buffer| digits::print(value as _, buffer);
    u128: |value, buffer| digits::print_wide(value, buffer);
    i8, i16, i32, i64, i128, isize: |value, buffer| {
        append(buffer, b"-", (value < 0) as usize);
        value.unsigned_abs().print(buffer)
    };
    f32, f64: |value, buffer| value.to_string().print(buffer);
    Fixed: |fixed, buffer| format!("{:.*}", fixed.1, fixed.0).print(buffer);
}

fn print_list(
    items: impl IntoIterator<Item = impl Print>,
    buffer: &mut Vec<u8>,
    mut after: bool,
) -> bool {
    for (index, item) in items.into_iter().enumerate() {
        append(buffer, b" ", (index > 0) as usize);
        after = item.print_part(buffer, after && index == 0);
    }
    after
}

macro_rules! print_lists {
    ($([$($generics:tt)*] $list:ty $(: $($items:ident).+)?;)*) => {$(
        print_by_parts!([$($generics)*] $list: |list, buffer, after| {
            print_list(list$($(.$items())+)?, buffer, after)
        });
    )*};
}
print_lists! {
    [T: Print] Vec<T>;
    [T: Print, const N: usize] [T; N];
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
