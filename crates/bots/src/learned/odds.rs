//! From logits to chances, in integers.

use crowntick_observe::sight::ONE;

/// The weight of the likeliest outcome. Those of all the tiles add up within 32 bits.
const LIKELIEST: usize = 1 << 20;
/// In parts of 65,536.
const LOG2_E: i64 = 94_548;

/// [`LIKELIEST`] times e to the power of minus a gap, to within 0.3%.
fn weight(gap: i64) -> usize {
    let power = gap * LOG2_E / i64::from(ONE);
    let (halvings, rest) = ((power >> 16).min(31), power & 0xffff);
    // A parabola through 1 and one half.
    let share = 0x1_0000 - ((rest * (44_027 - ((11_259 * rest) >> 16))) >> 16);
    (share as usize * (LIKELIEST >> 16)) >> halvings
}

/// Draws one of some outcomes by its logit. `below` gives a number below a bound.
pub(super) fn draw(logits: &[(usize, i64)], below: impl FnOnce(usize) -> usize) -> Option<usize> {
    let best = logits.iter().map(|it| it.1).max()?;
    let weights = || logits.iter().map(|&(_, logit)| weight(best - logit));
    let mut point = below(weights().sum());
    let place = weights().position(|weight| point.checked_sub(weight).map(|rest| point = rest).is_none())?;
    Some(logits[place].0)
}

/// The chance that a logit stands for, in thousandths. Those of a logit and of its negative add up to 1,000.
pub(super) fn thousandths(logit: i32) -> u32 {
    let total = LIKELIEST + weight(logit.abs().into());
    let favourite = ((1000 * LIKELIEST + total / 2) / total) as u32;
    if logit < 0 { 1000 - favourite } else { favourite }
}
