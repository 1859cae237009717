//! From RON text to a [`Node`].

use std::collections::HashSet;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

use super::node::{Entry, Value};
use super::{Fault, Node, Place};
use crate::name::key_of;

impl Node {
    /// Parses RON text, which is called `name` in messages. Values may nest 128 deep.
    pub fn parse(name: &str, text: &str) -> Result<Self, Fault> {
        let file = Place::start_of(name, text);
        let document = ron2::ast::parse_document(text)
            .map_err(|error| Fault::new(error.kind()).at(&place(&file, error.span())))?;
        convert(&document.value.ok_or_else(|| Fault::new("there is nothing in it").at(&file))?, &file)
    }
}

fn place(file: &Place, span: &ron2::error::Span) -> Place {
    file.span(span.start_offset..span.end_offset)
}

fn convert(expr: &Expr, file: &Place) -> Result<Node, Fault> {
    let here = place(file, expr.span());
    let items =
        |elements: &[TupleElement]| elements.iter().map(|item| convert(&item.expr, file)).collect::<Result<_, _>>();
    let fields = |fields: &[StructField]| {
        let entry = |field: &StructField| {
            Ok(Entry {
                key: field.name.name.to_string(),
                place: place(file, &field.name.span),
                node: convert(&field.value, file)?,
            })
        };
        distinct(fields.iter().map(entry))
    };
    let value = match expr {
        Expr::Unit(_) => Value::Record(None, Vec::new()),
        Expr::Bool(truth) => Value::Bool(truth.value),
        Expr::String(text) => Value::Text(text.value.clone()),
        Expr::Char(letter) => Value::Text(letter.value.to_string()),
        Expr::Number(number) => Value::Number(number.raw.replace('_', "").parse().map_err(|_| {
            Fault::new("expected a whole number in decimal: times are in ms or ticks, and distances in millitiles")
                .at(&here)
        })?),
        Expr::Option(option) => match &option.value {
            Some(inner) => return convert(&inner.expr, file),
            None => Value::None,
        },
        Expr::Seq(list) => {
            Value::List(list.items.iter().map(|item| convert(&item.expr, file)).collect::<Result<_, _>>()?)
        }
        Expr::Tuple(tuple) => Value::Tuple(None, items(&tuple.elements)?),
        Expr::AnonStruct(record) => Value::Record(None, fields(&record.fields)?),
        Expr::Struct(named) => {
            let label = Some(named.name.name.to_string());
            match &named.body {
                None => Value::Tuple(label, Vec::new()),
                Some(StructBody::Tuple(body)) => Value::Tuple(label, items(&body.elements)?),
                Some(StructBody::Fields(body)) => Value::Record(label, fields(&body.fields)?),
            }
        }
        Expr::Map(map) => Value::Map(distinct(map.entries.iter().map(|entry| {
            let key = convert(&entry.key, file)?;
            Ok(Entry { key: key.read()?, place: key.place, node: convert(&entry.value, file)? })
        }))?),
        _ => return Err(Fault::new("bytes have no use in this file").at(&here)),
    };
    Ok(Node { value, place: here })
}

fn distinct(entries: impl Iterator<Item = Result<Entry, Fault>>) -> Result<Vec<Entry>, Fault> {
    let entries: Vec<_> = entries.collect::<Result<_, _>>()?;
    let mut seen = HashSet::with_capacity(entries.len());
    match entries.iter().find(|entry| !seen.insert(key_of(&entry.key))) {
        Some(repeated) => Err(Fault::new(format!("`{}` is given twice", repeated.key)).at(&repeated.place)),
        None => Ok(entries),
    }
}
