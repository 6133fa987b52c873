//! Compiling a bundle against `mini_std`, into one object file that needs only libc.

use super::runtime::Runtime;
use super::{ENTRY, REPLACEMENTS, TARGET};
use crate::rustc::{self, Setup};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge::process::Scratch;
use judge::{Language, Site, one_line};
use std::fs;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Speed,
    /// This goal gives nearly as little code as `Size`, and nearly the speed of `Speed`.
    Compact,
    /// This goal can cost a fifth more time.
    Size,
    LeastSize,
}

impl Goal {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Goal::Speed => &["-Copt-level=3"],
            Goal::Compact => &[
                "-Copt-level=2",
                "-Cno-vectorize-loops",
                "-Cno-vectorize-slp",
                "-Cllvm-args=-inline-threshold=5 -inlinehint-threshold=75",
                "-Cllvm-args=-unroll-runtime=false -tail-dup-placement=false",
                "-Cllvm-args=-x86-experimental-pref-innermost-loop-alignment=0",
            ],
            Goal::Size => &["-Copt-level=s"],
            Goal::LeastSize => &["-Copt-level=z"],
        }
    }
}

pub struct Object {
    pub bytes: Vec<u8>,
    /// The undefined symbols that are variables. The object file does not tell them from functions.
    pub outside_data: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

/// Compiles one program for one site.
pub struct Compiler<'a> {
    pub runtime: &'a Runtime,
    pub edition: Edition,
    pub site: &'a Site,
}

impl Compiler<'_> {
    /// Fails if even an empty program does not compile. An error in the solution is then not the
    /// user's fault.
    pub fn ensure_it_works(&self) -> Result<()> {
        if let Err(error) = self.compile("fn main() {}", Goal::Speed) {
            bail!(
                "this Rust cannot compile even an empty C paste, which is a fault of `cargo paste` and not of your solution ({})",
                one_line(&error.downcast::<Diagnostic>()?.message)
            );
        }
        Ok(())
    }

    /// If rustc finds errors in `text`, the error is the first of them, as a [`Diagnostic`].
    pub fn compile(&self, text: &str, goal: Goal) -> Result<Object> {
        let mut text = format!(
            "{text}\n#[unsafe(no_mangle)]\nextern \"C\" fn {ENTRY}() {{ ::std::runtime::start(main) }}\n"
        );
        // The C library's float parser takes no room, but it is slower than that of `core`.
        if goal != Goal::Speed {
            text += &format!(
                "#[unsafe(export_name = \"{REPLACEMENTS}\")]\n\
                 static __TABLE: ::std::strtod::Replacements = ::std::strtod::REPLACEMENTS;\n"
            );
        }
        let scratch = Scratch::new()?;
        let mut rustc = rustc::command(None, &text, scratch.path())?;
        rustc.args(&self.runtime.flags);
        rustc.args(["--error-format=json", "--target", TARGET]);
        Setup::of(self.site, Language::C).apply(&mut rustc, self.edition, &["deprecated"]);
        // Without `link`, rustc skips the link-time optimisation.
        rustc.args(["--crate-type=staticlib", "--emit=link,obj,llvm-ir", "-Clto=fat"]);
        rustc.args(["-Ccodegen-units=1", "-Cpanic=abort", "-Crelocation-model=pie"]);
        rustc.args(goal.flags());

        let output = rustc::output(rustc)?;
        let said = String::from_utf8_lossy(&output.stderr);
        let (errors, warnings): (Vec<Diagnostic>, _) =
            rustc::parse_diagnostics(&output.stderr).into_iter().partition(rustc::is_error);
        if let Some(error) = errors.into_iter().next() {
            bail!(error);
        }
        // LLVM's own complaints are plain text.
        let plain = said.lines().find(|line| !line.starts_with('{')).unwrap_or_default();
        ensure!(output.status.success(), "rustc failed ({}): {}", output.status, one_line(plain));
        let made = |name: &str| {
            fs::read(scratch.path().join(name)).with_context(|| format!("rustc made no {name}"))
        };
        let outside_data = outside_data(&String::from_utf8_lossy(&made("main.ll")?));
        Ok(Object { bytes: made("main.o")?, outside_data, warnings })
    }
}

/// The variables that LLVM's `code` declares and does not define.
fn outside_data(code: &str) -> Vec<String> {
    let declared = code.lines().filter_map(|line| line.strip_prefix('@')?.split_once(" = extern"));
    declared.map(|(name, _)| name.trim_matches('"').to_owned()).collect()
}
