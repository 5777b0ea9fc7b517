//! The project's own experiments, on a copy, for each chip that they are meant for.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::Mutex;

use super::node::{A100, CUDA, Gpu, H100, Node, RTX_5090, T4, tree};
use crate::support::{TestSite, assert_has};

fn ncu(args: &[&str]) -> String {
    let mut ncu = Command::new(CUDA.join("bin/ncu"));
    let folder = tempfile::tempdir().unwrap();
    let output = ncu
        .current_dir(&folder)
        .env("NV_COMPUTE_PROFILER_DISABLE_STOCK_FILE_DEPLOYMENT", "1")
        .args(args)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// What ncu says of some options. With a program that makes no launch, it has little to say of good ones.
pub fn complaints(options: &str) -> Vec<String> {
    let output = ncu(&options.split(' ').chain(["true"]).collect::<Vec<_>>());
    let is_usual =
        |line: &&str| line.contains("application returned an error code") || line.contains("No kernels were");
    output.lines().filter(|line| !is_usual(line)).map(str::to_owned).collect()
}

fn metric_list(options: &str) -> Option<&str> {
    options.split("--metrics ").nth(1)?.split(' ').next()
}

/// Without a GPU, ncu does not check the metrics' names, so lines that differ only in those are tried once.
fn assert_accepted(options: &str) {
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let form = metric_list(options).map_or_else(|| options.to_owned(), |list| options.replace(list, ""));
    if SEEN.lock().unwrap().insert(form) {
        assert_eq!(complaints(options), [""; 0], "{options}");
    }
}

/// Measures the whole course, and gives each form of command line and each requested metric to the real ncu.
fn measure_on(gpu: Gpu, chip: &str) {
    let site = TestSite::new();
    site.copy("kernels", "kernels").copy("reports", "reports");
    let mut node = Node::with(site, gpu);
    node.sample = gpu.public_report().unwrap_or(node.sample);
    let run = node.run("measure --bundle out.zip").succeeds();
    assert!(!run.stderr.contains("does not fit"), "{}", run.stderr);
    let bytes: usize = tree(&node.site.root().join("reports")).values().map(Vec::len).sum();
    eprintln!("{chip}: {bytes} bytes of captures");
    assert!(bytes < 10_000_000);
    let log = node.log();
    let commands: BTreeSet<&str> = log.lines().filter_map(|line| line.strip_prefix("ncu ")).collect();
    for options in &commands {
        assert_accepted(options);
    }
    let lists = commands.iter().filter_map(|options| metric_list(options));
    let requested: BTreeSet<&str> = lists.flat_map(|list| list.split(',')).collect();
    assert!(
        requested.contains("lts__d_atomic_input_cycles_active.avg.pct_of_peak_sustained_elapsed"),
        "{requested:?}"
    );
    let bases: BTreeSet<&str> = requested.iter().filter_map(|name| name.split('.').next()).collect();
    let known = ncu(&[
        "--query-metrics-mode",
        "suffix",
        "--chips",
        chip,
        "--metrics",
        &Vec::from_iter(bases).join(","),
    ]);
    for name in &requested {
        assert!(known.contains(&format!("\n{name} ")), "{chip} lacks {name}");
    }
    let has_arbitration = requested.contains("l1tex__data_bank_conflicts_type_arbitration.sum");
    assert_eq!(has_arbitration, ["gh100", "gb202"].contains(&chip));
}

#[test]
#[ignore = "needs NVRTC, ncu and g++"]
fn the_course_fits_a_t4() {
    measure_on(T4, "tu104");
}

#[test]
#[ignore = "needs NVRTC, ncu and g++"]
fn the_course_runs_on_an_a100() {
    measure_on(A100, "ga100");
}

#[test]
#[ignore = "needs NVRTC, ncu and g++"]
fn the_course_runs_on_an_h100() {
    measure_on(H100, "gh100");
}

#[test]
#[ignore = "needs NVRTC, ncu and g++"]
fn the_course_runs_on_an_rtx_5090() {
    measure_on(RTX_5090, "gb202");
}

#[test]
#[ignore = "needs ncu"]
fn ncu_would_complain_of_a_bad_option_or_set() {
    assert_has(&complaints("--clock-control boost").concat(), &["invalid"]);
    assert_has(&complaints("--set ful").concat(), &["No metrics"]);
}
