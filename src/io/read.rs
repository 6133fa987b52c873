//! Reading values by their type.

use crate::{Error, Input, Result};
use std::convert::TryFrom;
use std::str::FromStr;

/// What [`Input::read`] gives: integers, finite floats, `char`, `String`, `Vec<char>` and `Vec<u8>`,
/// each from one token, and arrays of those, and tuples of up to eight.
pub trait FromInput: Sized {
    /// Reads one value.
    fn from_input(input: &mut Input) -> Result<Self>;
}

impl Input<'_> {
    /// The next value. A token that is missing, malformed or out of the type's range is an error.
    #[inline]
    pub fn read<T: FromInput>(&mut self) -> Result<T> {
        T::from_input(self)
    }

    /// The next `count` values. Memory grows with those that are really there.
    pub fn read_n<T: FromInput>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(1 << 20));
        for _ in 0..count {
            values.push(self.read()?);
        }
        Ok(values)
    }
}

/// What `std` makes of the next token, if that `is_valid`.
fn parse<T: FromStr>(input: &mut Input, what: &str, is_valid: fn(&T) -> bool) -> Result<T> {
    let token = input.token();
    let value = token.and_then(|token| token.parse().ok());
    value.filter(is_valid).ok_or_else(|| Error::expected(what, token.as_deref()))
}

/// For an integer that the quick way did not take. Most often, more blanks stood before it.
#[inline(never)]
fn unusual_integer<T>(input: &mut Input, negate: Option<fn(T) -> T>, what: &str) -> Result<T>
where
    T: FromStr + TryFrom<u64>,
{
    input.at_end();
    input.quick_integer(0, negate).map_or_else(|| parse(input, what, |_| true), Ok)
}

macro_rules! read_integers {
    ($($type:ty),*) => {$(
        impl FromInput for $type {
            #[inline]
            fn from_input(input: &mut Input) -> Result<Self> {
                let negate = (Self::MIN != 0).then_some(Self::wrapping_neg as _);
                let what = concat!("an integer (", stringify!($type), ")");
                match input.quick_integer(1, negate) {
                    Some(value) => Ok(value),
                    None => unusual_integer(input, negate, what),
                }
            }
        }
    )*};
}
read_integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! read_as_std_does {
    ($($type:ty, $what:literal, $is_valid:expr;)*) => {$(
        impl FromInput for $type {
            fn from_input(input: &mut Input) -> Result<Self> {
                parse(input, $what, $is_valid)
            }
        }
    )*};
}
read_as_std_does! {
    // `std` reads a float that overflows as infinity.
    f32, "a finite number (f32)", |value| value.is_finite();
    f64, "a finite number (f64)", |value| value.is_finite();
    char, "one character", |_| true;
    String, "a word", |_| true;
}

impl FromInput for Vec<char> {
    fn from_input(input: &mut Input) -> Result<Self> {
        Ok(input.read::<String>()?.chars().collect())
    }
}

impl FromInput for Vec<u8> {
    fn from_input(input: &mut Input) -> Result<Self> {
        input.read().map(String::into_bytes)
    }
}

impl<T: FromInput, const N: usize> FromInput for [T; N] {
    #[inline]
    fn from_input(input: &mut Input) -> Result<Self> {
        // `from_fn` cannot stop at an error, and a `Vec` would allocate for each array.
        let mut items: [Option<T>; N] = std::array::from_fn(|_| None);
        for item in &mut items {
            *item = Some(input.read()?);
        }
        Ok(items.map(Option::unwrap))
    }
}

macro_rules! read_tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: FromInput, $($rest: FromInput),+> FromInput for ($first, $($rest),+) {
            #[inline]
            fn from_input(input: &mut Input) -> Result<Self> {
                Ok((input.read()?, $(input.read::<$rest>()?),+))
            }
        }
        read_tuples!($($rest)+);
    };
}
read_tuples!(A B C D E F G H);
