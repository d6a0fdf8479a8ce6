// Made by `cargo xtask generate`. Do not edit it.
module static;

/// What it is attached to. A `main` script has none.
fn get entity(owner: Behavior) -> Entity;

/// The map that its `@inputMap` names, or else the level's default.
fn get input(owner: Behavior) -> InputMap;

/// Calls a function, or the method of that name, once.
fn After(self: Behavior, seconds: float, what: ?) -> Timer;

/// Calls a function, or the method of that name, once.
fn After(self: Behavior, seconds: float, what: ?, options: Map) -> Timer;

/// Calls a function, or the method of that name, again and again, but at most once a frame.
fn Every(self: Behavior, seconds: float, what: ?) -> Timer;

/// Calls a function, or the method of that name, again and again, but at most once a frame.
fn Every(self: Behavior, seconds: float, what: ?, options: Map) -> Timer;

/// Moves a number, vector, rotation or colour to `goal`. `target` is an entity, a behavior, a control or another handle. It replaces this behavior's earlier tween of the same property.
fn Tween(self: Behavior, target: ?, property: String, goal: ?, seconds: float) -> Timer;

/// Moves a number, vector, rotation or colour to `goal`. `target` is an entity, a behavior, a control or another handle. It replaces this behavior's earlier tween of the same property.
fn Tween(self: Behavior, target: ?, property: String, goal: ?, seconds: float, options: Map) -> Timer;

/// Nil unless it has a BLOCK_MAP.
fn get blockMap(owner: Entity) -> BlockMap;

/// The block that it stands for, if a behavior is bound to that.
fn get block(owner: Entity) -> Map;

/// Nil unless it has a TERRAIN.
fn get terrain(owner: Entity) -> Terrain;

/// Unique, and the same in every run.
fn get id(owner: Entity) -> String;

/// As in Blender.
fn get name(owner: Entity) -> String;

/// As in Blender.
fn set name(owner: Entity, value: String) -> ();

/// `"Untagged"` unless it has one.
fn get tag(owner: Entity) -> String;

/// `"Untagged"` unless it has one.
fn set tag(owner: Entity, value: String) -> ();

/// False once it is destroyed.
fn get valid(owner: Entity) -> bool;

/// False suspends the drawing, bodies, scripts and timers of it and all below it.
fn get active(owner: Entity) -> bool;

/// False suspends the drawing, bodies, scripts and timers of it and all below it.
fn set active(owner: Entity, value: bool) -> ();

/// Whether it and all its ancestors are active.
fn get activeInHierarchy(owner: Entity) -> bool;

/// False hides it and all below it. Scripts and bodies go on.
fn get visible(owner: Entity) -> bool;

/// False hides it and all below it. Scripts and bodies go on.
fn set visible(owner: Entity, value: bool) -> ();

/// Writing it leaves the entity where it is in the world.
fn get parent(owner: Entity) -> Entity;

/// Writing it leaves the entity where it is in the world.
fn set parent(owner: Entity, value: Entity) -> ();

/// A new list, oldest first.
fn get children(owner: Entity) -> Array;

/// In metres, relative to its parent.
fn get position(owner: Entity) -> Vec3;

/// In metres, relative to its parent.
fn set position(owner: Entity, value: Vec3) -> ();

/// Relative to its parent.
fn get rotation(owner: Entity) -> Quat;

/// Relative to its parent.
fn set rotation(owner: Entity, value: Quat) -> ();

/// Relative to its parent.
fn get scale(owner: Entity) -> Vec3;

/// Relative to its parent.
fn set scale(owner: Entity, value: Vec3) -> ();

/// `position` in double precision, for places so far out that a `vec3` is too coarse. It is a copy: assign it whole.
fn get precisePosition(owner: Entity) -> Map;

/// `position` in double precision, for places so far out that a `vec3` is too coarse. It is a copy: assign it whole.
fn set precisePosition(owner: Entity, value: Map) -> ();

/// In metres from the world's origin.
fn get worldPosition(owner: Entity) -> Vec3;

/// In metres from the world's origin.
fn set worldPosition(owner: Entity, value: Vec3) -> ();

/// `worldPosition` in [double precision](large-worlds.md).
fn get preciseWorldPosition(owner: Entity) -> Map;

/// `worldPosition` in [double precision](large-worlds.md).
fn set preciseWorldPosition(owner: Entity, value: Map) -> ();

/// Relative to the world.
fn get worldRotation(owner: Entity) -> Quat;

/// Relative to the world.
fn set worldRotation(owner: Entity, value: Quat) -> ();

/// With its ancestors' scales.
fn get worldScale(owner: Entity) -> Vec3;

/// Where it is drawn in the world. What moves in fixed steps glides up to one step behind.
fn get drawnPosition(owner: Entity) -> Vec3;

/// The same in double precision.
fn get preciseDrawnPosition(owner: Entity) -> Map;

/// Its −Z axis in the world.
fn get forward(owner: Entity) -> Vec3;

/// Its +X axis in the world.
fn get right(owner: Entity) -> Vec3;

/// Its +Y axis in the world.
fn get up(owner: Entity) -> Vec3;

/// A copy of its custom properties from Blender.
fn get extras(owner: Entity) -> Map;

/// Nil unless it has a COLLIDER, RIGIDBODY or CHARACTER.
fn get body(owner: Entity) -> Body;

/// Nil unless it has a CHARACTER.
fn get character(owner: Entity) -> Character;

/// Its camera, or else the first below it.
fn get camera(owner: Entity) -> Camera;

/// Its lamp, or else the first below it.
fn get light(owner: Entity) -> Light;

/// Nil unless it has a mesh of its own.
fn get material(owner: Entity) -> Material;

/// Its behaviors, in the order of its SCRIPT rows.
fn get behaviors(owner: Entity) -> Array;

/// Its clips, or those of the rig below it. Nil if there are none.
fn get animation(owner: Entity) -> Animation;

/// The names of the shape keys of its mesh and of all below it.
fn get morphs(owner: Entity) -> Array;

/// Whether it has a model that is merged.
fn get isMerged(owner: Entity) -> bool;

/// Nil unless it has a WATER.
fn get water(owner: Entity) -> Water;

/// Nil unless it has a BUOYANCY.
fn get buoyancy(owner: Entity) -> Buoyancy;

/// Nil unless it has a MIRROR.
fn get mirror(owner: Entity) -> Mirror;

/// As writing `parent`. With `keepWorldPose` false it keeps its local pose instead.
fn SetParent(self: Entity) -> ();

/// As writing `parent`. With `keepWorldPose` false it keeps its local pose instead.
fn SetParent(self: Entity, parent: Entity) -> ();

/// As writing `parent`. With `keepWorldPose` false it keeps its local pose instead.
fn SetParent(self: Entity, parent: Entity, keepWorldPose: bool) -> ();

/// The nearest descendant of that name, whatever `.001` Blender added. `"Arm/Hand"` goes step by step.
fn Find(self: Entity, path: String) -> Entity;

/// Calls `OnMessage` on each of its behaviors, with a copy of `payload`. An inactive entity gets nothing.
fn SendMessage(self: Entity, message: String) -> ();

/// Calls `OnMessage` on each of its behaviors, with a copy of `payload`. An inactive entity gets nothing.
fn SendMessage(self: Entity, message: String, payload: ?) -> ();

/// Calls `OnDestroy` on it and all below it, and removes them.
fn Destroy(self: Entity) -> ();

/// Adds `offset` to `position`, in double precision.
fn Translate(self: Entity, offset: Vec3) -> ();

/// Turns it by `angle` radians, counter-clockwise about its own `axis`.
fn Rotate(self: Entity, axis: Vec3, angle: float) -> ();

/// The box in its own space around its mesh and all those below it, or nil if there is none.
fn GetLocalBounds(self: Entity) -> Map;

/// Turns its −Z to a point in the world. `up` is +Y by default.
fn LookAt(self: Entity, point: ?) -> ();

/// Turns its −Z to a point in the world. `up` is +Y by default.
fn LookAt(self: Entity, point: ?, up: Vec3) -> ();

/// A point of its own space, in the world.
fn LocalToWorld(self: Entity, point: Vec3) -> Vec3;

/// A point of the world, in its own space.
fn WorldToLocal(self: Entity, point: ?) -> Vec3;

/// A direction of its own space, in the world. The length stays.
fn LocalToWorldDirection(self: Entity, direction: Vec3) -> Vec3;

/// A direction of the world, in its own space. The length stays.
fn WorldToLocalDirection(self: Entity, direction: Vec3) -> Vec3;

/// Its first AUDIO, or the one with that label or file stem.
fn GetSound(self: Entity) -> Sound;

/// Its first AUDIO, or the one with that label or file stem.
fn GetSound(self: Entity, name: String) -> Sound;

/// The same for PARTICLE.
fn GetParticles(self: Entity) -> Particles;

/// The same for PARTICLE.
fn GetParticles(self: Entity, name: String) -> Particles;

/// The same for MSDF_TEXT.
fn GetTextRenderer(self: Entity) -> Label;

/// The same for MSDF_TEXT.
fn GetTextRenderer(self: Entity, name: String) -> Label;

/// The same for GUI. It gives the root control.
fn GetGui(self: Entity) -> Control;

/// The same for GUI. It gives the root control.
fn GetGui(self: Entity, name: String) -> Control;

/// The same for a 3D button, which is a Button control.
fn GetControl3D(self: Entity) -> Control;

/// The same for a 3D button, which is a Button control.
fn GetControl3D(self: Entity, name: String) -> Control;

/// Gives it a "point", "sun", "spot" or "area" lamp, in place of any that it has. It is white, and of 100 W, or of strength 3 as a sun.
fn AddLight(self: Entity, kind: String) -> Light;

/// Has its REFLECTION_PROBE capture again.
fn RefreshProbe(self: Entity) -> ();

/// Its first behavior of that script, by path or by stem. Lua gets a Lua behavior itself, and otherwise this is a proxy that reads and writes variables and calls methods.
fn GetBehavior(self: Entity, script: String) -> Behavior;

/// Suspends that behavior and its timers, as `active` does with all of them.
fn DisableBehavior(self: Entity, script: String) -> ();

/// Resumes it.
fn EnableBehavior(self: Entity, script: String) -> ();

/// False while it is disabled.
fn IsBehaviorEnabled(self: Entity, script: String) -> bool;

/// The behavior whose SCRIPT row has that `name`.
fn GetScript(self: Entity, label: String) -> Behavior;

/// Whether it has a component of that type.
fn HasAttachment(self: Entity, type: String) -> bool;

/// A copy of its first component of that type: `type`, `name` and the fields, with defaults filled in. They are as authored, whatever has changed since.
fn GetAttachment(self: Entity, type: String) -> Map;

/// Copies of its components of that type, or of all.
fn GetAttachments(self: Entity) -> Array;

/// Copies of its components of that type, or of all.
fn GetAttachments(self: Entity, type: String) -> Array;

/// A copy of the component with that `name`.
fn GetNamedAttachment(self: Entity, name: String) -> Map;

/// Adds a [component](components.md) with the fields and units of a manifest. It gives the behavior, joint, collider, sound, particles, label or control that it makes. Giving a COLLIDER a size turns `autoFit` off.
fn AddComponent(self: Entity, type: String) -> ?;

/// Adds a [component](components.md) with the fields and units of a manifest. It gives the behavior, joint, collider, sound, particles, label or control that it makes. Giving a COLLIDER a size turns `autoFit` off.
fn AddComponent(self: Entity, type: String, fields: ?) -> ?;

/// Removes its first component with that `name`, or else of that type. Gives whether there was one.
fn RemoveComponent(self: Entity, which: String) -> bool;

/// The same, but nil unless it has that clip.
fn GetAnimation(self: Entity) -> Animation;

/// The same, but nil unless it has that clip.
fn GetAnimation(self: Entity, clip: String) -> Animation;

/// The weight of the first of that name.
fn GetMorph(self: Entity, name: String) -> float;

/// Sets each of that name: 0 is off and 1 is full. A clip that plays it sets it again before `OnLateUpdate`.
fn SetMorph(self: Entity, name: String, weight: float) -> ();

/// A new list of the parts and bones of its [MODEL](models.md), wherever they are now.
fn GetParts(self: Entity) -> Array;

/// The first of those with that name, or nil.
fn GetPart(self: Entity, name: String) -> Entity;

/// A new list of its model's submeshes, each a table of `node` and `material`.
fn GetSubmeshes(self: Entity) -> Array;

/// Pins [fields](models.md#overrides) of one submesh of its model. An OBJ ignores `node`.
fn Override(self: Entity, node: String, material: String) -> ();

/// Pins [fields](models.md#overrides) of one submesh of its model. An OBJ ignores `node`.
fn Override(self: Entity, node: String, material: String, fields: ?) -> ();

/// Has a `.material` file stand in for that submesh's material, or with nil unlinks it.
fn LinkMaterial(self: Entity, node: String, material: String) -> ();

/// Has a `.material` file stand in for that submesh's material, or with nil unlinks it.
fn LinkMaterial(self: Entity, node: String, material: String, path: String) -> ();

/// Undoes what the scripts of this game or mod have pinned and linked of that submesh.
fn ClearOverride(self: Entity, node: String, material: String) -> ();

/// Flattens its model into one mesh for each material, or raises the reason why it cannot.
fn MergeStatic(self: Entity) -> ();

/// Brings its model's parts back.
fn Unmerge(self: Entity) -> ();

/// False once it has finished or been cancelled.
fn get pending(owner: Timer) -> bool;

/// Ends it. A tween stops where it is.
fn Cancel(self: Timer) -> ();

/// The oldest block map.
fn get blockMap(owner: Level) -> BlockMap;

/// The oldest terrain.
fn get terrain(owner: Level) -> Terrain;

/// Its file's name without `.scene.json`.
fn get name(owner: Level) -> String;

/// A new list of every entity, oldest first.
fn get entities(owner: Level) -> Array;

/// The manifest's `debug`, which allows debug keys.
fn get debugEnabled(owner: Level) -> bool;

/// The entity that the picture is taken from. With none, the player orbits the level.
fn get activeCamera(owner: Level) -> Entity;

/// The entity that the picture is taken from. With none, the player orbits the level.
fn set activeCamera(owner: Level, value: Entity) -> ();

/// The first active WATER, or nil.
fn get water(owner: Level) -> Water;

