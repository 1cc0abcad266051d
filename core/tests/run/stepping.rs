//! Following one wave, forwards and back.

use wavebits::run::{Change, Counter, Register, Run, Spot, State, Status, Stepper, WaveId};
use wavebits::target::Gpu;

use crate::{presets, rig};

const LAST: WaveId = WaveId { group: [1, 0, 0], wave: 1 };

fn reduction() -> wavebits::run::Job {
    presets::job("reduction", Gpu::find("gfx942").unwrap(), 64)
}

/// In slices, as a page would.
fn arrive(stepper: &mut Stepper) {
    while !stepper.work(7) {}
}

fn following(id: WaveId) -> Stepper {
    let mut stepper = Stepper::new(Run::start(&reduction()).unwrap(), id);
    arrive(&mut stepper);
    stepper
}

#[test]
fn how_a_run_is_cut_up_makes_no_difference() {
    let whole = rig::finished(&reduction());
    let mut sliced = Run::start(&reduction()).unwrap();
    while sliced.advance(1) == State::Running {}
    assert_eq!((sliced.steps(), rig::words(&sliced)), (whole.steps(), rig::words(&whole)));
    assert_eq!(sliced.wave(LAST), whole.wave(LAST));
}

#[test]
fn steps_back_retrace_the_steps_forward() {
    let mut stepper = following(LAST);
    let mut seen = Vec::new();
    while stepper.wave().unwrap().status != Status::Ended {
        assert_eq!(stepper.wave().unwrap().steps, seen.len() as u64);
        seen.push((stepper.wave().cloned(), stepper.run().steps()));
        stepper.step();
        arrive(&mut stepper);
    }
    while let Some(earlier) = seen.pop() {
        stepper.step_back();
        arrive(&mut stepper);
        assert_eq!((stepper.wave().cloned(), stepper.run().steps()), earlier);
    }
}

#[test]
fn a_step_shows_what_it_wrote_and_touched_and_what_is_in_flight() {
    let mut stepper = following(LAST);
    let whole = rig::finished(&reduction());
    let offset_of = |name| whole.tallies().find(|it| it.1.name() == name).unwrap().0;
    stepper.run_to(offset_of("global_load_dword"));
    arrive(&mut stepper);
    stepper.step();
    arrive(&mut stepper);
    let wave = stepper.wave().unwrap();
    assert_eq!(wave.changes, [Change { register: Register::Vector(3), lanes: u64::MAX }]);
    assert_eq!((wave.vector(3).bits[1], wave.vector(4).unset_lanes), (193, u64::MAX));
    let [load] = wave.flight.loads() else { panic!() };
    assert_eq!((load.offset, load.counter), (offset_of("global_load_dword"), Counter::Vector));

    stepper.run_to(offset_of("ds_write_b32") + 8);
    arrive(&mut stepper);
    let (wave, lds) = (stepper.wave().unwrap(), stepper.run().lds());
    assert_eq!((wave.touches[33].spot, wave.flight.loads()), (Spot::Lds(4 * 97), &[][..]));
    let banks = stepper.run().banks(wave.last_offset.unwrap()).unwrap();
    assert_eq!((banks.bank(4 * 97), banks.phase(wave.touches[33])), (1, 1));
    assert!(lds.is_set(4 * 97) && lds.bytes()[4 * 97] == 225);
}

#[test]
fn running_to_an_offset_stops_each_time_round_a_loop() {
    let mut stepper = following(WaveId::default());
    let barrier =
        rig::finished(&reduction()).tallies().find(|it| it.1.name() == "s_barrier").unwrap().0;
    let mut halves = Vec::new();
    while stepper.wave().unwrap().status != Status::Ended {
        stepper.run_to(barrier);
        arrive(&mut stepper);
        halves.push(stepper.wave().unwrap().scalar(10).bits);
    }
    assert_eq!(halves, [256, 128, 64, 32, 16, 8, 4, 2]);
}

#[test]
fn choosing_a_wave_starts_it_again_and_takes_the_nearest() {
    let mut stepper = following(WaveId { group: [9, 9, 9], wave: 9 });
    assert_eq!(stepper.id(), LAST);
    stepper.go_to(5);
    arrive(&mut stepper);
    stepper.choose(WaveId::default());
    arrive(&mut stepper);
    assert_eq!((stepper.wave().unwrap().steps, stepper.run().steps()), (0, 0));
}
