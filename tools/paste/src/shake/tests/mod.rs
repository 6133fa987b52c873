mod audit;

use super::mark::{self, Hints, Reach};
use super::{LINTS, advice, index, remove};
use crate::merge::{Joined, Linted, PerUnit, Unit};
use crate::rustc;
use crate::text::source::{Edit, Source};
use crate::text::tokens::words;
use cargo_metadata::Edition;
use judge::process::Scratch;

/// A solution with the library `lib`, as one text.
struct Program(Source);

impl Program {
    const OPENING: &str = "\nmod lib {\n";

    fn new(solution: &str, library: &str) -> Program {
        Program(format!("{solution}{}{library}\n}}", Program::OPENING).as_str().into())
    }

    fn joined(&self) -> Joined {
        let end = self.0.text.find(Program::OPENING).unwrap();
        let mut places = PerUnit::new(0..end);
        places.push(end + Program::OPENING.len()..self.0.text.len() - 1);
        Joined { source: self.0.clone(), places }
    }

    fn library(&self) -> Source {
        self.0.text[self.joined().places[Unit::Library(0)].clone()].into()
    }

    fn reach() -> Reach {
        let library = Unit::Library(0);
        Reach { solution: vec![Unit::Solution, library], libraries: vec![vec![library]] }
    }

    fn lint(&self, lints: &[&str]) -> Linted {
        let scratch = Scratch::new().unwrap();
        let mut rustc = rustc::command(None, &self.0.text, scratch.path()).unwrap();
        rustc::Setup::default().apply(rustc.arg("--emit=metadata"), Edition::E2021, lints);
        Linted { joined: self.joined(), diagnostics: rustc::diagnostics(rustc).unwrap() }
    }

    fn changed(&self, changes: Vec<Edit>) -> Program {
        Program(self.0.edited(changes))
    }

    fn cut(&self) -> Program {
        let index = index::build(&self.joined()).unwrap();
        let marks = mark::mark(&index, &Program::reach(), &Hints::default());
        self.changed(remove::changes(&self.0, &index, &marks).unwrap())
    }
}

#[test]
fn the_example_at_the_top_of_the_folder_is_cut_as_it_says() {
    let comment = include_str!("../mod.rs").replace("//!", "");
    let example = comment.split("```").nth(1).unwrap().strip_prefix("text").unwrap();
    let (solution, library) = example.trim_end().split_once("mod lib {").unwrap();
    let left = |program: &Program| {
        let words = words(program.library().tokens().unwrap());
        let mut names = vec!["new", "top", "len", "clear", "drop", "queue", "Queue"];
        names.retain(|name| words.contains(*name));
        names
    };
    let first = Program::new(solution, library.strip_suffix('}').unwrap()).cut();
    assert_eq!(left(&first), ["new", "top", "len", "drop"]);
    let second = first.changed(advice(&first.lint(LINTS)).unwrap());
    assert_eq!(left(&second), ["new", "top", "drop"]);
}

#[test]
fn a_call_that_cannot_be_expanded_keeps_its_whole_library() {
    let library =
        "macro_rules! endless { () => { endless!(); } } endless!(); pub fn f() {} fn other() {}";
    let uncut = Program::new("fn main() { lib::f() }", library);
    assert_eq!(uncut.cut().0.text, uncut.0.text);
}
