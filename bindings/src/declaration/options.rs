//! A parameter that is a table of named arguments.

use std::marker::PhantomData;

use moonlet_level::did_you_mean;
use moonlet_sim::{Fault, Value};

use super::{Frame, FromScript, Type, ValueFrame, bad_argument, is_table};

/// Names the keys that a table of [`Options`] may have.
pub(crate) trait OptionsOf {
    /// Each key with its type and a sentence.
    fn keys() -> Vec<(&'static str, Type, &'static str)>;
}

/// A table of named arguments, which may be left out as a whole.
pub(crate) struct Options<Keys>(Value, PhantomData<Keys>);

impl<Keys: OptionsOf> Options<Keys> {
    /// The option as it was written, if it was.
    pub(crate) fn raw(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub(crate) fn get<T: FromScript>(&self, key: &str) -> Result<Option<T>, Fault> {
        let value = self.raw(key).map_or(&[][..], std::slice::from_ref);
        Option::read(&ValueFrame::new(value), 0).map_err(|mut fault| {
            fault.message = format!("the option {key} {}", fault.message);
            fault
        })
    }
}

impl<Keys: OptionsOf> FromScript for Options<Keys> {
    fn script_type() -> Type {
        Type::Record(Keys::keys().into_iter().map(|(key, kind, doc)| (key, kind.optional(), doc)).collect())
            .optional()
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let table = frame.value(index)?;
        if !table.is_nil() && !is_table(&table) {
            return Err(Self::mismatch(frame, index));
        }
        let known: Vec<&str> =
            if table.is_nil() { Vec::new() } else { Keys::keys().iter().map(|it| it.0).collect() };
        if let Some((key, _)) = table.fields().find(|(key, _)| !known.contains(&&***key)) {
            let hint = did_you_mean(key, known.iter().copied())
                .unwrap_or_else(|| format!("it has {}", known.join(", ")));
            return Err(Box::new(bad_argument(format!("has no \"{key}\"")).with_hint(hint)));
        }
        Ok(Self(table, PhantomData))
    }
}
