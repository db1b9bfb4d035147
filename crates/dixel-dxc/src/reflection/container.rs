//! `IDxcContainerReflection`: the parts of a container, and the way to its shader's reflection.

use std::sync::{Arc, Mutex, PoisonError};

use dixel::PartCode;

use crate::com::{AnyBlob, Blob, Class, Error, Guid, Interface, Lent, Out, OutObject, Result, interface, required};

const ICONTAINER_REFLECTION: Guid = Guid::new(0xd2c21b26_8350_4bdc_976a_331ce6f4c54c);

#[derive(Default)]
pub struct ContainerReflection {
    loaded: Mutex<Option<Arc<Loaded>>>,
}

struct Loaded {
    container: AnyBlob,
    parts: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    code: PartCode,
    offset: usize,
    size: usize,
}

impl Loaded {
    fn new(container: &AnyBlob) -> Result<Self> {
        let container = super::container_in_pdb(container.bytes()?).map_or_else(|| container.clone(), Blob::binary);
        let parts = dixel::parts(container.bytes()?).map_err(|_| Error::INVALID_ARGUMENT)?;
        let parts = parts.iter().map(|part| Place { code: part.code, offset: part.offset, size: part.data.len() });
        let parts = parts.collect();
        Ok(Self { container, parts })
    }

    fn part(&self, index: u32) -> Result<Place> {
        self.parts.get(index as usize).copied().ok_or(Error::BOUNDS)
    }
}

impl Class for ContainerReflection {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [ICONTAINER_REFLECTION],
        Self::load,
        Self::get_part_count,
        Self::get_part_kind,
        Self::get_part_content,
        Self::find_first_part_kind,
        Self::get_part_reflection,
    )];
}

impl ContainerReflection {
    fn loaded(&self) -> Result<Arc<Loaded>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner).clone().ok_or(Error::NOT_VALID_STATE)
    }

    /// It takes a PDB too. A null pointer lets go of the container.
    fn load(&self, container: Lent<AnyBlob>) -> Result {
        let loaded = container.optional().map(Loaded::new).transpose()?;
        *self.loaded.lock().unwrap_or_else(PoisonError::into_inner) = loaded.map(Arc::new);
        Ok(())
    }

    fn get_part_count(&self, count: Out<u32>) -> Result {
        count.set(self.loaded()?.parts.len() as u32)
    }

    fn get_part_kind(&self, index: u32, kind: Out<u32>) -> Result {
        kind.set(u32::from_le_bytes(self.loaded()?.part(index)?.code.0))
    }

    fn get_part_content(&self, index: u32, out: OutObject) -> Result {
        out.fill(|| {
            let loaded = self.loaded()?;
            let Place { offset, size, .. } = loaded.part(index)?;
            Blob::within(&loaded.container, offset, size)
        })
    }

    fn find_first_part_kind(&self, kind: u32, index: Out<u32>) -> Result {
        index.set(0)?;
        let position = self.loaded()?.parts.iter().position(|part| part.code == PartCode(kind.to_le_bytes()));
        index.set(position.ok_or(Error::NOT_FOUND)? as u32)
    }

    /// `STAT` speaks for every part that holds a module. Without it, `DXIL` gets no help from the debug info.
    fn get_part_reflection(&self, index: u32, id: Option<&Guid>, out: OutObject) -> Result {
        out.fill(|| {
            let loaded = self.loaded()?;
            let bytes = loaded.container.bytes()?;
            let has = |code| loaded.parts.iter().any(|part| part.code == code);
            match loaded.part(index)?.code {
                PartCode::DXIL if has(PartCode::ILDB) && !has(PartCode::STAT) => {
                    let stripped = dixel::remove_part(bytes, PartCode::ILDB).map_err(|_| Error::INVALID_ARGUMENT)?;
                    super::create(&stripped, required(id)?)
                }
                PartCode::DXIL | PartCode::ILDB | PartCode::STAT => super::create(bytes, required(id)?),
                _ => Err(Error::NOT_IMPLEMENTED),
            }
        })
    }
}
