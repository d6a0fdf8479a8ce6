// Follows one pixel's ray to the water, and shades what it meets from above or from below.

#define reflection baseColorMap
#define sceneLight emissionMap
#define sceneDepths metallicRoughnessMap
#define IS_LAKE (water.lake.w > 0.0)
#define CLARITY water.shallow.w
#define REFRACTION water.look.y
#define SHORE_FOAM water.look.z
#define CREST_FOAM water.look.w
#define SURF_PHASE water.axis.w

in vec2 uv;
out vec4 pixel;

// In metres.
const float ENDLESS = 1e7;
const float HORIZON = 6000.0;
const float REFRACTIVE_INDEX = 1.333;
const vec3 UP = vec3(0.0, 1.0, 0.0);

struct Ray {
    vec3 start;
    vec3 direction;
};

Ray rayAt(vec2 place) {
    vec3 across = eye.right.xyz * (place.x * 2.0 - 1.0) + eye.up.xyz * (place.y * 2.0 - 1.0);
    if (IS_PERSPECTIVE) {
        return Ray(eye.position.xyz, normalize(eye.forward.xyz + across));
    }
    return Ray(eye.position.xyz + across, eye.forward.xyz);
}

// How far along a ray a depth lies. This also holds where a mirror is the near plane.
float rangeOf(Ray ray, float depth) {
    vec2 start = (eye.viewProjection * vec4(ray.start, 1.0)).zw, along = (eye.viewProjection * vec4(ray.direction, 0.0)).zw;
    float z = depth * 2.0 - 1.0;
    return depth >= 1.0 ? ENDLESS : (z * start.y - start.x) / (along.x - z * along.y);
}

float depthAt(vec2 place) {
    ivec2 size = textureSize(sceneDepths, 0);
    return texelFetch(sceneDepths, clamp(ivec2(place * vec2(size)), ivec2(0), size - 1), 0).r;
}

// The part of a span in which a coordinate is within these limits.
vec2 within(vec2 span, float start, float rate, vec2 limits) {
    vec2 ends = (limits - start) / (abs(rate) < 1e-9 ? 1e-9 : rate);
    return vec2(max(span.x, min(ends.x, ends.y)), min(span.y, max(ends.x, ends.y)));
}

// The part of a span that is in a lake or over it.
vec2 inBasin(Ray ray, vec2 span) {
    if (!IS_LAKE) {
        return span;
    }
    mat2 axes = mat2(water.axis.xy, -water.axis.y, water.axis.x);
    vec2 start = (ray.start - water.center.xyz).xz * axes, rate = ray.direction.xz * axes;
    span = within(span, start.x, rate.x, vec2(-1.0, 1.0) * water.lake.x);
    span = within(span, start.y, rate.y, vec2(-1.0, 1.0) * water.lake.z);
    return within(span, ray.start.y - LEVEL, ray.direction.y, vec2(-water.lake.y, ENDLESS));
}

// What a white, matt surface would show, and the lamps' glints.
vec3 lightAt(vec3 point, vec3 normal, vec3 toEye, float roughness, out vec3 glints) {
    Surface surface;
    surface.position = point;
    surface.normal = normal;
    surface.faceNormal = UP;
    surface.toEye = toEye;
    surface.albedo = vec3(1.0);
    surface.metallic = surface.transmission = 0.0;
    surface.roughness = roughness;
    finish(surface);
    surface.matt = vec3(1.0);
    vec3 light = lampLight(surface);
    glints = highlights;
    vec3 sky = SKY_INTENSITY > 0.0 ? readLayer(blurredSky, UP, LAYERS - 1.0) * SKY_INTENSITY : vec3(0.0);
    return max(light - highlights, 0.0) + sky + lighting.ambient.rgb + SKY_LIGHT;
}

// What shows through so many metres of water.
vec3 through(vec3 behind, float path, vec3 light) {
    float share = path / CLARITY;
    vec3 kept = pow(max(water.shallow.rgb, 1e-4), vec3(3.0 * share)) * exp(-1.5 * share);
    return behind * kept + water.deep.rgb * light * (1.0 - exp(-3.0 * share));
}

// What the surface mirrors. The level is taken to be `reach` metres along the ray.
vec3 mirroredAt(vec3 point, vec3 ray, float blur, float reach) {
    vec3 light = lighting.background.rgb;
    if (SKY_INTENSITY > 0.0) {
        // The sky's picture has ground below its horizon.
        light = readSharp(sharpReflection, inSky(normalize(vec3(ray.x, max(ray.y, 0.02 + blur), ray.z))), blur) * SKY_INTENSITY;
    }
    light = lighting.fog.w > 0.0 ? mix(lighting.fogColor.rgb, light, clearness(eye.up.w)) : light;
    vec4 clip = water.viewProjection * vec4(vec3(point.x, LEVEL, point.z) + ray * reach, 1.0);
    if (clip.w <= 0.0) {
        return light;
    }
    vec4 level = vec4(0.0);
    for (int tap = -1; tap <= 1; tap++) {
        level += textureLod(reflection, clip.xy / clip.w * 0.5 + 0.5 + vec2(0.0, float(tap) * blur * 0.08), 0.0) / 3.0;
    }
    return level.rgb + light * (1.0 - min(level.a, 1.0));
}

