// A shadow map keeps only depth.

void main() {
#ifdef CUT_OUT
    if (baseColor().a < CUTOFF) {
        discard;
    }
#endif
}
