// Three threads print at once, while `run` prints too.

fn main() {
    cplib::run(|input, output| {
        let count: u32 = input.read()?;
        output.line("first");
        std::thread::scope(|scope| {
            for thread in 1..=3 {
                scope.spawn(move || (0..count).for_each(|line| println!("{thread} {line}")));
            }
            (0..count).for_each(|line| output.line((0, line)));
        });
        output.line("last");
        Ok(())
    });
}
