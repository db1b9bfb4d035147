//! Signing a container.

use crate::container::Container;
use crate::diagnostic::Result;

/// Writes a container's digest, which Direct3D demands, and changes nothing else.
///
/// It does not validate, and Direct3D takes the digest as proof of a valid shader. So [`validate`](crate::validate) a
/// container before you hand it on, as `dixel sign` does.
///
/// ```
/// # let signed = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let mut container = signed.clone();
/// container[4..20].fill(0); // as DXC leaves it without dxil.dll
/// dixel::sign(&mut container)?;
/// assert!(dixel::validate(&container)?.is_valid());
/// assert_eq!(container, signed);
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn sign(container: &mut [u8]) -> Result<()> {
    Container::sign(container).map_err(|error| error.located(None))
}
