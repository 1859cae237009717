//! What one frame shows, as JSON and as text.

use std::fmt;

use crowntick_screen::{Hand, Reading, Slot, TOWERS, tile};
use serde_json::{Map, Value, json};

const SIDES: [&str; 2] = ["blue", "red"];

/// What was read from one frame. It displays as a few lines.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) index: u32,
    pub(crate) seconds: f64,
    pub(crate) reading: Option<Reading>,
}

fn rounded(number: impl Into<f64>) -> f64 {
    (100.0 * number.into()).round() / 100.0
}

impl Frame {
    /// The line that `crowntick read --frames` prints. Its `layout` is null if the frame shows no match.
    pub fn to_json(&self) -> Value {
        let (frame, t) = (self.index, rounded(self.seconds));
        let Some(reading) = &self.reading else { return json!({"frame": frame, "t": t, "layout": null}) };
        let by_side = |of: &dyn Fn(&Hand) -> Value| -> Map<_, _> {
            SIDES
                .iter()
                .zip(&reading.hands)
                .filter_map(|(side, hand)| Some((side.to_string(), of(hand.as_ref()?))))
                .collect()
        };
        let by_slot = |of: &dyn Fn(&Slot) -> Value| by_side(&|hand| hand.slots.iter().map(of).collect());
        let units = reading.units.iter().map(|unit| {
            json!({
                "name": unit.name,
                "side": SIDES[unit.side],
                "tile": tile(unit.place),
                "pixel": unit.pixel.map(|it| it.round() as i32),
                "confidence": rounded(unit.confidence),
                "name_confidence": rounded(unit.name_confidence),
            })
        });
        json!({
            "frame": frame,
            "t": t,
            "layout": reading.view,
            "hand": by_slot(&|slot| slot.name().into()),
            "grey": by_slot(&|slot| matches!(slot, Slot::Card { is_grey: true, .. }).into()),
            "guessed": by_slot(&|slot| matches!(slot, Slot::Card { is_guess: true, .. }).into()),
            "next": by_side(&|hand| json!(hand.next)),
            "elixir": by_side(&|hand| hand.elixir.into()),
            "timer": reading.timer.map(|timer| timer.to_string()),
            "overtime": reading.timer.map(|timer| timer.is_overtime),
            "towers": TOWERS.iter().zip(reading.towers).map(|(name, it)| (name.to_string(), json!(it))).collect::<Map<_, _>>(),
            "units": units.collect::<Value>(),
        })
    }
}

/// A slot's name, with a question mark if it is a guess.
pub(crate) fn marked(slot: &Slot) -> String {
    format!("{}{}", slot.name(), if matches!(slot, Slot::Card { is_guess: true, .. }) { "?" } else { "" })
}

impl fmt::Display for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(reading) = &self.reading else { return writeln!(formatter, "This frame shows no match.") };
        let left =
            |it: crowntick_screen::Timer| format!("{it} left{}", if it.is_overtime { " in overtime" } else { "" });
        let view = format!("{:?}", reading.view).to_lowercase();
        writeln!(formatter, "A {view}'s view, with {}.", reading.timer.map_or("no timer read".into(), left))?;
        for (side, team) in ["Blue", "Red"].into_iter().enumerate() {
            writeln!(formatter, "\n{team}")?;
            if let Some(hand) = &reading.hands[side] {
                writeln!(formatter, "  hand     {}", hand.slots.each_ref().map(marked).join(", "))?;
                writeln!(
                    formatter,
                    "  next     {}\n  elixir   {}",
                    hand.next.as_deref().unwrap_or("unknown"),
                    hand.elixir
                )?;
            }
            let [left, right, king] =
                [0, 1, 2].map(|it| reading.towers[3 * side + it].map_or("unknown".into(), |it| it.to_string()));
            writeln!(formatter, "  towers   left {left}, right {right}, king {king}")?;
            for unit in reading.units.iter().filter(|unit| unit.side == side) {
                let [x, y] = tile(unit.place);
                writeln!(formatter, "  unit     {}? on tile {x},{y}", unit.name)?;
            }
        }
        writeln!(formatter, "\nA name with a question mark is a guess.")
    }
}
