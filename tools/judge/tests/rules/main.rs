//! The rules by which a problem is judged, through the crate's public names.

mod comparing;
mod explaining;
mod files;
mod sites;
mod sizes;
mod test_data;

use judge::Problem;
use std::fs;

/// The problem that has these texts as its `judges.toml` and its `problem.toml`.
fn problem_with(sites: &str, settings: &str) -> anyhow::Result<Problem> {
    let root = tempfile::tempdir()?;
    fs::create_dir_all(root.path().join("samples/a"))?;
    fs::write(root.path().join("samples/a/problem.toml"), settings)?;
    fs::write(root.path().join("judges.toml"), sites)?;
    let mut problem = Problem::load(root.path(), "a")?;
    problem.follow_site(root.path(), None)?;
    Ok(problem)
}
