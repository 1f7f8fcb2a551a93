//! The one place where the bytes of a user's file become text.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The detector takes a country as a hint. Any Western one makes it prefer Windows-1252, of which Latin-1 is a part.
const WESTERN: &[u8] = b"uk";

/// A byte order mark decides, and is dropped. Otherwise valid UTF-8 is taken as such, and the detector guesses at the rest.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It takes a quarter of a second for each MiB, and ASCII words tell it nothing.
    for word in bytes.split_inclusive(u8::is_ascii_whitespace).filter(|word| !word.is_ascii()) {
        detector.feed(word, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0
}

/// For text in which only ASCII has a meaning. Latin-1's other letters become U+FFFD, and no wrong guess can swallow a digit.
pub fn decode_ascii(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Turns UTF-16 with a byte order mark into UTF-8, and passes anything else through.
pub fn decode_utf16_stream(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text of a node's file, if it is in UTF-16. Programs on the node cannot read that, so it is a finding.
pub fn utf16(bytes: &[u8]) -> Option<String> {
    let (encoding, _) = Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding != UTF_8)?;
    Some(encoding.decode(bytes).0.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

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
                assert_eq!(decode(&bytes), text, "{bytes:?}");
            }
        }
    }
}
