//! Building the programs that run side by side.

use crate::workloads::Workload;
use anyhow::{ensure, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, io};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solution,
    RustPaste,
    CPaste,
    Baseline,
    Floor,
    Empty,
}

impl Role {
    pub fn answers(self) -> bool {
        !matches!(self, Role::Floor | Role::Empty)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Role::Solution => "solution",
            Role::RustPaste => "Rust paste",
            Role::CPaste => "C paste",
            Role::Baseline => "C++ baseline",
            Role::Floor => "read only",
            Role::Empty => "empty",
        })
    }
}

pub struct Contender {
    pub role: Role,
    pub program: PathBuf,
}

fn tool(variable: &str, default: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(default.into()))
}

/// The contenders for a workload's problem. One whose compiler is missing is left out, with a note.
pub fn build(workload: &Workload, scratch: &Path) -> Result<Vec<Contender>> {
    let problem = workload.problem;
    let baselines = Path::new("benches/baselines");
    let paste = |language: &str, file: &str| -> Result<PathBuf> {
        let mut cargo = tool("CARGO", "cargo");
        let file = scratch.join(file);
        let output = cargo
            .args(["paste", problem, "--no-check", "--lang", language, "-o"])
            .arg(&file)
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(file)
    };
    let mut sources = vec![(Role::RustPaste, paste("rust", "paste.rs")?)];
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        sources.push((Role::CPaste, paste("c", "paste.c")?));
    }
    sources.extend(
        [(Role::Baseline, baselines.join(format!("{problem}.cpp")))]
            .into_iter()
            .filter(|(_, file)| file.exists()),
    );
    sources.extend([
        (Role::Floor, baselines.join("floor.rs")),
        (Role::Empty, baselines.join("empty.rs")),
    ]);

    let mut contenders = vec![Contender { role: Role::Solution, program: workload.program.into() }];
    for (role, source) in sources {
        let program = scratch.join(format!("program{}{}", role as u8, env::consts::EXE_SUFFIX));
        let (mut compiler, flags) = match role {
            Role::Baseline => (tool("CXX", "g++"), ["-O2"].as_slice()),
            Role::CPaste => (tool("CC", "gcc"), ["-O2"].as_slice()),
            _ => (tool("RUSTC", "rustc"), ["-O", "--edition=2021", "-Awarnings"].as_slice()),
        };
        match compiler.args(flags).arg(&source).arg("-o").arg(&program).status() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                eprintln!(
                    "{problem}: no {role}, because {} is not installed",
                    compiler.get_program().to_string_lossy()
                );
            }
            status => {
                ensure!(status?.success(), "{} does not compile", source.display());
                contenders.push(Contender { role, program });
            }
        }
    }
    Ok(contenders)
}
