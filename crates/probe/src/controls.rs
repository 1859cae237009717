//! The one list of the window's keys. It is plain data, so that the docs can be checked against it with no window.

/// What the window is used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Playing one side, with the other's hand and elixir hidden.
    Play,
    /// Watching, and stepping through ticks.
    #[default]
    Debugger,
    /// Changing the battle.
    Sandbox,
}

/// What a key or a button of the window does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`KEYS` describes each")]
pub enum Control {
    PlayOrPause,
    Tick { forward: bool },
    Second { forward: bool },
    Phase { forward: bool },
    Mechanic { forward: bool },
    Edge { forward: bool },
    Speed { up: bool },
    FirstDifference,
    BreakHere,
    Overlay(&'static str),
    Flip,
    TakeSeat,
    Slot(usize),
    Ability,
    SaveReplay,
    Release,
    NextTab,
    Performance,
    Help,
    Enter(Mode),
    Fold { right: bool },
    Search,
    OtherSide,
    Delete,
    Clear,
    Undo,
    Redo,
    Counter,
}

/// A line of the help: one key or several, and what they do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// The heading that it stands under.
    pub group: &'static str,
    /// Each key's name, which may start with `Shift+`, and its control.
    pub keys: &'static [(&'static str, Control)],
    /// What they do.
    pub meaning: &'static str,
}

macro_rules! bindings {
    ($($group:literal { $($($key:literal => $control:expr),+ ; $meaning:literal)* })*) => {
        &[$($(Binding { group: $group, keys: &[$(($key, $control)),+], meaning: $meaning },)*)*]
    };
}

use Control::*;

/// Every key of the window.
pub const KEYS: &[Binding] = bindings! {
    "Time" {
        "Space" => PlayOrPause; "Play or pause"
        "Left" => Tick { forward: false }, "Right" => Tick { forward: true }; "A tick back, forward"
        "Shift+Left" => Second { forward: false }, "Shift+Right" => Second { forward: true }; "A second back, forward"
        "Home" => Edge { forward: false }, "End" => Edge { forward: true }; "The first frame, the last"
        "Minus" => Speed { up: false }, "Equals" => Speed { up: true }; "Slower, faster"
    }
    "Debugger" {
        "Up" => Phase { forward: false }, "Down" => Phase { forward: true }; "A phase back, forward"
        "Shift+Up" => Mechanic { forward: false }, "Shift+Down" => Mechanic { forward: true }; "A mechanic back, forward"
        "B" => BreakHere; "Break at the pinned unit's death, or at this frame"
        "D" => FirstDifference; "Jump to the first difference from the ghost"
        "V" => NextTab; "The next tab of the side panel"
    }
    "Overlays" {
        "G" => Overlay("grid"); "Grid"
        "R" => Overlay("routes"); "Routes"
        "T" => Overlay("targets"); "Targets"
        "E" => Overlay("ranges"); "Range and sight"
        "C" => Overlay("collisions"); "Collision circles and pushes"
        "O" => Overlay("footprints"); "Footprints"
        "N" => Overlay("no-deploy"); "No-deploy ground"
        "I" => Overlay("names"); "Names and ids"
    }
    "Playing" {
        "P" => TakeSeat; "Take the bottom seat"
        "1" => Slot(0), "2" => Slot(1), "3" => Slot(2), "4" => Slot(3); "Pick a card, then click the board"
        "A" => Ability; "Press the first ability that is ready"
        "S" => SaveReplay; "Save the replay, or in the sandbox the scenario"
    }
    "Sandbox" {
        "Slash" => Search; "Search the cards and units. Enter picks the first"
        "X" => OtherSide; "Place for the other side"
        "Delete" => Delete; "Delete what is under the pointer, or the pinned unit"
        "Shift+Delete" => Clear; "Clear the field"
        "Z" => Undo; "Undo"
        "Y" => Redo, "Shift+Z" => Redo; "Redo"
        "K" => Counter; "Ask counter for the bottom side"
    }
    "Window" {
        "F5" => Enter(Mode::Play); "Play the bottom side, with the other hand hidden"
        "F6" => Enter(Mode::Debugger); "The debugger"
        "F7" => Enter(Mode::Sandbox); "The sandbox"
        "Q" => Fold { right: false }, "W" => Fold { right: true }; "Fold the left panel, the right"
        "F" => Flip; "Put the other seat at the bottom"
        "Escape" => Release; "Drop the card, unpin the unit, reset the zoom"
        "F3" => Performance; "Performance overlay"
        "H" => Help; "Help"
    }
};

/// The keys as a Markdown table.
pub fn keys_table() -> String {
    let rows = KEYS.iter().map(|binding| {
        let keys: Vec<_> = binding.keys.iter().map(|(key, _)| format!("`{key}`")).collect();
        format!("| {} | {} | {} |\n", binding.group, keys.join(" "), binding.meaning)
    });
    rows.fold("| | Keys | What they do |\n|---|---|---|\n".to_owned(), |table, row| table + &row)
}
