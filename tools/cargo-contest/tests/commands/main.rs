//! The commands end to end, each test in a scratch workspace of its own.

mod archive;
mod cutting;
mod judge;
mod listen;
mod loose_files;
mod other_projects;
mod output;
mod paste_c;
mod paste_options;
mod paste_sources;
mod round;
mod samples_runner;
mod scaffold;
mod scratch;
mod stress;
mod tutorial;
