//! The builder that the script API is declared with, and the description that it yields.
//!
//! A member is a name, a sentence and a typed closure. The closure's types give the argument
//! checks in both languages, the editor types and the reference.

mod arguments;
mod frame;
mod kind;
mod native;
mod numbers;
mod options;
mod parts;
mod points;
mod results;
mod types;
mod wording;

use std::ops::Deref;
use std::rc::Rc;

use moonlet_level::{Problem, did_you_mean};
use moonlet_sim::{Fault, PackageId, Simulation, Value};

pub(crate) use self::arguments::{
    Coroutine, FromScript, Name, OrName, Plain, bad_argument, choices, choose, has_function, is_table,
};
pub(crate) use self::frame::{Frame, ValueFrame};
pub(crate) use self::kind::{Kind, Style};
use self::native::IntoNative;
pub(crate) use self::native::{Native, read_argument};
pub(crate) use self::numbers::{
    Amount, Angle, Bounded, Direction, Finite, Positive, Reach, Rotation, Seconds, Share,
};
pub(crate) use self::options::{Options, OptionsOf};
pub(crate) use self::parts::{
    AnimationOf, BlockMapOf, BodyOf, BuoyancyOf, CameraOf, CharacterOf, LabelOf, LightOf, MaterialOf,
    MirrorOf, ParticlesOf, SoundOf, TerrainOf, WaterOf,
};
pub(crate) use self::points::{Point, Precise};
pub(crate) use self::results::{IntoScript, Number, Table, Warned};
pub(crate) use self::types::Type;
pub(crate) use self::wording::{display, shortened, type_name};

/// What other engines call our members, where that is no near miss.
const FOREIGN_NAMES: [(Kind, &str, &str); 7] = [
    (Kind::Body, "AddForce", "ApplyForce"),
    (Kind::Body, "AddTorque", "ApplyTorque"),
    (Kind::Body, "linearVelocity", "velocity"),
    (Kind::Body, "isKinematic", "motion"),
    (Kind::Entity, "velocity", "body.velocity"),
    (Kind::Entity, "rigidbody", "body"),
    (Kind::Entity, "GetComponent", "GetBehavior"),
];

/// What a script calls into: the simulation, on behalf of one package.
pub(crate) struct Context<'a> {
    pub(crate) simulation: &'a Simulation,
    pub(crate) package: PackageId,
}

impl Deref for Context<'_> {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        self.simulation
    }
}

/// The whole script API.
pub(crate) struct Api {
    /// In the order of [`Kind::ALL`].
    pub(crate) classes: Vec<Class>,
}

impl Api {
    pub(crate) fn empty() -> Self {
        let class = |&kind| Class {
            kind,
            doc: "",
            constructor: None,
            constants: Vec::new(),
            functions: Vec::new(),
            properties: Vec::new(),
            methods: Vec::new(),
            operators: Vec::new(),
        };
        Self { classes: Kind::ALL.iter().map(class).collect() }
    }

    /// Begins the declaration of a class.
    pub(crate) fn declare(&mut self, kind: Kind, doc: &'static str) -> &mut Class {
        self.classes[kind as usize].doc = doc;
        &mut self.classes[kind as usize]
    }

    /// Adds to a class that has been declared.
    pub(crate) fn extend(&mut self, kind: Kind) -> &mut Class {
        &mut self.classes[kind as usize]
    }

    pub(crate) fn class(&self, kind: Kind) -> &Class {
        &self.classes[kind as usize]
    }

    pub(crate) fn class_named(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.kind.name() == name)
    }
}

/// The members of one [`Kind`].
pub(crate) struct Class {
    pub(crate) kind: Kind,
    pub(crate) doc: &'static str,
    /// `vec3(…)`.
    pub(crate) constructor: Option<Rc<Native>>,
    /// `vec3.zero`.
    pub(crate) constants: Vec<Constant>,
    /// `quat.FromEuler(…)`.
    pub(crate) functions: Vec<Rc<Native>>,
    /// `entity.position`.
    pub(crate) properties: Vec<Property>,
    /// `entity:Rotate(…)`. The first parameter is the receiver.
    pub(crate) methods: Vec<Rc<Native>>,
    /// Named by their symbols. One symbol may have several overloads.
    pub(crate) operators: Vec<Rc<Native>>,
}

pub(crate) struct Constant {
    pub(crate) name: &'static str,
    pub(crate) value: Value,
    pub(crate) value_type: Type,
}

#[derive(Clone)]
pub(crate) struct Property {
    pub(crate) getter: Rc<Native>,
    pub(crate) setter: Option<Rc<Native>>,
}

