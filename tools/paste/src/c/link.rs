//! Laying an object file's sections out as plain bytes, with as few relocations left as possible.

use super::{ENTRY, REPLACEMENTS};
use anyhow::{Context, Error, Result, bail};
use object::{
    File, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget,
    SectionIndex, SectionKind, elf,
};
use std::collections::HashMap;

/// The length of the `jmp` through which the code reaches each function of libc.
const STUB: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// Code, and constants that hold no address.
    Text,
    Data,
    Zeroes,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub part: Part,
    pub offset: i64,
}

/// A field that only the judge's linker can fill in.
pub struct Fixup {
    pub offset: usize,
    pub target: Address,
    /// A relative field holds the distance to the target in four bytes. Any other field holds the
    /// target's address in eight.
    pub is_relative: bool,
}

#[derive(Default)]
pub struct Segment {
    pub bytes: Vec<u8>,
    pub fixups: Vec<Fixup>,
}

#[derive(Default)]
pub struct Image {
    pub text: Segment,
    pub data: Segment,
    pub zeroes: usize,
    pub alignment: usize,
    pub entry: i64,
    /// The functions of libc that the code calls. Their stubs follow the text, in this order.
    pub imports: Vec<String>,
    pub sizes: Vec<(String, usize)>,
}

/// Makes the error for a symbol or section that an [`Image`] cannot hold, from its name and a reason.
type Refuse<'a> = &'a dyn Fn(&str, &str) -> Error;

/// Each symbol that `object` lacks is taken for a function of libc, unless it is `outside_data`.
pub fn link(object: &[u8], outside_data: &[String], refuse: Refuse) -> Result<Image> {
    let file = File::parse(object)?;
    // No code refers to a start-up section, so the section would be left out silently.
    let hooks = [".init", ".preinit_array", ".fini", ".ctors", ".dtors"];
    let mut names = file.sections().filter_map(|section| section.name().ok());
    if let Some(name) = names.find(|name| hooks.iter().any(|hook| name.starts_with(hook))) {
        return Err(refuse(name, "is a section that runs code outside `main`"));
    }
    let entry = file.symbol_by_name(ENTRY).context("the object file has no entry point")?;
    let entry_section = entry.section_index().context("the entry point is not defined")?;
    let replacements = replacements(&file)?;
    let mut sections = reachable(&file, entry_section, &replacements)?;
    sections.sort_by_key(|section| std::cmp::Reverse(section.align()));

    let (image, places) = Default::default();
    let mut linker = Linker { file: &file, outside_data, refuse, image, places };
    for section in &sections {
        linker.place(section)?;
    }
    for (old, new) in &replacements {
        if let Some(&place) = linker.places.get(new) {
            linker.places.insert(*old, place);
        }
    }
    for section in &sections {
        for (offset, relocation) in section.relocations() {
            linker.relocate(linker.places[&section.index()], offset as usize, &relocation)?;
        }
    }
    linker.image.entry = linker.places[&entry_section].offset + entry.address() as i64;
    Ok(linker.image)
}

fn symbol_of<'a>(file: &'a File, relocation: &Relocation) -> Result<object::Symbol<'a, 'a>> {
    let RelocationTarget::Symbol(index) = relocation.target() else {
        bail!("a relocation has no symbol")
    };
    Ok(file.symbol_by_index(index)?)
}

/// For each function that is left out, the one that takes its place. Each has a section of its own.
fn replacements(file: &File) -> Result<HashMap<SectionIndex, SectionIndex>> {
    let Some(table) = file.symbol_by_name(REPLACEMENTS).and_then(|table| table.section_index())
    else {
        return Ok(HashMap::new());
    };
    let mut entries = Vec::from_iter(file.section_by_index(table)?.relocations());
    entries.sort_by_key(|(offset, _)| *offset);
    let mut functions = Vec::new();
    for (_, relocation) in &entries {
        let function = symbol_of(file, relocation)?.section_index();
        functions.push(function.context("a replaced function is not defined")?);
    }
    Ok(functions.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect())
}

fn reachable<'a>(
    file: &'a File,
    entry: SectionIndex,
    replacements: &HashMap<SectionIndex, SectionIndex>,
) -> Result<Vec<object::Section<'a, 'a>>> {
    let mut found = vec![entry];
    let mut sections = Vec::new();
    while let Some(&index) = found.get(sections.len()) {
        let section = file.section_by_index(index)?;
        for (_, relocation) in section.relocations() {
            let target = symbol_of(file, &relocation)?.section_index();
            let target = target.map(|target| *replacements.get(&target).unwrap_or(&target));
            found.extend(target.filter(|target| !found.contains(target)));
        }
        sections.push(section);
    }
    Ok(sections)
}

