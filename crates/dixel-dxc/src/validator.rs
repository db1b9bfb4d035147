//! `IDxcValidator` and `IDxcValidator2`, which sign what they accept, as those of `dxil.dll` do.

use dixel::dxc::MessageStyle;
use dixel::{Diagnostic, HlslMessage, PartCode, Severity};

use crate::com::{AnyBlob, Blob, Buffer, Class, Error, Guid, Interface, Lent, OutObject, Result, interface};
use crate::outcome::{Kind, Outcome, show};
use crate::version::Versioned;

const IVALIDATOR: Guid = Guid::new(0xa6e82bd2_1fd7_4826_9811_2857e797f49a);
const IVALIDATOR_2: Guid = Guid::new(0x458e1fd1_b1b2_4750_a6e1_9c10f03bed92);

const IN_PLACE_EDIT: u32 = 1;
const ROOT_SIGNATURE_ONLY: u32 = 2;
const MODULE_ONLY: u32 = 4;

/// Where a container has its digest.
const DIGEST: std::ops::Range<usize> = 4..20;

pub struct Validator;

impl Versioned for Validator {}

impl Class for Validator {
    const INTERFACES: &[Interface<Self>] = &[
        interface!([IVALIDATOR, IVALIDATOR_2], Self::validate, Self::validate_with_debug),
        Self::VERSION_INFO,
        Self::VERSION_INFO_3,
    ];
}

impl Validator {
    fn validate(&self, shader: Lent<AnyBlob>, flags: u32, out: OutObject) -> Result {
        out.fill(|| match flags {
            MODULE_ONLY => Ok(verdict(errors_in(shader.get()?.bytes()?))),
            _ if flags & !(IN_PLACE_EDIT | ROOT_SIGNATURE_ONLY) != 0 => Err(Error::INVALID_ARGUMENT),
            _ => check_and_sign(shader.get()?.clone(), flags),
        })
    }

    /// The debug module would only add lines to the messages, which one in the container does.
    fn validate_with_debug(
        &self,
        shader: Lent<AnyBlob>,
        flags: u32,
        _debug: Option<&Buffer>,
        out: OutObject,
    ) -> Result {
        self.validate(shader, flags, out)
    }
}

fn check_and_sign(mut shader: AnyBlob, flags: u32) -> Result<Outcome> {
    // The digest comes first, since whatever is there is about to be replaced.
    let mut signed = shader.bytes()?.to_vec();
    let errors = match dixel::sign(&mut signed) {
        Err(error) => vec![error.into()],
        Ok(()) if flags & ROOT_SIGNATURE_ONLY != 0 => {
            check_root_signature(&signed).err().into_iter().map(Into::into).collect()
        }
        Ok(()) => errors_in(&signed),
    };
    let is_valid = errors.is_empty();
    let mut outcome = verdict(errors);
    // A digest vouches for the code, so a container with code that has not been checked keeps what it has.
    let is_unchecked = flags & ROOT_SIGNATURE_ONLY != 0 && dixel::extract_part(&signed, PartCode::DXIL).is_ok();
    if is_valid {
        if !is_unchecked && flags & IN_PLACE_EDIT != 0 {
            shader.overwrite(&signed[..DIGEST.end])?;
        } else if !is_unchecked {
            shader = Blob::binary(signed);
        }
        outcome.add_blob(Kind::OBJECT, shader, None);
    }
    Ok(outcome)
}

fn check_root_signature(container: &[u8]) -> std::result::Result<(), Diagnostic> {
    dixel::add_part(container, PartCode::RTS0, dixel::extract_part(container, PartCode::RTS0)?).map(drop)
}

/// Warnings are left out: Microsoft's validator has none, and callers take any text for a failure.
fn errors_in(shader: &[u8]) -> Vec<HlslMessage> {
    match dixel::validate(shader) {
        Ok(report) => {
            report.findings.into_iter().filter(|found| found.severity == Severity::Error).map(Into::into).collect()
        }
        Err(error) => vec![error.into()],
    }
}

fn verdict(errors: Vec<HlslMessage>) -> Outcome {
    let status = if errors.is_empty() { Ok(()) } else { Err(Error::VERIFICATION_FAILED) };
    Outcome::new(status, Kind::OBJECT, show(errors, MessageStyle::default()))
}

/// For a container that has not been validated. Direct3D takes a digest as a validator's word.
pub fn unsign(mut container: Vec<u8>) -> Vec<u8> {
    container[DIGEST].fill(0);
    container
}
