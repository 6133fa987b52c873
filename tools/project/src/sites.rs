//! What the table of sites says of each site, and of a problem's URL.

use anyhow::{Context, Result, anyhow, ensure};
use judge::{Problem, Settings, one_line};
use regex_lite::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The first Rust with edition 2021, which is the oldest edition that a paste is written in.
const OLDEST_RUST: (u32, u32) = (1, 56);
/// vjudge mirrors other sites' problems, at `/problem/SITE-KEY`.
const VJUDGE: [&str; 2] = ["vjudge.net", "vjudge.net.cn"];

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    C,
}

/// Which of the limits that Competitive Companion sends it has read from the page.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum SentLimits {
    Both,
    Time,
    Unknown,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    #[serde(skip)]
    pub name: String,
    /// Each host stands for its subdomains too.
    hosts: Vec<String>,
    /// What vjudge calls the site.
    vjudge: Vec<String>,
    /// Like `names`, for the problems that another site shows and forwards to this one.
    forwarded: BTreeMap<String, String>,
    /// From a pattern in a problem's URL to the problem's name.
    names: BTreeMap<String, String>,
    /// From a pattern in a problem's title to the problem's name.
    titles: BTreeMap<String, String>,
    /// For a page that lists many problems. The pattern is looked for in "URL TITLE", and its
    /// replacement is the end of that one problem's own URL.
    list_pages: BTreeMap<String, String>,
    pub sent_limits: SentLimits,
    /// Patterns in the URLs for which the extension sends twice the real limits.
    doubled_limits: Vec<String>,
    /// What an import's `problem.toml` starts with.
    pub problem: Settings,
    pub language: Language,
    /// A version, `none` or `unknown`.
    pub rust: String,
    pub edition: String,
    /// Further editions that the site offers.
    pub other_editions: Vec<String>,
    pub rustc_flags: Vec<String>,
    /// Variables that the site sets for its compiler and for the program.
    pub environment: BTreeMap<String, String>,
    /// Each entry is a crate's name, then the exact version and the features where they are known.
    pub crates: Vec<String>,
    /// The crates that are known to use neither stdin nor stdout.
    pub quiet_crates: Vec<String>,
    pub size_limit: usize,
    pub size_warning: Option<usize>,
    pub c_flags: Vec<String>,
    pub windows: bool,
    /// Whether the lines of the site's input may end with CRLF.
    pub crlf: bool,
    /// Patterns in the URLs to which the cph-submit extension can submit.
    browser_urls: Vec<String>,
    /// The replacement is the end of the URL of the problem's submit page.
    submit_pages: BTreeMap<String, String>,
    pub note: String,
    pub source: String,
}

impl Site {
    pub fn rust_version(&self) -> Option<(u32, u32)> {
        let mut numbers = self.rust.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    }

    pub fn is_too_old(&self) -> bool {
        self.rust_version().is_some_and(|version| version < OLDEST_RUST)
    }

    /// The names that the site gives a problem, with the best one first. Two problems of one site
    /// are the same if they share a name. The names are in lower case, since a URL's case can vary.
    pub fn problem_names(&self, url: &str, title: &str) -> Vec<String> {
        let matches = match first_match(&self.forwarded, url) {
            Some(forwarded) => [Some(forwarded), None],
            None => [first_match(&self.titles, title), first_match(&self.names, url)],
        };
        matches.into_iter().flatten().map(|found| found.replacement.to_lowercase()).collect()
    }

    /// The problem's own URL, where `url` is a page of many.
    pub fn problem_url(&self, url: &str, title: &str) -> String {
        with_new_end(&self.list_pages, &format!("{url} {title}")).unwrap_or(url.to_owned())
    }

    /// The page on which the problem at `url` is submitted. On most sites that is its own page.
    pub fn submit_page(&self, url: &str) -> String {
        with_new_end(&self.submit_pages, url).unwrap_or(url.to_owned())
    }

    pub fn has_doubled_limits(&self, url: &str) -> bool {
        any_matches(&self.doubled_limits, url)
    }

