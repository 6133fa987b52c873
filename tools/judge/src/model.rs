//! A problem's generator and brute force.

use crate::process::Scratch;
use crate::{Case, Rng, UnderTest, Verdict, excerpt};
use anyhow::{Result, bail};
use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

/// Up to this largest size, every size is small, and all are tried equally often.
const LONGEST_CYCLE: u64 = 200;

/// What names a generated input.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub seed: u64,
    pub size: usize,
}

impl Draw {
    /// Case `index` of `count`. Whatever the count, the sizes reach `max_size`.
    pub fn nth(first_seed: u64, index: u64, count: u64, max_size: usize) -> Draw {
        let (seed, largest) = (first_seed.wrapping_add(index), max_size.max(1) as u64);
        if largest <= count.min(LONGEST_CYCLE) {
            return Draw { seed, size: 1 + (seed % largest) as usize };
        }
        // Half of the cases stay below the fourth root of the largest size.
        let progress = (index + 1) as f64 / count as f64;
        Draw { seed, size: (largest as f64).powf(progress * progress).round() as usize }
    }

    pub fn case_in(self, folder: &Path) -> Case {
        Case::new(folder, &format!("{}-{}", self.seed, self.size))
    }
}

/// What `tests/<problem>.rs` declares as `pub const MODEL`.
pub struct Model {
    /// A valid input that grows with the size, which is at least 1.
    pub generate: fn(&mut Rng, usize) -> String,
    /// The right output for an input, found the plain way. It may be empty where a checker or an
    /// interactor needs no answer.
    pub brute_force: fn(&str) -> String,
    /// The largest size that the brute force answers in a few milliseconds.
    pub max_size: usize,
}

impl Model {
    pub fn input(&self, seed: u64, size: usize) -> String {
        (self.generate)(&mut Rng::with_seed(seed), size)
    }

    /// The first `count` inputs that `cargo stress` tries, each with the brute force's output.
    pub fn cases(&self, count: u64) -> impl Iterator<Item = (String, String)> {
        (0..count).map(move |index| {
            let Draw { seed, size } = Draw::nth(0, index, count, self.max_size);
            let input = self.input(seed, size);
            let expected = (self.brute_force)(&input);
            (input, expected)
        })
    }

    /// Judges a built solution on `count` cases, by the rules of the problem that it is named for.
    ///
    /// # Panics
    /// On the first case that fails.
    pub fn assert_agrees_with(&self, program: &str, count: u64) {
        let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
        let judge_all = || -> Result<()> {
            let (under_test, scratch) = (UnderTest::load(&name)?, Scratch::new()?);
            let case = Case::new(scratch.path(), "generated");
            for (seed, (input, expected)) in self.cases(count).enumerate() {
                fs::write(&case.input, &input)?;
                fs::write(&case.expected, expected)?;
                let report = under_test.judge(&case)?;
                if report.verdict != Verdict::Accepted {
                    let input = excerpt("input", input.as_bytes());
                    bail!("{} on seed {seed}\n{input}{}", report.verdict, report.details());
                }
            }
            Ok(())
        };
        judge_all().unwrap_or_else(|error| panic!("{error:#}"));
    }

    /// The `main` of the program through which `cargo stress` reaches a model.
    pub fn serve(&self, largest_size: usize) -> Result<()> {
        let arguments: Vec<String> = env::args().skip(1).collect();
        let answer = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["generate", seed, size] => self.input(seed.parse()?, size.parse()?),
            ["brute-force"] => (self.brute_force)(&io::read_to_string(io::stdin())?),
            ["sizes"] => format!("{} {largest_size}", self.max_size),
            [job @ ("inputs" | "cases"), folder, ref draws @ ..] => {
                return self.write(Path::new(folder), draws, job == "cases");
            }
            _ => bail!(
                "usage: generate SEED SIZE | brute-force | sizes | (inputs | cases) FOLDER (SEED SIZE)..."
            ),
        };
        Ok(io::stdout().write_all(answer.as_bytes())?)
    }

    /// Writes the input, and maybe the answer, of each draw. No file is ever seen half written.
    fn write(&self, folder: &Path, draws: &[&str], with_answers: bool) -> Result<()> {
        let pending = folder.join("pending");
        let write = |path: &Path, text: &str| {
            fs::write(&pending, text).and_then(|()| fs::rename(&pending, path))
        };
        for pair in draws.chunks_exact(2) {
            let draw = Draw { seed: pair[0].parse()?, size: pair[1].parse()? };
            let (case, input) = (draw.case_in(folder), self.input(draw.seed, draw.size));
            write(&case.input, &input)?;
            if with_answers {
                write(&case.expected, &(self.brute_force)(&input))?;
            }
        }
        Ok(())
    }
}
