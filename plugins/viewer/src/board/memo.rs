//! A cache that forgets what has not been used for a while.

use std::hash::Hash;

use bevy::platform::collections::HashMap;

pub(super) struct Memo<K, V> {
    recent: HashMap<K, V>,
    older: HashMap<K, V>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { recent: HashMap::default(), older: HashMap::default() }
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.recent.entry(key).or_insert_with_key(|key| self.older.remove(key).unwrap_or_else(make))
    }

    /// Forgets what has not been used since the last call.
    pub fn age(&mut self) {
        self.older = std::mem::take(&mut self.recent);
    }
}