/// Makes one entity that draws [copies of a model](terrain.md#scattering), from the fields of a SCATTER. A place is a `vec3`, or a table with `position`, `rotation` and `scale`.
fn Scatter(self: Level) -> Entity;

/// Makes one entity that draws [copies of a model](terrain.md#scattering), from the fields of a SCATTER. A place is a `vec3`, or a table with `position`, `rotation` and `scale`.
fn Scatter(self: Level, fields: ?) -> Entity;

/// Makes one entity that draws [copies of a model](terrain.md#scattering), from the fields of a SCATTER. A place is a `vec3`, or a table with `position`, `rotation` and `scale`.
fn Scatter(self: Level, fields: ?, places: Array) -> Entity;

/// Lays a [decal](block-maps.md#decals) on the first mesh along a ray, as a child of its entity. Gives that child, or nil.
fn SpawnDecal(self: Level, origin: ?, direction: Vec3, maxDistance: float) -> Entity;

/// Lays a [decal](block-maps.md#decals) on the first mesh along a ray, as a child of its entity. Gives that child, or nil.
fn SpawnDecal(self: Level, origin: ?, direction: Vec3, maxDistance: float, options: Map) -> Entity;

/// The entity with that id.
fn ById(self: Level, id: String) -> Entity;

/// The oldest entity of that name. It warns if the level's file has several.
fn ByName(self: Level, name: String) -> Entity;

/// A new list of the entities with that tag, oldest first.
fn ByTag(self: Level, tag: String) -> Array;

/// Copies an entity and all below it, runs the copy's `OnStart`, and gives its root. References inside the copy lead to its own parts. The template is then hidden. It may also be the path of a [prefab](mods.md#prefabs) or a model.
fn Spawn(self: Level, template: ?) -> Entity;

/// Copies an entity and all below it, runs the copy's `OnStart`, and gives its root. References inside the copy lead to its own parts. The template is then hidden. It may also be the path of a [prefab](mods.md#prefabs) or a model.
fn Spawn(self: Level, template: ?, options: Map) -> Entity;

/// Gives that behavior to each entity that matches all of the options, now and later, while the calling behavior lasts.
fn Attach(self: Level, script: String) -> Timer;

/// Gives that behavior to each entity that matches all of the options, now and later, while the calling behavior lasts.
fn Attach(self: Level, script: String, options: Map) -> Timer;

/// Makes it invisible and inactive. Its copies are neither.
fn HideTemplate(self: Level, template: Entity) -> ();

/// Calls a function or method with `dt` in every frame, after `OnLateUpdate`, while the calling behavior lasts.
fn AddUpdater(self: Level, what: ?) -> Timer;

/// Goes to another level when this frame ends. `path` starts at the project's folder, or is the name of a level beside this one.
fn Load(self: Level, path: String) -> ();

/// Loads this level again when this frame ends.
fn Restart(self: Level) -> ();

/// Ends the game when this frame ends.
fn Quit(self: Level) -> ();

/// [Saves](saves.md) the game when this frame ends.
fn Save(self: Level, slot: String) -> ();

/// [Saves](saves.md) the game when this frame ends.
fn Save(self: Level, slot: String, options: Map) -> ();

/// Makes a `"box"`, `"sphere"` or `"cylinder"` that is 1 m each way, or a `"capsule"` that is 2 m high, with a body.
fn SpawnPrimitive(self: Level, shape: String) -> Entity;

/// Makes a `"box"`, `"sphere"` or `"cylinder"` that is 1 m each way, or a `"capsule"` that is 2 m high, with a body.
fn SpawnPrimitive(self: Level, shape: String, options: Map) -> Entity;

/// Makes an entity with nothing on it.
fn SpawnEmpty(self: Level) -> Entity;

/// Makes an entity with nothing on it.
fn SpawnEmpty(self: Level, options: Map) -> Entity;

/// Makes an entity with a camera, to be the `activeCamera`.
fn SpawnCamera(self: Level) -> Entity;

/// Makes an entity with a camera, to be the `activeCamera`.
fn SpawnCamera(self: Level, options: Map) -> Entity;

/// Makes an entity with a lamp like `AddLight`'s, to set through its `light`.
fn SpawnLight(self: Level, kind: String) -> Entity;

/// Makes an entity with a lamp like `AddLight`'s, to set through its `light`.
fn SpawnLight(self: Level, kind: String, options: Map) -> Entity;

/// Draws a line over the game, in this frame or for some scaled seconds. It is white by default.
fn DrawLine(self: Level, from: ?, to: ?) -> ();

/// Draws a line over the game, in this frame or for some scaled seconds. It is white by default.
fn DrawLine(self: Level, from: ?, to: ?, color: Color) -> ();

/// Draws a line over the game, in this frame or for some scaled seconds. It is white by default.
fn DrawLine(self: Level, from: ?, to: ?, color: Color, seconds: float) -> ();

/// Outlines the colliders, joints and centre of mass of one entity or, as the C key does, of all.
fn ShowColliders(self: Level, show: bool) -> ();

/// Outlines the colliders, joints and centre of mass of one entity or, as the C key does, of all.
fn ShowColliders(self: Level, show: bool, entity: Entity) -> ();

/// Sets off an [effect](particles.md) with the fields of a PARTICLE, and no entity. It is gone with its last particle.
fn SpawnParticles(self: Level, fields: ?, position: ?) -> Particles;

/// Sets off an [effect](particles.md) with the fields of a PARTICLE, and no entity. It is gone with its last particle.
fn SpawnParticles(self: Level, fields: ?, position: ?, rotation: Quat) -> Particles;

/// The running level.
const level: Level;

/// Frames begun so far: 0 in the first level's `OnStart`.
fn get frame(owner: Time) -> int;

/// Scaled seconds since the game began.
fn get elapsed(owner: Time) -> float;

/// Scaled seconds in this frame.
fn get delta(owner: Time) -> float;

/// `elapsed`, whatever the scale.
fn get unscaledElapsed(owner: Time) -> float;

/// `delta`, whatever the scale. At most 0.1.
fn get unscaledDelta(owner: Time) -> float;

/// How fast time runs from the next frame on: 0 pauses. Each level starts with 1.
fn get scale(owner: Time) -> float;

/// How fast time runs from the next frame on: 0 pauses. Each level starts with 1.
fn set scale(owner: Time, value: float) -> ();

/// The seconds in a fixed step: 1/60.
fn get fixedDelta(owner: Time) -> float;

/// How far time is from the last fixed step to the next, from 0 to 1.
fn get stepFraction(owner: Time) -> float;

/// The game's clock. It runs on across levels, and goes back with a loaded save.
const time: Time;

/// A table that outlives levels. Lua and Rhai share it; Rhai reads and writes copies of its values. Each mod has its own, but a script that replaces one of the game's gets the game's.
fn get state(owner: Game) -> Map;

/// The game's own `state`. A mod reads and writes copies of its values.
fn get baseState(owner: Game) -> Map;

/// The game as a whole.
const game: Game;

/// A new list of them, in load order.
fn get all(owner: Mods) -> Array;

/// The mod that the calling script belongs to, or the game.
fn get current(owner: Mods) -> Map;

/// The mod of that name, if it is running.
fn Find(self: Mods, name: String) -> Map;

/// Has `wrapper(behavior, inner, …)` called in place of a method or hook, while the calling behavior lasts. `target` is one behavior, or a script's name for all its instances. The mod that loads last is outermost.
fn Wrap(self: Mods, target: ?, method: String, wrapper: ?) -> Timer;

/// The [mods](mods.md) that are running.
const mods: Mods;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner) -> ?;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner, a: ?) -> ?;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner, a: ?, b: ?) -> ?;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner, a: ?, b: ?, c: ?) -> ?;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner, a: ?, b: ?, c: ?, d: ?) -> ?;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner, a: ?, b: ?, c: ?, d: ?, e: ?) -> ?;

/// Calls it and gives its result. With no arguments it gets those that the wrapper got.
fn Call(self: Inner, a: ?, b: ?, c: ?, d: ?, e: ?, f: ?) -> ?;

/// Calls a function or method for each such event, while the calling behavior lasts. It is given the payload and the sender's name.
fn On(self: Events, name: String, what: ?) -> Timer;

/// Calls every listener at once, in load order, each with a copy of `payload`.
fn Emit(self: Events, name: String) -> ();

/// Calls every listener at once, in load order, each with a copy of `payload`.
fn Emit(self: Events, name: String, payload: ?) -> ();

/// Named events, which the game and every mod can send and hear.
const events: Events;

/// Its value. It is an error if there is no such setting.
fn Get(self: Settings, name: String) -> ?;

/// Its value. It is an error if there is no such setting.
fn Get(self: Settings, name: String, owner: String) -> ?;

/// Changes it, or with nil puts back its default, and calls `OnSettingChanged`.
fn Set(self: Settings, name: String) -> ();

/// Changes it, or with nil puts back its default, and calls `OnSettingChanged`.
fn Set(self: Settings, name: String, value: ?) -> ();

/// Changes it, or with nil puts back its default, and calls `OnSettingChanged`.
fn Set(self: Settings, name: String, value: ?, owner: String) -> ();

/// A table for each: its `name`, `label`, `type` and `default`, and any `min`, `max` and `options`.
fn List(self: Settings) -> Array;

/// A table for each: its `name`, `label`, `type` and `default`, and any `min`, `max` and `options`.
fn List(self: Settings, owner: String) -> Array;

/// What the calling mod or game declares under `[settings]`. Changes outlive the run. The game may name a mod as `owner`.
const settings: Settings;

/// A copy of the value, or `fallback` if there is none.
fn Get(self: Store, key: String) -> ?;

/// A copy of the value, or `fallback` if there is none.
fn Get(self: Store, key: String, fallback: ?) -> ?;

/// Keeps a copy of plain data, which cannot hold an entity. Nil removes the key.
fn Set(self: Store, key: String) -> ();

/// Keeps a copy of plain data, which cannot hold an entity. Nil removes the key.
fn Set(self: Store, key: String, value: ?) -> ();

/// A new list of its keys, sorted.
fn Keys(self: Store) -> Array;

/// Values that outlive the run. The game and each mod have a store of their own, of up to 1 MB.
const store: Store;

/// Goes on from that save when this frame ends. It is an error if the save is missing or refused.
fn Load(self: Saves, slot: String) -> ();

/// A table for each slot, the newest first.
fn List(self: Saves) -> Array;

/// The same table for one slot, if there is such a save.
fn Find(self: Saves, slot: String) -> Map;

/// Gives whether there was such a save.
fn Delete(self: Saves, slot: String) -> bool;

/// The [saves](saves.md) that there are. The game and each mod have slots of their own.
const saves: Saves;

/// In pixels from the window's top left corner.
fn get pointer(owner: Input) -> Vec2;

/// What the pointer points at, or with a captured cursor the middle of the picture. It needs an `activeCamera`.
fn get pointerRay(owner: Input) -> Map;

/// In pixels. With `--frames`, `--input` or `--headless` it is `--size`.
fn get windowSize(owner: Input) -> Vec2;

/// Pixels moved in this frame, right and up.
fn get mouseMotion(owner: Input) -> Vec2;

/// Notches turned in this frame, away from the player.
fn get wheel(owner: Input) -> float;

/// Whether there is a pad.
fn get padConnected(owner: Input) -> bool;

/// The last key or button to go down in this frame.
fn get lastPressed(owner: Input) -> String;

/// Hides the pointer and holds it in the window, until the level ends.
fn get cursorCaptured(owner: Input) -> bool;

/// Hides the pointer and holds it in the window, until the level ends.
fn set cursorCaptured(owner: Input, value: bool) -> ();

/// The level's maps, and then one named `@NAME` for the `[actions]` of each mod.
fn get maps(owner: Input) -> Array;

/// Whether it is pushed beyond half way, whatever the maps say.
fn IsDown(self: Input, control: String) -> bool;

/// Calls a function or method once, with the name of the next key or button to go down. Nothing else hears that press.
fn Capture(self: Input, what: ?) -> Timer;

/// The level's map of that name. It is an error if there is none.
fn FindMap(self: Input, name: String) -> InputMap;

/// The devices themselves. [Input](input.md) lists the controls' names.
const input: Input;

/// As in the level.
fn get name(owner: InputMap) -> String;

/// Each level starts with every map enabled.
fn get enabled(owner: InputMap) -> bool;

/// A new list of them.
fn get actions(owner: InputMap) -> Array;

/// The action of that name under `[actions]` of the caller's mod or game, or else its own. It is an error if there is none.
fn FindAction(self: InputMap, name: String) -> InputAction;

/// Its actions follow their controls from the next frame on.
fn Enable(self: InputMap) -> ();

/// Its actions are released in the next frame, and stay at rest.
fn Disable(self: InputMap) -> ();

/// As in the level.
fn get name(owner: InputAction) -> String;

/// Each is a control's name, or a list of two or four, in which `""` is none. What is written outlives the level.
fn get bindings(owner: InputAction) -> Array;

/// Each is a control's name, or a list of two or four, in which `""` is none. What is written outlives the level.
fn set bindings(owner: InputAction, value: Array) -> ();

/// Puts back those that it was authored with.
fn ResetBindings(self: InputAction) -> ();

/// Its value. A vector gives its length.
fn ReadValue(self: InputAction) -> float;

/// Its value. A single axis is `x`.
fn ReadVector2(self: InputAction) -> Vec2;

/// Whether it is pushed beyond half way.
fn IsPressed(self: InputAction) -> bool;

/// Whether it was pressed in this frame or, in `OnFixedUpdate`, since the last step.
fn WasPressedThisFrame(self: InputAction) -> bool;

/// Whether it was released in this frame or, in `OnFixedUpdate`, since the last step.
fn WasReleasedThisFrame(self: InputAction) -> bool;

/// Whether it was performed in this frame or, in `OnFixedUpdate`, since the last step.
fn WasPerformedThisFrame(self: InputAction) -> bool;

/// Calls a function or method with the action each time it is started, while the caller lasts.
fn OnStarted(self: InputAction, what: ?) -> Timer;

/// Calls a function or method with the action each time it is performed, while the caller lasts.
fn OnPerformed(self: InputAction, what: ?) -> Timer;

/// Calls a function or method with the action each time it is canceled, while the caller lasts.
fn OnCanceled(self: InputAction, what: ?) -> Timer;

