//! Values as text. Only floats use `std::fmt`, which is slower and doubles the size of a C paste.

use crate::fast::{append::append, digits};
use std::io::Write;

/// What [`Output`](crate::Output) and [`Error`](crate::Error) take: text, numbers, tuples, slices,
/// arrays and `Vec`s, or references to those.
///
/// A tuple's parts have nothing between them, and a list's items have a space. What is printed
/// through a reference to a tuple or a list is cloned first, an item at a time.
///
/// ```
/// use cplib::Print;
///
/// #[derive(Clone)]
/// struct Point(i32, i32);
///
/// impl Print for Point {
///     fn print(self, buffer: &mut Vec<u8>) {
///         (self.0, ',', self.1).print(buffer);
///     }
/// }
///
/// let mut buffer = Vec::new();
/// ("path: ", &[Point(0, 0), Point(1, -2)]).print(&mut buffer);
/// assert_eq!(buffer, b"path: 0,0 1,-2");
/// ```
pub trait Print {
    /// Appends the value to `buffer` as UTF-8.
    fn print(self, buffer: &mut Vec<u8>);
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

macro_rules! print_integers {
    ($($unsigned:ty, $signed:ty, $print:ident;)*) => {$(
        impl Print for $unsigned {
            #[inline]
            fn print(self, buffer: &mut Vec<u8>) {
                digits::$print(self as _, buffer);
            }
        }

        impl Print for $signed {
            #[inline]
            fn print(self, buffer: &mut Vec<u8>) {
                append(buffer, b"-", (self < 0) as usize);
                self.unsigned_abs().print(buffer);
            }
        }
    )*};
}
print_integers! {
    u8, i8, print; u16, i16, print; u32, i32, print; u64, i64, print; usize, isize, print;
    u128, i128, print_wide;
}

impl Print for f32 {
    fn print(self, buffer: &mut Vec<u8>) {
        write!(buffer, "{self}").unwrap();
    }
}

impl Print for f64 {
    fn print(self, buffer: &mut Vec<u8>) {
        write!(buffer, "{self}").unwrap();
    }
}

/// Prints a float with this many places, as `{:.places$}` does.
///
/// ```
/// # let (printed, _) = cplib::run_on(std::io::empty(), |_, output| {
/// output.line(cplib::Fixed(2.0 / 3.0, 4));
/// # Ok(()) });
/// assert_eq!(printed, "0.6667\n");
/// ```
#[derive(Clone, Copy)]
pub struct Fixed(pub f64, pub usize);

impl Print for Fixed {
    fn print(self, buffer: &mut Vec<u8>) {
        write!(buffer, "{:.*}", self.1, self.0).unwrap();
    }
}

fn print_spaced(items: impl IntoIterator<Item = impl Print>, buffer: &mut Vec<u8>) {
    for (index, item) in items.into_iter().enumerate() {
        append(buffer, b" ", (index > 0) as usize);
        item.print(buffer);
    }
}

impl<T: Print> Print for Vec<T> {
    fn print(self, buffer: &mut Vec<u8>) {
        print_spaced(self, buffer);
    }
}

impl<T: Print, const N: usize> Print for [T; N] {
    fn print(self, buffer: &mut Vec<u8>) {
        print_spaced(self, buffer);
    }
}

macro_rules! print_borrowed_lists {
    ($($list:ty $(, $length:ident)?;)*) => {$(
        impl<T: Print + Clone $(, const $length: usize)?> Print for &$list {
            fn print(self, buffer: &mut Vec<u8>) {
                print_spaced(self.iter().cloned(), buffer);
            }
        }
    )*};
}
print_borrowed_lists!([T]; &[T]; Vec<T>; &Vec<T>; [T; N], N;);

// One impl for every `&T` would clash with a solution's own `impl Print for &Point`.
macro_rules! print_references {
    ($($type:ty),*) => {$(
        impl Print for &$type {
            fn print(self, buffer: &mut Vec<u8>) {
                (*self).print(buffer);
            }
        }
    )*};
}
print_references!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
print_references!(f32, f64, char, &str, &String);

macro_rules! print_tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Print, $($rest: Print),+> Print for ($first, $($rest),+) {
            #[inline]
            #[allow(non_snake_case)]
            fn print(self, buffer: &mut Vec<u8>) {
                let ($first, $($rest),+) = self;
                $first.print(buffer);
                $($rest.print(buffer);)+
            }
        }

        impl<$first: Print + Clone, $($rest: Print + Clone),+> Print for &($first, $($rest),+) {
            fn print(self, buffer: &mut Vec<u8>) {
                self.clone().print(buffer);
            }
        }
        print_tuples!($($rest)+);
    };
}
print_tuples!(A B C D E F G H);
