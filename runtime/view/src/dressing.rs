//! What a mesh wears besides the materials of its model.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use moonlet_level::{Mesh, Text};
use moonlet_shading::NodeMaterial;
use moonlet_sim::{DetailMap, EntityInfo, MediumId, Simulation};

/// What replaces one material, and what is laid over it.
#[derive(Clone, Default)]
pub(crate) struct Finish {
    pub(crate) graph: Option<Rc<NodeMaterial>>,
    pub(crate) detail: Option<Rc<DetailMap>>,
}

impl Finish {
    pub(crate) fn addresses(&self) -> [usize; 2] {
        [
            self.graph.as_ref().map_or(0, |it| Rc::as_ptr(it).addr()),
            self.detail.as_ref().map_or(0, |it| Rc::as_ptr(it).addr()),
        ]
    }
}

/// Meshes that wear the same share a draw call.
#[derive(Clone)]
pub(crate) struct Dressing {
    /// By the name of the material.
    pub(crate) finishes: Vec<(String, Finish)>,
    /// What scripts have set of the graphs' inputs.
    pub(crate) inputs: Vec<(Text, [f32; 4])>,
    /// The GUI that covers all of it.
    pub(crate) screen: Option<MediumId>,
}

type Identity<'a> = (Vec<[usize; 2]>, Vec<(&'a Text, [u32; 4])>, Option<MediumId>);

impl Dressing {
    /// None for most meshes.
    pub(crate) fn of(info: &EntityInfo, mesh: &Mesh, simulation: &Simulation) -> Option<Rc<Self>> {
        let mut finishes = Vec::new();
        for (level, name) in info
            .source
            .iter()
            .flat_map(|it| mesh.primitives.iter().map(|part| (it.level(), &part.material.name)))
        {
            let finish = Finish {
                graph: simulation.node_material(level, name),
                detail: simulation.detail_map(level, name),
            };
            finishes.extend((finish.addresses() != [0; 2]).then(|| (name.clone(), finish)));
        }
        let screen = info.face.as_ref().and_then(|face| face.screen);
        (screen.is_some() || !finishes.is_empty())
            .then(|| Rc::new(Self { finishes, inputs: info.inputs.clone(), screen }))
    }

    fn identity(&self) -> Identity<'_> {
        let finishes = Vec::from_iter(self.finishes.iter().map(|(_, finish)| finish.addresses()));
        (
            finishes,
            Vec::from_iter(self.inputs.iter().map(|(name, value)| (name, value.map(f32::to_bits)))),
            self.screen,
        )
    }
}

impl PartialEq for Dressing {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Dressing {}

impl Hash for Dressing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
