//! Starts and advances the entities' animations.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use moonlet_level::{Data, Text};

use super::{BehaviorId, Ending, Simulation};
use crate::animation::{Happening, Machine, Mixer, block_of, is_self_directed};
use crate::check::check_clips;
use crate::value::fault;
use crate::{Action, Animation, Entity, Fault, Fields, Hook, PlayOptions, Value, World};

#[derive(Default)]
pub(super) struct Animations {
    pub(super) all: BTreeMap<Entity, Animation>,
    /// Whose animation each entity that has asked was given.
    holders: BTreeMap<Entity, Entity>,
    /// Those that go in this frame's fixed steps.
    physical: Vec<Entity>,
    mixer: Mixer,
    /// What `--clip` names.
    preview: Option<Text>,
}

impl Simulation {
    /// The entity whose animation stands for this one's: itself, or the rig below it. None if it has no clips.
    pub fn animation_holder(&self, entity: Entity) -> Result<Option<Entity>, Fault> {
        let (world, animations) = (self.world(), &mut *self.animations.borrow_mut());
        world.info(entity)?;
        if let Some(&known) = animations.holders.get(&entity).filter(|it| world.contains(**it)) {
            return Ok(Some(known));
        }
        let holder = holder_below(&world, entity);
        if let Entry::Vacant(place) = animations.all.entry(holder) {
            let animation = self.unmetered(|| Animation::new(&world, holder));
            if animation.clips().next().is_none() {
                return Ok(None);
            }
            place.insert(animation);
        }
        animations.holders.insert(entity, holder);
        Ok(Some(holder))
    }

    /// Runs `work` on a holder's animation.
    pub fn animation<T>(
        &self,
        holder: Entity,
        work: impl FnOnce(&mut Animation) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.world().info(holder)?;
        let animations = &mut *self.animations.borrow_mut();
        work(
            animations
                .all
                .get_mut(&holder)
                .ok_or_else(|| fault("bad-argument", "this entity no longer has clips"))?,
        )
    }

    /// Plays a clip. `on_done` is done if it gets to its end.
    pub fn play_clip(
        &self,
        holder: Entity,
        clip: &str,
        options: &PlayOptions,
        on_done: Option<(BehaviorId, Action)>,
    ) -> Result<(), Fault> {
        let fresh = self.next_id();
        let id = self.animation(holder, |it| Ok(it.play(&self.world(), (fresh, it.find(clip)?), options)))?;
        if id == fresh && options.layer == 0 {
            self.end_autoplay_below(holder);
        }
        on_done.map_or(Ok(()), |(owner, action)| self.await_ending(owner, (id, Ending::Finished), action))
    }

    /// Does `action` when a layer's clip ends, comes round or is stopped. With none going, that is in the next frame.
    pub fn await_clip(
        &self,
        owner: BehaviorId,
        holder: Entity,
        layer: u8,
        action: Action,
    ) -> Result<(), Fault> {
        match self
            .animation(holder, |it| Ok(it.current(layer).filter(|it| !it.has_finished).map(|it| it.id)))?
        {
            Some(id) => self.await_ending(owner, (id, Ending::Any), action),
            None => self.after(owner, 0.0, crate::TimeBase::Unscaled, action).map(drop),
        }
    }

    /// Has every top entity that has this clip loop it, in each level.
    pub fn preview_clip(&self, clip: &str) {
        self.animations.borrow_mut().preview = Some(clip.into());
    }

    pub(super) fn start_preview(&self, entities: &[Entity]) {
        let Some(clip) = self.animations.borrow().preview.clone() else { return };
        let tops =
            entities.iter().filter(|&&it| self.world().info(it).is_ok_and(|info| info.parent.is_none()));
        let options = PlayOptions { loops: true, ..Default::default() };
        let play = |&top| Some(self.play_clip(self.animation_holder(top).ok()??, &clip, &options, None));
        let none = || Err(fault("unknown-clip", format!("there is no clip \"{clip}\", nor any other")));
        if let Err(problem) = tops.filter_map(play).reduce(Result::or).unwrap_or_else(none) {
            self.report(problem.in_file(self.level().file()));
        }
    }

