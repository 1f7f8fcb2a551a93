//! Finds the files that OpenSM reads on this node, and whether it is the master.

use super::inputs::OPENSM_FILE;
use super::reading::File;
use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::Node;
use crate::reader::processes::daemon_arguments;
use crate::subjects::hca::{Fabric, Link};
use crate::text::parent;

/// Where Debian and NVIDIA, Red Hat, and a build from source keep the files.
const FOLDERS: [&str; 3] = ["/etc/opensm", "/etc/rdma", "/usr/local/etc/opensm"];
const START_SETTINGS: [&str; 2] = ["/etc/sysconfig/opensm", "/etc/default/opensm"];

/// What OpenSM's command line overrides. The rest is not kept, since it can hold keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arguments {
    conf: Option<String>,
    pub partitions: Option<String>,
    pub policy: Option<String>,
    pub routing_engine: Option<String>,
    pub enables_qos: bool,
}

#[derive(Clone, Debug)]
pub struct Manager {
    pub conf: File,
    pub arguments: Arguments,
}

impl Arguments {
    fn parse(words: &[String]) -> Self {
        let (mut arguments, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let Some(option) = word.strip_prefix("--").or(word.strip_prefix('-')) else { continue };
            let (name, attached) = option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
            // A long option may have one dash, and be shortened. Otherwise the word is a cluster of letters.
            let long =
                [("config", 4, 'F'), ("Pconfig", 2, 'P'), ("qos_policy_file", 4, 'Y'), ("routing_engine", 3, 'R')];
            let long = long.iter().find(|(long, least, _)| name.len() >= *least && long.starts_with(name));
            let rest = option.trim_start_matches(|letter| "QBANWIVzevoryx".contains(letter));
            let is_cluster = !word.starts_with("--") && long.is_none();
            arguments.enables_qos |= name == "qos" || is_cluster && option[..option.len() - rest.len()].contains('Q');
            let (letter, attached) = match (long, rest.chars().next()) {
                (Some(&(_, _, letter)), _) => (letter, attached),
                (None, Some(letter)) if is_cluster => (letter, rest.get(1..).filter(|value| !value.is_empty())),
                _ => continue,
            };
            let slot = match letter {
                'F' => &mut arguments.conf,
                'P' => &mut arguments.partitions,
                'Y' => &mut arguments.policy,
                'R' => &mut arguments.routing_engine,
                _ => continue,
            };
            *slot = attached.map(str::to_owned).or_else(|| words.next().cloned());
        }
        arguments
    }
}

/// One of OpenSM's files on the node; `None` if it is absent.
pub fn read(node: &Node, path: &str) -> Fact<Option<File>> {
    if !path.starts_with('/') {
        return Fact::undecided(format!("OpenSM is given the relative path {path}"));
    }
    node.named_file(&OPENSM_FILE, path).and_then(|bytes| {
        bytes.as_ref().map_or(Fact::known(None), |bytes| File::decode(path, bytes).map(|file| Some(file.clone())))
    })
}

fn is_out_of_sight(gap: &Gap) -> bool {
    gap.is_omission() || gap.cause == Cause::Hidden
}

/// A path that a capture left out or a container hides counts as absent.
fn visibly_exists(node: &Node, path: &str) -> Fact<bool> {
    let exists = node.exists(path);
    if exists.gap().is_some_and(is_out_of_sight) { Fact::known(false) } else { exists }
}

fn existing_confs(node: &Node) -> Fact<Vec<String>> {
    let paths = FOLDERS.map(|folder| format!("{folder}/opensm.conf"));
    let found = Fact::every(paths.map(|path| visibly_exists(node, &path).map(|exists| exists.then_some(path))));
    found.map(|paths| paths.iter().flatten().cloned().collect())
}

