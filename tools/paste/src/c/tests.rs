//! The linker and the packer, each alone, against the system's assembler and linker.

use super::code::{self, Encoder};
use super::link::link;
use super::{ENTRY, emit};
use judge::Rng;
use judge::process::Scratch;
use object::{Object, ObjectSection};
use std::fs;
use std::process::Command;

/// Builds `text` as the file `name`, and returns the folder that holds the result, `out`.
fn gcc(name: &str, text: &str, flags: &[&str]) -> Scratch {
    let scratch = Scratch::new().unwrap();
    fs::write(scratch.path().join(name), text).unwrap();
    let mut gcc = Command::new("gcc");
    let output = gcc.args([name, "-o", "out"]).args(flags).current_dir(scratch.path()).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    scratch
}

fn assemble(text: &str) -> Vec<u8> {
    fs::read(gcc("a.s", &format!("{text}\n"), &["-c"]).path().join("out")).unwrap()
}

fn refuse(name: &str, reason: &str) -> anyhow::Error {
    anyhow::anyhow!("{name} {reason}")
}

fn object_with_entry(code: &str) -> Vec<u8> {
    assemble(&format!(".intel_syntax noprefix\n.globl {ENTRY}\n{ENTRY}:\n{code}"))
}

#[test]
fn the_assembler_unpacks_what_was_packed() {
    let mut rng = Rng::with_seed(1);
    let mut random = |length: usize, values: usize| -> Vec<u8> {
        (0..length).map(|_| rng.usize(..values) as u8).collect()
    };
    let far = random(4096, 256);
    let pieces = [
        random(3000, 5),
        (0..=255).collect(),
        vec![],
        vec![7],
        vec![0xff; 500],
        // Copies from the very end of the window, then from just past it.
        [&far[..], &far[..50], &[1], &far[50..100]].concat(),
    ];
    let (mut encoder, table) = Encoder::new(&pieces[0]);
    let mut text = format!("{}\n.data\nB {}\n.text\n", code::decoder(), table.concat());
    let mut digits = Vec::new();
    for piece in &pieces {
        let codes = encoder.encode(piece);
        text.extend(codes.chunks(400).map(|codes| format!("B {}\n", codes.concat())));
        digits.push(codes.concat().len());
        assert!(codes.concat().len() >= code::least_digits(piece.len()));
    }
    let object = assemble(&text);
    let file = object::File::parse(&*object).unwrap();
    assert!(file.section_by_name(".text").unwrap().data().unwrap() == pieces.concat());
    assert!(digits[0] < 2000 && digits[4] < 160, "{digits:?}");
}

#[test]
fn a_linked_image_runs_with_and_without_pie() {
    let object = object_with_entry(
        r#"
        push rbx
        mov rbx, [rip + puts@GOTPCREL]
        lea rdi, [rip + constant]; call rbx
        mov rdi, [rip + pointer]; call [rip + puts@GOTPCREL]
        lea rdi, [rip + zeroes]; add word ptr [rdi + 4000], 'z'; add rdi, 4000; call [rip + hook]
        lea rax, [rip + zeroes]; test al, 63; jnz 1f
        cmp rbx, [rip + puts@GOTPCREL]; jne 1f
        call other
        1: mov edi, 7; call exit@PLT
        .section .text.other, "ax"; other: lea rdi, [rip + constant + 3]; jmp [rip + puts@GOTPCREL]
        .section .text.unused, "ax"; call missing
        .section .rodata; constant: .asciz "constant"
        .data; pointer: .quad constant + 1; hook: .quad puts
        .bss; .balign 64; zeroes: .zero 5000"#,
    );
    let image = link(&object, &["unused_data".into()], &refuse).unwrap();
    assert_eq!(image.imports, ["puts", "exit"]);
    for flags in [["-fpie", "-pie"], ["-fno-pie", "-no-pie"]] {
        let built = gcc("a.c", &emit::program(&image), &flags);
        let output = Command::new(built.path().join("out")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "constant\nonstant\nz\nstant\n");
        assert_eq!(output.status.code(), Some(7));
    }
}

#[test]
fn the_linker_names_what_it_cannot_carry() {
    for (code, said) in [
        ("mov rax, [rip + environ@GOTPCREL]", "environ is data from outside"),
        (".comm shared, 8; lea rax, [rip + shared]", "shared is data from outside"),
        ("call \"a;b\"", "a;b is not the name of a C function"),
        ("mov eax, offset puts", "puts has an unknown kind of relocation"),
        ("ret; .section .init_array; .quad 0", ".init_array is a section that runs code"),
        ("mov rax, [rip + x@GOTTPOFF]; .section .tbss; x: .zero 8", ".tbss is a section of an"),
    ] {
        let error = link(&object_with_entry(code), &["environ".into()], &refuse).err().expect(code);
        assert!(error.to_string().starts_with(said), "{error}");
    }
}
