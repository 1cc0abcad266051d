//! Where one matrix lies. A lane's number, and an element's number within its lane, are each
//! split into digits, and every digit counts rows, columns or blocks.

use serde::Serialize;

use super::element::Element;

/// What a digit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Row,
    Column,
    Block,
    /// Lanes that differ only in this digit hold the same elements.
    Copy,
}

/// It takes `values` values, and each is `weight` further along its axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digit {
    pub axis: Axis,
    pub values: u32,
    pub weight: u32,
}

/// One element in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// The element's row.
    pub row: u32,
    /// The element's column.
    pub column: u32,
    /// Which of the instruction's independent products it belongs to.
    pub block: u32,
    /// The lane that holds it.
    pub lane: u32,
    /// Counted from the operand's first. A 64-bit element also takes the next.
    pub register: u32,
    /// Its lowest bit in that register.
    pub lsb: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub element: Element,
    /// The bits from one element of a lane to the next.
    pub(super) pitch: u32,
    /// Lowest first.
    pub(super) lane: Vec<Digit>,
    pub(super) item: Vec<Digit>,
}

fn span(digits: &[Digit]) -> u32 {
    digits.iter().map(|digit| digit.values).product()
}

/// Each digit with the value of its lowest place.
fn places(digits: &[Digit]) -> impl Iterator<Item = (u32, Digit)> {
    (0..digits.len()).map(|index| (span(&digits[..index]), digits[index]))
}

impl Layout {
    pub(super) fn transposed(mut self) -> Layout {
        for digit in self.lane.iter_mut().chain(&mut self.item) {
            digit.axis = match digit.axis {
                Axis::Row => Axis::Column,
                Axis::Column => Axis::Row,
                other => other,
            };
        }
        self
    }

    fn extent(&self, axis: Axis) -> u32 {
        let along = self.lane.iter().chain(&self.item).filter(|digit| digit.axis == axis);
        along.map(|digit| digit.values).product()
    }

    pub fn rows(&self) -> u32 {
        self.extent(Axis::Row)
    }

    pub fn columns(&self) -> u32 {
        self.extent(Axis::Column)
    }

    pub fn blocks(&self) -> u32 {
        self.extent(Axis::Block)
    }

    /// How many lanes hold each element.
    pub fn copies(&self) -> u32 {
        self.extent(Axis::Copy)
    }

    /// How many lanes, from the first, hold anything.
    pub fn lanes(&self) -> u32 {
        span(&self.lane)
    }

    /// How many elements a lane holds.
    pub fn items(&self) -> u32 {
        span(&self.item)
    }

    pub fn registers(&self) -> u32 {
        (self.items() * self.pitch).div_ceil(32)
    }

    /// The element that is number `item` in a lane.
    pub fn cell(&self, lane: u32, item: u32) -> Cell {
        let along = |axis| {
            let part = |digits, number: u32| -> u32 {
                let counted = places(digits).filter(|(_, digit)| digit.axis == axis);
                counted.map(|(place, digit)| number / place % digit.values * digit.weight).sum()
            };
            part(&self.lane, lane) + part(&self.item, item)
        };
        let bit = item * self.pitch;
        Cell {
            row: along(Axis::Row),
            column: along(Axis::Column),
            block: along(Axis::Block),
            lane,
            register: bit / 32,
            lsb: bit % 32,
        }
    }

    /// Every place, lane by lane.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.lanes())
            .flat_map(move |lane| (0..self.items()).map(move |item| self.cell(lane, item)))
    }

    /// The first lane's place of an element. Its copies are in the same bits of later lanes.
    pub fn place(&self, row: u32, column: u32, block: u32) -> Cell {
        let number = |digits| -> u32 {
            let value = |digit: Digit| match digit.axis {
                Axis::Row => row / digit.weight % digit.values,
                Axis::Column => column / digit.weight % digit.values,
                Axis::Block => block / digit.weight % digit.values,
                Axis::Copy => 0,
            };
            places(digits).map(|(place, digit)| place * value(digit)).sum()
        };
        self.cell(number(&self.lane), number(&self.item))
    }

    /// Lines of C that take `lane`, `reg` and `lsb` to `row`, `column` and `block`.
    pub fn formula(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let item = match self.pitch {
            32 => "reg",
            _ => "item",
        };
        match self.pitch {
            32 => {}
            64 => lines.push("item = reg / 2;".to_owned()),
            bits => lines.push(format!("item = {} * reg + lsb / {bits};", 32 / bits)),
        }
        for (name, axis) in [("row", Axis::Row), ("column", Axis::Column), ("block", Axis::Block)] {
            let mut terms = terms(&self.lane, "lane", axis);
            terms.extend(self::terms(&self.item, item, axis));
            terms.sort_by_key(|(weight, _)| std::cmp::Reverse(*weight));
            let terms: Vec<String> = terms.into_iter().map(|(_, term)| term).collect();
            if !terms.is_empty() {
                lines.push(format!("{name} = {};", terms.join(" + ")));
            } else if axis != Axis::Block {
                lines.push(format!("{name} = 0;"));
            }
        }
        lines
    }
}

/// What the digits of `number` add to an axis, each with its weight.
fn terms(digits: &[Digit], number: &str, axis: Axis) -> Vec<(u32, String)> {
    let mut runs: Vec<(u32, Digit)> = Vec::new();
    for (place, digit) in places(digits).filter(|(_, it)| it.axis == axis && it.values > 1) {
        match runs.last_mut() {
            Some((start, run))
                if *start * run.values == place && run.weight * run.values == digit.weight =>
            {
                run.values *= digit.values;
            }
            _ => runs.push((place, digit)),
        }
    }
    let spell = |(place, digit): (u32, Digit)| {
        let mut term = number.to_owned();
        if place > 1 {
            term += &format!(" / {place}");
        }
        if place * digit.values < span(digits) {
            term += &format!(" % {}", digit.values);
        }
        let term = match digit.weight {
            1 => term,
            weight if term == number => format!("{weight} * {term}"),
            weight => format!("{weight} * ({term})"),
        };
        (digit.weight, term)
    };
    runs.into_iter().map(spell).collect()
}
