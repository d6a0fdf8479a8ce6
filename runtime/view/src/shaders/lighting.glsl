// Lights a surface with the block that pass/lamps.rs fills.

const int ROWS_PER_LAMP = 4;
// What a surface that is no metal reflects when it is seen square on.
const float PLAIN_REFLECTANCE = 0.04;

#define SKY_LIGHT lighting.ambient.w
#define LAMP_COUNT int(lighting.eyePosition.w)
#define IS_PERSPECTIVE (lighting.eyeForward.w > 0.0)

struct Surface {
    vec3 position;
    vec3 normal;
    // Of the flat triangle, on the side that is seen.
    vec3 faceNormal;
    vec3 toEye;
    vec3 albedo;
    float metallic;
    float roughness;
};

// Lambert plus GGX, times pi: white that faces a lamp gives 1.
vec3 reflected(Surface surface, vec3 toLamp, float facing) {
    vec3 halfway = normalize(toLamp + surface.toEye);
    float seen = max(dot(surface.normal, surface.toEye), 1e-3);
    // A perfect mirror would show a lamp, which has no size, in no pixel.
    float spread = pow(max(surface.roughness, 0.06), 4.0);

    vec3 off = cross(surface.normal, halfway);
    float aligned = dot(surface.normal, halfway);
    float lobe = dot(off, off) + aligned * aligned * spread;
    float distribution = spread / (lobe * lobe);
    float visibility = 0.5 / (facing * sqrt(mix(seen * seen, 1.0, spread))
        + seen * sqrt(mix(facing * facing, 1.0, spread)));
    float grazing = pow(clamp(1.0 - dot(halfway, toLamp), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(mix(vec3(PLAIN_REFLECTANCE), surface.albedo, surface.metallic), vec3(1.0), grazing);
    return (surface.albedo * (1.0 - surface.metallic) + fresnel * distribution * visibility) * facing;
}

float unshadowed(Surface surface, vec3 toLamp, float range, bool isSun, int first, int count) {
    int map = first;
    float fade = 0.0;
    if (isSun) {
        float depth = dot(surface.position - lighting.eyePosition.xyz, lighting.eyeForward.xyz);
        map = cascadeAt(first, count, depth);
        fade = smoothstep(0.8, 1.0, depth / servesUntil(first + count - 1));
    } else if (count > 1) {
        map += cubeFace(-toLamp);
    }
    return max(readShadow(map, surface.position, surface.faceNormal, toLamp, pixelWidth(map) * range), fade);
}

vec3 lampLight(Surface surface) {
    vec3 light = vec3(0.0);
    for (int row = 0; row < LAMP_COUNT * ROWS_PER_LAMP; row += ROWS_PER_LAMP) {
        vec3 lampPosition = lighting.lamps[row].xyz;
        float reach = lighting.lamps[row].w;
        vec3 backward = lighting.lamps[row + 1].xyz;
        vec2 cone = lighting.lamps[row + 3].xy;
        ivec2 maps = ivec2(lighting.lamps[row + 3].zw);

        bool isSun = reach == 0.0;
        vec3 toLamp = backward;
        float range = 1.0;
        float strength = 1.0;
        if (!isSun) {
            range = max(distance(lampPosition, surface.position), 1e-4);
            toLamp = (lampPosition - surface.position) / range;
            float share = range * range / (reach * reach);
            float inCone = smoothstep(0.0, 1.0, dot(backward, toLamp) * cone.x + cone.y);
            strength = inCone * max(1.0 - share * share, 0.0) / (range * range);
        }
        float facing = dot(surface.normal, toLamp);
        if (strength > 0.0 && facing > 0.0) {
            if (maps.y > 0) {
                strength *= unshadowed(surface, toLamp, range, isSun, maps.x, maps.y);
            }
            light += lighting.lamps[row + 2].rgb * strength * reflected(surface, toLamp, facing);
        }
    }
    return light;
}

// Metals take this like any other surface, or they would be black wherever no lamp glints.
vec3 ambientLight(Surface surface) {
    float overhead = 0.5 + 0.5 * surface.normal.y;
    // A horizon to mirror is what makes a metal look like one.
    float blur = mix(0.1, 1.5, surface.roughness);
    float mirrored = 0.3 + 2.0 * smoothstep(-blur, blur, reflect(-surface.toEye, surface.normal).y);
    return surface.albedo * (lighting.ambient.rgb + SKY_LIGHT * mix(overhead, mirrored, surface.metallic));
}
