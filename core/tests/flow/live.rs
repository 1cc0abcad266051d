//! Live registers, against a search of every path.

use std::collections::HashSet;

use crate::rig::{USUAL, analysis, kernel};

const VGPRS: usize = 8;

struct Line {
    text: String,
    reads: Vec<usize>,
    writes: Vec<usize>,
    next: Vec<usize>,
}

fn random_line(rng: &mut fastrand::Rng, at: usize, length: usize) -> Line {
    let [a, b, c] = [(); 3].map(|()| rng.usize(..VGPRS - 1));
    let target = rng.usize(..length);
    let after = vec![at + 1];
    let (text, reads, writes, next) = match rng.u8(..12) {
        _ if at + 1 == length => ("s_endpgm".to_owned(), vec![], vec![], vec![]),
        0 => (format!("s_branch l{target}"), vec![], vec![], vec![target]),
        1 | 2 => (format!("s_cbranch_execz l{target}"), vec![], vec![], vec![at + 1, target]),
        3 | 4 => (format!("v_mov_b32 v{a}, 1"), vec![], vec![a], after),
        5 => (format!("v_mac_f32 v{a}, v{b}, v{c}"), vec![a, b, c], vec![a], after),
        6 => (format!("ds_read_b64 v[{a}:{}], v{b}", a + 1), vec![b], vec![a, a + 1], after),
        7 => (format!("ds_write_b64 v{a}, v[{b}:{}]", b + 1), vec![a, b, b + 1], vec![], after),
        _ => (format!("v_add_f32 v{a}, v{b}, v{c}"), vec![b, c], vec![a], after),
    };
    Line { text: format!("l{at}: {text}"), reads, writes, next }
}

/// The lines that paths from `starts` come to. A path ends at a line that `stops`.
fn reached(lines: &[Line], starts: &[usize], stops: impl Fn(&Line) -> bool) -> HashSet<usize> {
    let (mut seen, mut pending) = (HashSet::new(), starts.to_vec());
    while let Some(at) = pending.pop() {
        if seen.insert(at) && !stops(&lines[at]) {
            pending.extend(&lines[at].next);
        }
    }
    seen
}

/// Some path to here has set it, and some path from here reads it before writing it.
fn is_live_after(lines: &[Line], at: usize, register: usize) -> bool {
    let writes = |line: &Line| line.writes.contains(&register);
    let mut setters: Vec<usize> = reached(lines, &[0], |_| false).into_iter().collect();
    setters.retain(|&line| writes(&lines[line]) || (line, register) == (0, 0));
    let later = reached(lines, &lines[at].next, writes);
    reached(lines, &setters, |_| false).contains(&at)
        && later.iter().any(|&line| lines[line].reads.contains(&register))
}

#[test]
fn counts_agree_with_a_search_of_every_path() {
    let mut rng = fastrand::Rng::with_seed(23);
    for _ in 0..300 {
        let length = rng.usize(2..30);
        let lines: Vec<Line> = (0..length).map(|at| random_line(&mut rng, at, length)).collect();
        let code = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("|");
        let analysis = analysis(&kernel("gfx900", USUAL, &code));
        let counts = &analysis.live.as_ref().unwrap().counts;
        assert_eq!(counts.len(), length);
        for (at, counts) in counts.iter().enumerate() {
            let live = (0..VGPRS).filter(|&register| is_live_after(&lines, at, register)).count();
            assert_eq!(usize::from(counts.vgprs), live, "line {at} of {code}");
        }
    }
}

#[test]
fn the_peak_names_each_value_and_the_lines_that_cost_a_wave() {
    let load = |first: u32| format!("ds_read_b128 v[{first}:{}], v0", first + 3);
    let store = |first: u32| format!("ds_write_b128 v0, v[{first}:{}]", first + 3);
    let firsts = [1, 5, 9, 13, 17, 21];
    let code = [firsts.map(load).join("|"), firsts.map(store).join("|")].join("|s_waitcnt 0|");
    let kernel = kernel("gfx900", "next_free_vgpr 25, next_free_sgpr 8", &(code + "|s_endpgm"));
    let summary = analysis(&kernel).summary(Some(&kernel.bits));
    let peak = summary.peak.unwrap();
    assert_eq!((summary.live_vgprs, peak.place.line), (Some(25), Some(7)));
    let values: Vec<String> = peak.values.iter().take(2).map(|it| it.in_words()).collect();
    assert_eq!(values, ["v0 from the launch", "v[1:4] from line 2"]);
    let words = "24 VGPRs would allow 10 waves; more are live at line 7 to line 8";
    assert_eq!(summary.next_wave.unwrap().in_words(), words);
}

#[test]
fn spills_and_reloads_are_told_from_other_accesses() {
    let code = "scratch_store_b32 off, v0, off|v_writelane_b32 v1, s0, 3|scratch_load_b32 v2, v0, off|\
        scratch_load_b32 v3, off, off|v_readlane_b32 s4, v1, 3|v_readlane_b32 s5, v0, 3|s_endpgm";
    let spills = analysis(&kernel("gfx1100", USUAL, code)).summary(None).spills;
    assert_eq!((spills.spills, spills.reloads), (vec![0, 8], vec![24, 32]));
}