/// In metres per second squared. Each level starts with its own.
fn get gravity(owner: Physics) -> Vec3;

/// In metres per second squared. Each level starts with its own.
fn set gravity(owner: Physics, value: Vec3) -> ();

/// The names of the collision layers.
fn get layers(owner: Physics) -> Array;

/// Adds a layer that touches all others, unless it exists. There can be 32.
fn AddLayer(self: Physics, name: String) -> ();

/// The first shape along a ray. A shape that it starts inside is passed over, and so are ladders and `verysoft` blocks.
fn Raycast(self: Physics, origin: ?, direction: Vec3, maxDistance: float) -> Map;

/// The first shape along a ray. A shape that it starts inside is passed over, and so are ladders and `verysoft` blocks.
fn Raycast(self: Physics, origin: ?, direction: Vec3, maxDistance: float, options: Map) -> Map;

/// The first shape that a moving sphere runs into. `distance` is how far its middle got.
fn SphereCast(self: Physics, origin: ?, radius: float, direction: Vec3, maxDistance: float) -> Map;

/// The first shape that a moving sphere runs into. `distance` is how far its middle got.
fn SphereCast(self: Physics, origin: ?, radius: float, direction: Vec3, maxDistance: float, options: Map) -> Map;

/// The same with a box of these side lengths.
fn BoxCast(self: Physics, origin: ?, size: Vec3, direction: Vec3, maxDistance: float) -> Map;

/// The same with a box of these side lengths.
fn BoxCast(self: Physics, origin: ?, size: Vec3, direction: Vec3, maxDistance: float, options: Map) -> Map;

/// The same with a capsule along Y.
fn CapsuleCast(self: Physics, origin: ?, radius: float, height: float, direction: Vec3, maxDistance: float) -> Map;

/// The same with a capsule along Y.
fn CapsuleCast(self: Physics, origin: ?, radius: float, height: float, direction: Vec3, maxDistance: float, options: Map) -> Map;

/// The entities with a shape in a sphere, oldest first.
fn OverlapSphere(self: Physics, center: ?, radius: float) -> Array;

/// The entities with a shape in a sphere, oldest first.
fn OverlapSphere(self: Physics, center: ?, radius: float, options: Map) -> Array;

/// The same in a box.
fn OverlapBox(self: Physics, center: ?, size: Vec3) -> Array;

/// The same in a box.
fn OverlapBox(self: Physics, center: ?, size: Vec3, options: Map) -> Array;

/// The same in a capsule along Y.
fn OverlapCapsule(self: Physics, center: ?, radius: float, height: float) -> Array;

/// The same in a capsule along Y.
fn OverlapCapsule(self: Physics, center: ?, radius: float, height: float, options: Map) -> Array;

/// The level's physics. Queries are in the world, and see each write at once.
const physics: Physics;

/// The start, the corners and the end of a way over the ground, or nil if none is found.
fn FindPath(self: Nav, from: ?, to: ?) -> Array;

/// The start, the corners and the end of a way over the ground, or nil if none is found.
fn FindPath(self: Nav, from: ?, to: ?, options: Map) -> Array;

/// The same, but one that falls short is `partial`, and ends as near as it got. Nil if `from` is far from any ground.
fn FindRoute(self: Nav, from: ?, to: ?) -> Map;

/// The same, but one that falls short is `partial`, and ends as near as it got. Nil if `from` is far from any ground.
fn FindRoute(self: Nav, from: ?, to: ?, options: Map) -> Map;

/// The nearest place to stand, or nil if there is none within 12 radii to the side.
fn NearestPoint(self: Nav, point: ?) -> Vec3;

/// The nearest place to stand, or nil if there is none within 12 radii to the side.
fn NearestPoint(self: Nav, point: ?, options: Map) -> Vec3;

/// Shows the mesh around a point as lines, in this frame and for `seconds`.
fn DrawMesh(self: Nav, around: ?) -> ();

/// Shows the mesh around a point as lines, in this frame and for `seconds`.
fn DrawMesh(self: Nav, around: ?, seconds: float) -> ();

/// Shows the mesh around a point as lines, in this frame and for `seconds`.
fn DrawMesh(self: Nav, around: ?, seconds: float, options: Map) -> ();

/// [Pathfinding](pathfinding.md) over static colliders. It sees each change at once.
const nav: Nav;

/// Whose body it is.
fn get entity(owner: Body) -> Entity;

/// In metres a second. A kinematic body drifts on at what is written.
fn get velocity(owner: Body) -> Vec3;

/// In metres a second. A kinematic body drifts on at what is written.
fn set velocity(owner: Body, value: Vec3) -> ();

/// In radians a second about each axis.
fn get angularVelocity(owner: Body) -> Vec3;

/// In radians a second about each axis.
fn set angularVelocity(owner: Body, value: Vec3) -> ();

/// `"static"`, `"dynamic"` or `"kinematic"`.
fn get motion(owner: Body) -> String;

/// `"static"`, `"dynamic"` or `"kinematic"`.
fn set motion(owner: Body, value: String) -> ();

/// True takes it out of play, and its entity follows its parent. It resumes at rest.
fn get suspended(owner: Body) -> bool;

/// True takes it out of play, and its entity follows its parent. It resumes at rest.
fn set suspended(owner: Body, value: bool) -> ();

/// In kilograms.
fn get mass(owner: Body) -> float;

/// In kilograms.
fn set mass(owner: Body, value: float) -> ();

/// Of two surfaces, the lower counts.
fn get friction(owner: Body) -> float;

/// Of two surfaces, the lower counts.
fn set friction(owner: Body, value: float) -> ();

/// The share of its speed that a bounce keeps. Of two surfaces, the higher counts.
fn get restitution(owner: Body) -> float;

/// The share of its speed that a bounce keeps. Of two surfaces, the higher counts.
fn set restitution(owner: Body, value: float) -> ();

/// How fast movement dies away, per second.
fn get linearDamping(owner: Body) -> float;

/// How fast movement dies away, per second.
fn set linearDamping(owner: Body, value: float) -> ();

/// How fast spin dies away, per second.
fn get angularDamping(owner: Body) -> float;

/// How fast spin dies away, per second.
fn set angularDamping(owner: Body, value: float) -> ();

/// Multiplies gravity.
fn get gravityScale(owner: Body) -> float;

/// Multiplies gravity.
fn set gravityScale(owner: Body, value: float) -> ();

/// Keeps it from passing through moving bodies. Static ones always stop it.
fn get continuous(owner: Body) -> bool;

/// Keeps it from passing through moving bodies. Static ones always stop it.
fn set continuous(owner: Body, value: bool) -> ();

/// The world's axes that it cannot move along, as in `"xz"`.
fn get lockedPosition(owner: Body) -> String;

/// The world's axes that it cannot move along, as in `"xz"`.
fn set lockedPosition(owner: Body, value: String) -> ();

/// The world's axes that it cannot turn about.
fn get lockedRotation(owner: Body) -> String;

/// The world's axes that it cannot turn about.
fn set lockedRotation(owner: Body, value: String) -> ();

/// In its entity's space. Writing nil takes it from the shapes.
fn get centerOfMass(owner: Body) -> Vec3;

/// In its entity's space. Writing nil takes it from the shapes.
fn set centerOfMass(owner: Body, value: Vec3) -> ();

/// Whether it has come to rest, and so costs nothing.
fn get sleeping(owner: Body) -> bool;

/// Whether it has come to rest, and so costs nothing.
fn set sleeping(owner: Body, value: bool) -> ();

/// Its first collider's. Writing it sets them all.
fn get layer(owner: Body) -> String;

/// Its first collider's. Writing it sets them all.
fn set layer(owner: Body, value: String) -> ();

/// Its first collider's. Writing it sets them all.
fn get mask(owner: Body) -> Array;

/// Its first collider's. Writing it sets them all.
fn set mask(owner: Body, value: Array) -> ();

/// A new list of its shapes.
fn get colliders(owner: Body) -> Array;

/// A new list of the joints that it is an end of.
fn get joints(owner: Body) -> Array;

/// Adds momentum at once, in newton seconds, at a point or else at the centre of mass.
fn ApplyImpulse(self: Body, impulse: Vec3) -> ();

/// Adds momentum at once, in newton seconds, at a point or else at the centre of mass.
fn ApplyImpulse(self: Body, impulse: Vec3, point: ?) -> ();

/// Pushes for the next step, in newtons. For a steady push, call it in each `OnFixedUpdate`.
fn ApplyForce(self: Body, force: Vec3) -> ();

/// Pushes for the next step, in newtons. For a steady push, call it in each `OnFixedUpdate`.
fn ApplyForce(self: Body, force: Vec3, point: ?) -> ();

/// Adds spin at once, in newton metre seconds.
fn ApplyAngularImpulse(self: Body, impulse: Vec3) -> ();

/// Twists for the next step, in newton metres.
fn ApplyTorque(self: Body, torque: Vec3) -> ();

/// Puts it at a place in the world. Even a kinematic body then pushes and carries nothing.
fn Teleport(self: Body, position: ?) -> ();

/// Puts it at a place in the world. Even a kinematic body then pushes and carries nothing.
fn Teleport(self: Body, position: ?, rotation: Quat) -> ();

/// Joins it to another entity's body where both now stand, with a `"fixed"`, `"ball"`, `"hinge"`, `"slider"`, `"spring"`, `"distance"` or `"rope"` joint.
fn AddJoint(self: Body, type: String, target: Entity) -> Joint;

/// Joins it to another entity's body where both now stand, with a `"fixed"`, `"ball"`, `"hinge"`, `"slider"`, `"spring"`, `"distance"` or `"rope"` joint.
fn AddJoint(self: Body, type: String, target: Entity, options: Map) -> Joint;

/// Whose body it belongs to.
fn get entity(owner: Collider) -> Entity;

/// The `name` of its row.
fn get name(owner: Collider) -> String;

/// False once it is removed.
fn get valid(owner: Collider) -> bool;

/// Whether it only reports overlaps.
fn get isTrigger(owner: Collider) -> bool;

/// Nil for none. Writing it also sets `mask`, from the level's matrix.
fn get layer(owner: Collider) -> String;

/// Nil for none. Writing it also sets `mask`, from the level's matrix.
fn set layer(owner: Collider, value: String) -> ();

/// The layers that it accepts. Writing nil accepts all, and an empty list nothing at all.
fn get mask(owner: Collider) -> Array;

/// The layers that it accepts. Writing nil accepts all, and an empty list nothing at all.
fn set mask(owner: Collider, value: Array) -> ();

/// False once it is broken, and then nothing else can be read.
fn get valid(owner: Joint) -> bool;

/// As `AddJoint` takes it, or `"custom"`.
fn get type(owner: Joint) -> String;

/// The `name` of its row.
fn get name(owner: Joint) -> String;

/// Whose joint it is.
fn get entity(owner: Joint) -> Entity;

/// The other end.
fn get target(owner: Joint) -> Entity;

/// From where it was made. A hinge's is within ±π, and a rod's or rope's is from end to end.
fn get position(owner: Joint) -> float;

/// How fast `position` changes.
fn get speed(owner: Joint) -> float;

/// Whether its motor is on.
fn get motor(owner: Joint) -> bool;

/// Whether its motor is on.
fn set motor(owner: Joint, value: bool) -> ();

/// The speed that the motor holds. 0 brakes.
fn get motorSpeed(owner: Joint) -> float;

/// The speed that the motor holds. 0 brakes.
fn set motorSpeed(owner: Joint, value: float) -> ();

/// In newtons or newton metres.
fn get motorMaxForce(owner: Joint) -> float;

/// In newtons or newton metres.
fn set motorMaxForce(owner: Joint, value: float) -> ();

/// Of a distance or rope joint.
fn get length(owner: Joint) -> float;

/// Of a distance or rope joint.
fn set length(owner: Joint, value: float) -> ();

/// The pull that breaks it, in newtons. 0 is unbreakable.
fn get breakForce(owner: Joint) -> float;

/// The pull that breaks it, in newtons. 0 is unbreakable.
fn set breakForce(owner: Joint, value: float) -> ();

/// Keeps `position` between them. With neither, it is free.
fn SetLimits(self: Joint) -> ();

/// Keeps `position` between them. With neither, it is free.
fn SetLimits(self: Joint, min: float) -> ();

/// Keeps `position` between them. With neither, it is free.
fn SetLimits(self: Joint, min: float, max: float) -> ();

/// Turns the motor off, and pulls it to a position with a spring: of 100 and 10 by default, and none with 0 and 0.
fn DriveTo(self: Joint, position: float) -> ();

/// Turns the motor off, and pulls it to a position with a spring: of 100 and 10 by default, and none with 0 and 0.
fn DriveTo(self: Joint, position: float, stiffness: float) -> ();

/// Turns the motor off, and pulls it to a position with a spring: of 100 and 10 by default, and none with 0 and 0.
fn DriveTo(self: Joint, position: float, stiffness: float, damping: float) -> ();

/// Removes it, if it is not broken already. No hook runs.
fn Break(self: Joint) -> ();

/// Whose character it is.
fn get entity(owner: Character) -> Entity;

/// How it really moved in the last step, or will after a `Jump`. Writing it throws the character.
fn get velocity(owner: Character) -> Vec3;

/// How it really moved in the last step, or will after a `Jump`. Writing it throws the character.
fn set velocity(owner: Character, value: Vec3) -> ();

/// Whether it stands on something.
fn get grounded(owner: Character) -> bool;

/// What it stands on.
fn get ground(owner: Character) -> Entity;

/// Out of the surface that it stands on, or +Y in the air.
fn get groundNormal(owner: Character) -> Vec3;

/// The ladder block that it touched in the last step, the lowest if several.
fn get ladder(owner: Character) -> Map;

/// The middle of its capsule, in the world.
fn get center(owner: Character) -> Vec3;

/// The same in double precision.
fn get preciseCenter(owner: Character) -> Map;

/// In metres in the world.
fn get radius(owner: Character) -> float;

/// In metres in the world.
fn set radius(owner: Character, value: float) -> ();

/// In metres in the world. Its feet stay put, so lowering it is a crouch. It rises only as far as there is room.
fn get height(owner: Character) -> float;

/// In metres in the world. Its feet stay put, so lowering it is a crouch. It rises only as far as there is room.
fn set height(owner: Character, value: float) -> ();

/// The steepest slope that it stands on, in radians.
fn get maxSlope(owner: Character) -> float;

