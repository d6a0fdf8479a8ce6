//! The names that each language brings with it.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use rhai::packages::{Package, StandardPackage};

/// What the sandbox leaves of Luau's globals, besides its libraries.
pub(super) const LUA_GLOBALS: &[&str] = &[
    "_G",
    "_VERSION",
    "assert",
    "error",
    "getmetatable",
    "ipairs",
    "next",
    "pairs",
    "pcall",
    "print",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "require",
    "select",
    "setmetatable",
    "tonumber",
    "tostring",
    "type",
    "typeof",
    "unpack",
    "xpcall",
];

/// The members of each library that the sandbox opens, as Luau itself lists them.
pub(super) static LUA_LIBRARIES: LazyLock<BTreeMap<&str, Vec<String>>> = LazyLock::new(|| {
    let lua = mlua::Lua::new();
    let members = |name: &str| {
        let library = lua.globals().get::<mlua::Table>(name).ok()?;
        Some(
            library
                .pairs::<String, mlua::Value>()
                .flatten()
                .map(|(member, _)| member)
                .collect::<BTreeSet<_>>(),
        )
    };
    let names = ["bit32", "buffer", "coroutine", "debug", "math", "string", "table", "utf8", "vector"];
    names.into_iter().filter_map(|name| Some((name, Vec::from_iter(members(name)?)))).collect()
});

/// What Rhai calls without looking it up, and what the host gives every type.
const RHAI_KEYWORDS: &[&str] = &[
    "Fn",
    "call",
    "curry",
    "debug",
    "is_def_fn",
    "is_def_var",
    "is_shared",
    "print",
    "sleep",
    "to_debug",
    "to_string",
    "type_of",
];

/// Rhai's own functions, each with whether it takes a receiver of any type. A getter is `get$name`.
pub(super) static RHAI_FUNCTIONS: LazyLock<BTreeMap<String, bool>> = LazyLock::new(|| {
    let mut engine = rhai::Engine::new_raw();
    StandardPackage::new().register_into_engine(&mut engine);
    let overloads = engine.collect_fn_metadata(
        None,
        |function| {
            let takes_any = function.metadata.param_types.first() == Some(&TypeId::of::<rhai::Dynamic>());
            Some((function.metadata.name.to_string(), takes_any))
        },
        true,
    );
    let mut functions = BTreeMap::from_iter(RHAI_KEYWORDS.iter().map(|&name| (name.to_owned(), true)));
    for (name, takes_any) in overloads {
        *functions.entry(name).or_default() |= takes_any;
    }
    functions
});
