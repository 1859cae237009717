//! Finds a log's rows, whatever their separator, and whatever stands above them.

use crowntick_battle::prelude::*;
use crowntick_core::data::Place;
use crowntick_files::table::{self, SEPARATORS};

use crate::Options;
use crate::headings::Columns;

const MAX_BYTES: usize = 1 << 20;
const MAX_ROWS: usize = 1000;
/// The widest row that is looked at as a header.
const MAX_COLUMNS: usize = 1000;

/// The cells of one row that matter.
pub(crate) struct Cells {
    pub line: usize,
    pub place: Place,
    pub side: String,
    pub time: String,
    pub card: String,
    pub x: String,
    pub y: String,
    pub ability: String,
    /// The hand, the next card, the elixir and the confidence, in a log that has evidence.
    pub seen: Option<[String; 4]>,
    /// Whether a comma in a number is its decimal mark, as it is wherever commas do not part the cells.
    pub decimal_comma: bool,
}

/// The columns and the rows of a log that is called `name` in messages.
pub(crate) fn read(name: &str, text: &str, options: &Options) -> Result<(Columns, Vec<Cells>), Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(format!("{name}: the log is larger than the limit of {} MB", MAX_BYTES >> 20)));
    }
    let text = &table::tidy(text);
    let whole = Place::start_of(name, text);
    let line_at = |start: usize| whole.span(start..text[start..].find('\n').map_or(text.len(), |end| start + end));

    let tops = SEPARATORS.into_iter().flat_map(|it| table::rows(text, it).take(50).map(move |row| (it, row)));
    let headers = tops.filter(|(_, (_, header))| header.len() <= MAX_COLUMNS).map(|(separator, (start, header))| {
        (Columns::of(&header, options.seconds, options.tiles), separator, start, header)
    });
    let likeliest = headers.min_by_key(|(columns, ..)| columns.all().iter().filter(|column| column.is_none()).count());
    let Some((columns, separator, top, header)) = likeliest else {
        return Err(Fault::new(format!("{name}: the log is empty")));
    };
    columns.check(&header, options.seconds).map_err(|fault| fault.at(&line_at(top)))?;

    // A column of the players' tags starts with `#` too.
    let has_tags = !columns.all().contains(&Some(0));
    let is_comment = |row: &csv::StringRecord| {
        row[0].strip_prefix('#').is_some_and(|rest| !has_tags || rest.starts_with(' ') || row.len() == 1)
    };
    let mut rows = Vec::new();
    for (start, record) in table::rows(text, separator) {
        let place = line_at(start);
        if start <= top || record == header || table::is_rule(&record) || is_comment(&record) {
            continue;
        } else if rows.len() == MAX_ROWS {
            return Err(Fault::new(format!("a log holds one match, of at most {MAX_ROWS} rows")).at(&place));
        } else if record.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let (found, expected) = (record.len(), header.len());
            return Err(Fault::new(format!("this row has {found} cells, and the header has {expected}")).at(&place));
        } else if record.iter().any(|cell| cell.contains('\n') && cell.contains(char::from(separator))) {
            return Err(Fault::new("a quotation mark in this row is not closed on its line").at(&place));
        }
        let cell = |column: Option<usize>| column.and_then(|column| record.get(column)).unwrap_or_default().to_owned();
        let ([side, time, card, x, y, ability], line) = (columns.all().map(cell), table::line_of(text, start));
        let seen = columns.seen().map(|seen| seen.map(cell));
        rows.push(Cells { line, place, side, time, card, x, y, ability, seen, decimal_comma: separator != b',' });
    }
    match rows.is_empty() {
        true => Err(Fault::new("the log has a header, but no plays").at(&line_at(top))),
        false => Ok((columns, rows)),
    }
}
