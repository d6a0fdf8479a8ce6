// A shadow map keeps only depth.

#if defined(GRAPH) && defined(CUT_OUT)
#define graphIsFront true

void graphLight(vec3 facing, vec3 albedo, float metallic, float roughness, float open, out vec3 a, out vec3 b, out vec3 c, out vec3 d) {
    a = b = c = d = vec3(0.0);
}
#endif

void main() {
#ifdef CUT_OUT
    if (baseColor().a < CUTOFF) {
        discard;
    }
#endif
}
