//! A box for one number.

use wavebits::text;
use wavebits_web::store::Change;
use yew::prelude::*;

use super::{TypedBox, use_typed_box};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// Tells its keys from those of other boxes, for Undo. The label will do where it is unique.
    pub place: AttrValue,
    pub value: u32,
    #[prop_or(0)]
    pub least: u32,
    pub most: u32,
    #[prop_or_default]
    pub hint: AttrValue,
    /// The change that sets a number.
    pub change: Callback<u32, Change>,
}

#[component]
pub fn Number(props: &Props) -> Html {
    let &Props { label, value, least, most, .. } = props;
    let read =
        move |text: &str| text::amount(text).filter(|number| (least..=most).contains(number));
    let change = props.change.clone();
    let judge = move |text: String| match read(&text) {
        Some(number) => Ok(change.emit(number)),
        None => Err(format!("use {least} to {most}")),
    };
    let step = move |(text, by): (String, i32)| {
        let stepped = read(&text).unwrap_or(value).saturating_add_signed(by);
        stepped.min(most).max(least).to_string()
    };
    use_typed_box(TypedBox {
        label,
        place: props.place.as_str().into(),
        value: value.to_string(),
        is_whole_number: true,
        hint: Some(props.hint.clone()),
        judge: judge.into(),
        step: Some(step.into()),
    })
}
