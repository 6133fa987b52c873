//! The attributes of any item or statement, for which syn has no common accessor.

use syn::{Attribute, Expr, ImplItem, Item, Stmt, TraitItem};

pub trait Attributed {
    fn attributes(&self) -> &[Attribute];
}

/// A variant that is left out keeps its `cfg`, which the compiler then settles.
macro_rules! attributed {
    ($kind:ident: $($variant:ident)*) => {
        impl Attributed for $kind {
            fn attributes(&self) -> &[Attribute] {
                match self {
                    $($kind::$variant(each) => &each.attrs,)*
                    _ => &[],
                }
            }
        }
    };
}

attributed!(Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use);
attributed!(ImplItem: Const Fn Macro Type);
attributed!(TraitItem: Const Fn Macro Type);
attributed!(Expr: Block Call ForLoop If Loop Macro Match MethodCall Return Unsafe While);

impl Attributed for Stmt {
    fn attributes(&self) -> &[Attribute] {
        match self {
            Stmt::Local(local) => &local.attrs,
            Stmt::Item(item) => item.attributes(),
            Stmt::Expr(expression, _) => expression.attributes(),
            Stmt::Macro(call) => &call.attrs,
        }
    }
}
