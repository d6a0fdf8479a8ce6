//! How much light a rough surface reflects in all, which shading needs and no formula gives.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::device::Row;

pub(super) const SIDE: usize = 32;
const SAMPLES: u32 = 256;

/// By the cosine of the view across, and the roughness up. A row has the share that comes back from a
/// perfect mirror's facets, the parts of it that Schlick's and Fresnel's laws count as grazing, and its mean.
pub(super) fn table() -> Vec<Row> {
    let share = |index: usize| index as f32 / (SIDE - 1) as f32;
    let line = |row| {
        let line = Vec::from_iter((0..SIDE).map(|column| integrate(share(column).max(0.01), share(row))));
        let weights = || (0..SIDE).map(share);
        let mean = line.iter().zip(weights()).map(|(it, weight)| it.x * weight).sum::<f32>()
            / weights().sum::<f32>();
        line.into_iter().map(move |it| Row::from(it.extend(mean)))
    };
    (0..SIDE).flat_map(line).collect()
}

/// Over the facets of a GGX surface that the eye can see.
fn integrate(seen: f32, roughness: f32) -> Vec3 {
    let (alpha, eye) = (roughness * roughness, Vec3::new((1.0 - seen * seen).sqrt(), 0.0, seen));
    let stretch = Vec3::new(alpha, alpha, 1.0);
    let (stretched, hidden) = ((eye * stretch).normalize(), |cosine: f32| {
        ((1.0 + alpha * alpha * (cosine.powi(-2) - 1.0)).sqrt() - 1.0) / 2.0
    });
    let sample = |index: u32| {
        let z = 1.0 - (index as f32 + 0.5) / SAMPLES as f32 * (1.0 + stretched.z);
        let around =
            Vec2::from_angle(index.reverse_bits() as f32 / u32::MAX as f32 * TAU) * (1.0 - z * z).sqrt();
        let facet = ((around.extend(z) + stretched) * stretch).normalize_or(Vec3::Z);
        let (leaving, cosine) = ((-eye).reflect(facet).z, facet.dot(eye).clamp(0.0, 1.0));
        let escaping =
            if leaving > 0.0 { (1.0 + hidden(seen)) / (1.0 + hidden(seen) + hidden(leaving)) } else { 0.0 };
        Vec3::new(1.0, (1.0 - cosine).powi(5), grazing(cosine)) * escaping
    };
    (0..SAMPLES).map(sample).sum::<Vec3>() / SAMPLES as f32
}

/// Fresnel's law for an index of 1.5, scaled to run from 0 square on to 1 edge on.
fn grazing(cosine: f32) -> f32 {
    let g = (1.25 + cosine * cosine).sqrt();
    let (a, b) = ((g - cosine) / (g + cosine), (cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0));
    (a * a * (1.0 + b * b) / 2.0 - 0.04) / 0.96
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_loses_nothing_and_the_roughest_surface_keeps_one_less_ln_2() {
        assert!((integrate(0.5, 0.0).x - 1.0).abs() < 1e-3);
        assert!((integrate(1.0, 1.0).x - (1.0 - std::f32::consts::LN_2)).abs() < 5e-3);
    }
}
