import type { Shader } from '../gpu.js';
import { SKINNING } from '../shaders.js';
import { GROUND, HORIZON, KEY_INTENSITY, SKY } from '../palette.js';

const linear = (bytes: number[]): string => `vec3(${bytes.map((byte) => ((byte / 255) ** 2.2).toFixed(4))})`;

/**
 * glTF's metal-roughness shading under the studio's light: GGX for the key light, and for the sky Karis's fit of the
 * split sum. The sky varies only with height, so its blur is a formula, and needs no cube map.
 */
export const PLAIN: Shader = {
  vertex: `${SKINNING}
in vec3 normal;
in vec4 paint;
in vec2 uv;
out vec2 imagePlace;
out vec3 place;
centroid out vec3 facing;
centroid out vec4 tint;
void main() {
  mat4 rows = blendedRows();
  place = (vec4(position, 1.0) * rows).xyz;
  // The cofactors keep a normal true under any scale, but turn it round under a mirror.
  vec3 across = cross(rows[1].xyz, rows[2].xyz);
  facing = normal * mat3(across, cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  facing *= sign(dot(rows[0].xyz, across)) * inversesqrt(max(dot(facing, facing), 1e-36));
  tint = vec4(paint.rgb * paint.rgb, paint.a);
  imagePlace = uv;
  placeVertex(rows);
}`,
  fragment: `
in vec2 imagePlace;
uniform sampler2D image;
in vec3 place;
centroid in vec3 facing;
centroid in vec4 tint;
uniform vec3 eye;
uniform vec3 keyLight;
uniform vec4 color;
uniform vec4 reflectance;
uniform vec4 emission;
uniform float metallic;
uniform float roughness;
uniform float isTextured;
uniform float isLit;
uniform float isBlended;
uniform float alphaCutoff;
const vec3 GROUND = ${linear(GROUND)}, HORIZON = ${linear(HORIZON)}, SKY = ${linear(SKY)};

vec3 sharpSky(float height) {
  return mix(HORIZON, height > 0.0 ? SKY : GROUND, sqrt(abs(height)));
}
vec3 diffuseSky(float height) {
  return HORIZON + 0.4 * ((SKY - HORIZON) * (1.0 + height) + (GROUND - HORIZON) * (1.0 - height));
}

vec4 lit(vec3 base, vec3 surface, vec3 toEye) {
  vec3 headOn = mix(reflectance.rgb, base, metallic);
  float grazing = mix(reflectance.a, 1.0, metallic);
  vec3 diffuse = base * (1.0 - metallic) * (1.0 - max(reflectance.r, max(reflectance.g, reflectance.b)));
  vec3 halfway = normalize(keyLight + toEye);
  float toLight = max(dot(surface, keyLight), 0.0);
  float seen = abs(dot(surface, toEye)) + 1e-5;
  float peak = max(dot(surface, halfway), 0.0);

  float slope = roughness * roughness + 5e-4;
  float lobe = slope / (peak * peak * (slope * slope - 1.0) + 1.0);
  float glint = 0.5 * lobe * lobe / mix(2.0 * toLight * seen, toLight + seen, slope);
  vec3 fresnel = mix(headOn, vec3(grazing), pow(1.0 - min(dot(toEye, halfway), 1.0), 5.0));

  float smoothness = 1.0 - roughness;
  float edge = min(smoothness * smoothness, exp2(-9.28 * seen)) * smoothness + 0.0425 - 0.0275 * roughness;
  float bias = max(1.04 * edge + 0.022 * roughness - 0.04, 0.0);
  float kept = 1.0 - 0.55 * roughness;
  // Light that bounces more than once among the facets, without which rough metal is too dark.
  vec3 regained = 1.0 + headOn * (1.0 / kept - 1.0);
  vec3 mirrored = headOn * kept + (grazing - headOn) * bias;
  float height = reflect(-toEye, surface).y;

  float key = toLight * ${(KEY_INTENSITY / Math.PI).toFixed(4)};
  vec3 ambient = diffuseSky(surface.y);
  // The rougher it is, the more it reflects what lies along its normal.
  vec3 reflection = mix(mix(sharpSky(height), diffuseSky(height), roughness), ambient, slope);
  vec3 shine = (fresnel * glint * key + mirrored * reflection) * regained;
  // With the brightness of its reflections in alpha.
  return vec4(diffuse * (key + ambient) + shine, dot(shine, vec3(0.2126, 0.7152, 0.0722)));
}

void main() {
  vec4 texel = vec4(1.0);
  if (isTextured > 0.0) texel = pow(texture(image, imagePlace), vec4(2.2, 2.2, 2.2, 1.0));
  vec4 base = color * tint * texel;
  vec3 face = cross(dFdx(place), dFdy(place));
  if (base.a < alphaCutoff) discard;
  vec3 surface = normalize(dot(facing, facing) > 0.0 ? gl_FrontFacing ? facing : -facing : face);
  vec3 glow = emission.rgb * mix(vec3(1.0), texel.rgb, emission.a);
  vec4 shade = isLit > 0.0 ? lit(base.rgb, surface, normalize(eye - place)) + vec4(glow, 0.0) : vec4(base.rgb, 0.0);
  // Glass is seen by its reflections.
  float opacity = mix(1.0, min(base.a + shade.a * shade.a, 1.0), isBlended);
  result = vec4(pow(clamp(shade.rgb, 0.0, 1.0), vec3(1.0 / 2.2)), 1.0) * opacity;
}`,
};
