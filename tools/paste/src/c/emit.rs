//! Writing the C file. It is C89 and C++98 with GNU `__asm__`.

use super::ENTRY;
use super::code::{self, Encoder};
use super::link::{Address, Image, Part, Segment};
use crate::SIGNATURE;

const CODES_PER_LINE: usize = 400;

/// The comment at the top. `source` is the Rust solution, if there is room for it.
pub fn head(name: &str, notices: &str, source: Option<&str>) -> String {
    let source = source.map_or(String::new(), |source| format!("\nThe Rust source:\n\n{source}"));
    let text = format!(
        "{name}: a Rust solution, compiled by rustc to x86-64 machine code.\n\
         {SIGNATURE}. The assembler macros below unpack the code.\n\n{notices}{source}"
    );
    // Nothing in the text may end the comment, start one, or form a trigraph or a line splice.
    let mut comment = String::from("/* ");
    for character in text.chars().filter(|&character| character != '\r' && character != '\0') {
        if matches!(
            (comment.chars().next_back(), character),
            (Some('*'), '/') | (Some('/'), '*') | (Some('?'), '?')
        ) {
            comment.push(' ');
        }
        if character == '\n' && comment.trim_end_matches([' ', '\t']).ends_with('\\') {
            comment.push('.');
        }
        comment.push(character);
    }
    comment + " */\n"
}

pub fn program(image: &Image) -> String {
    let (mut encoder, table) = Encoder::new(&image.text.bytes);
    let align = format!(".balign {}", image.alignment.max(8));
    let mut lines: Vec<String> = code::decoder().lines().map(str::to_owned).collect();
    lines.push(format!(".pushsection .data;B {};{align};D:", table.concat()));
    lines.extend(segment(&image.data, &mut encoder));
    lines.push(format!(".bss;{align};Z:.zero {};.text;{align};T:", image.zeroes.max(1)));
    lines.extend(segment(&image.text, &mut encoder));
    lines.push(format!(r".noaltmacro;.irp f,{};jmp \f@PLT;.endr", image.imports.join(",")));
    lines.push(format!("{ENTRY}:jmp T+{};.popsection", image.entry));
    let strings: String =
        lines.iter().map(|line| format!("\"{}\\n\"\n", line.replace('\\', r"\\"))).collect();
    format!(
        "#if !defined(__x86_64__) || !defined(__linux__) || defined(__ILP32__)\n\
         #error This file holds machine code for x86-64 Linux and cannot run here\n\
         #endif\n\
         __asm__(\n{strings});\n\
         void run(void) __asm__(\"{ENTRY}\");\n\
         int main(void) {{ run(); return 0; }}\n"
    )
}

fn segment(segment: &Segment, encoder: &mut Encoder) -> Vec<String> {
    let mut fixups = Vec::from_iter(&segment.fixups);
    fixups.sort_by_key(|fixup| fixup.offset);
    let mut statements = Vec::new();
    let mut done = 0;
    for fixup in fixups.into_iter().map(Some).chain([None]) {
        let end = fixup.map_or(segment.bytes.len(), |fixup| fixup.offset);
        let codes = encoder.encode(&segment.bytes[done..end]);
        statements
            .extend(codes.chunks(CODES_PER_LINE).map(|codes| format!("B {}", codes.concat())));
        let Some(fixup) = fixup else { break };
        let (directive, suffix, width) =
            if fixup.is_relative { ("long", "-.", 4) } else { ("quad", "", 8) };
        statements.push(format!(".{directive} {}{suffix}", label(fixup.target)));
        done = end + width;
    }
    // A line costs five characters, a `;` one.
    let mut lines: Vec<String> = Vec::new();
    for statement in statements {
        match lines.last_mut().filter(|line| line.len() < CODES_PER_LINE) {
            Some(line) => *line += &format!(";{statement}"),
            None => lines.push(statement),
        }
    }
    lines
}

fn label(Address { part, offset }: Address) -> String {
    let start = match part {
        Part::Text => "T",
        Part::Data => "D",
        Part::Zeroes => "Z",
    };
    format!("{start}{offset:+}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_text_can_leave_the_comment() {
        let head = super::head("a", "", Some("/**/ *\\\n/ x???/\n*\r/"));
        assert!(head.ends_with("/ ** / *\\.\n/ x? ? ?/\n* / */\n"), "{head}");
    }
}