    pub fn is_served_by_browser(&self, url: &str) -> bool {
        any_matches(&self.browser_urls, url)
    }

    /// How closely `url` matches: the length of the host's name that it ends with.
    fn claim_on(&self, url: &str) -> Option<usize> {
        if first_match(&self.forwarded, url).is_some() {
            return Some(usize::MAX);
        }
        let (_, rest) = url.split_once("://")?;
        let (host, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let host = format!(".{}", host.split(':').next()?.to_lowercase());
        let claim = |known: &str| {
            host.ends_with(&format!(".{}", known.to_lowercase())).then_some(known.len())
        };
        let origin = path.strip_prefix("/problem/").and_then(|key| key.split('-').next());
        let mut hosts: Vec<&str> = self.hosts.iter().map(String::as_str).collect();
        if self.vjudge.iter().any(|name| Some(name.as_str()) == origin) {
            hosts.extend(VJUDGE);
        }
        hosts.into_iter().filter_map(claim).max()
    }

    fn validate(&self) -> Result<()> {
        let Site { edition, other_editions, rust, hosts, names, titles, list_pages, .. } = self;
        for edition in other_editions.iter().chain([edition]) {
            ensure!(
                ["2021", "2024"].contains(&&**edition),
                "`edition` must be 2021 or 2024, found `{edition}`"
            );
        }
        for host in hosts {
            ensure!(
                !host.is_empty() && !host.contains(['/', ':']),
                "`hosts` takes names such as `codeforces.com`, found `{}`",
                one_line(host)
            );
        }
        let forms = [names, titles, list_pages, &self.forwarded, &self.submit_pages];
        let lists = self.doubled_limits.iter().chain(&self.browser_urls);
        for pattern in forms.into_iter().flat_map(BTreeMap::keys).chain(lists) {
            Regex::new(pattern).with_context(|| format!("in `{}`", one_line(pattern)))?;
        }
        ensure!(
            self.rust_version().is_some() || ["none", "unknown"].contains(&&**rust),
            "`rust` must be a version, `none` or `unknown`, found `{rust}`"
        );
        Ok(())
    }

    /// What the user should know before sending `language` to this site.
    pub fn warnings(&self, language: Language) -> Vec<String> {
        let Site { name, rust, note, .. } = self;
        let mut warnings = Vec::new();
        if !note.is_empty() {
            warnings.push(format!("{name}: {note}"));
        }
        if language == Language::C {
            warnings.push("this file carries machine code, which some contests ban".to_owned());
            if self.windows {
                warnings.push(format!(
                    "{name} is thought to run Windows, where this file stops with an #error"
                ));
            }
        } else if rust == "none" {
            warnings.push(format!("{name} takes no Rust; use --lang c"));
        } else if self.is_too_old() {
            warnings.push(format!(
                "{name}'s Rust {rust} is too old for edition 2021, in which the file is written; use --lang c"
            ));
        }
        warnings
    }
}

struct Match<'a> {
    /// The text that stands before the match.
    before: &'a str,
    /// The pattern's replacement, with the matched groups filled in.
    replacement: String,
}

/// Tries each pattern of `forms` on `text`, in sorted order.
fn first_match<'a>(forms: &BTreeMap<String, String>, text: &'a str) -> Option<Match<'a>> {
    forms.iter().find_map(|(pattern, template)| {
        let found = Regex::new(pattern).ok()?.captures(text)?;
        let mut replacement = String::new();
        found.expand(template, &mut replacement);
        Some(Match { before: &text[..found.get(0)?.start()], replacement })
    })
}

fn with_new_end(forms: &BTreeMap<String, String>, text: &str) -> Option<String> {
    first_match(forms, text).map(|found| found.before.to_owned() + &found.replacement)
}

fn any_matches(patterns: &[String], text: &str) -> bool {
    patterns.iter().any(|pattern| Regex::new(pattern).is_ok_and(|regex| regex.is_match(text)))
}

