use std::hint::black_box;

fn odd_up_to(n: u64) -> u64 {
    let frame = black_box([n; 4]);
    if n == 0 { 0 } else { odd_up_to(n - 1) + black_box(&frame)[1] % 2 }
}

fn main() {
    let solve = || {
        proconio::input! { n: u64 }
        println!("{}", odd_up_to(n));
    };
    std::thread::Builder::new().stack_size(1 << 29).spawn(solve).unwrap().join().unwrap();
}
