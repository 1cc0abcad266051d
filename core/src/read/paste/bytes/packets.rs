//! Bytes as what a driver or runtime sends to the GPU: AQL packets, or a PM4 stream.

use super::{Bytes, Evidence, Meaning, Meanings};
use crate::document::Document;
use crate::kinds::{aql, config, pm4};
use crate::limits::text::KERNELS;
use crate::read::paste::input::Input;
use crate::text;

pub fn stream(bytes: &Bytes, input: &Input) -> Meanings {
    let Some(words) = bytes.words().filter(|words| pm4::has_stream_shape(words)) else {
        return Ok(Vec::new());
    };
    let stream = Document::from_dwords(&pm4::KIND, input.target, &words)?;
    Ok(vec![Meaning::new(input, Evidence::Structure, "a PM4 stream", vec![stream])?])
}

pub fn lone_header(bytes: &Bytes, input: &Input) -> Meanings {
    let is_header = |words: &Vec<u32>| matches!(words[..], [word] if pm4::is_likely_header(word));
    let Some(words) = bytes.words().filter(is_header) else { return Ok(Vec::new()) };
    let header = Document::from_dwords(&pm4::KIND, input.target, &words)?;
    Ok(vec![Meaning::new(input, Evidence::Structure, "a PM4 packet's header", vec![header])?])
}

/// For someone who asks for a config stream, and gives packets.
pub fn writes(bytes: &Bytes, input: &Input) -> Meanings {
    let is_asked_for = input.options.want == Some(&config::KIND);
    let Some(words) = bytes.words().filter(|words| is_asked_for && pm4::has_stream_shape(words))
    else {
        return Ok(Vec::new());
    };
    let mut stream = config::stream(input.target, &[]);
    let packets = Document::from_dwords(&pm4::KIND, input.target, &words)?;
    config::adopt_pairs(&mut stream, &packets.pairs())?;
    let what = "the registers that PM4 packets set";
    Ok(vec![Meaning::new(input, Evidence::Structure, what, vec![stream])?])
}

/// One packet, or a stretch of a queue, where those that have run are marked invalid.
pub fn queue(bytes: &Bytes, input: &Input) -> Meanings {
    let (all, rest) = bytes.data.as_chunks::<{ aql::SIZE }>();
    let fits = rest.is_empty() && all.len() <= KERNELS && input.target.gpu.has(aql::KIND.on);
    let is_in_queue =
        |packet: &[u8; aql::SIZE]| aql::has_packet_shape(packet) || aql::is_opaque(packet);
    if !fits || !all.iter().all(is_in_queue) || !all.iter().any(aql::has_packet_shape) {
        return Ok(Vec::new());
    }
    let packet =
        |packet: &[u8; aql::SIZE]| Document::new(&aql::KIND, input.target, packet.to_vec());
    let packets = all.iter().map(packet).collect::<Result<Vec<_>, _>>()?;
    let what = text::count(packets.len() as u32, aql::KIND.title);
    Ok(vec![Meaning::new(input, Evidence::Structure, what, packets)?])
}
