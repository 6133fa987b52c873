//! Calls what `mini_std` offers and prints each result. The input's first line is a topic and a seed.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::io::{self, prelude::*, BufReader, BufWriter, Error, ErrorKind, IsTerminal, LineWriter};
use std::process::{self, ExitCode};
use std::sync::{LazyLock, Mutex, Once, OnceLock};
use std::thread::Builder;
use std::time::{Duration, Instant};

struct Rng(u64);

impl Rng {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed ^ mixed >> 29
    }

    fn below(&mut self, end: usize) -> usize {
        self.next() as usize % end
    }

    /// Short, or near the size of a buffer.
    fn length(&mut self) -> usize {
        [0, 0, 0, 0, 0, 1020, 8188, 70_000][self.below(8)] + self.below(9)
    }

    fn text(&mut self, length: usize) -> Vec<u8> {
        let line = [3, 20, 3000][self.below(3)];
        let byte = |_| if self.below(line) == 0 { b'\n' } else { b"abc\r"[self.below(4)] };
        (0..length).map(byte).collect()
    }
}

macro_rules! floats {
    ($rng:ident, $type:ident) => {
        let edges = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.5, 0.49999999999999994, 3375.0];
        let limits = [$type::MAX, $type::MIN_POSITIVE / 3.0, $type::INFINITY, $type::NAN];
        let mut value = || match $rng.below(6) {
            0 => edges[$rng.below(edges.len())],
            1 => limits[$rng.below(4)] * [1.0, -1.0][$rng.below(2)],
            2 => $type::from_bits($rng.next() as _),
            3 => $rng.below(200_000).pow(3) as $type,
            4 => $rng.below(2001) as $type / 1000.0 - 1.0,
            _ => $rng.below(20_000) as $type / 64.0 - 150.0,
        };
        // Rust leaves the bits of a NaN open.
        let bits = |x: $type| if x.is_nan() { 1 } else { x.to_bits() };
        for _ in 0..3000 {
            let (x, y, z) = (value(), value(), value());
            let n = (z as i32).clamp(-70, 70);
            let results = [
                [x.floor(), x.ceil(), x.round(), x.round_ties_even(), x.trunc(), x.fract()],
                [x.sqrt(), x.cbrt(), x.hypot(y), x.mul_add(y, z), x.powf(y), x.powi(n)],
                [x.exp(), x.exp2(), x.exp_m1(), x.ln(), x.ln_1p(), x.log2()],
                [x.log10(), x.log(y), x.sin(), x.cos(), x.tan(), x.asin()],
                [x.acos(), x.atan(), x.atan2(y), x.sinh(), x.cosh(), x.tanh()],
                [x.sin_cos().0, x.sin_cos().1, x.rem_euclid(y), x.div_euclid(y), x % y, x.powi(2)],
                [x.powi(7), x.powi(-3), x.powf(2.0), x.powf(-1.0), x as i128 as _, x as u128 as _],
            ];
            println!("{:x?}: {:x?}", [x, y, z].map(bits), results.map(|row| row.map(bits)));
        }
    };
}

fn hashes(rng: &mut Rng) {
    let mut hasher = DefaultHasher::new();
    for _ in 0..500 {
        let (number, length) = (rng.next(), rng.below(30));
        match rng.below(5) {
            0 => (number as u8, number as u16, number as i32, number).hash(&mut hasher),
            1 => (u128::from(number) << 40, number as usize, 'é', true).hash(&mut hasher),
            2 => String::from_utf8(rng.text(length)).unwrap().hash(&mut hasher),
            3 => vec![Some(number); length].hash(&mut hasher),
            _ => hasher = DefaultHasher::default(),
        }
        println!("{:x}", hasher.clone().finish());
    }
    let mut map: HashMap<usize, usize, BuildHasherDefault<DefaultHasher>> = HashMap::default();
    let mut set = HashSet::new();
    for step in 0..2000 {
        let key = rng.below(200);
        match rng.below(3) {
            0 => println!("{:?} {}", map.insert(key, step), set.insert(key)),
            1 => println!("{:?} {}", map.remove(&key), set.remove(&key)),
            _ => println!("{} {}", map.entry(key).or_default(), set.len()),
        }
    }
}

/// Reports each call, and is at times short, interrupted or broken.
struct Moody(Rng);

impl Moody {
    fn count(&mut self, wanted: usize) -> io::Result<usize> {
        match self.0.below(40) {
            0 => Ok(0),
            1 => Err(Error::other("broken")),
            2..=5 => Err(ErrorKind::Interrupted.into()),
            6..=20 => Ok(wanted.min(1 + self.0.below(12))),
            _ => Ok(wanted),
        }
    }
}

