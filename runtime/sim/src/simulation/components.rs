//! Components that scripts add and remove.

use std::sync::Arc;

use moonlet_level::{Component, Data, Reader};

use super::allowances::Footprint;
use super::changes::Made;
use super::landscape::{TERRAIN, is_landscape};
use super::media::is_medium;
use super::tuning::{self, TUNED_TYPES};
use super::{BLOCK_MAP, Simulation};
use crate::check::check_script_row;
use crate::fields::Fields;
use crate::physics::BODY_TYPES;
use crate::value::fault;
use crate::world::{LOOK_TYPES, UNTAGGED};
use crate::{Entity, Fault, Handle, JointId, PackageId};

/// Only the first of these on an entity counts.
const UNIQUE_TYPES: [&str; 8] =
    ["ANIMATOR", BLOCK_MAP, "CAMERA", "CHARACTER", "COLLISION_LAYER", "RIGIDBODY", "TAG", TERRAIN];
pub(super) const MAX_COMPONENTS: usize = 1024;

impl Simulation {
    /// Adds a row, with fields as a manifest writes them. Gives what the row has made, if that has a handle.
    pub fn add_component(
        &self,
        package: PackageId,
        entity: Entity,
        type_name: &str,
        fields: &Data,
    ) -> Result<Option<Handle>, Fault> {
        let package = self.maker(package);
        self.forget_broken_joints(entity);
        let rows = self.rows_of(entity)?;
        // Whoever gives a collider a size means it to have that size.
        let is_sized = type_name == "COLLIDER"
            && ["size", "radius", "height", "center"].iter().any(|key| fields.get(key).is_some());
        let given = fields.fields().map(|(key, value)| (key.clone(), value.clone()));
        let fields =
            Data::record(is_sized.then(|| ("autoFit".into(), Data::Bool(false))).into_iter().chain(given));
        let (holder, fields) = self.with_located_files(package, type_name, &fields)?;
        if holder != package {
            return Err(fault("bad-path", "a component cannot name a file of another mod"));
        }
        let mut row = self.registry.make(type_name, &fields, &rows)?;
        row.maker = Some(package.0);
        self.allow_making(package, || Footprint::of_row(&row))?;
        let name = self.world().name(entity);
        if [&UNIQUE_TYPES[..], &LOOK_TYPES, &TUNED_TYPES, &[super::MODEL]]
            .iter()
            .any(|types| types.contains(&type_name))
            && rows.iter().any(|other| other.type_name == row.type_name)
        {
            let problem = fault("bad-argument", format!("\"{name}\" already has a {type_name}"));
            return Err(Box::new(problem.with_hint("change that one, or remove it first".to_owned())));
        }
        if rows.len() >= MAX_COMPONENTS {
            return Err(fault("limit", format!("an entity can have at most {MAX_COMPONENTS} components")));
        }
        let mut made = None;
        match type_name {
            "SCRIPT" => {
                self.extend_chain()?;
                Reader::strictly(|reader| {
                    check_script_row(reader, &row, &|name| self.scripts.find(package, name))
                })?;
            }
            "CONSTRAINT" => made = Some(Handle::Joint(self.physics(|physics| physics.join(entity, &row))?)),
            "CAMERA" if self.world().camera_below(entity).is_none() => {
                return Err(fault("bad-argument", format!("\"{name}\" has no camera to steer")));
            }
            _ => {}
        }
        self.world_mut().info_mut(entity)?.components = rows.iter().chain([&row]).cloned().collect();
        self.note_made(|| Made::Row(entity, row.clone()));
        self.follow_rows(entity, type_name);
        Ok(match type_name {
            "SCRIPT" => {
                let behavior = self.attach_row(entity, &row);
                self.start_behaviors(behavior.as_slice());
                self.apply_rules(&[entity]);
                behavior.map(Handle::Behavior)
            }
            BLOCK_MAP => {
                self.bind_blocks_if_due();
                Some(Handle::BlockMap(entity))
            }
            TERRAIN => self.world().terrain(entity).ok().map(|_| Handle::Terrain(entity)),
            "COLLIDER" => {
                self.physics(|physics| physics.collider_of_row(entity, row.index)).map(Handle::Collider)
            }
            _ if TUNED_TYPES.contains(&type_name) => tuning::handle_of(entity, type_name),
            _ => made.or_else(|| self.medium_of_row(entity, row.index)),
        })
    }

