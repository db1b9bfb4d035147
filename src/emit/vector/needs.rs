//! Finds what is still needed once the seeds take vectors: which groups, and which scalars. A scalar is extracted from its
//! group if that is made in time, and else computed a second time.

use hashbrown::HashMap;

use super::group::{Form, GroupId, Grouper};
use super::seeds::{Replacement, Seeds};
use super::survey::Survey;
use super::{END, Passed, Plan, Position};
use crate::arena::Arena;
use crate::shader::{BlockId, Exit, Kind, OuterParameter, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    None,
    Extracted,
    Computed,
}

enum Wanted {
    Scalar(Value, Position),
    Group(GroupId, Position),
}

struct Marker<'a> {
    survey: &'a Survey<'a>,
    seeds: &'a Seeds,
    grouper: &'a Grouper<'a>,
    needs: Arena<Value, Need>,
    /// Of the groups that are needed.
    first_uses: Arena<GroupId, Option<Position>>,
    wanted: Vec<Wanted>,
}

pub(super) fn complete(survey: &Survey, seeds: Seeds, grouper: Grouper) -> Plan {
    let mut marker = Marker {
        survey,
        seeds: &seeds,
        grouper: &grouper,
        needs: Arena::filled(survey.function.insts.len(), Need::None),
        first_uses: Arena::filled(grouper.groups.len(), None),
        wanted: Vec::new(),
    };
    survey.function.order.iter().for_each(|&block| marker.block(block));
    while let Some(wanted) = marker.wanted.pop() {
        match wanted {
            Wanted::Scalar(value, at) => marker.scalar(value, at),
            Wanted::Group(group, at) => marker.group(group, at),
        }
    }
    let Marker { needs, first_uses, .. } = marker;
    let groups = grouper.groups;
    let mut plan = Plan { groups, seeds, needs, placed: HashMap::new(), phis: HashMap::new(), passed: HashMap::new() };
    for (id, group) in plan.groups.iter().filter(|&(id, group)| first_uses[id].is_some() && !group.form.is_on_demand())
    {
        let Form::Phi(incoming) = &group.form else {
            plan.placed.entry(group.at).or_default().push(id);
            continue;
        };
        plan.phis.entry(survey.function[Value::new(group.at)].block).or_default().push(id);
        for &(edge, argument) in incoming {
            plan.passed.entry(survey.function[edge].from).or_default().push(Passed { phi: id, edge, argument });
        }
    }
    plan
}

impl Marker<'_> {
    fn want(&mut self, values: &[Value], at: Position) {
        self.wanted.extend(values.iter().map(|&value| Wanted::Scalar(value, at)));
    }

    fn block(&mut self, block: BlockId) {
        let Survey { shader, function, .. } = *self.survey;
        function.body(block).filter(|&value| function[value].kind.has_effect()).for_each(|value| self.compute(value));
        match function[block].exit {
            Exit::Branch(value) | Exit::Switch(value) => self.want(&[value], END),
            Exit::Return(results) => {
                let result = shader.prototypes[function.header.prototype].result.map(OuterParameter::Value);
                self.pass(result.as_slice(), &function[results], END);
            }
            Exit::Jump | Exit::Opaque | Exit::Unreachable => {}
        }
    }

    /// The operands of a call or a return.
    fn pass(&mut self, parameters: &[OuterParameter], operands: &[Value], at: Position) {
        let mut done = 0;
        for lanes in self.survey.vectors_among(parameters, operands) {
            if let Some(&group) = self.seeds.passed.get(&(at, operands[lanes.clone()].to_vec())) {
                self.wanted.push(Wanted::Group(group, at));
                self.want(&operands[done..lanes.start], at);
                done = lanes.end;
            }
        }
        self.want(&operands[done..], at);
    }

    fn scalar(&mut self, value: Value, at: Position) {
        match self.grouper.homes.get(&value) {
            _ if self.needs[value] == Need::Computed => {}
            Some(&(home, _)) if self.grouper.groups[home].at < at => {
                self.needs[value] = Need::Extracted;
                self.wanted.push(Wanted::Group(home, at));
            }
            _ => self.compute(value),
        }
    }

    fn compute(&mut self, value: Value) {
        let Survey { shader, function, .. } = *self.survey;
        let at = value.index();
        let operands = function.operands(value);
        self.needs[value] = Need::Computed;
        if let Some((replacement, groups)) = self.seeds.replaced.get(&value) {
            self.wanted.extend(groups.iter().map(|&group| Wanted::Group(group, at)));
            return match replacement {
                Replacement::StoreVariable => self.want(function.operands(operands[0]), at),
                Replacement::StoreBuffer => self.want(&operands[..3], at),
                Replacement::Nothing | Replacement::Reduce { .. } => {}
            };
        }
        match function[value].kind {
            Kind::Param => {
                function
                    .incoming(function[value].block)
                    .for_each(|edge| self.want(&[function.argument(edge, value)], END));
            }
            Kind::Call(callee) => self.pass(&shader.prototypes[callee].parameters, operands, at),
            _ => self.want(operands, at),
        }
    }

    fn group(&mut self, id: GroupId, used_at: Position) {
        let function = self.survey.function;
        let group = &self.grouper.groups[id];
        let at = if group.form.is_on_demand() { used_at } else { group.at };
        if self.first_uses[id].is_some_and(|first| first <= at) {
            return;
        }
        self.first_uses[id] = Some(at);
        match &group.form {
            Form::Constant | Form::Parameter(_) | Form::Result(_) => {}
            &Form::Splat(value) => self.want(&[value], at),
            Form::Insert { base, lanes } => {
                self.wanted.push(Wanted::Group(*base, at));
                lanes.iter().for_each(|&lane| self.want(group.lanes[lane as usize].as_slice(), at));
            }
            &Form::Blend { base, other, .. } => self.wanted.extend([base, other].map(|part| Wanted::Group(part, at))),
            &Form::Shuffle { of, .. } => self.wanted.push(Wanted::Group(of, at)),
            Form::Variable => self.want(function.operands(function.operands(Value::new(at))[0]), at),
            Form::Buffer { address, .. } => {
                let parts = [Some(address.handle), address.element, address.dynamic];
                parts.iter().for_each(|part| self.want(part.as_slice(), at));
            }
            Form::Each(vectors) => {
                self.wanted.extend(vectors.iter().map(|&vector| Wanted::Group(vector, at)));
                self.want(&function.operands(Value::new(at))[vectors.len()..], at);
            }
            Form::Phi(incoming) => self.wanted.extend(incoming.iter().map(|&(_, passed)| Wanted::Group(passed, END))),
        }
    }
}
