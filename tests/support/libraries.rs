//! The worlds in which a library's functions run: one that a file test spells out, and made-up ones, in which DXC's library and
//! ours must do the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::interpreter::library::{self, Event, World};
use crate::interpreter::{Library, Register, Resources, Result, Scalar, ScalarType, read_library};

/// How many scalars each operation has in the register `ray`, in order.
const RAY: [(&str, usize); 16] = [
    ("DispatchRaysIndex", 3),
    ("DispatchRaysDimensions", 3),
    ("RayTMin", 1),
    ("RayTCurrent", 1),
    ("RayFlags", 1),
    ("HitKind", 1),
    ("PrimitiveIndex", 1),
    ("InstanceID", 1),
    ("InstanceIndex", 1),
    ("GeometryIndex", 1),
    ("WorldRayOrigin", 3),
    ("WorldRayDirection", 3),
    ("ObjectRayOrigin", 3),
    ("ObjectRayDirection", 3),
    ("ObjectToWorld", 12),
    ("WorldToObject", 12),
];

/// Runs a function as a file test says. It reads the registers `given` and `ray`, and its events go to `told`.
pub fn call(listing: &str, name: &str, resources: &mut Resources) -> Result<()> {
    let content =
        |name: &str| name.parse().map(|at| resources.get(&at).map_or(Vec::new(), |buffer| buffer.bytes.clone()));
    let mut world = Given { given: content("given")?, taken: 0, ray: content("ray")? };
    let events = library::call(listing, name, &mut world, resources)?;
    tell(events.iter().flat_map(|event| &event.values), resources).map_err(|fault| format!("{fault}: {events:?}"))
}

/// Fills the register `told`, whose length must be the expected one.
pub(crate) fn tell<'a>(values: impl Iterator<Item = &'a Scalar>, resources: &mut Resources) -> Result<()> {
    let mut told = Vec::new();
    for value in values {
        let bits = if value.is_defined() { value.bits } else { u64::from_le_bytes([0xCD; 8]) };
        told.extend(&bits.to_le_bytes()[..value.ty.bytes()]);
    }
    let buffer = resources.entry("told".parse()?).or_default();
    if !buffer.bytes.is_empty() && buffer.bytes.len() != told.len() {
        return Err(format!("`told` has {} bytes, not {}", told.len(), buffer.bytes.len()));
    }
    buffer.bytes = told;
    Ok(())
}

/// What lies past the end of either register is 0.
struct Given {
    given: Vec<u8>,
    taken: usize,
    ray: Vec<u8>,
}

pub(crate) fn scalar_at(bytes: &[u8], start: usize, ty: ScalarType) -> Scalar {
    Scalar::from_bytes(ty, bytes.get(start..start + ty.bytes()).unwrap_or_default())
}

impl World for Given {
    fn next(&mut self, ty: ScalarType) -> Result<Scalar> {
        self.taken += ty.bytes();
        Ok(scalar_at(&self.given, self.taken - ty.bytes(), ty))
    }

    fn state(&mut self, name: &str, operands: &[Scalar], ty: ScalarType) -> Result<Scalar> {
        let row = RAY.iter().position(|row| row.0 == name).ok_or_else(|| format!("unknown operation `{name}`"))?;
        let before: usize = RAY[..row].iter().map(|row| row.1).sum();
        let within = operands.iter().filter(|_| RAY[row].1 > 1).fold(0, |sum, index| 4 * sum + index.bits as usize);
        Ok(scalar_at(&self.ray, 4 * (before + within), ty))
    }
}

/// Its integers are 0 or 1, which serves for indices and for booleans in memory. Its floats are a few quarters.
struct MadeUp {
    seed: u64,
    taken: u64,
}

pub(crate) fn made_up(key: impl Hash, ty: ScalarType) -> Scalar {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let number = hasher.finish() >> 8;
    if ty.is_float() { Scalar::from_float(ty, (number % 23) as f64 / 4.0 - 1.75) } else { Scalar::new(ty, number % 2) }
}

impl World for MadeUp {
    fn next(&mut self, ty: ScalarType) -> Result<Scalar> {
        self.taken += 1;
        Ok(made_up((self.seed, self.taken), ty))
    }

    fn state(&mut self, name: &str, operands: &[Scalar], ty: ScalarType) -> Result<Scalar> {
        // The last bits of a float depend on the order of its arithmetic.
        let rounded =
            |it: &Scalar| if it.ty.is_float() { (it.float() * 64.0 + 0.3).floor() as i64 } else { it.signed() };
        Ok(made_up((self.seed, name, operands.iter().map(rounded).collect::<Vec<_>>()), ty))
    }
}

/// What [`compare`] has done.
#[derive(Debug, Default)]
pub struct Tally {
    pub runs: usize,
    /// Why the reference could not be run, as when it uses an undefined value.
    pub left_out: Vec<String>,
}

