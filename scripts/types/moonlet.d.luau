-- Made by `cargo xtask generate`. Do not edit it.

--- Where two bodies touch.
export type Contact = { point: Vec3, normal: Vec3, impulse: number, distance: number }

--- One instance of a script: `self` in Lua and `this` in Rhai. Its timers pause while its entity is inactive, and end with it.
declare extern type Behavior with
    --- What it is attached to. A `main` script has none.
    entity: Entity
    --- The map that its `@inputMap` names, or else the level's default.
    input: InputMap
    --- Calls a function, or the method of that name, once.
    function After(self, seconds: number, what: (string | ((...any) -> ...any) | ((...any) -> ())), options: { unscaled: boolean? }?): Timer
    --- Calls a function, or the method of that name, again and again, but at most once a frame.
    function Every(self, seconds: number, what: (string | ((...any) -> ...any) | ((...any) -> ())), options: { unscaled: boolean? }?): Timer
    --- Pauses this hook while the game goes on; with no `seconds`, until the next frame. Not in the three update hooks or `OnDestroy`.
    function Wait(self, seconds: number?, options: { unscaled: boolean? }?): ()
    --- Moves a number, vector, rotation or colour to `goal`. `target` is an entity, a behavior, a control or another handle. It replaces this behavior's earlier tween of the same property.
    function Tween(self, target: any, property: string, goal: any, seconds: number, options: { ease: string?, onDone: (string | ((...any) -> ...any) | ((...any) -> ()))?, unscaled: boolean? }?): Timer
    [string]: any
end

