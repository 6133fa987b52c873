// input: 2 \r\n red fox \r\n\n7 owl\n8\nlast
// output: [" red fox ", ""] 7 Some("owl") 8 ["last"] None
fn main() {
    input! { n: usize }
    let lines = Vec::from_iter((0..n).map(|_| cplib::read_line().unwrap()));
    input! { a: u8 }
    let rest = cplib::read_line();
    input! { b: u64 }
    let last = Vec::from_iter(std::io::stdin().lines().map(Result::unwrap));
    println!("{lines:?} {a} {rest:?} {b} {last:?} {:?}", cplib::read_line());
}
