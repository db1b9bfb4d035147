//! Makes the whole output module, in LLVM 3.7's dialect, from a legal shader.
//!
//! Each file uses only those before it: `spelling`, `trace`, `declare`, `emitter`, `body`, then `variable`, `handle`,
//! `matrix`, `node` and `aggregate`, then `instruction` and `flow`, then `function`. They call on `vector` for model 6.9. `debug` and
//! `reflection` work on the finished module.

mod aggregate;
mod body;
mod debug;
mod declare;
mod emitter;
mod flow;
mod function;
mod handle;
mod instruction;
mod matrix;
mod node;
mod reflection;
mod spelling;
mod trace;
mod variable;
mod vector;

pub(crate) use debug::add_debug_info;
#[cfg(feature = "hlsl")]
pub(crate) use debug::record_arguments;
pub(crate) use reflection::{strip_resource_names, write_as_it_is as write_reflection};
pub(crate) use trace::{Provenance, Trace};

use self::declare::Border;
use self::emitter::Emitter;
use crate::diagnostic::Result;
use crate::dxil::{self, Analysis, Program, ShaderFlags};
use crate::llvm::{self, Dialect, Module};
use crate::shader::Legal;

const TRIPLE: &str = "dxil-ms-dx";
/// Without native 16-bit types, the narrow ones take a word each.
const LAYOUT_OF_WORDS: &str = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";

/// Fills `module`, which only lends its buffers, and completes `program` with what the code says of it.
/// `stat` gets the module of `STAT`.
pub(crate) fn write(
    legal: Legal,
    provenance: Provenance,
    module: &mut Module,
    program: &mut Program,
    trace: Option<&mut Trace>,
    stat: Option<&mut llvm::bitcode::Encoder>,
) -> Result<Analysis> {
    let Legal { shader, functions, resources } = legal;
    module.reset(Dialect::Dxil);
    module.data_layout = module.symbol(if shader.native_16_bit { llvm::layout::DEFAULT } else { LAYOUT_OF_WORDS });
    let mut declarations = dxil::Declarations::new(shader.native_16_bit);
    let border = Border::declare(module, &mut declarations, &shader, &functions);
    border.complete_entries(module, &shader, &functions, &mut program.entries)?;
    if let Provenance::Llvm { module: input, origins } = provenance {
        border.carry_flags(module, &functions, input, origins)?;
    }
    module.triple = module.symbol(TRIPLE);
    program.flags.set(ShaderFlags::NATIVE_LOW_PRECISION, shader.native_16_bit);

    let mut emitter = Emitter::new(module, &shader, border, declarations, trace);
    if program.is_library() {
        // No name of our own may take the place of one that other libraries see.
        for name in shader.slots.items().iter().filter_map(|slot| slot.exported_as.as_ref()) {
            emitter.module.symbol(name);
        }
        emitter.declare_resource_variables(&resources, program);
    }
    for function in functions {
        function::write(&mut emitter, &function)?;
    }
    emitter.border.list_constructors(emitter.module, &shader);
    let payloads = shader.payloads.iter().map(|payload| (emitter.border.types[payload.ty], &payload.accesses[..]));
    dxil::write_payloads(emitter.module, payloads);
    let name = emitter.module.md_string(env!("CARGO_PKG_NAME"));
    let producer = emitter.module.md_tuple(&[Some(name)]);
    emitter.module.add_named_metadata(dxil::PRODUCER, [producer]);
    let analysis = dxil::complete(emitter.module, program, &mut emitter.declarations);
    stat.map_or(Ok(()), |out| reflection::write(module, program, &shader, &resources, out))?;
    Ok(analysis)
}
