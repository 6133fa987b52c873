//! Printing, against `std`.

use cplib::{Fixed, Padded, Print};
use judge::Rng;
use pretty_assertions::assert_eq;

fn printed(value: impl Print) -> String {
    let mut buffer = Vec::new();
    value.print(&mut buffer);
    String::from_utf8(buffer).unwrap()
}

#[test]
fn integers_print_as_std_prints_them() {
    let mut rng = Rng::with_seed(1);
    let powers =
        (0..=38).map(|exponent| 10u128.pow(exponent)).chain((0..128).map(|bits| 1 << bits));
    let mut sizes: Vec<u128> = (0..20_000).collect();
    for power in powers {
        sizes.extend([power - 1, power, power + 1]);
        sizes.extend((0..20).map(|_| rng.u128(..power)));
    }
    // Cut to any type, the powers of two and their neighbours include its bounds.
    macro_rules! each {
        ($bits:ident: $($type:ty),*) => {
            $(assert!(printed($bits as $type) == ($bits as $type).to_string(), "{}", $bits as $type);)*
        };
    }
    for bits in sizes.into_iter().step_by(crate::STEP).flat_map(|size| [size, size.wrapping_neg()])
    {
        each!(bits: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    }
}

#[test]
fn padded_numbers_print_as_std_pads_them() {
    for n in (0..1200).step_by(crate::STEP) {
        assert_eq!(
            printed((Padded::<1>(n), Padded::<3>(n), Padded::<5>(n))),
            format!("{n:1}{n:3}{n:5}")
        );
    }
}

#[test]
fn floats_print_without_an_exponent() {
    assert_eq!(printed((0.1f32, ' ', 1e21, ' ', -1e-7)), "0.1 1000000000000000000000 -0.0000001");
    assert_eq!(printed([Fixed(2.675, 2), Fixed(9.96, 1), Fixed(-3.0, 0)]), "2.67 10.0 -3");
}

#[test]
fn lists_have_spaces_between_their_items() {
    let (numbers, words) = (vec![1, -2, 3], vec!["a".to_owned(), "é".to_owned()]);
    assert_eq!(
        printed((&numbers, '|', &numbers[1..], '|', &numbers[..0], '|', &words)),
        "1 -2 3|-2 3||a é"
    );
    assert_eq!(
        printed((&numbers[0], &'x', &"y", &0.5, &(7, ':', 8), &[[1, 2], [3, 4]])),
        "1xy0.5 7:8 1 2 3 4"
    );
    assert_eq!(printed((numbers.iter().rev().collect::<Vec<_>>(), words)), "3 -2 1a é");
}

#[test]
fn a_tuple_has_a_space_only_between_two_numbers() {
    assert_eq!(printed((2, 3, -4i64, 0.5, Fixed(1.0, 1), &7u8)), "2 3 -4 0.5 1.0 7");
    assert_eq!(printed(("Case #", 1, ": ", 7, 'x', 1, "", 2)), "Case #1: 7x12");
    assert_eq!(printed((1, [2, 3], 4, [0u8; 0], (5, 6), ["a"], 7)), "1 2 3 4 5 6a7");
    assert_eq!(printed([(1, 2), (3, 4)].as_slice()), "1 2 3 4");
}

#[test]
fn a_solution_may_print_its_own_type_by_value_and_by_reference() {
    #[derive(Clone, Copy)]
    struct Own;
    impl Print for Own {
        fn print(self, buffer: &mut Vec<u8>) {
            "value".print(buffer);
        }
    }
    impl Print for &Own {
        fn print(self, buffer: &mut Vec<u8>) {
            "reference".print(buffer);
        }
    }
    assert_eq!(printed((&Own, ' ', &[Own; 2])), "reference value value");
}
