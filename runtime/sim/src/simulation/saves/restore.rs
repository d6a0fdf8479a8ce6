//! The order in which a save is brought back.

use moonlet_level::{Camera, Data, Problem};

use super::entities::plain_light;
use super::naming::Handles;
use super::rebuilding::Rebuilt;
use super::{Activity, Load};
use crate::animation::Animation;
use crate::physics::Arrival;
use crate::random::Random;
use crate::save::{Save, SavedEntity, Section};
use crate::{Entity, PackageId, Paint, Simulation, Span};

/// The sections of the packages that are running.
pub(super) type Present<'a> = Vec<(PackageId, &'a Section)>;

impl Simulation {
    /// The world is empty.
    pub(in crate::simulation) fn restore(&self, load: Box<Load>) {
        let Load { mut save, level } = *load;
        self.level.replace(level);
        self.in_span(Span::System("start"), || self.while_loading(|| self.restore_game(&save)));
        save.sections.retain(|section| !section.package.is_empty());
        self.saves.carried.replace(save.sections);
        self.settle_stops();
    }

    fn restore_game(&self, save: &Save) {
        let (present, absent) = self.sort_sections(save);
        self.restore_clock(save);
        self.lay_out_level();
        self.restore_streams(&present);
        self.physics(|physics| save.space.layers.iter().for_each(|name| _ = physics.add_layer(name.clone())));

        let former = self.saves.activity.replace(Activity::Restoring);
        let rebuilt = self.rebuild_entities(&present, &save.destroyed);
        let entities = self.parents_first();
        self.adopt(&entities);
        let (behaviors, timers, sounds, ghosts) = Default::default();
        let mut handles = Handles { simulation: self, behaviors, timers, sounds, ghosts };
        let cast = self.attach_saved(&entities, &present, &mut handles);
        let mut rehearsal = self.rehearse_mains(&cast, || self.restore_data(&cast, &present, &handles, &[]));

        // From here on no script runs until all is back, so this also covers what top levels and rehearsals did.
        self.restore_settings(save);
        self.restore_states(save, &rebuilt);
        self.restore_sounds(&present, &mut handles);
        self.restore_timers(&cast, &mut handles, &mut rehearsal);
        self.restore_data(&cast, &present, &handles, &rehearsal.upgraded);
        self.restore_changes(&cast, (&present, &absent), &handles);
        self.restore_streams(&present);
        self.saves.activity.set(former);

        self.wake_behaviors(&cast, &present);
        self.bind_restored_blocks();
        self.apply_rules(&entities);
        self.pose_animations();
        self.report_cut_chains();
    }