impl Write for Moody {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        print!("[{} {:x}]", bytes.len(), digest(bytes));
        self.count(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        print!("[flush]");
        Ok(())
    }
}

fn digest(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

fn write_something(writer: &mut dyn Write, rng: &mut Rng) -> io::Result<usize> {
    let length = if rng.below(4) == 0 { rng.length() } else { rng.below(30) };
    let text = rng.text(length);
    match rng.below(13) {
        0 => writer.flush().map(|()| 0),
        1..=4 => writer.write(&text),
        5..=8 => writer.write_all(&text).map(|()| 0),
        _ => writeln!(writer, "{length:>7} {}", String::from_utf8_lossy(&text)).map(|()| 0),
    }
}

fn writers(rng: &mut Rng) {
    for capacity in [0, 1, 8, 16, 100] {
        let mut moody = || Moody(Rng(rng.next()));
        let all: [Box<dyn Write>; 5] = [
            Box::new(moody()),
            Box::new(BufWriter::new(moody())),
            Box::new(LineWriter::new(moody())),
            Box::new(BufWriter::with_capacity(capacity, moody())),
            Box::new(LineWriter::with_capacity(capacity, moody())),
        ];
        for mut writer in all {
            (0..60).for_each(|_| println!("{:?}", write_something(&mut writer, rng)));
        }
    }
    let mut held = BufWriter::new(Vec::new());
    write!(held, "held").unwrap();
    held.get_mut().push(b'>');
    println!("{:?} {:?}", held.get_ref().clone(), held.into_inner().unwrap());
}

/// Several writers on one stdout, whose order shows when each one empties.
fn order(rng: &mut Rng) {
    let mut all: [Box<dyn Write>; 6] = [
        Box::new(io::stdout()),
        Box::new(io::stdout().lock()),
        Box::new(BufWriter::new(io::stdout())),
        Box::new(BufWriter::with_capacity(50, io::stdout().lock())),
        Box::new(BufWriter::with_capacity(99, BufWriter::new(io::stdout()))),
        Box::new(LineWriter::new(io::stdout())),
    ];
    for _ in 0..1500 {
        let count = write_something(&mut all[rng.below(6)], rng).unwrap();
        print!("{count}");
        if rng.below(9) == 0 {
            println!();
            print!("unfinished");
            eprintln!("stderr");
        }
    }
}

/// A source in which each byte has one place, however much a call asks for.
struct Halting(Vec<u8>, usize);

impl Read for Halting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 += 1;
        if self.1 % 3 == 0 {
            return Err(ErrorKind::Interrupted.into());
        }
        let count = (&self.0[..]).read(buffer)?;
        Ok(self.0.drain(..count).count())
    }
}

fn read_something(mut reader: &mut dyn BufRead, rng: &mut Rng) {
    let (mut bytes, mut text) = (vec![0; rng.length()], String::from("é"));
    let result = match rng.below(8) {
        0 => reader.read(&mut bytes),
        1 => reader.read_exact(&mut bytes).map(|()| 0).inspect_err(|_| bytes.clear()),
        2 => reader.read_until(b'a', &mut bytes),
        3 => reader.read_line(&mut text),
        4 => reader.fill_buf().map(<[u8]>::len).inspect(|&count| reader.consume(count / 3)),
        5 => (&mut reader).lines().next().transpose().map(|line| line.map_or(9999, |it| it.len())),
        6 => (&mut reader).split(b'b').next().transpose().map(|it| it.map_or(9999, |it| it.len())),
        _ => reader.bytes().next().transpose().map(|byte| byte.map_or(9999, usize::from)),
    };
    println!("{result:?} {:x} {:x}", digest(&bytes), digest(text.as_bytes()));
}

fn readers(rng: &mut Rng) {
    for round in 0..24 {
        let length = [0, 40, 100_000][round % 3];
        let mut text = rng.text(length);
        (0..length / 40 * (round % 2)).for_each(|_| text[rng.below(length)] = 0xff);
        let all: [Box<dyn BufRead>; 4] = [
            Box::new(&text[..]),
            Box::new(io::empty()),
            Box::new(BufReader::new(Halting(text.clone(), 0))),
            Box::new(BufReader::with_capacity(7, &text[..])),
        ];
        for mut reader in all {
            (0..12).for_each(|_| read_something(&mut reader, rng));
            println!("{:?}", io::read_to_string(&mut reader).map(|rest| digest(rest.as_bytes())));
            println!("{:?}", reader.read_to_end(&mut Vec::new()));
        }
    }
}

