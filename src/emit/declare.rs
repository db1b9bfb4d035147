//! Declares what the module shows to the outside: its types, its functions and the flags that the input brought.

use hashbrown::{HashMap, HashSet};

use super::spelling;
use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::Internal;
use crate::dxil::{Declarations, Denormals, Entry, HELPER_LANES_ATTRIBUTE, OpType, VALIDATOR_VERSION};
use crate::llvm::downgrade::Importer;
use crate::llvm::inlining::Origins;
use crate::llvm::{
    Attribute, AttributeKind, ConstKind, DataLayout, FunctionId, Linkage, Module, NamedStruct, StructBody, Type,
    TypeId, debug,
};
use crate::shader::{Kind, Live, OuterParameter, OuterType, OuterTypeId, Prototype, PrototypeId, Shader};

/// The input's module flags that the output does not repeat. Debug info brings its own.
const LEFT_OUT_FLAGS: &[&str] = &[VALIDATOR_VERSION, debug::FLAGS[0].0, debug::FLAGS[1].0];

/// The module's counterpart of each of the shader's outer types, and of the prototypes that are defined or called.
pub(super) struct Border {
    pub types: Arena<OuterTypeId, TypeId>,
    pub functions: HashMap<PrototypeId, FunctionId>,
}

impl Border {
    pub(super) fn declare(
        module: &mut Module,
        declarations: &mut Declarations,
        shader: &Shader,
        functions: &[Live],
    ) -> Self {
        let mut border = Self { types: Arena::default(), functions: HashMap::new() };
        shader.outer_types.items().iter().for_each(|ty| border.add_type(module, ty));
        let mut used: HashSet<_> = functions.iter().map(|function| function.header.prototype).collect();
        if used.len() < shader.prototypes.len() {
            let kinds = functions.iter().flat_map(|function| function.instructions().map(|value| function[value].kind));
            used.extend(kinds.filter_map(|kind| if let Kind::Call(callee) = kind { Some(callee) } else { None }));
        }
        for (id, prototype) in shader.prototypes.iter().filter(|(id, _)| used.contains(id)) {
            let function = border.add_function(module, declarations, prototype);
            border.functions.insert(id, function);
        }
        border
    }

    fn add_type(&mut self, module: &mut Module, ty: &OuterType) {
        let spelt = match *ty {
            OuterType::Scalar(scalar) => module[spelling::ty(scalar)],
            OuterType::Vector { element, len } => Type::Vector { element: spelling::ty(element), len },
            OuterType::Array { element, len } => Type::Array { element: self.types[element], len },
            OuterType::Struct { ref name, ref fields, is_packed } => {
                let fields: Vec<_> = fields.iter().map(|&field| self.types[field]).collect();
                let body = StructBody { fields: module.types.lists.intern(&fields), packed: is_packed };
                match name.as_ref().map(|name| module.symbol(name)) {
                    Some(name) => Type::Named(module.types.structs.push(NamedStruct { name, body: Some(body) })),
                    None => Type::Struct(body),
                }
            }
        };
        self.types.push(module.types.intern(spelt));
    }

    fn add_function(&self, module: &mut Module, declarations: &mut Declarations, prototype: &Prototype) -> FunctionId {
        let spelt = |parameter: &OuterParameter| match *parameter {
            OuterParameter::Value(ty) => self.types[ty],
            OuterParameter::Pointer(pointee) => module.types.pointer_to(self.types[pointee], 0),
            OuterParameter::Resource => {
                let handle = declarations.ty(module, OpType::Handle, TypeId::VOID);
                module.types.pointer_to(handle, 0)
            }
        };
        let parameters: Vec<_> = prototype.parameters.iter().map(spelt).collect();
        let result = prototype.result.map_or(TypeId::VOID, |result| self.types[result]);
        let ty = module.types.function(result, &parameters);
        let name = module.symbol(&prototype.name);
        let function = module.add_function(name, ty, None);
        if prototype.says_no_inline {
            add_attribute(module, function, Attribute::Flag(AttributeKind::NoInline));
        }
        if prototype.says_no_unwind {
            add_attribute(module, function, Attribute::Flag(AttributeKind::NoUnwind));
        }
        function
    }

