// The shape of water: the waves of the simulation's water.rs, and ripples. pass/planar/water.rs fills the block.

#define LEVEL water.center.y
#define SWELL water.center.w

const int WAVES = 8;
const int RIPPLE_LAYERS = 5;
const int GUSTS = 5;
const int MARCHES = 40;
const int REFINEMENTS = 4;

// The surface's height at a place. `shift` leads from there to where its drop rests, and each call takes
// one step of Newton's method with it.
float heightAt(vec2 place, inout vec2 shift) {
    vec2 miss = shift, rise = vec2(0.0);
    mat2 stretch = mat2(1.0);
    float height = LEVEL;
    for (int index = 0; index < WAVES; index++) {
        vec4 wave = water.waves[2 * index], size = water.waves[2 * index + 1];
        float phase = wave.z * dot(wave.xy, place + shift) + wave.w, sine = sin(phase), cosine = cos(phase);
        height += size.x * sine;
        rise += wave.xy * (size.x * wave.z * cosine);
        miss += wave.xy * (size.y * cosine);
        stretch -= outerProduct(wave.xy, wave.xy) * (size.y * wave.z * sine);
    }
    vec2 change = inverse(stretch) * miss;
    shift -= change;
    return height - dot(rise, change);
}

// How far a point is above the surface.
float clearance(vec3 point, inout vec2 shift) {
    heightAt(point.xz, shift);
    return point.y - heightAt(point.xz, shift);
}

// How far along a ray it first crosses the surface, within a span, or -1. `side` is 1 from above.
float march(vec3 start, vec3 ray, vec2 span, float side, inout vec2 shift) {
    float steepest = 0.0;
    for (int index = 0; index < WAVES; index++) {
        steepest += water.waves[2 * index].z * water.waves[2 * index + 1].x;
    }
    float closing = abs(ray.y) + 0.7 * steepest * length(ray.xz) + 1e-6;
    // Each is a distance along the ray, and the gap to the surface there.
    vec2 near = vec2(span.x, max(side * clearance(start + ray * span.x, shift), 0.0)), far = near;
    for (int left = MARCHES; left > 0 && far.y >= 0.0 && far.x < span.y; left--) {
        near = far;
        // Steps are never so short that those left would not reach the end.
        float least = (near.x + 1.0) * (pow((span.y + 1.0) / (near.x + 1.0), 1.0 / float(left)) - 1.0);
        far.x = left == 1 ? span.y : min(near.x + max(near.y / closing, least), span.y);
        vec3 point = start + ray * far.x;
        far.y = side * (point.y - heightAt(point.xz, shift));
    }
    if (far.y >= 0.0) {
        return -1.0;
    }
    for (int index = 0; index < REFINEMENTS; index++) {
        float range = mix(near.x, far.x, near.y / (near.y - far.y));
        vec2 middle = vec2(range, side * clearance(start + ray * range, shift));
        if (middle.y < 0.0) far = middle; else near = middle;
    }
    return mix(near.x, far.x, near.y / (near.y - far.y));
}

vec2 gradientAt(ivec2 cell) {
    uint bits = uint(cell.x & 255) * 0x9E3779B1u ^ uint(cell.y & 255) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return vec2(bits >> 24, bits >> 16 & 255u) / 127.5 - 1.0;
}

// Gradient noise's slopes, and then its value, from about -0.6 to 0.6.
vec3 noise(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 inside = fract(place), rest = 1.0 - inside;
    vec2 blend = inside * inside * inside * (inside * (6.0 * inside - 15.0) + 10.0), rate = 30.0 * inside * inside * rest * rest;
    vec3 corners[4];
    for (int index = 0; index < 4; index++) {
        ivec2 corner = ivec2(index & 1, index >> 1);
        vec2 gradient = gradientAt(cell + corner);
        corners[index] = vec3(gradient, dot(gradient, inside - vec2(corner)));
    }
    vec3 low = mix(corners[0], corners[1], blend.x), high = mix(corners[2], corners[3], blend.x);
    vec2 across = vec2(mix(corners[1].z - corners[0].z, corners[3].z - corners[2].z, blend.y), high.z - low.z);
    return mix(low, high, blend.y) + vec3(across * rate, 0.0);
}

// The same for one drifting layer, with its slopes along the world's axes.
vec3 rippleAt(int layer, vec2 place) {
    vec4 frame = water.ripples[layer];
    mat2 axes = mat2(frame.xy, -frame.y, frame.x);
    vec3 value = noise(place * axes + frame.zw);
    return vec3(axes * value.xy / length(frame.xy), value.z);
}

// How much of a layer shows in a pixel that covers so many metres.
float sharpness(int layer, float footprint) {
    return 1.0 - smoothstep(0.25, 0.9, footprint * length(water.ripples[layer].xy));
}

struct Relief {
    vec2 slope;
    // Of the slopes that are too fine for the pixel.
    float variance;
    // Up to 1 where all waves have their crests.
    float crest;
};

Relief reliefAt(vec2 rest, float footprint) {
    Relief relief = Relief(vec2(0.0), 0.0, 0.0);
    mat2 stretch = mat2(1.0);
    vec3 gust = rippleAt(GUSTS, rest) * sharpness(GUSTS, footprint);
    // From afar, so few waves would show as stripes, unless their light wavers.
    vec2 waver = gust.xy * 2.5 * smoothstep(0.02, 0.25, footprint * water.waves[0].z);
    float steepest = 1e-6;
    for (int index = 0; index < WAVES; index++) {
        vec4 wave = water.waves[2 * index], size = water.waves[2 * index + 1];
        float phase = dot(wave.xy, wave.z * rest + waver) + wave.w, steepness = size.x * wave.z;
        float shown = 1.0 - smoothstep(0.3, 2.8, footprint * wave.z);
        relief.slope += wave.xy * (steepness * shown * cos(phase));
        relief.variance += 0.5 * steepness * steepness * (1.0 - shown * shown);
        relief.crest += steepness * shown * sin(phase);
        stretch -= outerProduct(wave.xy, wave.xy) * (size.y * wave.z * shown * sin(phase));
        steepest += steepness;
    }
    relief.slope = inverse(stretch) * relief.slope;
    // Gentle waves do not break.
    relief.crest /= max(steepest, 0.25);
    float strength = water.look.x * 0.2 * (1.0 + 0.9 * gust.z);
    relief.slope += gust.xy * 0.25 * min(strength, steepest);
    for (int layer = 0; layer < RIPPLE_LAYERS; layer++) {
        float shown = sharpness(layer, footprint);
        if (shown > 0.0) {
            relief.slope += rippleAt(layer, rest).xy * strength * shown;
        }
        relief.variance += 0.3 * strength * strength * (1.0 - shown * shown);
    }
    return relief;
}
