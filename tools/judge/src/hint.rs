//! Advice on a wrong answer, such as the key of `problem.toml` that would make it right.

use crate::compare::{compare, is_same, number, tokens};
use crate::{Compare, Problem, Report, Settings, Verdict};

/// Statements allow errors from 1e-9 to 1e-2. Past 1e-4, a wrong number is as likely.
const TIGHTEST_DIGITS: i32 = 9;
const LOOSEST_DIGITS: i32 = 2;
const SURE_DIGITS: i32 = 4;

#[derive(Debug)]
pub struct Hint {
    /// The advice, in one line.
    pub text: String,
    /// Whether the outputs differ only in a way that problems commonly allow.
    pub is_sure: bool,
}

impl Problem {
    /// Advice for a wrong answer that plain comparison found.
    pub fn hint(&self, report: &Report) -> Option<Hint> {
        if report.verdict != Verdict::WrongAnswer {
            return None;
        }
        let expected = report.expected.as_ref()?;
        let scaffold = format!("cargo scaffold {}", self.name);
        if self.settings.is_interactive() {
            let text = format!("the problem needs an `interactor`: {scaffold} --interactor");
            return Some(Hint { text, is_sure: true });
        }
        let text = format!(
            "if several answers are right, the problem needs a `checker` ({scaffold} --checker); \
             if it is interactive, an `interactor` (--interactor)"
        );
        let mut found = negative_zero(expected, &report.run.stdout, &self.settings);
        // A looser key would give an AC here, and a WA on the site.
        if found.is_none() && !self.is_sites_comparison_known {
            found = leniency(expected, &report.run.stdout, &self.settings);
        }
        found.or(Some(Hint { text, is_sure: false }))
    }
}

/// The hint for a first wrong token that is a zero with a minus sign.
fn negative_zero(expected: &[u8], actual: &[u8], settings: &Settings) -> Option<Hint> {
    let mut pairs = tokens(expected).zip(tokens(actual));
    let (right, wrong) = pairs.find(|(right, other)| !is_same(right.text, other.text, settings))?;
    let is_negative_zero =
        wrong.text.strip_prefix(b"-")? == right.text && number(right.text)? == 0.0;
    let text =
        "this is a negative zero, which a tiny negative number rounds to; print 0.0 in its place";
    is_negative_zero.then(|| Hint { text: text.to_owned(), is_sure: true })
}

/// The fewest keys under which `actual` passes, if any do.
fn leniency(expected: &[u8], actual: &[u8], settings: &Settings) -> Option<Hint> {
    let mut lenient = settings.clone();
    let mut digits = TIGHTEST_DIGITS;
    for (expected, actual) in tokens(expected).zip(tokens(actual)) {
        let (expected, actual) = (expected.text, actual.text);
        while !is_same(expected, actual, &lenient) {
            // A tolerance would also pass a large whole number that is off by one.
            let is_fraction = expected.contains(&b'.') || actual.contains(&b'.');
            if lenient.ignore_case != Some(true) && expected.eq_ignore_ascii_case(actual) {
                lenient.ignore_case = Some(true);
            } else if is_fraction && settings.errors().is_none() && digits >= LOOSEST_DIGITS {
                lenient.tolerance = format!("1e-{digits}").parse().ok();
                digits -= 1;
            } else {
                return None;
            }
        }
    }
    let mut changes = Vec::new();
    let is_exact = settings.compare == Some(Compare::Exact);
    if is_exact && lenient.tolerance.is_some() || compare(expected, actual, &lenient).is_some() {
        lenient.compare = Some(Compare::Tokens);
        changes.push(("any white space", "`compare = \"tokens\"`".to_owned()));
    }
    if lenient.ignore_case != settings.ignore_case {
        changes.push(("any letter case", "`ignore_case = true`".to_owned()));
    }
    if let (None, Some(tolerance)) = (settings.tolerance, lenient.tolerance) {
        changes.push(("such an error", format!("`tolerance = {tolerance:e}`")));
    }
    let (allowed, keys): (Vec<&str>, Vec<String>) = changes.into_iter().unzip();
    let (allowed, keys) = (allowed.join(" and "), keys.join(" and "));
    compare(expected, actual, &lenient).is_none().then(|| Hint {
        text: format!("it would pass with {keys} in problem.toml, if the judge allows {allowed}"),
        is_sure: digits + 1 >= SURE_DIGITS,
    })
}
