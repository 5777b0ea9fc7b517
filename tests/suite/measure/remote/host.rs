//! A site with no GPU, and the account on a node that has a stand-in for one.

use std::fs::{self, File};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use super::super::node::{Gpu, Node, site};
use super::daemon::{Daemon, free_port, signal, wait_until};
use crate::support::{Run, TestSite};

pub const WARPBOOK: &str = env!("CARGO_BIN_EXE_warpbook");
pub const ALL: [&str; 3] = ["add", "copy", "scale"];

/// The account's home has warpbook on the login PATH, and `tools.sh` for a node's `setup` to read.
pub struct Host {
    _sshd: Daemon,
    port: u16,
    machine: Node,
}

/// The site, and an ssh configuration that knows each host by a name.
pub struct Laptop {
    pub site: TestSite,
    own: TestSite,
}

/// A command that is still running.
pub struct Running<'a> {
    child: Child,
    laptop: &'a Laptop,
}

impl Host {
    pub fn new(gpu: Gpu) -> Self {
        let machine = Node::with(TestSite::new(), gpu);
        let (home, port) = (&machine.site, free_port());
        let export = |(name, value): (&str, std::ffi::OsString)| {
            format!("export {name}={}\n", shlex::try_quote(value.to_str().unwrap()).unwrap())
        };
        home.write("tools.sh", String::from_iter(machine.environment().map(export)) + "PATH=~/bin:$PATH\n");
        home.write(".bash_profile", "printf 'Welcome\\nto the lab'\nPATH=~/bin:$PATH\n").write("log", "");
        script(home, "bin/warpbook", &format!("exec '{WARPBOOK}' \"$@\""));
        for key in ["host_key", "user_key"] {
            let mut keygen = Command::new("ssh-keygen");
            keygen.args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(home.root().join(key));
            assert!(keygen.status().unwrap().success());
        }
        let root = home.root().display();
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {root}/host_key\nAuthorizedKeysFile {root}/user_key.pub\n\
             AuthenticationMethods publickey\nStrictModes no\nPermitUserRC no\nPidFile none\n\
             SetEnv HOME={root} SLURM_CONF={root}/slurm.conf\n"
        );
        home.write("sshd_config", config);
        // sshd wants this, and only its service would make it.
        fs::create_dir_all("/run/sshd").unwrap();
        let sshd =
            Daemon::start(home.root(), &["/usr/sbin/sshd", "-D", "-e", "-f", &format!("{root}/sshd_config")]);
        wait_until(home.root(), || TcpStream::connect(("127.0.0.1", port)).is_ok());
        Self { _sshd: sshd, port, machine }
    }

    pub fn home(&self) -> &TestSite {
        &self.machine.site
    }

    /// From now on, this fault of the stand-ins strikes `copy`.
    pub fn fault(&self, fault: &str) {
        self.export(&format!("STAND_IN_FAULT={fault} STAND_IN_KERNEL=copy"));
    }

    pub fn export(&self, variables: &str) {
        self.home().write("tools.sh", format!("{}export {variables}\n", self.home().read("tools.sh")));
    }

    /// Makes the profiling of `copy` wait for `release`.
    pub fn hold(&self) {
        self.fault("paused");
        self.home().write("log.pause", "");
    }

    pub fn wait_until_held(&self) {
        wait_until(self.home().root(), || self.home().read("log").contains("paused"));
    }

    pub fn release(&self) {
        fs::remove_file(self.home().root().join("log.pause")).unwrap();
    }

    /// What the stand-ins have launched since this was last asked.
    pub fn launched(&self) -> Vec<&'static str> {
        let log = self.home().read("log");
        self.home().write("log", "");
        let has_run = |name: &&str| log.lines().any(|line| !line.starts_with("ncu") && line.contains(*name));
        ALL.into_iter().filter(has_run).collect()
    }

    /// The folders of batches that wait to be collected.
    pub fn leftovers(&self) -> Vec<std::path::PathBuf> {
        let folders = self.home().root().join(".warpbook").read_dir().into_iter().flatten();
        folders.map(|folder| folder.unwrap().path()).collect()
    }
}

