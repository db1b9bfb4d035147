//! The switches for WebGPU's guards.

/// The guards that keep a faulty shader from doing harm. One that provably cannot fire is left out.
///
/// `None` stands for on in WGSL, and in SPIR-V with [`Bindings::Naga`](crate::Bindings::Naga) or
/// [`Bindings::Wgpu`](crate::Bindings::Wgpu). Other SPIR-V gets none, as on Vulkan.
///
/// ```
/// let mut options = dixel::Options::default();
/// options.guards.bound_loops = Some(false);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guards {
    /// Indices are clamped wherever Direct3D does not bound them: in values, in a shader's own memory, in push constants
    /// and in root descriptors.
    pub clamp_indices: Option<bool>,
    /// Workgroup variables and a task's payload start as zeros.
    pub zero_workgroup_memory: Option<bool>,
    /// A loop ends after 2⁶⁴ iterations.
    pub bound_loops: Option<bool>,
    /// Calls on a ray query that are out of order do nothing, and an unsound ray is not traced.
    pub track_ray_queries: Option<bool>,
    /// A task shader's grid past Direct3D's limits becomes empty.
    pub limit_task_grids: Option<bool>,
    /// A mesh's indices stay below its most vertices.
    pub clamp_mesh_indices: Option<bool>,
    /// SPIR-V: a thread's variables start as zeros. In WGSL they always do.
    pub zero_variables: Option<bool>,
    /// SPIR-V: `x / 0` is `x`, `x % 0` is 0, and a float saturates when it becomes an integer. In WGSL that always holds.
    pub define_arithmetic: Option<bool>,
}
