//! Writes a program as metadata, for the stages that the compiler emits: not node shaders.

use smallvec::SmallVec;

use super::{element_tag, entry_tag, resource_tag};
use crate::dxil::{
    ComponentType, Entry, Geometry, Program, Resource, ResourceClass, ResourceKind, ShaderFlags, SignatureElement,
    Signatures,
};
use crate::llvm::{ConstId, ConstKind, MetadataId, Module, Type, TypeId};
use crate::target::{Stage, Target};

/// An operand of a tuple.
pub(super) type Operand = Option<MetadataId>;

/// A list of tags and their values.
pub(super) type Tagged = SmallVec<[(u32, Operand); 6]>;

pub(in crate::dxil) fn write(module: &mut Module, program: &Program) {
    let target = program.target;
    let mut writer = Writer { module, target };
    let version = writer.words(&[target.dxil.major, target.dxil.minor]);
    let validator = writer.words(&[target.validator.major, target.validator.minor]);
    let model = [writer.text(target.stage.prefix()), writer.word(target.model.major), writer.word(target.model.minor)];
    let model = writer.tuple(&model);
    let resources = writer.resources(program);
    let view_id_state = writer.view_id_state(&program.view_id_state);
    let entries = writer.entries(program, resources);
    let singles = [
        (super::VERSION, version),
        (super::VALIDATOR_VERSION, validator),
        (super::SHADER_MODEL, model),
        (super::RESOURCES, resources),
        (super::VIEW_ID_STATE, view_id_state),
    ];
    for (name, node) in singles {
        if let Some(node) = node {
            module.add_named_metadata(name, [node]);
        }
    }
    module.add_named_metadata(super::ENTRY_POINTS, entries);
}

pub(super) struct Writer<'a> {
    module: &'a mut Module,
    target: Target,
}

