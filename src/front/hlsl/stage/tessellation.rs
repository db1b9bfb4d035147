//! Patches, the two functions of a hull shader, and the intrinsics for tessellation factors.

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadDeclaration, BadFlow, Raise};
use crate::dxil::limits::CONTROL_POINTS;
use crate::dxil::{Entry, Op, SigPoint, SignatureKind, Signatures, Tessellation};
use crate::front::common::stage;
use crate::front::common::stage::tessellation::{Factor, Reduction, inside_factors};
use crate::front::hlsl::intrinsic::Operands;
use crate::front::hlsl::layout::Layout;
use crate::front::hlsl::library::function_symbol;
use crate::front::hlsl::place::{Owner, Place};
use crate::front::hlsl::signature::{Interface, Passage};
use crate::front::hlsl::{Translator, Walk, malformed, origin_of, unsupported};
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::*;
use crate::shader::{Header, PrototypeId, Value, Values};
use crate::target::Stage;

/// A hull shader runs one function for each control point, and then one for the patch.
#[derive(Clone, Copy)]
pub(super) struct Phases {
    control_points: FunctionId,
    patch_constants: FunctionId,
}

/// A patch constant function that has been built. Later hull shaders share it if they would give it the same.
pub(in crate::front::hlsl) struct PatchFunction {
    function: FunctionId,
    given: (Tessellation, Signatures),
    /// With the patch constants.
    signatures: Signatures,
    prototype: PrototypeId,
}

pub(super) fn build_hull(translator: &mut Translator, id: FunctionId, header: Header, entry: &mut Entry) -> Result<()> {
    let tree = translator.checked.tree;
    let second =
        tree[id].patch_constant_function().ok_or_else(|| malformed("a hull shader without its second function"))?;
    let phases = Phases { control_points: id, patch_constants: second };
    let build = |translator: &mut Translator, entry: &mut Entry, function, header, is_second| {
        translator.build(function, header, |walk| {
            walk.staged.hull = Some(phases);
            walk.staged.partitioning = entry.tessellation.partitioning;
            walk.entry_point(entry, is_second)
        })
    };
    build(translator, entry, id, header, false)?;

    let function = &tree[second];
    let name = translator.checked.symbols.text(function.name);
    if function.parameters.iter().any(|id| tree[id].modifiers.direction() == Direction::InOut) {
        let cause = "a patch constant function has no `inout` parameters";
        return Err(BadDeclaration { name: name.to_owned(), cause }.at(function.at));
    }
    tree.types.refuse_long_vectors(function.result, "a patch constant", function.at)?;
    for parameter in function.parameters.iter().map(|id| &tree[id]) {
        tree.types.refuse_long_vectors(parameter.ty, "a patch constant function's parameter", parameter.at)?;
    }

    let tessellation = Tessellation { output_primitive: Default::default(), max_factor: 0.0, ..entry.tessellation };
    let given = (tessellation, entry.signatures.clone());
    let earlier = translator.patch_functions.iter().filter(|built| built.function == second);
    if let Some(shared) = earlier.clone().find(|built| built.given == given) {
        entry.signatures = shared.signatures.clone();
        translator.translation.use_patch_constant_function(shared.prototype);
        return Ok(());
    }
    let symbol = match translator.translation.program.is_library() && earlier.count() == 0 {
        true => function_symbol(translator.checked, second)?,
        // No source can have this name.
        false => format!("{}.{name}", entry.name),
    };
    let own = translator.translation.add_patch_constant_function(&symbol, origin_of(function.at));
    build(translator, entry, second, Header { floats: header.floats, ..own }, true)?;
    let signatures = entry.signatures.clone();
    translator.patch_functions.push(PatchFunction { function: second, given, signatures, prototype: own.prototype });
    Ok(())
}

