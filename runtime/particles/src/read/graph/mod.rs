//! Reads a Node Particle Editor graph: each System block, and the chain of blocks that leads to it.

mod values;

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use moonlet_level::{Block, Graph, JsonFile, Problem, did_you_mean};

use super::babylon::{self, Sheet};
use super::row::Row;
use super::shapes::Shape;
use super::{Component, MAX_SYSTEMS};
use crate::attribute::*;
use crate::formula::{Compiler, Formula, Op};
use crate::recipe::{Recipe, Travel};
use crate::{Facing, Sprite};

const TEXTURE: &str = "ParticleTextureSource";
/// Each block that only sets an attribute, with its input.
const UPDATES: [(&str, &str, Attribute); 8] = [
    ("UpdatePosition", "position", POSITION),
    ("UpdateDirection", "direction", VELOCITY),
    ("UpdateColor", "color", COLOR),
    ("UpdateScale", "scale", SCALE),
    ("UpdateSize", "size", SIZE),
    ("UpdateAngle", "angle", ANGLE),
    ("UpdateAge", "age", AGE),
    ("UpdateSpriteCellIndex", "cellIndex", CELL),
];

pub(super) fn read(file: &JsonFile, component: &Component) -> Result<Vec<Recipe>, Box<Problem>> {
    let (report, mut problems) = (component.fields.report, Vec::new());
    let graph = Graph::read(file, &mut problems);
    problems.into_iter().for_each(|problem| report.add(problem));
    let graph = graph?;
    let rows = Row::root(file, report).child("blocks");
    let systems =
        Vec::from_iter((0..graph.blocks.len()).filter(|&index| graph.blocks[index].kind == "System"));
    if systems.is_empty() {
        return Err(Box::new(file.place("/blocks", Problem::error("bad-graph", "it has no System block"))));
    }
    if systems.len() > MAX_SYSTEMS {
        rows.warn("bad-graph", format!("only its first {MAX_SYSTEMS} System blocks are used"));
    }
    warn_of_unused_textures(&graph, component);
    let read_system = |index| {
        let recipe = Recipe::new(Travel::ByUpdates);
        let (values, ranges, sheet) = Default::default();
        SystemReader { graph: &graph, rows: &rows, component, recipe, values, ranges, sheet }.read(index)
    };
    Ok(systems.into_iter().take(MAX_SYSTEMS).filter_map(read_system).collect())
}

/// Whether a row of the component's `textures` is for this block: by its id if that is in the graph.
fn is_slot_for(slot: &Row, block: &Block, graph: &Graph) -> bool {
    let id = slot.value["blockId"].as_i64();
    let has_id = |block: &Block| block.kind == TEXTURE && id.is_some() && block.id == id;
    let has_name =
        block.kind == TEXTURE && slot.has("blockName") && block.name == slot.text("blockName").trim();
    has_id(block) || has_name && !graph.blocks.iter().any(has_id)
}

fn warn_of_unused_textures(graph: &Graph, component: &Component) {
    for slot in component.fields.capped_rows("textures", MAX_SYSTEMS) {
        if !graph.blocks.iter().any(|block| is_slot_for(&slot, block, graph)) {
            let names = graph.blocks.iter().filter(|block| block.kind == TEXTURE).map(|block| block.name);
            let message = format!(
                "no texture block of {} matches the row for \"{}\"",
                graph.file.path,
                slot.text("file")
            );
            let hint = did_you_mean(slot.text("blockName"), names);
            slot.report.add(Problem::warning("unused-field", message).with_hint(hint));
        }
    }
}

/// Makes one System block into a recipe. Blocks are known by their indices.
struct SystemReader<'a> {
    graph: &'a Graph<'a>,
    rows: &'a Row<'a>,
    component: &'a Component<'a>,
    recipe: Recipe,
    /// What the blocks read so far give, and whether that is a whole number.
    values: HashMap<usize, (Formula, bool)>,
    /// The limits of each Random block.
    ranges: HashMap<usize, (Formula, Formula)>,
    sheet: Sheet,
}