/// The steepest slope that it stands on, in radians.
fn set maxSlope(owner: Character, value: float) -> ();

/// Its body's.
fn get mass(owner: Character) -> float;

/// Its body's.
fn set mass(owner: Character, value: float) -> ();

/// Its body's. 0 lets it fly or climb.
fn get gravityScale(owner: Character) -> float;

/// Its body's. 0 lets it fly or climb.
fn set gravityScale(owner: Character, value: float) -> ();

/// The highest ledge that it walks onto.
fn get stepHeight(owner: Character) -> float;

/// The highest ledge that it walks onto.
fn set stepHeight(owner: Character, value: float) -> ();

/// The deepest drop that it follows without falling.
fn get snapDistance(owner: Character) -> float;

/// The deepest drop that it follows without falling.
fn set snapDistance(owner: Character, value: float) -> ();

/// How hard it pushes dynamic bodies, in newtons.
fn get pushForce(owner: Character) -> float;

/// How hard it pushes dynamic bodies, in newtons.
fn set pushForce(owner: Character, value: float) -> ();

/// Walks at this velocity in the world until the next `Move`. Its `y` counts only with a `gravityScale` of 0.
fn Move(self: Character, velocity: Vec3) -> ();

/// Sets its upward speed, on the ground or not.
fn Jump(self: Character, speed: float) -> ();

/// Whose map it is.
fn get entity(owner: BlockMap) -> Entity;

/// Its file, from the project's folder.
fn get file(owner: BlockMap) -> String;

/// Its width, height and depth in cells, which grow as blocks are set beyond them.
fn get size(owner: BlockMap) -> Vec3;

/// A new table of all at the top of its file but `data`.
fn get keys(owner: BlockMap) -> Map;

/// Whether `SPECIAL` blocks are drawn, as an editor wants.
fn get showsSpecial(owner: BlockMap) -> bool;

/// Whether `SPECIAL` blocks are drawn, as an editor wants.
fn set showsSpecial(owner: BlockMap, value: bool) -> ();

/// The block in a cell, or nil.
fn Get(self: BlockMap, cell: Vec3) -> Map;

/// Puts a block in a cell, in place of any other. `turns` is a table of quarter turns: `rx`, `ry` and `rz`. What `Get` gives will do.
fn Set(self: BlockMap, cell: Vec3, name: String) -> ();

/// Puts a block in a cell, in place of any other. `turns` is a table of quarter turns: `rx`, `ry` and `rz`. What `Get` gives will do.
fn Set(self: BlockMap, cell: Vec3, name: String, turns: Map) -> ();

/// Empties a cell.
fn Clear(self: BlockMap, cell: Vec3) -> ();

/// A new list of the cells whose block has that name, by x, then y, then z.
fn Find(self: BlockMap, pattern: String) -> Array;

/// How many those are.
fn Count(self: BlockMap, pattern: String) -> int;

/// A sorted list of the names in its palettes and of those that it has held, or of the ones like a pattern.
fn Names(self: BlockMap) -> Array;

/// A sorted list of the names in its palettes and of those that it has held, or of the ones like a pattern.
fn Names(self: BlockMap, pattern: String) -> Array;

/// Sets a key at the top of its file to plain data, or with nil removes it.
fn SetKey(self: BlockMap, key: String) -> ();

/// Sets a key at the top of its file to plain data, or with nil removes it.
fn SetKey(self: BlockMap, key: String, value: ?) -> ();

/// The cell around a point of the world.
fn CellAt(self: BlockMap, point: ?) -> Vec3;

/// The middle of a cell, in the world.
fn CenterOf(self: BlockMap, cell: Vec3) -> Vec3;

/// The same in double precision.
fn PreciseCenterOf(self: BlockMap, cell: Vec3) -> Map;

/// The rotation in the world of a block with those turns.
fn RotationOf(self: BlockMap, turns: Map) -> Quat;

/// The first cell along a ray that holds any block, whatever its shape, after the one that it starts in. `before` is the cell that the ray came from.
fn Pick(self: BlockMap, origin: ?, direction: Vec3, maxDistance: float) -> Map;

/// Makes an entity that only looks like that block.
fn SpawnModel(self: BlockMap, name: String) -> Entity;

/// [Writes it](block-maps.md#saving) to its file, or to a path from the project's folder. Gives where it went.
fn Save(self: BlockMap) -> String;

/// [Writes it](block-maps.md#saving) to its file, or to a path from the project's folder. Gives where it went.
fn Save(self: BlockMap, path: String) -> String;

/// Whose terrain it is.
fn get entity(owner: Terrain) -> Entity;

/// Its sides and the height of white, before the entity's scale.
fn get size(owner: Terrain) -> Vec3;

/// The height of its surface in the world.
fn GetHeight(self: Terrain, x: float, z: float) -> float;

/// The normal of its surface in the world.
fn GetNormal(self: Terrain, x: float, z: float) -> Vec3;

/// The name of the layer that shows most.
fn GetLayer(self: Terrain, x: float, z: float) -> String;

/// A new list of where that foliage stands within a radius, at any height.
fn FindFoliage(self: Terrain, name: String, center: Vec3, radius: float) -> Array;

/// Whose camera it is.
fn get entity(owner: Camera) -> Entity;

/// The vertical field of view, or nil if it is orthographic. Writing it makes it perspective.
fn get fov(owner: Camera) -> float;

/// The vertical field of view, or nil if it is orthographic. Writing it makes it perspective.
fn set fov(owner: Camera, value: float) -> ();

/// The picture's height in metres, or nil if it is perspective. Writing it makes it orthographic.
fn get orthographicHeight(owner: Camera) -> float;

/// The picture's height in metres, or nil if it is perspective. Writing it makes it orthographic.
fn set orthographicHeight(owner: Camera, value: float) -> ();

/// Nothing nearer is drawn.
fn get near(owner: Camera) -> float;

/// Nothing nearer is drawn.
fn set near(owner: Camera, value: float) -> ();

/// Nothing farther is drawn.
fn get far(owner: Camera) -> float;

/// Nothing farther is drawn.
fn set far(owner: Camera, value: float) -> ();

/// It sees the meshes that share one of these 32 bits.
fn get layerMask(owner: Camera) -> int;

/// It sees the meshes that share one of these 32 bits.
fn set layerMask(owner: Camera, value: int) -> ();

/// Whether it draws what it sees over the active camera's picture.
fn get overlay(owner: Camera) -> bool;

/// Whether it draws what it sees over the active camera's picture.
fn set overlay(owner: Camera, value: bool) -> ();

/// The pixel that shows a point, or nil if that is behind it.
fn WorldToScreen(self: Camera, point: ?) -> Vec2;

/// The ray that a pixel shows.
fn ScreenToRay(self: Camera, pixel: Vec2) -> Map;

/// Whose lamp it is.
fn get entity(owner: Light) -> Entity;

/// "point", "sun", "spot" or "area".
fn get kind(owner: Light) -> String;

/// Linear.
fn get color(owner: Light) -> Color;

/// Linear.
fn set color(owner: Light, value: Color) -> ();

/// In watts, or for a sun in watts a square metre.
fn get energy(owner: Light) -> float;

/// In watts, or for a sun in watts a square metre.
fn set energy(owner: Light, value: float) -> ();

/// Where its light is cut off; 0 is nowhere.
fn get range(owner: Light) -> float;

/// Where its light is cut off; 0 is nowhere.
fn set range(owner: Light, value: float) -> ();

/// Its size, which softens its shadows. A sun's is an angle.
fn get radius(owner: Light) -> float;

/// Its size, which softens its shadows. A sun's is an angle.
fn set radius(owner: Light, value: float) -> ();

/// Whether meshes block it.
fn get castsShadows(owner: Light) -> bool;

/// Whether meshes block it.
fn set castsShadows(owner: Light, value: bool) -> ();

/// A spot's full angle, in radians.
fn get angle(owner: Light) -> float;

/// A spot's full angle, in radians.
fn set angle(owner: Light, value: float) -> ();

/// The share of a spot's cone that fades.
fn get blend(owner: Light) -> float;

/// The share of a spot's cone that fades.
fn set blend(owner: Light, value: float) -> ();

/// An area lamp's sides.
fn get size(owner: Light) -> Vec2;

/// An area lamp's sides.
fn set size(owner: Light, value: Vec2) -> ();

/// Has a spot throw an image's alpha, or else its brightness, in place of its cone. Its angle is then the picture's height. With no file the cone is back.
fn SetMask(self: Light) -> ();

/// Has a spot throw an image's alpha, or else its brightness, in place of its cone. Its angle is then the picture's height. With no file the cone is back.
fn SetMask(self: Light, file: String) -> ();

/// The same with numbers from 0 to 1, row by row from the top.
fn SetMaskPixels(self: Light, width: int, values: Array) -> ();

/// Whose surface it is.
fn get entity(owner: Material) -> Entity;

/// Linear. An alpha below 1 makes it see-through.
fn get color(owner: Material) -> Color;

/// Linear. An alpha below 1 makes it see-through.
fn set color(owner: Material, value: Color) -> ();

/// The light that it gives off, which may be over 1.
fn get emission(owner: Material) -> Color;

/// The light that it gives off, which may be over 1.
fn set emission(owner: Material, value: Color) -> ();

/// From 0 to 1.
fn get metallic(owner: Material) -> float;

/// From 0 to 1.
fn set metallic(owner: Material, value: float) -> ();

/// From 0 to 1.
fn get roughness(owner: Material) -> float;

/// From 0 to 1.
fn set roughness(owner: Material, value: float) -> ();

/// How much of the sun comes through from behind, as with a leaf.
fn get transmission(owner: Material) -> float;

/// How much of the sun comes through from behind, as with a leaf.
fn set transmission(owner: Material, value: float) -> ();

/// An input of its [node material](node-materials.md), by the block's name.
fn GetInput(self: Material, name: String) -> ?;

/// Changes one, with no new compiling.
fn SetInput(self: Material, name: String, value: ?) -> ();

/// Undoes all of these writes.
fn Reset(self: Material) -> ();

/// A copy of a setting or a block, such as "fog.density", or nil while it is off.
fn Get(self: Graphics, path: String) -> ?;

/// Changes a setting, and turns on the blocks that it is in. A table changes only the keys that it has, true turns a block on, and false turns it off. Files are named as prefabs are.
fn Set(self: Graphics, path: String) -> ();

/// Changes a setting, and turns on the blocks that it is in. A table changes only the keys that it has, true turns a block on, and false turns it off. Files are named as prefabs are.
fn Set(self: Graphics, path: String, value: ?) -> ();

/// Draws frozen shadows again.
fn RefreshShadows(self: Graphics) -> ();

/// The level's [settings](settings.md#scene) for its picture. Each level starts with its own.
const graphics: Graphics;

/// Whose it is.
fn get entity(owner: Animation) -> Entity;

/// A new list of their names.
fn get clips(owner: Animation) -> Array;

/// The one that layer 0 plays, or has played to its end.
fn get clip(owner: Animation) -> String;

/// The seconds into that clip. Writing it seeks.
fn get time(owner: Animation) -> float;

/// The seconds into that clip. Writing it seeks.
fn set time(owner: Animation, value: float) -> ();

/// Multiplies the speed of all its clips.
fn get speed(owner: Animation) -> float;

/// Multiplies the speed of all its clips.
fn set speed(owner: Animation, value: float) -> ();

/// Holds its pose, its fades and its ANIMATOR.
fn get paused(owner: Animation) -> bool;

/// Holds its pose, its fades and its ANIMATOR.
fn set paused(owner: Animation, value: bool) -> ();

/// The id of the ANIMATOR's state.
fn get currentState(owner: Animation) -> String;

/// Plays a clip in place of its layer's. If the layer is playing it already, it goes on, so this may be called in every frame.
fn Play(self: Animation, clip: String) -> ();

/// Plays a clip in place of its layer's. If the layer is playing it already, it goes on, so this may be called in every frame.
fn Play(self: Animation, clip: String, options: Map) -> ();

/// The same, but it takes over gradually.
fn CrossFade(self: Animation, clip: String, seconds: float) -> ();

/// The same, but it takes over gradually.
fn CrossFade(self: Animation, clip: String, seconds: float, options: Map) -> ();

/// Ends a layer's clip, or with no `layer` all of them, at once or with a fade. What they moved goes back to rest.
fn Stop(self: Animation) -> ();

/// Ends a layer's clip, or with no `layer` all of them, at once or with a fade. What they moved goes back to rest.
fn Stop(self: Animation, seconds: float) -> ();

/// Ends a layer's clip, or with no `layer` all of them, at once or with a fade. What they moved goes back to rest.
fn Stop(self: Animation, seconds: float, layer: int) -> ();

/// Puts a layer's clip at that time, with no events on the way.
fn Seek(self: Animation, seconds: float) -> ();

/// Puts a layer's clip at that time, with no events on the way.
fn Seek(self: Animation, seconds: float, layer: int) -> ();

/// Changes how much a layer's clip covers of the layers below, at once or over time.
fn SetWeight(self: Animation, layer: int, weight: float) -> ();

/// Changes how much a layer's clip covers of the layers below, at once or over time.
fn SetWeight(self: Animation, layer: int, weight: float, seconds: float) -> ();

/// Whether any layer is still going with that clip, or with any.
fn IsPlaying(self: Animation) -> bool;

/// Whether any layer is still going with that clip, or with any.
fn IsPlaying(self: Animation, clip: String) -> bool;

/// In seconds.
fn GetDuration(self: Animation, clip: String) -> float;

/// Has `OnAnimationEvent` called each time that the clip passes that moment.
fn AddEvent(self: Animation, clip: String, seconds: float, name: String) -> ();

/// Sets a parameter of the ANIMATOR.
fn SetFloat(self: Animation, name: String, value: float) -> ();

/// The same.
fn SetInt(self: Animation, name: String, value: int) -> ();

/// The same.
fn SetBool(self: Animation, name: String, value: bool) -> ();

/// Sets a trigger, until the ANIMATOR has next looked at it.
fn SetTrigger(self: Animation, name: String) -> ();

/// A parameter's value.
fn GetFloat(self: Animation, name: String) -> float;

/// The same.
fn GetInt(self: Animation, name: String) -> int;

/// The same, also of a trigger.
fn GetBool(self: Animation, name: String) -> bool;

