//! Compiling a bundle against `mini_std`, into one object file that needs only libc.

use super::ENTRY;
use crate::merge::Bundle;
use crate::refusal::Rejected;
use crate::rustc;
use crate::text::source::Source;
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::{Artifact, Package};
use judge::process::Scratch;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, iter};
use workspace::{Workspace, artifacts};

const TARGET: &str = "x86_64-unknown-linux-gnu";
const RUNTIME: &str = "mini_std";

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Speed,
    /// Nearly as small as `Size`, whose rolled loops and slower instructions can cost a fifth more time.
    Compact,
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

/// `mini_std`, built.
pub struct Runtime {
    library: PathBuf,
    dependencies: Vec<Artifact>,
}

impl Runtime {
    pub fn build(workspace: &Workspace) -> Result<Runtime> {
        let mut query = rustc::compiler(None)?;
        query.args(["--print=target-libdir", "--target", TARGET]);
        if !Path::new(String::from_utf8_lossy(&rustc::output(query)?.stdout).trim()).is_dir() {
            bail!("a C paste is compiled for x86-64 Linux; run `rustup target add {TARGET}` first");
        }
        let mut cargo = workspace.cargo("build");
        // The workspace knows best, in case it has moved since this tool was built.
        let member = workspace.metadata.packages.iter().find(|package| *package.name == RUNTIME);
        let beside_tool = Path::new(env!("CARGO_MANIFEST_DIR")).join(RUNTIME).join("Cargo.toml");
        cargo
            .arg("--manifest-path")
            .arg(member.map_or(beside_tool, |member| member.manifest_path.clone().into()));
        cargo.args(["--profile=c-paste", "--target", TARGET]);
        // The user's own flags could ask for a newer processor.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
        let mut dependencies = artifacts(cargo)?;
        let own = dependencies
            .pop_if(|last| last.target.name == RUNTIME)
            .context("mini_std did not build")?;
        Ok(Runtime { library: own.filenames[0].clone().into(), dependencies })
    }

    /// The packages behind its hash tables.
    pub fn packages<'a>(&self, workspace: &'a Workspace) -> impl Iterator<Item = &'a Package> {
        let all = workspace.metadata.packages.iter();
        all.filter(|package| self.dependencies.iter().any(|built| built.package_id == package.id))
    }

    pub fn compile(&self, bundle: &Bundle, goal: Goal) -> Result<Vec<u8>> {
        let (mut source, _) = bundle.joined();
        let entry = format!(
            "#[unsafe(no_mangle)]\nextern \"C\" fn {ENTRY}() {{ ::std::runtime::start(main) }}\n"
        );
        source.push(&entry.as_str().into());

        let scratch = Scratch::new()?;
        let mut rustc = rustc::command(None, &source.text, scratch.path())?;
        let joined =
            |prefix: &str, path: &Path| OsString::from_iter([prefix.as_ref(), path.as_os_str()]);
        rustc.arg(joined("--extern=std=", &self.library));
        rustc.arg(joined("-Ldependency=", &self.library.with_file_name("deps")));
        rustc.args(["--edition", bundle.edition.as_str(), "--target", TARGET, "-Awarnings"]);
        // Without `link`, rustc skips the link-time optimisation.
        rustc.args(["--crate-type=staticlib", "--emit=link,obj", "-Clto=fat", "-Ccodegen-units=1"]);
        rustc.args(["-Cpanic=abort", "-Crelocation-model=pie"]).args(goal.flags());
        let diagnostics = rustc::diagnostics(rustc)?;
        if let Some(error) = diagnostics.iter().find(|each| each.level == DiagnosticLevel::Error) {
            return Err(Rejected(refusal(error, &source)).into());
        }
        fs::read(scratch.path().join("main.o")).context("rustc made no object file")
    }
}

/// rustc's complaint, at the line that the user wrote.
fn refusal(error: &Diagnostic, source: &Source) -> String {
    let primary = error.spans.iter().find(|span| span.is_primary);
    let callers =
        iter::successors(primary, |span| span.expansion.as_ref().map(|expansion| &expansion.span));
    let in_bundle = |span: &&DiagnosticSpan| span.file_name.ends_with("main.rs");
    let span = callers.filter(in_bundle).last();
    let place = span.and_then(|span| source.origin(span.line_start));
    let place = place.map_or(String::new(), |(path, line)| format!("{}:{line}: ", path.display()));
    let code = span
        .and_then(|span| span.text.first())
        .map_or(String::new(), |line| format!(" (in `{}`)", line.text.trim()));
    judge::one_line(&format!("{place}cannot go into a C paste: {}{code}", error.message))
}
