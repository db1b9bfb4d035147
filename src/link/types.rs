//! Copies the inputs' types into the linked module, each on first demand.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{UnitId, Units};
use crate::arena::{Arena, List};
use crate::llvm::{Module, NamedStruct, StructBody, Symbol, Type, TypeId};

pub(super) struct Types<'a> {
    units: &'a Units<'a>,
    copies: Arena<UnitId, Arena<TypeId, Option<TypeId>>>,
    /// By their first name and their fields. Equal structs of two inputs are one.
    structs: HashMap<NamedStruct, TypeId>,
    names: HashSet<Symbol>,
    /// The pairs of types that are known to be alike.
    alike: HashSet<[TypeId; 2]>,
}

impl<'a> Types<'a> {
    pub(super) fn new(units: &'a Units) -> Self {
        let mut copies = Arena::with_capacity(units.len());
        for unit in units.items() {
            copies.push(Arena::filled(unit.module.types.interned.arena().len(), None));
        }
        Self { units, copies, structs: HashMap::new(), names: HashSet::new(), alike: HashSet::new() }
    }

    #[inline]
    pub(super) fn copy(&mut self, linked: &mut Module, unit: UnitId, ty: TypeId) -> TypeId {
        self.copies[unit][ty].unwrap_or_else(|| self.first_copy(linked, unit, ty))
    }

    fn first_copy(&mut self, linked: &mut Module, unit: UnitId, ty: TypeId) -> TypeId {
        let source = &self.units[unit].module;
        let copy = match source[ty] {
            Type::Pointer { pointee, space } => {
                Type::Pointer { pointee: pointee.map(|pointee| self.copy(linked, unit, pointee)), space }
            }
            Type::Vector { element, len } => Type::Vector { element: self.copy(linked, unit, element), len },
            Type::Array { element, len } => Type::Array { element: self.copy(linked, unit, element), len },
            Type::Struct(body) => Type::Struct(self.body(linked, unit, body)),
            Type::Named(id) => {
                let body = source[id].body.map(|body| self.body(linked, unit, body));
                let name = linked.symbol(&source[source[id].name]);
                let named = self.named(linked, NamedStruct { name, body });
                linked[named]
            }
            Type::Function { result, params, variadic } => {
                let params = self.list(linked, unit, params, Self::copy);
                Type::Function { result: self.copy(linked, unit, result), params, variadic }
            }
            plain => plain,
        };
        *self.copies[unit][ty].insert(linked.types.intern(copy))
    }

    fn list(
        &mut self,
        linked: &mut Module,
        unit: UnitId,
        types: List<TypeId>,
        copy: fn(&mut Self, &mut Module, UnitId, TypeId) -> TypeId,
    ) -> List<TypeId> {
        let types = &self.units[unit].module[types];
        let types: SmallVec<[_; 20]> = types.iter().map(|&ty| copy(self, linked, unit, ty)).collect();
        linked.types.lists.intern(&types)
    }

    fn body(&mut self, linked: &mut Module, unit: UnitId, body: StructBody) -> StructBody {
        StructBody { fields: self.list(linked, unit, body.fields, Self::field), ..body }
    }

    /// A pointer in a struct points to `i8`, as a handle's does. So no struct leads back to itself.
    fn field(&mut self, linked: &mut Module, unit: UnitId, ty: TypeId) -> TypeId {
        let copy = match self.units[unit].module[ty] {
            Type::Pointer { space, .. } => Type::Pointer { pointee: Some(TypeId::I8), space },
            Type::Vector { element, len } => Type::Vector { element: self.field(linked, unit, element), len },
            Type::Array { element, len } => Type::Array { element: self.field(linked, unit, element), len },
            _ => return self.copy(linked, unit, ty),
        };
        linked.types.intern(copy)
    }

    /// A struct whose name another has taken gets a number after it.
    fn named(&mut self, linked: &mut Module, wanted: NamedStruct) -> TypeId {
        *self.structs.entry(wanted).or_insert_with(|| {
            let mut name = wanted.name;
            while !name.is_empty() && !self.names.insert(name) {
                name = linked.symbol([&linked[name], format!(".{}", self.names.len()).as_bytes()].concat());
            }
            let id = linked.types.structs.push(NamedStruct { name, ..wanted });
            linked.types.intern(Type::Named(id))
        })
    }

    /// Whether two types of the linked module differ at most in the names of structs, which each producer chooses.
    pub(super) fn are_alike(&mut self, linked: &Module, a: TypeId, b: TypeId) -> bool {
        if a == b || self.alike.contains(&[a, b]) {
            return true;
        }
        let mut all = |a: &[TypeId], b: &[TypeId]| {
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.are_alike(linked, a, b))
        };
        let are_alike = match (linked[a], linked[b]) {
            (Type::Pointer { pointee: a, space }, Type::Pointer { pointee: b, space: other }) => {
                space == other && all(a.as_slice(), b.as_slice())
            }
            (Type::Array { element: a, len }, Type::Array { element: b, len: other }) => {
                len == other && all(&[a], &[b])
            }
            (Type::Function { result: a, params, .. }, Type::Function { result: b, params: others, .. }) => {
                all(&[a], &[b]) && all(&linked[params], &linked[others])
            }
            _ => linked
                .types
                .body(a)
                .zip(linked.types.body(b))
                .is_some_and(|(a, b)| a.packed == b.packed && all(&linked[a.fields], &linked[b.fields])),
        };
        self.alike.extend(are_alike.then_some([a, b]));
        are_alike
    }
}
