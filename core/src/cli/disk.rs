//! A file that several threads read by ranges.

use std::fs::File;
use std::io::{self, Read};

use crate::limits::files::PIPED_BYTES;
use crate::read::object::Source;

pub struct Disk {
    file: File,
    size: u64,
}

impl Disk {
    pub fn of(file: File) -> io::Result<Disk> {
        Ok(Disk { size: file.metadata()?.len(), file })
    }

    /// A pipe cannot be read out of order, so it is copied to a temporary file.
    pub fn spool(pipe: impl Read) -> io::Result<Disk> {
        let mut file = tempfile::tempfile()?;
        let size = io::copy(&mut pipe.take(PIPED_BYTES + 1), &mut file)?;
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