/// `master`, `music`, `effects`, and each other that a sound has named.
fn get buses(owner: Audio) -> Array;

/// Plays a WAV, Ogg or MP3 file, named as a prefab is. It is heard everywhere unless it is given a place.
fn Play(self: Audio, file: String) -> Sound;

/// Plays a WAV, Ogg or MP3 file, named as a prefab is. It is heard everywhere unless it is given a place.
fn Play(self: Audio, file: String, options: Map) -> Sound;

/// 1 unless it was set.
fn GetVolume(self: Audio, bus: String) -> float;

/// Multiplies the volume of all its sounds, in this and later levels. `master` has them all.
fn SetVolume(self: Audio, bus: String, volume: float) -> ();

/// [Sounds](sound.md) that need no component, and the buses.
const audio: Audio;

/// Whether it is started, and neither paused nor over.
fn get playing(owner: Sound) -> bool;

/// The file's length in seconds.
fn get duration(owner: Sound) -> float;

/// The seconds into the file. Writing it seeks.
fn get time(owner: Sound) -> float;

/// The seconds into the file. Writing it seeks.
fn set time(owner: Sound, value: float) -> ();

/// 1 is the file's own.
fn get volume(owner: Sound) -> float;

/// 1 is the file's own.
fn set volume(owner: Sound, value: float) -> ();

/// Multiplies its speed and pitch, up to 16.
fn get pitch(owner: Sound) -> float;

/// Multiplies its speed and pitch, up to 16.
fn set pitch(owner: Sound, value: float) -> ();

/// Whether it starts over at its end.
fn get looping(owner: Sound) -> bool;

/// Whether it starts over at its end.
fn set looping(owner: Sound, value: bool) -> ();

/// Whose volume it follows.
fn get bus(owner: Sound) -> String;

/// Goes on if it is paused, and else starts from the beginning. It fades in over `seconds`.
fn Play(self: Sound) -> ();

/// Goes on if it is paused, and else starts from the beginning. It fades in over `seconds`.
fn Play(self: Sound, seconds: float) -> ();

/// Keeps its place.
fn Pause(self: Sound) -> ();

/// Ends it, at once or after fading out.
fn Stop(self: Sound) -> ();

/// Ends it, at once or after fading out.
fn Stop(self: Sound, seconds: float) -> ();

/// Changes `volume` gradually.
fn FadeTo(self: Sound, volume: float, seconds: float) -> ();

/// Calls a function or method once, if it next plays to its end. It replaces what this behavior asked for before.
fn OnDone(self: Sound, what: ?) -> ();

/// Whether more particles are to come.
fn get emitting(owner: Particles) -> bool;

/// Whether it is emitting, or any of its particles may still live.
fn get alive(owner: Particles) -> bool;

/// Particles a second.
fn get rate(owner: Particles) -> float;

/// Particles a second.
fn set rate(owner: Particles, value: float) -> ();

/// How many it has been asked for so far, whether or not there was room.
fn get emitted(owner: Particles) -> int;

/// Starts from the beginning, with its burst.
fn Play(self: Particles) -> ();

/// Emits no more. Those that live go on.
fn Stop(self: Particles) -> ();

/// Emits that many at once, even while it is stopped.
fn Burst(self: Particles, count: int) -> ();

/// Removes those that live.
fn Clear(self: Particles) -> ();

/// The words to show.
fn get text(owner: Label) -> String;

/// The words to show.
fn set text(owner: Label, value: String) -> ();

/// The height of an em, in metres.
fn get size(owner: Label) -> float;

/// The height of an em, in metres.
fn set size(owner: Label, value: float) -> ();

/// The colour of the letters.
fn get color(owner: Label) -> Color;

/// The colour of the letters.
fn set color(owner: Label, value: Color) -> ();

/// Makes the letters bolder above 0 and thinner below.
fn get thickness(owner: Label) -> float;

/// Makes the letters bolder above 0 and thinner below.
fn set thickness(owner: Label, value: float) -> ();

/// Always faces the camera.
fn get billboard(owner: Label) -> bool;

/// Always faces the camera.
fn set billboard(owner: Label, value: bool) -> ();

/// Keeps one size on screen at any distance.
fn get billboardScreenProjected(owner: Label) -> bool;

/// Keeps one size on screen at any distance.
fn set billboardScreenProjected(owner: Label, value: bool) -> ();

/// Shows through whatever is in front.
fn get ignoreDepth(owner: Label) -> bool;

/// Shows through whatever is in front.
fn set ignoreDepth(owner: Label, value: bool) -> ();

/// The colour of the outline.
fn get strokeColor(owner: Label) -> Color;

/// The colour of the outline.
fn set strokeColor(owner: Label, value: Color) -> ();

/// How far the outline reaches into the letters.
fn get strokeInset(owner: Label) -> float;

/// How far the outline reaches into the letters.
fn set strokeInset(owner: Label, value: float) -> ();

/// How far the outline reaches out of the letters.
fn get strokeOutset(owner: Label) -> float;

/// How far the outline reaches out of the letters.
fn set strokeOutset(owner: Label, value: float) -> ();

/// How the lines are lined up.
fn get textAlign(owner: Label) -> String;

/// How the lines are lined up.
fn set textAlign(owner: Label, value: String) -> ();

/// Where lines wrap, in font units; 0 is never.
fn get maxWidth(owner: Label) -> float;

/// Where lines wrap, in font units; 0 is never.
fn set maxWidth(owner: Label, value: float) -> ();

/// Multiplies the distance between lines.
fn get lineHeight(owner: Label) -> float;

/// Multiplies the distance between lines.
fn set lineHeight(owner: Label, value: float) -> ();

/// The room between letters, in font units.
fn get letterSpacing(owner: Label) -> float;

/// The room between letters, in font units.
fn set letterSpacing(owner: Label, value: float) -> ();

/// Whose it is.
fn get entity(owner: Water) -> Entity;

/// Out to the horizon, or a rectangle about the entity.
fn get shape(owner: Water) -> String;

/// Out to the horizon, or a rectangle about the entity.
fn set shape(owner: Water, value: String) -> ();

/// A lake's side along the entity's X, in metres.
fn get width(owner: Water) -> float;

/// A lake's side along the entity's X, in metres.
fn set width(owner: Water, value: float) -> ();

/// Its other side, in metres.
fn get length(owner: Water) -> float;

/// Its other side, in metres.
fn set length(owner: Water, value: float) -> ();

/// How far down a lake reaches, in metres.
fn get depth(owner: Water) -> float;

/// How far down a lake reaches, in metres.
fn set depth(owner: Water, value: float) -> ();

/// From trough to crest of the larger waves, in metres.
fn get waveHeight(owner: Water) -> float;

/// From trough to crest of the larger waves, in metres.
fn set waveHeight(owner: Water, value: float) -> ();

/// From crest to crest of the longest, in metres.
fn get waveLength(owner: Water) -> float;

/// From crest to crest of the longest, in metres.
fn set waveLength(owner: Water, value: float) -> ();

/// Where they go, in degrees to the left of the entity's −Z.
fn get waveDirection(owner: Water) -> float;

/// Where they go, in degrees to the left of the entity's −Z.
fn set waveDirection(owner: Water, value: float) -> ();

/// How far the smaller waves stray from that direction.
fn get waveSpread(owner: Water) -> float;

/// How far the smaller waves stray from that direction.
fn set waveSpread(owner: Water, value: float) -> ();

/// Sharpens the crests and widens the troughs.
fn get steepness(owner: Water) -> float;

/// Sharpens the crests and widens the troughs.
fn set steepness(owner: Water, value: float) -> ();

/// Multiplies the speed that real waves have.
fn get waveSpeed(owner: Water) -> float;

/// Multiplies the speed that real waves have.
fn set waveSpeed(owner: Water, value: float) -> ();

/// How strongly ripples bend the light. They add no height.
fn get ripples(owner: Water) -> float;

/// How strongly ripples bend the light. They add no height.
fn set ripples(owner: Water, value: float) -> ();

/// Their size, in metres.
fn get rippleLength(owner: Water) -> float;

/// Their size, in metres.
fn set rippleLength(owner: Water, value: float) -> ();

/// How fast they drift, in metres a second.
fn get rippleSpeed(owner: Water) -> float;

/// How fast they drift, in metres a second.
fn set rippleSpeed(owner: Water, value: float) -> ();

/// The colour of deep water.
fn get color(owner: Water) -> Color;

/// The colour of deep water.
fn set color(owner: Water, value: Color) -> ();

/// Tints what shows through it.
fn get shallowColor(owner: Water) -> Color;

/// Tints what shows through it.
fn set shallowColor(owner: Water, value: Color) -> ();

/// About how far one sees through it, in metres.
fn get clarity(owner: Water) -> float;

/// About how far one sees through it, in metres.
fn set clarity(owner: Water, value: float) -> ();

/// Mirrors the level, or only the sky, at less cost.
fn get reflection(owner: Water) -> String;

/// Mirrors the level, or only the sky, at less cost.
fn set reflection(owner: Water, value: String) -> ();

/// How much the waves distort what lies below.
fn get refraction(owner: Water) -> float;

/// How much the waves distort what lies below.
fn set refraction(owner: Water, value: float) -> ();

/// Water shallower than this has foam, in metres.
fn get shoreFoam(owner: Water) -> float;

/// Water shallower than this has foam, in metres.
fn set shoreFoam(owner: Water, value: float) -> ();

/// How many of the crests have foam.
fn get crestFoam(owner: Water) -> float;

/// How many of the crests have foam.
fn set crestFoam(owner: Water, value: float) -> ();

/// In kilograms a cubic metre.
fn get density(owner: Water) -> float;

/// In kilograms a cubic metre.
fn set density(owner: Water, value: float) -> ();

/// The world's Y of the surface as it is drawn, or nil beside a lake.
fn GetHeight(self: Water, x: float, z: float) -> float;

/// The direction in which the waves face there, or nil beside a lake.
fn GetNormal(self: Water, x: float, z: float) -> Vec3;

/// Whose it is.
fn get entity(owner: Buoyancy) -> Entity;

/// In kilograms a cubic metre; 0 is its mass over its colliders' volume.
fn get density(owner: Buoyancy) -> float;

/// In kilograms a cubic metre; 0 is its mass over its colliders' volume.
fn set density(owner: Buoyancy, value: float) -> ();

/// How fast water stops it along its own X and Y, per second.
fn get drag(owner: Buoyancy) -> float;

/// How fast water stops it along its own X and Y, per second.
fn set drag(owner: Buoyancy, value: float) -> ();

/// The same along its Z. A boat has far less of this.
fn get forwardDrag(owner: Buoyancy) -> float;

/// The same along its Z. A boat has far less of this.
fn set forwardDrag(owner: Buoyancy, value: float) -> ();

/// How fast water stops its spin, per second.
fn get angularDrag(owner: Buoyancy) -> float;

/// How fast water stops its spin, per second.
fn set angularDrag(owner: Buoyancy, value: float) -> ();

/// The share of the body's volume that is under water.
fn get submerged(owner: Buoyancy) -> float;

/// Whose it is.
fn get entity(owner: Mirror) -> Entity;

/// Multiplies the reflection.
fn get tint(owner: Mirror) -> Color;

/// Multiplies the reflection.
fn set tint(owner: Mirror, value: Color) -> ();

/// Below 1, the mesh's own material shows through.
fn get strength(owner: Mirror) -> float;

/// Below 1, the mesh's own material shows through.
fn set strength(owner: Mirror, value: float) -> ();

/// The reflection's size, as a share of the picture's.
fn get resolution(owner: Mirror) -> float;

/// The reflection's size, as a share of the picture's.
fn set resolution(owner: Mirror, value: float) -> ();

/// It reflects the level only as one of this many mirrors in a row.
fn get bounces(owner: Mirror) -> int;

/// It reflects the level only as one of this many mirrors in a row.
fn set bounces(owner: Mirror, value: int) -> ();

/// The root of the topmost modal screen.
fn get modal(owner: Gui) -> Control;

/// Whether a click would go to a GUI, and not to the game.
fn get hovered(owner: Gui) -> bool;

/// How often the open screens have been laid out. It rises only when one changes.
fn get layoutCount(owner: Gui) -> int;

/// What `tr` speaks: `"en"` at first. Writing it calls `OnLanguageChanged`.
fn get language(owner: Gui) -> String;

/// What `tr` speaks: `"en"` at first. Writing it calls `OnLanguageChanged`.
fn set language(owner: Gui, value: String) -> ();

/// Those that have a file in any `locale` folder.
fn get languages(owner: Gui) -> Array;

/// Opens a screen and gives its root. `content` is a control's table, a list of those, or a GUI file's name. It closes when the calling behavior ends.
fn Show(self: Gui, content: ?) -> Control;

/// Opens a screen and gives its root. `content` is a control's table, a list of those, or a GUI file's name. It closes when the calling behavior ends.
fn Show(self: Gui, content: ?, options: Map) -> Control;

/// The first control of that name on any screen, the topmost first.
fn Find(self: Gui, name: String) -> Control;

/// [Screens](gui.md) over the picture, and the language.
const gui: Gui;

/// False once it is removed, or its screen is closed.
fn get valid(owner: Control) -> bool;

/// Such as `"Button"`.
fn get type(owner: Control) -> String;

/// A root has none.
fn get parent(owner: Control) -> Control;

/// A new list, the lowest first.
fn get children(owner: Control) -> Array;

/// Its top left corner as it is laid out, in the pixels of its screen.
fn get position(owner: Control) -> Vec2;

/// Its width and height in those pixels.
fn get size(owner: Control) -> Vec2;

/// Whether the keyboard and the pad work it. A root passes the focus to its first control.
fn get focused(owner: Control) -> bool;

/// Whether the keyboard and the pad work it. A root passes the focus to its first control.
fn set focused(owner: Control, value: bool) -> ();

/// What scripts find it by.
fn get name(owner: Control) -> String;

/// What scripts find it by.
fn set name(owner: Control, value: String) -> ();

/// Whether it and its children are shown and take up room.
fn get isVisible(owner: Control) -> bool;

/// Whether it and its children are shown and take up room.
fn set isVisible(owner: Control, value: bool) -> ();

/// Whether it and its children can be operated.
fn get isEnabled(owner: Control) -> bool;

/// Whether it and its children can be operated.
fn set isEnabled(owner: Control, value: bool) -> ();