// Bent aside by a slope, unless that would show something in front of the water.
vec2 refractedPlace(vec2 slope, float range, float thickness) {
    vec3 aside = vec3(slope.x, 0.0, slope.y) * REFRACTION * min(thickness, 2.0) / (IS_PERSPECTIVE ? range + 1.0 : 1.0);
    vec2 place = uv + 0.5 * vec2(dot(aside, eye.right.xyz) / dot(eye.right.xyz, eye.right.xyz), dot(aside, eye.up.xyz) / dot(eye.up.xyz, eye.up.xyz));
    return rangeOf(rayAt(place), depthAt(place)) > range ? place : uv;
}

// The bright net that ripples focus on the bottom.
float caustics(vec2 place, float depth, float footprint) {
    vec3 swirl = rippleAt(1, place);
    vec2 lines = vec2(rippleAt(2, place).z + 0.5 * swirl.z, rippleAt(3, place + 0.1 * swirl.xy).z);
    float net = 1.0 - min(1.6 * (abs(lines.x) + abs(lines.y)), 1.0);
    return 1.0 + (pow(net, 3.0) - 0.15) * 2.0 * water.look.x * smoothstep(0.0, 0.6, depth) * sharpness(2, 2.0 * footprint);
}

float foamAt(vec2 rest, float depth, float crest, float footprint) {
    float shore = SHORE_FOAM > 0.0 ? clamp(1.0 - depth / SHORE_FOAM, 0.0, 1.0) : 0.0;
    float breaking = smoothstep(0.0, 0.45, crest - 0.85 + 0.9 * CREST_FOAM) * min(10.0 * CREST_FOAM, 1.0);
    if (shore + breaking <= 0.0) {
        return 0.0;
    }
    float patches = rippleAt(0, rest).z, lace = 0.0;
    // Bands of it run up the shore.
    shore *= 0.7 + 0.3 * sin(TAU * (1.5 * shore - SURF_PHASE + patches)) + 0.3 * shore * shore;
    for (int layer = 2; layer < RIPPLE_LAYERS; layer++) {
        lace += mix(0.18, abs(rippleAt(layer, rest).z), sharpness(layer, footprint));
    }
    float amount = max(shore, breaking * (0.75 + patches));
    return smoothstep(-0.2, 0.45, amount - lace) * min(3.0 * amount, 0.9);
}

float fresnel(float cosine) {
    return 0.02 + 0.98 * pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
}

vec3 fromAbove(Ray ray, float range, float sceneRange, vec2 shift, float footprint) {
    vec3 point = ray.start + ray.direction * range, toEye = -ray.direction, glints;
    Relief relief = reliefAt(point.xz + shift, footprint);
    float blur = sqrt(relief.variance), thickness = sceneRange - range;
    vec3 normal = normalize(vec3(-relief.slope.x, 1.0, -relief.slope.y));
    vec3 light = lightAt(point, normal, toEye, sqrt(0.006 + 1.1 * blur), glints);

    vec2 place = refractedPlace(relief.slope, range, thickness);
    Ray bent = rayAt(place);
    float bottomRange = rangeOf(bent, depthAt(place));
    vec3 bottom = bent.start + bent.direction * bottomRange;
    // Real rays bend downwards, and so reach the bottom sooner than a straight one.
    float depth = max(point.y - bottom.y, 0.0), path = depth + mix(min(bottomRange - range, 2.0 * depth), bottomRange - range, 0.15);
    vec3 color = through(textureLod(sceneLight, place, 0.0).rgb * caustics(bottom.xz, depth, footprint), path, light);
    // Light shines through the crests.
    color += water.shallow.rgb * water.deep.g * light * 1.2 * pow(max(relief.crest + 0.3, 0.0), 2.0) * min(SWELL * 4.0, 1.0) * (1.0 - abs(toEye.y));

    // Of waves too fine to make out, one sees mostly the sides that face one.
    vec3 facing = normalize(normal + vec3(toEye.x, 0.0, toEye.z) * 0.55 * blur * (1.0 - abs(toEye.y)));
    vec3 mirrored = reflect(ray.direction, facing);
    mirrored.y = abs(mirrored.y);
    color = mix(color, mirroredAt(point, mirrored, 0.5 * blur, min(0.15 * range, 8.0)), fresnel(dot(facing, toEye))) + min(glints, 200.0);

    float shallows = thickness * max(-ray.direction.y, 0.08);
    color = mix(color, light * 0.85, foamAt(point.xz + shift, shallows, relief.crest, footprint));
    color = mix(lighting.fogColor.rgb, hazed(color, ray.direction, min(range, HORIZON)), clearness(range));
    // It thins out to nothing at its very edge.
    return mix(textureLod(sceneLight, uv, 0.0).rgb, color, smoothstep(0.0, min(0.03, CLARITY), thickness));
}

