//! Finds a way to make a vector of given scalars: from a load, from one instruction on other vectors, or lane by lane.

use std::hash::Hash;

use hashbrown::HashMap;

use super::survey::{InBuffer, Lane, Likeness, Source, Survey};
use super::{END, Position};
use crate::arena::{Arena, ids};
use crate::shader::{EdgeId, Kind, Ty, Value};

ids! {
    GroupId;
}

/// More lanes than these are worth a vector of their own.
const MOST_INSERTED: usize = 3;

/// `None` is a lane that may hold anything.
type Lanes = Vec<Option<Value>>;

/// A vector in the output.
pub(super) struct Group {
    pub ty: Ty,
    /// The scalars that it stands for, as far as any is wanted.
    pub lanes: Lanes,
    pub form: Form,
    /// Where it is made. One that is made on demand can be from here on.
    pub at: Position,
}

pub(super) enum Form {
    Constant,
    Splat(Value),
    /// Another group, with these lanes replaced.
    Insert {
        base: GroupId,
        lanes: Vec<u32>,
    },
    /// Another group, with these lanes taken from a third.
    Blend {
        base: GroupId,
        other: GroupId,
        lanes: Vec<u32>,
    },
    Shuffle {
        of: GroupId,
        picks: Vec<u32>,
    },
    Parameter(u32),
    Result(Value),
    /// It loads what the instruction at its position loads a lane of.
    Variable,
    /// It is this many bytes past the dynamic ones.
    Buffer {
        address: InBuffer,
        offset: u32,
    },
    /// The instruction at its position, on the vectors of its first operands.
    Each(Vec<GroupId>),
    Phi(Vec<(EdgeId, GroupId)>),
}

impl Form {
    /// Whether it is made where it is used, and not at its position.
    pub(super) fn is_on_demand(&self) -> bool {
        !matches!(self, Self::Variable | Self::Buffer { .. } | Self::Each(_) | Self::Phi(_))
    }
}

