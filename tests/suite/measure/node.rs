//! A temporary site on a machine whose GPU is a stand-in.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{Run, TestSite, project, shared, warpbook};

/// What the stand-in driver says of a GPU, and a public report from such a GPU.
#[derive(Clone, Copy)]
pub struct Gpu {
    pub key: &'static str,
    properties: &'static str,
    sample: &'static str,
}

impl Gpu {
    pub fn public_report(self) -> Option<PathBuf> {
        shared(&format!("ncu-samples/reports/{}.ncu-rep", self.sample))
    }
}

pub const T4: Gpu = Gpu {
    key: "stand-in-t4",
    properties: "7 5 40 1024 65536 65536 4194304 14000 Stand-in T4",
    sample: "2024.2-t4-full",
};
pub const A100: Gpu = Gpu {
    key: "stand-in-a100",
    properties: "8 0 108 2048 167936 166912 41943040 40000 Stand-in A100",
    sample: "2021.2-a100-four-kernels",
};
pub const H100: Gpu = Gpu {
    key: "stand-in-h100",
    properties: "9 0 132 2048 233472 232448 52428800 80000 Stand-in H100",
    sample: "2025.1-h100-full",
};
pub const RTX_5090: Gpu = Gpu {
    key: "stand-in-5090",
    properties: "12 0 170 1536 102400 101376 100663296 30000 Stand-in 5090",
    sample: "2025.4-rtx5090-full",
};

/// The real tools' installation.
pub static CUDA: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = env::var_os("PATH").unwrap();
    let bin = env::split_paths(&path).find(|folder| folder.join("nvdisasm").exists());
    bin.expect("the CUDA tools are not on PATH").parent().unwrap().to_owned()
});

/// The folder of the stand-ins that have to be compiled.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stand_in");
    std::fs::create_dir_all(&folder).unwrap();
    for (source, output, options) in
        [("driver.cpp", "libcuda.so", &["-shared", "-fPIC"][..]), ("replay.cpp", "replay", &[])]
    {
        let mut compiler = Command::new("g++");
        compiler.args(["-std=c++17", "-O1", "-I"]).arg(target().join("include")).args(options);
        compiler.arg(project().join("tests/stand_in").join(source)).arg("-o").arg(folder.join(output));
        assert!(compiler.status().unwrap().success());
    }
    folder
});

/// Where `once` keeps the real tools' answers. It starts empty, since the tools may have changed.
static ANSWERS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = BUILT.join("answers");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    folder
});

/// The variables that put the programs in `tests/stand_in/bin` before the real ones.
fn tools() -> [(&'static str, OsString); 4] {
    let stand_in = project().join("tests/stand_in");
    let path = env::var_os("PATH").unwrap();
    [
        ("WARPBOOK_CUDA", env::join_paths([&stand_in, &CUDA]).unwrap()),
        ("PATH", env::join_paths([stand_in.join("bin")].into_iter().chain(env::split_paths(&path))).unwrap()),
        ("STAND_IN_TOOLS", CUDA.join("bin").into()),
        ("STAND_IN_ANSWERS", ANSWERS.clone().into()),
    ]
}

/// Runs `warpbook compile` with no driver, and disassembles no code that another test has.
pub fn compile(root: &Path, options: &[&str]) -> Run {
    Run::of(warpbook().current_dir(root).envs(tools()).arg("compile").args(options))
}

pub fn target() -> PathBuf {
    CUDA.join("targets").read_dir().unwrap().next().unwrap().unwrap().path()
}

const CODE: &str = r#"extern "C" __global__ void NAME(const float* in, float* out, int n, float factor) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = factor * in[i];
}
"#;

const YAML: &str = "title: Scaling
source: NAME.cu
params: {n: 100 * sm_count, factor: 2}
buffers:
  in: {type: float, count: n, fill: i % n}
  out: {type: float, count: n, expected: factor * i}
kernel: NAME
grid: ceil(n / 64)
block: 64
args: [in, out, int n, float factor]
variants:
  small: {}
  large: {params: {n: 200 * sm_count}}
