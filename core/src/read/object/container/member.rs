//! One named range inside a container.

/// A named range inside a container.
#[derive(Debug)]
pub struct Member {
    pub label: String,
    pub offset: u64,
    pub size: u64,
}

/// Sorts members by offset and ends each where the next begins, so that no byte is read twice
/// however a file's tables are forged. A member that is left with nothing shows as size zero.
pub fn separate(members: &mut Vec<Member>) {
    members.retain(|member| member.size > 0);
    members.sort_by_key(|member| member.offset);
    let mut next = u64::MAX;
    for member in members.iter_mut().rev() {
        member.size = member.size.min(next - member.offset);
        next = member.offset;
    }
}
