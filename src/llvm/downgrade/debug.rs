//! Debug nodes in the form of LLVM 3.7, where a unit lists its subprograms and a subprogram names its function.

use smallvec::SmallVec;

use super::{Expression, Importer};
use crate::llvm::debug::dwarf::{LANGUAGE_C_PLUS_PLUS, TAG_ARG_VARIABLE, TAG_AUTO_VARIABLE, TAG_BASE_TYPE};
use crate::llvm::debug::{Syntax, UNITS};
use crate::llvm::*;

const TAG_MEMBER: u64 = 0x0d;
const TAG_TYPEDEF: u64 = 0x16;
const TAG_UNION: u64 = 0x17;
const TAG_VARIANT_PART: u64 = 0x33;
const TAG_VARIABLE: u64 = 0x34;
/// DWARF 5 added the tags from here on. Those of derived types only qualify their base type.
const FIRST_NEWER_TAG: u64 = 0x43;
const LAST_OLD_LANGUAGE: u64 = 0x23;
const LINE_TABLES_ONLY: u64 = 2;
const OLD_FLAGS: u64 = 0x7FFF;

// What `spFlags` holds.
const VIRTUALITY: u64 = 3;
const LOCAL: u64 = 4;
const DEFINITION: u64 = 8;
const OPTIMIZED: u64 = 16;

/// The nearest kind that LLVM 3.7 has.
fn old_kind(kind: DebugKind) -> Option<DebugKind> {
    match kind {
        DebugKind::StringType | DebugKind::FixedPointType | DebugKind::SubrangeType => Some(DebugKind::BasicType),
        DebugKind::GenericSubrange => Some(DebugKind::Subrange),
        DebugKind::CommonBlock => Some(DebugKind::Namespace),
        _ => Some(kind).filter(|kind| !kind.is_modern()),
    }
}

/// The number of elements, or -1 if only the running program knows it.
fn count(source: &Module, subrange: MetadataId) -> u64 {
    match [Field::Count, Field::UpperBound].map(|field| source.debug_field(subrange, field)) {
        [Some(FieldValue::Int(count)), _] => count,
        [None, Some(FieldValue::Int(last))] => {
            last.wrapping_sub(source.debug_int(subrange, Field::LowerBound)).wrapping_add(1)
        }
        [None, None] => 0,
        _ => u64::MAX,
    }
}

/// The number that LLVM 3.7 has in a field.
fn number(source: &Module, node: MetadataId, kind: DebugKind, field: Field) -> u64 {
    let own = source.debug_int(node, field);
    let packed = |mask: u64| own | (source.debug_int(node, Field::SpFlags) & mask) >> mask.trailing_zeros();
    match (kind, field, own) {
        (DebugKind::Subprogram, Field::Virtuality, _) => packed(VIRTUALITY),
        (DebugKind::Subprogram, Field::IsLocal, _) => packed(LOCAL),
        (DebugKind::Subprogram, Field::IsDefinition, _) => packed(DEFINITION),
        (DebugKind::Subprogram, Field::IsOptimized, _) => packed(OPTIMIZED),
        (DebugKind::LocalVariable, Field::Tag, _) if source.debug_int(node, Field::Arg) > 0 => TAG_ARG_VARIABLE,
        (DebugKind::LocalVariable, Field::Tag, _) => TAG_AUTO_VARIABLE,
        (DebugKind::BasicType, Field::Tag, 0) => TAG_BASE_TYPE,
        (DebugKind::DerivedType, Field::Tag, TAG_VARIABLE) => TAG_MEMBER,
        (DebugKind::DerivedType, Field::Tag, 0 | FIRST_NEWER_TAG..) => TAG_TYPEDEF,
        (DebugKind::CompositeType, Field::Tag, TAG_VARIANT_PART) => TAG_UNION,
        (DebugKind::Subrange, Field::Count, _) => count(source, node),
        // As DXC does for HLSL.
        (_, Field::Language, _) if !(1..=LAST_OLD_LANGUAGE).contains(&own) => LANGUAGE_C_PLUS_PLUS,
        (_, Field::EmissionKind, _) => own.min(LINE_TABLES_ONLY),
        (_, Field::Flags, _) => own & OLD_FLAGS,
        _ => own,
    }
}

