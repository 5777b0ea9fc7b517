use super::node::{compile, site};
use crate::support::{TestSite, assert_has, project};

const REVERSE: &str = r#"extern "C" __global__ void reverse(const float* in, float* out, int n) {
    __shared__ float tile[64];
    int i = blockIdx.x * 64 + threadIdx.x;
    if (i < n) tile[threadIdx.x] = in[i];
    __syncthreads();
    if (i < n) out[i] = tile[63 - threadIdx.x];
}
"#;

fn reverse() -> TestSite {
    let site = TestSite::new();
    site.write("kernels/reverse/reverse.cu", REVERSE).write(
        "kernels/reverse/experiment.yaml",
        "title: Reverse\nsource: reverse.cu\nkernel: reverse\ngrid: 3\nblock: 64\nargs: [in, out, int 128]
buffers:\n  in: {type: float, count: 128, fill: i}\n  out: {type: float, count: 128, expected: i ^ 63}
variants: {only: {}}\nclaims: {staged: {says: It goes through shared memory., check: only.compiled.sass.STS == 1}}\n",
    );
    site
}

#[test]
#[ignore = "needs NVRTC, nvcc and g++"]
fn every_experiment_is_compiled_builds_with_nvcc_and_is_right_on_the_cpu() {
    let run = compile(project(), &["--check", "--nvcc", "--cpu"]).succeeds();
    assert!(run.stdout.matches("nvcc builds it").count() >= 28, "{}", run.stdout);
}

#[test]
#[ignore = "needs NVRTC"]
fn check_fails_once_the_stored_output_is_out_of_date() {
    let site = reverse();
    compile(site.root(), &["--architecture", "sm_86"]).succeeds();
    assert_has(&site.read("kernels/reverse/compiled/sm_86.json"), &["\"shared_bytes\": 256", "BAR.SYNC"]);
    // This one finds and runs nvdisasm itself, with no stand-in between.
    assert_has(&site.run(&["compile", "--check"]).succeeds().stdout, &["sm_75, sm_80, sm_86, sm_90, sm_120"]);
    site.edit("kernels/reverse/reverse.cu", "63 -", "63 ^");
    compile(site.root(), &["--check"]).fails_with(&["run `warpbook compile reverse`"]);
}

#[test]
#[ignore = "needs NVRTC"]
fn a_claim_catches_code_that_the_compiler_removed() {
    let site = reverse();
    site.edit("kernels/reverse/reverse.cu", "tile[63 - threadIdx.x]", "in[i ^ 63]");
    compile(site.root(), &[]).fails_with(&["the claim `staged` fails on sm_90", "sass.STS = 0"]);
}

#[test]
#[ignore = "needs NVRTC and g++"]
fn the_cpu_check_catches_wrong_kernels() {
    assert_has(&compile(reverse().root(), &["--cpu"]).succeeds().stdout, &["1 of 1 variants"]);
    for (old, new, words) in [
        ("63 - threadIdx.x", "threadIdx.x ^ 1", "out[0] is 1, not 63"),
        ("__syncthreads();", "", "nan"),
        // Thread 0 fills the whole tile, and no barrier makes the others wait for it.
        (
            "if (i < n) tile[threadIdx.x] = in[i];\n    __syncthreads();",
            "for (int k = 0; threadIdx.x == 0 && i < n && k < 64; ++k) tile[k] = in[i + k];",
            "nan",
        ),
        ("if (i < n) out", "out", "heap-buffer-overflow"),
    ] {
        let site = reverse();
        site.edit("kernels/reverse/reverse.cu", old, new);
        compile(site.root(), &["--cpu"]).fails_with(&["fails the CPU check", words]);
    }
}

#[test]
#[ignore = "needs NVRTC and g++"]
fn no_tolerance_brings_a_number_near_infinity() {
    let site = reverse();
    site.edit(
        "kernels/reverse/experiment.yaml",
        "expected: i ^ 63}",
        "expected: 1.0f / (i - i)}\ntolerance: 0.01",
    );
    compile(site.root(), &["--cpu"]).fails_with(&["fails the CPU check", "not inf"]);
}

#[test]
#[ignore = "needs NVRTC and g++"]
fn on_the_cpu_a_narrow_xor_shuffle_reaches_only_earlier_groups() {
    let site = reverse();
    site.edit(
        "kernels/reverse/reverse.cu",
        "tile[63 - threadIdx.x]",
        "__shfl_xor_sync(~0u, tile[63 - threadIdx.x], 16, 16)",
    )
    .edit("kernels/reverse/experiment.yaml", "i ^ 63", "(i & ~16) ^ 63");
    compile(site.root(), &["--cpu"]).succeeds();
}

#[test]
#[ignore = "needs NVRTC"]
fn a_mistake_in_the_code_or_the_arguments_is_placed() {
    let site = site();
    site.edit("kernels/add/add.cu", "in[i]", "in[j]");
    site.edit("kernels/copy/experiment.yaml", "float factor", "double factor");
    site.edit("kernels/scale/experiment.yaml", "fill: i % n", "fill: unknown(i)");
    site.run(&["compile"]).fails_with(&[
        "kernels/add/add.cu:3",
        "gives `double` as argument 4",
        "`fill` or `expected`",
    ]);
}
