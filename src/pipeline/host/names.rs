//! Makes identifiers of a shader's names, which may be any text.
//!
//! | In the shader | In C | In Rust |
//! | --- | --- | --- |
//! | `type` | `type` | `type_` |
//! | `near`, a macro on Windows | `near_` | `near` |
//! | `__LINE__` | `x__LINE__` | `__LINE__` |
//! | `größe` | `gru00f6u00dfe` | the same |
//! | a second `Light` | `Light_2` | the same |

use hashbrown::{HashMap, HashSet};

/// The keywords of C and C++, and the macros of compilers, of the standard headers and of `windows.h` that take no arguments.
const C_WORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for friend \
    goto if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires restrict return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union \
    unsigned using virtual void volatile wchar_t while xor xor_eq \
    size_t ptrdiff_t max_align_t nullptr_t rsize_t errno_t wint_t offsetof unreachable assert errno stdin stdout stderr \
    complex imaginary noreturn linux unix i386 sun mips sparc I NULL EOF BUFSIZ NAN INFINITY HUGE_VAL EDOM ERANGE NDEBUG \
    DEBUG WIN32 WIN64 UNICODE near far small hyper interface pascal cdecl _asm _cdecl _stdcall _fastcall _inline NEAR FAR \
    IN OUT OPTIONAL CONST VOID TRUE FALSE ERROR DELETE ABSOLUTE RELATIVE OPAQUE TRANSPARENT DIFFERENCE INFINITE IGNORE \
    CALLBACK PASCAL PURE THIS STRICT DOMAIN OVERFLOW UNDERFLOW";
/// The keywords that start with `_` and a capital. Others of that form, such as `_MainColour`, are usual in shaders.
const C_EXTENSIONS: &str = "_Accum _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Countof _Decimal32 _Decimal64 \
    _Decimal64x _Decimal128 _ExtInt _Float16 _Float32 _Float32x _Float64 _Float64x _Float128 _Float128x _Fract _Generic \
    _Imaginary _Nonnull _Noreturn _Null_unspecified _Nullable _Pragma _Sat _Static_assert _Thread_local";
/// What a struct must not be called beside those: what programs and the usual headers declare.
const C_TYPES: &str = "main std FILE BOOL BYTE WORD DWORD INT UINT LONG FLOAT HANDLE GUID POINT RECT SIZE MSG Rectangle \
    Ellipse Polygon Arc time clock signal exit free index select random rand div sin cos tan exp log pow sqrt round floor \
    ceil abs gamma y0 y1 yn j0 j1 jn printf read write open close link remove rename system tm";
/// The limits of `stdint.h` and its kin start with one of these, and end with one of the next.
const C_LIMITS: &str = "INT UINT SIZE PTRDIFF WCHAR WINT SIG_ATOMIC CHAR SCHAR UCHAR SHRT USHRT LONG ULONG LLONG ULLONG \
    FLT DBL LDBL RAND RSIZE";
const C_LIMIT_ENDS: &str = "_MAX _MIN _WIDTH _C _BIT _EPSILON";

const RUST_WORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";
/// What the generated module uses, and what would hide the prelude from a program that includes it.
const RUST_TYPES: &str = "bindings core std alloc bool char str f16 f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 \
    usize AsMut AsRef Box Clone Copy Default Drop Eq Err Extend Fn FnMut FnOnce From Into IntoIterator Iterator None Ok \
    Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec";

fn has(list: &'static str, mut fits: impl FnMut(&str) -> bool) -> bool {
    list.split_ascii_whitespace().any(&mut fits)
}

/// The words that one kind of identifier must not be.
pub(super) struct Reserved {
    words: HashSet<&'static str>,
    is_c: bool,
}

