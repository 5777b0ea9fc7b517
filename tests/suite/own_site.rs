//! What makes a site its author's own: its sections and their order, its home page, and its way to publish.

use crate::support::{TestSite, assert_has, project};

fn site_of(paths: &[&str]) -> TestSite {
    let site = TestSite::new();
    for path in paths {
        site.write(&format!("content/{path}.md"), "Text.");
    }
    site
}

/// Asserts that the words, separated by `|`, come in this order after `start`.
#[track_caller]
fn assert_order(html: &str, start: &str, words: &str) {
    let mut rest = html.split_once(start).unwrap().1;
    for word in words.split('|') {
        let found = rest.split_once(&format!("{word}<"));
        rest = found.unwrap_or_else(|| panic!("`{word}` is missing or early in:\n{html}")).1;
    }
}

#[test]
fn lessons_follow_their_folders_in_natural_order() {
    let site = site_of(&[
        "lessons/week10/1-late",
        "lessons/week2/10-ten",
        "lessons/week2/2-two",
        "lessons/week2/3-own/index",
    ]);
    site.write("content/lessons/week2/README.md", "# Memory").run(&["build"]).succeeds();
    let html = site.read("public/lessons/index.html");
    assert_order(&html, "<main", "<h2>Memory|Memory|Two|Own|Ten|<h2>Week10|Late");
    assert_eq!(html.matches("<h2>").count(), 2);
}

#[test]
fn folders_of_terms_and_of_other_pages_are_sections() {
    let site = site_of(&[
        "glossary/10-software/api",
        "glossary/2-hardware/sm",
        "1-start",
        "2-basics/a",
        "2-basics/deep/b",
        "10-end/c",
    ]);
    site.run(&["build"]).succeeds();
    assert_order(&site.read("public/glossary/index.html"), "<h2", "Hardware|Sm|Software|Api");
    let (page, sections) =
        (site.read("public/2-basics/a/index.html"), "Start|Basics|A|Basics / Deep|B|End|C");
    assert_order(&page, "class=\"side\"", sections);
    assert_order(&site.read("public/index.html"), "Contents", sections);
    assert_has(&page, &["rel=\"next\" href=\"../../2-basics/deep/b/\""]);
}

#[test]
fn site_yaml_gives_another_order() {
    let site = site_of(&["lessons/a/one", "lessons/b/two", "lessons/b/zero", "lessons/c/three"]);
    site.write("site.yaml", "title: T\norder:\n- lessons/b/zero.md\n- lessons/c/\n- lessons/a/on\n");
    assert_has(&site.run(&["build"]).succeeds().stderr, &["site.yaml:5:3", "did you mean `lessons/a/one`?"]);
    assert_order(&site.read("public/lessons/index.html"), "<main", "Zero|Two|Three|One");
}

#[test]
fn the_home_page_has_only_the_pictures_and_buttons_that_the_site_gives() {
    let site = TestSite::new();
    site.copy("starter", "").run(&["build"]).succeeds();
    let home = site.read("public/index.html");
    for ours in ["<img", "card.png", "favicon", ">Why is my kernel slow", "ncu"] {
        assert!(!home.split_once("<footer").unwrap().0.contains(ours), "`{ours}` is in:\n{home}");
    }
    assert!(!site.has("public/hero.svg"));
    site.write("site.yaml", "title: T\nhome: {buttons: [/glossary/sector, /gone/], references: true}");
    let warnings = site.write("static/hero.svg", "<svg/>").run(&["build"]).succeeds().stderr;
    assert_has(&warnings, &["no page at `/gone/`"]);
    assert_has(&site.read("public/index.html"), &["./hero.svg", "sector/\">Sector</a>", "<strong>Metrics"]);
}

#[test]
fn with_sign_off_turned_off_no_page_is_a_draft_or_claims_a_reviewer() {
    let site = site_of(&["a"]);
    site.run(&["build", "--drafts", "deny"]).fails_with(&["this page is a draft"]);
    site.write("site.yaml", "title: T\nsignoff: off\n");
    assert_eq!(site.run(&["build", "--drafts", "deny"]).succeeds().stderr, "");
    for page in [site.read("public/a/index.html"), site.read("public/a/index.md")] {
        assert!(!page.contains("Draft") && !page.contains("Reviewed by"), "{page}");
    }
    assert_eq!(site.run(&["status", "--format", "json"]).json()["pages"][0]["state"], "off");
    let sign = ["sign", "content/a.md", "--as", "author", "--name", "Ada Lovelace"];
    site.run(&sign).fails_with(&["does not use sign-off", "site.yaml:2"]);
    site.write("site.yaml", "title: T\nsignoff: of\n").run(&["check"]).fails_with(&["`off`", "site.yaml:2"]);
}

