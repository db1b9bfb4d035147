//! `IDxcAssembler`.

use crate::com::{AnyBlob, Class, Guid, Interface, Lent, OutObject, Result, interface};
use crate::outcome::{Kind, Outcome};
use crate::text;
use crate::validator::unsign;

const IASSEMBLER: Guid = Guid::new(0x091f7a26_1c1f_4948_904b_e6e3a8a771d5);
const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

pub struct Assembler;

impl Class for Assembler {
    const INTERFACES: &[Interface<Self>] = &[interface!([IASSEMBLER], Self::assemble_to_container)];
}

impl Assembler {
    /// As in DXC, the container is not validated, and so not signed: the validator does both.
    fn assemble_to_container(&self, module: Lent<AnyBlob>, out: OutObject) -> Result {
        out.fill(|| {
            let blob = module.get()?;
            let module =
                if blob.bytes()?.starts_with(BITCODE_MAGIC) { blob.bytes()?.into() } else { text::of_blob(blob)? };
            let mut options = dixel::AssembleOptions::default();
            options.add_reflection = true;
            Ok(Outcome::of(Kind::OBJECT, dixel::assemble(&module, &options).map(unsign)))
        })
    }
}
