//! A geometry shader's input primitive and its streams.

use crate::diagnostic::Result;
use crate::dxil::limits::{CONTROL_POINTS, STREAMS};
use crate::dxil::{Geometry, Op, PrimitiveTopology, SigPoint, SignatureKind};
use crate::front::common::stage::{self, geometry};
use crate::front::hlsl::method::MethodCall;
use crate::front::hlsl::place::{Owner, Place};
use crate::front::hlsl::signature::{Interface, Passage};
use crate::front::hlsl::{Walk, unsupported};
use crate::hlsl::tree::{Object, ObjectKind, Variable};
use crate::shader::{SignatureVariable, Values};

impl Walk<'_, '_> {
    /// An array with a modifier such as `triangle`, or a patch. Several parameters may share the vertices.
    pub(super) fn input_primitive(
        &mut self,
        parameter: &Variable,
        interface: &mut Interface,
        geometry: &mut Geometry,
    ) -> Result<Place> {
        let patch = self.types.object(parameter.ty);
        let primitive = match (parameter.modifiers.primitive_vertices(), patch) {
            (Some(vertices), _) => Geometry::simple_primitive(vertices),
            (None, Some(Object { number: points @ 1..=CONTROL_POINTS, .. })) => Geometry::patch_primitive(points),
            _ => return Err(self.bad_parameter(parameter, "a patch has 1 to 32 control points")),
        };
        if ![0, primitive].contains(&std::mem::replace(&mut geometry.input_primitive, primitive)) {
            return Err(self.bad_parameter(parameter, "an earlier parameter has another primitive"));
        }
        let passage = Passage::new(SigPoint::GeometryIn, SignatureKind::Input, Op::LoadInput);
        let pointer = self.vertices(parameter, interface, passage)?;
        Ok(match patch {
            Some(_) => self.hold(&[pointer]),
            None => Place::Memory(self.in_signature(pointer, parameter.ty, Owner::Nobody)),
        })
    }

    /// The streams are numbered in the order of their parameters.
    pub(super) fn stream(
        &mut self,
        parameter: &Variable,
        object: Object,
        interface: &mut Interface,
        geometry: &mut Geometry,
    ) -> Result<Place> {
        let topology = match object.kind {
            ObjectKind::PointStream => PrimitiveTopology::PointList,
            ObjectKind::LineStream => PrimitiveTopology::LineStrip,
            _ => PrimitiveTopology::TriangleStrip,
        };
        let stream = self.staged.streams.len();
        if stream >= STREAMS {
            return Err(self.bad_parameter(parameter, "a geometry shader has at most four streams"));
        }
        if stream > 0 && [geometry.topology, topology] != [PrimitiveTopology::PointList; 2] {
            return Err(self.bad_parameters(parameter, "several streams must each be a `PointStream`"));
        }
        geometry.topology = topology;
        geometry.stream_mask |= 1 << stream;
        let passage = Passage::new(SigPoint::GeometryOut, SignatureKind::Output, Op::StoreOutput);
        let ty = self.vertex_type(parameter.ty)?;
        let ports = interface.add_vertex(Passage { stream: stream as u32, ..passage }, ty, parameter.into())?;
        let variable = self.signature_variable(passage.op, ty, &ports)?;
        let pointer = stage::variable(&mut self.b, SignatureVariable { vertex_bytes: None, ..variable });
        self.staged.streams.push(pointer);
        Ok(self.hold(&[pointer]))
    }

    /// `Append`, which has an argument, or `RestartStrip`.
    pub(in crate::front::hlsl) fn stream_method(&mut self, call: &MethodCall) -> Result<Values> {
        let stream = self.staged.streams.iter().position(|&stream| stream == call.handle);
        let stream = stream.ok_or_else(|| unsupported("a stream that is not plainly a geometry shader's parameter"))?;
        match call.operands.values.first() {
            Some(vertex) => {
                let outputs = self.in_signature(call.handle, call.object.element, Owner::NextStage);
                self.store(&Place::Memory(outputs), call.object.element, vertex)?;
                geometry::emit(&mut self.b, stream as u32);
            }
            None => geometry::cut(&mut self.b, stream as u32),
        }
        Ok(Values::new())
    }
}
