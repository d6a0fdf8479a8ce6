//! Wrappers get copies of a method's arguments and result. What they pass on unchanged is swapped back
//! for the value itself, so that wrapping a method cannot strip a metatable or lose a function.

use std::cell::RefCell;

use moonlet_sim::Value;

/// A copy, with what it was made from.
pub(crate) type Copied<T> = (Value, T);

struct WrappedCall<T> {
    arguments: Vec<Copied<T>>,
    /// A method may give several, of which wrappers see the first.
    results: Option<Copied<Vec<T>>>,
}

/// The wrapped calls in progress in one VM, innermost last.
pub(crate) struct Originals<T>(RefCell<Vec<WrappedCall<T>>>);

impl<T> Default for Originals<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Originals<T> {
    /// Gives what `call` does with the copies, and the method's own results if those are the same.
    pub(crate) fn during<E>(
        &self,
        arguments: Vec<Copied<T>>,
        call: impl FnOnce(Vec<Value>) -> Result<Value, E>,
    ) -> Result<Copied<Option<Vec<T>>>, E> {
        let copies = arguments.iter().map(|(copy, _)| copy.clone()).collect();
        self.0.borrow_mut().push(WrappedCall { arguments, results: None });
        let result = call(copies);
        let results = self.0.borrow_mut().pop().and_then(|call| call.results);
        result.map(|result| {
            let own = results.filter(|(copy, _)| *copy == result).map(|(_, own)| own);
            (result, own)
        })
    }

    /// The argument at `index`, if `copy` is still a copy of it.
    pub(crate) fn argument(&self, index: usize, copy: &Value) -> Option<T> {
        let calls = self.0.borrow();
        calls.last()?.arguments.get(index).filter(|(known, _)| known == copy).map(|(_, own)| own.clone())
    }

    pub(crate) fn note_results(&self, results: Copied<Vec<T>>) {
        if let Some(call) = self.0.borrow_mut().last_mut() {
            call.results = Some(results);
        }
    }
}
