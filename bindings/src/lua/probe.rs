//! Luau's debugging interface behind a safe face. The invariants are those of `raw`.

#![allow(unsafe_code)]

use std::ffi::{c_char, c_int};

use mlua::ffi::{self, lua_Debug, lua_State};

use super::heap::{State, vm_of};
use super::raw::{Slot, Stack, copy_c_text};

/// Where a function keeps a variable. Both count from 1.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Local(u8),
    Upvalue(u8),
}

impl State {
    /// Has traced threads call [`Vm::passed`](super::Vm::passed) at each instruction, and not only at breakpoints.
    pub(super) fn hear_steps(&self, should: bool) {
        unsafe extern "C-unwind" fn on<const IS_BREAKPOINT: bool>(state: *mut lua_State, _: *mut lua_Debug) {
            // SAFETY: Luau calls this on a running thread.
            unsafe { vm_of(state).inspect(|vm| vm.passed(Stack::of(state), IS_BREAKPOINT)) };
        }
        // SAFETY: the state is open, and Luau reads these afresh at each instruction.
        let callbacks = unsafe { ffi::lua_callbacks(self.main) };
        // SAFETY: as above.
        unsafe {
            (*callbacks).debugbreak = Some(on::<true>);
            (*callbacks).debugstep = if should { Some(on::<false>) } else { None };
        }
    }
}

impl<'a> Stack<'a> {
    /// From its next start or resumption, a traced thread runs no native code, and its steps can be heard.
    pub(super) fn set_traced(self, is_traced: bool) {
        // SAFETY: see the invariants.
        unsafe { ffi::lua_singlestep(self.state(), is_traced.into()) }
    }

    /// How many calls are in progress.
    pub(super) fn depth(self) -> usize {
        // SAFETY: see the invariants.
        unsafe { ffi::lua_stackdepth(self.state()) as usize }
    }

    /// The coroutine that this thread is in the middle of resuming.
    pub(super) fn resumed(self) -> Option<Stack<'a>> {
        self.call_frame(0).filter(|(chunk, _)| chunk == "=[C]")?;
        // SAFETY: the innermost call is a C function, so it has an upvalue index. What it holds lives as long.
        unsafe {
            // `coroutine.wrap` keeps it in an upvalue, and `coroutine.resume` is given it.
            let threads = [ffi::lua_upvalueindex(1), 1].map(|at| ffi::lua_tothread(self.state(), at));
            let thread = threads.into_iter().find(|thread| !thread.is_null())?;
            (ffi::lua_status(thread) == ffi::LUA_OK).then(|| Stack::of(thread))
        }
    }

    /// Pushes the function of a call in progress, or nil, and gives its name.
    pub(super) fn push_function(self, level: u16) -> String {
        // SAFETY: see the invariants.
        unsafe {
            let mut frame: lua_Debug = std::mem::zeroed();
            ffi::lua_rawcheckstack(self.state(), 1);
            if ffi::lua_getinfo(self.state(), level.into(), c"nf".as_ptr(), &mut frame) == 0 {
                self.push_nil();
            }
            copy_c_text(frame.name)
        }
    }

    /// Pushes the globals of the function in `slot`.
    pub(super) fn push_environment(self, slot: Slot) {
        // SAFETY: see the invariants.
        unsafe { ffi::lua_getfenv(self.state(), slot.clamp(1, self.top()) as c_int) }
    }

    /// Pushes a variable of the call at `level`, whose function is in `function`, and gives its name.
    pub(super) fn push_variable(self, (level, function): (u16, Slot), home: Home) -> Option<String> {
        // SAFETY: see the invariants. Luau checks the level and the number.
        let name: *const c_char = unsafe {
            ffi::lua_rawcheckstack(self.state(), 1);
            match home {
                Home::Local(number) => ffi::lua_getlocal(self.state(), level.into(), number.into()),
                Home::Upvalue(number) => ffi::lua_getupvalue(self.state(), function as c_int, number.into()),
            }
        };
        // SAFETY: Luau's names end in a zero.
        (!name.is_null()).then(|| unsafe { copy_c_text(name) })
    }

    /// Gives such a variable the value on top, which lies above the function.
    pub(super) fn set_variable(self, (level, function): (u16, Slot), home: Home) {
        // SAFETY: see the invariants. Luau checks the level and the number.
        unsafe {
            match home {
                _ if self.top() <= function => return,
                Home::Local(number) => ffi::lua_setlocal(self.state(), level.into(), number.into()),
                Home::Upvalue(number) => ffi::lua_setupvalue(self.state(), function as c_int, number.into()),
            };
        }
    }

    /// Sets or clears a breakpoint in the function on top and those inside it, and gives its true line.
    ///
    /// A function that has had one never runs natively again.
    pub(super) fn set_breakpoint(self, line: u32, is_set: bool) -> Option<u32> {
        let line = c_int::try_from(line).ok()?;
        // SAFETY: see the invariants. It is checked to be a Lua function.
        unsafe {
            let is_lua = self.top() > 0 && ffi::lua_isLfunction(self.state(), -1) != 0;
            is_lua.then(|| ffi::lua_breakpoint(self.state(), -1, line, is_set.into()))?.try_into().ok()
        }
    }
}
