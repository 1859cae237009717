//! Finds a log's columns, whatever their order and separator, and whatever stands above them.

use crowntick_core::data::Place;

use crate::prelude::*;

const MAX_BYTES: usize = 1 << 20;
const MAX_ROWS: usize = 1000;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// The headings of each column, in order of preference. Only the last column is optional.
const COLUMNS: [&[&str]; 6] = [
    &["side", "team", "player"],
    &["tick", "ticks", "time", "seconds", "t"],
    &["card", "card name", "name", "card id"],
    &["x"],
    &["y"],
    // The scraper of a replay site spells it so.
    &["ability", "is ability", "isAbilily"],
];

/// The cells of one row that matter.
pub(super) struct Cells {
    pub line: usize,
    pub place: Place,
    pub side: String,
    pub time: String,
    pub card: String,
    pub x: String,
    pub y: String,
    pub ability: String,
    /// Whether a comma in a number is its decimal mark, as it is wherever commas do not part the cells.
    pub decimal_comma: bool,
}

/// Each row that has anything in it, with the offset at which it starts.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    // A flexible reader of text in memory has nothing to fail on.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(|record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        (text.len() - text[start..].trim_start_matches('\n').len(), record)
    })
}

/// Whether a cell has this heading. A unit in brackets does not count.
fn is_heading(cell: &str, heading: &str) -> bool {
    let letters = |text: &str| {
        let before_unit = text.split(['(', '[']).next().unwrap_or_default();
        before_unit.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase()
    };
    letters(cell) == letters(heading)
}

fn find_columns(header: &csv::StringRecord) -> [Option<usize>; 6] {
    COLUMNS.map(|headings| headings.iter().find_map(|heading| header.iter().position(|cell| is_heading(cell, heading))))
}

/// The rows of a log that is called `name` in messages.
pub(super) fn read(name: &str, text: &str) -> Result<Vec<Cells>, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(format!("{name}: the log is larger than the limit of {} MB", MAX_BYTES >> 20)));
    }
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let whole = Place::start_of(name, text);
    let line_at = |start: usize| whole.span(start..text[start..].find('\n').map_or(text.len(), |end| start + end));

    let tops =
        SEPARATORS.into_iter().flat_map(|separator| records(text, separator).take(50).map(move |it| (separator, it)));
    let headers = tops.map(|(separator, (start, header))| (find_columns(&header), separator, start, header));
    let likeliest = headers.min_by_key(|(columns, ..)| columns.iter().filter(|column| column.is_none()).count());
    let Some((columns, separator, top, header)) = likeliest else {
        return Err(Fault::new(format!("{name}: the log is empty")));
    };
    if let Some(missing) = columns[..5].iter().position(Option::is_none) {
        let cause = format!(
            "no column is headed `{}`: a log needs a header with side, time, card, x and y",
            COLUMNS[missing].join("` or `")
        );
        return Err(Fault::new(cause).at(&line_at(top)));
    }
    let mut headings = columns.iter().flatten().map(|&column| &header[column]);
    if let Some(twice) = headings.find(|heading| header.iter().filter(|cell| is_heading(cell, heading)).count() > 1) {
        return Err(Fault::new(format!("two columns are headed `{twice}`: rename one")).at(&line_at(top)));
    }

    let mut rows = Vec::new();
    for (start, record) in records(text, separator).filter(|(start, record)| *start > top && *record != header) {
        let place = line_at(start);
        if rows.len() == MAX_ROWS {
            return Err(Fault::new(format!("a log holds one match, of at most {MAX_ROWS} rows")).at(&place));
        } else if record.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let (found, expected) = (record.len(), header.len());
            return Err(Fault::new(format!("this row has {found} cells, and the header has {expected}")).at(&place));
        } else if record.iter().any(|cell| cell.contains('\n') && cell.contains(char::from(separator))) {
            return Err(Fault::new("a quotation mark in this row is not closed on its line").at(&place));
        }
        let cell = |column: Option<usize>| column.and_then(|column| record.get(column)).unwrap_or_default().to_owned();
        let [side, time, card, x, y, ability] = columns.map(cell);
        let line = text[..start].matches('\n').count() + 1;
        rows.push(Cells { line, place, side, time, card, x, y, ability, decimal_comma: separator != b',' });
    }
    if rows.is_empty() { Err(Fault::new("the log has a header, but no plays").at(&line_at(top))) } else { Ok(rows) }
}
