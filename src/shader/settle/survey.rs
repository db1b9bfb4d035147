//! Decides which local variables become values and which become constant tables, and cuts the former into segments
//! (scalar replacement of aggregates, SROA).

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::copy::Original;
use crate::shader::analysis::{Live, Operand};
use crate::shader::ir::*;
use crate::shader::segments::{self, Segment};

/// The most places that a varying index may choose among, for selects to beat an array.
const MOST_CANDIDATES: usize = 8;
/// The same where the array holds pointers or handles, and so has to go.
const MOST_TOKEN_CANDIDATES: usize = 4096;

/// The variables that become values.
pub(super) struct Promotion {
    /// The segments of all promoted slots. Those of one slot are consecutive and sorted.
    pub segments: Vec<Segment>,
    pub slots: HashMap<SlotId, std::ops::Range<usize>>,
    /// Those among them that only copy what can be loaded again.
    pub copies: HashMap<SlotId, Original>,
}

pub(super) struct Uses {
    pub slot: SlotId,
    pub accesses: SmallVec<[Value; 4]>,
    /// Whether its address is used for anything but loads and stores.
    pub escapes: bool,
    last_store: Option<Value>,
}

/// The bytes that an access may touch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    start: u32,
    end: u32,
    /// The type that the access suggests for them.
    ty: Option<Ty>,
}

/// What to do, if there is anything. Tables are made at once, by changing their slots.
pub(super) fn plan(shader: &mut Shader, function: &Live, hold_tokens: &HashSet<SlotId>) -> Option<Promotion> {
    let mut plan = Promotion { segments: Vec::new(), slots: HashMap::new(), copies: HashMap::new() };
    let mut has_tables = false;
    let mut staying = Vec::new();
    for uses in uses(shader, function).into_iter().filter(|uses| !uses.escapes) {
        let touches = || uses.touches(function);
        let is_indexed = touches().any(|touch| touch.place.dynamic.is_some());
        let holds_tokens = hold_tokens.contains(&uses.slot) || touches().any(|touch| touch.ty == Ty::HitObject);
        let original = is_indexed.then(|| Original::of(shader, function, &uses, |_| None)).flatten();
        let slot = &mut shader.slots[uses.slot];
        if is_indexed && let Some(content) = constant_content(function, slot, &uses.accesses) {
            slot.home = Home::Constant;
            slot.declared = None;
            slot.initial = Initial::new(content);
            has_tables = true;
        } else if !is_indexed || original.is_some() || suits_selects(function, slot, touches(), holds_tokens) {
            plan.add(function, slot, &uses, original);
        } else {
            staying.push(uses);
        }
    }
    if staying.len() > 1 {
        plan.add_copies_among(shader, function, &staying);
    }
    (has_tables || !plan.slots.is_empty()).then_some(plan)
}

impl Promotion {
    fn add(&mut self, function: &Function, slot: &Slot, uses: &Uses, original: Option<Original>) {
        let first = self.segments.len();
        cut(function, slot, uses.touches(function), &mut self.segments);
        self.slots.insert(uses.slot, first..self.segments.len());
        self.copies.extend(original.map(|original| (uses.slot, original)));
    }

    /// Promotes those of the arrays that copy another of them. In a chain of copies, every second one waits a round.
    fn add_copies_among(&mut self, shader: &Shader, function: &Live, arrays: &[Uses]) {
        let mut last_stores: HashMap<_, _> = arrays.iter().map(|uses| (uses.slot, uses.last_store)).collect();
        let mut originals = HashSet::new();
        for uses in arrays {
            if !originals.contains(&uses.slot)
                && let Some(original) = Original::of(shader, function, uses, |slot| *last_stores.get(&slot)?)
            {
                originals.extend(original.variable);
                last_stores.remove(&uses.slot);
                self.add(function, &shader.slots[uses.slot], uses, Some(original));
            }
        }
    }
}

impl Uses {
    pub(super) fn touches(&self, function: &Function) -> impl Iterator<Item = Touch> {
        self.accesses.iter().filter_map(|&access| function.touch(access))
    }
}

/// How each local slot is used, in the order of first use.
pub(super) fn uses(shader: &Shader, function: &Live) -> Vec<Uses> {
    let is_local = |slot: SlotId| shader.slots[slot].home == Home::Local && !shader.slots[slot].is_exposed();
    let addresses: Vec<_> = function.addresses().iter().copied().filter(|&(_, slot)| is_local(slot)).collect();
    let unused = |&(_, slot)| Uses { slot, accesses: SmallVec::new(), escapes: false, last_store: None };
    let mut uses: Vec<_> = addresses.iter().map(unused).collect();
    if uses.is_empty() {
        return uses;
    }
    function.for_each_use(|value, _, operand| {
        let root = function.place(value).root;
        if matches!(function[root].kind, Kind::Address(_))
            && let Ok(position) = addresses.binary_search_by_key(&root, |&(address, _)| address)
        {
            match operand.map(|Operand { user, position }| (user, function[user].kind, position)) {
                Some((user, Kind::Load(_), 0)) => uses[position].accesses.push(user),
                Some((user, Kind::Store(_), 0)) => {
                    uses[position].accesses.push(user);
                    uses[position].last_store = Some(user);
                }
                Some((_, Kind::Offset(_), 0)) => {}
                _ => uses[position].escapes = true,
            }
        }
    });
    uses
}

