//! Reads qos-policy.conf as OpenSM 3.3 does, for who gets which service level. One error voids the file.

mod label;
mod tokens;

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::vec::IntoIter;

use super::partitions::Partitions;
use super::reading::{File, MAX_ITEMS, Mistake};
use super::users::User;
use crate::fact::Fact;
use label::label;
use tokens::Token;

#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Empty if OpenSM runs without a policy; otherwise at least the default.
    pub users: Vec<User>,
    pub mistakes: Vec<Mistake>,
}

/// A line's number, and what is wrong there.
type Parsed<T> = Result<T, (usize, String)>;

/// A port group, a level or a match rule.
#[derive(Default)]
struct Block {
    kind: &'static str,
    line: usize,
    names: Vec<(&'static str, String)>,
    /// The number of the `sl` line, and its value.
    level: Option<(usize, u64)>,
}

impl Block {
    fn all(&self, wanted: &'static str) -> impl Iterator<Item = &String> {
        self.names.iter().filter(move |(tag, _)| *tag == wanted).map(|(_, name)| name)
    }
}

struct Parser<'a> {
    file: &'a File,
    lines: Vec<&'a str>,
    /// Unknown without partitions.conf.
    ipoib_pkeys: Option<HashSet<u16>>,
    tokens: Peekable<IntoIter<(usize, Token)>>,
    line: usize,
    blocks: Vec<Block>,
    default: Option<User>,
    policy: Policy,
}

impl Policy {
    pub fn read(file: &File, partitions: Option<&Partitions>) -> Fact<Self> {
        let tokens = tokens::split(&file.text);
        if tokens.is_empty() {
            return Fact::known(Self::default());
        }
        let is_item = |(_, token): &&(usize, Token)| matches!(token, Token::Start(_) | Token::Protocol(..));
        if tokens.iter().filter(is_item).count() > MAX_ITEMS {
            return file.too_many("blocks and rules");
        }
        let parser = Parser {
            file,
            lines: file.text.split('\n').collect(),
            ipoib_pkeys: partitions.map(Partitions::ipoib_pkeys),
            tokens: tokens.into_iter().peekable(),
            line: 1,
            blocks: Vec::new(),
            default: None,
            policy: Self::default(),
        };
        Fact::known(parser.run().unwrap_or_else(|(line, problem)| Self {
            users: Vec::new(),
            mistakes: vec![Mistake::fatal(file, line, &problem)],
        }))
    }
}

