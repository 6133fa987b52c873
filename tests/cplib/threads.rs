//! `run` and the macros beside other threads. Under Miri, this finds a data race.

use std::thread;

#[test]
fn threads_may_print_while_the_output_of_run_is_empty() {
    let lines = |name: char| (0..5).for_each(|line| cplib::println!("{name} {line}"));
    let mut has_finished = false;
    cplib::run(|_, output| {
        output.line("before");
        output.flush();
        thread::scope(|scope| {
            scope.spawn(|| lines('a'));
            scope.spawn(|| lines('b'));
            lines('c');
        });
        output.line("after");
        has_finished = true;
        Ok(())
    });
    assert!(has_finished);
}
