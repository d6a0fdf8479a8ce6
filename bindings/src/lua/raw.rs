//! Luau's C API behind a safe face.
//!
//! `mlua`'s safe userdata costs several times what a whole behavior call may, and it cannot tag a
//! light userdata, which is what makes a handle a repeatable table key.
//!
//! # Invariants
//!
//! - A [`Stack`] points at a live thread. It borrows the [`Thread`] or [`Machine`] that keeps the
//!   thread alive, or it lasts for one callback.
//! - Every [`Slot`] is counted from the bottom. Luau reads a slot above the top as none, and grows
//!   the stack on a push, so no slot can reach outside it.
//! - Whatever needs a table, or a number of values, checks for that here.
//! - The state holds a bare pointer to its [`Vm`]. That `Vm` owns the machine and never moves, and
//!   Lua code only runs inside calls on it.
//! - Luau raises by throwing a C++ exception, which unwinds through Rust frames and runs their
//!   destructors. Outside a resume nothing would catch it, so there callers write only to tables
//!   of their own, and never with a nil key.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::marker::PhantomData;
use std::rc::Rc;
use std::string::FromUtf8Error;

use glam::Vec3;
use mlua::ffi::{self, lua_State};
use moonlet_sim::Digest;

use super::Vm;
use super::heap::{State, vm_of};
use crate::host::Memory;

const _: () = assert!(usize::BITS == 64, "a handle must fit a light userdata");

/// A place on a stack. The lowest is 1.
pub(super) type Slot = u32;

/// A Luau VM.
pub(super) struct Machine {
    pub(super) state: State,
}

impl Machine {
    pub(super) fn new(memory: Rc<Memory>) -> Option<Rc<Self>> {
        State::open(memory).map(|state| Rc::new(Self { state }))
    }

    /// The main thread. No script runs on it, so it is always free for a short job.
    pub(super) fn stack(&self) -> Stack<'_> {
        Stack(self.state.main, PhantomData)
    }

    /// Keeps the value at `slot` alive.
    pub(super) fn pin(self: &Rc<Self>, stack: Stack, slot: Slot) -> Pin {
        // SAFETY: see the invariants; a slot past the top is pinned as nil.
        Pin { machine: self.clone(), id: unsafe { ffi::lua_ref(stack.0, index(slot)) } }
    }

    pub(super) fn new_thread(self: &Rc<Self>) -> Thread {
        // SAFETY: see the invariants.
        let state = unsafe { ffi::lua_newthread(self.state.main) };
        let (main, top) = (self.stack(), self.stack().top());
        let _pin = self.pin(main, top);
        main.truncate(top - 1);
        Thread { state, category: Cell::new(0), _pin }
    }

    /// The thread that `stack` belongs to.
    pub(super) fn thread_of(self: &Rc<Self>, stack: Stack) -> Thread {
        // SAFETY: see the invariants.
        unsafe { ffi::lua_pushthread(stack.0) };
        let _pin = self.pin(stack, stack.top());
        stack.truncate(stack.top() - 1);
        Thread { state: stack.0, category: Cell::new(0), _pin }
    }

    /// Has [`Stack::atom`] give each name's position in `names`. Call it before any script loads.
    pub(super) fn assign_atoms(self: &Rc<Self>, names: &[&str]) -> Vec<Pin> {
        unsafe extern "C-unwind" fn atom_on_top(state: *mut lua_State, _: *const c_char, _: usize) -> i16 {
            // SAFETY: only called from the loop below, which has pushed the number.
            unsafe { ffi::lua_tonumber(state, -1) as i16 }
        }
        let (stack, base) = (self.stack(), self.stack().top());
        // SAFETY: Luau asks once for each string and remembers. Any later string gets no atom.
        let set_callback = |callback| unsafe { (*ffi::lua_callbacks(self.state.main)).useratom = callback };
        set_callback(Some(atom_on_top));
        let assign = |(atom, name): (usize, &&str)| {
            stack.push_text(name);
            stack.push_number(atom as f64);
            stack.atom(base + 1);
            let pin = self.pin(stack, base + 1);
            stack.truncate(base);
            pin
        };
        let pins = names.iter().enumerate().map(assign).collect();
        set_callback(None);
        pins
    }

    /// Sets what `typeof` says of light userdata with this tag.
    pub(super) fn name_light(&self, tag: Tag, name: &str) {
        let name = std::ffi::CString::new(name).unwrap_or_default();
        // SAFETY: the tag is in range, and Luau copies the name.
        unsafe { ffi::lua_setlightuserdataname(self.state.main, tag.0, name.as_ptr()) };
    }
}