impl Walk<'_, '_> {
    /// Neither function of a hull shader may call the other.
    pub(in crate::front::hlsl) fn refuse_other_phase(&self, callee: FunctionId) -> Result<()> {
        match self.staged.hull {
            Some(phases)
                if callee != self.source.entry && [phases.control_points, phases.patch_constants].contains(&callee) =>
            {
                let cause = "a hull shader and its patch constant function cannot call each other";
                Err(BadFlow { cause }.at(self.tree[phases.control_points].at))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn patch(
        &mut self,
        parameter: &Variable,
        patch: Object,
        interface: &mut Interface,
        tessellation: &mut Tessellation,
    ) -> Result<Place> {
        let is_hull = self.b.function().header.stage == Stage::Hull;
        let all = self.tree[self.source.entry].parameters.iter().map(|id| &self.tree[id]);
        let mut rivals = all.filter_map(|other| Some((other, self.types.object(other.ty)?.kind)));
        let first = rivals.find(|&(_, kind)| kind == patch.kind || !is_hull && kind.is_patch());
        if first.is_some_and(|(first, _)| !std::ptr::eq(first, parameter)) {
            return Err(self.bad_parameters(parameter, "it takes the same patch twice"));
        }
        if self.staged.hull.is_some_and(|phases| phases.patch_constants == self.source.entry) {
            return self.known_patch(parameter, patch, interface, tessellation);
        }
        let point = match patch.kind {
            _ if patch.number > CONTROL_POINTS => Err("a patch has at most 32 control points"),
            _ if !is_hull => Ok(SigPoint::DomainIn),
            ObjectKind::InputPatch => Ok(SigPoint::HullIn),
            _ => Err("only the patch constant function can read the control points that a hull shader gives"),
        };
        let point = point.map_err(|cause| self.bad_parameter(parameter, cause))?;
        tessellation.input_control_points = patch.number;
        let pointer = self.vertices(parameter, interface, Passage::new(point, SignatureKind::Input, Op::LoadInput))?;
        Ok(self.hold(&[pointer]))
    }

    /// A patch of a patch constant function, whose elements the hull shader has declared.
    fn known_patch(
        &mut self,
        parameter: &Variable,
        patch: Object,
        interface: &mut Interface,
        tessellation: &Tessellation,
    ) -> Result<Place> {
        let (passage, count) = match patch.kind {
            ObjectKind::InputPatch => {
                (Passage::new(SigPoint::HullIn, SignatureKind::Input, Op::LoadInput), tessellation.input_control_points)
            }
            _ => {
                let passage = Passage::new(SigPoint::HullOut, SignatureKind::Output, Op::LoadOutputControlPoint);
                (passage, tessellation.output_control_points)
            }
        };
        if ![0, count].contains(&patch.number) {
            return Err(self.bad_parameter(parameter, "the hull shader has another number of control points"));
        }
        let ty = self.vertex_type(parameter.ty)?;
        let ports = interface.find_vertex(passage, ty, parameter.into())?;
        let variable = self.signature_variable(passage.op, ty, &ports)?;
        let pointer = stage::variable(&mut self.b, variable);
        Ok(self.hold(&[pointer]))
    }

    /// `patch[index]`. An export is given its patch as an array.
    pub(in crate::front::hlsl) fn control_point(&mut self, pointer: Value, patch: Object, index: Value) -> Place {
        let is_array = self.b.function().header.stage == Stage::Library;
        let layout = if is_array { Layout::Outer } else { Layout::Texel };
        let stride = self.layouts.of(patch.element, layout, !is_array).size;
        let pointer = self.b.subscript(pointer, index, stride, Some(patch.number));
        Place::Memory(self.memory(pointer, patch.element, layout, !is_array, Owner::Nobody))
    }

    /// Gives whether the intrinsic is one of the `Process…TessFactors`.
    pub(in crate::front::hlsl) fn process_factors(
        &mut self,
        intrinsic: Intrinsic,
        operands: &Operands,
    ) -> Result<bool> {
        use Intrinsic::*;
        let reduction = match intrinsic {
            TriFactorsAvg | QuadFactorsAvg | Quad2dFactorsAvg => Some(Reduction::Average),
            TriFactorsMax | QuadFactorsMax | Quad2dFactorsMax => Some(Reduction::Greatest),
            TriFactorsMin | QuadFactorsMin | Quad2dFactorsMin => Some(Reduction::Least),
            IsolineFactors => None,
            _ => return Ok(false),
        };
        if self.staged.hull.is_none() {
            return Err(unsupported(format!("`{}` outside a hull shader", intrinsic.name())));
        }
        let partitioning = self.staged.partitioning;
        let [first, second] = [&operands.values[0], &operands.values[1]];
        let mut rounded = |wishes: &Values| -> Values {
            wishes.iter().map(|&wish| Factor::new(&mut self.b, wish, partitioning).rounded).collect()
        };
        let mut outputs = vec![rounded(first)];
        match reduction {
            None => outputs.push(rounded(second)),
            Some(reduction) => {
                let inside = inside_factors(&mut self.b, first, second, reduction, partitioning);
                // A quad has two even where one scale serves both.
                let inside = inside.iter().cycle().take(first.len() / 2);
                outputs.push(inside.clone().map(|factor| factor.rounded).collect());
                outputs.push(inside.map(|factor| factor.unrounded).collect());
            }
        }
        (2..).zip(&outputs).try_for_each(|(position, values)| self.give(operands, position, values))?;
        Ok(true)
    }
}
