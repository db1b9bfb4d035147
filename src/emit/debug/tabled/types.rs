//! The nodes of the table's types.

use crate::arena::Arena;
use crate::emit::debug::unit::name;
use crate::llvm::DebugKind::{
    BasicType, CompositeType, DerivedType, Subrange, TemplateTypeParameter, TemplateValueParameter,
};
use crate::llvm::FieldValue::{Int, Node};
use crate::llvm::debug::dwarf;
use crate::llvm::{Field, FieldValue, MetadataId, Module};
use crate::shader::{Count, DebugTable, Encoding, SourceMember, SourceType, SourceTypeId, TypeForm};

type Nodes = Arena<SourceTypeId, MetadataId>;

pub(super) fn describe(module: &mut Module, table: &DebugTable) -> Nodes {
    let mut nodes = Nodes::default();
    for (id, ty) in table.types.iter() {
        let node = match &ty.form {
            &TypeForm::Number(encoding) => number(module, ty, encoding),
            &TypeForm::Alias(other) => {
                let fields = [
                    (Field::Tag, Int(dwarf::TAG_TYPEDEF)),
                    name(module, &ty.name),
                    (Field::BaseType, Node(nodes[other])),
                ];
                module.md_debug(false, DerivedType, fields)
            }
            TypeForm::Array { .. } => array(module, table, &nodes, id),
            TypeForm::Struct(members) => {
                let members = member_list(module, table, &nodes, members);
                composite(module, ty, dwarf::TAG_STRUCTURE_TYPE, &[members])
            }
            TypeForm::Components { members, element, counts } => {
                let members = member_list(module, table, &nodes, members);
                let parameters = template_parameters(module, nodes[*element], counts);
                composite(module, ty, dwarf::TAG_CLASS_TYPE, &[members, parameters])
            }
        };
        nodes.push(node);
    }
    nodes
}

fn extent(ty: &SourceType) -> [(Field, FieldValue); 2] {
    [(Field::Size, Int(ty.size.into())), (Field::Align, Int(ty.align.into()))]
}

fn number(module: &mut Module, ty: &SourceType, encoding: Encoding) -> MetadataId {
    let encoding = match encoding {
        Encoding::Boolean => dwarf::ENCODING_BOOLEAN,
        Encoding::Signed => dwarf::ENCODING_SIGNED,
        Encoding::Unsigned => dwarf::ENCODING_UNSIGNED,
        Encoding::Float => dwarf::ENCODING_FLOAT,
    };
    let fields = [(Field::Tag, Int(dwarf::TAG_BASE_TYPE)), name(module, &ty.name), (Field::Encoding, Int(encoding))];
    module.md_debug(false, BasicType, fields.into_iter().chain(extent(ty)))
}

fn composite(module: &mut Module, ty: &SourceType, tag: u64, parts: &[(Field, FieldValue)]) -> MetadataId {
    let fields = [(Field::Tag, Int(tag)), name(module, &ty.name)];
    module.md_debug(false, CompositeType, fields.into_iter().chain(extent(ty)).chain(parts.iter().copied()))
}

/// An array of arrays is one node with several ranges.
fn array(module: &mut Module, table: &DebugTable, nodes: &Nodes, id: SourceTypeId) -> MetadataId {
    let mut ranges = Vec::new();
    let mut innermost = id;
    while let TypeForm::Array { element, len } = table.types[innermost].form {
        ranges.push(Some(module.md_debug(false, Subrange, [(Field::Count, Int(len.into()))])));
        innermost = element;
    }
    let parts = [(Field::BaseType, Node(nodes[innermost])), (Field::Elements, Node(module.md_tuple(&ranges)))];
    composite(module, &table.types[id], dwarf::TAG_ARRAY_TYPE, &parts)
}

fn member_list(
    module: &mut Module,
    table: &DebugTable,
    nodes: &Nodes,
    members: &[SourceMember],
) -> (Field, FieldValue) {
    let member = |member: &SourceMember| {
        let tag = if member.name.is_some() { dwarf::TAG_MEMBER } else { dwarf::TAG_INHERITANCE };
        let fields = [
            (Field::Tag, Int(tag)),
            name(module, member.name.as_deref().unwrap_or_default()),
            (Field::BaseType, Node(nodes[member.ty])),
            (Field::Offset, Int(member.offset.into())),
        ];
        Some(module.md_debug(false, DerivedType, fields.into_iter().chain(extent(&table.types[member.ty]))))
    };
    let members: Vec<_> = members.iter().map(member).collect();
    (Field::Elements, Node(module.md_tuple(&members)))
}

/// Debuggers read the shape of a vector or a matrix from these.
fn template_parameters(module: &mut Module, element: MetadataId, counts: &[Count]) -> (Field, FieldValue) {
    let int = SourceType { name: "int".to_owned(), size: 32, align: 32, form: TypeForm::Number(Encoding::Signed) };
    let int = number(module, &int, Encoding::Signed);
    let fields = [name(module, "element"), (Field::Type, Node(element))];
    let mut parameters = vec![Some(module.md_debug(false, TemplateTypeParameter, fields))];
    for count in counts {
        let fields = [
            (Field::Tag, Int(dwarf::TAG_TEMPLATE_VALUE_PARAMETER)),
            name(module, count.name),
            (Field::Type, Node(int)),
            (Field::Value, Node(module.md_i32(count.value))),
        ];
        parameters.push(Some(module.md_debug(false, TemplateValueParameter, fields)));
    }
    (Field::TemplateParams, Node(module.md_tuple(&parameters)))
}