    /// Starts what the entity's `animation` block or ANIMATOR asks for, if that is new.
    pub(super) fn follow_animation(&self, entity: Entity) {
        let (world, mut animations) = (self.world(), self.animations.borrow_mut());
        let Ok(info) = world.info(entity) else { return };
        let (block, row) = (block_of(info).unwrap_or(&Data::Nil), info.rows("ANIMATOR").next());
        if row.is_none() && !block.flag("autoPlay") && !animations.all.contains_key(&entity) {
            return;
        }
        let animation = animations.all.entry(entity).or_insert_with(|| Animation::new(&world, entity));
        let is_same = animation.machine.as_ref().map(|it| &it.row) == row.map(|row| &row.fields);
        let has_new_block = std::mem::replace(&mut animation.block, block.clone()) != *block;
        if !is_same {
            animation.machine = row.map(|row| Machine::new(&row.fields, animation.machine.as_ref()));
            self.play_state(&world, animation, 0.0, None);
        }
        if row.is_none() && (has_new_block || !is_same) {
            self.autoplay(&world, animation);
        }
        let mut problems = Vec::new();
        check_clips(info, animation, &mut problems);
        drop((world, animations));
        if !is_same {
            self.end_autoplay_below(entity);
        }
        self.report_where_known(problems);
    }

    fn autoplay(&self, world: &World, animation: &mut Animation) {
        let (block, clips) = (&animation.block, &animation.binding.clips);
        let wanted = block.text("clip");
        let clip =
            animation.binding.index_of(wanted).or(clips.iter().position(|clip| clip.name.contains(wanted)));
        if block.flag("autoPlay") && !clips.is_empty() {
            let options =
                PlayOptions { loops: block.flag("loop"), speed: block.number("speed"), ..Default::default() };
            animation.autoplay = Some(animation.play(world, (self.next_id(), clip.unwrap_or(0)), &options));
        } else if animation
            .autoplay
            .take()
            .is_some_and(|id| animation.current(0).is_some_and(|it| it.id == id))
        {
            animation.stop(Some(0), 0.0);
        }
    }

    fn play_state(&self, world: &World, animation: &mut Animation, fade: f64, from: Option<f64>) {
        let state = animation.machine.as_ref().and_then(Machine::state);
        match state.and_then(|state| Some((state, animation.binding.index_of(state.text("clip"))?))) {
            Some((state, clip)) => {
                let (loops, speed) = (state.flag("loop"), state.number("speed"));
                let from = from.map(|start| if speed < 0.0 { f64::MAX } else { start });
                animation.play(
                    world,
                    (self.next_id(), clip),
                    &PlayOptions { loops, speed, fade, from, ..Default::default() },
                );
            }
            None => animation.stop(Some(0), fade),
        }
    }

    /// What is below it would otherwise write over its clips.
    fn end_autoplay_below(&self, holder: Entity) {
        let (world, animations) = (self.world(), &mut *self.animations.borrow_mut());
        for below in world.subtree(holder).into_iter().skip(1) {
            animations.all.get_mut(&below).into_iter().for_each(Animation::yield_autoplay);
        }
    }

    /// For after a level was exported again.
    pub(super) fn rebind_animations(&self, entities: &[Entity]) {
        let (world, mut animations) = (self.world(), self.animations.borrow_mut());
        animations.holders.clear();
        animations.all.iter_mut().for_each(|(&entity, animation)| animation.bind(&world, entity));
        drop((world, animations));
        entities.iter().for_each(|&entity| self.follow_animation(entity));
    }

