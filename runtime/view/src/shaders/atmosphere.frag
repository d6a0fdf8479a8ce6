// Paints the sky from the numbers of sky/atmosphere.rs. Lengths are in kilometres.

#define TO_SUN effect.values[0].xyz
#define ALTITUDE effect.values[0].w
#define SUNLIGHT effect.values[1].rgb
#define RADIUS effect.values[1].w
#define AIR effect.values[2].rgb
#define THICKNESS effect.values[2].w
#define OZONE effect.values[3].rgb
#define GROUND effect.values[4].rgb
#define HAZE effect.values[5].xy
#define RESCATTERING effect.values[5].zw

const int STEPS = 20;
const int SUN_STEPS = 6;
// How much haze favours the way that light was going.
const float FORWARDNESS = 0.8;

// Of air, haze and ozone.
vec3 densities(vec3 point) {
    float height = max(length(point) - RADIUS, -20.0);
    return vec3(exp(-height / 8.0), exp(-height / 1.2), max(1.0 - abs(height - 25.0) / 15.0, 0.0));
}

vec3 extinction(vec3 density) {
    return AIR * density.x + HAZE.y * density.y + OZONE * density.z;
}

// The distances at which a ray enters and leaves a sphere about the planet's middle, or -1.
vec2 crossings(vec3 point, vec3 direction, float radius) {
    float along = dot(point, direction);
    float squared = along * along - (length(point) - radius) * (length(point) + radius);
    return squared < 0.0 ? vec2(-1.0) : -along + vec2(-1.0, 1.0) * sqrt(squared);
}

vec3 sunReaching(vec3 point) {
    float span = max(crossings(point, TO_SUN, RADIUS + THICKNESS).y, 0.0);
    vec3 depth = vec3(0.0);
    for (int index = 0; index < SUN_STEPS; index++) {
        float share = (float(index) + 0.5) / float(SUN_STEPS);
        depth += extinction(densities(point + TO_SUN * span * share * share)) * 2.0 * share;
    }
    return exp(-depth * span / float(SUN_STEPS));
}

void main() {
    vec3 direction = panoramaDirection(uv);
    vec3 start = vec3(0.0, RADIUS + ALTITUDE, 0.0);
    vec2 inside = max(crossings(start, direction, RADIUS + THICKNESS), 0.0);
    float ground = crossings(start, direction, RADIUS).x;
    float span = (ground > 0.0 ? ground : inside.y) - inside.x;
    float aligned = dot(direction, TO_SUN);
    float airPhase = 0.375 * (1.0 + aligned * aligned) / TAU;
    float squared = FORWARDNESS * FORWARDNESS;
    float hazePhase = 0.5 * (1.0 - squared) / pow(1.0 + squared - 2.0 * FORWARDNESS * aligned, 1.5) / TAU;
    // Light that has scattered before comes evenly from the sunlit air above.
    vec3 rescattered = sunReaching(start + vec3(0.0, 12.0, 0.0)) * (0.03 + 0.05 * GROUND * max(TO_SUN.y, 0.0));
    rescattered = max(rescattered * RESCATTERING.x, vec3(RESCATTERING.y * 0.01));

    vec3 light = vec3(0.0);
    vec3 through = vec3(1.0);
    for (int index = 0; index < STEPS; index++) {
        float share = (float(index) + 0.5) / float(STEPS);
        vec3 point = start + direction * (inside.x + span * share * share);
        vec3 density = densities(point);
        vec3 dimming = max(extinction(density), 1e-12);
        vec3 kept = exp(-dimming * span * 2.0 * share / float(STEPS));
        vec3 air = AIR * density.x;
        float haze = HAZE.x * density.y;
        vec3 scattered = sunReaching(point) * (air * airPhase + haze * hazePhase) + (air + haze) * rescattered;
        light += through * scattered * (1.0 - kept) / dimming;
        through *= kept;
    }
    if (ground > 0.0) {
        vec3 point = start + direction * ground;
        light += through * GROUND * (sunReaching(point) * max(dot(normalize(point), TO_SUN), 0.0) * 2.0 / TAU + 0.2 * rescattered);
    }
    pixel = vec4(clamp(light * SUNLIGHT / PANORAMA_SCALE, 0.0, BRIGHTEST), 1.0);
}