    /// Gives each entry point its function, and a ray tracing one the sizes of what its parameters point to.
    pub(super) fn complete_entries(
        &self,
        module: &Module,
        shader: &Shader,
        functions: &[Live],
        entries: &mut [Entry],
    ) -> Result<()> {
        let has_payloads = entries.iter().any(|entry| entry.stage.is_ray_tracing());
        let layout = has_payloads.then(|| DataLayout::new(module)).transpose()?;
        let headers = functions.iter().map(|function| function.header);
        for (header, position) in headers.clone().zip(shader.entry_positions(headers)) {
            let Some(position) = position else { continue };
            let prototype = header.prototype;
            if let Some(users) = shader.patch_constant_functions.get(&prototype) {
                for &user in users {
                    entry_at(entries, user)?.tessellation.patch_constant_function = Some(self.functions[&prototype]);
                }
                continue;
            }
            let entry = entry_at(entries, position)?;
            entry.function = Some(self.functions[&prototype]);
            let sizes = [&mut entry.payload_size, &mut entry.attribute_size];
            for (size, parameter) in sizes.into_iter().zip(&shader.prototypes[prototype].parameters) {
                if let (Some(layout), &OuterParameter::Pointer(pointee)) = (&layout, parameter) {
                    let bytes = layout.size(self.types[pointee]).and_then(|bytes| bytes.try_into().ok());
                    *size = bytes.ok_or(Internal { what: "a payload has no size" })?;
                }
            }
        }
        Ok(())
    }

    /// Makes the shader's constructors internal, and lists them in `llvm.global_ctors`.
    pub(super) fn list_constructors(&self, module: &mut Module, shader: &Shader) {
        const PRIORITY: u32 = 65535;
        let mut records = Vec::new();
        for function in shader.constructors.iter().map(|prototype| self.functions[prototype]) {
            module.functions[function].header.linkage = Linkage::Internal;
            let data = module.types.pointer_to(TypeId::I8, 0);
            let parts = [
                module.constants.i32(PRIORITY),
                module[function].header.address,
                module.constants.intern(data, ConstKind::Zero),
            ];
            let fields = module.types.lists.intern(&parts.map(|part| module[part].ty));
            let element = module.types.intern(Type::Struct(StructBody { fields, packed: false }));
            records.push(module.aggregate(element, &parts));
        }
        let Some(&first) = records.first() else { return };
        let ty = module.types.intern(Type::Array { element: module[first].ty, len: records.len() as u64 });
        let name = module.symbol("llvm.global_ctors");
        let list = module.add_global(name, ty, 0);
        module.globals[list].header.linkage = Linkage::Appending;
        module.globals[list].initializer = Some(module.aggregate(ty, &records));
    }

    /// Copies the module flags of `input`. Those that name one of its entry points or exports name the new function.
    pub(super) fn carry_flags(
        &self,
        module: &mut Module,
        functions: &[Live],
        input: &Module,
        origins: &Origins,
    ) -> Result<()> {
        let mut importer = Importer::new(input);
        for header in functions.iter().map(|function| function.header) {
            let site = origins.site(header.origin).ok_or(Internal { what: "a function has no origin" })?;
            importer.map_global(&input[site.function].header, module[self.functions[&header.prototype]].header.address);
        }
        importer.module_flags(module, LEFT_OUT_FLAGS)
    }
}

fn entry_at(entries: &mut [Entry], position: usize) -> Result<&mut Entry> {
    Ok(entries.get_mut(position).ok_or(Internal { what: "a function lacks its entry point" })?)
}

pub(super) fn add_denormal_mode(module: &mut Module, function: FunctionId, mode: Denormals) {
    let attribute = Attribute::Text(module.symbol(Denormals::ATTRIBUTE), module.symbol(mode.name()));
    add_attribute(module, function, attribute);
}

pub(super) fn include_helper_lanes(module: &mut Module, function: FunctionId) {
    let attribute = Attribute::Text(module.symbol(HELPER_LANES_ATTRIBUTE), module.symbol(""));
    add_attribute(module, function, attribute);
}

fn add_attribute(module: &mut Module, function: FunctionId, attribute: Attribute) {
    let mut attributes = module.attributes.get(module[function].attributes);
    let mut set = module[attributes.function].to_vec();
    set.push(attribute);
    attributes.function = module.attributes.sets.intern(&set);
    module.functions[function].attributes = Some(module.attributes.interned.intern(attributes));
}
