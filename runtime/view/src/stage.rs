//! All that a picture needs of the world, kept up to date by what changed.
//!
//! Moving a Fyrox node costs more than a whole script call, so entities are rows of arrays in here.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{Affine3A, DAffine3, DQuat, DVec3, Vec3};
use moonlet_level::{Bounds, Color, Data, Light, LightKind, LightMask, Quality, Shape};
use moonlet_sim::{Entity, EntityInfo, Fields, Line, SideFile, Simulation, Viewpoint, World};

use crate::batches::{Batch, Batches};
use crate::bending::Bending;
use crate::clouds::Clouds;
use crate::detail::Details;
use crate::dressing::Dressing;
use crate::files::{SettingsFiles, file_of};
use crate::landscape::Landscape;
use crate::masonry::Masonry;
use crate::planes::Planes;

const DEFAULT_SUN_INTENSITY: f32 = 2.2;
const DEFAULT_SKY_LIGHT: f32 = 0.22;
/// Each draws the world again.
const MAX_OVERLAYS: usize = 8;

pub(crate) struct Lamp {
    /// The default sun has none.
    pub(crate) entity: Option<Entity>,
    pub(crate) light: Light,
    pub(crate) transform: DAffine3,
    pub(crate) mask_file: Option<Rc<SideFile>>,
}

pub(crate) struct Probe {
    /// Its REFLECTION_PROBE row.
    pub(crate) fields: Data,
    pub(crate) position: DVec3,
    pub(crate) refreshes: u32,
    /// The entities that it leaves out, or the only ones that it captures.
    pub(crate) listed: BTreeSet<Entity>,
    pub(crate) panorama: Option<Rc<SideFile>>,
}

#[derive(Default)]
pub(crate) struct Stage {
    pub(crate) quality: Quality,
    /// The `scene` block.
    pub(crate) settings: Rc<Data>,
    pub(crate) files: SettingsFiles,
    /// Whether the ambient colour is light that surfaces reflect, as Blender's world is.
    pub(crate) has_real_ambient: bool,
    /// The lamp that the atmosphere names.
    pub(crate) chosen_sun: Option<Entity>,
    pub(crate) frame: u64,
    /// These go up when frozen shadows, and when they and all captures, are out of date.
    pub(crate) shadow_refreshes: u64,
    pub(crate) resets: u64,
    /// Scaled and unscaled seconds so far, and the scaled ones of this frame.
    pub(crate) times: [f32; 3],
    pub(crate) batches: Batches,
    pub(crate) bending: Bending,
    pub(crate) clouds: Clouds,
    pub(crate) planes: Planes,
    pub(crate) probes: BTreeMap<Entity, Probe>,
    pub(crate) overlays: Vec<Viewpoint>,
    /// Drawn over everything.
    pub(crate) lines: Vec<Line>,
    lamps: BTreeMap<Entity, Lamp>,
    /// For a level with no lamp, while it has no other light.
    default_sun: Option<Lamp>,
    is_bare_model: bool,
    overlay_cameras: BTreeSet<Entity>,
    details: Details,
    masonry: Masonry,
    landscape: Landscape,
}

impl Stage {
    /// Forgets the last level, and reads the whole world.
    pub(crate) fn reset(&mut self, simulation: &Simulation) {
        let (level, world) = (simulation.level(), simulation.world());
        (self.has_real_ambient, self.is_bare_model) = (level.has_blender_units, level.is_bare_model);
        self.default_sun = level.entities.iter().all(|entity| entity.light.is_none()).then(default_sun);
        (self.batches, self.resets) = (Batches::default(), self.resets + 1);
        (self.lamps, self.probes, self.overlay_cameras) = Default::default();
        self.planes = Planes::default();
        self.take_settings(simulation);
        self.details.reset();
        self.bending.clear();
        for entity in world.entities() {
            self.look_up(entity, simulation);
        }
    }

