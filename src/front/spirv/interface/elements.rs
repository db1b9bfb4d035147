//! The elements of the signatures: one for each location, and one for each system value.

use smallvec::smallvec;

use super::places::{Key, Places};
use super::{Port, Role};
use crate::diagnostic::Result;
use crate::diagnostic::table::SignatureFull;
use crate::dxil::limits::{SIGNATURE_ROWS, STREAMS};
use crate::dxil::{
    ComponentType, InterpolationMode, SemanticKind, SignatureElement, SignatureKind, Signatures, TessellatorDomain,
};
use crate::front::common::bindings::Linking;
use crate::front::common::stage::{self, Sampling};
use crate::front::spirv::context::Context;
use crate::front::spirv::modes::Modes;
use crate::front::spirv::{invalid, wrong_type};
use crate::options::Bindings;
use crate::shader::Ty;
use crate::spirv::Flags;
use crate::spirv::grammar::BuiltIn;
use crate::target::Stage;

/// The order of the elements, which is that of naga's HLSL: locations, and then these, and then the rest.
const ORDER: [SemanticKind; 14] = {
    use SemanticKind::*;
    [
        TessFactor,
        InsideTessFactor,
        Arbitrary,
        Target,
        Position,
        ClipDistance,
        CullDistance,
        Depth,
        DepthGreaterEqual,
        DepthLessEqual,
        IsFrontFace,
        PrimitiveId,
        Barycentrics,
        SampleIndex,
    ]
};

/// Where a port lies in its signature.
#[derive(Clone, Copy)]
pub(in crate::front::spirv) struct Spot {
    pub element: u32,
    pub row: u32,
    pub column: u32,
}

#[derive(Clone, Default)]
pub(in crate::front::spirv) struct Elements {
    /// By [`SignatureKind`].
    lists: [Vec<(Key, SignatureElement)>; 3],
    places: Places,
    /// Whether a fragment shader runs for each sample.
    pub is_per_sample: bool,
}

impl Elements {
    pub(super) fn new(cx: &Context, ports: &[Port], modes: &Modes) -> Result<Self> {
        let options = cx.job.options;
        let asks_for_samples = |port: &Port| {
            port.flags.contains(Flags::SAMPLE)
                || matches!(port.built_in(), Some(BuiltIn::SampleId | BuiltIn::SamplePosition))
        };
        let places = Places {
            stage: Some(cx.stage),
            factors: match modes.domain {
                Some(TessellatorDomain::Quad) => [4, 2],
                Some(TessellatorDomain::Tri) => [3, 1],
                _ => [2, 0],
            },
            // Conservative depth needs a position at the centroid, which would change the result when multisampling.
            depth: modes.conservative_depth.filter(|_| !options.multisampled).unwrap_or(SemanticKind::Depth),
        };
        let mut elements = Self {
            lists: Default::default(),
            places,
            is_per_sample: cx.stage == Stage::Pixel
                && (options.pipeline.sample_shading || ports.iter().any(|port| port.is_used && asks_for_samples(port))),
        };
        elements.add_implied(cx)?;
        for port in ports {
            if elements.is_wanted(cx, port) {
                elements.add(cx, port)?;
            }
        }
        if options.bindings == Bindings::Godot && elements.has(SignatureKind::Input, SemanticKind::IsFrontFace) {
            // Without it, Microsoft's runtime fails under view instancing.
            elements.add_position(cx)?;
        }
        // A vertex shader's inputs stay as they are declared.
        for list in elements.lists.iter_mut().skip((cx.stage == Stage::Vertex).into()) {
            let rank = |semantic| ORDER.iter().position(|&listed| listed == semantic).unwrap_or(ORDER.len());
            list.sort_by_key(|(key, _)| (key.stream, rank(key.semantic), key.semantic, key.index));
        }
        if cx.job.conventions.linking == Linking::ByLocation {
            elements.join_rows(ports);
        }
        // Both stages of tessellation must have the same signatures.
        if let Some(control) = cx.job.giver().filter(|_| cx.stage == Stage::Domain) {
            elements.follow_control(&control.elements);
        }
        Ok(elements)
    }

    /// The factors stay, since the control shader need not know the domain.
    fn follow_control(&mut self, control: &Self) {
        let is_factor = |key: &Key| matches!(key.semantic, SemanticKind::TessFactor | SemanticKind::InsideTessFactor);
        let [inputs, _, patch] = &mut self.lists;
        let [_, control_points, its_patch] = &control.lists;
        inputs.clone_from(control_points);
        patch.retain(|(key, _)| is_factor(key));
        patch.extend(its_patch.iter().filter(|(key, _)| !is_factor(key)).cloned());
    }

