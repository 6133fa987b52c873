//! Syntax that is newer than the site's Rust.

use super::{edit_manifest, package, paste};

/// A refusal names at most ten places.
const AT_ONCE: usize = 9;

#[test]
fn each_piece_of_syntax_has_its_version() {
    let pieces = [
        (r#"let x = 1; println!("{x}");"#, 58),
        (r#"let width = 1; print!("{{{:>0width$}}}", 1);"#, 58),
        (r#"macro_rules! show { ($e:expr) => { print!("{} {END:?}", $e) } }"#, 58),
        ("let (mut a, mut b) = (1, 2); (a, b) = (b, a);", 59),
        ("struct Row<const N: usize = 1>;", 59),
        ("#[derive(Default)] enum Side { #[default] Left }", 62),
        ("let Some(a) = Some(1) else { return };", 65),
        ("'found: { break 'found; }", 65),
        ("trait Lend { type Item<'a>; }", 65),
        ("let (..=5 | 6..) = 1u8;", 66),
        ("trait Graph { fn edges(&self) -> impl Iterator; }", 75),
        ("let _ = vec![[const { Vec::<u8>::new() }; 2]];", 79),
        ("fn show(_: impl Iterator<Item: Copy>) {}", 79),
        ("let (0..5 | 5..) = 1u8;", 80),
        ("const fn bump(n: &mut u8) {}", 83),
        ("if let Some(a) = Some(1) && a > 0 {}", 88),
        ("let row: [u8; _] = [1];", 89),
    ];
    let scratch = package(&[]);
    edit_manifest(&scratch, "2021", "2024");
    scratch.write("judges.toml", "[generic]\nrust = '1.56'");
    for group in pieces.chunks(AT_ONCE) {
        let lines = String::from_iter(group.iter().map(|(code, _)| format!("{{ {code} }}\n")));
        let said = paste(&scratch, "generic", &format!("fn main() {{ {lines} }}"), "")
            .expect(1, &[])
            .stderr;
        for (index, (code, since)) in group.iter().enumerate() {
            let line = said.lines().find(|line| line.contains(&format!("a.rs:{}:", index + 1)));
            assert!(
                line.is_some_and(|it| it.contains(&format!("Rust 1.{since},"))),
                "{code}\n{said}"
            );
        }
    }
}

#[test]
fn old_syntax_that_looks_alike_is_not_reported() {
    let source = r#"fn main() {
        format!("{} {0:?} {{x}} {y} {:1$.2} {:w$}", 1, 2, 3, y = 3, w = 4); let text = "{x}";
        let (a, b) = (0, 0); let mut grid = [[0]]; *grid[0].last_mut().unwrap() = 1; grid[a][b] = 2;
        'rows: loop { break 'rows; }
        let c = if a > b { a } else { b }; let (0..=5 | 6..) = 1u8;
        fn edges(n: &mut u8) -> impl Iterator<Item = u8> { 0..*n }
        thread_local! { static COUNT: u8 = const { 0 }; }
    }"#;
    let scratch = package(&[]);
    scratch.write("judges.toml", "[generic]\nrust = '1.56'");
    paste(&scratch, "generic", source, "").expect(0, &["1 of 1"]);
}
