//! The invisible brackets around a macro's arguments.
//!
//! When a macro takes `1 + 2` as `$e:expr`, it hands the three tokens on in invisible brackets, so
//! that `$e * 3` is 9. Such an argument is called *sealed* here. Only the matching of another macro's
//! rules cares about seals. All other code takes them off first.

use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// The tokens of `stream`, with the seals taken off its outermost level.
pub fn unsealed(stream: TokenStream) -> Tokens {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(unsealed(group.stream()).0);
            }
            token => tokens.push(token),
        }
    }
    Tokens(tokens)
}

/// `stream`, with the seals taken off at every depth.
pub fn deeply_unsealed(stream: TokenStream) -> TokenStream {
    let plain = |token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), deeply_unsealed(group.stream())).into()
        }
        token => token,
    };
    unsealed(stream).0.into_iter().map(plain).collect()
}
