//! Printing very many programs: a few batches at a time, on as many threads.

use std::io::{self, Write};
use std::thread;

/// Enough to make a thread worth starting, and little enough to stay in the cache.
const ITEMS_IN_BATCH: usize = 128;

/// Beyond this, writing the output is the slow part.
const MOST_THREADS: usize = 4;

/// Writes what `print` appends for each item and its index, in order.
pub fn print<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    print: impl Fn(&mut Vec<u8>, usize, &T) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let mut texts = vec![Vec::new(); threads];
    let fill = |text: &mut Vec<u8>, first: usize| {
        let mut batch = items.iter().enumerate().skip(first).take(ITEMS_IN_BATCH);
        batch.try_for_each(|(index, item)| print(text, index, item))
    };
    for round in (0..items.len()).step_by(threads * ITEMS_IN_BATCH) {
        thread::scope(|scope| {
            let firsts = (round..items.len()).step_by(ITEMS_IN_BATCH);
            let mut jobs = texts.iter_mut().zip(firsts);
            let own = jobs.next();
            let others: Vec<_> =
                jobs.map(|(text, first)| scope.spawn(move || fill(text, first))).collect();
            own.map_or(Ok(()), |(text, first)| fill(text, first))?;
            others.into_iter().try_for_each(|other| other.join().expect("printing does not panic"))
        })?;
        for text in &mut texts {
            out.write_all(text)?;
            text.clear();
        }
    }
    Ok(())
}
