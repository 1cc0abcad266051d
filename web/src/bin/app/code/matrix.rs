//! A matrix instruction's A, B and D as grids, beside the registers that hold them.

use std::rc::Rc;

use wavebits::isa::{File, Instruction, Role, Value};
use wavebits::matrix::{Cell, Layout, Matrix};
use wavebits::target::Gpu;
use wavebits::text;
use yew::prelude::*;

use crate::browser;
use crate::components::{Choice, CopyButton, Pane, Problem, hue_class};

/// The side of a cell, in the drawing's units.
const SIDE: u32 = 10;
/// The registers are drawn in bands of at least this many lanes.
const LEAST_BAND: u32 = 16;
const A: usize = 0;
const B: usize = 1;
const D: usize = 2;

/// The letter and number of each operand's first register.
type Firsts = [(char, u32); 3];

pub fn first_registers(instruction: &Instruction) -> Firsts {
    [Role::Src0, Role::Src1, Role::Vdst].map(|role| {
        match instruction.operand(role).map(|it| it.value) {
            Some(Value::Registers(it)) => {
                (if it.file == File::Agpr { 'a' } else { 'v' }, it.first.into())
            }
            _ => ('+', 0),
        }
    })
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub wave_size: u32,
    pub name: &'static str,
    pub firsts: Firsts,
}

/// An element of A, B or D, by one of its places.
#[derive(Clone, Copy, PartialEq)]
struct Pointed {
    operand: usize,
    lane: u32,
    item: u32,
}

#[component]
pub fn MatrixPane(&Props { gpu, wave_size, name, firsts }: &Props) -> Html {
    let found =
        use_memo((gpu, wave_size, name), |_| Matrix::find(gpu, wave_size, name).map(Rc::new));
    html! {
        <Pane name="matrix" title="Matrix layout" tools={html! { <code>{ name }</code> }}>
            <div class="code-body">
                { match &*found {
                    Ok(matrix) => html! { <Drawing key={format!("{name} {wave_size} {}", gpu.name)} matrix={matrix.clone()} {firsts} /> },
                    Err(error) => html! { <Problem diagnostic={error.clone()} /> },
                } }
            </div>
        </Pane>
    }
}

#[derive(PartialEq, Properties)]
struct DrawingProps {
    matrix: Rc<Matrix>,
    firsts: Firsts,
}

fn layout(matrix: &Matrix, operand: usize) -> &Layout {
    matrix.layouts()[operand].1
}

fn pointing_at(matrix: &Matrix, operand: usize, row: u32, column: u32, block: u32) -> Pointed {
    let layout = layout(matrix, operand);
    let place = layout.place(row.min(layout.rows() - 1), column.min(layout.columns() - 1), block);
    let item = (0..layout.items()).find(|&item| layout.cell(place.lane, item) == place);
    Pointed { operand, lane: place.lane, item: item.unwrap_or(0) }
}