--- A handle to an object of the level. Two handles to one entity are equal. Once it is destroyed, only `id`, `name`, `tag` and `valid` can be read.
declare extern type Entity with
    --- Nil unless it has a BLOCK_MAP.
    blockMap: BlockMap?
    --- The block that it stands for, if a behavior is bound to that.
    block: { map: BlockMap, cell: Vec3, name: string, theme: string, collider: string, softness: string, rx: number, ry: number, rz: number, entity: Entity? }?
    --- Nil unless it has a TERRAIN.
    terrain: Terrain?
    --- Unique, and the same in every run.
    id: string
    --- As in Blender.
    name: string
    --- `"Untagged"` unless it has one.
    tag: string
    --- False once it is destroyed.
    valid: boolean
    --- False suspends the drawing, bodies, scripts and timers of it and all below it.
    active: boolean
    --- Whether it and all its ancestors are active.
    activeInHierarchy: boolean
    --- False hides it and all below it. Scripts and bodies go on.
    visible: boolean
    --- Writing it leaves the entity where it is in the world.
    parent: Entity?
    --- A new list, oldest first.
    children: { Entity }
    --- In metres, relative to its parent.
    position: Vec3
    --- Relative to its parent.
    rotation: Quat
    --- Relative to its parent.
    scale: Vec3
    --- `position` in double precision, for places so far out that a `vec3` is too coarse. It is a copy: assign it whole.
    precisePosition: { x: number, y: number, z: number }
    --- In metres from the world's origin.
    worldPosition: Vec3
    --- `worldPosition` in [double precision](large-worlds.md).
    preciseWorldPosition: { x: number, y: number, z: number }
    --- Relative to the world.
    worldRotation: Quat
    --- With its ancestors' scales.
    worldScale: Vec3
    --- Where it is drawn in the world. What moves in fixed steps glides up to one step behind.
    drawnPosition: Vec3
    --- The same in double precision.
    preciseDrawnPosition: { x: number, y: number, z: number }
    --- Its −Z axis in the world.
    forward: Vec3
    --- Its +X axis in the world.
    right: Vec3
    --- Its +Y axis in the world.
    up: Vec3
    --- A copy of its custom properties from Blender.
    extras: { [string]: any }
    --- Nil unless it has a COLLIDER, RIGIDBODY or CHARACTER.
    body: Body?
    --- Nil unless it has a CHARACTER.
    character: Character?
    --- Its camera, or else the first below it.
    camera: Camera?
    --- Its lamp, or else the first below it.
    light: Light?
    --- Nil unless it has a mesh of its own.
    material: Material?
    --- Its behaviors, in the order of its SCRIPT rows.
    behaviors: { Behavior }
    --- Its clips, or those of the rig below it. Nil if there are none.
    animation: Animation?
    --- The names of the shape keys of its mesh and of all below it.
    morphs: { string }
    --- Whether it has a model that is merged.
    isMerged: boolean
    --- Nil unless it has a WATER.
    water: Water?
    --- Nil unless it has a BUOYANCY.
    buoyancy: Buoyancy?
    --- Nil unless it has a MIRROR.
    mirror: Mirror?
    --- As writing `parent`. With `keepWorldPose` false it keeps its local pose instead.
    function SetParent(self, parent: Entity?, keepWorldPose: boolean?): ()
    --- The nearest descendant of that name, whatever `.001` Blender added. `"Arm/Hand"` goes step by step.
    function Find(self, path: string): Entity?
    --- Calls `OnMessage` on each of its behaviors, with a copy of `payload`. An inactive entity gets nothing.
    function SendMessage(self, message: string, payload: any?): ()
    --- Calls `OnDestroy` on it and all below it, and removes them.
    function Destroy(self): ()
    --- Adds `offset` to `position`, in double precision.
    function Translate(self, offset: Vec3): ()
    --- Turns it by `angle` radians, counter-clockwise about its own `axis`.
    function Rotate(self, axis: Vec3, angle: number): ()
    --- The box in its own space around its mesh and all those below it, or nil if there is none.
    function GetLocalBounds(self): { min: Vec3, max: Vec3, center: Vec3, size: Vec3 }?
    --- Turns its −Z to a point in the world. `up` is +Y by default.
    function LookAt(self, point: (Vec3 | { x: number, y: number, z: number }), up: Vec3?): ()
    --- A point of its own space, in the world.
    function LocalToWorld(self, point: Vec3): Vec3
    --- A point of the world, in its own space.
    function WorldToLocal(self, point: (Vec3 | { x: number, y: number, z: number })): Vec3
    --- A direction of its own space, in the world. The length stays.
    function LocalToWorldDirection(self, direction: Vec3): Vec3
    --- A direction of the world, in its own space. The length stays.
    function WorldToLocalDirection(self, direction: Vec3): Vec3
    --- Its first AUDIO, or the one with that label or file stem.
    function GetSound(self, name: string?): Sound?
    --- The same for PARTICLE.
    function GetParticles(self, name: string?): Particles?
    --- The same for MSDF_TEXT.
    function GetTextRenderer(self, name: string?): Label?
    --- The same for GUI. It gives the root control.
    function GetGui(self, name: string?): Control?
    --- The same for a 3D button, which is a Button control.
    function GetControl3D(self, name: string?): Control?
    --- Gives it a "point", "sun", "spot" or "area" lamp, in place of any that it has. It is white, and of 100 W, or of strength 3 as a sun.
    function AddLight(self, kind: string): Light
    --- Has its REFLECTION_PROBE capture again.
    function RefreshProbe(self): ()
    --- Its first behavior of that script, by path or by stem. Lua gets a Lua behavior itself, and otherwise this is a proxy that reads and writes variables and calls methods.
    function GetBehavior(self, script: string): Behavior?
    --- Suspends that behavior and its timers, as `active` does with all of them.
    function DisableBehavior(self, script: string): ()
    --- Resumes it.
    function EnableBehavior(self, script: string): ()
    --- False while it is disabled.
    function IsBehaviorEnabled(self, script: string): boolean
    --- The behavior whose SCRIPT row has that `name`.
    function GetScript(self, label: string): Behavior?
    --- Whether it has a component of that type.
    function HasAttachment(self, type: string): boolean
    --- A copy of its first component of that type: `type`, `name` and the fields, with defaults filled in. They are as authored, whatever has changed since.
    function GetAttachment(self, type: string): { [string]: any }?
    --- Copies of its components of that type, or of all.
    function GetAttachments(self, type: string?): { { [string]: any } }
    --- A copy of the component with that `name`.
    function GetNamedAttachment(self, name: string): { [string]: any }?
    --- Adds a [component](components.md) with the fields and units of a manifest. It gives the behavior, joint, collider, sound, particles, label or control that it makes. Giving a COLLIDER a size turns `autoFit` off.
    function AddComponent(self, type: string, fields: any?): any?
    --- Removes its first component with that `name`, or else of that type. Gives whether there was one.
    function RemoveComponent(self, which: string): boolean
    --- The same, but nil unless it has that clip.
    function GetAnimation(self, clip: string?): Animation?
    --- The weight of the first of that name.
    function GetMorph(self, name: string): number
    --- Sets each of that name: 0 is off and 1 is full. A clip that plays it sets it again before `OnLateUpdate`.
    function SetMorph(self, name: string, weight: number): ()
    --- A new list of the parts and bones of its [MODEL](models.md), wherever they are now.
    function GetParts(self): { Entity }
    --- The first of those with that name, or nil.
    function GetPart(self, name: string): Entity?
    --- A new list of its model's submeshes, each a table of `node` and `material`.
    function GetSubmeshes(self): { { [string]: any } }
    --- Pins [fields](models.md#overrides) of one submesh of its model. An OBJ ignores `node`.
    function Override(self, node: string, material: string, fields: any?): ()
    --- Has a `.material` file stand in for that submesh's material, or with nil unlinks it.
    function LinkMaterial(self, node: string, material: string, path: string?): ()
    --- Undoes what the scripts of this game or mod have pinned and linked of that submesh.
    function ClearOverride(self, node: string, material: string): ()
    --- Flattens its model into one mesh for each material, or raises the reason why it cannot.
    function MergeStatic(self): ()
    --- Brings its model's parts back.
    function Unmerge(self): ()
end

--- What `After`, `Every`, `Tween`, `level:AddUpdater` and an input action's listeners give.
declare extern type Timer with
    --- False once it has finished or been cancelled.
    pending: boolean
    --- Ends it. A tween stops where it is.
    function Cancel(self): ()
end

--- The running level.
declare extern type Level with
    --- The oldest block map.
    blockMap: BlockMap?
    --- The oldest terrain.
    terrain: Terrain?
    --- Its file's name without `.scene.json`.
    name: string
    --- A new list of every entity, oldest first.
    entities: { Entity }
    --- The manifest's `debug`, which allows debug keys.
    debugEnabled: boolean
    --- The entity that the picture is taken from. With none, the player orbits the level.
    activeCamera: Entity?
    --- The first active WATER, or nil.
    water: Water?
    --- Makes one entity that draws [copies of a model](terrain.md#scattering), from the fields of a SCATTER. A place is a `vec3`, or a table with `position`, `rotation` and `scale`.
    function Scatter(self, fields: any?, places: { any }?): Entity
    --- Lays a [decal](block-maps.md#decals) on the first mesh along a ray, as a child of its entity. Gives that child, or nil.
    function SpawnDecal(self, origin: (Vec3 | { x: number, y: number, z: number }), direction: Vec3, maxDistance: number, options: { texture: string?, size: number?, angle: number?, color: Color?, lifetime: number?, exclude: any? }?): Entity?
    --- The entity with that id.
    function ById(self, id: string): Entity?
    --- The oldest entity of that name. It warns if the level's file has several.
    function ByName(self, name: string): Entity?
    --- A new list of the entities with that tag, oldest first.
    function ByTag(self, tag: string): { Entity }
    --- Copies an entity and all below it, runs the copy's `OnStart`, and gives its root. References inside the copy lead to its own parts. The template is then hidden. It may also be the path of a [prefab](mods.md#prefabs) or a model.
    function Spawn(self, template: (Entity | string), options: { position: (Vec3 | { x: number, y: number, z: number })?, rotation: Quat?, scale: Vec3?, parent: any?, name: string?, vars: { [string]: any }?, keepTemplate: boolean? }?): Entity
    --- Gives that behavior to each entity that matches all of the options, now and later, while the calling behavior lasts.
    function Attach(self, script: string, options: { tag: string?, name: string?, id: string?, beside: string?, block: string?, vars: { [string]: any }? }?): Timer
    --- Makes it invisible and inactive. Its copies are neither.
    function HideTemplate(self, template: Entity): ()
    --- Calls a function or method with `dt` in every frame, after `OnLateUpdate`, while the calling behavior lasts.
    function AddUpdater(self, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
    --- Goes to another level when this frame ends. `path` starts at the project's folder, or is the name of a level beside this one.
    function Load(self, path: string): ()
    --- Loads this level again when this frame ends.
    function Restart(self): ()
    --- Ends the game when this frame ends.
    function Quit(self): ()
    --- [Saves](saves.md) the game when this frame ends.
    function Save(self, slot: string, options: { info: any?, onDone: (string | ((...any) -> ...any) | ((...any) -> ()))? }?): ()
    --- Makes a `"box"`, `"sphere"` or `"cylinder"` that is 1 m each way, or a `"capsule"` that is 2 m high, with a body.
    function SpawnPrimitive(self, shape: string, options: { position: (Vec3 | { x: number, y: number, z: number })?, rotation: Quat?, scale: Vec3?, parent: Entity?, name: string?, tag: string?, color: Color?, motion: any?, trigger: boolean?, mass: number?, friction: number?, restitution: number?, velocity: Vec3?, angularVelocity: Vec3?, suspended: boolean? }?): Entity
    --- Makes an entity with nothing on it.
    function SpawnEmpty(self, options: { position: (Vec3 | { x: number, y: number, z: number })?, rotation: Quat?, scale: Vec3?, parent: Entity?, name: string?, tag: string? }?): Entity
    --- Makes an entity with a camera, to be the `activeCamera`.
    function SpawnCamera(self, options: { position: (Vec3 | { x: number, y: number, z: number })?, rotation: Quat?, scale: Vec3?, parent: Entity?, name: string?, tag: string? }?): Entity
    --- Makes an entity with a lamp like `AddLight`'s, to set through its `light`.
    function SpawnLight(self, kind: string, options: { position: (Vec3 | { x: number, y: number, z: number })?, rotation: Quat?, scale: Vec3?, parent: Entity?, name: string?, tag: string? }?): Entity
    --- Draws a line over the game, in this frame or for some scaled seconds. It is white by default.
    function DrawLine(self, from: (Vec3 | { x: number, y: number, z: number }), to: (Vec3 | { x: number, y: number, z: number }), color: Color?, seconds: number?): ()
    --- Outlines the colliders, joints and centre of mass of one entity or, as the C key does, of all.
    function ShowColliders(self, show: boolean, entity: Entity?): ()
    --- Sets off an [effect](particles.md) with the fields of a PARTICLE, and no entity. It is gone with its last particle.
    function SpawnParticles(self, fields: any?, position: (Vec3 | { x: number, y: number, z: number }), rotation: Quat?): Particles
end

--- The game's clock. It runs on across levels, and goes back with a loaded save.
declare extern type Time with
    --- Frames begun so far: 0 in the first level's `OnStart`.
    frame: number
    --- Scaled seconds since the game began.
    elapsed: number
    --- Scaled seconds in this frame.
    delta: number
    --- `elapsed`, whatever the scale.
    unscaledElapsed: number
    --- `delta`, whatever the scale. At most 0.1.
    unscaledDelta: number
    --- How fast time runs from the next frame on: 0 pauses. Each level starts with 1.
    scale: number
    --- The seconds in a fixed step: 1/60.
    fixedDelta: number
    --- How far time is from the last fixed step to the next, from 0 to 1.
    stepFraction: number
end

--- The game as a whole.
declare extern type Game with
    --- A table that outlives levels. Lua and Rhai share it; Rhai reads and writes copies of its values. Each mod has its own, but a script that replaces one of the game's gets the game's.
    state: { [string]: any }
    --- The game's own `state`. A mod reads and writes copies of its values.
    baseState: { [string]: any }
end

--- The [mods](mods.md) that are running.
declare extern type Mods with
    --- A new list of them, in load order.
    all: { { name: string, version: string, description: string } }
    --- The mod that the calling script belongs to, or the game.
    current: { name: string, version: string, description: string }
    --- The mod of that name, if it is running.
    function Find(self, name: string): { name: string, version: string, description: string }?
    --- Has `wrapper(behavior, inner, …)` called in place of a method or hook, while the calling behavior lasts. `target` is one behavior, or a script's name for all its instances. The mod that loads last is outermost.
    function Wrap(self, target: (Behavior | string), method: string, wrapper: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
end

--- What a wrapper wraps: the wrappers of earlier mods, and then the method itself.
declare extern type Inner with
    --- Calls it and gives its result. With no arguments it gets those that the wrapper got.
    function Call(self, a: any?, b: any?, c: any?, d: any?, e: any?, f: any?): any
end

--- Named events, which the game and every mod can send and hear.
declare extern type Events with
    --- Calls a function or method for each such event, while the calling behavior lasts. It is given the payload and the sender's name.
    function On(self, name: string, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
    --- Calls every listener at once, in load order, each with a copy of `payload`.
    function Emit(self, name: string, payload: any?): ()
end

--- What the calling mod or game declares under `[settings]`. Changes outlive the run. The game may name a mod as `owner`.
declare extern type Settings with
    --- Its value. It is an error if there is no such setting.
    function Get(self, name: string, owner: string?): any
    --- Changes it, or with nil puts back its default, and calls `OnSettingChanged`.
    function Set(self, name: string, value: any?, owner: string?): ()
    --- A table for each: its `name`, `label`, `type` and `default`, and any `min`, `max` and `options`.
    function List(self, owner: string?): { { [string]: any } }
end

--- Values that outlive the run. The game and each mod have a store of their own, of up to 1 MB.
declare extern type Store with
    --- A copy of the value, or `fallback` if there is none.
    function Get(self, key: string, fallback: any?): any
    --- Keeps a copy of plain data, which cannot hold an entity. Nil removes the key.
    function Set(self, key: string, value: any?): ()
    --- A new list of its keys, sorted.
    function Keys(self): { string }
end

--- The [saves](saves.md) that there are. The game and each mod have slots of their own.
declare extern type Saves with
    --- Goes on from that save when this frame ends. It is an error if the save is missing or refused.
    function Load(self, slot: string): ()
    --- A table for each slot, the newest first.
    function List(self): { { slot: string, age: number, level: string, elapsed: number, info: any, error: string? } }
    --- The same table for one slot, if there is such a save.
    function Find(self, slot: string): { slot: string, age: number, level: string, elapsed: number, info: any, error: string? }?
    --- Gives whether there was such a save.
    function Delete(self, slot: string): boolean
end

--- The devices themselves. [Input](input.md) lists the controls' names.
declare extern type Input with
    --- In pixels from the window's top left corner.
    pointer: Vec2
    --- What the pointer points at, or with a captured cursor the middle of the picture. It needs an `activeCamera`.
    pointerRay: { origin: Vec3, direction: Vec3, preciseOrigin: { x: number, y: number, z: number } }?
    --- In pixels. With `--frames`, `--input` or `--headless` it is `--size`.
    windowSize: Vec2
    --- Pixels moved in this frame, right and up.
    mouseMotion: Vec2
    --- Notches turned in this frame, away from the player.
    wheel: number
    --- Whether there is a pad.
    padConnected: boolean
    --- The last key or button to go down in this frame.
    lastPressed: string?
    --- Hides the pointer and holds it in the window, until the level ends.
    cursorCaptured: boolean
    --- The level's maps, and then one named `@NAME` for the `[actions]` of each mod.
    maps: { InputMap }
    --- Whether it is pushed beyond half way, whatever the maps say.
    function IsDown(self, control: string): boolean
    --- Calls a function or method once, with the name of the next key or button to go down. Nothing else hears that press.
    function Capture(self, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
    --- The level's map of that name. It is an error if there is none.
    function FindMap(self, name: string): InputMap
end

--- A group of actions. A behavior's `input` is one.
declare extern type InputMap with
    --- As in the level.
    name: string
    --- Each level starts with every map enabled.
    enabled: boolean
    --- A new list of them.
    actions: { InputAction }
    --- The action of that name under `[actions]` of the caller's mod or game, or else its own. It is an error if there is none.
    function FindAction(self, name: string): InputAction
    --- Its actions follow their controls from the next frame on.
    function Enable(self): ()
    --- Its actions are released in the next frame, and stay at rest.
    function Disable(self): ()
end

--- One thing that the player can do. A handle stays good from level to level.
declare extern type InputAction with
    --- As in the level.
    name: string
    --- Each is a control's name, or a list of two or four, in which `""` is none. What is written outlives the level.
    bindings: { any }
    --- Puts back those that it was authored with.
    function ResetBindings(self): ()
    --- Its value. A vector gives its length.
    function ReadValue(self): number
    --- Its value. A single axis is `x`.
    function ReadVector2(self): Vec2
    --- Whether it is pushed beyond half way.
    function IsPressed(self): boolean
    --- Whether it was pressed in this frame or, in `OnFixedUpdate`, since the last step.
    function WasPressedThisFrame(self): boolean
    --- Whether it was released in this frame or, in `OnFixedUpdate`, since the last step.
    function WasReleasedThisFrame(self): boolean
    --- Whether it was performed in this frame or, in `OnFixedUpdate`, since the last step.
    function WasPerformedThisFrame(self): boolean
    --- Calls a function or method with the action each time it is started, while the caller lasts.
    function OnStarted(self, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
    --- Calls a function or method with the action each time it is performed, while the caller lasts.
    function OnPerformed(self, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
    --- Calls a function or method with the action each time it is canceled, while the caller lasts.
    function OnCanceled(self, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
end

--- The level's physics. Queries are in the world, and see each write at once.
declare extern type Physics with
    --- In metres per second squared. Each level starts with its own.
    gravity: Vec3
    --- The names of the collision layers.
    layers: { string }
    --- Adds a layer that touches all others, unless it exists. There can be 32.
    function AddLayer(self, name: string): ()
    --- The first shape along a ray. A shape that it starts inside is passed over, and so are ladders and `verysoft` blocks.
    function Raycast(self, origin: (Vec3 | { x: number, y: number, z: number }), direction: Vec3, maxDistance: number, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { entity: Entity, collider: Collider, point: Vec3, normal: Vec3, distance: number, map: BlockMap?, cell: Vec3?, block: string? }?
    --- The first shape that a moving sphere runs into. `distance` is how far its middle got.
    function SphereCast(self, origin: (Vec3 | { x: number, y: number, z: number }), radius: number, direction: Vec3, maxDistance: number, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { entity: Entity, collider: Collider, point: Vec3, normal: Vec3, distance: number, map: BlockMap?, cell: Vec3?, block: string? }?
    --- The same with a box of these side lengths.
    function BoxCast(self, origin: (Vec3 | { x: number, y: number, z: number }), size: Vec3, direction: Vec3, maxDistance: number, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { entity: Entity, collider: Collider, point: Vec3, normal: Vec3, distance: number, map: BlockMap?, cell: Vec3?, block: string? }?
    --- The same with a capsule along Y.
    function CapsuleCast(self, origin: (Vec3 | { x: number, y: number, z: number }), radius: number, height: number, direction: Vec3, maxDistance: number, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { entity: Entity, collider: Collider, point: Vec3, normal: Vec3, distance: number, map: BlockMap?, cell: Vec3?, block: string? }?
    --- The entities with a shape in a sphere, oldest first.
    function OverlapSphere(self, center: (Vec3 | { x: number, y: number, z: number }), radius: number, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { Entity }
    --- The same in a box.
    function OverlapBox(self, center: (Vec3 | { x: number, y: number, z: number }), size: Vec3, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { Entity }
    --- The same in a capsule along Y.
    function OverlapCapsule(self, center: (Vec3 | { x: number, y: number, z: number }), radius: number, height: number, options: { layers: { string }?, exclude: any?, triggers: boolean?, rotation: Quat? }?): { Entity }
end

--- [Pathfinding](pathfinding.md) over static colliders. It sees each change at once.
declare extern type Nav with
    --- The start, the corners and the end of a way over the ground, or nil if none is found.
    function FindPath(self, from: (Vec3 | { x: number, y: number, z: number }), to: (Vec3 | { x: number, y: number, z: number }), options: { radius: number?, height: number?, stepHeight: number?, maxSlope: number? }?): { Vec3 }?
    --- The same, but one that falls short is `partial`, and ends as near as it got. Nil if `from` is far from any ground.
    function FindRoute(self, from: (Vec3 | { x: number, y: number, z: number }), to: (Vec3 | { x: number, y: number, z: number }), options: { radius: number?, height: number?, stepHeight: number?, maxSlope: number? }?): { points: { Vec3 }, precisePoints: { { x: number, y: number, z: number } }, length: number, partial: boolean }?
    --- The nearest place to stand, or nil if there is none within 12 radii to the side.
    function NearestPoint(self, point: (Vec3 | { x: number, y: number, z: number }), options: { radius: number?, height: number?, stepHeight: number?, maxSlope: number? }?): Vec3?
    --- Shows the mesh around a point as lines, in this frame and for `seconds`.
    function DrawMesh(self, around: (Vec3 | { x: number, y: number, z: number }), seconds: number?, options: { radius: number?, height: number?, stepHeight: number?, maxSlope: number? }?): ()
end

--- An entity's body. Vectors and points are in the world. [Physics](physics.md) has the rules.
declare extern type Body with
    --- Whose body it is.
    entity: Entity
    --- In metres a second. A kinematic body drifts on at what is written.
    velocity: Vec3
    --- In radians a second about each axis.
    angularVelocity: Vec3
    --- `"static"`, `"dynamic"` or `"kinematic"`.
    motion: string
    --- True takes it out of play, and its entity follows its parent. It resumes at rest.
    suspended: boolean
    --- In kilograms.
    mass: number
    --- Of two surfaces, the lower counts.
    friction: number
    --- The share of its speed that a bounce keeps. Of two surfaces, the higher counts.
    restitution: number
    --- How fast movement dies away, per second.
    linearDamping: number
    --- How fast spin dies away, per second.
    angularDamping: number
    --- Multiplies gravity.
    gravityScale: number
    --- Keeps it from passing through moving bodies. Static ones always stop it.
    continuous: boolean
    --- The world's axes that it cannot move along, as in `"xz"`.
    lockedPosition: string
    --- The world's axes that it cannot turn about.
    lockedRotation: string
    --- In its entity's space. Writing nil takes it from the shapes.
    centerOfMass: Vec3
    --- Whether it has come to rest, and so costs nothing.
    sleeping: boolean
    --- Its first collider's. Writing it sets them all.
    layer: string?
    --- Its first collider's. Writing it sets them all.
    mask: { string }
    --- A new list of its shapes.
    colliders: { Collider }
    --- A new list of the joints that it is an end of.
    joints: { Joint }
    --- Adds momentum at once, in newton seconds, at a point or else at the centre of mass.
    function ApplyImpulse(self, impulse: Vec3, point: (Vec3 | { x: number, y: number, z: number })?): ()
    --- Pushes for the next step, in newtons. For a steady push, call it in each `OnFixedUpdate`.
    function ApplyForce(self, force: Vec3, point: (Vec3 | { x: number, y: number, z: number })?): ()
    --- Adds spin at once, in newton metre seconds.
    function ApplyAngularImpulse(self, impulse: Vec3): ()
    --- Twists for the next step, in newton metres.
    function ApplyTorque(self, torque: Vec3): ()
    --- Puts it at a place in the world. Even a kinematic body then pushes and carries nothing.
    function Teleport(self, position: (Vec3 | { x: number, y: number, z: number }), rotation: Quat?): ()
    --- Joins it to another entity's body where both now stand, with a `"fixed"`, `"ball"`, `"hinge"`, `"slider"`, `"spring"`, `"distance"` or `"rope"` joint.
    function AddJoint(self, type: string, target: Entity, options: { pivot: Vec3?, axis: Vec3?, targetPivot: Vec3?, length: number?, min: number?, max: number?, stiffness: number?, damping: number?, motorSpeed: number?, motorMaxForce: number?, breakForce: number?, collision: boolean?, name: string? }?): Joint?
end

--- One shape of a body. Two shapes touch only when each one's mask has the other's layer.
declare extern type Collider with
    --- Whose body it belongs to.
    entity: Entity
    --- The `name` of its row.
    name: string?
    --- False once it is removed.
    valid: boolean
    --- Whether it only reports overlaps.
    isTrigger: boolean
    --- Nil for none. Writing it also sets `mask`, from the level's matrix.
    layer: string?
    --- The layers that it accepts. Writing nil accepts all, and an empty list nothing at all.
    mask: { string }
end

--- A joint between two bodies. Positions and speeds are of `entity` relative to `target`: in radians counter-clockwise about a hinge's axis, and otherwise in metres.
declare extern type Joint with
    --- False once it is broken, and then nothing else can be read.
    valid: boolean
    --- As `AddJoint` takes it, or `"custom"`.
    type: string
    --- The `name` of its row.
    name: string?
    --- Whose joint it is.
    entity: Entity
    --- The other end.
    target: Entity
    --- From where it was made. A hinge's is within ±π, and a rod's or rope's is from end to end.
    position: number
    --- How fast `position` changes.
    speed: number
    --- Whether its motor is on.
    motor: boolean
    --- The speed that the motor holds. 0 brakes.
    motorSpeed: number
    --- In newtons or newton metres.
    motorMaxForce: number
    --- Of a distance or rope joint.
    length: number
    --- The pull that breaks it, in newtons. 0 is unbreakable.
    breakForce: number
    --- Keeps `position` between them. With neither, it is free.
    function SetLimits(self, min: number?, max: number?): ()
    --- Turns the motor off, and pulls it to a position with a spring: of 100 and 10 by default, and none with 0 and 0.
    function DriveTo(self, position: number, stiffness: number?, damping: number?): ()
    --- Removes it, if it is not broken already. No hook runs.
    function Break(self): ()
end

--- An upright capsule that walks. It has a `body` too, for layers, impulses and `suspended`.
declare extern type Character with
    --- Whose character it is.
    entity: Entity
    --- How it really moved in the last step, or will after a `Jump`. Writing it throws the character.
    velocity: Vec3
    --- Whether it stands on something.
    grounded: boolean
    --- What it stands on.
    ground: Entity?
    --- Out of the surface that it stands on, or +Y in the air.
    groundNormal: Vec3
    --- The ladder block that it touched in the last step, the lowest if several.
    ladder: { map: BlockMap, cell: Vec3, name: string, theme: string, collider: string, softness: string, rx: number, ry: number, rz: number, entity: Entity? }?
    --- The middle of its capsule, in the world.
    center: Vec3
    --- The same in double precision.
    preciseCenter: { x: number, y: number, z: number }
    --- In metres in the world.
    radius: number
    --- In metres in the world. Its feet stay put, so lowering it is a crouch. It rises only as far as there is room.
    height: number
    --- The steepest slope that it stands on, in radians.
    maxSlope: number
    --- Its body's.
    mass: number
    --- Its body's. 0 lets it fly or climb.
    gravityScale: number
    --- The highest ledge that it walks onto.
    stepHeight: number
    --- The deepest drop that it follows without falling.
    snapDistance: number
    --- How hard it pushes dynamic bodies, in newtons.
    pushForce: number
    --- Walks at this velocity in the world until the next `Move`. Its `y` counts only with a `gravityScale` of 0.
    function Move(self, velocity: Vec3): ()
    --- Sets its upward speed, on the ground or not.
    function Jump(self, speed: number): ()
end

--- A [block map](block-maps.md). A cell is a `vec3` of whole numbers, as the map's file has them. In a pattern, `*` stands for any text.
declare extern type BlockMap with
    --- Whose map it is.
    entity: Entity
    --- Its file, from the project's folder.
    file: string?
    --- Its width, height and depth in cells, which grow as blocks are set beyond them.
    size: Vec3
    --- A new table of all at the top of its file but `data`.
    keys: { [string]: any }
    --- Whether `SPECIAL` blocks are drawn, as an editor wants.
    showsSpecial: boolean
    --- The block in a cell, or nil.
    function Get(self, cell: Vec3): { map: BlockMap, cell: Vec3, name: string, theme: string, collider: string, softness: string, rx: number, ry: number, rz: number, entity: Entity? }?
    --- Puts a block in a cell, in place of any other. `turns` is a table of quarter turns: `rx`, `ry` and `rz`. What `Get` gives will do.
    function Set(self, cell: Vec3, name: string, turns: { [string]: any }?): ()
    --- Empties a cell.
    function Clear(self, cell: Vec3): ()
    --- A new list of the cells whose block has that name, by x, then y, then z.
    function Find(self, pattern: string): { Vec3 }
    --- How many those are.
    function Count(self, pattern: string): number
    --- A sorted list of the names in its palettes and of those that it has held, or of the ones like a pattern.
    function Names(self, pattern: string?): { string }
    --- Sets a key at the top of its file to plain data, or with nil removes it.
    function SetKey(self, key: string, value: any??): ()
    --- The cell around a point of the world.
    function CellAt(self, point: (Vec3 | { x: number, y: number, z: number })): Vec3
    --- The middle of a cell, in the world.
    function CenterOf(self, cell: Vec3): Vec3
    --- The same in double precision.
    function PreciseCenterOf(self, cell: Vec3): { x: number, y: number, z: number }
    --- The rotation in the world of a block with those turns.
    function RotationOf(self, turns: { [string]: any }): Quat
    --- The first cell along a ray that holds any block, whatever its shape, after the one that it starts in. `before` is the cell that the ray came from.
    function Pick(self, origin: (Vec3 | { x: number, y: number, z: number }), direction: Vec3, maxDistance: number): { cell: Vec3, before: Vec3 }?
    --- Makes an entity that only looks like that block.
    function SpawnModel(self, name: string): Entity
    --- [Writes it](block-maps.md#saving) to its file, or to a path from the project's folder. Gives where it went.
    function Save(self, path: string?): string
end

--- A [terrain](terrain.md). `x` and `z` are in the world, and beyond its edge each query gives nil.
declare extern type Terrain with
    --- Whose terrain it is.
    entity: Entity
    --- Its sides and the height of white, before the entity's scale.
    size: Vec3
    --- The height of its surface in the world.
    function GetHeight(self, x: number, z: number): number?
    --- The normal of its surface in the world.
    function GetNormal(self, x: number, z: number): Vec3?
    --- The name of the layer that shows most.
    function GetLayer(self, x: number, z: number): string?
    --- A new list of where that foliage stands within a radius, at any height.
    function FindFoliage(self, name: string, center: Vec3, radius: number): { Vec3 }
end

--- A lens that looks along its entity's −Z. Pixels count from the window's top left corner.
declare extern type Camera with
    --- Whose camera it is.
    entity: Entity
    --- The vertical field of view, or nil if it is orthographic. Writing it makes it perspective.
    fov: number?
    --- The picture's height in metres, or nil if it is perspective. Writing it makes it orthographic.
    orthographicHeight: number?
    --- Nothing nearer is drawn.
    near: number
    --- Nothing farther is drawn.
    far: number
    --- It sees the meshes that share one of these 32 bits.
    layerMask: number
    --- Whether it draws what it sees over the active camera's picture.
    overlay: boolean
    --- The pixel that shows a point, or nil if that is behind it.
    function WorldToScreen(self, point: (Vec3 | { x: number, y: number, z: number })): Vec2?
    --- The ray that a pixel shows.
    function ScreenToRay(self, pixel: Vec2): { origin: Vec3, direction: Vec3, preciseOrigin: { x: number, y: number, z: number } }
end

--- A lamp, in Blender's units. It shines along its entity's −Z, and is off while that is hidden.
declare extern type Light with
    --- Whose lamp it is.
    entity: Entity
    --- "point", "sun", "spot" or "area".
    kind: string
    --- Linear.
    color: Color
    --- In watts, or for a sun in watts a square metre.
    energy: number
    --- Where its light is cut off; 0 is nowhere.
    range: number
    --- Its size, which softens its shadows. A sun's is an angle.
    radius: number
    --- Whether meshes block it.
    castsShadows: boolean
    --- A spot's full angle, in radians.
    angle: number
    --- The share of a spot's cone that fades.
    blend: number
    --- An area lamp's sides.
    size: Vec2
    --- Has a spot throw an image's alpha, or else its brightness, in place of its cone. Its angle is then the picture's height. With no file the cone is back.
    function SetMask(self, file: string?): ()
    --- The same with numbers from 0 to 1, row by row from the top.
    function SetMaskPixels(self, width: number, values: { number }): ()
end

--- One entity's surface. It reads as its mesh's first material, and a write changes all of its materials and no other entity's. Textures still multiply what is written.
declare extern type Material with
    --- Whose surface it is.
    entity: Entity
    --- Linear. An alpha below 1 makes it see-through.
    color: Color
    --- The light that it gives off, which may be over 1.
    emission: Color
    --- From 0 to 1.
    metallic: number
    --- From 0 to 1.
    roughness: number
    --- How much of the sun comes through from behind, as with a leaf.
    transmission: number
    --- An input of its [node material](node-materials.md), by the block's name.
    function GetInput(self, name: string): any
    --- Changes one, with no new compiling.
    function SetInput(self, name: string, value: any): ()
    --- Undoes all of these writes.
    function Reset(self): ()
end

--- The level's [settings](settings.md#scene) for its picture. Each level starts with its own.
declare extern type Graphics with
    --- A copy of a setting or a block, such as "fog.density", or nil while it is off.
    function Get(self, path: string): any
    --- Changes a setting, and turns on the blocks that it is in. A table changes only the keys that it has, true turns a block on, and false turns it off. Files are named as prefabs are.
    function Set(self, path: string, value: any?): ()
    --- Draws frozen shadows again.
    function RefreshShadows(self): ()
end

--- An entity's [clips](animation.md), and its ANIMATOR. A `layer` that is left out is 0.
declare extern type Animation with
    --- Whose it is.
    entity: Entity
    --- A new list of their names.
    clips: { string }
    --- The one that layer 0 plays, or has played to its end.
    clip: string?
    --- The seconds into that clip. Writing it seeks.
    time: number
    --- Multiplies the speed of all its clips.
    speed: number
    --- Holds its pose, its fades and its ANIMATOR.
    paused: boolean
    --- The id of the ANIMATOR's state.
    currentState: string?
    --- Plays a clip in place of its layer's. If the layer is playing it already, it goes on, so this may be called in every frame.
    function Play(self, clip: string, options: { loop: boolean?, speed: number?, from: number?, layer: number?, weight: number?, mask: Entity?, onDone: (string | ((...any) -> ...any) | ((...any) -> ()))? }?): ()
    --- The same, but it takes over gradually.
    function CrossFade(self, clip: string, seconds: number, options: { loop: boolean?, speed: number?, from: number?, layer: number?, weight: number?, mask: Entity?, onDone: (string | ((...any) -> ...any) | ((...any) -> ()))? }?): ()
    --- Ends a layer's clip, or with no `layer` all of them, at once or with a fade. What they moved goes back to rest.
    function Stop(self, seconds: number?, layer: number?): ()
    --- Puts a layer's clip at that time, with no events on the way.
    function Seek(self, seconds: number, layer: number?): ()
    --- Changes how much a layer's clip covers of the layers below, at once or over time.
    function SetWeight(self, layer: number, weight: number, seconds: number?): ()
    --- Whether any layer is still going with that clip, or with any.
    function IsPlaying(self, clip: string?): boolean
    --- In seconds.
    function GetDuration(self, clip: string): number
    --- Pauses this hook until the layer's clip ends, comes round or is replaced. Rhai has `onDone`.
    function Wait(self, layer: number?): ()
    --- Has `OnAnimationEvent` called each time that the clip passes that moment.
    function AddEvent(self, clip: string, seconds: number, name: string): ()
    --- Sets a parameter of the ANIMATOR.
    function SetFloat(self, name: string, value: number): ()
    --- The same.
    function SetInt(self, name: string, value: number): ()
    --- The same.
    function SetBool(self, name: string, value: boolean): ()
    --- Sets a trigger, until the ANIMATOR has next looked at it.
    function SetTrigger(self, name: string): ()
    --- A parameter's value.
    function GetFloat(self, name: string): number
    --- The same.
    function GetInt(self, name: string): number
    --- The same, also of a trigger.
    function GetBool(self, name: string): boolean
end

--- [Sounds](sound.md) that need no component, and the buses.
declare extern type Audio with
    --- `master`, `music`, `effects`, and each other that a sound has named.
    buses: { string }
    --- Plays a WAV, Ogg or MP3 file, named as a prefab is. It is heard everywhere unless it is given a place.
    function Play(self, file: string, options: { volume: number?, pitch: number?, loop: boolean?, bus: string?, position: (Vec3 | { x: number, y: number, z: number })?, entity: Entity?, maxDistance: number?, fade: number?, persist: boolean?, onDone: (string | ((...any) -> ...any) | ((...any) -> ()))? }?): Sound
    --- 1 unless it was set.
    function GetVolume(self, bus: string): number
    --- Multiplies the volume of all its sounds, in this and later levels. `master` has them all.
    function SetVolume(self, bus: string, volume: number): ()
end

--- An AUDIO component, or what `audio:Play` gives. Once that is gone, using it does nothing.
declare extern type Sound with
    --- Whether it is started, and neither paused nor over.
    playing: boolean
    --- The file's length in seconds.
    duration: number
    --- The seconds into the file. Writing it seeks.
    time: number
    --- 1 is the file's own.
    volume: number
    --- Multiplies its speed and pitch, up to 16.
    pitch: number
    --- Whether it starts over at its end.
    looping: boolean
    --- Whose volume it follows.
    bus: string
    --- Goes on if it is paused, and else starts from the beginning. It fades in over `seconds`.
    function Play(self, seconds: number?): ()
    --- Keeps its place.
    function Pause(self): ()
    --- Ends it, at once or after fading out.
    function Stop(self, seconds: number?): ()
    --- Changes `volume` gradually.
    function FadeTo(self, volume: number, seconds: number): ()
    --- Calls a function or method once, if it next plays to its end. It replaces what this behavior asked for before.
    function OnDone(self, what: (string | ((...any) -> ...any) | ((...any) -> ()))): ()
    --- Pauses this hook until it ends or is stopped.
    function Wait(self): ()
end

--- A PARTICLE component, or what `level:SpawnParticles` gives. Once that is gone, using it does nothing.
declare extern type Particles with
    --- Whether more particles are to come.
    emitting: boolean
    --- Whether it is emitting, or any of its particles may still live.
    alive: boolean
    --- Particles a second.
    rate: number
    --- How many it has been asked for so far, whether or not there was room.
    emitted: number
    --- Starts from the beginning, with its burst.
    function Play(self): ()
    --- Emits no more. Those that live go on.
    function Stop(self): ()
    --- Emits that many at once, even while it is stopped.
    function Burst(self, count: number): ()
    --- Removes those that live.
    function Clear(self): ()
end

--- An MSDF_TEXT component.
declare extern type Label with
    --- The words to show.
    text: string
    --- The height of an em, in metres.
    size: number
    --- The colour of the letters.
    color: Color
    --- Makes the letters bolder above 0 and thinner below.
    thickness: number
    --- Always faces the camera.
    billboard: boolean
    --- Keeps one size on screen at any distance.
    billboardScreenProjected: boolean
    --- Shows through whatever is in front.
    ignoreDepth: boolean
    --- The colour of the outline.
    strokeColor: Color
    --- How far the outline reaches into the letters.
    strokeInset: number
    --- How far the outline reaches out of the letters.
    strokeOutset: number
    --- How the lines are lined up.
    textAlign: string
    --- Where lines wrap, in font units; 0 is never.
    maxWidth: number
    --- Multiplies the distance between lines.
    lineHeight: number
    --- The room between letters, in font units.
    letterSpacing: number
end

--- A [WATER](water.md) component. Its fields have the units of a manifest.
declare extern type Water with
    --- Whose it is.
    entity: Entity
    --- Out to the horizon, or a rectangle about the entity.
    shape: string
    --- A lake's side along the entity's X, in metres.
    width: number
    --- Its other side, in metres.
    length: number
    --- How far down a lake reaches, in metres.
    depth: number
    --- From trough to crest of the larger waves, in metres.
    waveHeight: number
    --- From crest to crest of the longest, in metres.
    waveLength: number
    --- Where they go, in degrees to the left of the entity's −Z.
    waveDirection: number
    --- How far the smaller waves stray from that direction.
    waveSpread: number
    --- Sharpens the crests and widens the troughs.
    steepness: number
    --- Multiplies the speed that real waves have.
    waveSpeed: number
    --- How strongly ripples bend the light. They add no height.
    ripples: number
    --- Their size, in metres.
    rippleLength: number
    --- How fast they drift, in metres a second.
    rippleSpeed: number
    --- The colour of deep water.
    color: Color
    --- Tints what shows through it.
    shallowColor: Color
    --- About how far one sees through it, in metres.
    clarity: number
    --- Mirrors the level, or only the sky, at less cost.
    reflection: string
    --- How much the waves distort what lies below.
    refraction: number
    --- Water shallower than this has foam, in metres.
    shoreFoam: number
    --- How many of the crests have foam.
    crestFoam: number
    --- In kilograms a cubic metre.
    density: number
    --- The world's Y of the surface as it is drawn, or nil beside a lake.
    function GetHeight(self, x: number, z: number): number?
    --- The direction in which the waves face there, or nil beside a lake.
    function GetNormal(self, x: number, z: number): Vec3?
end

--- A [BUOYANCY](water.md) component. Its fields have the units of a manifest.
declare extern type Buoyancy with
    --- Whose it is.
    entity: Entity
    --- In kilograms a cubic metre; 0 is its mass over its colliders' volume.
    density: number
    --- How fast water stops it along its own X and Y, per second.
    drag: number
    --- The same along its Z. A boat has far less of this.
    forwardDrag: number
    --- How fast water stops its spin, per second.
    angularDrag: number
    --- The share of the body's volume that is under water.
    submerged: number
end

--- A [MIRROR](water.md) component. Its fields have the units of a manifest.
declare extern type Mirror with
    --- Whose it is.
    entity: Entity
    --- Multiplies the reflection.
    tint: Color
    --- Below 1, the mesh's own material shows through.
    strength: number
    --- The reflection's size, as a share of the picture's.
    resolution: number
    --- It reflects the level only as one of this many mirrors in a row.
    bounces: number
end

--- [Screens](gui.md) over the picture, and the language.
declare extern type Gui with
    --- The root of the topmost modal screen.
    modal: Control?
    --- Whether a click would go to a GUI, and not to the game.
    hovered: boolean
    --- How often the open screens have been laid out. It rises only when one changes.
    layoutCount: number
    --- What `tr` speaks: `"en"` at first. Writing it calls `OnLanguageChanged`.
    language: string
    --- Those that have a file in any `locale` folder.
    languages: { string }
    --- Opens a screen and gives its root. `content` is a control's table, a list of those, or a GUI file's name. It closes when the calling behavior ends.
    function Show(self, content: any, options: { modal: boolean?, pause: boolean?, closable: boolean?, maps: { InputMap }?, onClose: (string | ((...any) -> ...any) | ((...any) -> ()))? }?): Control
    --- The first control of that name on any screen, the topmost first.
    function Find(self, name: string): Control?
end

--- A part of a GUI. [Controls](gui-controls.md) says which types have which properties.
declare extern type Control with
    --- False once it is removed, or its screen is closed.
    valid: boolean
    --- Such as `"Button"`.
    type: string
    --- A root has none.
    parent: Control?
    --- A new list, the lowest first.
    children: { Control }
    --- Its top left corner as it is laid out, in the pixels of its screen.
    position: Vec2
    --- Its width and height in those pixels.
    size: Vec2
    --- Whether the keyboard and the pad work it. A root passes the focus to its first control.
    focused: boolean
    --- What scripts find it by.
    name: string
    --- Whether it and its children are shown and take up room.
    isVisible: boolean
    --- Whether it and its children can be operated.
    isEnabled: boolean
    --- Whether the pointer can land on it.
    isHitTestVisible: boolean
    --- Whether it keeps clicks from its parents and from the game.
    isPointerBlocker: boolean
    --- Its opacity and its children's, from 0 to 1.
    alpha: number
    --- Siblings with a higher one come later, and on top.
    zIndex: number
    --- Its width with its padding. `"auto"` fits the content.
    width: (number | string)
    --- Its height with its padding. `"auto"` fits the content.
    height: (number | string)
    --- How far right of its aligned place it lies.
    left: (number | string)
    --- How far below its aligned place it lies.
    top: (number | string)
    --- Its place across its parent.
    horizontalAlignment: string
    --- Its place down its parent.
    verticalAlignment: string
    --- Sets the padding of all four sides.
    padding: (number | string)
    --- The room kept free on the left.
    paddingLeft: (number | string)
    --- The room kept free on the right.
    paddingRight: (number | string)
    --- The room kept free at the top.
    paddingTop: (number | string)
    --- The room kept free at the bottom.
    paddingBottom: (number | string)
    --- Whether the padding lies inside its background, around the children.
    descendantsOnlyPadding: boolean
    --- Unless 0, one side is this many times the other.
    fixedRatio: number
    --- Whether `fixedRatio` gives the height from the width, or the reverse.
    fixedRatioMasterIsWidth: boolean
    --- Whether it is as wide as its widest child.
    adaptWidthToChildren: boolean
    --- Whether it is as high as its highest child.
    adaptHeightToChildren: boolean
    --- Its row in a Grid, from 0.
    row: number
    --- Its column in a Grid, from 0.
    column: number
    --- Its turn clockwise, in radians.
    rotation: number
    --- Its stretch across, after layout.
    scaleX: number
    --- Its stretch downwards, after layout.
    scaleY: number
    --- The pivot, as a share of the width.
    transformCenterX: number
    --- The pivot, as a share of the height.
    transformCenterY: number
    --- Whether children are cut to its shape.
    clipChildren: boolean
    --- Whether its text and children are cut to its rectangle.
    clipContent: boolean
    --- The colour of its text, border or mark. Children inherit it.
    color: (Color | string)
    --- The colour that fills it.
    background: (Color | string)
    --- Its background while it is disabled.
    disabledColor: (Color | string)
    --- The width of its border, in pixels.
    thickness: number
    --- The colour of its border or its thumb's, in place of `color`.
    borderColor: (Color | string)
    --- Sets the radius of all four corners, in pixels.
    cornerRadius: number
    --- The radius of the top left corner.
    cornerRadiusX: number
    --- The radius of the top right corner.
    cornerRadiusY: number
    --- The radius of the bottom right corner.
    cornerRadiusZ: number
    --- The radius of the bottom left corner.
    cornerRadiusW: number
    --- The share of the outline that is drawn, clockwise from the right.
    arc: number
    --- Names or paths of fonts, with commas between. Children inherit it.
    fontFamily: string
    --- The size of text. Children inherit it.
    fontSize: (number | string)
    --- The weight of text. Children inherit it.
    fontWeight: string
    --- The slant of text. Children inherit it.
    fontStyle: string
    --- Its words or its label, always as plain text.
    text: string
    --- What becomes of a line that is too long.
    textWrapping: string
    --- The place of each line across it.
    textHorizontalAlignment: string
    --- The place of the lines down it.
    textVerticalAlignment: string
    --- Whether its height fits the text, and its width too if the text does not wrap.
    resizeToFit: boolean
    --- Whether `resizeToFit` narrows it to wrapped text too.
    forceResizeWidth: boolean
    --- The extra room between lines.
    lineSpacing: (number | string)
    --- The width of a line along the letters' edges; half shows.
    outlineWidth: number
    --- The colour of the letters' outline.
    outlineColor: (Color | string)
    --- How far right the text's shadow lies, in pixels.
    shadowOffsetX: number
    --- How far down the text's shadow lies, in pixels.
    shadowOffsetY: number
    --- The colour of the text's shadow.
    shadowColor: (Color | string)
    --- Whether a line runs under the text.
    underline: boolean
    --- Whether a line runs through the text.
    lineThrough: boolean
    --- The path of a PNG, JPEG or WebP file.
    source: string
    --- How the picture fills it.
    stretch: string
    --- Whether it takes the size of the whole picture.
    autoScale: boolean
    --- The left of the part of the picture that is shown.
    sourceLeft: number
    --- The top of the part that is shown.
    sourceTop: number
    --- The width of the part that is shown; 0 for all.
    sourceWidth: number
    --- The height of the part that is shown; 0 for all.
    sourceHeight: number
    --- The cell of a sprite sheet that is shown, from 0; -1 for none.
    cellId: number
    --- The width of a sprite sheet's cells.
    cellWidth: number
    --- The height of a sprite sheet's cells.
    cellHeight: number
    --- Where a nine-patch's middle starts, from the left.
    sliceLeft: number
    --- Where a nine-patch's middle ends, from the left.
    sliceRight: number
    --- Where a nine-patch's middle starts, from the top.
    sliceTop: number
    --- Where a nine-patch's middle ends, from the top.
    sliceBottom: number
    --- Its start, from its parent's left.
    x1: (number | string)
    --- Its start, from its parent's top.
    y1: (number | string)
    --- Its end, from its parent's left.
    x2: (number | string)
    --- Its end, from its parent's top.
    y2: (number | string)
    --- Its width, in pixels.
    lineWidth: number
    --- The lengths of its dashes and gaps, in turn.
    dash: { (number | string) }
    --- The lowest value.
    minimum: number
    --- The highest value.
    maximum: number
    --- Its value, kept between `minimum` and `maximum`.
    value: number
    --- Unless 0, the user can choose only its multiples.
    step: number
    --- Whether the thumb is drawn.
    displayThumb: boolean
    --- Whether the bar is coloured up to the value.
    displayValueBar: boolean
    --- Whether the thumb is round.
    isThumbCircle: boolean
    --- Whether the thumb stays within the bar's ends.
    isThumbClamped: boolean
    --- The thumb's size along the bar.
    thumbWidth: (number | string)
    --- The thumb's colour, in place of `color`.
    thumbColor: (Color | string)
    --- The room on each side of the bar.
    barOffset: (number | string)
    --- Whether it runs up and down.
    isVertical: boolean
    --- Whether it is on.
    isChecked: boolean
    --- The share of the box that its mark fills.
    checkSizeRatio: number
    --- Checking it unchecks the others of this group.
    group: string
    --- What it shows while it is empty.
    placeholderText: string
    --- The placeholder's colour.
    placeholderColor: (Color | string)
    --- Its background while it is typed in.
    focusedBackground: (Color | string)
    --- The room on each side of the text.
    margin: (number | string)
    --- The room between children or cells, in pixels.
    spacing: number
    --- The rows' heights. Percentages share what pixels leave. With none, equal rows are made as needed.
    rows: { (number | string) }
    --- The columns' widths, as for `rows`.
    columns: { (number | string) }
    --- The width of the scroll bars, in pixels.
    barSize: number
    --- The colour of the bars' thumbs.
    barColor: (Color | string)
    --- The colour behind the bars' thumbs.
    barBackground: (Color | string)
    --- How far right it is scrolled, from 0 to 1.
    horizontalScroll: number
    --- How far down it is scrolled, from 0 to 1.
    verticalScroll: number
    --- The first control of that name, of it and all below it.
    function Find(self, name: string): Control?
    --- Adds a child from a table such as `{type = "Button", text = "Play", onClick = "Start"}`.
    function Add(self, control: any): Control
    --- Writes each of a table's properties.
    function Set(self, properties: any): ()
    --- Calls a function or method with the control at each such [event](gui.md#events), while the calling behavior lasts.
    function On(self, event: string, what: (string | ((...any) -> ...any) | ((...any) -> ()))): Timer
    --- Removes it and all below it. A root is only emptied.
    function Remove(self): ()
    --- Closes the screen that it is on. A component's is only made invisible.
    function Close(self): ()
end

--- Plays the game from a [test](testing.md), and checks what comes of it. Only `moonlet test` can.
declare extern type Test with
    --- Enters a level at once, as `level:Load` names it, or else the project's first.
    function Load(self, path: string?): ()
    --- Plays that many frames of 1/60 s, or one.
    function Step(self, frames: number?): ()
    --- Holds a key or button down from the next frame on.
    function Press(self, control: string): ()
    --- Lets go of it in the next frame.
    function Release(self, control: string): ()
    --- Plays one frame with it down, and lets go of it in the next.
    function Tap(self, control: string): ()
    --- Moves the mouse in the next frame, by pixels right and up.
    function MoveMouse(self, motion: Vec2): ()
    --- Plays one frame with the left button down on the middle of a control of a full screen, and one with it up.
    function Click(self, control: Control): ()
    --- Puts the pointer there in the next frame.
    function Point(self, pixel: Vec2): ()
    --- Types into the focused InputText in the next frame.
    function Type(self, text: string): ()
    --- Fails unless they are the same. Lists and tables are compared by what they hold.
    function Equal(self, actual: any?, expected: any?, message: string?): ()
    --- The same, but numbers, and distances and angles between values, may be off by `tolerance`, or else by 0.0001.
    function Near(self, actual: any?, expected: any?, tolerance: number?, message: string?): ()
    --- Fails if it is false or nil.
    function True(self, condition: any?, message: string?): ()
    --- From now on, fails at the first frame that differs from the test's [recording](replays.md#from-a-recording-to-a-test).
    function MatchRecording(self): ()
    --- Fails.
    function Fail(self, message: string): ()
    --- Lets one later error of the game pass, whose message holds these words. The test fails if none comes.
    function ExpectError(self, words: string): ()
end

--- A point or direction in single precision: +Y is up and −Z forward. In Lua it is Luau's own `vector`.
declare extern type Vec3 with
    x: number
    y: number
    z: number
    --- A copy with another `x`.
    function WithX(self, x: number): Vec3
    --- A copy with another `y`.
    function WithY(self, y: number): Vec3
    --- Its length.
    function Length(self): number
    --- Its length, squared.
    function LengthSquared(self): number
    --- The same direction at length 1. Zero stays zero.
    function Normalized(self): Vec3
    --- The same direction, no longer than `most`.
    function ClampLength(self, most: number): Vec3
    --- The dot product.
    function Dot(self, other: Vec3): number
    --- The distance between two points.
    function Distance(self, other: Vec3): number
    --- Itself at 0, and `other` at 1.
    function Lerp(self, other: Vec3, share: number): Vec3
    --- At most `step` nearer to `other`.
    function MoveTowards(self, other: Vec3, step: number): Vec3
    --- Its part along `onto`.
    function Project(self, onto: Vec3): Vec3
    --- As it bounces off a surface.
    function Reflect(self, normal: Vec3): Vec3
    --- The lesser of each component.
    function Min(self, other: Vec3): Vec3
    --- The greater of each component.
    function Max(self, other: Vec3): Vec3
    --- Each component without its sign.
    function Abs(self): Vec3
    --- Each component rounded down.
    function Floor(self): Vec3
    --- A copy with another `z`.
    function WithZ(self, z: number): Vec3
    --- The right-handed cross product.
    function Cross(self, other: Vec3): Vec3
    --- The radians between two directions.
    function Angle(self, other: Vec3): number
    --- As `Lerp`, but along an arc.
    function Slerp(self, other: Vec3, share: number): Vec3
    function __add(self, other: Vec3): Vec3
    function __sub(self, other: Vec3): Vec3
    function __unm(self): Vec3
    function __mul(self, other: Vec3): Vec3
    function __mul(self, other: number): Vec3
    function __div(self, other: Vec3): Vec3
    function __div(self, other: number): Vec3
end

--- A point or direction in a plane.
declare extern type Vec2 with
    x: number
    y: number
    --- A copy with another `x`.
    function WithX(self, x: number): Vec2
    --- A copy with another `y`.
    function WithY(self, y: number): Vec2
    --- Its length.
    function Length(self): number
    --- Its length, squared.
    function LengthSquared(self): number
    --- The same direction at length 1. Zero stays zero.
    function Normalized(self): Vec2
    --- The same direction, no longer than `most`.
    function ClampLength(self, most: number): Vec2
    --- The dot product.
    function Dot(self, other: Vec2): number
    --- The distance between two points.
    function Distance(self, other: Vec2): number
    --- Itself at 0, and `other` at 1.
    function Lerp(self, other: Vec2, share: number): Vec2
    --- At most `step` nearer to `other`.
    function MoveTowards(self, other: Vec2, step: number): Vec2
    --- Its part along `onto`.
    function Project(self, onto: Vec2): Vec2
    --- As it bounces off a surface.
    function Reflect(self, normal: Vec2): Vec2
    --- The lesser of each component.
    function Min(self, other: Vec2): Vec2
    --- The greater of each component.
    function Max(self, other: Vec2): Vec2
    --- Each component without its sign.
    function Abs(self): Vec2
    --- Each component rounded down.
    function Floor(self): Vec2
    --- Positive when `other` is counter-clockwise from it.
    function Cross(self, other: Vec2): number
    --- The radians between two directions.
    function Angle(self, other: Vec2): number
    --- Turned counter-clockwise by `angle` radians.
    function Rotated(self, angle: number): Vec2
    function __add(self, other: Vec2): Vec2
    function __sub(self, other: Vec2): Vec2
    function __unm(self): Vec2
    function __mul(self, other: Vec2): Vec2
    function __mul(self, other: number): Vec2
    function __div(self, other: Vec2): Vec2
    function __div(self, other: number): Vec2
end

--- A rotation. `a * b` turns by `b` and then by `a`, and `a * v` turns a `vec3`.
declare extern type Quat with
    x: number
    y: number
    z: number
    w: number
    --- What it turns about.
    axis: Vec3
    --- How far it turns, from 0 to π.
    angle: number
    --- Pitch, yaw and roll, as `x`, `y` and `z`.
    function ToEuler(self): Vec3
    --- The turn that undoes it.
    function Inverse(self): Quat
    --- The same rotation at length 1.
    function Normalized(self): Quat
    --- The dot product.
    function Dot(self, other: Quat): number
    --- The radians between two rotations.
    function Angle(self, other: Quat): number
    --- Itself at 0 and `other` at 1, by the shorter way at an even pace.
    function Slerp(self, other: Quat, share: number): Quat
    --- At most `angle` radians nearer to `other`.
    function RotateTowards(self, other: Quat, angle: number): Quat
    function __mul(self, other: Quat): Quat
    function __mul(self, other: Vec3): Vec3
end

--- A colour in linear light, as Blender stores it. Only `*` by a colour changes alpha.
declare extern type Color with
    r: number
    g: number
    b: number
    a: number
    --- A copy with another `a`.
    function WithAlpha(self, a: number): Color
    --- Itself at 0, and `other` at 1.
    function Lerp(self, other: Color, share: number): Color
    --- As sRGB, with alpha unless it is opaque.
    function ToHex(self): string
    function __add(self, other: Color): Color
    function __sub(self, other: Color): Color
    function __mul(self, other: Color): Color
    function __mul(self, other: number): Color
    function __div(self, other: number): Color
end

--- The running level.
declare level: Level

--- The game's clock. It runs on across levels, and goes back with a loaded save.
declare time: Time

--- The game as a whole.
declare game: Game

--- The [mods](mods.md) that are running.
declare mods: Mods

--- Named events, which the game and every mod can send and hear.
declare events: Events

--- What the calling mod or game declares under `[settings]`. Changes outlive the run. The game may name a mod as `owner`.
declare settings: Settings

--- Values that outlive the run. The game and each mod have a store of their own, of up to 1 MB.
declare store: Store

--- The [saves](saves.md) that there are. The game and each mod have slots of their own.
declare saves: Saves

--- The devices themselves. [Input](input.md) lists the controls' names.
declare input: Input

--- The level's physics. Queries are in the world, and see each write at once.
declare physics: Physics

--- [Pathfinding](pathfinding.md) over static colliders. It sees each change at once.
declare nav: Nav

--- The level's [settings](settings.md#scene) for its picture. Each level starts with its own.
declare graphics: Graphics

--- [Sounds](sound.md) that need no component, and the buses.
declare audio: Audio

--- [Screens](gui.md) over the picture, and the language.
declare gui: Gui

--- [Translated](gui.md#languages) text.
declare tr: ((key: string, args: any?, fallback: string?) -> string) & {
}

--- Plays the game from a [test](testing.md), and checks what comes of it. Only `moonlet test` can.
declare test: Test

--- A point or direction in single precision: +Y is up and −Z forward. In Lua it is Luau's own `vector`.
declare vec3: ((x: number, y: number, z: number) -> Vec3) & {
    zero: Vec3,
    one: Vec3,
    right: Vec3,
    left: Vec3,
    up: Vec3,
    down: Vec3,
    forward: Vec3,
    back: Vec3,
    --- A copy with another `x`.
    WithX: (self: Vec3, x: number) -> Vec3,
    --- A copy with another `y`.
    WithY: (self: Vec3, y: number) -> Vec3,
    --- Its length.
    Length: (self: Vec3) -> number,
    --- Its length, squared.
    LengthSquared: (self: Vec3) -> number,
    --- The same direction at length 1. Zero stays zero.
    Normalized: (self: Vec3) -> Vec3,
    --- The same direction, no longer than `most`.
    ClampLength: (self: Vec3, most: number) -> Vec3,
    --- The dot product.
    Dot: (self: Vec3, other: Vec3) -> number,
    --- The distance between two points.
    Distance: (self: Vec3, other: Vec3) -> number,
    --- Itself at 0, and `other` at 1.
    Lerp: (self: Vec3, other: Vec3, share: number) -> Vec3,
    --- At most `step` nearer to `other`.
    MoveTowards: (self: Vec3, other: Vec3, step: number) -> Vec3,
    --- Its part along `onto`.
    Project: (self: Vec3, onto: Vec3) -> Vec3,
    --- As it bounces off a surface.
    Reflect: (self: Vec3, normal: Vec3) -> Vec3,
    --- The lesser of each component.
    Min: (self: Vec3, other: Vec3) -> Vec3,
    --- The greater of each component.
    Max: (self: Vec3, other: Vec3) -> Vec3,
    --- Each component without its sign.
    Abs: (self: Vec3) -> Vec3,
    --- Each component rounded down.
    Floor: (self: Vec3) -> Vec3,
    --- A copy with another `z`.
    WithZ: (self: Vec3, z: number) -> Vec3,
    --- The right-handed cross product.
    Cross: (self: Vec3, other: Vec3) -> Vec3,
    --- The radians between two directions.
    Angle: (self: Vec3, other: Vec3) -> number,
    --- As `Lerp`, but along an arc.
    Slerp: (self: Vec3, other: Vec3, share: number) -> Vec3,
}

--- A point or direction in a plane.
declare vec2: ((x: number, y: number) -> Vec2) & {
    zero: Vec2,
    one: Vec2,
    right: Vec2,
    left: Vec2,
    up: Vec2,
    down: Vec2,
    --- A copy with another `x`.
    WithX: (self: Vec2, x: number) -> Vec2,
    --- A copy with another `y`.
    WithY: (self: Vec2, y: number) -> Vec2,
    --- Its length.
    Length: (self: Vec2) -> number,
    --- Its length, squared.
    LengthSquared: (self: Vec2) -> number,
    --- The same direction at length 1. Zero stays zero.
    Normalized: (self: Vec2) -> Vec2,
    --- The same direction, no longer than `most`.
    ClampLength: (self: Vec2, most: number) -> Vec2,
    --- The dot product.
    Dot: (self: Vec2, other: Vec2) -> number,
    --- The distance between two points.
    Distance: (self: Vec2, other: Vec2) -> number,
    --- Itself at 0, and `other` at 1.
    Lerp: (self: Vec2, other: Vec2, share: number) -> Vec2,
    --- At most `step` nearer to `other`.
    MoveTowards: (self: Vec2, other: Vec2, step: number) -> Vec2,
    --- Its part along `onto`.
    Project: (self: Vec2, onto: Vec2) -> Vec2,
    --- As it bounces off a surface.
    Reflect: (self: Vec2, normal: Vec2) -> Vec2,
    --- The lesser of each component.
    Min: (self: Vec2, other: Vec2) -> Vec2,
    --- The greater of each component.
    Max: (self: Vec2, other: Vec2) -> Vec2,
    --- Each component without its sign.
    Abs: (self: Vec2) -> Vec2,
    --- Each component rounded down.
    Floor: (self: Vec2) -> Vec2,
    --- Positive when `other` is counter-clockwise from it.
    Cross: (self: Vec2, other: Vec2) -> number,
    --- The radians between two directions.
    Angle: (self: Vec2, other: Vec2) -> number,
    --- Turned counter-clockwise by `angle` radians.
    Rotated: (self: Vec2, angle: number) -> Vec2,
}

--- A rotation. `a * b` turns by `b` and then by `a`, and `a * v` turns a `vec3`.
declare quat: ((x: number, y: number, z: number, w: number) -> Quat) & {
    identity: Quat,
    --- `angle` radians, counter-clockwise about `axis`.
    FromAxisAngle: (axis: Vec3, angle: number) -> Quat,
    --- Radians about X, Y and Z. Roll is applied first, then pitch, then yaw.
    FromEuler: (pitch: number, yaw: number, roll: number) -> Quat,
    --- The shortest turn from one direction to another.
    FromTo: (from: Vec3, to: Vec3) -> Quat,
    --- Turns −Z to `forward`. `up` is +Y by default.
    LookRotation: (forward: Vec3, up: Vec3?) -> Quat,
    --- Pitch, yaw and roll, as `x`, `y` and `z`.
    ToEuler: (self: Quat) -> Vec3,
    --- The turn that undoes it.
    Inverse: (self: Quat) -> Quat,
    --- The same rotation at length 1.
    Normalized: (self: Quat) -> Quat,
    --- The dot product.
    Dot: (self: Quat, other: Quat) -> number,
    --- The radians between two rotations.
    Angle: (self: Quat, other: Quat) -> number,
    --- Itself at 0 and `other` at 1, by the shorter way at an even pace.
    Slerp: (self: Quat, other: Quat, share: number) -> Quat,
    --- At most `angle` radians nearer to `other`.
    RotateTowards: (self: Quat, other: Quat, angle: number) -> Quat,
}

--- A colour in linear light, as Blender stores it. Only `*` by a colour changes alpha.
declare color: ((r: number, g: number, b: number, a: number?) -> Color) & {
    white: Color,
    black: Color,
    red: Color,
    green: Color,
    blue: Color,
    --- From sRGB, as in `"#ff8000"` or `"#ff800080"`.
    FromHex: (code: string) -> Color,
    --- From three shares between 0 and 1, in linear light.
    FromHsv: (hue: number, saturation: number, value: number) -> Color,
    --- A copy with another `a`.
    WithAlpha: (self: Color, a: number) -> Color,
    --- Itself at 0, and `other` at 1.
    Lerp: (self: Color, other: Color, share: number) -> Color,
    --- As sRGB, with alpha unless it is opaque.
    ToHex: (self: Color) -> string,
}

--- Numbers. In Lua these stand beside the rest of Luau's `math`.
declare math: typeof(math) & {
    --- `from`, at most `step` nearer to `to`.
    MoveTowards: (from: number, to: number, step: number) -> number,
}

--- Easing curves. Each takes a share from 0 to 1, and gives it bent.
declare ease: {
    linear: (share: number) -> number,
    inSine: (share: number) -> number,
    outSine: (share: number) -> number,
    inOutSine: (share: number) -> number,
    inQuad: (share: number) -> number,
    outQuad: (share: number) -> number,
    inOutQuad: (share: number) -> number,
    inCubic: (share: number) -> number,
    outCubic: (share: number) -> number,
    inOutCubic: (share: number) -> number,
    inQuart: (share: number) -> number,
    outQuart: (share: number) -> number,
    inOutQuart: (share: number) -> number,
    inQuint: (share: number) -> number,
    outQuint: (share: number) -> number,
    inOutQuint: (share: number) -> number,
    inExpo: (share: number) -> number,
    outExpo: (share: number) -> number,
    inOutExpo: (share: number) -> number,
    inCirc: (share: number) -> number,
    outCirc: (share: number) -> number,
    inOutCirc: (share: number) -> number,
    inBack: (share: number) -> number,
    outBack: (share: number) -> number,
    inOutBack: (share: number) -> number,
    inElastic: (share: number) -> number,
    outElastic: (share: number) -> number,
    inOutElastic: (share: number) -> number,
    inBounce: (share: number) -> number,
    outBounce: (share: number) -> number,
    inOutBounce: (share: number) -> number,
}

--- Sums on [precise points](large-worlds.md): tables of `x`, `y` and `z`. A `vec3` serves as one too.
declare precise: {
    --- The point that is `offset` away.
    Add: (point: (Vec3 | { x: number, y: number, z: number }), offset: Vec3) -> { x: number, y: number, z: number },
    --- The vector from one point to another.
    Offset: (from: (Vec3 | { x: number, y: number, z: number }), to: (Vec3 | { x: number, y: number, z: number })) -> Vec3,
    --- In metres.
    Distance: (from: (Vec3 | { x: number, y: number, z: number }), to: (Vec3 | { x: number, y: number, z: number })) -> number,
    --- The point that share of the way along.
    Lerp: (from: (Vec3 | { x: number, y: number, z: number }), to: (Vec3 | { x: number, y: number, z: number }), share: number) -> { x: number, y: number, z: number },
}

--- The functions that a game [written in Rust](embedding.md) adds. Moonlet has none here.
declare native: {
}
