//! The parts of a launch that people type, each as text and back.

use super::{Call, Request, Setup, grid};
use crate::diagnostic::Diagnostic;
use crate::document::{Amount, Document};
use crate::launch::arguments::{self, Signature, hidden};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Signature,
    Blocks,
    Threads,
    DynamicLds,
    /// The value of the call's argument of this number.
    Value(usize),
    /// The packet's value of this name.
    Packet(&'static str),
    Group,
}

pub fn has_hidden(kernel: &Document) -> bool {
    kernel.context.arguments.iter().any(hidden::is_hidden)
}

impl Setup {
    fn call(&self, kernel: &Document) -> Result<Call, Diagnostic> {
        match self.request {
            Request::Call(call) => Ok(call),
            Request::Packet(_) => Call::of(&self.request.packet(kernel)?, kernel),
        }
    }

    /// A packet that was given keeps all that `part` of the call does not name.
    fn request_with(
        &self,
        kernel: &Document,
        call: Call,
        part: Part,
    ) -> Result<Request, Diagnostic> {
        if let Request::Call(_) = self.request {
            return Ok(Request::Call(call));
        }
        let called = call.packet(kernel)?;
        let mut packet = self.request.packet(kernel)?;
        let named: &[&str] = match part {
            Part::DynamicLds => &["group_segment_size"],
            _ => &["grid_size", "workgroup_size", "dimensions"],
        };
        for name in named {
            if let Some(amount) = called.natural(name) {
                packet.assign(name, &amount.to_string())?;
            }
        }
        if packet == called { Ok(Request::Call(call)) } else { Request::of(&packet) }
    }

    /// Empty where the launch has no such part.
    pub fn text(&self, kernel: &Document, part: Part) -> String {
        let text = match part {
            Part::Signature if self.signature_of(kernel).is_some() => Some(self.signature.clone()),
            Part::Signature => Some(arguments::spelled(&kernel.context.arguments)),
            Part::Blocks => self.call(kernel).ok().map(|call| grid::spelled(call.blocks, 1)),
            Part::Threads => self.call(kernel).ok().map(|call| grid::spelled(call.threads, 1)),
            Part::DynamicLds => self.call(kernel).ok().map(|call| call.lds_bytes.to_string()),
            Part::Value(number) => self.values.get(number).cloned(),
            Part::Packet(name) => {
                let packet = self.request.packet(kernel).ok();
                packet.and_then(|packet| packet.natural(name)).map(|amount| amount.to_string())
            }
            Part::Group => Some(grid::spelled(self.group, 0)),
        };
        text.unwrap_or_default()
    }

    /// The launch and its kernel with a part typed anew. It refuses what would leave no wave to show.
    pub fn with_text(
        &self,
        kernel: &Document,
        part: Part,
        typed: &str,
    ) -> Result<(Setup, Document), Diagnostic> {
        let mut setup = self.clone();
        let mut kernel = kernel.clone();
        match part {
            Part::Signature => {
                let has_hidden = has_hidden(&kernel);
                setup.take_signature(&mut kernel, typed, has_hidden)?;
            }
            Part::Blocks | Part::Threads | Part::DynamicLds => {
                let call = self.call(&kernel).unwrap_or_default();
                setup.request = self.request_with(&kernel, retyped(call, part, typed)?, part)?;
            }
            Part::Value(number) => {
                setup.values.resize(setup.values.len().max(number + 1), String::new());
                setup.values[number] = typed.to_owned();
                setup.require_value(&kernel, number)?;
            }
            Part::Packet(name) => {
                let mut packet = self.request.packet(&kernel)?;
                let is_size = matches!(packet.natural(name), Some(Amount::List(_)));
                let whole = if is_size { three_sizes(typed)? } else { typed.to_owned() };
                packet.assign(name, &whole)?;
                setup.request = Request::of(&packet)?;
            }
            Part::Group => setup.group = grid::axes(typed, 0)?,
        }
        let fitted = setup.fitted(&kernel);
        if part == Part::Group {
            Setup { wave: fitted.wave, ..setup }.launch(&kernel)?;
        } else if !matches!(part, Part::Signature | Part::Value(_)) {
            fitted.start(&kernel)?;
        }
        Ok((fitted, kernel))
    }

    /// Lays the arguments out anew. Each value stays with the argument of its name.
    pub fn take_signature(
        &mut self,
        kernel: &mut Document,
        typed: &str,
        has_hidden: bool,
    ) -> Result<(), Diagnostic> {
        let signature = Signature::parse(typed)?;
        let old_names: Vec<&str> =
            arguments::explicit(&kernel.context.arguments).map(|old| old.name.as_str()).collect();
        let value_of = |(number, name): (usize, &str)| {
            let named = old_names.iter().position(|&old| old == name && !name.is_empty());
            let old = named.or((old_names.get(number) == Some(&name)).then_some(number));
            old.and_then(|old| self.values.get(old)).cloned().unwrap_or_default()
        };
        let names = signature.parameters.iter().map(|parameter| parameter.name.as_str());
        let mut values: Vec<String> = names.enumerate().map(value_of).collect();
        while values.last().is_some_and(String::is_empty) {
            values.pop();
        }
        self.values = values;
        self.signature = typed.to_owned();
        signature.layout(kernel.gpu(), has_hidden).apply(kernel);
        if let Some(name) = signature.name {
            kernel.name = name.into();
        }
        Ok(())
    }
}

fn three_sizes(typed: &str) -> Result<String, Diagnostic> {
    let [x, y, z] = grid::axes(typed, 1)?;
    Ok(format!("{x},{y},{z}"))
}

fn retyped(mut call: Call, part: Part, typed: &str) -> Result<Call, Diagnostic> {
    match part {
        Part::Blocks => call.blocks = grid::axes(typed, 1)?,
        Part::Threads => call.threads = grid::axes(typed, 1)?,
        _ => {
            let message = format!("{} is not a number of bytes", text::quote(typed));
            call.lds_bytes = text::amount(typed).ok_or(Diagnostic::error("bad-launch", message))?;
        }
    }
    Ok(call)
}
