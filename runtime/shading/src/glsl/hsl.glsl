vec3 graphToHsl(vec3 rgb) {
    float high = max(rgb.r, max(rgb.g, rgb.b));
    float low = min(rgb.r, min(rgb.g, rgb.b));
    float chroma = high - low;
    float lightness = (high + low) * 0.5;
    if (chroma == 0.0) return vec3(0.0, 0.0, lightness);
    vec3 sixths = (rgb.gbr - rgb.brg) / chroma + vec3(0.0, 2.0, 4.0);
    float hue = high == rgb.r ? sixths.r : high == rgb.g ? sixths.g : sixths.b;
    return vec3(fract(hue / 6.0), chroma / (1.0 - abs(2.0 * lightness - 1.0)), lightness);
}

vec3 graphFromHsl(vec3 hsl) {
    vec3 hours = mod(vec3(0.0, 8.0, 4.0) + hsl.x * 12.0, 12.0);
    return hsl.z - hsl.y * min(hsl.z, 1.0 - hsl.z) * clamp(min(hours - 3.0, 9.0 - hours), -1.0, 1.0);
}
