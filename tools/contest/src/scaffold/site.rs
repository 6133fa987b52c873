//! Which judge a URL belongs to, and what that judge calls the problem.

use hyper::Uri;

#[derive(Debug, Default, PartialEq)]
pub struct Site {
    pub judge: Option<&'static str>,
    pub id: Option<String>,
}

pub fn site(url: &str) -> Site {
    let Ok(url) = url.parse::<Uri>() else { return Site::default() };
    let host = format!(".{}", url.host().unwrap_or_default());
    let path: Vec<&str> = url.path().split('/').filter(|part| !part.is_empty()).collect();
    let parameter = |name: &str| {
        url.query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    };
    let id = |parts: &[&str]| Some(parts.join("_"));

    let (judge, id) = if host.ends_with(".codeforces.com") {
        (
            "codeforces",
            match path[..] {
                [.., "contest" | "gym", contest, "problem", index]
                | [.., "problem" | "gymProblem", contest, index] => id(&["cf", contest, index]),
                _ => None,
            },
        )
    } else if host.ends_with(".atcoder.jp") {
        ("atcoder", if let [.., "tasks", task] = path[..] { id(&[task]) } else { None })
    } else if host.ends_with(".onlinejudge.org") {
        (
            "uva",
            match path[..] {
                ["external", _, file] => id(&["uva", file.trim_end_matches(".pdf")]),
                // The site's own key, which is not the problem's number.
                _ => parameter("problem").and_then(|key| id(&["uva_id", key])),
            },
        )
    } else if host.ends_with(".nowcoder.com") {
        (
            "nowcoder",
            match path[..] {
                [.., "contest", contest, index] | [.., "pat", contest, "problem", index] => {
                    id(&["nowcoder", contest, index])
                }
                [.., "problem" | "practice", key] => id(&["nowcoder", key]),
                _ => None,
            },
        )
    } else if host.ends_with(".lanqiao.cn") {
        ("lanqiao", if let ["problems", key, ..] = path[..] { id(&["lanqiao", key]) } else { None })
    } else if host.ends_with(".luogu.com.cn") {
        ("luogu", if let ["problem", key] = path[..] { id(&["luogu", key]) } else { None })
    } else if host.ends_with(".kattis.com") {
        ("kattis", if let [.., "problems", key] = path[..] { id(&["kattis", key]) } else { None })
    } else if host.ends_with(".cses.fi") {
        (
            "cses",
            match path[..] {
                ["problemset", "task", key] => id(&["cses", key]),
                [contest, "task", key] => id(&["cses", contest, key]),
                _ => None,
            },
        )
    } else if host.ends_with(".yosupo.jp") {
        (
            "library-checker",
            if let ["problem", key] = path[..] { id(&["yosupo", key]) } else { None },
        )
    } else {
        return Site::default();
    };
    Site { judge: Some(judge), id }
}

/// Whether two URLs lead to one problem.
pub fn is_same_problem(first: &str, second: &str) -> bool {
    let known = site(first);
    !first.is_empty() && first == second || known.id.is_some() && known == site(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_give_the_judge_and_the_id() {
        for (url, judge, id) in [
            ("https://codeforces.com/problemset/problem/954/G?locale=ru", "codeforces", "cf_954_G"),
            (
                "https://m1.codeforces.com/group/x/contest/954/problem/G#top",
                "codeforces",
                "cf_954_G",
            ),
            ("https://atcoder.jp/contests/abc096/tasks/abc096_a", "atcoder", "abc096_a"),
            ("https://onlinejudge.org/external/4/489.pdf", "uva", "uva_489"),
            (
                "https://onlinejudge.org/index.php?page=show_problem&problem=430",
                "uva",
                "uva_id_430",
            ),
            ("https://ac.nowcoder.com/acm/contest/5666/A", "nowcoder", "nowcoder_5666_A"),
            ("https://www.lanqiao.cn/problems/102/learning/", "lanqiao", "lanqiao_102"),
            ("https://www.luogu.com.cn/problem/P1001", "luogu", "luogu_P1001"),
            ("https://open.kattis.com/contests/x/problems/ads", "kattis", "kattis_ads"),
            ("https://cses.fi/241/task/A", "cses", "cses_241_A"),
            ("https://judge.yosupo.jp/problem/aplusb", "library-checker", "yosupo_aplusb"),
        ] {
            assert_eq!(site(url), Site { judge: Some(judge), id: Some(id.to_owned()) });
        }
        assert_eq!(site("https://notcodeforces.com/contest/1/problem/A"), Site::default());
    }
}
