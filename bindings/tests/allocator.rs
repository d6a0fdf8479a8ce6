//! This test program has the system's allocator, as a game has that forgot to wrap its own.

#[test]
fn a_program_that_does_not_count_memory_is_refused() {
    let problems = moonlet_bindings::Additions::default().problems();
    assert_eq!(Vec::from_iter(problems.iter().map(|problem| problem.code)), ["no-allocator"]);
}
