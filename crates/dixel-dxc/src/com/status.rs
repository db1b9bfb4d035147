//! `HRESULT` and `GUID`.

use std::io;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// An `HRESULT` that says why a call has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(u32);

impl Error {
    pub const BOUNDS: Self = Self(0x8000_000b);
    pub const NOT_IMPLEMENTED: Self = Self(0x8000_4001);
    pub const NO_INTERFACE: Self = Self(0x8000_4002);
    pub const POINTER: Self = Self(0x8000_4003);
    pub const FAIL: Self = Self(0x8000_4005);
    pub const CLASS_NOT_REGISTERED: Self = Self(0x8004_0154);
    pub const FILE_NOT_FOUND: Self = Self(0x8007_0002);
    pub const ACCESS_DENIED: Self = Self(0x8007_0005);
    pub const OUT_OF_MEMORY: Self = Self(0x8007_000e);
    pub const INVALID_ARGUMENT: Self = Self(0x8007_0057);
    pub const NOT_FOUND: Self = Self(0x8007_0490);
    pub const NOT_VALID_STATE: Self = Self(0x8007_139f);
    pub const VERIFICATION_FAILED: Self = Self(0x80aa_0009);
    pub const CONTAINER_INVALID: Self = Self(0x80aa_000d);
    pub const DUPLICATE_PART: Self = Self(0x80aa_0011);
    pub const MISSING_PART: Self = Self(0x80aa_0012);

    /// The `HRESULT` of an outcome.
    pub fn code(outcome: Result) -> i32 {
        outcome.map_or_else(|error| error.0.cast_signed(), |()| 0)
    }

    /// The outcome of an `HRESULT`.
    pub(super) fn check(code: i32) -> Result {
        if code < 0 { Err(Self(code.cast_unsigned())) } else { Ok(()) }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::FILE_NOT_FOUND,
            io::ErrorKind::PermissionDenied => Self::ACCESS_DENIED,
            _ => Self::FAIL,
        }
    }
}

/// The id of a class or an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Guid([u8; 16]);

impl Guid {
    /// From its usual spelling, with `_` for `-`. The first three groups are numbers in memory, and the rest is bytes.
    pub const fn new(id: u128) -> Self {
        let [a, b, c, d, e, f, g, h, rest @ ..] = id.to_be_bytes();
        Self([d, c, b, a, f, e, h, g, rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], rest[7]])
    }
}