#[test]
fn init_adds_a_workflow_for_github_pages_when_asked() {
    let site = TestSite::new();
    assert_has(&site.run(&["init", "plain"]).succeeds().stdout, &["--github-pages"]);
    site.run(&["init", "new", "--github-pages"]).succeeds();
    assert!(
        site.has("new/.github/workflows/pages.yml") && site.has("new/content") && !site.has("plain/.github")
    );
    site.run(&["init", "--github-pages"]).succeeds();
    assert!(!site.has("content"));
    let workflow: serde_yaml::Value =
        serde_yaml::from_str(&site.read(".github/workflows/pages.yml")).unwrap();
    assert_eq!(workflow["permissions"]["pages"], "write");
    site.write(".github/workflows/pages.yml", "mine")
        .run(&["init", "--github-pages"])
        .fails_with(&["exists"]);
}

#[test]
fn the_tutorial_leads_to_a_checked_claim() {
    let tutorial = std::fs::read_to_string(project().join("docs/tutorial.md")).unwrap().replace('\r', "");
    let listing =
        |language| tutorial.split_once(&format!("```{language}\n")).unwrap().1.split("```").next().unwrap();
    let (site, experiment) = (TestSite::new(), "kernels/copy/experiment.yaml");
    site.copy("starter", "").write(experiment, site.read(experiment) + listing("yaml"));
    site.write("content/lessons/02-cost.md", listing("markdown")).run(&["build"]).succeeds();
    assert_has(&site.read("public/lessons/cost/index.html"), &[">several<", ">predicted<"]);
    // Made-up times stand for the step that needs a GPU.
    for (variant, time) in [("dense", 100), ("strided", 450)] {
        let columns = "ID,Kernel Name,Section Name,Metric Name,Metric Unit,Metric Value";
        site.write("report.csv", format!("{columns}\n0,copy,,gpu__time_duration.sum,us,{time}\n"));
        let import = "import report.csv --experiment copy --same-source --gpu T4 --variant";
        site.run(&Vec::from_iter(import.split(' ').chain([variant]))).succeeds();
    }
    site.write("site.yaml", "title: T\nsignoff: off\n").run(&["build", "--drafts", "deny"]).succeeds();
    assert_has(&site.read("public/lessons/cost/index.html"), &["claim-mark holds", ">4.5"]);
    site.edit(experiment, "2 *", "100 *").run(&["check"]).fails_with(&["more than twice as long"]);
}

#[test]
fn a_site_translates_some_strings_and_they_stay_text() {
    let site = site_of(&["lessons/1-a"]);
    let strings = "course: <Kurs>\nlesson_number: '{number}. Lektion'\nlesson_count: 'Lektionen: {count}'\ncallout_note: Hinweis\n";
    site.write("templates/strings.yaml", strings).write("content/lessons/1-a.md", "> [!NOTE]\n> A");
    site.run(&["build"]).succeeds();
    assert_has(
        &site.read("public/lessons/a/index.html"),
        &[">&lt;Kurs&gt;<", ">1. Lektion<", ">Hinweis<", "Written by"],
    );
    assert_has(&site.read("public/index.html"), &[">Lektionen: 1<"]);
    site.write("templates/strings.yaml", "nxet: Weiter\nlesson_number: Lektion {nummer}\n");
    site.run(&["check"]).fails_with(&[
        "did you mean `next`?",
        "strings.yaml:2:",
        "no value `{nummer}`",
        "Lesson {number}",
    ]);
}

#[test]
fn the_printed_strings_change_nothing_and_hold_every_key_in_use() {
    let site = TestSite::new();
    site.copy("starter", "").run(&["build"]).succeeds();
    let (home, printed) = (site.read("public/index.html"), site.run(&["strings"]).succeeds().stdout);
    site.write("templates/strings.yaml", &printed).run(&["build"]).succeeds();
    assert_eq!(site.read("public/index.html"), home);
    assert_has(&home, &[">1 lesson<"]);
    let files = ["templates", "src/render", "static/js"]
        .into_iter()
        .flat_map(|it| walkdir::WalkDir::new(project().join(it)));
    for text in files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok()) {
        for opening in
            ["t(key=\"", " t(\"", "(t(\"", "{t(\"", "site.string(\"", "strings.get(\"", "strings.with(\""]
        {
            for key in text.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap()) {
                assert!(printed.contains(&format!("\n{key}: ")), "there is no string `{key}`");
            }
        }
    }
}