    /// Gives those of running packages, and the rest.
    fn sort_sections<'a>(&self, save: &'a Save) -> (Present<'a>, Vec<&'a Section>) {
        let (mut present, mut absent) = (Present::new(), Vec::new());
        for section in &save.sections {
            match self.saved_package(&section.package) {
                Some(package) if present.iter().any(|(known, _)| *known == package) => {}
                Some(package) => present.push((package, section)),
                None => absent.push(section),
            }
        }
        for Section { package, .. } in absent.iter().take(PackageId::COUNT) {
            let message = format!("this save has data of the mod \"{package:.100}\", which is not running");
            self.report(
                Problem::warning("missing-mod", message).with_hint("it is kept in further saves".to_owned()),
            );
        }
        (present, absent)
    }

    /// A test outlives the level, and its timers keep the time that they have left.
    fn restore_clock(&self, save: &Save) {
        let mut survivors = self.behaviors.borrow().ids();
        survivors.retain(|&id| self.should_run(id));
        survivors.iter().for_each(|&id| self.pause_timers(id));
        self.clock.borrow_mut().restore(&save.clock);
        survivors.iter().for_each(|&id| self.resume_timers(id));
        self.space.borrow_mut().now = self.clock().elapsed;
    }

    /// Has random numbers and spawned ids go on from the save's.
    fn restore_streams(&self, present: &Present) {
        let seed = present.first().map_or(self.seed, |(_, section)| section.numbering.0);
        for id in self.package_ids() {
            let package = self.package(id);
            let numbering = match present.iter().find(|(own, _)| *own == id) {
                Some((_, section)) => {
                    package.random.replace(Random::from_state(section.random));
                    let tally = &mut *package.tally.borrow_mut();
                    (tally.blocks, tally.block_names) =
                        (section.blocks.0 as usize, section.blocks.1 as usize);
                    tally.doubt();
                    section.numbering
                }
                // A new mod may have the number that another had, so its ids need a seed of their own.
                None => (Random::new(seed, &package.name).between(0, i64::MAX) as u64, 0),
            };
            self.world_mut().renumber(id, numbering);
        }
    }

    fn restore_settings(&self, save: &Save) {
        self.set_time_scale(save.clock.scale.clamp(0.0, 1e6));
        for (key, value) in &save.graphics {
            // It may name what this version does not have.
            let _ = self
                .read_setting(key, &Data::record((!value.is_nil()).then(|| (key.clone(), value.clone()))));
        }
        let (input, world) = (&mut *self.input_mut(), &mut *self.world_mut());
        input.captures_cursor = save.captures_cursor;
        for id in input.maps() {
            input.set_enabled(
                id,
                input.map(id).is_ok_and(|map| !save.disabled_input_maps.contains(&map.name)),
            );
        }
        match save.camera.as_ref().map(|id| (id.is_empty(), world.by_id(id))) {
            None | Some((false, None)) => {}
            Some((_, camera)) => _ = world.set_active_camera(camera),
        }
    }

    /// Each step may disturb what the later ones set, and never the other way round.
    fn restore_states(&self, save: &Save, rebuilt: &Rebuilt) {
        rebuilt.iter().for_each(|&(entity, saved)| self.restore_parts(entity, saved));
        self.pose_animations();
        for &(entity, saved) in rebuilt {
            self.restore_looks(entity, saved);
            let pose = self.saved_pose(entity, saved);
            self.physics(|physics| {
                if let Some(pose) =
                    pose.filter(|&pose| physics.world.pose(entity).is_ok_and(|now| now != pose))
                {
                    let _ = physics.world.set_pose(entity, pose);
                    physics.follow(entity, Arrival::Jump);
                }
                saved.body.iter().for_each(|body| physics.restore_make_up(entity, body));
            });
        }
        for &(entity, saved) in rebuilt {
            for (name, joint) in &saved.joints {
                let row = self.find_row(&(saved.id.clone(), name.clone()));
                row.and_then(|(_, row)| self.physics(|physics| physics.restore_joint(entity, &row, joint)));
            }
        }
        self.physics(|physics| {
            physics.restore_space(&save.space);
            let bodies = rebuilt.iter().filter_map(|(entity, saved)| Some((*entity, saved.body.as_ref()?)));
            bodies.for_each(|(entity, body)| physics.restore_motion(entity, body));
        });
    }

    /// What the entity's rows have made, bodies and behaviors aside.
    fn restore_parts(&self, entity: Entity, saved: &SavedEntity) {
        if !self.world().contains(entity) {
            return;
        }
        saved.tuned.iter().for_each(|(type_name, key, value)| _ = self.tune(entity, (type_name, key), value));
        saved.model.iter().for_each(|model| self.restore_riders(entity, model));
        for (name, medium) in &saved.media {
            let row = self.find_row(&(saved.id.clone(), name.clone()));
            row.into_iter().for_each(|(_, row)| self.restore_medium(entity, row.index, medium));
        }
        saved.rig.iter().for_each(|rig| self.rigs.borrow_mut().restore(entity, rig));
        if let Some(saved) = &saved.animation {
            let (world, mut animations) = (self.world(), self.animations.borrow_mut());
            let animation = animations.all.entry(entity).or_insert_with(|| Animation::new(&world, entity));
            animation.restore(saved, &world, || self.next_id());
        }
    }

    /// None of these fails while the entity is there.
    pub(super) fn restore_looks(&self, entity: Entity, saved: &SavedEntity) {
        let world = &mut *self.world_mut();
        let Ok(info) = world.info(entity) else { return };
        let authored = info.source.as_ref().map(|source| source.entity());
        let visible = saved.visible.unwrap_or(authored.is_none_or(|it| it.visible));
        let light = saved.light.as_ref().map(|patch| {
            patch.over(
                authored.and_then(|it| it.light.as_deref().cloned()).unwrap_or_else(plain_light),
                f32::MAX,
            )
        });
        let camera = saved
            .camera
            .as_ref()
            .map(|it| it.over(authored.and_then(|it| it.camera).unwrap_or_default(), f32::MAX));

        saved.name.iter().for_each(|name| _ = world.set_name(entity, name.clone()));
        saved.tag.iter().for_each(|tag| _ = world.set_tag(entity, tag.clone()));
        let _ = world.set_visible(entity, visible);
        light.into_iter().for_each(|light| _ = world.set_light(entity, light));
        camera.into_iter().for_each(|it| {
            _ = world.set_camera(entity, Camera::new(it.lens, it.near, it.far).with_layers_of(it))
        });
        if let Some(paint) =
            crate::save::changed(saved.paint.over(Paint::default(), f32::MAX), &Paint::default())
        {
            let _ = world.edit_paint(entity, |own| *own = paint);
        }
        for (name, value) in
            saved.inputs.iter().filter(|(_, value)| value.iter().all(|part| part.is_finite()))
        {
            let _ = world.set_input(entity, name.clone(), *value);
        }
        if !saved.morphs.is_empty() && saved.morphs.iter().all(|weight| weight.is_finite()) {
            world.set_morph_weights(entity, &saved.morphs);
        }
    }

    fn restore_sounds(&self, present: &Present, handles: &mut Handles) {
        self.end_played_sounds();
        for &(package, section) in present {
            for (place, saved) in section.sounds.iter().enumerate() {
                let owner = saved
                    .owner
                    .as_ref()
                    .map(|name| handles.behaviors.get(name).copied().ok_or(()))
                    .transpose();
                let id = owner.ok().and_then(|owner| self.restore_sound((package, owner), saved));
                handles.sounds.extend(id.map(|id| ((section.package.clone(), place), id)));
            }
        }
    }
}
