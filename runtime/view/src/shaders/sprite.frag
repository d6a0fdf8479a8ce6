// A particle takes no light. What it gives depends on how it is blended.

in vec2 uv;
in vec2 offCenter;
in vec4 tint;
in float range;

out vec4 pixel;

void main() {
    float inside = max(1.0 - dot(offCenter, offCenter), 0.0);
    vec4 shape = sprite.look.x == 2.0 ? texture(picture, uv) : vec4(1.0, 1.0, 1.0, sprite.look.x == 1.0 ? 1.0 : inside * inside);
    vec3 light = min(shape.rgb * tint.rgb, BRIGHTEST);
    float clear = clearness(range), alpha = shape.a * tint.a;
    // Fog colours what covers the picture, and only dims what adds to it.
    bool covers = sprite.look.w > 0.0;
    light = covers ? mix(lighting.fogColor.rgb, light, clear) : light;
    alpha *= covers ? 1.0 : clear;
    switch (int(sprite.look.z)) {
        case 0: pixel = vec4(light * alpha, alpha); break;
        // The soft dot has its shape in its alpha.
        case 1: pixel = vec4(light * clear * (sprite.look.x == 2.0 ? 1.0 : shape.a), 0.0); break;
        case 2: pixel = vec4(mix(vec3(1.0), light, alpha), 1.0); break;
        default: pixel = vec4(light * alpha, mix(1.0, luminance(light), alpha));
    }
}
