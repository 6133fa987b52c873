//! Which site a problem is of, and what follows from that.

use crate::problem_with;
use judge::{Compare, Sites};

fn built_in() -> Sites {
    // With a file of the user's, every pattern is validated.
    let root = tempfile::tempdir().unwrap();
    std::fs::write(root.path().join("judges.toml"), "").unwrap();
    Sites::load(root.path()).unwrap()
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
            https://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=CGL_1_A&lang=ja aoj aoj_cgl_1_a
            https://onlinejudge.u-aizu.ac.jp/courses/library/4/CGL/1/CGL_1_A aoj aoj_cgl_1_a
            https://onlinejudge.u-aizu.ac.jp/challenges/sources/JOI/Prelim/0652?year=2019 aoj aoj_0652
            https://onlinejudge.u-aizu.ac.jp/problems/0652 aoj aoj_0652
            https://vjudge.net/problem/Aizu-0652 aoj aoj_0652
            https://onlinejudge.u-aizu.ac.jp/services/room.html#KUPC2020/problems/C aoj aoj_kupc2020_c
            https://qoj.ac/contest/1/problem/9242/statement/en qoj qoj_9242
            https://vjudge.net/problem/QOJ-9242 qoj qoj_9242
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
    for path in
        ["contest/1/problem/A?locale=en", "group/x/contest/1/problem/B2/", "problemset/problem/1/A"]
    {
        assert!(is_served(&format!("https://codeforces.com/{path}")), "{path}");
    }
    assert!(is_served("https://cses.fi/problemset/task/1094/"));
    for url in [
        "https://codeforces.com/contest/1",
        "https://codeforces.com/contest/1/problem/0",
        "https://codeforces.com/problemset/problem/1/a",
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

#[test]
fn a_problem_follows_its_site_whose_keys_are_merged_one_by_one() {
    for (text, compare, ignore_case) in [
        ("judge = 'uva'", Some(Compare::Exact), Some(true)),
        ("judge = 'UVa'", Some(Compare::Exact), Some(true)),
        ("url = 'https://onlinejudge.org/external/4/489.pdf'", Some(Compare::Exact), Some(true)),
        ("url = 'https://onlinejudge.org/external/4/489.pdf'\njudge = 'generic'", None, None),
        ("judge = 'uva'\ntolerance = 0.1", None, Some(true)),
        ("judge = 'uva'\nabsolute_error = 0.1", None, Some(true)),
        ("judge = 'luogu'", Some(Compare::Lines), None),
        ("judge = 'luogu'\ncompare = 'tokens'", Some(Compare::Tokens), None),
        ("judge = 'kattis'", None, Some(true)),
        ("judge = 'kattis'\nignore_case = false", None, Some(false)),
    ] {
        let settings = problem_with("UVA.problem.ignore_case = true", text).unwrap().settings;
        assert_eq!((settings.compare, settings.ignore_case), (compare, ignore_case), "{text}");
    }
}

#[test]
fn an_unknown_site_is_an_error_that_says_how_to_go_on() {
    let fault = format!("{:#}", problem_with("", "judge = 'uvaa'").unwrap_err());
    for part in ["problem.toml: no judge named `uvaa`; did you mean `uva`?", "--judge generic"] {
        assert!(fault.contains(part), "{fault}");
    }
}

#[test]
fn a_paste_is_for_the_chosen_site_or_else_for_the_problems_own() {
    let (sites, url) = (built_in(), "url = 'https://atcoder.jp/contests/a/tasks/a_b'");
    for (text, chosen, wanted) in
        [(url, None, "atcoder"), (url, Some("CSES"), "cses"), ("", None, "generic")]
    {
        let problem = problem_with("", text).unwrap();
        assert_eq!(sites.for_problem(&problem, chosen).unwrap().name, wanted);
    }
}

#[test]
fn the_title_gives_codeforces_index_where_the_url_has_none_that_a_form_takes() {
    let sites = built_in();
    let site = sites.get("codeforces").unwrap();
    for (stored, mended) in [
        ("contest/955/problem/0", "contest/955/problem/A1"),
        ("gym/955/problem/a1/?locale=en", "gym/955/problem/A1"),
        ("problemset/problem/955/a1", "problemset/problem/955/A1"),
        ("contest/955/problem/B?locale=en", "contest/955/problem/B?locale=en"),
        ("contest/955/problem/01", "contest/955/problem/01"),
    ] {
        let url = format!("https://codeforces.com/{stored}");
        let problem = problem_with("", &format!("url = '{url}'\ntitle = 'A1. Dr. No'")).unwrap();
        assert_eq!(problem.settings.url.unwrap(), format!("https://codeforces.com/{mended}"));
        assert_eq!(site.needs_title(&url), stored != mended, "{stored}");
        assert!(site.is_served_by_browser(&format!("https://codeforces.com/{mended}")));
    }
    assert_eq!(
        site.problem_names("https://codeforces.com/contest/955/problem/0", "A1. X"),
        ["cf_955_a1"]
    );
}
