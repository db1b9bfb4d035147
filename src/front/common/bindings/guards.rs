//! Which of WebGPU's guards a shader gets.

use crate::dxil::Op;
use crate::options::Options;
use crate::shader::{Builder, IntPredicate, Value};

/// How large a grid of mesh groups may be.
#[derive(Clone, Copy)]
pub(crate) struct GridLimits {
    pub side: u32,
    pub total: u32,
}

impl GridLimits {
    /// The grid, or zeros if it is too large. It divides the total, since a product could overflow and 64 bits are optional.
    pub(crate) fn empty_if_past(self, b: &mut Builder, grid: [Value; 3]) -> [Value; 3] {
        let mut room = b.i32(self.total);
        let mut fits = b.bool(true);
        let one = b.i32(1);
        for side in grid {
            let is_short = b.icmp_with(IntPredicate::Ule, side, self.side.into());
            let has_room = b.icmp(IntPredicate::Ule, side, room);
            let side_fits = b.and(is_short, has_room);
            let divisor = b.apply(Op::UMax, &[side, one]);
            fits = b.and(fits, side_fits);
            room = b.udiv(room, divisor);
        }
        let zero = b.i32(0);
        grid.map(|side| b.select(fits, side, zero))
    }
}

/// The guards of [`Guards`](crate::Guards) that are on.
#[derive(Clone, Copy)]
pub(crate) struct ActiveGuards {
    pub clamp_indices: bool,
    pub zero_workgroup_memory: bool,
    pub bound_loops: bool,
    pub track_ray_queries: bool,
    pub task_grid: Option<GridLimits>,
    pub clamp_mesh_indices: bool,
    pub zero_variables: bool,
    pub define_arithmetic: bool,
}

impl ActiveGuards {
    pub(super) fn new(options: &Options, by_default: bool) -> Self {
        /// What Direct3D 12 itself allows.
        const GRID: GridLimits = GridLimits { side: 65535, total: 1 << 22 };
        let asked = options.guards;
        let is_on = |switch: Option<bool>| switch.unwrap_or(by_default);
        Self {
            clamp_indices: is_on(asked.clamp_indices),
            zero_workgroup_memory: is_on(asked.zero_workgroup_memory),
            bound_loops: is_on(asked.bound_loops),
            track_ray_queries: is_on(asked.track_ray_queries),
            task_grid: is_on(asked.limit_task_grids).then_some(GRID),
            clamp_mesh_indices: is_on(asked.clamp_mesh_indices),
            zero_variables: is_on(asked.zero_variables),
            define_arithmetic: is_on(asked.define_arithmetic),
        }
    }
}
