//! A root signature to and from the part `RTS0`.
//!
//! A header points to the parameters and the samplers, each parameter to its content, and a table to its ranges.

use super::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, RootSignatureVersion as Version,
    ShaderVisibility, StaticSampler,
};
use crate::container::bytes::{Reader, patch, put};
use crate::container::{PartCode, Writer};
use crate::diagnostic::Result;
use crate::dxil::ResourceClass;

const HEADER_BYTES: u32 = 24;
const SAMPLERS_OFFSET: usize = 16;
const PARAMETER_BYTES: usize = 12;
/// The size of a range in version 1.0, where it is smallest.
const RANGE_BYTES: usize = 20;

const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;
const CBV: u32 = 2;
const SRV: u32 = 3;
const UAV: u32 = 4;

impl RootSignature {
    /// Reads the bytes of `RTS0`. What it returns may still fail [`check`](Self::check).
    pub(crate) fn read(part: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(part, Some(PartCode::RTS0));
        let version = reader.code("the root signature's version", Version::from_code)?;
        let [parameters, parameters_at, samplers, samplers_at, flags] = reader.words("the root signature's header")?;
        let mut decoder = Decoder { version, ranges_left: part.len() / RANGE_BYTES };
        let parameters = records(reader.at(parameters_at), parameters, |reader| decoder.parameter(reader))?;
        let static_samplers = records(reader.at(samplers_at), samplers, |reader| decoder.sampler(reader))?;
        Ok(Self { version, flags, parameters, static_samplers })
    }

    /// Appends the bytes of `RTS0`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let start = out.len();
        let parameters = self.parameters.len();
        let samplers = self.static_samplers.len();
        put(out, &[self.version.code(), parameters as u32, HEADER_BYTES, samplers as u32, 0, self.flags]);
        let table = out.len();
        for parameter in &self.parameters {
            put(out, &[parameter.kind.code(), parameter.visibility.code(), 0]);
        }
        for (index, parameter) in self.parameters.iter().enumerate() {
            let offset = out.len() - start;
            patch(out, table + PARAMETER_BYTES * index + 8, offset);
            self.write_content(out, &parameter.kind, offset as u32);
        }
        let offset = out.len() - start;
        patch(out, start + SAMPLERS_OFFSET, offset);
        for sampler in &self.static_samplers {
            self.write_sampler(out, sampler);
        }
    }

    /// A signed container that holds this root signature alone, if it is valid.
    pub(crate) fn to_container(&self) -> Result<Vec<u8>> {
        self.check()?;
        let mut writer = Writer::new(1, 0);
        writer.part(PartCode::RTS0, |out| self.write(out));
        Ok(writer.finish())
    }

    fn write_content(&self, out: &mut Vec<u8>, kind: &RootParameterKind, offset: u32) {
        match *kind {
            RootParameterKind::Table(ref ranges) => {
                put(out, &[ranges.len() as u32, offset + 8]);
                for range in ranges {
                    put(out, &[range.class.code(), range.count, range.register, range.space]);
                    self.write_flags(out, range.flags, Version::V1_1);
                    put(out, &[range.offset]);
                }
            }
            RootParameterKind::Constants { register, space, count } => put(out, &[register, space, count]),
            RootParameterKind::Descriptor { register, space, flags, .. } => {
                put(out, &[register, space]);
                self.write_flags(out, flags, Version::V1_1);
            }
        }
    }

    fn write_sampler(&self, out: &mut Vec<u8>, sampler: &StaticSampler) {
        put(out, &[sampler.filter]);
        put(out, &sampler.address);
        put(out, &[sampler.mip_bias.to_bits(), sampler.max_anisotropy, sampler.comparison, sampler.border_color]);
        put(out, &[sampler.min_lod.to_bits(), sampler.max_lod.to_bits()]);
        put(out, &[sampler.register, sampler.space, sampler.visibility.code()]);
        self.write_flags(out, sampler.flags, Version::V1_2);
    }

    fn write_flags(&self, out: &mut Vec<u8>, flags: u32, since: Version) {
        if self.version >= since {
            put(out, &[flags]);
        }
    }
}

