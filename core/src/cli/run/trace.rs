//! One wave's instructions, each with what it wrote.

use std::io::{self, Write};

use crate::run::{Change, Held, Register, Stepper, Wave, lanes, place};

const IN_A_ROW: usize = 8;

pub fn follow(out: &mut dyn Write, stepper: &mut Stepper) -> io::Result<()> {
    writeln!(out, "{}", stepper.id())?;
    for steps in 1.. {
        stepper.go_to(steps);
        stepper.work(u64::MAX);
        let Some(wave) = stepper.wave().filter(|wave| wave.steps == steps) else { break };
        let offset = wave.last_offset.unwrap_or(0);
        let Some(instruction) = stepper.run().instruction(offset) else { break };
        writeln!(out, "{:>8}  {instruction}", place(offset))?;
        for (index, change) in wave.changes.iter().enumerate() {
            if !wave.changes[..index].contains(change) {
                written(out, wave, *change)?;
            }
        }
    }
    writeln!(out)?;
    out.flush()
}

/// In hex, with `?` for a digit that has an unset bit.
fn word(held: Held) -> String {
    let digit = |lsb: u32| match held.unset >> lsb & 15 {
        0 => format!("{:x}", held.bits >> lsb & 15),
        _ => "?".to_owned(),
    };
    (0..8).rev().map(|place| digit(4 * place)).collect()
}

fn written(out: &mut dyn Write, wave: &Wave, change: Change) -> io::Result<()> {
    let name = wave.name(change.register);
    let vector = match change.register {
        Register::Scalar(number) => {
            return writeln!(out, "{:12}{name} = {}", "", word(wave.scalar(number)));
        }
        Register::Vector(number) => wave.vector(number),
    };
    let words: Vec<String> =
        lanes::each(change.lanes).map(|lane| word(vector.lane(lane))).collect();
    let Some(first) = words.first() else { return Ok(()) };
    if words.iter().all(|other| other == first) {
        return writeln!(out, "{:12}{name} = {first} in {}", "", lanes::in_words(change.lanes));
    }
    for start in
        (0..wave.size as usize).step_by(IN_A_ROW).filter(|start| change.lanes >> start & 0xff != 0)
    {
        let cell = |lane: usize| {
            if change.lanes >> lane & 1 != 0 {
                word(vector.lane(lane))
            } else {
                "       .".to_owned()
            }
        };
        let cells: Vec<String> = (start..start + IN_A_ROW).map(cell).collect();
        writeln!(out, "{:12}{:8} {}", "", format!("{name}[{start}]"), cells.join(" "))?;
    }
    Ok(())
}
