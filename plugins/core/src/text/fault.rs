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

    /// The name of its text.
    pub fn file(&self) -> &str {
        self.source.name()
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        &self.source.inner()[self.start as usize..self.end as usize]
    }

    /// The lines that the stretch touches.
    fn lines(&self) -> impl Iterator<Item = &str> {
        let text = self.source.inner();
        let start = text[..self.start as usize].rfind('\n').map_or(0, |newline| newline + 1);
        text[start..].lines().take(text[start..self.end as usize].lines().count().max(1))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && (self.start, self.end) == (other.start, other.end)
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
    pub(crate) place: Option<Place>,
    field: Option<String>,
    pub(crate) cause: Cause,
}

/// As much of a fault's cause as it takes to read on past it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    Other,
    /// A record lacks this field.
    Missing(&'static str),
    /// A name is a slip of the keyboard away from this one.
    Typo(String),
    /// A name is not known, and may stand for this one.
    Resembles(String),
}

impl Fault {
    /// A search for faults may stop once it has this many.
    #[doc(hidden)]
    pub const MAX_NOTED: usize = 200;

    /// A fault with no place yet.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), place: None, field: None, cause: Cause::Other }
    }

    /// `name` is not a known `sort` of thing. The nearest known name is suggested, or all of them if they are few.
    pub fn unknown<'a>(sort: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let shown: String = name.chars().take(80).collect();
        let typed = shown.to_lowercase();
        let slips = |other: &&str| strsim::osa_distance(&typed, &other.to_lowercase());
        let likeness = |other: &&str| strsim::jaro_winkler(&typed, &other.to_lowercase());
        let typo = known.iter().copied().min_by_key(slips).filter(|best| slips(best) <= (typed.len() / 3).min(2));
        let alike = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let (hint, cause) = match (typo, alike.filter(|best| likeness(best) > 0.8)) {
            (Some(meant), _) => (format!("; did you mean `{meant}`?"), Cause::Typo(meant.to_owned())),
            (_, Some(meant)) => (format!("; did you mean `{meant}`?"), Cause::Resembles(meant.to_owned())),
            _ if (1..=24).contains(&known.len()) => {
                (format!("; expected one of `{}`", known.join("`, `")), Cause::Other)
            }
            _ => (String::new(), Cause::Other),
        };
        Self { cause, ..Self::new(format!("unknown {sort} `{shown}`{hint}")) }
    }

    /// Puts faults in order of file and line, and drops those that repeat a cause at a place.
    #[doc(hidden)]
    pub fn sort(faults: &mut Vec<Self>) {
        fn spot(fault: &Fault) -> Option<(&str, u32)> {
            fault.place.as_ref().map(|place| (place.file(), place.start))
        }
        faults.sort_by(|a, b| spot(a).cmp(&spot(b)));
        let mut seen = std::collections::HashSet::new();
        faults
            .retain(|fault| seen.insert((spot(fault).map(|(file, at)| (file.to_owned(), at)), fault.message.clone())));
    }

    /// The first of some faults, which tells how many more there are.
    #[doc(hidden)]
    pub fn first_of(faults: &[Self]) -> Result<(), Self> {
        let Some((first, rest)) = faults.split_first() else { return Ok(()) };
        let more = if rest.is_empty() {
            String::new()
        } else {
            format!(" (and {} more, which `crowntick check` lists)", rest.len())
        };
        Err(Self { message: format!("{}{more}", first.message), ..first.clone() })
    }

    /// Gives it a place, unless it has a more exact one already.
    #[doc(hidden)]
    pub fn at(mut self, place: &Place) -> Self {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Whether it has a place.
    #[doc(hidden)]
    pub fn has_place(&self) -> bool {
        self.place.is_some()
    }

    /// The bytes that it points at, if they lie in the text of this name.
    #[doc(hidden)]
    pub fn bytes_in(&self, name: &str) -> Option<Range<usize>> {
        self.place.as_ref().filter(|place| place.file() == name).map(|place| place.start as usize..place.end as usize)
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

    fn missing_field(field: &'static str) -> Self {
        Self { cause: Cause::Missing(field), ..Self::new(format!("missing field `{field}`")) }
    }
}
