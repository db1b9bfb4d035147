//! Shader flags, what functions need, and the ViewID state.

use super::*;
use crate::target::ShaderModel;

const DECLARATIONS: &str = "
    %H = type { i8* }
    %P = type { i32, i32 }
    %B = type { i32, i32, i32, i8 }
    %R = type { float, float, float, float, i32 }
    declare %H @dx.op.createHandle(i32, i8, i32, i32, i1)
    declare %H @dx.op.createHandleFromBinding(i32, %B, i32, i1)
    declare %H @dx.op.annotateHandle(i32, %H, %P)
    declare %R @dx.op.bufferLoad.f32(i32, %H, i32, i32)
    declare i64 @dx.op.atomicBinOp.i64(i32, %H, i32, i32, i32, i32, i64)
    declare float @dx.op.unary.f32(i32, float)
    declare void @dx.op.barrier(i32, i32)
    declare i32 @dx.op.viewID.i32(i32)
    declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32)
    declare void @dx.op.storeOutput.i32(i32, i32, i32, i8, i32)";

fn module(body: &str) -> Module {
    parse(&format!("{DECLARATIONS}\ndefine void @main() {{\nstart:\n{body}\nret void\n}}"))
}

fn completed(body: &str, profile: &str, validator: u32, edit: impl FnOnce(&mut Program)) -> Program {
    let mut module = module(body);
    let mut program = program(&module, profile, validator);
    edit(&mut program);
    complete(&mut module, &mut program, &mut Declarations::new(false));
    program
}

fn with_uav(kind: ResourceKind, range_size: u32) -> impl Fn(&mut Program) + Copy {
    move |program| _ = program.resources.add(resource(ResourceClass::Uav, kind, range_size))
}

#[test]
fn types_set_flags() {
    let flags = |body| completed(body, "cs_6_0", 8, |_| ()).flags;
    assert_eq!(flags("%a = fadd double 1.0, 2.0"), ShaderFlags::DOUBLES);
    assert_eq!(flags("%a = fptoui double 1.0 to i32"), ShaderFlags::DOUBLES | ShaderFlags::DOUBLE_EXTENSIONS);
    assert_eq!(flags("%a = trunc i64 1 to i16"), ShaderFlags::INT64 | ShaderFlags::LOW_PRECISION);
}

