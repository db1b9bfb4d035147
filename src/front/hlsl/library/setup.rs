//! Which static variables an entry point of a library must set up.
//!
//! If each set up all of them, a library would take time in the square of its size. So an entry point leaves out those
//! that it cannot reach, unless their initialisers may have an effect.

use hashbrown::{HashMap, HashSet};

use crate::hlsl::builtin::Operand;
use crate::hlsl::tree::*;

/// Fewer cost less to set up than to search for.
pub(in crate::front::hlsl) const LEAST_SEARCHED: usize = 32;

pub(in crate::front::hlsl) struct Setup {
    /// The order of the variables that need setting up.
    positions: HashMap<VariableId, usize>,
    /// Those that every entry point sets up.
    always: Vec<VariableId>,
}

impl Setup {
    pub(in crate::front::hlsl) fn new(tree: &Tree, all: &[VariableId], is_shared: impl Fn(VariableId) -> bool) -> Self {
        let is_wanted = |&id: &VariableId| {
            let is_static = tree[id].storage == Storage::Static;
            !is_static
                || is_shared(id)
                || reach(tree, tree[id].initialiser.map(Node::Expr), false).any(|it| it.acts(tree))
        };
        let positions = all.iter().copied().zip(0..).collect();
        Self { positions, always: all.iter().copied().filter(is_wanted).collect() }
    }

    /// In the order of their declarations.
    pub(in crate::front::hlsl) fn needed_by(&self, tree: &Tree, entry: FunctionId) -> Vec<VariableId> {
        let roots = self.always.iter().copied().map(Node::Variable).chain([Node::Function(entry)]);
        let position = |node| if let Node::Variable(id) = node { Some((*self.positions.get(&id)?, id)) } else { None };
        let mut needed: Vec<_> = reach(tree, roots, true).filter_map(position).collect();
        needed.sort_unstable_by_key(|&(position, _)| position);
        needed.into_iter().map(|(_, id)| id).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Expr(ExprId),
    Stmt(StmtId),
    Function(FunctionId),
    Variable(VariableId),
}

/// The roots and all that they lead to, each once. Only with `enters_statics` does a static global lead to its initialiser.
fn reach(tree: &Tree, roots: impl IntoIterator<Item = Node>, enters_statics: bool) -> impl Iterator<Item = Node> {
    let mut pending: Vec<_> = roots.into_iter().collect();
    let mut seen = HashSet::new();
    std::iter::from_fn(move || {
        let node = std::iter::from_fn(|| pending.pop()).find(|&node| seen.insert(node))?;
        match node {
            Node::Expr(id) => add_operands(tree, tree[id].kind, &mut pending),
            Node::Stmt(id) => add_parts(tree, tree[id], &mut pending),
            Node::Variable(id) if tree[id].storage == Storage::Static && !enters_statics => {}
            Node::Variable(id) => pending.extend(tree[id].initialiser.map(Node::Expr)),
            Node::Function(id) => {
                pending.extend(tree[id].body.map(Node::Stmt));
                for attribute in &tree[id].attributes {
                    if let EntryAttribute::ClipPlanes(planes) = &attribute.meaning {
                        pending.extend(planes.iter().copied().map(Node::Expr));
                    }
                }
            }
        }
        Some(node)
    })
}

impl Node {
    /// Whether it may do more than compute a value and write to local variables.
    fn acts(self, tree: &Tree) -> bool {
        match self {
            Self::Function(id) => tree[id].body.is_none(),
            Self::Stmt(id) => matches!(tree[id], Stmt::Discard(_)),
            Self::Variable(id) => match tree[id].storage {
                Storage::Local | Storage::Parameter => false,
                Storage::Static | Storage::Uniform(_) => tree[id].is_assigned,
                Storage::StaticLocal | Storage::GroupShared => true,
            },
            Self::Expr(id) => match tree[id].kind {
                ExprKind::Element { .. } | ExprKind::Method { .. } => true,
                ExprKind::Intrinsic { intrinsic, .. } => {
                    let is_object =
                        |it: &Operand| matches!(it, Operand::Payload | Operand::Attributes | Operand::Opaque);
                    tree[id].ty == TypeId::VOID || intrinsic.signature().parameters.iter().any(is_object)
                }
                _ => false,
            },
        }
    }
}

fn add_operands(tree: &Tree, kind: ExprKind, pending: &mut Vec<Node>) {
    use ExprKind::*;
    let mut add = |operands: &[ExprId]| pending.extend(operands.iter().copied().map(Node::Expr));
    match kind {
        Constant(_) | String(_) | This | NewObject => {}
        Variable(id) => pending.push(Node::Variable(id)),
        Member { base, .. } | Bits { word: base, .. } | Swizzle { base, .. } => add(&[base]),
        Heap { index: operand, .. } | Convert(operand) | Unary(_, operand) => add(&[operand]),
        Index { base, index } => add(&[base, index]),
        Binary(_, left, right) | ShortCircuit { left, right, .. } | Comma(left, right) => add(&[left, right]),
        Assign { target, value } | Update { target, value, .. } => add(&[target, value]),
        Conditional { condition, then, otherwise } | Select { condition, then, otherwise } => {
            add(&[condition, then, otherwise])
        }
        Element { resource, coordinates, plane } => {
            [Some(resource), coordinates, plane].iter().for_each(|operand| add(operand.as_slice()))
        }
        Construct(operands) => add(&tree[operands]),
        Intrinsic { arguments, .. } => tree[arguments].iter().for_each(|argument| add(&[argument.value])),
        Method { object, arguments, .. } => {
            add(&[object]);
            tree[arguments].iter().for_each(|argument| add(&[argument.value]));
        }
        Call { function, this, arguments } => {
            add(this.as_slice());
            tree[arguments].iter().for_each(|argument| add(&[argument.value]));
            pending.push(Node::Function(function));
        }
    }
}

fn add_parts(tree: &Tree, statement: Stmt, pending: &mut Vec<Node>) {
    match statement {
        Stmt::Break | Stmt::Continue | Stmt::Discard(_) => {}
        Stmt::Expression(value) => pending.push(Node::Expr(value)),
        Stmt::Return(value) => pending.extend(value.map(Node::Expr)),
        Stmt::Declare(id) => pending.push(Node::Variable(id)),
        Stmt::Block(statements) => pending.extend(tree[statements].iter().copied().map(Node::Stmt)),
        Stmt::If { arms, otherwise } => {
            pending.extend(tree[arms].iter().flat_map(|arm| [Node::Expr(arm.condition), Node::Stmt(arm.body)]));
            pending.extend(otherwise.map(Node::Stmt));
        }
        Stmt::Loop(Loop { condition, body, step, .. }) => {
            pending.extend(condition.into_iter().chain(step).map(Node::Expr));
            pending.push(Node::Stmt(body));
        }
        Stmt::Switch { selector, cases, .. } => {
            pending.push(Node::Expr(selector));
            pending.extend(tree[cases].iter().flat_map(|case| &tree[case.body]).copied().map(Node::Stmt));
        }
    }
}
