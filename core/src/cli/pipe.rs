//! Output that outlives its reader. After `| head` has closed the pipe, a command still runs to its
//! end, so that its exit status is the verdict on the whole input.

use std::io::{self, Write};

pub struct Pipe<W> {
    sink: W,
    closed: bool,
}

pub fn stdout() -> Pipe<io::StdoutLock<'static>> {
    Pipe { sink: io::stdout().lock(), closed: false }
}

pub fn stderr() -> Pipe<impl Write> {
    Pipe { sink: anstream::stderr().lock(), closed: false }
}

impl<W> Pipe<W> {
    /// Runs `write` while there is a reader, and afterwards claims the result `done`.
    fn attempt<T>(
        &mut self,
        done: T,
        write: impl FnOnce(&mut W) -> io::Result<T>,
    ) -> io::Result<T> {
        if self.closed {
            return Ok(done);
        }
        match write(&mut self.sink) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.closed = true;
                Ok(done)
            }
            result => result,
        }
    }
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(bytes.len(), |sink| sink.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt((), W::flush)
    }
}
