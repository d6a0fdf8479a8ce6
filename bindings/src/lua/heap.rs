//! A Luau state whose memory is counted, and whose code can be interrupted from another thread.
//!
//! `mlua`'s own limit refuses small allocations too. That would fail the engine's own pushes, and would
//! count garbage that Luau has had no chance to collect. Here going over only rings the [`Bell`].
//! `mlua` cannot adopt a Luau state that it did not make, so this one is used through `raw` alone.

#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null_mut};
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError};

use mlua::Lua;
use mlua::ffi::{self, lua_State};

use super::Vm;
use super::raw::Stack;
use crate::host::Memory;

const ALIGNMENT: usize = 16;
/// Anything smaller is granted, since the next safe point is soon enough to stop.
const SMALLEST_REFUSAL: isize = 16 << 20;

const LIBRARIES: [ffi::lua_CFunction; 10] = [
    ffi::luaopen_base,
    ffi::luaopen_bit32,
    ffi::luaopen_buffer,
    ffi::luaopen_coroutine,
    ffi::luaopen_debug,
    ffi::luaopen_math,
    ffi::luaopen_string,
    ffi::luaopen_table,
    ffi::luaopen_utf8,
    ffi::luaopen_vector,
];

type Interrupt = unsafe extern "C-unwind" fn(*mut lua_State, c_int);

/// Has the VM call [`Vm::interrupt`] at its next loop, call or return. Until then it pays nothing.
#[derive(Default)]
pub(crate) struct Bell(Mutex<AtomicPtr<*mut ()>>);

impl Bell {
    pub(crate) fn ring(&self) {
        self.set(on_interrupt as Interrupt as *mut ());
    }

    fn set(&self, callback: *mut ()) {
        let guard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = NonNull::new(guard.load(Ordering::Relaxed)) {
            // SAFETY: the state is open while the slot is set, and Luau lets any thread write this callback.
            unsafe { AtomicPtr::from_ptr(slot.as_ptr()) }.store(callback, Ordering::Relaxed);
        }
    }

    fn attach(&self, slot: *mut *mut ()) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).store(slot, Ordering::Relaxed);
    }
}

/// What the allocator is given.
pub(super) struct Heap {
    pub(super) memory: Rc<Memory>,
    pub(super) bell: Arc<Bell>,
    /// A refusal throws, which only Lua code and the callbacks that it makes can take.
    pub(super) may_refuse: Cell<bool>,
    pub(super) has_refused: Cell<bool>,
}

/// An open Luau state.
pub(super) struct State {
    pub(super) main: *mut lua_State,
    pub(super) heap: Rc<Heap>,
}

impl State {
    /// It has the libraries that scripts may use, and native code generation.
    pub(super) fn open(memory: Rc<Memory>) -> Option<Self> {
        // `mlua` sets Luau's flags when it makes a state itself, and they must not change after ours is made.
        static FLAGS: Once = Once::new();
        FLAGS.call_once(|| drop(Lua::new_with(mlua::StdLib::NONE, mlua::LuaOptions::default())));
        let heap = Rc::new(Heap {
            memory,
            bell: Arc::default(),
            may_refuse: Cell::new(false),
            has_refused: Cell::new(false),
        });
        // SAFETY: the heap outlives the state.
        unsafe {
            let main = ffi::lua_newstate(allocate, Rc::as_ptr(&heap).cast_mut().cast());
            if main.is_null() {
                return None;
            }
            for open in LIBRARIES {
                ffi::lua_pushcfunction(main, open);
                ffi::lua_call(main, 0, 0);
            }
            if ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_create(main);
            }
            (*ffi::lua_callbacks(main)).debugprotectederror = Some(on_caught_error);
            heap.bell.attach((&raw mut (*ffi::lua_callbacks(main)).interrupt).cast());
            Some(Self { main, heap })
        }
    }

    /// Sends callbacks and interrupts to the VM that owns this state.
    pub(super) fn belong_to(&self, vm: &Rc<Vm>) {
        // SAFETY: the state is open, and Luau leaves this field to us.
        unsafe { (*ffi::lua_callbacks(self.main)).userdata = Rc::as_ptr(vm).cast_mut().cast() };
    }

    /// Makes the globals and the libraries read-only.
    pub(super) fn freeze(&self) {
        // SAFETY: the state is open.
        unsafe { ffi::luaL_sandbox(self.main, 1) };
    }

    pub(super) fn collect_garbage(&self) {
        // SAFETY: Luau allows a collection at every safe point, and in callbacks.
        unsafe { ffi::lua_gc(self.main, ffi::LUA_GCCOLLECT, 0) };
    }

    /// Until the next collection that is asked for.
    pub(super) fn stop_collector(&self) {
        // SAFETY: the state is open.
        unsafe { ffi::lua_gc(self.main, ffi::LUA_GCSTOP, 0) };
    }

    /// The size of its objects, garbage included.
    #[inline]
    pub(super) fn kilobytes(&self) -> usize {
        // SAFETY: the state is open.
        unsafe { ffi::lua_gc(self.main, ffi::LUA_GCCOUNT, 0) as usize }
    }

    /// What threads have allocated while they were in this category, and is not yet freed.
    pub(super) fn bytes_in(&self, category: u8) -> usize {
        // SAFETY: the state is open, and there are 256 categories.
        unsafe { ffi::lua_totalbytes(self.main, category.into()) }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.heap.bell.set(null_mut());
        self.heap.bell.attach(null_mut());
        // SAFETY: every pin and thread holds the machine, so none is left.
        unsafe { ffi::lua_close(self.main) };
    }
}

