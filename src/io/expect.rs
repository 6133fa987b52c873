//! A marker for proconio's `input!` that returns an error where the stock ones panic.

use crate::{Error, Result};
use proconio::source::{RuntimeReadable, Source};
use std::{io::BufRead, marker::PhantomData, str::FromStr};

/// The marker that [`expect`] makes.
pub struct Expect<T> {
    what: &'static str,
    output: PhantomData<T>,
}

/// Reads a `Result<T>` in `input!`, with an error that says `what` was expected.
pub fn expect<T: FromStr>(what: &'static str) -> Expect<T> {
    Expect { what, output: PhantomData }
}

impl<T: FromStr> RuntimeReadable for Expect<T> {
    type Output = Result<T>;

    #[inline]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let token = source.next_token();
        let value = token.and_then(|token| token.parse().ok());
        value.ok_or_else(|| Error::expected(self.what, token))
    }
}