/// Lanes of one class can come from one instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class<'a> {
    Constant,
    Source(Source<'a>),
    Member(GroupId),
    Like(Likeness<'a>),
    Alone(Value),
}

pub(super) struct Grouper<'a> {
    survey: &'a Survey<'a>,
    pub groups: Arena<GroupId, Group>,
    /// The group, and the lane of it, from which a scalar can be extracted.
    pub homes: HashMap<Value, (GroupId, u32)>,
    /// By the first lane and the number of lanes.
    sources: HashMap<(Source<'a>, i64, usize), GroupId>,
    gathers: HashMap<Lanes, GroupId>,
    /// Those whose operands are still to be grouped.
    pending: Vec<GroupId>,
    /// About how many instructions the present attempt saves.
    gain: i64,
    /// How many more lanes may be looked at, since a failed attempt may be repeated, and a scalar may join several groups.
    fuel: i64,
}

impl<'a> Grouper<'a> {
    pub(super) fn new(survey: &'a Survey<'a>) -> Self {
        Self {
            survey,
            groups: Arena::default(),
            homes: HashMap::new(),
            sources: HashMap::new(),
            gathers: HashMap::new(),
            pending: Vec::new(),
            gain: 0,
            fuel: 32 * survey.function.operands.len() as i64,
        }
    }

    /// Groups each of `vectors`, for use at a position.
    pub(super) fn demand(&mut self, vectors: &[&[Value]], at: Position) -> Vec<GroupId> {
        let groups = vectors.iter().map(|lanes| self.request(lanes.iter().copied().map(Some).collect(), at)).collect();
        while let Some(group) = self.pending.pop() {
            self.groups[group].form = self.with_operands(group);
        }
        groups
    }

    /// The same, if that makes the function smaller. The user itself saves `gain` instructions.
    pub(super) fn attempt(&mut self, vectors: &[&[Value]], at: Position, gain: i64) -> Option<Vec<GroupId>> {
        if self.fuel < 0 {
            return None;
        }
        let first = self.groups.next_id();
        self.gain = gain;
        let groups = self.demand(vectors, at);
        if self.gain > 0 {
            return Some(groups);
        }
        for group in self.groups.items_mut().split_off(first.index()) {
            self.forget(group, first);
        }
        None
    }

    /// Takes back a group. All from `first` on are being taken back.
    fn forget(&mut self, group: Group, first: GroupId) {
        for &value in group.lanes.iter().flatten() {
            if self.homes.get(&value).is_some_and(|home| home.0 >= first) {
                self.homes.remove(&value);
            }
        }
        if group.form.is_on_demand() && self.gathers.get(&group.lanes).is_some_and(|&known| known >= first) {
            self.gathers.remove(&group.lanes);
        }
        let key = (0..).zip(&group.lanes).find_map(|(index, &value)| {
            let lane = self.survey.lane(value?)?;
            Some((lane.source, lane.index - index, group.lanes.len()))
        });
        if let Some(key) = key.filter(|key| self.sources.get(key).is_some_and(|&known| known >= first)) {
            self.sources.remove(&key);
        }
    }

    fn class(&self, value: Value, at: Position) -> Class<'a> {
        if self.survey.function[value].kind.is_blockless() {
            return Class::Constant;
        }
        match (self.survey.lane(value), self.homes.get(&value)) {
            (Some(lane), _) => Class::Source(lane.source),
            (None, Some(&(home, _))) if self.groups[home].at < at => Class::Member(home),
            (None, Some(_)) if self.fuel < 0 => Class::Alone(value),
            // One whose group comes too late is computed in a second group.
            (None, _) => self.survey.likeness(value).map_or(Class::Alone(value), Class::Like),
        }
    }

    /// At least one lane is a value.
    fn request(&mut self, lanes: Lanes, at: Position) -> GroupId {
        self.fuel -= lanes.len() as i64;
        if let Some(&known) = self.gathers.get(&lanes).filter(|&&known| self.groups[known].at < at) {
            return known;
        }
        let values = || lanes.iter().flatten().copied();
        let first = values().next().expect("a request has a value");
        let class = commonest(values().map(|value| self.class(value, at)));
        if class != Some(Class::Constant) && values().all(|value| value == first) {
            self.gain -= 2;
            return self.on_demand(lanes, Form::Splat(first), 0);
        }
        let Some(class) = class else { return self.by_lanes(lanes, at) };
        let base = self.alike(&lanes, class, at);
        if base != lanes {
            return self.mixed(lanes, base, at);
        }
        match class {
            Class::Constant => self.on_demand(lanes, Form::Constant, 0),
            Class::Source(_) => self.read(lanes, at),
            Class::Member(home) => {
                self.gain += values().count() as i64;
                let picks = lanes.iter().map(|lane| lane.map(|value| self.homes[&value].1)).collect();
                self.shuffled(lanes, home, picks)
            }
            Class::Like(_) => self.computed(lanes),
            Class::Alone(_) => self.by_lanes(lanes, at),
        }
    }

    /// The lanes that are of this class. Another is left open, or else holds the value from which it was computed, as
    /// lane 2 of `v` does after `v[2] += 1`.
    fn alike(&self, lanes: &[Option<Value>], class: Class<'a>, at: Position) -> Lanes {
        let Survey { function, facts, .. } = self.survey;
        let is_of_class = |value: &Value| self.class(*value, at) == class;
        let formula = commonest(lanes.iter().flatten().copied().filter(is_of_class).map(|value| facts[value].formula));
        let is_usual = |value: &Value| is_of_class(value) && Some(facts[*value].formula) == formula;
        let is_rare =
            lanes.iter().flatten().filter(|value| !is_usual(value)).count() <= MOST_INSERTED.min(lanes.len() / 3);
        let alike = |value: Value| {
            if is_usual(&value) || !matches!(class, Class::Like(_)) || !is_rare {
                return Some(value).filter(is_of_class);
            }
            let operands = function.operands(value).iter();
            let earlier = operands.clone().chain(operands.flat_map(|&operand| function.operands(operand)));
            earlier.copied().find(is_usual).or(Some(value).filter(is_of_class))
        };
        lanes.iter().map(|lane| lane.and_then(alike)).collect()
    }

    /// Inserts every lane that is no constant.
    fn by_lanes(&mut self, lanes: Lanes, at: Position) -> GroupId {
        let base = lanes.iter().map(|lane| lane.filter(|&value| self.class(value, at) == Class::Constant)).collect();
        self.inserted(lanes, base, at)
    }

    /// The lanes that `base` lacks are inserted or, if they are many, form a second vector.
    fn mixed(&mut self, lanes: Lanes, base: Lanes, at: Position) -> GroupId {
        let differing = differing(&lanes, &base);
        if differing.len() <= MOST_INSERTED {
            return self.inserted(lanes, base, at);
        }
        let other = lanes.iter().zip(&base).map(|(&lane, &known)| lane.filter(|_| lane != known)).collect();
        let [base, other] = [base, other].map(|part| self.request(part, at));
        self.gain -= 1;
        let at = self.groups[base].at.max(self.groups[other].at);
        self.on_demand(lanes, Form::Blend { base, other, lanes: differing }, at)
    }

    fn inserted(&mut self, lanes: Lanes, base: Lanes, at: Position) -> GroupId {
        let inserted = differing(&lanes, &base);
        self.gain -= inserted.len() as i64;
        let base = match base.iter().any(Option::is_some) {
            true => self.request(base, at),
            false => self.groups.push(Group { ty: self.type_of(&lanes), lanes: base, form: Form::Constant, at: 0 }),
        };
        self.on_demand(lanes, Form::Insert { base, lanes: inserted }, self.groups[base].at)
    }

    fn shuffled(&mut self, lanes: Lanes, of: GroupId, picks: Vec<Option<u32>>) -> GroupId {
        let is_in_place = (0..).zip(&picks).all(|(lane, pick)| pick.is_none_or(|pick| pick == lane));
        if is_in_place && picks.len() == self.groups[of].lanes.len() {
            return of;
        }
        self.gain -= 1;
        let picks = picks.into_iter().map(|pick| pick.unwrap_or(0)).collect();
        self.on_demand(lanes, Form::Shuffle { of, picks }, self.groups[of].at)
    }

    fn type_of(&self, lanes: &[Option<Value>]) -> Ty {
        lanes.iter().flatten().next().map_or(Ty::Void, |&first| self.survey.function.ty(first))
    }

    fn on_demand(&mut self, lanes: Lanes, form: Form, at: Position) -> GroupId {
        let group = self.groups.push(Group { ty: self.type_of(&lanes), lanes: lanes.clone(), form, at });
        self.gathers.insert(lanes, group);
        group
    }

    /// Lanes of one source. Of a buffer no more is read than from the first of them to the last.
    fn read(&mut self, lanes: Lanes, at: Position) -> GroupId {
        let places: Vec<Option<Lane>> = lanes.iter().map(|&lane| self.survey.lane(lane?)).collect();
        let found = || places.iter().flatten();
        let Lane { source, len, reader, .. } = *found().min_by_key(|lane| lane.reader).expect("a request has a value");
        let (start, end) =
            found().fold((i64::MAX, i64::MIN), |(start, end), lane| (start.min(lane.index), end.max(lane.index + 1)));
        let (start, len) = len.map_or((start, (end - start) as usize), |len| (0, len as usize));
        if len < 2 || len > lanes.len() + 2 && matches!(source, Source::Buffer { .. }) {
            return self.by_lanes(lanes, at);
        }
        let ty = self.type_of(&lanes);
        let (form, cost, saved) = match source {
            Source::Parameter(position) => (Form::Parameter(position), 0, 1),
            Source::Result(call) => (Form::Result(call), 0, 1),
            Source::Variable { .. } => (Form::Variable, 2, 2),
            Source::Buffer { address, .. } => {
                let offset = (start * i64::from(ty.bytes())) as u32 + address.phase;
                (Form::Buffer { address, offset }, 1, 1)
            }
        };
        self.gain += saved * found().count() as i64;
        let whole = *self.sources.entry((source, start, len)).or_insert_with(|| {
            self.gain -= cost;
            self.groups.push(Group { ty, lanes: vec![None; len], form, at: END })
        });
        let group = &mut self.groups[whole];
        group.at = group.at.min(reader.index());
        let picks: Vec<_> = places.iter().map(|lane| lane.map(|lane| (lane.index - start) as u32)).collect();
        for (value, pick) in lanes.iter().zip(&picks).filter_map(|(&value, &pick)| value.zip(pick)) {
            if group.lanes[pick as usize].is_none() {
                group.lanes[pick as usize] = Some(value);
                if !group.form.is_on_demand() {
                    self.homes.entry(value).or_insert((whole, pick));
                }
            }
        }
        self.shuffled(lanes, whole, picks)
    }

    /// Lanes that are alike. The vector instruction stands where the last of them stood, after all their operands.
    fn computed(&mut self, lanes: Lanes) -> GroupId {
        let group = self.groups.next_id();
        let mut at = 0;
        for (lane, value) in (0..).zip(&lanes).filter_map(|(lane, &value)| Some((lane, value?))) {
            self.gain += i64::from(self.homes.insert(value, (group, lane)).is_none());
            at = at.max(value.index());
        }
        self.gain -= 1;
        self.pending.push(group);
        self.groups.push(Group { ty: self.type_of(&lanes), lanes, form: Form::Each(Vec::new()), at })
    }

    fn with_operands(&mut self, group: GroupId) -> Form {
        let function = self.survey.function;
        let Group { ref lanes, at, .. } = self.groups[group];
        let lanes = lanes.clone();
        let last = Value::new(at);
        let each = |pick: &dyn Fn(Value) -> Value| lanes.iter().map(|lane| lane.map(pick)).collect();
        if function[last].kind == Kind::Param {
            let passed = |edge| (edge, self.request(each(&|param| function.argument(edge, param)), END));
            return Form::Phi(function.incoming(function[last].block).map(passed).collect());
        }
        let vectors = function.operands(last).len() - self.survey.likeness(last).map_or(0, |like| like.shared.len());
        let operand = |position| self.request(each(&|value| function.operands(value)[position]), at);
        Form::Each((0..vectors).map(operand).collect())
    }
}

fn differing(lanes: &Lanes, base: &Lanes) -> Vec<u32> {
    (0..)
        .zip(lanes.iter().zip(base))
        .filter(|(_, (lane, base))| lane.is_some() && lane != base)
        .map(|(at, _)| at)
        .collect()
}

/// The most frequent item, if it is repeated and makes up a good part of all. That bounds how often lanes are split.
fn commonest<T: Copy + Eq + Hash>(items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let first = items.clone().next()?;
    if items.clone().all(|item| item == first) {
        return Some(first);
    }
    let mut counts = HashMap::<T, usize>::new();
    items.clone().for_each(|item| *counts.entry(item).or_default() += 1);
    let total: usize = counts.values().sum();
    items.max_by_key(|item| counts[item]).filter(|item| counts[item] > 1 && counts[item] > total / 8)
}
