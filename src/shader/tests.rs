//! Functions that no front end should make. Each must end in the error `internal`, and not in a guess.

use super::rebuild::{EmptyBlocks, Rebuild};
use super::*;
use crate::diagnostic::{Limits, Origin};
use crate::dxil::{self, ComponentType, Op, ResourceClass, ResourceKind, ResourceType};
use crate::emit::{self, Provenance};
use crate::llvm::Module;
use crate::target::{ShaderModel, Stage, Target};

/// A shader whose one function is what `body` builds.
fn build(body: impl FnOnce(&mut Builder)) -> Result<Shader> {
    let mut shader = Shader::new(Target::new(Stage::Compute, ShaderModel::new(6, 0), None)?, Limits::default());
    let prototype = shader.prototypes.push(Prototype { name: b"main"[..].into(), ..Prototype::default() });
    let floats = FloatMode::default();
    let header = Header {
        prototype,
        stage: Stage::Compute,
        threads: [8, 1, 1],
        floats,
        waves_include_helpers: false,
        origin: Origin(0),
    };
    let mut b = Builder::new(&mut shader, header, 0);
    body(&mut b);
    b.finish()?;
    Ok(shader)
}

fn take_function(shader: &mut Shader) -> Live {
    let function = shader.functions.pop().unwrap();
    Live::new(shader, function)
}

fn thread(b: &mut Builder) -> Value {
    b.op(Op::FlattenedThreadIdInGroup, Ty::I32, &[])
}

/// A switch with two cases, each of which ends the function.
fn switch(b: &mut Builder) {
    let selector = thread(b);
    let selector = b.non_uniform(selector);
    let blocks @ [default, first, second] = [b.block(), b.block(), b.block()];
    b.switch(selector, (default, &[]), &[(1, (first, &[])), (2, (second, &[]))]);
    for block in blocks {
        b.start(block);
        b.ret(&[]);
    }
}

fn finished(shader: Shader) -> Result<Legal> {
    let mut program = Program::new(shader.target);
    finish(shader, &mut program, &mut Dump::default())
}

#[track_caller]
fn assert_internal<T>(outcome: Result<T>, what: &str) {
    let error = outcome.err().expect("the broken function was accepted");
    assert_eq!(error.code(), "internal");
    assert!(error.message().contains(what), "{}", error.message());
}

#[test]
fn the_builder_refuses_blocks_without_one_start_and_one_exit() {
    assert_internal(build(|_| {}), "has no exit");
    let end_twice = |b: &mut Builder| {
        b.ret(&[]);
        b.unreachable();
    };
    assert_internal(build(end_twice), "second exit");
    let jump_away = |b: &mut Builder| {
        let never_started = b.block();
        b.jump(never_started, &[]);
    };
    assert_internal(build(jump_away), "never started");
}

#[test]
fn the_first_fault_is_the_one_reported() {
    let extract_from_number = |b: &mut Builder| {
        let number = b.i32(7);
        b.extract(number, 0);
    };
    assert_internal(build(extract_from_number), "no operation");
}

#[test]
fn a_value_that_a_pass_drops_does_not_become_undefined() {
    let mut shader = build(switch).unwrap();
    let function = take_function(&mut shader);
    let forgetful = Rebuild::new(&mut shader, &function, EmptyBlocks::Keep).each(|_, _| {});
    assert_internal(forgetful, "used before it is copied");
}

#[test]
fn a_case_without_a_number_does_not_become_case_zero() {
    assert!(finished(build(switch).unwrap()).is_ok());
    let mut shader = build(switch).unwrap();
    shader.functions[0].edges.items_mut()[1].case = None;
    assert_internal(finished(shader), "a case has no number");
}

#[test]
fn a_texel_without_a_type_does_not_become_a_word() {
    let storing = |element| {
        build(|b| {
            let kind = ResourceKind::TypedBuffer;
            let ty = ResourceType { class: ResourceClass::Uav, kind, element, components: 1, ..Default::default() };
            let binding = dxil::Resource { range_size: 1, ty, ..Default::default() };
            let resource = b.shader.resources.push(Resource {
                binding,
                placement: Placement::Fixed,
                symbol: None,
                rank: 0,
                content: None,
                array_lengths: Vec::new(),
                purpose: Purpose::Register,
                host_type: None,
                origin: b.origin,
            });
            let index = thread(b);
            let handle = b.handle(resource, index);
            let texel = b.element(handle, &[index]);
            b.store(texel, index);
            b.ret(&[]);
        })
    };
    assert!(storing(ComponentType::U32).and_then(finished).is_ok());
    assert_internal(storing(ComponentType::Invalid).and_then(finished), "a texel has no type");
}

#[test]
fn emit_does_not_skip_what_legalise_should_have_removed() {
    let mut shader = build(switch).unwrap();
    let functions = vec![take_function(&mut shader)];
    let mut program = Program::new(shader.target);
    program.entries.push(dxil::Entry::new("main".to_owned(), None, Stage::Compute));
    let unlowered = Legal { shader, functions, resources: Vec::new() };
    let outcome = emit::write(unlowered, Provenance::Unknown, &mut Module::default(), &mut program, None, None);
    assert_internal(outcome, "DXIL cannot spell");
}