// The world above shows in a round window, and beyond that the surface mirrors the deep.
vec3 fromBelow(Ray ray, float range, vec2 shift, float footprint, vec3 light) {
    Relief relief = reliefAt((ray.start + ray.direction * range).xz + shift, footprint);
    float cosine = dot(ray.direction, normalize(vec3(-relief.slope.x, 1.0, -relief.slope.y)));
    float outside = 1.0 - REFRACTIVE_INDEX * REFRACTIVE_INDEX * (1.0 - cosine * cosine);
    vec3 above = textureLod(sceneLight, refractedPlace(relief.slope, range, 2.0), 0.0).rgb;
    return mix(above, water.deep.rgb * light * (1.0 + 3.0 * max(cosine, 0.0)) + water.shallow.rgb * water.deep.g * light * 4.0 * cosine * cosine, fresnel(sqrt(max(outside, 0.0))));
}

void main() {
    Ray ray = rayAt(uv);
    float sceneDepth = depthAt(uv), sceneRange = rangeOf(ray, sceneDepth), nearRange = max(rangeOf(ray, 0.0), 0.0);
    vec2 basin = inBasin(ray, vec2(nearRange, sceneRange)), shift = vec2(0.0);
    if (basin.x >= basin.y) {
        discard;
    }
    vec3 entry = ray.start + ray.direction * basin.x;
    bool isUnder = entry.y < LEVEL + SWELL && clearance(entry, shift) < 0.0;
    // A lake has no sides to be seen through.
    if (isUnder && basin.x > nearRange) {
        discard;
    }

    // A pixel's height, which in perspective is for each metre of range.
    float grain = 2.0 * length(eye.up.xyz) / float(textureSize(sceneDepths, 0).y), side = isUnder ? -1.0 : 1.0;
    vec2 span = within(basin, ray.start.y - LEVEL, ray.direction.y, vec2(-1.0, 1.0) * (SWELL + 1e-3));
    // Past this, all the waves together are lower than half a pixel, and the water is taken as flat.
    float flatRange = IS_PERSPECTIVE ? 2.0 * SWELL / grain : SWELL > 0.0 ? ENDLESS : 0.0, range = -1.0;
    if (span.x < min(span.y, flatRange)) {
        range = march(ray.start, ray.direction, vec2(span.x, min(span.y, flatRange)), side, shift);
    }
    if (range < 0.0 && span.y >= flatRange && side * ray.direction.y < 0.0) {
        range = max((LEVEL - ray.start.y) / ray.direction.y, flatRange);
        range = range >= basin.x && range < basin.y ? range : -1.0;
    }
    if (range < 0.0 && !isUnder) {
        discard;
    }

    float footprint = grain * (IS_PERSPECTIVE ? range : 1.0) * inversesqrt(max(abs(ray.direction.y), 1e-3));
    vec3 color, glints;
    if (isUnder) {
        vec3 light = lightAt(vec3(entry.x, LEVEL, entry.z), UP, UP, 1.0, glints);
        float path = (range < 0.0 ? basin.y : range) - basin.x, depth = max(LEVEL - entry.y, 0.0);
        vec3 end = entry + ray.direction * min(path, 4.0 * CLARITY);
        float endDepth = max(LEVEL - end.y, 0.0);
        // What is seen was lit through the water above it.
        color = range >= 0.0 ? fromBelow(ray, range, shift, footprint, light)
            : through(textureLod(sceneLight, uv, 0.0).rgb * caustics(end.xz, endDepth, grain * path), 0.5 * endDepth, vec3(0.0));
        color = through(color, 0.5 * path, light * exp(-0.5 * depth / CLARITY) * (1.6 + ray.direction.y));
    } else {
        color = fromAbove(ray, range, sceneRange, shift, footprint);
    }
    vec4 clip = eye.viewProjection * vec4(ray.start + ray.direction * range, 1.0);
    gl_FragDepth = range < 0.0 ? sceneDepth : min(clip.z / clip.w * 0.5 + 0.5, sceneDepth);
    pixel = vec4(any(isnan(color)) ? vec3(0.0) : clamp(color, 0.0, BRIGHTEST), 1.0);
}
