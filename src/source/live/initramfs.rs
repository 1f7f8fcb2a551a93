//! Lists an initramfs: plain cpio archives (CPU microcode), then one that is usually compressed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use crate::source::compression;
use crate::source::paths::initramfs_images;

const MAGIC: &[u8] = b"07070";

pub fn list(release: &str) -> io::Result<String> {
    let [red_hat, debian, suse] = initramfs_images(release);
    let or_try = |error: io::Error, path: &str| {
        if error.kind() == io::ErrorKind::NotFound { File::open(path) } else { Err(error) }
    };
    let image = File::open(red_hat).or_else(|error| or_try(error, &debian)).or_else(|error| or_try(error, &suse))?;
    list_image(BufReader::new(image))
}

pub fn list_image(mut image: impl BufRead) -> io::Result<String> {
    let mut names = String::new();
    while let Some(first) = skip_padding(&mut image)? {
        if first != MAGIC[0] {
            // The first buffer may have held too little of the compression's magic number.
            let mut start = [0; 8];
            image.read_exact(&mut start)?;
            list_archive(&mut compression::unpacked(start.chain(image))?, &mut names)?;
            break;
        }
        list_archive(&mut image, &mut names)?;
    }
    Ok(names)
}

/// The next byte that is not zero, left unread.
fn skip_padding(image: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        match image.fill_buf()?.first().copied() {
            Some(0) => image.consume(1),
            next => return Ok(next),
        }
    }
}

/// Reads one archive in the "new ASCII" format up to its trailer.
fn list_archive(archive: &mut impl Read, names: &mut String) -> io::Result<()> {
    let unreadable = || io::Error::other("not cpio, or a compression other than gzip, xz and zstd");
    loop {
        let mut header = [0; 110];
        archive.read_exact(&mut header)?;
        let field = |at: usize| u64::from_str_radix(str::from_utf8(&header[at..at + 8]).ok()?, 16).ok();
        let (true, Some(file_size), Some(name_size @ ..=4096)) = (header.starts_with(MAGIC), field(54), field(94))
        else {
            return Err(unreadable());
        };
        let mut name = String::new();
        archive.take((110 + name_size).next_multiple_of(4) - 110).read_to_string(&mut name)?;
        match name.trim_end_matches('\0') {
            "TRAILER!!!" => return Ok(()),
            name => names.extend([name, "\n"]),
        }
        io::copy(&mut archive.take(file_size.next_multiple_of(4)), &mut io::sink())?;
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use crate::testing::fuzzing::kernel::cpio;

    #[test]
    fn the_compressed_archive_is_found_behind_the_microcode() {
        let mut image = flate2::write::GzEncoder::new(cpio("kernel/x86/microcode"), flate2::Compression::fast());
        image.write_all(&cpio("lib/modules/mlx4_core.ko.xz")).unwrap();
        let names = super::list_image(&image.finish().unwrap()[..]).unwrap();
        assert_eq!(names, "kernel/x86/microcode\nlib/modules/mlx4_core.ko.xz\n");
    }
}
