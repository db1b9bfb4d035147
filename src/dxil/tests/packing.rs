//! Signature packing.

use super::*;
use crate::target::ShaderModel;

/// Each element's first register, such as `1z`, or `-` if it has none.
fn places(elements: &[SignatureElement]) -> String {
    let place = |(row, column): (u32, u8)| format!("{row}{}", ['x', 'y', 'z', 'w'][usize::from(column)]);
    elements.iter().map(|element| element.start.map_or("-".to_owned(), place)).collect::<Vec<_>>().join(" ")
}

fn pixel_inputs(text: &str) -> String {
    places(&signatures(Stage::Pixel, [text, "", ""]).input)
}

#[test]
fn elements_share_a_row_if_they_are_alike() {
    assert_eq!(pixel_inputs("A:f32x3 B:f32x2 C:f32x1 D:f32x2"), "0x 1x 0w 1z");
    assert_eq!(pixel_inputs("A:f32x1 B:u32x1 C:f32x1:centroid D:f32x1:nointerpolation"), "0x 1x 2x 1y");
    assert_eq!(pixel_inputs("A:f32x1 B:f16x1 C:f16x1"), "0x 1x 1y");
}

#[test]
fn system_values_stand_to_the_right_and_outside_arrays() {
    assert_eq!(pixel_inputs("SV_IsFrontFace:i1x1 A:u32x1 SV_PrimitiveID:u32x1"), "0x 1x 0y");
    assert_eq!(pixel_inputs("A:u32x1x2 SV_ViewportArrayIndex:u32x1 B:u32x1"), "0x 2x 0y");
    assert_eq!(pixel_inputs("SV_SampleIndex:u32x1 SV_Barycentrics:f32x3 SV_Position:f32x4"), "- - 0x");
}

#[test]
fn distances_take_whole_rows() {
    assert_eq!(
        pixel_inputs("SV_ClipDistance:f32x1 A:f32x1 SV_CullDistance:f32x2 SV_ClipDistance1:f32x2"),
        "0x 1x 0y 2x"
    );
    assert_eq!(pixel_inputs("A:f32x1 SV_ClipDistance:f32x1x2 SV_CullDistance:f32x3"), "0x 1x 1y");
}

#[test]
fn vertex_inputs_and_targets_have_rows_of_their_own() {
    let vertex = signatures(Stage::Vertex, ["A:f32x1x2 SV_Position:f32x2 sv_vertexid:i32x1", "sv_position:f32x4", ""]);
    assert_eq!(places(&vertex.input), "0x 2x 3x");
    assert_eq!((vertex.input[0].indices.as_slice(), vertex.input[1].kind), (&[0, 1][..], SemanticKind::Arbitrary));
    assert_eq!((vertex.input[2].name.as_str(), vertex.input[2].component), ("SV_VertexID", ComponentType::U32));
    assert_eq!(vertex.output[0].interpolation, InterpolationMode::LinearNoperspective);
    let pixel = signatures(Stage::Pixel, ["", "SV_Target3:f32x1 SV_Depth:f32x1 SV_Target:u32x4", ""]);
    assert_eq!(places(&pixel.output), "3x - 0x");
}

#[test]
fn what_direct3d_cannot_pass_is_refused() {
    let long_name = format!("{}:f32x1", "A".repeat(65));
    let cases = [
        ("signature.semantic", Stage::Pixel, ["", "COLOR:f32x4", ""]),
        ("signature.semantic", Stage::Pixel, ["SV_Coverage:u32x1", "", ""]),
        ("signature.semantic", Stage::Vertex, ["SV_Postion:f32x4", "", ""]),
        ("signature.semantic", Stage::Compute, ["", "A:f32x4", ""]),
        ("model.semantic", Stage::Pixel, ["SV_Barycentrics:f32x3", "", ""]),
        ("signature.name", Stage::Pixel, [&long_name, "", ""]),
        ("signature.type", Stage::Pixel, ["SV_Position:f32x3", "", ""]),
        ("signature.type", Stage::Pixel, ["A:f64x1", "", ""]),
        ("signature.type", Stage::Pixel, ["A:f32x1x0", "", ""]),
        ("signature.type", Stage::Pixel, ["", "SV_Target:f32x4x2", ""]),
        ("signature.index", Stage::Pixel, ["", "SV_Target8:f32x4", ""]),
        ("signature.flat", Stage::Pixel, ["SV_Position:f32x4:nointerpolation", "", ""]),
        ("signature.repeated", Stage::Pixel, ["A:f32x1x2 a1:f32x1", "", ""]),
        ("signature.repeated", Stage::Pixel, ["", "SV_Depth:f32x1 SV_DepthLessEqual:f32x1", ""]),
        ("signature.full", Stage::Vertex, ["A:f32x1x32 B:f32x1", "", ""]),
        ("signature.full", Stage::Pixel, ["A:f32x1x4000000000", "", ""]),
        ("signature.full", Stage::Pixel, ["SV_ClipDistance:f32x4x2 SV_CullDistance:f32x1", "", ""]),
        ("signature.full", Stage::Mesh, ["", "A:f32x4x31", "B:f32x4x2"]),
    ];
    for (code, stage, texts) in cases {
        let [input, output, patch] = texts.map(elements);
        let refusal =
            Signatures { input, output, patch }.pack(stage, ShaderModel::FIRST, false, Packing::AsDxc).unwrap_err();
        assert_eq!(refusal.code(), code, "{texts:?}");
    }
}

#[test]
fn the_grid_names_each_conflict() {
    let [plain, flat, narrow, array] = ["A:f32x2", "B:u32x1", "C:f16x1", "D:f32x1x2"]
        .map(|text| Footprint::of(&signatures(Stage::Pixel, [text, "", ""]).input[0], Interpretation::Arbitrary, true));
    let mut grid = Grid::default();
    grid.place(Footprint { interpretation: Interpretation::System, ..plain }, (0, 0)).unwrap();
    let tries =
        [(plain, 0, 1), (plain, 0, 2), (plain, 1, 3), (flat, 0, 2), (narrow, 0, 2), (array, 0, 2), (array, 31, 0)];
    use Conflict::*;
    assert_eq!(
        tries.map(|(footprint, row, column)| grid.place(footprint, (row, column)).unwrap_err()),
        [Overlap, Order, OutOfRange, Interpolation, Width, Indexing, OutOfRange]
    );
}
