//! Compares our resolution with the real `modprobe --show-depends` on generated configurations.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config as Cases, RngSeed, TestRunner};

use super::config::Config;
use super::plan::Modprobe;
use super::syntax::Directive;
use crate::fact::Fact;

const MODULES: [&str; 4] = ["foo", "bar", "bar_baz", "zz1"];
const FOLDERS: [&str; 4] = ["etc/modprobe.d", "run/modprobe.d", "usr/local/lib/modprobe.d", "lib/modprobe.d"];
const REQUESTS: [&str; 6] = ["foo", "bar-baz", "zz1", "foo-opa", "zz2", "ghost"];

#[derive(Clone, Debug)]
enum File {
    Text(Vec<u8>),
    Null,
    Folder,
}

fn line() -> impl Strategy<Value = String> {
    let name = || {
        select(
            &[
                "foo", "foo", "bar", "bar-baz", "bar_baz", "zz1", "zz*", "zz[0-9]", "foo-opa", "f?o*", "ghost",
                "foo.ko", "a]b", "zz[", "Foo",
            ][..],
        )
    };
    let blank = || select(&[" ", " ", " ", "\t", "  ", " \\\n ", "\\\n", "\\ "][..]);
    let options = select(
        &[
            "a=1",
            "a=2 b=0x20",
            "a=1 # b=2",
            "c=\"x y\"",
            "a=1\tb=2",
            "d-e=f-g",
            "a=\\q",
            "a=1 \\\n b=3",
            "a=1 \\ \n b=4",
            "a = 1",
            " ",
            "--",
        ][..],
    );
    let command = select(&["/bin/true", "/sbin/modprobe -i foo $CMDLINE_OPTS", "/usr/sbin/probe; echo  x"][..]);
    let body = prop_oneof![
        6 => (blank(), name(), blank(), options).prop_map(|(a, name, b, text)| format!("options{a}{name}{b}{text}")),
        3 => (name(), blank(), name(), select(&["", "", " extra"][..])).prop_map(|(alias, gap, module, extra)| format!("alias {alias}{gap}{module}{extra}")),
        2 => (name(), command).prop_map(|(name, command)| format!("install {name} {command}")),
        2 => (name(), select(&["pre:", "post:", ""][..]), name(), select(&["post:", "pre:", ""][..]), name())
            .prop_map(|(name, a, first, b, second)| format!("softdep {name} {a} {first} {b} {second}")),
        1 => (name(), select(&["", " bar"][..])).prop_map(|(name, extra)| format!("blacklist {name}{extra}")),
        1 => name().prop_map(|name| format!("remove {name} /bin/true")),
        1 => select(&["# note", "# note \\", "", "option foo a=9", "Options foo a=9", "options foo", "include x", "alias foo", "options foo a=7\0b=8"][..]).prop_map(str::to_owned),
    ];
    let start = prop_oneof![10 => Just(""), 1 => select(&[" ", "\t", "#", " #", "\u{feff}"][..])];
    let end = prop_oneof![10 => Just("\n"), 1 => select(&["\r\n", " \n", "\\\n", "\\\r\n"][..])];
    (start, body, end).prop_map(|(start, body, end)| format!("{start}{body}{end}"))
}

fn files() -> impl Strategy<Value = Vec<(&'static str, &'static str, File)>> {
    let names = [
        "a.conf",
        "a.conf",
        "b.conf",
        "10.conf",
        "9.conf",
        "Z.conf",
        "b.alias",
        "c.CONF",
        ".d.conf",
        "a.conf.rpmnew",
        "plain",
    ];
    let text = (prop::collection::vec(line(), 0..7), select(&["", "", "options foo z=1", "options bar z=2\\"][..]));
    let file = prop_oneof![
        12 => text.prop_map(|(lines, unfinished)| File::Text((lines.concat() + unfinished).into())),
        1 => Just(File::Null),
        1 => Just(File::Folder),
    ];
    prop::collection::vec((select(FOLDERS.to_vec()), select(names.to_vec()), file), 1..7)
}

