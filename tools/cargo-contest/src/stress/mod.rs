//! `cargo stress`: looking for a small input on which the solution fails.

mod failure;
pub mod flags;
mod model_program;
mod rig;

use crate::explanation::Explainer;
use crate::report::badge;
use anyhow::{Context, Result, bail, ensure};
use failure::Failure;
use judge::process::{self, Limits, Scratch};
use judge::{CommandLine, Problem, excerpt, one_line};
use project::{Profile, Progress, Project, Solution};
use rig::{Generator, Oracle, Rig};
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs, thread};

/// The largest size for a generator that is not the problem's own, and so does not say.
const DEFAULT_MAX_SIZE: usize = 20;
/// Each worker may run a solution up to its memory limit.
const MOST_WORKERS: usize = 4;

pub struct Options {
    /// The problem. If there is none, the solution saved last is taken.
    pub name: Option<String>,
    pub first_seed: u64,
    pub cases: u64,
    pub against: Option<String>,
    pub generator: Option<String>,
    pub max_size: Option<usize>,
    pub save: bool,
}

impl Options {
    /// Returns whether all cases passed.
    pub fn run(&self) -> Result<bool> {
        let project = Project::find()?;
        let solution = project.named_or_saved_last(self.name.as_deref())?;
        let mut out = anstream::stdout();
        let programs = Scratch::new()?;
        let Some(rig) = self.rig(&project, solution, &programs)? else {
            writeln!(out, "{} {} does not compile", badge("CE", false), solution.id)?;
            return Ok(false);
        };
        let found = {
            let _progress = Progress::start(format!("trying {} cases", self.cases));
            rig.search(self.first_seed, self.cases)?
        };
        let Some(failure) = found else {
            let settings = &rig.problem.settings;
            let how = match (&settings.interactor, &settings.checker, &rig.oracle) {
                (None, None, Some(oracle)) => format!("agree with {oracle}"),
                (None, ..) => "pass the checker".to_owned(),
                (Some(_), ..) => "pass the interactor".to_owned(),
            };
            writeln!(out, "{} {} cases {how}", badge("AC", true), self.cases)?;
            return Ok(true);
        };
        let failure = {
            let _progress = Progress::start("looking for a smaller input");
            rig.shrink(failure)?
        };
        let Failure { seed, input, headline, details, .. } = &failure;
        writeln!(out, "{headline} on seed {seed} ({} bytes of input)", input.len())?;
        write!(out, "{}{details}", excerpt("input", input))?;
        let explainer = Explainer::new(&project, solution, Profile::Checked);
        write!(out, "{}", rig.explain(&failure, explainer)?)?;
        writeln!(out, "to repeat it, add: --seed {seed} --cases 1")?;
        if self.save {
            let (case, answer) = rig.save(&failure)?;
            writeln!(out, "saved {} with {answer}", project.relative(&case.input).display())?;
        }
        Ok(false)
    }

    /// Builds all that takes part. Returns `None` if the solution does not compile.
    fn rig(&self, project: &Project, solution: Solution, folder: &Scratch) -> Result<Option<Rig>> {
        let (name, mut problem) = (solution.id, solution.problem()?);
        let rival = self.rival(project, solution, &problem)?;
        let Some(program) = build(project, solution, folder, "solution")? else {
            return Ok(None);
        };
        project.build_helpers(solution, &mut problem, Profile::Checked)?;

        // Those builds have brought the lock file up to date, which the model is built by.
        let needs_model = self.against.is_none() || self.generator.is_none() || self.save;
        let model = if needs_model { model_program::build(project, solution)? } else { None };
        let users = |text: &str| CommandLine::parse(text, &env::current_dir()?);
        let missing = |part: &str, flag: &str| {
            if model_program::has_judge_crate(solution) {
                format!(
                    "{name} has no {part}: run `cargo scaffold {name} --stress`, or pass {flag}"
                )
            } else {
                format!(
                    "{name} has no {part}: pass {flag}; a model in Rust needs the crate judge, so for \
                     that run `cargo add --dev judge --git URL` with the URL that you installed from"
                )
            }
        };
        let helpers = problem.settings.checker.iter().chain(&problem.settings.interactor).count();
        ensure!(
            self.against.is_some() || model.is_some() || helpers > 0,
            missing("brute force", "--against")
        );
        let (generator, own_max_size) = match (&self.generator, &model) {
            (Some(text), _) => (Generator::Command(users(text)?), DEFAULT_MAX_SIZE),
            (None, Some(model)) => {
                let run =
                    process::run_trusted(CommandLine::new(model, &["max-size"]).command(), None)?;
                ensure!(run.ending.is_success(), run.summary(Limits::GENEROUS));
                (Generator::Model(model.clone()), String::from_utf8(run.stdout)?.parse()?)
            }
            (None, None) => bail!(missing("generator", "--gen")),
        };

        let oracle = match (rival, &self.against) {
            (Some(rival), _) => {
                let program = build(project, rival, folder, "rival")?;
                let program = program.with_context(|| format!("{} does not compile", rival.id))?;
                Some(Oracle::Solution(rival.id.to_owned(), program))
            }
            (None, Some(text)) => Some(Oracle::Command(one_line(text), users(text)?)),
            (None, None) => model.clone().map(Oracle::BruteForce),
        };
        // A command of the user's may keep files in its folder, so only one runs at a time.
        let has_commands = matches!(generator, Generator::Command(_))
            || matches!(oracle, Some(Oracle::Command(..)))
            || helpers > problem.settings.helper_binaries().len();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Some(Rig {
            problem,
            solution: program,
            generator,
            oracle,
            brute_force: model.map(Oracle::BruteForce),
            max_size: self.max_size.unwrap_or(own_max_size).max(1),
            workers: if has_commands { 1 } else { cores.min(MOST_WORKERS) },
        }))
    }

    /// The other solution that `--against` names, unless it is a command.
    fn rival<'a>(
        &self,
        project: &'a Project,
        solution: Solution,
        problem: &Problem,
    ) -> Result<Option<Solution<'a>>> {
        let Some(text) = self.against.as_deref() else { return Ok(None) };
        let is_word = !project::is_path(text) && !text.contains([' ', '"', '\'']);
        let is_installed = || judge::find_program(text).is_some();
        let is_source = text.ends_with(".rs");
        let rival = match project.solution(text) {
            Ok(rival) if is_word || is_source => rival,
            Err(fault) if is_word && !is_installed() => return Err(fault.context("--against")),
            _ => return Ok(None),
        };
        ensure!(
            rival.id != solution.id,
            "--against needs another solution than {} itself",
            rival.id
        );
        ensure!(
            problem.settings.interactor.is_none(),
            "{} has an interactor, which judges it without --against",
            solution.id
        );
        Ok(Some(rival))
    }
}

/// Builds `solution` with the checks on, which turn a silent overflow into a crash that a search can
/// find. Returns `None` if it does not compile.
///
/// The program is a copy in `folder`, named `role`. The original could be replaced during the
/// search, by a save in `cargo round` or by a rival of the same name in another package.
fn build(
    project: &Project,
    solution: Solution,
    folder: &Scratch,
    role: &str,
) -> Result<Option<PathBuf>> {
    let build = project.compile(&[solution], Profile::Checked)?;
    anstream::eprint!("{}", build.diagnostics.in_full());
    let Some(program) = build.program(solution.target) else { return Ok(None) };
    let copy = folder.path().join(role).with_extension(env::consts::EXE_EXTENSION);
    fs::copy(program, &copy).with_context(|| format!("cannot copy {}", program.display()))?;
    Ok(Some(copy))
}
