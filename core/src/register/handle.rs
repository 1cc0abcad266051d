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
        Handle { home: Home::One(register), name }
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
        Handle { home: Home::Any(registers), name }
    }

    pub fn registers(&self) -> &[&'static Register] {
        match &self.home {
            Home::One(register) => std::slice::from_ref(register),
            Home::Any(registers) => registers,
        }
    }

    /// Its row in the first of its registers.
    pub fn field(self, gpu: &Gpu) -> Option<&'static Field> {
        self.registers()[0].field(gpu, self.name)
    }

    pub fn is(self, register: &Register, field: &Field) -> bool {
        self.name == field.name && self.registers().contains(&register)
    }
}

/// The compiler's message is the name of the field that is missing.
const fn require(register: &Register, name: &'static str, expected_on: Cap) {
    let present = where_present(register, name);
    let missing = expected_on.and(register.on).without(present);
    if !present.meets(cap::ALL) || missing.meets(cap::ALL) {
        panic!("{}", name);
    }
}

const fn where_present(register: &Register, name: &str) -> Cap {
    let mut present = cap::NONE;
    let mut group = 0;
    while group < register.fields.len() {
        let rows = register.fields[group];
        let mut row = 0;
        while row < rows.len() {
            if same_text(rows[row].name, name) {
                present = present.or(rows[row].on);
            }
            row += 1;
        }
        group += 1;
    }
    present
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