/// What a reader has read ahead is lost to the others.
fn input(rng: &mut Rng) {
    let mut kept = BufReader::new(io::stdin());
    for _ in 0..60 {
        match rng.below(3) {
            0 => read_something(&mut io::stdin().lock(), rng),
            1 => read_something(&mut BufReader::new(io::stdin().lock()), rng),
            _ => read_something(&mut kept, rng),
        }
    }
    io::stdin().read_exact(&mut [0; 8192]).unwrap();
    println!("{:?}", io::stdin().lines().next());
    println!("{:?}", [(); 3].map(|()| io::stdin().read(&mut vec![0; 1 << 22])));
    println!("{} {}", io::stdin().is_terminal(), io::stdout().is_terminal());
}

fn errors() {
    use ErrorKind::*;
    let kinds =
        [Interrupted, Other, InvalidInput, BrokenPipe, UnexpectedEof, InvalidData, WriteZero];
    let mut all = Vec::from(kinds.map(Error::from));
    all.push(Error::new(InvalidInput, "mine"));
    all.push(Error::other("x".parse::<u8>().unwrap_err()));
    all.extend((&[][..]).read_exact(&mut [0]).err());
    for error in all {
        println!("{error:>30} {error:?} {:?} {}", error.kind(), error.to_string());
    }
}

fn cells() {
    static ONCE: Once = Once::new();
    static LAZY: LazyLock<u8> = LazyLock::new(|| black_box(4));
    let (set, lock) = (OnceLock::new(), Mutex::new(vec![1]));
    println!("{set:?}");
    println!("{:?} {:?} {} {set:?}", set.set(1), set.set(2), set.get_or_init(|| 3));
    lock.lock().unwrap().push(*LAZY);
    println!("{lock:?}");
    println!("{:?} {lock:?}", lock.lock().unwrap());
    (0..2).for_each(|call| ONCE.call_once(|| println!("call {call}")));
    let (start, step) = (Instant::now(), Duration::from_millis(1500));
    println!("{:?} {:?} {}", (start + step) - start, start - (start + step), start < start + step);
    // The temporaries of `println!` end with it, even as the last expression of a block.
    ({ println!("{}", Loud("temporary").0) }, println!("after"));
}

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("dropped {} at {}", self.0, PLAIN.get());
        if self.0 == "first" {
            LATE.with(|_| ());
        }
    }
}

thread_local! {
    static FIRST: RefCell<Loud> = RefCell::new(Loud("first"));
    static SECOND: Loud = const { Loud("second") };
    static LATE: Loud = Loud("late");
    static UNUSED: Loud = Loud("unused");
    static PLAIN: Cell<u32> = { println!("initialised"); Cell::new(1) };
    static LARGE: RefCell<[u64; 2_000_000]> = const { RefCell::new([0; 2_000_000]) };
}

fn locals() {
    FIRST.with_borrow(|_| PLAIN.set(5));
    SECOND.with(|_| ());
    print!("unfinished ");
}

fn depth(levels: u64) -> u64 {
    let frame = black_box([levels; 8]);
    if levels == 0 {
        0
    } else {
        depth(levels - 1) + black_box(&frame)[1] % 2
    }
}

fn threads() -> io::Result<()> {
    locals();
    let outer = Builder::new().name("outer".into()).stack_size(1 << 28).spawn(|| {
        FIRST.with_borrow_mut(|loud| loud.0 = "the thread's");
        Builder::new().spawn(locals).unwrap().join().unwrap();
        (depth(400_000), PLAIN.get())
    })?;
    let result = outer.join().expect("no panic");
    println!("{result:?} {} {}", PLAIN.get(), FIRST.with_borrow(|loud| loud.0));
    Ok(())
}

fn main() -> ExitCode {
    let mut head = String::new();
    io::stdin().read_line(&mut head).unwrap();
    let (topic, seed) = head.trim().split_once(' ').unwrap();
    let rng = &mut Rng(seed.parse().unwrap());
    match topic {
        "f64" => {
            floats!(rng, f64);
        }
        "f32" => {
            floats!(rng, f32);
        }
        "hashes" => hashes(rng),
        "writers" => writers(rng),
        "order" => order(rng),
        "readers" => readers(rng),
        "input" => input(rng),
        "errors" => errors(),
        "cells" => cells(),
        "locals" => locals(),
        "large" => println!("{}", LARGE.with_borrow(|large| black_box(large)[5])),
        "threads" => threads().unwrap(),
        ending => {
            let (mut older, mut newer) =
                (BufWriter::new(io::stdout()), BufWriter::new(io::stdout()));
            write!(older, "older").and(write!(newer, "newer")).unwrap();
            print!("whole\nunfinished");
            match ending {
                "panic" => panic!(),
                "abort" => process::abort(),
                "exit" => (locals(), process::exit(3)).0,
                _ => return ExitCode::from(4),
            }
        }
    }
    ExitCode::SUCCESS
}
