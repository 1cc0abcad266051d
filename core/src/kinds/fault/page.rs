//! A page fault in words: who did what to which page, and the usual causes.

use super::media;
use super::words::*;
use crate::document::Document;
use crate::register::fault::{MCCLIENT, MMVM_L2, VM_L2_MEDIA};

/// Below this, an address is most likely a null pointer and an offset.
const NEAR_ZERO: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Client {
    Vector,
    Scalar,
    Instructions,
    Commands,
    Pixels,
    Copy,
    Other,
}

/// What the page lacks. Linux reports a page that is not mapped as lacking the rest too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    Mapping,
    Reading,
    Writing,
    Executing,
}

impl Lack {
    fn of(fault: &Document) -> Option<Lack> {
        let from_old = |bits: u32| u32::from(bits & 7 != 0) | (bits >> 3) << 1;
        let bits = fault.bits(PERMISSION_FAULTS).or(fault.bits(PROTECTIONS).map(from_old))?;
        let all = [Lack::Mapping, Lack::Reading, Lack::Writing, Lack::Executing];
        all.get(bits.trailing_zeros() as usize).copied()
    }

    pub fn page(self) -> &'static str {
        match self {
            Lack::Mapping => "a page that is not mapped",
            Lack::Reading => "a page that may not be read",
            Lack::Writing => "a read-only page",
            Lack::Executing => "a page that may not be executed",
        }
    }
}

fn is_write(fault: &Document) -> bool {
    fault.is_set(RW) || fault.is_set(OLD_RW)
}

fn is_media(fault: &Document) -> bool {
    // Two registers share a name, so equality does not tell them apart.
    fault.words().any(|it| it.register == &MMVM_L2 || std::ptr::eq(it.register, &VM_L2_MEDIA))
}

/// As Linux prints it on the fault's GPU.
pub fn client_name(fault: &Document) -> Option<String> {
    if let Some(letters) = fault.value(&MCCLIENT) {
        let letters = letters.to_be_bytes().into_iter().filter(u8::is_ascii_alphanumeric);
        return Some(letters.map(char::from).collect()).filter(|name: &String| !name.is_empty());
    }
    let (word, field) = fault.find(CID)?;
    let number = field.get(word.value);
    let name = match is_media(fault) {
        true => media::client(fault.gpu(), number, is_write(fault)),
        false => field.value_name(number),
    };
    name.map(str::to_owned)
}

fn client(name: &str) -> Client {
    match name {
        "TCP" => Client::Vector,
        "SQC (data)" => Client::Scalar,
        "SQC (inst)" => Client::Instructions,
        "CPF" | "CPC" | "CPG" => Client::Commands,
        "CB" | "DB" | "CB/DB" => Client::Pixels,
        _ if name.starts_with("SDMA") => Client::Copy,
        _ => Client::Other,
    }
}

/// "A shader's vector load".
fn access(fault: &Document, client: Client, name: Option<&str>) -> String {
    let (in_shader, elsewhere) = match (fault.is_set(ATOMIC), is_write(fault)) {
        (true, _) => ("atomic", "atomic access"),
        (false, true) => ("store", "write"),
        (false, false) => ("load", "read"),
    };
    let number = fault.bits(CID).or(fault.bits(OLD_CLIENT));
    let mut by = match (name, number) {
        (Some(name), _) => name.to_owned(),
        (None, Some(number)) => format!("client {number:#x}"),
        (None, None) => "some block".to_owned(),
    };
    if is_media(fault) {
        by += &if name.is_some() {
            format!(" on {}", fault.gpu().name)
        } else {
            " of the multimedia hub".into()
        };
    }
    match client {
        Client::Vector => format!("A shader's vector {in_shader}"),
        Client::Scalar => format!("A shader's scalar {in_shader}"),
        Client::Instructions => "A shader's instruction fetch".to_owned(),
        Client::Commands => format!("The command processor's {elsewhere} ({by})"),
        Client::Pixels => format!("A colour or depth buffer's {elsewhere} ({by})"),
        Client::Copy => format!("A copy engine's {elsewhere} ({by})"),
        Client::Other if fault.is_set(ATOMIC) => format!("An {elsewhere} by {by}"),
        Client::Other => format!("A {elsewhere} by {by}"),
    }
}

/// ", at 0x7f0000001000", or nothing.
pub fn place(fault: &Document) -> String {
    match fault.joined(ADDRESS) {
        Some(address) if address < NEAR_ZERO => format!(", at an address near 0 ({address:#x})"),
        Some(address) => format!(", at {address:#x}"),
        None => String::new(),
    }
}

pub fn in_words(fault: &Document, status: u32) -> Vec<String> {
    if status == 0 {
        return vec![
            format!("A page fault{}, whose status is 0.", place(fault)),
            "That says nothing of who or why, though Linux prints client 0's name. The register \
             holds one fault at a time, so look for an earlier one in the log."
                .to_owned(),
        ];
    }
    let name = client_name(fault);
    let client = name.as_deref().map_or(Client::Other, client);
    let lack = Lack::of(fault);
    let access = access(fault, client, name.as_deref());
    let mut sentences = vec![match lack {
        Some(lack) if is_write(fault) => format!("{access}, to {}{}.", lack.page(), place(fault)),
        Some(lack) => format!("{access}, of {}{}.", lack.page(), place(fault)),
        None => format!("{access} faulted{}.", place(fault)),
    }];
    if fault.is_set(FED) {
        sentences.push("FED is set, so this is a hardware memory error.".to_owned());
    } else if fault.bits(VMID) == Some(0) {
        let cause = "VMID is 0, so the access was most likely the kernel driver's or the \
            firmware's, not a program's.";
        sentences.push(cause.to_owned());
    } else {
        sentences.extend(causes(fault, client, lack));
    }
    if fault.is_set(WALKER_ERROR) {
        sentences.push("The walk of the page tables failed too.".to_owned());
    }
    if fault.is_set(MORE_FAULTS) {
        sentences.push("More faults followed, which this status does not describe.".to_owned());
    }
    sentences
}

/// For a fault whose client is not known.
pub fn general_causes(fault: &Document, lack: Option<Lack>) -> Option<String> {
    causes(fault, Client::Vector, lack)
}

#[rustfmt::skip]
fn causes(fault: &Document, client: Client, lack: Option<Lack>) -> Option<String> {
    let is_null = fault.joined(ADDRESS).is_some_and(|address| address < NEAR_ZERO);
    let causes = match (client, lack) {
        (Client::Instructions, _) => "a bad function pointer or return address, a wrong entry offset, or code that was unloaded while it ran",
        (Client::Other, _) => return None,
        (_, Some(Lack::Writing)) => "a write to constant data or code, or past a buffer's end into a page that holds them",
        (_, Some(Lack::Reading | Lack::Executing)) => return None,
        (Client::Commands, _) => "a command buffer, queue, signal or indirect argument that was freed while in use, or a wrong address in a packet",
        (Client::Pixels, _) => "a render target that was freed while in use, or is smaller than its registers say",
        (Client::Copy, _) => "a copy past a buffer's end, or a buffer that was freed before the copy ran",
        _ if is_null => "a null pointer plus an offset, an allocation that failed, or an argument or descriptor that was never set",
        (Client::Scalar, _) => "a bad pointer to arguments, constants or descriptors, or an index past their end",
        (Client::Vector, _) => "an index past a buffer's end, a buffer that was freed while in use, or a host pointer that the GPU was not given",
    };
    Some(format!("Usual causes: {causes}."))
}
