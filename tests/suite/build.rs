//! The output folder, the theme, and the shipped site.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::{Run, TestSite, assert_has, project, warpbook};

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    entries
        .map(|it| (it.path().strip_prefix(folder).unwrap().to_owned(), std::fs::read(it.path()).unwrap()))
        .collect()
}

fn one_page() -> TestSite {
    let site = TestSite::new();
    site.write("content/a.md", "---\ntitle: A\n---\nText.");
    site
}

fn build_shipped() -> (String, BTreeMap<PathBuf, Vec<u8>>) {
    let out = tempfile::tempdir().unwrap();
    let run = Run::of(warpbook().current_dir(project()).args(["build", "--out"]).arg(out.path())).succeeds();
    (run.stderr, files(out.path()))
}

/// Each `href` and `src` of a page that stays in the site.
fn inner_links(html: &str) -> impl Iterator<Item = &str> {
    let values = [" href=\"", " src=\""].into_iter().flat_map(|attribute| html.split(attribute).skip(1));
    values.map(|rest| rest.split('"').next().unwrap()).filter(|link| !link.contains("://"))
}

#[track_caller]
fn assert_no_broken_link(files: &BTreeMap<PathBuf, Vec<u8>>) {
    let pages = files.iter().filter(|(path, _)| path.ends_with("index.html"));
    let pages: BTreeMap<_, _> =
        pages.map(|(path, bytes)| (path, std::str::from_utf8(bytes).unwrap())).collect();
    let ids = |html| str::split(html, " id=\"").map(|rest| rest.split('"').next().unwrap());
    let anchors: std::collections::HashSet<_> =
        pages.iter().flat_map(|(path, html)| ids(html).map(|id| (*path, id))).collect();
    for (path, html) in &pages {
        for link in inner_links(html).filter(|link| *link != "data:,") {
            let (url, anchor) = link.split_once('#').unwrap_or((link, ""));
            let mut target = path.parent().unwrap().to_owned();
            for part in url.split('/').filter(|part| !["", "."].contains(part)) {
                if part == ".." { assert!(target.pop(), "{path:?}: {link}") } else { target.push(part) }
            }
            if url.is_empty() || url.ends_with('/') {
                target.push("index.html");
            }
            assert!(files.contains_key(&target), "{path:?} links to {link}");
            assert!(anchor.is_empty() || anchors.contains(&(&target, anchor)), "{path:?} links to {link}");
        }
    }
}

#[test]
fn the_shipped_site_builds_whole_and_the_same_twice() {
    let (warnings, files) = build_shipped();
    let is_expected = |line: &&str| line.ends_with("pages are drafts") || line.ends_with(" unmeasured");
    assert_eq!(
        warnings.lines().filter(|line| line.starts_with("warning")).find(|line| !is_expected(line)),
        None
    );
    assert_no_broken_link(&files);
    let case = String::from_utf8_lossy(&files[Path::new("lessons/case-bank-conflicts/index.html")]);
    assert_has(&case, &["1.42 ms", "998 µs", "65,011,712"]);
    assert!(files == build_shipped().1, "two builds differ");
}