/// The bytes that every load sees, if only constants are stored, and never over a different one that could be seen.
fn constant_content(function: &Function, slot: &Slot, accesses: &[Value]) -> Option<Vec<u8>> {
    let mut written = HashMap::new();
    let mut is_before_loads = true;
    for &access in accesses {
        let touch = function.touch(access)?;
        is_before_loads &= touch.stored.is_some() && function[access].block == BlockId::ENTRY;
        let Some(stored) = touch.stored else { continue };
        let bits = function.constant(stored).filter(|_| touch.place.dynamic.is_none())?;
        for (at, byte) in (touch.place.offset..slot.bytes).zip(bits.to_le_bytes()).take(touch.access.bytes.into()) {
            let before = written.insert(at, byte).or(slot.initial.read(at, 1).map(|byte| byte as u8));
            if !is_before_loads && before.is_some_and(|before| before != byte) {
                return None;
            }
        }
    }
    let mut content = if let Initial::Bytes(content) = &slot.initial { content.clone() } else { Vec::new() };
    content.resize(written.keys().map(|&at| at as usize + 1).fold(content.len(), usize::max), 0);
    written.into_iter().for_each(|(at, byte)| content[at as usize] = byte);
    Some(content)
}

/// The offsets at which an access may lie.
pub(super) fn offsets(function: &Function, touch: &Touch, size: u32) -> impl Iterator<Item = u32> + use<> {
    let Touch { place: PointerParts { dynamic, offset, .. }, access, .. } = *touch;
    let fits = dynamic.is_none() && offset.checked_add(access.bytes.into()).is_some_and(|end| end <= size);
    let varying = dynamic.map(|dynamic| segments::candidates(function, dynamic, offset, access, size));
    fits.then_some(offset)
        .into_iter()
        .chain(varying.into_iter().flat_map(|(_, candidates)| candidates).map(|candidate| candidate.offset))
}

/// Whether selects take no more instructions than an array, in which each access has an address to compute.
/// They count twice, for the phis that the segments will need.
fn suits_selects(function: &Function, slot: &Slot, touches: impl Iterator<Item = Touch>, holds_tokens: bool) -> bool {
    let most = if holds_tokens { MOST_TOKEN_CANDIDATES } else { MOST_CANDIDATES };
    let mut with_array = 1;
    let mut with_selects = 0;
    let mut compared = None;
    for touch in touches {
        with_array += 2;
        if touch.place.dynamic.is_some() {
            let count = offsets(function, &touch, slot.bytes).take(most + 1).count();
            if count > most {
                return false;
            }
            let selects = count.saturating_sub(touch.stored.is_none().into());
            // Each select needs a comparison, unless the access before it had the same index.
            with_selects +=
                if compared.replace(touch.place.dynamic) == Some(touch.place.dynamic) { selects } else { 2 * selects };
        }
    }
    holds_tokens || 2 * with_selects <= with_array + 8
}

/// Cuts a slot wherever an access starts or ends, and gives each part the type that its accesses suggest.
fn cut(function: &Function, slot: &Slot, touches: impl Iterator<Item = Touch>, segments: &mut Vec<Segment>) {
    let mut spans = SmallVec::<[Span; 8]>::new();
    for touch in touches {
        // Filling with zeros says nothing about the type.
        let is_telling = touch.stored.and_then(|stored| function.constant(stored)) != Some(0);
        let span =
            |start| Span { start, end: start + u32::from(touch.access.bytes), ty: is_telling.then_some(touch.ty) };
        spans.extend(offsets(function, &touch, slot.bytes).map(span));
    }
    spans.sort_unstable();
    spans.dedup();
    let mut bounds: SmallVec<[u32; 16]> = spans.iter().flat_map(|span| [span.start, span.end]).collect();
    bounds.sort_unstable();
    bounds.dedup();
    let mut rest = &spans[..];
    for (&start, &end) in bounds.iter().zip(bounds.iter().skip(1)) {
        // No span is longer than 8 bytes, so one that starts further back is over.
        rest = &rest[rest.iter().take_while(|span| span.start + 8 <= start).count()..];
        let covering = rest.iter().take_while(|span| span.start <= start).filter(|span| span.end >= end);
        // A part of a wider access is only bits.
        let suggested = |span: &Span| {
            if (span.start, span.end) == (start, end) { span.ty } else { span.ty.and(Some(Ty::I32)) }
        };
        // The greatest type wins: a float over an integer, and that over a boolean. A gap between accesses gets no segment,
        // and one that is only filled with zeros is an integer.
        let Some(ty) = covering.map(suggested).max() else { continue };
        match end - start {
            8 => segments.push(Segment { offset: start, bytes: 8, ty: ty.unwrap_or(Ty::I64) }),
            bytes @ ..=4 => segments.push(Segment { offset: start, bytes, ty: ty.unwrap_or(Ty::I32) }),
            bytes => segments.extend([(start, 4), (start + 4, bytes - 4)].map(|(offset, bytes)| Segment {
                offset,
                bytes,
                ty: Ty::I32,
            })),
        }
    }
}
