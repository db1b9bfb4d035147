//! Vertex, tessellation, geometry and pixel shaders, one invocation at a time.
//!
//! Each input is made of its place, so that a result shows where it was read: the decimal digits of 2131 are the vertex 2,
//! the element 1, the row 3 and the first column. A patch constant is 9000 more.

use std::collections::BTreeMap;

use super::Stage;
use crate::interpreter::module::{Module, Type};
use crate::interpreter::operations::Call;
use crate::interpreter::order::Order;
use crate::interpreter::resources::Resources;
use crate::interpreter::value::{Scalar, ScalarType, Value};
use crate::interpreter::wave::Group;
use crate::interpreter::{Dispatch, Result, read};

/// The tag of a hull shader's properties. Its numbers start with those of the input and of the output control points.
const HULL_STATE: i64 = 3;
/// What a discard, or the end of a strip, hands on.
const MARK: u32 = u32::MAX;

pub fn is_graphics_stage(listing: &str) -> bool {
    ["vs", "hs", "ds", "gs", "ps"].iter().any(|stage| listing.contains(&format!("!{{!\"{stage}\", i32 6")))
}

/// Gives the outputs that were written, by element, row and column: those of each vertex, and then any patch constants.
pub fn run(dispatch: &Dispatch, listing: &str, resources: &mut Resources) -> Result<Vec<Scalar>> {
    let entry = read::module(listing)?;
    let mut handed = Vec::new();
    let mut invoke = |module: &Module, control_point| {
        let mut stage = Invocation { control_point, outputs: BTreeMap::new(), handed: &mut handed };
        let order = &Order::new(&module.blocks)?;
        let Dispatch { wave_size, step_limit, .. } = *dispatch;
        Group { module, order, resources, stage: &mut stage, wave_size, step_limit }.run(&[0])?;
        if entry.entry.stage != "gs" {
            stage.hand_on();
        }
        Result::Ok(())
    };
    let control_points = entry.entry.properties.get(&HULL_STATE).and_then(|state| state.get(1)).copied();
    (0..control_points.unwrap_or(1)).try_for_each(|control_point| invoke(&entry, control_point as u32))?;
    for module in &read::library(listing)?.functions {
        if module.entry.function != entry.entry.function {
            invoke(module, 0)?;
        }
    }
    Ok(handed)
}

struct Invocation<'a> {
    control_point: u32,
    outputs: BTreeMap<[u64; 3], Scalar>,
    handed: &'a mut Vec<Scalar>,
}

impl Invocation<'_> {
    fn hand_on(&mut self) {
        self.handed.extend(std::mem::take(&mut self.outputs).into_values());
    }
}

impl Stage for Invocation<'_> {
    fn operation(&mut self, call: &Call, _: usize) -> Result<Option<Value>> {
        let number = |position| call.scalar(position)?.defined("the place of an input or output");
        let input = |more: u64| {
            let value = more + 100 * number(0)? + 10 * number(1)? + number(2)? + 1;
            match *call.returns {
                Type::Scalar(ty) if ty.is_float() => Ok(Scalar::from_float(ty, value as f64)),
                Type::Scalar(ty) => Ok(Scalar::new(ty, value)),
                _ => Result::Err("an input is no scalar".into()),
            }
        };
        let result = match call.name {
            "LoadInput" | "AttributeAtVertex" if call.scalar(3)?.is_defined() => input(1000 * number(3)?)?,
            "LoadInput" => input(0)?,
            "LoadPatchConstant" => input(9000)?,
            "DomainLocation" => Scalar::from_float(ScalarType::F32, call.choice(0, &[0.5, 0.375, 0.125])?),
            "OutputControlPointID" => Scalar::word(self.control_point),
            "GSInstanceID" => Scalar::word(1),
            "SampleIndex" => Scalar::word(2),
            "ViewID" => Scalar::word(3),
            "Coverage" => Scalar::word(0b1111),
            "PrimitiveID" => Scalar::word(7),
            "StartVertexLocation" => Scalar::word(40),
            "StartInstanceLocation" => Scalar::word(50),
            name => {
                match name {
                    "StoreOutput" | "StorePatchConstant" => {
                        _ = self.outputs.insert([number(0)?, number(1)?, number(2)?], call.scalar(3)?)
                    }
                    "EmitStream" => self.hand_on(),
                    "CutStream" => self.handed.push(Scalar::word(MARK)),
                    "Discard" => self.handed.extend((number(0)? == 1).then_some(Scalar::word(MARK))),
                    _ => return Ok(None),
                }
                return Ok(Some(Value::Nothing));
            }
        };
        Ok(Some(result.into()))
    }

    fn describe(&self, _: usize) -> String {
        format!("invocation {}", self.control_point)
    }
}
