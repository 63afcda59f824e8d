import type { Shader } from '../gpu.js';

/**
 * Metal-roughness shading under one light and a sky. Texture coordinates are world positions on the plane
 * that a surface most nearly lies in, so that a wide floor and a thin edge share one grain. `place` is sampled
 * inside its triangle, or faces seen edge on would leak through the cuts.
 */
export const SURFACE: Shader = {
  vertex: `
in vec3 position;
in vec3 normal;
uniform mat4 viewProjection;
uniform vec4 terrainToStage;
uniform float grain;
uniform vec3 shift;
centroid out vec3 place;
out vec3 facing;
out vec3 plates;
void main() {
  place = (position - terrainToStage.xyz) * terrainToStage.w;
  facing = normal;
  plates = position * grain;
  gl_Position = viewProjection * vec4(place, 1.0);
  gl_Position.xyz += shift * gl_Position.w;
}`,
  fragment: `
uniform sampler2D albedoTexture;
uniform sampler2D packedTexture;
uniform sampler2D shadowTexture;
uniform mat4 stageToShadow;
uniform vec3 tint;
uniform vec3 keyLight;
uniform vec3 toEye;
uniform vec3 walkerUp;
uniform vec4 reach;
uniform vec4 section;
uniform vec3 shift;
centroid in vec3 place;
in vec3 facing;
in vec3 plates;

float shadowAt(vec3 surface) {
  vec3 at = (stageToShadow * vec4(place, 1.0)).xyz;
  vec2 texel = at.xy * 0.5 + 0.5;
  float cover = 0.5 * (texture(shadowTexture, texel + vec2(0.003, 0.002)).a + texture(shadowTexture, texel - vec2(0.003, 0.002)).a);
  return cover * step(max(abs(at.x), abs(at.y)), 0.99) * smoothstep(1.0, 0.7, abs(at.z)) * smoothstep(0.05, 0.45, dot(surface, walkerUp));
}

vec3 shade() {
  vec3 surface = normalize(facing);
  vec3 lean = abs(surface);
  vec2 uv = lean.y >= max(lean.x, lean.z) ? plates.xz : lean.x > lean.z ? plates.zy : plates.xy;
  vec3 albedo = texture(albedoTexture, uv).rgb * tint;
  vec3 material = texture(packedTexture, uv).rgb;
  float shadow = shadowAt(surface);
  // Risers are darker than treads, wherever the light is.
  albedo *= albedo * mix(0.62, 1.0, lean.y * lean.y);

  vec3 halfway = normalize(keyLight + toEye);
  float lit = max(dot(surface, keyLight), 0.0);
  float seen = max(dot(surface, toEye), 0.02);
  float alpha = material.g * material.g;
  float lobe = dot(surface, halfway) * dot(surface, halfway) * (alpha * alpha - 1.0) + 1.0;
  float glint = alpha * alpha / (lobe * lobe) * 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
  vec3 reflectance = mix(vec3(0.04), albedo, material.b);
  vec3 fresnel = mix(reflectance, vec3(1.0), pow(1.0 - max(dot(toEye, halfway), 0.0), 5.0));
  vec3 diffuse = albedo * (1.0 - material.b);
  vec3 sun = (diffuse + fresnel * glint) * lit * 0.56 * (1.0 - 0.85 * shadow);
  vec3 sky = (diffuse + reflectance * (1.0 - 0.5 * alpha)) * (0.4 + 0.06 * surface.y + 0.14 * dot(surface, walkerUp)) * material.r * (1.0 - 0.3 * shadow);
  return sqrt(min(sun + sky, 1.0));
}

void main() {
  // The inside of a solid, seen through a cut, stands for the cut's face.
  result = vec4(shift.z == 0.0 ? shade() : 0.68 * tint, 1.0) * 0.99;
  if (section.w > 0.0) {
    // A slice as wide as the walker. What lies beyond it is clear, and masks the insides there.
    float before = dot(place, section.xyz);
    if (gl_FrontFacing && before < -section.w) result = vec4(0.0);
    else if (before > section.w || shift.x != 0.0) discard;
  } else {
    // Whatever rises in front of the walker is cut away: in perspective, only within the cone from the eye.
    float before = dot(place, toEye);
    bool isInCone = reach.w == 0.0 || length(place - before * toEye) < reach.x * (1.0 - before / reach.w);
    if (isInCone && before > 0.75 * reach.x && dot(place, walkerUp) > -reach.y) discard;
    result *= smoothstep(reach.z, 0.45 * reach.z, length(place));
  }
}`,
};
