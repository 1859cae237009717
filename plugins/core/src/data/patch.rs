//! Lays one tree over another, so that a mod names only what changes.

use super::node::{Entry, Value, same};
use super::{Fault, Node};

/// The most fields that one record of a patch may name. Each is looked for among the others.
const MAX_CHANGES: usize = 1_000;

impl Node {
    /// Applies a patch. Fields merge one by one, `None` removes a field, fields laid on a list of effects name the effects
    /// to change, and anything else replaces. A faulty change is noted and left out.
    pub(super) fn patch(&mut self, patch: &Self, faults: &mut Vec<Fault>) {
        if patch.entries().is_some_and(|changes| changes.len() > MAX_CHANGES) {
            return faults.push(Fault::new(format!("a record may have at most {MAX_CHANGES} fields")).at(&patch.place));
        }
        let relabelled = patch.label().is_some_and(|new| !self.label().is_some_and(|old| same(old, new)));
        if let (Value::Tuple(label @ Some(_), items), Value::Record(..)) = (&self.value, &patch.value)
            && items.is_empty()
        {
            self.value = Value::Record(label.clone(), Vec::new());
        }
        match (&mut self.value, &patch.value) {
            (Value::Record(_, entries) | Value::Map(entries), Value::Record(_, changes) | Value::Map(changes))
                if !relabelled =>
            {
                changes.iter().for_each(|change| merge(entries, change, faults));
                // What is wrong with the record as a whole, such as a missing field, is now the patch's doing.
                self.place = patch.place.clone();
            }
            (Value::List(_), Value::Record(None, changes)) => {
                changes.iter().for_each(|change| self.patch_effect(change, faults));
                self.visit(&mut |node| {
                    if let Value::List(items) = &mut node.value {
                        items.retain(|item| item.value != Value::None);
                    }
                });
            }
            _ => *self = patch.clone(),
        }
    }

    /// The patch that turns `earlier` into this value: the value itself, with `None` for each field that has gone.
    #[doc(hidden)]
    pub fn as_patch_of(&self, earlier: &Self) -> Self {
        let mut patch = self.clone();
        let Some(entries) = patch.entries_mut().filter(|_| self.label() == earlier.label()) else { return patch };
        for old in earlier.entries().unwrap_or_default() {
            match entries.iter_mut().find(|entry| same(&entry.key, &old.key)) {
                Some(entry) => entry.node = entry.node.as_patch_of(&old.node),
                None => entries.push(Self { value: Value::None, place: old.place.clone() }.keyed(&old.key)),
            }
        }
        patch
    }

    /// `Damage: (amount: 1)` patches the one `Damage` at any depth, and `Damage_2` the second of several.
    fn patch_effect(&mut self, change: &Entry, faults: &mut Vec<Fault>) {
        let numbered =
            change.key.rsplit_once('_').and_then(|(label, number)| Some((label, number.parse::<usize>().ok()?)));
        let (label, number) = numbered.unwrap_or((&change.key, 1));
        let labels: Vec<_> = self.descendants().filter_map(Self::label).collect();
        let fault = match labels.iter().filter(|found| same(found, label)).count() {
            0 if labels.is_empty() => Some(Fault::new("this list has no effects to name: give all of it, in `[...]`")),
            0 => Some(Fault::unknown("effect in this list", label, labels)),
            count if !(1..=count).contains(&number) || (count > 1 && numbered.is_none()) => Some(Fault::new(format!(
                "this list has {count} of `{label}`: name one, from `{label}_1` to `{label}_{count}`"
            ))),
            _ => None,
        };
        if let Some(fault) = fault {
            return faults.push(fault.at(&change.place));
        }
        let mut seen = 0;
        self.visit(&mut |node| {
            if node.label().is_some_and(|found| same(found, label)) {
                seen += 1;
                if seen == number {
                    node.patch(&change.node, faults);
                }
            }
        });
    }

    pub(super) fn visit(&mut self, visitor: &mut impl FnMut(&mut Self)) {
        visitor(self);
        match &mut self.value {
            Value::List(items) | Value::Tuple(_, items) => items.iter_mut().for_each(|item| item.visit(visitor)),
            Value::Record(_, entries) | Value::Map(entries) => {
                entries.iter_mut().for_each(|entry| entry.node.visit(visitor))
            }
            _ => {}
        }
    }
}

fn merge(entries: &mut Vec<Entry>, change: &Entry, faults: &mut Vec<Fault>) {
    match (entries.iter().position(|entry| same(&entry.key, &change.key)), &change.node.value) {
        (Some(index), Value::None) => _ = entries.remove(index),
        (Some(index), _) => {
            let mut inner = Vec::new();
            entries[index].node.patch(&change.node, &mut inner);
            faults.extend(inner.into_iter().map(|fault| fault.in_field(&change.key)));
        }
        (None, Value::None) => {
            let known = entries.iter().map(|entry| entry.key.as_str());
            faults.push(Fault::unknown("field to remove", &change.key, known).at(&change.place));
        }
        (None, _) => entries.push(change.clone()),
    }
}
