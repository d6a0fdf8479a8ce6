//! The shapes of a body.

use glam::{Mat3, Vec3};
use moonlet_level::blocks::BlockSolid;
use moonlet_level::{Component, Text};
use rapier3d::math::Pose;
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder, Group,
    InteractionGroups, InteractionTestMode, SharedShape,
};

use super::block_shapes::{Firmness, joined, parts_of};
use super::bodies::Body;
use super::braces::braces;
use super::shapes::Recipe;
use super::terrain::height_field;
use super::{BodyMotion, LayerSet, Physics};
use crate::fields::Fields;
use crate::simulation::{BLOCK_MAP, TERRAIN};
use crate::slots::key_type;
use crate::value::fault;
use crate::{Entity, Fault};

/// The `index` of the COLLIDER row that gives a block's entity the block's shape.
const BLOCK_ROW: usize = 0;

key_type! {
    /// A handle to one shape of a body.
    ColliderId
}

/// One shape of a body.
#[non_exhaustive]
pub struct Collider {
    /// Whose body it belongs to.
    pub entity: Entity,
    /// The name of its row.
    pub label: Option<Text>,
    /// Whether it only reports overlaps.
    pub is_trigger: bool,
    /// The layers that it accepts.
    pub mask: LayerSet,
    layer: Option<usize>,
    /// The `index` of its COLLIDER or CHARACTER row. The box of a lone RIGIDBODY has none.
    row: Option<usize>,
    /// What it stops, if it is a block's or a map's.
    pub(super) firmness: Option<Firmness>,
    /// A character's capsule has none, and neither has a map.
    recipe: Option<Recipe>,
    /// In the body's space.
    pub(super) shape: Option<(Pose, SharedShape)>,
    braces: Vec<SharedShape>,
    is_terrain: bool,
    has_warned: bool,
}

impl Collider {
    /// What the solver needs for its shape and its braces.
    pub(super) fn builders(&self, body: &Body, id: ColliderId) -> Vec<ColliderBuilder> {
        let Some((pose, shape)) = &self.shape else { return Vec::new() };
        [shape]
            .into_iter()
            .chain(&self.braces)
            .map(|shape| self.builder(body, id, *pose, shape.clone()))
            .collect()
    }

    /// A shape on no layer is accepted by every mask that accepts anything.
    pub(super) fn groups(&self) -> InteractionGroups {
        let [layers, mask] =
            [self.layer.map_or(u32::MAX, |bit| 1 << bit), self.mask.0].map(Group::from_bits_retain);
        InteractionGroups::new(layers, mask, InteractionTestMode::And)
    }

    pub(super) fn is_ladder(&self) -> bool {
        self.firmness == Some(Firmness::Ladder)
    }

    pub(super) fn builder(
        &self,
        body: &Body,
        id: ColliderId,
        pose: Pose,
        shape: SharedShape,
    ) -> ColliderBuilder {
        let mut builder = ColliderBuilder::new(shape)
            .position(pose)
            .density(0.0)
            .friction(body.settings.friction)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(body.settings.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(if self.is_ladder() { InteractionGroups::none() } else { self.groups() })
            .user_data(u128::from(id.to_bits()) << 64 | u128::from(self.entity.to_bits()));
        if self.is_trigger {
            builder = builder
                .sensor(true)
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED);
        }
        let mut hooks = ActiveHooks::empty();
        let is_refereed = body.carrier.is_some() || body.character.is_some() || body.maker.is_some();
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::FILTER_INTERSECTION_PAIR, is_refereed);
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, self.firmness.is_some() && self.recipe.is_none());
        builder.active_hooks(hooks)
    }

    /// Its layer, if it is on one.
    pub fn layer(&self) -> LayerSet {
        LayerSet(self.layer.map_or(0, |bit| 1 << bit))
    }
}

