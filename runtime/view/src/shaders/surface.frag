// Shades one pixel of a mesh, in linear light.

in vec3 position;
in vec3 normal;
in vec4 tangent;
flat in float winding;

out vec4 pixel;

// Adds the detail map's slopes to a normal, in the frame that its own UVs make.
vec3 detailed(vec3 bent, vec3 base) {
    vec2 uv = DETAIL_UV, tilt = texture(detailMap, uv).ag * 2.0 - 1.0;
    vec3 slope = vec3(tilt * material.detail[0].z, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    vec3 acrossY = cross(dFdy(position), base), acrossX = cross(base, dFdx(position));
    float side = dot(dFdx(position), acrossY) < 0.0 ? -1.0 : 1.0;
    mat3 frame = mat3(
        unitOr(normalize(acrossY * dFdx(uv.x) + acrossX * dFdy(uv.x)), vec3(0.0)) * side,
        unitOr(normalize(acrossY * dFdx(uv.y) + acrossX * dFdy(uv.y)), vec3(0.0)) * -side,
        base
    );
    vec3 own = bent * frame, raised = own + vec3(0.0, 0.0, 1.0), turned = slope * vec3(-1.0, -1.0, 1.0);
    // Reoriented, or else whiteout.
    return frame * (material.detail[0].w > 0.0 ? raised * dot(raised, turned) / raised.z - turned : vec3(own.xy + slope.xy, own.z * slope.z));
}

vec3 shadingNormal(vec3 faceNormal) {
    float side = gl_FrontFacing ? winding : -winding;
    vec3 base = unitOr(normal, faceNormal * side), bent = base;
    if (hasMap(NORMAL)) {
        vec3 slope = readMap(normalMap, NORMAL).xyz * 2.0 - 1.0;
        vec3 facing = dot(normal, normal) > 0.0 ? normal : base;
        bent = (tangent.xyz * slope.x + cross(facing, tangent.xyz) * tangent.w * slope.y) * NORMAL_SCALE + facing * slope.z;
    }
    return unitOr((HAS_DETAIL ? detailed(unitOr(bent, base), base) : bent) * side, faceNormal);
}

// Only where it is, and how it is seen.
Surface bareSurface() {
    Surface surface;
    surface.position = position;
    surface.toEye = IS_PERSPECTIVE ? normalize(eye.position.xyz - position) : -eye.forward.xyz;
    surface.faceNormal = unitOr(cross(normalize(dFdx(position)), normalize(dFdy(position))), surface.toEye);
    return surface;
}

Surface surfaceHere(vec3 albedo) {
    Surface surface = bareSurface();
    surface.normal = shadingNormal(surface.faceNormal);
    surface.albedo = albedo;
    vec4 map = readMap(metallicRoughnessMap, METALLIC_ROUGHNESS);
    surface.metallic = painted(paintedFinish.x, METALLIC) * map.b;
    surface.roughness = painted(paintedFinish.y, ROUGHNESS) * map.g;
    if (HAS_DETAIL) {
        float change = clamp(2.0 * mix(0.5, texture(detailMap, DETAIL_UV).b, material.detail[0].y) - 1.0, -1.0, 1.0);
        surface.roughness = mix(surface.roughness, step(0.0, change), abs(change));
    }
    surface.transmission = painted(paintedFinish.z, TRANSMISSION);
    finish(surface);
    return surface;
}

// How much of the light from all sides gets here. Lamps have shadows of their own.
float openness(float open) {
    return lighting.screen.x > 0.0 && !BLENDS ? open * texelFetch(screenOcclusion, ivec2(gl_FragCoord.xy), 0).r : open;
}

#ifdef GRAPH
#define graphIsFront (gl_FrontFacing == (winding > 0.0))

void graphLight(
    vec3 facing, vec3 albedo, float metallic, float roughness, float open,
    out vec3 mattOfLamps, out vec3 glossOfLamps, out vec3 mattAround, out vec3 glossAround
) {
    Surface surface = bareSurface();
    surface.normal = unitOr(graphIsFront ? facing : -facing, surface.faceNormal);
    surface.albedo = max(albedo, 0.0);
    surface.metallic = clamp(metallic, 0.0, 1.0);
    surface.roughness = clamp(roughness, 0.0, 1.0);
    surface.transmission = 0.0;
    finish(surface);
    mattOfLamps = lampLight(surface);
    glossOfLamps = highlights;
    mattOfLamps -= highlights;
    glossAround = surface.gloss * reflected(surface) * openness(open);
    mattAround = surroundingLight(surface) * openness(open) - glossAround;
}
#endif

void main() {
    vec4 color = baseColor();
    float range = distance(position, eye.position.xyz);
#ifdef GRAPH
    vec3 emission = paintedEmission.a < 0.0 ? vec3(0.0) : paintedEmission.rgb;
    Surface surface = bareSurface();
#else
    vec3 emission = (paintedEmission.a < 0.0 ? material.emission.rgb : paintedEmission.rgb) * readMap(emissionMap, EMISSION).rgb;
    Surface surface = surfaceHere(color.rgb);
    float open = mix(1.0, readMap(occlusionMap, OCCLUSION).r, OCCLUSION_STRENGTH);
#endif
#if defined(EMISSION_ONLY)
    vec3 light = emission * clearness(range);
#elif defined(MIRRORING) && defined(GRAPH)
    vec3 light = vec3(0.0);
#elif defined(MIRRORING)
    // It is added to the picture, in place of what the sky or the probe gave.
    vec3 light = -reflected(surface) * openness(open);
    float smoothness = IS_UNLIT ? 0.0 : 1.0 - smoothstep(0.5 * lighting.screen.z, lighting.screen.z + 1e-3, surface.roughness);
    vec4 seen = smoothness > 0.0 ? mirrored(surface) : vec4(0.0);
    light = (light + seen.rgb) * surface.gloss * seen.a * smoothness * clearness(range);
#else
#ifdef GRAPH
    vec3 light = color.rgb + emission;
#else
    vec3 light = IS_UNLIT ? color.rgb : emission + surroundingLight(surface) * openness(open) + lampLight(surface);
#endif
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
