//! Finds the instructions that could take whole vectors, and keeps those for which that pays.

use hashbrown::{HashMap, HashSet};

use super::group::{GroupId, Grouper};
use super::survey::{InVariable, Survey};
use super::{END, Position};
use crate::dxil::Op;
use crate::shader::{BinaryOp, BlockId, Exit, Home, Kind, OuterParameter, SlotId, Ty, Value};

/// Up to here DXC spells a reduction with scalars too.
const LONGEST_CHAIN: usize = 4;

#[derive(Default)]
pub(super) struct Seeds {
    /// The instructions that are spelt otherwise, with the vectors that they take.
    pub replaced: HashMap<Value, (Replacement, Vec<GroupId>)>,
    /// The vectors that calls and returns pass, by position and lanes.
    pub passed: HashMap<(Position, Vec<Value>), GroupId>,
}

#[derive(Clone, Copy)]
pub(super) enum Replacement {
    /// The store of a lane, which a later one's does.
    Nothing,
    StoreVariable,
    StoreBuffer,
    /// One scalar from whole vectors. The operation may have several results.
    Reduce {
        op: Op,
        result: Option<u32>,
    },
}

enum User {
    Replaced(Replacement),
    /// A call or a return.
    Border,
    /// The stores of an output, which take the lanes one by one.
    Output,
}

struct Seed {
    vectors: Vec<Vec<Value>>,
    at: Position,
    user: User,
    /// The stores that it makes needless.
    earlier: Vec<Value>,
    /// How many instructions it saves itself; `None` if it has no scalar form.
    gain: Option<i64>,
}

impl Seed {
    fn replacing(value: Value, replacement: Replacement, vectors: Vec<Vec<Value>>, gain: Option<i64>) -> Self {
        Self { vectors, at: value.index(), user: User::Replaced(replacement), earlier: Vec::new(), gain }
    }
}

pub(super) fn find<'a>(survey: &'a Survey<'a>) -> (Seeds, Grouper<'a>) {
    let mut found = Vec::new();
    for &block in &survey.function.order {
        variable_stores(survey, block, &mut found);
        if survey.is_native {
            found.extend(survey.function.body(block).filter_map(|value| buffer_store(survey, value)));
        }
        borders(survey, block, &mut found);
        outputs(survey, block, &mut found);
    }
    if survey.is_native {
        reductions(survey, &mut found);
    }
    // A later seed can use the groups of an earlier one, so whole vectors go before their parts.
    found.sort_by_key(|seed| (std::cmp::Reverse(seed.vectors[0].len()), seed.at));

    let mut seeds = Seeds::default();
    let mut grouper = Grouper::new(survey);
    for Seed { mut vectors, at, user, earlier, gain } in found {
        let lanes: Vec<_> = vectors.iter().map(Vec::as_slice).collect();
        let groups = match gain {
            Some(gain) => grouper.attempt(&lanes, at, gain),
            None => Some(grouper.demand(&lanes, at)),
        };
        let Some(groups) = groups else { continue };
        match user {
            User::Output => {}
            User::Replaced(replacement) => drop(seeds.replaced.insert(Value::new(at), (replacement, groups))),
            User::Border => drop(seeds.passed.insert((at, vectors.remove(0)), groups[0])),
        }
        seeds.replaced.extend(earlier.into_iter().map(|store| (store, (Replacement::Nothing, Vec::new()))));
    }
    (seeds, grouper)
}

/// The stores so far to the lanes of one vector.
struct Run<'a> {
    vector: InVariable<'a>,
    stores: HashMap<u32, Value>,
}

