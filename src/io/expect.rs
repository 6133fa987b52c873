//! A marker for proconio's `input!` that returns an error where the stock ones panic.

use crate::{Error, Result};
use proconio::source::{RuntimeReadable, Source};
use std::{any::Any, io::BufRead, marker::PhantomData, str::FromStr};

/// The marker that [`expect`] makes.
pub struct Expect<T>(&'static str, PhantomData<T>);

/// Reads a `Result<T>` in `input!`. The error says `what` was expected, unless `T`'s `from_str`
/// gives an [`Error`] of its own.
pub fn expect<T: FromStr>(what: &'static str) -> Expect<T> {
    Expect(what, PhantomData)
}

impl<T: FromStr + 'static> RuntimeReadable for Expect<T> {
    type Output = Result<T>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<T> {
        let token = source.next_token().ok_or_else(|| Error::expected(self.0, None))?;
        token.parse().map_err(|error| match (&error as &dyn Any).downcast_ref::<Error>() {
            Some(own) => Error(own.0.clone()),
            None => Error::expected(self.0, Some(token)),
        })
    }
}
