// The exact sRGB curve, carried on past 0 and 1, so that bright light survives the round trip.
vec3 graphToSrgb(vec3 light) {
    return mix(1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055, light * 12.92, step(light, vec3(0.0031308)));
}

vec3 graphFromSrgb(vec3 shown) {
    return mix(pow((max(shown, 0.04045) + 0.055) / 1.055, vec3(2.4)), shown / 12.92, step(shown, vec3(0.04045)));
}