impl Laptop {
    pub fn new(hosts: &[(&str, &Host)], nodes: &str) -> Self {
        let laptop = Self { site: site(), own: TestSite::new() };
        let entry = |(name, host): &(&str, &Host)| {
            let home = host.home().root().display();
            format!("Host {name}\nPort {}\nIdentityFile {home}/user_key\n", host.port)
        };
        let own = laptop.own.root().display();
        let common = format!(
            "Host *\nHostName 127.0.0.1\nBatchMode yes\nIdentityAgent none\nIdentitiesOnly yes\nLogLevel ERROR\n\
             StrictHostKeyChecking accept-new\nUserKnownHostsFile {own}/known_hosts\n"
        );
        laptop.own.write("config", hosts.iter().map(entry).collect::<String>() + &common);
        // The real ssh, which otherwise reads the configuration of whoever runs the tests.
        let ssh = format!("echo $$ >>'{own}/ssh.pids'\nexec /usr/bin/ssh -F '{own}/config' \"$@\"");
        script(&laptop.own, "bin/ssh", &ssh);
        laptop.nodes(nodes);
        laptop
    }

    pub fn nodes(&self, nodes: &str) -> &Self {
        self.site.write("site.yaml", format!("title: Test\nnodes:\n  {nodes}\n"));
        self
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(WARPBOOK);
        command.current_dir(self.site.root()).args(args.split(' '));
        command.env("PATH", self.path());
        command
    }

    /// It has none of the CUDA tools.
    pub fn path(&self) -> String {
        format!("{}/bin:/usr/bin:/bin", self.own.root().display())
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut assert_cmd::Command::from_std(self.command(args)))
    }

    pub fn start(&self, args: &str) -> Running<'_> {
        self.spawn(self.command(args))
    }

    pub fn spawn(&self, mut command: Command) -> Running<'_> {
        let [stdout, stderr] =
            ["stdout.out", "stderr.out"].map(|name| File::create(self.own.root().join(name)));
        let child = command.stdout(stdout.unwrap()).stderr(stderr.unwrap()).process_group(0).spawn().unwrap();
        Running { child, laptop: self }
    }

    pub fn logins(&self) -> usize {
        self.own.read("ssh.pids").lines().count()
    }

    pub fn measured(&self, gpu: Gpu) -> Vec<&'static str> {
        ALL.into_iter()
            .filter(|name| self.site.has(&format!("reports/{name}/{}/capture.json", gpu.key)))
            .collect()
    }
}

impl Running<'_> {
    #[track_caller]
    pub fn wait_until(&mut self, mut has_happened: impl FnMut() -> bool) {
        wait_until(self.laptop.own.root(), || {
            let has_ended = self.child.try_wait().unwrap().is_some();
            let happened = has_happened();
            assert!(happened || !has_ended, "it has ended:\n{}", self.laptop.own.read("stderr.out"));
            happened
        });
    }

    #[track_caller]
    pub fn wait_to_say(&mut self, words: &str) {
        let own = &self.laptop.own;
        self.wait_until(|| own.read("stderr.out").contains(words));
    }

    /// As a terminal does, this signals the whole process group.
    pub fn press_ctrl_c(&self) {
        signal("INT", &format!("-{}", self.child.id()));
    }

    pub fn drop_connection(&self) {
        signal("KILL", self.laptop.own.read("ssh.pids").lines().last().unwrap());
    }

    pub fn finish(mut self) -> Run {
        let own = &self.laptop.own;
        wait_until(own.root(), || self.child.try_wait().unwrap().is_some());
        let code = self.child.wait().unwrap().code();
        Run { code, stdout: own.read("stdout.out"), stderr: own.read("stderr.out") }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn script(folder: &TestSite, path: &str, body: &str) {
    folder.write(path, format!("#!/bin/bash\n{body}\n"));
    make_executable(&folder.root().join(path));
}

pub fn make_executable(path: &Path) {
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}
