//! Figures as balance notes give them: `"-6%"` of what was there, and `"1766@11"` as it stands at a level.

use super::fault::Fault;
use super::node::{Node, Value};
use crate::figures::{Measure, Percent, thousandths};
use crate::level::Levels;
use crate::name::Name;

/// Whether the value of an assignment is one of these, which need quotes to be RON.
pub(super) fn is_bare(value: &str) -> bool {
    let value = value.trim();
    value.starts_with(|it: char| it.is_ascii_digit() || "+-−–".contains(it)) && value.contains(['%', '@'])
}

/// A number changed by a signed percentage, to the nearest whole one.
pub(super) fn scaled(number: i128, change: &str) -> Result<i128, Fault> {
    // Balance notes are typeset with a true minus or a dash.
    let change = change.trim().replace(['−', '–'], "-");
    let share = change.strip_suffix('%').filter(|it| it.starts_with(['+', '-']));
    let share = share.and_then(|it| thousandths(it.trim_start_matches('+')));
    let share = share.ok_or_else(|| Fault::new(format!("`{change:.40}` is not a change: write `+6%` or `-6%`")))?;
    let product = number.saturating_mul(100_000 + i128::from(share));
    Ok(product.saturating_add(50_000 * product.signum()) / 100_000)
}

/// The figure and the level of `1766@11`.
fn at_level(node: &Node) -> Option<(i32, u8)> {
    let Value::Text(text) = &node.value else { return None };
    let (figure, level) = text.split_once('@')?;
    figure.trim().parse().ok().zip(level.trim().parse().ok())
}

/// The level-1 figure that comes nearest to `figure` once it is scaled.
fn unscaled(figure: i32, by: Percent) -> i32 {
    let below = (i64::from(figure) * 100 / i64::from(by.0.max(1))).min((Measure::Hitpoints.limit() * 2).into()) as i32;
    if by.of(below + 1).abs_diff(figure) <= by.of(below).abs_diff(figure) { below + 1 } else { below }
}

impl Node {
    /// Brings each figure of a definition that is given at a level to level 1, along the ladder that scales it.
    pub(super) fn lower_figures(&mut self, rules: &Self, faults: &mut Vec<Fault>) {
        if self.descendants().all(|node| at_level(node).is_none()) {
            return;
        }
        let Some(Ok(levels)) = rules.field("levels").map(Self::read::<Levels>) else { return };
        let named = |field| self.field("body").and_then(|body| body.field(field)?.word()).map(Name::new);
        let [of_hitpoints, of_damage] = ["hitpoints_ladder", "damage_ladder"].map(named);
        let top = levels.ladder(Levels::CARD).map_or(1, <[_]>::len);
        for entry in self.entries_mut().into_iter().flatten() {
            let ladder = match Name::new(&entry.key) {
                key if key == "body" => of_hitpoints,
                key if key == "play" => None,
                _ => of_damage,
            };
            entry.node.visit(&mut |node| {
                let Some((figure, level)) = at_level(node) else { return };
                if !(1..=top).contains(&level.into()) {
                    faults.push(Fault::new(format!("level {level} is out of range: 1 to {top}")).at(&node.place));
                }
                let percent = levels.on(ladder.unwrap_or(Levels::CARD), level).percent;
                node.value = Value::Number(unscaled(figure, percent).into());
            });
        }
    }
}
