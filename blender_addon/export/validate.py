"""Every problem of a scene: the exporter's own, and those that the player finds in a trial export."""

import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from .. import player
from ..authoring.scripts import EXTENSIONS
from ..problems import MoonletError, Problem
from ..project import SUFFIX, local_folder, root_of
from ..schema import label_of
from .level import export
from .snapshot import Entity, Snapshot

# Each with the `session_uid` of the object to select for it, or 0.
Findings = list[tuple[Problem, int]]


def validate(manifest: Path | None) -> Findings:
    project = root_of(manifest) if manifest else None
    # Only inside the project does the level find its scripts.
    home = local_folder(project) if project and (project / "moonlet.toml").is_file() else None
    with tempfile.TemporaryDirectory(dir=home) as folder:
        trial = Path(folder) / (manifest.name if manifest else "Main.scene.json")
        if not home and project and (project / "scripts").is_dir():
            shutil.copytree(project / "scripts", trial.with_name("scripts"))
        done = export(manifest or trial, instead=trial)
        findings = with_owners(done.snapshot.problems, done.snapshot)
        try:
            judged = filter(
                None, map(Problem.from_player, player.ask("check", trial, "--json", seconds=120)["problems"])
            )
        except MoonletError as error:
            return [
                *findings,
                (Problem("no-player", "most checks were left out", str(error), severity="error"), 0),
            ]

    # What the exporter had to leave out, it has explained better.
    explained = {it.entity for it, _ in findings if it.code in ("missing-file", "dangling-reference")}
    of_links = {it.code for it, _ in findings} & {"missing-file", "web-address"}
    for problem in (_without_folder(it, trial.parent) for it in judged):
        is_in_side_file = not (problem.file or SUFFIX).endswith((SUFFIX, ".glb", *EXTENSIONS))
        if (problem.code == "empty-field" and problem.entity in explained) or (
            problem.code in of_links and is_in_side_file
        ):
            continue
        if row := re.match(r"entities\[(\d+)]", problem.path or ""):
            entity = done.rows[int(row[1])]
            findings.append((_with_component(problem, entity), entity.owner))
        else:
            findings += with_owners([problem], done.snapshot)
    return sorted(findings, key=lambda finding: finding[0].severity != "error")


def with_owners(problems: list[Problem], snapshot: Snapshot) -> Findings:
    """By name. A problem that many instances share is listed once."""
    owners = {it.name: it.owner for it in reversed(snapshot.entities.values())} if problems else {}
    return [(problem, owners.get(problem.entity or "", 0)) for problem in dict.fromkeys(problems)]


def _without_folder(problem: Problem, trial: Path) -> Problem:
    """The trial export's folder is gone by the time that anyone reads of it."""

    def cut(text: str) -> str:
        return text.replace(f".moonlet/local/{trial.name}/", "")

    file, hint = problem.file and cut(problem.file), problem.hint and cut(problem.hint)
    return replace(problem, message=cut(problem.message), file=file, hint=hint)


def _with_component(problem: Problem, entity: Entity) -> Problem:
    if not (entity.row and (place := re.search(r"\.components\[(\d+)]", problem.path or ""))):
        return problem
    components = entity.row["components"]
    if int(place[1]) >= len(components):
        return problem
    return replace(problem, message=f"{label_of(components[int(place[1])]['type'])}: {problem.message}")
