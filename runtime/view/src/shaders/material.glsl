// Reads the block and textures that assets/material.rs fills.

in vec4 uvs;
in vec4 tint;

const int BASE_COLOR = 0;
const int EMISSION = 1;
const int METALLIC_ROUGHNESS = 2;
const int NORMAL = 3;
const int OCCLUSION = 4;

#define METALLIC material.factors.x
#define ROUGHNESS material.factors.y
#define NORMAL_SCALE material.factors.z
#define OCCLUSION_STRENGTH material.factors.w
#define CUTOFF material.modes.x
#define BLENDS (material.modes.y > 0.0)
#define IS_UNLIT (material.modes.z > 0.0)

bool hasMap(int slot) {
    return material.uvRows[2 * slot + 1].w > 0.0;
}

// White where the material has no such map.
vec4 readMap(sampler2D map, int slot) {
    if (!hasMap(slot)) {
        return vec4(1.0);
    }
    vec4 rowU = material.uvRows[2 * slot];
    vec4 rowV = material.uvRows[2 * slot + 1];
    vec3 uv = vec3(rowU.w > 0.0 ? uvs.zw : uvs.xy, 1.0);
    return texture(map, vec2(dot(rowU.xyz, uv), dot(rowV.xyz, uv)));
}

vec4 baseColor() {
    return material.baseColor * tint * readMap(baseColorMap, BASE_COLOR);
}
