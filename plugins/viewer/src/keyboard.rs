//! Turns key presses into controls, by the one list of keys.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use crowntick_probe::{Control, KEYS};

use crate::desk::Desk;

/// Follows Shift press by press, since one slow frame can hold a whole chord.
pub(crate) fn read(
    mut presses: MessageReader<KeyboardInput>,
    mut shift: Local<bool>,
    desk: Option<Res<Desk>>,
) -> Vec<Control> {
    let mut controls = Vec::new();
    for press in &presses.read().cloned().collect::<Vec<_>>() {
        if matches!(press.key_code, KeyCode::ShiftLeft | KeyCode::ShiftRight) {
            *shift = press.state.is_pressed();
        } else if press.state.is_pressed() && desk.as_ref().is_none_or(|desk| !desk.is_typing) {
            let name = name(press);
            let control = shift.then(|| find(&format!("Shift+{name}"))).flatten().or_else(|| find(&name));
            controls.extend(control.filter(|&control| !press.repeat || repeats(control)));
            if control == Some(Control::Search) {
                // What follows is typed into the box.
                break;
            }
        }
    }
    controls
}

fn name(press: &KeyboardInput) -> String {
    // Some layouts have other characters on the digits' keys.
    if let Some(digit) = format!("{:?}", press.key_code).strip_prefix("Digit").filter(|digit| *digit < "5") {
        return digit.to_owned();
    }
    match &press.logical_key {
        Key::Character(text) if text == "-" => "Minus".into(),
        Key::Character(text) if text == "=" || text == "+" => "Equals".into(),
        Key::Character(text) if text == "/" => "Slash".into(),
        Key::Backspace => "Delete".into(),
        Key::Character(text) => text.to_uppercase(),
        named => format!("{named:?}").trim_start_matches("Arrow").to_owned(),
    }
}

fn find(name: &str) -> Option<Control> {
    KEYS.iter().flat_map(|binding| binding.keys).find(|(key, _)| *key == name).map(|&(_, control)| control)
}

fn repeats(control: Control) -> bool {
    matches!(control, Control::Tick { .. } | Control::Second { .. } | Control::Phase { .. } | Control::Mechanic { .. })
}

/// What a control does and its key, for a button's tooltip.
pub(crate) fn hint(control: Control) -> String {
    let found = KEYS.iter().find_map(|binding| Some((binding, binding.keys.iter().find(|key| key.1 == control)?.0)));
    found.map_or_else(String::new, |(binding, key)| format!("{} ({key})", binding.meaning))
}