/// Runs each function that `reference` offers in both libraries, in several made-up worlds, and compares the events and the
/// buffers. What is undefined in the reference may be anything.
pub fn compare(reference: &str, ours: &str) -> Result<Tally> {
    const WORLDS: u64 = 8;
    let libraries = [read_library(reference)?, read_library(ours)?];
    let mut tally = Tally::default();
    for (name, seed) in libraries[0].offered().flat_map(|name| (0..WORLDS).map(move |seed| (name, seed))) {
        let [wanted, found] = libraries.each_ref().map(|library| {
            let mut resources = buffers(&libraries, seed);
            library::run(library, name, &mut MadeUp { seed, taken: 0 }, &mut resources)
                .map(|events| (events, resources))
        });
        match wanted {
            Ok(wanted) => {
                let verdict =
                    found.and_then(|found| same_events(wanted.0, found.0).and(same_buffers(&wanted.1, &found.1)));
                verdict.map_err(|fault| format!("{name}, in world {seed}: {fault}"))?;
                tally.runs += 1;
            }
            Err(fault) => tally.left_out.push(format!("{name}: {fault}")),
        }
    }
    Ok(tally)
}

/// Every other world has floats in its buffers, and the rest integers.
pub(crate) fn buffers(libraries: &[Library], seed: u64) -> Resources {
    const WORDS: u32 = 256;
    let ty = if seed.is_multiple_of(2) { ScalarType::F32 } else { ScalarType::I32 };
    let heap = (0..8).filter_map(|number| format!("heap{number}").parse().ok());
    let filled = |register: Register| {
        let word = |index| (made_up((seed, register.to_string(), index), ty).bits as u32).to_le_bytes();
        (register, (0..WORDS).flat_map(word).collect::<Vec<_>>().into())
    };
    libraries.iter().flat_map(|library| library.registers(16)).chain(heap).map(filled).collect()
}

pub(crate) fn are_close(wanted: Scalar, found: Scalar) -> bool {
    let is_near = || {
        let [wanted, found] = [wanted.float(), found.float()];
        // Fast arithmetic promises nothing of what is not finite.
        !wanted.is_finite() || (wanted - found).abs() <= 2e-3 * wanted.abs().max(1.0)
    };
    !wanted.is_defined() || (found.is_defined() && (wanted.bits == found.bits || (wanted.ty.is_float() && is_near())))
}

fn same_events(mut wanted: Vec<Event>, mut found: Vec<Event>) -> Result<()> {
    for events in [&mut wanted, &mut found] {
        // Outputs may be written in any order. Their first operands say which is meant.
        let output = |event: &Event| {
            let is_output = event.name.starts_with("Store");
            is_output.then(|| (event.name.clone(), event.values.iter().take(3).map(|it| it.bits).collect::<Vec<_>>()))
        };
        events.sort_by_key(output);
    }
    for (wanted, found) in wanted.iter().zip(&found) {
        let mut pairs = wanted.values.iter().zip(&found.values);
        if wanted.name != found.name || wanted.values.len() != found.values.len() {
            return Err(format!("the reference has {wanted:?}, and ours {found:?}"));
        }
        if let Some(at) = pairs.position(|(&wanted, &found)| !are_close(wanted, found)) {
            return Err(format!("value {at} of {} is {:?}, not {:?}", found.name, found.values[at], wanted.values[at]));
        }
    }
    if wanted.len() == found.len() { Ok(()) } else { Err(format!("{} events, not {}", found.len(), wanted.len())) }
}

/// Words that differ must be floats of ordinary size.
pub(crate) fn same_buffers(wanted: &Resources, found: &Resources) -> Result<()> {
    for ((register, wanted), found) in wanted.iter().zip(found.values()) {
        let words =
            |bytes: &[u8]| bytes.chunks(4).map(|word| Scalar::from_bytes(ScalarType::F32, word)).collect::<Vec<_>>();
        let is_same = |(wanted, found): (Scalar, Scalar)| {
            let is_float = |word: Scalar| word.float().abs() > 1e-30 || word.bits << 33 == 0;
            wanted == found || (is_float(wanted) && is_float(found) && are_close(wanted, found))
        };
        if let Some(at) = words(&wanted.bytes).into_iter().zip(words(&found.bytes)).position(|pair| !is_same(pair)) {
            let [wanted, found] = [wanted, found].map(|buffer| words(&buffer.bytes)[at].bits);
            return Err(format!("word {at} of {register} is {found:#x}, not {wanted:#x}"));
        }
        if wanted.counter != found.counter {
            return Err(format!("the counter of {register} is {}, not {}", found.counter, wanted.counter));
        }
    }
    Ok(())
}
