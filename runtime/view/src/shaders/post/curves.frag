// Tints and saturates the shadows, the midtones and the highlights, each by its own row.

void main() {
    vec3 color = texture(source, uv).rgb;
    float brightness = luminance(color) * 3.0 - 1.5;
    vec4 curve = mix(effect.values[1], effect.values[brightness < 0.0 ? 0 : 2], min(abs(brightness), 1.0));
    color *= curve.rgb;
    pixel = vec4(mix(vec3(luminance(color)), color, curve.a), 1.0);
}
