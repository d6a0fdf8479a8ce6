//! Runs Lua functions on pooled threads, and lets them wait.

use std::rc::Rc;

use moonlet_sim::{Fault, Function, Hook, Value};

use super::raw::{Pin, Stack, Stopped, Thread};
use super::{Prelude, Vm};
use crate::declaration::bad_argument;
use crate::raised::script_error;

/// The loop turns and calls that an error value's `__tostring` gets, to say what it means.
const HELPER_TURNS: u32 = 100_000;

/// The innermost call that the engine has made into this VM.
#[derive(Clone, Copy, Default)]
pub(super) struct Running {
    thread: usize,
    manner: Manner,
    /// Tells `Wait` from a bare `coroutine.yield`, which nothing would ever resume.
    has_paused: bool,
}

/// What kind of call it is.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner {
    pub(super) hook: Option<Hook>,
    pub(super) can_wait: bool,
    /// The memory category of the file whose code it is.
    pub(super) category: u8,
}

impl Manner {
    #[inline]
    pub(super) fn for_hook(self, hook: Hook) -> Self {
        Self { hook: Some(hook), can_wait: hook.can_wait(), ..self }
    }
}

/// A coroutine in `Wait`.
pub(super) struct Paused {
    thread: Thread,
    hook: Option<Hook>,
}

impl Vm {
    /// Calls the function that `prepare` pushes, with what it pushes next. Unless the call waits,
    /// `finish` is then given the results.
    #[inline(always)]
    pub(super) fn call<T: Default>(
        &self,
        manner: Manner,
        prepare: impl FnOnce(Stack),
        finish: impl FnOnce(Stack) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let thread = self.idle_threads.borrow_mut().pop().unwrap_or_else(|| self.machine.new_thread());
        thread.set_category(manner.category);
        let may_refuse = self.machine.state.heap.may_refuse.replace(false);
        prepare(thread.stack());
        let result = match self.drive(&thread, manner, Thread::start) {
            Ok(true) => {
                let result = finish(thread.stack());
                thread.stack().truncate(0);
                self.idle_threads.borrow_mut().push(thread);
                result
            }
            Ok(false) => Ok(T::default()),
            Err(fault) => Err(self.discard(thread, fault)),
        };
        self.machine.state.heap.may_refuse.set(may_refuse);
        result
    }

    /// What a stopped call held is freed at once, or several in one frame would add up.
    #[cold]
    fn discard(&self, thread: Thread, fault: Fault) -> Fault {
        drop(thread);
        let memory = &self.machine.state.heap.memory;
        if self.meter.is_up() && memory.used.get() > memory.limit.get() / 8 {
            self.collect_garbage();
        }
        fault
    }

    /// Gives whether the thread ran to its end.
    #[inline(always)]
    fn drive(
        &self,
        thread: &Thread,
        manner: Manner,
        run: impl FnOnce(&Thread) -> Stopped,
    ) -> Result<bool, Fault> {
        match self.tracer() {
            Some(debugger) => self.traced(debugger, thread, move || self.run_thread(thread, manner, run)),
            None => self.run_thread(thread, manner, run),
        }
    }

    #[inline(always)]
    fn run_thread(
        &self,
        thread: &Thread,
        manner: Manner,
        run: impl FnOnce(&Thread) -> Stopped,
    ) -> Result<bool, Fault> {
        let outer =
            self.running.replace(Running { thread: thread.stack().thread_id(), manner, has_paused: false });
        self.machine.state.heap.may_refuse.set(true);
        let stopped = run(thread);
        self.machine.state.heap.may_refuse.set(false);
        match (stopped, self.running.replace(outer).has_paused) {
            (Stopped::Returned, _) => Ok(true),
            (Stopped::Yielded, true) => Ok(false),
            (Stopped::Yielded, false) => Err(self.stray_yield(thread.stack())),
            (Stopped::Failed, _) => Err(self.fault_of(thread.stack())),
        }
    }

    #[cold]
    fn stray_yield(&self, stack: Stack) -> Fault {
        let fault = script_error("coroutine.yield was called outside a coroutine of the script's own");
        self.place(stack, Box::new(fault.with_hint("to pause a hook, use self:Wait(seconds)".to_owned())))
    }

    /// Calls one of the prelude's functions, for a copy of its result.
    pub(super) fn helper(
        &self,
        pick: impl FnOnce(&Prelude) -> &Pin,
        arguments: impl FnOnce(Stack),
    ) -> Result<Value, Fault> {
        let prepare = |stack: Stack| {
            self.push_from_prelude(stack, pick);
            arguments(stack);
        };
        self.call(Manner::default(), prepare, |stack| self.read_value(stack, 1))
    }

    /// Gives a helper's text, or nothing if it fails or is slow. Its own error is not looked into.
    pub(super) fn try_helper(&self, pick: impl FnOnce(&Prelude) -> &Pin, argument: &Pin) -> Option<String> {
        let thread = self.machine.new_thread();
        self.push_from_prelude(thread.stack(), pick);
        thread.stack().push_pinned(argument);
        let (heap, turns) = (&self.machine.state.heap, self.turns_left.replace(Some(HELPER_TURNS)));
        heap.bell.ring();
        heap.may_refuse.set(true);
        let has_returned = matches!(thread.start(), Stopped::Returned);
        heap.may_refuse.set(false);
        self.turns_left.set(turns);
        has_returned.then(|| thread.stack().text(1)).flatten()
    }

    pub(super) fn push_bound_method(&self, stack: Stack, name: &str) -> Result<(), Fault> {
        let method = self.helper(|prelude| &prelude.bind, |stack| stack.push_text(name))?;
        self.push_value(stack, &method);
        Ok(())
    }

    /// The way to resume the thread of `stack`, which is about to yield.
    pub(super) fn pause(&self, stack: Stack) -> Result<Function, Fault> {
        let running = self.running.get();
        // A coroutine of the script's own may wait in any hook.
        let is_engines = running.thread == stack.thread_id();
        if !stack.can_yield() || (is_engines && !running.manner.can_wait) {
            let place = match running.manner.hook {
                Some(hook) if !hook.can_wait() => hook.name(),
                _ => "a test, a wrapper, a metamethod, a sort or a call through a proxy",
            };
            let hint =
                "use self:After(seconds, what), or wait in a function that it calls; a test uses test:Step"
                    .to_owned();
            return Err(Box::new(bad_argument(format!("Wait cannot be used in {place}")).with_hint(hint)));
        }
        self.tracer().inspect(|debugger| debugger.strand_waits(stack.thread_id()));
        self.running.set(Running { has_paused: running.has_paused || is_engines, ..running });
        Ok(Function(Rc::new(Paused { thread: self.machine.thread_of(stack), hook: running.manner.hook })))
    }

    pub(super) fn resume(&self, paused: &Paused) -> Result<(), Fault> {
        let manner = Manner { hook: paused.hook.filter(|hook| hook.can_wait()), can_wait: true, category: 0 };
        self.drive(&paused.thread, manner, Thread::resume).map(drop).map_err(|mut fault| {
            fault.hook = fault.hook.or(paused.hook.map(|hook| hook.name().to_owned()));
            fault
        })
    }
}
