// Vertex colours with no texture, which a software driver shades much faster.
//
// The window blends in linear light, but the art is made for blending in sRGB as SVG and PNG do.
// Thinning light inks and thickening dark ones, by the amount in uv.x, makes the two agree.
@fragment
fn fs_main(@location(0) uv: vec2<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
    return vec4<f32>(color.rgb, color.a - uv.x * color.a * (1.0 - color.a));
}
