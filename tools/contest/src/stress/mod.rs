//! `cargo stress`: looking for a small input on which the solution fails.

mod model_program;
mod rig;

use crate::report::badge;
use anyhow::{Context, Result, bail, ensure};
use judge::process::{self, Limits};
use judge::{CommandLine, Problem, excerpt, one_line};
use rig::{Failure, Generator, Oracle, Rig};
use std::io::Write;
use std::{env, thread};
use workspace::{Progress, Solution, Workspace};

/// For a generator that is not the problem's own, and so does not say.
const DEFAULT_MAX_SIZE: usize = 20;
/// Each may run a solution up to its memory limit.
const MOST_WORKERS: usize = 4;

pub struct Options {
    /// The solution saved last if there is none.
    pub name: Option<String>,
    pub first_seed: u64,
    pub cases: u64,
    pub against: Option<String>,
    pub generator: Option<String>,
    pub max_size: Option<usize>,
    pub save: bool,
}

impl Options {
    /// Whether all cases passed.
    pub fn run(&self) -> Result<bool> {
        let workspace = Workspace::find()?;
        let solution = workspace.named_or_saved_last(self.name.as_deref())?;
        let mut out = anstream::stdout();
        let Some(rig) = self.rig(&workspace, solution)? else {
            writeln!(out, "{} {} does not compile", badge("CE", false), solution.name)?;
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
        writeln!(out, "to repeat it, add: --seed {seed} --cases 1")?;
        if self.save {
            let (case, answer) = rig.save(&failure)?;
            writeln!(out, "saved {} with {answer}", workspace.relative(&case.input).display())?;
        }
        Ok(false)
    }

    /// `None` if the solution does not compile.
    fn rig(&self, workspace: &Workspace, solution: Solution) -> Result<Option<Rig>> {
        let (name, mut problem) = (solution.name, solution.problem()?);
        let rival = self.rival(workspace, &problem)?;
        // The checked build turns a silent overflow into a crash that this can find.
        let names: Vec<&str> = [name].into_iter().chain(rival).collect();
        let programs = workspace.build(&names, "dev")?;
        let Some(program) = programs.get(name) else { return Ok(None) };
        problem.build_helpers(|names| workspace.build(names, "dev"))?;

        // That has brought the lock file up to date, which the model is built by.
        let needs_model = self.against.is_none() || self.generator.is_none() || self.save;
        let model = if needs_model { model_program::build(workspace, solution)? } else { None };
        let users = |text: &str| CommandLine::parse(text, &env::current_dir()?);
        let missing = |part: &str, flag: &str| {
            format!("{name} has no {part}: run `cargo scaffold {name} --stress`, or pass {flag}")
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
                let program =
                    programs.get(rival).with_context(|| format!("{rival} does not compile"))?;
                Some(Oracle::Solution(rival.to_owned(), program.clone()))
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
            solution: program.clone(),
            generator,
            oracle,
            brute_force: model.map(Oracle::BruteForce),
            max_size: self.max_size.unwrap_or(own_max_size).max(1),
            workers: if has_commands { 1 } else { cores.min(MOST_WORKERS) },
        }))
    }

    /// The other solution that `--against` names, unless it is a command.
    fn rival<'a>(&self, workspace: &'a Workspace, problem: &Problem) -> Result<Option<&'a str>> {
        let Some(text) = self.against.as_deref() else { return Ok(None) };
        let is_word = !workspace::is_path(text) && !text.contains([' ', '"', '\'']);
        let is_installed = || {
            let file = format!("{text}{}", env::consts::EXE_SUFFIX);
            let folders = env::var_os("PATH").unwrap_or_default();
            env::split_paths(&folders).any(|folder| folder.join(&file).is_file())
        };
        let is_source = text.ends_with(".rs");
        let rival = match workspace.solution(text) {
            Ok(rival) if is_word || is_source => rival.name,
            Err(fault) if is_word && !is_installed() => return Err(fault.context("--against")),
            _ => return Ok(None),
        };
        ensure!(rival != problem.name, "--against needs another solution than {rival} itself");
        ensure!(
            problem.settings.interactor.is_none(),
            "{} has an interactor, which judges it without --against",
            problem.name
        );
        Ok(Some(rival))
    }
}
