//! The manual's own commands and code, read from its pages.

use crate::scratch::{Run, Scratch, repository};
use pretty_assertions::assert_eq;

/// A fenced block of a page.
struct Block {
    /// The text between the block before and this one.
    introduction: String,
    language: String,
    text: String,
}

impl Block {
    /// The file that the block is the text of. An introduction names it by ending in "`path`:".
    fn file(&self) -> Option<&str> {
        let (_, path) = self.introduction.trim_end().strip_suffix("`:")?.rsplit_once('`')?;
        Some(path)
    }
}

fn blocks_of(page: &str) -> Vec<Block> {
    let page = std::fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let mut blocks = Vec::new();
    for pair in parts.chunks_exact(2) {
        let (language, text) = pair[1].split_once('\n').unwrap();
        blocks.push(Block {
            introduction: pair[0].into(),
            language: language.into(),
            text: text.into(),
        });
    }
    blocks
}

fn block_with<'a>(blocks: &'a [Block], part: &str) -> &'a str {
    &blocks.iter().find(|block| block.text.contains(part)).unwrap().text
}

/// Leaves out what differs between machines: times, memory, sizes and the compiler's version.
fn comparable(output: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in output.replace(std::path::MAIN_SEPARATOR, "/").lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let mut kept = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            let is_measured = matches!(words.get(index + 1), Some(&("ms" | "MB" | "bytes")));
            let is_version = index > 0 && words[index - 1] == "rustc";
            kept.push(if is_measured || is_version { "N" } else { word });
        }
        lines.push(kept.join(" "));
    }
    lines
}

/// Runs the command of a console block, compares what it prints, and gives its exit code.
fn follow(scratch: &Scratch, console: &str) -> i32 {
    let (command, shown) = console.split_once('\n').unwrap();
    let arguments: Vec<&str> = command.strip_prefix("$ cargo ").unwrap().split(' ').collect();
    let run = scratch.run(&arguments);
    assert_eq!(comparable(shown), comparable(&(run.stdout + &run.stderr)), "{command}");
    run.code.unwrap()
}

#[test]
fn the_tutorial_leads_through_a_wrong_answer_to_a_paste() {
    let (scratch, blocks) = (Scratch::new(), blocks_of("first-problem.md"));
    let mut codes = Vec::new();
    for block in &blocks {
        if block.introduction.contains("Swap the two lines") {
            let source = scratch.read("src/bin/pair_sum.rs");
            let mut lines: Vec<&str> = source.lines().collect();
            let start = lines.iter().position(|line| line.contains("for value")).unwrap();
            lines.swap(start + 1, start + 2);
            scratch.write("src/bin/pair_sum.rs", lines.join("\n"));
        }
        if block.language == "console" {
            codes.push(follow(&scratch, &block.text));
        } else if let Some(file) = block.file() {
            scratch.write(file, &block.text);
        }
    }
    assert_eq!(codes, [0, 0, 1, 0, 0]);
    Run::of(&mut scratch.command("cargo", &["test", "pair_sum", "--test", "pair_sum"]))
        .expect(0, &["1 passed"]);
}

/// The page's second program is the only test that pastes an array's reader, `words` and `writeln!`.
#[test]
fn the_programs_of_the_lib_page_paste_with_a_module_of_the_user() {
    let (scratch, blocks) = (Scratch::new(), blocks_of("lib.md"));
    scratch.write("src/own.rs", "pub fn greet() { println!(\"from a module\"); }");
    scratch.append("src/lib.rs", "pub mod own;");
    let macros = block_with(&blocks, "Usize1").replace("    for (", "cplib::own::greet(); for (");
    scratch.problem(
        "lib_macros",
        &macros,
        "2\n1 2\n2 3\nab\n",
        "from a module\nab: 0 1\nab: 1 2\n",
    );
    let run = block_with(&blocks, "cplib::run");
    scratch.problem("lib_run", run, "2 1 2 3 4 5 6", "Boxes: 2\n6 120\n[1, 2, 3]\n");
    let mut sites = vec!["codeforces"];
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        sites.push("uva");
    }
    for site in sites {
        for name in ["lib_macros", "lib_run"] {
            let run = scratch.run(&["paste", name, "--judge", site]).expect(0, &["1 of 1 samples"]);
            // After a faulty cut, the uncut file would pass too.
            assert!(!run.stdout.contains("struct Grid"), "{}", run.stderr);
        }
    }
}
