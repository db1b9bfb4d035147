//! Edits valid shaders at random, and compares which of the results dixel and naga find valid.
//!
//! `EDITS=20000 cargo test --lib agreement` tries more. `SHADERS` names a folder of further shaders to edit.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::check;

/// Parts of naga's messages for programs that the specification allows.
const NAGA_IS_TOO_STRICT: &[&str] = &[
    // It takes a `let` for a constant.
    "Division by zero",
    "Accessing index",
    "Shift amount exceeds",
    // The standard layout in uniform buffers.
    "The array stride",
    // A lane may be an `i32`.
    "has invalid type",
    "Not implemented as constant expression",
    // A number without a suffix converts to `u64`.
    "Image atomic value is invalid",
    // That limit is the device's, and counts only for the entry point that is compiled.
    "Workgroup size is out of range",
    // Swizzle assignment.
    "invalid left-hand side of assignment",
];

/// Parts of dixel's messages for programs that the specification forbids, and naga takes.
const NAGA_IS_TOO_LAX: &[&str] = &[
    "cannot have `var<workgroup>`",
    "use `atomicLoad` and `atomicStore`",
    "does not fit `i32`",
    // Elements of different types in an array, and a built-in value of the wrong type.
    "as before it",
    "`front_facing` is",
    // It does not count the arguments of a constant array that it indexes at once.
    "values, not of",
    "past the end of `binding_array",
    // A keyword as the name of a diagnostic rule.
    "expected a name",
];

/// Tokens that can stand for each other, as far as the grammar cares.
const KINDS: &[&str] = &[
    "bool i32 u32 f32 f16 u64 vec2 vec3 vec4 vec2i vec2f vec3f vec3u vec4f vec4u mat2x2 mat2x2f mat3x3f mat4x2 array atomic sampler",
    "0 1 2 3 4 16 32 100 4294967295 0u 1u 2u 32u 1i 0i 1f 1h 1e38 1e-40 true false",
    "+ - * / % & | ^ << >> && || == != <= >=",
    "= += -= *= /= %= &= <<=",
    "let var const override",
    "return break continue discard",
    "function private storage uniform workgroup immediate read write read_write",
    "x y z w xy zx xx xyz rgb xyzw",
    "abs min max clamp sign sqrt pow dot length normalize mix step select all frexp countOneBits transpose dpdx subgroupAdd",
    "location builtin group binding align size id vertex fragment compute invariant must_use",
    "position vertex_index front_facing frag_depth sample_mask local_invocation_index workgroup_id flat linear centroid",
    "textureLoad textureStore textureSample textureSampleLevel textureGather textureDimensions textureNumLevels textureNumLayers",
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_multisampled_2d texture_depth_2d texture_storage_2d",
    "atomicLoad atomicStore atomicAdd atomicMax atomicExchange arrayLength workgroupUniformLoad",
];

/// naga's reason for refusing a text.
fn naga_fault(text: &str) -> Option<String> {
    let read = || {
        let module = naga::front::wgsl::parse_str(text).map_err(|error| error.message().to_owned())?;
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).map(drop).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&error| error.source());
            causes.last().map(ToString::to_string).unwrap_or_default()
        })
    };
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err("naga panics".to_owned())).err()
}

/// The small shaders in a folder that both find valid, without their comments. A file test may have several.
fn shaders_in(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "wgsl"));
    paths.sort();
    let mut shaders = Vec::new();
    for path in paths {
        let mut shader = String::new();
        for line in fs::read_to_string(path).unwrap().lines() {
            if line.starts_with("// --- ") {
                shaders.push(std::mem::take(&mut shader));
            }
            shader.extend([line.split("//").next().unwrap_or_default(), "\n"]);
        }
        shaders.push(shader);
    }
    shaders.retain(|text| (50..3000).contains(&text.trim().len()) && check(text).is_ok() && naga_fault(text).is_none());
    shaders
}

/// Replaces, drops or repeats one token. Gives the text, and the edit for a message.
fn edited(text: &str, dice: &mut fastrand::Rng) -> (String, String) {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let is_sign = |byte: &u8| b"+-*/%&|^=!".contains(byte);
    let pieces = text.as_bytes().chunk_by(|one, next| is_word(one) && is_word(next) || is_sign(one) && is_sign(next));
    let mut pieces: Vec<_> = pieces.map(|piece| str::from_utf8(piece).unwrap()).collect();
    // Most edits leave the punctuation alone, so that they get past the parser.
    let is_blind = dice.u8(..8) == 0;
    let is_open = |piece: &str| piece.bytes().all(|byte| is_word(&byte) || is_sign(&byte));
    let tokens: Vec<_> =
        (0..pieces.len()).filter(|&at| is_open(pieces[at]) || is_blind && !pieces[at].trim().is_empty()).collect();
    let at = *dice.choice(&tokens).unwrap();
    let kind_of = |piece: &str| KINDS.iter().find(|kind| kind.split(' ').any(|word| word == piece));
    let new = match (dice.u8(..3), kind_of(pieces[at])) {
        (0, _) if is_blind => "",
        (1, _) if is_blind => &format!("{0} {0}", pieces[at]),
        _ if is_blind => pieces[*dice.choice(&tokens).unwrap()],
        (_, Some(kind)) => dice.choice(kind.split(' ').collect::<Vec<_>>()).unwrap(),
        (0, None) => dice.choice(KINDS[1].split(' ').collect::<Vec<_>>()).unwrap(),
        (_, None) => {
            pieces[*dice
                .choice(tokens.iter().filter(|&&other| kind_of(pieces[other]).is_none()).collect::<Vec<_>>())
                .unwrap()]
        }
    };
    let around = |range: std::ops::Range<usize>| pieces[range].concat().replace('\n', " ");
    let edit = format!(
        "{}[{} => {new}]{}",
        around(at.saturating_sub(16)..at),
        pieces[at],
        around(at + 1..pieces.len().min(at + 16))
    );
    pieces[at] = new;
    (pieces.concat(), edit)
}

#[test]
fn dixel_and_naga_agree_on_what_is_valid() {
    let mut shaders = shaders_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/wgsl"));
    shaders.extend(env::var_os("SHADERS").into_iter().flat_map(|folder| shaders_in(folder.as_ref())));
    let edits = env::var("EDITS").map_or(400, |count| count.parse().unwrap());
    let mut tally = BTreeMap::<_, u64>::new();
    let mut unexplained = Vec::new();
    for seed in 0..edits {
        let mut dice = fastrand::Rng::with_seed(seed);
        let (text, edit) = edited(dice.choice(&shaders).unwrap(), &mut dice);
        let ours = check(&text).err().map(|error| error.message().to_owned());
        let (who, reason, known) = match (ours, naga_fault(&text)) {
            (None, None) => ("both accept", String::new(), &[""][..]),
            (Some(_), Some(_)) => ("both refuse", String::new(), &[""][..]),
            (Some(reason), None) => ("only dixel refuses", reason, NAGA_IS_TOO_LAX),
            (None, Some(reason)) => ("only naga refuses", reason, NAGA_IS_TOO_STRICT),
        };
        match known.iter().find(|&words| reason.contains(words)) {
            Some(words) => *tally.entry((who, *words)).or_default() += 1,
            None => unexplained.push(format!("{who}: {reason} (seed {seed}): {edit}")),
        }
    }
    println!("{} shaders: {tally:#?}", shaders.len());
    assert!(unexplained.is_empty(), "{}", unexplained.join("\n"));
    assert!(["both accept", "both refuse"].iter().all(|&who| tally[&(who, "")] > edits / 40), "too few edits tell");
}
