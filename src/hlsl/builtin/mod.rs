//! What HLSL has without a declaration, as static tables. No prelude is parsed: a name is looked up here the first
//! time that a source uses it.

mod intrinsics;
mod methods;
mod names;
mod subobjects;

pub(crate) use intrinsics::{Intrinsic, Kinds, Operand, Shapes};
pub(crate) use methods::{Gives, Method, MethodId, NodeMethod, Role};
pub(crate) use names::{
    ALLOW_MICROMAPS, CONSTANTS, EFFECT_TYPES, FORCE_TWO_STATES, Generic, STRUCTS, came_with_2018, numeric_type,
    object_type,
};
pub(crate) use subobjects::{SUBOBJECTS, SubobjectField, SubobjectRow};
