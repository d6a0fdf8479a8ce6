//! Parents and children. Nothing here recurses, so depth cannot overflow the stack.

use moonlet_level::{MAX_HIERARCHY_DEPTH, Pose};

use super::{Entity, EntityInfo, World};
use crate::Fault;
use crate::value::fault;

impl World {
    /// The entity's children, oldest first.
    pub fn children(&self, entity: Entity) -> impl DoubleEndedIterator<Item = Entity> + use<'_> {
        self.info(entity).into_iter().flat_map(|info| &info.children).copied()
    }

    #[inline]
    pub(crate) fn has_children(&self, entity: Entity) -> bool {
        self.motion(entity).is_ok_and(|motion| motion.has_children)
    }

    /// Whether the entity and all its ancestors are active.
    pub fn is_active(&self, entity: Entity) -> bool {
        self.holds_up_to_root(entity, |info| info.active)
    }

    /// Whether the entity and all its ancestors are active and visible.
    pub fn is_shown(&self, entity: Entity) -> bool {
        self.holds_up_to_root(entity, |info| info.active && info.visible)
    }

    fn holds_up_to_root(&self, entity: Entity, test: impl Fn(&EntityInfo) -> bool) -> bool {
        self.lineage(entity).all(|entity| self.info(entity).is_ok_and(&test))
    }

    /// The entity, its parent, and so on up.
    #[inline]
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> + use<'_> {
        std::iter::successors(Some(entity), |&entity| self.motion(entity).ok()?.parent())
    }

    /// The entity and all below it, parents first.
    pub(crate) fn subtree(&self, root: Entity) -> Vec<Entity> {
        let mut subtree = Vec::new();
        let mut pending = Vec::from_iter(self.contains(root).then_some(root));
        while let Some(entity) = pending.pop() {
            subtree.push(entity);
            pending.extend(self.children(entity).rev());
        }
        subtree
    }

    /// The entity if it passes a test, or else the first below it that does.
    pub(super) fn first_below(&self, root: Entity, test: impl Fn(&EntityInfo) -> bool) -> Option<Entity> {
        let passes = |&entity: &Entity| self.info(entity).is_ok_and(&test);
        Some(root).filter(passes).or_else(|| self.subtree(root).into_iter().find(passes))
    }

    pub(crate) fn set_active(&mut self, entity: Entity, active: bool) -> Result<(), Fault> {
        if std::mem::replace(&mut self.info_mut(entity)?.active, active) != active {
            self.restyle(entity);
        }
        Ok(())
    }

    pub(crate) fn set_parent(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
        stay_put: bool,
    ) -> Result<(), Fault> {
        if self.info(entity)?.parent == parent {
            return Ok(());
        }
        if let Some(parent) = parent {
            if self.lineage(parent).any(|ancestor| ancestor == entity) {
                let (name, parent) = (self.name(entity), self.name(parent));
                return Err(fault(
                    "bad-argument",
                    format!("\"{name}\" cannot be a child of \"{parent}\": it would be its own ancestor"),
                ));
            }
            self.check_depth(Some(entity), parent)?;
        }
        let pose = if stay_put { self.pose_under(entity, parent)? } else { self.pose(entity)? };
        self.forget_detachment(entity);
        self.link(entity, parent);
        self.teleport(entity, pose);
        self.restyle(entity);
        Ok(())
    }

    /// The pose that would leave the entity where it is under another parent.
    pub(super) fn pose_under(&self, entity: Entity, parent: Option<Entity>) -> Result<Pose, Fault> {
        let world_pose = self.world_pose(entity)?;
        let Some(parent) = parent else { return Ok(world_pose) };
        let local = self.inverse_transform(parent)? * self.world_transform(entity)?;
        // Taking the rotation from the parent's keeps the signs of a mirrored scale where they are.
        let rotation = (self.world_pose(parent)?.rotation.inverse() * world_pose.rotation).normalize();
        Ok(super::transforms::pose_turned(&local, rotation))
    }

    /// Whether `root` and all below it, or else a new entity, would fit under `parent`.
    pub(super) fn check_depth(&self, root: Option<Entity>, parent: Entity) -> Result<(), Fault> {
        self.info(parent)?;
        let mut depth = self.lineage(parent).count();
        let mut generation: Vec<Entity> = root.into_iter().flat_map(|root| self.children(root)).collect();
        while !generation.is_empty() {
            depth += 1;
            generation = generation.into_iter().flat_map(|entity| self.children(entity)).collect();
        }
        if depth > MAX_HIERARCHY_DEPTH {
            return Err(fault("limit", format!("entities can be nested at most {MAX_HIERARCHY_DEPTH} deep")));
        }
        Ok(())
    }

    pub(super) fn link(&mut self, entity: Entity, parent: Option<Entity>) {
        let Ok(info) = self.info_mut(entity) else { return };
        let former = std::mem::replace(&mut info.parent, parent);
        self.motions[entity.0.slot()].set_parent(parent);
        for (relative, is_parent) in [(former, false), (parent, true)] {
            let Some(relative) = relative else { continue };
            let Ok(EntityInfo { children, .. }) = self.info_mut(relative) else { continue };
            let _ = if is_parent { children.insert(entity) } else { children.remove(&entity) };
            self.motions[relative.0.slot()].has_children = !children.is_empty();
        }
        if let Some(parent) = parent.filter(|_| self.is_physical(entity)) {
            self.mark_physical(parent);
        }
    }
}
