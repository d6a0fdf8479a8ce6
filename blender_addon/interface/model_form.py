"""The form of a MODEL: what its file holds, and then what has been edited of that."""

from typing import Any

import bpy

from ..authoring import models
from ..schema import COMPONENTS
from .base import paragraph
from .forms import draw_expander, draw_fields

# A longer list would make the panel slow. A row's own fields search all names.
_MAX_LISTED = 500


def draw(layout: bpy.types.UILayout, fields: Any, component: int) -> None:
    def button(row: bpy.types.UILayout, name: str, item: int = 0, **look: str) -> None:
        made = row.operator(f"moonlet.{name}", **look)
        made.index, made.item = component, item

    record, outline = COMPONENTS["MODEL"], models.outline_of(fields)
    row = layout.row(align=True)
    row.prop(fields, "file")
    button(row, "refresh_model", text="", icon="FILE_REFRESH")
    if outline.failure:
        paragraph(layout, outline.failure, "ERROR" if fields.file else "INFO")
        draw_fields(layout, fields, record.without("file", "nodes").fields)
        return

    if fields.mergeStatic:
        button(layout, "unmerge_model", icon="LOOP_BACK")
    else:
        button(layout, "merge_model", icon="AUTOMERGE_ON")
    if fields.mergeStatic and (refusal := models.merge_refusal(fields, outline)):
        paragraph(layout, f"It will not be merged: {refusal}", "ERROR")

    if box := _section(layout, fields, "parts", f"{len(outline.nodes)} Parts and Bones"):
        depths: list[int] = []
        for index, node in enumerate(outline.nodes[:_MAX_LISTED]):
            depths.append(0 if node["parent"] is None else depths[node["parent"]] + 1)
            icon = "BONE_DATA" if node["isJoint"] else "ANIM" if node["isAnimated"] else "OBJECT_DATA"
            row = box.row(align=True)
            row.label(text="  " * min(depths[-1], 8) + node["name"], icon=icon, translate=False)
            button(row, "attach_to_part", index, text="", icon="LINKED")
            button(row, "edit_part", index, text="", icon="GREASEPENCIL")
    if box := _section(layout, fields, "submeshes", f"{len(outline.submeshes)} Submeshes"):
        for index, submesh in enumerate(outline.submeshes[:_MAX_LISTED]):
            row = box.row(align=True)
            row.label(text=": ".join(filter(None, (submesh["node"], submesh["material"]))), translate=False)
            button(row, "override_submesh", index, text="", icon="PINNED")

    if not models.is_made_for_its_file(fields):
        paragraph(layout, f"The edits were for {fields.madeFor}. This file starts fresh.", "INFO")
        return
    finder = models.Finder(fields, outline)
    lost = [it.node for it in (*fields.parts, *fields.attachments) if finder.find(it) is None]
    known = {(it["node"], it["material"]) for it in outline.submeshes}
    lost += [
        it.material
        for it in fields.overrides
        if known.isdisjoint({(it.node, it.material), ("", it.material)})
    ]
    if any(lost):
        paragraph(layout, f"Not in the file: {', '.join(filter(None, lost))}", "ERROR")
    draw_fields(layout, fields, [record[name] for name in ("parts", "attachments", "overrides")])


def _section(layout: bpy.types.UILayout, fields: Any, name: str, title: str) -> bpy.types.UILayout | None:
    """Gives nothing while it is closed."""
    box = layout.box().column(align=True)
    header = box.row(align=True)
    header.use_property_split = False
    draw_expander(header, fields, f"shows_{name}")
    header.label(text=title)
    return box if getattr(fields, f"shows_{name}") else None
