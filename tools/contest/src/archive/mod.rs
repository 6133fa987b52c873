//! `cargo archive`: moving problems between the package at the root and the archive.
//!
//! Each part moves by one rename, and the solution last. So an interruption loses nothing, and the
//! same command finishes the move.

mod mentions;
mod package;

pub(crate) use mentions::crates_named_in;

use crate::announce;
use anstyle::AnsiColor;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use toml::{Table, Value};
use workspace::{ARCHIVE, Solution, Workspace, cargo_in, files_in};

/// Moves the problems to the archive, or back. If one cannot move, none does.
pub fn relocate(names: &[String], is_restoring: bool) -> Result<()> {
    let workspace = find_fork()?;
    let chosen = choose(&workspace, names, is_restoring)?;
    let home = if is_restoring { workspace.root().into() } else { workspace.root().join(ARCHIVE) };
    let plans = chosen.iter().map(|solution| plan(&workspace, solution, &chosen, &home));
    let plans: Vec<Vec<(PathBuf, PathBuf)>> = plans.collect::<Result<_>>()?;
    if !is_restoring {
        check_users(&workspace, &chosen)?;
        package::prepare(&workspace)?;
    }
    for (solution, moves) in chosen.iter().zip(plans) {
        // A checker that two problems share has moved with the first.
        for (from, to) in moves.iter().filter(|(from, _)| from.exists()) {
            fs::create_dir_all(to.with_file_name(""))
                .and_then(|()| fs::rename(from, to))
                .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))?;
        }
        let verb = if is_restoring { "restored" } else { "archived" };
        writeln!(io::stdout(), "{verb} {}", solution.name)?;
    }
    Ok(())
}

/// Whether the samples and tests of every archived problem pass.
pub fn test() -> Result<bool> {
    let workspace = find_fork()?;
    let archive = workspace.archive().context("nothing is archived yet")?;
    let mut cargo = cargo_in(workspace.root(), "test");
    cargo.args(["--no-fail-fast", "--package", &archive.id.repr]);
    Ok(cargo.status().context("cannot run cargo")?.success())
}

fn find_fork() -> Result<Workspace> {
    let workspace = Workspace::find()?;
    ensure!(
        workspace.is_fork(),
        "archiving works only in a fork of the tools' own workspace; here, move finished problems \
         to a package of their own"
    );
    Ok(workspace)
}

fn choose<'a>(
    workspace: &'a Workspace,
    names: &[String],
    is_restoring: bool,
) -> Result<Vec<Solution<'a>>> {
    let mut chosen: Vec<Solution> = Vec::new();
    for name in names {
        let solution = workspace.solution(name)?;
        let name = solution.name;
        let mut namesakes = workspace.solutions().filter(|other| other.name == name);
        ensure!(namesakes.nth(1).is_none(), "`{name}` is both live and archived; rename one");
        match (solution.is_archived, is_restoring) {
            (true, false) => bail!("`{name}` is archived already; --restore brings it back"),
            (false, true) => bail!("`{name}` is not archived"),
            _ if chosen.iter().any(|other| other.name == name) => {}
            _ => chosen.push(solution),
        }
    }
    Ok(chosen)
}

/// From where to where each part of `solution` goes.
fn plan(
    workspace: &Workspace,
    solution: &Solution,
    chosen: &[Solution],
    home: &Path,
) -> Result<Vec<(PathBuf, PathBuf)>> {
    let name = solution.name;
    let stays = |other: &Solution| chosen.iter().all(|moving| moving.name != other.name);
    for helper in solution.helpers {
        if let Some(other) =
            workspace.solutions().filter(stays).find(|it| it.helpers.contains(helper))
        {
            bail!("`{name}` shares {helper} with `{}`; move both at once", other.name);
        }
    }
    let manifest_path = solution.package.manifest_path.as_std_path();
    let manifest: Table = judge::read_toml(manifest_path)?;
    for kind in ["bin", "test"] {
        let mut entries = manifest.get(kind).and_then(Value::as_array).into_iter().flatten();
        ensure!(
            !entries.any(|entry| entry.get("name").and_then(Value::as_str) == Some(name)),
            "{} has a [[{kind}]] for `{name}`, which would be left behind; remove it first",
            workspace.relative(manifest_path).display()
        );
    }
    let destination = |from: PathBuf| {
        let to = home.join(from.strip_prefix(solution.home())?);
        ensure!(
            to.symlink_metadata().is_err(),
            "{} is in the way; nothing was moved",
            workspace.relative(&to).display()
        );
        Ok((from, to))
    };
    solution.parts().into_iter().map(destination).collect()
}

/// Looks for code that stays, and would not compile without a problem that goes.
fn check_users(workspace: &Workspace, chosen: &[Solution]) -> Result<()> {
    let moving: Vec<PathBuf> = chosen.iter().flat_map(Solution::parts).collect();
    for folder in ["src", "tests", "benches"] {
        let files = files_in(&workspace.root().join(folder)).into_iter();
        for file in files.filter(|file| moving.iter().all(|part| !file.starts_with(part))) {
            let text = fs::read_to_string(&file).unwrap_or_default();
            let is_used = |Solution { name, .. }: &&Solution| {
                let program = format!("env!(\"CARGO_BIN_EXE_{name}\")");
                let is_path =
                    |line: &str| line.contains("#[path") && line.contains(&format!("/{name}.rs\""));
                text.matches(&program).count() > text.matches(&format!("option_{program}")).count()
                    || text.lines().any(is_path)
            };
            let Some(Solution { name, .. }) = chosen.iter().find(is_used) else { continue };
            let fact = format!("{} uses `{name}`", workspace.relative(&file).display());
            ensure!(folder == "benches", "{fact}, and would not compile without it");
            announce(
                "warning",
                AnsiColor::Yellow,
                &format!("{fact}, so `cargo bench` needs it back"),
            );
        }
    }
    Ok(())
}
