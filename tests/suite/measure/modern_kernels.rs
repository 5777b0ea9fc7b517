//! Headers, templates, bfloat16, clusters and architectures.

use super::node::{A100, H100, Node, RTX_5090, compile};
use crate::support::{TestSite, assert_has};

const CODE: &str = r#"#include <cmath>
#include <cstdint>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdio>
#include <limits>
#include <type_traits>
#include <cuda_runtime.h>
#include <cuda_bf16.h>
#include "cuda_fp16.h"
#include "sum.cuh"
#include "types.h"

namespace rows {
template <class T, int WIDTH>
__global__ void row_sum(const T* in, T* out) {
    static_assert(std::is_same<Index, std::uint32_t>::value && std::numeric_limits<int>::max() == INT_MAX);
    static_assert(UINT32_MAX == UINT_MAX && sizeof(std::size_t) == sizeof(uint64_t));
    Index row = blockIdx.x * blockDim.x + threadIdx.x;
    out[row] = std::fmax(sum<WIDTH>(in + row * WIDTH), fmaxf(-INFINITY, -FLT_MAX));
}
}

template <int WIDTH>
__global__ void on_hopper(const __nv_bfloat16* in, __nv_bfloat16* out) {
#if __CUDA_ARCH__
    asm volatile("wgmma.fence.sync.aligned;");
#endif
    Index row = blockIdx.x * blockDim.x + threadIdx.x;
    out[row] = sum<WIDTH>(in + row * WIDTH);
}
"#;

const SUM: &str = r#"#pragma once
#include "types.h"
template <int WIDTH, class T> __device__ float sum(const T* row) {
    float total = 0;
    for (Index k = 0; k < WIDTH; k++) total += float(row[k]);
    return total;
}
"#;

const YAML: &str = r#"title: Rows
source: rows.cu
params: {width: 4}
buffers:
  in: {type: bf16, count: 128 * width, fill: i / width % 8}
  out: {type: bf16, count: 128, expected: i % 8 * width}
kernel: "rows::row_sum<__nv_bfloat16, 4>"
grid: 4
block: 32
args: [in, out]
variants:
  four: {}
  two: {kernel: "rows::row_sum<__nv_bfloat16, 2>", params: {width: 2}}
  clustered: {cluster: 2}
  hopper: {kernel: on_hopper<4>, architecture: sm_90a}
"#;

fn site() -> TestSite {
    let site = TestSite::new();
    site.write("kernels/rows/rows.cu", CODE).write("kernels/rows/experiment.yaml", YAML);
    site.write("kernels/rows/sum.cuh", SUM);
    site.write(
        "kernels/rows/types.h",
        "#pragma once\n#include <stdint.h>\nusing Index = uint32_t;\nstruct Once {};",
    );
    site
}

#[test]
#[ignore = "needs NVRTC, nvcc and g++"]
fn they_compile_build_with_nvcc_and_run_on_the_cpu() {
    let site = site();
    let run = compile(site.root(), &["--nvcc", "--cpu"]).succeeds();
    assert_has(&run.stdout, &["3 of 4 variants", "not run: clustered: the CPU check has no clusters"]);
    let has_hopper = |name| site.read(&format!("kernels/rows/compiled/{name}.json")).contains("on_hopper<4>");
    assert_eq!(["sm_80", "sm_90", "sm_120"].map(has_hopper), [false, true, false]);
    compile(site.root(), &["--check"]).succeeds();

    site.edit("kernels/rows/sum.cuh", "total = 0", "total = 1");
    compile(site.root(), &["--check"]).fails_with(&["run `warpbook compile rows`"]);
    compile(site.root(), &["--cpu"]).fails_with(&["out[0] is 1, not 0"]);
}

#[test]
#[ignore = "needs NVRTC"]
fn a_mistake_names_its_place_and_its_fix() {
    for (file, old, new, words) in [
        ("sum.cuh", "total = 0", "total = zero", "kernels/rows/sum.cuh:4"),
        ("rows.cu", "types.h", "typos.h", "kernels/rows/rows.cu:13"),
        ("experiment.yaml", ", architecture: sm_90a", "", "set `architecture`"),
        ("experiment.yaml", "on_hopper<4>", "on_hopper", "all of its template arguments"),
    ] {
        compile(site().edit(&format!("kernels/rows/{file}"), old, new).root(), &[]).fails_with(&[words]);
    }
}

#[test]
#[ignore = "needs NVRTC, ncu and g++"]
fn a_gpu_launches_what_it_can_and_says_why_it_skips_the_rest() {
    let node = Node::with(site(), H100);
    node.run("measure").succeeds();
    assert_has(
        &node.log(),
        &["in clusters of 2,1,1: profiled row_sum <<<4,1,1 32,1,1 0>>> [1024] [256]", "profiled on_hopper"],
    );
    assert!(node.launch("rows", "two")["source"]["rows.cu"].is_object());

    for (gpu, variant, why) in [
        (A100, "clustered", "it needs sm_90 or later, and this GPU is sm_80"),
        (RTX_5090, "hopper", "it needs sm_90a, and this GPU is sm_120"),
    ] {
        let node = Node::with(site(), gpu);
        assert_has(&node.run("measure").succeeds().stderr, &[why]);
        assert_eq!(node.capture("rows")[variant]["skipped"], why);
        assert_has(&node.run("measure --stale").succeeds().stdout, &["1 up to date"]);
    }
}

#[test]
#[ignore = "needs NVRTC and g++"]
fn the_cpu_check_catches_a_pipeline_that_waits_too_little() {
    let folder = crate::support::project().join("kernels/async_copies");
    for (old, new) in [
        ("wait_prior(STAGES - 1)", "wait_prior(STAGES)"),
        ("__syncthreads();                    // Nobody", "//"),
    ] {
        let site = TestSite::new();
        for file in ["async_copies.cu", "experiment.yaml"] {
            site.write(&format!("kernels/async_copies/{file}"), std::fs::read(folder.join(file)).unwrap());
        }
        site.edit("kernels/async_copies/async_copies.cu", old, new);
        compile(site.root(), &["--cpu"]).fails_with(&["fails the CPU check"]);
    }
}
