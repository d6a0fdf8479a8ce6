// Noise that is strongest in the midtones. Its strength is in steps of 255, and its seed is the frame.

void main() {
    vec3 color = texture(source, uv).rgb;
    uint bits = uint(gl_FragCoord.x) * 1973u + uint(gl_FragCoord.y) * 9277u + uint(effect.values[0].y) * 26699u;
    for (int turn = 0; turn < 2; turn++) {
        bits = (bits ^ (bits >> 15)) * 2246822519u;
    }
    float noise = float(bits >> 8) / 16777216.0 - 0.5;
    pixel = vec4(color + noise * effect.values[0].x / 255.0 * sin(luminance(color) * TAU / 2.0), 1.0);
}
