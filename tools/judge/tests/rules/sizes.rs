//! The sizes of generated inputs.

use judge::Draw;

#[test]
fn the_sizes_reach_the_largest_and_are_mostly_small() {
    for (count, largest) in [(1, 7), (2, 200_000), (1000, 200_000), (9000, 5000), (10, 10)] {
        let sizes: Vec<_> = (0..count).map(|it| Draw::nth(3, it, count, largest).size).collect();
        assert_eq!(sizes.iter().max(), Some(&largest));
        let small = sizes.iter().filter(|size| (1..=30).contains(*size)).count();
        assert!(2 * small >= sizes.len(), "{count} {largest}");
    }
}
