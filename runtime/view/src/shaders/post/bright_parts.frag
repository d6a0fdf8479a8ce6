// Shrinks the picture by the second number, and keeps only what is brighter than the first.

void main() {
    int taps = min(int(ceil(effect.values[0].y / 2.0)), 16);
    vec2 span = effect.values[0].y / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
    for (int index = 0; index < taps * taps; index++) {
        vec3 light = max(textureLod(source, uv + ((vec2(index % taps, index / taps) + 0.5) / float(taps) - 0.5) * span, 0.0).rgb, 0.0);
        // One glint would otherwise flood the picture.
        sum += min(light, 100.0) * step(effect.values[0].x, luminance(light));
    }
    pixel = vec4(sum / float(taps * taps), 1.0);
}
