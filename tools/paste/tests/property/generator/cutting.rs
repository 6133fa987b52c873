//! The trials that a wrong cut changes.
//!
//! Each defines one thing, perhaps through macros, and leads to it by a chain of imports. Then it uses
//! the thing where another of its name would take over.

use super::{Crate, Generator};

/// Something to define. `NAME` stands for its name, and `CALL` for that of a method.
struct Subject {
    items: &'static [&'static str],
    /// An expression that needs the name in scope.
    usage: &'static str,
    /// What the usage falls back on, to be imported by a glob.
    rival: &'static str,
}

const fn subject(
    items: &'static [&'static str],
    usage: &'static str,
    rival: &'static str,
) -> Subject {
    Subject { items, usage, rival }
}

const UNIT: &str = "pub struct NAME;";
const GUARD: &str = "{ let _guard = NAME; 0 }";
const FOR_ALL: &str = "pub trait Rival { fn CALL(&self) -> u32 { 3 } } impl<T> Rival for T {}";

/// In a subject's items, `METHODS(pub)` and `METHODS()` stand for the method `CALL` among unused ones.
#[rustfmt::skip]
const SUBJECTS: &[Subject] = &[
    subject(&["pub const NAME: u32 = 1;"], "match 2 { NAME => 1, _ => 0 }", ""),
    subject(&["pub const NAME: u32 = 1;"], "(|| { let NAME: u32 = 2 else { return 0 }; 1 })()", ""),
    subject(&["pub static NAME: u32 = 1;"], r#"format!("{NAME}")"#, "pub static NAME: u32 = 2;"),
    subject(&["pub fn NAME() -> u32 { 1 }"], "NAME()", "pub fn NAME() -> u32 { 2 }"),
    subject(&["pub fn NAME() -> u32 { 1 }"], "{ { let NAME = 5; } let NAME = NAME(); NAME }", "pub fn NAME() -> u32 { 2 }"),
    subject(&["pub use self::Kinds::*;", "pub enum Kinds { NAME(u8), B }"], "matches!(NAME(1), NAME(2))", ""),
    subject(&["macro_rules! NAME { (a) => { 1 }; (b) => { 2 }; (b) => { 3 }; }", "pub(crate) use NAME;"], "NAME!(b)", ""),
    subject(&["pub use std::fmt::Write as NAME;"], "String::new().write_char('a').is_ok()", ""),
    subject(&[UNIT, "impl NAME { METHODS(pub) }"], "NAME.CALL()", FOR_ALL),
    subject(&[UNIT, "impl NAME { METHODS(pub) }", "impl ToString for NAME { fn to_string(&self) -> String { self.CALL().to_string() } }"], "NAME.to_string()", ""),
    subject(&[UNIT, "impl NAME { METHODS(pub) }", "pub struct Never;", "impl From<Never> for NAME { fn from(_: Never) -> Self { NAME } }", "impl Clone for NAME { fn clone(&self) -> Self { self.CALL(); NAME } }"], GUARD, ""),
    subject(&["pub trait NAME { METHODS() }", "impl NAME for u8 {}"], "0u8.CALL()", "pub trait Rival { fn CALL(&self) -> u32 { 3 } } impl Rival for &u8 {}"),
    subject(&["pub trait NAME { METHODS() }", "impl NAME for u8 { METHODS() }", "impl NAME for u16 { METHODS() }"], "0u8.CALL() * 1000 + 0u16.CALL()", ""),
    subject(&["pub trait NAME { METHODS() }", "impl NAME for u8 {}", "pub struct Mine;", "impl Mine { METHODS(pub) }"], "0u8.CALL()", ""),
    subject(&["pub trait NAME { METHODS() }", "impl NAME for u8 {}"], "{ struct Own; impl Own { fn CALL(&self) -> u32 { 4 } } Own.CALL() }", ""),
    subject(&[UNIT, "pub struct Inner;", "impl Inner { METHODS(pub) }", "impl NAME { METHODS(pub) }", "impl std::ops::Deref for NAME { type Target = Inner; fn deref(&self) -> &Inner { &Inner } }"], "NAME.CALL()", ""),
    subject(&[UNIT, "type Alias = NAME;", r#"impl Drop for Alias { fn drop(&mut self) { print!("alias ") } }"#], GUARD, ""),
    subject(&[UNIT, r#"fn never() { impl Drop for NAME { fn drop(&mut self) { print!("inside ") } } }"#], GUARD, ""),
    subject(&[UNIT, r#"macro_rules! guard { () => { impl Drop for NAME { fn drop(&mut self) { print!("written ") } } } }"#, "macro_rules! relay { () => { guard!(); } }", "fn never() { relay!(); }"], GUARD, ""),
    subject(&[UNIT, "pub trait Same { type As; }", "pub struct Key;", "impl Same for Key { type As = NAME; }", "impl Iterator for <Key as Same>::As { type Item = u32; fn next(&mut self) -> Option<u32> { None } fn nth(&mut self, _: usize) -> Option<u32> { Some(1) } }"], "NAME.skip(1).next().unwrap_or(0)", ""),
    subject(&["pub struct NAME<T>(pub T);", "pub struct Hidden;", "impl NAME<Hidden> { pub fn CALL() -> u32 { 1 } }"], "NAME::CALL()", ""),
    subject(&[UNIT, "pub struct Hidden(pub u32);", "impl AsRef<Hidden> for NAME { fn as_ref(&self) -> &Hidden { &Hidden(1) } }"], "NAME.as_ref().0", ""),
];

/// Where a trial's thing can be found.
struct Offer {
    home: Crate,
    module: String,
    name: String,
}

impl Generator {
    /// Returns the module whose `run` makes the trial.
    pub(super) fn cutting_trial(&mut self, number: usize) -> String {
        let subject = &SUBJECTS[number % SUBJECTS.len()];
        // A macro that is not exported cannot leave its crate.
        let is_private = subject.items.contains(&"pub(crate) use NAME;");
        let (name, call) = (self.name(), self.fresh("call"));
        // To rustc, impls for a computed type conflict if two crates have them.
        let is_computed = subject.items.iter().any(|item| item.contains("<Key as Same>"));
        let last_home = if is_computed { Crate::Base } else { Crate::Middle };
        let home = self.crate_between(Crate::Base, last_home);
        let definition = self.definition(home, subject.items, &name, &call);
        let mut offer = Offer { home, module: self.module(home, &definition), name };
        for _ in 0..self.choose(4) {
            offer = match is_private {
                true => self.export(offer, home, "pub(crate)"),
                false => {
                    let next = self.crate_between(offer.home, Crate::Middle);
                    self.export(offer, next, "pub")
                }
            };
        }
        let Offer { module, name, .. } = &offer;
        let rival = self.module(home, &subject.rival.replace("NAME", name).replace("CALL", &call));
        let body = self.user(module, name, subject.usage, &rival).replace("CALL", &call);
        let user = if is_private { home } else { self.crate_between(offer.home, Crate::Solution) };
        self.module(user, &body)
    }

    /// A name whose case tells nothing of what it names.
    fn name(&mut self) -> String {
        let stem = ["thing", "Thing", "THING"][self.choose(3)];
        self.fresh(stem)
    }

    /// The items, with an unused one, written out or made by a macro.
    fn definition(&mut self, home: Crate, items: &[&str], name: &str, call: &str) -> String {
        let (make, cut, spare) = (self.fresh("make"), self.fresh("cut_"), self.fresh("spare"));
        let (style, mut macros) = (self.choose(10), String::new());
        // The methods can be cut one by one, unless all of the items are a macro's arguments.
        let unused_method = if style < 6 { self.fresh("cut_") } else { self.fresh("spare") };
        let mut all = String::new();
        for item in items {
            let visibility = if item.contains("METHODS(pub)") { "pub" } else { "" };
            let methods = self.methods(visibility, &unused_method, &mut macros);
            all += &(item.replace(&format!("METHODS({visibility})"), &methods) + "\n");
        }
        let (unused, by_name) = (format!("pub fn {cut}() {{}}"), all.replace("NAME", "$name"));
        let text = match style {
            0 | 1 => format!("{all} {unused}"),
            2 => format!("macro_rules! {make} {{ () => {{ {unused} {all} }} }} {make}!();"),
            3 => format!(
                "macro_rules! {make} {{ ($a:literal) => {{ {unused} }}; ($other:ident, $name:ident) => {{ pub struct $other; {by_name} }} }}
                 {make}!(Spare, NAME); {make}!(1);"
            ),
            4 => format!(
                "macro_rules! {make} {{ ($($name:ident)*) => {{ $(pub mod $name {{ pub fn {spare}() {{}} }})* {all} }} }} {make}!(a b);"
            ),
            5 => format!(
                "macro_rules! {make} {{ () => {{ {unused} }} }} {make}!();
                 macro_rules! {make} {{ ($name:ident) => {{ {by_name} }} }}
                 pub mod twin {{ use super::*; {make}!(Twin); }} {make}!(NAME);"
            ),
            6 => format!("macro_rules! {make} {{ ($($item:item)*) => {{ $($item)* }} }} {make}! {{ {unused} {all} }}"),
            7 => {
                let module = self.module(home, &format!("macro_rules! {make} {{ ($($all:tt)*) => {{ $($all)* }} }} pub(crate) use {make};"));
                format!("{module}::{make}! {{ {all} }}")
            }
            8 => format!(
                "macro_rules! {make} {{ ($inner:ident) => {{ macro_rules! $inner {{ () => {{ {all} }} }} }} }}
                 {make}!({spare}); {spare}!();"
            ),
            _ => format!(
                "#[cfg(judge)] macro_rules! {make} {{ () => {{ {all} }} }}
                 #[cfg(not(judge))] macro_rules! {make} {{ () => {{ {all} pub fn {spare}() {{}} }} }} {make}!();"
            ),
        };
        (macros + &text).replace("NAME", name).replace("CALL", call)
    }

    /// The method `CALL`, which gives a number of its own, and the method `unused`.
    fn methods(&mut self, visibility: &str, unused: &str, macros: &mut String) -> String {
        let (make, value) = (self.fresh("methods"), self.count % 1000);
        let method =
            |name: &str, value: &str| format!("{visibility} fn {name}(&self) -> u32 {{ {value} }}");
        let both = method(unused, "0") + &method("CALL", &value.to_string());
        match self.choose(3) {
            0 => both,
            1 => {
                *macros += &format!("macro_rules! {make} {{ () => {{ {both} }} }}\n");
                format!("{make}!();")
            }
            _ => {
                let each = method("$name", "$value");
                *macros += &format!(
                    "macro_rules! {make} {{ ($($name:ident = $value:expr;)*) => {{ $({each})* }} }}\n"
                );
                format!("{make}! {{ {unused} = 0; CALL = {value}; }}")
            }
        }
    }

    /// Offers the thing again, from a new module of `home`.
    fn export(&mut self, offer: Offer, home: Crate, visibility: &str) -> Offer {
        let Offer { module, mut name, .. } = offer;
        let (other, make, export) =
            (self.name(), self.fresh("export"), format!("{visibility} use"));
        let mut inner = String::new();
        let body = match self.choose(7) {
            0 => format!("{export} {module}::{name};"),
            1 => {
                let body = format!("{export} {module}::{name} as {other};");
                name = other;
                body
            }
            2 => {
                inner = format!("::{other}");
                format!("{export} {module} as {other};")
            }
            3 => format!("{export} {module}::*;"),
            4 => format!(
                "{export} self::ring::*; mod ring {{ {export} super::*; {export} {module}::*; }}"
            ),
            5 => format!("{export} self::{other}::*; use {module}::{{self as {other}}};"),
            _ => format!(
                "macro_rules! {make} {{ ($($part:ident)::+) => {{ {export} $($part)::+::*; }} }} {make}!({module});"
            ),
        };
        Offer { home, module: self.module(home, &body) + &inner, name }
    }

    /// A module's items, whose function `run` gives the value of `usage` as text.
    fn user(&mut self, module: &str, name: &str, usage: &str, rival: &str) -> String {
        let value = format!("({}).to_string()", usage.replace("NAME", name));
        let (make, import) = (self.fresh("get"), format!("use {module}::{name};"));
        let (items, body) = match self.choose(13) {
            0 => (import, value),
            1 => (String::new(), format!("{import} {value}")),
            2 | 3 => {
                let mut links = vec![format!("use {module} as link0;")];
                let length = self.choose(5);
                for link in 0..length {
                    let at = self.choose(links.len() + 1);
                    links.insert(at, format!("use link{link} as link{};", link + 1));
                }
                (String::new(), format!("{} use link{length}::*; {value}", links.concat()))
            }
            // The macro is called twice, and only the later call has the import.
            4 => {
                let rule =
                    format!("macro_rules! {make} {{ (no) => {{ 0 }}; () => {{ {value} }} }}");
                let (first, last) = (
                    format!("pub fn a() -> u8 {{ {make}!(no) }}"),
                    format!("pub fn z() -> u8 {{ {make}!(no) }}"),
                );
                let inner = format!("fn b() -> String {{ use {module}::*; {make}!() }}");
                ([rule, first, inner, last].join("\n"), "a(); z(); b()".to_owned())
            }
            5 => (
                format!("macro_rules! {make} {{ () => {{ use {module}::*; }} }}"),
                format!("{make}!(); {value}"),
            ),
            6 => (
                format!(
                    "macro_rules! {make} {{ ($($part:ident),*) => {{{{ use $($part)::*::{name}; {value} }}}} }}"
                ),
                format!("{make}!({})", module.replace("::", ", ")),
            ),
            7 => (
                format!("use {module} as outer;"),
                format!(
                    "mod inner {{ pub(crate) use super::outer::*; }} use inner::{name}; {value}"
                ),
            ),
            // rustc does not count these calls, which must compile all the same.
            10 => {
                (format!("{import} fn never() -> String {{ {value} }}"), "String::new()".to_owned())
            }
            11 => (
                format!(
                    "{import} struct Never; impl ToString for Never {{ fn to_string(&self) -> String {{ {value} }} }}"
                ),
                "String::new()".to_owned(),
            ),
            // rustc does not see these uses when it lints.
            8 => (import, format!("#[cfg(judge)] return {value}; String::new()")),
            9 => (
                format!(
                    "{import} #[cfg(judge)] macro_rules! {make} {{ ($it:expr) => {{ $it }} }}
                     #[cfg(not(judge))] macro_rules! {make} {{ ($it:expr) => {{ String::new() }} }}"
                ),
                format!("{make}!({value})"),
            ),
            _ => (
                format!(
                    "{import} struct Shown; impl ToString for Shown {{ fn to_string(&self) -> String {{ {value} }} }}"
                ),
                "Shown.to_string()".to_owned(),
            ),
        };
        format!("use {rival}::*;\n{items}\npub fn run() -> String {{ {body} }}")
    }
}
