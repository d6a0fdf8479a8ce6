// What shows where no mesh does.

in vec2 uv;
out vec4 pixel;

// In radians.
const float SUN_RADIUS = 0.0047;

void main() {
    vec2 across = IS_PERSPECTIVE ? uv * 2.0 - 1.0 : vec2(0.0);
    vec3 direction = normalize(eye.forward.xyz + eye.right.xyz * across.x + eye.up.xyz * across.y);
    float footprint = length(dFdy(direction));
    vec3 light = lighting.background.rgb;
    if (lighting.background.w > 0.0) {
        light *= readSharp(sharpReflection, inSky(direction), footprint) * SKY_INTENSITY;
        // Far dimmer than the real disc, which a probe would add to the sun lamp's own light.
        float disc = clamp((SUN_RADIUS - distance(direction, lighting.toSun.xyz)) / max(footprint, 1e-5) + 0.5, 0.0, 1.0);
        light += lighting.sunlight.rgb * disc * 50.0;
        light = mix(lighting.fogColor.rgb, light, lighting.fog.w > 0.0 ? clearness(eye.up.w) : 1.0);
    }
    pixel = vec4(min(light, BRIGHTEST), 1.0);
}
