//! A map to the newest place of each key, which can go back to what it held earlier.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Places must be given in rising order.
#[derive(Default)]
pub struct Newest<Key, Place> {
    places: FxHashMap<Key, Place>,
    /// Each key that came again, with its earlier and its later place.
    replaced: Vec<(Key, Place, Place)>,
}

impl<Key: Copy + Eq + Hash, Place: Copy + Ord> Newest<Key, Place> {
    pub fn get(&self, key: Key) -> Option<Place> {
        self.places.get(&key).copied()
    }

    pub fn insert(&mut self, key: Key, place: Place) {
        self.replaced.extend(self.places.insert(key, place).map(|earlier| (key, earlier, place)));
    }

    /// Forgets the places from `end` on.
    pub fn truncate(&mut self, end: Place) {
        while let Some((key, earlier, _)) = self.replaced.pop_if(|(_, _, later)| *later >= end) {
            self.places.insert(key, earlier);
        }
        self.places.retain(|_, place| *place < end);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_key_goes_back_to_its_newest_place_before_the_end() {
        let mut newest = super::Newest::default();
        "abacad".chars().enumerate().for_each(|(place, key)| newest.insert(key, place));
        newest.truncate(3);
        assert_eq!(['a', 'b', 'c', 'd'].map(|key| newest.get(key)), [Some(2), Some(1), None, None]);
        newest.truncate(1);
        assert_eq!(['a', 'b'].map(|key| newest.get(key)), [Some(0), None]);
    }
}
