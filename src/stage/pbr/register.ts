// What Babylon's side-effect-free modules leave for their user to plug in.
import '@babylonjs/core/Engines/Extensions/engine.uniformBuffer.js';
import '@babylonjs/core/Materials/Textures/baseTexture.polynomial.js';
import '@babylonjs/core/Misc/fileTools.js';
// Babylon would fetch these only at the first draw, which costs a round trip.
import '@babylonjs/core/Shaders/pbr.fragment.js';
import '@babylonjs/core/Shaders/pbr.vertex.js';
// Each runs only for a file that lists it, and at about half a kilobyte is not worth a request of its own.
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_avif.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_specular.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js';