#[test]
fn the_validator_version_picks_the_rules_for_uavs() {
    let flags = |profile, validator| completed("", profile, validator, with_uav(ResourceKind::TypedBuffer, 9)).flags;
    assert_eq!(flags("cs_6_0", 5), ShaderFlags::empty());
    assert_eq!(flags("cs_6_0", 6), ShaderFlags::MANY_UAVS);
    assert_eq!(flags("ms_6_5", 7), ShaderFlags::MANY_UAVS | ShaderFlags::UAVS_AT_EVERY_STAGE);
    assert_eq!(flags("ms_6_5", 8), ShaderFlags::MANY_UAVS);
    assert_eq!(flags("cs_6_7", 7), ShaderFlags::MANY_UAVS | ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
    assert_eq!(flags("cs_6_7", 8), ShaderFlags::MANY_UAVS);
}

#[test]
fn loading_several_components_from_a_uav_is_a_feature() {
    let body = "%h = call %H @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
        %v = call %R @dx.op.bufferLoad.f32(i32 68, %H %h, i32 0, i32 0)";
    let flags = |kind, validator| completed(body, "cs_6_0", validator, with_uav(kind, 1)).flags;
    assert_eq!(flags(ResourceKind::TypedBuffer, 8), ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS);
    assert_eq!(flags(ResourceKind::RawBuffer, 8), ShaderFlags::RAW_AND_STRUCTURED_BUFFERS);
    assert!(flags(ResourceKind::RawBuffer, 0).contains(ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS));
}

#[test]
fn a_wide_atomic_marks_its_resource() {
    let body = "%b = call %H @dx.op.createHandleFromBinding(i32 217, %B { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)
        %h = call %H @dx.op.annotateHandle(i32 216, %H %b, %P { i32 4106, i32 261 })
        %v = call i64 @dx.op.atomicBinOp.i64(i32 78, %H %h, i32 0, i32 0, i32 0, i32 0, i64 1)";
    let bound = completed(body, "cs_6_6", 8, with_uav(ResourceKind::TypedBuffer, 1));
    assert_eq!(bound.flags, ShaderFlags::INT64 | ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE);
    assert!(bound.resources[ResourceClass::Uav][0].has_atomic64_use);
    assert!(completed(body, "cs_6_6", 8, |_| ()).flags.contains(ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE));
}

#[test]
fn a_cycle_of_handles_resolves_to_nothing() {
    let body = "br label %loop
      loop:
        %h = phi %H [ %a, %loop ], [ undef, %start ]
        %a = call %H @dx.op.annotateHandle(i32 216, %H %h, %P undef)
        br label %loop
      end:";
    assert_eq!(completed(body, "cs_6_7", 8, with_uav(ResourceKind::TypedBuffer, 1)).flags, ShaderFlags::empty());
}

#[test]
fn callers_need_what_their_callees_need() {
    let module = parse(&format!(
        "{DECLARATIONS}
        define void @main() {{
          call void @helper()
          ret void
        }}
        define void @helper() {{
          call void @dx.op.barrier(i32 80, i32 9)
          %slope = call float @dx.op.unary.f32(i32 83, float 1.0)
          ret void
        }}"
    ));
    let needs = |validator, name| {
        let mut program = program(&module, "lib_6_6", validator);
        program.entries.push(entry(&module, "main", Stage::Compute));
        Analysis::new(&module, &program).functions[entry(&module, name, Stage::Library).function.unwrap()]
    };
    let flags = ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP;
    assert_eq!(
        needs(8, "helper"),
        Needs { flags, model: ShaderModel::FIRST, stages: Stages::GROUPS | Stages::LIBRARY }
    );
    assert_eq!(needs(8, "main"), Needs { flags, model: ShaderModel::new(6, 6), stages: Stages::COMPUTE });
    assert_eq!(
        needs(7, "main"),
        Needs { flags: ShaderFlags::empty(), model: ShaderModel::FIRST, stages: Stages::COMPUTE }
    );
    assert_eq!(needs(7, "helper").stages, Stages::LIBRARY);
}

/// A vertex shader that has read `%in0` to `%in2`. In `body`, `OUT(column, value)` writes an output.
fn vertex_shader(body: &str) -> Program {
    let load =
        |column| format!("%in{column} = call i32 @dx.op.loadInput.i32(i32 4, i32 0, i32 0, i8 {column}, i32 0)\n");
    let body = body.replace("OUT(", "call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 ");
    completed(&(0..3).map(load).chain([body]).collect::<String>(), "vs_6_1", 8, |program| {
        program.entries[0].signatures = signatures(Stage::Vertex, ["A:i32x3", "B:i32x3x2", ""]);
    })
}

#[test]
fn outputs_depend_on_inputs_through_values_and_memory() {
    let program = vertex_shader(
        "%view = call i32 @dx.op.viewID.i32(i32 138)
        %slots = alloca [2 x i32]
        %slot = getelementptr [2 x i32], [2 x i32]* %slots, i32 0, i32 %view
        store i32 %in1, i32* %slot
        %first = getelementptr [2 x i32], [2 x i32]* %slots, i32 0, i32 0
        %loaded = load i32, i32* %first
        OUT(0, i32 %in0)
        OUT(1, i32 %loaded)
        call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 %in2, i8 2, i32 7)",
    );
    assert_eq!(program.view_id_state, [3, 7, 0b010, 0b001, 0b010, 0b100_0100]);
    let output = &program.entries[0].signatures.output[0];
    assert_eq!((output.usage_mask, output.dynamic_mask), (0b111, 0b100));
}

#[test]
fn outputs_depend_on_the_branches_that_choose_them() {
    let program = vertex_shader(
        "%taken = icmp eq i32 %in0, 0
        br i1 %taken, label %then, label %loop
      then:
        OUT(0, i32 1)
        br label %loop
      loop:
        %sum = phi i32 [ 0, %start ], [ 1, %then ], [ %next, %loop ]
        %next = add i32 %sum, %in1
        %again = icmp ult i32 %sum, 100
        br i1 %again, label %loop, label %end
      end:
        OUT(1, i32 %sum)
        OUT(2, i32 %in2)",
    );
    assert_eq!(program.view_id_state, [3, 7, 0b011, 0b010, 0b100]);
}

#[test]
fn tangled_branches_keep_their_dependences() {
    let steps = 300;
    let test = |step| {
        format!("test{step}:\n%is{step} = icmp eq i32 %in{}, {step}\n", step / (steps - 1))
            + &format!("br i1 %is{step}, label %case{step}, label %test{}\n", step + 1)
    };
    let case = |step| format!("case{step}:\nbr label %case{}\n", step + 1);
    let (tests, cases): (String, String) = (0..steps).map(|step| (test(step), case(step))).unzip();
    let body =
        format!("br label %test0\n{tests}{cases}case{steps}:\nOUT(0, i32 1)\nbr label %test{steps}\ntest{steps}:");
    assert_eq!(vertex_shader(&body).view_id_state, [3, 7, 1, 1, 0]);
}