    pub(super) fn tell_animator(&self, entity: Entity, message: &Value) {
        if let Some(animation) = self.animations.borrow_mut().all.get_mut(&entity) {
            animation
                .machine
                .iter_mut()
                .zip(message.as_text())
                .for_each(|(machine, message)| machine.hear(message));
        }
    }

    /// Runs the state machines, and advances all that moves no body.
    pub(super) fn animate(&self, dt: f64) {
        let mut due = Vec::new();
        {
            let (world, input) = (self.world(), self.input());
            let Animations { all, physical, holders, .. } = &mut *self.animations.borrow_mut();
            physical.clear();
            holders.retain(|entity, _| world.contains(*entity));
            for (&entity, animation) in all {
                if !world.contains(entity) {
                    animation.stop(None, 0.0);
                } else if !world.is_active(entity) {
                    continue;
                }
                let has_finished = animation.current(0).is_none_or(|playback| playback.has_finished);
                let machine = animation
                    .machine
                    .as_mut()
                    .filter(|_| dt > 0.0 && !animation.is_paused && world.contains(entity));
                if let Some(fade) = machine.and_then(|machine| machine.update(dt, has_finished, &input)) {
                    self.play_state(&world, animation, fade, Some(0.0));
                }
                if animation.is_busy() || !animation.happenings.is_empty() {
                    if dt > 0.0 && animation.is_physical(&world) {
                        physical.push(entity)
                    } else {
                        due.push(entity)
                    }
                }
            }
        }
        self.advance_animations(&due, dt);
    }

    pub(super) fn animate_bodies(&self) {
        let due = self.animations.borrow().physical.clone();
        self.advance_animations(&due, crate::FIXED_STEP);
    }

    /// Gives the world the first pose of what has just started.
    pub(super) fn pose_animations(&self) {
        let stale = Vec::from_iter(
            self.animations.borrow().all.iter().filter(|(_, it)| it.is_stale).map(|(entity, _)| *entity),
        );
        self.advance_animations(&stale, 0.0);
    }

    fn advance_animations(&self, entities: &[Entity], dt: f64) {
        let (mut poses, mut happenings) = (Vec::new(), Vec::new());
        {
            let (world, Animations { all, mixer, .. }) =
                (&mut *self.world_mut(), &mut *self.animations.borrow_mut());
            for &entity in entities {
                let Some(animation) = all.get_mut(&entity) else { continue };
                animation.advance(dt);
                happenings.extend(animation.happenings.drain(..).map(|happening| (entity, happening)));
                if !world.contains(entity) {
                    all.remove(&entity);
                } else if std::mem::take(&mut animation.is_stale) {
                    mixer.pose(animation, world, &mut poses);
                }
            }
        }
        for (entity, pose) in poses {
            // It was there a moment ago.
            let _ = self.edit_pose(entity, |own| *own = pose);
        }
        happenings.into_iter().for_each(|(entity, happening)| self.announce(entity, happening));
    }

    fn announce(&self, entity: Entity, happening: Happening) {
        match happening {
            Happening::Event(name, clip) => {
                self.call_nearest(entity, Hook::AnimationEvent, &[Value::Text(name), Value::Text(clip)])
            }
            Happening::Finished(id, clip) => {
                self.announce_ending(id, true);
                self.call_nearest(entity, Hook::AnimationEnd, &[Value::Text(clip)]);
            }
            Happening::Lapped(id) | Happening::Interrupted(id) => self.announce_ending(id, false),
        }
    }
}

/// A script on a character's body means the rig that is below it.
fn holder_below(world: &World, entity: Entity) -> Entity {
    let directed = world
        .subtree(entity)
        .into_iter()
        .filter_map(|it| Some((it, world.info(it).ok().filter(|it| is_self_directed(it))?)));
    let directed = Vec::from_iter(directed);
    let animator = directed.iter().find(|(it, info)| *it == entity || info.rows("ANIMATOR").next().is_some());
    animator.or(directed.first().filter(|_| directed.len() == 1)).map_or(entity, |(holder, _)| *holder)
}