impl Physics<'_> {
    /// The shape behind a handle.
    pub fn collider(&self, id: ColliderId) -> Result<&Collider, Fault> {
        self.space.colliders.get(id.0).ok_or_else(|| fault("destroyed-entity", "this collider was removed"))
    }

    /// The body's shapes, in the order of their rows.
    pub fn colliders(&self, entity: Entity) -> Result<Vec<ColliderId>, Fault> {
        Ok(self.body(entity)?.colliders.clone())
    }

    pub(crate) fn collider_of_row(&self, entity: Entity, row: usize) -> Option<ColliderId> {
        self.colliders(entity)
            .ok()?
            .into_iter()
            .find(|&id| self.collider(id).is_ok_and(|it| it.row == Some(row)))
    }

    /// Puts a shape on a layer or on none, and gives it that layer's row of the matrix as its mask.
    pub fn set_layer(&mut self, id: ColliderId, name: Option<&str>) -> Result<(), Fault> {
        let layer = name.map(|name| self.space.layers.find(name)).transpose()?;
        self.set_groups(id, layer, self.space.layers.mask_of(layer))
    }

    /// Sets the layers that a shape accepts.
    pub fn set_mask(&mut self, id: ColliderId, mask: LayerSet) -> Result<(), Fault> {
        self.set_groups(id, self.collider(id)?.layer, mask)
    }

    fn set_groups(&mut self, id: ColliderId, layer: Option<usize>, mask: LayerSet) -> Result<(), Fault> {
        let entity = self.collider(id)?.entity;
        if let Some(collider) =
            self.space.colliders.get_mut(id.0).filter(|it| (it.layer, it.mask) != (layer, mask))
        {
            (collider.layer, collider.mask) = (layer, mask);
            self.rebuild(entity);
        }
        Ok(())
    }

    /// Has the shapes of the entity and all below it read their COLLISION_LAYER rows again.
    pub(crate) fn inherit_layers(&mut self, root: Entity) {
        self.check_layer_row(root);
        for entity in [root].into_iter().chain(self.world.physical_below(root)) {
            let layer = self.authored_layer(entity);
            for id in self.colliders(entity).unwrap_or_default() {
                let _ = self.set_groups(id, layer, self.space.layers.mask_of(layer));
            }
        }
    }

    /// Brings the body's list of shapes into line with its rows. Shapes that stay keep their handles.
    pub(super) fn list_colliders(&mut self, entity: Entity, body: &mut Body, rows: &[Component]) {
        let character = rows.iter().find(|row| &*row.type_name == "CHARACTER");
        // A character is one capsule, and takes only triggers besides.
        let counts = |row: &&Component| {
            &*row.type_name == "COLLIDER" && (character.is_none() || row.fields.flag("isTrigger"))
        };
        let block =
            self.world.info(entity).ok().and_then(|info| Some(Firmness::of(&info.block.as_ref()?.kind)));
        let own = character.into_iter().chain(rows.iter().filter(counts));
        let mut wanted = Vec::from_iter(own.map(|row| (Some(row), block.filter(|_| row.index == BLOCK_ROW))));
        if let Some(row) = rows.iter().find(|row| &*row.type_name == BLOCK_MAP && character.is_none()) {
            wanted.extend(Firmness::ALL.map(|firmness| (Some(row), Some(firmness))));
        }
        let terrain = rows.iter().find(|row| &*row.type_name == TERRAIN && character.is_none());
        wanted.extend(terrain.map(|row| (Some(row), None)));
        // An empty with a body that does not fall is an anchor for joints, and is meant to have no shape.
        if wanted.is_empty()
            && (body.settings.motion == BodyMotion::Dynamic || body.geometry.bounds().is_some())
        {
            wanted.push((None, None));
        }
        let layer = self.authored_layer(entity);
        let mut former = std::mem::take(&mut body.colliders);
        for (row, firmness) in wanted {
            let index = row.map(|row| row.index);
            let is_same = |id: &ColliderId| {
                self.space.colliders.get(id.0).is_some_and(|it| (it.row, it.firmness) == (index, firmness))
            };
            if let Some(kept) = former.iter().position(is_same) {
                body.colliders.push(former.remove(kept));
                continue;
            }
            if row.is_some_and(|row| row.fields.flag("makeInvisible")) {
                let _ = self.world.set_visible(entity, false);
            }
            let collider = Collider {
                entity,
                label: firmness.map(|it| it.label().into()).or_else(|| row?.label.clone()),
                firmness,
                is_trigger: row.is_some_and(|row| row.fields.flag("isTrigger")),
                mask: self.space.layers.mask_of(layer),
                layer,
                row: index,
                recipe: match row {
                    None => Some(Recipe::FITTED_BOX),
                    Some(row) => (&*row.type_name == "COLLIDER").then(|| Recipe::from_row(&row.fields)),
                },
                shape: None,
                braces: Vec::new(),
                is_terrain: row.is_some_and(|row| &*row.type_name == TERRAIN),
                has_warned: false,
            };
            body.colliders.extend(self.space.colliders.insert(collider).map(ColliderId));
        }
        for id in former {
            self.space.colliders.remove(id.0);
        }
    }

    /// Makes the body's shapes for its `stretch`.
    pub(super) fn bake_colliders(&mut self, entity: Entity, body: &mut Body, stretch: Mat3) {
        body.stretch = Some(stretch);
        for id in &body.colliders {
            let Some(collider) = self.space.colliders.get_mut(id.0) else { continue };
            if collider.is_terrain {
                let (field, row) =
                    (self.world.terrain(entity).ok().map(|it| height_field(it, stretch)), collider.row);
                collider.shape = field.iter().flatten().next().map(|field| (Pose::IDENTITY, field.clone()));
                field.and_then(Result::err).into_iter().for_each(|it| self.space.warn(entity, row, *it));
                continue;
            }
            let Some(recipe) = collider.recipe else {
                let rotation = self.world.world_pose(entity).map(|pose| pose.rotation).unwrap_or_default();
                collider.shape = body.character.as_mut().map(|it| it.fit(&body.geometry, stretch, rotation));
                continue;
            };
            if let Some(block) = self
                .world
                .info(entity)
                .ok()
                .and_then(|it| it.block.as_ref())
                .filter(|_| collider.firmness.is_some())
            {
                let solid = if collider.is_trigger { &BlockSolid::Cell } else { &block.kind.solid };
                collider.shape = joined(parts_of(solid, stretch)).map(|shape| (Pose::IDENTITY, shape));
                continue;
            }
            let stretch = match self.world.pose(entity) {
                Ok(pose) if !recipe.takes_own_scale => without_scale(stretch, pose.scale),
                _ => stretch,
            };
            let needs_inside = collider.is_trigger || body.settings.motion == BodyMotion::Dynamic;
            let baked = recipe.bake(&body.geometry, stretch, needs_inside, &mut self.space.shapes);
            let solid = baked.shape.as_ref().filter(|_| !collider.is_trigger);
            collider.braces = solid.map(|(_, shape)| braces(shape, needs_inside)).unwrap_or_default();
            collider.shape = baked.shape;
            if let Some(warning) = baked.warning.filter(|_| !collider.has_warned) {
                collider.has_warned = true;
                let row = collider.row.or(body.row);
                self.space.warn(entity, row, warning);
            }
        }
    }
}

/// What is left of `stretch` when the entity's own scale is taken out of it.
pub(super) fn without_scale(stretch: Mat3, scale: Vec3) -> Mat3 {
    let [x, y, z] = [0, 1, 2].map(|axis| {
        Some(stretch.col(axis) / scale[axis]).filter(|column| column.is_finite()).unwrap_or(Vec3::AXES[axis])
    });
    Mat3::from_cols(x, y, z)
}

/// The solver's colliders carry ours in the upper half of their user data.
pub(super) fn collider_in(user_data: u128) -> ColliderId {
    ColliderId::from_bits((user_data >> 64) as u64)
}