    pub(crate) fn apply_changes(&mut self, simulation: &Simulation) {
        let world = simulation.world();
        for &entity in &world.changes().restyled {
            // A hidden entity keeps its stand-ins out of sight.
            let is_hidden = world.contains(entity) && !world.is_shown(entity);
            let freed = if is_hidden { Vec::new() } else { self.details.release(entity) };
            for entity in std::iter::once(entity).chain(freed) {
                self.look_up(entity, simulation);
            }
        }
        self.bending.set_transforms(&world.changes().moved);
        for (entity, transform) in &world.changes().moved {
            self.batches.set_transform(*entity, transform);
            self.planes.set_transform(*entity, transform);
            if let Some(lamp) = self.lamps.get_mut(entity) {
                lamp.transform = *transform;
            }
            if let Some(probe) = self.probes.get_mut(entity) {
                probe.position = transform.translation;
            }
        }
    }

    /// Takes in what is too little to be worth telling changes of.
    pub(crate) fn follow(&mut self, simulation: &Simulation) {
        if !Rc::ptr_eq(&self.settings, &simulation.scene_settings()) {
            self.take_settings(simulation);
        }
        // Outlining bodies needs the world to itself.
        self.lines = simulation.overlay_lines();
        let (world, clock) = (simulation.world(), simulation.clock());
        (self.frame, self.shadow_refreshes) = (clock.frame, simulation.shadow_refreshes());
        self.times = [clock.elapsed, clock.unscaled_elapsed, clock.delta].map(|seconds| seconds as f32);
        self.planes.time = clock.elapsed;
        self.bending.pose(&world);
        self.masonry.follow(&world);
        self.landscape.follow(&world);
        let cameras = self.overlay_cameras.iter().filter(|&&camera| Some(camera) != world.active_camera());
        self.overlays =
            cameras.filter_map(|&camera| Viewpoint::of(&world, camera)).take(MAX_OVERLAYS).collect();

        self.chosen_sun = match self.settings.get("atmosphere").and_then(|it| it.get("sunLightId")) {
            Some(Data::Reference(id)) => world.by_id(id).and_then(|entity| world.light_below(entity)),
            _ => None,
        };
    }

    /// Those of entities, of block maps and of the landscape.
    pub(crate) fn all_batches(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().chain(self.masonry.batches()).chain(self.landscape.batches())
    }

