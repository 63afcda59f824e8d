// The formats that people try, and that have no reader.

const CONVERT = 'export it as glTF 2.0 (.glb), for example from Blender';

/** A bundle's file with one of the `extensions` is chosen for want of any other. */
export const FOREIGN_FORMATS: readonly [opening: RegExp, name: string, extensions: string, advice: string][] =
  [
    [/^BLENDER/, 'a Blender file', 'blend', CONVERT],
    [/^<[^]*<COLLADA/, 'a COLLADA file', 'dae', CONVERT],
    [/^(PXR-USDC|#usda)/, 'a USD file', 'usd usda usdc', CONVERT],
    [/^(mtllib |v +-?\d)/m, 'an OBJ file', 'obj', CONVERT],
    [/^(solid |ply\r?\n)/, 'an STL or PLY file', 'stl ply', CONVERT],
    [
      /^(Rar!|7z)\W|^[^]{200,257}ustar/,
      'an archive other than a zip',
      'rar 7z',
      'unpack it and open the model inside',
    ],
    [/^<lz>/, 'a compressed Blockbench project', '', 'save it again from a current Blockbench'],
    [/^(.PNG|[^]{3,6}(JFIF|Exif)|GIF8)/, 'an image', '', 'give the address of the model itself'],
  ];

const extensions = FOREIGN_FORMATS.flatMap(([, , list]) => list.match(/\w+/g) ?? []);

/** Qubicle's files have no signature, and so no row. */
export const FOREIGN_NAME = new RegExp(`\\.(${extensions.join('|')}|qb)$`, 'i');
