use std::path::{Path, PathBuf};

use super::page::Page;
use crate::common::repository;

/// `None` if there is no such file.
fn target(page: &Page, link: &str) -> Option<PathBuf> {
    let own = repository().join(&page.path);
    match link.split('#').next()? {
        "" => own.canonicalize().ok(),
        file => own.with_file_name("").join(file).canonicalize().ok(),
    }
}

fn is_at(page: &Page, file: &Path) -> bool {
    target(page, "").as_deref() == Some(file)
}

fn broken<'a>(page: &'a Page, all: &[Page]) -> Vec<&'a str> {
    let resolves = |link: &str| {
        target(page, link).is_some_and(|file| {
            let has =
                |anchor: &str| all.iter().any(|other| other.anchors.contains(&anchor.into()) && is_at(other, &file));
            link.split_once('#').is_none_or(|(_, anchor)| has(anchor))
        })
    };
    page.links.iter().map(String::as_str).filter(|link| !link.starts_with("https://") && !resolves(link)).collect()
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    let all = Page::all();
    all.iter().for_each(|page| assert_eq!(broken(page, &all), [""; 0], "{}", page.path));
    let planted = Page::parse("docs/fix.md", "[a](none.md) [b](diff.md#none) [c](diff.md#in-rules) [d](#in-rules)");
    assert_eq!(broken(&planted, &all), ["none.md", "diff.md#none", "#in-rules"]);
}

#[test]
fn the_readme_lists_every_page() {
    let mut pages = Page::all();
    let readme = pages.pop().unwrap();
    pages.iter().for_each(|page| assert!(readme.links.contains(&page.path), "README.md lacks {}", page.path));
}