    /// Around all that can be drawn.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.all_batches()
            .flat_map(Batch::bounds)
            .filter(|bounds| (bounds.max - bounds.min).as_vec3().is_finite())
            .reduce(Bounds::union)
    }

    /// The lamps that are on.
    pub(crate) fn lamps(&self) -> impl Iterator<Item = &Lamp> {
        self.default_sun.iter().filter(|_| self.sky_light() > 0.0).chain(self.lamps.values())
    }

    /// Soft white light from above, which comes with the default sun.
    pub(crate) fn sky_light(&self) -> f32 {
        let is_dark =
            self.settings.color("ambientColor") == Vec3::ZERO && self.settings.get("environment").is_none();
        let needs_sun = self.default_sun.is_some()
            && self.lamps.is_empty()
            && (self.is_bare_model || (is_dark && !self.has_real_ambient));
        if needs_sun { DEFAULT_SKY_LIGHT } else { 0.0 }
    }

    /// For after saved files were taken in, which may have changed any side file and what meshes wear.
    pub(crate) fn reload(&mut self, simulation: &Simulation) {
        self.take_settings(simulation);
        let meshes = self.batches.iter().flat_map(|batch| &batch.entities);
        let entities =
            BTreeSet::from_iter(meshes.chain(self.lamps.keys()).chain(self.probes.keys()).copied());
        for entity in entities {
            self.details.release(entity);
            self.look_up(entity, simulation);
        }
    }

    fn take_settings(&mut self, simulation: &Simulation) {
        (self.settings, self.files) = (simulation.scene_settings(), SettingsFiles::of(simulation));
    }

    fn look_up(&mut self, entity: Entity, simulation: &Simulation) {
        let world: &World = &simulation.world();
        self.bending.remove(entity);
        self.batches.remove(entity);
        self.lamps.remove(&entity);
        self.probes.remove(&entity);
        self.overlay_cameras.remove(&entity);
        self.planes.look_up(entity, world);
        // Asking about a destroyed entity would word a fault that nobody reads.
        let Some(info) = world.contains(entity).then(|| world.info(entity).ok()).flatten() else { return };
        let probe = info.rows("REFLECTION_PROBE").next().map(|row| &row.fields);
        let is_overlay = info.camera.is_some_and(|camera| camera.is_overlay);
        let shape = shape_of(info);
        let is_plain = shape.is_none() && info.light.is_none() && probe.is_none() && !is_overlay;
        let Some(transform) =
            (!is_plain && world.is_shown(entity)).then(|| world.drawn_transform(entity).ok()).flatten()
        else {
            return;
        };

        if let Some(shape) = shape.filter(|_| !self.details.is_stand_in(entity)) {
            let (levels, stand_ins) = self.details.of(entity, &shape, world);
            stand_ins.into_iter().for_each(|other| self.batches.remove(other));
            let paint = info.paint.as_deref().copied().unwrap_or_default();
            shape.deformation.iter().for_each(|deformation| self.bending.insert(entity, deformation, world));
            let dressing = Dressing::of(info, &shape.mesh, simulation);
            self.batches.insert(
                entity,
                Batch { levels, dressing, ..Batch::empty(shape, world.style(entity)) },
                paint,
                transform,
            );
        }
        if let Some(light) = info.light.as_deref().cloned() {
            let mask_file = match &light.mask {
                Some(LightMask::File(name)) => file_of(info, name, simulation),
                _ => None,
            };
            self.lamps.insert(entity, Lamp { entity: Some(entity), light, transform, mask_file });
        }
        if let Some(fields) = probe {
            let list = fields.rows(if fields.flag("renderAll") { "renderExcludes" } else { "renderList" });
            let mut pending = Vec::from_iter(list.iter().filter_map(|it| world.referent(entity, Some(it))));
            let mut listed = BTreeSet::from_iter(fields.flag("renderAll").then_some(entity));
            while let Some(next) = pending.pop() {
                pending.extend(listed.insert(next).then(|| world.children(next)).into_iter().flatten());
            }
            let (position, refreshes) = (transform.translation, info.probe_refreshes);
            let panorama = file_of(info, fields.text("panorama"), simulation);
            self.probes
                .insert(entity, Probe { fields: fields.clone(), position, refreshes, listed, panorama });
        }
        self.overlay_cameras.extend(is_overlay.then_some(entity));
    }
}

/// A button is a plate in place of its own mesh, and swells and shrinks as it is worked.
fn shape_of(info: &EntityInfo) -> Option<Shape> {
    let Some(face) = &info.face else { return info.shape.clone() };
    let mut shape = face.plate.clone().map(Shape::from).or_else(|| info.shape.clone())?;
    shape.instances.get_or_insert_with(|| [Affine3A::from_scale(Vec3::splat(face.scale))].into());
    Some(shape)
}

/// Over the orbit camera's left shoulder, so that each side of a box has a shade of its own.
fn default_sun() -> Lamp {
    let mut light = Light::new(LightKind::Sun, DEFAULT_SUN_INTENSITY);
    light.casts_shadows = true;
    let rotation = DQuat::from_rotation_arc(DVec3::Z, DVec3::new(-0.3, 0.8, 0.55).normalize());
    Lamp { entity: None, light, transform: DAffine3::from_quat(rotation), mask_file: None }
}

/// Without alpha, and without negative light.
pub(crate) fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b).max(Vec3::ZERO)
}
