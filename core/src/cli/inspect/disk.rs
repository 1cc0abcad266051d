//! A file that several threads read by ranges.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use wavebits::limits::files::PIPED_BYTES;
use wavebits::read::object::{self, Source};

pub struct Disk {
    file: File,
    size: u64,
}

impl Disk {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Disk> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                return Err(io::Error::other("name a file, or pipe one in"));
            }
            return Disk::spool(io::stdin().lock());
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() { Ok(Disk { file, size: metadata.len() }) } else { Disk::spool(file) }
    }

    /// A pipe cannot be read out of order, so it is copied to a temporary file.
    fn spool(mut pipe: impl Read) -> io::Result<Disk> {
        let mut start = Vec::new();
        pipe.by_ref().take(4096).read_to_end(&mut start)?;
        // The start is enough to refuse what is not a binary, however long it goes on.
        let rest = pipe.take(if object::is_binary(&start) { PIPED_BYTES } else { 0 });
        let mut file = tempfile::tempfile()?;
        let size = io::copy(&mut start.as_slice().chain(rest), &mut file)?;
        if size > PIPED_BYTES {
            let message =
                format!("a pipe may bring {} GiB; name the file instead", PIPED_BYTES >> 30);
            return Err(io::Error::other(message));
        }
        Ok(Disk { file, size })
    }
}

impl Source for Disk {
    fn size(&self) -> u64 {
        self.size
    }

    #[cfg(unix)]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&self.file, buffer, offset)
    }

    #[cfg(windows)]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        use std::os::windows::fs::FileExt;
        let mut done = 0;
        while done < buffer.len() {
            match self.file.seek_read(&mut buffer[done..], offset + done as u64)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => done += count,
            }
        }
        Ok(())
    }
}
