//! Puts the files of `tools/templates` into the program, for projects that have no such folder.
//!
//! A fork may have deleted or added templates, so no list of them can stand in the source.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder: PathBuf = ["..", "templates"].iter().collect();
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut templates: Vec<(String, String)> = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path: PathBuf = entry?.path();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = file_name.strip_suffix(".rs")
            && let Ok(text) = fs::read_to_string(&path)
        {
            templates.push((name.to_owned(), text));
        }
    }
    templates.sort();
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(output.join("templates.rs"), format!("&{templates:?}"))
}
