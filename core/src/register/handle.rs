//! How logic holds a field: by a handle that the compiler checks against the rows.

use super::Register;
use crate::bits::Field;
use crate::target::{Cap, Gpu, cap};

/// A field, in whichever of some registers a document has.
///
/// A constant handle does not compile unless each register has the field on every GPU that logic
/// expects it on. So a new family cannot lack a field in silence:
///
/// ```compile_fail,E0080
/// use wavebits::register::{Handle, compute};
/// use wavebits::target::cap;
/// const TRAP: Handle = Handle::new(&compute::RSRC2, "TRAP_PRESENT", cap::AMDGCN);
/// ```
///
/// ```
/// use wavebits::register::{Handle, compute};
/// use wavebits::target::cap;
/// const COUNT: Handle = Handle::new(&compute::RSRC2, "USER_SGPR", cap::AMDGCN);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    home: Home,
    pub name: &'static str,
    /// In the first of its registers. It saves a search by name.
    rows: Rows,
}

/// The rows of a register that have one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rows {
    /// The group and place of the first, which is usually the only one.
    first: (u8, u8),
    /// The GPUs that have any.
    on: Cap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Home {
    One(&'static Register),
    Any(&'static [&'static Register]),
}

impl Handle {
    /// `expected_on` is where logic counts on the field. It may exist elsewhere too.
    pub const fn new(register: &'static Register, name: &'static str, expected_on: Cap) -> Handle {
        require(register, name, expected_on);
        Handle { home: Home::One(register), name, rows: rows_named(register, name) }
    }

    /// A field that several registers share, such as each stage's RSRC1.
    pub const fn in_any(
        registers: &'static [&'static Register],
        name: &'static str,
        expected_on: Cap,
    ) -> Handle {
        let mut index = 0;
        while index < registers.len() {
            require(registers[index], name, expected_on);
            index += 1;
        }
        Handle { home: Home::Any(registers), name, rows: rows_named(registers[0], name) }
    }

    pub fn registers(&self) -> &[&'static Register] {
        match &self.home {
            Home::One(register) => std::slice::from_ref(register),
            Home::Any(registers) => registers,
        }
    }

    /// Its row in the first of its registers.
    pub fn field(self, gpu: &Gpu) -> Option<&'static Field> {
        self.field_in(self.registers()[0], gpu)
    }

    /// Its row in one of its registers.
    #[inline]
    pub fn field_in(&self, register: &Register, gpu: &Gpu) -> Option<&'static Field> {
        if std::ptr::eq(register, self.registers()[0]) {
            if !gpu.has(self.rows.on) {
                return None;
            }
            let (group, row) = self.rows.first;
            let field = &register.fields[usize::from(group)][usize::from(row)];
            if gpu.has(field.on) {
                return Some(field);
            }
        }
        register.field(gpu, self.name)
    }

    pub fn is(self, register: &Register, field: &Field) -> bool {
        self.name == field.name && self.registers().contains(&register)
    }
}

impl Register {
    /// A word with those of these fields that it has on the GPU.
    pub fn pack(&self, gpu: &Gpu, values: &[(Handle, u32)]) -> u32 {
        let mut word = 0;
        for field in self.fields(gpu) {
            if let Some(&(_, bits)) = values.iter().find(|(handle, _)| handle.is(self, field)) {
                word = field.set(word, bits);
            }
        }
        word
    }
}

/// The compiler's message is the name of the field that is missing.
const fn require(register: &Register, name: &'static str, expected_on: Cap) {
    let present = rows_named(register, name).on;
    let missing = expected_on.and(register.on).without(present);
    if !present.meets(cap::ALL) || missing.meets(cap::ALL) {
        panic!("{}", name);
    }
}

const fn rows_named(register: &Register, name: &str) -> Rows {
    let mut first = (0, 0);
    let mut present = cap::NONE;
    let mut group = 0;
    while group < register.fields.len() {
        let rows = register.fields[group];
        let mut row = 0;
        while row < rows.len() {
            if same_text(rows[row].name, name) {
                if !present.meets(cap::ALL) {
                    first = (group as u8, row as u8);
                }
                present = present.or(rows[row].on);
            }
            row += 1;
        }
        group += 1;
    }
    Rows { first, on: present }
}

/// `==` on text is not yet allowed in constants.
const fn same_text(a: &str, b: &str) -> bool {
    let a = a.as_bytes();
    let b = b.as_bytes();
    if a.len() != b.len() {
        return false;
    }
    let mut index = 0;
    while index < a.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len()
}
