//! Building all the programs that take part in a stress test.

use super::Arguments;
use super::oracle::{Oracle, Trial};
use super::rig::{Generator, Rig};
use anyhow::{Context, Result, bail, ensure};
use judge::process::{self, Limits};
use judge::{CommandLine, Problem, Program, one_line};
use project::{Profile, Solution};
use std::num::NonZeroUsize;
use std::{env, thread};

/// The largest size for a generator that is not the problem's own, and so does not say.
const DEFAULT_MAX_SIZE: usize = 20;
/// Each worker may run a solution up to its memory limit.
const MOST_WORKERS: usize = 4;

impl Arguments {
    /// Returns `None` if the solution does not compile.
    pub(super) fn rig(&self, solution: Solution) -> Result<Option<Rig>> {
        let mut problem = solution.problem_on(self.site.as_deref())?;
        let rival = self.rival(solution, &problem)?;
        let Some(program) = build(solution)? else { return Ok(None) };
        let checked =
            solution.checked()?.context("the build with the checks on does not compile")?;
        solution.build_helpers(&mut problem, Profile::Release)?;

        let needs_brute_force = self.against.is_none() && self.size.is_none();
        let mut model = None;
        // The builds above have brought the lock file up to date, which the model is built by.
        if (needs_brute_force || self.generator.is_none())
            && let Some(build) = solution.compile_model()?
        {
            anstream::eprint!("{}", build.diagnostics.errors.concat());
            ensure!(build.program.is_some(), "tests/{}.rs does not compile", solution.name);
            model = build.program;
        }
        let users = |text: &str| CommandLine::parse(text, &env::current_dir()?);
        let oracle = match (rival, &self.against) {
            (Some(rival), _) => {
                Some(as_oracle(rival)?.with_context(|| format!("{} does not compile", rival.id))?)
            }
            (None, Some(text)) => Some(Oracle::Command(one_line(text), users(text)?)),
            (None, None) => model.clone().filter(|_| needs_brute_force).map(Oracle::BruteForce),
        };
        let oracle = self.vetted(oracle, solution, &problem)?;
        let helpers = problem.settings.helpers().len();
        ensure!(
            !needs_brute_force || oracle.is_some() || helpers > 0,
            missing(solution, "brute force", "--against")
        );
        let (generator, own_max_size, largest_size) = match (&self.generator, model) {
            (Some(text), _) => (Generator::Command(users(text)?), DEFAULT_MAX_SIZE, 0),
            (None, Some(model)) => {
                let sizes = CommandLine::new(&model, &["sizes"]).command();
                let run = process::run_trusted(sizes, None, Limits::GENEROUS)?;
                let sizes = str::from_utf8(&run.stdout)?.split_once(' ');
                let (small, largest) = sizes.with_context(|| run.summary(Limits::GENEROUS))?;
                (Generator::Model(model), small.parse()?, largest.parse()?)
            }
            (None, None) => bail!(missing(solution, "generator", "--gen")),
        };

        // A command of the user's may keep files in its folder, and a run beside it would spoil a time.
        let must_run_alone = matches!(generator, Generator::Command(_))
            || matches!(oracle, Some(Oracle::Command(..)))
            || helpers > problem.settings.helper_binaries().len()
            || self.size.is_some();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Some(Rig {
            problem,
            solution: program.holding(true),
            checked,
            generator,
            oracle,
            has_empty_answers: helpers > 0,
            max_size: self.max_size.map_or(own_max_size, NonZeroUsize::get).max(1),
            largest_size: (largest_size > 0).then_some(largest_size),
            workers: if must_run_alone { 1 } else { cores.min(MOST_WORKERS) },
            tried: Default::default(),
        }))
    }

    /// `oracle`, unless it is wrong on a sample. A binary such as `NAME_slow` that passes the
    /// samples takes the place of a brute force that does not.
    fn vetted(
        &self,
        oracle: Option<Oracle>,
        solution: Solution,
        problem: &Problem,
    ) -> Result<Option<Oracle>> {
        if problem.settings.interactor.is_some() {
            return Ok(oracle);
        }
        let trial = oracle.as_ref().map_or(Ok(Trial::Untested), |it| it.try_on_samples(problem))?;
        if trial != Trial::Passed && self.against.is_none() && self.size.is_none() {
            for binary in solution.project.solutions().filter(|it| it.serves(solution)) {
                let Some(other) = as_oracle(binary)? else { continue };
                if other.try_on_samples(problem)? == Trial::Passed {
                    let (id, name) = (binary.id, solution.name);
                    eprintln!(
                        "taking {id} as the brute force, since tests/{name}.rs has none that passes the samples"
                    );
                    return Ok(Some(other));
                }
            }
        }
        match (&oracle, trial) {
            (Some(oracle), Trial::WrongOn(sample)) => {
                bail!(
                    "{oracle} is wrong on the sample {sample}, so it cannot judge {}",
                    solution.id
                )
            }
            (Some(oracle), Trial::Untested)
                if !solution.is_bare() && problem.settings.checker.is_none() =>
            {
                crate::warn(&format!("{oracle} has answered no sample, so it may be wrong itself"));
            }
            _ => {}
        }
        Ok(oracle)
    }

    /// The other solution that `--against` names, unless it is a command.
    fn rival<'a>(&self, solution: Solution<'a>, problem: &Problem) -> Result<Option<Solution<'a>>> {
        let Some(text) = self.against.as_deref() else { return Ok(None) };
        let is_word = !project::is_path(text) && !text.contains([' ', '"', '\'']);
        let is_installed = || judge::find_program(text).is_some();
        let is_source = text.ends_with(".rs");
        let rival = match solution.project.solution(text) {
            Ok(rival) if is_word || is_source => rival,
            Err(fault) if is_word && !is_installed() => return Err(fault.context("--against")),
            _ => return Ok(None),
        };
        let id = solution.id;
        ensure!(rival.id != id, "--against needs another solution than {id} itself");
        let has_interactor = problem.settings.interactor.is_some();
        ensure!(!has_interactor, "{id} has an interactor, which judges it without --against");
        Ok(Some(rival))
    }
}

fn missing(solution: Solution, part: &str, flag: &str) -> String {
    let name = solution.id;
    if solution.has_judge_crate() {
        return format!(
            "{name} has no {part}: run `cargo scaffold {name} --stress`, or pass {flag}"
        );
    }
    format!(
        "{name} has no {part}: pass {flag}; a model in Rust needs the crate judge, so for that run \
         `cargo add --dev judge --git URL` with the URL that you installed from"
    )
}

fn as_oracle(solution: Solution) -> Result<Option<Oracle>> {
    Ok(build(solution)?.map(|program| Oracle::Solution(solution.id.to_owned(), program)))
}

/// The release build of `solution`, or `None` if it does not compile.
fn build(solution: Solution) -> Result<Option<Program>> {
    let build = solution.compile(Profile::Release)?;
    anstream::eprint!("{}", build.diagnostics.in_full());
    Ok(build.program.as_deref().map(Program::new))
}
