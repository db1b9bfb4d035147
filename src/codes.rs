//! Macros for the many enumerations that a format spells both as a number and as a word.

/// Defines an enum with `ALL`, `code`, `from_code`, `name`, `from_name` and `Display` from rows of `Variant = code, "name";`.
macro_rules! codes {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $code:literal, $word:literal;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $(#[doc = concat!("`", $word, "`")] $(#[$variant_meta])* $variant = $code,)*
        }

        #[allow(dead_code, reason = "few enumerations need every direction")]
        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) const fn code(self) -> u32 {
                self as u32
            }

            pub(crate) const fn from_code(code: u64) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use codes;

/// Converts between two enumerations whose listed variants have the same names. Further arms may follow a semicolon.
macro_rules! same_variant {
    ($value:expr, $from:ident => $to:ident: $($variant:ident)* $(; $($other:tt)*)?) => {
        match $value {
            $($from::$variant => $to::$variant,)*
            $($($other)*)?
        }
    };
}
pub(crate) use same_variant;