impl Reserved {
    fn new(lists: &[&'static str], is_c: bool) -> Self {
        Self { words: lists.iter().flat_map(|list| list.split_ascii_whitespace()).collect(), is_c }
    }

    pub(super) fn c_members() -> Self {
        Self::new(&[C_WORDS, C_EXTENSIONS], true)
    }

    pub(super) fn c_types() -> Self {
        Self::new(&[C_WORDS, C_EXTENSIONS, C_TYPES], true)
    }

    pub(super) fn rust_members() -> Self {
        Self::new(&[RUST_WORDS], false)
    }

    pub(super) fn rust_types() -> Self {
        Self::new(&[RUST_WORDS, RUST_TYPES], false)
    }

    pub(super) fn constants() -> Self {
        Self::new(&["ROOT_PARAMETER_SIZES"], false)
    }

    /// The nearest identifier that is harmless.
    fn harmless(&self, name: &str) -> String {
        let mut identifier = spelt(name);
        if self.is_c && is_in_reserved_family(&identifier) {
            identifier.insert(0, 'x');
        } else if self.words.contains(&*identifier) || self.is_c && is_of_stdint(&identifier) {
            identifier.push('_');
        }
        identifier
    }

    /// An identifier of its own for each name. Those that can stay as they are do, the earliest first.
    pub(super) fn identifiers<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut taken = HashSet::new();
        let claim = |name| {
            let identifier = self.harmless(name);
            let has_it = identifier == name && taken.insert(identifier.clone());
            (identifier, has_it)
        };
        let wishes: Vec<_> = names.map(claim).collect();
        let mut numbers = HashMap::new();
        let settle = |(wish, has_it): (String, bool)| {
            let mut identifier = wish.clone();
            while !has_it && !taken.insert(identifier.clone()) {
                let number = numbers.entry_ref(&wish).or_insert(1);
                *number += 1;
                identifier = format!("{wish}{}{number}", if wish.ends_with('_') { "" } else { "_" });
            }
            identifier
        };
        wishes.into_iter().map(settle).collect()
    }
}

/// The compiler's names, and those of the header itself. Whatever follows such a start may be taken.
fn is_in_reserved_family(name: &str) -> bool {
    let is_shouted = name.len() > 2 && !name.contains(|letter: char| letter.is_ascii_lowercase());
    let is_private = name.strip_prefix('_').is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_uppercase()));
    is_private && (is_shouted || name.ends_with('_'))
        || ["__", "PIPELINE_", "DIXEL_"].iter().any(|start| name.starts_with(start))
}

fn is_of_stdint(name: &str) -> bool {
    (name.starts_with("int") || name.starts_with("uint")) && name.ends_with("_t")
        || has(C_LIMIT_ENDS, |end| name.ends_with(end)) && has(C_LIMITS, |start| name.starts_with(start))
}

/// In ASCII letters, digits and `_`.
fn spelt(name: &str) -> String {
    let mut identifier = String::with_capacity(name.len());
    for letter in name.trim_start_matches('$').replace("::", "_").chars() {
        match letter {
            _ if letter.is_ascii_alphanumeric() => identifier.push(letter),
            _ if letter.is_ascii() => identifier.push('_'),
            _ => identifier += &format!("u{:04x}", u32::from(letter)),
        }
    }
    match identifier.chars().next() {
        None => "Unnamed".to_owned(),
        Some('0'..='9') => format!("_{identifier}"),
        Some(_) => identifier,
    }
}

/// `shadowMap` becomes `SHADOW_MAP`.
pub(super) fn constant(name: &str) -> String {
    let mut constant = String::new();
    let mut follows_small_letter = false;
    for letter in spelt(name).trim_matches('_').chars() {
        constant.extend((follows_small_letter && letter.is_ascii_uppercase()).then_some('_'));
        constant.push(letter.to_ascii_uppercase());
        follows_small_letter = letter.is_ascii_lowercase();
    }
    if constant.starts_with(|first: char| first.is_ascii_alphabetic()) {
        constant
    } else {
        format!("BINDING{constant}")
    }
}
