//! The notices that the licences of pasted crates ask for.

use cargo_metadata::Package;
use std::fs;

const NEEDS_NO_NOTICE: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];
const PERMISSION: &str = "Permission is hereby granted";
/// The wording that all MIT crates share.
const MIT_TERMS: &str = include_str!("mit.txt");
/// The notice that the Apache licence prescribes for a file. Its full text takes 12 KB.
const APACHE_NOTICE: &str = include_str!("apache.txt");

/// The crate's name, version and licence.
pub fn title(package: &Package) -> String {
    let licence = package.license.as_deref().unwrap_or("no licence stated");
    judge::one_line(&format!("{} {} ({licence})", package.name, package.version))
}

/// Plain text with each crate's copyright, and the MIT terms once for all that offer them.
/// `more_under_mit` has the lines for code that comes from no package.
pub fn notices(packages: &[&Package], more_under_mit: &[&str]) -> String {
    let (mut under_mit, mut others) = (String::new(), String::new());
    for package in packages {
        let licence = package.license.as_deref().unwrap_or_default();
        let offers = |wanted: &str| {
            !licence.contains(" AND ")
                && licence.split([' ', '/', '(', ')']).any(|word| word == wanted)
        };
        let files = licence_files(package);
        if NEEDS_NO_NOTICE.into_iter().any(offers) {
            others += &format!("{}\n", title(package));
        } else if offers("MIT") {
            under_mit += &format!("{}: {}\n", title(package), copyright(package, &files));
        } else if offers("Apache-2.0") {
            let notice = files_named(package, &["NOTICE"]).join("\n");
            others +=
                &format!("{}: {}\n{APACHE_NOTICE}", title(package), copyright(package, &files));
            others.extend(notice.trim().lines().map(|line| format!("{line}\n")));
        } else {
            others += &format!("{}\n{}\n", title(package), files.join("\n").trim());
        }
    }
    under_mit.extend(more_under_mit.iter().map(|line| format!("{line}\n")));
    if !under_mit.is_empty() {
        under_mit += MIT_TERMS;
    }
    under_mit + &others
}

fn licence_files(package: &Package) -> Vec<String> {
    let mut files = files_named(package, &["LICENSE", "LICENCE", "COPYING", "NOTICE"]);
    let declared = package.license_file().and_then(|path| fs::read_to_string(path).ok());
    files.extend(declared.filter(|text| !files.contains(text)));
    files
}

/// The texts of the files at the top of `package` whose names have one of `starts`.
fn files_named(package: &Package, starts: &[&str]) -> Vec<String> {
    let folder = package.manifest_path.with_file_name("");
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        starts.iter().any(|start| name.starts_with(start))
    });
    paths.sort();
    paths.iter().filter_map(|path| fs::read_to_string(path).ok()).collect()
}

/// The crate's copyright line. It comes from the MIT licence file, or else from the head of the
/// source, or else from the list of authors.
fn copyright(package: &Package, files: &[String]) -> String {
    let roots = package.targets.iter().filter(|target| target.is_lib());
    let heads = roots.filter_map(|target| fs::read_to_string(&target.src_path).ok());
    let mit_files = files.iter().filter(|text| text.contains(PERMISSION)).cloned();
    let stated = mit_files.chain(heads).find_map(|text| {
        let lines = text.lines().take(10).map(|line| line.trim_matches(['/', ' ']));
        let lines: Vec<&str> = lines.filter(|line| line.starts_with("Copyright")).collect();
        (!lines.is_empty()).then(|| lines.join("; "))
    });
    let authors = if package.authors.is_empty() {
        "its authors".to_owned()
    } else {
        package.authors.join(", ")
    };
    judge::one_line(&stated.unwrap_or(format!("Copyright {authors}")))
}
