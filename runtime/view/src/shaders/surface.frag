// Shades one pixel of a mesh, in linear light.

in vec3 position;
in vec3 normal;
in vec4 tangent;
flat in float winding;

out vec4 pixel;

// Just under what the scene buffer's 16-bit floats can hold.
const float BRIGHTEST = 60000.0;

vec3 unitOr(vec3 direction, vec3 fallback) {
    float squared = dot(direction, direction);
    return squared > 1e-20 ? direction * inversesqrt(squared) : fallback;
}

vec3 shadingNormal(vec3 faceNormal) {
    vec3 bent = normal;
    if (hasMap(NORMAL)) {
        vec3 slope = readMap(normalMap, NORMAL).xyz * 2.0 - 1.0;
        vec3 bitangent = cross(normal, tangent.xyz) * tangent.w;
        bent = (tangent.xyz * slope.x + bitangent * slope.y) * NORMAL_SCALE + normal * slope.z;
    }
    return unitOr(bent * (gl_FrontFacing ? winding : -winding), faceNormal);
}

vec3 shade(vec3 albedo) {
    Surface surface;
    surface.position = position;
    surface.toEye = IS_PERSPECTIVE ? normalize(lighting.eyePosition.xyz - position) : -lighting.eyeForward.xyz;
    surface.faceNormal = unitOr(cross(normalize(dFdx(position)), normalize(dFdy(position))), surface.toEye);
    surface.normal = shadingNormal(surface.faceNormal);
    surface.albedo = albedo;
    vec4 finish = readMap(metallicRoughnessMap, METALLIC_ROUGHNESS);
    surface.metallic = METALLIC * finish.b;
    surface.roughness = ROUGHNESS * finish.g;

    float openness = mix(1.0, readMap(occlusionMap, OCCLUSION).r, OCCLUSION_STRENGTH);
    vec3 emission = material.emission.rgb * readMap(emissionMap, EMISSION).rgb;
    return emission + ambientLight(surface) * openness + lampLight(surface);
}

void main() {
    vec4 color = baseColor();
    if (!IS_UNLIT) {
        color.rgb = shade(color.rgb);
    }
#ifdef CUT_OUT
    // Last, because the pixels next to a discarded one can no longer work out slopes.
    if (color.a < CUTOFF) {
        discard;
    }
#endif
    pixel = vec4(clamp(color.rgb, 0.0, BRIGHTEST), BLENDS ? clamp(color.a, 0.0, 1.0) : 1.0);
}