/// Tells kinds of userdata apart.
#[derive(Clone, Copy)]
pub(super) struct Tag(c_int);

impl Tag {
    const FIRST: c_int = 32;

    #[inline]
    pub(super) const fn new(number: usize) -> Self {
        Self(Self::FIRST + (number % (ffi::LUA_UTAG_LIMIT - Self::FIRST) as usize) as c_int)
    }

    #[inline]
    fn number(tag: c_int) -> Option<usize> {
        usize::try_from(tag - Self::FIRST).ok()
    }
}

/// A value that Rust keeps alive.
pub(super) struct Pin {
    machine: Rc<Machine>,
    id: c_int,
}

impl Pin {
    pub(super) fn belongs_to(&self, machine: &Rc<Machine>) -> bool {
        Rc::ptr_eq(&self.machine, machine)
    }
}

impl Clone for Pin {
    fn clone(&self) -> Self {
        let (stack, top) = (self.machine.stack(), self.machine.stack().top());
        stack.push_pinned(self);
        let pin = self.machine.pin(stack, top + 1);
        stack.truncate(top);
        pin
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        // SAFETY: the machine is alive, and this is the only owner of the id.
        unsafe { ffi::lua_unref(self.machine.state.main, self.id) };
    }
}

/// A coroutine.
pub(super) struct Thread {
    state: *mut lua_State,
    category: Cell<u8>,
    _pin: Pin,
}

/// Why a thread stopped running.
pub(super) enum Stopped {
    /// Its results are its whole stack.
    Returned,
    Yielded,
    /// The error is on top of its stack, and its call frames are still there.
    Failed,
}

impl Thread {
    #[inline]
    pub(super) fn stack(&self) -> Stack<'_> {
        Stack(self.state, PhantomData)
    }

    /// Puts what it allocates from now on in one of Luau's memory categories.
    #[inline]
    pub(super) fn set_category(&self, category: u8) {
        if self.category.replace(category) != category {
            // SAFETY: see the invariants. There are 256 categories.
            unsafe { ffi::lua_setmemcat(self.state, category.into()) };
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        // SAFETY: see the invariants.
        unsafe { ffi::lua_status(self.state) == ffi::LUA_YIELD }
    }

    /// Calls the function in slot 1 with all above it.
    #[inline]
    pub(super) fn start(&self) -> Stopped {
        self.stack().top().checked_sub(1).map_or(Stopped::Returned, |arguments| self.run(arguments))
    }

    /// Goes on from a yield.
    pub(super) fn resume(&self) -> Stopped {
        if self.is_paused() { self.run(0) } else { Stopped::Returned }
    }

    #[inline]
    fn run(&self, arguments: u32) -> Stopped {
        // SAFETY: the arguments are on the stack. Luau refuses a thread that is running. With no
        // parent thread it counts nesting afresh; the simulation bounds that, and grows the stack.
        match unsafe { ffi::lua_resume_(self.state, std::ptr::null_mut(), arguments as c_int) } {
            ffi::LUA_OK => Stopped::Returned,
            ffi::LUA_YIELD => Stopped::Yielded,
            _ => Stopped::Failed,
        }
    }
}

/// How a callback ends.
pub(super) enum Outcome {
    /// With no result.
    Nothing,
    /// With the top of the stack.
    Top,
    Yield,
    Raise(String),
    /// By running the library function that [`Stack::push_guard`] put it in front of.
    Guarded,
}

/// A function that Lua can call.
pub(super) trait Callback {
    fn call(vm: &Vm, stack: Stack) -> Outcome;
}

unsafe extern "C-unwind" fn trampoline<C: Callback>(state: *mut lua_State) -> c_int {
    let stack = Stack(state, PhantomData);
    // SAFETY: Luau calls this on a running thread; see the invariants.
    unsafe {
        match vm_of(state).map_or(Outcome::Nothing, |vm| C::call(vm, stack)) {
            Outcome::Nothing => 0,
            Outcome::Top => (ffi::lua_gettop(state) > 0).into(),
            Outcome::Yield => ffi::lua_yield(state, 0),
            Outcome::Guarded => {
                ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)).map_or(0, |guarded| guarded(state))
            }
            Outcome::Raise(message) => {
                stack.push_text(&message);
                ffi::lua_error(state)
            }
        }
    }
}

