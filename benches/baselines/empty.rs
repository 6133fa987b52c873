//! Costs only what starting any Rust program costs.

fn main() {}
