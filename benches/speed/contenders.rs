//! Building the programs that run side by side.

use crate::cargo::{self, stdout_of, tool};
use crate::many_sums;
use crate::workloads::{Kind, Workload};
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
    /// One of `many_sums::PROGRAMS`.
    Sums(&'static str),
    /// A program that only reads the input.
    Floor,
    /// A program that does nothing.
    Empty,
}

impl Role {
    pub fn answers(self) -> bool {
        !matches!(self, Role::Floor | Role::Empty)
    }

    pub fn runs(self, kind: Kind) -> bool {
        match self {
            Role::Solution | Role::Sums(_) => true,
            Role::RustPaste => kind == Kind::LargeWithPastes,
            Role::CPaste => matches!(kind, Kind::LargeWithPastes | Kind::Growth),
            Role::Baseline => !matches!(kind, Kind::JudgeSize | Kind::Extreme),
            Role::Floor => matches!(kind, Kind::Large | Kind::LargeWithPastes),
            Role::Empty => kind == Kind::JudgeSize,
        }
    }
}

pub struct Contender {
    pub role: Role,
    pub program: PathBuf,
    /// The size of the one file that the program was compiled from, if there is one.
    pub source_bytes: Option<u64>,
}

impl Contender {
    fn built(role: Role, program: PathBuf) -> Contender {
        Contender { role, program, source_bytes: None }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if let Role::Sums(name) = self.role {
            command.args(["--run", name]);
        }
        // Cargo's library path would have the loader search several folders at each start.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }
}

/// The contenders for the workload's problem. One whose compiler is missing is left out, with a note.
pub fn build(workload: &Workload, scratch: &Path) -> Result<Vec<Contender>> {
    let problem: &str = workload.problem;
    let baselines: PathBuf = Path::new("benches").join("baselines");
    let mut contenders: Vec<Contender> = Vec::new();
    match workload.kind {
        Kind::ManySums => {
            for (name, _) in many_sums::PROGRAMS {
                contenders.push(Contender::built(Role::Sums(name), env::current_exe()?));
            }
        }
        Kind::Growth => {
            let package: PathBuf = growth_package(problem)?;
            let program: PathBuf = cargo::build(&package, problem, &["--release"])?;
            contenders.push(Contender::built(Role::Solution, program));
            contenders.extend(c_paste(&package, problem, scratch)?);
        }
        _ => {
            let package = Path::new(".");
            let program: PathBuf = cargo::build(package, problem, &["--release"]).with_context(|| {
                format!("cannot build `{problem}`; if it is archived, run `cargo archive --restore {problem}`")
            })?;
            contenders.push(Contender::built(Role::Solution, program));
            let file: PathBuf = scratch.join("paste.rs");
            fs::write(&file, paste(package, problem, "codeforces")?)?;
            contenders.extend(compile(Role::RustPaste, &file, scratch)?);
            contenders.extend(c_paste(package, problem, scratch)?);
            contenders.extend(compile(Role::Floor, &baselines.join("floor.rs"), scratch)?);
            contenders.extend(compile(Role::Empty, &baselines.join("empty.rs"), scratch)?);
        }
    }
    let baseline: PathBuf = baselines.join(format!("{problem}.cpp"));
    if baseline.exists() {
        contenders.extend(compile(Role::Baseline, &baseline, scratch)?);
    }
    Ok(contenders)
}

/// Only a package's binary can be pasted, so this copies a program of `growth/` into a package.
fn growth_package(program: &str) -> Result<PathBuf> {
    const MANIFEST: &str = r#"
        [workspace]
        [package]
        name = "growth"
        edition = "2021"
        [dependencies]
        proconio = "0.6"
    "#;
    let package: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth");
    let (binaries, file) = (package.join("src").join("bin"), format!("{program}.rs"));
    fs::create_dir_all(&binaries)?;
    fs::write(package.join("Cargo.toml"), MANIFEST)?;
    fs::copy("Cargo.lock", package.join("Cargo.lock"))?;
    fs::copy(Path::new("benches").join("speed").join("growth").join(&file), binaries.join(&file))?;
    Ok(package)
}

fn paste(package: &Path, problem: &str, site: &str) -> Result<String> {
    let xtask: PathBuf = match env::var_os("XTASK") {
        Some(path) => std::path::absolute(path)?,
        None => cargo::build(Path::new("."), "xtask", &["--package=xtask", "--profile=tools"])?,
    };
    let arguments = ["paste", problem, "--no-check", "--judge", site];
    stdout_of(Command::new(xtask).current_dir(package).args(arguments))
}

/// The compiled C paste, on a system that can run one.
fn c_paste(package: &Path, problem: &str, scratch: &Path) -> Result<Option<Contender>> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Ok(None);
    }
    let file: PathBuf = scratch.join("paste.c");
    fs::write(&file, paste(package, problem, "uva")?)?;
    compile(Role::CPaste, &file, scratch)
}

fn compile(role: Role, source: &Path, scratch: &Path) -> Result<Option<Contender>> {
    let program: PathBuf = scratch.join(format!("{role:?}{}", env::consts::EXE_SUFFIX));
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
            Ok(Some(Contender { role, program, source_bytes: Some(source.metadata()?.len()) }))
        }
    }
}