#[component]
fn Drawing(DrawingProps { matrix, firsts }: &DrawingProps) -> Html {
    let pointed = use_state_eq(|| Pointed { operand: D, lane: 0, item: 0 });
    let Pointed { operand, lane, item } = *pointed;
    let (letter, shown) = matrix.layouts()[operand];
    let cell = shown.cell(lane, item);
    let point = {
        let pointed = pointed.setter();
        Callback::from(move |event: PointerEvent| {
            let at = browser::attribute_near(&event, "data-at").unwrap_or_default();
            if let [operand, lane, item] =
                at.split(' ').flat_map(str::parse).collect::<Vec<u32>>()[..]
            {
                pointed.set(Pointed { operand: operand as usize, lane, item });
            }
        })
    };
    let go = {
        let (pointed, matrix) = (pointed.setter(), matrix.clone());
        Callback::from(move |(operand, row, column, block)| {
            pointed.set(pointing_at(&matrix, operand, row, column, block))
        })
    };
    let Cell { row, column, block, .. } = cell;
    let onkeydown = {
        let go = go.clone();
        move |press: KeyboardEvent| {
            let (row, column) = match press.key().as_str() {
                "ArrowUp" => (row.saturating_sub(1), column),
                "ArrowDown" => (row + 1, column),
                "ArrowLeft" => (row, column.saturating_sub(1)),
                "ArrowRight" => (row, column + 1),
                _ => return,
            };
            press.prevent_default();
            go.emit((operand, row, column, block));
        }
    };
    let depth = matrix.a.columns();
    let grid = |drawn: usize| {
        let (letter, layout) = matrix.layouts()[drawn];
        let marked = match (drawn, operand) {
            (A, D) => Some(frame("term", 0, row, depth, 1)),
            (B, D) => Some(frame("term", column, 0, 1, depth)),
            _ => (drawn == operand).then(|| frame("pointed", column, row, 1, 1)),
        };
        let squares =
            html! { <><Grid matrix={matrix.clone()} operand={drawn} {block} />{ marked }</> };
        figure("grid", letter.to_owned(), (layout.columns(), layout.rows()), squares)
    };
    let copies = (0..shown.lanes()).filter(|&other| {
        let there = shown.cell(other, item);
        (there.row, there.column, there.block) == (row, column, block)
    });
    let bands = Bands::of(matrix, operand);
    let marked = copies.map(|lane| {
        let (x, y) = bands.place(lane, item);
        frame("pointed", x, y, 1, 1)
    });
    let held = html! { <><Registers matrix={matrix.clone()} {operand} />{ for marked }</> };
    let registers = text::count(shown.registers(), "register");
    let formula = shown.formula().join("\n");
    html! {
        <div class="matrix" onpointerover={point}>
            <div class="row">
                <Choice
                    label="Operand"
                    options={vec!["A", "B", "D"]}
                    chosen={Some(operand)}
                    onchange={go.reform(move |operand| (operand, row, column, block))}
                />
                if shown.blocks() > 1 {
                    <Choice<String>
                        label="Block"
                        options={(0..shown.blocks()).map(|it| it.to_string()).collect::<Vec<_>>()}
                        chosen={Some(block as usize)}
                        onchange={go.reform(move |block| (operand, row, column, block as u32))}
                    />
                }
                <span
                    class="muted"
                >
                    { "A number is a lane, and a colour a register." }
                </span>
            </div>
            <p class="element" role="status" data-testid="matrix-element">
                { in_words(matrix, operand, cell, firsts) }
            </p>
            <div
                class="drawings"
                tabindex="0"
                role="application"
                aria-label="A, B and D. The arrow keys move among the elements."
                {onkeydown}
            >
                { for [A, B, D].map(grid) }
                { figure("held", format!("{letter} in {registers}"), bands.size(), held) }
            </div>
            <p class="muted">
                { "The registers have a column for each lane, with its elements from the top down. " }
                { matrix.in_words().join(" ") }
                { format!(" The layout follows {}.", matrix.source) }
            </p>
            <pre data-testid="matrix-formula">{ formula.clone() }</pre>
            <div>
                <CopyButton
                    label={format!("Copy the formula for {letter}")}
                    text={move |()| format!("{formula}\n")}
                />
            </div>
        </div>
    }
}

fn in_words(matrix: &Matrix, operand: usize, cell: Cell, firsts: &Firsts) -> Html {
    let (letter, layout) = matrix.layouts()[operand];
    let Cell { row, column, lane, register, lsb, .. } = cell;
    let (file, first) = firsts[operand];
    let number = first + register;
    let place = match layout.element.bits() {
        64 => format!("{file}[{number}:{}]", number + 1),
        bits => format!("{file}{number}, bits {}:{lsb}", lsb + bits - 1),
    };
    let last = matrix.a.columns() - 1;
    html! {
        <>
            <b>{ format!("{letter}[{row}][{column}] is in lane {lane}, {place}.") }</b>
            if operand == D {
                { format!(" It is C[{row}][{column}] plus the sum of A[{row}][k] × B[k][{column}] for k from 0 to {last}.") }
            }
        </>
    }
}

