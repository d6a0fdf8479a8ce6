//! Checks that a workload does its work: an engine that skipped it would look very fast.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::level;
use super::measure::Subject;
use super::workload::Workload;
use crate::process;

const FRAMES: u32 = 50;
const SECONDS: f64 = FRAMES as f64 / 60.0;
/// Room for scripts' single precision, yet less than one frame's motion.
const TOLERANCE: f64 = 1e-3;

pub fn run(subject: &Subject, workload: Workload, count: usize) -> Result<()> {
    let path = subject.level.with_file_name("dump.json");
    process::run(subject.command(FRAMES).arg("--dump").arg(&path))?;
    let dump = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    check(&serde_json::from_slice(&dump)?, workload, count)
}

fn check(dump: &Value, workload: Workload, count: usize) -> Result<()> {
    let rows = dump["entities"].as_array().into_iter().flatten();
    let rows: HashMap<_, _> = rows.map(|row| (row["name"].as_str(), row)).collect();
    for entity in 0..count {
        let name = level::name(entity);
        let row = rows.get(&Some(name.as_str()));
        let row = row.with_context(|| format!("the dump has no entity named {name}"))?;
        let (position, rotation) = (&row["position"], &row["rotation"]);

        let pose = workload.pose(entity, SECONDS);
        ensure!(
            is_near(position, &pose.position),
            "after {FRAMES} frames {name} is at {position}, not {:?}",
            pose.position
        );
        let (sine, cosine) = (pose.yaw / 2.0).sin_cos();
        let turn = [0.0, sine, 0.0, cosine];
        // A quaternion and its negative are the same rotation.
        ensure!(
            is_near(rotation, &turn) || is_near(rotation, &turn.map(|part| -part)),
            "after {FRAMES} frames {name} has the rotation {rotation}, not {turn:?}"
        );
    }
    Ok(())
}

fn is_near(actual: &Value, expected: &[f64]) -> bool {
    expected.iter().enumerate().all(|(index, expected)| {
        let actual = actual[index].as_f64();
        actual.is_some_and(|actual| (actual - expected).abs() < TOLERANCE)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn dump(height: f64, rotation: [f64; 4]) -> Value {
        json!({"entities": [{"name": "Cube.0", "position": [0, height, 0], "rotation": rotation}]})
    }

    #[test]
    fn accepts_a_mover_that_moved() -> Result<()> {
        let mover = |rotation| check(&dump(0.7402, rotation), Workload::Mover, 1);
        mover([0.0, 0.4047, 0.0, 0.9144])?;
        mover([0.0, -0.4047, 0.0, -0.9144])
    }

    #[test]
    fn refuses_work_left_undone() {
        let unturned = [0.0, 0.0, 0.0, 1.0];
        assert!(check(&dump(0.0, unturned), Workload::Idle, 1).is_ok());
        assert!(check(&dump(0.0, unturned), Workload::Idle, 2).is_err());
        assert!(check(&dump(0.0, unturned), Workload::Brain, 1).is_err());
        assert!(check(&dump(0.7402, unturned), Workload::Mover, 1).is_err());
    }
}
