#[macro_use]
extern crate cplib;

fn main() {
    input! { radius: f64 }
    println!("{:.3} {radius}", radius * radius);
    while !cplib::is_stdin_empty() {
        let token = read_value!(String).replace('_', " ").replace('#', "");
        let (double, single) = (token.parse().map(f64::to_bits), token.parse().map(f32::to_bits));
        println!("{double:?} {single:?}");
    }
}
