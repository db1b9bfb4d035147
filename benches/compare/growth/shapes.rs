//! Sources whose size is a count of one thing.
//!
//! In a template, the text between `«` and `»` is repeated, with the round's number for `$` and the next for `¶`. `§` is
//! the count.

pub struct Shape {
    pub ending: &'static str,
    pub thing: &'static str,
    pub profile: &'static str,
    /// The language's template, with `DECLARATIONS` and `BODY` in it.
    frame: &'static str,
    declarations: &'static str,
    body: &'static str,
}

const HLSL: Shape = Shape {
    ending: "hlsl",
    thing: "",
    profile: "cs_6_0",
    frame: "RWStructuredBuffer<uint> o;\nDECLARATIONS
        [shader(\"compute\")] [numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex) { uint x = o[id];\nBODY o[id] = x; }",
    declarations: "",
    body: "",
};

const WGSL: Shape = Shape {
    ending: "wgsl",
    frame: "@group(0) @binding(0) var<storage, read_write> o: array<u32>;\nDECLARATIONS
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) id: u32) { var x = o[id];\nBODY o[id] = x; }",
    ..HLSL
};

/// The body makes `%x§` of `%x0`, and starts in the block `%b0`. So for SPIR-V.
const LLVM: Shape = Shape {
    ending: "ll",
    frame: r#"DECLARATIONS
        define void @main(ptr %o) "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
        b0:
          %x0 = load i32, ptr %o
          BODY
          store i32 %x§, ptr %o
          ret void
        }"#,
    ..HLSL
};

const SPIRV: Shape = Shape {
    ending: "spv",
    frame: r#"OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 8 1 1
        %Word = OpTypeStruct %uint
        OpDecorate %Word Block
        OpMemberDecorate %Word 0 Offset 0
        %o = OpVariable %_ptr_StorageBuffer_Word StorageBuffer
        OpDecorate %o DescriptorSet 0
        OpDecorate %o Binding 0
        DECLARATIONS
        %main = OpFunction %void None %fn_void
        %b0 = OpLabel
        %p = OpAccessChain %_ptr_StorageBuffer_uint %o %uint_0
        %x0 = OpLoad %uint %p
        BODY
        OpStore %p %x§
        OpReturn
        OpFunctionEnd"#,
    ..HLSL
};

/// Each export uses one of the handles that the constructor makes.
const CONSTRUCTED: &str = r#"
    @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @construct, ptr null }]
    declare HANDLE @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
    declare ptr @llvm.dx.resource.getpointer(HANDLE, i32)
    «@g$ = internal global HANDLE poison»
    define internal void @construct() {
      «%h$ = call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 $, i32 1, i32 0, ptr null)
      store HANDLE %h$, ptr @g$»
      ret void
    }
    «define void @e$() {
      %h = load HANDLE, ptr @g$
      %p = call ptr @llvm.dx.resource.getpointer(HANDLE %h, i32 0)
      store i32 $, ptr %p
      ret void
    }»"#;

pub const ENTRY_POINTS: Shape = Shape {
    frame: r#"«define void @e$(ptr %o) "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
          store i32 $, ptr %o
          ret void
        }»"#,
    ..LLVM
};

pub const SHAPES: &[Shape] = &[
    Shape { thing: "statements", body: "«x = x * x + $;»", ..HLSL },
    Shape { thing: "branches", body: "«if (x % 7 == 3) { o[$] = x; x += o[¶]; }»", ..HLSL },
    Shape {
        thing: "functions", declarations: "«uint f$(uint x) { return x * x + $; }»", body: "«x = f$(x);»", ..HLSL
    },
    Shape { thing: "resources", declarations: "«Buffer<uint> t$;»", body: "«x = x * 3 + t$[x];»", ..HLSL },
    Shape {
        thing: "exports",
        profile: "lib_6_3",
        declarations: "«RWBuffer<uint> u$; export void e$(uint x) { u$[x] = $; }»",
        ..HLSL
    },
    Shape {
        thing: "entry points with statics",
        profile: "lib_6_3",
        declarations: r#"uint seed; «static uint s$ = seed * $; [shader("raygeneration")] void e$() { o[0] = s$; }»"#,
        ..HLSL
    },
    Shape { thing: "statements", body: "«x = x * x + $;»", ..WGSL },
    Shape { thing: "branches", body: "«if x % 7 == 3 { x += o[$]; }»", ..WGSL },
    Shape { thing: "cases", body: "switch x { «case $u { x = $u * 7; }» default {} }", ..WGSL },
    Shape {
        thing: "functions",
        declarations: "«fn f$(x: u32) -> u32 { return x * x + $; }»",
        body: "«x = f$(x);»",
        ..WGSL
    },
    Shape {
        thing: "resources",
        declarations: "«@group(1) @binding($) var<storage> t$: u32;»",
        body: "«x = x * 3 + t$;»",
        ..WGSL
    },
    Shape { thing: "instructions", body: "«%y$ = OpIMul %uint %x$ %x$\n%x¶ = OpIAdd %uint %y$ %x0»", ..SPIRV },
    Shape {
        thing: "branches",
        body: "«%c$ = OpULessThan %bool %x$ %x0
            OpSelectionMerge %b¶ None
            OpBranchConditional %c$ %t$ %b¶
            %t$ = OpLabel
            %y$ = OpAtomicIAdd %uint %p %uint_1 %uint_0 %x$
            OpBranch %b¶
            %b¶ = OpLabel
            %x¶ = OpPhi %uint %uint_7 %b$ %y$ %t$»",
        ..SPIRV
    },
    Shape {
        thing: "insertions",
        declarations: "%Array = OpTypeArray %uint %uint_§\n%a0 = OpUndef %Array",
        body: "«%a¶ = OpCompositeInsert %Array %x$ %a$ $
            %y$ = OpCompositeExtract %uint %a¶ $
            %x¶ = OpIMul %uint %y$ %x$»",
        ..SPIRV
    },
    Shape { thing: "instructions", body: "«%y$ = mul i32 %x$, %x$\n%x¶ = add i32 %y$, $»", ..LLVM },
    Shape {
        thing: "functions",
        declarations: "«define internal i32 @f$(i32 %x) {\n%y = mul i32 %x, %x\nret i32 %y\n}»",
        body: "«%x¶ = call i32 @f$(i32 %x$)»",
        ..LLVM
    },
    Shape {
        thing: "insertions",
        body: "%a0 = insertvalue [§ x i32] poison, i32 0, 0
            «%x¶ = mul i32 %x$, %x$\n%a¶ = insertvalue [§ x i32] %a$, i32 %x$, $»
            store [§ x i32] %a§, ptr %o",
        ..LLVM
    },
    Shape { thing: "exports with one constructor", profile: "lib_6_3", frame: CONSTRUCTED, ..LLVM },
];

impl Shape {
    pub fn file(&self) -> String {
        format!("source.{}", self.ending)
    }

    pub fn source(&self, count: usize) -> Vec<u8> {
        let template = self.frame.replace("DECLARATIONS", self.declarations).replace("BODY", self.body);
        let template =
            template.replace("HANDLE", r#"target("dx.RawBuffer", i32, 1, 0)"#).replace('§', &count.to_string());
        let mut text = String::new();
        for (position, part) in template.split(['«', '»']).enumerate() {
            let round =
                |number: usize| part.replace('$', &number.to_string()).replace('¶', &(number + 1).to_string()) + "\n";
            if position % 2 == 0 { text += part } else { text.extend((0..count).map(round)) }
        }
        if self.ending == SPIRV.ending { dixel_testing::spirv::assemble(&text) } else { text.into_bytes() }
    }
}