/// The stores of all lanes of a vector, with no other use of that memory between them.
fn variable_stores(survey: &Survey, block: BlockId, found: &mut Vec<Seed>) {
    let Survey { shader, function, .. } = *survey;
    // By local variable. All other memory counts as one, since arguments may overlap.
    let mut runs = HashMap::<Option<SlotId>, Run>::new();
    for value in function.body(block) {
        let cell = match function[value].kind {
            Kind::Load(access) | Kind::Store(access) if !access.is_volatile() => function.operands(value)[0],
            kind if kind.has_effect() || kind.is_access() => {
                runs = HashMap::new();
                continue;
            }
            _ => continue,
        };
        let local = function.slot_of(function.operands(cell)[0]).filter(|&slot| shader.slots[slot].home == Home::Local);
        let earlier = runs.remove(&local);
        let Some((vector, lanes)) = survey.in_variable(cell).filter(|_| function.ty(value) == Ty::Void) else {
            continue;
        };
        let earlier = earlier.filter(|run| run.vector == vector && !run.stores.contains_key(&lanes.start));
        let mut stores = earlier.map(|run| run.stores).unwrap_or_default();
        stores.insert(lanes.start, value);
        if stores.len() < lanes.end as usize {
            runs.insert(local, Run { vector, stores });
            continue;
        }
        let mut stores: Vec<_> = (0..lanes.end).map(|lane| stores[&lane]).collect();
        let values = stores.iter().map(|&store| function.operands(store)[1]).collect();
        stores.retain(|&store| store != value);
        let seed = Seed::replacing(value, Replacement::StoreVariable, vec![values], Some(2 * stores.len() as i64));
        found.push(Seed { earlier: stores, ..seed });
    }
}

fn buffer_store(survey: &Survey, value: Value) -> Option<Seed> {
    let function = survey.function;
    let (values, gain) = match (function[value].kind, function.operands(value)) {
        (Kind::Op(Op::RawBufferVectorStore, _), &[_, _, _, bundle, _]) => (function.operands(bundle), None),
        (Kind::Op(Op::RawBufferStore, _), &[_, _, _, ref values @ .., mask, _]) => {
            let mask = function.constant(mask).filter(|mask| matches!(mask, 3 | 7 | 15))?;
            (&values[..mask.count_ones() as usize], Some(0))
        }
        _ => return None,
    };
    let has_unused = values.iter().any(|&value| function[value].kind == Kind::Unused);
    (!has_unused).then(|| Seed::replacing(value, Replacement::StoreBuffer, vec![values.to_vec()], gain))
}

fn borders(survey: &Survey, block: BlockId, found: &mut Vec<Seed>) {
    let Survey { shader, function, .. } = *survey;
    let mut add = |at, parameters: &[OuterParameter], operands: &[Value]| {
        found.extend(survey.vectors_among(parameters, operands).into_iter().map(|lanes| Seed {
            gain: Some(lanes.len() as i64),
            vectors: vec![operands[lanes].to_vec()],
            at,
            user: User::Border,
            earlier: Vec::new(),
        }));
    };
    for value in function.body(block) {
        if let Kind::Call(callee) = function[value].kind {
            add(value.index(), &shader.prototypes[callee].parameters, function.operands(value));
        }
    }
    if let (Exit::Return(results), Some(ty)) =
        (function[block].exit, shader.prototypes[function.header.prototype].result)
    {
        add(END, &[OuterParameter::Value(ty)], &function[results]);
    }
}

/// The columns of one row of an output.
fn outputs(survey: &Survey, block: BlockId, found: &mut Vec<Seed>) {
    let function = survey.function;
    let is_output = |&value: &Value| matches!(function[value].kind, Kind::Op(Op::StoreOutput, _));
    let stores: Vec<_> = function.body(block).filter(is_output).collect();
    let row = |store: Value| (function[store].kind, &function.operands(store)[..2]);
    for row in stores.chunk_by(|&one, &other| row(one) == row(other)).filter(|row| row.len() > 1) {
        let lanes = row.iter().map(|&store| function.operands(store)[3]).collect();
        let gain = Some(-(row.len() as i64));
        found.push(Seed { vectors: vec![lanes], at: END, user: User::Output, earlier: Vec::new(), gain });
    }
}

