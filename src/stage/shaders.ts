import { ALPHA_CUTOFF } from '../rig/rig.js';
import type { Shader } from './gpu.js';

/** Texels in one row of the binding texture. Each binding takes four: three matrix rows and a mark. */
export const BINDING_ROW = 256;

/** Without `centroid`, a pixel that an edge half covers would take a texel from beyond the face. */
const CUT_OUT = `
#ifdef TEXTURED
centroid in vec2 imagePlace;
uniform sampler2D image;
vec3 texelOrHole() {
  vec4 texel = texture(image, imagePlace);
  if (texel.a < ${ALPHA_CUTOFF}) discard;
  return texel.rgb;
}
#endif`;

export const SKINNING = `
#ifdef TEXTURED
centroid out vec2 imagePlace;
in vec2 uv;
#endif
in vec3 position;
in vec4 bindings;
#ifdef SKINNED
in vec4 weights;
#endif
uniform highp sampler2D bindingTexture;
uniform mat4 viewProjection;
mat4 bindingAt(float binding) {
  int texel = int(binding) * 4;
  ivec2 at = ivec2(texel % ${BINDING_ROW}, texel / ${BINDING_ROW});
  return mat4(
    texelFetch(bindingTexture, at, 0),
    texelFetch(bindingTexture, at + ivec2(1, 0), 0),
    texelFetch(bindingTexture, at + ivec2(2, 0), 0),
    texelFetch(bindingTexture, at + ivec2(3, 0), 0));
}
mat4 blendedRows() {
#ifdef SKINNED
  return bindingAt(bindings.x) * weights.x + bindingAt(bindings.y) * weights.y
    + bindingAt(bindings.z) * weights.z + bindingAt(bindings.w) * weights.w;
#else
  return bindingAt(bindings.x);
#endif
}
void placeVertex(mat4 rows) {
#ifdef TEXTURED
  imagePlace = uv;
#endif
  gl_Position = viewProjection * vec4((vec4(position, 1.0) * rows).xyz, 1.0);
}`;

/** Voxel faces are flat, so lighting each vertex loses nothing and spares every pixel. */
export const PAINTED: Shader = {
  vertex: `${SKINNING}
in vec3 normal;
in vec4 paint;
uniform vec3 keyLight;
out vec4 shade;
#ifdef TEXTURED
out vec3 backShade;
#endif
vec3 lit(vec3 facing) {
  vec3 sky = mix(vec3(0.24, 0.24, 0.3), vec3(0.52, 0.55, 0.6), facing.y * 0.5 + 0.5);
  vec3 sun = vec3(0.74, 0.7, 0.62) * max(dot(facing, keyLight), 0.0);
  vec3 light = (sky + sun) * mix(0.36, 1.0, paint.a);
  return paint.rgb * pow(light, vec3(1.0 / 2.2));
}
void main() {
  mat4 rows = blendedRows();
  vec3 facing = normalize((vec4(normal, 0.0) * rows).xyz);
  shade = vec4(lit(facing), 1.0);
#ifdef TEXTURED
  backShade = lit(-facing);
#endif
  placeVertex(rows);
}`,
  fragment: `${CUT_OUT}
in vec4 shade;
#ifdef TEXTURED
in vec3 backShade;
#endif
void main() {
#ifdef TEXTURED
  result = vec4(texelOrHole() * (gl_FrontFacing ? shade.rgb : backShade), 1.0);
#else
  result = shade;
#endif
}`,
};

/** One flat colour, for shadows, ghosts and highlights. `onlyMarked` keeps just the marked bindings. */
export const SILHOUETTE: Shader = {
  vertex: `${SKINNING}
uniform vec4 color;
uniform float onlyMarked;
out vec4 shade;
void main() {
  mat4 rows = blendedRows();
  shade = color * mix(1.0, rows[3].x, onlyMarked);
  placeVertex(rows);
}`,
  fragment: `${CUT_OUT}
in vec4 shade;
void main() {
  if (shade.a < 0.02) discard;
#ifdef TEXTURED
  texelOrHole();
#endif
  result = shade;
}`,
};

export const OVERLAY: Shader = {
  vertex: `
in vec3 position;
in vec4 color;
uniform mat4 viewProjection;
out vec4 shade;
void main() {
  shade = color;
  gl_Position = viewProjection * vec4(position, 1.0);
}`,
  fragment: `
in vec4 shade;
void main() {
  result = shade;
}`,
};

/** Lines and checker are averaged over each pixel in closed form, which is why they never shimmer. */
export const BELT: Shader = {
  vertex: `
in vec2 corner;
uniform mat4 cornerToClip;
uniform vec3 cornerToAlong;
uniform vec3 cornerToAcross;
out vec4 place;
void main() {
  place = vec4(dot(cornerToAlong, vec3(corner, 1.0)), dot(cornerToAcross, vec3(corner, 1.0)), corner);
  gl_Position = cornerToClip * vec4(corner, 0.0, 1.0);
}`,
  fragment: `
uniform vec3 floorColor;
uniform vec3 checkerColor;
uniform vec3 lineColor;
uniform float lineWidth;
in vec4 place;
vec2 stripeArea(vec2 upTo, float width) {
  return floor(upTo) * width + min(fract(upTo), width);
}
vec2 stripes(vec2 at, vec2 pixel, float width) {
  return (stripeArea(at + 0.5 * pixel, width) - stripeArea(at - 0.5 * pixel, width)) / pixel;
}
void main() {
  vec2 pixel = 1.25 * fwidth(place.xy) + 1e-4;
  vec2 halves = stripes(place.xy, pixel, 0.5);
  vec2 lines = stripes(place.xy + 0.5 * lineWidth, pixel, lineWidth);
  vec3 color = mix(floorColor, checkerColor, halves.x + halves.y - 2.0 * halves.x * halves.y);
  color = mix(color, lineColor, lines.x + lines.y - lines.x * lines.y);
  result = vec4(color, 1.0) * 0.88 * (1.0 - smoothstep(0.5, 1.0, length(place.zw)));
}`,
};
