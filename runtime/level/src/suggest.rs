//! Finds what was probably meant.

/// Comparing is quadratic in length, and nobody mistypes a name this long.
const LONGEST_NAME: usize = 256;
/// The most pairs of letters that one search compares, however many candidates look alike.
const MAX_COMPARISONS: usize = 4_000_000;

/// The candidate nearest to `name`, if one is near enough to be a slip.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let wanted = name.to_lowercase();
    let tolerance = (wanted.chars().count() / 3).clamp(1, 4);
    let letters = letter_counts(name);
    // An edit takes at most one letter away and adds one, which rules most candidates out cheaply.
    let may_be_near = |candidate: &str| {
        let differences = letter_counts(candidate).into_iter().zip(letters).map(|(a, b)| a.abs_diff(b));
        differences.sum::<u16>() as usize <= 2 * tolerance
    };
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name && candidate.len() <= LONGEST_NAME && may_be_near(candidate))
        .take(MAX_COMPARISONS / (name.len() + tolerance).pow(2))
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Letters that share a slot only make two texts look more alike.
fn letter_counts(text: &str) -> [u16; 64] {
    let mut counts = [0; 64];
    for letter in text.chars().flat_map(char::to_lowercase) {
        counts[letter as usize % 64] += 1;
    }
    counts
}

/// A hint that names the [`closest`] candidate.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name, candidates).map(|candidate| format!("did you mean \"{candidate}\"?"))
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn forgives_case_and_swapped_letters_but_not_other_words() {
        let hooks = ["OnStart", "OnUpdate"];
        assert_eq!(closest("onstart", hooks), Some("OnStart"));
        assert_eq!(closest("OnUdpate", hooks), Some("OnUpdate"));
        assert_eq!(closest("OnHit", hooks), None);
    }
}
