// Fills and outlines a letter from its distance field, on the finished picture.

#define FILL effect.values[3]
#define STROKE effect.values[4]
#define THICKNESS effect.values[5].x
#define INSET effect.values[5].y
#define OUTSET effect.values[5].z
#define IS_MULTICHANNEL (effect.values[5].w > 0.0)
#define PICTURE_SIZE effect.values[6].xy
#define IS_HIDDEN_BY_DEPTH (effect.values[6].z > 0.0)

in vec2 uv;
out vec4 pixel;

void main() {
    vec3 texel = textureLod(field, uv, 0.0).rgb;
    float depth = IS_MULTICHANNEL ? max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b)) : texel.r;
    float slope = max(fwidth(depth), 1e-4);
    // An edge beyond the field's reach would fill the whole rectangle.
    vec3 edges = max(0.5 - THICKNESS * 0.9 + vec3(0.0, -OUTSET, INSET) / 2.0, 0.02);
    vec3 inside = clamp((depth - edges) / slope + 0.5, 0.0, 1.0) * step(0.004, depth);
    float stroke = (inside.y - inside.z) * STROKE.a;
    pixel = vec4(toSrgb(STROKE.rgb), 1.0) * stroke + vec4(toSrgb(FILL.rgb), 1.0) * min(inside.x, 1.0 - stroke) * FILL.a;
    // Text that lies on a wall must not flicker with it.
    float margin = fwidth(gl_FragCoord.z) + 2e-7;
    ivec2 place = ivec2(gl_FragCoord.xy / PICTURE_SIZE * vec2(textureSize(sceneDepth, 0)));
    if (IS_HIDDEN_BY_DEPTH && gl_FragCoord.z - margin > texelFetch(sceneDepth, place, 0).r) {
        discard;
    }
}
