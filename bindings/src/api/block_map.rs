//! `entity.blockMap`.

use glam::{IVec3, Vec3};
use moonlet_level::blocks::{BlockKind, Softness, Turn, cell_at, center_of};
use moonlet_level::{Pose, Text};
use moonlet_sim::{Blank, Blocks, Cell, Entity, Fault, Handle, Value};

use super::data::as_in_manifest;
use super::level::Level;
use crate::declaration::{
    Api, BlockMapOf, Context, Direction, Frame, FromScript, IntoScript, Kind, Name, Plain, Point, Precise,
    Reach, Table, Type, bad_argument, is_table,
};

/// A longer list would not fit a script's memory.
const MAX_FOUND: usize = 1_000_000;
/// In metres.
const MAX_PICK_REACH: f32 = 1e6;

pub(super) fn declare(api: &mut Api) {
    api.declare(Kind::BlockMap, "A [block map](block-maps.md). A cell is a `vec3` of whole numbers, as the map's file has them. In a pattern, `*` stands for any text.")
        .property("entity", "Whose map it is.", |BlockMapOf(entity)| entity)
        .property("file", "Its file, from the project's folder.", |cx: &Context, BlockMapOf(map)| cx.block_map_file(map))
        .property("size", "Its width, height and depth in cells, which grow as blocks are set beyond them.", |cx: &Context, map| {
            with(cx, map, |blocks| blocks.map.size().as_vec3())
        })
        .property("keys", "A new table of all at the top of its file but `data`.", |cx: &Context, map| {
            with(cx, map, |blocks| Table(blocks.map.keys().resolve(&|_| Value::Nil)))
        })
        .property("showsSpecial", "Whether `SPECIAL` blocks are drawn, as an editor wants.", |cx: &Context, map| with(cx, map, |it| it.shows_special))
        .writable(|cx: &Context, BlockMapOf(map), shows: bool| cx.show_special_blocks(map, shows))
        .method("Get(cell)", "The block in a cell, or nil.", |cx: &Context, BlockMapOf(map), Place(at)| {
            cx.world().blocks(map).map(|_| Found::at(cx, Cell { map, at }))
        })
        .method(
            "Set(cell, name, turns)",
            "Puts a block in a cell, in place of any other. `turns` is a table of quarter turns: `rx`, `ry` and `rz`. What `Get` gives will do.",
            |cx: &Context, BlockMapOf(map), Place(at), Name(name), turns: Option<Turns>| {
                if name.is_empty() {
                    return Err(bad_argument("Set(cell, name, turns): name is empty; Clear empties a cell"));
                }
                cx.set_block(cx.package, Cell { map, at }, Some((&name, turns.unwrap_or_default().0)))
            },
        )
        .method("Clear(cell)", "Empties a cell.", |cx: &Context, BlockMapOf(map), Place(at)| cx.set_block(cx.package, Cell { map, at }, None))
        .method("Find(pattern)", "A new list of the cells whose block has that name, by x, then y, then z.", find)
        .method("Count(pattern)", "How many those are.", |cx: &Context, map, pattern: Text| with(cx, map, |it| it.find(&pattern).count() as i64))
        .method("Names(pattern)", "A sorted list of the names in its palettes and of those that it has held, or of the ones like a pattern.", names)
        .method("SetKey(key, value)", "Sets a key at the top of its file to plain data, or with nil removes it.", |cx: &Context, BlockMapOf(map), Name(key), value: Option<Plain>| {
            cx.set_map_key(map, &key, &as_in_manifest(cx, &value.map(|it| it.0).unwrap_or_default())?)
        })
        .method("CellAt(point)", "The cell around a point of the world.", |cx: &Context, BlockMapOf(map), Point(point)| {
            cx.world().inverse_transform(map).map(|inverse| cell_at(inverse.transform_point3(point).as_vec3()).as_vec3())
        })
        .method("CenterOf(cell)", "The middle of a cell, in the world.", |cx: &Context, BlockMapOf(map), Place(cell)| {
            cx.world().world_transform(map).map(|transform| transform.transform_point3(center_of(cell).as_dvec3()))
        })
        .method("PreciseCenterOf(cell)", "The same in double precision.", |cx: &Context, BlockMapOf(map), Place(cell)| {
            cx.world().world_transform(map).map(|transform| Precise(transform.transform_point3(center_of(cell).as_dvec3())))
        })
        .method("RotationOf(turns)", "The rotation in the world of a block with those turns.", |cx: &Context, BlockMapOf(map), Turns(turn)| {
            cx.world().world_pose(map).map(|pose| pose.rotation * turn.rotation())
        })
        .method(
            "Pick(origin, direction, maxDistance)",
            "The first cell along a ray that holds any block, whatever its shape, after the one that it starts in. `before` is the cell that the ray came from.",
            |cx: &Context, BlockMapOf(map), Point(origin), Direction(direction), Reach(reach)| {
                cx.world().pick_block(map, origin, direction * reach.min(MAX_PICK_REACH)).map(|cells| cells.map(Picked))
            },
        )
        .method("SpawnModel(name)", "Makes an entity that only looks like that block.", |cx: &Context, BlockMapOf(map), Name(name)| {
            cx.spawn_block_model(cx.package, map, Blank { name, tag: None, parent: None, pose: Pose::IDENTITY })
        })
        .method(
            "Save(path)",
            "[Writes it](block-maps.md#saving) to its file, or to a path from the project's folder. Gives where it went.",
            |cx: &Context, BlockMapOf(map), path: Option<Name>| cx.save_block_map(cx.package, map, path.as_ref().map(|it| &*it.0)),
        );

    api.extend(Kind::Entity)
        .property("blockMap", "Nil unless it has a BLOCK_MAP.", |cx: &Context, entity: Entity| {
            cx.world().info(entity).map(|_| cx.world().blocks(entity).ok().map(|_| BlockMapOf(entity)))
        })
        .property(
            "block",
            "The block that it stands for, if a behavior is bound to that.",
            |cx: &Context, entity: Entity| {
                cx.world().info(entity).map(|info| Found::at(cx, info.block.as_ref()?.cell))
            },
        );
    api.extend(Kind::Level).property("blockMap", "The oldest block map.", |cx: &Context, _: Level| {
        cx.world().block_maps().next().map(|(entity, _)| BlockMapOf(entity))
    });
}

