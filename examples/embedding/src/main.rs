//! A game with a component type and a script function of its own. See `docs/embedding.md`.

use std::process::ExitCode;

use moonlet::{Engine, Entity, Fault, Field, Unit, Vec3, World};

fn main() -> ExitCode {
    let fields = [
        Field::float("strength", 5.0, "How hard it pulls, in metres a second."),
        Field::float("reach", 8.0, "How far it pulls.").at_least(0.0).unit(Unit::Metres),
    ];
    Engine::new()
        .component("MAGNET", "Draws filings to itself.", fields)
        .function("PullAt(point)", "The velocity that all magnets give to a filing there.", pull_at)
        .main()
}

fn pull_at(world: &World, point: Vec3) -> Result<Vec3, Fault> {
    let pull_of = |magnet: Entity| {
        let offset = world.get::<Vec3>(magnet, "worldPosition")? - point;
        let strength: f32 = world.field(magnet, "MAGNET", "strength")?;
        let is_near = offset.length() <= world.field(magnet, "MAGNET", "reach")?;
        Ok(if is_near { offset.clamp_length_max(1.0) * strength } else { Vec3::ZERO })
    };
    world.with_component("MAGNET").into_iter().map(pull_of).sum()
}
