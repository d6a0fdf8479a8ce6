// Lays a reflection over the part of a mesh that lies in the mirror's plane.

#define reflection baseColorMap

in vec3 position;

out vec4 pixel;

void main() {
    float range = distance(position, eye.position.xyz);
    if (abs(dot(mirror.plane, vec4(position, 1.0))) > 1e-3 + 1e-5 * range) {
        discard;
    }
    vec4 clip = mirror.viewProjection * vec4(position, 1.0);
    vec3 light = lighting.background.rgb;
    if (clip.w > 0.0) {
        // It has its fog already, for the whole way from the camera.
        light = textureLod(reflection, clip.xy / clip.w * 0.5 + 0.5, 0.0).rgb;
    } else {
        vec3 ray = IS_PERSPECTIVE ? normalize(position - eye.position.xyz) : eye.forward.xyz;
        light *= lighting.background.w > 0.0 ? readSharp(sharpReflection, inSky(reflect(ray, mirror.plane.xyz)), 0.0) * SKY_INTENSITY : vec3(1.0);
        light = mix(lighting.fogColor.rgb, light, clearness(range));
    }
    // Only what lies beyond the glass is tinted, and not the fog before it.
    vec3 fog = lighting.fogColor.rgb * (1.0 - clearness(range));
    pixel = vec4(clamp(fog + (light - fog) * mirror.tint.rgb, 0.0, BRIGHTEST), mirror.tint.a);
}
