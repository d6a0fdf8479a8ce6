//! Finds what was probably meant.

/// Comparing is quadratic in length, and nobody mistypes a name this long.
const LONGEST_NAME: usize = 256;

/// The candidate nearest to `name`, if one is near enough to be a slip.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let wanted = name.to_lowercase();
    let tolerance = (wanted.chars().count() / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name && candidate.len() <= LONGEST_NAME)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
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
