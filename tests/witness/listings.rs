//! dixel lists a module as DXC does, comments aside.

use dixel_testing::dxc;

const STAGES: &str = include_str!("inputs/stages.hlsl");

/// The lines without their comments.
pub fn code_lines(listing: &str) -> Vec<&str> {
    listing.lines().map(without_comment).filter(|line| !line.is_empty()).collect()
}

fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |character| {
        is_quoted ^= character == '"';
        character == ';' && !is_quoted
    };
    line.split(starts_comment).next().unwrap().trim_end()
}

#[test]
fn listings_are_dxcs() {
    for entry in ["vs_6_0 -E vertex", "hs_6_0 -E hull", "ps_6_6 -E pixel", "cs_6_2 -E compute", "ms_6_5 -E mesh"] {
        for flags in ["", "-Zi -Qembed_debug", "-Od -Zi -Qembed_debug"] {
            let container = dxc::compile(STAGES, &format!("-T {entry} {flags}")).unwrap();
            let ours = dixel::disassemble(&container).unwrap();
            let theirs = dxc::disassemble(&container).unwrap();
            assert_eq!(code_lines(&ours), code_lines(&theirs), "{entry} {flags}");
        }
    }
}

#[test]
fn comments_explain_the_shader() {
    let source = "cbuffer Frame : register(b1, space2) { double scale; };
        Texture2D<float4> layers[] : register(t3);
        float2 main(nointerpolation uint layer : LAYER, float weights[2] : WEIGHT) : SV_Target {
            float weight = (float)(scale * weights[1]);
            return layers[layer].Load(0).xy * weight;
        }";
    let listing = |flags| dixel::disassemble(&dxc::compile(source, &format!("-T ps_6_6 {flags}")).unwrap()).unwrap();
    let words = (listing("") + &listing("-Zi -Qembed_debug")).split_whitespace().collect::<Vec<_>>().join(" ");
    for comment in [
        "; Double-precision floating point",
        "; WEIGHT 1 x 2 Arbitrary f32 x linear",
        "; Frame CBuffer CBuffer 8 B CB0 cb1,space2 1 ; layers SRV Texture2D f32 T0 t3 unbounded ; ; shader hash: ",
        "; AnnotateHandle(res,props) resource: Texture2D<4xf32>",
        "; var:\"weight\"",
        "; line:5 col:",
    ] {
        assert!(words.contains(comment), "no `{comment}` in {words}");
    }
}
