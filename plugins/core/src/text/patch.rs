//! Lays one tree over another, so that a mod names only what changes.

use super::fault::Fault;
use super::node::{Entry, Node, Value, same};
use super::relative::scaled;
use super::rewrites::Rewrites;

/// The most fields that one record of a patch may name. Each is looked for among the others.
const MAX_CHANGES: usize = 1_000;

impl Node {
    /// Applies a patch. Fields merge one by one, `None` removes a field, fields laid on a list of effects name the effects
    /// to change, `"-6%"` scales a number, and anything else replaces. A faulty change is noted and left out.
    pub(crate) fn patch(&mut self, patch: &Self, words: &Rewrites, faults: &mut Vec<Fault>) {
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
                changes.iter().for_each(|change| merge(entries, change, words, faults));
                // What is wrong with the record as a whole, such as a missing field, is now the patch's doing.
                self.place = patch.place.clone();
            }
            (Value::List(_), Value::Record(None, changes)) => {
                changes.iter().for_each(|change| self.patch_effect(change, words, faults));
                self.visit(&mut |node| {
                    if let Value::List(items) = &mut node.value {
                        items.retain(|item| item.value != Value::None);
                    }
                });
            }
            (&mut Value::Number(number), Value::Text(change)) if change.contains('%') => match scaled(number, change) {
                Ok(number) => *self = Self { value: Value::Number(number), place: patch.place.clone() },
                Err(fault) => faults.push(fault.at(&patch.place)),
            },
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
    fn patch_effect(&mut self, change: &Entry, words: &Rewrites, faults: &mut Vec<Fault>) {
        let numbered = change.key.rsplit_once('_').and_then(|(label, number)| Some((label, number.parse().ok()?)));
        let (label, number) = numbered.map_or((change.key.as_str(), None), |(label, number)| (label, Some(number)));
        let found = self.check_effect(label, number);
        if found.is_err() || words.is_released_patch(label, &change.node) {
            // A patch that was written for the release is laid over the list as the release wrote it.
            let mut released = self.clone();
            released.rewrite_effects(|effect| words.downgraded(effect));
            if released != *self && released.check_effect(label, number).is_ok() {
                released.patch_nth(label, number, &change.node, words, faults);
                released.rewrite_effects(|effect| words.upgraded(effect));
                return *self = released;
            }
        }
        match found {
            Ok(()) => self.patch_nth(label, number, &change.node, words, faults),
            Err(fault) => faults.push(fault.at(&change.place)),
        }
    }

    /// Refuses a label and a number that do not name exactly one effect.
    fn check_effect(&self, label: &str, number: Option<usize>) -> Result<(), Fault> {
        let labels: Vec<_> = self.descendants().filter_map(Self::label).collect();
        match labels.iter().filter(|found| same(found, label)).count() {
            0 if labels.is_empty() => Err(Fault::new("this list has no effects to name: give all of it, in `[...]`")),
            0 => Err(Fault::unknown("effect in this list", label, labels)),
            count if number.map_or(count > 1, |number| !(1..=count).contains(&number)) => Err(Fault::new(format!(
                "this list has {count} of `{label}`: name one, from `{label}_1` to `{label}_{count}`"
            ))),
            _ => Ok(()),
        }
    }

    fn patch_nth(
        &mut self,
        label: &str,
        number: Option<usize>,
        patch: &Self,
        words: &Rewrites,
        faults: &mut Vec<Fault>,
    ) {
        let mut seen = 0;
        self.visit(&mut |node| {
            if node.label().is_some_and(|found| same(found, label)) {
                seen += 1;
                if seen == number.unwrap_or(1) {
                    node.patch(patch, words, faults);
                }
            }
        });
    }

    /// Replaces the items of lists, at any depth, for which `rewrite` has another form.
    fn rewrite_effects(&mut self, rewrite: impl Fn(&Self) -> Option<Self>) {
        self.visit(&mut |node| {
            let Value::List(items) = &mut node.value else { return };
            for item in items {
                rewrite(item).into_iter().for_each(|other| *item = other);
            }
        });
    }

    pub(crate) fn visit(&mut self, visitor: &mut impl FnMut(&mut Self)) {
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

fn merge(entries: &mut Vec<Entry>, change: &Entry, words: &Rewrites, faults: &mut Vec<Fault>) {
    match (entries.iter().position(|entry| same(&entry.key, &change.key)), &change.node.value) {
        (Some(index), Value::None) => _ = entries.remove(index),
        (Some(index), _) => {
            let mut inner = Vec::new();
            entries[index].node.patch(&change.node, words, &mut inner);
            faults.extend(inner.into_iter().map(|fault| fault.in_field(&change.key)));
        }
        (None, Value::None) => {
            let known = entries.iter().map(|entry| entry.key.as_str());
            faults.push(Fault::unknown("field to remove", &change.key, known).at(&change.place));
        }
        (None, _) => entries.push(change.clone()),
    }
}