#[test]
fn a_rebuild_keeps_the_date_of_a_file_only_if_nothing_about_it_changed() {
    let site = one_page();
    site.write("content/b.md", "---\ntitle: B\n---\nText.").run(&["build"]).succeeds();
    let path = |name: &str| site.root().join("public").join(name);
    let built = files(&path(""));
    // Each edit keeps the file's length.
    site.edit("content/b.md", "Text", "Test").edit("public/css/site.css", "body", "BODY");
    let names = ["a/index.html", "b/index.html", "css/site.css", "404.html"];
    for name in names {
        let file = std::fs::File::options().write(true).open(path(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let mut permissions = path("404.html").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path("404.html"), permissions).unwrap();

    site.run(&["build"]).succeeds();
    let is_old = |name| path(name).metadata().unwrap().modified().unwrap() == std::time::UNIX_EPOCH;
    assert_eq!(names.map(is_old), [true, false, false, false]);
    assert_has(&site.read("public/b/index.html"), &["Test."]);
    assert_eq!(site.read("public/css/site.css").as_bytes(), built[Path::new("css/site.css")]);
}

#[test]
fn a_title_and_one_page_make_a_site() {
    let site = one_page();
    site.run(&["build"]).succeeds();
    assert_no_broken_link(&files(&site.root().join("public")));
    assert!(
        ["404.html", "sitemap.xml", "llms.txt", "search-index/index.json"]
            .iter()
            .all(|it| site.has(&format!("public/{it}")))
    );
    site.write("site.yaml", "title: T\nsearch: false\n").run(&["build"]).succeeds();
    assert!(!site.has("public/search-index") && !site.read("public/index.html").contains("data-search"));
}

#[test]
fn a_removed_page_leaves_the_output_and_other_files_stay() {
    let site = one_page();
    site.run(&["build"]).succeeds();
    site.write("public/CNAME", "example.org").write("public/.git/HEAD", "x");
    std::fs::rename(site.root().join("content/a.md"), site.root().join("content/b.md")).unwrap();
    site.run(&["build"]).succeeds();
    assert!(
        !site.has("public/a")
            && site.has("public/b/index.html")
            && site.has("public/CNAME")
            && site.has("public/.git/HEAD")
    );
}

#[test]
fn a_folder_that_warpbook_did_not_write_is_left_alone() {
    let site = one_page();
    site.write("photos/cat.jpg", "x");
    for out in ["photos", ".", "content/new"] {
        site.run(&["build", "--out", out]).fails_with(&["--out"]);
    }
    assert!(site.has("photos/cat.jpg") && site.has("content/a.md"));
}

#[test]
fn builds_at_once_both_finish() {
    let site = one_page();
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| site.run(&["build"]).succeeds()))));
    assert_no_broken_link(&files(&site.root().join("public")));
}

#[test]
fn a_killed_build_keeps_the_last_site_and_the_next_clears_up() {
    let site = one_page();
    site.run(&["build"]).succeeds();
    let before = files(&site.root().join("public"));
    for page in 0..500 {
        site.write(&format!("content/p{page}.md"), "---\ntitle: P\n---\nText.");
    }
    let staging = || {
        let mut entries = std::fs::read_dir(site.root()).unwrap().map(|entry| entry.unwrap().path());
        entries.find(|path| path.join("new").exists())
    };
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_warpbook"));
    let mut build =
        command.current_dir(site.root()).arg("build").stderr(std::process::Stdio::null()).spawn().unwrap();
    while staging().is_none() && build.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    build.kill().unwrap();
    build.wait().unwrap();
    let after = files(&site.root().join("public"));
    assert!(after == before || after.contains_key(Path::new(".warpbook-output")) && site.has("public/p499"));
    site.run(&["build"]).succeeds();
    assert_eq!(staging(), None);
}

#[test]
fn a_sites_own_theme_files_win_and_a_broken_one_loses_nothing() {
    let site = one_page();
    site.write("templates/page.html", "Own {{ page.title }}").write("static/css/tokens.css", "own");
    site.run(&["build"]).succeeds();
    assert_eq!([site.read("public/a/index.html"), site.read("public/css/tokens.css")], ["Own A", "own"]);
    site.write("templates/page.html", "\n{{ nothing }}")
        .run(&["build"])
        .fails_with(&["page.html:2", "nothing"]);
    assert_eq!(site.read("public/a/index.html"), "Own A");
}

#[test]
fn no_page_of_a_large_site_lists_all_the_others() {
    let site = TestSite::new();
    for number in 0..700 {
        site.write(&format!("content/glossary/t{number}.md"), format!("---\ntitle: T{number}\n---\n[[t0]]"));
    }
    site.write("site.yaml", "title: T\nsearch: false\n").run(&["build"]).succeeds();
    let files = files(&site.root().join("public"));
    assert_no_broken_link(&files);
    for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with("index.html")) {
        assert!(String::from_utf8_lossy(bytes).matches("glossary/t").count() < 700, "{path:?}");
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    for (text, cause) in
        [("x".repeat(5 << 20), "limit of 4 MiB"), (">".repeat(100_000), "limit of 64 levels")]
    {
        one_page()
            .write("content/b.md", format!("---\ntitle: B\n---\n{text}"))
            .run(&["check"])
            .fails_with(&["b.md", cause]);
    }
}

#[cfg(unix)]
#[test]
fn symbolic_links_neither_loop_nor_leave_the_site() {
    let (site, outside) = (one_page(), one_page());
    std::os::unix::fs::symlink(site.root().join("content"), site.root().join("content/loop")).unwrap();
    std::os::unix::fs::symlink(outside.root().join("content/a.md"), site.root().join("content/b.md"))
        .unwrap();
    site.run(&["check"]).fails_with(&["content/loop", "outside the site"]);
}