impl SystemReader<'_> {
    fn read(mut self, system: usize) -> Option<Recipe> {
        let previous = |&block: &usize| self.source(block, "particle").or_else(|| self.first_source(block));
        let chain = Vec::from_iter(std::iter::successors(self.source(system, "particle"), previous));
        let Some(start) = chain.iter().position(|&block| self.graph.blocks[block].kind == "CreateParticle")
        else {
            self.warn(system, "bad-graph", "is not fed by a CreateParticle block, so it emits nothing");
            return None;
        };
        let row = self.rows.item(system);
        if row.flag("doNoStart", false) {
            self.warn(system, "not-supported", "only starts when another triggers it, so it is left out");
            return None;
        }
        let chain = &chain[..=start];
        // The sheet is the whole system's, wherever it is set up.
        if let Some(&block) = chain.iter().find(|&&block| self.graph.blocks[block].kind == "SetupSpriteSheet")
        {
            self.read_sheet(block);
        }
        self.recipe.rate = self.input(system, "emitRate", 10.0);
        let duration = Compiler::default().program(&self.input(system, "targetStopDuration", 0.0));
        self.recipe.schedule.duration = duration.typical(&Inputs::default()).max(0.0);
        babylon::read_settings(&row, 0.0167, "billBoardMode", &mut self.recipe);
        chain.iter().rev().for_each(|&block| self.read_link(block));
        self.read_texture(system);
        for name in ["translationPivot", "textureMask", "onStart", "onEnd"] {
            let neutral = if name == "textureMask" { 1.0 } else { 0.0 };
            let is_used = match self.source(system, name) {
                Some(source) if self.graph.blocks[source].kind == "ParticleInput" => {
                    let numbers = super::numbers(&self.graph.blocks[source].fields["value"]);
                    numbers.is_none_or(|numbers| numbers.iter().any(|number| *number != neutral))
                }
                source => source.is_some(),
            };
            if is_used {
                self.warn(system, "not-supported", &format!("has a \"{name}\", which is not supported"));
            }
        }
        Some(self.recipe)
    }

    /// Reads one block of the chain from CreateParticle to System.
    fn read_link(&mut self, block: usize) {
        let (kind, row) = (self.graph.blocks[block].kind, self.rows.item(block));
        if let Some(&(_, name, attribute)) = UPDATES.iter().find(|(known, ..)| *known == kind) {
            if self.source(block, name).is_some() {
                let value = self.input(block, name, 0.0);
                self.recipe
                    .each_step(attribute, if attribute == CELL { value.map(Op::Floor) } else { value });
                self.recipe.sets_age |= attribute == AGE;
            }
            return;
        }
        match kind {
            "CreateParticle" => self.read_creation(block),
            "PointShape" => self.read_shape(block, Shape::Point),
            "BoxShape" => self.read_shape(block, Shape::Box),
            "CylinderShape" => self.read_shape(block, Shape::Cylinder),
            "SphereShape" if row.flag("isHemispheric", false) => self.read_shape(block, Shape::Hemisphere),
            "SphereShape" => self.read_shape(block, Shape::Sphere),
            "ConeShape" => {
                self.read_shape(block, Shape::Cone { from_tip: row.flag("emitFromSpawnPointOnly", false) })
            }
            "BasicPositionUpdate" => {
                self.recipe.each_step(POSITION, POSITION.get() + VELOCITY.get() * time_step())
            }
            "BasicColorUpdate" => {
                let step = babylon::color_step(FIRST_COLOR.get(), LAST_COLOR.get());
                self.recipe.each_step(COLOR, COLOR.get() + step * time_step());
            }
            "BasicSpriteUpdate" => {
                let cell = self.sheet.cell(&mut self.recipe);
                self.recipe.each_step(CELL, cell);
            }
            "UpdateAttractor" => {
                let (point, strength) =
                    (self.input(block, "attractor", [0.0; 3]), self.input(block, "strength", 1.0));
                self.recipe.attract(point, strength);
            }
            "AlignAngle" => {
                // A stretched quad is one that is turned to its motion on the screen.
                self.recipe.look.facing = Facing::Stretched;
                self.recipe.each_step(ANGLE, (row.number("alignment", FRAC_PI_2) + FRAC_PI_2).into());
            }
            "SetupSpriteSheet" => {}
            _ => self.pass_through(block),
        }
    }

    fn read_creation(&mut self, block: usize) {
        self.recipe.power = self.input(block, "emitPower", 1.0);
        let inputs = [
            (LIFE, "lifeTime", 1.0),
            (COLOR, "color", 1.0),
            (LAST_COLOR, "colorDead", 0.0),
            (SCALE, "scale", 1.0),
            (ANGLE, "angle", 0.0),
            (SIZE, "size", 1.0),
        ];
        for (attribute, name, default) in inputs {
            let value = self.input(block, name, default);
            self.recipe.at_birth(attribute, value);
        }
    }

    fn read_shape(&mut self, block: usize, shape: Shape) {
        let is_directed = ["direction1", "direction2"].iter().all(|name| self.source(block, name).is_some());
        let (place, heading) =
            shape.launch(is_directed, &mut |name, default| self.input(block, name, default));
        self.recipe.at_birth(PLACE, place);
        self.recipe.at_birth(HEADING, heading);
    }

    fn read_sheet(&mut self, block: usize) {
        let row = self.rows.item(block);
        self.recipe.look.sheet = Sheet::cell_size(&row, ["width", "height"], 64.0);
        self.sheet = Sheet {
            first: row.number("start", 0.0),
            last: row.number("end", 8.0),
            speed: row.number("spriteCellChangeSpeed", 1.0),
            loops: row.flag("loop", false),
            starts_anywhere: row.flag("randomStartCell", false),
        };
        self.recipe.at_birth(CELL, self.sheet.first);
    }

    fn read_texture(&mut self, system: usize) {
        let mut chain =
            std::iter::successors(self.source(system, "texture"), |&block| self.first_source(block));
        let Some(block) = chain.find(|&block| self.graph.blocks[block].kind == TEXTURE) else { return };
        let row = self.rows.item(block);
        let mut slots = self.component.fields.rows("textures").take(MAX_SYSTEMS);
        let is_own = |slot: &Row| {
            !slot.text("file").is_empty() && is_slot_for(slot, &self.graph.blocks[block], self.graph)
        };
        let sprite = match slots.find(is_own) {
            _ if self.component.has_texture() => Sprite::SoftDot,
            Some(slot) => self.component.sprite(slot.text("file")),
            None => babylon::read_sprite(&row, &["textureDataUrl", "url"], self.component),
        };
        babylon::set_sprite(sprite, row.flag("invertY", false), &mut self.recipe);
    }

    /// Warns of a block that does nothing here, unless it is one that only tidies a graph.
    fn pass_through(&self, block: usize) {
        let kind = self.graph.blocks[block].kind;
        if !["ParticleElbow", "ParticleDebug", "ParticleTeleportOut", "ParticleGradientValue"].contains(&kind)
        {
            self.warn(block, "unknown-block", "is not supported, so it passes its first input on");
        }
    }

    /// The block that feeds an input.
    fn source(&self, block: usize, name: &str) -> Option<usize> {
        Some(self.graph.blocks[block].input(name)?.link?.0)
    }

    fn first_source(&self, block: usize) -> Option<usize> {
        Some(self.graph.blocks[block].inputs.first()?.link?.0)
    }

    fn warn(&self, block: usize, code: &'static str, what: &str) {
        self.rows.item(block).warn(code, format!("{} {what}", self.graph.describe(block)));
    }
}
