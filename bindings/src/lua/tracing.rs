//! Lua under a debugger: its breakpoints and its steps.
//!
//! Code is native until a client attaches. Then its threads are interpreted, which costs no callback until
//! there is a step to take.

use std::rc::Rc;

use moonlet_sim::Fault;

use super::Vm;
use super::errors::script_place;
use super::inspecting::LuaCall;
use super::raw::{Machine, Pin, Stack, Thread};
use crate::debugger::{Debugger, Inspect, Strand, Trace};
use crate::host::Memory;
use crate::raised::script_error;
use crate::source::lua_compiler;

/// A file runs again whenever one of its modules is edited, and a timer may hold code from each run.
const MAX_CHUNKS_PER_FILE: usize = 16;

/// The top level of a file, through which Luau finds all of its functions.
pub(super) struct Chunk {
    file: String,
    text: String,
    function: Pin,
    breakpoints: Vec<u32>,
}

/// With the names of locals, and with no inlining or unrolling, which would hide calls and variables.
pub(super) fn compile(text: &str) -> Result<Vec<u8>, Fault> {
    // `--!optimize` and `--!native` would bring those back, but count only before the first statement.
    let text = format!("do end {}", text.strip_prefix("#!").map_or(text.into(), |rest| format!("--{rest}")));
    let compiler = lua_compiler().set_optimization_level(1).set_debug_level(2);
    compiler.compile(text.replace("\n@native", "\n")).map_err(|error| script_error(error.to_string()))
}

/// For each line, the first from there on that has code.
pub(crate) fn lines_with_code(text: &str, lines: &[u32]) -> Option<Vec<Option<u32>>> {
    let machine = Machine::new(Rc::new(Memory { limit: isize::MAX.into(), ..Memory::default() }))?;
    machine.stack().push_chunk("=", &compile(text).ok()?, None);
    Some(lines.iter().map(|&line| machine.stack().set_breakpoint(line, false)).collect())
}

impl Vm {
    /// The debugger, while it follows what runs.
    #[inline(always)]
    pub(super) fn tracer(&self) -> Option<&Debugger> {
        self.debugger.as_deref().filter(|debugger| debugger.is_tracing())
    }

    /// Notes the file's top level, which is on top of the stack.
    pub(super) fn keep_chunk(&self, stack: Stack, file: &str, text: String) {
        let function = self.machine.pin(stack, stack.top());
        self.chunks
            .borrow_mut()
            .insert(0, Chunk { file: file.to_owned(), text, function, breakpoints: Vec::new() });
        self.place_breakpoints();
        let mut count = 0;
        self.chunks.borrow_mut().retain(|chunk| {
            count += usize::from(chunk.file == file);
            chunk.file != file || count <= MAX_CHUNKS_PER_FILE
        });
    }

    /// Brings the code into line with the debugger's breakpoints. Code from before an edit has none.
    pub(crate) fn place_breakpoints(&self) {
        let Some(debugger) = &self.debugger else { return };
        let (stack, top) = (self.machine.stack(), self.machine.stack().top());
        for chunk in self.chunks.borrow_mut().iter_mut() {
            let mut lines = debugger.breakpoint_lines(&chunk.file);
            lines.retain(|_| self.library.source_of(&chunk.file).is_some_and(|it| it.text == chunk.text));
            stack.push_pinned(&chunk.function);
            chunk.breakpoints.iter().for_each(|&line| _ = stack.set_breakpoint(line, false));
            lines.iter().for_each(|&line| _ = stack.set_breakpoint(line, true));
            chunk.breakpoints = lines;
            stack.truncate(top);
        }
    }

    pub(crate) fn hear_steps(&self, should: bool) {
        self.machine.state.hear_steps(should);
    }

    /// Has the debugger follow `run`, which gives whether the thread ran to its end.
    #[cold]
    pub(super) fn traced(
        &self,
        debugger: &Debugger,
        thread: &Thread,
        run: impl FnOnce() -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let (stack, Some(vm)) = (thread.stack(), self.itself.upgrade()) else { return run() };
        stack.set_traced(true);
        let trace = Rc::new(LuaTrace { vm, thread: self.machine.thread_of(stack) });
        let result =
            debugger.follow(self.package, trace, || run().inspect_err(|fault| debugger.failed(fault)));
        // A call that began in the interpreter must also end there.
        if !matches!(result, Ok(false)) {
            stack.set_traced(false);
            debugger.strand_ended(stack.thread_id());
        }
        result
    }

    /// Luau is about to run an instruction.
    pub(super) fn passed(&self, stack: Stack, is_breakpoint: bool) {
        let Some(debugger) = self.tracer() else { return };
        let may_refuse = self.machine.state.heap.may_refuse.replace(false);
        let hit = is_breakpoint.then(|| script_place(stack, 0)).flatten();
        let hit = hit.and_then(|(file, line)| debugger.hit(&file, line));
        let stepped = || debugger.step_ends(strand(stack), is_breakpoint, || Some(script_place(stack, 0)?.1));
        if let Some(reason) = hit.or_else(stepped) {
            debugger.stop(&reason);
        }
        self.machine.state.heap.may_refuse.set(may_refuse);
    }
}

fn strand(stack: Stack) -> Strand {
    Strand { id: stack.thread_id(), depth: stack.depth() }
}

struct LuaTrace {
    vm: Rc<Vm>,
    thread: Thread,
}

impl LuaTrace {
    /// The engine's thread, and then the script's own coroutines that it has led to.
    fn threads(&self) -> Vec<Stack<'_>> {
        let mut threads = vec![self.thread.stack()];
        while let Some(next) = threads.last().and_then(|last| last.resumed())
            && threads.iter().all(|known| known.thread_id() != next.thread_id())
        {
            threads.push(next);
        }
        threads
    }
}

impl Trace for LuaTrace {
    fn strands(&self) -> Vec<Strand> {
        self.threads().into_iter().map(strand).collect()
    }

    fn frames(&self, most: usize) -> Vec<Rc<dyn Inspect>> {
        let levels = |stack| (0..u16::MAX).take(Stack::depth(stack)).map(move |level| (stack, level));
        let calls = self.threads().into_iter().rev().flat_map(levels);
        calls
            .filter_map(|(stack, level)| Some(Rc::new(LuaCall::new(&self.vm, stack, level)?) as _))
            .take(most)
            .collect()
    }
}
