//! Regroups scalars into the native vectors of shader model 6.9 (superword-level parallelism, SLP).
//!
//! ```text
//! %1 = RawBufferLoad.f32 %0, 0
//! %2: f32 = extract %1, 0             %1 = call @dx.op.rawBufferVectorLoad.v2f32(%0, 0)
//! %3: f32 = extract %1, 1             %2 = extractvalue %1, 0
//! %4: f32 = fmul %2, 3.0        =>    %3 = fmul <2 x float> %2, <3.0, 3.0>
//! %5: f32 = fmul %3, 3.0              call @dx.op.rawBufferVectorStore.v2f32(%0, 0, %3)
//! RawBufferStore.f32 %0, 0, %4, %5
//! ```
//!
//! The IR stays as it is, and this only plans another spelling. `seeds` finds where a whole vector is wanted: in a store,
//! an output, a call, a return or a reduction. `group` follows its *lanes* up through their operands for as long as they are alike,
//! which `survey` tells. `needs` then finds the scalars that are still wanted as such, and `spell` writes the rest.
//! What does not group stays scalar, so no input is refused here. Time is in proportion to the scalars.
//!
//! A library of an earlier model has no arithmetic on vectors. But it may move them whole, as DXC's do, between parameters,
//! calls and the variables that keep their types.

mod around;
mod group;
mod needs;
mod seeds;
mod spell;
mod survey;

pub(super) use around::Around;
use hashbrown::HashMap;
use smallvec::SmallVec;
pub(super) use spell::Spelt;

use self::group::{Group, GroupId};
use self::needs::Need;
use self::seeds::Seeds;
use self::survey::Survey;
use crate::arena::Arena;
use crate::shader::{BlockId, EdgeId, Live, Shader, Value};
use crate::target::Stage;

/// A place in a function: the index of the instruction that stands there.
type Position = usize;
/// After every instruction of whichever block is meant.
const END: Position = usize::MAX;

pub(super) struct Plan {
    groups: Arena<GroupId, Group>,
    seeds: Seeds,
    needs: Arena<Value, Need>,
    /// The groups to spell before each instruction.
    placed: HashMap<Position, SmallVec<[GroupId; 1]>>,
    /// The groups that are each block's phis.
    phis: HashMap<BlockId, Vec<GroupId>>,
    /// What each block passes to such phis.
    passed: HashMap<BlockId, Vec<Passed>>,
}

struct Passed {
    phi: GroupId,
    edge: EdgeId,
    argument: GroupId,
}

impl Plan {
    /// `None` for a function that stays scalar.
    pub(super) fn new(shader: &Shader, function: &Live) -> Option<Self> {
        if !shader.target.has_model(9) && shader.target.stage != Stage::Library {
            return None;
        }
        let survey = Survey::new(shader, function);
        let (seeds, grouper) = seeds::find(&survey);
        (!grouper.groups.is_empty()).then(|| needs::complete(&survey, seeds, grouper))
    }

    /// Whether a live value is made by an instruction or a phi of its own.
    pub(super) fn computes(&self, value: Value) -> bool {
        self.needs[value] == Need::Computed
    }
}
