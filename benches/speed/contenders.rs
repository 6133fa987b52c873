//! Building the programs that run side by side.

use crate::cargo::{self, stdout_of, tool};
use crate::workloads::Workload;
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The ordinary release build.
    Solution,
    RustPaste,
    CPaste,
    /// The C++ program in `benches/baselines`.
    Baseline,
}

pub struct Contender {
    pub role: Role,
    pub program: PathBuf,
}

#[derive(Default)]
pub struct PasteSizes {
    pub codeforces: Option<usize>,
    /// With the site's crates.
    pub atcoder: Option<usize>,
    pub uva: Option<usize>,
}

pub struct Built {
    pub contenders: Vec<Contender>,
    pub paste_sizes: PasteSizes,
}

/// A contender whose compiler is missing is left out, with a note.
pub fn build(workload: &Workload, with_pastes: bool, scratch: &Path) -> Result<Built> {
    let name = workload.solution;
    let package = package_of(name)?;
    let program = cargo::build(&package, name, &["--release"]).with_context(|| {
        format!("cannot build `{name}`; if it is archived, run `cargo archive --restore {name}`")
    })?;
    let mut contenders = vec![Contender { role: Role::Solution, program }];
    if let Some(baseline) = workload.baseline {
        let file = PathBuf::from(format!("benches/baselines/{baseline}.cpp"));
        contenders.extend(compile(Role::Baseline, &file, scratch)?);
    }
    let mut paste_sizes = PasteSizes::default();
    if with_pastes {
        let mut add = |role, site, file| -> Result<Option<usize>> {
            let (text, file) = (paste(&package, name, &[site])?, scratch.join(file));
            fs::write(&file, &text)?;
            contenders.extend(compile(role, &file, scratch)?);
            Ok(Some(text.len()))
        };
        paste_sizes.codeforces = add(Role::RustPaste, "codeforces", "paste.rs")?;
        if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            paste_sizes.uva = add(Role::CPaste, "uva", "paste.c")?;
        }
        paste_sizes.atcoder = Some(paste(&package, name, &["atcoder", "--use-crates"])?.len());
    }
    Ok(Built { contenders, paste_sizes })
}

/// A program of `benches/many_sums` is no problem of this package, so it gets a package of its own.
fn package_of(solution: &str) -> Result<PathBuf> {
    let source = PathBuf::from(format!("benches/many_sums/{solution}.rs"));
    if !source.exists() {
        return Ok(".".into());
    }
    let manifest = format!(
        "[workspace]\n[package]\nname = 'sums'\nedition = '2021'\n[dependencies]\n\
         cplib = {{ path = {} }}\nproconio = {{ version = '0.6', features = ['derive'] }}\n",
        serde_json::to_string(&env::current_dir()?)?
    );
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sums");
    fs::create_dir_all(package.join("src/bin"))?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::copy("Cargo.lock", package.join("Cargo.lock"))?;
    fs::copy(source, package.join(format!("src/bin/{solution}.rs")))?;
    Ok(package)
}

fn paste(package: &Path, solution: &str, site_and_flags: &[&str]) -> Result<String> {
    let flags = ["--package=cargo-contest", "--profile=tools"];
    let program = match env::var_os("CARGO_CONTEST") {
        Some(path) => std::path::absolute(path)?,
        None => cargo::build(Path::new("."), "cargo-contest", &flags)?,
    };
    let mut command = Command::new(program);
    command.current_dir(package).args(["paste", solution, "--no-check", "--judge"]);
    stdout_of(command.args(site_and_flags))
}

fn compile(role: Role, source: &Path, scratch: &Path) -> Result<Option<Contender>> {
    let program = scratch.join(format!("{role:?}{}", env::consts::EXE_SUFFIX));
    let (mut compiler, flags) = match role {
        Role::Baseline => (tool("CXX", "g++"), ["-O2"].as_slice()),
        Role::CPaste => (tool("CC", "gcc"), ["-O2"].as_slice()),
        _ => (tool("RUSTC", "rustc"), ["-O", "--edition=2021", "-Awarnings"].as_slice()),
    };
    match compiler.args(flags).arg(source).arg("-o").arg(&program).status() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let missing = compiler.get_program().to_string_lossy();
            eprintln!("{} is left out, because {missing} is not installed", source.display());
            Ok(None)
        }
        status => {
            ensure!(status?.success(), "{} does not compile", source.display());
            Ok(Some(Contender { role, program }))
        }
    }
}
