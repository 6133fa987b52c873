//! The trials in which a crate differs from a module.
//!
//! In each, a library defines something, and a later crate uses it. The user reaches the library, and
//! its macro, in one of several ways.

use super::{Crate, Generator};

/// In each text, `%` stands for the trial's number, and these words stand for paths:
///
/// - `HOME` is the module that holds `inside`, as its own crate writes it after `crate::`;
/// - `LIBRARY` is the library, as the user writes it;
/// - `MACRO` is the library's macro `mac%`, as the user writes it.
struct Construct {
    /// The items at the top of the library.
    top: &'static str,
    /// The items in a module of the library, which is one or two levels down.
    inside: &'static str,
    /// The items at the top of the user's crate.
    users_top: &'static str,
    /// The body of a function in a module of the user's crate.
    usage: &'static str,
}

const fn construct(
    top: &'static str,
    inside: &'static str,
    users_top: &'static str,
    usage: &'static str,
) -> Construct {
    Construct { top, inside, users_top, usage }
}

/// A `Row` that hides the `len` of its `Vec` only where its own `len` is visible.
macro_rules! row_with {
    ($visibility:literal) => {
        concat!(
            "pub struct Row(pub Vec<u8>);
             impl std::ops::Deref for Row { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
             impl Row { pub fn room(&self) -> usize { self.len() } ",
            $visibility,
            " fn len(&self) -> usize { 50 } }"
        )
    };
}

const USE_ROW: &str = "let row = LIBRARY::HOME::Row(vec![0]); (row.len(), row.room())";
const OWN_CONSTANT: &str = "pub const K%: u32 = 1;";
const USERS_CONSTANT: &str = "pub const K%: u32 = 2;";
const CALL_HOME: &str = "LIBRARY::HOME::get()";

#[rustfmt::skip]
const CONSTRUCTS: &[Construct] = &[
    // `crate` in an exported macro is the caller, and `$crate` is the library.
    construct(OWN_CONSTANT, "#[macro_export] macro_rules! mac% { () => { (crate::K%, $crate::K%) } }", USERS_CONSTANT, "MACRO!()"),
    construct(OWN_CONSTANT, "#[macro_export] macro_rules! mac% { () => {{ use crate::K% as A; use $crate::{K% as B}; (A, B) }} }", USERS_CONSTANT, "MACRO!()"),
    construct(OWN_CONSTANT, "#[macro_export] macro_rules! mac% { () => { crate::K% } } pub fn get() -> u32 { mac%!() }", USERS_CONSTANT, "(MACRO!(), LIBRARY::HOME::get())"),
    construct(OWN_CONSTANT, "#[macro_export] macro_rules! mac% { () => { $crate::inner%!() } } #[macro_export] macro_rules! inner% { () => { crate::K% } }", USERS_CONSTANT, "MACRO!()"),
    construct(OWN_CONSTANT, "use crate as top; pub fn get() -> u32 { top::K% }", USERS_CONSTANT, CALL_HOME),
    construct("extern crate self as own%; pub const K%: u32 = 1;", "pub fn get() -> u32 { own%::K% }", USERS_CONSTANT, CALL_HOME),
    construct(OWN_CONSTANT, "macro_rules! get { ($top:tt) => { $top::K% } } pub fn get() -> u32 { get!(crate) }", USERS_CONSTANT, CALL_HOME),
    construct(OWN_CONSTANT, "#[macro_export] macro_rules! mac% { () => { crate::K% } } macro_rules! call { ($back:ident) => { $back!() } } pub fn get() -> u32 { call!(mac%) }", USERS_CONSTANT, "(MACRO!(), LIBRARY::HOME::get())"),

    // The scope of macros.
    construct("", "mod own { macro_rules! twin% { () => { 1 } } pub(crate) use twin%; } use own::*; pub fn get() -> u32 { twin%!() }", "macro_rules! twin% { () => { 2 } }", "(twin%!(), LIBRARY::HOME::get())"),
    construct("", "#[macro_use] mod own { macro_rules! twin% { () => { 1 } } } pub fn get() -> u32 { twin%!() }", "macro_rules! twin% { () => { 2 } }", "(twin%!(), LIBRARY::HOME::get())"),
    construct("", "#[macro_export] macro_rules! mac% { () => { helper%!() } } #[macro_export] macro_rules! helper% { () => { 1 } }", "macro_rules! helper% { () => { 2 } }", "MACRO!()"),
    construct("", "#[macro_export(local_inner_macros)] macro_rules! mac% { () => { helper%!() } } #[macro_export] macro_rules! helper% { () => { 1 } }", "macro_rules! helper% { () => { 2 } }", "(MACRO!(), helper%!())"),
    construct("macro_rules! mac% { () => { 1 } }", "pub mod later { #[macro_export] macro_rules! mac% { () => { 2 } } } pub fn get() -> u32 { mac%!() }", "", "(MACRO!(), LIBRARY::HOME::get())"),
    construct("", "#[macro_export] macro_rules! mac% { () => { 1 } } macro_rules! mac% { () => { 2 } } pub fn get() -> u32 { mac%!() }", "", "(MACRO!(), LIBRARY::HOME::get())"),
    construct("", "mod own { macro_rules! twin% { () => { 1 } } pub(crate) use twin%; } use own::twin%; pub fn get() -> u32 { twin%!() }", "macro_rules! twin% { () => { 2 } }", "(twin%!(), LIBRARY::HOME::get())"),
    construct("pub fn mac%() -> u32 { 1 }", "#[macro_export] macro_rules! mac% { () => { $crate::mac%() + 1 } }", "", "(MACRO!(), LIBRARY::mac%())"),

    // Macros that define exported macros.
    construct("", "macro_rules! define { ($name:ident, $value:expr) => { #[macro_export] macro_rules! $name { () => { $value } } } } define!(mac%, 1); define!(other%, 2);", "", "MACRO!()"),
    construct(OWN_CONSTANT, "macro_rules! define { ($($name:ident)*) => { $(#[macro_export] macro_rules! $name { () => { $crate::K% } })* } } define!(other% mac%);", USERS_CONSTANT, "MACRO!()"),

    // What is private stays hidden, so another of its name is taken.
    construct("", row_with!(""), "", USE_ROW),
    construct("", row_with!("pub(crate)"), "", USE_ROW),
    construct("", row_with!("pub(in crate)"), "", USE_ROW),
    construct("", row_with!("pub(super)"), "", USE_ROW),
    construct("", "pub struct Row(pub Vec<u8>); impl std::ops::Deref for Row { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
                   macro_rules! method { ($v:vis) => { $v fn len(&self) -> usize { 50 } } } impl Row { method!(pub(crate)); pub fn room(&self) -> usize { self.len() } }", "", USE_ROW),
    construct("", "pub struct Inner { pub size: u32 } pub struct Outer { pub(crate) size: u32, inner: Inner }
                   impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.inner } }
                   pub fn get() -> Outer { Outer { size: 1, inner: Inner { size: 2 } } }", "", "LIBRARY::HOME::get().size"),
    construct("", "pub(crate) const limit%: u32 = 1; pub fn get() -> u32 { limit% }", "", "use LIBRARY::HOME::*; match 5 { limit% => limit% + get(), _ => 0 }"),

    // Each crate has its own features. In an exported macro, they are the caller's.
    construct("", r#"#[cfg(feature = "big")] pub fn get() -> u32 { 1 } #[cfg(not(feature = "big"))] pub fn get() -> u32 { 2 }"#, "", CALL_HOME),
    construct("", r#"macro_rules! make { ($n:expr, $when:meta) => { #[$when] pub fn get() -> u32 { $n } } } make!(1, cfg(feature = "big")); make!(2, cfg(not(feature = "big")));"#, "", CALL_HOME),
    construct("", r#"macro_rules! make { ($($when:tt)*) => { pub fn get() -> bool { cfg!($($when)*) } } } make!(feature = "big");"#, "", CALL_HOME),
    construct("", r#"#[macro_export] macro_rules! mac% { () => { cfg!(feature = "big") } }"#, "", "MACRO!()"),
    construct("", r#"macro_rules! make { ($(#[$a:meta] $item:item)*) => { $(#[$a] $item)* } } make! { #[cfg(feature = "big")] pub fn get() -> u32 { 1 } #[cfg(not(feature = "big"))] pub fn get() -> u32 { 2 } }"#, "", CALL_HOME),

    // The editions differ in their keywords and in when a guard ends.
    construct("", "pub fn r#gen() -> u32 { 1 }", "", "LIBRARY::HOME::gen()"),
    construct("", "pub fn get() -> bool { let cell = std::cell::RefCell::new(None::<u8>);
                   let is_free = if let Some(_) = *cell.borrow() { false } else { cell.try_borrow_mut().is_ok() }; is_free }", "", CALL_HOME),
];

impl Generator {
    /// Returns the module whose `run` makes the trial.
    pub(super) fn merging_trial(&mut self, number: usize) -> String {
        let Construct { top, inside, users_top, usage } = CONSTRUCTS[number % CONSTRUCTS.len()];
        let library = self.crate_between(Crate::Base, Crate::Middle);
        let user = match library {
            Crate::Base => self.crate_between(Crate::Middle, Crate::Solution),
            _ => Crate::Solution,
        };
        let (home, module) = match self.choose(2) {
            0 => ("home%", format!("pub mod home% {{ {inside} }}")),
            _ => ("home%::deep", format!("pub mod home% {{ pub mod deep {{ {inside} }} }}")),
        };
        let mut imports = String::new();
        let library_path = self.way_to_library(library, user, &mut imports);
        let mut macro_path = String::new();
        if usage.contains("MACRO") {
            macro_path = self.way_to_macro(users_top, &mut imports);
        }

        let fill = |text: &str| {
            let text = text.replace("MACRO", &macro_path).replace("LIBRARY", &library_path);
            text.replace("HOME", home).replace('%', &number.to_string())
        };
        self.add(library, &fill(&format!("{top}\n{module}")));
        self.add(user, &fill(users_top));
        let run = format!(
            "pub fn run() -> String {{ let value = {{ {usage} }}; format!(\"{{value:?}}\") }}"
        );
        self.module(user, &fill(&format!("{imports}\n{run}")))
    }

    /// A path to `library` for a module of `user` that starts with `imports`.
    fn way_to_library(&mut self, library: Crate, user: Crate, imports: &mut String) -> String {
        let (name, alias) = (library.name(), self.fresh("alias"));
        let relay = if library == Crate::Base { Crate::Middle } else { user };
        match self.choose(8) {
            0 => format!("::{name}"),
            1 => {
                self.add(user, &format!("extern crate {name} as {alias};"));
                alias
            }
            2 => {
                *imports += &format!("use {name} as {alias};");
                alias
            }
            3 => self.module(relay, &format!("pub use {{{name}, std::mem}};")) + "::" + name,
            4 => {
                let export = format!(
                    "macro_rules! export {{ ($name:ident) => {{ pub use $name; }} }} export!({name});"
                );
                self.module(relay, &export) + "::" + name
            }
            5 => {
                self.module(relay, &format!("pub extern crate {name} as {alias};")) + "::" + &alias
            }
            _ => name.to_owned(),
        }
    }

    /// A path to the library's macro for a module that starts with `imports`.
    fn way_to_macro(&mut self, users_top: &str, imports: &mut String) -> String {
        let (import, path) = match self.choose(4) {
            0 => ("use LIBRARY::mac%;", "mac%"),
            1 => ("use LIBRARY::{mac% as renamed%};", "renamed%"),
            // A glob would make the user's own macro ambiguous.
            2 if !users_top.contains("macro_rules") => ("use LIBRARY::*;", "mac%"),
            _ => ("", "LIBRARY::mac%"),
        };
        *imports += import;
        path.to_owned()
    }
}