unsafe extern "C" fn allocate(
    heap: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: Luau passes back what `State::open` gave it.
    let heap = unsafe { &*heap.cast::<Heap>() };
    let Ok(layout) = Layout::from_size_align(size, ALIGNMENT) else { return null_mut() };
    let growth = size as isize - if block.is_null() { 0 } else { old_size as isize };
    let (used, limit) = (heap.memory.used.get().saturating_add(growth), heap.memory.limit.get());
    if growth > 0 && used > limit {
        heap.bell.ring();
        // Much of what is counted may be garbage.
        if heap.may_refuse.get() && growth >= SMALLEST_REFUSAL && (growth > limit || used > limit + limit / 2)
        {
            heap.has_refused.set(true);
            return null_mut();
        }
    }
    // SAFETY: a block came from here, and Luau tells the size that it asked for.
    let new_block = unsafe {
        let old_layout = || Layout::from_size_align_unchecked(old_size, ALIGNMENT);
        match (block.is_null(), size) {
            (true, 0) => null_mut(),
            (true, _) => alloc::alloc(layout),
            (false, 0) => {
                alloc::dealloc(block.cast(), old_layout());
                null_mut()
            }
            (false, _) => alloc::realloc(block.cast(), old_layout(), size),
        }
    };
    if size == 0 || !new_block.is_null() {
        heap.memory.used.set(used);
    }
    new_block.cast()
}

/// # Safety
///
/// `state` is a running thread of a [`State`]. Its `Vm`, if it has one yet, is then running too.
#[inline(always)]
pub(super) unsafe fn vm_of<'a>(state: *mut lua_State) -> Option<&'a Vm> {
    // SAFETY: as the caller promises.
    unsafe { (*ffi::lua_callbacks(state)).userdata.cast::<Vm>().as_ref() }
}

unsafe extern "C-unwind" fn on_interrupt(state: *mut lua_State, collector_phase: c_int) {
    // The collector calls this too, where nothing may be thrown.
    if collector_phase >= 0 {
        return;
    }
    // SAFETY: Luau calls this on a running thread, at a point where it may raise an error.
    unsafe {
        let Some(vm) = vm_of(state) else { return };
        // While checks are counted, every safe point is one.
        if !vm.meter.is_counting() {
            vm.machine.state.heap.bell.set(null_mut());
        }
        if let Some(message) = vm.interrupt(Stack::of(state)) {
            ffi::lua_rawcheckstack(state, 1);
            Stack::of(state).push_text(&message);
            drop(message);
            ffi::lua_error(state);
        }
    }
}

unsafe extern "C-unwind" fn on_caught_error(state: *mut lua_State) {
    // SAFETY: Luau calls this on the thread that failed, before it unwinds to the `pcall`.
    unsafe { vm_of(state).inspect(|vm| vm.look_at_caught_error(Stack::of(state))) };
}
