//! Finds the functions that are meant as entry points, and their stages. HLSL does not have to mark either.
//!
//! | A global function with | Is a shader of the stage |
//! | --- | --- |
//! | `[shader]`, or an attribute that only one stage takes | that one |
//! | `[numthreads]` | mesh with `[outputtopology]`, amplification if it reaches `DispatchMesh`, and else compute |
//! | a semantic on all its inputs and outputs | pixel if it gives a pixel's colour or depth, or only takes; else vertex |
//! | the name `main` | unknown |
//!
//! A helper may take and give the same structs as a shader. So one that has its semantics only from structs counts only
//! if nothing calls it, or if it has a name such as `VSMain`.

use hashbrown::{HashMap, HashSet};

use super::Parser;
use crate::dxil::SemanticKind;
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::preprocess::Unit;
use crate::hlsl::tree::*;
use crate::hlsl::{Messages, Symbols};
use crate::options::Options;
use crate::source_info::SourceEntryPoint;
use crate::target::Stage;

/// `None` if the source has errors.
pub(crate) fn entry_points(
    unit: &mut Unit,
    options: &Options,
    messages: &mut Messages,
) -> Option<Vec<SourceEntryPoint>> {
    let mut parser = Parser::after_declarations(unit, options)?;
    let mut semantics = Semantics::default();
    let candidates: Vec<_> = (parser.defined.iter())
        .filter_map(|&function| Candidate::of(function, &parser.check.tree, parser.check.symbols, &mut semantics))
        .collect();
    parser.check.wanted.extend(candidates.iter().map(|candidate| candidate.function));
    parser.check.wanted.reverse();
    let calls = Calls::read(&mut parser);

    let is_meant = |candidate: &&Candidate| candidate.is_explicit || !calls.callers.contains_key(&candidate.function);
    let describe = |&Candidate { function, stage, .. }: &Candidate| {
        let amplifies = stage == Some(Stage::Compute) && calls.mesh_dispatchers.contains(&function);
        let name = parser.check.text(parser.check.tree[function].name);
        SourceEntryPoint { name, stage: if amplifies { Some(Stage::Amplification) } else { stage } }
    };
    let found = candidates.iter().filter(is_meant).map(describe).collect();
    let is_sound = !parser.reports.has_errors();
    parser.reports.pass_on(messages);
    is_sound.then_some(found)
}

/// A function that is an entry point, as far as its declaration tells.
struct Candidate {
    function: FunctionId,
    stage: Option<Stage>,
    /// Whether it has an attribute, a semantic of its own, or `main` in its name.
    is_explicit: bool,
}

impl Candidate {
    fn of(id: FunctionId, tree: &Tree, symbols: &Symbols, semantics: &mut Semantics) -> Option<Self> {
        let function = &tree[id];
        let candidate = |stage, is_explicit| Some(Self { function: id, stage, is_explicit });
        // Only a library offers the functions of a namespace.
        if !matches!(function.parent, Parent::Global) && !function.is_marked_as_shader() {
            return None;
        }
        if let Some(stage) = stage_by_attributes(function) {
            return candidate(Some(stage), true);
        }
        let mut inputs = Marks::default();
        let mut outputs = semantics.of(function.result, function.semantic, tree, symbols);
        let name = symbols.text(function.name);
        let is_main = name == "main";
        let mut is_explicit =
            name.starts_with("main") || name.contains("Main") || name.ends_with("_main") || function.semantic.is_some();
        for parameter in function.parameters.iter().map(|id| &tree[id]) {
            let side = if parameter.modifiers.contains(Modifiers::OUT) { &mut outputs } else { &mut inputs };
            *side |= semantics.of(parameter.ty, parameter.semantic, tree, symbols);
            is_explicit |= parameter.semantic.is_some();
        }
        let all = inputs | outputs;
        let stage = match () {
            () if all.is_empty() || all.intersects(Marks::MISSING | Marks::NEITHER_STAGE) => None,
            () if all.contains(Marks::PIXEL) => Some(Stage::Pixel),
            () if all.contains(Marks::VERTEX) || !outputs.is_empty() => Some(Stage::Vertex),
            () => Some(Stage::Pixel),
        };
        if stage.is_some() || is_main { candidate(stage, is_explicit) } else { None }
    }
}