/// `all`, `any`, `dot` and `WaveMatch` of a long vector, each of which is a chain with a link for every lane.
fn reductions(survey: &Survey, found: &mut Vec<Seed>) {
    let function = survey.function;
    let mut links = HashSet::new();
    let values: Vec<_> = function.instructions().collect();
    for &last in values.iter().rev() {
        let reduction = match function[last].kind {
            _ if links.contains(&last) => None,
            Kind::Binary(BinaryOp::And | BinaryOp::Or) => bitwise(survey, last, &mut links),
            Kind::Op(Op::FMad, Ty::F16 | Ty::F32) => dot(survey, last, &mut links),
            _ => None,
        };
        if let Some((replacement, vectors)) = reduction.filter(|(_, vectors)| vectors[0].len() > LONGEST_CHAIN) {
            let gain = vectors[0].len() as i64 - 2;
            found.push(Seed::replacing(last, replacement, vectors, Some(gain)));
        }
    }
}

type Reduction = (Replacement, Vec<Vec<Value>>);

fn bitwise(survey: &Survey, last: Value, links: &mut HashSet<Value>) -> Option<Reduction> {
    let function = survey.function;
    let kind = function[last].kind;
    let is_link = |value: Value| function[value].kind == kind && survey.facts[value].uses == 1;
    let mut terms = Vec::new();
    let mut link = last;
    loop {
        links.insert(link);
        let [left, right] = function.matches(link, kind)?;
        let (inner, term) = if is_link(left) { (left, right) } else { (right, left) };
        if !is_link(inner) {
            terms.extend([left.max(right), left.min(right)]);
            break;
        }
        terms.push(term);
        link = inner;
    }
    terms.reverse();
    if kind == Kind::Binary(BinaryOp::Or) {
        return Some((Replacement::Reduce { op: Op::VectorReduceOr, result: None }, vec![terms]));
    }
    matched(survey, last, &terms).or(Some((Replacement::Reduce { op: Op::VectorReduceAnd, result: None }, vec![terms])))
}

/// Two vectors match where all their lanes do.
fn matched(survey: &Survey, last: Value, terms: &[Value]) -> Option<Reduction> {
    let function = survey.function;
    let Kind::Extract(result) = function[terms[0]].kind else { return None };
    let kind @ Kind::Op(Op::WaveMatch, _) = function[function.operands(terms[0])[0]].kind else { return None };
    let subject = |&term: &Value| {
        let [masks] = function.matches(term, Kind::Extract(result))?;
        let [subject] = function.matches(masks, kind)?;
        (survey.facts[masks].stretch == survey.facts[last].stretch).then_some(subject)
    };
    let subjects = terms.iter().map(subject).collect::<Option<_>>()?;
    Some((Replacement::Reduce { op: Op::WaveMatch, result: Some(result) }, vec![subjects]))
}

/// `FDot` adds in any order, so only fast arithmetic becomes one.
fn dot(survey: &Survey, last: Value, links: &mut HashSet<Value>) -> Option<Reduction> {
    let function = survey.function;
    let may_join = |link: Value| function.is_fast(link) && (link == last || survey.facts[link].uses == 1);
    let mut left = Vec::new();
    let mut right = Vec::new();
    let mut link = last;
    while let Some([x, y, sum]) = function.matches(link, function[last].kind).filter(|_| may_join(link)) {
        links.insert(link);
        left.push(x);
        right.push(y);
        link = sum;
    }
    let [x, y] = function.matches(link, Kind::Binary(BinaryOp::FMul)).filter(|_| may_join(link))?;
    // The builder sorts the operands of a product, and not those of a `mad`.
    let is_sorted = left.last() <= right.last();
    left.push(if is_sorted { x.min(y) } else { x.max(y) });
    right.push(if is_sorted { x.max(y) } else { x.min(y) });
    left.reverse();
    right.reverse();
    Some((Replacement::Reduce { op: Op::FDot, result: None }, vec![left, right]))
}
