//! Every limit on input. Each lies well above what real files need.

pub mod files;
pub mod flow;
pub mod lesson;
pub mod r600;
pub mod run;
pub mod text;
