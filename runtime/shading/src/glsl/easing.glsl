// Penner's curves. The shapes are sine, the powers 2 to 5, exponential, circular, back and elastic.
float graphEaseIn(int shape, float t, bool isHalf) {
    if (shape == 0) return 1.0 - cos(t * 1.5707963);
    if (shape <= 4) return t * t * (shape > 1 ? t : 1.0) * (shape > 2 ? t : 1.0) * (shape > 3 ? t : 1.0);
    if (shape == 6) return 1.0 - sqrt(max(1.0 - t * t, 0.0));
    if (shape == 7) return t * t * (t + (isHalf ? 2.5949095 : 1.70158) * (t - 1.0));
    float swell = t == 0.0 ? 0.0 : exp2(10.0 * t - 10.0);
    return shape == 5 ? swell : swell * cos((t - 1.0) * 62.831853 / (isHalf ? 4.5 : 3.0));
}

// The ends are in, out and both. Babylon's OutQuad and InOutBack are not Penner's, and these follow it.
float graphEase(int shape, int ends, float t) {
    if (ends == 0) return graphEaseIn(shape, t, false);
    if (ends == 1) {
        float left = graphEaseIn(shape, 1.0 - t, false);
        return shape == 1 ? left : 1.0 - left;
    }
    if (t < 0.5) return 0.5 * graphEaseIn(shape, 2.0 * t, true);
    float rest = 2.0 - 2.0 * t;
    return 1.0 - 0.5 * (graphEaseIn(shape, rest, true) - (shape == 7 ? rest * rest : 0.0));
}