/// Whether the pointer can land on it.
fn get isHitTestVisible(owner: Control) -> bool;

/// Whether the pointer can land on it.
fn set isHitTestVisible(owner: Control, value: bool) -> ();

/// Whether it keeps clicks from its parents and from the game.
fn get isPointerBlocker(owner: Control) -> bool;

/// Whether it keeps clicks from its parents and from the game.
fn set isPointerBlocker(owner: Control, value: bool) -> ();

/// Its opacity and its children's, from 0 to 1.
fn get alpha(owner: Control) -> float;

/// Its opacity and its children's, from 0 to 1.
fn set alpha(owner: Control, value: float) -> ();

/// Siblings with a higher one come later, and on top.
fn get zIndex(owner: Control) -> float;

/// Siblings with a higher one come later, and on top.
fn set zIndex(owner: Control, value: float) -> ();

/// Its width with its padding. `"auto"` fits the content.
fn get width(owner: Control) -> ?;

/// Its width with its padding. `"auto"` fits the content.
fn set width(owner: Control, value: ?) -> ();

/// Its height with its padding. `"auto"` fits the content.
fn get height(owner: Control) -> ?;

/// Its height with its padding. `"auto"` fits the content.
fn set height(owner: Control, value: ?) -> ();

/// How far right of its aligned place it lies.
fn get left(owner: Control) -> ?;

/// How far right of its aligned place it lies.
fn set left(owner: Control, value: ?) -> ();

/// How far below its aligned place it lies.
fn get top(owner: Control) -> ?;

/// How far below its aligned place it lies.
fn set top(owner: Control, value: ?) -> ();

/// Its place across its parent.
fn get horizontalAlignment(owner: Control) -> String;

/// Its place across its parent.
fn set horizontalAlignment(owner: Control, value: String) -> ();

/// Its place down its parent.
fn get verticalAlignment(owner: Control) -> String;

/// Its place down its parent.
fn set verticalAlignment(owner: Control, value: String) -> ();

/// Sets the padding of all four sides.
fn get padding(owner: Control) -> ?;

/// Sets the padding of all four sides.
fn set padding(owner: Control, value: ?) -> ();

/// The room kept free on the left.
fn get paddingLeft(owner: Control) -> ?;

/// The room kept free on the left.
fn set paddingLeft(owner: Control, value: ?) -> ();

/// The room kept free on the right.
fn get paddingRight(owner: Control) -> ?;

/// The room kept free on the right.
fn set paddingRight(owner: Control, value: ?) -> ();

/// The room kept free at the top.
fn get paddingTop(owner: Control) -> ?;

/// The room kept free at the top.
fn set paddingTop(owner: Control, value: ?) -> ();

/// The room kept free at the bottom.
fn get paddingBottom(owner: Control) -> ?;

/// The room kept free at the bottom.
fn set paddingBottom(owner: Control, value: ?) -> ();

/// Whether the padding lies inside its background, around the children.
fn get descendantsOnlyPadding(owner: Control) -> bool;

/// Whether the padding lies inside its background, around the children.
fn set descendantsOnlyPadding(owner: Control, value: bool) -> ();

/// Unless 0, one side is this many times the other.
fn get fixedRatio(owner: Control) -> float;

/// Unless 0, one side is this many times the other.
fn set fixedRatio(owner: Control, value: float) -> ();

/// Whether `fixedRatio` gives the height from the width, or the reverse.
fn get fixedRatioMasterIsWidth(owner: Control) -> bool;

/// Whether `fixedRatio` gives the height from the width, or the reverse.
fn set fixedRatioMasterIsWidth(owner: Control, value: bool) -> ();

/// Whether it is as wide as its widest child.
fn get adaptWidthToChildren(owner: Control) -> bool;

/// Whether it is as wide as its widest child.
fn set adaptWidthToChildren(owner: Control, value: bool) -> ();

/// Whether it is as high as its highest child.
fn get adaptHeightToChildren(owner: Control) -> bool;

/// Whether it is as high as its highest child.
fn set adaptHeightToChildren(owner: Control, value: bool) -> ();

/// Its row in a Grid, from 0.
fn get row(owner: Control) -> float;

/// Its row in a Grid, from 0.
fn set row(owner: Control, value: float) -> ();

/// Its column in a Grid, from 0.
fn get column(owner: Control) -> float;

/// Its column in a Grid, from 0.
fn set column(owner: Control, value: float) -> ();

/// Its turn clockwise, in radians.
fn get rotation(owner: Control) -> float;

/// Its turn clockwise, in radians.
fn set rotation(owner: Control, value: float) -> ();

/// Its stretch across, after layout.
fn get scaleX(owner: Control) -> float;

/// Its stretch across, after layout.
fn set scaleX(owner: Control, value: float) -> ();

/// Its stretch downwards, after layout.
fn get scaleY(owner: Control) -> float;

/// Its stretch downwards, after layout.
fn set scaleY(owner: Control, value: float) -> ();

/// The pivot, as a share of the width.
fn get transformCenterX(owner: Control) -> float;

/// The pivot, as a share of the width.
fn set transformCenterX(owner: Control, value: float) -> ();

/// The pivot, as a share of the height.
fn get transformCenterY(owner: Control) -> float;

/// The pivot, as a share of the height.
fn set transformCenterY(owner: Control, value: float) -> ();

/// Whether children are cut to its shape.
fn get clipChildren(owner: Control) -> bool;

/// Whether children are cut to its shape.
fn set clipChildren(owner: Control, value: bool) -> ();

/// Whether its text and children are cut to its rectangle.
fn get clipContent(owner: Control) -> bool;

/// Whether its text and children are cut to its rectangle.
fn set clipContent(owner: Control, value: bool) -> ();

/// The colour of its text, border or mark. Children inherit it.
fn get color(owner: Control) -> ?;

/// The colour of its text, border or mark. Children inherit it.
fn set color(owner: Control, value: ?) -> ();

/// The colour that fills it.
fn get background(owner: Control) -> ?;

/// The colour that fills it.
fn set background(owner: Control, value: ?) -> ();

/// Its background while it is disabled.
fn get disabledColor(owner: Control) -> ?;

/// Its background while it is disabled.
fn set disabledColor(owner: Control, value: ?) -> ();

/// The width of its border, in pixels.
fn get thickness(owner: Control) -> float;

/// The width of its border, in pixels.
fn set thickness(owner: Control, value: float) -> ();

/// The colour of its border or its thumb's, in place of `color`.
fn get borderColor(owner: Control) -> ?;

/// The colour of its border or its thumb's, in place of `color`.
fn set borderColor(owner: Control, value: ?) -> ();

/// Sets the radius of all four corners, in pixels.
fn get cornerRadius(owner: Control) -> float;

/// Sets the radius of all four corners, in pixels.
fn set cornerRadius(owner: Control, value: float) -> ();

/// The radius of the top left corner.
fn get cornerRadiusX(owner: Control) -> float;

/// The radius of the top left corner.
fn set cornerRadiusX(owner: Control, value: float) -> ();

/// The radius of the top right corner.
fn get cornerRadiusY(owner: Control) -> float;

/// The radius of the top right corner.
fn set cornerRadiusY(owner: Control, value: float) -> ();

/// The radius of the bottom right corner.
fn get cornerRadiusZ(owner: Control) -> float;

/// The radius of the bottom right corner.
fn set cornerRadiusZ(owner: Control, value: float) -> ();

/// The radius of the bottom left corner.
fn get cornerRadiusW(owner: Control) -> float;

/// The radius of the bottom left corner.
fn set cornerRadiusW(owner: Control, value: float) -> ();

/// The share of the outline that is drawn, clockwise from the right.
fn get arc(owner: Control) -> float;

/// The share of the outline that is drawn, clockwise from the right.
fn set arc(owner: Control, value: float) -> ();

/// Names or paths of fonts, with commas between. Children inherit it.
fn get fontFamily(owner: Control) -> String;

/// Names or paths of fonts, with commas between. Children inherit it.
fn set fontFamily(owner: Control, value: String) -> ();

/// The size of text. Children inherit it.
fn get fontSize(owner: Control) -> ?;

/// The size of text. Children inherit it.
fn set fontSize(owner: Control, value: ?) -> ();

/// The weight of text. Children inherit it.
fn get fontWeight(owner: Control) -> String;

/// The weight of text. Children inherit it.
fn set fontWeight(owner: Control, value: String) -> ();

/// The slant of text. Children inherit it.
fn get fontStyle(owner: Control) -> String;

/// The slant of text. Children inherit it.
fn set fontStyle(owner: Control, value: String) -> ();

/// Its words or its label, always as plain text.
fn get text(owner: Control) -> String;

/// Its words or its label, always as plain text.
fn set text(owner: Control, value: String) -> ();

/// What becomes of a line that is too long.
fn get textWrapping(owner: Control) -> String;

/// What becomes of a line that is too long.
fn set textWrapping(owner: Control, value: String) -> ();

/// The place of each line across it.
fn get textHorizontalAlignment(owner: Control) -> String;

/// The place of each line across it.
fn set textHorizontalAlignment(owner: Control, value: String) -> ();

/// The place of the lines down it.
fn get textVerticalAlignment(owner: Control) -> String;

/// The place of the lines down it.
fn set textVerticalAlignment(owner: Control, value: String) -> ();

/// Whether its height fits the text, and its width too if the text does not wrap.
fn get resizeToFit(owner: Control) -> bool;

/// Whether its height fits the text, and its width too if the text does not wrap.
fn set resizeToFit(owner: Control, value: bool) -> ();

/// Whether `resizeToFit` narrows it to wrapped text too.
fn get forceResizeWidth(owner: Control) -> bool;

/// Whether `resizeToFit` narrows it to wrapped text too.
fn set forceResizeWidth(owner: Control, value: bool) -> ();

/// The extra room between lines.
fn get lineSpacing(owner: Control) -> ?;

/// The extra room between lines.
fn set lineSpacing(owner: Control, value: ?) -> ();

/// The width of a line along the letters' edges; half shows.
fn get outlineWidth(owner: Control) -> float;

/// The width of a line along the letters' edges; half shows.
fn set outlineWidth(owner: Control, value: float) -> ();

/// The colour of the letters' outline.
fn get outlineColor(owner: Control) -> ?;

/// The colour of the letters' outline.
fn set outlineColor(owner: Control, value: ?) -> ();

/// How far right the text's shadow lies, in pixels.
fn get shadowOffsetX(owner: Control) -> float;

/// How far right the text's shadow lies, in pixels.
fn set shadowOffsetX(owner: Control, value: float) -> ();

/// How far down the text's shadow lies, in pixels.
fn get shadowOffsetY(owner: Control) -> float;

/// How far down the text's shadow lies, in pixels.
fn set shadowOffsetY(owner: Control, value: float) -> ();

/// The colour of the text's shadow.
fn get shadowColor(owner: Control) -> ?;

/// The colour of the text's shadow.
fn set shadowColor(owner: Control, value: ?) -> ();

/// Whether a line runs under the text.
fn get underline(owner: Control) -> bool;

/// Whether a line runs under the text.
fn set underline(owner: Control, value: bool) -> ();

/// Whether a line runs through the text.
fn get lineThrough(owner: Control) -> bool;

/// Whether a line runs through the text.
fn set lineThrough(owner: Control, value: bool) -> ();

/// The path of a PNG, JPEG or WebP file.
fn get source(owner: Control) -> String;

/// The path of a PNG, JPEG or WebP file.
fn set source(owner: Control, value: String) -> ();

/// How the picture fills it.
fn get stretch(owner: Control) -> String;

/// How the picture fills it.
fn set stretch(owner: Control, value: String) -> ();

/// Whether it takes the size of the whole picture.
fn get autoScale(owner: Control) -> bool;

/// Whether it takes the size of the whole picture.
fn set autoScale(owner: Control, value: bool) -> ();

/// The left of the part of the picture that is shown.
fn get sourceLeft(owner: Control) -> float;

/// The left of the part of the picture that is shown.
fn set sourceLeft(owner: Control, value: float) -> ();

/// The top of the part that is shown.
fn get sourceTop(owner: Control) -> float;

/// The top of the part that is shown.
fn set sourceTop(owner: Control, value: float) -> ();

/// The width of the part that is shown; 0 for all.
fn get sourceWidth(owner: Control) -> float;

/// The width of the part that is shown; 0 for all.
fn set sourceWidth(owner: Control, value: float) -> ();

/// The height of the part that is shown; 0 for all.
fn get sourceHeight(owner: Control) -> float;

/// The height of the part that is shown; 0 for all.
fn set sourceHeight(owner: Control, value: float) -> ();

/// The cell of a sprite sheet that is shown, from 0; -1 for none.
fn get cellId(owner: Control) -> float;

/// The cell of a sprite sheet that is shown, from 0; -1 for none.
fn set cellId(owner: Control, value: float) -> ();

/// The width of a sprite sheet's cells.
fn get cellWidth(owner: Control) -> float;

/// The width of a sprite sheet's cells.
fn set cellWidth(owner: Control, value: float) -> ();

/// The height of a sprite sheet's cells.
fn get cellHeight(owner: Control) -> float;

/// The height of a sprite sheet's cells.
fn set cellHeight(owner: Control, value: float) -> ();

/// Where a nine-patch's middle starts, from the left.
fn get sliceLeft(owner: Control) -> float;

/// Where a nine-patch's middle starts, from the left.
fn set sliceLeft(owner: Control, value: float) -> ();

/// Where a nine-patch's middle ends, from the left.
fn get sliceRight(owner: Control) -> float;

/// Where a nine-patch's middle ends, from the left.
fn set sliceRight(owner: Control, value: float) -> ();

/// Where a nine-patch's middle starts, from the top.
fn get sliceTop(owner: Control) -> float;

/// Where a nine-patch's middle starts, from the top.
fn set sliceTop(owner: Control, value: float) -> ();

/// Where a nine-patch's middle ends, from the top.
fn get sliceBottom(owner: Control) -> float;

/// Where a nine-patch's middle ends, from the top.
fn set sliceBottom(owner: Control, value: float) -> ();

/// Its start, from its parent's left.
fn get x1(owner: Control) -> ?;

/// Its start, from its parent's left.
fn set x1(owner: Control, value: ?) -> ();

/// Its start, from its parent's top.
fn get y1(owner: Control) -> ?;

/// Its start, from its parent's top.
fn set y1(owner: Control, value: ?) -> ();

