//! The built-in object types: resources, samplers, and what other stages pass around.

use super::TypeId;

/// What an object type takes between its angle brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Nothing,
    /// A scalar or vector, which most read-only ones may leave out for `float4`. A multisampled texture takes its number of samples too.
    Texel,
    /// Any type without objects.
    Data,
    Struct,
    /// A struct of numbers that is not empty.
    Record,
    /// Flags, or the kind of sampler feedback.
    Number,
    DataAndNumber,
}

macro_rules! objects {
    ($($(#[$doc:meta])* $kind:ident $name:literal $takes:ident $dimensions:literal $($writable:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum ObjectKind {
            $($(#[$doc])* $kind,)*
        }

        impl ObjectKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            // Without `const`, each call would first copy its table to the stack.
            pub(crate) const fn name(self) -> &'static str {
                (const { &[$($name),*] })[self as usize]
            }

            pub(crate) const fn takes(self) -> Takes {
                (const { &[$(Takes::$takes),*] })[self as usize]
            }

            /// How many coordinates lead to an element, without an array's layer.
            pub(crate) const fn dimensions(self) -> usize {
                (const { &[$($dimensions),*] })[self as usize]
            }

            /// Whether its name also exists after `RW` and, for a resource, after `RasterizerOrdered`.
            pub(crate) const fn has_writable_form(self) -> bool {
                (const { &[$(!stringify!($($writable)?).is_empty()),*] })[self as usize]
            }
        }
    };
}

objects! {
    Buffer "Buffer" Texel 1 writable;
    Texture1D "Texture1D" Texel 1 writable;
    Texture1DArray "Texture1DArray" Texel 1 writable;
    Texture2D "Texture2D" Texel 2 writable;
    Texture2DArray "Texture2DArray" Texel 2 writable;
    Texture2DMS "Texture2DMS" Texel 2 writable;
    Texture2DMSArray "Texture2DMSArray" Texel 2 writable;
    Texture3D "Texture3D" Texel 3 writable;
    TextureCube "TextureCube" Texel 3;
    TextureCubeArray "TextureCubeArray" Texel 3;
    Feedback2D "FeedbackTexture2D" Number 2;
    Feedback2DArray "FeedbackTexture2DArray" Number 2;
    ByteAddress "ByteAddressBuffer" Nothing 0 writable;
    Structured "StructuredBuffer" Data 1 writable;
    Append "AppendStructuredBuffer" Data 0;
    Consume "ConsumeStructuredBuffer" Data 0;
    ConstantBuffer "ConstantBuffer" Struct 0;
    TextureBuffer "TextureBuffer" Struct 0;
    Sampler "SamplerState" Nothing 0;
    ComparisonSampler "SamplerComparisonState" Nothing 0;
    AccelerationStructure "RaytracingAccelerationStructure" Nothing 0;
    RayQuery "RayQuery" Number 0;
    HitObject "dx::HitObject" Nothing 0;
    InputPatch "InputPatch" DataAndNumber 1;
    OutputPatch "OutputPatch" DataAndNumber 1;
    PointStream "PointStream" Data 0;
    LineStream "LineStream" Data 0;
    TriangleStream "TriangleStream" Data 0;
    DispatchInput "DispatchNodeInputRecord" Record 0 writable;
    GroupInputs "GroupNodeInputRecords" Record 0 writable;
    ThreadInput "ThreadNodeInputRecord" Record 0 writable;
    EmptyInput "EmptyNodeInput" Nothing 0;
    NodeOutput "NodeOutput" Record 0;
    NodeOutputs "NodeOutputArray" Record 0;
    EmptyOutput "EmptyNodeOutput" Nothing 0;
    EmptyOutputs "EmptyNodeOutputArray" Nothing 0;
    GroupOutputs "GroupNodeOutputRecords" Record 0;
    ThreadOutputs "ThreadNodeOutputRecords" Record 0;
    /// `ResourceDescriptorHeap[i]`, before a conversion says what it is.
    HeapResource "heap resource" Nothing 0;
    HeapSampler "heap sampler" Nothing 0;
}

impl ObjectKind {
    pub(crate) fn is_array(self) -> bool {
        use ObjectKind::*;
        matches!(self, Texture1DArray | Texture2DArray | Texture2DMSArray | TextureCubeArray | Feedback2DArray)
    }

    pub(crate) fn is_cube(self) -> bool {
        matches!(self, Self::TextureCube | Self::TextureCubeArray)
    }

    pub(crate) fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    pub(crate) fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler | Self::ComparisonSampler)
    }

    pub(crate) fn is_patch(self) -> bool {
        matches!(self, Self::InputPatch | Self::OutputPatch)
    }

    pub(crate) fn is_stream(self) -> bool {
        matches!(self, Self::PointStream | Self::LineStream | Self::TriangleStream)
    }

    pub(crate) fn is_feedback(self) -> bool {
        matches!(self, Self::Feedback2D | Self::Feedback2DArray)
    }

    /// Whether an application binds it to a register.
    pub(crate) fn is_resource(self) -> bool {
        self as usize <= Self::AccelerationStructure as usize
    }

    /// With an array's layer.
    pub(crate) fn coordinates(self) -> usize {
        self.dimensions() + usize::from(self.is_array())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Access {
    Read,
    Write,
    RasterizerOrdered,
}

impl Access {
    /// What stands before the name of a kind that has several forms.
    pub(crate) fn prefix(self) -> &'static str {
        ["", "RW", "RasterizerOrdered"][self as usize]
    }
}

/// How the floats of a texel are stored, if as fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Norm {
    Signed,
    Unsigned,
}

/// An object type with its template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Object {
    pub kind: ObjectKind,
    pub access: Access,
    /// `void` for a kind that takes none.
    pub element: TypeId,
    pub norm: Option<Norm>,
    /// The number among the template arguments, or 0.
    pub number: u32,
    /// The second number of a `RayQuery`.
    pub query_flags: u32,
}

impl Object {
    /// With no template arguments yet.
    pub(crate) fn new(kind: ObjectKind, access: Access) -> Self {
        Self { kind, access, element: TypeId::VOID, norm: None, number: 0, query_flags: 0 }
    }

    /// Whether it is an unordered access view.
    pub(crate) fn is_writable(self) -> bool {
        self.access != Access::Read
            || self.kind.is_feedback()
            || matches!(self.kind, ObjectKind::Append | ObjectKind::Consume)
    }

    /// Whether other groups can write to it.
    pub(crate) fn may_be_coherent(self) -> bool {
        self.is_writable() && (self.kind.is_resource() || self.kind == ObjectKind::DispatchInput)
    }

    pub(crate) fn is_texture(self) -> bool {
        self.kind.takes() == Takes::Texel && self.kind != ObjectKind::Buffer
    }

    pub(crate) fn has_mips(self) -> bool {
        self.is_texture() && self.access == Access::Read && !self.kind.is_multisampled()
    }

    /// Whether its fields are written as if they were its own, as in `buffer.field`.
    pub(crate) fn is_transparent(self) -> bool {
        self.kind.takes() == Takes::Struct
    }
}
