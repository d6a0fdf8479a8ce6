// One way of a Gaussian blur: its direction, its deviation and a factor. The second picture is added.

void main() {
    vec2 stride = effect.values[0].xy / vec2(textureSize(source, 0));
    vec4 sum = vec4(0.0);
    for (int index = -9; index <= 9; index++) {
        float away = float(index) / effect.values[0].z;
        sum += vec4(textureLod(source, uv + stride * float(index), 0.0).rgb, 1.0) * exp(-0.5 * away * away);
    }
    pixel = vec4(min(sum.rgb / sum.a * effect.values[0].w + textureLod(second, uv, 0.0).rgb, BRIGHTEST), 1.0);
}