/// Its end, from its parent's left.
fn get x2(owner: Control) -> ?;

/// Its end, from its parent's left.
fn set x2(owner: Control, value: ?) -> ();

/// Its end, from its parent's top.
fn get y2(owner: Control) -> ?;

/// Its end, from its parent's top.
fn set y2(owner: Control, value: ?) -> ();

/// Its width, in pixels.
fn get lineWidth(owner: Control) -> float;

/// Its width, in pixels.
fn set lineWidth(owner: Control, value: float) -> ();

/// The lengths of its dashes and gaps, in turn.
fn get dash(owner: Control) -> Array;

/// The lengths of its dashes and gaps, in turn.
fn set dash(owner: Control, value: Array) -> ();

/// The lowest value.
fn get minimum(owner: Control) -> float;

/// The lowest value.
fn set minimum(owner: Control, value: float) -> ();

/// The highest value.
fn get maximum(owner: Control) -> float;

/// The highest value.
fn set maximum(owner: Control, value: float) -> ();

/// Its value, kept between `minimum` and `maximum`.
fn get value(owner: Control) -> float;

/// Its value, kept between `minimum` and `maximum`.
fn set value(owner: Control, value: float) -> ();

/// Unless 0, the user can choose only its multiples.
fn get step(owner: Control) -> float;

/// Unless 0, the user can choose only its multiples.
fn set step(owner: Control, value: float) -> ();

/// Whether the thumb is drawn.
fn get displayThumb(owner: Control) -> bool;

/// Whether the thumb is drawn.
fn set displayThumb(owner: Control, value: bool) -> ();

/// Whether the bar is coloured up to the value.
fn get displayValueBar(owner: Control) -> bool;

/// Whether the bar is coloured up to the value.
fn set displayValueBar(owner: Control, value: bool) -> ();

/// Whether the thumb is round.
fn get isThumbCircle(owner: Control) -> bool;

/// Whether the thumb is round.
fn set isThumbCircle(owner: Control, value: bool) -> ();

/// Whether the thumb stays within the bar's ends.
fn get isThumbClamped(owner: Control) -> bool;

/// Whether the thumb stays within the bar's ends.
fn set isThumbClamped(owner: Control, value: bool) -> ();

/// The thumb's size along the bar.
fn get thumbWidth(owner: Control) -> ?;

/// The thumb's size along the bar.
fn set thumbWidth(owner: Control, value: ?) -> ();

/// The thumb's colour, in place of `color`.
fn get thumbColor(owner: Control) -> ?;

/// The thumb's colour, in place of `color`.
fn set thumbColor(owner: Control, value: ?) -> ();

/// The room on each side of the bar.
fn get barOffset(owner: Control) -> ?;

/// The room on each side of the bar.
fn set barOffset(owner: Control, value: ?) -> ();

/// Whether it runs up and down.
fn get isVertical(owner: Control) -> bool;

/// Whether it runs up and down.
fn set isVertical(owner: Control, value: bool) -> ();

/// Whether it is on.
fn get isChecked(owner: Control) -> bool;

/// Whether it is on.
fn set isChecked(owner: Control, value: bool) -> ();

/// The share of the box that its mark fills.
fn get checkSizeRatio(owner: Control) -> float;

/// The share of the box that its mark fills.
fn set checkSizeRatio(owner: Control, value: float) -> ();

/// Checking it unchecks the others of this group.
fn get group(owner: Control) -> String;

/// Checking it unchecks the others of this group.
fn set group(owner: Control, value: String) -> ();

/// What it shows while it is empty.
fn get placeholderText(owner: Control) -> String;

/// What it shows while it is empty.
fn set placeholderText(owner: Control, value: String) -> ();

/// The placeholder's colour.
fn get placeholderColor(owner: Control) -> ?;

/// The placeholder's colour.
fn set placeholderColor(owner: Control, value: ?) -> ();

/// Its background while it is typed in.
fn get focusedBackground(owner: Control) -> ?;

/// Its background while it is typed in.
fn set focusedBackground(owner: Control, value: ?) -> ();

/// The room on each side of the text.
fn get margin(owner: Control) -> ?;

/// The room on each side of the text.
fn set margin(owner: Control, value: ?) -> ();

/// The room between children or cells, in pixels.
fn get spacing(owner: Control) -> float;

/// The room between children or cells, in pixels.
fn set spacing(owner: Control, value: float) -> ();

/// The rows' heights. Percentages share what pixels leave. With none, equal rows are made as needed.
fn get rows(owner: Control) -> Array;

/// The rows' heights. Percentages share what pixels leave. With none, equal rows are made as needed.
fn set rows(owner: Control, value: Array) -> ();

/// The columns' widths, as for `rows`.
fn get columns(owner: Control) -> Array;

/// The columns' widths, as for `rows`.
fn set columns(owner: Control, value: Array) -> ();

/// The width of the scroll bars, in pixels.
fn get barSize(owner: Control) -> float;

/// The width of the scroll bars, in pixels.
fn set barSize(owner: Control, value: float) -> ();

/// The colour of the bars' thumbs.
fn get barColor(owner: Control) -> ?;

/// The colour of the bars' thumbs.
fn set barColor(owner: Control, value: ?) -> ();

/// The colour behind the bars' thumbs.
fn get barBackground(owner: Control) -> ?;

/// The colour behind the bars' thumbs.
fn set barBackground(owner: Control, value: ?) -> ();

/// How far right it is scrolled, from 0 to 1.
fn get horizontalScroll(owner: Control) -> float;

/// How far right it is scrolled, from 0 to 1.
fn set horizontalScroll(owner: Control, value: float) -> ();

/// How far down it is scrolled, from 0 to 1.
fn get verticalScroll(owner: Control) -> float;

/// How far down it is scrolled, from 0 to 1.
fn set verticalScroll(owner: Control, value: float) -> ();

/// The first control of that name, of it and all below it.
fn Find(self: Control, name: String) -> Control;

/// Adds a child from a table such as `{type = "Button", text = "Play", onClick = "Start"}`.
fn Add(self: Control, control: ?) -> Control;

/// Writes each of a table's properties.
fn Set(self: Control, properties: ?) -> ();

/// Calls a function or method with the control at each such [event](gui.md#events), while the calling behavior lasts.
fn On(self: Control, event: String, what: ?) -> Timer;

/// Removes it and all below it. A root is only emptied.
fn Remove(self: Control) -> ();

/// Closes the screen that it is on. A component's is only made invisible.
fn Close(self: Control) -> ();

/// [Translated](gui.md#languages) text.
const tr: Tr;

/// The text under `key` in the language's `locale` files, with each `{name}` replaced from `args`. If there is none it gives `fallback`, or else warns and gives the key.
fn tr(key: String) -> String;

/// The text under `key` in the language's `locale` files, with each `{name}` replaced from `args`. If there is none it gives `fallback`, or else warns and gives the key.
fn tr(key: String, args: ?) -> String;

/// The text under `key` in the language's `locale` files, with each `{name}` replaced from `args`. If there is none it gives `fallback`, or else warns and gives the key.
fn tr(key: String, args: ?, fallback: String) -> String;

/// Enters a level at once, as `level:Load` names it, or else the project's first.
fn Load(self: Test) -> ();

/// Enters a level at once, as `level:Load` names it, or else the project's first.
fn Load(self: Test, path: String) -> ();

/// Plays that many frames of 1/60 s, or one.
fn Step(self: Test) -> ();

/// Plays that many frames of 1/60 s, or one.
fn Step(self: Test, frames: int) -> ();

/// Holds a key or button down from the next frame on.
fn Press(self: Test, control: String) -> ();

/// Lets go of it in the next frame.
fn Release(self: Test, control: String) -> ();

/// Plays one frame with it down, and lets go of it in the next.
fn Tap(self: Test, control: String) -> ();

/// Moves the mouse in the next frame, by pixels right and up.
fn MoveMouse(self: Test, motion: Vec2) -> ();

/// Plays one frame with the left button down on the middle of a control of a full screen, and one with it up.
fn Click(self: Test, control: Control) -> ();

/// Puts the pointer there in the next frame.
fn Point(self: Test, pixel: Vec2) -> ();

/// Types into the focused InputText in the next frame.
fn Type(self: Test, text: String) -> ();

/// Fails unless they are the same. Lists and tables are compared by what they hold.
fn Equal(self: Test) -> ();

/// Fails unless they are the same. Lists and tables are compared by what they hold.
fn Equal(self: Test, actual: ?) -> ();

/// Fails unless they are the same. Lists and tables are compared by what they hold.
fn Equal(self: Test, actual: ?, expected: ?) -> ();

/// Fails unless they are the same. Lists and tables are compared by what they hold.
fn Equal(self: Test, actual: ?, expected: ?, message: String) -> ();

/// The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.
fn Near(self: Test) -> ();

/// The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.
fn Near(self: Test, actual: ?) -> ();

/// The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.
fn Near(self: Test, actual: ?, expected: ?) -> ();

/// The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.
fn Near(self: Test, actual: ?, expected: ?, tolerance: float) -> ();

/// The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.
fn Near(self: Test, actual: ?, expected: ?, tolerance: float, message: String) -> ();

/// Fails if it is false or nil.
fn True(self: Test) -> ();

/// Fails if it is false or nil.
fn True(self: Test, condition: ?) -> ();

/// Fails if it is false or nil.
fn True(self: Test, condition: ?, message: String) -> ();

/// From now on, fails at the first frame that differs from the test's [recording](replays.md#from-a-recording-to-a-test).
fn MatchRecording(self: Test) -> ();

/// Fails.
fn Fail(self: Test, message: String) -> ();

/// Lets one later error of the game pass, whose message holds these words. The test fails if none comes.
fn ExpectError(self: Test, words: String) -> ();

/// Plays the game from a [test](testing.md), and checks what comes of it. Only `moonlet test` can.
const test: Test;

fn get x(owner: Vec3) -> float;

fn get y(owner: Vec3) -> float;

fn get z(owner: Vec3) -> float;

/// A copy with another `x`.
fn WithX(self: Vec3, x: float) -> Vec3;

/// A copy with another `y`.
fn WithY(self: Vec3, y: float) -> Vec3;

/// Its length.
fn Length(self: Vec3) -> float;

/// Its length, squared.
fn LengthSquared(self: Vec3) -> float;

/// The same direction at length 1. Zero stays zero.
fn Normalized(self: Vec3) -> Vec3;

/// The same direction, no longer than `most`.
fn ClampLength(self: Vec3, most: float) -> Vec3;

/// The dot product.
fn Dot(self: Vec3, other: Vec3) -> float;

/// The distance between two points.
fn Distance(self: Vec3, other: Vec3) -> float;

/// Itself at 0, and `other` at 1.
fn Lerp(self: Vec3, other: Vec3, share: float) -> Vec3;

/// At most `step` nearer to `other`.
fn MoveTowards(self: Vec3, other: Vec3, step: float) -> Vec3;

/// Its part along `onto`.
fn Project(self: Vec3, onto: Vec3) -> Vec3;

/// As it bounces off a surface.
fn Reflect(self: Vec3, normal: Vec3) -> Vec3;

/// The lesser of each component.
fn Min(self: Vec3, other: Vec3) -> Vec3;

/// The greater of each component.
fn Max(self: Vec3, other: Vec3) -> Vec3;

/// Each component without its sign.
fn Abs(self: Vec3) -> Vec3;

/// Each component rounded down.
fn Floor(self: Vec3) -> Vec3;

/// A copy with another `z`.
fn WithZ(self: Vec3, z: float) -> Vec3;

/// The right-handed cross product.
fn Cross(self: Vec3, other: Vec3) -> Vec3;

/// The radians between two directions.
fn Angle(self: Vec3, other: Vec3) -> float;

/// As `Lerp`, but along an arc.
fn Slerp(self: Vec3, other: Vec3, share: float) -> Vec3;

op +(Vec3, Vec3) -> Vec3;

op -(Vec3, Vec3) -> Vec3;

op -(Vec3) -> Vec3;

op *(Vec3, Vec3) -> Vec3;

op *(Vec3, float) -> Vec3;

op *(float, Vec3) -> Vec3;

op /(Vec3, Vec3) -> Vec3;

op /(Vec3, float) -> Vec3;

/// A point or direction in single precision: +Y is up and −Z forward. In Lua it is Luau's own `vector`.
const vec3: Vec3Library;

/// A new vector.
fn vec3(x: float, y: float, z: float) -> Vec3;

fn get zero(library: Vec3Library) -> Vec3;

fn get one(library: Vec3Library) -> Vec3;

fn get right(library: Vec3Library) -> Vec3;

fn get left(library: Vec3Library) -> Vec3;

fn get up(library: Vec3Library) -> Vec3;

fn get down(library: Vec3Library) -> Vec3;

fn get forward(library: Vec3Library) -> Vec3;

fn get back(library: Vec3Library) -> Vec3;

/// A copy with another `x`.
fn WithX(library: Vec3Library, self: Vec3, x: float) -> Vec3;

/// A copy with another `y`.
fn WithY(library: Vec3Library, self: Vec3, y: float) -> Vec3;

/// Its length.
fn Length(library: Vec3Library, self: Vec3) -> float;

/// Its length, squared.
fn LengthSquared(library: Vec3Library, self: Vec3) -> float;

/// The same direction at length 1. Zero stays zero.
fn Normalized(library: Vec3Library, self: Vec3) -> Vec3;

/// The same direction, no longer than `most`.
fn ClampLength(library: Vec3Library, self: Vec3, most: float) -> Vec3;

/// The dot product.
fn Dot(library: Vec3Library, self: Vec3, other: Vec3) -> float;

/// The distance between two points.
fn Distance(library: Vec3Library, self: Vec3, other: Vec3) -> float;

/// Itself at 0, and `other` at 1.
fn Lerp(library: Vec3Library, self: Vec3, other: Vec3, share: float) -> Vec3;

/// At most `step` nearer to `other`.
fn MoveTowards(library: Vec3Library, self: Vec3, other: Vec3, step: float) -> Vec3;

/// Its part along `onto`.
fn Project(library: Vec3Library, self: Vec3, onto: Vec3) -> Vec3;

/// As it bounces off a surface.
fn Reflect(library: Vec3Library, self: Vec3, normal: Vec3) -> Vec3;

/// The lesser of each component.
fn Min(library: Vec3Library, self: Vec3, other: Vec3) -> Vec3;

