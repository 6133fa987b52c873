//! A problem's generator and brute force.

use crate::process::Scratch;
use crate::{Case, Problem, Report, Rng, Verdict, excerpt};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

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
    /// The size of case number `seed`. Sizes cycle, so a seed alone names an input.
    pub fn size_for(seed: u64, max_size: usize) -> usize {
        1 + (seed % max_size.max(1) as u64) as usize
    }

    pub fn input(&self, seed: u64, size: usize) -> String {
        (self.generate)(&mut Rng::with_seed(seed), size)
    }

    /// The first `count` inputs that `cargo stress` tries, each with the brute force's output.
    pub fn cases(&self, count: u64) -> impl Iterator<Item = (String, String)> {
        (0..count).map(|seed| {
            let input = self.input(seed, Model::size_for(seed, self.max_size));
            let expected = (self.brute_force)(&input);
            (input, expected)
        })
    }

    /// Judges a built solution on `count` cases, by the rules of the problem that it is named for.
    ///
    /// # Panics
    /// On the first case that fails.
    pub fn assert_agrees_with(&self, program: &str, count: u64) {
        let root = env::current_dir().expect("cargo runs tests in the workspace");
        let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
        let judge_all = || -> anyhow::Result<()> {
            let (mut problem, scratch) = (Problem::load(&root, &name)?, Scratch::new()?);
            let program = problem.current_program(&name, Some(Path::new(program)))?;
            problem.find_helpers_beside(&program)?;
            let case = Case::new(scratch.path(), "generated");
            for (seed, (input, expected)) in self.cases(count).enumerate() {
                fs::write(&case.input, &input)?;
                fs::write(&case.expected, expected)?;
                let mut command = Command::new(&program);
                command.env("RUST_BACKTRACE", "0");
                let report = problem.judge(command, &case)?;
                if report.verdict != Verdict::Accepted {
                    let (verdict, input) = (report.verdict, excerpt("input", input.as_bytes()));
                    let finding = problem.finding_under_test(&program, &case, &report);
                    panic!("{verdict} on seed {seed}\n{input}{}{finding}", report.details());
                }
            }
            Ok(())
        };
        judge_all().unwrap_or_else(|error| panic!("{error:#}"));
    }

    /// The `main` of the program through which `cargo stress` reaches a model.
    pub fn serve(&self) -> anyhow::Result<()> {
        let arguments: Vec<String> = env::args().skip(1).collect();
        let answer = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["generate", seed, size] => self.input(seed.parse()?, size.parse()?),
            ["brute-force"] => (self.brute_force)(&io::read_to_string(io::stdin())?),
            ["max-size"] => self.max_size.to_string(),
            [job @ ("inputs" | "cases"), folder, max_size, ref seeds @ ..] => {
                return self.write(Path::new(folder), max_size.parse()?, seeds, job == "cases");
            }
            _ => anyhow::bail!(
                "usage: generate SEED SIZE | brute-force | max-size | (inputs | cases) FOLDER MAX_SIZE SEED..."
            ),
        };
        Ok(io::stdout().write_all(answer.as_bytes())?)
    }

    /// Writes `SEED.in`, and maybe `SEED.out`, for each seed. No file is ever seen half written.
    fn write(
        &self,
        folder: &Path,
        max_size: usize,
        seeds: &[&str],
        with_answers: bool,
    ) -> anyhow::Result<()> {
        let pending = folder.join("pending");
        let write = |path: &Path, text: &str| {
            fs::write(&pending, text).and_then(|()| fs::rename(&pending, path))
        };
        for name in seeds {
            let (case, seed) = (Case::new(folder, name), name.parse()?);
            let input = self.input(seed, Model::size_for(seed, max_size));
            write(&case.input, &input)?;
            if with_answers {
                write(&case.expected, &(self.brute_force)(&input))?;
            }
        }
        Ok(())
    }
}
