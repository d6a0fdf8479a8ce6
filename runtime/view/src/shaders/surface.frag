// Shades one pixel of a mesh, in linear light.

in vec3 position;
in vec3 normal;
in vec4 tangent;
flat in float winding;

out vec4 pixel;

vec3 shadingNormal(vec3 faceNormal) {
    vec3 bent = normal;
    if (hasMap(NORMAL)) {
        vec3 slope = readMap(normalMap, NORMAL).xyz * 2.0 - 1.0;
        vec3 bitangent = cross(normal, tangent.xyz) * tangent.w;
        bent = (tangent.xyz * slope.x + bitangent * slope.y) * NORMAL_SCALE + normal * slope.z;
    }
    return unitOr(bent * (gl_FrontFacing ? winding : -winding), faceNormal);
}

Surface surfaceHere(vec3 albedo) {
    Surface surface;
    surface.position = position;
    surface.toEye = IS_PERSPECTIVE ? normalize(eye.position.xyz - position) : -eye.forward.xyz;
    surface.faceNormal = unitOr(cross(normalize(dFdx(position)), normalize(dFdy(position))), surface.toEye);
    surface.normal = shadingNormal(surface.faceNormal);
    surface.albedo = albedo;
    vec4 map = readMap(metallicRoughnessMap, METALLIC_ROUGHNESS);
    surface.metallic = painted(paintedFinish.x, METALLIC) * map.b;
    surface.roughness = painted(paintedFinish.y, ROUGHNESS) * map.g;
    surface.transmission = painted(paintedFinish.z, TRANSMISSION);
    finish(surface);
    return surface;
}

// How much of the light from all sides gets here. Lamps have shadows of their own.
float openness() {
    float open = mix(1.0, readMap(occlusionMap, OCCLUSION).r, OCCLUSION_STRENGTH);
    return lighting.screen.x > 0.0 && !BLENDS ? open * texelFetch(screenOcclusion, ivec2(gl_FragCoord.xy), 0).r : open;
}

void main() {
    vec4 color = baseColor();
    vec3 emission = (paintedEmission.a < 0.0 ? material.emission.rgb : paintedEmission.rgb) * readMap(emissionMap, EMISSION).rgb;
    float range = distance(position, eye.position.xyz);
    Surface surface = surfaceHere(color.rgb);
#if defined(EMISSION_ONLY)
    vec3 light = emission * clearness(range);
#elif defined(MIRRORING)
    // It is added to the picture, in place of what the sky or the probe gave.
    vec3 light = -reflected(surface) * openness();
    float smoothness = IS_UNLIT ? 0.0 : 1.0 - smoothstep(0.5 * lighting.screen.z, lighting.screen.z + 1e-3, surface.roughness);
    vec4 seen = smoothness > 0.0 ? mirrored(surface) : vec4(0.0);
    light = (light + seen.rgb) * surface.gloss * seen.a * smoothness * clearness(range);
#else
    vec3 light = IS_UNLIT ? color.rgb : emission + surroundingLight(surface) * openness() + lampLight(surface);
    light = max(mix(lighting.fogColor.rgb, hazed(min(light, BRIGHTEST), -surface.toEye, range), clearness(range)), 0.0);
#endif
#ifdef CUT_OUT
    // Last, because the pixels next to a discarded one can no longer work out slopes.
    if (!BLENDS && color.a < CUTOFF) {
        discard;
    }
#endif
    pixel = vec4(any(isnan(light)) ? vec3(0.0) : min(light, BRIGHTEST), BLENDS ? clamp(color.a, 0.0, 1.0) : 1.0);
}
