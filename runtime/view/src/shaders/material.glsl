// Reads the block and textures that assets/material.rs fills.

in vec4 uvs;
in vec4 tint;
// What a script has set for this copy. A negative number, or alpha, leaves the material's.
flat in vec4 paintedColor;
flat in vec4 paintedEmission;
flat in vec4 paintedFinish;

const int BASE_COLOR = 0;
const int EMISSION = 1;
const int METALLIC_ROUGHNESS = 2;
const int NORMAL = 3;
const int OCCLUSION = 4;

#define METALLIC material.factors.x
#define ROUGHNESS material.factors.y
#define NORMAL_SCALE material.factors.z
#define OCCLUSION_STRENGTH material.factors.w
#define TRANSMISSION material.more.y
#define FADES (paintedColor.a >= 0.0 && paintedColor.a < 1.0)
#define CUTOFF (FADES ? 0.5 : material.modes.x)
#define BLENDS (material.modes.y > 0.0 || FADES)
#define IS_UNLIT (material.modes.z > 0.0)
#define IS_SCREEN (material.modes.w > 0.0)
// A particle's colour multiplies the material's.
#define IS_TINTED (paintedEmission.a < -1.5)
#define HAS_DETAIL (material.detail[1].w > 0.0)
#define DETAIL_UV ((material.detail[1].y > 0.0 ? uvs.zw : uvs.xy) * material.detail[1].x)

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

float painted(float paint, float own) {
    return paint < 0.0 ? own : paint;
}

vec4 baseColor() {
    vec4 color = paintedColor.a < 0.0 ? material.baseColor : IS_TINTED ? material.baseColor * paintedColor : paintedColor;
#ifdef GRAPH
    return graphColor() * (paintedColor.a < 0.0 ? vec4(1.0) : paintedColor);
#else
    if (IS_SCREEN) {
        vec4 shown = texture(baseColorMap, uvs.xy);
        return color * vec4(fromSrgb(shown.rgb / max(shown.a, 1e-4)), shown.a);
    }
    if (HAS_DETAIL) {
        float shade = 2.0 * mix(0.5, texture(detailMap, DETAIL_UV).r, material.detail[0].x);
        color.rgb *= shade * shade;
    }
    return color * tint * readMap(baseColorMap, BASE_COLOR);
#endif
}
