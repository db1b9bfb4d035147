//! `IDxcResult` and the `IDxcOperationResult` that it extends: a status, and blobs by their kind.

use dixel::HlslMessage;
use dixel::dxc::{MessageStyle, OutputKind};

use crate::com::{AnyBlob, Blob, Class, Error, Guid, Interface, Object, Out, OutObject, Result, interface, required};

const IOPERATION_RESULT: Guid = Guid::new(0xcedb484a_d4e9_445a_b991_ca21ca157dc2);
const IRESULT: Guid = Guid::new(0x58346cda_dde7_4497_9461_6f87af5e0659);

/// `DXC_OUT_KIND`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Kind(u32);

impl Kind {
    const NONE: Self = Self(0);
    pub const OBJECT: Self = Self(1);
    const ERRORS: Self = Self(2);
    pub const PDB: Self = Self(3);
    const SHADER_HASH: Self = Self(4);
    pub const DISASSEMBLY: Self = Self(5);
    const HLSL: Self = Self(6);
    pub const TEXT: Self = Self(7);
    const REFLECTION: Self = Self(8);
    const ROOT_SIGNATURE: Self = Self(9);

    /// Any output that has no number of its own is text.
    pub fn of(kind: OutputKind) -> Self {
        match kind {
            OutputKind::Object => Self::OBJECT,
            OutputKind::Pdb => Self::PDB,
            OutputKind::Hash => Self::SHADER_HASH,
            OutputKind::Reflection => Self::REFLECTION,
            OutputKind::RootSignature => Self::ROOT_SIGNATURE,
            OutputKind::Preprocessed => Self::HLSL,
            _ => Self::TEXT,
        }
    }

    fn blob(self, bytes: Vec<u8>) -> AnyBlob {
        match self {
            Self::ERRORS | Self::DISASSEMBLY | Self::HLSL | Self::TEXT => Blob::utf8(bytes),
            _ => Blob::binary(bytes),
        }
    }
}

pub struct Output {
    kind: Kind,
    pub blob: AnyBlob,
    pub name: Option<String>,
}

/// It always has its primary output and its errors, though either may be empty: callers take neither to be null.
pub struct Outcome {
    status: Result,
    primary: Kind,
    /// In the order of their kinds.
    outputs: Vec<Output>,
}

impl Class for Outcome {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [IOPERATION_RESULT, IRESULT],
        Self::get_status,
        Self::get_result,
        Self::get_error_buffer,
        Self::has_output,
        Self::get_output,
        Self::get_output_count,
        Self::get_output_by_index,
        Self::primary_output,
    )];
}

impl From<Outcome> for Object {
    fn from(outcome: Outcome) -> Self {
        Self::new(outcome)
    }
}

impl Outcome {
    pub fn new(status: Result, primary: Kind, errors: String) -> Self {
        let mut outcome = Self { status, primary, outputs: Vec::with_capacity(6) };
        outcome.add(primary, Vec::new(), None);
        outcome.add(Kind::ERRORS, errors.into(), None);
        outcome
    }

    /// The result of work that gives one output or one error.
    pub fn of(primary: Kind, made: std::result::Result<Vec<u8>, dixel::Diagnostic>) -> Self {
        match made {
            Ok(bytes) => {
                let mut outcome = Self::new(Ok(()), primary, String::new());
                outcome.add(primary, bytes, None);
                outcome
            }
            Err(error) => Self::new(Err(Error::FAIL), primary, show([error.into()], MessageStyle::default())),
        }
    }

    pub fn add(&mut self, kind: Kind, bytes: Vec<u8>, name: Option<String>) {
        self.add_blob(kind, kind.blob(bytes), name);
    }

    /// It replaces an output of the same kind.
    pub fn add_blob(&mut self, kind: Kind, blob: AnyBlob, name: Option<String>) {
        let output = Output { kind, blob, name };
        match self.outputs.binary_search_by_key(&kind, |output| output.kind) {
            Ok(index) => self.outputs[index] = output,
            Err(index) => self.outputs.insert(index, output),
        }
    }

    pub fn name_errors(&mut self, name: Option<&str>) {
        let errors = self.outputs.iter_mut().filter(|output| output.kind == Kind::ERRORS);
        errors.for_each(|errors| errors.name = name.map(str::to_owned));
    }

    pub fn output(&self, kind: Kind) -> Result<&Output> {
        required(self.outputs.iter().find(|output| output.kind == kind))
    }

    fn get_status(&self, status: Out<i32>) -> Result {
        status.set(Error::code(self.status))
    }

    fn get_result(&self, out: OutObject) -> Result {
        out.fill(|| Ok(self.output(self.primary)?.blob.clone()))
    }

    fn get_error_buffer(&self, out: OutObject) -> Result {
        out.fill(|| Ok(self.output(Kind::ERRORS)?.blob.clone()))
    }

    fn has_output(&self, kind: Kind) -> bool {
        self.output(kind).is_ok()
    }

    fn get_output(&self, kind: Kind, id: Option<&Guid>, out: OutObject, name: OutObject) -> Result {
        name.set_if_wanted(None);
        out.fill(|| self.output(kind)?.blob.query(required(id)?))?;
        name.set_if_wanted(self.output(kind)?.name.as_deref().map(|name| Blob::wide(name).into()));
        Ok(())
    }

    fn get_output_count(&self) -> u32 {
        self.outputs.len() as u32
    }

    fn get_output_by_index(&self, index: u32) -> u32 {
        self.outputs.get(index as usize).map_or(Kind::NONE, |output| output.kind).0
    }

    fn primary_output(&self) -> u32 {
        self.primary.0
    }
}

pub fn show(messages: impl IntoIterator<Item = HlslMessage>, style: MessageStyle) -> String {
    messages.into_iter().map(|message| style.show(&message)).collect()
}
