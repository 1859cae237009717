//! Lays one tree over another, so that a mod names only what changes.

use super::node::{Entry, Value, same};
use super::{Fault, Node};

impl Node {
    /// Applies a patch. Fields merge one by one, `None` removes a field, fields laid on a list of effects name the effects
    /// to change, and anything else replaces.
    pub(super) fn patch(&mut self, patch: &Self) -> Result<(), Fault> {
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
                changes.iter().try_for_each(|change| merge(entries, change))
            }
            (Value::List(_), Value::Record(None, changes)) => {
                changes.iter().try_for_each(|change| self.patch_effect(change))
            }
            _ => {
                *self = patch.clone();
                Ok(())
            }
        }
    }

    /// `Damage: (amount: 1)` patches the one `Damage` at any depth, and `Damage_2` the second of several.
    fn patch_effect(&mut self, change: &Entry) -> Result<(), Fault> {
        let numbered =
            change.key.rsplit_once('_').and_then(|(label, number)| Some((label, number.parse::<usize>().ok()?)));
        let (label, number) = numbered.unwrap_or((&change.key, 1));
        let mut labels = Vec::new();
        self.visit(&mut |node| labels.extend(node.label().map(str::to_owned)));
        let fault = match labels.iter().filter(|found| same(found, label)).count() {
            0 => Some(Fault::unknown("effect in this list", label, labels.iter().map(String::as_str))),
            count if !(1..=count).contains(&number) || (count > 1 && numbered.is_none()) => Some(Fault::new(format!(
                "this list has {count} of `{label}`: name one, from `{label}_1` to `{label}_{count}`"
            ))),
            _ => None,
        };
        let (mut seen, mut outcome) = (0, fault.map_or(Ok(()), |fault| Err(fault.at(&change.place))));
        self.visit(&mut |node| {
            if node.label().is_some_and(|found| same(found, label)) {
                seen += 1;
                if seen == number && outcome.is_ok() {
                    outcome = node.patch(&change.node);
                }
            }
        });
        outcome
    }

    fn visit(&mut self, visitor: &mut impl FnMut(&mut Self)) {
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

fn merge(entries: &mut Vec<Entry>, change: &Entry) -> Result<(), Fault> {
    match (entries.iter().position(|entry| same(&entry.key, &change.key)), &change.node.value) {
        (Some(index), Value::None) => _ = entries.remove(index),
        (Some(index), _) => entries[index].node.patch(&change.node)?,
        (None, Value::None) => {
            let known = entries.iter().map(|entry| entry.key.as_str());
            return Err(Fault::unknown("field to remove", &change.key, known).at(&change.place));
        }
        (None, _) => entries.push(change.clone()),
    }
    Ok(())
}
