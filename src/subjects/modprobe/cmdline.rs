//! What modprobe takes from the kernel command line: `module.parameter=value` and `modprobe.blacklist=`.

use super::arguments;
use super::syntax::{Directive, Handling, Line, underscores};
use crate::text::excerpt;

pub const PATH: &str = "/proc/cmdline";

pub fn parse(cmdline: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for (_, word) in arguments::words(cmdline) {
        let line =
            |text, directive| Line { path: PATH.into(), number: None, text, directive, handling: Handling::Read };
        // Boot loaders turn `a.b="c d"` into `"a.b=c d"`, and kmod moves the quote back.
        let requoted = word.strip_prefix('"').map_or_else(|| word.to_owned(), |rest| rest.replacen('=', "=\"", 1));
        let name = requoted.split('=').next().unwrap_or_default();
        let Some((module, parameter)) =
            name.split_once('.').filter(|(_, parameter)| !parameter.contains('.') && !name.contains('"'))
        else {
            continue;
        };
        let text = &requoted[module.len() + 1..];
        match text.strip_prefix("blacklist=").filter(|_| (module, parameter) == ("modprobe", "blacklist")) {
            // Unlike everywhere else, dashes stay dashes here.
            Some(names) => {
                let blacklist = |name: &str| line(excerpt(word, 400), Directive::Blacklist { module: name.to_owned() });
                lines.extend(names.split(',').map(blacklist))
            }
            None => lines.extend(
                underscores(module)
                    .map(|module| line(word.to_owned(), Directive::Options { module, text: text.to_owned() })),
            ),
        }
    }
    lines
}

pub fn kernel_blacklist(cmdline: &str) -> Vec<String> {
    let lists = cmdline.split_whitespace().filter_map(|word| word.strip_prefix("module_blacklist="));
    lists.flat_map(|names| names.split(',')).map(str::to_owned).collect()
}
