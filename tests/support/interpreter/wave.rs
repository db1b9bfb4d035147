//! Runs the lanes of a wave in step, and the waves of a group from barrier to barrier.

use std::collections::BTreeMap;

use super::Result;
use super::memory::Contents;
use super::module::{Action, Instruction, Module, Operand, Type};
use super::operations::{self, Call, Lanes};
use super::order::Order;
use super::resources::Resources;
use super::stage::Stage;
use super::thread::Thread;
use super::value::Value;

/// What the waves of one group share.
pub struct Group<'a> {
    pub module: &'a Module,
    pub order: &'a Order,
    pub resources: &'a mut Resources,
    pub stage: &'a mut dyn Stage,
    pub wave_size: usize,
    /// A wave that runs more instructions than this is taken to run for ever.
    pub step_limit: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    block: usize,
    instruction: usize,
}

struct Wave<'a> {
    /// By lane. The last wave of a group may have fewer than the wave size.
    threads: Vec<Thread<'a>>,
    /// The lanes that are running, in order.
    active: Vec<usize>,
    /// The next instruction of the active lanes.
    place: Place,
    /// The other lanes that have not returned, by their rank in the `Order`.
    waiting: BTreeMap<usize, Vec<usize>>,
    steps: usize,
}

impl<'a> Group<'a> {
    /// Runs a thread for each of `ids` to its end. They fill the waves in this order. Gives what they leave in the group's memory.
    ///
    /// Each wave runs alone as far as it can, so a missing barrier shows as a stale or undefined value.
    pub fn run(&mut self, ids: &[usize]) -> Result<Contents> {
        let mut group_shared = Contents::new(&self.module.variables);
        let mut waves: Vec<_> = ids.chunks(self.wave_size).map(|ids| Wave::new(self.module, ids)).collect();
        loop {
            let mut stops = Vec::new();
            for wave in &mut waves {
                stops.push(self.run_to_barrier(wave, &mut group_shared)?);
            }
            let Some(&barrier) = stops.iter().flatten().next() else { return Ok(group_shared) };
            let has_arrived = |(wave, stop): (&Wave, &Option<Place>)| {
                *stop == Some(barrier) && wave.active.len() == wave.threads.len()
            };
            if !waves.iter().zip(&stops).all(has_arrived) {
                return Err(format!("not all threads reach the barrier\n  {}", self.instruction(barrier).text));
            }
        }
    }

    fn instruction(&self, place: Place) -> &'a Instruction {
        &self.module.blocks[place.block].instructions[place.instruction]
    }

    /// The barrier at which the wave stops, or `None` once all its lanes have returned.
    fn run_to_barrier(&mut self, wave: &mut Wave, group_shared: &mut Contents) -> Result<Option<Place>> {
        while wave.activate() {
            let place = wave.place;
            let instruction = self.instruction(place);
            wave.place.instruction += 1;
            let outcome = self.step(wave, instruction, group_shared);
            if outcome.map_err(|fault| format!("{fault}, at\n  {}", instruction.text))? == Next::WaitForGroup {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Runs one instruction in every active lane.
    fn step(&mut self, wave: &mut Wave, instruction: &Instruction, group_shared: &mut Contents) -> Result<Next> {
        wave.steps += 1;
        if wave.steps > self.step_limit {
            return Err(format!("the run does not end within {} instructions", self.step_limit));
        }
        match &instruction.action {
            Action::Return => wave.active.clear(),
            Action::Jump { selector, cases, otherwise } => {
                for lane in wave.active.drain(..) {
                    let thread = &mut wave.threads[lane];
                    let jumped = thread.jump(selector.as_ref(), cases, *otherwise);
                    jumped.map_err(|fault| self.in_thread(fault, thread))?;
                    let rank = self.order.after_jump(wave.place.block, thread.block);
                    wave.waiting.entry(rank).or_default().push(lane);
                }
            }
            Action::Operation { name, returns, arguments } => {
                let calls = wave.calls(name, returns, arguments);
                let lanes = Lanes { calls: &calls, wave_size: self.wave_size };
                if let Some(waits) = operations::barrier(&calls[0])? {
                    self.stage.barrier(&calls[0]);
                    return Ok(if waits { Next::WaitForGroup } else { Next::Continue });
                }
                for call in &calls {
                    let thread = &mut wave.threads[call.lane];
                    let value = self.operation(call, &lanes, thread.id);
                    let value = value.map_err(|fault| self.in_thread(fault, thread))?;
                    keep(thread, instruction, value);
                }
            }
            Action::Call { name, arguments, .. } => {
                let payload = arguments.last().and_then(|last| last.pointee.as_ref());
                let ty = payload.ok_or_else(|| format!("`{name}` lies outside the shader"))?;
                for &lane in &wave.active {
                    let thread = &mut wave.threads[lane];
                    let values: Vec<_> = arguments.iter().map(|argument| thread.value(&argument.value)).collect();
                    let value = self.stage.payload_operation(name, &values, ty, &mut thread.memory(group_shared));
                    let value = value.map_err(|fault| self.in_thread(fault, thread))?;
                    keep(thread, instruction, value);
                }
                if name == "DispatchMesh" {
                    return Ok(Next::WaitForGroup);
                }
            }
            action => {
                for &lane in &wave.active {
                    let thread = &mut wave.threads[lane];
                    let value = thread.evaluate(action, group_shared);
                    let value = value.map_err(|fault| self.in_thread(fault, thread))?;
                    keep(thread, instruction, value);
                }
            }
        }
        Ok(Next::Continue)
    }

    fn operation(&mut self, call: &Call, lanes: &Lanes, thread: usize) -> Result<Value> {
        match self.stage.operation(call, thread)? {
            Some(value) => Ok(value),
            None => operations::evaluate(call, lanes, &self.module.entry, self.resources),
        }
    }

    fn in_thread(&self, fault: String, thread: &Thread) -> String {
        format!("{fault}, in {}", self.stage.describe(thread.id))
    }
}

#[derive(PartialEq)]
enum Next {
    Continue,
    WaitForGroup,
}

fn keep(thread: &mut Thread, instruction: &Instruction, value: Value) {
    if let Some(result) = instruction.result {
        thread.locals[result] = value;
    }
}

impl<'a> Wave<'a> {
    fn new(module: &'a Module, ids: &[usize]) -> Self {
        Wave {
            threads: ids.iter().map(|&id| Thread::new(module, id)).collect(),
            active: (0..ids.len()).collect(),
            place: Place { block: 0, instruction: 0 },
            waiting: BTreeMap::new(),
            steps: 0,
        }
    }

    /// If no lane is running, starts those of the lowest rank. Returns whether any lane is left.
    fn activate(&mut self) -> bool {
        if self.active.is_empty() {
            let Some((_, lanes)) = self.waiting.pop_first() else { return false };
            self.active = lanes;
            self.active.sort_unstable();
            self.place = Place { block: self.threads[self.active[0]].block, instruction: 0 };
        }
        true
    }

    /// The call as each active lane makes it.
    fn calls<'b>(&self, name: &'b str, returns: &'b Type, arguments: &[Operand]) -> Vec<Call<'b>> {
        let call = |&lane: &usize| {
            let arguments = arguments.iter().map(|argument| self.threads[lane].value(argument)).collect();
            Call { name, returns, arguments, lane }
        };
        self.active.iter().map(call).collect()
    }
}