struct Linker<'a> {
    file: &'a File<'a>,
    outside_data: &'a [String],
    refuse: Refuse<'a>,
    image: Image,
    places: HashMap<SectionIndex, Address>,
}

impl Linker<'_> {
    fn segment(&mut self, part: Part) -> &mut Segment {
        if part == Part::Text { &mut self.image.text } else { &mut self.image.data }
    }

    fn place(&mut self, section: &object::Section) -> Result<()> {
        let part = match section.kind() {
            SectionKind::Text | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => {
                Part::Text
            }
            SectionKind::Data | SectionKind::ReadOnlyDataWithRel => Part::Data,
            SectionKind::UninitializedData => Part::Zeroes,
            _ => return Err((self.refuse)(section.name()?, "is a section of an unknown kind")),
        };
        let alignment = section.align().max(1) as usize;
        self.image.alignment = self.image.alignment.max(alignment);
        let offset;
        if part == Part::Zeroes {
            offset = self.image.zeroes.next_multiple_of(alignment);
            self.image.zeroes = offset + section.size() as usize;
        } else {
            let bytes = &mut self.segment(part).bytes;
            offset = bytes.len().next_multiple_of(alignment);
            bytes.resize(offset, 0);
            bytes.extend(section.data()?);
            let name = section.name()?;
            let symbol = name.find("._").map_or(name, |at| &name[at + 1..]);
            let title = format!("{:#}", rustc_demangle::demangle(symbol));
            self.image.sizes.push((title, section.size() as usize));
        }
        self.places.insert(section.index(), Address { part, offset: offset as i64 });
        Ok(())
    }

    fn address(&mut self, symbol: &object::Symbol) -> Result<Address> {
        if let Some(section) = symbol.section_index() {
            let Address { part, offset } = self.places[&section];
            return Ok(Address { part, offset: offset + symbol.address() as i64 });
        }
        // Precompiled `alloc` has clean-up code for unwinding, which nothing here starts.
        let name = symbol.name()?.replace("_Unwind_Resume", "abort");
        if self.outside_data.contains(&name) || !symbol.is_undefined() {
            return Err((self.refuse)(&name, "is data from outside the program"));
        }
        // The name goes into the C file as it is.
        if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err((self.refuse)(&name, "is not the name of a C function"));
        }
        let imports = &mut self.image.imports;
        let index = imports.iter().position(|known| *known == name).unwrap_or(imports.len());
        if index == imports.len() {
            imports.push(name);
        }
        let offset = self.image.text.bytes.len() + STUB * index;
        Ok(Address { part: Part::Text, offset: offset as i64 })
    }

    fn relocate(&mut self, section: Address, offset: usize, relocation: &Relocation) -> Result<()> {
        let at = section.offset as usize + offset;
        let symbol = symbol_of(self.file, relocation)?;
        let mut target = self.address(&symbol)?;
        let RelocationFlags::Elf { r_type } = relocation.flags() else {
            bail!("the object file is not ELF")
        };
        let is_relative = match r_type {
            elf::R_X86_64_64 if section.part == Part::Data => false,
            elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => true,
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                target = self.bypass_address_table(at, target);
                true
            }
            _ => return Err((self.refuse)(symbol.name()?, "has an unknown kind of relocation")),
        };
        target.offset += relocation.addend();
        let segment = self.segment(section.part);
        if is_relative && target.part == section.part {
            let distance = i32::try_from(target.offset - at as i64)?;
            segment.bytes[at..at + 4].copy_from_slice(&distance.to_le_bytes());
        } else {
            segment.fixups.push(Fixup { offset: at, target, is_relative });
        }
        Ok(())
    }

    /// The instruction that ends at `at` loads `target` from a table. As a linker would, this makes
    /// it use `target` directly, or else gives it a table entry. Returns what it now points to.
    fn bypass_address_table(&mut self, at: usize, target: Address) -> Address {
        const CALL: [u8; 2] = [0x67, 0xe8];
        const JUMP: [u8; 2] = [0x90, 0xe9];
        const LEA: u8 = 0x8d;
        let opcode = &mut self.image.text.bytes[at - 2..at];
        match *opcode {
            [0xff, 0x15] => opcode.copy_from_slice(&CALL),
            [0xff, 0x25] => opcode.copy_from_slice(&JUMP),
            [0x8b, _] => opcode[0] = LEA,
            _ => {
                let data = &mut self.image.data;
                let offset = data.bytes.len().next_multiple_of(8);
                data.bytes.resize(offset + 8, 0);
                data.fixups.push(Fixup { offset, target, is_relative: false });
                return Address { part: Part::Data, offset: offset as i64 };
            }
        }
        target
    }
}
