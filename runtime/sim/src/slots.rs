//! Keys that are never reused, into storage that is.

/// How many slots a key can address.
pub(crate) const SLOT_COUNT: usize = 1 << SLOT_BITS;
const SLOT_BITS: u32 = 24;

/// A slot, with a serial number that no other key has had. Keys sort in the order they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    /// Marks an empty slot. Serial numbers start at 1.
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn new(serial: u64, slot: usize) -> Self {
        Self(serial << SLOT_BITS | slot as u64)
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.0 as usize % SLOT_COUNT
    }

    pub(crate) fn serial(self) -> u64 {
        self.0 >> SLOT_BITS
    }
}

/// Values by [`Key`].
pub(crate) struct Slots<T> {
    entries: Vec<Option<(Key, T)>>,
    free: Vec<usize>,
    last_serial: u64,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new(), last_serial: 0 }
    }
}

impl<T> Slots<T> {
    /// Gives nothing when every slot is taken.
    pub(crate) fn insert(&mut self, value: T) -> Option<Key> {
        let slot = self.free.pop().or(Some(self.entries.len())).filter(|&slot| slot < SLOT_COUNT)?;
        if slot == self.entries.len() {
            self.entries.push(None);
        }
        self.last_serial += 1;
        let key = Key::new(self.last_serial, slot);
        self.entries[slot] = Some((key, value));
        Some(key)
    }

    /// Uses up a new slot and a serial number, as a value that is never removed would.
    pub(crate) fn skip_key(&mut self) {
        self.entries.push(None);
        self.last_serial += 1;
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<&T> {
        self.entries.get(key.slot())?.as_ref().filter(|(holder, _)| *holder == key).map(|(_, value)| value)
    }

    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.entries
            .get_mut(key.slot())?
            .as_mut()
            .filter(|(holder, _)| *holder == key)
            .map(|(_, value)| value)
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<T> {
        let (_, value) = self.entries.get_mut(key.slot())?.take_if(|(holder, _)| *holder == key)?;
        self.free.push(key.slot());
        Some(value)
    }

    /// The keys that it gave stay taken.
    pub(crate) fn clear(&mut self) {
        (self.entries, self.free) = Default::default();
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    /// Oldest first.
    pub(crate) fn keys(&self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.entries.iter().flatten().map(|(key, _)| *key).collect();
        keys.sort_unstable();
        keys
    }
}

/// Declares a public handle around a [`Key`], which scripts carry as 64 bits.
macro_rules! key_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) $crate::slots::Key);

        impl $name {
            /// The handle as a number, which is the same in every run.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0.0
            }

            /// The handle that gave these bits. Any other bits give one that is not valid.
            #[inline]
            pub fn from_bits(bits: u64) -> Self {
                Self($crate::slots::Key(bits))
            }
        }
    };
}
pub(crate) use key_type;