    /// Removes the first row with this label, or else of this type. Gives whether there was one.
    pub fn remove_component(&self, entity: Entity, which: &str) -> Result<bool, Fault> {
        let rows = self.rows_of(entity)?;
        let labelled = rows.iter().find(|row| row.label.as_deref() == Some(which));
        let Some(row) = labelled.or_else(|| rows.iter().find(|row| &*row.type_name == which)) else {
            return Ok(false);
        };
        self.extend_chain()?;
        self.remove_row(entity, row);
        Ok(true)
    }

    /// They hold no borrow of the world, so scripts can run while they are gone through.
    pub(super) fn rows_of(&self, entity: Entity) -> Result<Arc<[Component]>, Fault> {
        Ok(self.world().info(entity)?.components.clone())
    }

    /// Removes every row of the world that passes a test.
    pub(super) fn remove_rows(&self, test: impl Fn(&Component) -> bool) {
        let entities = self.world().entities();
        for entity in entities {
            let rows = self.rows_of(entity).unwrap_or_default();
            rows.iter().filter(|row| test(row)).for_each(|row| self.remove_row(entity, row));
        }
    }

    /// Does nothing if the entity no longer has the row.
    pub(super) fn remove_row(&self, entity: Entity, row: &Component) {
        if self.world().info(entity).is_ok_and(|info| info.components.contains(row)) {
            self.retire_row(entity, row);
            self.retain_rows(entity, |other| other != row);
            self.follow_rows(entity, &row.type_name);
        }
    }

    /// Ends the behavior or joint that a row has made.
    pub(super) fn retire_row(&self, entity: Entity, row: &Component) {
        let behavior = self.behavior_of_row(entity, row);
        self.announce_end(behavior.as_slice());
        self.detach(behavior.as_slice());
        self.physics(|physics| {
            physics.joint_of_row(entity, row.index).into_iter().for_each(|id| physics.remove_joint(id))
        });
    }

    /// Removes a joint and its row. One that is broken already stays so.
    pub fn break_joint(&self, id: JointId) {
        if let Ok((owner, index)) = self.physics(|physics| physics.joint(id).map(|it| (it.owner, it.row))) {
            self.physics(|physics| physics.remove_joint(id));
            self.retain_rows(owner, |row| row.index != index);
        }
    }

    /// Drops the rows of the joints that scripts made and that have since lost an end.
    pub(super) fn forget_broken_joints(&self, entity: Entity) {
        let Ok(rows) = self.rows_of(entity) else { return };
        let is_spent = |row: &&Component| {
            &*row.type_name == "CONSTRAINT"
                && row.maker.is_some()
                && self.physics(|it| it.joint_of_row(entity, row.index)).is_none()
        };
        let spent: Vec<&Component> = rows.iter().filter(is_spent).collect();
        if !spent.is_empty() {
            self.retain_rows(entity, |row| !spent.contains(&row));
        }
    }

    fn retain_rows(&self, entity: Entity, keeps: impl Fn(&Component) -> bool) {
        if let Ok(info) = self.world_mut().info_mut(entity) {
            info.components = info.components.iter().filter(|row| keeps(row)).cloned().collect();
        }
    }

    /// Brings the entity into line with its rows of one type.
    pub(super) fn follow_rows(&self, entity: Entity, type_name: &str) {
        match type_name {
            _ if !self.world().contains(entity) => {}
            "TAG" => {
                let tag_of = |info: &crate::EntityInfo| {
                    info.rows("TAG").next().map_or(UNTAGGED, |row| row.fields.text("tag")).into()
                };
                let tag = self.world().info(entity).map(tag_of);
                let _ = tag.and_then(|tag| self.set_tag(entity, tag));
            }
            "CAMERA" => self.rigs.borrow_mut().read_row(&self.world(), entity),
            "ANIMATOR" => self.follow_animation(entity),
            super::MODEL => self.follow_model(entity),
            BLOCK_MAP => {
                self.physics(|physics| physics.read_rows(entity));
                self.follow_block_map(entity);
            }
            _ if is_landscape(type_name) => {
                self.follow_landscape(entity);
                // A row whose map never read has made a body all the same.
                if type_name == TERRAIN && self.world().terrain(entity).is_err() {
                    self.physics(|physics| physics.read_rows(entity));
                }
            }
            _ if is_medium(type_name) => self.follow_media(entity),
            _ if TUNED_TYPES.contains(&type_name) => self.retune(entity, type_name, None),
            "COLLISION_LAYER" => self.physics(|physics| physics.inherit_layers(entity)),
            _ if LOOK_TYPES.contains(&type_name) => self.world_mut().restyle(entity),
            _ if BODY_TYPES.contains(&type_name) => self.physics(|physics| physics.read_rows(entity)),
            _ => {}
        }
    }
}
