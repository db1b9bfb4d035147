//! Calls of the source's own functions, and the ranking of overloads.
//!
//! HLSL does not compare overloads argument by argument, as C++ does. Each conversion has a cost, and the overload with the
//! lowest sum wins.

use smallvec::SmallVec;

use super::Checker;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::Token;
use crate::hlsl::tree::*;

/// What a conversion does, from the cheapest to the dearest. Each outweighs any number of those before it.
///
/// A scalar is thought of as passing through the type in which source and target meet, and the step into that type costs
/// more than the step out of it. So float to int, which meet in float, is cheaper than int to float.
#[derive(Clone, Copy)]
enum Step {
    Spread,
    PromoteOut,
    PromoteIn,
    SignOut,
    SignIn,
    ConvertOut,
    ConvertIn,
    Truncate,
}

impl Step {
    /// Eight steps of 16 bits each leave room for 65,535 arguments.
    fn cost(self) -> u128 {
        1 << (16 * self as u32)
    }
}

/// The cost of one scalar's step, given as its three kinds: a promotion, a change of sign, or any other.
fn step_cost(from: Scalar, to: Scalar, [promote, sign, convert]: [Step; 3]) -> u128 {
    let is_plain = |scalar: Scalar| !scalar.is_minimum_precision() && scalar != Scalar::Bool;
    let is_same_class = from.is_float() == to.is_float() && is_plain(from) && is_plain(to);
    let is_wider = match from.class() {
        Class::Float => to > from,
        Class::Bool => false,
        _ if from.is_minimum_precision() => to.class() == from.class() && (to.bits() > 16 || to == Scalar::Min16Int),
        _ => to.is_integer() && to.bits() > from.bits(),
    };
    if from == to || (is_same_class && (from.is_literal() || to.is_literal())) {
        0
    } else if is_wider && !from.is_literal() && !to.is_literal() {
        promote.cost()
    } else if is_same_class && from.is_integer() && from.bits() == to.bits() {
        sign.cost()
    } else {
        convert.cost()
    }
}

/// A function that a call may mean.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub function: FunctionId,
    /// Breaks a tie: a plain function beats a template, and a template a more general one.
    pub preference: u32,
}

impl Candidate {
    pub(crate) fn plain(function: FunctionId) -> Self {
        Self { function, preference: u32::MAX }
    }
}

