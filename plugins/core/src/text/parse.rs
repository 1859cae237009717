//! From RON text to a [`Node`].

use std::collections::HashSet;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

use super::fault::{Fault, Place};
use super::nesting::MAX_DEPTH;
use super::nesting::safe_part;
use super::node::{Entry, Node, Value};
use crate::name::key_of;

impl Node {
    /// Parses RON text, which is called `name` in messages. Values may nest 128 deep.
    pub fn parse(name: &str, text: &str) -> Result<Self, Fault> {
        let mut faults = Vec::new();
        let node = Self::parse_noting(name, text, &mut faults);
        faults.into_iter().next().map_or(Ok(()), Err)?;
        node.ok_or_else(|| Fault::new("there is nothing in it").at(&Place::start_of(name, text)))
    }

    /// As [`parse`](Self::parse), but it notes each fault, and reads on unless the syntax is broken. An empty text is none.
    pub fn parse_noting(name: &str, text: &str, faults: &mut Vec<Fault>) -> Option<Self> {
        // In a file whose lines end in CR alone, a comment would swallow all the rest.
        let text = &if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
        let file = Place::start_of(name, text);
        let too_deep = |bytes| {
            Fault::new(format!("values nest deeper than the recursion limit of {MAX_DEPTH}")).at(&file.span(bytes))
        };
        let text = safe_part(text).map_err(|bytes| faults.push(too_deep(bytes))).ok()?;
        Self::parse_safe(file, text, faults)
    }

    /// As [`parse`](Self::parse), for a text that is part of the program, and so needs no guard on its nesting.
    #[doc(hidden)]
    pub fn parse_embedded(name: &str, text: &'static str) -> Result<Self, Fault> {
        let mut faults = Vec::new();
        let node = Self::parse_safe(Place::start_of(name, text), text, &mut faults);
        node.filter(|_| faults.is_empty()).map_or_else(|| Self::parse(name, text), Ok)
    }

    fn parse_safe(file: Place, text: &str, faults: &mut Vec<Fault>) -> Option<Self> {
        match ron2::ast::parse_document(text) {
            Ok(document) => Some(Converter { file, faults }.node(&document.value?)),
            Err(error) => {
                let (before, after) = text.split_at_checked(error.span().start_offset).unwrap_or_default();
                let is_in_figure =
                    before.ends_with(|it: char| it.is_ascii_digit()) && after.starts_with(['%', '@', ':', 's']);
                let advice = r#"put such a figure in quotes, as in "-6%", "1766@11", "1:20" or "80s""#;
                let fault = if is_in_figure { Fault::new(advice) } else { Fault::new(error.kind()) };
                faults.push(fault.at(&place(&file, error.span())));
                None
            }
        }
    }
}

fn place(file: &Place, span: &ron2::error::Span) -> Place {
    file.span(span.start_offset..span.end_offset)
}

struct Converter<'a> {
    file: Place,
    faults: &'a mut Vec<Fault>,
}

impl Converter<'_> {
    fn node(&mut self, expr: &Expr) -> Node {
        let here = place(&self.file, expr.span());
        let value = match expr {
            Expr::Unit(_) => Value::Record(None, Vec::new()),
            Expr::Bool(truth) => Value::Bool(truth.value),
            Expr::String(text) => Value::Text(text.value.clone()),
            Expr::Char(letter) => Value::Text(letter.value.to_string()),
            Expr::Number(number) => number
                .raw
                .replace('_', "")
                .parse()
                .map_or_else(|_| Value::Fraction(number.raw.to_string()), Value::Number),
            Expr::Option(option) => match &option.value {
                Some(inner) => return self.node(&inner.expr),
                None => Value::None,
            },
            Expr::Seq(list) => Value::List(list.items.iter().map(|item| self.node(&item.expr)).collect()),
            Expr::Tuple(tuple) => Value::Tuple(None, self.items(&tuple.elements)),
            Expr::AnonStruct(record) => Value::Record(None, self.fields(&record.fields)),
            Expr::Struct(named) => {
                let label = Some(named.name.name.to_string());
                match &named.body {
                    None => Value::Tuple(label, Vec::new()),
                    Some(StructBody::Tuple(body)) => Value::Tuple(label, self.items(&body.elements)),
                    Some(StructBody::Fields(body)) => Value::Record(label, self.fields(&body.fields)),
                }
            }
            Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| {
                    let key = self.node(&entry.key);
                    let text = key.read().map_err(|fault| self.faults.push(fault)).ok()?;
                    Some(Entry { key: text, place: key.place, node: self.node(&entry.value) })
                });
                let entries = entries.collect();
                Value::Map(self.distinct(entries))
            }
            _ => {
                self.faults.push(Fault::new("bytes have no use in this file").at(&here));
                Value::Blank
            }
        };
        Node { value, place: here }
    }

    fn items(&mut self, elements: &[TupleElement]) -> Vec<Node> {
        elements.iter().map(|item| self.node(&item.expr)).collect()
    }

    fn fields(&mut self, fields: &[StructField]) -> Vec<Entry> {
        let entry = |field: &StructField| Entry {
            key: field.name.name.to_string(),
            place: place(&self.file, &field.name.span),
            node: self.node(&field.value),
        };
        let entries = fields.iter().map(entry).collect();
        self.distinct(entries)
    }

    fn distinct(&mut self, mut entries: Vec<Entry>) -> Vec<Entry> {
        let mut seen = HashSet::with_capacity(entries.len());
        let repeats = entries.extract_if(.., |entry| !seen.insert(key_of(&entry.key)));
        self.faults.extend(repeats.map(|entry| Fault::new(format!("`{}` is given twice", entry.key)).at(&entry.place)));
        entries
    }
}
