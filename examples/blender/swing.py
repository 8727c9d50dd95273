"""Makes a prefab in Blender: a sack that hangs from a beam by a hinge.

    blender --background --python swing.py -- swing.glb
"""
import json
import sys

import bpy


def box(name, location, size, color, components=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location, scale=size)
    made = bpy.context.object
    made.name = name
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*color, 1)
    made.data.materials.append(material)
    if components:
        made["components"] = json.dumps(components)  # By hand, this is a custom property of the object.
    return made


bpy.ops.wm.read_factory_settings(use_empty=True)
wood, cloth = (0.25, 0.12, 0.05), (0.6, 0.1, 0.08)

# Blender's Z is up, and the export turns that into Y. What is typed into components is not turned: there Y is up.
box("beam", (0, 0, 3), (2.6, 0.2, 0.2), wood, {"collider": {"material": "wood"}})
box("left post", (-1.2, 0, 1.5), (0.2, 0.2, 3), wood)
box("right post", (1.2, 0, 1.5), (0.2, 0.2, 3), wood)
sack = box("sack", (0, 0, 1.2), (0.6, 0.6, 0.9), cloth, {
    "collider": {},
    "body": {"mass": 30, "linear_drag": 0.3},
    "joints": [{"type": "hinge", "to": "beam", "anchor": [0, 1.8, 0], "axis": [1, 0, 0]}],
})
box("rod", (0, 0, 1.1), (0.05, 0.05, 1.4), wood).parent = sack

bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_extras=True)
