//! The values of `--vary`: a list, or a range with both its ends.

use crowntick_battle::prelude::*;
use crowntick_core::notation::{exact_clock, parse_tick};
use crowntick_study::Study;

/// How many steps a range has, unless it says.
const STEPS: i64 = 4;

/// How the ends and the step of a range are read, and how its values are written.
pub(super) struct Scale(fn(&str) -> Result<i64, Fault>, fn(i64) -> String);

impl Scale {
    pub const NUMBERS: Self = Self(|text| whole(text, text), |number| number.to_string());
    pub const TIMES: Self = Self(|text| parse_tick(text).map(i64::from), |tick| exact_clock(tick as u32));
    const PERCENT: Self = Self(|text| whole(text.trim().trim_end_matches('%'), text), |share| format!("{share:+}%"));
}

fn whole(digits: &str, written: &str) -> Result<i64, Fault> {
    let number = digits.trim().parse::<i32>().map(i64::from);
    number.map_err(|_| Fault::new(format!("`{written}` is not a whole number that a figure can hold")))
}

pub(super) fn parse(text: &str, scale: Scale) -> Result<Vec<String>, Fault> {
    let Some((from, rest)) = text.split_once("..") else {
        // A comma within brackets belongs to its value.
        let mut depth = 0;
        let values = text.split(|it| {
            depth += i32::from("([{".contains(it)) - i32::from(")]}".contains(it));
            it == ',' && depth == 0
        });
        return Ok(values.map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect());
    };
    let (Scale(read, write), rest) =
        (if from.contains('%') { Scale::PERCENT } else { scale }, rest.trim_start_matches('='));
    // A time on the clock has a colon of its own.
    let colon = rest.match_indices(':').nth(from.matches(':').count()).map(|(index, _)| index);
    let (to, step) = colon.map_or((rest, None), |colon| (&rest[..colon], Some(&rest[colon + 1..])));
    let (from, to) = (read(from)?, read(to)?);
    let (span, steps) = match step.map(read).transpose()?.map(i64::abs) {
        Some(0) => return Err(Fault::new("the step is 0")),
        Some(step) => ((to - from) / step * step, (to - from).abs() / step),
        None => (to - from, STEPS.min((to - from).abs())),
    };
    if steps >= Study::MAX_VALUES as i64 {
        return Err(Fault::new(format!("that is {} values, and the limit is {}", steps + 1, Study::MAX_VALUES)));
    }
    Ok((0..=steps).map(|step| write(from + span * step / steps.max(1))).collect())
}