/// `across` and `down` count its cells.
fn figure(class: &'static str, caption: String, (across, down): (u32, u32), cells: Html) -> Html {
    html! {
        <figure {class}>
            <figcaption>{ caption }</figcaption>
            <svg
                style={format!("--across:{across}")}
                viewBox={format!("-1 -1 {} {}", across * SIDE + 2, down * SIDE + 2)}
                aria-hidden="true"
            >
                { cells }
            </svg>
        </figure>
    }
}

fn frame(class: &'static str, x: u32, y: u32, width: u32, height: u32) -> Html {
    let [x, y, width, height] = [x, y, width, height].map(|cells| (cells * SIDE).to_string());
    html! { <rect {class} {x} {y} {width} {height} /> }
}

fn square(x: u32, y: u32, at: Pointed, cell: Cell) -> Html {
    let [left, top, side] = [x * SIDE, y * SIDE, SIDE].map(|it| it.to_string());
    html! {
        <g
            class={hue_class(Some(cell.register as u8))}
            data-at={format!("{} {} {}", at.operand, at.lane, at.item)}
        >
            <rect x={left} y={top} width={side.clone()} height={side} />
            <text x={(x * SIDE + SIDE / 2).to_string()} y={(y * SIDE + SIDE / 2).to_string()}>
                { cell.lane }
            </text>
        </g>
    }
}

fn places(matrix: &Matrix, operand: usize) -> impl Iterator<Item = (Pointed, Cell)> {
    let layout = layout(matrix, operand);
    let in_lane = move |lane| {
        (0..layout.items())
            .map(move |item| (Pointed { operand, lane, item }, layout.cell(lane, item)))
    };
    (0..layout.lanes()).flat_map(in_lane)
}

#[derive(PartialEq, Properties)]
struct GridProps {
    matrix: Rc<Matrix>,
    operand: usize,
    block: u32,
}

#[component]
fn Grid(&GridProps { ref matrix, operand, block }: &GridProps) -> Html {
    let layout = layout(matrix, operand);
    let is_first =
        |(_, cell): &(Pointed, Cell)| layout.place(cell.row, cell.column, block) == *cell;
    let firsts = places(matrix, operand).filter(is_first);
    html! { <g>{ for firsts.map(|(at, cell)| square(cell.column, cell.row, at, cell)) }</g> }
}

/// A wave's lanes, cut into bands as wide as D. They stand one below another, a row apart.
#[derive(Clone, Copy)]
struct Bands {
    width: u32,
    count: u32,
    items: u32,
}

impl Bands {
    fn of(matrix: &Matrix, operand: usize) -> Bands {
        let layout = layout(matrix, operand);
        let width = matrix.d.columns().max(LEAST_BAND);
        Bands { width, count: layout.lanes().div_ceil(width), items: layout.items() }
    }

    fn place(self, lane: u32, item: u32) -> (u32, u32) {
        (lane % self.width, lane / self.width * (self.items + 1) + item)
    }

    fn size(self) -> (u32, u32) {
        (self.width, self.count * (self.items + 1) - 1)
    }
}

#[derive(PartialEq, Properties)]
struct RegistersProps {
    matrix: Rc<Matrix>,
    operand: usize,
}

#[component]
fn Registers(&RegistersProps { ref matrix, operand }: &RegistersProps) -> Html {
    let bands = Bands::of(matrix, operand);
    let in_its_band = |(at, cell): (Pointed, Cell)| {
        let (x, y) = bands.place(at.lane, at.item);
        square(x, y, at, cell)
    };
    html! { <g>{ for places(matrix, operand).map(in_its_band) }</g> }
}