impl Class {
    /// `parameters` names the closure's parameters, as in `"x, y, z"`.
    pub(crate) fn constructor<S>(
        &mut self,
        parameters: &str,
        doc: &str,
        make: impl IntoNative<S>,
    ) -> &mut Self {
        let signature = format!("{}({parameters})", self.kind.name());
        self.constructor = Some(Native::new(&signature, false, doc, make));
        self
    }

    pub(crate) fn constant<T: IntoScript>(&mut self, name: &'static str, value: T) -> &mut Self {
        self.constants.push(Constant {
            name,
            value: value.into_value().unwrap_or_default(),
            value_type: T::script_type(),
        });
        self
    }

    /// `signature` names the function and the closure's parameters, as in `"FromHex(code)"`.
    pub(crate) fn function<S>(&mut self, signature: &str, doc: &str, call: impl IntoNative<S>) -> &mut Self {
        self.functions.push(Native::new(signature, false, doc, call));
        self
    }

    /// As [`function`](Self::function), with the receiver left out of `signature`.
    pub(crate) fn method<S>(&mut self, signature: &str, doc: &str, call: impl IntoNative<S>) -> &mut Self {
        self.methods.push(Native::new(signature, true, doc, call));
        self
    }

    /// A property that is read-only unless [`writable`](Self::writable) follows.
    pub(crate) fn property<S>(&mut self, name: &str, doc: &str, get: impl IntoNative<S>) -> &mut Self {
        self.properties.push(Property { getter: Native::new(name, true, doc, get), setter: None });
        self
    }

    /// Gives the latest property a setter.
    pub(crate) fn writable<S>(&mut self, set: impl IntoNative<S>) -> &mut Self {
        if let Some(property) = self.properties.last_mut() {
            property.setter = Some(Native::new(&property.getter.name, true, "", set));
        }
        self
    }

    /// Says what the latest property holds, where a schema knows that and its closures do not.
    pub(crate) fn typed(&mut self, value_type: Type) -> &mut Self {
        if let Some(getter) =
            self.properties.last_mut().and_then(|property| Rc::get_mut(&mut property.getter))
        {
            getter.result = value_type;
        }
        self
    }

    pub(crate) fn operator<S>(&mut self, symbol: &str, apply: impl IntoNative<S>) -> &mut Self {
        self.operators.push(Native::new(symbol, false, "", apply));
        self
    }

    pub(crate) fn find_property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.getter.name == name)
    }

    pub(crate) fn find_method(&self, name: &str) -> Option<&Rc<Native>> {
        self.methods.iter().find(|method| method.name == name)
    }

    /// What is reached through the class's global name. A value's methods are functions too.
    pub(crate) fn library_functions(&self) -> impl Iterator<Item = &Rc<Native>> {
        self.functions.iter().chain(self.methods.iter().filter(|_| self.kind.style() == Style::Value))
    }

    /// The fault of using a member that does not exist.
    pub(crate) fn unknown_member(&self, name: &str) -> Fault {
        let natives = self
            .properties
            .iter()
            .map(|property| &property.getter)
            .chain(&self.methods)
            .chain(&self.functions);
        let names = natives.map(|native| native.name.as_str()).chain(self.constants.iter().map(|it| it.name));
        let problem =
            Problem::error("unknown-member", format!("{} has no member \"{name}\"", self.kind.name()));
        let usage = match (self.find_property(name), self.find_method(name)) {
            (Some(_), _) => Some(format!("{name} is a property, so it takes no parentheses")),
            (_, Some(method)) => Some(format!("it has the method {}", method.usage())),
            _ => None,
        };
        let foreign = FOREIGN_NAMES
            .iter()
            .find(|(kind, other, _)| *kind == self.kind && other.eq_ignore_ascii_case(name));
        let foreign = foreign.map(|(.., ours)| format!("did you mean \"{ours}\"?"));
        Box::new(problem.with_hint(usage.or(foreign).or_else(|| did_you_mean(name, names))))
    }

    /// The fault of writing a member that has no setter.
    pub(crate) fn unwritable_member(&self, name: &str, method_separator: char) -> Fault {
        let class = self.kind.name();
        if self.find_property(name).is_none() {
            return self.unknown_member(name);
        }
        if self.kind.style() != Style::Value {
            return Box::new(Problem::error("read-only", format!("{class}.{name} is read-only")));
        }
        let with = self.methods.iter().find(|it| it.name.to_lowercase().starts_with(&format!("with{name}")));
        let hint = with.map_or(format!("make a new one with {class}(…)"), |with| {
            format!("make a changed copy: v = v{method_separator}{}(…)", with.name)
        });
        Box::new(Problem::error("read-only", format!("a {class} cannot be changed")).with_hint(hint))
    }
}
