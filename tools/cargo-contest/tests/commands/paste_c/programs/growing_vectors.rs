use std::io::IsTerminal;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wide(u64);

fn main() {
    proconio::input! { n: usize, a: [u64; n] }
    // Two vectors that grow in turn cannot both grow in place.
    let (mut plain, mut wide) = (Vec::new(), Vec::new());
    for (index, &value) in a.iter().enumerate() {
        plain.extend([value; 8]);
        wide.push(Wide(value + index as u64));
    }
    plain.truncate(plain.len() - 8);
    plain.shrink_to_fit();
    let is_whole = plain.chunks(8).zip(&a).all(|(copies, &value)| copies == [value; 8])
        && wide.iter().zip(&a).enumerate().all(|(index, (it, &value))| it.0 == value + index as u64);
    println!("{} {is_whole} {}", a.iter().sum::<u64>(), std::io::stdin().is_terminal());
}
