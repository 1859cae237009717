//! Errors in what users wrote, with their place.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

/// A stretch of a named text.
#[derive(Clone)]
pub struct Place {
    source: Arc<NamedSource<String>>,
    start: u32,
    end: u32,
}

impl Place {
    /// The start of a text, which is called `name` in messages.
    pub fn start_of(name: &str, text: &str) -> Self {
        Self { source: Arc::new(NamedSource::new(name, text.to_owned())), start: 0, end: 0 }
    }

    /// Another stretch of the same text, in bytes.
    pub fn span(&self, bytes: Range<usize>) -> Self {
        let boundary = |offset: usize| self.source.inner().floor_char_boundary(offset) as u32;
        Self { source: self.source.clone(), start: boundary(bytes.start), end: boundary(bytes.end.max(bytes.start)) }
    }

    /// The lines that the stretch touches.
    fn lines(&self) -> impl Iterator<Item = &str> {
        let text = self.source.inner();
        let start = text[..self.start as usize].rfind('\n').map_or(0, |newline| newline + 1);
        text[start..].lines().take(text[start..self.end as usize].lines().count().max(1))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let before = &self.source.inner()[..self.start as usize];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        write!(formatter, "{}:{}:{column}", self.source.name(), before.matches('\n').count() + 1)
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// What is wrong with some input: the cause, where it is known the place, and perhaps a suggestion.
#[derive(Clone, Debug)]
pub struct Fault {
    message: String,
    place: Option<Place>,
    field: Option<String>,
}

impl Fault {
    /// A fault with no place yet.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), place: None, field: None }
    }

    /// `name` is not a known `sort` of thing. The nearest known name is suggested, or all of them if they are few.
    pub fn unknown<'a>(sort: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let shown: String = name.chars().take(80).collect();
        let typed = shown.to_lowercase();
        let likeness = |other: &&str| strsim::jaro_winkler(&typed, &other.to_lowercase());
        let nearest =
            known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.8);
        let hint = match nearest {
            Some(nearest) => format!("; did you mean `{nearest}`?"),
            None if (1..=24).contains(&known.len()) => format!("; expected one of `{}`", known.join("`, `")),
            None => String::new(),
        };
        Self::new(format!("unknown {sort} `{shown}`{hint}"))
    }

    /// Gives it a place, unless it has a more exact one already.
    pub fn at(mut self, place: &Place) -> Self {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Whether it has a place.
    pub fn has_place(&self) -> bool {
        self.place.is_some()
    }

    /// Names the field or card that it lies in. Call it from the inside out.
    pub fn in_field(mut self, name: &str) -> Self {
        self.field = Some(self.field.map_or_else(|| name.to_owned(), |inner| format!("{name}.{inner}")));
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.place.iter().try_for_each(|place| write!(formatter, "{place}: "))?;
        self.field.iter().try_for_each(|field| write!(formatter, "in {field}: "))?;
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl Diagnostic for Fault {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        // A long excerpt would bury the message.
        let short = |place: &&Place| place.lines().map(str::len).sum::<usize>() < 600;
        self.place.as_ref().filter(short).map(|place| &*place.source as &dyn SourceCode)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let place = self.place.as_ref()?;
        Some(Box::new(std::iter::once(LabeledSpan::underline(place.start as usize..place.end as usize))))
    }
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}
