//! The `dixel` command.

fn main() {}
