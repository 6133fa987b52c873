//! The search of sixteen bytes, which has other code on x86-64 than elsewhere.

#[allow(dead_code)]
#[path = "../../src/fast/scan.rs"]
mod subject;

#[test]
fn a_search_finds_the_bytes_of_its_range() {
    let bounds = || (0..=255).step_by(crate::STEP);
    for (low, high, first) in itertools::iproduct!(bounds(), bounds(), (0..=255).step_by(16)) {
        let window = std::array::from_fn(|at| first + at as u8);
        let bit = |at: usize| u32::from((low..=high).contains(&window[at])) << at;
        assert!(low > high || subject::within(window, low, high) == (0..16).map(bit).sum::<u32>());
    }
}
