//! Compiling a bundle against `mini_std`, into one object file that needs only libc.

use super::ENTRY;
use super::link::Image;
use crate::rustc::{self, Setup};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, Edition, Package};
use judge::one_line;
use judge::process::Scratch;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use workspace::{Language, Site, Workspace, artifacts};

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

pub struct Object {
    pub bytes: Vec<u8>,
    /// The file itself does not say which of the symbols that it lacks are not functions.
    pub outside_data: Vec<String>,
    pub warnings: Vec<Diagnostic>,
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
        // It need not be the last to finish: cargo starts it before its dependencies' code is done.
        let own = dependencies.iter().position(|built| built.target.name == RUNTIME);
        let own = dependencies.remove(own.context("mini_std did not build")?);
        Ok(Runtime { library: own.filenames[0].clone().into(), dependencies })
    }

    /// Its packages that have code in `image`, which was made from `text`.
    pub fn packages<'a>(
        &self,
        workspace: &'a Workspace,
        text: &str,
        image: &Image,
    ) -> Vec<&'a Package> {
        let is_built = |package: &&Package| {
            self.dependencies.iter().any(|built| built.package_id == package.id)
        };
        // The first two may be inlined without a trace.
        let is_used = |package: &&Package| match package.name.as_str() {
            "libm" => text.contains("cbrt"),
            "siphasher" => text.contains("DefaultHasher"),
            _ => image.sizes.iter().any(|(name, _)| name.contains("hashbrown")),
        };
        workspace.metadata.packages.iter().filter(is_built).filter(is_used).collect()
    }

    /// The object, or else rustc's first error.
    pub fn compile(
        &self,
        text: &str,
        edition: Edition,
        site: &Site,
        goal: Goal,
    ) -> Result<Result<Object, Diagnostic>> {
        let text = format!(
            "{text}\n#[unsafe(no_mangle)]\nextern \"C\" fn {ENTRY}() {{ ::std::runtime::start(main) }}\n"
        );
        let scratch = Scratch::new()?;
        let mut rustc = rustc::command(None, &text, scratch.path())?;
        let joined =
            |prefix: &str, path: &Path| OsString::from_iter([prefix.as_ref(), path.as_os_str()]);
        rustc.arg(joined("--extern=std=", &self.library));
        rustc.arg(joined("-Ldependency=", &self.library.with_file_name("deps")));
        rustc.args(["--edition", edition.as_str(), "--target", TARGET]);
        rustc.args(["--error-format=json", "-Awarnings", "--force-warn=deprecated"]);
        Setup::of(site, Language::C).apply(&mut rustc);
        // Without `link`, rustc skips the link-time optimisation.
        rustc.args(["--crate-type=staticlib", "--emit=link,obj,llvm-ir", "-Clto=fat"]);
        rustc.args(["-Ccodegen-units=1", "-Cpanic=abort", "-Crelocation-model=pie"]);
        rustc.args(goal.flags());

        let output = rustc::output(rustc)?;
        let said = String::from_utf8_lossy(&output.stderr);
        let (errors, warnings): (Vec<Diagnostic>, _) =
            rustc::parse_diagnostics(&output.stderr).into_iter().partition(rustc::is_error);
        if let Some(error) = errors.into_iter().next() {
            return Ok(Err(error));
        }
        // LLVM's own complaints are plain text.
        let plain = said.lines().find(|line| !line.starts_with('{')).unwrap_or_default();
        ensure!(output.status.success(), "rustc failed ({}): {}", output.status, one_line(plain));
        let made = |name: &str| {
            fs::read(scratch.path().join(name)).with_context(|| format!("rustc made no {name}"))
        };
        let outside_data = outside_data(&String::from_utf8_lossy(&made("main.ll")?));
        Ok(Ok(Object { bytes: made("main.o")?, outside_data, warnings }))
    }
}

/// The variables that LLVM's `code` declares and does not define.
fn outside_data(code: &str) -> Vec<String> {
    let declared = code.lines().filter_map(|line| line.strip_prefix('@')?.split_once(" = extern"));
    declared.map(|(name, _)| name.trim_matches('"').to_owned()).collect()
}
