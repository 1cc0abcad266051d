//! Goals: conditions joined by `and`, such as `waves >= 8 and lds >= start`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::Scene;
use super::natural::{self, Natural};
use super::subject::Subject;
use crate::diagnostic::Diagnostic;
use crate::document::Amount;
use crate::launch::values;
use crate::limits::lesson::GOAL_BYTES;
use crate::limits::text::exceeded;
use crate::register::{fields, graphics};
use crate::target::{Gpu, Target};
use crate::text;

/// As typed, as shown, and the orderings that satisfy it.
type Operator = (&'static str, &'static str, &'static [Ordering]);

/// Longer spellings come first.
static OPERATORS: [Operator; 7] = [
    (">=", "≥", &[Greater, Equal]),
    ("<=", "≤", &[Less, Equal]),
    ("!=", "≠", &[Less, Greater]),
    ("==", "=", &[Equal]),
    ("=", "=", &[Equal]),
    (">", ">", &[Greater]),
    ("<", "<", &[Less]),
];

enum Condition {
    Compare(Subject, &'static Operator, u32),
    Natural(Natural, &'static Operator, Amount),
    /// A launch value, and the registers that must hold it.
    Place(&'static str, String),
}

pub struct Goal {
    gpu: &'static Gpu,
    /// Otherwise the GPU is the start's, and is mentioned only when the user leaves it.
    pub names_gpu: bool,
    conditions: Vec<Condition>,
}

/// How one condition stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub wanted: String,
    pub now: String,
    pub met: bool,
}

fn bad(message: String) -> Diagnostic {
    Diagnostic::error("bad-goal", message)
}

impl Goal {
    pub fn parse(goal: &str, start: Option<&Scene>) -> Result<Goal, Diagnostic> {
        if goal.len() > GOAL_BYTES {
            return Err(exceeded("bytes in a goal", GOAL_BYTES));
        }
        let start = start.ok_or_else(|| {
            bad("a goal needs a descriptor, a stream or a program that assembles to start from"
                .into())
        })?;
        let words: Vec<&str> = goal.split_whitespace().collect();
        let parts = words.split(|word| word.eq_ignore_ascii_case("and")).map(|part| part.join(" "));
        let (mut gpu, mut rest) = (None, Vec::new());
        for part in parts {
            match comparison(&part).filter(|(name, ..)| name.eq_ignore_ascii_case("gpu")) {
                Some((_, (_, "=", _), name)) => gpu = Some(name.parse::<Target>()?.gpu),
                Some(_) => return Err(bad("`gpu` can only be compared with `=`".into())),
                None => rest.push(part),
            }
        }
        let (names_gpu, gpu) = (gpu.is_some(), gpu.unwrap_or(start.gpu()));
        let conditions = rest.iter().map(|part| Condition::parse(part, gpu, start));
        Ok(Goal { gpu, names_gpu, conditions: conditions.collect::<Result<_, _>>()? })
    }

    pub fn check(&self, scene: Option<&Scene>) -> Vec<Check> {
        let gpu = scene.map(Scene::gpu);
        let on_gpu = Check {
            wanted: format!("GPU is {}", self.gpu.name),
            now: gpu.map_or(ABSENT, |gpu| gpu.name).to_owned(),
            met: gpu.is_some_and(|gpu| gpu.name == self.gpu.name),
        };
        let on_gpu = (self.names_gpu || (scene.is_some() && !on_gpu.met)).then_some(on_gpu);
        self.conditions.iter().map(|condition| condition.check(scene)).chain(on_gpu).collect()
    }

    /// Why no reader could meet it from `start`, where that is certain.
    pub fn obstacle(&self, start: &Scene) -> Option<Diagnostic> {
        let mut comparisons = Vec::new();
        for condition in &self.conditions {
            if let Condition::Compare(subject, (_, _, accepted), wanted) = condition {
                comparisons.push((subject, *accepted, *wanted));
            }
        }
        comparisons.iter().find_map(|&(subject, ..)| {
            let label = subject.label();
            let Some(range) = subject.range(start, self.gpu) else {
                return Some(bad(format!(
                    "this step has nothing to read {} from",
                    text::quote(&label)
                )));
            };
            let own = || comparisons.iter().filter(|(other, ..)| other.label() == label);
            // If any value meets them all, one at or beside a bound does.
            let near = |bound: u32| [bound.saturating_sub(1), bound, bound.saturating_add(1)];
            let bounds = own().map(|&(_, _, wanted)| wanted).chain([*range.start(), *range.end()]);
            let meets = |value: &u32| {
                own().all(|(_, accepted, wanted)| accepted.contains(&value.cmp(wanted)))
            };
            let mut candidates = bounds.flat_map(near).filter(meets).peekable();
            if candidates.peek().is_none() {
                return Some(bad(format!(
                    "the conditions on {} rule each other out",
                    text::quote(&label)
                )));
            }
            let (least, most, gpu) = (range.start(), range.end(), self.gpu.name);
            let beyond =
                || bad(format!("{} goes from {least} to {most} on {gpu}", text::quote(&label)));
            candidates.all(|value| !range.contains(&value)).then(beyond)
        })
    }

    pub fn is_met(&self, scene: Option<&Scene>) -> bool {
        self.check(scene).iter().all(|check| check.met)
    }
}

const ABSENT: &str = "absent";

fn comparison(part: &str) -> Option<(&str, &'static Operator, &str)> {
    let (name, rest) = part.split_at(part.find(['<', '>', '=', '!'])?);
    let operator = OPERATORS.iter().find(|(typed, ..)| rest.starts_with(typed))?;
    Some((name.trim(), operator, rest[operator.0.len()..].trim()))
}

/// Everything that `launch` can say a register holds.
fn launch_names() -> impl Iterator<Item = &'static str> + Clone {
    let inputs = graphics::PS_INPUTS.iter().map(|field| field.name.trim_end_matches("_ENA"));
    let others = "workgroup_id_x workgroup_id_y workgroup_id_z workgroup_info wave_id_in_group workitem_id_x \
        workitem_id_y workitem_id_z private_segment_wavefront_offset kernarg_preload user_data agprs";
    let user = fields::USER_SGPR_SWITCHES.iter().map(|&(_, holds)| holds);
    user.chain(inputs).chain(others.split(' '))
}

impl Condition {
    fn parse(part: &str, gpu: &'static Gpu, start: &Scene) -> Result<Condition, Diagnostic> {
        if let Some((holds, registers)) = part.split_once(" in ") {
            return Condition::place(holds, registers);
        }
        let (name, operator, value) = comparison(part).ok_or_else(|| {
            bad(format!("{} is not a condition", text::quote(part)))
                .help("write one like `waves >= 8`, `RSRC2 = 0x84` or `workgroup_id_x in s6`")
        })?;
        if let Some(natural) = Natural::parse(name, &start.document) {
            let wanted = natural.wanted(value, &start.document, gpu)?;
            return Ok(Condition::Natural(natural, operator, wanted));
        }
        let subject = Subject::parse(name, gpu)?;
        let wanted = if value.eq_ignore_ascii_case("start") {
            let absent = || bad(format!("the step starts without {}", text::quote(name)));
            subject.read(start).ok_or_else(absent)?
        } else {
            let unreadable =
                || bad(format!("{} is neither a number nor `start`", text::quote(value)));
            text::amount(value).ok_or_else(unreadable)?
        };
        Ok(Condition::Compare(subject, operator, wanted))
    }

    fn place(holds: &str, registers: &str) -> Result<Condition, Diagnostic> {
        let known =
            launch_names().find(|name| name.eq_ignore_ascii_case(holds)).ok_or_else(|| {
                let help = text::did_you_mean(holds, launch_names());
                bad(format!("no register holds {} at launch", text::quote(holds))).help(
                    help.unwrap_or("use a name such as `workgroup_id_x` or `POS_X_FLOAT`".into()),
                )
            })?;
        let registers = registers.to_ascii_lowercase().replace(' ', "");
        let numbers = ["ttmp", "s", "v"].iter().find_map(|file| registers.strip_prefix(file));
        let is_number = |digits: &str| digits.parse::<u16>().is_ok();
        let is_range = |text: &str| {
            let (first, last) = text.strip_prefix('[')?.strip_suffix(']')?.split_once(':')?;
            Some(is_number(first) && is_number(last))
        };
        if !numbers.is_some_and(|text| is_number(text) || is_range(text) == Some(true)) {
            return Err(bad(format!("{} names no register", text::quote(&registers)))
                .help("write one like `s6`, `s[4:5]` or `v2`"));
        }
        Ok(Condition::Place(known, registers))
    }

    fn check(&self, scene: Option<&Scene>) -> Check {
        let (wanted, now, met) = match self {
            Condition::Compare(subject, (_, sign, accepted), wanted) => {
                let now = scene.and_then(|scene| subject.read(scene));
                let met = now.is_some_and(|now| accepted.contains(&now.cmp(wanted)));
                let wanted = format!("{} {sign} {}", subject.label(), subject.show(*wanted));
                (wanted, now.map(|now| subject.show(now)), met)
            }
            Condition::Natural(natural, (_, sign, accepted), wanted) => {
                let now = scene.and_then(|scene| natural.read(&scene.document));
                let met = now
                    .as_ref()
                    .is_some_and(|now| accepted.contains(&natural::compare(now, wanted)));
                (
                    format!("{} {sign} {wanted}", natural.label()),
                    now.map(|now| now.to_string()),
                    met,
                )
            }
            Condition::Place(holds, registers) => {
                let values = scene.map(|scene| values::of(&scene.document)).unwrap_or_default();
                let found = values.into_iter().find(|value| value.holds == *holds);
                // A value of several registers may be named by its first.
                let met = found.as_ref().is_some_and(|value| {
                    let first = format!("{}{}", value.place.file, value.place.first);
                    value.registers == *registers || first == *registers
                });
                (format!("{holds} in {registers}"), found.map(|value| value.registers), met)
            }
        };
        Check { wanted, now: now.unwrap_or(ABSENT.into()), met }
    }
}
