//! Runs DXIL on the CPU, so that tests can see what a shader computes.
//!
//! It reads the listing of a finished container, dixel's or DXC's, and shares no code with the compiler. It is stricter
//! than a GPU: what DXIL leaves undefined is tracked bit by bit, and is a fault once it could change a result.
//!
//! | Part | Job |
//! | --- | --- |
//! | `read` | a listing to a `Module` |
//! | `value`, `memory`, `resources` | what a shader computes with |
//! | `arithmetic`, `thread`, `whole`, `vector` | LLVM's instructions, for one thread |
//! | `operations` | the `dx.op` calls that every stage has |
//! | `order`, `wave` | which lanes run together |
//! | `stage` | a file for each stage: it launches the threads, and serves the operations that only it has |

pub mod arithmetic;
mod memory;
mod module;
mod operations;
mod order;
mod read;
mod resources;
mod stage;
mod thread;
mod value;
mod vector;
mod wave;
mod whole;

pub use module::Library;
pub use read::{Tokens, library as read_library};
pub use resources::{Buffer, Register, Resources};
pub use stage::compute::Dispatch;
pub use stage::{graphics, library, mesh, node};
pub use value::{Scalar, ScalarType};

/// The error is a fault: what went wrong, in which thread, and at which instruction.
pub type Result<T> = std::result::Result<T, String>;
