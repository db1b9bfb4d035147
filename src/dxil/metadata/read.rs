//! Reads a program from metadata. It checks shapes only: whether the values make sense is the validator's business.

use super::reader::{Fault, Operand, Read, Reader};
use super::{cbuffer_tag, element_tag, entry_tag, node_io_tag, record_tag, resource_tag};
use crate::diagnostic::Result;
use crate::diagnostic::table::{LooseMetadata, UnknownCode, UnknownProfile};
use crate::dxil::*;
use crate::llvm::{ConstKind, Module, Type, TypeId};
use crate::target::{DxilVersion, ShaderModel, Stage, Target, ValidatorVersion};

impl Program {
    /// Reads a module's program, passing over properties that it does not know.
    pub(crate) fn read(module: &Module) -> Result<Self> {
        Self::read_with_faults(module).map(|(program, _)| program).map_err(|fault| fault.diagnostic)
    }

    /// The program and the faults that were passed over, or the fault that makes it unreadable.
    pub(crate) fn read_with_faults(module: &Module) -> Result<(Self, Vec<Fault>), Fault> {
        let mut reader = Reader::new(module);
        Ok((reader.program()?, reader.faults))
    }
}

/// The bytes of `!dx.rootSignature`.
pub(crate) fn root_signature(module: &Module) -> Result<Option<Vec<u8>>> {
    let mut reader = Reader::new(module);
    let bytes = reader.named(super::ROOT_SIGNATURE).and_then(|node| node.map(|_| reader.bytes(node)).transpose());
    bytes.map_err(|fault| fault.diagnostic)
}