    /// Makes one element of the locations of an array or a matrix, as DXC does, so that a computed index can pick a row.
    fn join_rows(&mut self, ports: &[Port]) {
        for (signature, list) in SignatureKind::ALL.iter().zip(&mut self.lists) {
            let is_later_row = |key: &Key| {
                let is_its = |port: &&Port| {
                    port.signature == *signature && self.places.of(port).is_some_and(|(own, ..)| own == *key)
                };
                key.semantic == SemanticKind::Arbitrary && ports.iter().filter(is_its).all(|port| port.is_later_row)
            };
            list.dedup_by(|(key, later), (first_key, first)| {
                let is_alike = (later.columns, later.component, later.interpolation)
                    == (first.columns, first.component, first.interpolation);
                let is_next = key.index < SIGNATURE_ROWS - 1 && key.index == first_key.index.wrapping_add(first.rows);
                let joins = is_alike && is_next && *key == Key { index: key.index, ..*first_key } && is_later_row(key);
                first.rows += u32::from(joins);
                joins
            });
        }
    }

    /// The elements that a stage has whatever its variables are.
    fn add_implied(&mut self, cx: &Context) -> Result<()> {
        if matches!(cx.stage, Stage::Hull | Stage::Domain) {
            for built_in in [BuiltIn::TessLevelOuter, BuiltIn::TessLevelInner] {
                self.add(cx, &implied(SignatureKind::Patch, built_in, Ty::F32))?;
            }
        }
        if cx.stage == Stage::Pixel && cx.job.options.pipeline.sample_shading {
            self.add(cx, &implied(SignatureKind::Input, BuiltIn::SampleId, Ty::I32))?;
        }
        Ok(())
    }

    /// Makes sure that a fragment shader has its position, and gives the port of its x.
    pub(super) fn add_position(&mut self, cx: &Context) -> Result<Port> {
        let port = implied(SignatureKind::Input, BuiltIn::FragCoord, Ty::F32);
        self.add(cx, &port).map(|()| port)
    }

    pub(in crate::front::spirv) fn has(&self, signature: SignatureKind, semantic: SemanticKind) -> bool {
        self.lists[signature as usize].iter().any(|(key, _)| key.semantic == semantic)
    }

    /// An input that nothing reads is left out where that cannot move the others, so that the stage before need not give it.
    fn is_wanted(&self, cx: &Context, port: &Port) -> bool {
        use SemanticKind::*;
        let Some((key, ..)) = self.places.of(port) else { return false };
        let is_location = matches!(port.role, Role::Location { .. });
        let is_in =
            |list: &[(Key, SignatureElement)]| list.iter().any(|(other, element)| other.row_of(element, key).is_some());
        if port.signature == SignatureKind::Input || port.signature == SignatureKind::Patch && cx.stage == Stage::Domain
        {
            let keeps_all = cx.job.conventions.linking != Linking::ByLocation || cx.stage == Stage::Domain;
            let is_passed_on = matches!(
                key.semantic,
                Arbitrary | ClipDistance | CullDistance | RenderTargetArrayIndex | ViewportArrayIndex
            ) || key.semantic == Position && cx.stage != Stage::Pixel;
            let previous = cx.job.giver().filter(|_| is_passed_on);
            return (port.is_used || keeps_all && (is_location || matches!(cx.stage, Stage::Vertex | Stage::Pixel)))
                && previous.is_none_or(|previous| previous.elements.lists[1..].iter().any(|list| is_in(list)));
        }
        let next = cx.job.next.as_ref().filter(|_| cx.stage != Stage::Hull);
        if is_location {
            next.is_none_or(|next| is_in(&next.elements.lists[SignatureKind::Input as usize]))
        } else {
            port.is_used
        }
    }

    pub(super) fn cell(&self, port: &Port) -> Option<Spot> {
        let (key, row, column) = self.places.of(port).filter(|_| port.is_used || port.built_in().is_none())?;
        let held = if port.ty.bits() == 64 { Ty::I32 } else { port.ty };
        let find = |(position, (own, element)): (u32, &(Key, SignatureElement))| {
            let has_type = port.built_in().is_some() || Ty::of_component(element.component) == Some(held);
            let further = own.row_of(element, key).filter(|_| own.stream == key.stream && has_type)?;
            (column < element.columns.into()).then_some(Spot { element: position, row: row + further, column })
        };
        (0..).zip(&self.lists[port.signature as usize]).find_map(find)
    }

