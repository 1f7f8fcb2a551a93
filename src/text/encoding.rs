//! The one place where the bytes of a user's file become text.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding is told from this much. No configuration, rule or waiver file may be longer.
const SAMPLE_BYTES: u64 = 1 << 20;
/// The detector takes a country as a hint. Any Western one makes it prefer Windows-1252, of which Latin-1 is a part.
const WESTERN: &[u8] = b"uk";

/// Gives UTF-8 without a byte order mark. It streams, since a fleet's reports may not fit in memory.
pub fn decode(mut bytes: impl Read) -> io::Result<impl Read> {
    let mut sample = Vec::new();
    bytes.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It takes a quarter of a second for each MiB, and ASCII words tell it nothing.
    for word in sample.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii()) {
        detector.feed(word, false);
    }
    detector.feed(&[], sample.len() < SAMPLE_BYTES as usize);
    let encoding = detector.guess(Some(WESTERN), Utf8Detection::Allow);
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(decoder.encoding(Some(encoding)).bom_override(true).build(Cursor::new(sample).chain(bytes)))
}

/// The text of a node's file, if it is in UTF-16. Programs on the node cannot read that, so it is a finding.
pub fn utf16(bytes: &[u8]) -> Option<String> {
    let (encoding, _) = Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding != UTF_8)?;
    Some(encoding.decode(bytes).0.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        io::read_to_string(decode(bytes).unwrap()).unwrap()
    }

    #[test]
    fn each_documented_encoding_gives_the_same_text() {
        let reasons = [
            "Café",
            "Müller",
            "ask José",
            "été",
            "größer",
            "5 µs",
            "70 °C",
            "£5",
            "“a” – b",
            "Åsa",
            "Søren",
            "niño",
            "São",
            "Ü",
            "2 × 100",
            "§ 4",
            "a\u{a0}b",
            "it’s",
            "€",
            "à",
            "Þór",
            "©",
            "±1",
            "½",
            "…",
        ];
        for reason in reasons {
            let text = format!("- rule: a\n  reason: {reason}\n");
            let marked = format!("\u{feff}{text}");
            let utf16 = |order: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(order));
            let latin1 = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
            for bytes in
                [text.clone().into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1]
            {
                assert_eq!(decoded(&bytes), text, "{bytes:?}");
            }
        }
    }

    #[test]
    fn a_character_that_the_sample_cuts_in_two_is_whole() {
        let text = "a".repeat(SAMPLE_BYTES as usize - 1) + "é";
        assert!(decoded(text.as_bytes()) == text);
    }
}
