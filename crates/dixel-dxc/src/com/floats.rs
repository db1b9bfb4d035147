//! Shields the folding of constants from the host's mode of floating point. Games often flush denormals to zero.

/// Runs `work` with denormals kept, rounding to the nearest, and no trap.
#[cfg(target_arch = "x86_64")]
pub fn with_default_floats<T>(work: impl FnOnce() -> T) -> T {
    use std::arch::asm;

    const DEFAULT: u32 = 0x1f80;

    /// Sets its mode when it is dropped, and so after a panic too.
    struct Mode(u32);

    impl Drop for Mode {
        fn drop(&mut self) {
            // SAFETY: the value is the mode that Rust assumes, or the one that the host had when it called.
            unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const self.0, options(nostack)) };
        }
    }

    let mut host = Mode(DEFAULT);
    // SAFETY: it writes four bytes, to a `u32`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut host.0, options(nostack)) };
    drop(Mode(DEFAULT));
    work()
}

#[cfg(not(target_arch = "x86_64"))]
pub fn with_default_floats<T>(work: impl FnOnce() -> T) -> T {
    work()
}
