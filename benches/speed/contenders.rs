//! Building the programs that run side by side.

use crate::many_sums;
use crate::workloads::Kind;
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solution,
    /// The solution of the commit that `AGAINST` names.
    Earlier,
    RustPaste,
    CPaste,
    Baseline,
    /// One of `many_sums::PROGRAMS`.
    Sums(&'static str),
    Floor,
    Empty,
}

impl Role {
    pub fn answers(self) -> bool {
        !matches!(self, Role::Floor | Role::Empty)
    }

    pub fn runs(self, kind: Kind) -> bool {
        match self {
            Role::Solution | Role::Sums(_) => true,
            Role::Earlier => kind != Kind::Extreme,
            Role::RustPaste | Role::CPaste => kind == Kind::LargeWithPastes,
            Role::Baseline => !matches!(kind, Kind::JudgeSize | Kind::Extreme),
            Role::Floor => matches!(kind, Kind::Large | Kind::LargeWithPastes),
            Role::Empty => kind == Kind::JudgeSize,
        }
    }
}

pub struct Contender {
    pub role: Role,
    pub program: PathBuf,
    /// The size of the one file that it was compiled from, if there is one.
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

fn tool(variable: &str, default: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(default.into()))
}

fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the solutions of `commit` in a clone that later runs reuse, and gives their folder.
pub fn build_earlier(commit: &str) -> Result<PathBuf> {
    let git = || Command::new("git");
    let hash = stdout_of(git().args(["rev-parse", "--verify", &format!("{commit}^{{commit}}")]))?;
    let clone = Path::new(env!("CARGO_TARGET_TMPDIR")).join("earlier");
    if !clone.exists() {
        stdout_of(git().args(["clone", "--shared", "--no-checkout", "."]).arg(&clone))?;
    }
    stdout_of(git().current_dir(&clone).args(["checkout", "--force", hash.trim()]))?;
    let mut cargo = tool("CARGO", "cargo");
    stdout_of(cargo.current_dir(&clone).args(["build", "--release", "--target-dir", "target"]))?;
    Ok(clone.join("target/release"))
}

/// The contenders for a problem. One whose compiler is missing is left out, with a note.
pub fn build(problem: &str, earlier: Option<&Path>, scratch: &Path) -> Result<Vec<Contender>> {
    let baseline = |file: &str| Path::new("benches/baselines").join(file);
    let mut sources = vec![(Role::Baseline, baseline(&format!("{problem}.cpp")))];
    sources.retain(|(_, file)| file.exists());
    let mut contenders = Vec::new();
    if problem == "many_sums" {
        for (name, _) in many_sums::PROGRAMS {
            contenders.push(Contender::built(Role::Sums(name), env::current_exe()?));
        }
    } else {
        let file = format!("{problem}{}", env::consts::EXE_SUFFIX);
        let solution = Path::new(env!("CARGO_BIN_EXE_hangman")).with_file_name(&file);
        contenders.push(Contender::built(Role::Solution, solution));
        contenders.extend(earlier.map(|folder| Contender::built(Role::Earlier, folder.join(file))));
        sources.push((Role::RustPaste, paste(problem, "codeforces", scratch.join("paste.rs"))?));
        if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            sources.push((Role::CPaste, paste(problem, "uva", scratch.join("paste.c"))?));
        }
        sources.extend([(Role::Floor, baseline("floor.rs")), (Role::Empty, baseline("empty.rs"))]);
    }
    for (role, source) in sources {
        contenders.extend(compile(role, &source, scratch)?);
    }
    Ok(contenders)
}

fn paste(problem: &str, site: &str, file: PathBuf) -> Result<PathBuf> {
    let arguments = ["paste", problem, "--no-check", "--judge", site];
    fs::write(&file, stdout_of(tool("CARGO", "cargo").args(arguments))?)?;
    Ok(file)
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
            Ok(Some(Contender { role, program, source_bytes: Some(source.metadata()?.len()) }))
        }
    }
}
