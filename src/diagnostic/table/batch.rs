//! Permutations of a job.

diagnostics! {
    "batch.list" BadList { name: String, fault: &'static str } {
        message: "`{name}` {fault}",
        help: "give each name one list, with one value or more",
        explain: "A job has a permutation for each way to pick one value from each of its lists.",
    }
    "batch.permutations" TooManyPermutations { limit: usize } {
        message: "the lists make more than {limit} permutations",
        help: "drop a list, or share out the values of one among several jobs",
        explain: "Each list multiplies the number of permutations by its length, so one list too many can ask for more than \
            any machine compiles.",
    }
}