impl RootParameterKind {
    fn code(&self) -> u32 {
        match self {
            Self::Table(_) => TABLE,
            Self::Constants { .. } => CONSTANTS,
            Self::Descriptor { class: ResourceClass::Srv, .. } => SRV,
            Self::Descriptor { class: ResourceClass::Uav, .. } => UAV,
            Self::Descriptor { .. } => CBV,
        }
    }
}

/// The list grows as records are read, so a false count allocates nothing.
fn records<T>(mut reader: Reader, count: u32, mut read: impl FnMut(&mut Reader) -> Result<T>) -> Result<Vec<T>> {
    reader.take(0, "a list of the root signature")?;
    (0..count).map(|_| read(&mut reader)).collect()
}

struct Decoder {
    version: Version,
    /// Tables may point to the same ranges, so their sum is bounded by what the part has room for.
    ranges_left: usize,
}

impl Decoder {
    fn parameter(&mut self, reader: &mut Reader) -> Result<RootParameter> {
        let start = *reader;
        let code = reader.word("a root parameter")?;
        let visibility = reader.code("a root parameter's visibility", ShaderVisibility::from_code)?;
        let offset = reader.word("a root parameter")?;
        let content = &mut reader.at(offset);
        let kind = match code {
            TABLE => self.table(content)?,
            CONSTANTS => {
                let [register, space, count] = content.words("root constants")?;
                RootParameterKind::Constants { register, space, count }
            }
            CBV => self.descriptor(content, ResourceClass::CBuffer)?,
            SRV => self.descriptor(content, ResourceClass::Srv)?,
            UAV => self.descriptor(content, ResourceClass::Uav)?,
            _ => return Err(start.bad("a root parameter's type", code)),
        };
        Ok(RootParameter { visibility, kind })
    }

    fn table(&mut self, reader: &mut Reader) -> Result<RootParameterKind> {
        let start = *reader;
        let [count, offset] = reader.words("a descriptor table")?;
        let left = self.ranges_left.checked_sub(count as usize);
        self.ranges_left = left.ok_or_else(|| start.bad("a descriptor table's number of ranges", count))?;
        records(reader.at(offset), count, |reader| self.range(reader)).map(RootParameterKind::Table)
    }

    fn range(&self, reader: &mut Reader) -> Result<DescriptorRange> {
        let class = reader.code("a descriptor range's type", ResourceClass::from_code)?;
        let [count, register, space] = reader.words("a descriptor range")?;
        let flags = self.flags(reader, Version::V1_1)?;
        Ok(DescriptorRange { class, count, register, space, flags, offset: reader.word("a descriptor range")? })
    }

    fn descriptor(&self, reader: &mut Reader, class: ResourceClass) -> Result<RootParameterKind> {
        let [register, space] = reader.words("a root descriptor")?;
        Ok(RootParameterKind::Descriptor { class, register, space, flags: self.flags(reader, Version::V1_1)? })
    }

    fn sampler(&self, reader: &mut Reader) -> Result<StaticSampler> {
        let [filter, u, v, w, bias, max_anisotropy, comparison, border_color, min, max, register, space] =
            reader.words("a static sampler")?;
        Ok(StaticSampler {
            filter,
            address: [u, v, w],
            mip_bias: f32::from_bits(bias),
            max_anisotropy,
            comparison,
            border_color,
            min_lod: f32::from_bits(min),
            max_lod: f32::from_bits(max),
            register,
            space,
            visibility: reader.code("a static sampler's visibility", ShaderVisibility::from_code)?,
            flags: self.flags(reader, Version::V1_2)?,
        })
    }

    fn flags(&self, reader: &mut Reader, since: Version) -> Result<u32> {
        if self.version >= since { reader.word("a word of flags") } else { Ok(0) }
    }
}
