//! The Code view: a kernel's text and bytes, the chosen instruction's bits, and its run.

mod buffers;
mod call;
mod controls;
mod instruction;
mod lds;
mod live;
mod margin;
mod marks;
mod matrix;
mod problems;
mod running;
mod text;
mod toolbar;
mod view;
mod wave;

pub use view::CodeView;