impl Writer<'_> {
    pub(super) fn int(&mut self, ty: TypeId, value: impl Into<u64>) -> Operand {
        let constant = self.module.constants.intern(ty, ConstKind::Int(value.into()));
        self.constant(constant)
    }

    fn constant(&mut self, constant: ConstId) -> Operand {
        Some(self.module.md_constant(constant))
    }

    pub(super) fn word(&mut self, value: u32) -> Operand {
        Some(self.module.md_i32(value))
    }

    pub(super) fn text(&mut self, text: &str) -> Operand {
        Some(self.module.md_string(text))
    }

    pub(super) fn tuple(&mut self, operands: &[Operand]) -> Operand {
        Some(self.module.md_tuple(operands))
    }

    pub(super) fn words(&mut self, values: &[u32]) -> Operand {
        let operands: SmallVec<[Operand; 4]> = values.iter().map(|&value| self.word(value)).collect();
        self.tuple(&operands)
    }

    /// A tuple, or `null` if it would hold nothing.
    fn tuple_or_null(&mut self, operands: &[Operand]) -> Operand {
        if operands.iter().all(Option::is_none) { None } else { self.tuple(operands) }
    }

    fn list<T>(&mut self, items: &[T], write: fn(&mut Self, &T) -> Operand) -> Operand {
        let operands: SmallVec<[Operand; 16]> = items.iter().map(|item| write(self, item)).collect();
        self.tuple_or_null(&operands)
    }

    pub(super) fn tagged(&mut self, list: Tagged) -> Operand {
        let operands: SmallVec<[Operand; 12]> = list.iter().flat_map(|&(tag, value)| [self.word(tag), value]).collect();
        self.tuple_or_null(&operands)
    }

    /// Tags the values whose condition holds.
    pub(super) fn tagged_words(&mut self, list: &[(u32, bool, u32)]) -> Tagged {
        list.iter().filter(|item| item.1).map(|&(tag, _, value)| (tag, self.word(value))).collect()
    }

    /// A tuple that holds one constant array.
    fn array(&mut self, element: TypeId, values: impl Iterator<Item = u32>) -> Operand {
        let constants = &mut self.module.constants;
        let values: Vec<_> = values.map(|value| constants.intern(element, ConstKind::Int(value.into()))).collect();
        let ty = self.module.types.intern(Type::Array { element, len: values.len() as u64 });
        let array = self.module.aggregate(ty, &values);
        let array = self.constant(array);
        self.tuple(&[array])
    }

    fn view_id_state(&mut self, state: &[u32]) -> Operand {
        if state.is_empty() { None } else { self.array(TypeId::I32, state.iter().copied()) }
    }

    fn resources(&mut self, program: &Program) -> Operand {
        let classes = ResourceClass::ALL.iter().map(|&class| self.list(&program.resources[class], Self::resource));
        let classes: SmallVec<[Operand; 4]> = classes.collect();
        self.tuple_or_null(&classes)
    }

    fn resource(&mut self, resource: &Resource) -> Operand {
        let ty = &resource.ty;
        let symbol = resource.symbol.and_then(|symbol| self.constant(symbol));
        let mut fields = SmallVec::<[Operand; 12]>::new();
        fields.extend([self.word(resource.id), symbol, self.text(&resource.name)]);
        fields.extend([resource.space, resource.lower_bound, resource.range_size].map(|word| self.word(word)));
        match ty.class {
            ResourceClass::Srv => fields.extend([self.word(ty.kind.code()), self.word(ty.sample_count)]),
            ResourceClass::Uav => {
                fields.push(self.word(ty.kind.code()));
                let switches = [ty.globally_coherent, ty.has_counter, ty.rasterizer_ordered];
                fields.extend(switches.map(|switch| self.int(TypeId::I1, switch)));
            }
            ResourceClass::CBuffer => fields.push(self.word(ty.size)),
            ResourceClass::Sampler => fields.push(self.word(ty.sampler.code())),
        }
        let mut extras = self.tagged_words(&[
            (resource_tag::ELEMENT, ty.element != ComponentType::Invalid, ty.element.code()),
            (resource_tag::STRIDE, ty.kind == ResourceKind::StructuredBuffer, ty.stride),
            (resource_tag::FEEDBACK, ty.kind.is_feedback(), ty.feedback.code()),
            (resource_tag::ATOMIC64, resource.has_atomic64_use, 1),
        ]);
        if ty.reorder_coherent && self.target.has_validator(9) {
            extras.push((resource_tag::REORDER_COHERENT, self.int(TypeId::I1, true)));
        }
        fields.push(self.tagged(extras));
        self.tuple(&fields)
    }

    /// A library's first entry has no function. It holds the resources and the module's flags.
    fn entries(&mut self, program: &Program, resources: Operand) -> Vec<MetadataId> {
        if let Some(shader) = program.shader() {
            return self.entry(shader, resources, program.flags).into_iter().collect();
        }
        let first = self.entry(&Entry::new(String::new(), None, Stage::Library), resources, program.flags);
        let others = program.entries.iter().map(|entry| self.entry(entry, None, ShaderFlags::empty()));
        std::iter::once(first).chain(others).flatten().collect()
    }

    fn entry(&mut self, entry: &Entry, resources: Operand, flags: ShaderFlags) -> Operand {
        let function = entry.function.and_then(|function| self.constant(self.module[function].header.address));
        let name = self.text(&entry.name);
        let signatures = self.signatures(&entry.signatures);
        let properties = self.properties(entry, flags);
        self.tuple(&[function, name, signatures, resources, properties])
    }

    fn properties(&mut self, entry: &Entry, mut flags: ShaderFlags) -> Operand {
        let mut list = Tagged::new();
        flags.set(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL, entry.early_depth_stencil);
        if !flags.is_empty() {
            list.push((entry_tag::FLAGS, self.int(TypeId::I64, flags.bits())));
        }
        let is_hit = matches!(entry.stage, Stage::AnyHit | Stage::ClosestHit);
        let has_payload = is_hit || matches!(entry.stage, Stage::Miss | Stage::Callable);
        list.extend(self.tagged_words(&[
            (entry_tag::STAGE, entry.stage != self.target.stage, entry.stage.code()),
            (entry_tag::PAYLOAD_SIZE, has_payload, entry.payload_size),
            (entry_tag::ATTRIBUTE_SIZE, is_hit, entry.attribute_size),
        ]));
        if entry.stage == Stage::Node {
            list.extend(self.node(&entry.node));
        }
        list.extend(self.thread_group(entry));
        list.extend(self.primitives(entry));
        list.extend(entry.wave_size.map(|size| match self.target.has_model(8) {
            true => (entry_tag::WAVE_RANGE, self.words(&[size.min, size.max, size.preferred])),
            false => (entry_tag::WAVE_SIZE, self.words(&[size.min])),
        }));
        if !entry.root_signature.is_empty() && self.target.has_dxil(7) {
            let bytes = entry.root_signature.iter().map(|&byte| byte.into());
            list.push((entry_tag::ROOT_SIGNATURE, self.array(TypeId::I8, bytes)));
        }
        self.tagged(list)
    }

    fn thread_group(&mut self, entry: &Entry) -> Option<(u32, Operand)> {
        let mesh = [entry.mesh.max_vertices, entry.mesh.max_primitives, entry.mesh.topology.code(), entry.payload_size];
        let (tag, rest) = match entry.stage {
            Stage::Compute | Stage::Node => return Some((entry_tag::THREADS, self.words(&entry.threads))),
            Stage::Mesh => (entry_tag::MESH, &mesh[..]),
            Stage::Amplification => (entry_tag::AMPLIFICATION, &[entry.payload_size][..]),
            _ => return None,
        };
        let mut fields = vec![self.words(&entry.threads)];
        fields.extend(rest.iter().map(|&word| self.word(word)));
        Some((tag, self.tuple(&fields)))
    }

    /// What a hull, domain or geometry shader takes and gives.
    fn primitives(&mut self, entry: &Entry) -> Option<(u32, Operand)> {
        let Geometry { input_primitive, max_vertices, stream_mask, topology, instances } = entry.geometry;
        let patch = entry.tessellation;
        Some(match entry.stage {
            Stage::Geometry => {
                let fields = [input_primitive, max_vertices, stream_mask, topology.code(), instances];
                (entry_tag::GEOMETRY, self.words(&fields))
            }
            Stage::Domain => (entry_tag::DOMAIN, self.words(&[patch.domain.code(), patch.input_control_points])),
            Stage::Hull => {
                let function = patch.patch_constant_function.map(|function| self.module[function].header.address);
                let max_factor = ConstKind::Float(patch.max_factor.to_bits().into());
                let max_factor = self.module.constants.intern(TypeId::FLOAT, max_factor);
                let fields = [
                    function.and_then(|function| self.constant(function)),
                    self.word(patch.input_control_points),
                    self.word(patch.output_control_points),
                    self.word(patch.domain.code()),
                    self.word(patch.partitioning.code()),
                    self.word(patch.output_primitive.code()),
                    self.constant(max_factor),
                ];
                (entry_tag::HULL, self.tuple(&fields))
            }
            _ => return None,
        })
    }

    fn signatures(&mut self, signatures: &Signatures) -> Operand {
        let lists = [&signatures.input, &signatures.output, &signatures.patch];
        let lists = lists.map(|elements| self.list(elements, Self::element));
        self.tuple_or_null(&lists)
    }

    fn element(&mut self, element: &SignatureElement) -> Operand {
        let (row, column) = element.start.unwrap_or((u32::MAX, u8::MAX));
        let extras = self.tagged_words(&[
            (element_tag::STREAM, element.stream != 0, element.stream),
            (element_tag::DYNAMIC_MASK, element.dynamic_mask != 0, element.dynamic_mask.into()),
            (element_tag::USAGE_MASK, element.usage_mask != 0, element.usage_mask.into()),
        ]);
        let fields = [
            self.word(element.id),
            self.text(&element.name),
            self.int(TypeId::I8, element.component.code()),
            self.int(TypeId::I8, element.kind.code()),
            self.words(&element.indices),
            self.int(TypeId::I8, element.interpolation.code()),
            self.word(element.rows),
            self.int(TypeId::I8, element.columns),
            self.word(row),
            self.int(TypeId::I8, column),
            self.tagged(extras),
        ];
        self.tuple(&fields)
    }
}
