//! Puts node materials, detail maps and GUIs on the parts of a mesh.

use std::rc::Rc;
use std::sync::Arc;

use fyrox::graphics::framebuffer::ResourceBinding;
use moonlet_level::{AlphaMode, Color, Material, Mesh, Problem};

use super::graph::{DeviceGraph, GraphFrame};
use super::{Assets, DeviceMaterial, Part};
use crate::device::{Device, Drawn, Program};
use crate::dressing::{Dressing, Finish};
use crate::screens::{Layer, Screens};

/// What dressing needs of one picture.
pub(crate) struct Occasion<'a> {
    pub(crate) device: &'a Device,
    pub(crate) frame: GraphFrame,
    pub(crate) screens: &'a Screens,
    /// A graph that this cannot be made with is given up.
    pub(crate) trial: &'a Program<'a>,
}

impl Assets {
    /// What to draw for a mesh of the loaded level.
    pub(crate) fn parts(
        &mut self,
        mesh: &Arc<Mesh>,
        dressing: Option<&Dressing>,
        occasion: &Occasion,
        problems: &mut Vec<Problem>,
    ) -> Drawn<Rc<[Part]>> {
        let parts = self.meshes.get(&Arc::as_ptr(mesh)).map(|(_, parts)| parts.clone()).unwrap_or_default();
        let Some(dressing) = dressing else { return Ok(parts) };
        parts.iter().map(|part| self.dress(part.clone(), dressing, occasion, problems)).collect()
    }

    fn dress(
        &mut self,
        mut part: Part,
        dressing: &Dressing,
        occasion: &Occasion,
        problems: &mut Vec<Problem>,
    ) -> Drawn<Part> {
        let device = occasion.device;
        if let Some(screen) = dressing.screen.and_then(|id| occasion.screens.texture(Layer::Mesh(id))) {
            part.material = self.screen_material(&part.material.source)?;
            part.own = Some(Rc::new(ResourceBinding::texture(screen, &device.trilinear, 0)));
        } else if let Some((_, finish)) =
            dressing.finishes.iter().find(|(name, _)| *name == part.material.source.name)
        {
            part.material = self.finished(&part.material.source, finish, occasion, problems)?;
            let graph = part.material.graph.as_ref();
            part.own =
                graph.map(|it| it.bind(device, &occasion.frame, &dressing.inputs)).transpose()?.map(Rc::new);
        }
        Ok(part)
    }

    fn finished(
        &mut self,
        source: &Arc<Material>,
        finish: &Finish,
        occasion: &Occasion,
        problems: &mut Vec<Problem>,
    ) -> Drawn<Rc<DeviceMaterial>> {
        let key = (Arc::as_ptr(source), finish.addresses());
        if let Some((_, _, material)) = self.finished.get(&key) {
            return Ok(material.clone());
        }
        let mut graphs = self.finished.values().filter_map(|(.., material)| material.graph.as_ref());
        let known = graphs
            .find(|it| finish.graph.as_ref().is_some_and(|graph| Rc::ptr_eq(graph, &it.source)))
            .cloned();
        let graph = known.or_else(|| finish.graph.clone().map(|graph| Rc::new(DeviceGraph::new(graph))));
        let compiles = |graph: &Rc<DeviceGraph>| {
            let refuse = |error| {
                let problem = Problem::warning(
                    "bad-graph",
                    format!("this device cannot compile the material: {error}"),
                );
                problems.push(
                    problem
                        .in_file(&graph.source.file)
                        .with_hint("the glTF material is used instead".to_owned()),
                );
            };
            graph.program(occasion.device, occasion.trial).map_err(refuse).is_ok()
        };
        let graph = graph.filter(compiles);
        let material = DeviceMaterial::new(
            &*self.server,
            source,
            graph,
            finish.detail.as_deref(),
            &mut self.textures,
            problems,
        )?;
        Ok(self.finished.entry(key).or_insert((source.clone(), finish.clone(), Rc::new(material))).2.clone())
    }

    /// It takes no light, and shows what is behind where the GUI has nothing. All GUIs share it.
    fn screen_material(&mut self, like: &Material) -> Drawn<Rc<DeviceMaterial>> {
        if let Some(material) = &self.screen_material {
            return Ok(material.clone());
        }
        let mut source = like.clone();
        (source.base_color, source.emission, source.alpha_mode) =
            (Color::WHITE, Color::BLACK, AlphaMode::Blend);
        (source.unlit, source.double_sided, source.drawing) = (true, false, Default::default());
        let material = DeviceMaterial::of_screen(&*self.server, source.into(), &self.textures)?;
        Ok(self.screen_material.insert(Rc::new(material)).clone())
    }
}