/// The file that the command line names, or else the only one of `confs`.
fn read_conf(node: &Node, arguments: &Arguments, confs: &Fact<Vec<String>>, is_running: bool) -> Fact<Option<File>> {
    match (&arguments.conf, confs.value().map(Vec::as_slice)) {
        (Some(path), _) | (None, Ok([path])) => read(node, path)
            .and_then(|file| file.clone().map(Some).ok_or_else(|| Gap::new(Cause::Missing, path.as_str())).into()),
        (None, Err(gap)) => Fact::unknown(gap),
        // Without the file, OpenSM runs on its defaults.
        (None, Ok([])) if is_running => {
            let path = format!("{}/opensm.conf", FOLDERS[0]);
            read(node, &path).map(|_| Some(File { path, text: String::new() }))
        }
        (None, Ok([])) => Fact::known(None),
        (None, Ok(several)) => Fact::undecided(format!("OpenSM may read {}", several.join(" or "))),
    }
}

/// The options that a start script would pass.
fn saved_arguments(node: &Node) -> Fact<Vec<String>> {
    Fact::every(START_SETTINGS.map(|path| node.text_or_empty(path).assume_if_absent(String::new()))).map(|texts| {
        let lines = texts.iter().flat_map(|text| text.lines());
        let value = lines.filter_map(|line| shlex::split(line.trim().strip_prefix("OPTIONS=")?)).next_back();
        value.iter().flatten().flat_map(|words| words.split_whitespace()).map(str::to_owned).collect()
    })
}

impl Manager {
    /// `None` where nothing shows that OpenSM is on the node; and whether it runs as the master.
    pub fn find(node: &Node, ports: &List<&Link>) -> (Fact<Option<Self>>, Fact<bool>) {
        let is_infiniband = |link: &Link| link.fabric.is(Fabric::Infiniband);
        // Processes are not scanned on a node where OpenSM could not run.
        let may_run = !ports.any(|link| is_infiniband(link)).holds(false);
        let running =
            if may_run { daemon_arguments(node, "opensm", Arguments::parse).uncited() } else { Fact::known(None) };
        let is_own_manager =
            |link: &&Link| is_infiniband(link).and(link.lid.zip(&link.sm_lid, |own, sm| own == sm && *own != 0));
        let is_master = running.map(Option::is_some).and(ports.any(is_own_manager)).uncited();

        let confs = existing_confs(node);
        let is_installed = confs.map(|paths| !paths.is_empty()).or(visibly_exists(node, FOLDERS[0]));
        let arguments = match running.value() {
            Ok(Some(arguments)) => Fact::known(arguments.clone()),
            Err(gap) if gap.cause == Cause::Undecided => Fact::unknown(gap),
            _ if is_installed.holds(false) => return (Fact::known(None), Fact::known(false)),
            Err(gap) if !is_out_of_sight(&gap) => Fact::unknown(gap),
            _ => saved_arguments(node).map(|words| Arguments::parse(words)),
        };
        let is_running = running.get().is_some_and(Option::is_some);
        let manager = arguments.and_then(|arguments| {
            let conf = read_conf(node, arguments, &confs, is_running);
            conf.map(|conf| conf.clone().map(|conf| Self { conf, arguments: arguments.clone() }))
        });
        (manager, is_master)
    }

    /// Where OpenSM looks for a file that no option names. That is fixed when it is built.
    pub fn usual_path(&self, name: &str) -> String {
        format!(
            "{}/{name}",
            FOLDERS.into_iter().find(|folder| *folder == parent(&self.conf.path)).unwrap_or(FOLDERS[0])
        )
    }

    pub fn unset(&self, key: &str) -> Evidence {
        Evidence::new(&self.conf.path, None, format!("no {key} line"))
    }
}

#[cfg(test)]
mod tests {
    use super::Arguments;

    fn parse(line: &str) -> Arguments {
        Arguments::parse(&line.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn every_spelling_of_an_option_is_understood() {
        for line in ["-Q -F /a", "-BQF/a", "--qos --config=/a", "-qos -conf /a", "-g 0x1 -QB --config /a"] {
            let arguments = parse(line);
            assert_eq!((arguments.enables_qos, arguments.conf.as_deref()), (true, Some("/a")), "{line}");
        }
    }

    #[test]
    fn other_options_are_not_mistaken_for_those() {
        let arguments = parse("--qos_policy_file /p -f/var/log/Q.F --log_prefix Q -Pconfig /q -console off");
        assert_eq!((arguments.enables_qos, arguments.conf), (false, None));
        assert_eq!((arguments.policy.as_deref(), arguments.partitions.as_deref()), (Some("/p"), Some("/q")));
    }
}