fn kmod(program: &str) -> Command {
    // Given a bare name and a PATH, each start would copy this whole process, which other tests make large.
    let places = ["/usr/sbin", "/sbin", "/usr/bin", "/bin"].map(|folder| Path::new(folder).join(program));
    let mut command = Command::new(places.iter().find(|file| file.exists()).unwrap_or(&places[0]));
    command.env_remove("MODPROBE_OPTIONS");
    command
}

fn real_modprobe(modules: &Path, root: &Path, flags: &[&str], name: &str) -> Vec<String> {
    let mut modprobe = kmod("modprobe");
    modprobe.arg("-d").arg(modules).args(["-S", "1.0.0", "--show-depends"]).args(flags);
    for folder in FOLDERS {
        modprobe.arg("-C").arg(root.join(folder));
    }
    let output = String::from_utf8_lossy(&modprobe.arg(name).output().unwrap().stdout).into_owned();
    let folder = format!("{}/lib/modules/1.0.0/", modules.display());
    output.split_terminator('\n').map(|line| line.replace(&folder, "").trim_end_matches(' ').to_owned()).collect()
}

fn our_modprobe(config: &Config, ignore_install: bool, name: &str) -> Vec<String> {
    let is_installed = |name: &str| MODULES.contains(&name);
    let steps = Modprobe::new(config, &is_installed).plan(name, ignore_install);
    let shown = steps.iter().filter_map(|step| {
        let options = step.options.iter().filter_map(|line| {
            if let Directive::Options { text, .. } = &line.directive { Some(text.as_str()) } else { None }
        });
        let options = options.collect::<Vec<_>>().join(" ");
        match step.install.map(|line| &line.directive) {
            Some(Directive::Install { command, .. }) => Some(format!("install {command} {options}")),
            _ => is_installed(&step.module).then(|| format!("insmod {}.ko {options}", step.module)),
        }
    });
    shown.map(|line| line.trim_end_matches(' ').to_owned()).collect()
}

#[test]
fn resolution_agrees_with_the_real_modprobe() {
    if kmod("modprobe").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "kmod must be installed in CI");
        eprintln!("SKIPPED: modprobe is not installed; `make test` installs it");
        return;
    }
    let modules = tempfile::tempdir().unwrap();
    let folder = modules.path().join("lib/modules/1.0.0");
    fs::create_dir_all(&folder).unwrap();
    for module in MODULES {
        fs::write(folder.join(format!("{module}.ko")), "").unwrap();
    }
    assert!(kmod("depmod").arg("-b").arg(modules.path()).arg("1.0.0").output().unwrap().status.success());

    let cases = std::env::var("PROPTEST_CASES").map_or(600, |cases| cases.parse().unwrap());
    let mut runner =
        TestRunner::new(Cases { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Cases::default() });
    let with_options = std::cell::Cell::new(0);
    let outcome = runner.run(&files(), |files| {
        let root = tempfile::tempdir().unwrap();
        FOLDERS.iter().chain(&["proc"]).for_each(|folder| fs::create_dir_all(root.path().join(folder)).unwrap());
        // The real one reads this machine's command line whatever it is told.
        fs::write(root.path().join("proc/cmdline"), fs::read("/proc/cmdline").unwrap()).unwrap();
        for (folder, name, file) in &files {
            let path = root.path().join(folder).join(name);
            match file {
                _ if path.symlink_metadata().is_ok() => Ok(()),
                File::Text(text) => fs::write(path, text),
                File::Null => symlink("/dev/null", path),
                File::Folder => fs::create_dir(path),
            }
            .unwrap();
        }
        let source = crate::inputs::open(Some(root.path()), &[]).unwrap();
        let config = Config::read(&crate::inputs::node(&*source, &[]), &Fact::known("6.1".into()));
        prop_assert_eq!(&config.lines.gap, &None);
        for (name, flags) in
            REQUESTS.iter().map(|name| (*name, &[][..])).chain([("foo-opa", &["-i"][..]), ("foo", &["-i"][..])])
        {
            let real = real_modprobe(modules.path(), root.path(), flags, name);
            with_options.set(with_options.get() + usize::from(real.iter().any(|line| line.contains('='))));
            prop_assert_eq!(our_modprobe(&config, !flags.is_empty(), name), real, "modprobe {:?} {}", flags, name);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(with_options.get() > cases as usize, "too few configurations passed any option to prove anything");
}
