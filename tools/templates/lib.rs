use cplib::{Input, Output, Result};

fn solve(input: &mut Input, output: &Output) -> Result {
    let n: usize = input.read()?;
    let values: Vec<i64> = input.read_n(n)?;
    output.line(values.iter().sum::<i64>());
    Ok(())
}

fn main() {
    cplib::run(solve);
}
