//! The command as people use it, one module for each subject.

mod usage;
