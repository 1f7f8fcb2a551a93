//! ibsim, and the real OpenSM and infiniband-diags on its fabric.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

pub struct Running(Child);

impl Running {
    /// Makes OpenSM look at the whole fabric again.
    pub fn resweep(&self) {
        kill(Pid::from_raw(self.0.id().try_into().unwrap()), Signal::SIGHUP).unwrap();
    }

    pub fn wait(mut self) {
        wait_until("a program to end", || self.0.try_wait().unwrap().is_some());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Simulator {
    process: Running,
    folder: TempDir,
    host: String,
}

impl Simulator {
    /// `net` is a topology in ibsim's form, and `host` the id of the node that programs run on.
    pub fn start(net: &str, host: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let at = folder.path();
        fs::write(at.join("net"), net).unwrap();
        fs::write(at.join("opensm.conf"), "").unwrap();
        let mut ibsim = Command::new("ibsim");
        ibsim.args(["-s", "net"]).current_dir(at).env("IBSIM_SOCKNAME", socket_name(at));
        ibsim.stdin(Stdio::piped()).stdout(File::create(at.join("console")).unwrap()).stderr(Stdio::null());
        let process = Running(ibsim.spawn().expect("run `scripts/need ibsim`"));
        let simulator = Self { process, folder, host: host.into() };
        // It reads its console only once its sockets are open.
        simulator.console(&[]);
        simulator
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Returns once ibsim has carried out the commands.
    pub fn console(&self, commands: &[String]) {
        // ibsim echoes a comment.
        let mark = format!("# done at {}.", self.read("console").len());
        writeln!(self.process.0.stdin.as_ref().unwrap(), "{}\n{mark}", commands.join("\n")).unwrap();
        wait_until("ibsim", || self.read("console").contains(&mark));
    }

    /// With the preloaded library a program can reach nothing but this simulator.
    pub fn command(&self, program: &str) -> Command {
        let (mut command, at) = (Command::new(program), self.folder());
        command.current_dir(at).env("PATH", "/usr/sbin:/sbin:/usr/bin:/bin").env("LD_PRELOAD", preload());
        command.env("IBSIM_SOCKNAME", socket_name(at)).env("SIM_HOST", &self.host);
        command.env("OSM_TMP_DIR", at).env("OSM_CACHE_DIR", at);
        command
    }

    /// It reads opensm.conf in the folder, and writes opensm.log there.
    pub fn start_manager(&self, arguments: &[&str]) -> Running {
        self.start_manager_on(&self.host, "opensm.log", arguments)
    }

    pub fn start_manager_on(&self, host: &str, log: &str, arguments: &[&str]) -> Running {
        let mut opensm = self.command("opensm");
        opensm
            .env("SIM_HOST", host)
            .args(["-F", "opensm.conf", "-d2", "-f"])
            .arg(self.folder().join(log))
            .args(arguments);
        opensm.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        Running(opensm.spawn().expect("run `scripts/need opensm`"))
    }

    pub fn manager_log(&self) -> String {
        self.read("opensm.log")
    }

    pub fn wait_for_log(&self, text: &str) {
        wait_until(text, || self.manager_log().contains(text));
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.folder().join(name)).unwrap_or_default()).into()
    }
}

fn socket_name(folder: &Path) -> String {
    format!("advisor{}", folder.file_name().unwrap().display())
}

fn preload() -> PathBuf {
    let libraries = fs::read_dir("/usr/lib").unwrap().map(|entry| entry.unwrap().path());
    let mut candidates =
        libraries.chain(["/usr/lib64".into(), "/usr/lib".into()]).map(|folder| folder.join("umad2sim/libumad2sim.so"));
    candidates.find(|file| file.exists()).expect("libumad2sim.so is missing: run `scripts/need ibsim`")
}

pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        sleep(Duration::from_millis(5));
    }
}
