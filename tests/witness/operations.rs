//! Calls each operation of the table in each of its overloads, from a stage that has it, and asks DXC about the result.

use std::fmt::Write;

use dixel::{Compiler, OperationSummary, Options};
use dixel_testing::dxc;

#[derive(Clone, Copy)]
struct Stage {
    name: &'static str,
    /// Those of its entry point.
    parameters: &'static str,
}

/// The stages that LLVM IR can have. All but the first three stand in a library.
const STAGES: [Stage; 7] = [
    Stage { name: "compute", parameters: "" },
    Stage { name: "pixel", parameters: "" },
    Stage { name: "vertex", parameters: "" },
    Stage { name: "raygeneration", parameters: "" },
    Stage { name: "closesthit", parameters: "ptr byval(%Payload) %own, ptr byval(%Payload) %hit" },
    Stage { name: "anyhit", parameters: "ptr byval(%Payload) %own, ptr byval(%Payload) %hit" },
    Stage { name: "intersection", parameters: "" },
];

struct Exception {
    /// Each is a name, or `.OVERLOAD` for that overload of every operation.
    operations: &'static [&'static str],
    reason: &'static str,
}

/// What gives no valid container. The test fails if one of them does.
const EXCEPTIONS: &[Exception] = &[
    Exception {
        operations: &["CreateHandle", "CreateHandleForLib"],
        reason: "they name metadata that only finished DXIL has",
    },
    Exception {
        operations: &["MinPrecXRegLoad", "MinPrecXRegStore"],
        reason: "they take a register of DXBC, which only its converter has",
    },
    Exception {
        operations: &[".i8"],
        reason: "the validator refuses every 8-bit value that is not a constant operand",
    },
];

/// The value that some parameters must have.
struct Fixed {
    /// How the name of the operation's class starts.
    class: &'static str,
    parameters: &'static [&'static str],
    value: &'static str,
}

/// The first match counts.
const OPERANDS: &[Fixed] = &[
    Fixed { class: "atomic", parameters: &["offset0"], value: "0" },
    Fixed { class: "atomic", parameters: &["offset1"], value: "undef" },
    Fixed { class: "buffer", parameters: &["coord1", "wot"], value: "undef" },
    Fixed { class: "getDimensions", parameters: &["mipLevel"], value: "0" },
    Fixed { class: "barrierBy", parameters: &["MemoryTypeFlags"], value: "1" },
    Fixed { class: "barrierBy", parameters: &["SemanticFlags"], value: "4" },
    Fixed { class: "createHandleFromBinding", parameters: &["index"], value: "7" },
    Fixed {
        class: "",
        parameters: &["coord2", "coord3", "c2", "c3", "offset2", "ddx2", "ddy2", "elementOffset", "gsVertexAxis"],
        value: "undef",
    },
    Fixed {
        class: "",
        parameters: &["offset0", "offset1", "channel", "component", "atomicOp", "constRayFlags"],
        value: "0",
    },
    Fixed { class: "", parameters: &["inputSigId", "outputSigId", "rowIndex", "inputRowIndex"], value: "0" },
    Fixed { class: "", parameters: &["mask"], value: "15" },
    Fixed { class: "", parameters: &["alignment"], value: "8" },
    Fixed { class: "", parameters: &["barrierMode"], value: "9" },
    Fixed { class: "", parameters: &["inc"], value: "1" },
    Fixed { class: "", parameters: &["samplerHeap", "nonUniformIndex"], value: "false" },
    Fixed { class: "", parameters: &["bind"], value: "{ i32 7, i32 7, i32 0, i8 1 }" },
    Fixed { class: "", parameters: &["props"], value: RAW_BUFFER },
    Fixed { class: "", parameters: &["rayQueryHandle"], value: "%query" },
    Fixed { class: "", parameters: &["status"], value: "%status" },
    Fixed { class: "", parameters: &["res"], value: "%heap" },
    Fixed { class: "", parameters: &["payload", "Attributes", "Parameter"], value: "%record" },
];

const RAW_BUFFER: &str = "{ i32 4107, i32 0 }";
const BYTES: &str = r#"target("dx.RawBuffer", i8, 1, 0)"#;

fn llvm_type(overload: &str) -> &str {
    match overload {
        "f16" => "half",
        "f32" => "float",
        "f64" => "double",
        "udt" | "object" => "ptr",
        integer => integer,
    }
}