impl Reader<'_> {
    fn program(&mut self) -> Read<Program> {
        let mut program = Program::new(self.target()?);
        self.subject = super::ENTRY_POINTS;
        let (first, others) = match self.module.named_metadata(super::ENTRY_POINTS) {
            [first, others @ ..] if others.is_empty() || program.is_library() => (Some(*first), others),
            _ => return Err(self.malformed("one entry point")),
        };
        let (entry, flags) = self.entry(first, program.target)?;
        program.flags = flags;
        program.resources_may_alias = !flags.is_empty() && !flags.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        if !program.is_library() {
            program.entries.push(entry);
        }
        for &node in others {
            let (entry, _) = self.entry(Some(node), program.target)?;
            program.entries.push(entry);
        }
        // `!dx.resources` only repeats this field.
        let [_, _, _, resources, _] = self.fields(first)?;
        program.resources = self.resources(resources)?;
        program.view_id_state = self.view_id_state()?;
        self.subject = super::SUBOBJECTS;
        let subobjects = self.module.named_metadata(super::SUBOBJECTS).iter().filter(|_| program.is_library());
        program.subobjects = subobjects.map(|&node| self.subobject(Some(node))).collect::<Read<_>>()?;
        Ok(program)
    }

    fn subobject(&self, node: Operand) -> Read<Subobject> {
        let [name, kind, first] = self.leading(node)?;
        let kind = SubobjectKind::from_code(self.int(kind)?).ok_or_else(|| self.malformed("a kind of subobject"))?;
        let mut subobject = Subobject::new(self.text(name)?, kind);
        let mut fields = self.tuple(node)?.iter().skip(2);
        let mut next = || fields.next().copied().flatten();
        let (words, names) = kind.shape();
        subobject.words = (0..words).map(|_| self.word(next())).collect::<Read<_>>()?;
        subobject.names = (0..names).map(|_| self.text(next())).collect::<Read<_>>()?;
        match kind {
            // Here the intersection shader comes first.
            SubobjectKind::HitGroup => subobject.names.rotate_left(1),
            SubobjectKind::Association => {
                subobject.exports = self.tuple(next())?.iter().map(|&name| self.text(name)).collect::<Read<_>>()?;
            }
            _ if kind.is_root_signature() => subobject.root_signature = self.bytes(first)?,
            _ => {}
        }
        Ok(subobject)
    }

    fn target(&mut self) -> Read<Target> {
        let [major, minor] = match self.named(super::VALIDATOR_VERSION)? {
            None => [1, 0],
            node => self.words(self.fields(node)?)?,
        };
        let validator = ValidatorVersion::new(major, minor);
        self.knows_reordering = validator > ValidatorVersion::new(1, 8);
        let node = self.named(super::SHADER_MODEL)?;
        let [prefix, major, minor] = self.fields(node)?;
        let prefix = self.text(prefix)?;
        let model = ShaderModel::new(self.word(major)?, self.word(minor)?);
        let stage = Stage::from_prefix(&prefix).filter(|&stage| exists(stage, model)).ok_or_else(|| {
            let found = format!("{prefix}_{}_{}", model.major, model.minor);
            Fault { rule: Some(Rule::SmName), diagnostic: UnknownProfile { found }.into() }
        })?;
        let node = self.named(super::VERSION)?;
        let [major, minor] = self.words(self.fields(node)?)?;
        Ok(Target { stage, model, dxil: DxilVersion::new(major, minor), validator })
    }

    fn view_id_state(&mut self) -> Read<Vec<u32>> {
        let Some(node) = self.named(super::VIEW_ID_STATE)? else { return Ok(Vec::new()) };
        let module = self.module;
        let [array] = self.fields(Some(node))?;
        let array = module[self.constant(array)?];
        let words = match (module[array.ty], array.kind) {
            (_, ConstKind::Zero) => Some(Vec::new()),
            (Type::Array { element: TypeId::I32, .. }, ConstKind::Aggregate(words)) => {
                module[words].iter().map(|&word| Some(module.constant_int(word.into())? as u32)).collect()
            }
            _ => None,
        };
        words.ok_or_else(|| self.malformed("an array of words"))
    }

    fn resources(&mut self, node: Operand) -> Read<Resources> {
        self.subject = super::RESOURCES;
        let mut resources = Resources::default();
        let lists = if node.is_some() { self.fields(node)? } else { [None; 4] };
        for (&class, list) in ResourceClass::ALL.iter().zip(lists) {
            resources[class] = self.list(list)?.iter().map(|&node| self.resource(class, node)).collect::<Read<_>>()?;
        }
        Ok(resources)
    }

    fn resource(&mut self, class: ResourceClass, node: Operand) -> Read<Resource> {
        let [id, symbol, name, space, lower_bound, range_size] = self.leading(node)?;
        let [id, space, lower_bound, range_size] = self.words([id, space, lower_bound, range_size])?;
        let name = self.text(name)?;
        let symbol = Some(self.constant(symbol)?);
        let (ty, extras) = self.resource_type(class, node)?;
        let mut resource = Resource { id, name, symbol, space, lower_bound, range_size, ty, has_atomic64_use: false };
        if class != ResourceClass::Sampler {
            for (tag, value) in self.tagged(extras)? {
                self.resource_property(&mut resource, tag, value)?;
            }
        }
        if ty.kind.is_typed() {
            resource.ty.components = resource.element_type(self.module).map_or(0, |ty| components(self.module, ty));
        }
        Ok(resource)
    }

    /// The fields that depend on the class, and the list of tags after them.
    fn resource_type(&mut self, class: ResourceClass, node: Operand) -> Read<(ResourceType, Operand)> {
        let mut ty = ResourceType { class, ..ResourceType::default() };
        let kind = |node| Ok(ResourceKind::from_code(self.int(node)?).unwrap_or_default());
        let extras = match (class, self.tuple(node)?.get(6..).unwrap_or_default()) {
            (ResourceClass::Srv, &[shape, samples, extras]) => {
                ty.kind = kind(shape)?;
                ty.sample_count = self.word(samples)?;
                extras
            }
            (ResourceClass::Uav, &[shape, coherent, counter, ordered, extras]) => {
                ty.kind = kind(shape)?;
                ty.globally_coherent = self.switch(coherent)?;
                ty.has_counter = self.switch(counter)?;
                ty.rasterizer_ordered = self.switch(ordered)?;
                extras
            }
            (ResourceClass::CBuffer, &[size, extras]) => {
                ty.kind = ResourceKind::CBuffer;
                ty.size = self.word(size)?;
                extras
            }
            (ResourceClass::Sampler, &[mode, extras]) => {
                ty.kind = ResourceKind::Sampler;
                ty.sampler = self.lax_code(mode, SamplerKind::from_code, SamplerKind::Default)?;
                extras
            }
            _ => return Err(self.malformed("another number of fields")),
        };
        if ty.kind == ResourceKind::StructuredBuffer {
            ty.stride = 4;
        }
        Ok((ty, extras))
    }

    fn resource_property(&mut self, resource: &mut Resource, tag: u32, value: Operand) -> Read<()> {
        use ResourceClass::{CBuffer, Srv, Uav};
        let ty = &mut resource.ty;
        match (ty.class, tag) {
            (CBuffer, cbuffer_tag::IS_TBUFFER) if self.switch(value)? => ty.kind = ResourceKind::TBuffer,
            (CBuffer, cbuffer_tag::IS_TBUFFER) => {}
            (Srv | Uav, resource_tag::ELEMENT) => ty.element = self.component(value)?,
            (Srv | Uav, resource_tag::STRIDE) => ty.stride = self.word(value)?,
            (Uav, resource_tag::FEEDBACK) => {
                ty.feedback = FeedbackKind::from_code(self.int(value)?).unwrap_or(FeedbackKind::Invalid);
            }
            (Uav, resource_tag::ATOMIC64) => resource.has_atomic64_use = self.switch(value)?,
            (Uav, resource_tag::REORDER_COHERENT) if self.knows_reordering => {
                ty.reorder_coherent = self.switch(value)?
            }
            _ => self.unknown_tag(tag),
        }
        Ok(())
    }

    /// A member of an enumeration whose default stands for the unknown codes.
    fn code<T: Default>(&self, node: Operand, from_code: fn(u64) -> Option<T>) -> Read<T> {
        Ok(from_code(self.int(node)?).unwrap_or_default())
    }

    /// Four bytes in a word are passed as that word.
    fn component(&self, node: Operand) -> Read<ComponentType> {
        Ok(match self.code(node, ComponentType::from_code)? {
            ComponentType::PackedS8x32 | ComponentType::PackedU8x32 => ComponentType::U32,
            component => component,
        })
    }

    /// A member of an enumeration, for which Microsoft's validator takes an unknown code as `stand_in`.
    fn lax_code<T>(&mut self, node: Operand, from_code: fn(u64) -> Option<T>, stand_in: T) -> Read<T> {
        let code = self.word(node)?;
        Ok(from_code(code.into()).unwrap_or_else(|| {
            self.oddity(UnknownCode { subject: self.subject, code });
            stand_in
        }))
    }

    fn entry(&mut self, node: Operand, target: Target) -> Read<(Entry, ShaderFlags)> {
        let [function, name, signatures, _, properties] = self.fields(node)?;
        let function = function.map(|node| self.function(Some(node))).transpose()?;
        let mut entry = Entry::new(self.text(name)?, function, target.stage);
        let mut flags = ShaderFlags::empty();
        for (tag, value) in self.tagged(properties)? {
            match tag {
                entry_tag::FLAGS => flags = ShaderFlags::from_bits_retain(self.int(value)?),
                // It matters only to a linker.
                entry_tag::AUTO_BINDING_SPACE => _ = self.words::<1>(self.leading(value)?)?,
                entry_tag::NODE_LAUNCH..=entry_tag::NODE_MAX_GRID => self.node_property(&mut entry.node, tag, value)?,
                _ => self.entry_property(&mut entry, tag, value)?,
            }
            if tag == entry_tag::WAVE_RANGE && !target.has_model(8) {
                self.unknown_tag(tag);
            }
        }
        entry.early_depth_stencil = flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL);
        // Microsoft's validator never looks at the signatures of a library's own record.
        if signatures.is_some() && (function.is_some() || target.stage != Stage::Library) {
            for (&kind, list) in SignatureKind::ALL.iter().zip(self.fields::<3>(signatures)?) {
                let point = SigPoint::of(entry.stage, kind);
                let elements = self.list(list)?.iter().map(|&element| self.element(element, point));
                entry.signatures[kind] = elements.collect::<Read<_>>()?;
            }
        }
        Ok((entry, flags))
    }

    fn entry_property(&mut self, entry: &mut Entry, tag: u32, value: Operand) -> Read<()> {
        match tag {
            entry_tag::STAGE => {
                entry.stage = Stage::from_code(self.int(value)?).ok_or_else(|| self.malformed("a stage"))?
            }
            entry_tag::THREADS => entry.threads = self.words(self.leading(value)?)?,
            entry_tag::PAYLOAD_SIZE => entry.payload_size = self.word(value)?,
            entry_tag::ATTRIBUTE_SIZE => entry.attribute_size = self.word(value)?,
            entry_tag::ROOT_SIGNATURE => entry.root_signature = self.bytes(value)?,
            entry_tag::HULL => entry.tessellation = self.hull(value)?,
            entry_tag::DOMAIN => {
                let [domain, points] = self.fields(value)?;
                entry.tessellation.domain = self.code(domain, TessellatorDomain::from_code)?;
                entry.tessellation.input_control_points = self.word(points)?;
            }
            entry_tag::GEOMETRY => {
                let [input_primitive, max_vertices, stream_mask, topology, instances] =
                    self.words(self.fields(value)?)?;
                let topology = PrimitiveTopology::from_code(topology.into()).unwrap_or_default();
                entry.geometry = Geometry { input_primitive, max_vertices, stream_mask, topology, instances };
            }
            entry_tag::MESH => {
                let [threads, vertices, primitives, topology, payload] = self.fields(value)?;
                let [max_vertices, max_primitives] = self.words([vertices, primitives])?;
                if MeshTopology::from_code(self.int(topology)?).is_none() {
                    self.oddity(LooseMetadata { what: "an unknown topology" });
                }
                entry.mesh =
                    Mesh { max_vertices, max_primitives, topology: self.code(topology, MeshTopology::from_code)? };
                entry.threads = self.words(self.leading(threads)?)?;
                entry.payload_size = self.word(payload)?;
            }
            entry_tag::AMPLIFICATION => {
                let [threads, payload] = self.fields(value)?;
                entry.threads = self.words(self.leading(threads)?)?;
                entry.payload_size = self.word(payload)?;
            }
            entry_tag::WAVE_SIZE => [entry.wave_size.get_or_insert_default().min] = self.words(self.leading(value)?)?,
            entry_tag::WAVE_RANGE => {
                let [min, max, preferred] = self.words(self.leading(value)?)?;
                entry.wave_size = Some(WaveSize { min, max, preferred });
            }
            _ => self.unknown_tag(tag),
        }
        Ok(())
    }

    fn hull(&mut self, node: Operand) -> Read<Tessellation> {
        let [function, inputs, outputs, domain, partitioning, primitive, max_factor] = self.fields(node)?;
        // Microsoft's validator refuses the code after the last, and none beyond that.
        let output_primitive = if self.word(primitive)? > TessellatorOutput::TriangleCcw.code() + 1 {
            self.oddity(LooseMetadata { what: "an unknown output primitive" });
            TessellatorOutput::Point
        } else {
            self.code(primitive, TessellatorOutput::from_code)?
        };
        Ok(Tessellation {
            patch_constant_function: self.module.as_function(self.constant(function)?.into()),
            input_control_points: self.word(inputs)?,
            output_control_points: self.word(outputs)?,
            domain: self.code(domain, TessellatorDomain::from_code)?,
            partitioning: self.lax_code(
                partitioning,
                TessellatorPartitioning::from_code,
                TessellatorPartitioning::Integer,
            )?,
            output_primitive,
            max_factor: self.float(max_factor)?,
        })
    }

    fn node_property(&mut self, node: &mut Node, tag: u32, value: Operand) -> Read<()> {
        match tag {
            entry_tag::NODE_LAUNCH => {
                node.launch = self.code(value, NodeLaunch::from_code)?;
                if u64::from(node.launch.code()) != self.int(value)? {
                    self.oddity(LooseMetadata { what: "an unknown launch type" });
                }
            }
            entry_tag::NODE_IS_PROGRAM_ENTRY => node.is_program_entry = self.switch(value)?,
            entry_tag::NODE_ID => node.id = self.node_id(value)?,
            entry_tag::NODE_ROOT_TABLE => node.local_root_table_index = self.optional_word(value)?,
            entry_tag::NODE_SHARES_INPUT => node.shares_input_of = self.node_id(value)?,
            entry_tag::NODE_GRID => node.dispatch_grid = self.words(self.leading(value)?)?,
            entry_tag::NODE_MAX_GRID => node.max_dispatch_grid = self.words(self.leading(value)?)?,
            entry_tag::NODE_RECURSION => node.max_recursion_depth = self.word(value)?,
            entry_tag::NODE_INPUTS | entry_tag::NODE_OUTPUTS => {
                let list = if tag == entry_tag::NODE_INPUTS { &mut node.inputs } else { &mut node.outputs };
                for &io in self.tuple(value)? {
                    list.push(self.node_io(io)?);
                }
            }
            _ => self.unknown_tag(tag),
        }
        Ok(())
    }

    fn node_id(&self, node: Operand) -> Read<NodeId> {
        let [name, index] = self.leading(node)?;
        Ok(NodeId { name: self.text(name)?, index: self.word(index)? })
    }

    fn node_io(&mut self, node: Operand) -> Read<NodeIo> {
        let mut io = NodeIo::default();
        for (tag, value) in self.tagged(node)? {
            match tag {
                node_io_tag::OUTPUT_ID => io.output_id = self.node_id(value)?,
                node_io_tag::FLAGS => io.flags = NodeIoFlags::from_bits_retain(self.word(value)?),
                node_io_tag::RECORD => self.record(&mut io, value)?,
                node_io_tag::MAX_RECORDS => io.max_records = self.word(value)?,
                node_io_tag::SHARED_WITH => io.max_records_shared_with = self.optional_word(value)?,
                node_io_tag::ARRAY_SIZE => io.output_array_size = self.word(value)?,
                node_io_tag::SPARSE => io.allows_sparse_nodes = self.switch(value)?,
                _ => self.unknown_tag(tag),
            }
        }
        Ok(io)
    }

    fn record(&mut self, io: &mut NodeIo, node: Operand) -> Read<()> {
        for (tag, value) in self.tagged(node)? {
            match tag {
                record_tag::SIZE => io.record_size = self.word(value)?,
                record_tag::ALIGNMENT => io.record_alignment = self.word(value)?,
                record_tag::DISPATCH_GRID => {
                    let [offset, component, components] = self.words(self.leading(value)?)?;
                    if ComponentType::from_code(component.into()).is_none() {
                        self.oddity(LooseMetadata { what: "a dispatch grid of an unknown type" });
                    }
                    io.dispatch_grid = Some(RecordDispatchGrid { offset, component, components });
                }
                _ => self.unknown_tag(tag),
            }
        }
        Ok(())
    }

    /// The element gets the kind that its semantic has at `point`.
    fn element(&mut self, node: Operand, point: Option<SigPoint>) -> Read<SignatureElement> {
        let [id, name, component, kind, indices, mode, rows, columns, row, column, extras] = self.fields(node)?;
        let kind = SemanticKind::from_code(self.int(kind)?).zip(point);
        let start = (self.word(row)?, self.byte(column)?);
        let mut element = SignatureElement {
            id: self.word(id)?,
            name: self.text(name)?,
            indices: self.tuple(indices)?.iter().map(|&index| self.word(index)).collect::<Read<_>>()?,
            kind: kind.map_or(SemanticKind::Invalid, |(kind, point)| kind.at(point)),
            component: self.component(component)?,
            interpolation: InterpolationMode::from_code(self.int(mode)?).unwrap_or(InterpolationMode::Invalid),
            rows: self.word(rows)?,
            columns: self.byte(columns)?,
            start: (start.0 != u32::MAX && start.1 != u8::MAX).then_some(start),
            ..SignatureElement::default()
        };
        if element.indices.is_empty() && element.kind != SemanticKind::Arbitrary {
            element.indices.push(0);
        }
        let is_half_placed = (start.0 == u32::MAX) != (start.1 == u8::MAX);
        if is_half_placed || element.columns == 0 || element.indices.len() != element.rows as usize {
            self.oddity(LooseMetadata { what: "a signature element whose size, place and indices disagree" });
        }
        for (tag, value) in self.tagged(extras)? {
            match tag {
                element_tag::STREAM => element.stream = self.word(value)?,
                element_tag::SYMBOL => {}
                element_tag::DYNAMIC_MASK => element.dynamic_mask = self.byte(value)?,
                element_tag::USAGE_MASK => element.usage_mask = self.byte(value)?,
                _ => self.unknown_tag(tag),
            }
        }
        Ok(element)
    }
}

/// Beside the models that dixel compiles for, DXC writes 6.10, libraries from 6.1, and `lib_6_x` as 6.15.
fn exists(stage: Stage, model: ShaderModel) -> bool {
    let minors = if stage == Stage::Library { 1..=10 } else { stage.since().minor..=10 };
    model.major == 6 && (minors.contains(&model.minor) || stage == Stage::Library && model.minor == 15)
}

/// How many scalars a texel has. A valid one has at most four, so the count gives up soon after.
fn components(module: &Module, texel: TypeId) -> u8 {
    const MAX_STEPS: usize = 32;
    let mut count = 0u64;
    let mut pending = vec![(texel, 1u64)];
    for _ in 0..MAX_STEPS {
        let Some((ty, repeats)) = pending.pop() else { break };
        match (module[ty], module.types.fields(ty)) {
            (_, Some(fields)) => pending.extend(fields.iter().take(MAX_STEPS).map(|&field| (field, repeats))),
            (Type::Array { element, len }, _) => pending.push((element, repeats.saturating_mul(len))),
            (Type::Vector { element, len }, _) => pending.push((element, repeats.saturating_mul(len.into()))),
            _ => count = count.saturating_add(repeats),
        }
    }
    count.try_into().unwrap_or(u8::MAX)
}
