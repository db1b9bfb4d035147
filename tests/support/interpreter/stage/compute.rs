//! Compute shaders. Groups run one after another, and a thread's id is its flattened index in its group.

use super::Stage;
use crate::interpreter::memory::Contents;
use crate::interpreter::module::{Action, Module};
use crate::interpreter::operations::Call;
use crate::interpreter::order::Order;
use crate::interpreter::resources::Resources;
use crate::interpreter::value::{Scalar, Value};
use crate::interpreter::wave::Group;
use crate::interpreter::{Result, read};

/// Tags of an entry point's properties.
pub(super) const GROUP_SIZE: i64 = 4;
const WAVE_SIZE: i64 = 11;
const WAVE_SIZE_RANGE: i64 = 23;

#[derive(Clone, Copy)]
pub struct Dispatch {
    /// How many groups there are along x, y and z.
    pub groups: [u32; 3],
    /// Lanes in a wave. A shader that asks for other sizes gets the nearest of those.
    pub wave_size: usize,
    /// A wave that runs more instructions than this is taken to run for ever.
    pub step_limit: usize,
}

impl Default for Dispatch {
    fn default() -> Self {
        Self { groups: [1, 1, 1], wave_size: 32, step_limit: 1_000_000 }
    }
}

impl Dispatch {
    /// Runs the compute shader in `listing`, which leaves its results in `resources`.
    pub fn run(&self, listing: &str, resources: &mut Resources) -> Result<()> {
        let module = &read::module(listing)?;
        let size = match module.entry.properties.get(&GROUP_SIZE).map(Vec::as_slice) {
            Some(&[x, y, z]) if module.entry.stage == "cs" => [x as u32, y as u32, z as u32],
            _ => return Err(format!("only a compute shader can be dispatched, not `{}`", module.entry.stage)),
        };
        self.each_group(size).try_for_each(|mut stage| self.run_group(module, size, &mut stage, resources).map(drop))
    }

    pub(super) fn each_group(&self, size: [u32; 3]) -> impl Iterator<Item = Compute> {
        (0..self.groups.iter().product()).map(move |index| Compute { size, group: coordinates(index, self.groups) })
    }

    pub(super) fn run_group(
        &self,
        module: &Module,
        size: [u32; 3],
        stage: &mut dyn Stage,
        resources: &mut Resources,
    ) -> Result<Contents> {
        let order = &Order::new(&module.blocks)?;
        let wave_size = self.wave_size_for(module);
        Group { module, order, resources, stage, wave_size, step_limit: self.step_limit }.run(&lane_order(module, size))
    }

    fn wave_size_for(&self, module: &Module) -> usize {
        let properties = &module.entry.properties;
        match properties.get(&WAVE_SIZE).or(properties.get(&WAVE_SIZE_RANGE)).map(Vec::as_slice) {
            Some(&[only] | &[only, 0, _]) => only as usize,
            Some(&[least, most, _]) => self.wave_size.clamp(least as usize, most as usize),
            _ => self.wave_size,
        }
    }
}

/// The threads of a group, in the order in which they fill the lanes.
///
/// Every four lanes are a quad. From model 6.6 on, the quads of a group with several rows are squares of threads.
fn lane_order(module: &Module, size: [u32; 3]) -> Vec<usize> {
    let mut ids: Vec<usize> = (0..size.iter().product::<u32>() as usize).collect();
    let mut instructions = module.blocks.iter().flat_map(|block| &block.instructions);
    let uses_quads = instructions.any(|instruction| match &instruction.action {
        Action::Operation { name, .. } => name.starts_with("Quad") || name.starts_with("Deriv"),
        _ => false,
    });
    if uses_quads && module.entry.minor_model >= 6 && size[1].is_multiple_of(2) {
        ids.sort_by_key(|&id| {
            let [x, y, z] = coordinates(id as u32, size);
            [z, y / 2, x / 2, y, x]
        });
    }
    ids
}

/// The x, y and z of a flattened index.
fn coordinates(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}

pub(super) struct Compute {
    pub size: [u32; 3],
    group: [u32; 3],
}

impl Stage for Compute {
    fn operation(&mut self, call: &Call, thread: usize) -> Result<Option<Value>> {
        let in_group = coordinates(thread as u32, self.size);
        let axis = || call.choice(0, &[0, 1, 2]);
        let id = match call.name {
            "ThreadId" => self.group[axis()?] * self.size[axis()?] + in_group[axis()?],
            "GroupId" => self.group[axis()?],
            "ThreadIdInGroup" => in_group[axis()?],
            "FlattenedThreadIdInGroup" => thread as u32,
            _ => return Ok(None),
        };
        Ok(Some(Scalar::word(id).into()))
    }

    fn describe(&self, thread: usize) -> String {
        format!("thread {:?} of group {:?}", coordinates(thread as u32, self.size), self.group)
    }
}
