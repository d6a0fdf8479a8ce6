//! The methods that the engine calls on a behavior.

macro_rules! hooks {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal ($($parameter:literal),*),)*) => {
        /// A method that the engine calls on each behavior that has it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Hook {
            $($(#[doc = $doc])+ $variant,)*
        }

        impl Hook {
            /// Every hook, in the order of its number.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that scripts give it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Its parameters, as `name: type`.
            pub fn parameters(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($parameter),*],)* }
            }

            /// When it runs.
            pub fn doc(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim_ascii(),)* }
            }
        }
    };
}

hooks! {
    /// Once, when every entity and reference exists and the entity is active.
    Start = "OnStart"(),
    /// Once, after the `OnStart` of everything that was loaded or spawned with it.
    PostReady = "OnPostReady"(),
    /// Every frame, with the scaled seconds since the last one.
    Update = "OnUpdate"("dt: number"),
    /// For each 1/60 s of scaled time. What moves here is drawn interpolated.
    FixedUpdate = "OnFixedUpdate"("dt: number"),
    /// Every frame, after all updates and fixed steps.
    LateUpdate = "OnLateUpdate"("dt: number"),
    /// When the entity is sent a message. `source` is the sender's entity.
    Message = "OnMessage"("message: string", "source: Entity?", "payload: any"),
    /// When its body starts to touch another. `contact.normal` leads out of `other`.
    CollisionEnter = "OnCollisionEnter"("other: Entity", "contact: Contact"),
    /// In each later step in which they touch.
    CollisionStay = "OnCollisionStay"("other: Entity", "contact: Contact"),
    /// When they part, or `other` is destroyed.
    CollisionExit = "OnCollisionExit"("other: Entity"),
    /// When it starts to overlap `other`, and one of the two is a trigger.
    TriggerEnter = "OnTriggerEnter"("other: Entity"),
    /// When they no longer overlap, or `other` is destroyed.
    TriggerExit = "OnTriggerExit"("other: Entity"),
    /// When a joint of its body is pulled beyond its `breakForce`. `other` is the far end.
    JointBreak = "OnJointBreak"("joint: Joint", "other: Entity"),
    /// When a clip of its own, or of a rig below it, passes one of its events.
    AnimationEvent = "OnAnimationEvent"("name: string", "clip: string"),
    /// When such a clip gets to its end, and does not loop.
    AnimationEnd = "OnAnimationEnd"("clip: string"),
    /// When a sound on it or below it has played to its end.
    SoundEnd = "OnSoundEnd"("sound: Sound"),
    /// When the player works a control of a GUI on it or below it.
    GuiEvent = "OnGuiEvent"("event: string", "control: Control"),
    /// When `tr` has come to give other texts.
    LanguageChanged = "OnLanguageChanged"(),
    /// When the entity becomes active again.
    Enable = "OnEnable"(),
    /// When the entity, or an ancestor, is made inactive.
    Disable = "OnDisable"(),
    /// When its file, or a module that it uses, was edited. Its variables are as they were.
    Reload = "OnReload"(),
    /// Before each [save](saves.md).
    Save = "OnSave"(),
    /// Before `OnLoad`, if the save was made with this other version of its mod or game.
    Migrate = "OnMigrate"("version: string"),
    /// In place of `OnStart`, once a save has been loaded. It makes again what a save cannot hold.
    Load = "OnLoad"(),
    /// When one of its package's settings has changed.
    SettingChanged = "OnSettingChanged"("name: string", "value: any"),
    /// On `Destroy`, on leaving the level and on quitting. The entity is still valid.
    Destroy = "OnDestroy"(),
}

impl Hook {
    /// The hooks that run every frame or step.
    pub(crate) const REPEATING: [Self; 3] = [Self::Update, Self::FixedUpdate, Self::LateUpdate];

    /// The hooks that need an entity's contacts to be followed.
    pub(crate) const CONTACTS: [Self; 5] = [
        Self::CollisionEnter,
        Self::CollisionStay,
        Self::CollisionExit,
        Self::TriggerEnter,
        Self::TriggerExit,
    ];

    /// The hook that scripts call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|hook| hook.name() == name)
    }

    /// Whether Lua may `Wait` in it.
    pub fn can_wait(self) -> bool {
        self != Self::Destroy && !Self::REPEATING.contains(&self)
    }
}
