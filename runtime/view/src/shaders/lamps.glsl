// Lights a surface with the lamps that pass/lamps.rs and pass/clusters.rs lay out.

#define RECEIVES_SHADOWS (probe.switches.x > 0.0)

// How much of the lamps' light so far has been highlights, which a node material can tell apart.
vec3 highlights;

// The mean cosine over a disc of sky whose radius has this sine, some of which may be below the horizon.
float meanCosine(float facing, float sine) {
    return facing >= sine ? facing : facing <= -sine ? 0.0 : (sine + facing) * (sine + facing) / (4.0 * sine);
}

vec3 edgeFlux(vec3 from, vec3 to) {
    vec3 across = cross(from, to);
    float sine = length(across);
    return sine > 0.0 ? across / sine * atan(sine, dot(from, to)) : vec3(0.0);
}

// By Lambert's formula: which way the light of a rectangle comes, and how much for each unit of its area.
vec3 areaFlux(vec3 toCenter, vec3 right, vec3 up) {
    vec3 a = normalize(toCenter - right - up), b = normalize(toCenter + right - up);
    vec3 c = normalize(toCenter + right + up), d = normalize(toCenter - right + up);
    return (edgeFlux(a, b) + edgeFlux(b, c) + edgeFlux(c, d) + edgeFlux(d, a)) / (8.0 * length(right) * length(up));
}

// The highlight of a rectangle is that of nine lamps that share it.
vec3 areaHighlight(Surface surface, vec3 toCenter, vec3 right, vec3 up, vec3 backward, float radius) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 9; index++) {
        vec3 toPart = toCenter + (right * float(index % 3 - 1) + up * float(index / 3 - 1)) * (2.0 / 3.0);
        float range = max(length(toPart), radius / 3.0);
        sum += highlight(surface, normalize(toPart), radius / range * 0.6) * dot(toPart, backward) / (range * range * range);
    }
    return sum / 9.0;
}

float readMask(vec3 fromLamp, vec3 backward, vec4 right, vec3 up) {
    float depth = -dot(fromLamp, backward);
    vec2 place = vec2(dot(fromLamp, right.xyz) / dot(right.xyz, right.xyz), -dot(fromLamp, up) / dot(up, up)) / depth;
    if (depth <= 0.0 || max(abs(place.x), abs(place.y)) > 1.0) {
        return 0.0;
    }
    vec2 size = vec2(textureSize(masks, 0));
    return textureLod(masks, (clamp((place * 0.5 + 0.5) * size.x, 0.5, size.x - 0.5) + vec2(0.0, right.w * size.x)) / size, 0.0).r;
}

vec3 lightOf(Surface surface, int row) {
    vec4 place = readRow(lampTable, row);
    vec3 toCenter = place.xyz - surface.position;
    bool isSun = place.w == 0.0;
    if (!isSun && dot(toCenter, toCenter) >= place.w * place.w) {
        return vec3(0.0);
    }
    vec4 backward = readRow(lampTable, row + 1), color = readRow(lampTable, row + 2), cone = readRow(lampTable, row + 3);
    vec4 right = readRow(lampTable, row + 4), up = readRow(lampTable, row + 5);
    float range = isSun ? 1.0 : max(length(toCenter), 1e-4);
    vec3 toLamp = isSun ? backward.xyz : toCenter / range;
    float size = backward.w / range;

    float strength = 1.0;
    if (!isSun) {
        float share = range * range / (place.w * place.w);
        strength = smoothstep(0.0, 1.0, dot(backward.xyz, toLamp) * cone.x + cone.y) * (1.0 - share * share);
        strength *= right.w < 0.0 ? 1.0 : readMask(-toLamp, backward.xyz, right, up.xyz);
    }
    float facing = dot(surface.normal, toLamp);
    vec3 light, gloss;
    if (color.w > 0.0) {
        if (dot(backward.xyz, toLamp) <= 0.0) {
            return vec3(0.0);
        }
        vec3 flux = areaFlux(toCenter, right.xyz, up.xyz);
        light = surface.matt * length(flux) * meanCosine(dot(surface.normal, unitOr(flux, toLamp)), size * inversesqrt(1.0 + size * size));
        gloss = areaHighlight(surface, toCenter, right.xyz, up.xyz, backward.xyz, backward.w);
    } else {
        float sine = size * inversesqrt(1.0 + size * size);
        float through = isSun ? surface.transmission * max(-facing, 0.0) : 0.0;
        light = surface.matt * (meanCosine(facing, sine) + through);
        gloss = highlight(surface, toLamp, size);
        strength /= isSun ? 1.0 : range * range + backward.w * backward.w;
    }
    light += gloss;
    if (RECEIVES_SHADOWS && cone.w > 0.0 && strength * (light.r + light.g + light.b) > 0.0) {
        // Light that comes through a leaf meets its other side.
        vec3 litSide = surface.transmission > 0.0 && facing < 0.0 ? -surface.faceNormal : surface.faceNormal;
        strength *= mix(1.0, unshadowed(ivec2(cone.zw), surface.position, litSide, toLamp, range, isSun), up.w);
    }
    highlights += color.rgb * strength * gloss;
    return color.rgb * strength * light;
}

vec3 lampLight(Surface surface) {
    vec4 clip = eye.viewProjection * vec4(surface.position, 1.0);
    float depth = dot(surface.position - eye.position.xyz, eye.forward.xyz);
    float slice = log2(max(depth / lighting.lampLayout.x, 1.0)) * lighting.grid.w;
    ivec3 grid = ivec3(lighting.grid.xyz);
    ivec3 cell = clamp(ivec3(vec3((clip.xy / clip.w * 0.5 + 0.5) * lighting.grid.xy, slice)), ivec3(0), grid - 1);
    ivec2 list = ivec2(readRow(lampTable, int(lighting.lampLayout.y) + cell.x + grid.x * (cell.y + grid.y * cell.z)).xy);
    vec3 light = highlights = vec3(0.0);
    for (int index = list.x; index < list.x + list.y; index++) {
        light += lightOf(surface, int(readRow(lampTable, int(lighting.lampLayout.z) + (index >> 2))[index & 3]));
    }
    return light;
}