impl Checker<'_> {
    /// The cost of an implicit conversion, if there is one.
    fn conversion_cost(&self, from: TypeId, to: TypeId) -> Option<u128> {
        if from == to {
            return Some(0);
        }
        if !self.converts(from, to) {
            return None;
        }
        let types = &self.tree.types;
        let scalars = match (types.arithmetic(from), types.arithmetic(to)) {
            (Some(from), Some(to)) => {
                let common = from.scalar.common(to.scalar);
                step_cost(from.scalar, common, [Step::PromoteIn, Step::SignIn, Step::ConvertIn])
                    + step_cost(common, to.scalar, [Step::PromoteOut, Step::SignOut, Step::ConvertOut])
            }
            _ => Step::Spread.cost(),
        };
        Some(
            scalars
                + match types.contents(from).leaves.cmp(&types.contents(to).leaves) {
                    std::cmp::Ordering::Less => Step::Spread.cost(),
                    std::cmp::Ordering::Equal => 0,
                    std::cmp::Ordering::Greater => Step::Truncate.cost(),
                },
        )
    }

    /// The cost of passing `arguments` to `function`, or the first that cannot be passed.
    fn call_cost(&self, function: FunctionId, arguments: &[ExprId]) -> Result<u128, usize> {
        let parameters = self.tree[function].parameters;
        let mut sum = 0u128;
        for (index, parameter) in parameters.iter().enumerate() {
            let Variable { ty, modifiers, initialiser, .. } = self.tree[parameter];
            let Some(&argument) = arguments.get(index) else { return initialiser.map(|_| sum).ok_or(index) };
            let given = self.type_of(argument);
            let cost = match modifiers.direction() {
                Direction::In => self.conversion_cost(given, ty),
                Direction::Out => (self.conversion_cost(ty, given))
                    .map(|back| back.saturating_add(self.conversion_cost(given, ty).unwrap_or(0))),
                Direction::InOut => (self.conversion_cost(given, ty).zip(self.conversion_cost(ty, given)))
                    .map(|(there, back)| there.saturating_add(back)),
            };
            sum = sum.saturating_add(cost.ok_or(index)?);
        }
        if arguments.len() > parameters.len() { Err(parameters.len()) } else { Ok(sum) }
    }

    /// Calls the candidate that fits best. A method's `object` is `this` unless it is given.
    pub(crate) fn call(
        &mut self,
        name: Token,
        candidates: &[Candidate],
        object: Option<ExprId>,
        given: &[ExprId],
    ) -> Result<ExprId> {
        let function = self.best(name, candidates, given)?;
        let Function { result, parameters, this, .. } = self.tree[function];
        let mut arguments = SmallVec::<[_; 8]>::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let Variable { ty, modifiers, initialiser, .. } = self.tree[parameter];
            if let Some(value) = given.get(index).copied().or(initialiser) {
                let argument = self.argument(value, ty, modifiers.direction())?;
                self.pass_coherence(argument.value, modifiers);
                arguments.push(argument);
            }
        }
        let arguments = self.tree.arguments.add(arguments);
        let receiver = this.map(|owner| self.receiver(object, owner, name)).transpose()?;
        self.wanted.push(function);
        let call = self.push(ExprKind::Call { function, this: receiver, arguments }, result, name.at);
        // The object before a static method is still evaluated.
        Ok(object
            .filter(|_| this.is_none())
            .map_or(call, |object| self.push(ExprKind::Comma(object, call), result, name.at)))
    }

    fn receiver(&mut self, object: Option<ExprId>, owner: TypeId, name: Token) -> Result<ExprId> {
        let object = object.map_or_else(|| self.this(name), Ok)?;
        let object = self.convert(object, owner)?;
        // Any method may write to its object. As in DXC, one can be called on a constant all the same.
        if let Ok(Some(variable)) = self.written_variable(object) {
            self.tree.variables[variable].is_assigned = true;
        }
        Ok(object)
    }

    /// Passes `value` to a parameter of the type `ty`.
    pub(super) fn argument(&mut self, value: ExprId, ty: TypeId, direction: Direction) -> Result<Argument> {
        // A global resource can only go in, but DXC takes it for `inout`.
        let is_global_resource = self.tree.types.object(ty).is_some()
            && matches!(self.tree[value].kind, ExprKind::Variable(id) if matches!(self.tree[id].storage, Storage::Uniform(_)));
        // A stream is declared `inout`, but stays the same stream.
        let is_stream = self.tree.types.object(ty).is_some_and(|object| object.kind.is_stream());
        if direction == Direction::In || (direction == Direction::InOut && (is_global_resource || is_stream)) {
            return Ok(Argument { value: self.convert(value, ty)?, ty, direction: Direction::In });
        }
        let Expr { ty: given, at, .. } = self.tree[value];
        self.writes(value)?;
        let value = if self.derives(given, ty) { self.converted(value, ty) } else { value };
        if !self.converts(ty, self.type_of(value)) {
            return Err(self.no_conversion(ty, given, at));
        }
        self.warn_of_truncation(ty, given, at);
        Ok(Argument { value, ty, direction })
    }

    fn best(&self, name: Token, candidates: &[Candidate], arguments: &[ExprId]) -> Result<FunctionId> {
        let mut ranked = SmallVec::<[_; 4]>::new();
        for candidate in candidates {
            if let Ok(cost) = self.call_cost(candidate.function, arguments) {
                ranked.push(((cost, std::cmp::Reverse(candidate.preference)), candidate.function));
            }
        }
        ranked.sort_unstable();
        ranked.dedup();
        match *ranked {
            [] => Err(self.no_overload(name, candidates, arguments)),
            [(rank, one), (next_rank, other), ..] if rank == next_rank => {
                let error =
                    AmbiguousCall { name: self.text(name.symbol), arguments: self.type_list(arguments) }.at(name.at);
                Err(error
                    .with_label(self.tree[one].at, "this fits")
                    .with_label(self.tree[other].at, "and so does this"))
            }
            [(_, function), ..] => Ok(function),
        }
    }

    #[cold]
    fn no_overload(&self, name: Token, candidates: &[Candidate], arguments: &[ExprId]) -> Diagnostic {
        const SHOWN: usize = 4;
        let mut error = self.no_call(name, arguments, "pass arguments that convert to the parameters".to_owned());
        for &Candidate { function, .. } in candidates.iter().take(SHOWN) {
            let Function { parameters, at, .. } = self.tree[function];
            let index = self.call_cost(function, arguments).err();
            let reason = match index.and_then(|index| Some((index, parameters.get(index)?, arguments.get(index)?))) {
                Some((index, parameter, _)) => {
                    format!("argument {} must be `{}`", index + 1, self.type_name(self.tree[parameter].ty))
                }
                None => format!("this takes {} arguments", parameters.len()),
            };
            error = error.with_label(at, reason);
        }
        error
    }

    #[cold]
    pub(crate) fn no_call(&self, name: Token, arguments: &[ExprId], advice: String) -> Diagnostic {
        NoMatchingCall { name: self.text(name.symbol), arguments: self.type_list(arguments), advice }.at(name.at)
    }

    fn type_list(&self, arguments: &[ExprId]) -> String {
        arguments.iter().map(|&argument| self.type_name(self.type_of(argument))).collect::<Vec<_>>().join(", ")
    }
}
