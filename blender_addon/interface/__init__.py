"""Panels, operators and previews."""

from . import (
    block_operators,
    block_panels,
    component_operators,
    level_operators,
    level_panels,
    list_operators,
    material_operators,
    material_panels,
    model_operators,
    object_panels,
    override_operators,
    problem_list,
    scene_operators,
    scene_panels,
    script_operators,
    terrain_operators,
)

_MODULES = [problem_list, component_operators, list_operators, scene_operators, script_operators]
_MODULES += [override_operators, level_operators, block_operators, terrain_operators]
_MODULES += [model_operators, material_operators]
# In the order that the panels are shown in.
_MODULES += [level_panels, object_panels, block_panels, scene_panels, material_panels]
CLASSES: list[type] = [each for module in _MODULES for each in module.CLASSES]