claims:
  takes-time: {says: It takes time., check: small.duration > 0}
";

/// A site with the experiments `add`, `copy` and `scale`, each with a kernel of its name.
pub fn site() -> TestSite {
    let site = TestSite::new();
    for name in ["add", "copy", "scale"] {
        site.write(&format!("kernels/{name}/{name}.cu"), CODE.replace("NAME", name));
        site.write(&format!("kernels/{name}/experiment.yaml"), YAML.replace("NAME", name));
    }
    site
}

/// Every file under a folder, by its path from there.
pub fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.path().is_file());
    files
        .map(|file| (file.path().strip_prefix(folder).unwrap().into(), std::fs::read(file.path()).unwrap()))
        .collect()
}

pub struct Node {
    pub site: TestSite,
    pub gpu: Gpu,
    /// The report that the stand-in ncu replays.
    pub sample: PathBuf,
}

impl Node {
    pub fn new() -> Self {
        Self::with(site(), T4)
    }

    pub fn with(site: TestSite, gpu: Gpu) -> Self {
        let sample =
            "nsight-compute-2025.3.1/extras/samples/uncoalescedGlobalAccesses/addConstDouble.ncu-rep";
        Self { sample: CUDA.join(sample), site, gpu }
    }

    /// The variables that put the stand-ins in the place of the driver, ncu and nvidia-smi.
    pub fn environment(&self) -> impl Iterator<Item = (&'static str, OsString)> {
        tools().into_iter().chain([
            ("LD_LIBRARY_PATH", BUILT.clone().into()),
            ("STAND_IN_REPLAY", BUILT.join("replay").into()),
            ("STAND_IN_GPU", self.gpu.properties.into()),
            ("STAND_IN_SAMPLE", self.sample.clone().into()),
            ("STAND_IN_LOG", self.site.root().join("log").into()),
        ])
    }

    pub fn command(&self, args: &str) -> Command {
        self.site.write("log", "");
        let mut command = Command::new(env!("CARGO_BIN_EXE_warpbook"));
        command.current_dir(self.site.root()).args(args.split(' ')).envs(self.environment());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.run_with(args, &[])
    }

    pub fn run_with(&self, args: &str, variables: &[(&str, &str)]) -> Run {
        Run::of(assert_cmd::Command::from_std(self.command(args)).envs(variables.iter().copied()))
    }

    /// Runs with a fault that strikes only `copy`.
    pub fn run_failing(&self, args: &str, fault: &str) -> Run {
        self.run_with(args, &[("STAND_IN_FAULT", fault), ("STAND_IN_KERNEL", "copy")])
    }

    /// The latest run's launches and ncu command lines.
    pub fn log(&self) -> String {
        self.site.read("log")
    }

    pub fn capture(&self, experiment: &str) -> serde_json::Value {
        let file = self.site.read(&format!("reports/{experiment}/{}/capture.json", self.gpu.key));
        file.parse::<serde_json::Value>().unwrap()["variants"].take()
    }

    /// The report that a reader downloads.
    pub fn report(&self, experiment: &str, variant: &str) -> Vec<u8> {
        self.site.write("content/index.md", "---\ntitle: Home\n---\n").run(&["build"]).succeeds();
        let path =
            self.site.root().join(format!("public/reports/{experiment}/{}/{variant}.zip", self.gpu.key));
        let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
        let mut report = Vec::new();
        std::io::copy(&mut zip.by_index(0).unwrap(), &mut report).unwrap();
        report
    }

    /// All that is stored of a variant's launch beyond the summary.
    pub fn launch(&self, experiment: &str, variant: &str) -> serde_json::Value {
        let path = self.site.root().join(format!("reports/{experiment}/{}/values.json.zst", self.gpu.key));
        let json = zstd::decode_all(std::fs::File::open(path).unwrap()).unwrap();
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()["variants"][variant].take()
    }

    pub fn measured(&self) -> Vec<&'static str> {
        ["add", "copy", "scale"]
            .into_iter()
            .filter(|name| self.site.has(&format!("reports/{name}/{}", self.gpu.key)))
            .collect()
    }
}