impl Parser<'_> {
    fn run(mut self) -> Parsed<Policy> {
        while let Some(token) = self.next() {
            match token {
                Token::Start("qos-ulps") => self.protocols()?,
                // OpenSM applies nothing in this section.
                Token::Start("qos-setup") => {
                    while self.next().ok_or((self.line, "end-qos-setup is missing".into()))? != Token::End("qos-setup")
                    {
                    }
                }
                Token::Start("port-groups") => self.section("port-groups", "port-group")?,
                Token::Start("qos-levels") => self.section("qos-levels", "qos-level")?,
                Token::Start("qos-match-rules") => self.section("qos-match-rules", "qos-match-rule")?,
                Token::Text('#') => return self.fail("the comment on the last line lacks its newline"),
                _ => return self.fail("a section such as qos-ulps or qos-levels should start here"),
            }
        }
        self.resolve()
    }

    fn next(&mut self) -> Option<Token> {
        let (line, token) = self.tokens.next()?;
        self.line = line;
        Some(token)
    }

    fn skip(&mut self, expected: Token) -> bool {
        self.tokens.peek().is_some_and(|(_, token)| *token == expected) && self.next().is_some()
    }

    fn fail<T>(&self, problem: impl Into<String>) -> Parsed<T> {
        Err((self.line, problem.into()))
    }

    fn number(&mut self, what: &str, allowed: RangeInclusive<u64>) -> Parsed<u64> {
        match self.next() {
            Some(Token::Number(number)) if allowed.contains(&number) => Ok(number),
            Some(Token::Number(_)) => self.fail(format!("{what} is not from {} to {}", allowed.start(), allowed.end())),
            _ => self.fail(format!("{what} is not a number")),
        }
    }

    fn ranges(&mut self, what: &str, most: u64) -> Parsed<Vec<RangeInclusive<u64>>> {
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.skip(Token::Mark(',')) {
            let first = self.number(what, 0..=most)?;
            let last = if self.skip(Token::Mark('-')) { self.number(what, 0..=most)? } else { first };
            ranges.push(first.min(last)..=first.max(last));
        }
        Ok(ranges)
    }

    fn names(&mut self, tag: &str, is_list: bool) -> Parsed<Vec<String>> {
        let mut names = Vec::new();
        while names.is_empty() || is_list && self.skip(Token::Mark(',')) {
            let mut name = String::new();
            while let Some((_, Token::Text(c))) = self.tokens.next_if(|(_, token)| matches!(token, Token::Text(_))) {
                name.push(c);
            }
            if name.is_empty() {
                return self.fail(format!("{tag} has no value, or one that starts with a keyword"));
            }
            names.push(name);
        }
        Ok(names)
    }

    fn user(&self, name: String, line: usize, level: u64, is_storage: bool) -> User {
        let evidence = self.file.cite(line, self.lines.get(line - 1).copied().unwrap_or_default());
        User { name, level: Fact::known((level % 16) as u8).citing([evidence]), is_storage, is_certain: true }
    }

    fn protocols(&mut self) -> Parsed<()> {
        loop {
            let Some(Token::Protocol(protocol, criterion)) = self.next() else {
                return self.fail("expected a line such as `ipoib : 1` or `srp, target-port-guid GUID : 1`, or end-qos-ulps after one");
            };
            let most = if criterion == Some("port-num") { 0xffff } else { u64::MAX };
            let ranges = criterion.map(|criterion| self.ranges(criterion, most)).transpose()?;
            if ranges.is_some() && !self.skip(Token::Mark(':')) {
                return self.fail("the colon before the service level is missing");
            }
            let level = self.number("the service level", 0..=15)?;
            if let ("ipoib", Some(usable)) = (protocol, &self.ipoib_pkeys) {
                let mut pkeys =
                    ranges.clone().unwrap_or(vec![0x7fff..=0x7fff]).into_iter().flat_map(|range| range.take(0x8000));
                if let Some(pkey) = pkeys.find(|&pkey| !usable.contains(&(pkey as u16 & 0x7fff))) {
                    return self.fail(format!("no partition with two full members has the P_Key {pkey:#06x}"));
                }
            }
            let user = self.user(
                label(protocol, criterion, &ranges.unwrap_or_default()),
                self.line,
                level,
                matches!(protocol, "iser" | "srp"),
            );
            if protocol == "default" {
                self.default = Some(user)
            } else {
                self.policy.users.push(user)
            }
            if self.skip(Token::End("qos-ulps")) {
                return Ok(());
            }
        }
    }

    fn section(&mut self, section: &'static str, kind: &'static str) -> Parsed<()> {
        let mut needs_block = kind == "port-group";
        while std::mem::take(&mut needs_block) || !self.skip(Token::End(section)) {
            if self.next() != Some(Token::Start(kind)) {
                return self.fail(format!("expected {kind}, or end-{section} after one"));
            }
            let block = self.block(kind)?;
            self.blocks.push(block);
        }
        Ok(())
    }

    fn block(&mut self, kind: &'static str) -> Parsed<Block> {
        let (mut block, mut seen) = (Block { kind, line: self.line, ..Block::default() }, HashSet::new());
        while !self.skip(Token::End(kind)) {
            let Some(Token::Tag(tag)) = self.next() else {
                return self.fail(format!("expected `NAME: VALUE` or end-{kind}"));
            };
            let is_single =
                ["name", "use", "sl", "mtu-limit", "rate-limit", "packet-life", "qos-level-name"].contains(&tag);
            if is_single && seen.contains(&tag) {
                return self.fail(format!("the {kind} has a second {tag}"));
            }
            seen.insert(tag);
            match (kind, tag) {
                (_, "use")
                | ("port-group", "name" | "port-name" | "partition" | "node-type")
                | ("qos-level", "name")
                | ("qos-match-rule", "qos-level-name" | "source" | "destination") => {
                    for name in self.names(tag, !is_single)? {
                        if !is_valid(tag, &name.to_lowercase()) {
                            return self.fail(format!("{name} is no {tag}"));
                        }
                        block.names.push((tag, name));
                    }
                }
                (_, "pkey")
                | ("port-group", "port-guid")
                | ("qos-level", "path-bits")
                | ("qos-match-rule", "qos-class" | "service-id") => {
                    self.ranges(tag, u64::MAX)?;
                }
                ("qos-level", "sl") => block.level = Some((self.line, self.number(tag, 0..=u64::MAX)?)),
                ("qos-level", "mtu-limit") => _ = self.number(tag, 1..=5)?,
                // The highest rate depends on the release.
                ("qos-level", "rate-limit") => _ = self.number(tag, 2..=63)?,
                ("qos-level", "packet-life") => _ = self.number(tag, 0..=u64::MAX)?,
                _ => return self.fail(format!("a {kind} cannot have {tag}")),
            }
        }
        let needed: &[&str] = match kind {
            "port-group" => &["name"],
            "qos-level" => &["name", "sl"],
            _ => &["qos-level-name"],
        };
        needed
            .iter()
            .find(|tag| !seen.contains(*tag))
            .map_or(Ok(block), |tag| self.fail(format!("the {kind} has no {tag}")))
    }

    fn resolve(mut self) -> Parsed<Policy> {
        let mut by_name = HashMap::new();
        for block in &self.blocks {
            for name in block.all("name") {
                by_name.entry((block.kind, name.trim().to_ascii_lowercase())).or_insert(block);
            }
        }
        let named = |kind: &'static str, name: &str| by_name.get(&(kind, name.trim().to_ascii_lowercase()));
        let of_level = |name: &str, label: String| {
            let (line, level) = named("qos-level", name)?.level?;
            Some(self.user(label, line, level, false))
        };
        let Some(default) = of_level("default", label("default", None, &[])).or(self.default.clone()) else {
            return self.fail("there is neither a qos-level named DEFAULT nor a default line in qos-ulps");
        };
        let mut users = vec![default];
        for rule in self.blocks.iter().filter(|block| block.kind == "qos-match-rule") {
            let missing =
                |kind: &str, name: &str| (rule.line, format!("the rule names the {kind} {name}, which is not defined"));
            let mut groups = rule.all("source").chain(rule.all("destination"));
            if let Some(group) = groups.find(|group| named("port-group", group).is_none()) {
                return Err(missing("port-group", group));
            }
            for name in rule.all("qos-level-name") {
                users.push(of_level(name, format!("policy level {name}")).ok_or_else(|| missing("qos-level", name))?);
            }
        }
        for (line, level) in self.blocks.iter().filter_map(|block| block.level).filter(|(_, level)| *level > 15) {
            let evidence = self.file.cite(line, &format!("sl: {level}"));
            self.policy.mistakes.push(Mistake::new(evidence, "there is no service level above 15"));
        }
        self.policy.users.splice(0..0, users);
        Ok(self.policy)
    }
}

fn is_valid(tag: &str, name: &str) -> bool {
    match tag {
        "node-type" => ["ca", "switch", "router", "all", "self"].contains(&name),
        "port-name" => name.rsplit_once('/').is_some_and(|(_, port)| port.starts_with('p') && port.len() > 1),
        _ => true,
    }
}