/// The greater of each component.
fn Max(library: Vec3Library, self: Vec3, other: Vec3) -> Vec3;

/// Each component without its sign.
fn Abs(library: Vec3Library, self: Vec3) -> Vec3;

/// Each component rounded down.
fn Floor(library: Vec3Library, self: Vec3) -> Vec3;

/// A copy with another `z`.
fn WithZ(library: Vec3Library, self: Vec3, z: float) -> Vec3;

/// The right-handed cross product.
fn Cross(library: Vec3Library, self: Vec3, other: Vec3) -> Vec3;

/// The radians between two directions.
fn Angle(library: Vec3Library, self: Vec3, other: Vec3) -> float;

/// As `Lerp`, but along an arc.
fn Slerp(library: Vec3Library, self: Vec3, other: Vec3, share: float) -> Vec3;

fn get x(owner: Vec2) -> float;

fn get y(owner: Vec2) -> float;

/// A copy with another `x`.
fn WithX(self: Vec2, x: float) -> Vec2;

/// A copy with another `y`.
fn WithY(self: Vec2, y: float) -> Vec2;

/// Its length.
fn Length(self: Vec2) -> float;

/// Its length, squared.
fn LengthSquared(self: Vec2) -> float;

/// The same direction at length 1. Zero stays zero.
fn Normalized(self: Vec2) -> Vec2;

/// The same direction, no longer than `most`.
fn ClampLength(self: Vec2, most: float) -> Vec2;

/// The dot product.
fn Dot(self: Vec2, other: Vec2) -> float;

/// The distance between two points.
fn Distance(self: Vec2, other: Vec2) -> float;

/// Itself at 0, and `other` at 1.
fn Lerp(self: Vec2, other: Vec2, share: float) -> Vec2;

/// At most `step` nearer to `other`.
fn MoveTowards(self: Vec2, other: Vec2, step: float) -> Vec2;

/// Its part along `onto`.
fn Project(self: Vec2, onto: Vec2) -> Vec2;

/// As it bounces off a surface.
fn Reflect(self: Vec2, normal: Vec2) -> Vec2;

/// The lesser of each component.
fn Min(self: Vec2, other: Vec2) -> Vec2;

/// The greater of each component.
fn Max(self: Vec2, other: Vec2) -> Vec2;

/// Each component without its sign.
fn Abs(self: Vec2) -> Vec2;

/// Each component rounded down.
fn Floor(self: Vec2) -> Vec2;

/// Positive when `other` is counter-clockwise from it.
fn Cross(self: Vec2, other: Vec2) -> float;

/// The radians between two directions.
fn Angle(self: Vec2, other: Vec2) -> float;

/// Turned counter-clockwise by `angle` radians.
fn Rotated(self: Vec2, angle: float) -> Vec2;

op +(Vec2, Vec2) -> Vec2;

op -(Vec2, Vec2) -> Vec2;

op -(Vec2) -> Vec2;

op *(Vec2, Vec2) -> Vec2;

op *(Vec2, float) -> Vec2;

op *(float, Vec2) -> Vec2;

op /(Vec2, Vec2) -> Vec2;

op /(Vec2, float) -> Vec2;

/// A point or direction in a plane.
const vec2: Vec2Library;

/// A new vector.
fn vec2(x: float, y: float) -> Vec2;

fn get zero(library: Vec2Library) -> Vec2;

fn get one(library: Vec2Library) -> Vec2;

fn get right(library: Vec2Library) -> Vec2;

fn get left(library: Vec2Library) -> Vec2;

fn get up(library: Vec2Library) -> Vec2;

fn get down(library: Vec2Library) -> Vec2;

/// A copy with another `x`.
fn WithX(library: Vec2Library, self: Vec2, x: float) -> Vec2;

/// A copy with another `y`.
fn WithY(library: Vec2Library, self: Vec2, y: float) -> Vec2;

/// Its length.
fn Length(library: Vec2Library, self: Vec2) -> float;

/// Its length, squared.
fn LengthSquared(library: Vec2Library, self: Vec2) -> float;

/// The same direction at length 1. Zero stays zero.
fn Normalized(library: Vec2Library, self: Vec2) -> Vec2;

/// The same direction, no longer than `most`.
fn ClampLength(library: Vec2Library, self: Vec2, most: float) -> Vec2;

/// The dot product.
fn Dot(library: Vec2Library, self: Vec2, other: Vec2) -> float;

/// The distance between two points.
fn Distance(library: Vec2Library, self: Vec2, other: Vec2) -> float;

/// Itself at 0, and `other` at 1.
fn Lerp(library: Vec2Library, self: Vec2, other: Vec2, share: float) -> Vec2;

/// At most `step` nearer to `other`.
fn MoveTowards(library: Vec2Library, self: Vec2, other: Vec2, step: float) -> Vec2;

/// Its part along `onto`.
fn Project(library: Vec2Library, self: Vec2, onto: Vec2) -> Vec2;

/// As it bounces off a surface.
fn Reflect(library: Vec2Library, self: Vec2, normal: Vec2) -> Vec2;

/// The lesser of each component.
fn Min(library: Vec2Library, self: Vec2, other: Vec2) -> Vec2;

/// The greater of each component.
fn Max(library: Vec2Library, self: Vec2, other: Vec2) -> Vec2;

/// Each component without its sign.
fn Abs(library: Vec2Library, self: Vec2) -> Vec2;

/// Each component rounded down.
fn Floor(library: Vec2Library, self: Vec2) -> Vec2;

/// Positive when `other` is counter-clockwise from it.
fn Cross(library: Vec2Library, self: Vec2, other: Vec2) -> float;

/// The radians between two directions.
fn Angle(library: Vec2Library, self: Vec2, other: Vec2) -> float;

/// Turned counter-clockwise by `angle` radians.
fn Rotated(library: Vec2Library, self: Vec2, angle: float) -> Vec2;

fn get x(owner: Quat) -> float;

fn get y(owner: Quat) -> float;

fn get z(owner: Quat) -> float;

fn get w(owner: Quat) -> float;

/// What it turns about.
fn get axis(owner: Quat) -> Vec3;

/// How far it turns, from 0 to π.
fn get angle(owner: Quat) -> float;

/// Pitch, yaw and roll, as `x`, `y` and `z`.
fn ToEuler(self: Quat) -> Vec3;

/// The turn that undoes it.
fn Inverse(self: Quat) -> Quat;

/// The same rotation at length 1.
fn Normalized(self: Quat) -> Quat;

/// The dot product.
fn Dot(self: Quat, other: Quat) -> float;

/// The radians between two rotations.
fn Angle(self: Quat, other: Quat) -> float;

/// Itself at 0 and `other` at 1, by the shorter way at an even pace.
fn Slerp(self: Quat, other: Quat, share: float) -> Quat;

/// At most `angle` radians nearer to `other`.
fn RotateTowards(self: Quat, other: Quat, angle: float) -> Quat;

op *(Quat, Quat) -> Quat;

op *(Quat, Vec3) -> Vec3;

/// A rotation. `a * b` turns by `b` and then by `a`, and `a * v` turns a `vec3`.
const quat: QuatLibrary;

/// A quaternion from its components.
fn quat(x: float, y: float, z: float, w: float) -> Quat;

fn get identity(library: QuatLibrary) -> Quat;

/// `angle` radians, counter-clockwise about `axis`.
fn FromAxisAngle(library: QuatLibrary, axis: Vec3, angle: float) -> Quat;

/// Radians about X, Y and Z. Roll is applied first, then pitch, then yaw.
fn FromEuler(library: QuatLibrary, pitch: float, yaw: float, roll: float) -> Quat;

/// The shortest turn from one direction to another.
fn FromTo(library: QuatLibrary, from: Vec3, to: Vec3) -> Quat;

/// Turns −Z to `forward`. `up` is +Y by default.
fn LookRotation(library: QuatLibrary, forward: Vec3) -> Quat;

/// Turns −Z to `forward`. `up` is +Y by default.
fn LookRotation(library: QuatLibrary, forward: Vec3, up: Vec3) -> Quat;

/// Pitch, yaw and roll, as `x`, `y` and `z`.
fn ToEuler(library: QuatLibrary, self: Quat) -> Vec3;

/// The turn that undoes it.
fn Inverse(library: QuatLibrary, self: Quat) -> Quat;

/// The same rotation at length 1.
fn Normalized(library: QuatLibrary, self: Quat) -> Quat;

/// The dot product.
fn Dot(library: QuatLibrary, self: Quat, other: Quat) -> float;

/// The radians between two rotations.
fn Angle(library: QuatLibrary, self: Quat, other: Quat) -> float;

/// Itself at 0 and `other` at 1, by the shorter way at an even pace.
fn Slerp(library: QuatLibrary, self: Quat, other: Quat, share: float) -> Quat;

/// At most `angle` radians nearer to `other`.
fn RotateTowards(library: QuatLibrary, self: Quat, other: Quat, angle: float) -> Quat;

fn get r(owner: Color) -> float;

fn get g(owner: Color) -> float;

fn get b(owner: Color) -> float;

fn get a(owner: Color) -> float;

/// A copy with another `a`.
fn WithAlpha(self: Color, a: float) -> Color;

/// Itself at 0, and `other` at 1.
fn Lerp(self: Color, other: Color, share: float) -> Color;

/// As sRGB, with alpha unless it is opaque.
fn ToHex(self: Color) -> String;

op +(Color, Color) -> Color;

op -(Color, Color) -> Color;

op *(Color, Color) -> Color;

op *(Color, float) -> Color;

op *(float, Color) -> Color;

op /(Color, float) -> Color;

/// A colour in linear light, as Blender stores it. Only `*` by a colour changes alpha.
const color: ColorLibrary;

/// A new colour. `a` is 1 by default.
fn color(r: float, g: float, b: float) -> Color;

/// A new colour. `a` is 1 by default.
fn color(r: float, g: float, b: float, a: float) -> Color;

fn get white(library: ColorLibrary) -> Color;

fn get black(library: ColorLibrary) -> Color;

fn get red(library: ColorLibrary) -> Color;

fn get green(library: ColorLibrary) -> Color;

fn get blue(library: ColorLibrary) -> Color;

/// From sRGB, as in `"#ff8000"` or `"#ff800080"`.
fn FromHex(library: ColorLibrary, code: String) -> Color;

/// From three shares between 0 and 1, in linear light.
fn FromHsv(library: ColorLibrary, hue: float, saturation: float, value: float) -> Color;

/// A copy with another `a`.
fn WithAlpha(library: ColorLibrary, self: Color, a: float) -> Color;

/// Itself at 0, and `other` at 1.
fn Lerp(library: ColorLibrary, self: Color, other: Color, share: float) -> Color;

/// As sRGB, with alpha unless it is opaque.
fn ToHex(library: ColorLibrary, self: Color) -> String;

/// Numbers. In Lua these stand beside the rest of Luau's `math`.
const math: Math;

fn get pi(library: Math) -> float;

/// From the package's seeded stream: a fraction from 0 up to 1, or a whole number from 1 to `low`, or one from `low` to `high`. Fractions of the two are dropped.
fn random(library: Math) -> float;

/// From the package's seeded stream: a fraction from 0 up to 1, or a whole number from 1 to `low`, or one from `low` to `high`. Fractions of the two are dropped.
fn random(library: Math, low: float) -> float;

/// From the package's seeded stream: a fraction from 0 up to 1, or a whole number from 1 to `low`, or one from `low` to `high`. Fractions of the two are dropped.
fn random(library: Math, low: float, high: float) -> float;

/// Starts that stream afresh.
fn randomseed(library: Math, seed: float) -> ();

/// `value`, kept between the two.
fn clamp(library: Math, value: float, low: float, high: float) -> float;

/// `from` at 0, and `to` at 1.
fn lerp(library: Math, from: float, to: float, share: float) -> float;

/// `from`, at most `step` nearer to `to`.
fn MoveTowards(library: Math, from: float, to: float, step: float) -> float;

/// Easing curves. Each takes a share from 0 to 1, and gives it bent.
const ease: Ease;

fn linear(library: Ease, share: float) -> float;

fn inSine(library: Ease, share: float) -> float;

fn outSine(library: Ease, share: float) -> float;

fn inOutSine(library: Ease, share: float) -> float;

fn inQuad(library: Ease, share: float) -> float;

fn outQuad(library: Ease, share: float) -> float;

fn inOutQuad(library: Ease, share: float) -> float;

fn inCubic(library: Ease, share: float) -> float;

fn outCubic(library: Ease, share: float) -> float;

fn inOutCubic(library: Ease, share: float) -> float;

fn inQuart(library: Ease, share: float) -> float;

fn outQuart(library: Ease, share: float) -> float;

fn inOutQuart(library: Ease, share: float) -> float;

fn inQuint(library: Ease, share: float) -> float;

fn outQuint(library: Ease, share: float) -> float;

fn inOutQuint(library: Ease, share: float) -> float;

fn inExpo(library: Ease, share: float) -> float;

fn outExpo(library: Ease, share: float) -> float;

fn inOutExpo(library: Ease, share: float) -> float;

fn inCirc(library: Ease, share: float) -> float;

fn outCirc(library: Ease, share: float) -> float;

fn inOutCirc(library: Ease, share: float) -> float;

fn inBack(library: Ease, share: float) -> float;

fn outBack(library: Ease, share: float) -> float;

fn inOutBack(library: Ease, share: float) -> float;

fn inElastic(library: Ease, share: float) -> float;

fn outElastic(library: Ease, share: float) -> float;

fn inOutElastic(library: Ease, share: float) -> float;

fn inBounce(library: Ease, share: float) -> float;

fn outBounce(library: Ease, share: float) -> float;

fn inOutBounce(library: Ease, share: float) -> float;

/// Sums on [precise points](large-worlds.md): tables of `x`, `y` and `z`. A `vec3` serves as one too.
const precise: Precise;

/// The point that is `offset` away.
fn Add(library: Precise, point: ?, offset: Vec3) -> Map;

/// The vector from one point to another.
fn Offset(library: Precise, from: ?, to: ?) -> Vec3;

/// In metres.
fn Distance(library: Precise, from: ?, to: ?) -> float;

/// The point that share of the way along.
fn Lerp(library: Precise, from: ?, to: ?, share: float) -> Map;

/// The functions that a game [written in Rust](embedding.md) adds. Moonlet has none here.
const native: Native;