impl Importer<'_> {
    /// The content of a debug node whose operands the walk has reached.
    pub(super) fn debug_node(
        &mut self,
        target: &mut Module,
        node: MetadataId,
        distinct: bool,
        kind: DebugKind,
    ) -> Option<Metadata> {
        let kind = old_kind(kind)?;
        let mut fields = SmallVec::<[_; 20]>::new();
        for spec in kind.fields().iter().filter(|spec| !spec.modern) {
            let value = match spec.syntax {
                Syntax::Text | Syntax::Node => self.reference(target, node, spec.field).map(FieldValue::Node),
                _ => Some(FieldValue::Int(number(self.source, node, kind, spec.field))),
            };
            fields.extend(value.map(|value| (spec.field, value)));
        }
        // A unit gets its subprograms later, which no shared node may.
        Some(target.debug_node(distinct || kind == DebugKind::CompileUnit, kind, fields))
    }

    /// The node that LLVM 3.7 has in a field.
    fn reference(&mut self, target: &mut Module, node: MetadataId, field: Field) -> Option<MetadataId> {
        let source = self.source;
        match field {
            Field::Function | Field::Variable => self.owners.get(&node).map(|&address| target.md_constant(address)),
            Field::Variables => {
                let retained = source.as_tuple(source.debug_ref(node, Field::RetainedNodes)?)?;
                let variables = retained
                    .iter()
                    .flatten()
                    .filter(|&&found| source.debug_kind(found) == Some(DebugKind::LocalVariable));
                let variables: Vec<_> =
                    variables.filter_map(|&variable| self.imported(target, variable)).map(Some).collect();
                Some(target.md_tuple(&variables))
            }
            _ => self.imported(target, source.debug_ref(node, field)?),
        }
    }

    /// Notes a unit or a subprogram that has been imported as `id`.
    pub(super) fn enlist(&mut self, node: MetadataId, id: Option<MetadataId>) {
        if self.source.debug_kind(node) == Some(DebugKind::CompileUnit) {
            self.units.push(node);
        } else if let Some(unit) = self.source.debug_ref(node, Field::Unit) {
            self.subprograms.entry(unit).or_default().push(id);
        }
    }

    /// Gives each unit that has been imported its subprograms, and lists the units in `!llvm.dbg.cu`.
    pub(crate) fn finish(mut self, target: &mut Module) {
        let mut units = Vec::new();
        for unit in std::mem::take(&mut self.units) {
            let Some(id) = self.imported(target, unit) else { continue };
            if let (Some(subprograms), Metadata::Debug { fields, .. }) = (self.subprograms.get(&unit), target[id]) {
                let others = target[fields].iter().filter(|found| found.field != Field::Subprograms);
                let mut fields: Vec<_> = others.map(|found| (found.field, found.value)).collect();
                fields.push((Field::Subprograms, FieldValue::Node(target.md_tuple(subprograms))));
                let content = target.debug_node(true, DebugKind::CompileUnit, fields);
                target.metadata.nodes.replace(id, content);
            }
            units.push(id);
        }
        if !units.is_empty() {
            target.add_named_metadata(UNITS, units);
        }
    }
}

/// `llvm.dbg.value` and `llvm.dbg.declare`, each declared when it is first called.
#[derive(Default)]
pub(crate) struct DebugFunctions([Option<FunctionId>; 2]);

impl DebugFunctions {
    /// The call that says what a variable holds or, if it `declares`, where it is. All ids are the target's.
    /// `value` wraps a value: see [`Metadata::Value`].
    pub(crate) fn call(
        &mut self,
        target: &mut Module,
        declares: bool,
        value: MetadataId,
        variable: MetadataId,
        expression: &Expression,
    ) -> Inst {
        let function = *self.0[usize::from(declares)].get_or_insert_with(|| declare(target, declares));
        let Header { address, ty: signature, .. } = target[function].header;
        let offset = (!declares).then(|| target.constants.intern(TypeId::I64, ConstKind::Int(0)).into());
        let described = [variable, expression.node(target)].map(Value::Metadata);
        let arguments = target.values.add([Value::Metadata(value)].into_iter().chain(offset).chain(described));
        let call = Call {
            callee: address.into(),
            signature,
            arguments,
            attributes: None,
            calling_convention: 0,
            convergence: None,
        };
        Inst::new(InstKind::Call(call), TypeId::VOID)
    }
}

fn declare(target: &mut Module, declares: bool) -> FunctionId {
    const NODE: TypeId = TypeId::METADATA;
    let (name, params): (_, &[_]) =
        if declares { ("llvm.dbg.declare", &[NODE; 3]) } else { ("llvm.dbg.value", &[NODE, TypeId::I64, NODE, NODE]) };
    let pure = target.attributes.sets.intern(&[AttributeKind::NoUnwind, AttributeKind::ReadNone].map(Attribute::Flag));
    let attributes = target.attributes.intern(pure, AttributeSet::EMPTY, &[]);
    let name = target.symbol(name);
    let ty = target.types.function(TypeId::VOID, params);
    target.add_function(name, ty, attributes)
}