/// The type of the resource that a handle parameter wants.
fn resource(class: &str, parameter: &str, ty: &str) -> String {
    let texel = if matches!(ty, "i64" | "") { "<2 x i32>".to_owned() } else { format!("<4 x {ty}>") };
    let is = |prefixes: &[&str]| prefixes.iter().any(|prefix| class.starts_with(prefix));
    let description = match parameter {
        "sampler" => format!(r#""dx.Sampler", {}"#, u8::from(class.contains("Cmp"))),
        "feedbackTex" => r#""dx.FeedbackTexture", 0, 17"#.to_owned(),
        "sampledTex" => r#""dx.Texture", <4 x float>, 0, 0, 0, 2"#.to_owned(),
        "AccelerationStructure" | "accelerationStructure" => r#""dx.AccelerationStructure""#.to_owned(),
        _ if is(&["cbuffer"]) => r#""dx.CBuffer", [16 x i32]"#.to_owned(),
        _ if is(&["raw", "atomic", "barrier"]) => return BYTES.to_owned(),
        _ if is(&["bufferUpdate"]) => r#""dx.RawBuffer", i32, 1, 0"#.to_owned(),
        _ if is(&["buffer"]) => format!(r#""dx.TypedBuffer", {texel}, 1, 0, 0"#),
        _ if is(&["textureStoreSample"]) => format!(r#""dx.MSTexture", {texel}, 1, 0, 0, 3"#),
        _ if is(&["texture2DMS"]) => format!(r#""dx.MSTexture", {texel}, 0, 0, 0, 3"#),
        _ => format!(r#""dx.Texture", {texel}, {}, 0, 0, 2"#, u8::from(is(&["textureStore"]))),
    };
    format!("target({description})")
}

/// A type of the table as LLVM's text. The structs are spelt out, since only their fields matter.
fn spell(word: &str, ty: &str) -> String {
    let fields = |fields: &[&str]| format!("{{ {} }}", fields.join(", "));
    match word.strip_prefix("%dx.types.").map(|name| name.trim_end_matches('T').trim_end_matches('.')) {
        None if word == "T" => ty.to_owned(),
        None => word.replace("float*", "ptr"),
        Some("ResRet") => fields(&[ty, ty, ty, ty, "i32"]),
        Some("CBufRet") if matches!(ty, "half" | "i16") => fields(&[ty; 8]),
        Some("CBufRet") if matches!(ty, "double" | "i64") => fields(&[ty; 2]),
        Some("CBufRet" | "four") => fields(&[ty; 4]),
        Some("Dimensions" | "fouri32") => fields(&["i32"; 4]),
        Some("twoi32" | "splitdouble" | "ResourceProperties") => fields(&["i32"; 2]),
        Some("SamplePos") => fields(&["float"; 2]),
        Some("i32c") => fields(&["i32", "i1"]),
        Some("ResBind") => fields(&["i32", "i32", "i32", "i8"]),
        Some(_) => word.to_owned(),
    }
}

/// Appends the instructions that make an operand, which nothing can fold, and gives its value.
fn operand(body: &mut String, class: &str, position: usize, name: &str, ty: &str, overload: &str) -> String {
    if let Some(row) = OPERANDS.iter().find(|row| class.starts_with(row.class) && row.parameters.contains(&name)) {
        return row.value.to_owned();
    }
    match ty {
        "i8" => return "0".to_owned(),
        "%dx.types.Handle" => {
            let resource = resource(class, name, overload);
            let bind = format!("handlefrombinding.at{position}(i32 0, i32 {}, i32 1, i32 0, ptr null)", position + 1);
            writeln!(body, "%bound{position} = call {resource} @llvm.dx.resource.{bind}").unwrap();
            let cast = format!("casthandle.at{position}({resource} %bound{position})");
            writeln!(body, "%{name} = call {ty} @llvm.dx.resource.{cast}").unwrap();
        }
        _ => {
            writeln!(body, "%at{position} = getelementptr i64, ptr %memory, i32 {position}").unwrap();
            writeln!(body, "%{name} = load {ty}, ptr %at{position}, align 8").unwrap();
        }
    }
    format!("%{name}")
}

/// Appends the instructions that keep a result alive.
fn keep(body: &mut String, ty: &str) {
    let kept = match ty {
        "void" => return,
        "%dx.types.Handle" => {
            let annotate = format!("annotateHandle(i32 216, {ty} %result, {{ i32, i32 }} {RAW_BUFFER})");
            writeln!(body, "%annotated = call {ty} @dx.op.{annotate}").unwrap();
            let add = "i32 0, i32 0, i32 undef, i32 undef, i32 1";
            writeln!(body, "%old = call i32 @dx.op.atomicBinOp.i32(i32 78, {ty} %annotated, {add})").unwrap();
            return;
        }
        _ if ty.starts_with('{') => {
            writeln!(body, "%first = extractvalue {ty} %result, 0").unwrap();
            format!("{} %first", ty[2..].split(',').next().unwrap())
        }
        _ => format!("{ty} %result"),
    };
    writeln!(body, "store {kept}, ptr %memory, align 8").unwrap();
}

fn module(op: &OperationSummary, overload: &str, Stage { name: stage, parameters }: Stage) -> String {
    let ty = llvm_type(overload);
    let (result, rest) = op.declaration.split_once(' ').unwrap();
    let list = rest.split_once('(').unwrap().1.rsplit_once(')').unwrap().0;
    let result = spell(result, ty);
    let mut body = String::new();
    let mut types = vec!["i32".to_owned()];
    let mut arguments = vec![format!("i32 {}", op.code)];
    for (position, parameter) in list.split(", ").skip(1).enumerate() {
        let spelt = spell(parameter.split(' ').next().unwrap(), ty);
        let name = parameter.rsplit_once('%').unwrap().1;
        arguments.push(format!("{spelt} {}", operand(&mut body, op.class, position, name, &spelt, ty)));
        types.push(spelt);
    }
    let callee = format!("{result} @dx.op.{}.tested", op.class);
    let named = if result == "void" { "" } else { "%result = " };
    writeln!(body, "{named}call {callee}({})", arguments.join(", ")).unwrap();
    keep(&mut body, &result);
    let uses = |name: &str, text: &'static str| if body.contains(name) { text } else { "" };
    let query = uses("%query", "%query = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)");
    let kind = if STAGES[..3].iter().any(|row| row.name == stage) { stage } else { "library" };
    format!(
        r#"target triple = "dxil-pc-shadermodel6.8-{kind}"
        %dx.types.Handle = type {{ ptr }}
        %Payload = type {{ float, i32 }}
        define void @main({parameters}) "hlsl.shader"="{stage}" "hlsl.numthreads"="2,2,1" {{
          %bytes = call {BYTES} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
          %memory = call ptr @llvm.dx.resource.getpointer({BYTES} %bytes, i32 0)
          %heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 3, i1 false, i1 false)
          %loaded = call {{ i32, i32, i32, i32, i32 }} @dx.op.rawBufferLoad.i32(i32 139, {BYTES} %bytes, i32 0, i32 undef, i8 1, i32 4)
          %status = extractvalue {{ i32, i32, i32, i32, i32 }} %loaded, 4
          %record = alloca %Payload
          store %Payload {{ float 1.0, i32 2 }}, ptr %record
          {query}
          {body}
          ret void
        }}
        declare {callee}({})
        declare {{ i32, i32, i32, i32, i32 }} @dx.op.rawBufferLoad.i32(i32, {BYTES}, i32, i32, i8, i32)
        declare %dx.types.Handle @dx.op.createHandleFromHeap(i32, i32, i1, i1)
        declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, {{ i32, i32 }})
        declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32)
        declare i32 @dx.op.allocateRayQuery(i32, i32)"#,
        types.join(", "),
    )
}

fn check(op: &OperationSummary, overload: &str, stage: Stage) -> Result<(), String> {
    let mut options = Options::default();
    let names = |what: &str, semantic: &str| op.declaration.contains(what).then(|| vec![semantic.to_owned()]);
    options.inputs = names("%inputSigId", if op.name == "AttributeAtVertex" { "DATA:flat" } else { "DATA" });
    options.outputs = names("%outputSigId", "SV_Target");
    let container = Compiler::new().compile(module(op, overload, stage).as_bytes(), &options);
    let container = container.map_err(|error| error.to_string())?;
    let listing = dxc::disassemble(&container)?;
    let call = format!("@dx.op.{}", op.class);
    let calls = |line: &str| {
        line.contains(&call) && [',', ')'].iter().any(|end| line.contains(&format!("(i32 {}{end}", op.code)))
    };
    if !listing.lines().any(calls) {
        return Err("the operation is gone".to_owned());
    }
    dxc::validate(&container)
}

#[test]
fn dxc_accepts_each_operation_in_each_overload() {
    let mut accepted = 0;
    let mut faults = Vec::new();
    for op in OperationSummary::all(Some("lib_6_8".parse().unwrap())).filter(|op| op.since.minor <= 8) {
        // A compute shader, which comes first, has no signature.
        let skipped = usize::from(op.declaration.contains("SigId"));
        let allows = |stage: &Stage| op.stages.as_ref().is_none_or(|stages| stages.contains(&stage.name));
        // An operation of the other stages has no caller in LLVM IR.
        let Some(stage) = STAGES.into_iter().skip(skipped).find(allows) else { continue };
        let overloads = if op.overloads.is_empty() { vec![String::new()] } else { op.overloads.clone() };
        for overload in overloads {
            let name = format!("{}.{overload}", op.name);
            let is_listed = |&listed: &&str| listed == op.name || listed.contains('.') && name.ends_with(listed);
            match (check(&op, &overload, stage), EXCEPTIONS.iter().find(|row| row.operations.iter().any(is_listed))) {
                (Ok(()), None) => accepted += 1,
                (Err(_), Some(_)) => {}
                (Ok(()), Some(Exception { reason, .. })) => {
                    faults.push(format!("{name} is accepted, although {reason}"))
                }
                (Err(messages), None) => faults.push(format!("{name}: {messages}")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(accepted > 350, "only {accepted} calls were tried");
}
