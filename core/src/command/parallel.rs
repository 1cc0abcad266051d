//! Reads a file's pieces on several threads, and delivers the results in the file's order.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::read::object::{Found, Parts, Piece, Problem, Reader, Scanner, Source};

/// Beyond this, writing the output is the slow part.
const MOST_THREADS: usize = 4;

// Together these bound the memory that finished work takes while it waits for its turn.
pub const KERNELS_IN_BATCH: usize = 256;
const BATCHES_WAITING_IN_PIECE: usize = 32;
const PIECES_WAITING: usize = 8;

/// Bundles that unpack to more than this are read one at a time, again to bound memory.
const LARGE_UNPACKED_BYTES: u64 = 64 << 20;

/// Demangling recurses, and a debug build's frames are large.
const STACK_BYTES: usize = 16 << 20;

/// Runs `digest` on batches of what `disk` holds, and `deliver` on each result while it says true.
pub fn read<T: Send>(
    disk: &(impl Source + Sync),
    batch_size: usize,
    new_reader: &(dyn Fn() -> Reader + Sync),
    digest: &(dyn Fn(Vec<Found>) -> T + Sync),
    deliver: &mut dyn FnMut(T) -> io::Result<bool>,
) -> io::Result<()> {
    if cfg!(target_family = "wasm") {
        return read_in_turn(disk, new_reader(), &mut |batch| deliver(digest(batch)));
    }
    let (scanner, large_bundle) = (&Mutex::new(Scanner::new(disk)), &Mutex::new(()));
    let work = move |turns: SyncSender<Receiver<T>>| {
        let mut reader = new_reader();
        loop {
            // A piece takes its turn and the large-bundle lock in order, so that none waits for a later one.
            let mut scanner = scanner.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(piece) = scanner.next() else { return };
            let (results, turn) = sync_channel(BATCHES_WAITING_IN_PIECE);
            if turns.send(turn).is_err() {
                return;
            }
            let is_large =
                piece.as_ref().is_ok_and(|piece| piece.unpacked_size(disk) > LARGE_UNPACKED_BYTES);
            let _alone = is_large.then(|| large_bundle.lock());
            drop(scanner);
            let mut send = |batch| {
                results.send(digest(batch)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            if read_piece(&mut reader, disk, piece, batch_size, &mut send).is_break() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        let (turns, in_order) = sync_channel(PIECES_WAITING);
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS) {
            let turns = turns.clone();
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || work(turns))?;
        }
        drop(turns);
        for result in in_order.into_iter().flatten() {
            if !deliver(result)? {
                break;
            }
        }
        Ok(())
    })
}

/// Where there are no threads.
fn read_in_turn(
    disk: &impl Source,
    mut reader: Reader,
    deliver: &mut dyn FnMut(Vec<Found>) -> io::Result<bool>,
) -> io::Result<()> {
    let mut outcome = Ok(true);
    let mut send = |batch| {
        outcome = deliver(batch);
        if matches!(outcome, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    _ = Scanner::new(disk)
        .try_for_each(|piece| read_piece(&mut reader, disk, piece, KERNELS_IN_BATCH, &mut send));
    outcome.map(drop)
}

fn read_piece(
    reader: &mut Reader,
    disk: &impl Source,
    piece: Result<Piece, Problem>,
    batch_size: usize,
    send: &mut dyn FnMut(Vec<Found>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut batch = Vec::new();
    for part in Parts::of(piece, disk) {
        reader.read(part, &mut |found| {
            batch.push(found);
            if batch.len() < batch_size {
                return ControlFlow::Continue(());
            }
            send(std::mem::replace(&mut batch, Vec::with_capacity(batch_size)))
        })?;
    }
    send(batch)
}
