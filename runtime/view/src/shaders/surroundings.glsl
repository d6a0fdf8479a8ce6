// Light from all sides: the ambient colour, the sky, probes, and what the screen already shows.

#define SKY_LIGHT lighting.ambient.w
#define HAS_REAL_AMBIENT (lighting.sky.w > 0.0)
#define IS_SKY_LIT (probe.switches.y > 0.0)
#define HAS_PROBE (probe.switches.z > 0.0)

// From the probe to where a ray leaves its volume, which is where the reflected thing is taken to be.
vec3 projected(vec3 start, vec3 direction) {
    vec3 inside = start - probe.center.xyz;
    float range;
    if (probe.position.w == 1.0) {
        vec3 exits = (probe.halfSize.xyz - inside * sign(direction)) / max(abs(direction), 1e-6);
        range = min(exits.x, min(exits.y, exits.z));
    } else {
        float along = dot(inside, direction);
        range = sqrt(max(along * along - dot(inside, inside) + probe.halfSize.x * probe.halfSize.x, 0.0)) - along;
    }
    return unitOr(start + direction * max(range, 0.0) - probe.position.xyz, direction);
}

// The light that a surface's gloss shows.
vec3 reflected(Surface surface) {
    float alpha = surface.roughness * surface.roughness;
    // A rough surface's lobe leans towards its normal.
    vec3 direction = mix(surface.normal, reflect(-surface.toEye, surface.normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
    direction = unitOr(direction, surface.normal);
    float footprint = max(length(dFdx(direction)), length(dFdy(direction)));
    vec3 ambient = HAS_REAL_AMBIENT && !HAS_PROBE ? lighting.ambient.rgb : vec3(0.0);
    if (!HAS_PROBE && !(IS_SKY_LIT && SKY_INTENSITY > 0.0)) {
        return ambient;
    }
    direction = !HAS_PROBE ? inSky(direction) : probe.position.w > 0.0 ? projected(surface.position, direction) : direction;
    float layer = clamp((surface.roughness - FIRST_ROUGHNESS) / ROUGHNESS_STEP, 0.0, LAYERS - 2.001);
    vec3 light = mix(readLayer(blurredReflection, direction, floor(layer)), readLayer(blurredReflection, direction, floor(layer) + 1.0), fract(layer));
    if (surface.roughness < FIRST_ROUGHNESS) {
        vec3 sharp = readSharp(sharpReflection, direction, max(footprint, 3.0 * alpha));
        light = mix(sharp, light, smoothstep(0.08, FIRST_ROUGHNESS, surface.roughness));
    }
    return ambient + light * (HAS_PROBE ? 1.0 : SKY_INTENSITY);
}

vec3 surroundingLight(Surface surface) {
    vec3 light = surface.gloss * reflected(surface);
    if (IS_SKY_LIT && SKY_INTENSITY > 0.0) {
        light += surface.matt * readLayer(blurredSky, inSky(surface.normal), LAYERS - 1.0) * SKY_INTENSITY;
    }
    // Where it is not real, metals take it like any other surface, or they would be black wherever no lamp glints.
    light += (HAS_REAL_AMBIENT ? surface.matt : surface.albedo) * lighting.ambient.rgb;
    // A horizon to mirror is what makes a metal look like one.
    float blur = mix(0.1, 1.5, surface.roughness);
    float mirrored = 0.3 + 2.0 * smoothstep(-blur, blur, reflect(-surface.toEye, surface.normal).y);
    return light + surface.albedo * SKY_LIGHT * mix(0.5 + 0.5 * surface.normal.y, mirrored, surface.metallic);
}

// Air dims what is far, and puts the sky's own light in its place.
vec3 hazed(vec3 light, vec3 direction, float range) {
    vec3 horizon = unitOr(vec3(direction.x, max(direction.y, 0.0) + 0.05, direction.z), direction);
    return lighting.haze.w > 0.0 ? mix(readLayer(blurredSky, horizon, 0.0), light, exp(-lighting.haze.rgb * range)) : light;
}

#ifdef MIRRORING
const int MARCHES = 48;

// Where a point is in the picture, and how many metres it lies behind what shows there.
vec3 onScreen(vec3 point) {
    vec4 clip = eye.viewProjection * vec4(point, 1.0);
    vec2 place = clip.xy / clip.w * 0.5 + 0.5;
    ivec2 size = textureSize(screenDepth, 0);
    float shown = metresOf(texelFetch(screenDepth, clamp(ivec2(place * vec2(size)), ivec2(0), size - 1), 0).r, eye.right.w, eye.up.w, IS_PERSPECTIVE);
    return vec3(clip.w > 0.0 ? place : vec2(-1.0), dot(point - eye.position.xyz, eye.forward.xyz) - shown);
}

// What the picture shows along the mirrored ray, and how far that can be trusted.
vec4 mirrored(Surface surface) {
    vec3 ray = reflect(-surface.toEye, surface.normal) * lighting.screen.y;
    vec3 start = surface.position + surface.faceNormal * 0.004 * distance(surface.position, eye.position.xyz);
    float before = 0.0;
    for (int index = 1; index <= MARCHES; index++) {
        float after = float(index * index) / float(MARCHES * MARCHES);
        vec3 place = onScreen(start + ray * after);
        if (min(place.x, place.y) < 0.0 || max(place.x, place.y) > 1.0) {
            break;
        }
        if (place.z > 0.0) {
            float near = before, far = after;
            for (int halving = 0; halving < 6; halving++) {
                float middle = 0.5 * (near + far);
                if (onScreen(start + ray * middle).z > 0.0) far = middle; else near = middle;
            }
            place = onScreen(start + ray * far);
            // Or else it has only passed behind something.
            if (place.z < 0.1 + (after - before) * lighting.screen.y * 0.25) {
                vec2 inside = min(place.xy, 1.0 - place.xy);
                float trust = smoothstep(0.0, 0.05, min(inside.x, inside.y)) * (1.0 - smoothstep(0.8, 1.0, far));
                return vec4(textureLod(screenLight, place.xy, 0.0).rgb, trust);
            }
        }
        before = after;
    }
    return vec4(0.0);
}
#endif