pub struct Sites(pub Vec<Site>);

impl Sites {
    pub const GENERIC: &str = judge::GENERIC_SITE;

    pub fn load(root: &Path) -> Result<Sites> {
        let mut sites = Vec::new();
        for (name, table) in judge::site_tables(root)? {
            let place = || format!("{}: [{name}]", root.join("judges.toml").display());
            let site =
                table.try_into::<Site>().map_err(|error| anyhow!(one_line(&error.to_string())));
            let site = site.with_context(place)?;
            site.validate().with_context(place)?;
            sites.push(Site { name, ..site });
        }
        Ok(Sites(sites))
    }

    /// The site that has the problem at `url`.
    pub fn of_url(&self, url: &str) -> Option<&Site> {
        let claims = self.0.iter().filter_map(|site| Some((site.claim_on(url)?, site)));
        claims.max_by_key(|&(claim, _)| claim).map(|(_, site)| site)
    }

    /// The site that `problem` is pasted for. `chosen` is that of `--judge`.
    pub fn for_problem(&self, problem: &Problem, chosen: Option<&str>) -> Result<&Site> {
        self.get(chosen.or(problem.settings.judge.as_deref()).unwrap_or(Sites::GENERIC))
    }

    pub fn get(&self, name: &str) -> Result<&Site> {
        let names = self.0.iter().map(|site| site.name.as_str());
        let found = self.0.iter().find(|site| site.name == name);
        found.ok_or_else(|| crate::unknown("judge", name, names))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn built_in() -> Sites {
        Sites::load(Path::new("no such folder")).unwrap()
    }

    #[test]
    fn urls_give_the_site_and_the_name() {
        let table = "
            https://codeforces.com/problemset/problem/954/G?locale=ru codeforces cf_954_g
            https://m1.codeforces.com/group/x/contest/954/problem/G#top codeforces cf_954_g
            http://codeforces.ml/gym/101991/problem/E1 codeforces cf_101991_e1
            https://codeforc.es/problemset/gymProblem/101991/E codeforces cf_101991_e
            https://codeforces.net/problemsets/acmsguru/problem/99999/123 codeforces cf_99999_123
            https://vjudge.net/problem/CodeForces-406C2 codeforces cf_406_c2
            https://vjudge.net.cn/problem/Gym-104385A#author=x codeforces cf_104385_a
            https://atcoder.jp/contests/abc096/tasks/abc096_a?lang=en atcoder abc096_a
            https://vjudge.net/problem/AtCoder-arc083_b atcoder arc083_b
            https://onlinejudge.org/external/4/489.pdf uva uva_489
            https://onlinejudge.org/external/4/p489.pdf uva uva_489
            https://vjudge.net/problem/UVA-489 uva uva_489
            https://onlinejudge.org/index.php?page=show_problem&problem=430 uva uva_id_430
            https://ac.nowcoder.com/acm/contest/5666/A nowcoder nowcoder_5666_a
            https://ac.nowcoder.com/pat/5/problem/4097 nowcoder nowcoder_5_4097
            https://ac.nowcoder.com/acm/problem/15 nowcoder nowcoder_15
            https://www.lanqiao.cn/problems/102/learning/ lanqiao lanqiao_102
            https://www.luogu.com.cn/problem/P1001 luogu luogu_p1001
            https://www.luogu.com.cn/problem/UVA489 uva luogu_uva489
            https://www.luogu.com.cn/problem/SP1?contestId=2 spoj luogu_sp1
            https://www.luogu.com.cn/problem/CF954E2 codeforces luogu_cf954e2
            https://www.luogu.com.cn/problem/AT_abc096_a atcoder luogu_at_abc096_a
            https://open.kattis.com/contests/x/problems/ads kattis kattis_ads
            https://vjudge.net/problem/Kattis-ads kattis kattis_ads
            https://cses.fi/241/task/A cses cses_241_a
            https://cses.fi/problemset/task/1094/ cses cses_1094
            https://judge.yosupo.jp/problem/aplusb library-checker yosupo_aplusb
            https://codeforces.com/contest/954/problem/g codeforces cf_954_g
            https://yukicoder.me/problems/no/263 yukicoder yuki_263
            https://vjudge.net/problem/Yukicoder-263 yukicoder yuki_263
            https://www.codechef.com/problems/ZOZ codechef codechef_zoz
            https://www.codechef.com/LTIME58A/problems-old/ZOZ codechef codechef_zoz
            https://www.codechef.com/LTIME58A/submit/ZOZ?tab=statement codechef codechef_zoz
            https://vjudge.net/problem/CodeChef-ZOZ codechef codechef_zoz
            https://dmoj.ca/problem/ccc16s4 dmoj dmoj_ccc16s4
            https://vjudge.net/problem/DMOJ-ccc16s4 dmoj dmoj_ccc16s4
            https://loj.ac/p/100 libreoj loj_100
            https://vjudge.net/problem/LibreOJ-100 libreoj loj_100
            https://acm.timus.ru/problem.aspx?space=1&num=1098 timus timus_1098
            https://timus.online/problem.aspx?space=1&num=1098&locale=ru timus timus_1098
            https://vjudge.net/problem/URAL-1098 timus timus_1098
            https://acm.timus.ru/problem.aspx?space=140&num=1 timus timus_140_1
            https://www.spoj.com/problems/TEST/ spoj spoj_test
            https://vjudge.net/problem/SPOJ-TEST spoj spoj_test
            https://www.hackerrank.com/challenges/a-b/problem?x=1 hackerrank hackerrank_a-b
            https://www.hackerrank.com/contests/w1/challenges/a-b hackerrank hackerrank_a-b";
        let sites = built_in();
        for row in table.trim().lines().map(str::trim) {
            let url = row.split(' ').next().unwrap();
            let site = sites.of_url(url).expect(url);
            let names = site.problem_names(url, "A title").join(" ");
            assert_eq!(format!("{url} {} {names}", site.name), row);
        }
        for url in [
            "https://notcodeforces.com/contest/1/problem/A",
            "https://example.org/codeforces.com",
            "https://vjudge.net/problem/UVALive-3129",
            "https://vjudge.net/contest/480959#problem/A",
            "",
        ] {
            assert!(sites.of_url(url).is_none(), "{url}");
        }
    }

    #[test]
    fn the_browser_gets_only_the_urls_that_its_extension_knows() {
        let sites = built_in();
        let is_served = |url: &str| sites.of_url(url).unwrap().is_served_by_browser(url);
        for path in [
            "contest/1/problem/A?locale=en",
            "group/x/contest/1/problem/B2/",
            "problemset/problem/1/A",
        ] {
            assert!(is_served(&format!("https://codeforces.com/{path}")), "{path}");
        }
        assert!(is_served("https://cses.fi/problemset/task/1094/"));
        for url in [
            "https://codeforces.com/contest/1",
            "https://codeforces.com/contest/1/problems",
            "https://m1.codeforces.com/contest/1/problem/A",
            "https://vjudge.net/problem/CodeForces-1A",
            "https://www.luogu.com.cn/problem/CF1A",
            "https://cses.fi/problemset/task/1094?x",
        ] {
            assert!(!is_served(url), "{url}");
        }
        let atcoder = sites.get("atcoder").unwrap();
        let page = atcoder.submit_page("https://atcoder.jp/contests/a/tasks/a_b?lang=en");
        assert_eq!(page, "https://atcoder.jp/contests/a/submit?taskScreenName=a_b");
    }

    #[test]
    fn a_page_of_many_problems_gives_each_its_own_url() {
        let sites = built_in();
        let own = |url, title| sites.get("codeforces").unwrap().problem_url(url, title);
        let page = "https://codeforces.com/gym/7/problems?locale=en";
        assert_eq!(own(page, "B2. Dr. No"), "https://codeforces.com/gym/7/problem/B2");
        assert_eq!(own(page, "No index"), page);
    }
}