    fn add(&mut self, cx: &Context, port: &Port) -> Result<()> {
        let Some((key, _, column)) = self.places.of(port) else { return Ok(()) };
        let columns = match key.semantic {
            SemanticKind::Position => 4,
            SemanticKind::Barycentrics => 3,
            _ => column as u8 + if port.ty.bits() == 64 { 2 } else { 1 },
        };
        let component = match port.ty {
            _ if key.semantic == SemanticKind::SampleIndex => ComponentType::U32,
            ty => stage::component(ty, port.is_signed).unwrap_or(ComponentType::U32),
        };
        if let Some((_, element)) = self.lists[port.signature as usize].iter_mut().find(|(other, _)| *other == key) {
            element.columns = element.columns.max(columns);
            element.source.is_whole &= element.source.origin == port.source.origin;
            return if Ty::of_component(element.component) == Ty::of_component(component) {
                Ok(())
            } else {
                Err(wrong_type())
            };
        }
        let name =
            if key.semantic == SemanticKind::Arbitrary { &cx.job.conventions.semantic } else { key.semantic.name() };
        if self.lists[port.signature as usize].len() >= 2 * STREAMS * SIGNATURE_ROWS as usize {
            return Err(SignatureFull { semantic: name.to_owned(), place: "a signature" }.into());
        }
        if key.stream as usize >= STREAMS {
            return Err(invalid("Direct3D has four streams"));
        }
        let rows = match key.semantic {
            SemanticKind::TessFactor => self.places.factors[0],
            SemanticKind::InsideTessFactor => self.places.factors[1],
            _ => 1,
        };
        let interpolation = self.interpolation(cx, port, key.semantic);
        let name = name.to_owned();
        let indices = smallvec![key.index];
        let element = SignatureElement {
            name,
            indices,
            component,
            interpolation,
            rows,
            columns,
            stream: key.stream,
            source: port.source,
            ..Default::default()
        };
        element.check_exact_type(cx.b.shader.target.model)?;
        self.lists[port.signature as usize].push((key, element));
        Ok(())
    }

    fn interpolation(&self, cx: &Context, port: &Port, semantic: SemanticKind) -> InterpolationMode {
        let is_fragment_input = cx.stage == Stage::Pixel && port.signature == SignatureKind::Input;
        let is_position = is_fragment_input && semantic == SemanticKind::Position;
        let is_forced = is_fragment_input && cx.job.options.pipeline.sample_shading;
        let sampling = if port.flags.contains(Flags::SAMPLE) || is_forced || is_position && self.is_per_sample {
            Sampling::Sample
        } else if port.flags.contains(Flags::CENTROID) || is_position && self.places.depth != SemanticKind::Depth {
            Sampling::Centroid
        } else {
            Sampling::Centre
        };
        let has_perspective =
            !port.flags.contains(Flags::NO_PERSPECTIVE) && port.built_in() != Some(BuiltIn::BaryCoordNoPerspKHR);
        let is_flat = port.flags.intersects(Flags::FLAT | Flags::PER_PRIMITIVE | Flags::PER_VERTEX);
        if is_flat && semantic == SemanticKind::Arbitrary {
            InterpolationMode::Constant
        } else {
            stage::interpolation(has_perspective, sampling)
        }
    }

    /// A bit for each stream that has outputs, or else for the first.
    pub(in crate::front::spirv) fn streams(&self) -> u32 {
        self.lists[SignatureKind::Output as usize].iter().fold(0, |mask, (key, _)| mask | 1 << key.stream).max(1)
    }

    pub(in crate::front::spirv) fn into_signatures(self) -> Signatures {
        let [input, output, patch] = self.lists.map(|list| list.into_iter().map(|(_, element)| element).collect());
        Signatures { input, output, patch }
    }

    /// The element of the outer and of the inner tessellation factors, each with its number of rows.
    pub(in crate::front::spirv) fn factor_rows(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        (0..).zip(self.places.factors)
    }
}

/// The first scalar of a built-in that no variable need declare.
pub(super) fn implied(signature: SignatureKind, built_in: BuiltIn, ty: Ty) -> Port {
    let role = Role::BuiltIn { built_in, index: 0 };
    Port {
        role,
        offset: 0,
        ty,
        is_signed: false,
        flags: Flags::empty(),
        stream: 0,
        is_later_row: false,
        signature,
        is_used: true,
        source: Default::default(),
    }
}