fn with<T>(cx: &Context, BlockMapOf(map): BlockMapOf, work: impl FnOnce(&Blocks) -> T) -> Result<T, Fault> {
    cx.world().blocks(map).map(work)
}

fn find(cx: &Context, map: BlockMapOf, pattern: Text) -> Result<Vec<Vec3>, Fault> {
    let mut cells = with(cx, map, |blocks| Vec::from_iter(blocks.find(&pattern).take(MAX_FOUND + 1)))?;
    if cells.len() > MAX_FOUND {
        return Err(bad_argument(format!(
            "Find(pattern): more than {MAX_FOUND} cells are like \"{pattern}\""
        )));
    }
    cells.sort_unstable_by_key(IVec3::to_array);
    Ok(cells.into_iter().map(|cell| cell.as_vec3()).collect())
}

fn names(cx: &Context, map: BlockMapOf, pattern: Option<Text>) -> Result<Vec<Text>, Fault> {
    with(cx, map, |blocks| blocks.names(pattern.as_deref().unwrap_or("*")).into_iter().collect())
}

/// A cell, as an argument.
struct Place(IVec3);

impl FromScript for Place {
    fn script_type() -> Type {
        Type::Object(Kind::Vec3)
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let cell = Vec3::read(frame, index)?;
        if cell.is_finite() && cell.round() == cell {
            return Ok(Self(cell.clamp(Vec3::splat(-1e9), Vec3::splat(1e9)).as_ivec3()));
        }
        let problem = bad_argument(format!("must be whole numbers, not {cell}"));
        Err(Box::new(problem.with_hint("CellAt gives the cell around a point".to_owned())))
    }
}

#[derive(Default)]
struct Turns(Turn);

const TURNS: [&str; 3] = ["rx", "ry", "rz"];

impl FromScript for Turns {
    fn script_type() -> Type {
        Type::Table
    }

    fn read(frame: &(impl Frame + ?Sized), index: usize) -> Result<Self, Fault> {
        let Plain(table) = Plain::read(frame, index)?;
        let is_found = table.get("cell").is_some();

        let [rx, ry, rz] = TURNS
            .map(|key| table.get(key).map_or(Some(0.0), Value::as_number).filter(|it| it.fract() == 0.0));
        match rx.zip(ry).zip(rz).filter(|_| {
            is_table(&table) && table.fields().all(|(key, _)| is_found || TURNS.contains(&&**key))
        }) {
            Some(((rx, ry), rz)) => Ok(Self(Turn::new([rx, ry, rz].map(|it| it as i64)))),
            None => {
                Err(bad_argument("must be a table of rx, ry and rz, each a whole number of quarter turns"))
            }
        }
    }
}

/// A block in its cell.
pub(super) struct Found(Vec<(&'static str, Value)>);

impl Found {
    pub(super) fn at(cx: &Context, Cell { map, at }: Cell) -> Option<Self> {
        let world = cx.world();
        let blocks = world.blocks(map).ok()?;
        let (kind, turn) = blocks.get(at)?;
        let BlockKind { name, .. } = &**kind;
        let softness = match name.softness {
            Softness::Hard => "",
            Softness::Soft => "soft",
            Softness::VerySoft => "verysoft",
        };
        let texts = [
            ("name", &*name.text),
            ("theme", name.theme()),
            ("collider", name.collider_type()),
            ("softness", softness),
        ];
        let mut fields =
            vec![("map", Value::Reference(Handle::BlockMap(map))), ("cell", Value::Vec3(at.as_vec3()))];
        fields.extend(texts.map(|(key, text)| (key, Value::Text(text.into()))));
        fields.extend(TURNS.into_iter().zip(turn.quarters().map(|it| Value::Int(it.into()))));
        let entity = blocks.entity_in(at).filter(|&entity| world.contains(entity));
        fields.extend(entity.map(|entity| ("entity", Value::Reference(Handle::Entity(entity)))));
        Some(Self(fields))
    }
}

impl IntoScript for Found {
    fn script_type() -> Type {
        let mut fields =
            vec![("map", Type::Object(Kind::BlockMap), ""), ("cell", Type::Object(Kind::Vec3), "")];
        fields.extend(["name", "theme", "collider", "softness"].map(|key| (key, Type::Text, "")));
        fields.extend(TURNS.map(|key| (key, Type::Int, "")));
        fields.push(("entity", Type::Object(Kind::Entity).optional(), ""));
        Type::Record(fields)
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::record(self.0))
    }
}

struct Picked([IVec3; 2]);

impl IntoScript for Picked {
    fn script_type() -> Type {
        Type::Record(["cell", "before"].map(|key| (key, Type::Object(Kind::Vec3), "")).into())
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::record(["cell", "before"].into_iter().zip(self.0.map(|cell| Value::Vec3(cell.as_vec3())))))
    }
}
