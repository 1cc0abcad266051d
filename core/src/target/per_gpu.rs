//! A value for each GPU, worked out on first use.

use std::sync::OnceLock;

use super::Gpu;

pub struct PerGpu<T>([OnceLock<T>; 256]);

impl<T> PerGpu<T> {
    pub const fn empty() -> PerGpu<T> {
        PerGpu([const { OnceLock::new() }; 256])
    }

    pub fn get(&self, gpu: &Gpu, make: impl FnOnce() -> T) -> &T {
        self.0[usize::from(gpu.elf_machine)].get_or_init(make)
    }
}