#[inline]
fn index(slot: Slot) -> c_int {
    slot.clamp(1, c_int::MAX as Slot) as c_int
}

/// The values of one call frame.
#[derive(Clone, Copy)]
pub(super) struct Stack<'a>(*mut lua_State, PhantomData<&'a ()>);

/// Declares methods whose bodies are sound by the invariants above.
macro_rules! sound {
    ($($(#[$doc:meta])* fn $name:ident($stack:ident $(, $argument:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$doc])*
        #[inline]
        pub(super) fn $name($stack $(, $argument: $type)*) $(-> $result)? {
            // SAFETY: see the invariants.
            unsafe { $body }
        }
    )*};
}

impl Stack<'_> {
    /// # Safety
    ///
    /// `state` is a thread that lives for as long as this is used.
    pub(super) unsafe fn of(state: *mut lua_State) -> Self {
        Self(state, PhantomData)
    }

    pub(super) fn state(self) -> *mut lua_State {
        self.0
    }

    /// Tells threads apart.
    #[inline]
    pub(super) fn thread_id(self) -> usize {
        self.0.addr()
    }

    /// Pushes `C`, with a number that it can read back as [`callback_number`](Self::callback_number).
    pub(super) fn push_callback<C: Callback>(self, number: usize) {
        // SAFETY: see the invariants. The closure takes the value just pushed.
        unsafe {
            self.push_number(number as f64);
            ffi::lua_pushcclosure(self.0, trampoline::<C>, 1);
        }
    }

    /// The same, to stand for the library function in a slot, whose name Luau's messages then still use.
    pub(super) fn push_guard<C: Callback>(self, number: usize, (guarded, name): (Slot, &'static CStr)) {
        // SAFETY: see the invariants. The closure takes the two values just pushed.
        unsafe {
            self.push_number(number as f64);
            self.push_copy(guarded);
            ffi::lua_pushcclosurek(self.0, trampoline::<C>, name.as_ptr(), 2, None);
        }
    }

    /// Bytes that are not UTF-8 are replaced.
    pub(super) fn text(self, slot: Slot) -> Option<String> {
        Some(
            self.exact_text(slot)?
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        )
    }

    /// Pushes the value of `name` in `table`, without metamethods, and gives its slot.
    pub(super) fn push_field(self, table: Slot, name: &str) -> Slot {
        self.push_text(name);
        self.get(table);
        self.top()
    }

    /// Sets `name` in `table` to the one value that `push` pushes.
    pub(super) fn set_field(self, table: Slot, name: &str, push: impl FnOnce()) {
        self.push_text(name);
        push();
        self.set(table);
    }

    /// Pushes a file's top level as a function.
    ///
    /// Luau does not verify bytecode, so it must come straight from the compiler.
    pub(super) fn push_chunk(self, name: &str, bytecode: &[u8], environment: Option<Slot>) {
        let name = std::ffi::CString::new(name).unwrap_or_default();
        let environment = environment.filter(|&slot| self.type_of(slot) == ffi::LUA_TTABLE).map_or(0, index);
        // SAFETY: see the invariants. If loading fails, it pushes its error instead.
        unsafe {
            ffi::luau_load(self.0, name.as_ptr(), bytecode.as_ptr().cast(), bytecode.len(), environment);
        }
    }

    sound! {
        /// Only for use inside a callback.
        fn callback_number(self) -> usize { ffi::lua_tonumber(self.0, ffi::lua_upvalueindex(1)) as usize }
        fn top(self) -> Slot { ffi::lua_gettop(self.0) as Slot }
        fn truncate(self, top: Slot) { ffi::lua_settop(self.0, top.min(c_int::MAX as Slot) as c_int) }
        fn can_yield(self) -> bool { ffi::lua_isyieldable(self.0) != 0 }

        /// One of `ffi::LUA_T…`.
        fn type_of(self, slot: Slot) -> c_int { ffi::lua_type(self.0, index(slot)) }
        fn is_true(self, slot: Slot) -> bool { ffi::lua_toboolean(self.0, index(slot)) != 0 }
        fn type_name(self, slot: Slot) -> String { copy_c_text(ffi::lua_typename(self.0, self.type_of(slot))) }
        fn is_native_function(self, slot: Slot) -> bool { ffi::lua_iscfunction(self.0, index(slot)) != 0 }
        /// Of a string or a list, and otherwise 0.
        fn length(self, slot: Slot) -> usize { ffi::lua_objlen(self.0, index(slot)) }
        /// As the library reads an argument, so a string of digits counts. Anything else is 0.
        fn coerced_number(self, slot: Slot) -> f64 { ffi::lua_tonumber(self.0, index(slot)) }
        /// Tells tables apart.
        fn address(self, slot: Slot) -> usize { ffi::lua_topointer(self.0, index(slot)).addr() }

        fn number(self, slot: Slot) -> Option<f64> {
            (self.type_of(slot) == ffi::LUA_TNUMBER).then(|| ffi::lua_tonumber(self.0, index(slot)))
        }

        fn vector(self, slot: Slot) -> Option<Vec3> {
            ffi::lua_tovector(self.0, index(slot)).cast::<[f32; 3]>().as_ref().copied().map(Vec3::from)
        }

        fn exact_text(self, slot: Slot) -> Option<Result<String, FromUtf8Error>> {
            let mut length = 0;
            let is_text = self.type_of(slot) == ffi::LUA_TSTRING;
            let start = is_text.then(|| ffi::lua_tolstring(self.0, index(slot), &mut length))?;
            Some(String::from_utf8(std::slice::from_raw_parts(start.cast(), length).to_vec()))
        }

        /// The number that [`Machine::assign_atoms`] gave this string.
        fn atom(self, slot: Slot) -> Option<usize> {
            let mut atom = -1;
            ffi::lua_tostringatom(self.0, index(slot), &mut atom);
            atom.try_into().ok()
        }

        /// The atom of the method being called.
        fn method_atom(self) -> Option<usize> {
            let mut atom = -1;
            ffi::lua_namecallatom(self.0, &mut atom);
            atom.try_into().ok()
        }

        fn method_name(self) -> String { copy_c_text(ffi::lua_namecallatom(self.0, std::ptr::null_mut())) }

        /// The number of a light userdata's [`Tag`].
        fn light_tag(self, slot: Slot) -> Option<usize> { Tag::number(ffi::lua_lightuserdatatag(self.0, index(slot))) }

        /// Bits are stored inverted, since Luau answers "another type" with zero.
        fn light(self, slot: Slot, tag: Tag) -> Option<u64> {
            let stored = ffi::lua_tolightuserdatatagged(self.0, index(slot), tag.0).addr();
            (stored != 0).then_some(!stored as u64)
        }

        fn floats_tag(self, slot: Slot) -> Option<usize> { Tag::number(ffi::lua_userdatatag(self.0, index(slot))) }

        /// Only `push_floats` makes userdata with these tags, so each holds four floats.
        fn floats(self, slot: Slot, tag: Tag) -> Option<[f32; 4]> {
            ffi::lua_touserdatatagged(self.0, index(slot), tag.0).cast::<[f32; 4]>().as_ref().copied()
        }

        fn push_globals(self) { ffi::lua_pushvalue(self.0, ffi::LUA_GLOBALSINDEX) }
        fn push_nil(self) { ffi::lua_pushnil(self.0) }
        fn push_bool(self, value: bool) { ffi::lua_pushboolean(self.0, value.into()) }
        fn push_number(self, value: f64) { ffi::lua_pushnumber(self.0, value) }
        fn push_vector(self, value: Vec3) { ffi::lua_pushvector(self.0, value.x, value.y, value.z) }
        fn push_text(self, text: &str) { ffi::lua_pushlstring_(self.0, text.as_ptr().cast(), text.len()) }
        fn push_copy(self, slot: Slot) { ffi::lua_pushvalue(self.0, index(slot)) }
        /// A pin of another machine pushes whatever has its number here.
        fn push_pinned(self, pin: &Pin) { ffi::lua_rawgeti_(self.0, ffi::LUA_REGISTRYINDEX, pin.id); }

        fn push_light(self, tag: Tag, bits: u64) {
            ffi::lua_pushlightuserdatatagged(self.0, std::ptr::without_provenance_mut::<c_void>(!bits as usize), tag.0)
        }

        /// The tag's metatable must have been set.
        fn push_floats(self, tag: Tag, floats: [f32; 4]) {
            ffi::lua_newuserdatataggedwithmetatable(self.0, size_of_val(&floats), tag.0).cast::<[f32; 4]>().write(floats)
        }

        fn push_table(self, items: u16, entries: u16) -> Slot {
            ffi::lua_createtable(self.0, items.into(), entries.into());
            self.top()
        }

        /// Replaces the key on top by its value in `table`, without metamethods.
        fn get(self, table: Slot) {
            if self.type_of(table) == ffi::LUA_TTABLE {
                ffi::lua_rawget(self.0, index(table));
            }
        }

        /// Pops a key and a value into `table`, without metamethods.
        fn set(self, table: Slot) {
            if self.type_of(table) == ffi::LUA_TTABLE && self.top() >= table + 2 {
                ffi::lua_rawset(self.0, index(table));
            }
        }

        /// Gives the chunk on top native code, where the processor has that.
        fn compile_natively(self) {
            if ffi::lua_isLfunction(self.0, index(self.top())) != 0 && ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_compile(self.0, -1);
            }
        }

        /// Pops a table, to be the metatable of the value in `slot`, or of its type if that is no table.
        fn set_metatable(self, slot: Slot) {
            if self.type_of(self.top()) == ffi::LUA_TTABLE && slot < self.top() {
                ffi::lua_setmetatable(self.0, index(slot));
            }
        }

        /// Pops a table, to be the metatable of [`push_floats`](Self::push_floats) with this tag.
        fn set_floats_metatable(self, tag: Tag) {
            if self.type_of(self.top()) == ffi::LUA_TTABLE {
                ffi::lua_setuserdatametatable(self.0, tag.0);
            }
        }

        /// Lets code with these globals call `math.sin` and its kin without looking them up.
        fn trust_environment(self, table: Slot) {
            if self.type_of(table) == ffi::LUA_TTABLE {
                ffi::lua_setsafeenv(self.0, index(table), 1);
            }
        }

        fn digest_text(self, slot: Slot, digest: Digest) -> Digest {
            let mut length = 0;
            let start = (self.type_of(slot) == ffi::LUA_TSTRING).then(|| ffi::lua_tolstring(self.0, index(slot), &mut length));
            start.map_or(digest, |start| digest.with_bytes(std::slice::from_raw_parts(start.cast(), length)))
        }

        /// Whether it is a function of a script's, and neither a native one nor the prelude's.
        fn is_script_function(self, slot: Slot) -> bool {
            let (mut function, from_top): (ffi::lua_Debug, _) = (std::mem::zeroed(), index(slot) - 1 - self.top() as c_int);
            self.type_of(slot) == ffi::LUA_TFUNCTION
                && ffi::lua_getinfo(self.0, from_top, c"s".as_ptr(), &mut function) != 0
                && function.source.as_ref() == Some(&(b'@' as c_char))
        }

        /// Pushes a table's metatable, if it has one, or a function's globals and the locals that it has captured.
        fn push_attachments(self, slot: Slot) {
            if self.type_of(slot) == ffi::LUA_TTABLE {
                ffi::lua_getmetatable(self.0, index(slot));
            } else if self.type_of(slot) == ffi::LUA_TFUNCTION {
                ffi::lua_getfenv(self.0, index(slot));
                (1..).find(|&number| ffi::lua_getupvalue(self.0, index(slot), number).is_null());
            }
        }

        /// Pushes the key and value after `cursor`, which starts at 0, and gives the next cursor.
        fn push_next_entry(self, table: Slot, cursor: u32) -> Option<u32> {
            let cursor = c_int::try_from(cursor).ok().filter(|_| self.type_of(table) == ffi::LUA_TTABLE)?;
            ffi::lua_rawiter(self.0, index(table), cursor).try_into().ok()
        }

        /// The chunk name and line of a call in progress. Level 0 is the innermost.
        fn call_frame(self, level: u16) -> Option<(String, u32)> {
            let mut frame: ffi::lua_Debug = std::mem::zeroed();
            let exists = ffi::lua_getinfo(self.0, level.into(), c"sl".as_ptr(), &mut frame) != 0;
            exists.then(|| (copy_c_text(frame.source), frame.currentline.max(0) as u32))
        }
    }
}

/// # Safety
///
/// `text` is null, or points at text that ends in a zero.
pub(super) unsafe fn copy_c_text(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