fn stage_by_attributes(function: &Function) -> Option<Stage> {
    let meanings = || function.attributes.iter().map(|attribute| &attribute.meaning);
    let said =
        meanings().find_map(|it| if let EntryAttribute::Stage(name) = it { Stage::from_name(name) } else { None });
    let has_threads = meanings().any(|it| matches!(it, EntryAttribute::Threads(_)));
    let has_topology = meanings().any(|it| matches!(it, EntryAttribute::Staged(StageAttribute::OutputTopology(_))));
    let with_groups = has_threads.then_some(if has_topology { Stage::Mesh } else { Stage::Compute });
    said.or(function.implied_stage()).or(with_groups)
}

bitflags::bitflags! {
    /// What the semantics of some values say.
    #[derive(Clone, Copy, Default)]
    struct Marks: u8 {
        /// A value has none.
        const MISSING = 1;
        const VERTEX = 1 << 1;
        const PIXEL = 1 << 2;
        const EITHER_STAGE = 1 << 3;
        /// As in a patch constant function, or the helper of a compute shader.
        const NEITHER_STAGE = 1 << 4;
    }
}

#[derive(Default)]
struct Semantics {
    of_structs: HashMap<TypeId, Marks>,
}

impl Semantics {
    /// It recurses no deeper than types nest, which has a limit.
    fn of(&mut self, ty: TypeId, semantic: Option<Semantic>, tree: &Tree, symbols: &Symbols) -> Marks {
        if let Some(semantic) = semantic {
            return marks_of(symbols.text(semantic.name));
        }
        let ty = tree.types.innermost(ty);
        if tree.types.as_struct(ty).is_none() {
            return if ty == TypeId::VOID { Marks::empty() } else { Marks::MISSING };
        }
        if let Some(&known) = self.of_structs.get(&ty) {
            return known;
        }
        let marks =
            tree.types.fields(ty).iter().map(|field| self.of(field.ty, field.semantic, tree, symbols)).collect();
        self.of_structs.insert(ty, marks);
        marks
    }
}

fn marks_of(semantic: &str) -> Marks {
    use SemanticKind::*;
    match SemanticKind::of_name(semantic.trim_end_matches(|letter: char| letter.is_ascii_digit())) {
        VertexId | StartVertexLocation | StartInstanceLocation => Marks::VERTEX,
        Target | Depth | DepthLessEqual | DepthGreaterEqual | StencilRef | Coverage | InnerCoverage => Marks::PIXEL,
        TessFactor | InsideTessFactor | DomainLocation | OutputControlPointId | GsInstanceId | DispatchThreadId
        | GroupId | GroupIndex | GroupThreadId => Marks::NEITHER_STAGE,
        _ => Marks::EITHER_STAGE,
    }
}

#[derive(Default)]
struct Calls {
    callers: HashMap<FunctionId, Vec<FunctionId>>,
    /// The functions that reach `DispatchMesh`.
    mesh_dispatchers: HashSet<FunctionId>,
}

impl Calls {
    /// Reads the bodies that are wanted.
    fn read(parser: &mut Parser) -> Self {
        let mut calls = Self::default();
        let mut dispatchers = Vec::new();
        let mut seen = parser.check.tree.expressions.len();
        while let Some(caller) = parser.next_body() {
            let expressions = parser.check.tree.expressions.items();
            for expression in expressions.iter().skip(seen) {
                match expression.kind {
                    ExprKind::Call { function, .. } => calls.callers.entry(function).or_default().push(caller),
                    ExprKind::Intrinsic { intrinsic: Intrinsic::DispatchMesh, .. } => dispatchers.push(caller),
                    _ => {}
                }
            }
            seen = expressions.len();
        }
        while let Some(function) = dispatchers.pop() {
            if calls.mesh_dispatchers.insert(function) {
                dispatchers.extend(calls.callers.get(&function).into_iter().flatten());
            }
        }
        calls
    }
}
